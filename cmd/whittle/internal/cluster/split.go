package cluster

import (
	"context"
	"fmt"
	"slices"

	"github.com/whittle/whittle/cmd/whittle/internal/problem"
	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/search"
)

// A plainModel states a puzzle's rules and nothing more, so it stays the same
// whatever later releases do to the fast models. Counts are split on one.
type plainModel struct {
	*csp.Model
	given  []csp.Literal
	locate func(x csp.Var, value int) (problem.Fact, bool)
}

func (c Count) plainModel() (plainModel, error) {
	if board := c.Puzzle.Board(); board.Stars > 1 { // Star Battle has no textbook model
		return starModel(board, c.Moves), nil
	}
	model, err := c.Puzzle.Model(problem.Purpose{Textbook: true, Any: true})
	if err != nil {
		return plainModel{}, err
	}
	return plainModel{model.CSP, model.Assumptions(c.Puzzle, c.Moves...), model.Locate}, nil
}

// starModel has a Boolean for each cell.
func starModel(b *problem.Board, moves []problem.Fact) plainModel {
	m, n := plainModel{Model: csp.NewModel()}, b.Size
	cells, units := m.BoolVars("cell", n*n), make([][]csp.Var, 3*n)
	for cell, x := range cells {
		row, column := cell/n, cell%n
		for _, unit := range []int{row, n + column, 2*n + b.Regions[cell]} {
			units[unit] = append(units[unit], x)
		}
		if row > 0 && column > 0 {
			m.Add(csp.Sum(cells[cell-n-1], cells[cell-n], cells[cell-1], x).Le(1))
		}
	}
	for _, unit := range units {
		m.Add(csp.Sum(unit...).Eq(int64(b.Stars)))
	}
	for _, fact := range slices.Concat(b.Clues, moves) {
		if fact.Not {
			m.given = append(m.given, cells[fact.Cell].False())
		} else {
			m.given = append(m.given, cells[fact.Cell].True())
		}
	}
	m.locate = func(x csp.Var, value int) (problem.Fact, bool) {
		return problem.Fact{Cell: x.Index(), Not: value == 0}, true
	}
	return m
}

// split returns the parts that are the count's shard's.
func (c Count) split(ctx context.Context) ([]part, error) {
	model, err := c.plainModel()
	if err != nil {
		return nil, err
	}
	all, err := search.Split(ctx, model.Model, c.Shard.parts(), model.given...)
	if err != nil {
		return nil, err
	}
	var parts []part
	for i, literals := range all {
		if !c.Shard.hasPart(i) {
			continue
		}
		decisions := make([]decision, len(literals))
		for j, l := range literals {
			fact, ok := model.locate(l.Var(), l.Value())
			if !ok || l.Op() != csp.Eq {
				return nil, fmt.Errorf("cannot cut the count into parts: %v has more than %d values", l.Var(), c.Shard.parts())
			}
			decisions[j] = decision(fact)
		}
		parts = append(parts, part{Decisions: decisions})
	}
	return parts, nil
}
