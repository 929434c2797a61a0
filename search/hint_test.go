package search

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/model/sketch"
)

func requireHintComesFirst(t *testing.T, m *csp.Model, options Options, about ...any) {
	t.Helper()
	s := solverFor(t, m, options)
	for first := range s.Solutions(t.Context()) {
		require.NoError(t, m.Check(first))
		for _, l := range options.Hint {
			require.True(t, first.Satisfies(l), about...)
		}
		return
	}
	require.Fail(t, "no solution", about...)
}

// Each leaves out a variable that only a test defines, and one that a sum does.
func TestAFeasibleHintIsTheFirstSolutionOfRandomModels(t *testing.T) {
	withoutHeadStart(t)
	hinted := 0
	for seed := range uint64(400) {
		s := sketch.New(seed)
		m := s.Model
		m.Add(s.Constraint(0), s.Constraint(1))
		all := sketch.Enumerate(m)
		if len(all) == 0 {
			continue
		}
		hinted++
		var hint []csp.Literal
		chosen := all[s.IntN(len(all))]
		for _, i := range s.Perm(len(chosen)) {
			hint = append(hint, m.Vars()[i].Eq(chosen[i]))
		}
		rest := m.IntVar("rest", csp.Range(0, 6))
		m.Add(csp.Func(func(v []int) bool { return v[0] == (v[1]%7+7)%7 }, rest, s.View()))
		if total := m.Define("total", csp.Sum(rest, s.View())); seed%2 == 0 {
			m.Minimize(total)
		}
		for _, options := range []Options{{}, drawOptions(s), {Workers: 3}, {Workers: 2, Learning: LearningOff}, {Workers: 2, Algorithm: Algorithm(2 + s.IntN(4))}} {
			options.Hint = hint
			requireHintComesFirst(t, m, options, "seed %d, %+v", seed, options)
		}
	}
	require.Greater(t, hinted, 150)
}

// Each model comes with a poor solution, which the other strategies would soon beat.
var hintedPlans = map[string]func(r *rand.Rand, m *csp.Model) (hint []csp.Literal, cost csp.Expr){
	"900 items in bins": func(r *rand.Rand, m *csp.Model) (hint []csp.Literal, cost csp.Expr) {
		const items, bins = 900, 450
		bin, last, sizes := m.IntVars("bin", items, csp.Range(0, bins-1)), m.IntVar("last", csp.Range(0, bins-1)), make([]int, items)
		for i, place := range r.Perm(items) {
			sizes[i], hint = 20+r.IntN(55), append(hint, bin[i].Eq(place/2))
		}
		m.Add(csp.BinPacking(bin, sizes, m.IntVars("load", bins, csp.Range(0, 150))), csp.Max(bin, last))
		return hint, csp.Sum(last)
	},
	"400 stops": func(r *rand.Rand, m *csp.Model) (hint []csp.Literal, cost csp.Expr) {
		const stops, perRoute = 401, 8
		routes, travel, demands, windows := m.Routes("route", stops), make([][]int, stops), make([]int, stops), make([]csp.Domain, stops)
		for stop := range stops {
			travel[stop], demands[stop], windows[stop] = r.Perm(stops), min(stop, 1+r.IntN(9)), csp.Range(0, 9999)
			if next := stop + 1; stop%perRoute != 0 {
				hint = append(hint, routes.Next[stop].Eq(next))
			} else if stop > 0 {
				hint = append(hint, routes.Next[stop].Eq(0))
			}
		}
		routes.Load("load", demands, 100)
		routes.Time("time", travel, windows)
		return hint, routes.Cost(travel)
	},
	"600 tasks": func(r *rand.Rand, m *csp.Model) (hint []csp.Literal, cost csp.Expr) {
		var tasks csp.Tasks
		end := m.IntVar("end", csp.Range(0, 99_999))
		for _, place := range r.Perm(600) {
			task := m.Task("task", csp.Range(0, 99_999), csp.Values(1+r.IntN(9)))
			tasks, hint = append(tasks, task), append(hint, task.Start.Eq(10*place))
			m.Add(csp.LessEqual(task.End, end))
		}
		m.Add(tasks.NoOverlap())
		return hint, csp.Sum(end)
	},
}

func TestAFeasibleHintIsTheFirstSolutionOfLargePlans(t *testing.T) {
	withoutHeadStart(t)
	for name, build := range hintedPlans {
		t.Run(name, func(t *testing.T) {
			m := csp.NewModel()
			hint, cost := build(rand.New(rand.NewPCG(1, 2)), m)
			requireHintComesFirst(t, m, Options{Hint: hint})
			m.MinimizeSum(cost)
			requireHintComesFirst(t, m, Options{Hint: hint})
			requireHintComesFirst(t, m, Options{Hint: hint, Workers: 2})
		})
	}
}

// The hinted value leaves too few holes for the pigeons, which would take hours to show.
func TestAHintThatLeadsNowhereIsGivenUp(t *testing.T) {
	m := csp.NewModel()
	holes, pigeons := m.IntVar("holes", csp.Range(19, 20)), m.IntVars("pigeon", 20, csp.Range(1, 20))
	for i, p := range pigeons {
		m.Add(csp.LessEqual(p, holes))
		for _, other := range pigeons[:i] {
			m.Add(csp.Func(func(v []int) bool { return v[0] != v[1] }, p, other))
		}
	}
	result, err := Solve(t.Context(), m, Options{Hint: []csp.Literal{holes.Eq(19)}, NodeLimit: 1e6})
	require.NoError(t, err)
	require.Equal(t, Solved, result.Status)
}
