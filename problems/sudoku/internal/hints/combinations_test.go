package hints

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

// usedDigits tries every way to fill the cells.
func usedDigits(sets []uint64, weights, apart []int, total int) []uint64 {
	used, digits := make([]uint64, len(sets)), make([]int, len(sets))
	var extend func(i, left int)
	extend = func(i, left int) {
		if i == len(sets) {
			for cell := 0; left == 0 && cell < len(sets); cell++ {
				used[cell] |= 1 << digits[cell]
			}
			return
		}
		for digits[i] = range bitsOf(sets[i]) {
			repeats := false
			for j := range i {
				repeats = repeats || apart[j] == apart[i] && digits[j] == digits[i]
			}
			if !repeats {
				extend(i+1, left-weights[i]*digits[i])
			}
		}
	}
	extend(0, total)
	return used
}

func TestSumsKeepJustTheirDigits(t *testing.T) {
	for seed := range uint64(3000) {
		rng := rand.New(rand.NewPCG(seed, 0))
		size, count, total := []int{4, 9, 9, 16, 20}[rng.IntN(5)], 1+rng.IntN(5), rng.IntN(2)
		var cells, weights, apart []int
		var sets []uint64
		for cell := range count {
			digit, weight := 1+rng.IntN(size), []int{1, 1, 1, 1, 1, 1, -1, -1, 2, -100}[rng.IntN(10)]
			cells, weights, apart = append(cells, cell), append(weights, weight), append(apart, rng.IntN(2))
			sets, total = append(sets, rng.Uint64()&(1<<size-1)<<1|1<<digit), total+weight*digit
		}
		s, want := newSum(size, cells, weights, apart, total), usedDigits(sets, weights, apart, total)
		holds := s.narrow(sets)
		if !s.isCoarse && !slices.Contains(weights, -100) {
			require.Equal(t, want[0] != 0, holds, "seed %d", seed)
			require.True(t, !holds || slices.Equal(want, sets), "seed %d", seed)
		}
		for cell, used := range want {
			require.True(t, used == 0 || holds && used&^sets[cell] == 0, "seed %d", seed)
		}
	}
}
