package cdcl

import (
	"math"
	"math/rand/v2"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/base/cancel"
	"github.com/whittle/whittle/internal/kernel/store"
	"github.com/whittle/whittle/internal/kernel/walk"
	"github.com/whittle/whittle/internal/kernel/walk/walktest"
	"github.com/whittle/whittle/internal/model/presolve"
	"github.com/whittle/whittle/internal/model/sketch"
)

// resistant draws a small model on which a search fails often.
func resistant(seed uint64) *sketch.Sketch {
	s := &sketch.Sketch{Rand: rand.New(rand.NewPCG(seed, 2)), Model: csp.NewModel()}
	s.Vars = s.Model.IntVars("x", 6, csp.Range(-1, 2))
	for range 6 {
		s.Model.Add(csp.Or(s.Constraint(1), s.Constraint(1)), s.Test(3))
	}
	return s
}

func requireKeeps(t *testing.T, clause []csp.Literal, solutions [][]int) {
	for _, values := range solutions {
		if !slices.ContainsFunc(clause, func(l csp.Literal) bool { return l.Holds(values[l.Var().Index():][:1]) }) {
			require.Failf(t, "a clause cuts a solution", "%v cuts %v", clause, values)
		}
	}
}

// tabled draws one of tables, whose reasons are worked out late, and of look-ups with a constant result.
func tabled(seed uint64) *sketch.Sketch {
	s := &sketch.Sketch{Rand: rand.New(rand.NewPCG(seed, 5)), Model: csp.NewModel()}
	s.Vars = s.Model.IntVars("x", 6, csp.Range(-1, 2))
	for range 5 {
		rows := make([][]int, 50)
		for i := range rows {
			rows[i] = s.Numbers(3, -1, 2)
		}
		table := csp.Table(s.Views(3), rows)
		s.Model.Add([]csp.Constraint{table, table, csp.Implies(s.Literal(), table)}[s.IntN(3)])
	}
	s.Model.Add(csp.Implies(s.Literal(), csp.ElementVar(s.Views(3), s.View(), s.Model.Const(1))))
	s.Vars = s.Model.Vars()
	return s
}

// lookedUp draws one of look-ups in arrays of variables, by narrow results and by a wide one.
func lookedUp(seed uint64) *sketch.Sketch {
	s := &sketch.Sketch{Rand: rand.New(rand.NewPCG(seed, 6)), Model: csp.NewModel()}
	s.Vars = append(s.Model.IntVars("x", 5, csp.Range(-1, 2)), s.Model.IntVar("wide", csp.Values(-1, 0, 1, 2, 70)))
	for range 3 {
		lookUp := csp.ElementVar(s.Several(4), s.Vars[s.IntN(5)].Plus(1), s.View())
		s.Model.Add([]csp.Constraint{lookUp, lookUp, csp.Implies(s.Literal(), lookUp)}[s.IntN(3)], s.Test(3), csp.WeightedSum(s.Numbers(3, -1, 1), s.Several(3)).Le(1))
	}
	return s
}

// loaded draws one of tasks on a resource, some with a length and a demand to choose.
func loaded(seed uint64) *sketch.Sketch {
	s := &sketch.Sketch{Rand: rand.New(rand.NewPCG(seed, 7)), Model: csp.NewModel()}
	m := s.Model
	starts, sizes := m.IntVars("start", 4, csp.Range(0, 3)), m.IntVars("size", 3, csp.Range(1, 2))
	size := func() csp.Var { return append(sizes, m.Const(1), m.Const(2))[s.IntN(5)] }
	s.Vars = slices.Concat(starts, sizes)
	m.Add(csp.Cumulative(starts, []csp.Var{size(), size(), size(), size().Plus(1)}, []csp.Var{size(), size(), size(), size()}, size().Plus(1)), s.Test(3))
	s.Vars = m.Vars()
	return s
}

// A learnt clause may exclude solutions that have been reported, and no others.
func TestLearntClausesKeepEverySolutionNotYetReported(t *testing.T) {
	usual := longSearch
	defer func() { longSearch = usual }()
	learnt, stable := 0, 0
	for seed := range uint64(1200) {
		s, options := []func(uint64) *sketch.Sketch{resistant, tabled, lookedUp, loaded}[seed/300](seed), walk.Options{Learning: walk.LearningOn}
		longSearch = []int64{usual, usual, 1}[seed%3]
		if longSearch == usual {
			options.Restarts = func(n int) int64 { return 2 * walk.Luby(n) }
		}
		waiting := sketch.Enumerate(s.Model)
		r := walktest.NewRun(t, s.Model, options)
		walker, err := NewOn(r, presolve.AsWritten(*r.Problem), r.Options)
		require.NoError(t, err)
		walker.Advisor = func() (store.Lit, bool) {
			if seed%2 == 0 {
				walker.engine.Clauses.Reduce()
			}
			if longSearch != usual {
				walker.pace.restartAt = 0
			}
			return store.Lit{}, false
		}
		walker.learner.inspect = func(lits []store.Lit) {
			if clause, named := walker.name(lits); named {
				requireKeeps(t, clause, waiting)
				learnt++
			}
			if walker.pace.modes.isStable() {
				stable++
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
	require.Greater(t, stable, 50)
}

// Calls are stopped at any reading of the flag, which may be in the middle of a propagation.
func TestWhatAKeptSearchKeepsHoldsForEverySolution(t *testing.T) {
	defer func() { cancel.Observer = nil }()
	kept, stopped := 0, 0
	for seed := range uint64(150) {
		s := resistant(seed)
		all, r := sketch.Enumerate(s.Model), walktest.NewRun(t, s.Model, walk.Options{})
		k := NewKept(r)
		for range 10 {
			stop, readings, assume := new(atomic.Bool), s.IntN(400), []csp.Literal{s.Literal(), s.Literal()}[:s.IntN(3)]
			cancel.Observer = func() {
				readings--
				stop.Store(readings < 0)
			}
			r.Begin(walk.Query{Assume: assume}, stop)
			r.PauseAt = math.MaxInt64
			want := slices.DeleteFunc(slices.Clone(all), func(values []int) bool {
				return slices.ContainsFunc(assume, func(l csp.Literal) bool { return !csp.NewSolution(s.Model, values).Satisfies(l) })
			})
			k.Start()
			var found [][]int
			outcome := k.Next()
			for ; outcome == walk.Solved; outcome = k.Next() {
				found = append(found, r.ValuesOf(k))
				k.engine.Clauses.Reduce()
			}
			slices.SortFunc(found, slices.Compare)
			slices.SortFunc(want, slices.Compare)
			if outcome == walk.Paused {
				stopped++
			} else if !slices.EqualFunc(want, found, slices.Equal) {
				require.Failf(t, "wrong solutions", "seed %d: %v, not %v", seed, found, want)
			}
			for _, c := range k.knowledge() {
				kept++
				requireKeeps(t, c.literals, all)
			}
		}
	}
	require.Greater(t, kept, 1000)
	require.Greater(t, stopped, 100)
}

func TestProbingKeepsEverySolution(t *testing.T) {
	gained := 0
	for seed := range uint64(300) {
		s := sketch.New(seed)
		for range 4 {
			s.Model.Add(csp.Or(s.Constraint(1), s.Constraint(1)))
		}
		all, r := sketch.Enumerate(s.Model), walktest.NewRun(t, s.Model, walk.Options{Learning: walk.LearningOn})
		walker, err := NewOn(r, presolve.AsWritten(*r.Problem), r.Options)
		require.NoError(t, err)
		walker.Start()
		before := slices.Clone(walker.Bounds())
		walker.prober.spent = -1 << 40
		walker.probe()
		if !slices.Equal(before, walker.Bounds()) {
			gained++
		}
		var found [][]int
		for r.PauseAt = math.MaxInt64; walker.Next() == walk.Solved; {
			found = append(found, r.ValuesOf(walker))
		}
		slices.SortFunc(found, slices.Compare)
		slices.SortFunc(all, slices.Compare)
		require.True(t, slices.EqualFunc(all, found, slices.Equal), "seed %d", seed)
	}
	require.Greater(t, gained, 50)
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
