package search

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/csp"
)

// withoutHeadStart has every worker join at once, however small the problem.
func withoutHeadStart(t *testing.T) {
	usual := headStart
	headStart = 0
	t.Cleanup(func() { headStart = usual })
}

func chessboard(n int) (*csp.Model, []csp.Var) {
	m := csp.NewModel()
	q := m.IntVars("q", n, csp.Range(1, n))
	up, down := make([]csp.Var, n), make([]csp.Var, n)
	for i, x := range q {
		up[i], down[i] = x.Plus(i), x.Plus(-i)
	}
	m.Add(csp.AllDifferent(q...), csp.AllDifferent(up...), csp.AllDifferent(down...))
	return m, q
}

func solverFor(t testing.TB, m *csp.Model, options Options) *Solver {
	s, err := New(m, options)
	require.NoError(t, err)
	return s
}

// requireNoWorkers allows a goroutine that has signed off a moment to vanish.
func requireNoWorkers(t *testing.T) {
	stacks := make([]byte, 1<<20)
	for _, stack := range strings.Split(string(stacks[:runtime.Stack(stacks, true)]), "\n\n") {
		require.NotContains(t, stack, "(*crew).search")
	}
	require.Eventually(t, func() bool {
		return !strings.Contains(string(stacks[:runtime.Stack(stacks, true)]), "(*crew).employ")
	}, 10*time.Second, time.Millisecond)
}

func TestWorkersMatchEnumeration(t *testing.T) {
	withoutHeadStart(t)
	for seed := range uint64(150) {
		s := newSketch(seed)
		for range 1 + s.IntN(4) {
			s.m.Add(s.constraint(0))
		}
		options := s.options()
		if seed%4 == 0 {
			options = Options{Algorithm: Algorithm(1 + s.IntN(int(MAC)))}
		}
		options.Workers = 2 + s.IntN(4)
		assume := []csp.Literal{s.literal()}[:s.IntN(2)]
		want := enumerate(s.m, assume...)

		solver := solverFor(t, s.m, options)
		require.Equal(t, want, sortedSolutions(t, solver, assume...), "seed %d", seed)
		require.EqualValues(t, len(want), solver.Stats().Solutions, "seed %d", seed)
		count, err := solver.Count(t.Context(), 0, assume...)
		require.NoError(t, err)
		require.EqualValues(t, len(want), count, "seed %d", seed)
		limit := 1 + s.IntN(80)
		count, err = solver.Count(t.Context(), int64(limit), assume...)
		require.NoError(t, err)
		require.EqualValues(t, min(limit, len(want)), count, "seed %d", seed)
		result, err := solver.Check(t.Context(), assume...)
		require.NoError(t, err)
		require.Equal(t, []Status{None, Unique, Multiple}[min(len(want), 2)], result.Status, "seed %d", seed)
		if result.Status == Multiple {
			require.NotEqual(t, result.Solution.Values(s.vars), result.Other.Values(s.vars), "seed %d", seed)
		}

		objective := s.view()
		s.m.Maximize(objective)
		solver, best, last := solverFor(t, s.m, options), csp.NoValue, csp.NoValue
		for _, values := range want {
			best = max(best, csp.NewSolution(s.m, values).Value(objective))
		}
		for solution := range solver.Solutions(t.Context(), assume...) {
			require.NoError(t, s.m.Check(solution))
			require.Greater(t, solution.Value(objective), last, "seed %d", seed)
			last = solution.Value(objective)
		}
		require.True(t, solver.Complete(), "seed %d", seed)
		require.Equal(t, best, last, "seed %d", seed)
	}
	requireNoWorkers(t)
}

func TestQueensAreCountedAlikeByAnyNumberOfWorkers(t *testing.T) {
	m, _ := chessboard(11)
	for _, workers := range []int{1, 2, 8} {
		s := solverFor(t, m, Options{Workers: workers})
		count, err := s.Count(t.Context(), 0)
		require.NoError(t, err)
		require.EqualValues(t, 2680, count)
		require.True(t, s.Complete())
	}
}

func TestSolutionsOfTheHeadStartAreNotRepeated(t *testing.T) {
	m, q := chessboard(9)
	for _, dawdleAt := range []int{1, plentiful + 8} {
		s := solverFor(t, m, Options{Workers: 3})
		seen := map[string]bool{}
		for solution := range s.Solutions(t.Context()) {
			key := fmt.Sprint(solution.Values(q))
			require.False(t, seen[key])
			if seen[key] = true; len(seen) == dawdleAt {
				time.Sleep(headStart)
			}
		}
		require.Len(t, seen, 352)
	}
}

func TestAQuickCallCompilesNoSecondSolver(t *testing.T) {
	withoutHeadStart(t)
	headStart = time.Hour
	m, _ := chessboard(8)
	alone, s := solverFor(t, m, Options{}), solverFor(t, m, Options{Workers: 8})
	require.Equal(t, sortedSolutions(t, alone), sortedSolutions(t, s))
	require.Equal(t, alone.Stats().Nodes, s.Stats().Nodes)
	others := slices.Concat(s.walker.(*team).racers[1:], s.walker.(*team).sharers[1:])
	require.Equal(t, make([]*Solver, 14), others)
}

func TestWorkersStopWithTheCall(t *testing.T) {
	withoutHeadStart(t)
	m, _ := chessboard(24)
	for _, learning := range []Learning{LearningAuto, LearningOff} {
		s := solverFor(t, m, Options{Workers: 4, Learning: learning})
		for range s.Solutions(t.Context()) {
			break
		}
		requireNoWorkers(t)
		require.NoError(t, s.Err())
		require.False(t, s.Complete())
		require.EqualValues(t, 1, s.Stats().Solutions)

		s = solverFor(t, m, Options{Workers: 4, Learning: learning, NodeLimit: 9000})
		_, err := s.Count(t.Context(), 0)
		require.ErrorIs(t, err, ErrNodeLimit)
		require.LessOrEqual(t, s.Stats().Nodes, int64(9000))
		require.Greater(t, s.Stats().Nodes, int64(6000))

		ctx, cancel := context.WithCancel(t.Context())
		var last Stats // unguarded, so that the race detector sees a concurrent call
		s = solverFor(t, m, Options{Workers: 4, Learning: learning, Progress: func(stats Stats, fraction float64) {
			require.GreaterOrEqual(t, stats.Nodes, last.Nodes)
			require.InDelta(t, 0.5, fraction, 0.5)
			if last = stats; stats.Solutions > 2*plentiful {
				cancel()
			}
		}})
		count, err := s.Count(ctx, 0)
		cancel()
		require.ErrorIs(t, err, context.Canceled)
		require.GreaterOrEqual(t, count, last.Solutions)
		require.False(t, s.Complete())
		requireNoWorkers(t)
	}
}

func TestAWorkersPanicReachesTheCaller(t *testing.T) {
	withoutHeadStart(t)
	for _, calls := range []int64{5, 300} { // in the race, and among the parts
		m, q := chessboard(10)
		var made atomic.Int64
		m.Add(csp.Func(func([]int) bool {
			if made.Add(1) == calls {
				panic("the user's mistake")
			}
			return true
		}, q...))
		s := solverFor(t, m, Options{Workers: 3})
		require.PanicsWithValue(t, "the user's mistake", func() { _, _ = s.Count(t.Context(), 0) })
		requireNoWorkers(t)
		count, err := s.Count(t.Context(), 0)
		require.NoError(t, err)
		require.EqualValues(t, 724, count)
	}
}

func BenchmarkWorkers(b *testing.B) {
	for _, n := range []int{6, 15} {
		m, _ := chessboard(n)
		for _, workers := range []int{1, 2} {
			b.Run(fmt.Sprintf("%d-queens/%d", n, workers), func(b *testing.B) {
				s := solverFor(b, m, Options{Workers: workers})
				for b.Loop() {
					if _, err := s.Count(b.Context(), 0); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
