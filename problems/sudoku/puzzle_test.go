package sudoku_test

import (
	"io"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/problems/sudoku"
)

func blank(size int) *sudoku.Puzzle {
	return &sudoku.Puzzle{Size: size, Givens: make([]int, size*size)}
}

func named(rules ...string) (clues []sudoku.Clue) {
	for _, rule := range rules {
		clues = append(clues, sudoku.Clue{Rule: rule})
	}
	return clues
}

func cluesOf(p *sudoku.Puzzle, rule string) []sudoku.Clue {
	return slices.DeleteFunc(slices.Clone(p.Clues), func(c sudoku.Clue) bool { return c.Rule != rule })
}

func TestMalformedPuzzlesAreRefused(t *testing.T) {
	for want, spoil := range map[string]func(*sudoku.Puzzle){
		"size 0 is outside":           func(p *sudoku.Puzzle) { p.Size = 0 },
		"size -6 is outside":          func(p *sudoku.Puzzle) { p.Size = -6 },
		"size 2000000000 is outside":  func(p *sudoku.Puzzle) { p.Size = 2e9 },
		"the grid has 35 cells":       func(p *sudoku.Puzzle) { p.Givens = p.Givens[1:] },
		"row 2, column 1 holds 7":     func(p *sudoku.Puzzle) { p.Givens[6] = 7 },
		"cannot have boxes 4 high":    func(p *sudoku.Puzzle) { p.BoxRows = 4 },
		"the regions cover 1 cells":   func(p *sudoku.Puzzle) { p.Regions = []int{0} },
		"is in region 6":              func(p *sudoku.Puzzle) { p.Regions = slices.Repeat([]int{6}, 36) },
		"cage: it has no cells":       func(p *sudoku.Puzzle) { p.Clues = []sudoku.Clue{sudoku.Cage(3)} },
		"needs one value, from 0":     func(p *sudoku.Puzzle) { p.Clues = []sudoku.Clue{sudoku.Cage(-1, 0)} },
		"cage: it has a cell outside": func(p *sudoku.Puzzle) { p.Clues = []sudoku.Clue{sudoku.Cage(0, 36)} },
		"r1c2: it lists a cell twice": func(p *sudoku.Puzzle) { p.Clues = []sudoku.Clue{sudoku.Cage(0, 1, 1)} },
		"unknown rule":                func(p *sudoku.Puzzle) { p.Clues = named("snake") },
		"windoku needs a size that can": func(p *sudoku.Puzzle) {
			p.Size, p.Givens, p.Regions, p.Clues = 5, make([]int, 25), slices.Repeat([]int{0, 1, 2, 3, 4}, 5), named("windoku")
		},
	} {
		p := blank(6)
		spoil(p)
		_, err := sudoku.NewModel(p)
		require.ErrorContains(t, err, want)
		require.ErrorContains(t, sudoku.Write(io.Discard, p), want)
	}
}

func TestUnits(t *testing.T) {
	p := blank(9)
	p.Clues = named("diagonal", "windoku", "Diagonal")
	cells := map[string][]int{}
	for _, unit := range p.Units() {
		cells[unit.Name] = unit.Cells
	}
	require.Len(t, cells, 27+2+4)
	require.Equal(t, []int{18, 19, 20, 21, 22, 23, 24, 25, 26}, cells["row 3"])
	require.Equal(t, []int{27, 28, 29, 36, 37, 38, 45, 46, 47}, cells["box 4"])
	require.Equal(t, []int{14, 15, 16, 23, 24, 25, 32, 33, 34}, cells["window 2"])
	require.Equal(t, []int{8, 16, 24, 32, 40, 48, 56, 64, 72}, cells["the rising diagonal"])
	require.Equal(t, []int{15, 16, 17, 21, 22, 23}, blank(6).Units()[15].Cells)
}
