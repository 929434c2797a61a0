package hints

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/propagate/propagatetest"
)

func TestCombinationsKeepJustTheirDigits(t *testing.T) {
	require.NoError(t, propagatetest.Check(func(c *propagatetest.Case) csp.Constraint {
		cells := 1 + c.Rand.IntN(4)
		weights, groups := slices.Repeat([]int{1}, cells), make([]int, cells)
		for i := 1; i < cells; i++ {
			weights[i], groups[i] = []int{1, 1, -1, -10}[c.Rand.IntN(4)], groups[i-1]+c.Rand.IntN(3)/2
		}
		return combinations{c.Vars(cells, 1, 6), weights, groups, c.Rand.IntN(4*cells) - 2}
	}, propagatetest.Options{Strength: propagatetest.Domain, Cases: 120}))
}
