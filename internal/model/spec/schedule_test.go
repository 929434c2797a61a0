package spec_test

import (
	"image"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/internal/model/spec"
)

func TestTheSweepOfRectanglesAgreesWithTestingEachPair(t *testing.T) {
	r, apart := rand.New(rand.NewPCG(1, 1)), 0
	for range 5000 {
		var all []image.Rectangle
		var xs, widths, ys, heights []int
		want := true
		for range r.IntN(10) {
			x, width, y, height := r.IntN(9)-4, r.IntN(4), r.IntN(9)-4, r.IntN(4)
			box := image.Rect(x, y, x+width, y+height)
			want, all = want && !slices.ContainsFunc(all, box.Overlaps), append(all, box)
			xs, widths, ys, heights = append(xs, x), append(widths, width), append(ys, y), append(heights, height)
		}
		require.Equal(t, want, spec.Rectangles{}.Holds(slices.Concat(xs, widths, ys, heights)), all)
		if want {
			apart++
		}
	}
	require.InDelta(t, 3000, apart, 1500)
}
