package portfolio

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/heuristic"
	"github.com/whittle/whittle/internal/kernel/walk"
	"github.com/whittle/whittle/internal/kernel/walk/walktest"
	"github.com/whittle/whittle/internal/model/sketch"
)

func TestAdviceOnAFirstSolutionLosesAndRepeatsNone(t *testing.T) {
	advised := 0
	for seed := range uint64(100) {
		m, _ := drawCostly(seed)
		assumed := m.Vars()[0].Ne(int(seed % 5))
		want, got := map[string]int{}, map[string]int{}
		for _, values := range sketch.Enumerate(m) {
			if s := csp.NewSolution(m, values); s.Satisfies(assumed) {
				want[s.String()]++
			}
		}
		r := walktest.NewRun(t, m, walk.Options{Seed: seed}, assumed)
		w, err := newGeneral(r)
		require.NoError(t, err)
		p := w.(*turns)
		p.Start()
		p.opening.began -= strategies[entryNamed("violations")].lead + 2000
		for outcome := walk.Paused; outcome != walk.Exhausted; {
			r.PauseAt = r.Stats.Nodes + 1
			outcome = p.Next()
			require.NoError(t, r.Err)
			if outcome != walk.Solved {
				continue
			}
			got[r.SolutionOf(p).String()]++
			if p.opening.atProposal {
				advised++
			}
		}
		require.Equal(t, want, got, "seed %d", seed)
		require.Zero(t, p.refused, "seed %d", seed)
	}
	require.Greater(t, advised, 30)
}

func TestAProposalDoesNotOvertakeAHint(t *testing.T) {
	advised := 0
	for seed := range uint64(100) {
		m, _ := drawCostly(seed)
		solutions := sketch.Enumerate(m)
		if len(solutions) == 0 {
			continue
		}
		hint := m.Vars()[0].Eq(solutions[int(seed)%len(solutions)][0])
		r := walktest.NewRun(t, m, walk.Options{Seed: seed, Hint: []csp.Literal{hint}})
		w, err := newGeneral(r)
		require.NoError(t, err)
		p := w.(*hinted).general.(*turns) // as when the hint's own try has run out of patience
		p.Start()
		p.opening.began -= strategies[entryNamed("violations")].lead + 2000
		for outcome := walk.Paused; outcome != walk.Solved; {
			r.PauseAt = r.Stats.Nodes + 1
			outcome = p.Next()
			require.NoError(t, r.Err)
			require.NotEqual(t, walk.Exhausted, outcome, "seed %d", seed)
		}
		require.True(t, r.SolutionOf(p).Satisfies(hint), "seed %d", seed)
		if p.opening.spent > 0 {
			advised++
		}
	}
	require.Greater(t, advised, 30)
}

func TestViolationSearchRetiresWhereItGainsNothing(t *testing.T) {
	m := csp.NewModel()
	x := m.IntVars("x", 4, csp.Range(0, 9))
	m.Add(csp.Func(func([]int) bool { return false }, x...))
	m.MinimizeSum(csp.Sum(x...))
	r := walktest.NewRun(t, m, walk.Options{})
	r.Begin(walk.Query{Optimise: true}, r.Stop)
	r.PauseAt = math.MaxInt64
	w, err := newGeneral(r)
	require.NoError(t, err)
	w.Start()
	s, err := strategies[entryNamed("violations")].start(w.(*turns))
	require.NoError(t, err)
	require.True(t, s.run(turnWork))
	require.False(t, s.run(10*turnWork))
}

func TestAnExchangeLetsAFirstDescentEnd(t *testing.T) {
	m := csp.NewModel()
	x := m.IntVars("x", 200, csp.Range(0, 199))
	m.Add(csp.AllDifferent(x...))
	m.Minimize(x[0])
	r := walktest.NewRun(t, m, walk.Options{})
	r.Optimise, r.Bound, r.PauseAt = true, walk.NoBound, math.MaxInt64
	w, err := newGeneral(r)
	require.NoError(t, err)
	all := w.(*turns)
	all.Start()
	p := newProver(all, "search", all.main)
	for range 1000 {
		p.run(1000)
		if all.pool.look().incumbent != nil {
			return
		}
		p.exchanged = -2 * exchangeWork // as when its nodes are slow
	}
	t.Fatal("no solution")
}

func TestTheRelaxationAloneSolvesOrRefutes(t *testing.T) {
	solved, refuted := 0, 0
	for seed := range uint64(400) {
		m, _ := drawCostly(seed)
		assumed := m.Vars()[0].Ne(int(seed % 5))
		r := walktest.NewRun(t, m, walk.Options{Seed: seed}, assumed)
		w, err := newGeneral(r)
		require.NoError(t, err)
		p := w.(*turns)
		p.Start()
		r.PauseAt = math.MaxInt64
		f := newFeasible(p.task(nil))
		if f == nil {
			continue
		}
		proposal, state := f.Run(heuristic.Target{}, math.MaxInt32)
		solvable := slices.ContainsFunc(sketch.Enumerate(m), func(values []int) bool { return csp.NewSolution(m, values).Satisfies(assumed) })
		require.Equal(t, solvable, state != heuristic.Refuted, "seed %d", seed)
		if solvable {
			require.True(t, proposal != nil && p.confirm(proposal), "seed %d", seed)
			solved++
		} else {
			refuted++
		}
	}
	require.Greater(t, solved, 100)
	require.Greater(t, refuted, 5)
}

// Each order is loaded on the ships in any shares, and together they weigh a little more than the ships carry.
func TestTheRelaxationRefutesWhatLearningCannotCount(t *testing.T) {
	const orders, ships, capacity = 30, 9, 1000
	m, random, total := csp.NewModel(), rand.New(rand.NewPCG(1, 1)), 0
	loads := make([]csp.Expr, ships)
	for order := range orders {
		weight := 2 + random.IntN(3)
		amount := ships*capacity/orders/weight + 1
		if order == orders-1 {
			amount = (ships*capacity-total)/weight + 1
		}
		shares := m.IntVars("share", ships, csp.Range(0, amount))
		m.Add(csp.Sum(shares...).Eq(int64(amount)))
		for ship, share := range shares {
			loads[ship] = loads[ship].Plus(int64(weight), share)
		}
		total += weight * amount
	}
	for _, load := range loads {
		m.Add(load.Le(capacity))
	}
	r := walktest.NewRun(t, m, walk.Options{})
	w, err := newGeneral(r)
	require.NoError(t, err)
	w.Start()
	for outcome := walk.Paused; outcome != walk.Exhausted; outcome = w.Next() {
		r.PauseAt = r.Stats.Nodes + walk.NodesPerTurn
		require.Equal(t, walk.Paused, outcome)
		require.Less(t, w.Work(), int64(500*turnWork))
	}
}

// The general search soon moves to an engine for the values that the assumptions leave, which is far smaller.
func TestTheOpeningAndAHintOutliveARecompile(t *testing.T) {
	for _, hinted := range []bool{false, true} {
		m, way, below := sketch.Trap(8, 63, 20, 0)
		m.Add(csp.Sum(m.Vars()...).Ge(1))
		options := walk.Options{}
		if hinted {
			options.Hint, below = below, nil
		}
		r := walktest.NewRun(t, m, options, below...)
		w, err := newGeneral(r)
		require.NoError(t, err)
		for solution := range walktest.Walk(t, r, w) {
			require.Less(t, solution.Value(way), 20)
			break
		}
		if p, ok := w.(*turns); ok {
			require.Less(t, len(p.main.Engine().Domains.Lower), p.sides)
			require.NotNil(t, newFeasible(p.task(nil)))
		}
	}
}
