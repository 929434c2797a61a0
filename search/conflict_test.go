package search

import (
	"context"
	"fmt"
	"slices"
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/model/sketch"
)

// cycle returns x0 < x1 < … < x0, each link named, after a rule that takes no part.
func cycle(n, top int) *csp.Model {
	m := csp.NewModel()
	x := m.IntVars("x", n, csp.Range(0, top))
	m.Add(csp.Named("bystander", m.BoolVar("b").True()))
	for i := range x {
		m.Add(csp.Named(fmt.Sprint("link ", i), csp.Less(x[i], x[(i+1)%n])))
	}
	return m
}

func TestALongCycleIsExplainedInAFewSearches(t *testing.T) {
	const n = 3000
	for _, top := range []int{2 * n, 1_000_000_000} {
		m := cycle(n, top)
		conflict, err := solverFor(t, m, Options{NodeLimit: 8 * n}).Conflict(t.Context())
		require.NoError(t, err)
		require.True(t, slices.Equal(m.Constraints()[1:], conflict))
	}
}

func TestAConflictThatIsCutShortIsStillAConflict(t *testing.T) {
	cutShort := 0
	for seed := range uint64(80) {
		s := sketch.New(seed)
		assignments := sketch.Enumerate(s.Model)
		for i := range 12 {
			s.Model.Add(csp.Named(fmt.Sprint("rule ", i), s.Simple()))
		}
		conflict, err := solverFor(t, s.Model, Options{NodeLimit: 1 + s.Int64N(12)}).Conflict(t.Context())
		if err == nil || len(conflict) == 0 {
			require.NotErrorIs(t, err, ErrNotMinimal)
			continue
		}
		cutShort++
		require.ErrorIs(t, err, ErrNotMinimal)
		require.ErrorIs(t, err, ErrNodeLimit)
		all := csp.And(conflict...)
		require.False(t, slices.ContainsFunc(assignments, func(v []int) bool { return csp.NewSolution(s.Model, v).Satisfies(all) }), "seed %d", seed)
	}
	require.Greater(t, cutShort, 10)
}

func TestAConflictOutlivesItsContext(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		m := cycle(200, 400) // with room to spare, so that only a solution fixes every variable
		m.Add(csp.Func(func([]int) bool {
			cancel()
			synctest.Wait() // the context's end reaches the search from another goroutine
			return true
		}, m.Vars()[:200]...))
		conflict, err := solverFor(t, m, Options{}).Conflict(ctx)
		require.ErrorIs(t, err, ErrNotMinimal)
		require.ErrorIs(t, err, context.Canceled)
		require.Len(t, conflict, 200)
	})
}

func BenchmarkConflictOfACycle(b *testing.B) {
	for _, size := range [][2]int{{1000, 1000}, {1000, 20_000}, {10_000, 20_000}} {
		b.Run(fmt.Sprint(size[0], " in 0..", size[1]), func(b *testing.B) {
			for b.Loop() {
				conflict, err := solverFor(b, cycle(size[0], size[1]), Options{}).Conflict(b.Context())
				require.NoError(b, err)
				require.Len(b, conflict, size[0])
			}
		})
	}
}
