package verb

import (
	"context"
	"errors"
	"io"
	"slices"

	"github.com/whittle/whittle/cmd/whittle/internal/input"
	"github.com/whittle/whittle/cmd/whittle/internal/problem"
	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/problems/flatzinc"
)

// convertToFlatZinc writes the job's only puzzle.
func (j *Job) convertToFlatZinc(ctx context.Context) error {
	for it := range j.source.Items(ctx, func() {}) {
		if j.preread != nil {
			return errors.New("a FlatZinc file holds one problem, and there are several: convert each by itself")
		}
		j.preread = []input.Item{it}
	}
	return j.eachPuzzle(ctx, func(ctx context.Context, w *worker) {
		w.attempt(ctx, func(ctx context.Context) error { return j.writeFlatZinc(ctx, w.outcome.puzzle, w.out) })
	})
}

func (j *Job) writeFlatZinc(ctx context.Context, p problem.Puzzle, out io.Writer) error {
	p, err := j.settled(ctx, p)
	if err != nil {
		return err
	}
	hasGoal := problem.GoalOf(p) != nil
	model, err := p.Model(problem.Purpose{Any: hasGoal, Best: hasGoal})
	if err != nil {
		return err
	}
	m := model.CSP
	for _, clue := range model.Assumptions(p) {
		m.Add(clue)
	}
	if j.Kind.Name == "model" { // its helpers follow from the user's variables, and need not be printed
		m.MarkAuxiliary(slices.DeleteFunc(m.Vars(), func(x csp.Var) bool {
			_, isUsers := model.Locate(x, 0)
			return isUsers
		})...)
	}
	return flatzinc.WriteContext(ctx, out, m)
}
