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

// Small searches end before they would repack, so this one is made to, at some solution.
func TestRepackingMidwayKeepsEverySolution(t *testing.T) {
	const seeds = 100
	repacked := 0
	for seed := range uint64(seeds) {
		s := alike(seed)
		var assume []csp.Literal
		for _, x := range s.Vars {
			for v := range x.Domain().All() {
				if v > x.Domain().Min() && s.IntN(3) > 0 {
					assume = append(assume, x.Ne(v))
				}
			}
		}
		p := New(walktest.NewRun(t, s.Model, walk.Options{}, assume...))
		if p == nil {
			continue
		}
		var found [][]int
		after := 1 + s.IntN(3)
		for solution := range walktest.Walk(t, p.Run, p) {
			found = append(found, solution.Values(s.Vars))
			if len(found) == after {
				p.repack()
			}
		}
		if p.layout == &p.part {
			repacked++
		}
		slices.SortFunc(found, slices.Compare)
		require.Equal(t, sketch.Enumerate(s.Model, assume...), found, "seed %d", seed)
	}
	require.Greater(t, repacked, seeds/3)
}
