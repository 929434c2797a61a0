package problems_test

import (
	"context"
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/problems/coloring"
	"github.com/whittle/whittle/problems/deduce"
	"github.com/whittle/whittle/problems/nqueens"
	"github.com/whittle/whittle/problems/queens"
	"github.com/whittle/whittle/problems/sudoku"
	"github.com/whittle/whittle/search"
)

func errorOf[T any](_ T, err error) error { return err }

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func TestMalformedInstancesGiveErrorsOrNothing(t *testing.T) {
	for _, p := range []*sudoku.Puzzle{nil, {}, {Size: -4}, {Size: 4, Givens: make([]int, 16), Regions: []int{9}}} {
		assert.Error(t, errorOf(sudoku.NewModel(p)))
		assert.Error(t, errorOf(p.Rate(t.Context())))
		assert.Nil(t, p.Units())
		assert.Nil(t, p.Pairs())
		assert.Empty(t, p.Line())
	}
	for _, b := range []*queens.Board{nil, {}, {Size: -4}, {Size: 2, Regions: []int{0, 1, 2, 3}}} {
		assert.Error(t, errorOf(queens.NewModel(b)))
		assert.Error(t, errorOf(b.Rate(t.Context())))
		assert.Nil(t, b.Units())
		assert.Empty(t, b.Line())
	}
	assert.Error(t, errorOf(nqueens.NewModel(nil)))
	assert.Error(t, errorOf(coloring.NewModel(nil, 3)))
	assert.Empty(t, new(sudoku.Puzzle).CellName(0))
	assert.Empty(t, (&queens.Board{Size: 4}).Label(-1))
	assert.Nil(t, (&queens.Board{Size: -1}).Rows(nil))
	assert.Nil(t, (&nqueens.Board{Size: -1}).Rows(nil))
	assert.Nil(t, (&sudoku.Puzzle{Size: 4}).Rows([]int{1}))
}

func TestZeroValuesNameTheirConstructors(t *testing.T) {
	_, _, err := new(sudoku.Generator).Generate(t.Context(), 0)
	assert.ErrorContains(t, err, "NewGenerator")
	_, _, err = new(queens.Generator).Generate(t.Context(), 0)
	assert.ErrorContains(t, err, "NewGenerator")
	assert.ErrorContains(t, errorOf(new(deduce.Tutor).Rate(t.Context(), nil)), "NewTutor")
	assert.ErrorContains(t, errorOf(new(deduce.Tutor).Grade(t.Context(), nil, deduce.Easy)), "NewTutor")
}

func TestAModelRefusesAnInstanceThatItDoesNotState(t *testing.T) {
	solve := func(m *csp.Model, assume []csp.Literal) error {
		return errorOf(search.Solve(context.Background(), m, search.Options{}, assume...))
	}
	grid := must(sudoku.NewModel(&sudoku.Puzzle{Size: 4, Givens: make([]int, 16)}))
	assert.Error(t, solve(grid.Model, grid.Assumptions(&sudoku.Puzzle{Size: 4, Givens: make([]int, 16), Clues: []sudoku.Clue{{Rule: "diagonal"}}})))
	assert.Nil(t, grid.Answer(csp.Solution{}))

	regions := must(queens.NewModel(&queens.Board{Size: 2, Regions: []int{0, 0, 1, 1}}))
	assert.Error(t, solve(regions.Model, regions.Assumptions(&queens.Board{Size: 2, Regions: []int{0, 1, 0, 1}})))
	assert.Nil(t, regions.Answer(csp.Solution{}))

	corner := []nqueens.Square{{}}
	plain, distinct := must(nqueens.NewModel(&nqueens.Board{Size: 5})), must(nqueens.NewDistinctModel(&nqueens.Board{Size: 5}))
	assert.NoError(t, solve(plain.Model, plain.Assumptions(&nqueens.Board{Size: 5, Placed: corner})))
	assert.Error(t, solve(plain.Model, plain.Assumptions(&nqueens.Board{Size: 5, Blocked: corner})))
	assert.Error(t, solve(distinct.Model, distinct.Assumptions(&nqueens.Board{Size: 5, Placed: corner})))
	assert.Nil(t, plain.Answer(csp.Solution{}))
}

func TestNamesSurviveJSON(t *testing.T) {
	type saved struct {
		Rating   deduce.Rating
		Symmetry sudoku.Symmetry
	}
	before := saved{deduce.Rating{Grade: deduce.Hard, Counts: map[deduce.Technique]int{deduce.Fish: 2}}, sudoku.Mirror}
	var after saved
	require.NoError(t, json.Unmarshal(must(json.Marshal(before)), &after))
	assert.Equal(t, before, after)
}
