package structure_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/model/sketch"
	"github.com/whittle/whittle/internal/model/snapshot"
	"github.com/whittle/whittle/internal/model/structure"
)

func dominanceOf(t *testing.T, m *csp.Model) [][]csp.Literal {
	problem, err := snapshot.Take(m)
	require.NoError(t, err)
	return structure.Dominance(&problem, func() bool { return false })
}

// drawMonotone draws a model that is mostly inequalities and clauses, and its cost, which is to be low.
func drawMonotone(seed uint64) (m *csp.Model, cost csp.Expr) {
	s := &sketch.Sketch{Rand: rand.New(rand.NewPCG(seed, 3)), Model: csp.NewModel()}
	m = s.Model
	s.Vars = slices.Concat(m.BoolVars("b", 4), m.IntVars("c", 1, csp.Range(-1, 0)), m.IntVars("x", 1, csp.Values(-1, 0, 2)))
	sum := func() csp.Expr { return csp.WeightedSum(s.Numbers(5, -1, 3), s.Views(5)) }
	for range 1 + s.IntN(3) {
		k := s.Int64N(5)
		m.Add([]csp.Constraint{
			sum().Le(k), sum().Ge(k), csp.WeightedSum(s.Numbers(6, 1, 2), s.Vars).Le(k), csp.Sum(s.Vars...).Eq(k), csp.Not(sum().Le(k)),
			csp.Clause(s.Literal(), s.Literal(), s.Literal()), csp.Implies(s.Literal(), sum().Le(k)), csp.Implies(sum().Ge(k), s.Literal()),
			csp.Or(csp.And(s.Literal(), s.Literal()), s.Literal()), csp.Not(csp.And(s.Literal(), sum().Ne(k))), s.Constraint(2),
		}[s.IntN(11)])
	}
	cost = csp.WeightedSum(s.Numbers(6, -2, 1), s.Vars)
	if seed%2 == 0 {
		m.MinimizeSum(cost)
		return m, cost
	}
	// A variable names the cost, in either direction, and its domain may cut the sum short.
	total := m.IntVar("total", []csp.Domain{csp.Range(-12, 12), csp.Range(-3, 3), csp.Values(-4, -2, -1, 1, 2)}[s.IntN(3)])
	view := []csp.Var{total, total.Neg(), total.Plus(1)}[s.IntN(3)]
	m.Add(cost.Plus([]int64{-1, -1, 1, -2}[s.IntN(4)], view).Eq(s.Int64N(3)))
	view = []csp.Var{total, total.Neg()}[s.IntN(2)]
	if s.IntN(2) == 0 {
		m.Maximize(view)
		return m, csp.Sum(view.Neg())
	}
	m.Minimize(view)
	return m, csp.Sum(view)
}

func TestDominanceKeepsABestSolution(t *testing.T) {
	var bySize [2][3]int // with the cost as a sum, and as a variable
	for seed := range uint64(3000) {
		m, cost := drawMonotone(seed)
		clauses := dominanceOf(t, m)
		best, bestKept := int64(math.MaxInt64), int64(math.MaxInt64)
		for _, values := range sketch.Enumerate(m) {
			solution := csp.NewSolution(m, values)
			best = min(best, solution.Sum(cost))
			if !slices.ContainsFunc(clauses, func(clause []csp.Literal) bool { return !solution.Satisfies(csp.Clause(clause...)) }) {
				bestKept = min(bestKept, solution.Sum(cost))
			}
		}
		require.Equal(t, best, bestKept, "seed %d: %v under %v", seed, clauses, m.Constraints())
		for _, clause := range clauses {
			bySize[seed%2][len(clause)]++
		}
	}
	require.Greater(t, min(bySize[0][1], bySize[0][2], bySize[1][1], bySize[1][2]), 100, bySize)
}

func TestALighterAndDearerItemIsPackedFirst(t *testing.T) {
	m := csp.NewModel()
	x := m.BoolVars("x", 4)
	m.Add(csp.WeightedSum([]int{5, 3, 4, 1}, x).Le(8))
	m.Maximize(m.Define("worth", csp.WeightedSum([]int{6, 7, 9, 0}, x)))
	require.Equal(t, [][]csp.Literal{{x[3].Le(0)}, {x[0].Le(0), x[1].Ge(1)}, {x[0].Le(0), x[2].Ge(1)}}, dominanceOf(t, m))
}

func TestAStoppedReadingGivesNoRules(t *testing.T) {
	m := csp.NewModel()
	x := m.BoolVars("x", 2)
	m.Add(csp.Sum(x...).Ge(1))
	m.MinimizeSum(csp.Sum(x...))
	problem, err := snapshot.Take(m)
	require.NoError(t, err)
	require.Empty(t, structure.Dominance(&problem, func() bool { return true }))
}
