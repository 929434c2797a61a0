package sudoku

import (
	"context"
	"iter"
	"sync"

	"github.com/whittle/whittle/problems/deduce"
	"github.com/whittle/whittle/problems/sudoku/internal/hints"
)

// Hints yields the steps from the givens and the play so far to the solution,
// in plain words: first any mistakes in the play, then at each turn the easiest
// deduction. Stop after one for a single hint.
//
// If the givens do not have exactly one solution, Hints yields only an error
// that is [deduce.ErrNoSolution] or [deduce.ErrMultipleSolutions], or the one from [Puzzle.Settle].
func (p *Puzzle) Hints(ctx context.Context, play deduce.Play) iter.Seq2[deduce.Step, error] {
	return func(yield func(deduce.Step, error) bool) {
		t, err := p.tutor(ctx)
		if err != nil {
			yield(deduce.Step{}, err)
			return
		}
		t.Hints(ctx, placed(p.Givens), play)(yield)
		idleTutors.Put(t)
	}
}

// Rate grades the puzzle by the hardest technique that it needs. Its errors are
// those of [Puzzle.Hints].
func (p *Puzzle) Rate(ctx context.Context) (deduce.Rating, error) {
	t, err := p.tutor(ctx)
	if err != nil {
		return deduce.Rating{}, err
	}
	defer idleTutors.Put(t)
	return t.Rate(ctx, placed(p.Givens))
}

// A tutor explains the puzzles of one layout.
type tutor struct {
	*deduce.Tutor
	model *Model
}

// idleTutors lets the puzzles of a batch share a tutor, which costs more to
// make than a puzzle does to rate.
var idleTutors sync.Pool

func (p *Puzzle) tutor(ctx context.Context) (*tutor, error) {
	p, err := p.Settle(ctx, OneSolution)
	if err != nil {
		return nil, err
	}
	if t, ok := idleTutors.Get().(*tutor); ok && t.model.Fits(p) {
		return t, nil
	}
	return newTutor(p)
}

func newTutor(p *Puzzle) (*tutor, error) {
	m, err := NewModel(p)
	if err != nil {
		return nil, err
	}
	d := hints.Describe(m.layout, m.clues)
	d.Model = m.Model
	for _, c := range d.Candidates {
		d.Literals = append(d.Literals, m.Literal(c.Cell, c.Value))
	}
	t, err := deduce.NewTutor(d)
	if err != nil {
		return nil, err
	}
	return &tutor{t, m}, nil
}

// placed lists the digits of a grid.
func placed(digits []int) []deduce.Candidate {
	list := make([]deduce.Candidate, 0, len(digits))
	for cell, digit := range digits {
		if digit != 0 {
			list = append(list, deduce.Candidate{Cell: cell, Value: digit})
		}
	}
	return list
}
