package model

// Stating an expression with built-in constraints and helper variables.

import (
	"slices"

	"github.com/whittle/whittle/csp"
)

func (b *builder) constraint(e *expr) csp.Constraint {
	if e.isGround {
		if e.holds(nil) {
			return csp.And()
		}
		return csp.Or()
	}
	if c, ok := b.withoutHelpers(e); ok {
		return c
	}
	outer := b.defined
	b.defined = nil
	c := b.relation(e)
	if len(b.defined) > 0 {
		c = csp.And(append(b.defined, c)...)
	}
	b.defined = outer
	return c
}

func (b *builder) relation(e *expr) csp.Constraint {
	switch e.operation {
	case isZero, notZero, atMostZero:
		return b.comparison(e)
	case member:
		return csp.In(b.variable(e.operands[0]), e.set)
	case listed:
		return csp.Table(b.variables(e.operands), e.rows)
	case distinct:
		return csp.AllDifferent(b.variables(e.operands)...)
	case negation:
		return csp.Not(b.constraint(e.operands[0]))
	}
	parts := make([]csp.Constraint, len(e.operands))
	for i, operand := range e.operands {
		parts[i] = b.constraint(operand)
	}
	if e.operation == all {
		return csp.And(parts...)
	}
	return csp.Or(parts...)
}

func (b *builder) comparison(e *expr) csp.Constraint {
	terms := b.linear(csp.Expr{}, 1, e.operands[0])
	switch e.operation {
	case isZero:
		return terms.Eq(0)
	case notZero:
		return terms.Ne(0)
	}
	return terms.Le(0)
}

// linear adds scale × e to a sum.
func (b *builder) linear(terms csp.Expr, scale int64, e *expr) csp.Expr {
	if e.operation != sum {
		return terms.Plus(scale, b.variable(e))
	}
	for i, operand := range e.operands {
		terms = b.linear(terms, scale*e.coefs[i], operand)
	}
	return terms.AddConstant(scale * e.constant)
}

func (b *builder) variables(exprs []*expr) []csp.Var {
	vars := make([]csp.Var, len(exprs))
	for i, e := range exprs {
		vars[i] = b.variable(e)
	}
	return vars
}

// variable returns one that equals e. A helper has exactly one value whatever the
// problem's variables are, so its definition rules nothing out.
func (b *builder) variable(e *expr) csp.Var {
	isShift := e.isShift() && fits(e.operands[0].lo) && fits(e.operands[0].hi)
	switch {
	case e.operation == variable:
		return b.vars[e.constant]
	case e.isConstant():
		return b.Const(int(e.constant))
	case isShift && e.coefs[0] < 0:
		return b.variable(e.operands[0]).Neg().Plus(int(e.constant))
	case isShift:
		return b.variable(e.operands[0]).Plus(int(e.constant))
	case e.operation >= isZero:
		return b.Reify("a condition", b.constraint(e))
	}
	result := b.IntVar("a helper", csp.Range(int(e.lo), int(e.hi)))
	b.Add(b.definition(result, e))
	return result
}

func (b *builder) definition(result csp.Var, e *expr) csp.Constraint {
	if e.operation == sum {
		return b.linear(csp.Expr{}, 1, e).Equals(result)
	}
	if e.operation == element && !slices.ContainsFunc(e.operands[1:], func(entry *expr) bool { return !entry.isConstant() }) {
		entries := make([]int, len(e.operands)-1)
		for i, entry := range e.operands[1:] {
			entries[i] = int(entry.constant)
		}
		return csp.Element(entries, b.variable(e.operands[0]), result)
	}
	x := b.variables(e.operands)
	if mayDivideByZero(e) { // it divides by 1 instead, and the condition around it fails
		divisor := b.IntVar("a divisor", csp.Range(x[1].Domain().Min(), max(x[1].Domain().Max(), 1)))
		b.Add(csp.Sum(x[1], b.Reify("a zero", x[1].Eq(0))).Plus(-1, divisor).Eq(0))
		b.defined, x[1] = append(b.defined, x[1].Ne(0)), divisor
	}
	switch e.operation {
	case product:
		return csp.Times(x[0], x[1], result)
	case quotient, remainder:
		return b.division(e.operation, x[0], x[1], result)
	case absolute:
		return csp.Abs(x[0], result)
	case least:
		return csp.Min(x, result)
	case greatest:
		return csp.Max(x, result)
	}
	return csp.ElementVar(x[1:], x[0], result)
}

// division rounds down, where the built-in constraints round toward zero. The two
// differ by one step if the remainder and the divisor have opposite signs.
func (b *builder) division(op operation, x, y, result csp.Var) csp.Constraint {
	truncate := csp.Div
	if op == remainder {
		truncate = csp.Mod
	}
	if x.Domain().Min() >= 0 && y.Domain().Min() >= 0 {
		return truncate(x, y, result)
	}
	reach := max(-x.Domain().Min(), x.Domain().Max(), -y.Domain().Min(), y.Domain().Max())
	rest, other := b.IntVar("a remainder", csp.Range(-reach, reach)), b.IntVar("a helper", csp.Range(-reach, reach))
	b.Add(csp.Mod(x, y, rest))
	stepsDown := b.Reify("a rounding", csp.Or(csp.And(rest.Le(-1), y.Ge(1)), csp.And(rest.Ge(1), y.Le(-1))))
	if op == quotient {
		b.Add(csp.Div(x, y, other))
		return csp.Sum(other).Plus(-1, stepsDown).Equals(result)
	}
	b.Add(csp.Times(stepsDown, y, other))
	return csp.Sum(rest, other).Equals(result)
}
