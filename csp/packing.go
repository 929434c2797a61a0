package csp

import (
	"slices"

	"github.com/whittle/whittle/internal/model/spec"
)

// BinPacking returns the constraint that each item i goes into the bin bins[i], counted from 0,
// and that loads[b] is the sum of the sizes of the items in bin b. So a load's domain gives its
// bin's capacity. No size may be negative.
func BinPacking(bins []Var, sizes []int, loads []Var) Constraint {
	return newBuiltin("BinPacking", spec.BinPacking{Sizes: slices.Clone(sizes)}, bins, loads).
		requireEqual(len(sizes), "sizes", len(bins), "items").
		require(!slices.ContainsFunc(sizes, func(size int) bool { return size < 0 || !inRange(int64(size)) }), "a size is negative or out of range")
}
