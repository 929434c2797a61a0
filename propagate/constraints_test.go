package propagate_test

import (
	"flag"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/model/sketch"
	"github.com/whittle/whittle/internal/model/spec"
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

// scatter returns n variables, each with up to size of the values 0..most.
func scatter(c gen, n, size, most int) []csp.Var {
	vars := make([]csp.Var, n)
	for i := range vars {
		vars[i] = c.Model.IntVar("x", csp.Values(ints(c, size, 0, most)...))
	}
	return vars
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
		{"a square of many", sound, 3, func(c gen) csp.Constraint {
			x := c.Model.IntVar("x", csp.Range(-35, 35))
			return csp.Times(x, x, c.Var(-2, 17))
		}},
		{"abs", domain, 8, func(c gen) csp.Constraint { return csp.Abs(c.Var(-40, 40), c.Var(-2, 20)) }},
		{"abs of many", bounds, 4, func(c gen) csp.Constraint {
			return csp.Abs(c.Model.IntVar("x", csp.Range(-70, 70)), c.Var(-2, 12))
		}},
		{"abs far out", sound, 20, func(c gen) csp.Constraint { return csp.Abs(far(c), far(c)) }},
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
		{"constants with many gaps", bounds, 8, func(c gen) csp.Constraint {
			return csp.Element(ints(c, 14, -45, 45), c.Var(0, 13), c.Model.IntVar("r", csp.Range(-40, 40)).Neg().Plus(2))
		}},
		{"constants far out", sound, 20, func(c gen) csp.Constraint { return csp.Element([]int{top, -top, 0, 31, top}, c.Var(-1, 5), far(c)) }},
		{"variables", domain, 60, func(c gen) csp.Constraint {
			return csp.ElementVar(c.Vars(c.Rand.IntN(4), -1, 2), c.Var(-1, 3), c.Var(-2, 2))
		}},
		{"variables with interleaved holes", domain, 40, func(c gen) csp.Constraint {
			return csp.ElementVar(scatter(c, 3, 3, 7), c.Var(0, 2), scatter(c, 1, 4, 7)[0])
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

func TestTableAndRegular(t *testing.T) {
	table := func(c gen, columns, rows, lo, hi int) csp.Constraint {
		all := make([][]int, rows)
		for i := range all {
			all[i] = ints(c, columns, lo, hi)
		}
		return csp.Table(c.Vars(columns, lo, hi), all)
	}
	checkAll(t, []kind{
		{"table", domain, 60, func(c gen) csp.Constraint { return table(c, c.Rand.IntN(5), c.Rand.IntN(40), -1, 2) }},
		{"table of several words", domain, 10, func(c gen) csp.Constraint { return table(c, 3, 63+c.Rand.IntN(150), -4, 4) }},
		{"table of a word of values", domain, 2, func(c gen) csp.Constraint { return table(c, 2, 200, -32, 32) }},
		{"table far out", sound, 30, func(c gen) csp.Constraint {
			vars, rows := fars(c, 3), make([][]int, 12)
			for i := range rows {
				for _, x := range vars {
					rows[i] = append(rows[i], slices.Collect(x.Domain().All())[c.Rand.Int64N(x.Domain().Size())])
				}
			}
			return csp.Table(vars, rows)
		}},
		{"regular", domain, 80, func(c gen) csp.Constraint {
			a := csp.Automaton{Accepting: ints(c, 2, 0, 3)}
			for i := range 12 {
				if c.Rand.IntN(5) > 0 {
					a.Transitions = append(a.Transitions, csp.Transition{From: i / 3, Value: i%3 - 1, To: c.Rand.IntN(4)})
				}
			}
			return csp.Regular(c.Vars(c.Rand.IntN(6), -1, 1+c.Rand.IntN(2)), a)
		}},
	})
}

func TestCounting(t *testing.T) {
	checkAll(t, []kind{
		{"count", bounds, 40, func(c gen) csp.Constraint {
			return csp.Count(c.Vars(c.Rand.IntN(5), -1, 1), c.Rand.IntN(4)-1, c.Var(-1, 4))
		}},
		{"count of Booleans", bounds, 20, func(c gen) csp.Constraint { return csp.Count(c.Vars(5, 0, 1), c.Rand.IntN(2), c.Var(0, 3)) }},
		{"count far out", sound, 20, func(c gen) csp.Constraint { return csp.Count(fars(c, 3), ints(c, 1, 0, 1)[0]*top, far(c)) }},
		{"cardinality", sound, 40, func(c gen) csp.Constraint { return csp.Cardinality(c.Vars(3, 0, 2), ints(c, 3, 0, 3), c.Vars(3, 0, 2)) }},
	})
}

func TestPermutations(t *testing.T) {
	checkAll(t, []kind{
		{"singles", sound, 30, func(c gen) csp.Constraint { return csp.AllDifferent(c.Vars(c.Rand.IntN(5), -2, 1)...) }},
		{"singles of a word of values", sound, 1, func(c gen) csp.Constraint { return csp.AllDifferent(c.Var(-33, 33), c.Var(-2, 1), c.Var(-2, 1)) }},
		{"singles far out", sound, 20, func(c gen) csp.Constraint { return csp.AllDifferent(fars(c, 3)...) }},
		{"bounds", bounds, 30, func(c gen) csp.Constraint {
			return csp.AllDifferentBounds(append(c.Vars(c.Rand.IntN(4), -1, 1), c.Vars(2, -2, 3)...)...)
		}},
		{"bounds far out", sound, 20, func(c gen) csp.Constraint { return csp.AllDifferentBounds(fars(c, 4)...) }},
		{"domain", domain, 30, func(c gen) csp.Constraint {
			return csp.AllDifferentDomain(append(c.Vars(c.Rand.IntN(4), -1, 2), c.Vars(2, -2, 3)...)...)
		}},
		{"domain with holes", domain, 15, func(c gen) csp.Constraint { return csp.AllDifferentDomain(scatter(c, 6, 3, 6)...) }},
		{"domain far out", domain, 20, func(c gen) csp.Constraint { return csp.AllDifferentDomain(fars(c, 4)...) }},
		{"exempt", sound, 30, func(c gen) csp.Constraint { return csp.AllDifferentExcept(c.Rand.IntN(3), c.Vars(4, -1, 1)...) }},
		{"exempt far out", sound, 20, func(c gen) csp.Constraint { return csp.AllDifferentExcept(0, fars(c, 3)...) }},
		{"inverse", sound, 20, func(c gen) csp.Constraint {
			n := c.Rand.IntN(4)
			return csp.Inverse(c.Vars(n, -c.Rand.IntN(2), n-1), c.Vars(n, 0, n-c.Rand.IntN(2)))
		}},
		{"circuit", sound, 20, func(c gen) csp.Constraint { n := c.Rand.IntN(6); return csp.Circuit(c.Vars(n, 0, n-c.Rand.IntN(2))...) }},
		{"subcircuit", sound, 20, func(c gen) csp.Constraint {
			n := c.Rand.IntN(6)
			return csp.Subcircuit(c.Vars(n, -c.Rand.IntN(2), n-1)...)
		}},
		{"circuit of few edges", sound, 10, func(c gen) csp.Constraint { return csp.Circuit(fewEdges(c, 7)...) }},
		{"subcircuit of few edges", sound, 10, func(c gen) csp.Constraint { return csp.Subcircuit(fewEdges(c, 7)...) }},
	})
}

// fewEdges returns the successors in a graph with a circuit, some loops and some other edges.
func fewEdges(c gen, n int) []csp.Var {
	next := make([]csp.Var, n)
	for i := range next {
		next[i] = c.Model.IntVar("next", csp.Values(append(ints(c, 2, 0, n-1), (i+1)%n, (i+c.Rand.IntN(2))%n)...))
	}
	return next
}

func TestIncreasing(t *testing.T) {
	checkAll(t, []kind{
		{"near", domain, 60, func(c gen) csp.Constraint { return csp.Increasing(c.Vars(c.Rand.IntN(5), -2, 2)...) }},
		{"far out", domain, 20, func(c gen) csp.Constraint { return csp.Increasing(fars(c, 3)...) }},
	})
}

func TestPausing(t *testing.T) {
	checkAll(t, []kind{
		{"pausing", bounds, 60, func(c gen) csp.Constraint {
			calendar := spec.NewCalendar(csp.Values(ints(c, 3, -3, 4)...).Ranges())
			return sketch.Built(spec.Pausing{Calendar: calendar, Work: 1 + c.Rand.Int64N(3)}, c.Var(-4, 3), c.Var(-2, 6))
		}},
	})
}

func TestLex(t *testing.T) {
	checkAll(t, []kind{
		{"strict", domain, 30, func(c gen) csp.Constraint {
			n := c.Rand.IntN(4)
			return csp.LexLess(c.Vars(n, -1, 1), c.Vars(n, -1, 1))
		}},
		{"or equal", domain, 30, func(c gen) csp.Constraint {
			n := c.Rand.IntN(5)
			return csp.LexLessEqual(c.Vars(n, 0, 1), c.Vars(n, 0, 1))
		}},
		{"far out", domain, 20, func(c gen) csp.Constraint { return csp.LexLess(fars(c, 2), fars(c, 2)) }},
	})
}

func comparison(c gen, e csp.Expr, k int) csp.Constraint {
	return []func(int64) csp.Constraint{e.Eq, e.Ne, e.Le, e.Ge}[c.Rand.IntN(4)](int64(k))
}

// formula returns random logic over some variables.
func formula(c gen, vars []csp.Var, depth int) csp.Constraint {
	x, y, v := vars[c.Rand.IntN(len(vars))], vars[c.Rand.IntN(len(vars))], c.Rand.IntN(5)-2
	if depth == 0 {
		return []csp.Constraint{
			x.Eq(v), x.Ne(v), x.Le(v), x.Ge(v), comparison(c, csp.Sum(x, y), v), csp.In(x, csp.Values(v, v+2)), csp.AllDifferent(x, y), csp.Abs(x, y),
		}[c.Rand.IntN(8)]
	}
	a, b, d := formula(c, vars, depth-1), formula(c, vars, c.Rand.IntN(depth)), formula(c, vars, 0)
	return []csp.Constraint{csp.Or(a, b, d), csp.And(a, b), csp.Xor(a, b, d), csp.Not(a), csp.Implies(a, b), csp.Iff(a, b)}[c.Rand.IntN(6)]
}

func TestLinearLogicAndFunctions(t *testing.T) {
	weighted := func(c gen, vars []csp.Var) csp.Expr { return csp.WeightedSum(ints(c, len(vars), -3, 3), vars) }
	scattered := func(values []int) bool {
		return (7*values[0]+values[len(values)-1]*values[0]+slices.Max(values))%3 == 0
	}
	checkAll(t, []kind{
		{"at most", domain, 30, func(c gen) csp.Constraint { return weighted(c, c.Vars(c.Rand.IntN(4), -3, 3)).Le(c.Rand.Int64N(9) - 4) }},
		{"not equal", domain, 30, func(c gen) csp.Constraint { return weighted(c, c.Vars(c.Rand.IntN(4), -2, 2)).Ne(c.Rand.Int64N(9) - 4) }},
		{"unit sum", bounds, 30, func(c gen) csp.Constraint { return csp.Sum(c.Vars(3, -3, 3)...).Eq(c.Rand.Int64N(9) - 4) }},
		{"any sum", sound, 60, func(c gen) csp.Constraint {
			return comparison(c, weighted(c, c.Vars(c.Rand.IntN(4), -3, 3)), c.Rand.IntN(9)-4)
		}},
		{"sum of Booleans", sound, 60, func(c gen) csp.Constraint { return comparison(c, weighted(c, c.Vars(4, 0, 1)), c.Rand.IntN(5)-2) }},
		{"sum far out", sound, 40, func(c gen) csp.Constraint { return comparison(c, weighted(c, fars(c, 3)), c.Rand.IntN(3)) }},
		{"equal over a word of values", bounds, 4, func(c gen) csp.Constraint { return csp.Equal(c.Var(-33, 33), c.Var(-33, 33)) }},
		{"in", domain, 20, func(c gen) csp.Constraint { return csp.In(c.Var(-30, 30), csp.Values(ints(c, 9, -30, 30)...)) }},
		{"clause", domain, 30, func(c gen) csp.Constraint {
			return csp.Clause(c.Var(0, 3).Eq(1), c.Var(0, 3).Ne(2), c.Var(0, 3).Le(1), c.Var(0, 1).True())
		}},
		{"logic", sound, 100, func(c gen) csp.Constraint { return formula(c, c.Vars(3, -2, 2), 2) }},
		{"function of two", domain, 20, func(c gen) csp.Constraint { return csp.Func(scattered, c.Vars(2, -5, 5)...) }},
		{"function of three", sound, 20, func(c gen) csp.Constraint { return csp.Func(scattered, c.Vars(3, -2, 2)...) }},
	})
}
