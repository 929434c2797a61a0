package api

// What a player asks about a game: its mistakes, and the next hint.

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/whittle/whittle/cmd/whittle/internal/problem"
	"github.com/whittle/whittle/problems/deduce"
	"github.com/whittle/whittle/problems/sudoku"
	"github.com/whittle/whittle/search"
)

// advice is a hint, or a review of the game.
type advice struct {
	Text   string `json:"text"`
	Tone   string `json:"tone,omitempty"`
	Solved bool   `json:"solved,omitempty"`
	Wrong  []int  `json:"wrong,omitempty"`

	Technique deduce.Technique `json:"technique,omitempty"`
	Place     []candidate      `json:"place,omitempty"`
	Remove    []candidate      `json:"remove,omitempty"`
	Because   []int            `json:"because,omitempty"`
	RuledOut  []int            `json:"ruledOut,omitempty"` // by the queens placed, which a hint takes as read
	Pencil    map[int][]int    `json:"pencil,omitempty"`   // by cell, the digits that the hint speaks of
}

var solved = advice{Text: "Solved. Well done!", Tone: "good", Solved: true}

// review finds the moves that are wrong.
func review(ctx context.Context, g game) (advice, error) {
	r, err := newReferee(ctx, g, sudoku.OneSolution)
	if err != nil {
		return advice{}, err
	}
	if r.Status == search.None {
		return advice{}, deduce.ErrNoSolution
	}
	solution := r.facts(r.Solution)
	if r.Status == search.Multiple {
		// No one move need be wrong, but some may be together.
		cells, err := r.clash(ctx, r.moves)
		if !errors.Is(err, search.ErrSolvable) {
			return advice{Text: "The hatched cells cannot all be right.", Tone: "bad", Wrong: cells}, err
		}
	} else if wrong := cellsAgainst(solution, r.moves); len(wrong) == 1 {
		return advice{Text: "The hatched cell is wrong.", Tone: "bad", Wrong: wrong}, nil
	} else if len(wrong) > 1 {
		return advice{Text: fmt.Sprintf("The %d hatched cells are wrong.", len(wrong)), Tone: "bad", Wrong: wrong}, nil
	}
	filled := map[int]bool{}
	for _, f := range slices.Concat(r.puzzle.Board().Clues, r.moves) {
		if !f.Not {
			filled[f.Cell] = true
		}
	}
	if left := len(solution) - len(filled); left > 0 {
		return advice{Text: fmt.Sprintf("No mistakes so far, and %d to go.", left), Tone: "good"}, nil
	}
	return solved, nil
}

// cellsAgainst returns the cells in which some move disagrees with the solution.
func cellsAgainst(solution, moves []problem.Fact) (cells []int) {
	for _, move := range moves {
		if slices.Contains(solution, problem.Fact{Cell: move.Cell, Value: move.Value}) == move.Not {
			cells = append(cells, move.Cell)
		}
	}
	slices.Sort(cells)
	return slices.Compact(cells)
}

func hint(ctx context.Context, g game) (advice, error) {
	p, moves, err := g.split(ctx)
	if err != nil {
		return advice{}, err
	}
	b := &g.Board
	idsOf := func(list []deduce.Candidate) (ids []candidate) {
		for _, c := range list {
			ids = append(ids, b.candidate(problem.Fact{Cell: c.Cell, Value: c.Value}))
		}
		return ids
	}
	for step, err := range p.Hints(ctx, moves) {
		if errors.Is(err, deduce.ErrNoSolution) || errors.Is(err, deduce.ErrMultipleSolutions) {
			return advice{Text: fmt.Sprintf("There are no hints, because %v.", err), Tone: "warn"}, nil
		}
		a := advice{Text: step.Text, Technique: step.Technique, Place: idsOf(step.Place), Remove: idsOf(step.Remove), Because: step.Because}
		if b.kind().Digits && len(step.Remove) > 0 && step.Technique != deduce.Mistake {
			a.Pencil = b.pencilMarks(unitsOf(p), step)
		}
		if queens, ok := p.(problem.Crossed); ok && step.Technique != deduce.Mistake {
			a.RuledOut = queens.RuledOut(moves)
		}
		return a, err
	}
	return solved, nil
}

// pencilMarks lists, for each cell in a step, the digits that no peer holds yet. A
// player who has written no pencil marks could not follow the step otherwise.
func (b *board) pencilMarks(units [][]int, step deduce.Step) map[int][]int {
	cells := slices.Clone(step.Because)
	for _, c := range step.Remove {
		cells = append(cells, c.Cell)
	}
	pencil := map[int][]int{}
	for _, cell := range cells {
		var digits []int
		for digit := 1; digit <= b.Size; digit++ {
			if !hasPeer(units, cell, func(peer int) bool { return b.Givens[peer] == digit || len(b.Marks) > 0 && b.Marks[peer] == digit }) {
				digits = append(digits, digit)
			}
		}
		pencil[cell] = digits
	}
	return pencil
}
