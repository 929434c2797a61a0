package search

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/model/sketch"
)

// requireEachOnce compares every way of listing with brute force, where solutions that show alike are one.
func requireEachOnce(t *testing.T, m *csp.Model, options Options, show func(csp.Solution) string, assume ...csp.Literal) {
	t.Helper()
	want := map[string]int{}
	for _, values := range sketch.Enumerate(m, assume...) {
		want[show(csp.NewSolution(m, values))] = 1
	}
	s, got := solverFor(t, m, options), map[string]int{}
	for solution := range s.Solutions(t.Context(), assume...) {
		require.NoError(t, m.Check(solution))
		got[show(solution)]++
	}
	require.Equal(t, want, got)
	require.True(t, s.Complete())
	require.EqualValues(t, len(want), s.Stats().Solutions)

	count, err := s.Count(t.Context(), 3, assume...)
	require.NoError(t, err)
	require.EqualValues(t, min(len(want), 3), count)
	result, err := s.Check(t.Context(), assume...)
	require.NoError(t, err)
	require.Equal(t, []Status{None, Unique, Multiple}[min(len(want), 2)], result.Status)

	parts, err := Split(t.Context(), m, 20, assume...)
	require.NoError(t, err)
	total := int64(0)
	for _, part := range parts {
		count, err := s.Count(t.Context(), 0, append(part, assume...)...)
		require.NoError(t, err)
		total += count
	}
	require.EqualValues(t, len(want), total)
}

func TestAuxiliaryVariablesDoNotMultiplySolutions(t *testing.T) {
	withoutHeadStart(t)
	for seed := range uint64(120) {
		s := sketch.New(seed)
		s.Model.Add(s.Constraint(0), s.Simple())
		var shown []csp.Var
		for _, x := range s.Vars {
			if s.IntN(2) == 0 {
				s.Model.MarkAuxiliary(x.Neg())
			} else {
				shown = append(shown, x)
			}
		}
		if seed%4 == 0 { // so many repeats that the search starts over
			s.Model.MarkAuxiliary(s.Model.IntVar("free", csp.Range(1, 40)))
		}
		options := Options{Algorithm: []Algorithm{Auto, Auto, MAC, Auto, Brute, Backtracking, Backjumping, Auto, ForwardChecking}[seed%9], Workers: 1 + s.IntN(2)}
		requireEachOnce(t, s.Model, options, func(solution csp.Solution) string { return fmt.Sprint(solution.Values(shown)) }, s.Literal())
	}
}

func TestAnAbsentTaskCountsOnce(t *testing.T) {
	for seed := range uint64(40) {
		random, m := rand.New(rand.NewPCG(seed, 2)), csp.NewModel()
		day := csp.Union(csp.Range(0, 2), csp.Range(3+random.IntN(2), 5))
		tasks := csp.Tasks{m.OptionalTask("a", day, csp.Range(1, 1+random.IntN(2))), m.OptionalTask("b", day, csp.Values(random.IntN(4)))}
		for _, c := range []csp.Constraint{
			tasks.NoOverlap(), tasks[0].Before(tasks[1], 0), csp.Equal(tasks[0].Present, tasks[1].Present),
			tasks[0].Start.Ge(2), csp.Less(tasks[1].End, tasks[0].End), // these bind an absent task's times too
		} {
			if random.IntN(3) == 0 {
				m.Add(c)
			}
		}
		if seed%8 == 0 { // so many repeats that the search starts over
			m.MarkAuxiliary(m.IntVar("free", csp.Range(1, 100)))
		}
		requireEachOnce(t, m, Options{Workers: 1 + random.IntN(2)}, func(s csp.Solution) (text string) {
			for _, task := range tasks {
				if s.Value(task.Present) == 1 {
					text += fmt.Sprint(s.Value(task.Start), s.Value(task.End))
				}
				text += ";"
			}
			return text
		})
	}
}

func TestASkippedStopCountsOnce(t *testing.T) {
	m := csp.NewModel()
	vans := m.Routes("vans", 3, 1, 2)
	vans.Load("load", []int{0, 1, 1}, 5)
	vans.Time("time", [][]int{{0, 1, 1}, {1, 0, 1}, {1, 1, 0}}, []csp.Domain{csp.Range(0, 9), csp.Range(1, 2), csp.Range(1, 2)})
	count, err := solverFor(t, m, Options{}).Count(t.Context(), 0)
	require.NoError(t, err)
	require.EqualValues(t, 1+2+2+2*2+2, count) // neither; one, at either time; both apart; both together, in either order
}

func TestAbsentTasksWithVastHorizonsAreCountedWithLittleWork(t *testing.T) {
	m := csp.NewModel()
	for range 5 {
		task := m.OptionalTask("t", csp.Range(0, 1_000_000), csp.Range(1, 1000))
		m.Add(csp.Implies(task.Present.True(), task.End.Le(2))) // 0-1, 0-2 or 1-2
	}
	count, err := solverFor(t, m, Options{NodeLimit: 200_000}).Count(t.Context(), 0)
	require.NoError(t, err)
	require.EqualValues(t, 4*4*4*4*4, count)

	s := solverFor(t, m, Options{NodeLimit: 3000})
	count, err = s.Count(t.Context(), 0)
	require.ErrorIs(t, err, ErrNodeLimit)
	require.False(t, s.Complete())
	require.Less(t, count, int64(1024))
	require.EqualValues(t, 3000, s.Stats().Nodes)
}

func TestTheStackDoesNotGrowWithTheSolutions(t *testing.T) {
	for _, order := range []ValueOrder{MinValue, MaxValue, RandomValue} {
		m := csp.NewModel()
		m.IntVar("x", csp.Range(1, 3000))
		m.MarkAuxiliary(m.IntVar("free", csp.Range(1, 1000)))
		count, callers := 0, make([]uintptr, 100)
		for range solverFor(t, m, Options{VarOrder: InputOrder, ValueOrder: order}).Solutions(t.Context()) {
			require.Less(t, runtime.Callers(0, callers), len(callers))
			count++
		}
		require.Equal(t, 3000, count)
	}
}

// A sum adds a Boolean of its own for each literal.
func TestALiteralInASumIsAsAuxiliaryAsItsVariable(t *testing.T) {
	m := csp.NewModel()
	task, spare := m.OptionalTask("t", csp.Range(0, 3), csp.Values(1)), m.IntVar("spare", csp.Range(1, 5))
	m.Add(csp.Expr{}.Add(1, task.End.Ge(2)).Add(1, spare.Eq(3)).Le(2))
	m.MarkAuxiliary(spare)
	requireEachOnce(t, m, Options{}, func(s csp.Solution) string { return fmt.Sprint(s.Value(task.Present) * s.Value(task.End)) })
}

func TestCandidatesOfAnAuxiliaryVariable(t *testing.T) {
	m := csp.NewModel()
	x := m.IntVar("x", csp.Range(1, 5))
	m.Add(x.Ne(3))
	m.MarkAuxiliary(x)
	found, err := solverFor(t, m, Options{}).Candidates(t.Context(), []csp.Var{x})
	require.NoError(t, err)
	require.Equal(t, csp.Values(1, 2, 4, 5), found[0])
}
