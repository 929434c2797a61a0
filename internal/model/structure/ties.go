package structure

import (
	"iter"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/model/snapshot"
	"github.com/whittle/whittle/internal/model/spec"
)

// A Tie makes two views equal while a literal holds. That is how an optional task, as one
// way to do another, starts with it: see [csp.Task.OneOf].
type Tie struct {
	When csp.Literal
	X, Y csp.Var
}

// Ties yields those of a problem.
func Ties(p *snapshot.Problem) iter.Seq[Tie] {
	return func(yield func(Tie) bool) {
		for _, logic := range snapshot.Stated[spec.Logic](p.Constraints) {
			when, then, ok := Conditional(logic)
			if !ok {
				continue
			}
			for c, sum := range snapshot.Stated[spec.Linear]([]csp.Constraint{then}) {
				x, y, ok := equated(sum, c.Scope())
				if ok && p.Model.Owns(y) == nil && !yield(Tie{when, x, y}) {
					return
				}
			}
		}
	}
}

func equated(sum spec.Linear, scope []csp.Var) (x, y csp.Var, ok bool) {
	isUnit := func(coef int64) bool { return coef == 1 || coef == -1 }
	if sum.Op != spec.Eq || len(scope) != 2 || !isUnit(sum.Coefs[0]) || !isUnit(sum.Coefs[1]) || max(sum.Constant, -sum.Constant) > csp.MaxValue {
		return x, y, false
	}
	x, y = scope[0], scope[1]
	if sum.Coefs[0] < 0 {
		x = x.Neg()
	}
	if sum.Coefs[1] > 0 {
		y = y.Neg()
	}
	return x, y.Plus(int(sum.Constant)), true
}
