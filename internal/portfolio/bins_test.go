package portfolio

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/csp"
)

const packedItems, packedBins, packingKinds = 7, 3, 6

// drawPacking returns a model, and what an assignment of the items costs if it is allowed.
func drawPacking(seed uint64) (*csp.Model, func(bin []int) (cost int, ok bool)) {
	r, m, kind := rand.New(rand.NewPCG(seed, 5)), csp.NewModel(), seed%packingKinds
	sizes, volumes, prices, capacity := r.Perm(12)[:packedItems], r.Perm(packedItems), r.Perm(packedBins*packedItems), 15+r.IntN(8)
	bins := m.IntVars("bin", packedItems, csp.Range(1, packedBins+1))
	for i := range bins {
		bins[i] = bins[i].Plus(-1)
	}
	loads, greatest := m.IntVars("load", packedBins, csp.Range(0, capacity)), m.IntVar("greatest", csp.Range(0, capacity))
	m.Add(csp.BinPacking(bins, sizes, loads))
	var cost csp.Expr
	switch kind {
	case 0, 1:
		for _, load := range loads {
			cost = cost.Add(1, load.Ge(1))
		}
		if kind == 1 {
			m.Add(csp.Equal(bins[0], bins[1]), csp.NotEqual(bins[2], bins[3]), bins[4].Eq(1))
		}
	case 2, 3:
		m.Add(csp.Max(loads, greatest), csp.BinPacking(bins, volumes, m.IntVars("volume", packedBins, csp.Range(6*int(kind-2), 9))))
		cost = csp.Sum(greatest)
	case 4:
		for i, bin := range bins {
			for b := range packedBins {
				cost = cost.Add(int64(prices[packedBins*i+b]), bin.Eq(b))
			}
		}
	default:
		m.Add(csp.Less(loads[0], loads[1]))
		cost = csp.WeightedSum([]int{-2, 1, 3}, loads)
	}
	m.MinimizeSum(cost)
	return m, func(bin []int) (int, bool) {
		load, volume, price := make([]int, packedBins), make([]int, packedBins), 0
		for i, b := range bin {
			load[b], volume[b], price = load[b]+sizes[i], volume[b]+volumes[i], price+prices[packedBins*i+b]
		}
		used, most := len(slices.DeleteFunc(slices.Clone(load), func(l int) bool { return l == 0 })), slices.Max(load)
		allowed := []bool{true, bin[0] == bin[1] && bin[2] != bin[3] && bin[4] == 1, slices.Max(volume) <= 9, slices.Max(volume) <= 9 && slices.Min(volume) >= 6, true, load[0] < load[1]}
		return []int{used, used, most, most, price, load[1] + 3*load[2] - 2*load[0]}[kind], most <= capacity && allowed[kind]
	}
}

func TestBinsAgreeWithBruteForce(t *testing.T) {
	feasible, found := 0, make([]int, len(strategies))
	for seed := range uint64(15 * packingKinds) {
		m, judge := drawPacking(seed)
		best, bin := int64(math.MaxInt64), make([]int, packedItems)
		for code := range int(math.Pow(packedBins, packedItems)) {
			for i := range bin {
				bin[i], code = code%packedBins, code/packedBins
			}
			if cost, ok := judge(bin); ok {
				best = min(best, int64(cost))
			}
		}
		if best != math.MaxInt64 {
			feasible++
		}
		for k := range strategies {
			reached, proved := runAlone(t, m, k, best, seed, 500)
			require.True(t, !proved || reached == best, "seed %d, %s", seed, strategies[k].name)
			if reached == best && best != math.MaxInt64 {
				found[k]++
			}
		}
	}
	t.Log(feasible, found)
	require.Greater(t, feasible, 60)
	for _, name := range []string{"search", "neighbourhoods", "cores", "violations", "bins"} {
		require.Greater(t, found[entryNamed(name)], feasible*9/10, name)
	}
}
