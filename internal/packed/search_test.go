package packed

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/kernel/walk"
	"github.com/whittle/whittle/internal/model/sketch"
)

// Booleans that are only in sums to one have no lane of their own.
func TestAssumptionsMayRepeatOrContradictEachOtherInAnyOrder(t *testing.T) {
	const seeds = 600
	refuted := 0
	for seed := range uint64(seeds) {
		s := &sketch.Sketch{Rand: sketch.New(seed).Rand, Model: csp.NewModel()}
		x, b := s.Model.IntVars("x", 3, csp.Range(0, 2)), s.Model.IntVars("b", 4, csp.Range(0, 1))
		s.Model.Add(csp.AllDifferent(x...), csp.Sum(b[:3]...).Eq(1), csp.Sum(b[2:]...).Eq(1))
		var assume []csp.Literal
		for range 2 + s.IntN(3) {
			v := s.Model.Vars()[s.IntN(7)]
			assume = append(assume, []func(int) csp.Literal{v.Eq, v.Eq, v.Ne, v.Le, v.Ge}[s.IntN(5)](s.IntN(3)))
		}
		_, found := solve(t, s.Model, walk.Options{}, assume...)
		require.Equal(t, sketch.Enumerate(s.Model, assume...), found, "seed %d: %v", seed, assume)
		if found == nil {
			refuted++
		}
	}
	require.Greater(t, min(refuted, seeds-refuted), seeds/10)
}
