// Package view looks through views to the variables behind them.
package view

import "github.com/whittle/whittle/csp"

// Locate finds which of vars lies behind x, and the value that it has when x
// has the given one. vars must be the first variables of their model, in order.
func Locate(vars []csp.Var, x csp.Var, value int) (index, plainValue int, ok bool) {
	negated, offset := x.View()
	x, value = x.Plus(-offset), value-offset
	if negated {
		x, value = x.Neg(), -value
	}
	if i := x.Index(); i >= 0 && i < len(vars) && vars[i] == x {
		return i, value, true
	}
	return 0, 0, false
}
