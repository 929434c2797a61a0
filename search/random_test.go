package search

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/model/sketch"
)

func drawOptions(s *sketch.Sketch) Options {
	o := Options{Learning: Learning(s.IntN(3)), Seed: s.Uint64()}
	switch s.IntN(6) {
	case 0, 1:
		o.VarOrder, o.ValueOrder = VarOrder(s.IntN(8)), ValueOrder(s.IntN(7))
	case 2:
		o.Phases = []Phase{{s.Views(3), VarOrder(s.IntN(8)), ValueOrder(s.IntN(7))}}
		o.FreeSearch = s.IntN(2) == 0
	case 3:
		o.Restarts, o.Hint = Luby(1), []csp.Literal{s.Literal(), s.Literal()}
	}
	if s.IntN(8) == 0 {
		o.Trace = func(Event) bool { return true }
	}
	return o
}

func sortedSolutions(t *testing.T, s *Solver, assume ...csp.Literal) (solutions [][]int) {
	for solution := range s.Solutions(t.Context(), assume...) {
		solutions = append(solutions, solution.Values(s.problem.Vars))
	}
	require.NoError(t, s.Err())
	require.True(t, s.Complete())
	slices.SortFunc(solutions, slices.Compare)
	return solutions
}

func TestRandomModelsMatchEnumeration(t *testing.T) {
	for seed := range uint64(1500) {
		s := sketch.New(seed)
		for range 1 + s.IntN(6) {
			if seed%3 == 0 {
				s.Model.Add(s.Simple())
			} else {
				s.Model.Add(s.Constraint(0))
			}
		}
		assume := []csp.Literal{s.Literal(), s.Literal()}
		all, assumed := sketch.Enumerate(s.Model), sketch.Enumerate(s.Model, assume...)
		for _, options := range []Options{{}, drawOptions(s), drawOptions(s)} {
			solver, err := New(s.Model, options)
			require.NoError(t, err)
			require.Equal(t, assumed, sortedSolutions(t, solver, assume...), "seed %d: %v given %v", seed, s.Model.Constraints(), assume)
			require.Equal(t, all, sortedSolutions(t, solver), "seed %d: %v", seed, s.Model.Constraints())
		}

		objective := s.View()
		s.Model.Maximize(objective)
		solver, err := New(s.Model, drawOptions(s))
		require.NoError(t, err)
		result, err := solver.Solve(t.Context())
		require.NoError(t, err)
		if len(all) == 0 {
			require.Equal(t, None, result.Status, "seed %d", seed)
			continue
		}
		best := csp.NoValue
		for _, values := range all {
			best = max(best, csp.NewSolution(s.Model, values).Value(objective))
		}
		require.Equal(t, Optimal, result.Status, "seed %d", seed)
		require.Equal(t, best, result.Solution.Value(objective), "seed %d", seed)
		require.NoError(t, s.Model.Check(result.Solution))
	}
}
