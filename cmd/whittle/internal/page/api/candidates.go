package api

import (
	"context"

	"github.com/whittle/whittle/cmd/whittle/internal/problem"
	"github.com/whittle/whittle/problems/sudoku"
	"github.com/whittle/whittle/search"
)

type possible struct {
	Candidates [][]int `json:"candidates"` // by cell
}

// candidates answers with the digits that occur in some solution of the puzzle, without the game so far.
func candidates(ctx context.Context, g game) (possible, error) {
	p, _, err := g.split(ctx)
	if err != nil {
		return possible{}, err
	}
	p, err = problem.Settle(ctx, p, sudoku.AllSolutions)
	if err != nil {
		return possible{}, err
	}
	model, err := p.Model(problem.Purpose{})
	if err != nil {
		return possible{}, err
	}
	solver, err := search.NewContext(ctx, model.CSP, search.Options{})
	if err != nil {
		return possible{}, err
	}
	choices, _, err := problem.Candidates(ctx, model, solver, model.Assumptions(p))
	return possible{problem.ByCell(choices, g.Board.cells())}, err
}
