package sudoku_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/problems/sudoku"
	"github.com/whittle/whittle/search"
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

var errNumbered = sudoku.Register(sudoku.Rule{
	Name: "own-not-first", Shape: sudoku.WholeGrid, Values: sudoku.OneValue,
	Sentence: func(s sudoku.Site) string { return fmt.Sprint("r1c1 is not ", s.Values[0]) },
	Constrain: func(s *sudoku.Statement) {
		s.Pair(0, 1, func(x, _ int) bool { return x != s.Values[0] })
	},
})

func TestARuleOfTheWholeGridHoldsWithEachOfItsNumbers(t *testing.T) {
	require.NoError(t, errNumbered)
	assert.NotContains(t, sudoku.GridRules(), "own-not-first", "its name alone is no clue")
	var p sudoku.Puzzle
	require.NoError(t, p.UnmarshalJSON([]byte(`{"grid": "................", "rules": [
		{"rule": "own-not-first", "value": 1}, {"rule": "own-not-first", "value": 3}, {"rule": "own-not-first", "value": 1}]}`)))
	m, err := sudoku.NewModel(&p)
	require.NoError(t, err)
	solver, err := search.New(m.Model, search.Options{})
	require.NoError(t, err)
	digits, err := solver.Candidates(t.Context(), []csp.Var{m.Var(0)})
	require.NoError(t, err)
	assert.Equal(t, "[{2,4}]", fmt.Sprint(digits))
}

var errShapeless = sudoku.Register(sudoku.Rule{
	Name:      "own-shapeless",
	Sentence:  func(s sudoku.Site) string { return fmt.Sprint("grey cells add up to ", s.Values[0]) },
	Constrain: func(s *sudoku.Statement) { s.Sum(s.Cells, s.Values[0]) },
})

func TestARuleThatStatesNothingOfItsCluesIsShownNone(t *testing.T) {
	require.NoError(t, errShapeless)
	assert.Contains(t, sudoku.Describe(4), sudoku.Description{Name: "own-shapeless"})
}
