package verb

import (
	"context"
	"errors"
	"io"
	"slices"

	"github.com/whittle/whittle/cmd/whittle/internal/batch"
	"github.com/whittle/whittle/cmd/whittle/internal/input"
	"github.com/whittle/whittle/cmd/whittle/internal/problem"
	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/problems/flatzinc"
)

// convertToFlatZinc writes the job's only puzzle.
func (j *Job) convertToFlatZinc(ctx context.Context) error {
	var items []input.Item
	for it := range j.ownItems(ctx, func() {}) {
		items = append(items, it)
		if len(items) > 1 {
			return errors.New("a FlatZinc file holds one problem, and there are several: convert each by itself")
		}
	}
	worker := func(ctx context.Context, it input.Item, out io.Writer) {
		o := &outcome{name: it.Name(), invalid: it.Err, notes: it.Notes}
		if it.Err == nil {
			o.fail(j.writeFlatZinc(ctx, it.Puzzle, out))
		}
		j.record(o)
	}
	return runBatch(ctx, j, func(int) batch.Worker[input.Item] { return worker }, func(_ context.Context, b *batch.Batch[input.Item]) {
		for _, it := range items {
			b.Add(it)
		}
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
	m := model.CSP()
	for _, clue := range model.Assumptions(p) {
		m.Add(clue)
	}
	if j.Kind.Name == "model" { // its helpers follow from the user's variables, and need not be printed
		m.MarkAuxiliary(slices.DeleteFunc(m.Vars(), func(x csp.Var) bool {
			_, isUsers := model.Locate(x, 0)
			return isUsers
		})...)
	}
	return flatzinc.Write(out, m)
}
