package search

import (
	"context"
	"fmt"
	"log"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/model/sketch"
)

func drawSum(s *sketch.Sketch) csp.Expr {
	scale := []int64{1, 1, 1 << 40}[s.IntN(3)]
	var e csp.Expr
	for range s.IntN(5) {
		e = e.Add(scale*(s.Int64N(7)-3)+s.Int64N(2), []csp.Term{s.View(), s.Literal(), csp.Sum(s.Views(2)...).AddConstant(3)}[s.IntN(3)])
	}
	return e.AddConstant(s.Int64N(9) - 4)
}

func TestSumsInOrderOfPriorityMatchEnumeration(t *testing.T) {
	withoutHeadStart(t)
	solved := 0
	for seed := range uint64(300) {
		s := sketch.New(seed)
		s.Model.Add(s.Constraint(0), csp.Or(s.Constraint(1), s.Constraint(1)))
		all, sums := sketch.Enumerate(s.Model), []csp.Expr{drawSum(s), drawSum(s), drawSum(s)}[:1+s.IntN(3)]
		sign := int64(1)
		s.Model.MinimizeSum(sums...)
		if seed%2 == 0 {
			sign = -1
			s.Model.MaximizeSum(sums...)
		}
		rank := func(solution csp.Solution) (costs []int64) {
			for _, e := range sums {
				costs = append(costs, sign*solution.Sum(e))
			}
			return costs
		}
		var best []int64
		for _, values := range all {
			if costs := rank(csp.NewSolution(s.Model, values)); best == nil || slices.Compare(costs, best) < 0 {
				best = costs
			}
		}
		solved += min(len(best), 1)
		for _, options := range []Options{{}, drawOptions(s), {Workers: 3}, {Algorithm: Algorithm(2 + s.IntN(4))}} {
			options.Log = func(now Standing) {
				if best != nil {
					require.LessOrEqual(t, sign*now.Bound, best[now.Objective], "seed %d", seed)
				}
			}
			solver := solverFor(t, s.Model, options)
			var last []int64
			for solution := range solver.Solutions(t.Context()) {
				require.NoError(t, s.Model.Check(solution))
				require.True(t, last == nil || slices.Compare(rank(solution), last) < 0, "seed %d", seed)
				last = rank(solution)
			}
			require.NoError(t, solver.Err())
			require.True(t, solver.Complete(), "seed %d", seed)
			require.Equal(t, best, last, "seed %d", seed)
			if best != nil {
				require.Equal(t, sign*best[len(best)-1], solver.Standing().Bound, "seed %d", seed)
			}
		}
	}
	require.Greater(t, solved, 150)
}

// knapsack returns a problem that needs more than the first strategy, and its optimum by dynamic programming.
func knapsack(items int) (m *csp.Model, take []csp.Var, optimum int64) {
	r, room := rand.New(rand.NewPCG(1, 1)), 60*items
	weights, values, best := make([]int, items), make([]int64, items), make([]int64, room+1)
	for i := range items {
		weights[i] = 1 + r.IntN(400)
		values[i] = int64(weights[i]+r.IntN(200))<<30 + r.Int64N(100)
		for left := room; left >= weights[i]; left-- {
			best[left] = max(best[left], best[left-weights[i]]+values[i])
		}
	}
	m = csp.NewModel()
	take = m.BoolVars("take", items)
	m.Add(csp.WeightedSum(weights, take).Le(int64(room)))
	m.MaximizeSum(csp.WeightedSum(values, take))
	return m, take, best[room]
}

func TestThePortfolioProvesAKnapsackAndRepeatsItself(t *testing.T) {
	withoutHeadStart(t)
	m, take, optimum := knapsack(80)
	for _, options := range []Options{{}, {Workers: 2}, {Workers: 5}, {Phases: []Phase{{Vars: take}}, Neighbourhoods: []Neighbourhood{{take, 0.8}}}} {
		var log []Standing
		options.Log = func(now Standing) {
			require.GreaterOrEqual(t, now.Bound, optimum)
			now.Time = 0
			log = append(log, now)
		}
		options.NodeLimit = 1e6
		s := solverFor(t, m, options)
		result, err := s.Solve(t.Context())
		require.NoError(t, err)
		require.Equal(t, Optimal, result.Status)
		require.Equal(t, [2]int64{optimum, optimum}, [2]int64{result.Standing.Best, result.Standing.Bound})
		if first := log; options.Workers == 0 {
			require.True(t, slices.ContainsFunc(log, func(now Standing) bool { return now.Strategy == "relaxation" }))
			log = nil
			_, err = s.Solve(t.Context())
			require.NoError(t, err)
			require.Equal(t, first, log)
		}
	}
}

func TestAGapStopsShortOfAProof(t *testing.T) {
	m, _, optimum := knapsack(200)
	s := solverFor(t, m, Options{Gap: 0.02})
	result, err := s.Solve(t.Context())
	require.NoError(t, err)
	require.Equal(t, Solved, result.Status)
	require.False(t, s.Complete())
	require.LessOrEqual(t, result.Standing.Gap(), 0.02)
	require.GreaterOrEqual(t, result.Standing.Bound, optimum)

	for _, gap := range []float64{-1, 5} {
		_, err = New(m, Options{Gap: gap})
		require.ErrorContains(t, err, "gap")
	}
	_, err = solverFor(t, m, Options{NodeLimit: 150}).Solve(t.Context())
	require.ErrorIs(t, err, ErrNodeLimit)
}

func TestAGapThatClosesAtOnceEndsTheSearch(t *testing.T) {
	m := csp.NewModel()
	x := m.BoolVars("x", 60)
	m.MinimizeSum(csp.Sum(x[:30]...), csp.Sum(x[30:]...))
	for _, algorithm := range []Algorithm{Auto, Brute, Backtracking, MAC} {
		var last Standing
		result, err := Solve(t.Context(), m, Options{Algorithm: algorithm, Gap: 0.1, NodeLimit: 100_000, Log: func(now Standing) { last = now }})
		require.NoError(t, err)
		require.Equal(t, Optimal, result.Status)
		require.Equal(t, result.Standing, last)
		require.Contains(t, last.String(), "objective 2  best 0  bound 0")
	}
}

func TestWideOptimaAreNotCreptUpOn(t *testing.T) {
	for _, options := range []Options{{}, {Learning: LearningOff}, {VarOrder: InputOrder, ValueOrder: MaxValue}} {
		m := csp.NewModel()
		x := m.IntVars("x", 2, csp.Range(0, 1e9))
		m.Add(csp.Sum(x...).Le(1e9), csp.LessEqual(x[0], x[1]))
		m.Maximize(x[0])
		options.NodeLimit = 10_000
		result, err := Solve(t.Context(), m, options)
		require.NoError(t, err)
		require.Equal(t, Optimal, result.Status)
		require.Equal(t, 500_000_000, result.Solution.Value(x[0]))
	}
}

func TestALongSumIsMaximisedInOneDescent(t *testing.T) {
	m := csp.NewModel()
	total := m.Define("total", csp.Sum(m.BoolVars("x", 20_000)...))
	m.Maximize(total)
	result, err := Solve(t.Context(), m, Options{NodeLimit: 200_000})
	require.NoError(t, err)
	require.Equal(t, 20_000, result.Solution.Value(total))
}

func ExampleStanding() {
	m := csp.NewModel()
	hours := m.IntVars("hours", 3, csp.Range(0, 40))
	m.Add(csp.Sum(hours...).Eq(100))
	cents := csp.WeightedSum([]int64{2_550_000_000, 3_100_000_000, 2_550_000_000}, hours)
	overtime := csp.Expr{}.Add(1, hours[0].Ge(36)).Add(1, hours[1].Ge(36)).Add(1, hours[2].Ge(36))
	m.MinimizeSum(overtime, cents)

	result, err := Solve(context.Background(), m, Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Status, result.Solution.Values(hours), result.Standing.Bound)
	// Output: optimal [35 30 35] 271500000000
}
