package search_test

import (
	"context"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/propagate"
	"github.com/whittle/whittle/search"
)

var everyWayToSearch = []search.Options{
	{}, {Learning: search.LearningOn}, {Learning: search.LearningOff},
	{Algorithm: search.Brute}, {Algorithm: search.Backtracking}, {Algorithm: search.Backjumping},
	{Algorithm: search.ForwardChecking}, {Algorithm: search.MAC},
}

// Small models that solvers are known to get wrong, each with all its solutions.
func TestModelsThatTripSolversUp(t *testing.T) {
	type vars = []csp.Var
	for name, c := range map[string]struct {
		domains []csp.Domain
		state   func(v vars) csp.Constraint
		want    [][]int
	}{
		"a sum of negatives": {
			[]csp.Domain{csp.Values(-2, 0, 2), csp.Values(-2, 0, 2)},
			func(v vars) csp.Constraint { return csp.Sum(v...).Eq(0) },
			[][]int{{-2, 2}, {0, 0}, {2, -2}},
		},
		"one variable twice in a table": {
			[]csp.Domain{csp.Range(1, 2), csp.Range(1, 2)},
			func(v vars) csp.Constraint { return csp.Table(vars{v[0], v[0], v[1]}, [][]int{{1, 2, 1}, {2, 2, 2}}) },
			[][]int{{2, 2}},
		},
		"a remainder equal to the divisor": {
			[]csp.Domain{csp.Range(-5, 5), csp.Range(-5, 5)},
			func(v vars) csp.Constraint { return csp.Mod(v[0], v[1], v[1]) },
			nil,
		},
		"a sum past 32 bits": {
			[]csp.Domain{csp.Range(1, 2), csp.Range(1, 2)},
			func(v vars) csp.Constraint { return csp.WeightedSum([]int64{1 << 30, -1}, v).Ge(1 << 31) },
			nil,
		},
		"negative division": {
			[]csp.Domain{csp.Values(-7, 7), csp.Values(-2, 0, 2), csp.Range(-7, 7), csp.Range(-7, 7)},
			func(v vars) csp.Constraint { return csp.And(csp.Div(v[0], v[1], v[2]), csp.Mod(v[0], v[1], v[3])) },
			[][]int{{-7, -2, 3, -1}, {-7, 2, -3, -1}, {7, -2, -3, 1}, {7, 2, 3, 1}},
		},
		"reifying what is always true": {
			[]csp.Domain{csp.Range(0, 1), csp.Range(0, 1)},
			func(v vars) csp.Constraint { return csp.Iff(v[1].True(), csp.Expr{}.Plus(2, v[0]).Ne(1)) },
			[][]int{{0, 1}, {1, 1}},
		},
		"an empty domain": {
			[]csp.Domain{{}, csp.Range(0, 1)},
			func(v vars) csp.Constraint { return csp.Abs(v[0], v[1]) },
			nil,
		},
		"no variables": {nil, func(v vars) csp.Constraint { return csp.AllDifferent(v...) }, [][]int{{}}},
		"refuted at the root": {
			[]csp.Domain{csp.Range(2, 3), csp.Range(1, 2)},
			func(v vars) csp.Constraint { return csp.Less(v[0], v[1]) },
			nil,
		},
		"an implication repeats no solution": {
			[]csp.Domain{csp.Range(0, 1), csp.Range(0, 1), csp.Range(0, 1)},
			func(v vars) csp.Constraint { return csp.Implies(v[0].True(), csp.Sum(v[1:]...).Eq(1)) },
			[][]int{{0, 0, 0}, {0, 0, 1}, {0, 1, 0}, {0, 1, 1}, {1, 0, 1}, {1, 1, 0}},
		},
		"a variable in no constraint": {
			[]csp.Domain{csp.Range(1, 2), csp.Range(1, 3)},
			func(v vars) csp.Constraint { return v[0].Eq(1) },
			[][]int{{1, 1}, {1, 2}, {1, 3}},
		},
		"a multiple": {
			[]csp.Domain{csp.Range(1, 4), csp.Range(1, 4)},
			func(v vars) csp.Constraint { return csp.WeightedSum([]int{2, -1}, v).Eq(0) },
			[][]int{{1, 2}, {2, 4}},
		},
	} {
		m := csp.NewModel()
		for _, d := range c.domains {
			m.IntVar("x", d)
		}
		m.Add(c.state(m.Vars()))
		for _, options := range everyWayToSearch {
			solver, err := search.New(m, options)
			require.NoError(t, err, name)
			for range 2 { // a second solve gives the same
				var got [][]int
				for solution := range solver.Solutions(t.Context()) {
					got = append(got, solution.Values(m.Vars()))
				}
				require.NoError(t, solver.Err(), name)
				slices.SortFunc(got, slices.Compare)
				require.Equal(t, c.want, got, "%s, %+v", name, options)
			}
		}
	}
}

func TestASumPast64BitsIsRefused(t *testing.T) {
	m := csp.NewModel()
	m.Add(csp.Named("budget", csp.Expr{}.Plus(1<<62, m.IntVar("x", csp.Range(2, 3))).Le(0)))
	for _, options := range everyWayToSearch {
		_, err := search.New(m, options)
		require.ErrorContains(t, err, "constraint budget: arithmetic out of range")
	}
}

func TestMinimisingAConstant(t *testing.T) {
	m := csp.NewModel()
	m.Minimize(m.Const(7))
	for _, options := range everyWayToSearch {
		solver, err := search.New(m, options)
		require.NoError(t, err)
		result, err := solver.Solve(t.Context())
		require.NoError(t, err)
		require.Equal(t, search.Optimal, result.Status)
		require.Equal(t, 7, result.Solution.Value(m.Const(7)))
	}
}

func TestHugeDomainsAreNeverWalked(t *testing.T) {
	for _, differ := range []func(...csp.Var) csp.Constraint{csp.AllDifferent, csp.AllDifferentBounds, csp.AllDifferentDomain} {
		m := csp.NewModel()
		x := m.IntVars("x", 2, csp.Range(0, 1e9))
		total := m.Define("total", csp.Sum(x...))
		m.Add(differ(x...))
		m.Minimize(total)
		solver, err := search.New(m, search.Options{NodeLimit: 1000})
		require.NoError(t, err)
		result, err := solver.Solve(t.Context())
		require.NoError(t, err)
		require.Equal(t, search.Optimal, result.Status)
		require.Equal(t, 1, result.Solution.Value(total))
	}
}

// Each pair of constraints has no solution, which bounds would find only a step at a time.
func TestCreepingBoundsAreRefuted(t *testing.T) {
	for _, less := range []func(x, y csp.Var) csp.Constraint{
		csp.Less,
		func(x, y csp.Var) csp.Constraint { return csp.Max([]csp.Var{x.Plus(1)}, y) },
		func(x, y csp.Var) csp.Constraint { return csp.LexLess([]csp.Var{x}, []csp.Var{y}) },
	} {
		m := csp.NewModel()
		x := m.IntVars("x", 2, csp.Range(0, 1e9))
		m.Add(less(x[0], x[1]), less(x[1], x[0]))
		result, err := search.Solve(t.Context(), m, search.Options{NodeLimit: 100})
		require.NoError(t, err)
		require.Equal(t, search.None, result.Status)
	}
}

// creeping is x < y, in a propagator that the engine cannot see into.
type creeping struct {
	x, y csp.Var
	step func()
}

func (c creeping) Scope() []csp.Var   { return []csp.Var{c.x, c.y} }
func (c creeping) Holds(v []int) bool { return v[0] < v[1] }

func (c creeping) NewPropagator(setup *propagate.Setup) propagate.Propagator {
	setup.Watch(propagate.OnBounds, c.x)
	return c
}

func (c creeping) Propagate(s *propagate.Store) bool {
	c.step()
	return s.SetMin(c.y, s.Min(c.x)+1, propagate.Reason{})
}

func TestAContextEndsAPropagationThatCreeps(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	steps := 0
	step := func() {
		steps++
		if steps == 1000 {
			cancel()
		}
	}
	m := csp.NewModel()
	x := m.IntVars("x", 2, csp.Range(0, 1e9))
	m.Add(creeping{x[0], x[1], step}, creeping{x[1], x[0], step})
	result, err := search.Solve(ctx, m, search.Options{})
	require.ErrorIs(t, err, context.Canceled)
	require.Equal(t, search.Unknown, result.Status)
}
