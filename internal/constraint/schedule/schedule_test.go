package schedule_test

import (
	"flag"
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/constraint/schedule"
	"github.com/whittle/whittle/internal/kernel/store"
	"github.com/whittle/whittle/propagate"
	"github.com/whittle/whittle/propagate/propagatetest"
)

var effort = flag.Int("effort", 1, "multiplies the number of random cases for each constraint")

type gen = *propagatetest.Case

// size is a constant in lo..hi, and now and then a variable, which may be 0.
func size(c gen, lo, hi int) csp.Var {
	switch value := lo + c.Rand.IntN(hi-lo+1); c.Rand.IntN(10) {
	case 0:
		return c.Model.IntVar("size", csp.Values(0, value))
	case 1:
		return c.Var(value-1, value)
	default:
		return c.Model.Const(value)
	}
}

func sizes(c gen, n, hi int) (vars []csp.Var) {
	for range n {
		vars = append(vars, size(c, 1, hi))
	}
	return vars
}

func tasks(c gen, n, longest int) (all csp.Tasks) {
	for _, duration := range sizes(c, n, longest) {
		release := c.Rand.IntN(2 * n)
		t := csp.Task{Start: c.Var(release-2, release+c.Rand.IntN(3)), Duration: duration, Present: c.Model.Const(1)}
		if c.Rand.IntN(3) == 0 {
			t.Present = c.Var(0, 1)
		}
		all = append(all, t)
	}
	return all
}

var kinds = map[string]func(gen) csp.Constraint{
	"no overlap": func(c gen) csp.Constraint { return tasks(c, 4, 3).NoOverlap() },
	"set-ups": func(c gen) csp.Constraint {
		n := 3 + c.Rand.IntN(2)
		times := make([]int, n*n)
		for i := range times {
			times[i] = []int{0, 0, 1, 2, 5}[c.Rand.IntN(5)]
		}
		return tasks(c, n, 2).NoOverlapWithSetups(slices.Collect(slices.Chunk(times, n)))
	},
	"cumulative": func(c gen) csp.Constraint { return tasks(c, 4, 6).Cumulative(sizes(c, 4, 3), size(c, 3, 4)) },
	"crowded cumulative": func(c gen) csp.Constraint {
		var all csp.Tasks
		for i, duration := range sizes(c, 5, 3) {
			all = append(all, csp.Task{Start: c.Var(0, 1+i/2), Duration: duration, Present: c.Model.Const(1)})
		}
		all[4].Present = c.Var(0, 1)
		return all.Cumulative(append(sizes(c, 2, 2), slices.Repeat([]csp.Var{c.Model.Const(1)}, 3)...), c.Model.Const(2+c.Rand.IntN(2)))
	},
	"rectangles": func(c gen) csp.Constraint {
		var all csp.Rectangles
		for range 3 {
			all = append(all, csp.Rectangle{X: c.Var(-1, 1), Y: c.Var(0, 2), Width: size(c, 1, 3), Height: size(c, 1, 2)})
		}
		return all.NoOverlap()
	},
}

func TestAgainstBruteForce(t *testing.T) {
	defer func(usual store.Bytes) { store.Budget = usual }(store.Budget)
	for _, store.Budget = range []store.Bytes{store.Budget, 0} {
		for name, build := range kinds {
			t.Run(fmt.Sprint(name, " with a budget of ", store.Budget), func(t *testing.T) {
				require.NoError(t, propagatetest.Check(build, propagatetest.Options{Cases: 25 * *effort}))
			})
		}
	}
}

// A span is a task's earliest and latest start, its duration and its demand.
type span struct{ from, to, duration, demand int }

// Each case is one that the rules before it leave alone. The last task's start is narrowed.
func TestEachRuleNarrows(t *testing.T) {
	for name, c := range map[string]struct {
		tasks    []span
		capacity int
		want     csp.Domain
	}{
		"edge finding":            {[]span{{1, 5, 3, 1}, {1, 5, 3, 1}, {0, 20, 3, 1}}, 1, csp.Range(7, 20)},
		"detectable precedences":  {[]span{{0, 14, 11, 1}, {1, 17, 10, 1}, {14, 30, 5, 1}}, 1, csp.Range(21, 30)},
		"not last":                {[]span{{0, 14, 11, 1}, {1, 17, 10, 1}, {0, 18, 2, 1}}, 1, csp.Range(0, 15)},
		"time-table edge finding": {[]span{{0, 2, 2, 1}, {0, 2, 2, 1}, {0, 2, 2, 1}, {0, 2, 2, 1}, {0, 20, 3, 1}}, 2, csp.Range(4, 20)},
	} {
		m := csp.NewModel()
		var all csp.Tasks
		var demands []csp.Var
		for _, s := range c.tasks {
			all, demands = append(all, m.Task("t", csp.Range(s.from, s.to+s.duration), csp.Values(s.duration))), append(demands, m.Const(s.demand))
		}
		if c.capacity == 1 {
			m.Add(all.NoOverlap())
		} else {
			m.Add(all.Cumulative(demands, m.Const(c.capacity)))
		}
		require.Equal(t, c.want.String(), narrowed(t, m, all[len(all)-1].Start).String(), name)
	}
}

func TestATaskWithNoRoomIsAbsent(t *testing.T) {
	m, day := csp.NewModel(), csp.Range(0, 8)
	extra := m.OptionalTask("extra", day, csp.Values(3))
	m.Add(csp.Tasks{m.Task("a", day, csp.Values(3)), m.Task("b", day, csp.Values(3)), extra}.NoOverlap())
	require.Equal(t, csp.Values(0).String(), narrowed(t, m, extra.Present).String())
}

func narrowed(t *testing.T, m *csp.Model, x csp.Var) csp.Domain {
	e, err := propagate.NewEngine(m)
	require.NoError(t, err)
	n, err := e.Narrow(t.Context())
	require.NoError(t, err)
	require.Nil(t, n.Failure)
	return n.Domain(x)
}

func TestCoversAgainstBruteForce(t *testing.T) {
	defer schedule.CoverAnyHorizon()()
	for _, name := range []string{"cumulative", "crowded cumulative"} {
		require.NoError(t, propagatetest.Check(kinds[name], propagatetest.Options{Cases: 25 * *effort}), name)
	}
}
