package nqueens_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/problems/internal/readtest"
	"github.com/whittle/whittle/problems/internal/solvetest"
	"github.com/whittle/whittle/problems/nqueens"
)

// The first two rows are OEIS A051906 and A051223. On a torus of prime size up to 11 each solution
// steps k columns a row; a knight's move forbids k = ±2 and 2k = ±1, which leaves 4 of the 8 at size 11.
func TestRulesGiveKnownCounts(t *testing.T) {
	for rules, counts := range map[string]map[int]int{
		"torus":             {1: 1, 2: 0, 3: 0, 4: 0, 5: 10, 6: 0, 7: 28, 11: 88},
		"anti-knight":       {1: 1, 8: 0, 9: 0, 10: 4, 11: 44},
		"torus anti-knight": {1: 1, 5: 0, 7: 0, 11: 44},
	} {
		for size, want := range counts {
			var text strings.Builder
			require.NoError(t, nqueens.Write(&text, &nqueens.Board{Size: size, Rules: strings.Fields(rules)}))
			m, err := nqueens.NewModel(reader.One(t, text.String()))
			require.NoError(t, err)
			require.Equal(t, want, solvetest.New(t, m.Model).Count(nil), "%s at %d", rules, size)
		}
	}
}

// With all but six queens placed two columns apart, few solutions are left to count by brute force.
func TestALargeTorusEqualsBruteForce(t *testing.T) {
	const n, free = 37, 6
	b := &nqueens.Board{Size: n, Rules: []string{nqueens.Torus}}
	for row := free; row < n; row++ {
		b.Placed = append(b.Placed, nqueens.Square{Row: row, Col: 2 * row % n})
	}
	var completions func(placed []nqueens.Square, row int) int
	completions = func(placed []nqueens.Square, row int) (count int) {
		if row == free {
			return 1
		}
		for col := range n {
			attacks := func(s nqueens.Square) bool {
				return s.Col == col || (s.Col-col+s.Row-row)%n == 0 || (s.Col-col-s.Row+row)%n == 0
			}
			if !slices.ContainsFunc(placed, attacks) {
				count += completions(append(slices.Clip(placed), nqueens.Square{Row: row, Col: col}), row+1)
			}
		}
		return count
	}
	m, err := nqueens.NewModel(b)
	require.NoError(t, err)
	require.Equal(t, completions(b.Placed, 0), solvetest.New(t, m.Model).Count(m.Assumptions(b)))
}

func TestRulesAreRead(t *testing.T) {
	for _, text := range []string{"8\nrules: torus", "# Toroidal queens\nrules: torus\n8", ".Q..\n....\n....\n....\n\nVariant: Torus", `{"n": 8, "rules": "torus"}`} {
		require.Equal(t, []string{nqueens.Torus}, reader.One(t, text).Rules, text)
	}
	reader.Check(t, func(*nqueens.Board) string { return "a board" }, []readtest.Case{
		{Name: "title", Text: "# Toroidal queens\n8", Want: []string{`error f:1: "Toroidal queens" may name a rule`}},
		{Name: "an unknown key", Text: `{"n": 8, "forbidden": [[1,1]]}`, Want: []string{`error f:1: the key "forbidden" is not read`}},
		{Name: "the usual rules", Text: "# None touching, or on a diagonal\n8", Want: []string{"a board"}},
	})
	var text strings.Builder
	named := &nqueens.Board{Name: "Torus 1", Size: 4}
	require.NoError(t, nqueens.Write(&text, named))
	require.Equal(t, named, reader.One(t, text.String()))
	require.ErrorContains(t, (&nqueens.Board{Size: 8, Rules: []string{"touching"}}).Validate(), `unknown rule "touching"`)
}
