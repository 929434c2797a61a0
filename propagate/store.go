package propagate

import (
	"iter"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/constraint/custom"
	"github.com/whittle/whittle/internal/kernel/engine"
	"github.com/whittle/whittle/internal/kernel/store"
)

// A Store is a running propagator's access to the domains of its scope. Each
// method that changes a domain reports false if that would leave it empty.
// Using a variable outside the scope ends the search with an error.
type Store custom.Handle

// A Reason is a set of true literals that, with the constraint, imply a change.
// Learning and traces use it. The zero Reason means the domains of the whole
// scope just before the change, which is always right; a smaller one learns
// more. A Reason is good until Propagate returns, for any number of changes.
type Reason struct{ listed engine.Reason }

// admits reports whether the running propagator may use x.
func (s *Store) admits(x csp.Var) bool { return custom.HostOf(*s).Admits(x) }

func (s *Store) context() *engine.Context { return custom.HostOf(*s).Context }
func (s *Store) domains() *store.Domains  { return s.context().Domains }

func (s *Store) set(l store.Lit, why Reason) bool { return s.context().Set(l, why.listed) }

// Min returns the least value that x has left.
func (s *Store) Min(x csp.Var) int {
	if !s.admits(x) {
		return x.Domain().Min()
	}
	return int(s.domains().Min(store.ViewOf(x)))
}

// Max returns the greatest value that x has left.
func (s *Store) Max(x csp.Var) int {
	if !s.admits(x) {
		return x.Domain().Max()
	}
	return int(s.domains().Max(store.ViewOf(x)))
}

// Fixed reports whether x has one value left.
func (s *Store) Fixed(x csp.Var) bool { return s.admits(x) && s.domains().Fixed(store.ViewOf(x).Side) }

// Size returns the number of values that x has left.
func (s *Store) Size(x csp.Var) int64 {
	if !s.admits(x) {
		return x.Domain().Size()
	}
	return s.domains().Size(store.ViewOf(x).Side)
}

// Contains reports whether x has v left.
func (s *Store) Contains(x csp.Var, v int) bool {
	return s.admits(x) && s.domains().Contains(store.ViewOf(x), withinReach(v))
}

// Values yields the values that x has left, ascending. The loop may remove them.
func (s *Store) Values(x csp.Var) iter.Seq[int] {
	return func(yield func(int) bool) {
		if s.admits(x) {
			s.domains().Values(store.ViewOf(x), yield)
		}
	}
}

// IsTrue reports whether l holds for every value that its variable has left.
func (s *Store) IsTrue(l csp.Literal) bool { return s.admits(l.Var()) && s.domains().Holds(l) }

// Int returns the value of a reversible integer.
func (s *Store) Int(i Int) int64 {
	if !custom.HostOf(*s).AdmitsCell(i.cell) {
		return 0
	}
	return s.domains().Cells[i.cell]
}

// SetInt changes a reversible integer.
func (s *Store) SetInt(i Int, v int64) {
	if custom.HostOf(*s).AdmitsCell(i.cell) {
		s.context().SetInt(i.cell, v)
	}
}

// Explaining reports whether anyone will read reasons. If not, a propagator may
// save the work of finding one and pass the zero Reason.
func (s *Store) Explaining() bool { return s.domains().Explaining }

// Stopping reports whether the search has been cancelled. A propagator that can
// run for long should ask now and then, and if so return true at once.
func (s *Store) Stopping() bool { return s.context().Stopping() }

// Because returns the reason made of the literals, which must all be true.
func (s *Store) Because(literals ...csp.Literal) Reason {
	d := s.domains()
	if !d.Explaining {
		return Reason{}
	}
	start := d.Listed()
	for _, l := range literals {
		if !s.IsTrue(l) {
			s.context().FalseReasons++
			return Reason{}
		}
		if l.Op() == csp.Eq {
			s.context().CiteEquals(store.ViewOf(l.Var()), int64(l.Value()))
		} else {
			d.List(d.LitOf(l))
		}
	}
	return Reason{s.context().ReasonFrom(start)}
}

// Fail reports that the constraint cannot hold. It returns false.
func (s *Store) Fail(why Reason) bool { return s.set(store.False, why) }

// SetMin removes the values of x below v.
func (s *Store) SetMin(x csp.Var, v int, why Reason) bool {
	return s.admits(x) && s.set(s.domains().AtLeast(store.ViewOf(x), withinReach(v)), why)
}

// SetMax removes the values of x above v.
func (s *Store) SetMax(x csp.Var, v int, why Reason) bool {
	return s.admits(x) && s.set(s.domains().AtMost(store.ViewOf(x), withinReach(v)), why)
}

// withinReach keeps any int from overflowing when a view's offset is taken from it.
func withinReach(v int) int64 { return max(min(int64(v), csp.MaxValue+1), -csp.MaxValue-1) }

// Assign removes the values of x other than v.
func (s *Store) Assign(x csp.Var, v int, why Reason) bool {
	if !s.admits(x) {
		return false
	}
	if l, ok := s.domains().Existing(store.ViewOf(x), withinReach(v)); ok {
		return s.set(l, why)
	}
	return s.SetMin(x, v, why) && s.SetMax(x, v, why)
}

// Remove removes v from the domain of x.
func (s *Store) Remove(x csp.Var, v int, why Reason) bool {
	return s.admits(x) && s.context().Remove(store.ViewOf(x), withinReach(v), why.listed)
}
