package csp

import "github.com/whittle/whittle/internal/model/spec"

// Times returns the constraint x · y = product.
func Times(x, y, product Var) Constraint {
	return newBuiltin("Times", spec.Times{}, []Var{x, y, product})
}

// Div returns the constraint x / y = quotient, rounded toward zero as in Go.
// It does not hold when y is 0.
func Div(x, y, quotient Var) Constraint { return newBuiltin("Div", spec.Div{}, []Var{x, y, quotient}) }

// Mod returns the constraint x % y = remainder, with the sign of x as in Go.
// It does not hold when y is 0.
func Mod(x, y, remainder Var) Constraint {
	return newBuiltin("Mod", spec.Mod{}, []Var{x, y, remainder})
}

// Abs returns the constraint |x| = magnitude.
func Abs(x, magnitude Var) Constraint { return newBuiltin("Abs", spec.Abs{}, []Var{x, magnitude}) }

// Power returns the constraint that base to the exponent is power. 0⁰ is 1. A
// negative exponent gives 1 / base^-exponent, rounded as by [Div].
func Power(base, exponent, power Var) Constraint {
	return newBuiltin("Power", spec.Power{}, []Var{base, exponent, power})
}

// Max returns the constraint that greatest is the largest of vars.
func Max(vars []Var, greatest Var) Constraint {
	return newBuiltin("Max", spec.Max{}, vars, []Var{greatest}).require(len(vars) > 0, "no variables to choose from")
}

// Min returns the constraint that least is the smallest of vars.
func Min(vars []Var, least Var) Constraint {
	return newBuiltin("Min", spec.Min{}, vars, []Var{least}).require(len(vars) > 0, "no variables to choose from")
}
