package propagate_test

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/search"
)

func TestManyImplicationsOnOneVariable(t *testing.T) {
	const top = 100
	r := rand.New(rand.NewPCG(1, 2))
	for _, order := range []search.ValueOrder{search.MinValue, search.MaxValue, search.LowerHalf, search.RandomValue} {
		m := csp.NewModel()
		x, y := m.IntVar("x", csp.Range(0, top)), m.IntVar("y", csp.Range(0, top))
		for range 40 {
			v := r.IntN(top)
			m.Add(csp.Clause(x.Le(v), y.Ge(v-r.IntN(30))), csp.Clause(x.Ge(v), y.Le(v+r.IntN(30))))
		}
		m.Add(csp.Sum(x, y).Le(150))
		var want int64
		for i := range (top + 1) * (top + 1) {
			if m.Check(csp.NewSolution(m, []int{i / (top + 1), i % (top + 1)})) == nil {
				want++
			}
		}
		s, err := search.New(m, search.Options{ValueOrder: order})
		require.NoError(t, err)
		got, err := s.Count(t.Context(), 0)
		require.NoError(t, err)
		require.Positive(t, want)
		require.Equal(t, want, got)
	}
}
