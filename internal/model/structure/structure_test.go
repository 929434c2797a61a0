package structure_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/model/sketch"
	"github.com/whittle/whittle/internal/model/snapshot"
	"github.com/whittle/whittle/internal/model/spec"
	"github.com/whittle/whittle/internal/model/structure"
)

func take(t *testing.T, m *csp.Model) *snapshot.Problem {
	p, err := snapshot.Take(m)
	require.NoError(t, err)
	return &p
}

func TestAChoiceMeansWhatItsSumDoes(t *testing.T) {
	choices := 0
	for seed := range uint64(3000) {
		s, m := sketch.New(seed), csp.NewModel()
		var scope []csp.Var
		for _, lo := range s.Numbers(1+s.IntN(4), -1, 0) {
			x := m.IntVar("x", csp.Range(lo, lo+[]int{1, 1, 1, 1, 0, 2}[s.IntN(6)]))
			scope = append(scope, []csp.Var{x, x, x.Neg(), x.Plus(1)}[s.IntN(4)])
		}
		sum := spec.Linear{Op: spec.Op(s.IntN(4)), Constant: s.Int64N(5) - 2}
		for range scope {
			sum.Coefs = append(sum.Coefs, []int64{1, 1, 1, -1, -1, 2, 0}[s.IntN(7)])
		}
		p := take(t, m)
		var choice structure.Choice
		if !choice.Read(sum, scope, p.Domains) {
			continue
		}
		choices++
		for values := range sketch.Assignments(p.Domains) {
			solution, holding := csp.NewSolution(m, values), 0
			for _, l := range choice.Literals {
				if solution.Satisfies(l) {
					holding++
				}
			}
			require.Equal(t, sum.Holds(solution.Values(scope)), holding == 1 || holding == 0 && !choice.Exact, "seed %d", seed)
		}
	}
	require.Greater(t, choices, 150)
}

func TestTiesHoldInEverySolution(t *testing.T) {
	for seed := range uint64(200) {
		s := sketch.New(seed)
		coefs := []int{2*s.IntN(2) - 1, 2*s.IntN(2) - 1}
		connect := []func(a, b csp.Constraint) csp.Constraint{csp.Implies, csp.Iff}[s.IntN(2)]
		s.Model.Add(connect(s.Literal(), csp.WeightedSum(coefs, s.Views(2)).Eq(s.Int64N(3)-1)))
		ties := slices.Collect(structure.Ties(take(t, s.Model)))
		require.Len(t, ties, 1)
		for _, values := range sketch.Enumerate(s.Model) {
			solution := csp.NewSolution(s.Model, values)
			require.True(t, solution.Satisfies(csp.Implies(ties[0].When, csp.Equal(ties[0].X, ties[0].Y))), "seed %d", seed)
		}
	}
}

func TestTheDecisionsOfAConstraintDetermineItsResults(t *testing.T) {
	m := csp.NewModel()
	v := m.IntVars("x", 4, csp.Range(0, 2))
	for _, c := range []csp.Constraint{
		csp.Times(v[0], v[1], v[2]), csp.Mod(v[0], v[1], v[2]), csp.ElementVar(v[:2], v[2], v[3]), csp.Inverse(v[:2], v[2:]),
		csp.Cardinality(v[:2], []int{0, 1}, v[2:]), csp.BinPacking(v[:2], []int{1, 1}, v[2:]), csp.Sum(v[:3]...).Eq(3),
	} {
		results := structure.Results(c)
		require.NotEmpty(t, results, c)
		given := map[string][]int{}
		for values := range sketch.Assignments(take(t, m).Domains) {
			if solution := csp.NewSolution(m, values); solution.Satisfies(c) {
				decisions := fmt.Sprint(values[:results[0].Index()])
				if known, ok := given[decisions]; ok {
					require.Equal(t, known, solution.Values(results), c)
				}
				given[decisions] = solution.Values(results)
			}
		}
	}
}
