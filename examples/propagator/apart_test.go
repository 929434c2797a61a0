package main

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/propagate/propagatetest"
)

func TestApartAgainstBruteForce(t *testing.T) {
	require.NoError(t, propagatetest.Check(func(c *propagatetest.Case) csp.Constraint {
		return apart{c.Var(-5, 5), c.Var(-5, 5), c.Rand.IntN(6)}
	}, propagatetest.Options{Strength: propagatetest.Domain}))
}
