package search

import (
	"context"
	"math/rand/v2"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/csp"
)

// menu returns a model that chooses one row, and minimises its entries in order.
func menu(rows [][]int) (m *csp.Model, costs []csp.Var) {
	m = csp.NewModel()
	choice := m.IntVar("choice", csp.Range(0, len(rows)-1))
	var sums []csp.Expr
	for i := range rows[0] {
		var column []int
		for _, row := range rows {
			column = append(column, row[i])
		}
		cost := m.IntVar("cost", csp.Values(column...))
		m.Add(csp.Element(column, choice, cost))
		costs, sums = append(costs, cost), append(sums, csp.Sum(cost))
	}
	m.MinimizeSum(sums...)
	return m, costs
}

func drawMenu(r *rand.Rand) [][]int {
	rows, costs := make([][]int, 3+r.IntN(20)), 2+r.IntN(2)
	for i := range rows {
		for range costs {
			rows[i] = append(rows[i], 100+r.IntN(9))
		}
		rows[i][costs-1] -= 100
	}
	return rows
}

// lastOf returns the costs of the last solution, and requires each to beat the one before.
func lastOf(ctx context.Context, t *testing.T, s *Solver, costs []csp.Var) (last []int) {
	t.Helper()
	for solution := range s.Solutions(ctx) {
		now := solution.Values(costs)
		require.True(t, last == nil || slices.Compare(now, last) < 0, "%v after %v", now, last)
		last = now
	}
	return last
}

func TestAGapNeverGivesUpAnEarlierObjectiveForALaterOne(t *testing.T) {
	m, costs := menu([][]int{{102, 2}, {100, 1}, {101, 0}})
	s := solverFor(t, m, Options{Gap: 0.05, VarOrder: InputOrder})
	require.Equal(t, []int{100, 1}, lastOf(t.Context(), t, s, costs))
}

func TestSeveralObjectivesWithAGapMatchEnumeration(t *testing.T) {
	withoutHeadStart(t)
	stoppedShort := 0
	for seed := range uint64(300) {
		r := rand.New(rand.NewPCG(seed, 2))
		rows, gap := drawMenu(r), 0.01*float64(1+r.IntN(8))
		m, costs := menu(rows)
		best := slices.MinFunc(rows, slices.Compare)
		for _, options := range []Options{{}, {VarOrder: InputOrder}, {Workers: 3}, {Algorithm: MAC}} {
			options.Gap = gap
			s := solverFor(t, m, options)
			last := lastOf(t.Context(), t, s, costs)
			require.NoError(t, s.Err())
			require.LessOrEqual(t, float64(last[0]-best[0]), gap*float64(last[0]), "seed %d", seed)
			for _, row := range rows { // none is as good on the first and well ahead on the second
				require.False(t, row[0] <= last[0] && float64(last[1]-row[1]) > gap*float64(last[1]), "seed %d", seed)
			}
			if !slices.Equal(best, last) {
				stoppedShort++
				require.False(t, s.Complete(), "seed %d", seed)
			}
		}
	}
	require.Greater(t, stoppedShort, 50)
}

// The clock is synctest's, which moves only when a callback sleeps.
func TestALaterObjectiveGetsAShareOfADeadline(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := csp.NewModel()
		pigeons, holes, spare := m.IntVars("pigeon", 16, csp.Range(1, 16)), m.IntVar("holes", csp.Range(1, 16)), m.IntVar("spare", csp.Range(0, 9))
		for i, p := range pigeons {
			m.Add(csp.LessEqual(p, holes))
			for _, other := range pigeons[:i] {
				m.Add(csp.Func(func(v []int) bool { return v[0] != v[1] }, p, other))
			}
		}
		m.MinimizeSum(csp.Sum(holes), csp.Sum(spare))
		ctx, cancel := context.WithTimeout(t.Context(), 20*time.Second)
		defer cancel()
		var pursued []int
		result, err := Solve(ctx, m, Options{
			Hint:     []csp.Literal{spare.Eq(9)},
			Progress: func(Stats, float64) { time.Sleep(time.Second) },
			Log:      func(now Standing) { pursued = append(pursued, now.Objective) },
		})
		require.ErrorIs(t, err, context.DeadlineExceeded, "the time that is left over goes back to the first")
		require.Equal(t, []int{16, 0}, result.Solution.Values([]csp.Var{holes, spare}))
		require.Equal(t, []int{0, 1, 0}, slices.Compact(pursued))
		require.Equal(t, Solved, result.Status)
		require.EqualValues(t, 16, result.Standing.Best)
	})
}

func TestSharesOfADeadlineStillEndAtTheOptimum(t *testing.T) {
	returns := 0
	for seed := range uint64(200) {
		synctest.Test(t, func(t *testing.T) {
			r := rand.New(rand.NewPCG(seed, 3))
			rows := drawMenu(r)
			m, costs := menu(rows)
			ctx, cancel := context.WithTimeout(t.Context(), 1e6*time.Hour)
			defer cancel()
			deadline, _ := ctx.Deadline()
			pursued, naps := 0, 8
			s := solverFor(t, m, Options{VarOrder: InputOrder, Log: func(now Standing) {
				if now.Objective < pursued {
					returns++
				}
				pursued = now.Objective
				if naps > 0 && r.IntN(2) == 0 {
					naps--
					time.Sleep(time.Until(deadline) / 5 * 4)
				}
			}})
			require.Equal(t, slices.MinFunc(rows, slices.Compare), lastOf(ctx, t, s, costs), "seed %d", seed)
			require.True(t, s.Complete(), "seed %d", seed)
		})
	}
	require.Greater(t, returns, 100)
}
