// Package constrainttest is what the families' tests share.
package constrainttest

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/search"
)

// RequireSolutions compares the general engine's solutions with the expected ones, with and without learning.
func RequireSolutions(t *testing.T, m *csp.Model, want [][]int, seed uint64) {
	for _, learning := range []search.Learning{search.LearningOn, search.LearningOff} {
		s, err := search.New(m, search.Options{Learning: learning, Restarts: search.Luby(2), Seed: seed})
		require.NoError(t, err)
		var got [][]int
		for solution := range s.Solutions(t.Context()) {
			got = append(got, solution.Values(m.Vars()))
		}
		require.NoError(t, s.Err())
		slices.SortFunc(got, slices.Compare)
		require.Equal(t, want, got, "seed %d: %v", seed, m.Constraints())
	}
}
