package presolve_test

import (
	"slices"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/model/presolve"
	"github.com/whittle/whittle/internal/model/sketch"
	"github.com/whittle/whittle/internal/model/snapshot"
)

func reduce(t *testing.T, m *csp.Model, kept ...csp.Var) *presolve.Model {
	problem, err := snapshot.Take(m)
	require.NoError(t, err)
	reduced, err := presolve.Reduce(problem, kept, new(atomic.Bool))
	require.NoError(t, err)
	return reduced
}

func open(m *presolve.Model) (vars int) {
	for _, d := range m.Domains {
		if d.Size() > 1 {
			vars++
		}
	}
	return vars
}

func TestHelpersBecomeViewsAndLiterals(t *testing.T) {
	m := csp.NewModel()
	x, y := m.IntVar("x", csp.Range(1, 5)), m.IntVar("y", csp.Range(1, 5))
	shifted, notQ := m.IntVar("shifted", csp.Range(-100, 100)), m.BoolVar("not q")
	p, q := m.Reify("p", shifted.Eq(3)), m.Reify("q", y.Le(2))
	m.Add(csp.Equal(shifted, x.Plus(1)), csp.Xor(q.True(), notQ.True()), csp.Clause(p.True(), notQ.True()))
	reduced := reduce(t, m)
	require.Equal(t, 2, open(reduced))
	require.Len(t, reduced.Constraints, 1)
	require.Equal(t, 3, open(reduce(t, m, q)))
}

// Both models are solved by brute force.
func TestTheSolutionsStayTheSame(t *testing.T) {
	eliminated := 0
	for seed := range uint64(600) {
		s := sketch.New(seed)
		s.Vars = append(s.Vars[:4], s.Model.BoolVars("b", 2)...)
		kinds := s.EveryKind()
		for range 1 + s.IntN(5) {
			b := s.Vars[4+s.IntN(2)]
			s.Model.Add([]csp.Constraint{
				csp.Equal(s.View(), s.View()), csp.Iff(b.True(), s.Literal()), csp.Iff(s.Literal(), b.False()), csp.Iff(b.False(), s.Constraint(2)),
				csp.Implies(b.True(), s.Constraint(1)), s.Constraint(0), kinds[s.IntN(9)](s.Several(6)),
			}[s.IntN(7)])
		}
		reduced, probe := reduce(t, s.Model, s.Views(s.IntN(2))...), s.Literal()
		var restored [][]int
		for values := range sketch.Assignments(reduced.Domains) {
			solution := csp.NewSolution(s.Model, slices.Clone(values))
			if slices.ContainsFunc(reduced.Constraints, func(c csp.Constraint) bool { return !solution.Satisfies(c) }) {
				continue
			}
			whole := slices.Clone(values)
			reduced.Restore(whole)
			restored = append(restored, whole)
			require.Equal(t, csp.NewSolution(s.Model, whole).Satisfies(probe), solution.Satisfies(reduced.Literal(probe)), "seed %d", seed)
			if !slices.Equal(values, whole) {
				eliminated++
			}
		}
		slices.SortFunc(restored, slices.Compare)
		require.Equal(t, sketch.Enumerate(s.Model), restored, "seed %d: %v", seed, s.Model.Constraints())
	}
	require.Greater(t, eliminated, 1000)
}
