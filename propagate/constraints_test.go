package propagate_test

import (
	"flag"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/propagate/propagatetest"
)

var effort = flag.Int("effort", 1, "multiplies the number of random cases for each constraint")

type (
	gen  = *propagatetest.Case
	kind struct {
		name     string
		strength propagatetest.Strength
		cases    int
		build    func(gen) csp.Constraint
	}
)

const (
	sound  = propagatetest.Sound
	bounds = propagatetest.Bounds
	domain = propagatetest.Domain
	top    = csp.MaxValue
)

func checkAll(t *testing.T, kinds []kind) {
	for _, k := range kinds {
		t.Run(k.name, func(t *testing.T) {
			t.Parallel()
			require.NoError(t, propagatetest.Check(k.build, propagatetest.Options{Strength: k.strength, Cases: k.cases * *effort}))
		})
	}
}

func ints(c gen, n, lo, hi int) []int {
	values := make([]int, n)
	for i := range values {
		values[i] = lo + c.Rand.IntN(hi-lo+1)
	}
	return values
}

// far returns a variable with a few values from all over the range.
func far(c gen) csp.Var {
	landmarks := []int{-top, 1 - top, -46341, -2, -1, 0, 1, 2, 31, 46340, 1 << 30, top - 1, top}
	values := ints(c, 1+c.Rand.IntN(6), 0, len(landmarks)-1)
	for i, v := range values {
		values[i] = landmarks[v]
	}
	return c.Model.IntVar("far", csp.Values(values...))
}

func fars(c gen, n int) []csp.Var {
	vars := make([]csp.Var, n)
	for i := range vars {
		vars[i] = far(c)
	}
	return vars
}

// sparse returns a variable that is a few values in a range too wide to be treated value by value.
func sparse(c gen, lo, hi int) csp.Var {
	return c.Model.IntVar("sparse", csp.Values(append(ints(c, 4, lo, hi), 5000)...))
}

func TestArithmetic(t *testing.T) {
	var kinds []kind
	for name, op := range map[string]func(x, y, z csp.Var) csp.Constraint{"times": csp.Times, "div": csp.Div, "mod": csp.Mod, "power": csp.Power} {
		kinds = append(kinds,
			kind{name, sound, 30, func(c gen) csp.Constraint { return op(c.Var(-5, 5), c.Var(-3, 3), c.Var(-8, 8)) }},
			kind{name + " of naturals", sound, 20, func(c gen) csp.Constraint { return op(c.Var(0, 12), c.Var(0, 4), c.Var(0, 12)) }},
			kind{name + " of Booleans", sound, 10, func(c gen) csp.Constraint { return op(c.Var(0, 1), c.Var(0, 1), c.Var(-1, 2)) }},
			kind{name + " by a constant", sound, 8, func(c gen) csp.Constraint { return op(c.Var(-40, 40), c.Model.Const(c.Rand.IntN(9)-4), c.Var(-5, 5)) }},
			kind{name + " of itself", sound, 4, func(c gen) csp.Constraint { x := c.Var(-40, 40); return op(x, x, c.Var(-3, 20)) }},
			kind{name + " far out", sound, 40, func(c gen) csp.Constraint { return op(far(c), far(c), far(c)) }},
		)
	}
	checkAll(t, append(kinds, []kind{
		{"abs", domain, 8, func(c gen) csp.Constraint { return csp.Abs(c.Var(-40, 40), c.Var(-2, 20)) }},
		{"abs of many", bounds, 4, func(c gen) csp.Constraint {
			return csp.Abs(c.Model.IntVar("x", csp.Range(-70, 70)), c.Var(-2, 12))
		}},
		{"abs far out", bounds, 20, func(c gen) csp.Constraint { return csp.Abs(far(c), far(c)) }},
		{"max of few values", bounds, 30, func(c gen) csp.Constraint { return csp.Max(c.Vars(1+c.Rand.IntN(3), -2, 2), c.Var(-2, 2)) }},
		{"max", bounds, 20, func(c gen) csp.Constraint { return csp.Max(c.Vars(1+c.Rand.IntN(3), -2, 3), c.Var(-5, 6)) }},
		{"min", bounds, 20, func(c gen) csp.Constraint { return csp.Min(c.Vars(2, -5, 5), c.Var(-5, 5)) }},
		{"max far out", sound, 20, func(c gen) csp.Constraint { return csp.Max(fars(c, 3), far(c)) }},
	}...))
}

func TestElement(t *testing.T) {
	checkAll(t, []kind{
		{"constants", domain, 40, func(c gen) csp.Constraint {
			return csp.Element(ints(c, c.Rand.IntN(7), -4, 4), c.Var(-1, 6), c.Var(-3, 3))
		}},
		{"a word of constants", domain, 3, func(c gen) csp.Constraint { return csp.Element(ints(c, 66, -40, 40), c.Var(0, 65), c.Var(-33, 33)) }},
		{"constants far out", sound, 20, func(c gen) csp.Constraint { return csp.Element([]int{top, -top, 0, 31, top}, c.Var(-1, 5), far(c)) }},
		{"variables", domain, 60, func(c gen) csp.Constraint {
			return csp.ElementVar(c.Vars(c.Rand.IntN(4), -1, 2), c.Var(-1, 3), c.Var(-2, 2))
		}},
		{"Booleans", domain, 30, func(c gen) csp.Constraint { return csp.ElementVar(c.Vars(4, 0, 1), c.Var(0, 3), c.Var(0, 1)) }},
		{"a wide result", bounds, 20, func(c gen) csp.Constraint {
			return csp.ElementVar(c.Vars(2, 0, 3), c.Var(0, 2), c.Model.IntVar("r", csp.Values(append(ints(c, 3, 0, 3), 70)...)))
		}},
		{"variables far out", sound, 30, func(c gen) csp.Constraint { return csp.ElementVar(fars(c, 3), c.Var(0, 2), far(c)) }},
	})
}

func TestScheduling(t *testing.T) {
	constants := func(c gen, n, lo, hi int) (vars []csp.Var) {
		for _, v := range ints(c, n, lo, hi) {
			vars = append(vars, c.Model.Const(v))
		}
		return vars
	}
	checkAll(t, []kind{
		{"cumulative", sound, 20, func(c gen) csp.Constraint {
			return csp.Cumulative(c.Vars(4, -2, 3), constants(c, 4, 0, 4), constants(c, 4, 0, 3), c.Var(3, 4))
		}},
		{"cumulative of variables", sound, 20, func(c gen) csp.Constraint {
			return csp.Cumulative(c.Vars(2, 0, 3), c.Vars(2, 0, 3), c.Vars(2, 0, 2), c.Var(-1, 2))
		}},
		{"cumulative with a long task", sound, 8, func(c gen) csp.Constraint {
			return csp.Cumulative([]csp.Var{c.Var(-10, 60), c.Var(0, 5)}, []csp.Var{c.Var(1, 2), c.Model.Const(30)}, constants(c, 2, 1, 2), c.Model.Const(2))
		}},
		{"cumulative far out", sound, 20, func(c gen) csp.Constraint {
			return csp.Cumulative(fars(c, 3), append(constants(c, 2, 1, 3), c.Model.Const(top)), constants(c, 3, top/2, top/2+1), c.Model.Const(top))
		}},
		{"no overlap", sound, 12, func(c gen) csp.Constraint { return csp.NoOverlap(c.Vars(4, -2, 4), constants(c, 4, 0, 3)) }},
		{"no overlap of variables", sound, 12, func(c gen) csp.Constraint { return csp.NoOverlap(c.Vars(3, 0, 4), c.Vars(3, c.Rand.IntN(2), 2)) }},
		{"no overlap far out", sound, 20, func(c gen) csp.Constraint {
			return csp.NoOverlap(fars(c, 3), append(constants(c, 2, 1, 3), c.Model.Const(top)))
		}},
	})
}
