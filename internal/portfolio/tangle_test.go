package portfolio

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/model/sketch"
)

// drawTangle draws a schedule such as no shop has. Its starts are constants or views, which may
// repeat, run backwards, be large, or equal another time while their task is present.
func drawTangle(seed uint64) (m *csp.Model, goal csp.Var) {
	s := &sketch.Sketch{Rand: rand.New(rand.NewPCG(seed, 17)), Model: csp.NewModel()}
	m = s.Model
	origin := []int{0, 0, -3, csp.MaxValue/2 - 20}[s.IntN(4)]
	times, presences := m.IntVars("time", 3, csp.Range(origin, origin+3)), m.BoolVars("present", 2)
	length, goal := m.IntVar("length", csp.Values(s.IntN(2), 2)), m.IntVar("goal", csp.Range(origin, origin+7))
	s.Vars = presences
	time := func() csp.Var { return times[s.IntN(len(times))] }
	start := func() csp.Var {
		switch s.IntN(8) {
		case 0:
			return m.Const(origin + s.IntN(5))
		case 1, 2:
			return time().Plus(-origin).Neg().Plus(origin + 3)
		}
		return time().Plus(s.IntN(3))
	}
	for range 1 + s.IntN(2) {
		tasks := make(csp.Tasks, 2+s.IntN(2))
		for i := range tasks {
			t := csp.Task{Start: start(), Duration: m.Const(1 + s.IntN(3)), Present: m.Const(1)}
			if s.IntN(5) == 0 {
				t.Duration = length
			}
			if s.IntN(3) > 0 {
				t.Present = presences[s.IntN(2)]
				if s.IntN(2) == 0 {
					m.Add(csp.Implies(t.Present.True(), csp.Equal(t.Start, start())))
				}
			}
			tasks[i] = t
		}
		m.Add([]csp.Constraint{tasks.NoOverlap(), tasks.NoOverlapWithSetups(s.Setups(len(tasks))), tasks.Cumulative(s.Amounts(len(tasks)), m.Const(2))}[s.IntN(3)])
	}
	for range 2 + s.IntN(3) {
		m.Add([]csp.Constraint{
			csp.LessEqual(time().Plus(s.IntN(5)), goal), csp.LessEqual(time().Plus(s.IntN(5)), goal), csp.LessEqual(start(), start()),
			csp.Sum(time(), length, goal.Neg()).Le(0), csp.Max([]csp.Var{start().Plus(1), start().Plus(2)}, goal),
			csp.Sum(presences...).Eq(1), presences[0].True(), csp.Or(presences[0].True(), goal.Ge(origin+6)),
		}[s.IntN(8)])
	}
	m.Minimize(goal)
	return m, goal
}

func TestEachStrategyAloneAgreesWithBruteForceOnTangledSchedules(t *testing.T) {
	feasible := 0
	for seed := range uint64(150) {
		m, goal := drawTangle(seed)
		best := int64(math.MaxInt64)
		for _, values := range sketch.Enumerate(m) {
			best = min(best, int64(csp.NewSolution(m, values).Value(goal)))
		}
		if best != math.MaxInt64 {
			feasible++
		}
		for _, name := range []string{"search", "relaxation", "schedules"} {
			reached, proved := runAlone(t, m, entryNamed(name), best, seed, 300)
			require.False(t, proved && reached != best, "seed %d, %s", seed, name)
		}
	}
	require.Greater(t, feasible, 50)
}

// Two tasks of 3 need goal ≥ -2. Each start is a time run backwards, and that time has a twin while the task is present.
func TestTheRelaxationDoesNotTakeAStartForItsMirrorImage(t *testing.T) {
	m := csp.NewModel()
	goal := m.IntVar("goal", csp.Range(-5, 5))
	var tasks csp.Tasks
	for range 2 {
		time, twin, present := m.IntVar("time", csp.Range(-5, 0)), m.IntVar("twin", csp.Range(-5, 0)), m.BoolVar("present")
		m.Add(csp.LessEqual(time, goal), csp.Implies(present.True(), csp.Equal(time, twin)), csp.Or(present.True(), goal.Ge(0)))
		tasks = append(tasks, csp.Task{Start: time.Neg().Plus(10), Duration: m.Const(3), Present: present})
	}
	m.Add(tasks.NoOverlap())
	m.Minimize(goal)
	reached, proved := runAlone(t, m, entryNamed("relaxation"), -2, 0, 300)
	require.False(t, proved && reached != -2)
}
