package portfolio

import (
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/kernel/store"
	"github.com/whittle/whittle/internal/kernel/walk"
	"github.com/whittle/whittle/internal/kernel/walk/walktest"
	"github.com/whittle/whittle/internal/model/sketch"
)

func TestSearchesThatTakeTurnsReportEachSolutionOnce(t *testing.T) {
	joined := 0
	for _, ways := range []int{1, 2, maxRemembered, 40} {
		for exit := range 2 {
			m, way, _ := sketch.Trap(9, 8, ways, exit)
			r := walktest.NewRun(t, m, walk.Options{VarOrder: walk.InputOrder})
			w, err := NewAuto(r)
			require.NoError(t, err)
			walktest.RequireEachWayOnce(t, r, w, way, ways)
			if w.(*auto).joined {
				joined++
			}
		}
	}
	require.GreaterOrEqual(t, joined, 4)
}

// The packed search then costs a bounded share of the time, and never a lucky descent.
func TestAmongCountsTheGeneralSearchGoesAsItWouldAlone(t *testing.T) {
	draw, m := sketch.New(1), csp.NewModel()
	b := m.BoolVars("b", 200)
	for range 850 {
		var clause []csp.Var
		for _, i := range draw.Perm(len(b))[:3] {
			clause = append(clause, []csp.Var{b[i], b[i].Neg().Plus(1)}[draw.IntN(2)])
		}
		m.Add(csp.Sum(clause...).Ge(1))
	}
	alone, shared := walktest.NewRun(t, m, walk.Options{}), walktest.NewRun(t, m, walk.Options{})
	g, err := newGeneral(alone)
	require.NoError(t, err)
	w, err := NewAuto(shared)
	require.NoError(t, err)
	for range walktest.Walk(t, alone, g) {
		break
	}
	for range walktest.Walk(t, shared, w) {
		break
	}
	require.True(t, w.(*auto).packed.OnlyCounts())
	require.Equal(t, alone.Stats.Learnt, shared.Stats.Learnt)
	require.Less(t, w.(*auto).packed.Work(), g.Work()+2*packedLead)
}

func TestAQuickCallCompilesNoSecondWorker(t *testing.T) {
	defer func(usual time.Duration) { HeadStart = usual }(HeadStart)
	HeadStart = time.Hour
	m, _ := sketch.Queens(8)
	r := walktest.NewRun(t, m, walk.Options{})
	p, err := NewParallel(r, 8, NewAuto, true)
	require.NoError(t, err)
	require.Len(t, slices.Collect(walktest.Walk(t, r, p)), 92)
	require.Equal(t, make([]*worker, 14), slices.Concat(p.racers[1:], p.sharers[1:]))
}

func TestACreepingBoundGainsNothing(t *testing.T) {
	before := standing{incumbent: store.Bounds{}, cost: 1000}
	after := standing{incumbent: store.Bounds{}, cost: 990, proved: 20, finder: "search", prover: "cores"}
	require.InDelta(t, 0.02, gain(before, after, "cores", 0.01), 1e-9)
	require.Zero(t, gain(before, after, "cores", 0.05))
	require.InDelta(t, 0.01, gain(before, after, "search", 0.05), 1e-9, "a better solution always counts")
}
