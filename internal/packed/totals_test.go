package packed

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/kernel/walk"
	"github.com/whittle/whittle/internal/model/sketch"
)

// columns returns rows of variables that differ, and the columns that cross them.
func columns(m *csp.Model, rows, count, values int) [][]csp.Var {
	all := make([][]csp.Var, count)
	for range rows {
		row := m.IntVars("x", count, csp.Range(1, values))
		m.Add(csp.AllDifferent(row...))
		for i, x := range row {
			all[i] = append(all[i], x)
		}
	}
	return all
}

func TestSumsThatCompeteForTheSameValuesFailAtTheRoot(t *testing.T) {
	for _, total := range []int64{8*6 + 1, 2*6 - 1} { // each row makes 6 to 24
		m := csp.NewModel()
		for _, column := range columns(m, 6, 3, 9) {
			m.Add(csp.Sum(column...).Eq(total))
		}
		p, found := solve(t, m, walk.Options{})
		require.Empty(t, found)
		require.Zero(t, p.Stats.Nodes, "total %d", total)
	}
}

func TestJoinedSumsKeepEverySolution(t *testing.T) {
	joined := 0
	for seed := range uint64(100) {
		r, m := sketch.New(seed).Rand, csp.NewModel()
		coefs := [][]int{{1, 1, 1}, {1, -1, 1}, {2, 2, -3}}[r.IntN(3)]
		for _, column := range columns(m, 3, 2, 4) {
			total := 0
			for _, c := range coefs {
				total += c * (1 + r.IntN(4))
			}
			m.Add(csp.WeightedSum(coefs, column).Eq(int64(total)))
		}
		p, found := solve(t, m, walk.Options{})
		require.True(t, slices.EqualFunc(sketch.Enumerate(m), found, slices.Equal), "seed %d", seed)
		if len(p.sieve.filters) > 2 && found != nil {
			joined++
		}
	}
	require.Greater(t, joined, 10)
}

func TestALaneConfinedToAnOverlapEmptiesTheRestOfTheOther(t *testing.T) {
	for confined := range 2 {
		m := csp.NewModel()
		shared, rests := m.IntVars("s", 2, csp.Range(0, 1)), [][]csp.Var{m.IntVars("a", 2, csp.Range(0, 1)), m.IntVars("b", 2, csp.Range(0, 1))}
		for _, rest := range rests {
			m.Add(csp.Sum(slices.Concat(shared, rest)...).Eq(1))
		}
		p, found := solve(t, m, walk.Options{}, rests[confined][0].False(), rests[confined][1].False())
		require.Len(t, found, 2)
		for _, x := range rests[1-confined] {
			require.Negative(t, p.whole.Bit(p.root, p.cover.Find(x.Index(), 1)))
		}
	}
}
