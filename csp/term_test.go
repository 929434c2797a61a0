package csp_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/model/sketch"
)

func TestSumsHoldConstantsLiteralsAndSums(t *testing.T) {
	m := csp.NewModel()
	x, y, b := m.IntVar("x", csp.Range(0, 4)), m.IntVar("y", csp.Range(-2, 2)), m.BoolVar("b")
	left := csp.Sum(x).Add(3, x.Ge(2)).Add(-2, csp.Sum(y).AddConstant(1)).Add(5, b.False())
	require.Equal(t, "x + 3·[x ≥ 2] - 2·y + 5·[b = 0] - 2", left.String())
	require.Len(t, m.Vars(), 3)
	right := csp.Sum(y).AddConstant(6)
	equal, differ, atMost, atLeast := left.Equals(right), left.Differs(right), left.AtMost(x), left.AtLeast(right)
	require.Len(t, m.Vars(), 4, "one Boolean serves the literal on x, and b serves its own")
	for values := range sketch.Assignments([]csp.Domain{x.Domain(), y.Domain(), b.Domain()}) {
		high := min(values[0]/2, 1)
		s, want := csp.NewSolution(m, append(values, high)), values[0]+3*high-2*(values[1]+1)+5*(1-values[2])
		require.NoError(t, m.Check(s))
		require.EqualValues(t, want, s.Sum(left))
		require.Equal(t,
			[]bool{want == values[1]+6, want != values[1]+6, want <= values[0], want >= values[1]+6},
			[]bool{s.Satisfies(equal), s.Satisfies(differ), s.Satisfies(atMost), s.Satisfies(atLeast)})
	}
	require.Equal(t, "{4..8}", m.Define("right", right).Domain().String())
}

func TestSumsThatCouldOverflowAreRefused(t *testing.T) {
	for want, sum := range map[string]func(x csp.Var) csp.Expr{
		"2^61":                           func(x csp.Var) csp.Expr { return csp.Expr{}.Add(1<<40, csp.Expr{}.Add(1<<24, x)) },
		"add up to 2":                    func(x csp.Var) csp.Expr { return csp.Sum(x).AddConstant(math.MaxInt64).AddConstant(math.MaxInt64) },
		"or more":                        func(x csp.Var) csp.Expr { return csp.Sum().Plus(1<<58, x) },
		"nil":                            func(x csp.Var) csp.Expr { return csp.Sum(x).Add(1, nil) },
		"2 coefficients for 1 variables": func(x csp.Var) csp.Expr { return csp.Sum().Add(1, csp.WeightedSum([]int{1, 2}, []csp.Var{x})) },
		"another model":                  func(csp.Var) csp.Expr { return csp.Sum().Add(1, csp.NewModel().IntVar("y", csp.Range(0, 9)).Eq(3)) },
	} {
		m := csp.NewModel()
		m.MinimizeSum(sum(m.IntVar("x", csp.Range(0, 9))))
		require.ErrorContains(t, m.Err(), want)
		m = csp.NewModel()
		m.Add(sum(m.IntVar("x", csp.Range(0, 9))).Le(0))
		require.ErrorContains(t, m.Err(), want)
	}
}
