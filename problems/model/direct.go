package model

// Stating a condition on the problem's own variables, where helpers would stand between them.
// A solver then sees which pairs of values clash, and has fewer variables to keep.

import "github.com/whittle/whittle/csp"

const (
	maxTableTests = 1 << 10 // pairs of values, for one table
	maxTabulating = 1 << 24 // operations evaluated, for all of a model's
)

// withoutHelpers restates a condition that would need some, if it can.
func (b *builder) withoutHelpers(e *expr) (c csp.Constraint, ok bool) {
	if e.operation == all || e.needsNoHelper() {
		return nil, false
	}
	if sides := e.withoutAbsolute(); sides != nil {
		return b.constraint(sides), true
	}
	return b.tabulate(e)
}

// withoutAbsolute returns |x| ≠ k as x ≠ k and -x ≠ k, and likewise |x| ≤ k. It returns nil for any other condition.
func (e *expr) withoutAbsolute() *expr {
	if e.operation != notZero && e.operation != atMostZero {
		return nil
	}
	difference := e.operands[0]
	if !difference.isShift() || difference.operands[0].operation != absolute {
		return nil
	}
	x, k := difference.operands[0].operands[0], -difference.constant*difference.coefs[0]
	if k < 0 || e.operation == atMostZero && difference.coefs[0] < 0 || x.contains(mayDivideByZero) {
		return nil
	}
	side := func(sign int64) *expr { return newCondition(e.operation, newSum([]int64{sign}, []*expr{x}, -k)) }
	if both := newCondition(all, side(1), side(-1)); both.needsNoHelper() {
		return both
	}
	return nil
}

// tabulate lists what a condition on one or two small variables allows.
func (b *builder) tabulate(e *expr) (c csp.Constraint, ok bool) {
	positions := e.variables()
	if len(positions) > 2 {
		return nil, false
	}
	x, y := b.vars[positions[0]], b.vars[positions[len(positions)-1]]
	tests := min(x.Domain().Size(), maxTableTests+1)
	if x != y {
		tests *= y.Domain().Size()
	}
	cost := min(tests, maxTableTests) * int64(e.nodes)
	if tests > maxTableTests || cost > b.tableBudget {
		return nil, false
	}
	b.tableBudget -= cost
	var values []int
	var rows [][]int
	for v := range x.Domain().All() {
		partners := y.Domain()
		if x == y {
			partners = csp.Values(v)
		}
		for w := range partners.All() {
			holds := e.holds(func(variable int) int {
				if variable == positions[0] {
					return v
				}
				return w
			})
			if holds {
				values, rows = append(values, v), append(rows, []int{v, w})
			}
		}
	}
	if x == y {
		return csp.In(x, csp.Values(values...)), true
	}
	return csp.Table([]csp.Var{x, y}, rows), true
}
