// Package puzzletest helps to test hints and generators.
package puzzletest

import (
	"iter"
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/problems/deduce"
	"github.com/whittle/whittle/problems/internal/grid"
)

// Sample returns every stride-th item, or none for a stride of 0. If WHITTLE_FULL
// is set it returns them all.
func Sample[T any](items []T, stride int) []T {
	if os.Getenv("WHITTLE_FULL") != "" {
		return items
	}
	var some []T
	for i := 0; stride > 0 && i < len(items); i += stride {
		some = append(some, items[i])
	}
	return some
}

// Follow takes every hint, and returns the marks placed and the number of steps
// by each technique. No step may remove a mark that some step places.
func Follow(t testing.TB, hints iter.Seq2[deduce.Step, error]) ([]deduce.Candidate, map[deduce.Technique]int) {
	var placed, removed []deduce.Candidate
	counts := map[deduce.Technique]int{}
	for step, err := range hints {
		require.NoError(t, err)
		if step.Text == "" || len(step.Place)+len(step.Remove) == 0 {
			t.Fatalf("an empty step: %+v", step)
		}
		placed, removed = append(placed, step.Place...), append(removed, step.Remove...)
		counts[step.Technique]++
	}
	if i := slices.IndexFunc(placed, func(c deduce.Candidate) bool { return slices.Contains(removed, c) }); i >= 0 {
		t.Fatalf("%+v is both placed and removed", placed[i])
	}
	return placed, counts
}

// Connected fails unless each region is in one piece.
func Connected(t testing.TB, size int, regionOf []int) {
	sizes := map[int]int{}
	for _, region := range regionOf {
		sizes[region]++
	}
	for region, cells := range sizes {
		require.Len(t, grid.Piece(size, regionOf, slices.Index(regionOf, region)), cells, "region %d of %v", region, regionOf)
	}
}
