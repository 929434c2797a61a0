// Package view goes between a problem's cells or vertices and its model's variables.
package view

import (
	"slices"

	"github.com/whittle/whittle/csp"
)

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

// Eq returns the literal vars[index] = value, or the zero Literal if there is no such variable.
func Eq(vars []csp.Var, index, value int) csp.Literal {
	if index < 0 || index >= len(vars) {
		return csp.Literal{}
	}
	return vars[index].Eq(value)
}

// Values returns the values of vars in s, or nil if s does not cover them.
func Values(vars []csp.Var, s csp.Solution) []int {
	if values := s.Values(vars); !slices.Contains(values, csp.NoValue) {
		return values
	}
	return nil
}

// Misfit returns the assumptions for an instance that a model does not state:
// the zero Literal, which every solver refuses.
func Misfit() []csp.Literal { return []csp.Literal{{}} }
