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
	p, err := b.asUnits()
	if err != nil {
		return nil, err
	}
	p.Model, p.Literals = m.Model, m.queenAt
	return deduce.NewTutor(p)
}

// asUnits describes the board with one candidate for each cell.
func (b *Board) asUnits() (deduce.Puzzle, error) {
	n := b.Size
	p := deduce.Puzzle{Size: n, Mark: b.mark(), Candidates: make([]deduce.Candidate, n*n)}
	for cell := range p.Candidates {
		p.Candidates[cell].Cell = cell
	}
	// Regions come first: that is where players look.
	for i, unit := range append(b.regions(), grid.Lines(n)...) {
		family, _, _ := strings.Cut(unit.Name, " ")
		p.Units = append(p.Units, deduce.Unit{Name: unit.Name, Family: family, Need: b.PerUnit(), Members: unit.Cells})
		if family == "region" && b.Has(SpareRegions) {
			p.Units[i].AtMost = true
		}
	}
	if cells, queens, ok := b.blanks(); ok {
		p.Units = append(p.Units, deduce.Unit{Name: "the area in no region", Family: "region", Need: queens, AtMost: queens == 0, Members: cells})
	}
	for _, block := range b.blocks() {
		p.Units = append(p.Units, deduce.Unit{Name: "they touch", Clue: "the rule against touching", Need: 1, AtMost: true, Members: block})
	}
	groups, err := b.groups()
	wraps := b.Has(Torus)
	for _, g := range groups {
		unit := deduce.Unit{
			Name: g.Name, Need: g.Queens, AtMost: g.AtMost, Members: g.Cells, Kind: g.rule.Name, Sentence: g.rule.Sentence,
			Clue: "the " + g.rule.Name + " rule",
		}
		if wraps && (unit.Kind == Diagonals || unit.Kind == AntiKnight) {
			unit.Clue, unit.Sentence = unit.Clue+" on a torus", unit.Sentence+", even across the edges"
		}
		p.Units = append(p.Units, unit)
	}
	return p, err
}
