package queens_test

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/problems/internal/readtest"
	"github.com/whittle/whittle/problems/internal/solvetest"
	"github.com/whittle/whittle/problems/queens"
)

type modeller func(*queens.Board) (*queens.Model, error)

var modellers = []modeller{queens.NewModel, queens.NewRegionModel}

func (build modeller) answers(t testing.TB, b *queens.Board, limit int) [][]int {
	m, err := build(b)
	require.NoError(t, err)
	var answers [][]int
	for _, s := range solvetest.New(t, m.Model).Solutions(m.Assumptions(b), limit) {
		answers = append(answers, m.Answer(s))
	}
	slices.SortFunc(answers, slices.Compare)
	return answers
}

func (build modeller) count(t testing.TB, b *queens.Board) int {
	m, err := build(b)
	require.NoError(t, err)
	return solvetest.New(t, m.Model).Count(m.Assumptions(b))
}

// lastFits reports whether the last queen keeps to the rules, given the earlier ones.
func lastFits(b *queens.Board, cells []int) bool {
	n, last := b.Size, cells[len(cells)-1]
	var row, col, region int
	for _, cell := range cells[:len(cells)-1] {
		down, over := last/n-cell/n, last%n-cell%n
		if down*down+over*over <= 2 {
			return false
		}
		row, col = row+1-min(down*down, 1), col+1-min(over*over, 1)
		if b.Regions[cell] == b.Regions[last] {
			region++
		}
	}
	return max(row, col, region) < b.PerUnit() && (b.Marks == nil || b.Marks[last] != queens.Cross)
}

func bruteForce(b *queens.Board, cells []int) (all [][]int) {
	if len(cells) == b.Size*b.PerUnit() {
		for cell, mark := range b.Marks {
			if mark == queens.Queen && !slices.Contains(cells, cell) {
				return nil
			}
		}
		return [][]int{cells}
	}
	row := len(cells) / b.PerUnit()
	for cell := row * b.Size; cell < (row+1)*b.Size; cell++ {
		if next := append(slices.Clip(cells), cell); (len(cells) == 0 || cell > cells[len(cells)-1]) && lastFits(b, next) {
			all = append(all, bruteForce(b, next)...)
		}
	}
	return all
}

func TestModelsMatchBruteForce(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	solvable := 0
	for round := range 150 {
		b := stripes(1 + round%7)
		models := modellers
		if round%30 == 0 {
			b, models = stripes(9), modellers[:1]
			b.Stars = 2
		}
		for cell := range b.Regions {
			if cell%b.Size > 0 && random.IntN(3) == 0 { // the first column keeps every region alive
				b.Regions[cell] = random.IntN(b.Size)
			}
		}
		b.Marks = make([]queens.Mark, len(b.Regions))
		for range random.IntN(3) {
			b.Marks[random.IntN(len(b.Marks))] = queens.Mark(random.IntN(3))
		}
		want := bruteForce(b, nil)
		for _, build := range models {
			require.Equal(t, want, build.answers(t, b, 10_000), b.Line())
		}
		solvable += min(len(want), 1)
	}
	require.Greater(t, solvable, 50)
}

// Three stars fit on a 12×12 board in two ways only, whatever the regions.
func TestTilesLoseNoSolution(t *testing.T) {
	b := stripes(12)
	b.Stars = 3
	both := modellers[0].answers(t, b, 10)
	require.Len(t, both, 2)
	random := rand.New(rand.NewPCG(5, 6))
	for round := range 20 {
		planted := both[round%2]
		for cell := range b.Regions {
			if b.Regions[cell] = cell / b.Size; !slices.Contains(planted, cell) {
				b.Regions[cell] = max(b.Regions[cell]-random.IntN(3), 0)
			}
		}
		want := slices.DeleteFunc(slices.Clone(both), func(answer []int) bool { return !solves(b, answer) })
		require.Contains(t, want, planted)
		require.Equal(t, want, modellers[0].answers(t, b, 10))
	}
}

func solves(b *queens.Board, answer []int) bool {
	for i := range answer {
		if !lastFits(b, answer[:i+1]) {
			return false
		}
	}
	return len(answer) == b.Size*b.PerUnit()
}

func TestKnownCounts(t *testing.T) {
	for _, build := range modellers {
		for board, want := range map[string]int{
			"AAAA/BBBB/CCCC/DDDD": 2, "BABB/BBBB/CCCC/DDDD": 1, "ABBB/BBBB/CCCC/DDDD": 0, "AAAA/BBBB/CCCC/DDDA": 2,
		} {
			require.Equal(t, want, build.count(t, reader.One(t, board)), board)
		}
		for i, want := range []int{2, 14, 90, 646, 5242, 47622, 479306} { // OEIS A002464
			if i < 5 || !testing.Short() {
				require.Equal(t, want, build.count(t, stripes(4+i)))
			}
		}
	}
}

func TestLocate(t *testing.T) {
	b := reader.One(t, "BABB/BBBB/CCCC/DDDA")
	for _, build := range modellers {
		m, err := build(b)
		require.NoError(t, err)
		for want := range b.Regions {
			l := m.Literal(want)
			cell, mark, ok := m.Locate(l.Var(), l.Value())
			require.Equal(t, []any{want, queens.Queen, true}, []any{cell, mark, ok})
			_, _, ok = m.Locate(l.Var(), 99)
			require.False(t, ok)
		}
	}
}

func TestMalformedBoardsAreRefused(t *testing.T) {
	for want, spoil := range map[string]func(*queens.Board){
		"size 0 is outside":         func(b *queens.Board) { b.Size = 0 },
		"the regions cover 15":      func(b *queens.Board) { b.Regions = b.Regions[1:] },
		"is in region -2":           func(b *queens.Board) { b.Regions[0] = -2 },
		"region B has no cells":     func(b *queens.Board) { clear(b.Regions[:8]) },
		"1 labels for 4 regions":    func(b *queens.Board) { b.Labels = []string{"A"} },
		"names two regions":         func(b *queens.Board) { b.Labels = []string{"A", "B", "C", "A"} },
		"the game so far has 3":     func(b *queens.Board) { b.Marks = make([]queens.Mark, 3) },
		"has an unknown mark":       func(b *queens.Board) { b.Marks = slices.Repeat([]queens.Mark{3}, 16) },
		"one queen in it, not 2":    func(b *queens.Board) { b.Stars = 2 },
		"101 stars are outside the": func(b *queens.Board) { b.Stars = 101 },
	} {
		b := stripes(4)
		spoil(b)
		_, err := queens.NewRegionModel(b)
		require.ErrorContains(t, err, want)
	}
}

func corpus(t testing.TB, name string) []*queens.Board {
	boards := reader.All(t, readtest.Data(t, "queens/"+name))
	stars, _ := strconv.Atoi(name[:1]) // 0 unless the name starts with it
	for _, b := range boards {
		b.Stars = stars
	}
	return boards
}

func TestCommunityCounts(t *testing.T) {
	boards, want := corpus(t, "community.txt"), strings.Fields(readtest.Data(t, "queens/community.answers"))
	require.Len(t, boards, len(want))
	for i, b := range boards {
		if len(want[i]) < 5 || !testing.Short() {
			require.Equal(t, want[i], strconv.Itoa(modellers[0].count(t, b)), b.Name)
		}
		if len(want[i]) < 3 && b.Size < 10 {
			require.Equal(t, want[i], strconv.Itoa(modellers[1].count(t, b)), b.Name)
		}
	}
}

var starBattles = []string{"2-stars-10x10.txt", "3-stars-14x14.txt", "4-stars-17x17.txt"}

func TestStarBattlesAreUnique(t *testing.T) {
	for i, name := range starBattles {
		t.Run(name, func(t *testing.T) {
			if i > 0 && testing.Short() {
				t.Skip("slow")
			}
			for _, b := range corpus(t, name) {
				answers := modellers[0].answers(t, b, 2)
				require.Len(t, answers, 1, b.Name)
				require.True(t, solves(b, answers[0]), b.Name)
			}
		})
	}
}

func TestSavedFiles(t *testing.T) {
	for name, want := range map[string]struct{ boards, size, solutions int }{
		"case_sensitive_partial.txt": {1, 8, 1}, "digits.txt": {1, 5, 1}, "letters_26x26.txt": {1, 26, 2},
		"letters_upper.txt": {1, 9, 1}, "numbers.csv": {1, 8, 1}, "pipe_rows.txt": {11, 10, 1},
		"size_header_digits_spaced.txt": {1, 7, 1}, "size_regions.json": {1, 8, 1},
	} {
		boards := corpus(t, "saved/"+name)
		require.Len(t, boards, want.boards, name)
		for _, b := range boards {
			require.Equal(t, want.size, b.Size, name)
			require.Equal(t, strings.Contains(name, "partial"), b.Marks != nil, name)
			require.Len(t, modellers[0].answers(t, b, 2), want.solutions, name)
		}
	}
	reader.Check(t, show, []readtest.Case{{
		Name: "not square", Text: readtest.Data(t, "queens/saved/letters_nonsquare.txt"),
		Want: []string{"error f:1: the grid is not square: it has 7 rows of 6 cells"},
	}})
}

// BenchmarkCheck looks for two solutions of each board of a file.
func BenchmarkCheck(b *testing.B) {
	for _, name := range append([]string{"community.txt"}, starBattles...) {
		b.Run(name, func(b *testing.B) {
			boards := corpus(b, name)
			for b.Loop() {
				for _, board := range boards {
					modellers[0].answers(b, board, 2)
				}
			}
		})
	}
}
