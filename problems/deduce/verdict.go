package deduce

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/search"
)

// solve has search prove that the clues have exactly one solution, and keeps it.
func (t *Tutor) solve(ctx context.Context, clues []int) error {
	if t.solver == nil {
		if t.model == nil || len(t.literals) != len(t.candidates) {
			return errors.New("the puzzle needs a model, and a literal for each candidate")
		}
		for _, l := range t.literals {
			if err := t.model.Owns(l.Var()); err != nil {
				return err
			}
		}
		var err error
		t.solver, err = search.New(t.model, search.Options{})
		if err != nil {
			return err
		}
	}
	result, err := t.solver.Check(ctx, t.literalsOf(clues)...)
	switch {
	case err != nil:
		return err
	case result.Status == search.None:
		return t.noSolution(ctx, clues)
	case result.Status == search.Multiple:
		return ErrMultipleSolutions
	}
	var value [1]int
	for c, l := range t.literals {
		value[0] = result.Solution.Value(l.Var())
		t.solution.SetTo(uint(c), l.Holds(value[:]))
	}
	return nil
}

func (t *Tutor) literalsOf(candidates []int) []csp.Literal {
	literals := make([]csp.Literal, len(candidates))
	for i, c := range candidates {
		literals[i] = t.literals[c]
	}
	return literals
}

// noSolution returns ErrNoSolution, naming each clue without which there would be
// exactly one. If a player's entries were given as clues, it is a wrong entry.
// This is a courtesy, so it gives up on any clue that is not quickly judged.
func (t *Tutor) noSolution(ctx context.Context, clues []int) error {
	const maxClues, maxNodes = 256, 500
	if len(clues) == 0 || len(clues) > maxClues {
		return ErrNoSolution
	}
	solver, err := search.New(t.model, search.Options{NodeLimit: maxNodes})
	if err != nil {
		return err
	}
	var suspects []string
	for i, c := range clues {
		if count, err := solver.Count(ctx, 2, slices.Delete(t.literalsOf(clues), i, i+1)...); err == nil && count == 1 {
			suspects = append(suspects, t.name(c))
		}
	}
	if suspects == nil {
		return ErrNoSolution
	}
	return fmt.Errorf("%w: it would have exactly one without %s", ErrNoSolution, list(suspects, "or"))
}
