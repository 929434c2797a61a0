package engine_test

import (
	"flag"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/constraint"
	"github.com/whittle/whittle/internal/kernel/engine"
	"github.com/whittle/whittle/internal/kernel/store"
	"github.com/whittle/whittle/internal/model/sketch"
	"github.com/whittle/whittle/internal/model/snapshot"
	"github.com/whittle/whittle/search"
)

var effort = flag.Uint64("effort", 1, "multiplies the number of random models")

// drawCycles draws constraints that tie three variables close to each other, and so make cycles.
func drawCycles(seed uint64) *sketch.Sketch {
	s := &sketch.Sketch{Rand: rand.New(rand.NewPCG(seed, 3)), Model: csp.NewModel()}
	m, lo := s.Model, -7*s.IntN(3)
	s.Vars = m.IntVars("x", 3, csp.Range(lo, lo+14))
	small := m.IntVar("small", csp.Range(0, 2))
	draw := func() csp.Constraint {
		v, order := s.Views(3), s.Perm(3)
		x, y, z := s.Vars[order[0]], s.Vars[order[1]].Plus(s.IntN(3)-1), s.Vars[order[2]]
		k := s.Int64N(3) - 1
		kinds := []csp.Constraint{
			csp.Less(x, y), csp.Less(x, y), csp.Less(x, z), csp.LessEqual(v[0], v[1]), csp.Equal(x, y),
			csp.Sum(x, small).Plus(-1, y).Le(k), csp.Sum(x, y).Plus(-1, z).Le(k), csp.Sum(x, y).Plus(-1, z).Ge(k),
			csp.WeightedSum([]int{1, 1, -2}, []csp.Var{x, y, z}).Le(k), csp.WeightedSum([]int{5 + s.IntN(2), -6}, []csp.Var{x, y}).Ge(k),
			csp.WeightedSum([]int{2, -2, 1}, []csp.Var{x, y, small}).Eq(k),
			csp.Max([]csp.Var{x, y}, z), csp.Min([]csp.Var{x, y, m.Const(lo + 11)}, z), csp.Max([]csp.Var{y, small}, x), csp.Max(v[:2], v[2]),
			csp.ElementVar([]csp.Var{x, y, m.Const(lo + 12)}, small, z), csp.ElementVar([]csp.Var{y, v[0]}, small, x),
			csp.Times(x, small, y), csp.Times(small.Plus(-2), v[0], v[1]), csp.Div(x, small, y), csp.Div(v[0], small.Neg(), v[1]),
			csp.LexLess([]csp.Var{x, small}, []csp.Var{y, m.Const(1)}), csp.LexLessEqual([]csp.Var{small, x}, []csp.Var{m.Const(1), y}),
			csp.NotEqual(x, m.Const(lo+5)), csp.Sum(x, y).Plus(-1, z).Ne(k), csp.Power(x, small, y), csp.Power(v[0], small.Plus(-1), v[1]),
		}
		return kinds[s.IntN(len(kinds))]
	}
	for range 2 + s.IntN(4) {
		c := draw()
		if s.IntN(3) == 0 {
			c = csp.Implies(small.Ne(s.IntN(3)), c)
		}
		m.Add(c)
	}
	return s
}

// Each inference from a cycle must hold in every solution, whatever was decided when its lemma was drawn.
func TestInferencesFromCyclesHoldInEverySolution(t *testing.T) {
	engine.SuspectCreepEarly(t)
	inferences := 0
	for seed := range 400 * *effort {
		s := drawCycles(seed)
		problem, err := snapshot.Take(s.Model)
		require.NoError(t, err)
		e, err := constraint.Compile(problem, engine.Custom{}, new(atomic.Bool))
		require.NoError(t, err)
		d := e.Domains
		d.Explaining = seed%2 == 0
		solutions := sync.OnceValue(func() [][]int { return sketch.Enumerate(s.Model) })
		check := func(event store.Event, position int, reason []store.Lit) {
			if event.Why.Kind() != store.Listed || event.Why.Owner() != store.NoOwner {
				return
			}
			inferences++
			var counterexample []csp.Literal
			for _, l := range reason {
				require.GreaterOrEqual(t, d.LowerBefore(l.Side, position), l.Min, "seed %d: a reason was not true", seed)
			}
			for _, l := range append(reason, event.Not()) {
				literal, named := d.Literal(l, problem.Vars)
				if !named && l.Side > 1 { // the side of a ≠, which the counts below check
					return
				}
				if named {
					counterexample = append(counterexample, literal)
				}
			}
			require.False(t, slices.ContainsFunc(solutions(), func(values []int) bool {
				return !slices.ContainsFunc(counterexample, func(l csp.Literal) bool { return !l.Holds(values[l.Var().Index():]) })
			}), "seed %d: %v rule out %v", seed, problem.Constraints, counterexample)
		}
		alive := e.Restart(new(atomic.Bool))
		for range 40 {
			for at := d.Start(d.Level()); at < len(d.Trail); at++ {
				check(d.Trail[at], at, e.Explain(at, d.Trail[at].Lit, nil))
			}
			if !alive {
				check(d.Conflict, len(d.Trail), e.ExplainConflict(nil))
			}
			if !alive && d.Level() == 0 {
				break
			}
			if !alive || s.IntN(4) == 0 {
				d.Undo(s.IntN(max(d.Level(), 1)))
			}
			if x := store.ViewOf(problem.Vars[s.IntN(4)]); !d.Fixed(x.Side) {
				l := d.AtMost(x, d.Min(x)+s.Int64N(d.Max(x)-d.Min(x)))
				d.Decide([]store.Lit{l, l.Not(), d.AtMost(x, d.Min(x))}[s.IntN(3)])
			}
			alive = e.Propagate()
		}
	}
	require.Greater(t, inferences, 100)
}

// Lemmas may rest on the objective's row, and must not outlive the call that drew them.
func TestOptimaAcrossCyclesMatchEnumeration(t *testing.T) {
	engine.SuspectCreepEarly(t)
	for seed := range 80 * *effort {
		s := drawCycles(seed)
		solutions, weights := sketch.Enumerate(s.Model), s.Numbers(3, -3, 3)
		s.Model.MinimizeSum(csp.WeightedSum(weights, s.Vars))
		cost := func(values []int) int { return weights[0]*values[0] + weights[1]*values[1] + weights[2]*values[2] }
		slices.SortFunc(solutions, func(a, b []int) int { return cost(a) - cost(b) })
		for _, learning := range []search.Learning{search.LearningOn, search.LearningOff} {
			// Restarts keep the model out of the packed engine.
			solver, err := search.New(s.Model, search.Options{Learning: learning, Restarts: search.Luby(2)})
			require.NoError(t, err)
			count, err := solver.Count(t.Context(), 0)
			require.NoError(t, err)
			require.EqualValues(t, len(solutions), count, "seed %d", seed)
			for range 3 {
				assumed := s.Vars[s.IntN(3)].Ge(s.IntN(20) - 14)
				result, err := solver.Solve(t.Context(), assumed)
				require.NoError(t, err)
				best := slices.IndexFunc(solutions, func(values []int) bool { return assumed.Holds(values[assumed.Var().Index():]) })
				if best < 0 {
					require.Equal(t, search.None, result.Status, "seed %d", seed)
					continue
				}
				require.Equal(t, search.Optimal, result.Status, "seed %d", seed)
				require.Equal(t, cost(solutions[best]), cost(result.Solution.Values(s.Vars)), "seed %d", seed)
			}
		}
	}
}

// A neighbourhood lowers the objective's limit at level 1, and raises it again on leaving.
func TestALemmaDoesNotOutliveItsRowsLimit(t *testing.T) {
	m := csp.NewModel()
	x, y := m.IntVar("x", csp.Range(0, 1e9)), m.IntVar("y", csp.Range(0, 1e9))
	gate := m.BoolVar("gate")
	m.Add(csp.LessEqual(y, x))
	problem, err := snapshot.Take(m)
	require.NoError(t, err)
	e, err := constraint.Compile(problem, engine.Custom{}, new(atomic.Bool))
	require.NoError(t, err)
	require.True(t, e.Restart(new(atomic.Bool)))
	gap := e.AddRow([]engine.Term{{Coef: 1, Side: store.ViewOf(x).Side}, {Coef: 1, Side: store.ViewOf(y.Neg()).Side}}, 1e9)
	require.True(t, e.Propagate())

	e.Domains.Decide(e.Domains.LitOf(gate.True()))
	require.True(t, e.Propagate())
	e.SetLimit(gap, -1)
	require.False(t, e.Propagate())

	e.Domains.Undo(0)
	e.SetLimit(gap, 1e9)
	require.True(t, e.Propagate())
}
