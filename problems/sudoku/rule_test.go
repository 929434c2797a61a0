package sudoku_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/problems/sudoku"
)

var errTotal = sudoku.Register(sudoku.Rule{
	Name:     "own-total",
	Sentence: func(sudoku.Site) string { return "a starred digit is the sum of the other shaded ones" },
	Constrain: func(s *sudoku.Statement) {
		s.Require(s.Cells, func(digits []csp.Var) csp.Constraint { return csp.Sum(digits[1:]...).Equals(digits[0]) })
	},
	Draw: func(c *sudoku.Canvas) {
		c.Add(sudoku.Figure{Text: "*", X: float64(c.Cells[0]%c.Size) + 0.5, Y: float64(c.Cells[0]/c.Size) + 0.5, Height: 0.4, Front: true})
		c.Shade("pink", c.Cells...)
		c.Shade("red")
	},
})

func withTotal(t *testing.T, cells ...int) *sudoku.Puzzle {
	require.NoError(t, errTotal)
	p := blank(4)
	p.Clues = []sudoku.Clue{{Rule: "own-total", Cells: cells}}
	return p
}

func TestARuleMayRequireAnyConstraint(t *testing.T) {
	want := slices.DeleteFunc(new(batch).answers(t, blank(4), -1), func(grid []int) bool { return grid[9] != grid[0]+grid[7] })
	slices.SortFunc(want, slices.Compare)
	require.NotEmpty(t, want)
	requireSolutions(t, want, withTotal(t, 9, 0, 7))
}

func TestShadingLiesBehindARulesOtherFigures(t *testing.T) {
	assert.Equal(t, []sudoku.Figure{
		{Rule: "own-total", Path: "M1 2h1v1h-1zM0 0h1v1h-1zM3 1h1v1h-1z", Fill: "pink"},
		{Rule: "own-total", Text: "*", X: 1.5, Y: 2.5, Height: 0.4, Front: true},
	}, withTotal(t, 9, 0, 7).Figures())
}
