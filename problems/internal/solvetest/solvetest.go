// Package solvetest runs the default search for the models' tests, and fails a
// test whose search does.
package solvetest

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/search"
)

// A Solver belongs to one test.
type Solver struct {
	t      testing.TB
	solver *search.Solver
}

// New compiles a model.
func New(t testing.TB, m *csp.Model) Solver {
	solver, err := search.New(m, search.Options{})
	require.NoError(t, err)
	return Solver{t, solver}
}

// Solutions returns up to limit solutions.
func (s Solver) Solutions(assume []csp.Literal, limit int) []csp.Solution {
	var all []csp.Solution
	for solution := range s.solver.Solutions(s.t.Context(), assume...) {
		if all = append(all, solution); len(all) == limit {
			break
		}
	}
	require.NoError(s.t, s.solver.Err())
	return all
}

// Count returns the number of solutions.
func (s Solver) Count(assume []csp.Literal) int {
	count, err := s.solver.Count(s.t.Context(), 0, assume...)
	require.NoError(s.t, err)
	return int(count)
}

// Best returns a solution that is proved optimal.
func (s Solver) Best() csp.Solution {
	result, err := s.solver.Solve(s.t.Context())
	require.NoError(s.t, err)
	require.Equal(s.t, search.Optimal, result.Status)
	return result.Solution
}

// Clash returns a minimal set of assumptions that leave no solution.
func (s Solver) Clash(assume []csp.Literal) []csp.Literal {
	clash, err := s.solver.ConflictingAssumptions(s.t.Context(), assume...)
	require.NoError(s.t, err)
	return clash
}
