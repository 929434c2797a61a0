package packed

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/kernel/walk"
	"github.com/whittle/whittle/internal/kernel/walk/walktest"
	"github.com/whittle/whittle/internal/model/sketch"
)

// A lateSearch begins a few failures short of proving long.
type lateSearch struct {
	*Search
	short int64
}

func (p lateSearch) Start() {
	p.Search.Start()
	p.misses = longAfter - p.short
}

// linked draws variables that differ and are tied pair by pair, beside Booleans that need no lanes.
func linked(seed uint64) *sketch.Sketch {
	s := &sketch.Sketch{Rand: sketch.New(seed).Rand, Model: csp.NewModel()}
	const width = 5
	s.Vars = s.Model.IntVars("x", 5, csp.Range(0, width-1))
	s.Model.Add(csp.AllDifferent(s.Vars[s.IntN(3):]...))
	s.Model.Add(csp.Sum(s.Model.IntVars("b", 2, csp.Range(0, 1))...).Eq(1))
	for i, x := range s.Vars {
		for _, y := range s.Vars[:i] {
			forbidden := s.Numbers(width*width, 0, 1+s.IntN(8))
			s.Model.Add(csp.Func(func(v []int) bool { return forbidden[v[0]*width+v[1]] > 0 }, x, y))
		}
	}
	return s
}

func TestFiltersThatStartInMidSearchLoseAndRepeatNothing(t *testing.T) {
	const seeds = 300
	var beforeASolution, afterOne int
	for seed := range uint64(seeds) {
		s := linked(seed)
		assume := []csp.Literal{s.Literal()}[:s.IntN(2)]
		p := New(walktest.NewRun(t, s.Model, walk.Options{VarOrder: walk.VarOrder(s.IntN(2))}, assume...))
		var found [][]int
		unfiltered := false
		for solution := range walktest.Walk(t, p.Run, lateSearch{p, 1 + s.Int64N(3)}) {
			found, unfiltered = append(found, solution.Values(p.Problem.Vars)), unfiltered || !p.Filtering()
		}
		slices.SortFunc(found, slices.Compare)
		require.True(t, slices.EqualFunc(sketch.Enumerate(s.Model, assume...), found, slices.Equal), "seed %d", seed)
		if p.Filtering() && unfiltered {
			afterOne++
		} else if p.Filtering() {
			beforeASolution++
		}
	}
	require.Greater(t, beforeASolution, seeds/10)
	require.Greater(t, afterOne, seeds/30)
}
