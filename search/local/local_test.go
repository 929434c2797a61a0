package local_test

import (
	"context"
	"fmt"
	"runtime"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/model/sketch"
	"github.com/whittle/whittle/problems/nqueens"
	"github.com/whittle/whittle/search/local"
)

func peaceful(columns []int) bool {
	n := len(columns)
	taken := make([]bool, 5*n+1)
	for row, c := range columns {
		for _, line := range []int{c, n + c + row, 4*n + c - row} {
			if c < 1 || c > n || taken[line] {
				return false
			}
			taken[line] = true
		}
	}
	return true
}

func eachAlgorithm(t *testing.T, test func(*testing.T, local.Options)) {
	for a, name := range []string{"min-conflicts", "annealing", "threshold"} {
		t.Run(name, func(t *testing.T) { test(t, local.Options{Algorithm: local.Algorithm(a)}) })
	}
}

func Example() {
	model, _ := nqueens.NewModel(&nqueens.Board{Size: 1000})
	m := model.Model
	result, err := local.Solve(context.Background(), m, local.Options{Seed: 1})
	fmt.Println(err, m.Check(result.Solution))
	// Output: <nil> <nil>
}

func TestQueens(t *testing.T) {
	eachAlgorithm(t, func(t *testing.T, opts local.Options) {
		for _, n := range []int{1, 4, 6, 8, 50, 5000} {
			m, q := sketch.Queens(n)
			first, err := local.Solve(t.Context(), m, opts)
			require.NoError(t, err, "n = %d", n)
			require.True(t, peaceful(first.Solution.Values(q)))
			again, _ := local.Solve(t.Context(), m, opts)
			require.Equal(t, first.Solution.Values(q), again.Solution.Values(q))
			require.Equal(t, first.Stats.Steps, again.Stats.Steps)
		}
	})
}

func TestGreedyStartLeavesLittleToRepair(t *testing.T) {
	m, _ := sketch.Queens(20_000)
	_, err := local.Solve(t.Context(), m, local.Options{StepLimit: 500})
	require.NoError(t, err)
}

func TestAssumptions(t *testing.T) {
	eachAlgorithm(t, func(t *testing.T, opts local.Options) {
		m, q := sketch.Queens(6)
		result, err := local.Solve(t.Context(), m, opts, q[0].Neg().Plus(1).Eq(-2))
		require.NoError(t, err)
		require.Equal(t, []int{3, 6, 2, 5, 1, 4}, result.Solution.Values(q))

		_, err = local.Solve(t.Context(), m, opts, q[0].Eq(7))
		require.ErrorIs(t, err, local.ErrGaveUp)
		_, err = local.Solve(t.Context(), m, opts, csp.NewModel().BoolVar("p").True())
		require.ErrorContains(t, err, "another model")
	})
}

func TestGivingUp(t *testing.T) {
	eachAlgorithm(t, func(t *testing.T, opts local.Options) {
		m, _ := sketch.Queens(3)
		opts.StepLimit = 5000
		result, err := local.Solve(t.Context(), m, opts)
		require.ErrorIs(t, err, local.ErrGaveUp)
		require.EqualValues(t, 5000, result.Stats.Steps)

		ctx, cancel := context.WithTimeout(t.Context(), 5*time.Millisecond)
		defer cancel()
		opts.StepLimit = -1
		_, err = local.Solve(ctx, m, opts)
		require.ErrorIs(t, err, context.DeadlineExceeded)
	})
}

func TestWideDomainsAndObjective(t *testing.T) {
	eachAlgorithm(t, func(t *testing.T, opts local.Options) {
		m := csp.NewModel()
		x := m.IntVars("x", 2, csp.Range(0, 1e9))
		m.Add(csp.AllDifferent(x...), csp.Sum(x...).Eq(123_456_789))
		result, err := local.Solve(t.Context(), m, opts)
		require.NoError(t, err)
		require.Equal(t, 123_456_789, result.Solution.Value(x[0])+result.Solution.Value(x[1]))

		m, q := sketch.Queens(6)
		m.Maximize(q[0])
		opts.StepLimit = 50_000
		result, err = local.Solve(t.Context(), m, opts)
		require.NoError(t, err)
		require.Equal(t, []int{5, 3, 1, 6, 4, 2}, result.Solution.Values(q))
	})
}

// allOnes holds in one of 2ⁿ assignments, so only its counter can lead there.
type allOnes struct {
	vars []csp.Var
	lie  int
}

type zeros struct {
	values []int
	count  int
}

func (c allOnes) Scope() []csp.Var { return c.vars }
func (c allOnes) Holds(values []int) bool {
	return csp.Sum(c.vars...).Eq(int64(len(values))).Holds(values)
}

func (c allOnes) NewCounter(values []int) (local.Counter, int) {
	z := &zeros{values, len(values) - c.lie}
	for _, v := range values {
		z.count -= v
	}
	return z, z.count
}

func (z *zeros) Move(position, value int) int {
	z.count += z.values[position] - value
	z.values[position] = value
	return z.count
}

func TestCounting(t *testing.T) {
	eachAlgorithm(t, func(t *testing.T, opts local.Options) {
		for lie, want := range []string{"<nil>", "a Counter reports no violation, but the assignment violates ones"} {
			m := csp.NewModel()
			m.Add(csp.Named("ones", allOnes{m.BoolVars("p", 60), lie}))
			_, err := local.Solve(t.Context(), m, opts)
			require.Equal(t, want, fmt.Sprint(err))
		}
	})
}

func TestMistakes(t *testing.T) {
	m, _ := sketch.Queens(4)
	_, err := local.Solve(t.Context(), m, local.Options{Algorithm: 9})
	require.ErrorContains(t, err, "no algorithm 9")
	_, err = local.Solve(t.Context(), m, local.Options{Temperature: -1})
	require.ErrorContains(t, err, "temperature -1")
	_, err = local.Solve(t.Context(), nil, local.Options{})
	require.ErrorContains(t, err, "nil")
}

func BenchmarkMillionQueens(b *testing.B) {
	for b.Loop() {
		m, q := sketch.Queens(1_000_000)
		result, err := local.Solve(b.Context(), m, local.Options{})
		require.NoError(b, err)
		require.True(b, peaceful(result.Solution.Values(q)))
		b.ReportMetric(float64(result.Stats.Steps), "steps")
	}
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	b.ReportMetric(float64(memory.Sys)/1e6, "peak-MB")
}

func TestASumIsImproved(t *testing.T) {
	m := csp.NewModel()
	x := m.IntVars("x", 4, csp.Range(1, 6))
	m.Add(csp.AllDifferent(x...))
	cost := csp.WeightedSum([]int64{1 << 40, 3, 2, 1}, x)
	m.MinimizeSum(cost)
	result, err := local.Solve(t.Context(), m, local.Options{StepLimit: 20_000})
	require.NoError(t, err)
	require.Equal(t, []int{1, 2, 3, 4}, result.Solution.Values(x))
}
