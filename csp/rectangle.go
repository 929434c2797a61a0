package csp

import (
	"slices"

	"github.com/whittle/whittle/internal/model/spec"
)

// A Rectangle covers the points from X up to, but not including, X+Width, and
// likewise from Y. One with no width or no height covers none.
type Rectangle struct{ X, Y, Width, Height Var }

// Rectangles are rectangles in one plane.
type Rectangles []Rectangle

// NoOverlap returns the constraint that no two rectangles cover the same point.
// No width's or height's domain may hold a negative value.
func (rectangles Rectangles) NoOverlap() Constraint {
	var xs, widths, ys, heights []Var
	for _, r := range rectangles {
		xs, widths, ys, heights = append(xs, r.X), append(widths, r.Width), append(ys, r.Y), append(heights, r.Height)
	}
	return newBuiltin("NoOverlap", spec.Rectangles{}, xs, widths, ys, heights).
		require(!anyNegative(slices.Concat(widths, heights)), "a width or a height can be negative")
}
