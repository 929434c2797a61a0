package store

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/csp"
)

func TestBitsFollowTheValuesThroughEveryView(t *testing.T) {
	for seed := range uint64(300) {
		random := rand.New(rand.NewPCG(seed, 1))
		least, width := random.IntN(200)-100, []int{2, 5, 63, 64, 65, 100}[random.IntN(6)]
		values := []int{least, least + width - 1}
		for range random.IntN(2 * width) {
			values = append(values, least+random.IntN(width))
		}
		d, x := New([]csp.Domain{csp.Values(values...)}), View{Side: ModelVar(0).Side()}
		if seed%4 != 0 {
			d.Encode(x.Side)
		}
		d.Seal()
		left := [][]int{values} // by level
		for range 30 {
			switch now := left[d.Level()]; {
			case random.IntN(10) == 0:
				d.Reset()
			case d.Fixed(x.Side) || random.IntN(4) == 0:
				d.Undo(random.IntN(d.Level() + 1))
			default:
				gone := now[random.IntN(len(now))]
				d.Decide(d.Equals(x, int64(gone)).Not())
				left = append(left, slices.DeleteFunc(slices.Clone(now), func(v int) bool { return v == gone }))
			}
			left = left[:d.Level()+1]
			w, sign := View{x.Side, random.Int32N(200) - 100}, int64(1)
			if random.IntN(2) == 0 {
				w, sign = w.Neg(), -1
			}
			first, want := d.Min(w)+random.Int64N(150)-80, uint64(0)
			for _, v := range left[d.Level()] {
				if place := sign*int64(v) + int64(w.Offset) - first; place >= 0 {
					want |= 1 << place
				}
			}
			require.Equal(t, want, d.Bits(w, first), "seed %d", seed)
		}
	}
}
