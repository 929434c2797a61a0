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
	for _, skipped := range r.excuses(c) {
		ways = append(ways, skipped)
	}
	if len(ways) == 0 {
		return c
	}
	return namedAs(c, Or(append(ways, c)...))
}

// excuses returns, for each optional stop that c reads, the literal that it is skipped.
func (r Routes) excuses(c Constraint) (skipped []Literal) {
	excused := map[int]bool{}
	for _, x := range c.Scope() {
		if stop := r.stopOf[x.base()]; r.isOptional(stop) && !excused[stop] {
			excused[stop], skipped = true, append(skipped, r.Next[stop].Eq(stop))
		}
	}
	return skipped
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

// lapsingAmount returns a variable for the amount by which c is broken, which is 0 where c lapses.
func (m *Model) lapsingAmount(name string, c Constraint, amount Var) Var {
	for _, r := range m.plans {
		if m.err != nil || !r.isSideRule(c) {
			continue
		}
		for _, skipped := range r.excuses(c) {
			ifServed := m.IntVar(name, Range(0, amount.Domain().Max()))
			m.add(Times(amount, skipped.Not().indicator(), ifServed))
			amount = ifServed
		}
	}
	return amount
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

// asksIfSkipped reports whether a rule compares a vehicle or a kind with that of a skipped stop.
func (r Routes) asksIfSkipped(rule spec.Spec) bool {
	switch c := spec.Of(rule).(type) {
	case spec.Logic:
		return slices.ContainsFunc(c.Parts, r.asksIfSkipped)
	case spec.Linear:
		l, ok := literalOf(c, rule.(Constraint).Scope())
		return ok && r.asksIfSkipped(l)
	case Literal:
		x, stop := c.Var(), r.stopOf[c.Var().base()]
		if !r.isOptional(stop) || x.base() != r.Vehicle[stop] && x.base() != r.kind[stop] {
			return false
		}
		none := int(x.valueAt(x.base().Domain().Min()))
		skipped := x.Le(none)
		if negated, _ := x.View(); negated {
			skipped = x.Ge(none)
		}
		return slices.Contains([]Literal{x.Eq(none), x.Ne(none), skipped, skipped.Not()}, c)
	}
	return false
}

// literalOf reads a sum that compares one variable with constants, as Equal(x, m.Const(0)) does.
func literalOf(sum spec.Linear, vars []Var) (l Literal, ok bool) {
	var x Var
	for i, y := range vars {
		switch coef := sum.Coefs[i]; {
		case y.Domain().Size() == 1:
			sum.Constant -= coef * int64(y.Domain().Min())
		case x != Var{} || magnitude(coef) != 1:
			return l, false
		case coef < 0:
			x = y.Neg()
		default:
			x = y
		}
	}
	if x == (Var{}) {
		return l, false
	}
	return x.compare(Op(sum.Op), sum.Constant), true
}
