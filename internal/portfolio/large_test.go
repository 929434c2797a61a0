package portfolio

import (
	"math/rand/v2"

	"github.com/whittle/whittle/csp"
)

// LargeModels build a model of any size for each kind of strategy.
var LargeModels = map[string]func(n int) *csp.Model{
	"knapsack": func(n int) *csp.Model {
		m, list := newLarge()
		take := m.BoolVars("take", n)
		for range 3 {
			m.Add(csp.WeightedSum(list(n, 1, 1000), take).Le(200 * int64(n)))
		}
		m.MaximizeSum(csp.WeightedSum(list(n, 1, 1000), take))
		return m
	},
	"bins": func(n int) *csp.Model {
		m, list := newLarge()
		bins, last := m.IntVars("bin", n, csp.Range(0, n/2-1)), m.IntVar("last", csp.Range(0, n/2-1))
		m.Add(csp.BinPacking(bins, list(n, 20, 100), m.IntVars("load", n/2, csp.Range(0, 150))), csp.Max(bins, last))
		m.Minimize(last)
		return m
	},
	"rectangles": func(n int) *csp.Model {
		m, list := newLarge()
		top, heights := m.IntVar("top", csp.Range(0, 20*n)), list(n, 1, 20)
		var all csp.Rectangles
		for i, width := range list(n, 1, 20) {
			x, y := m.IntVar("x", csp.Range(0, 100-width)), m.IntVar("y", csp.Range(0, 20*n))
			all = append(all, csp.Rectangle{X: x, Y: y, Width: m.Const(width), Height: m.Const(heights[i])})
			m.Add(csp.LessEqual(y.Plus(heights[i]), top))
		}
		m.Add(all.NoOverlap())
		m.Minimize(top)
		return m
	},
	"tasks": func(n int) *csp.Model {
		const perJob = 10
		m, list := newLarge()
		end, machineOf := m.IntVar("end", csp.Range(0, 20*n)), list(n, 0, perJob-1)
		var all csp.Tasks
		var machines [perJob]csp.Tasks
		for i, duration := range list(n, 1, 20) {
			task := m.Task("task", end.Domain(), csp.Values(duration))
			if i%perJob > 0 {
				m.Add(all[i-1].Before(task, 0))
			}
			m.Add(csp.LessEqual(task.End, end))
			all, machines[machineOf[i]] = append(all, task), append(machines[machineOf[i]], task)
		}
		for _, tasks := range machines {
			m.Add(tasks.NoOverlap())
		}
		var demands []csp.Var
		for _, demand := range list(n, 1, 3) {
			demands = append(demands, m.Const(demand))
		}
		m.Add(all.Cumulative(demands, m.Const(25)))
		m.Minimize(end)
		return m
	},
	"routes": func(n int) *csp.Model {
		m, list := newLarge()
		routes, distances, demands := m.Routes("route", n), make([][]int, n), list(n, 1, 20)
		for i := range distances {
			distances[i] = list(n, 1, 1000)
		}
		demands[0] = 0
		routes.Load("load", demands, 150)
		m.Add(csp.Equal(routes.Vehicle[1], routes.Vehicle[2]))
		m.MinimizeSum(routes.Cost(distances))
		return m
	},
}

func newLarge() (m *csp.Model, list func(n, lo, hi int) []int) {
	r := rand.New(rand.NewPCG(1, 2))
	return csp.NewModel(), func(n, lo, hi int) []int {
		values := make([]int, n)
		for i := range values {
			values[i] = lo + r.IntN(hi-lo+1)
		}
		return values
	}
}
