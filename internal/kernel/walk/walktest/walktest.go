// Package walktest runs a walker for a test.
package walktest

import (
	"iter"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/kernel/walk"
	"github.com/whittle/whittle/internal/model/snapshot"
)

// NewRun returns a run of m for all the solutions under the assumptions.
func NewRun(t testing.TB, m *csp.Model, options walk.Options, assume ...csp.Literal) *walk.Run {
	problem, err := snapshot.Take(m)
	require.NoError(t, err)
	r := &walk.Run{Problem: &problem, Options: &options}
	r.Begin(walk.Query{Assume: assume, Yield: func(csp.Solution) bool { return true }}, new(atomic.Bool))
	return r
}

// Walk yields what a walker of r finds, checked against the model, until it has searched everything.
func Walk(t testing.TB, r *walk.Run, w walk.Walker) iter.Seq[csp.Solution] {
	return func(yield func(csp.Solution) bool) {
		w.Start()
		for outcome := walk.Paused; outcome != walk.Exhausted; {
			r.PauseAt = r.Stats.Nodes + walk.NodesPerTurn
			outcome = w.Next()
			require.NoError(t, r.Err)
			if outcome == walk.Solved {
				r.Stats.Solutions++
				solution := r.SolutionOf(w)
				require.NoError(t, r.Problem.Model.Check(solution))
				if !yield(solution) {
					return
				}
			}
		}
	}
}

// RequireEachWayOnce walks a [sketch.Trap].
func RequireEachWayOnce(t testing.TB, r *walk.Run, w walk.Walker, way csp.Var, ways int) {
	var found []int
	for solution := range Walk(t, r, w) {
		found = append(found, solution.Value(way))
	}
	require.ElementsMatch(t, slices.Collect(csp.Range(0, ways-1).All()), found)
}
