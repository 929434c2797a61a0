package spec

import (
	"cmp"
	"slices"
)

// NoOverlap has the starts, then the durations, which are never negative.
type NoOverlap struct{}

// Holds implements [Spec].
func (NoOverlap) Holds(v []int) bool {
	n := len(v) / 2
	return peak(v[:n], v[n:], slices.Repeat([]int{1}, n)) <= 1
}

// Cumulative has the starts, the durations, the demands, then the capacity.
// Durations and demands are never negative, so a negative capacity never holds.
type Cumulative struct{}

// Holds implements [Spec].
func (Cumulative) Holds(v []int) bool {
	n := len(v) / 3
	return peak(v[:n], v[n:2*n], v[2*n:3*n]) <= int64(v[3*n])
}

// peak returns the greatest total demand at any time.
func peak(starts, durations, demands []int) int64 {
	type change struct{ time, by int64 }
	changes := make([]change, 0, 2*len(starts))
	for i, start := range starts {
		from, by := int64(start), int64(demands[i])
		changes = append(changes, change{from, by}, change{from + int64(durations[i]), -by})
	}
	slices.SortFunc(changes, func(a, b change) int { return cmp.Or(cmp.Compare(a.time, b.time), cmp.Compare(a.by, b.by)) })
	var load, highest int64
	for _, c := range changes {
		load += c.by
		highest = max(highest, load)
	}
	return highest
}
