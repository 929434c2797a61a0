package csp_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/model/sketch"
)

// A run is when a task runs, or nil if it is absent.
type run []int

func runsOf(s csp.Solution, tasks csp.Tasks) (runs []run) {
	for _, t := range tasks {
		if s.Value(t.Present) == 0 {
			runs = append(runs, nil)
		} else {
			runs = append(runs, run{s.Value(t.Start), s.Value(t.End)})
		}
	}
	return runs
}

// at lists the tasks that run at a time.
func at(runs []run, time int) (running []int) {
	for i, r := range runs {
		if r != nil && r[0] <= time && time < r[1] {
			running = append(running, i)
		}
	}
	return running
}

func TestTaskConstraintsMeanWhatTheySay(t *testing.T) {
	const end = 3
	m, horizon := csp.NewModel(), csp.Range(0, end)
	tasks := csp.Tasks{m.OptionalTask("a", horizon, csp.Range(0, 3)), m.OptionalTask("b", horizon, csp.Values(1)), m.OptionalTask("c", horizon, csp.Values(1))}
	setups := [][]int{{0, 0, 2}, {1, 0, 0}, {0, 1, 0}} // from a to c is quicker by way of b
	always := func(ok func(running []int) bool) func([]run) bool {
		return func(runs []run) bool {
			return !slices.ContainsFunc(slices.Collect(horizon.All()), func(time int) bool { return !ok(at(runs, time)) })
		}
	}
	apart := always(func(running []int) bool { return len(running) < 2 })
	present := func(runs []run) []run {
		return slices.DeleteFunc(slices.Clone(runs), func(r run) bool { return r == nil })
	}
	cases := []struct {
		csp.Constraint
		holds func([]run) bool
	}{
		{tasks[0].Before(tasks[1], 1), func(r []run) bool { return r[0] == nil || r[1] == nil || r[0][1]+1 <= r[1][0] }},
		{tasks[0].OneOf(tasks[1:]), func(r []run) bool { return slices.EqualFunc(present(r[:1]), present(r[1:]), slices.Equal) }},
		{tasks[0].Spans(tasks[1:]), func(r []run) bool {
			times := slices.Concat(r[1:]...)
			return len(times) == 0 && r[0] == nil || len(times) > 0 && slices.Equal(r[0], run{slices.Min(times), slices.Max(times)})
		}},
		{tasks.NoOverlap(), apart},
		{tasks.Cumulative([]csp.Var{m.Const(2), m.Const(1), m.Const(1)}, m.Const(2)), always(func(running []int) bool { return len(running) < 2 || running[0] != 0 })},
		{tasks.NoOverlapWithSetups(setups), func(r []run) bool {
			last := -1
			for time := range end {
				for _, next := range at(r, time) {
					if last >= 0 && next != last && r[last][1]+setups[last][next] > time {
						return false
					}
					last = next
				}
			}
			return apart(r)
		}},
	}
	schedules := sketch.Enumerate(m)
	require.Len(t, schedules, (10+4*4*4)*(3+3)*(3+3), "a present task lies within the horizon")
	for _, values := range schedules {
		s := csp.NewSolution(m, values)
		for _, c := range cases {
			if runs := runsOf(s, tasks); c.holds(runs) != s.Satisfies(c.Constraint) {
				require.Fail(t, "wrong", "%s on %v", csp.Describe(c.Constraint), runs)
			}
		}
	}
}

func TestTaskNeverCrossesAGap(t *testing.T) {
	random := rand.New(rand.NewPCG(22, 1))
	subset := func(lo, hi int) csp.Domain {
		return csp.Values(slices.DeleteFunc(slices.Collect(csp.Range(lo, hi).All()), func(int) bool { return random.IntN(3) == 0 })...)
	}
	for trial := range 400 {
		horizon, durations, optional := subset(-2, trial%12-3), subset(trial%3, 3), random.IntN(2) == 0
		want, got := map[string]bool{}, map[string]bool{}
		for start := range horizon.All() {
			for duration := range durations.All() {
				if during := csp.Range(start, start+duration); during.Intersect(horizon).Size() == during.Size() {
					want[fmt.Sprint(run{start, start + duration})] = true
				}
			}
		}
		m := csp.NewModel()
		add := m.Task
		if optional {
			add, want[fmt.Sprint(run{})] = m.OptionalTask, true
		}
		task := add("t", horizon, durations)
		require.NoError(t, m.Err())
		for _, values := range sketch.Enumerate(m) {
			got[fmt.Sprint(runsOf(csp.NewSolution(m, values), csp.Tasks{task})[0])] = true
		}
		require.Equal(t, want, got, "horizon %v, durations %v", horizon, durations)
	}
}

func TestRectanglesOverlapWhenTheyShareASquare(t *testing.T) {
	m := csp.NewModel()
	v := m.IntVars("v", 6, csp.Range(0, 2))
	c := csp.Rectangles{{X: v[0], Y: v[1], Width: v[2], Height: m.Const(2)}, {X: v[3], Y: v[4], Width: m.Const(1), Height: v[5]}}.NoOverlap()
	for _, values := range sketch.Enumerate(m) {
		shared := false
		for y := values[4]; y < values[4]+values[5]; y++ {
			shared = shared || values[0] <= values[3] && values[3] < values[0]+values[2] && (y == values[1] || y == values[1]+1)
		}
		require.Equal(t, !shared, csp.NewSolution(m, values).Satisfies(c), values)
	}
}

func TestMistakesInTasks(t *testing.T) {
	day := csp.Range(0, 9)
	for want, build := range map[string]func(*csp.Model, csp.Task){
		"a duration can be negative":   func(m *csp.Model, _ csp.Task) { m.Task("t", day, csp.Range(-1, 1)) },
		"a duration is negative":       func(m *csp.Model, a csp.Task) { m.Alternatives("ways", a, 1, -1) },
		"has no Present":               func(m *csp.Model, a csp.Task) { m.Add(a.Before(csp.Task{Start: a.Start}, 0)) },
		"other than 0 or 1":            func(m *csp.Model, a csp.Task) { a.Present = a.Start; m.Add(csp.Tasks{a}.NoOverlap()) },
		"0 rows of set-up times for 1": func(m *csp.Model, a csp.Task) { m.Add(csp.Tasks{a}.NoOverlapWithSetups(nil)) },
		"2 set-up times in a row":      func(m *csp.Model, a csp.Task) { m.Add(csp.Tasks{a}.NoOverlapWithSetups([][]int{{0, 0}})) },
		"a set-up time is negative":    func(m *csp.Model, a csp.Task) { m.Add(csp.Tasks{a}.NoOverlapWithSetups([][]int{{-1}})) },
		"0 demands for 1 tasks":        func(m *csp.Model, a csp.Task) { m.Add(csp.Tasks{a}.Cumulative(nil, a.Start)) },
		"a height can be negative": func(m *csp.Model, a csp.Task) {
			m.Add(csp.Rectangles{{X: a.Start, Y: a.Start, Width: a.Start, Height: a.Start.Neg()}}.NoOverlap())
		},
	} {
		m := csp.NewModel()
		build(m, m.Task("a", day, csp.Values(2)))
		assert.ErrorContains(t, m.Err(), want)
	}
}
