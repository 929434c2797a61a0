package coloring_test

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/problems/coloring"
	"github.com/whittle/whittle/problems/internal/readtest"
	"github.com/whittle/whittle/problems/internal/solvetest"
)

// bruteForce counts the colourings, and those whose colours first appear in order.
func bruteForce(g *coloring.Graph, colors int, partial []int) (all, distinct int) {
	v := len(partial)
	if v == g.Vertices {
		for i, color := range partial {
			if color > 1 && !slices.Contains(partial[:i], color-1) {
				return 1, 0
			}
		}
		return 1, 1
	}
	for color := 1; color <= colors; color++ {
		if !slices.ContainsFunc(g.Edges, func(e coloring.Edge) bool { return max(e.U, e.V) == v && partial[min(e.U, e.V)] == color }) {
			a, d := bruteForce(g, colors, append(partial, color))
			all, distinct = all+a, distinct+d
		}
	}
	return all, distinct
}

// fewest returns the proved number of colours, having checked the colouring.
func fewest(t testing.TB, g *coloring.Graph) int {
	m, err := coloring.NewFewestModel(g)
	require.NoError(t, err)
	best := solvetest.New(t, m.Model).Best()
	answer := m.Answer(best)
	for _, e := range g.Edges {
		if answer[e.U] == answer[e.V] {
			t.Fatalf("both ends of %v have colour %d", e, answer[e.U])
		}
	}
	objective, _, _ := m.Objective()
	require.Equal(t, slices.Max(answer), best.Value(objective))
	require.Len(t, slices.Compact(slices.Sorted(slices.Values(answer))), best.Value(objective))
	return best.Value(objective)
}

func TestModelsMatchBruteForce(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	for round := range 140 {
		g := &coloring.Graph{Vertices: 1 + round%7}
		for range random.IntN(g.Vertices * g.Vertices) {
			if e := (coloring.Edge{U: random.IntN(g.Vertices), V: random.IntN(g.Vertices)}); e.U != e.V {
				g.Edges = append(g.Edges, e)
			}
		}
		chromatic := 0
		for colors := 1; colors <= 4 || chromatic == 0; colors++ {
			all, distinct := bruteForce(g, colors, nil)
			if chromatic == 0 && all > 0 {
				chromatic = colors
			}
			m, err := coloring.NewModel(g, colors)
			require.NoError(t, err)
			require.Equal(t, all, solvetest.New(t, m.Model).Count(nil), "%v with %d", g, colors)
			m, err = coloring.NewDistinctModel(g, colors)
			require.NoError(t, err)
			require.Equal(t, distinct, solvetest.New(t, m.Model).Count(nil), "%v with %d", g, colors)
		}
		require.Equal(t, chromatic, fewest(t, g), "%v", g)
	}
}

func TestLocate(t *testing.T) {
	m, err := coloring.NewFewestModel(reader.One(t, "p edge 3 2\ne 1 2\ne 2 3"))
	require.NoError(t, err)
	l := m.Literal(2, 1)
	require.Equal(t, "vertex 3 = 1", l.String())
	vertex, color, ok := m.Locate(l.Var(), l.Value())
	require.Equal(t, []any{2, 1, true}, []any{vertex, color, ok})
	objective, _, _ := m.Objective()
	_, _, ok = m.Locate(objective, 2)
	require.False(t, ok)
}

func TestMistakesAreRefused(t *testing.T) {
	_, err := coloring.NewModel(&coloring.Graph{Vertices: 1}, 0)
	require.ErrorContains(t, err, "0 colours are outside the limits")
	_, err = coloring.NewDistinctModel(&coloring.Graph{Vertices: 1, Edges: []coloring.Edge{{}}}, 2)
	require.ErrorContains(t, err, "joins vertex 1 to itself")
	_, err = coloring.NewFewestModel(&coloring.Graph{Vertices: -1})
	require.ErrorContains(t, err, "-1 vertices are outside the limits")
}

// eachPublished passes each graph of the corpus to run, as a check of its chromatic number.
func eachPublished(t testing.TB, run func(name string, check func(testing.TB))) {
	for record := range strings.Lines(readtest.Data(t, "coloring/chromatic.tsv")) {
		name, want, _ := strings.Cut(strings.TrimSpace(record), "\t")
		g := reader.One(t, readtest.Data(t, "coloring/"+name+".col"))
		run(name, func(t testing.TB) { require.Equal(t, want, strconv.Itoa(fewest(t, g))) })
	}
}

func TestPublishedChromaticNumbers(t *testing.T) {
	eachPublished(t, func(name string, check func(testing.TB)) {
		t.Run(name, func(t *testing.T) {
			if testing.Short() && (name == "queen8_8" || name == "myciel5") {
				t.Skip("slow")
			}
			check(t)
		})
	})
}

func BenchmarkFewest(b *testing.B) {
	eachPublished(b, func(name string, check func(testing.TB)) {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				check(b)
			}
		})
	})
}
