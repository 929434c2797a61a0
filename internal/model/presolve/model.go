// Package presolve makes a model smaller, and maps its solutions back.
//
// People and compilers name subexpressions, so many of a model's variables are
// another one shifted, negated or compared with a constant. The first two become
// views, and the last a literal. A few passes over the constraints do it all. No
// solution is lost or gained, so the result serves for counting and under any assumptions.
package presolve

import (
	"slices"
	"sync/atomic"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/base/cancel"
	"github.com/whittle/whittle/internal/model/snapshot"
	"github.com/whittle/whittle/internal/model/spec"
)

// A Model is a smaller problem over the same variables. One that was eliminated is
// in no constraint, and has a single value that means nothing.
type Model struct {
	snapshot.Problem

	views    []term        // by variable: itself or a view of another; nil if none was eliminated
	meanings []csp.Literal // by variable, if a literal stands for it: when it takes its greater value
}

// AsWritten returns the problem unchanged.
func AsWritten(problem snapshot.Problem) *Model { return &Model{Problem: problem} }

// Reduce presolves a problem. Each of the kept views, and each variable of a cost, stays a view.
// Once stop is set, it gives up with [cancel.Err].
func Reduce(problem snapshot.Problem, kept []csp.Var, stop *atomic.Bool) (*Model, error) {
	const passes = 4
	problem.Constraints, problem.Presolved = lighten(problem), true
	m := AsWritten(problem)
	if slices.ContainsFunc(problem.Domains, func(d csp.Domain) bool { return d.Min() > d.Max() }) {
		return m, nil
	}
	p := &presolver{parent: termsOf(problem.Vars), domains: slices.Clone(problem.Domains), changed: true}
	for _, x := range kept {
		p.pinView(x, false)
	}
	for _, c := range problem.Costs {
		heavy := isHeavy(c.Coefs)
		for _, x := range c.Vars {
			p.pinView(x, heavy)
		}
	}
	rules, seen := make([]rule, 0, len(problem.Constraints)), map[*spec.Spec]bool{}
	var parts []csp.Constraint
	for _, c := range problem.Constraints {
		p.pin(c, seen)
		parts = snapshot.Conjuncts(c, parts[:0])
		for _, part := range parts {
			rules = append(rules, p.read(part))
		}
		if cancel.Stopped(stop) {
			return nil, cancel.Err
		}
	}
	for pass := 0; pass < passes && p.changed; pass++ {
		p.changed = false
		for i := 0; i < len(rules) && !p.refuted && !cancel.Stopped(stop); i++ {
			p.simplify(&rules[i])
		}
	}
	if p.refuted {
		m.Constraints = []csp.Constraint{csp.Or()}
		return m, nil
	}
	m.write(p, rules, kept, stop)
	if cancel.Stopped(stop) {
		return nil, cancel.Err
	}
	return m, nil
}

// A View is a variable of the smaller problem, perhaps negated, or else 0; plus an offset.
type View struct {
	Var    csp.Var // the zero Var for none
	Offset int32
}

// View returns what stands for x. If that is a literal, x is the view plus 1
// while the literal holds, and the view is a constant.
func (m *Model) View(x csp.Var) (view View, plusOneIf csp.Literal) {
	t := m.termOf(x)
	if m.meanings == nil || m.meanings[t.id] == (csp.Literal{}) {
		view = View{m.Vars[t.id], int32(t.offset)}
		if t.negated {
			view.Var = view.Var.Neg()
		}
		return view, csp.Literal{}
	}
	low := int64(m.Domains[t.id].Min())
	if t.negated {
		return View{Offset: int32(t.offset - low - 1)}, m.meanings[t.id].Not()
	}
	return View{Offset: int32(t.offset + low)}, m.meanings[t.id]
}

func (m *Model) termOf(x csp.Var) term {
	if m.views == nil {
		return termOf(x)
	}
	return termOf(x).of(m.views[x.Index()])
}

// Literal returns a literal of the smaller problem that is true exactly when l is.
func (m *Model) Literal(l csp.Literal) csp.Literal {
	if m.views == nil {
		return l
	}
	return m.comparison(m.termOf(l.Var()), spec.Op(l.Op()), int64(l.Value()))
}

// comparison returns the literal t op k, for a term on a root.
func (m *Model) comparison(t term, op spec.Op, k int64) csp.Literal {
	x, meaning := m.Vars[t.id], m.meanings[t.id]
	if meaning != (csp.Literal{}) {
		low := int64(m.Domains[t.id].Min())
		switch ifLow, ifHigh := op.Holds(t.of(constant(low)).offset, k), op.Holds(t.of(constant(low+1)).offset, k); {
		case ifLow == ifHigh:
			return truth(x, ifLow)
		case ifLow:
			return meaning.Not()
		}
		return meaning
	}
	k -= t.offset
	if t.negated {
		x = x.Neg()
	}
	if abs(k) > csp.MaxValue {
		return truth(x, op.Holds(0, k))
	}
	return [...]func(csp.Var, int) csp.Literal{csp.Var.Eq, csp.Var.Ne, csp.Var.Le, csp.Var.Ge}[op](x, int(k))
}

// truth returns a literal on x that always holds, or never.
func truth(x csp.Var, holds bool) csp.Literal {
	if holds {
		return x.Ne(csp.NoValue)
	}
	return x.Eq(csp.NoValue)
}

// Restore turns a solution of the smaller problem into one of the model as written.
func (m *Model) Restore(values []int) {
	for x, l := range m.meanings {
		if l != (csp.Literal{}) && spec.Op(l.Op()).Holds(int64(snapshot.Through(l.Var(), values[l.Var().Index()])), int64(l.Value())) {
			values[x]++
		}
	}
	for x, t := range m.views {
		values[x] = int(t.of(constant(int64(values[t.id]))).offset)
	}
}
