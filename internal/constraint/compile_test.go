package constraint_test

import (
	"context"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/constraint/constrainttest"
	"github.com/whittle/whittle/internal/kernel/store"
	"github.com/whittle/whittle/internal/model/sketch"
	"github.com/whittle/whittle/propagate"
	"github.com/whittle/whittle/propagate/propagatetest"
	"github.com/whittle/whittle/search"
)

func TestLightFormsMatchEnumeration(t *testing.T) {
	defer func(usual store.Bytes) { store.Budget = usual }(store.Budget)
	for seed := range uint64(600) {
		s := &sketch.Sketch{Rand: rand.New(rand.NewPCG(seed, 6)), Model: csp.NewModel()}
		s.Vars = slices.Concat(s.Model.IntVars("x", 3, csp.Range(0, 3)), s.Model.IntVars("y", 3, csp.Range(0, 2)))
		kinds := append(s.EveryKind(),
			func(v []csp.Var) csp.Constraint { return csp.AllDifferent(v[:4]...) },
			func(v []csp.Var) csp.Constraint {
				return csp.Cardinality(v[:4], s.Numbers(5, -1, 4), append(s.Amounts(3), v[4:]...))
			})
		for i := range 1 + s.IntN(2) {
			c := kinds[(int(seed)+i*s.IntN(len(kinds)))%len(kinds)](s.Several(6))
			s.Model.Add([]csp.Constraint{c, c, csp.Implies(s.Literal(), c), csp.Iff(s.Literal(), c)}[s.IntN(4)])
		}
		store.Budget = []store.Bytes{0, 0, 3000}[s.IntN(3)]
		constrainttest.RequireSolutions(t, s.Model, sketch.Enumerate(s.Model), seed)
	}
}

// A formula keeps its truth under every assignment, worked out part by part as it is drawn.
type formula struct {
	csp.Constraint
	truths []bool
}

func drawFormula(s *sketch.Sketch, pool []formula) formula {
	a, b := pool[len(pool)-1-s.IntN(2)], pool[s.IntN(len(pool))]
	kind := s.IntN(6)
	f := formula{[]func(a, b csp.Constraint) csp.Constraint{
		func(a, b csp.Constraint) csp.Constraint { return csp.Or(a, b) },
		func(a, b csp.Constraint) csp.Constraint { return csp.And(a, b, a) },
		func(a, b csp.Constraint) csp.Constraint { return csp.Xor(a, b) },
		func(a, _ csp.Constraint) csp.Constraint { return csp.Not(csp.Named("part", a)) },
		csp.Implies, csp.Iff,
	}[kind](a.Constraint, b.Constraint), nil}
	for i, p := range a.truths {
		q := b.truths[i]
		f.truths = append(f.truths, []bool{p || q, p && q, p != q, !p, !p || q, p == q}[kind])
	}
	return f
}

func TestRepeatedSubexpressionsMatchEnumeration(t *testing.T) {
	for seed := range uint64(150) {
		s := sketch.New(seed)
		assignments := sketch.Enumerate(s.Model)
		var pool []formula
		for _, c := range []csp.Constraint{s.Constraint(1), s.Constraint(1), s.Literal(), s.Literal(), csp.Sum(s.Views(70)...).Le(30)} {
			leaf := formula{Constraint: c}
			for _, values := range assignments {
				leaf.truths = append(leaf.truths, csp.NewSolution(s.Model, values).Satisfies(c))
			}
			pool = append(pool, leaf)
		}
		for range 10 + s.IntN(120) {
			pool = append(pool, drawFormula(s, pool))
		}
		a, b := pool[len(pool)-1], drawFormula(s, pool)
		s.Model.Add(a.Constraint, b.Constraint)
		var want [][]int
		for i, values := range assignments {
			if i%16 == 0 {
				require.Equal(t, a.truths[i], csp.NewSolution(s.Model, values).Satisfies(a.Constraint), "seed %d", seed)
			}
			if a.truths[i] && b.truths[i] {
				want = append(want, values)
			}
		}
		constrainttest.RequireSolutions(t, s.Model, want, seed)
	}
}

func TestAFormulaThatDoublesAtEachDepth(t *testing.T) {
	m := csp.NewModel()
	x := m.BoolVars("x", 2)
	var either, both csp.Constraint = x[0].True(), x[1].True()
	for range 400 {
		either, both = csp.Or(either, csp.And(either, x[1].True())), csp.And(both, both)
	}
	m.Add(either, both)
	require.Equal(t, "Or(Or(…), And(…))", csp.Describe(either))
	for _, algorithm := range []search.Algorithm{search.Auto, search.MAC} {
		s, err := search.New(m, search.Options{Algorithm: algorithm})
		require.NoError(t, err)
		result, err := s.Check(t.Context())
		require.NoError(t, err)
		require.Equal(t, search.Unique, result.Status)
		require.Equal(t, []int{1, 1}, result.Solution.Values(x))
	}
}

// Long lists have propagators of their own. Here a few variables lie among many constants.
func TestLongLists(t *testing.T) {
	long := func(c *propagatetest.Case, filler int) (list []csp.Var, places []int) {
		list = slices.Repeat([]csp.Var{c.Model.Const(filler)}, 300+c.Rand.IntN(800))
		places = c.Rand.Perm(len(list))[:4]
		for _, i := range places {
			list[i] = c.Model.IntVar("x", csp.Values(c.Rand.IntN(12), c.Rand.IntN(12), c.Rand.IntN(12)))
		}
		return list, places
	}
	for name, k := range map[string]struct {
		strength propagatetest.Strength
		build    func(c *propagatetest.Case) csp.Constraint
	}{
		"max": {propagatetest.Sound, func(c *propagatetest.Case) csp.Constraint {
			list, _ := long(c, 2)
			return csp.Max(list, c.Model.IntVar("top", csp.Range(1, 10)))
		}},
		"element": {propagatetest.Sound, func(c *propagatetest.Case) csp.Constraint {
			list, places := long(c, 5)
			result := csp.Values(2, 3, 5, 7, 8, 9+100*c.Rand.IntN(2))
			return csp.ElementVar(list, c.Model.IntVar("i", csp.Values(append(places, 0)...)), c.Model.IntVar("r", result))
		}},
	} {
		t.Run(name, func(t *testing.T) {
			require.NoError(t, propagatetest.Check(k.build, propagatetest.Options{Strength: k.strength, Cases: 6}))
		})
	}
}

func TestALongDisequationWaitsForItsLastVariable(t *testing.T) {
	m := csp.NewModel()
	x := m.IntVars("x", 200, csp.Range(0, 2))
	m.Add(csp.Sum(x...).Ne(1), csp.Func(func(values []int) bool { return slices.Max(values) < 2 }, x...))
	e, err := propagate.NewEngine(m)
	require.NoError(t, err)
	for last := range x {
		var zeros []csp.Literal
		for _, other := range slices.Concat(x[:last], x[last+1:]) {
			zeros = append(zeros, other.Eq(0))
		}
		narrowed, err := e.Narrow(t.Context(), zeros...)
		require.NoError(t, err)
		require.Equal(t, csp.Range(0, 0), narrowed.Domain(x[last]))
	}
}

// stopper ends a context as it is compiled, and counts how often it is.
type stopper struct {
	csp.Constraint
	stop     func()
	compiled *int
}

func (s stopper) NewPropagator(*propagate.Setup) propagate.Propagator {
	*s.compiled++
	s.stop()
	time.Sleep(time.Millisecond) // the context's end reaches the compiler from another goroutine
	return s
}

func (stopper) Propagate(*propagate.Store) bool { return true }

func TestCompilingStopsWithinAConstraint(t *testing.T) {
	const parts = 10_000
	ctx, cancel := context.WithCancel(t.Context())
	m, compiled := csp.NewModel(), 0
	m.Add(csp.And(slices.Repeat([]csp.Constraint{stopper{m.BoolVar("b").True(), cancel, &compiled}}, parts)...))
	_, err := propagate.NewEngineContext(ctx, m)
	require.ErrorIs(t, err, context.Canceled)
	require.Less(t, compiled, parts)
	_, err = propagate.AC3(ctx, m)
	require.ErrorIs(t, err, context.Canceled)
}

// Conditions on a few sums, which exclude each other in every way.
func TestRowsOnOneSumMatchEnumeration(t *testing.T) {
	for seed := range uint64(300) {
		s := &sketch.Sketch{Rand: rand.New(rand.NewPCG(seed, 8)), Model: csp.NewModel()}
		x := s.Model.IntVars("x", 3, csp.Range(0, 3))
		s.Vars = append(s.Model.BoolVars("b", 3), x[0])
		sums := []csp.Expr{csp.Sum(x[0]).Plus(-1, x[1]), csp.Sum(x[1]).Plus(-1, x[0].Plus(1)), csp.WeightedSum(s.Numbers(3, -2, 2), x)}
		for range 2 + s.IntN(4) {
			e := sums[s.IntN(3)]
			c := []func(int64) csp.Constraint{e.Le, e.Ge, e.Eq}[s.IntN(3)](s.Int64N(5) - 2)
			s.Model.Add([]csp.Constraint{csp.Implies(s.Literal(), c), csp.Iff(s.Literal(), c), csp.Or(c, s.Literal()), c}[s.IntN(4)])
		}
		constrainttest.RequireSolutions(t, s.Model, sketch.Enumerate(s.Model), seed)
	}
}

func TestOppositeConditionsExcludeEachOtherWithoutASearch(t *testing.T) {
	m := csp.NewModel()
	x, b := m.IntVars("x", 2, csp.Range(0, 1000)), m.BoolVars("b", 2)
	m.Add(csp.Implies(b[0].True(), csp.Less(x[0], x[1])), csp.Implies(b[1].True(), csp.LessEqual(x[1], x[0])))
	s, err := search.New(m, search.Options{Phases: []search.Phase{{Vars: b, VarOrder: search.InputOrder, ValueOrder: search.MaxValue}}})
	require.NoError(t, err)
	result, err := s.Solve(t.Context())
	require.NoError(t, err)
	require.Equal(t, []int{1, 0}, result.Solution.Values(b))
	require.Zero(t, s.Stats().Failures)
}

// A Boolean that names x = v becomes that value's own, whatever else is said of it or of x.
func TestBooleansForValuesMatchEnumeration(t *testing.T) {
	for seed := range uint64(300) {
		s := &sketch.Sketch{Rand: rand.New(rand.NewPCG(seed, 9)), Model: csp.NewModel()}
		m := s.Model
		x := []csp.Var{m.IntVar("x", csp.Range(-1, 2)), m.IntVar("y", csp.Values(-1, 0, 2, s.IntN(2)*100))}
		b := m.BoolVars("b", 4)
		for range 4 {
			s.Vars = x
			is, flag := s.View().Eq(s.IntN(4)-1), b[s.IntN(len(b))]
			m.Add(csp.Iff([]csp.Literal{flag.True(), flag.True(), flag.False()}[s.IntN(3)], is))
		}
		s.Vars = slices.Concat(x, b)
		m.Add(csp.WeightedSum(s.Numbers(len(b), -2, 2), b).Le(1), csp.Or(s.Constraint(1), s.Constraint(1)))
		if kinds := s.EveryKind(); seed%2 == 0 {
			m.Add(kinds[int(seed/2)%len(kinds)](s.Several(6)))
		}
		constrainttest.RequireSolutions(t, m, sketch.Enumerate(m), seed)
	}
}

// witness checks at each run that narrowing its first variable leaves the others as they were.
type witness struct {
	csp.Constraint
	t *testing.T
}

func (w witness) NewPropagator(s *propagate.Setup) propagate.Propagator {
	s.Watch(propagate.OnBounds, w.Scope()...)
	return w
}

func (w witness) Propagate(s *propagate.Store) bool {
	b, other := w.Scope()[0], w.Scope()[1]
	before := [2]int{s.Min(other), s.Max(other)}
	ok := s.Assign(b, 1, propagate.Reason{})
	require.Equal(w.t, before, [2]int{s.Min(other), s.Max(other)})
	return ok
}

func TestAPropagatorsVariablesStayIndependent(t *testing.T) {
	for i := range 4 {
		m := csp.NewModel()
		x, b := m.IntVar("x", csp.Range(0, 3)), m.BoolVars("b", 2)
		var c csp.Constraint = witness{csp.Func(func(v []int) bool { return v[0] == 1 }, b[0], []csp.Var{x.Neg(), b[1]}[i%2]), t}
		if i >= 2 {
			c = csp.Implies(x.Ge(0), c)
		}
		m.Add(csp.Iff(b[0].True(), x.Eq(3)), csp.Iff(b[1].True(), x.Eq(2)), csp.Sum(b...).Le(1), c)
		constrainttest.RequireSolutions(t, m, [][]int{{3, 1, 0}}, 0)
	}
}

func TestMatchingBesideABooleanForAValue(t *testing.T) {
	m := csp.NewModel()
	x, b := m.IntVars("x", 3, csp.Range(0, 3)), m.BoolVar("b")
	m.Add(csp.Iff(b.True(), x[0].Eq(1)), csp.AllDifferentDomain(x[1], x[0], x[2], b.Plus(2)))
	m.MinimizeSum(csp.Sum(x...))
	s, err := search.New(m, search.Options{})
	require.NoError(t, err)
	result, err := s.Solve(t.Context(), x[1].Le(1), x[2].Le(1))
	require.NoError(t, err)
	require.Equal(t, search.Optimal, result.Status)
	require.Equal(t, 3, result.Solution.Value(x[0]))
}

func TestAnIndexWithoutValueLiteralsStillBoundsItsResult(t *testing.T) {
	m := csp.NewModel()
	entries, result := m.IntVars("x", 5000, csp.Range(500, 1000)), m.IntVar("r", csp.Range(100, 1000))
	entries[7] = m.BoolVar("low")
	m.Add(csp.ElementVar(entries, m.IntVar("i", csp.Range(0, len(entries)-1)), result))
	e, err := propagate.NewEngine(m)
	require.NoError(t, err)
	narrowed, err := e.Narrow(t.Context())
	require.NoError(t, err)
	require.Equal(t, csp.Range(500, 1000), narrowed.Domain(result))
}
