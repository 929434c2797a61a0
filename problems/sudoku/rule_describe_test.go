package sudoku_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/problems/sudoku"
)

var errShaped = sudoku.Register(sudoku.Rule{
	Name: "own-first-two", Shape: sudoku.RowOrColumn, Values: sudoku.OneValue, ValueName: "sum",
	Sentence:  func(sudoku.Site) string { return "a number outside is the sum of the nearest two digits" },
	Constrain: func(s *sudoku.Statement) { s.Sum(s.Cells[:2], s.Values[0]) },
})

func TestARulesShapeChecksNamesAndDrawsItsClues(t *testing.T) {
	require.NoError(t, errShaped)
	assert.Contains(t, sudoku.Describe(4), sudoku.Description{
		Name: "own-first-two", Shape: sudoku.RowOrColumn, Values: sudoku.OneValue, ValueName: "sum",
		Sentence: "a number outside is the sum of the nearest two digits",
	})
	with := func(cells []int, values ...int) *sudoku.Puzzle {
		return &sudoku.Puzzle{Size: 4, Givens: make([]int, 16), Clues: []sudoku.Clue{{Rule: "own-first-two", Cells: cells, Values: values}}}
	}
	row := []int{7, 6, 5, 4}
	require.ErrorContains(t, with(row[:1], 3).Validate(), "a whole row or column")
	require.ErrorContains(t, with(row).Validate(), "needs one value")
	assert.Equal(t, []string{"the own first two of 3 right of row 2"}, with(row, 3).Labels())
	figures := with(row, 3).Figures()
	number := figures[len(figures)-1]
	assert.Equal(t, "3", number.Text)
	assert.Equal(t, [2]float64{4.5, 1.5}, [2]float64{number.X, number.Y})
}
