package queens

import (
	"context"
	"iter"
	"strings"

	"github.com/whittle/whittle/problems/deduce"
	"github.com/whittle/whittle/problems/internal/grid"
)

// Hints yields the steps from the game so far to the solution, in plain words:
// first any wrong Marks, then at each turn the easiest deduction. Stop after
// one for a single hint. A candidate's Value is always 0.
//
// If the board without its Marks does not have exactly one solution, Hints
// yields only [deduce.ErrNoSolution] or [deduce.ErrMultipleSolutions].
func (b *Board) Hints(ctx context.Context) iter.Seq2[deduce.Step, error] {
	return func(yield func(deduce.Step, error) bool) {
		tutor, err := b.tutor()
		if err != nil {
			yield(deduce.Step{}, err)
			return
		}
		var play deduce.Play
		for cell, mark := range b.Marks {
			switch mark {
			case Queen:
				play.Placed = append(play.Placed, deduce.Candidate{Cell: cell})
			case Cross:
				play.Removed = append(play.Removed, deduce.Candidate{Cell: cell})
			}
		}
		tutor.Hints(ctx, nil, play)(yield)
	}
}

// Rate grades the board, without its Marks, by the hardest technique that it
// needs. Its errors are those of [Board.Hints].
func (b *Board) Rate(ctx context.Context) (deduce.Rating, error) {
	tutor, err := b.tutor()
	if err != nil {
		return deduce.Rating{}, err
	}
	return tutor.Rate(ctx, nil)
}

func (b *Board) tutor() (*deduce.Tutor, error) {
	m, err := NewModel(b)
	if err != nil {
		return nil, err
	}
	p := b.asUnits()
	p.Model, p.Literals = m.Model, m.queenAt
	return deduce.NewTutor(p)
}

// asUnits describes the board with one candidate for each cell.
func (b *Board) asUnits() deduce.Puzzle {
	n := b.Size
	p := deduce.Puzzle{Size: n, Mark: "queen", Candidates: make([]deduce.Candidate, n*n)}
	if b.PerUnit() > 1 {
		p.Mark = "star"
	}
	for cell := range p.Candidates {
		p.Candidates[cell].Cell = cell
	}
	units := b.Units()
	for i := range units {
		unit := units[(i+2*n)%len(units)] // regions first: that is where players look
		family, _, _ := strings.Cut(unit.Name, " ")
		p.Units = append(p.Units, deduce.Unit{Name: unit.Name, Family: family, Need: b.PerUnit(), Members: unit.Cells})
	}
	// Cells touch just when some 2×2 block holds both.
	for row := range n - 1 {
		for col := range n - 1 {
			p.Units = append(p.Units, deduce.Unit{Name: "they touch", Need: 1, AtMost: true, Members: grid.Block(n, row, col, 2, 2)})
		}
	}
	return p
}
