package sudoku_test

import (
	"errors"
	"slices"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/problems/deduce"
	"github.com/whittle/whittle/problems/sudoku"
)

// solutionsByOracle fills the blanks by the usual rules, and has the oracles judge each clue once its cells are full.
func solutionsByOracle(p *sudoku.Puzzle) int {
	plain := *p
	plain.Clues = nil
	keepsUsual := keepsRules(&plain)
	return countByBruteForce(slices.Clone(p.Givens), p.Size, func(digits []int) bool {
		filled := *p
		filled.Clues = slices.DeleteFunc(slices.Clone(p.Clues), func(c sudoku.Clue) bool {
			return slices.ContainsFunc(c.Cells, func(cell int) bool { return digits[cell] == 0 })
		})
		filled.Givens = digits
		return keepsUsual(digits) && keeping(&filled, [][]int{digits}) != nil
	})
}

func TestEveryPlaceableRuleMakesAPuzzle(t *testing.T) {
	for _, rule := range sudoku.PlaceableRules() {
		if _, builtIn := oracles[rule]; !builtIn {
			continue
		}
		t.Run(rule, func(t *testing.T) {
			p, _ := generated(t, wish{Size: 6, Clues: []string{rule}}, 0)
			assert.NotEmpty(t, p.Clues)
			assert.Equal(t, p.Clues, cluesOf(p, rule))
			assert.Equal(t, 1, solutionsByOracle(p))
		})
	}
}

func TestPlacedCluesAreMixedAndKeptApart(t *testing.T) {
	layout := &sudoku.Puzzle{Size: 6, Givens: make([]int, 36), Clues: []sudoku.Clue{{Rule: "renban", Cells: []int{7, 8, 14, 20}}}}
	for i, opts := range []wish{{Size: 4}, {Size: 6}, {Size: 6, Jigsaw: true}, {Size: 4, Killer: true}, {Layout: layout}, {Size: 6, Grade: deduce.Easy}} {
		opts.Clues = []string{"Thermometers", "arrow", "dots", "whispers", "arrow"}
		p, grade := generated(t, opts, i)
		again, _ := generated(t, opts, i)
		assert.Equal(t, p, again)
		assert.Contains(t, []deduce.Grade{deduce.AnyGrade, grade}, opts.Grade)
		for _, rule := range []string{"thermometer", "arrow", "white-dot", "black-dot", "whisper"} {
			assert.NotEmpty(t, cluesOf(p, rule), rule)
		}
		var onLines []int
		for _, rule := range []string{"thermometer", "arrow", "whisper", "renban"} {
			for _, c := range cluesOf(p, rule) {
				onLines = append(onLines, c.Cells...)
			}
		}
		assert.True(t, allDiffer(onLines), "lines share a cell")
		assert.Equal(t, 1, solutionsByOracle(p), i)
	}
}

func TestCluesThatCannotBePlacedAreRefused(t *testing.T) {
	for _, name := range []string{"clone", "cage", "anti-king", "thermo", ""} {
		_, err := sudoku.NewGenerator(wish{Clues: []string{name}})
		assert.ErrorContains(t, err, "the clues that can be placed are arrow, ")
	}
	g, err := sudoku.NewGenerator(wish{Size: 6, Rules: []string{"non-consecutive"}, Clues: []string{"white-dot"}})
	require.NoError(t, err)
	_, _, err = g.Generate(t.Context(), 0)
	assert.ErrorIs(t, err, deduce.ErrGaveUp)
	assert.ErrorContains(t, err, "no place for a clue of the rule white-dot")
}

var registerThirds = sync.OnceValue(func() error {
	return sudoku.Register(sudoku.Rule{
		Name:     "own-thirds-line",
		Sentence: func(sudoku.Site) string { return "a line's ends add up to a multiple of 3" },
		Constrain: func(s *sudoku.Statement) {
			s.Pair(s.Cells[0], s.Cells[len(s.Cells)-1], func(x, y int) bool { return (x+y)%3 == 0 })
		},
		Check: func(s sudoku.Site) error {
			if len(s.Cells) == 0 {
				return errors.New("it has no cells")
			}
			return nil
		},
	})
})

func TestARuleOfOnesOwnIsPlaced(t *testing.T) {
	require.NoError(t, registerThirds())
	p, _ := generated(t, wish{Size: 4, Clues: []string{"own-thirds-line"}}, 0)
	require.NotEmpty(t, p.Clues)
	plain := *p
	plain.Clues = nil
	keepsUsual := keepsRules(&plain)
	assert.Equal(t, 1, countByBruteForce(slices.Clone(p.Givens), p.Size, func(digits []int) bool {
		return keepsUsual(digits) && !slices.ContainsFunc(p.Clues, func(c sudoku.Clue) bool {
			x, y := digits[c.Cells[0]], digits[c.Cells[len(c.Cells)-1]]
			return x*y != 0 && (x+y)%3 != 0
		})
	}))
}
