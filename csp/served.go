package csp

import (
	"slices"

	"github.com/whittle/whittle/internal/model/spec"
)

// Rules that lapse when a stop is skipped.

// IfServed returns the constraint that c holds, unless a stop is skipped whose successor, vehicle,
// kind, load or time is among c's variables. It keeps c's name.
func (r Routes) IfServed(c Constraint) Constraint {
	if c == nil {
		return nil
	}
	var ways []Constraint
	excused := map[int]bool{}
	for _, x := range c.Scope() {
		if stop := r.stopOf[x.base()]; r.isOptional(stop) && !excused[stop] {
			excused[stop], ways = true, append(ways, r.Next[stop].Eq(stop))
		}
	}
	if len(ways) == 0 {
		return c
	}
	return namedAs(c, Or(append(ways, c)...))
}

func namedAs(original, c Constraint) Constraint {
	if spec.IsNamed(original) {
		return Named(Describe(original), c)
	}
	return c
}

// lapsing returns c with its side rules on the model's plans excused. The parts of an And are rules of their own.
func (m *Model) lapsing(c Constraint) Constraint {
	if len(m.plans) == 0 || c == nil || mistakeIn(c) != nil {
		return c
	}
	if l, ok := spec.Of(c).(spec.Logic); ok && l.Connective == spec.And && slices.ContainsFunc(c.Scope(), m.isOfOptionalStop) {
		parts := make([]Constraint, len(l.Parts))
		for i, part := range l.Parts {
			parts[i] = m.lapsing(part.(Constraint))
		}
		return namedAs(c, And(parts...))
	}
	for _, r := range m.plans {
		if r.isSideRule(c) {
			return r.IfServed(c)
		}
	}
	return c
}

func (m *Model) isOfOptionalStop(x Var) bool {
	return slices.ContainsFunc(m.plans, func(r Routes) bool { return r.isOptional(r.stopOf[x.base()]) })
}

// isSideRule reports whether c is about nothing but how one or two stops are served. A
// wider rule is about the others too, and one with a variable of the user's may define that.
func (r Routes) isSideRule(c Constraint) bool {
	var stops []int
	for _, x := range c.Scope() {
		switch stop := r.stopOf[x.base()]; {
		case stop == 0 && x.model == r.model() && x.Domain().Size() == 1:
		case stop == 0 || x.base() == r.Next[stop] || len(stops) == 2 && !slices.Contains(stops, stop):
			return false
		case !slices.Contains(stops, stop):
			stops = append(stops, stop)
		}
	}
	return !r.asksIfSkipped(c)
}

// asksIfSkipped reports whether c compares a vehicle or a kind with that of a skipped stop.
func (r Routes) asksIfSkipped(c spec.Spec) bool {
	switch c := spec.Of(c).(type) {
	case spec.Logic:
		return slices.ContainsFunc(c.Parts, r.asksIfSkipped)
	case Literal:
		x := c.Var()
		stop, none := r.stopOf[x], x.Domain().Min()
		return r.isOptional(stop) && (x == r.Vehicle[stop] || x == r.kind[stop]) && slices.Contains([]Literal{x.Eq(none), x.Ne(none), x.Le(none), x.Ge(none + 1)}, c)
	}
	return false
}
