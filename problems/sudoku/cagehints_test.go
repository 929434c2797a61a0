package sudoku

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/propagate/propagatetest"
)

func TestDistinctSumKeepsJustTheDigitsOfCombinations(t *testing.T) {
	require.NoError(t, propagatetest.Check(func(c *propagatetest.Case) csp.Constraint {
		cells := 1 + c.Rand.IntN(4)
		return distinctSum{c.Vars(cells, 1, 6), 1 + c.Rand.IntN(5*cells)}
	}, propagatetest.Options{Strength: propagatetest.Domain, Cases: 40}))
}
