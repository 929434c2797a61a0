package search

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/model/sketch"
)

func TestMixedGlobalsMatchEnumeration(t *testing.T) {
	var solvable, learnt int64
	for seed := range uint64(250) {
		s := &sketch.Sketch{Rand: rand.New(rand.NewPCG(seed, 3)), Model: csp.NewModel()}
		s.Vars = append(s.Model.IntVars("x", 4, csp.Range(0, 3)), s.Model.IntVar("y", csp.Range(-1, 2)), s.Model.IntVar("z", csp.Values(0, 1, 3, 70)))
		kinds := s.EveryKind()
		global := func() csp.Constraint { return kinds[s.IntN(len(kinds))](s.Several(6)) }
		s.Model.Add(kinds[seed%uint64(len(kinds))](s.Several(6)))
		for range 1 + s.IntN(3) {
			s.Model.Add([]csp.Constraint{global(), csp.Implies(s.Literal(), global()), csp.Or(global(), global()), csp.Iff(global(), s.Literal())}[s.IntN(4)])
		}
		all, objective := sketch.Enumerate(s.Model), s.View()
		solvable += min(int64(len(all)), 1)
		settings := []Learning{LearningOn, LearningOff, LearningAuto}
		for _, learning := range settings {
			solver, err := New(s.Model, Options{Learning: learning, Seed: seed})
			require.NoError(t, err)
			require.Equal(t, all, sortedSolutions(t, solver), "seed %d, learning %d: %v", seed, learning, s.Model.Constraints())
			learnt += solver.Stats().Learnt
		}

		s.Model.Maximize(objective)
		status, best := None, csp.NoValue
		for _, values := range all {
			status, best = Optimal, max(best, csp.NewSolution(s.Model, values).Value(objective))
		}
		for _, learning := range settings {
			solver, err := New(s.Model, Options{Learning: learning, Seed: seed})
			require.NoError(t, err)
			result, err := solver.Solve(t.Context())
			require.NoError(t, err)
			require.Equal(t, status, result.Status, "seed %d, learning %d", seed, learning)
			require.Equal(t, best, result.Solution.Value(objective), "seed %d, learning %d", seed, learning)
		}
	}
	require.Greater(t, solvable, int64(125))
	require.Greater(t, learnt, int64(500))
}

// These are too large for brute force, and have counts or optima that follow from a formula.
func TestLargerGlobalsGiveKnownAnswers(t *testing.T) {
	ones := func(m *csp.Model, n int) []csp.Var { return slices.Repeat([]csp.Var{m.Const(1)}, n) }
	queens := func(distinct func(...csp.Var) csp.Constraint) func(*csp.Model) {
		return func(m *csp.Model) {
			q := m.IntVars("q", 8, csp.Range(1, 8))
			var up, down []csp.Var
			for i, x := range q {
				up, down = append(up, x.Plus(i)), append(down, x.Plus(-i))
			}
			m.Add(distinct(q...), distinct(up...), distinct(down...))
		}
	}
	for name, c := range map[string]struct {
		count int64
		build func(*csp.Model)
	}{
		"queens on bounds":                {92, queens(csp.AllDifferentBounds)},
		"queens by matching":              {92, queens(csp.AllDifferentDomain)},
		"circuits, 6!":                    {720, func(m *csp.Model) { m.Add(csp.Circuit(m.IntVars("x", 7, csp.Range(-csp.MaxValue, csp.MaxValue))...)) }},
		"subcircuits, 1+15+40+90+144+120": {410, func(m *csp.Model) { m.Add(csp.Subcircuit(m.IntVars("x", 6, csp.Range(0, 5))...)) }},
		"involutions of 7":                {232, func(m *csp.Model) { f := m.IntVars("f", 7, csp.Range(0, 6)); m.Add(csp.Inverse(f, f)) }},
		"six tasks in pairs, 6!/8": {90, func(m *csp.Model) {
			m.Add(csp.Cumulative(m.IntVars("s", 6, csp.Range(0, 2)), ones(m, 6), ones(m, 6), m.Const(2)))
		}},
		"thirty tasks in pairs in 14 slots": {0, func(m *csp.Model) {
			m.Add(csp.Cumulative(m.IntVars("s", 30, csp.Range(1, 14)), ones(m, 30), ones(m, 30), m.Const(2)))
		}},
		"thirty tasks in 29 slots": {0, func(m *csp.Model) { m.Add(csp.NoOverlap(m.IntVars("s", 30, csp.Range(1, 29)), ones(m, 30))) }},
		"too many tasks for pairs, three of them free": {6, func(m *csp.Model) {
			starts := m.IntVars("s", 3, csp.Range(0, 252))
			for i := range 250 {
				starts = append(starts, m.Const(i+1))
			}
			m.Add(csp.NoOverlap(starts, ones(m, 253)))
		}},
		"magic sequence": {1, func(m *csp.Model) {
			x := m.IntVars("x", 12, csp.Range(0, 11))
			m.Add(csp.Cardinality(x, slices.Collect(csp.Range(0, 11).All()), x))
		}},
		"divisors of 720720": {240, func(m *csp.Model) {
			x := m.IntVars("x", 2, csp.Range(1, 1000000))
			m.Add(csp.Times(x[0], x[1], m.Const(720720)))
		}},
		"roots of a wide square": {2, func(m *csp.Model) {
			x := m.IntVar("x", csp.Range(-csp.MaxValue, csp.MaxValue))
			m.Add(csp.Times(x, x, m.Const(46340*46340)))
		}},
		"7 more than a multiple of 10^8": {22, func(m *csp.Model) {
			m.Add(csp.Mod(m.IntVar("x", csp.Range(-csp.MaxValue, csp.MaxValue)), m.Const(1e8), m.Const(7)))
		}},
		"2^30 as a power: 8 exponents, 4 of them even": {8 + 4, func(m *csp.Model) {
			m.Add(csp.Power(m.IntVar("b", csp.Range(-csp.MaxValue, csp.MaxValue)), m.IntVar("e", csp.Range(-1000, 1000)), m.Const(1<<30)))
		}},
	} {
		for _, learning := range []Learning{LearningOn, LearningOff} {
			m := csp.NewModel()
			c.build(m)
			solver, err := New(m, Options{Learning: learning, NodeLimit: 1e5})
			require.NoError(t, err, name)
			count, err := solver.Count(t.Context(), 0)
			require.NoError(t, err, name)
			require.Equal(t, c.count, count, name)
		}
	}
}
