package sketch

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

// Assignments yields each way to take a value from every domain, in dictionary order. It reuses the slice.
func Assignments(domains []csp.Domain) iter.Seq[[]int] {
	return func(yield func([]int) bool) {
		values := make([]int, len(domains))
		var extend func(i int) bool
		extend = func(i int) bool {
			if i == len(values) {
				return yield(values)
			}
			for values[i] = range domains[i].All() {
				if !extend(i + 1) {
					return false
				}
			}
			return true
		}
		extend(0)
	}
}

// Enumerate lists the solutions of m by testing every assignment.
func Enumerate(m *csp.Model, assume ...csp.Literal) (solutions [][]int) {
	constraints := m.Constraints()
	for _, l := range assume {
		constraints = append(constraints, l)
	}
	var domains []csp.Domain
	for _, x := range m.Vars() {
		domains = append(domains, x.Domain())
	}
	for values := range Assignments(domains) {
		candidate := csp.NewSolution(m, values)
		if !slices.ContainsFunc(constraints, func(c csp.Constraint) bool { return !candidate.Satisfies(c) }) {
			solutions = append(solutions, slices.Clone(values))
		}
	}
	return solutions
}

// Queens returns the model of n queens.
func Queens(n int) (*csp.Model, []csp.Var) {
	m := csp.NewModel()
	q := m.IntVars("q", n, csp.Range(1, n))
	up, down := make([]csp.Var, n), make([]csp.Var, n)
	for i, x := range q {
		up[i], down[i] = x.Plus(i), x.Plus(-i)
	}
	m.Add(csp.AllDifferent(q...), csp.AllDifferent(up...), csp.AllDifferent(down...))
	return m, q
}

// Trap has so many solutions on one side of a door. On the other, n pigeons
// that stay below n have one hole too few, which takes many failures to see.
func Trap(n, widest, ways, exit int) (m *csp.Model, way csp.Var, below []csp.Literal) {
	m = csp.NewModel()
	door, way := m.BoolVar("door"), m.IntVar("way", csp.Range(0, 50))
	pigeons := m.IntVars("pigeon", n, csp.Range(0, widest))
	m.Add(way.Le(ways - 1))
	for i, p := range pigeons {
		m.Add(csp.Implies(door.Eq(exit), p.Eq(i)), csp.Implies(door.Ne(exit), p.Ne(n-1)))
		for _, other := range pigeons[:i] {
			m.Add(csp.NotEqual(p, other))
		}
		below = append(below, p.Le(n-1))
	}
	return m, way, below
}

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
				yield(solution)
			}
		}
	}
}

// RequireEachWayOnce walks a [Trap].
func RequireEachWayOnce(t testing.TB, r *walk.Run, w walk.Walker, way csp.Var, ways int) {
	var found []int
	for solution := range Walk(t, r, w) {
		found = append(found, solution.Value(way))
	}
	require.ElementsMatch(t, slices.Collect(csp.Range(0, ways-1).All()), found)
}
