package queens_test

import (
	"encoding/json"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/problems"
	"github.com/whittle/whittle/problems/deduce"
	"github.com/whittle/whittle/problems/internal/puzzletest"
	"github.com/whittle/whittle/problems/internal/readtest"
	"github.com/whittle/whittle/problems/internal/solvetest"
	"github.com/whittle/whittle/problems/queens"
)

var builtIn = []string{queens.Diagonals, queens.AntiKnight, queens.Torus, queens.Touching, queens.SpareRegions}

// clash follows the rules' definitions, trying each copy of the board that a torus lays beside it.
func clash(b *queens.Board, one, other int) bool {
	n, shifts := b.Size, []int{0}
	if slices.Contains(b.Rules, queens.Torus) {
		shifts = []int{-n, 0, n}
	}
	for _, up := range shifts {
		for _, left := range shifts {
			down, over := one/n-other/n+up, one%n-other%n+left
			distance := down*down + over*over
			if distance <= 2 && !slices.Contains(b.Rules, queens.Touching) || distance == 5 && slices.Contains(b.Rules, queens.AntiKnight) ||
				down*down == over*over && slices.Contains(b.Rules, queens.Diagonals) {
				return true
			}
		}
	}
	return false
}

func among(cells []int, test func(cell int) bool) (count int) {
	for _, cell := range cells {
		if test(cell) {
			count++
		}
	}
	return count
}

// mayJoin reports whether the rules let a queen stand on a cell beside the others.
func mayJoin(b *queens.Board, others []int, cell int) bool {
	n, region := b.Size, b.Regions[cell]
	return !slices.ContainsFunc(others, func(q int) bool { return q == cell || clash(b, q, cell) }) && b.PerUnit() > max(
		among(others, func(q int) bool { return q/n == cell/n }),
		among(others, func(q int) bool { return q%n == cell%n }),
		among(others, func(q int) bool { return b.Regions[q] == region && region != queens.NoRegion }))
}

// ruledSolutions lists the solutions by brute force.
func ruledSolutions(b *queens.Board, placed []int) (all [][]int) {
	n, row := b.Size, len(placed)/b.PerUnit()
	if row == n {
		for _, region := range b.Regions {
			isShort := among(placed, func(q int) bool { return b.Regions[q] == region }) < b.PerUnit()
			if isShort && region != queens.NoRegion && !slices.Contains(b.Rules, queens.SpareRegions) {
				return nil
			}
		}
		return [][]int{slices.Clone(placed)}
	}
	for cell := row * n; cell < (row+1)*n; cell++ {
		if (len(placed) == 0 || cell > placed[len(placed)-1]) && mayJoin(b, placed, cell) {
			all = append(all, ruledSolutions(b, append(placed, cell))...)
		}
	}
	return all
}

func countOf(t *testing.T, newModel func(*queens.Board) (*queens.Model, error), b *queens.Board) int {
	m, err := newModel(b)
	require.NoError(t, err)
	return solvetest.New(t, m.Model).Count(nil)
}

// The counts are OEIS A000170, A051906 and A051223.
func TestRulesGivePublishedCounts(t *testing.T) {
	for rules, counts := range map[string]map[int]int{
		"diagonals":             {1: 1, 2: 0, 3: 0, 4: 2, 5: 10, 6: 4, 7: 40, 8: 92},
		"diagonals torus":       {1: 1, 4: 0, 5: 10, 6: 0, 7: 28},
		"diagonals anti-knight": {9: 0, 10: 4},
	} {
		for size, want := range counts {
			b := stripes(size)
			b.Rules = strings.Fields(rules)
			require.Equal(t, want, countOf(t, queens.NewModel, b), "%s at %d", rules, size)
			require.Equal(t, want, countOf(t, queens.NewRegionModel, b), "%s at %d", rules, size)
		}
	}
}

func randomRuledBoard(rng *rand.Rand, rules ...string) *queens.Board {
	b := &queens.Board{Name: "b", Size: 2 + rng.IntN(6), Rules: slices.Compact(rules)}
	if b.Has(queens.Touching) && b.Size <= 5 && rng.IntN(2) == 0 {
		b.Stars = 2
	}
	regions, gaps := b.Size, rng.IntN(3)*b.Size/2
	if b.Has(queens.SpareRegions) {
		regions += rng.IntN(3)
	}
	if gaps > 0 {
		regions -= rng.IntN(2) * 2
	}
	cells := rng.Perm(b.Size * b.Size)
	b.Regions = slices.Repeat([]int{queens.NoRegion}, len(cells))
	for i, cell := range cells[:max(len(cells)-gaps, regions)] {
		if regions > 0 {
			b.Regions[cell] = min(i, rng.IntN(regions)+max(regions-i, 0)*regions)
		}
	}
	return b
}

func TestRulesAndPairsOfRulesEqualBruteForce(t *testing.T) {
	rng, solved, hinted := rand.New(rand.NewPCG(1, 2)), 0, 0
	for i, first := range builtIn {
		for _, second := range builtIn[i:] {
			for range 40 {
				b := randomRuledBoard(rng, first, second)
				want := ruledSolutions(b, nil)
				require.Equal(t, len(want), countOf(t, queens.NewModel, b), b.Line())
				if _, err := queens.NewRegionModel(b); err == nil {
					require.Equal(t, len(want), countOf(t, queens.NewRegionModel, b), b.Line())
				}
				solved += min(len(want), 1)
				if len(want) == 1 {
					requireHintsLeadTo(t, b, want[0])
					hinted++
				}
				var text strings.Builder
				require.NoError(t, queens.Write(&text, b))
				data, err := json.Marshal(b)
				require.NoError(t, err)
				for _, written := range []string{text.String(), b.Line(), string(data)} {
					back := reader.One(t, written)
					back.Stars = b.Stars
					require.Equal(t, want, ruledSolutions(back, nil), written)
				}
			}
		}
	}
	require.Greater(t, solved, 100)
	require.Greater(t, hinted, 20)
}

func requireHintsLeadTo(t *testing.T, b *queens.Board, solution []int) {
	placed, _ := followHints(t, b)
	require.ElementsMatch(t, solution, placed, b.Line())
}

func TestGeneratedBoardsMayHaveBlanksAndSpareRegions(t *testing.T) {
	spare := []string{queens.SpareRegions}
	for _, opts := range []wish{{Size: 6, Blanks: 9}, {Size: 6, Rules: spare}, {Size: 7, Rules: spare, Blanks: 3, Grade: deduce.Hard}} {
		g, err := queens.NewGenerator(opts)
		require.NoError(t, err)
		b, _, err := g.Generate(t.Context(), 0)
		require.NoError(t, err)
		inRegions := slices.DeleteFunc(slices.Clone(b.Regions), func(region int) bool { return region == queens.NoRegion })
		require.Len(t, inRegions, len(b.Regions)-opts.Blanks)
		require.Equal(t, opts.Rules != nil, slices.Max(b.Regions) >= b.Size)
		solutions := ruledSolutions(b, nil)
		require.Len(t, solutions, 1)
		requireHintsLeadTo(t, b, solutions[0])
	}
}

func TestGeneratedBoardsKeepTheirRules(t *testing.T) {
	for rules, size := range map[string]int{"diagonals": 7, "anti-knight": 8, "torus": 7, "touching": 5, "diagonals torus": 7, "anti-knight torus": 8} {
		g, err := queens.NewGenerator(queens.GeneratorOptions{Size: size, Rules: strings.Fields(rules)})
		require.NoError(t, err)
		b, _, err := g.Generate(t.Context(), 0)
		require.NoError(t, err)
		require.Equal(t, strings.Fields(rules), b.Rules)
		solutions := ruledSolutions(b, nil)
		require.Len(t, solutions, 1)
		requireHintsLeadTo(t, b, solutions[0])
	}
	g, err := queens.NewGenerator(queens.GeneratorOptions{Size: 6, Rules: []string{queens.Diagonals, queens.Torus}})
	require.NoError(t, err)
	_, _, err = g.Generate(t.Context(), 0)
	require.ErrorContains(t, err, "no board of size 6")
}

var registerCorners = sync.OnceValue(func() error {
	return queens.Register(queens.Rule{Name: "one-in-a-corner", Sentence: "exactly one stands in a corner", Groups: func(b *queens.Board) []queens.Group {
		n := b.Size
		return []queens.Group{{Name: "the corners", Cells: []int{0, n - 1, n*n - n, n*n - 1}, Queens: 1}}
	}})
})

func TestARuleOfOnesOwn(t *testing.T) {
	require.NoError(t, registerCorners())
	g, err := queens.NewGenerator(queens.GeneratorOptions{Size: 6, Rules: []string{"One in a corner"}})
	require.NoError(t, err)
	b, _, err := g.Generate(t.Context(), 0)
	require.NoError(t, err)
	solutions := slices.DeleteFunc(ruledSolutions(b, nil), func(cells []int) bool { return (cells[0]%5 == 0) == (cells[5]%5 == 0) })
	require.Len(t, solutions, 1)
	var text strings.Builder
	require.NoError(t, queens.Write(&text, b))
	placed, _ := puzzletest.Follow(t, reader.One(t, text.String()).Hints(t.Context()))
	require.Len(t, placed, b.Size)
	for _, cell := range solutions[0] {
		require.Contains(t, placed, deduce.Candidate{Cell: cell})
	}
	require.Contains(t, b.Sentences(), "Exactly one stands in a corner.")
	require.ErrorContains(t, queens.Register(queens.Rule{Name: "AntiKnight", Sentence: "s", Groups: func(*queens.Board) []queens.Group { return nil }}), "already")
}

func TestReadingRules(t *testing.T) {
	const (
		rows  = "AABB\nAABB\nCCDD\nCCDD\n"
		board = `{"regions":["AABB","AABB","CCDD","CCDD"],"rules":["anti-knight","torus"]}`
		grid  = `"grid": "AABB/AABB/CCDD/CCDD"}`
		gaps  = `{"regions":[".ABB","AABB","CCDD","CCD."]}`
	)
	reader.Check(t, (*queens.Board).Line, []readtest.Case{
		{Name: "below", Text: rows + "rules: Torus, antiknight\n\n" + rows, Want: []string{board, "AABB/AABB/CCDD/CCDD"}},
		{Name: "title", Text: "# Toroidal Queens\n" + rows, Want: []string{`error f:1: "Toroidal Queens" may name a rule: if so, add a line "rules: torus"`}},
		{Name: "title and rules", Text: "# Toroidal Queens\n" + rows + "rules: torus, anti-knight", Want: []string{board}},
		{Name: "the usual rules", Text: "# One per colour, no touching\n" + rows, Want: []string{"AABB/AABB/CCDD/CCDD"}},
		{Name: "prose", Text: rows + "Rules: no queen may stand on the edge of the board", Want: []string{`error f:5: "Rules: no queen`}},
		{Name: "JSON", Text: `{"rules": "torus, Anti Knight", "grid": "AABB/AABB/CCDD/CCDD"}`, Want: []string{board}},
		{Name: "unknown", Text: rows + "rules: torus, amazons", Want: []string{`error f:5: "rules: torus, amazons" names a rule that is not known`}},
		{Name: "unknown in JSON", Text: `{"rules": ["amazons"], "grid": "AABB/AABB/CCDD/CCDD"}`, Want: []string{`error f:1: unknown rule "amazons"`}},
		{Name: "as a key", Text: `{"antiKnight": true, "grid": "AABB/AABB/CCDD/CCDD"}`, Want: []string{`error f:1: the key "antiknight" names a rule`}},
		{Name: "an unknown switch", Text: `{"amazons": true, ` + grid, Want: []string{`error f:1: the key "amazons" is not read`}},
		{Name: "unknown cells", Text: `{"walls": [[0,1]], ` + grid, Want: []string{`error f:1: the key "walls" is not read`}},
		{Name: "an unknown count", Text: `{"queensPerRow": 2, ` + grid, Want: []string{`error f:1: the key "queensperrow" is not read`}},
		{Name: "prose in JSON", Text: `{"comment": "Played on a torus", ` + grid, Want: []string{`error f:1: "Played on a torus" may name a rule`}},
		{Name: "prose and its rule", Text: `{"comment": "On a torus", "rules": ["anti-knight", "torus"], ` + grid, Want: []string{board}},
		{Name: "remarks", Text: `{"isNew": true, "amazons": false, "tags": ["a"], "solutionsCount": 1, ` + grid, Want: []string{"note", "note", "note", "note", "AABB/AABB/CCDD/CCDD"}},
		{Name: "outside", Text: `{"stars": 2, "boards": [{"grid": "AABB/AABB/CCDD/CCDD"}]}`, Want: []string{`error f:1: the key "stars" states a rule outside`}},
		{Name: "gaps", Text: ".ABB\nAABB\nCCDD\nCCD.", Want: []string{"note f:1: read \".\" as a cell in no region", gaps}},
		{Name: "nulls", Text: `[[null,"A","B","B"],["A","A","B","B"],["C","C","D","D"],["C","C","D",null]]`, Want: []string{gaps}},
		{Name: "a Sudoku", Text: "1..4\n.3..\n2..1\n...3", Want: []string{"error f:1: a board of size 4 needs 4 regions"}},
		{Name: "spare", Text: "AABB\nAEBB\nCCDD\nCCDD\nrules: spare-regions", Want: []string{`{"regions":["AABB","AEBB","CCDD","CCDD"],"rules":["spare-regions"]}`}},
	})
}

func TestTextThatMayBeARuleIsNotGuessedAt(t *testing.T) {
	for title, rule := range map[string]string{
		"Diagonal 3": "diagonals", "None a knight's move apart": "anti-knight", "Star Battle, 2★": "stars", "Rated 2 stars": "stars", "Two queens in each row": "stars",
	} {
		read := func(opts problems.ReadOptions) (b *queens.Board, err error) {
			for b, err = range queens.Read(strings.NewReader("# "+title+"\n"+stripes(8).Line()), opts) {
				break
			}
			return b, err
		}
		_, err := read(problems.ReadOptions{Settled: []string{"torus"}})
		require.ErrorContains(t, err, "may name a rule", title)
		for _, opts := range []problems.ReadOptions{{Decoration: true}, {Settled: []string{rule}}} {
			b, err := read(opts)
			require.NoError(t, err, title)
			require.Equal(t, []any{title, 0, 0}, []any{b.Name, b.Stars, len(b.Rules)})
			var text strings.Builder
			require.NoError(t, queens.Write(&text, b))
			require.Equal(t, b, reader.One(t, text.String()))
		}
	}
}
