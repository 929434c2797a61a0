package local_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/model/sketch"
	"github.com/whittle/whittle/search/local"
)

// The models are so small that every optimum is within reach.
func TestSeveralObjectivesMatchEnumeration(t *testing.T) {
	eachAlgorithm(t, func(t *testing.T, opts local.Options) {
		for seed := range uint64(40) {
			s := &sketch.Sketch{Rand: sketch.New(seed).Rand, Model: csp.NewModel()}
			s.Vars = s.Model.IntVars("x", 4, csp.Range(0, 3))
			s.Model.Add(csp.AllDifferent(s.Vars[:3]...), csp.Sum(s.Vars[2:]...).Ge(2))
			costs := []csp.Expr{csp.Sum(s.View())}
			for range 1 + s.IntN(2) {
				costs = append(costs, csp.WeightedSum(s.Numbers(2, -2, 2), s.Several(2)))
			}
			s.Shuffle(len(costs), func(i, j int) { costs[i], costs[j] = costs[j], costs[i] })
			s.Model.MinimizeSum(costs...)
			rank := func(solution csp.Solution) (values []int64) {
				for _, cost := range costs {
					values = append(values, solution.Sum(cost))
				}
				return values
			}
			var ranks [][]int64
			for _, values := range sketch.Enumerate(s.Model) {
				ranks = append(ranks, rank(csp.NewSolution(s.Model, values)))
			}
			opts.StepLimit = 8000
			result, err := local.Solve(t.Context(), s.Model, opts)
			require.NoError(t, err)
			require.Equal(t, slices.MinFunc(ranks, slices.Compare), rank(result.Solution), "seed %d", seed)
		}
	})
}
