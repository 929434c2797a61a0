package csp_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/csp"
)

// The tests of the constraints are the oracle for everything else, so they are
// held to values worked out from the definitions.
func TestConstraintsMeanWhatTheySay(t *testing.T) {
	type rows = [][]int
	const top = csp.MaxValue
	x := csp.NewModel().IntVars("x", 7, csp.Range(0, 9))
	a, b, c := x[0], x[1], x[2]
	noTwoOnes := csp.Automaton{Start: 5, Accepting: []int{5}, Transitions: []csp.Transition{{From: 5, Value: 0, To: 5}, {From: 5, Value: 1, To: -1}, {From: -1, Value: 0, To: 5}}}
	for _, test := range []struct {
		con          csp.Constraint
		holds, fails rows
	}{
		{csp.WeightedSum([]int{2, -3}, x[:2]).Eq(1), rows{{2, 1}, {-1, -1}}, rows{{1, 1}}},
		{csp.Sum(a, b).Ne(3), rows{{1, 1}}, rows{{1, 2}}},
		{csp.Sum(a, b).Ge(2 * top), rows{{top, top}}, rows{{top, top - 1}}},
		{csp.Less(a, b), rows{{1, 2}}, rows{{2, 2}}},
		{csp.LessEqual(a, b), rows{{2, 2}}, rows{{3, 2}}},
		{csp.In(a, csp.Values(1, 5)), rows{{5}}, rows{{3}}},
		{csp.Times(a, b, c), rows{{-3, 4, -12}, {0, top, 0}}, rows{{3, 4, -12}, {65536, 65536, 0}}},
		{csp.Div(a, b, c), rows{{-7, 2, -3}, {7, -2, -3}, {-7, -2, 3}}, rows{{-7, 2, -4}, {0, 0, 0}}},
		{csp.Mod(a, b, c), rows{{-7, 2, -1}, {7, -2, 1}}, rows{{-7, 2, 1}, {7, 0, 7}}},
		{csp.Abs(a, b), rows{{-top, top}, {0, 0}}, rows{{-1, -1}}},
		{csp.Power(a, b, c), rows{{0, 0, 1}, {-2, 3, -8}, {2, -1, 0}, {-1, -3, -1}, {-1, top, -1}}, rows{{0, -1, 0}, {2, 32, 0}, {2, 31, top}, {2, top, 0}}},
		{csp.Max(x[:2], c), rows{{-1, -4, -1}}, rows{{1, 4, 5}, {1, 4, 1}}},
		{csp.Min(x[:2], c), rows{{-1, -4, -4}}, rows{{1, 4, 0}, {1, 4, 4}}},
		{csp.Element([]int{4, -6}, a, b), rows{{0, 4}, {1, -6}}, rows{{1, 4}, {2, -6}, {-1, 4}}},
		{csp.ElementVar(x[:2], c, x[3]), rows{{7, 8, 1, 8}}, rows{{7, 8, 0, 8}, {7, 8, 2, 2}}},
		{csp.Table(x[:2], rows{{3, 1}, {1, 2}, {3, 1}}), rows{{1, 2}, {3, 1}}, rows{{1, 1}, {2, 1}}},
		{csp.Regular(x[:3], noTwoOnes), rows{{0, 1, 0}, {1, 0, 0}}, rows{{1, 1, 0}, {0, 0, 1}, {0, 2, 0}}},
		{csp.Count(x[:3], 2, x[3]), rows{{2, 1, 2, 2}, {0, 0, 0, 0}}, rows{{2, 1, 2, 1}}},
		{csp.Cardinality(x[:3], []int{1, 2}, x[3:5]), rows{{1, 9, 1, 2, 0}}, rows{{1, 2, 1, 1, 2}}},
		{csp.AllDifferent(a, b, c), rows{{3, 1, 2}}, rows{{3, 1, 3}}},
		{csp.AllDifferentBounds(a, b, c), rows{{3, 1, 2}}, rows{{3, 1, 3}}},
		{csp.AllDifferentDomain(a, b, c), rows{{3, 1, 2}}, rows{{3, 1, 3}}},
		{csp.AllDifferentExcept(0, a, b, c), rows{{0, 1, 0}}, rows{{1, 0, 1}}},
		{csp.Inverse(x[:3], x[3:6]), rows{{1, 2, 0, 2, 0, 1}}, rows{{1, 2, 0, 1, 2, 0}, {0, 0, 2, 0, 1, 2}, {0, 1, 3, 0, 1, 2}}},
		{csp.LexLess(x[:2], x[2:4]), rows{{1, 9, 2, 0}, {1, 0, 1, 1}}, rows{{1, 1, 1, 1}, {2, 0, 1, 9}}},
		{csp.LexLessEqual(x[:2], x[2:4]), rows{{1, 1, 1, 1}}, rows{{1, 2, 1, 1}}},
		{csp.Circuit(x[:4]...), rows{{2, 3, 1, 0}}, rows{{1, 0, 3, 2}, {1, 2, 0, 3}, {1, 2, 3, 1}, {1, 2, 3, 4}}},
		{csp.Circuit(a), rows{{0}}, rows{{1}}},
		{csp.Subcircuit(x[:4]...), rows{{1, 2, 0, 3}, {0, 1, 2, 3}, {0, 3, 2, 1}}, rows{{1, 0, 3, 2}, {1, 1, 2, 3}, {1, 2, 1, 3}}},
		{csp.NoOverlap(x[:2], x[2:4]), rows{{0, 3, 3, 2}, {0, 1, 3, 0}}, rows{{0, 2, 3, 2}, {top - 1, top, top, 1}}},
		{csp.Cumulative(x[:2], x[2:4], x[4:6], x[6]), rows{{0, 1, 3, 3, 1, 2, 3}, {0, 3, 3, 3, 2, 2, 2}, {0, 0, 0, 1, 9, 1, 1}}, rows{{0, 2, 3, 3, 1, 2, 2}, {0, 0, 0, 0, 0, 0, -1}}},
		{csp.Clause(a.True(), b.False()), rows{{1, 1}, {0, 0}}, rows{{0, 1}}},
		{csp.And(a.True(), csp.Less(b, c)), rows{{1, 1, 2}}, rows{{0, 1, 2}, {1, 2, 1}}},
		{csp.Xor(a.True(), b.True(), c.True()), rows{{1, 1, 1}, {0, 1, 0}}, rows{{1, 1, 0}, {0, 0, 0}}},
		{csp.Not(csp.Equal(a, b)), rows{{1, 2}}, rows{{2, 2}}},
		{csp.Implies(a.True(), b.True()), rows{{0, 0}, {0, 1}, {1, 1}}, rows{{1, 0}}},
		{csp.Iff(a.True(), b.True()), rows{{0, 0}, {1, 1}}, rows{{1, 0}, {0, 1}}},
		{csp.Or(), nil, rows{{}}},
		{csp.And(), rows{{}}, nil},
	} {
		for _, values := range test.holds {
			require.True(t, test.con.Holds(values), "%v at %v", test.con, values)
		}
		for _, values := range test.fails {
			require.False(t, test.con.Holds(values), "%v at %v", test.con, values)
		}
	}
}

func TestMistakesNameTheirConstraint(t *testing.T) {
	type (
		vars = []csp.Var
		con  = csp.Constraint
	)
	stranger := csp.NewModel().BoolVar("stranger")
	for want, state := range map[string]func(x vars) con{
		"Sum(x[0], x[1]): 1 coefficients for 2 variables":         func(x vars) con { return csp.WeightedSum([]int{1}, x).Eq(0) },
		"·x[0] ≤ 0: arithmetic out of range":                      func(x vars) con { return csp.Expr{}.Plus(1<<62, x[0]).Le(0) },
		"Abs(x[0], stranger): variable stranger belongs to anoth": func(x vars) con { return csp.Abs(x[0], stranger) },
		"Abs(x[0], <zero Var>): a variable is the zero Var":       func(x vars) con { return csp.Abs(x[0], csp.Var{}) },
		"AllDifferent(x[0]+2147483647): view of x[0]":             func(x vars) con { return csp.AllDifferent(x[0].Plus(csp.MaxValue)) },
		"Max(x[0]): no variables":                                 func(x vars) con { return csp.Max(nil, x[0]) },
		"Min(x[0]): no variables":                                 func(x vars) con { return csp.Min(nil, x[0]) },
		"Table(x[0], x[1]): 3 values in a row for 2 variables":    func(x vars) con { return csp.Table(x, [][]int{{1, 2}, {1, 2, 3}}) },
		"Cardinality(x[0], x[1]): 0 counts for 1 values":          func(x vars) con { return csp.Cardinality(x, []int{1}, nil) },
		"Inverse(x[0], x[1]): 0 inverses for 2 variables":         func(x vars) con { return csp.Inverse(x, nil) },
		"LexLess(x[0], x[1]): 0 variables on the right":           func(x vars) con { return csp.LexLess(x, nil) },
		"NoOverlap(x[0], -x[1]): a duration can be negative":      func(x vars) con { return csp.NoOverlap(x[:1], vars{x[1].Neg()}) },
		"Cumulative(x[0], x[1], x[0]): 0 demands for 1 starts":    func(x vars) con { return csp.Cumulative(x[:1], x[1:], nil, x[0]) },
		"Func(x[0], x[1]): the function is nil":                   func(x vars) con { return csp.Func(nil, x...) },
		"rule: a part is nil":                                     func(x vars) con { return csp.Named("rule", csp.Or(x[0].True(), nil)) },
		"rule: 0 inverses":                                        func(x vars) con { return csp.Named("rule", csp.Not(csp.Inverse(x, nil))) },
		"Regular(x[0], x[1]): a state has two transitions": func(x vars) con {
			return csp.Regular(x, csp.Automaton{Transitions: []csp.Transition{{From: 0, Value: 1, To: 0}, {From: 0, Value: 1, To: 2}}})
		},
		"deep: logical constraints nest more than 1000 deep": func(x vars) con {
			c := con(x[0].True())
			for range 1001 {
				c = csp.Not(c)
			}
			return csp.Named("deep", c)
		},
	} {
		m := csp.NewModel()
		m.Add(state(m.IntVars("x", 2, csp.Range(0, 3))))
		require.ErrorContains(t, m.Err(), want)
		require.Empty(t, m.Constraints())
	}
}

func TestConstraintsCopyTheirArguments(t *testing.T) {
	x, values := csp.NewModel().IntVars("x", 2, csp.Range(0, 3)), []int{1, 0}
	constraints := []csp.Constraint{csp.Table(x, [][]int{values}), csp.Element(values, x[0], x[1]), csp.WeightedSum(values, x).Eq(1)}
	first := x[0]
	values[0], values[1], x[0] = 7, 7, x[1]
	for _, c := range constraints {
		require.True(t, c.Holds([]int{1, 0}), c)
		require.Equal(t, first, c.Scope()[0])
	}
}

func TestSumsThatShareTermsStayApart(t *testing.T) {
	x := csp.NewModel().BoolVars("x", 3)
	common := csp.Sum(x[0]).Plus(2, x[1])
	a, b := common.Plus(-1, x[2]), common.Plus(5, x[0])
	require.Equal(t, "x[0] + 2·x[1]", common.String())
	require.Equal(t, "x[0] + 2·x[1] - x[2]", a.String())
	require.Equal(t, []csp.Var{x[0], x[1], x[0]}, b.Le(7).Scope())
	require.False(t, b.Le(7).Holds([]int{1, 1, 1}))
}
