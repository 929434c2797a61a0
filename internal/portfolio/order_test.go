package portfolio

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/csp"
)

// Three chains of fifty tasks share room for two. The last chain's tasks take twice as long,
// so it has the least slack, and the shortest schedule never lets it wait.
func TestTheMostUrgentTaskGoesFirst(t *testing.T) {
	m, horizon := csp.NewModel(), csp.Range(0, 999)
	makespan := m.IntVar("makespan", horizon)
	var tasks csp.Tasks
	var demands []csp.Var
	for _, duration := range []int{1, 1, 2} {
		for i := range 50 {
			task := m.Task("task", horizon, csp.Values(duration))
			if i > 0 {
				m.Add(tasks[len(tasks)-1].Before(task, 0))
			}
			m.Add(csp.LessEqual(task.End, makespan))
			tasks, demands = append(tasks, task), append(demands, m.Const(1))
		}
	}
	m.Add(tasks.Cumulative(demands, m.Const(2)))
	m.Minimize(makespan)
	reached, _ := runAlone(t, m, entryNamed("schedules"), 100, 0, turnWork)
	require.EqualValues(t, 100, reached)
}

// A search that branches towards a solution needs the Booleans of pairs of tasks, which a list's solution lacks.
func TestNeighbourhoodsCompleteAListsSolution(t *testing.T) {
	m := csp.NewModel()
	var tasks csp.Tasks
	for i := range 6 {
		tasks = append(tasks, m.Task("task", csp.Range(0, 99), csp.Values(2)))
		m.WishAtMost("early", 1, tasks[i].End, 0)
	}
	m.Add(tasks.NoOverlap())
	p := startTurns(t, m, 0)
	for _, name := range []string{"schedules", "neighbourhoods"} {
		s, err := strategies[entryNamed(name)].start(p)
		require.NoError(t, err)
		s.run(turnWork / 10)
		now := checkPool(t, p, 2+4+6+8+10+12, name)
		require.Equal(t, "schedules", now.finder)
		require.Equal(t, name == "neighbourhoods", len(now.incumbent) == len(p.main.Bounds()))
	}
}
