package verb

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/whittle/whittle/cmd/whittle/internal/problem"
	"github.com/whittle/whittle/problems/sudoku"
)

// settled returns the puzzle that the job's verb may answer for.
func (j *Job) settled(ctx context.Context, p problem.Puzzle) (problem.Puzzle, error) {
	question := sudoku.AllSolutions
	if slices.Contains([]string{"solve", "rate", "trace", "compare"}, j.Verb) && j.wanted() == 1 {
		question = sudoku.OneSolution
	}
	return problem.Settle(ctx, p, question)
}

// withAdvice adds the way out to an error about the unread parts of a file.
func withAdvice(err error) error {
	if _, ok := errors.AsType[*sudoku.UnreadError](err); ok {
		return fmt.Errorf("%w; if what was not read adds no rule, say so with --decoration", err)
	}
	return err
}

// compareWithFile notes an answer that is not the solution in the puzzle's file.
func (j *Job) compareWithFile(o *outcome) {
	if own := problem.OwnSolution(o.puzzle); len(own) > 0 && len(o.answers) > 0 && !slices.Equal(own, o.answers[0]) {
		j.note("%s: this answer is not the file's solution", o.name)
	}
}
