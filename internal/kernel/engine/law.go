package engine

import (
	"iter"
	"slices"

	"github.com/whittle/whittle/internal/kernel/store"
)

// A Law is the rule behind a bound, where a reason is only one use of it. While
// the Given literals hold, Coef times Side is at least the least of the Floors.
// Laws are worked out only when bounds creep; see creep.go.
type Law struct {
	Side   store.Side
	Coef   int64
	Floors []Expr
	Given  []store.Lit
}

// Linearisable is a propagator that can state its laws. Cycles through any other are left to creep.
type Linearisable interface {
	// Laws returns laws whose Given literals are true. The engine adds the guard.
	Laws(d *store.Domains) []Law
}

// MaxLawFactor keeps the sums of a propagator's law within 64 bits.
const MaxLawFactor = 1 << 24

// Scaled returns the law a·x ≥ b·y + k, for a and b from 1 to [MaxLawFactor].
func Scaled(a int64, x store.View, b int64, y store.View, k int64, given ...store.Lit) Law {
	return Law{x.Side, a, []Expr{{[]Term{{b, y.Side}}, k + b*int64(y.Offset) - a*int64(x.Offset)}}, given}
}

// NoLess returns the law that x is at least the least of ys, of which there is one at least.
func NoLess(x store.View, ys []store.View, given ...store.Lit) Law {
	law := Law{Side: x.Side, Coef: 1, Given: given}
	for _, y := range ys {
		law.Floors = append(law.Floors, Expr{[]Term{{1, y.Side}}, int64(y.Offset) - int64(x.Offset)})
	}
	return law
}

// at returns the bound that the law gives its side, from those of the others.
func (l *Law) at(bound func(store.Side) int64) int64 {
	least := l.Floors[0].at(bound)
	for _, f := range l.Floors[1:] {
		least = min(least, f.at(bound))
	}
	return CeilQuotient(least, l.Coef)
}

// sum returns a law of one floor as terms ≤ constant, in a slice of its own.
func (l *Law) sum() Sum {
	return Sum{Terms: append(slices.Clip(l.Floors[0].Terms), Term{l.Coef, l.Side.Neg()}), Constant: -l.Floors[0].Constant}
}

// terms yields the terms of all the floors.
func (l *Law) terms(yield func(Term) bool) {
	for _, f := range l.Floors {
		for _, t := range f.Terms {
			if !yield(t) {
				return
			}
		}
	}
}

// A study reads laws out of the engine as it stands, within a budget of terms.
type study struct {
	*Engine
	budget  int
	byCause map[lawCause]*Law
	stated  map[int32][]Law // by propagator
}

type lawCause struct {
	side       store.Side
	row, owner int32
}

func (e *Engine) newStudy(budget int) *study {
	return &study{e, budget, map[lawCause]*Law{}, map[int32][]Law{}}
}

func (e *Engine) lower(x store.Side) int64 { return int64(e.Domains.Lower[x]) }

// solvedFor returns the law for x in terms ≤ limit, or nil if that gives x no lower bound.
func (s *study) solvedFor(x store.Side, terms []Term, limit int64, given ...store.Lit) *Law {
	s.budget -= len(terms)
	i := slices.IndexFunc(terms, func(t Term) bool { return t.Side == x.Neg() })
	if i < 0 || slices.ContainsFunc(given, func(l store.Lit) bool { return !s.Domains.IsTrue(l) }) {
		return nil
	}
	return &Law{x, terms[i].Coef, []Expr{{slices.Concat(terms[:i], terms[i+1:]), -limit}}, given}
}

func (s *study) ofRow(x store.Side, id int32) *Law {
	r := &s.rows[id]
	return s.solvedFor(x, r.terms, r.limit, r.guard)
}

func (s *study) ofPropagator(id int32) []Law {
	laws, known := s.stated[id]
	p := &s.propagators[id]
	if linearisable, ok := p.Propagator.(Linearisable); ok && !known && s.Domains.IsTrue(p.guard) {
		laws = linearisable.Laws(s.Domains)
		for i := range laws {
			laws[i].Given = append(slices.Clip(laws[i].Given), p.guard)
			s.budget -= len(laws[i].Floors)
		}
		s.stated[id] = laws
	}
	return laws
}

// laws yields the laws in force for x, each with its constraint.
func (s *study) laws(x store.Side) iter.Seq2[*Law, int32] {
	return func(yield func(*Law, int32) bool) {
		for _, l := range s.lemmas {
			if law := s.solvedFor(x, l.Terms, l.Constant, l.given...); law != nil && !yield(law, store.NoOwner) {
				return
			}
		}
		for _, r := range s.reactionsOf(x.Neg()) {
			s.budget--
			switch r.kind {
			case consumes, rereads, compares:
				if law := s.ofRow(x, r.id); law != nil && !yield(law, s.rows[r.id].owner) {
					return
				}
			case wakes, tells:
				laws := s.ofPropagator(r.id)
				for i := range laws {
					if laws[i].Side == x && !yield(&laws[i], s.propagators[r.id].owner) {
						return
					}
				}
			}
		}
	}
}

func (e *Engine) reactionsOf(x store.Side) []reaction {
	reactions := e.reactionsTo(x)
	if int(x) < len(e.lateReactions) {
		reactions = append(slices.Clip(reactions), e.lateReactions[x]...)
	}
	return reactions
}

// behind returns the law that the event at a position most likely followed, or nil.
// A wrong guess does no harm, since every law is true.
func (s *study) behind(position int) *Law {
	if position < 0 {
		return nil
	}
	event := &s.Domains.Trail[position]
	cause, kind := lawCause{event.Side, -1, event.Why.Owner()}, event.Why.Kind()
	if kind == store.FromRow {
		cause.row = event.Why.A
	} else if kind != store.FromScope && kind != store.Listed && kind != store.Deferred {
		return nil
	}
	best, known := s.byCause[cause]
	switch {
	case known:
	case kind == store.FromRow:
		best = s.ofRow(cause.side, cause.row)
	default:
		for law, owner := range s.laws(cause.side) {
			if owner == cause.owner && (best == nil || law.at(s.lower) > best.at(s.lower)) {
				best = law
			}
		}
	}
	s.byCause[cause] = best
	return best
}
