package verb

import (
	"context"

	"github.com/whittle/whittle/cmd/whittle/internal/problem"
)

// Solve finds one solution of each puzzle, or as many as are wanted.
func Solve(ctx context.Context, j *Job) error {
	if err := j.Algorithm.needComplete("list more"); err != nil && j.wanted() != 1 {
		return err
	}
	return j.answerEach(ctx, func(ctx context.Context, w *worker, puzzle problem.Puzzle) error {
		if j.wanted() != 1 {
			return w.list(ctx, puzzle)
		}
		defer j.compareWithFile(&w.outcome)
		return w.searcher.solve(ctx, puzzle, &w.outcome)
	})
}

// list prints each solution as it is found.
func (w *worker) list(ctx context.Context, puzzle problem.Puzzle) error {
	o, s := &w.outcome, w.searcher
	if err := s.loadAll(ctx, puzzle, o); err != nil {
		return err
	}
	for solution := range s.solver.Solutions(ctx, s.assume...) {
		o.count++
		o.settle(nil)
		o.answers = append(o.answers, s.model.Answer(solution))
		w.print(false)
		if o.count == w.wanted() || o.invalid != nil {
			break
		}
	}
	s.account(o)
	o.settle(s.solver.Err())
	return s.solver.Err()
}
