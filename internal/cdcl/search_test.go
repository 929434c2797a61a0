package cdcl

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/kernel/store"
	"github.com/whittle/whittle/internal/kernel/walk"
	"github.com/whittle/whittle/internal/kernel/walk/walktest"
	"github.com/whittle/whittle/internal/model/presolve"
	"github.com/whittle/whittle/internal/model/sketch"
)

// A learnt clause may exclude solutions that have been reported, and no others.
func TestLearntClausesKeepEverySolutionNotYetReported(t *testing.T) {
	learnt := 0
	for seed := range uint64(300) {
		s := &sketch.Sketch{Rand: rand.New(rand.NewPCG(seed, 2)), Model: csp.NewModel()}
		s.Vars = s.Model.IntVars("x", 6, csp.Range(-1, 2))
		for range 6 {
			s.Model.Add(csp.Or(s.Constraint(1), s.Constraint(1)), s.Test(3))
		}
		waiting := sketch.Enumerate(s.Model)
		r := walktest.NewRun(t, s.Model, walk.Options{Learning: walk.LearningOn, Restarts: func(n int) int64 { return 2 * walk.Luby(n) }})
		walker, err := NewOn(r, presolve.AsWritten(*r.Problem), r.Options)
		require.NoError(t, err)
		walker.learner.inspect = func(lits []store.Lit) {
			var literals []csp.Literal
			for _, l := range lits {
				literal, named := walker.domains.Literal(l, s.Vars)
				if !named {
					return
				}
				literals = append(literals, literal)
			}
			learnt++
			for _, values := range waiting {
				if !csp.NewSolution(s.Model, values).Satisfies(csp.Clause(literals...)) {
					require.Failf(t, "a learnt clause cuts a solution", "seed %d: %v cuts %v", seed, literals, values)
				}
			}
		}
		for solution := range walktest.Walk(t, r, walker) {
			at := slices.IndexFunc(waiting, func(v []int) bool { return slices.Equal(v, solution.Values(s.Vars)) })
			require.GreaterOrEqual(t, at, 0, "seed %d", seed)
			waiting = slices.Delete(waiting, at, at+1)
		}
		require.Empty(t, waiting, "seed %d", seed)
	}
	require.Greater(t, learnt, 500)
}

func TestRecompilingLosesNoSolution(t *testing.T) {
	m, way, below := sketch.Trap(8, 63, 20, 0)
	r := walktest.NewRun(t, m, walk.Options{VarOrder: walk.InputOrder}, below...)
	general, err := NewOn(r, presolve.AsWritten(*r.Problem), r.Options)
	require.NoError(t, err)
	for range 2 {
		walktest.RequireEachWayOnce(t, r, general, way, 20)
		require.NotSame(t, general.compiled, general.engine)
	}
}
