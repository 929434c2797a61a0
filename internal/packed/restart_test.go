package packed

import (
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/kernel/walk"
	"github.com/whittle/whittle/internal/kernel/walk/walktest"
	"github.com/whittle/whittle/internal/model/sketch"
)

// Small searches never stall, so these are made to start over after most solutions.
func TestRestartsLoseAndRepeatNoSolution(t *testing.T) {
	restarts := 0
	for seed := range uint64(200) {
		s := alike(seed)
		s.Model.Add(drawSum(s), drawSum(s))
		p := New(walktest.NewRun(t, s.Model, walk.Options{}))
		if p == nil {
			continue
		}
		var found [][]int
		p.PauseAt = math.MaxInt64
		p.Start()
		for outcome := walk.Paused; outcome != walk.Exhausted; {
			outcome = p.Next()
			if outcome == walk.Solved {
				found = append(found, p.ValuesOf(p))
			}
			if outcome == walk.Solved && p.filtering && len(p.frames) > 0 && len(p.restarts.paths) < 30 && s.IntN(3) > 0 {
				p.startOver()
				restarts++
			}
		}
		slices.SortFunc(found, slices.Compare)
		require.True(t, slices.EqualFunc(sketch.Enumerate(s.Model), found, slices.Equal), "seed %d", seed)
	}
	require.Greater(t, restarts, 1000)
}

func TestTheFirstValueTriedSuitsItsSums(t *testing.T) {
	for total, want := range map[int64]int{8: 2, 20: 5, 32: 8} {
		m := csp.NewModel()
		m.Add(csp.Sum(m.IntVars("x", 4, csp.Range(1, 9))...).Eq(total))
		p := New(walktest.NewRun(t, m, walk.Options{}))
		p.PauseAt = 1
		p.Start()
		p.Next()
		first := p.cover.Atoms[p.layout.AtomAt[p.frames[0].base+int32(p.frames[0].trying)]]
		require.InDelta(t, want, first.Value, 1, "total %d", total)
	}
}
