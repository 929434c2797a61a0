package portfolio

import (
	"math"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/csp"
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
