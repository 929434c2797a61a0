package alldiff_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/constraint/alldiff"
	"github.com/whittle/whittle/internal/kernel/store"
	"github.com/whittle/whittle/propagate/propagatetest"
)

// crowded has items of about half a bin. Each load has few values, which keeps brute force quick.
func crowded(c *propagatetest.Case) csp.Constraint {
	bins, half := 2+c.Rand.IntN(12)/11, 2+c.Rand.IntN(2)
	sizes := make([]int, bins+1)
	for i := range sizes {
		sizes[i] = half + []int{-half, -1, 0, 1, 1, 1}[c.Rand.IntN(6)]
	}
	loads := make([]csp.Var, bins)
	for i := range loads {
		loads[i] = c.Model.IntVar("load", csp.Values(0, half, half+1, 2*half, 2*half+1, 2*half+2*c.Rand.IntN(2)))
	}
	return csp.BinPacking(append(c.Model.IntVars("bin", bins, csp.Range(0, bins-1)), c.Var(-1, bins-1)), sizes, loads)
}

func TestBoundOnBinsAgainstBruteForce(t *testing.T) {
	defer func(usual store.Bytes) { store.Budget = usual }(store.Budget)
	for _, store.Budget = range []store.Bytes{store.Budget, 0} {
		alldiff.Overflows = 0
		require.NoError(t, propagatetest.Check(crowded, propagatetest.Options{Cases: 40}))
		require.Greater(t, alldiff.Overflows, 10)
	}
}
