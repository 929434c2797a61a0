package sudoku_test

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/problems/internal/readtest"
	"github.com/whittle/whittle/problems/internal/solvetest"
	"github.com/whittle/whittle/problems/sudoku"
)

// A batch keeps its model and solver for as long as the puzzles fit.
type batch struct {
	model  *sudoku.Model
	solver solvetest.Solver
}

// answers returns up to limit of p's solutions.
func (b *batch) answers(t testing.TB, p *sudoku.Puzzle, limit int) [][]int {
	if b.model == nil || !b.model.Fits(p) {
		var err error
		b.model, err = sudoku.NewModel(p)
		require.NoError(t, err)
		b.solver = solvetest.New(t, b.model.Model)
	}
	var answers [][]int
	for _, s := range b.solver.Solutions(b.model.Assumptions(p), limit) {
		answers = append(answers, b.model.Answer(s))
	}
	return answers
}

// mustDiffer restates the rules without the package's units.
func mustDiffer(p *sudoku.Puzzle, a, b int) bool {
	n := p.Size
	r, c, s, d := a/n, a%n, b/n, b%n
	distance := (r-s)*(r-s) + (c-d)*(c-d)
	has := func(rule string) bool {
		return slices.ContainsFunc(p.Clues, func(c sudoku.Clue) bool { return c.Rule == rule })
	}
	window := func(row, col int) int { // at size 4 or 9
		side := map[int]int{4: 3, 9: 4}[n]
		if row%side == 0 || col%side == 0 {
			return -1 - row*n - col
		}
		return row/side*n + col/side
	}
	height, width := p.Box()
	return r == s || c == d ||
		height > 0 && r/height == s/height && c/width == d/width ||
		height == 0 && p.Regions[a] == p.Regions[b] ||
		has("diagonal") && (r == c && s == d || r+c == n-1 && s+d == n-1) ||
		has("windoku") && window(r, c) == window(s, d) ||
		has("anti-knight") && distance == 5 || has("anti-king") && distance <= 2 ||
		slices.ContainsFunc(p.Clues, func(c sudoku.Clue) bool {
			return c.Rule == "cage" && slices.Contains(c.Cells, a) && slices.Contains(c.Cells, b)
		})
}

// lastFits reports whether the last of the digits agrees with the puzzle and the earlier ones.
func lastFits(p *sudoku.Puzzle, digits []int) bool {
	last := len(digits) - 1
	digit := digits[last]
	if digit < 1 || digit > p.Size || p.Givens[last] != 0 && p.Givens[last] != digit {
		return false
	}
	for cell := range last {
		if digits[cell] == digit && mustDiffer(p, cell, last) {
			return false
		}
	}
	for _, cage := range p.Clues {
		if cage.Rule == "cage" && cage.Values[0] > 0 && slices.Max(cage.Cells) == last {
			sum := 0
			for _, cell := range cage.Cells {
				sum += digits[cell]
			}
			if sum != cage.Values[0] {
				return false
			}
		}
	}
	return true
}

func requireSolves(t *testing.T, p *sudoku.Puzzle, answer []int) {
	require.Len(t, answer, p.Size*p.Size)
	for cell := range answer {
		if !lastFits(p, answer[:cell+1]) {
			t.Fatalf("%s: %s is wrong in %v", p.Name, p.CellName(cell), answer)
		}
	}
}

func bruteForce(p *sudoku.Puzzle, digits []int) (all [][]int) {
	if len(digits) == len(p.Givens) {
		return [][]int{slices.Clone(digits)}
	}
	for digit := 1; digit <= p.Size; digit++ {
		if next := append(digits, digit); lastFits(p, next) { //nolint:gocritic // each branch reuses the tail
			all = append(all, bruteForce(p, next)...)
		}
	}
	return all
}

func TestVariantsMatchBruteForce(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var b batch
	solvable := 0
	for range 400 {
		p := blank(4)
		p.Clues = slices.DeleteFunc(named("diagonal", "windoku", "anti-knight", "anti-king"), func(sudoku.Clue) bool { return random.IntN(4) > 0 })
		if random.IntN(2) == 0 {
			p.Regions = []int{0, 0, 0, 1, 0, 1, 1, 1, 2, 2, 2, 3, 2, 3, 3, 3}
		}
		hidden := bruteForce(p, nil)
		cells := random.Perm(16)
		if random.IntN(2) == 0 {
			slices.Sort(cells) // so that cages fill rows
		}
		for random.IntN(6) > 0 && len(cells) >= 3 && len(hidden) > 0 {
			cage := sudoku.Cage(0, cells[:1+random.IntN(3)]...)
			for _, cell := range cage.Cells {
				cage.Values[0] += hidden[0][cell]
			}
			cage.Values[0] *= min(random.IntN(8), 1)
			p.Clues, cells = append(p.Clues, cage), cells[len(cage.Cells)-random.IntN(8)/7:] // a few overlap
		}
		p.Givens[random.IntN(16)] = random.IntN(5)
		want, got := bruteForce(p, nil), b.answers(t, p, 1000)
		slices.SortFunc(got, slices.Compare)
		require.Equal(t, want, got, p.Line())
		solvable += min(len(want), 1)
	}
	require.Greater(t, solvable, 100)
}

func TestEmptyGrids(t *testing.T) {
	var b batch
	require.Len(t, b.answers(t, blank(4), 1000), 288)
	for _, p := range []*sudoku.Puzzle{blank(6), blank(12), blank(16)} {
		requireSolves(t, p, b.answers(t, p, 1)[0])
	}
	for _, rules := range [][]string{{"diagonal", "windoku"}, {"anti-knight", "anti-king"}} {
		p := blank(9)
		p.Clues = named(rules...)
		requireSolves(t, p, b.answers(t, p, 1)[0])
	}
}

func TestFits(t *testing.T) {
	m, err := sudoku.NewModel(blank(6))
	require.NoError(t, err)
	for change, want := range map[*func(*sudoku.Puzzle)]bool{
		new(func(p *sudoku.Puzzle) { p.Givens[0], p.Name = 3, "other" }):              true,
		new(func(p *sudoku.Puzzle) { p.BoxRows = 2 }):                                 true,
		new(func(p *sudoku.Puzzle) { p.BoxRows = 3 }):                                 false,
		new(func(p *sudoku.Puzzle) { *p = *blank(4) }):                                false,
		new(func(p *sudoku.Puzzle) { p.Clues = named("diagonal") }):                   false,
		new(func(p *sudoku.Puzzle) { p.Regions = make([]int, 36) }):                   false,
		new(func(p *sudoku.Puzzle) { p.Clues = []sudoku.Clue{sudoku.Cage(0, 0, 1)} }): false,
	} {
		p := blank(6)
		(*change)(p)
		require.Equal(t, want, m.Fits(p), "%+v", p)
	}
}

func TestLocate(t *testing.T) {
	m, err := sudoku.NewModel(blank(9))
	require.NoError(t, err)
	x := m.Literal(11, 4).Var()
	require.Equal(t, "r2c3", x.String())
	for view, value := range map[csp.Var]int{x: 4, x.Plus(3): 7, x.Neg().Plus(1): -3} {
		cell, digit, ok := m.Locate(view, value)
		require.Equal(t, []any{11, 4, true}, []any{cell, digit, ok})
	}
	for _, stranger := range []csp.Var{{}, m.BoolVar("extra"), csp.NewModel().BoolVar("foreign"), m.Literal(81, 1).Var()} {
		_, _, ok := m.Locate(stranger, 1)
		require.False(t, ok)
	}
}

func TestClashingGivensAreNamed(t *testing.T) {
	for line, want := range map[string][]int{"11..............": {0, 1}, "123....4........": {0, 1, 7}} {
		var b batch
		p := reader.One(t, line)
		require.Empty(t, b.answers(t, p, 1))
		var cells []int
		for _, l := range b.solver.Clash(b.model.Assumptions(p)) {
			cell, _, _ := b.model.Locate(l.Var(), l.Value())
			cells = append(cells, cell)
		}
		require.ElementsMatch(t, want, cells)
	}
}

func TestSparseGridWithNoSolution(t *testing.T) {
	p := reader.One(t, ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4.........")
	for turn := range 8 {
		require.Empty(t, new(batch).answers(t, p, 1))
		before := slices.Clone(p.Givens)
		for cell, digit := range before { // transposing and mirroring in turn visits every orientation
			if row, col := cell/9, cell%9; turn%2 == 0 {
				p.Givens[col*9+row] = digit
			} else {
				p.Givens[row*9+8-col] = digit
			}
		}
	}
}

func corpus(t testing.TB, name string) []*sudoku.Puzzle {
	return reader.All(t, readtest.Data(t, "sudoku/"+name+".txt"))
}

func TestPublishedLists(t *testing.T) {
	for _, list := range []struct {
		name             string
		puzzles          int
		limit, solutions int
	}{
		{"17-clue", 9832, 2, 1}, {"hardest", 1951, 2, 1}, {"top1465", 1465, 2, 1},
		{"contradictory", 7, 1, 0}, {"16x16", 10, 1, 1}, {"25x25", 10, 1, 1},
	} {
		t.Run(list.name, func(t *testing.T) {
			puzzles := corpus(t, list.name)
			require.Len(t, puzzles, list.puzzles)
			if testing.Short() {
				puzzles = puzzles[:len(puzzles)/10+1]
			}
			var b batch
			for _, p := range puzzles {
				answers := b.answers(t, p, list.limit)
				require.Len(t, answers, list.solutions, p.Name)
				for _, answer := range answers {
					requireSolves(t, p, answer)
				}
			}
		})
	}
}

func TestPublishedCounts(t *testing.T) {
	var b batch
	var got []string
	for _, p := range corpus(t, "counted") {
		got = append(got, strconv.Itoa(len(b.answers(t, p, 10_000))))
	}
	require.Equal(t, strings.Fields(readtest.Data(t, "sudoku/counted.answers")), got)
}

func TestPublishedKillers(t *testing.T) {
	puzzles, want := corpus(t, "killer"), reader.All(t, readtest.Data(t, "sudoku/killer.answers"))
	require.Len(t, puzzles, len(want))
	for i, p := range puzzles {
		t.Run(strconv.Itoa(i+1), func(t *testing.T) {
			require.Equal(t, [][]int{want[i].Givens}, new(batch).answers(t, p, 2))
		})
	}
}

// BenchmarkCheck looks for two solutions of each puzzle of a list.
func BenchmarkCheck(b *testing.B) {
	for _, name := range []string{"17-clue", "hardest", "top1465", "16x16", "25x25", "killer"} {
		b.Run(name, func(b *testing.B) {
			puzzles := corpus(b, name)
			for b.Loop() {
				var batch batch
				for _, p := range puzzles {
					batch.answers(b, p, 2)
				}
			}
		})
	}
}
