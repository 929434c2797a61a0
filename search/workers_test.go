package search

import (
	"context"
	"fmt"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/model/sketch"
	"github.com/whittle/whittle/internal/portfolio"
)

// withoutHeadStart has every worker join at once, however small the problem.
func withoutHeadStart(t *testing.T) {
	usual := portfolio.HeadStart
	portfolio.HeadStart = 0
	t.Cleanup(func() { portfolio.HeadStart = usual })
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
		require.NotContains(t, stack, "(*stage).search")
	}
	require.Eventually(t, func() bool {
		return !strings.Contains(string(stacks[:runtime.Stack(stacks, true)]), "(*stage).launch")
	}, 10*time.Second, time.Millisecond)
}

func TestWorkersMatchEnumeration(t *testing.T) {
	withoutHeadStart(t)
	for seed := range uint64(150) {
		s := sketch.New(seed)
		for range 1 + s.IntN(4) {
			s.Model.Add(s.Constraint(0))
		}
		options := drawOptions(s)
		if seed%4 == 0 {
			options = Options{Algorithm: Algorithm(1 + s.IntN(int(MAC)))}
		}
		options.Workers = 2 + s.IntN(4)
		assume := []csp.Literal{s.Literal()}[:s.IntN(2)]
		want := sketch.Enumerate(s.Model, assume...)

		solver := solverFor(t, s.Model, options)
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
			require.NotEqual(t, result.Solution.Values(s.Vars), result.Other.Values(s.Vars), "seed %d", seed)
		}

		objective := s.View()
		s.Model.Maximize(objective)
		solver, best, last := solverFor(t, s.Model, options), csp.NoValue, csp.NoValue
		for _, values := range want {
			best = max(best, csp.NewSolution(s.Model, values).Value(objective))
		}
		for solution := range solver.Solutions(t.Context(), assume...) {
			require.NoError(t, s.Model.Check(solution))
			require.Greater(t, solution.Value(objective), last, "seed %d", seed)
			last = solution.Value(objective)
		}
		require.True(t, solver.Complete(), "seed %d", seed)
		require.Equal(t, best, last, "seed %d", seed)
	}
	requireNoWorkers(t)
}

func TestQueensAreCountedAlikeByAnyNumberOfWorkers(t *testing.T) {
	m, _ := sketch.Queens(11)
	for _, workers := range []int{1, 2, 8} {
		s := solverFor(t, m, Options{Workers: workers})
		count, err := s.Count(t.Context(), 0)
		require.NoError(t, err)
		require.EqualValues(t, 2680, count)
		require.True(t, s.Complete())
	}
}

func TestSolutionsOfTheHeadStartAreNotRepeated(t *testing.T) {
	m, q := sketch.Queens(9)
	for _, dawdleAt := range []int{1, 40} {
		s := solverFor(t, m, Options{Workers: 3})
		seen := map[string]bool{}
		for solution := range s.Solutions(t.Context()) {
			key := fmt.Sprint(solution.Values(q))
			require.False(t, seen[key])
			seen[key] = true
			if len(seen) == dawdleAt {
				time.Sleep(portfolio.HeadStart)
			}
		}
		require.Len(t, seen, 352)
	}
}

func TestWorkersStopWithTheCall(t *testing.T) {
	withoutHeadStart(t)
	m, _ := sketch.Queens(24)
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
			last = stats
			if stats.Solutions > 64 {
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
		m, q := sketch.Queens(10)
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
		m, _ := sketch.Queens(n)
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
