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
