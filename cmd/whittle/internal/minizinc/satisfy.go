package minizinc

import (
	"context"
	"crypto/sha256"
	"iter"
	"slices"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/kernel/walk"
	"github.com/whittle/whittle/problems/flatzinc"
	"github.com/whittle/whittle/search"
)

// Solutions that print alike are printed once. There can be exponentially many of
// them, as when half-reification leaves Booleans free. So once repeats are most of
// what the search finds, it starts over in a way that meets each output only once.

func (s *session) satisfy(ctx context.Context) error {
	limit := s.Limit
	if limit == 0 && !s.All {
		limit = 1
	}
	mayRepeat, printed := limit != 1 && hasHiddenChoices(s.problem), map[[sha256.Size]byte]bool{}
	for solution := range s.solutions(ctx) {
		text := s.problem.Format(solution)
		if mayRepeat {
			digest := sha256.Sum256([]byte(text))
			if printed[digest] {
				continue
			}
			printed[digest] = true
		}
		s.found, s.last = s.found+1, solution
		if err := s.print(text + separator); err != nil || s.found == limit {
			return err
		}
	}
	return nil
}

// hasHiddenChoices reports whether the model has a variable that is neither fixed nor output.
func hasHiddenChoices(p *flatzinc.Problem) bool {
	vars := p.Model.Vars()
	shown := make([]bool, len(vars))
	for _, x := range p.Outputs {
		shown[x.Index()] = true
	}
	return slices.ContainsFunc(vars, func(x csp.Var) bool { return !shown[x.Index()] && x.Domain().Size() > 1 })
}

// solutions yields every output at least once.
func (s *session) solutions(ctx context.Context) iter.Seq[csp.Solution] {
	return func(yield func(csp.Solution) bool) {
		// Splitting costs up to a search for each output variable of each solution.
		allowance, met, wanted := 16+int64(len(s.problem.Outputs)), int64(0), true
		for solution := range s.solver.Solutions(ctx) {
			met++
			wanted = yield(solution)
			if !wanted || met > allowance*(s.found+16) {
				break
			}
		}
		s.finished, s.stats = s.solver.Complete(), s.solver.Stats()
		if wanted && !s.finished && s.solver.Err() == nil {
			s.finished = s.split(ctx, nil, s.problem.Outputs, yield)
		}
	}
}

// split yields a solution for each assignment of the open outputs, and reports whether it
// got through them. Beside one solution, the others fall into parts by the first output
// in which they differ from it (Lawler).
func (s *session) split(ctx context.Context, assume []csp.Literal, open []csp.Var, yield func(csp.Solution) bool) bool {
	result, err := s.solver.Solve(ctx, assume...)
	s.stats = search.Stats(walk.Stats(s.stats).Plus(walk.Stats(s.solver.Stats())))
	if err != nil || result.Status == search.None {
		return err == nil
	}
	if !yield(result.Solution) {
		return false
	}
	for i, x := range open {
		v := result.Solution.Value(x)
		if !s.split(ctx, append(assume, x.Ne(v)), open[i:], yield) {
			return false
		}
		assume = append(assume, x.Eq(v))
	}
	return true
}
