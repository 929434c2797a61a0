package main

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestTourIsClosedAndVisitsEverySquare(t *testing.T) {
	visited, err := tour()
	require.NoError(t, err)
	require.Len(t, visited, size*size)
	for from, move := range visited {
		to := slices.Index(visited, move%len(visited)+1)
		require.NotEqual(t, -1, to)
		require.Contains(t, []int{-2, 2}, (to/size-from/size)*(to%size-from%size))
	}
}
