package api

// A game, and what is asked about its puzzle: the verdict and the candidates.

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/whittle/whittle/cmd/whittle/internal/problem"
	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/problems/sudoku"
	"github.com/whittle/whittle/search"
)

type game struct {
	Board  board
	Struck []candidate // what the pencil marks leave out
}

func (b *board) tutored(ctx context.Context) (problem.Tutored, error) {
	p, err := b.puzzle(ctx)
	if err != nil {
		return nil, err
	}
	tutored, ok := p.(problem.Tutored)
	if !ok {
		return nil, errors.New("only Queens and Sudoku can be played")
	}
	return tutored, nil
}

// split returns the bare puzzle and the moves made on it.
func (g game) split(ctx context.Context) (problem.Tutored, []problem.Fact, error) {
	b := g.Board
	if _, err := b.tutored(ctx); err != nil {
		return nil, nil, err
	}
	moves, err := b.facts(g.Struck)
	if err != nil {
		return nil, nil, err
	}
	for i := range moves {
		moves[i].Not = true
	}
	for cell, mark := range b.Marks {
		if mark != 0 {
			move := b.fact(b.candidate(problem.Fact{Cell: cell, Value: mark}))
			move.Not = mark == crossed
			moves = append(moves, move)
		}
	}
	b.Marks = nil
	p, err := b.tutored(ctx)
	return p, moves, err
}

// A referee has searched a game's bare puzzle for two solutions.
type referee struct {
	search.Result
	puzzle problem.Tutored
	moves  []problem.Fact
	model  *problem.Model
	solver *search.Solver
}

func newReferee(ctx context.Context, g game, q sudoku.Question) (r referee, err error) {
	r, err = prepare(ctx, g, q)
	if err == nil {
		r.Result, err = r.solver.Check(ctx, r.model.Assumptions(r.puzzle)...)
	}
	return r, err
}

// prepare returns a referee that has yet to search.
func prepare(ctx context.Context, g game, q sudoku.Question) (r referee, err error) {
	r.puzzle, r.moves, err = g.split(ctx)
	if err != nil {
		return r, err
	}
	r.puzzle, err = problem.Settle(ctx, r.puzzle, q)
	if err != nil {
		return r, err
	}
	r.model, err = r.puzzle.Model(problem.Purpose{})
	if err != nil {
		return r, err
	}
	r.solver, err = search.NewContext(ctx, r.model.CSP, search.Options{})
	return r, err
}

type possible struct {
	Candidates [][]int `json:"candidates"` // by cell
}

// candidates answers with the digits that occur in some solution of the puzzle, without the game so far.
func candidates(ctx context.Context, g game) (possible, error) {
	r, err := prepare(ctx, g, sudoku.AllSolutions)
	if err != nil {
		return possible{}, err
	}
	choices, _, err := problem.Candidates(ctx, r.model, r.solver, r.model.Assumptions(r.puzzle))
	return possible{problem.ByCell(choices, g.Board.cells())}, err
}

func (r referee) facts(s csp.Solution) []problem.Fact { return r.puzzle.Facts(r.model.Answer(s)) }

// clash returns the cells of some clues and moves that cannot all be right.
func (r referee) clash(ctx context.Context, moves []problem.Fact) (cells []int, err error) {
	clashing, err := r.solver.ConflictingAssumptions(ctx, r.model.Assumptions(r.puzzle, moves...)...)
	for _, l := range clashing {
		if f, ok := problem.FactOf(r.model, l); ok {
			cells = append(cells, f.Cell)
		}
	}
	return cells, err
}

// extrasTime bounds the work on what a verdict can do without.
const extrasTime = 2 * time.Second

type verdict struct {
	Status string `json:"status"`
	Text   string `json:"text"`
	Cells  []int  `json:"cells,omitempty"` // where two solutions differ, or clues clash
	Stars  int    `json:"stars,omitempty"` // another number of them, with which it has one solution
}

// judge tells whether the puzzle, without the game so far, has one solution.
func judge(ctx context.Context, g game) (verdict, error) {
	r, err := newReferee(ctx, g, sudoku.AllSolutions)
	if err != nil {
		return verdict{}, err
	}
	v := verdict{Status: r.Status.String()}
	switch r.Status {
	case search.Unique:
		v.Text = "Exactly one solution."
		// The verdict must not wait for a slow grade.
		ctx, cancel := context.WithTimeout(ctx, extrasTime)
		defer cancel()
		if rating, err := r.puzzle.Rate(ctx); err == nil {
			v.Text += fmt.Sprintf(" Difficulty: %s.", rating.Grade)
		}
	case search.Multiple:
		v.Text = "More than one solution: two differ in the outlined cells."
		one, other := r.facts(r.Solution), r.facts(r.Other)
		for _, f := range slices.Concat(one, other) {
			if slices.Contains(one, f) != slices.Contains(other, f) {
				v.Cells = append(v.Cells, f.Cell)
			}
		}
	default:
		v.Text = "No solution."
		ctx, cancel := context.WithTimeout(ctx, extrasTime)
		defer cancel()
		if variant := problem.VariantOf(r.puzzle); variant != nil {
			v.blame(ctx, variant)
		} else if cells, err := r.clash(ctx, nil); err == nil && len(cells) > 0 {
			v.Text, v.Cells = "No solution: the hatched clues clash.", cells
		}
	}
	if r.Status != search.Unique && g.Board.Stars > 0 {
		v.Stars = starsThatSuit(ctx, g.Board)
	}
	return v, nil
}

// blame adds the givens, lines and dots that clash, if they are found in time.
func (v *verdict) blame(ctx context.Context, p problem.Variant) {
	const fewNames = 4
	clash, err := p.Clash(ctx, nil)
	if err != nil {
		return
	}
	v.Cells = clash.Cells
	for _, f := range clash.Facts {
		v.Cells = append(v.Cells, f.Cell)
	}
	switch names := clash.Names; {
	case len(names) == 1:
		v.Text = fmt.Sprintf("No solution: %s cannot hold.", names[0])
	case len(names) > 1 && len(names) <= fewNames:
		v.Text = fmt.Sprintf("No solution: %s clashes with %s.", names[0], strings.Join(names[1:], " and "))
	case len(v.Cells) > 0:
		v.Text = "No solution: the hatched clues clash."
	}
}

// starsThatSuit returns another number of stars with which a board has exactly one
// solution, or 0. Neither a screenshot nor a plain grid says how many are meant.
func starsThatSuit(ctx context.Context, b board) int {
	ctx, cancel := context.WithTimeout(ctx, extrasTime)
	defer cancel()
	for stars := 1; stars <= max(1, b.Size/4); stars++ {
		other := b
		other.Stars = stars
		if stars == b.Stars {
			continue
		}
		if r, err := newReferee(ctx, game{Board: other}, sudoku.AllSolutions); err == nil && r.Status == search.Unique {
			return stars
		}
	}
	return 0
}
