package search

import (
	"context"
	"crypto/sha256"
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/model/sketch"
)

func TestEachSolutionLiesInOnePart(t *testing.T) {
	for seed := range uint64(200) {
		s := sketch.New(seed)
		if seed%10 == 0 {
			s.Model = csp.NewModel()
			s.Vars = []csp.Var{s.Model.BoolVar("a"), s.Model.IntVar("wide", csp.Range(-30, 50)), s.Model.BoolVar("b")}
		}
		for range 1 + s.IntN(5) {
			s.Model.Add(s.Constraint(0))
		}
		assume := []csp.Literal{s.Literal()}[:s.IntN(2)]
		parts, err := Split(t.Context(), s.Model, 1+s.IntN(70), assume...)
		require.NoError(t, err)
		for _, values := range sketch.Enumerate(s.Model, assume...) {
			solution, homes := csp.NewSolution(s.Model, values), 0
			for _, part := range parts {
				if !slices.ContainsFunc(part, func(l csp.Literal) bool { return !solution.Satisfies(l) }) {
					homes++
				}
			}
			if homes != 1 {
				t.Fatalf("seed %d: %v lies in %d parts", seed, values, homes)
			}
		}
	}
}

// These values are a promise to users. If one changes, the change is the fault.
func TestSplitNeverChanges(t *testing.T) {
	split := func(m *csp.Model, n int, assume ...csp.Literal) string {
		parts, err := Split(t.Context(), m, n, assume...)
		require.NoError(t, err)
		var text []byte
		for _, part := range parts {
			for _, l := range part {
				text = fmt.Appendf(text, "%d%v%d ", l.Var().Index(), l.Op(), l.Value())
			}
			text = append(text, '|')
		}
		if len(text) > 200 {
			return fmt.Sprintf("%d parts, %.8x", len(parts), sha256.Sum256(text))
		}
		return string(text)
	}
	m, _ := sketch.Queens(4)
	require.Equal(t, "0=1 |0=2 |0=3 |0=4 |", split(m, 4))
	require.Equal(t, "0=2 1=4 2=1 3=3 |0=3 1=1 2=4 3=2 |", split(m, 100))
	m, q := sketch.Queens(16)
	require.Equal(t, "4100 parts, ac6f0e2b226c6efc", split(m, 4096))
	require.Equal(t, "503 parts, f6f3362cab7b387e", split(m, 500, q[9].Eq(3), q[0].Ge(5)))

	m = csp.NewModel()
	b := m.BoolVars("b", 20)
	m.Add(csp.Sum(b[:10]...).Eq(2), csp.Sum(b[5:]...).Le(3), csp.Clause(b[0].True(), b[12].True()), csp.NotEqual(b[1], b[15]))
	require.Equal(t, "200 parts, 1ab839ee9c235e83", split(m, 200))

	m = csp.NewModel()
	m.IntVar("x", csp.Range(-csp.MaxValue, csp.MaxValue))
	require.Equal(t, "0≥-2147483647 0≤-1 |0≥0 0≤2147483647 |", split(m, 2))
}

func TestSplitRefusesMistakes(t *testing.T) {
	m, _ := sketch.Queens(8)
	_, foreign := sketch.Queens(8)
	_, err := Split(t.Context(), m, 0)
	require.ErrorContains(t, err, "number of parts")
	_, err = Split(t.Context(), m, 8, foreign[0].Eq(1))
	require.ErrorContains(t, err, "assumption")
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err = Split(ctx, m, 8)
	require.ErrorIs(t, err, context.Canceled)
}

func ExampleSplit() {
	m := csp.NewModel()
	m.Add(csp.AllDifferent(m.IntVars("x", 4, csp.Range(1, 4))...))

	parts, _ := Split(context.Background(), m, 4) // the same on every machine
	solver, _ := New(m, Options{})
	for _, part := range parts {
		count, _ := solver.Count(context.Background(), 0, part...)
		fmt.Println(part, count)
	}
	// Output:
	// [x[0] = 1] 6
	// [x[0] = 2] 6
	// [x[0] = 3] 6
	// [x[0] = 4] 6
}
