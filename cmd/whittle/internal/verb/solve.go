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
	return j.answerEach(ctx, func(cores int) answerFunc {
		s := j.newSearcher(j.Algorithm, cores)
		return func(ctx context.Context, puzzle problem.Puzzle, p *printer) error {
			if j.wanted() == 1 {
				defer j.compareWithFile(&p.outcome)
				return s.solve(ctx, puzzle, &p.outcome)
			}
			return s.list(ctx, puzzle, p)
		}
	})
}

// list prints each solution as it is found.
func (s *searcher) list(ctx context.Context, puzzle problem.Puzzle, p *printer) error {
	o := &p.outcome
	if err := s.loadAll(ctx, puzzle, o); err != nil {
		return err
	}
	for solution := range s.solver.Solutions(ctx, s.assume...) {
		o.count++
		o.settle(nil)
		o.answers = append(o.answers, s.model.Answer(solution))
		p.flush()
		if o.count == p.wanted() || o.invalid != nil {
			break
		}
	}
	s.account(o)
	o.settle(s.solver.Err())
	return s.solver.Err()
}
