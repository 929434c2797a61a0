// Jobshop schedules jobs on machines to finish as early as possible. Each job
// visits the machines in its own order, and a machine does one task at a time.
//
//	go run ./examples/jobshop [-time 10s] [-svg FILE] [-instance NAME] [FILE]
//
// FILE is in the OR-Library's format or in Taillard's.
package main

import (
	"fmt"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/examples/internal/demo"
	"github.com/whittle/whittle/examples/internal/shop"
)

func model(s shop.Shop) (*csp.Model, func(csp.Solution) shop.Plan) {
	m, horizon := csp.NewModel(), csp.Range(0, s.Horizon)
	makespan := m.IntVar("makespan", horizon)
	jobs, machines := make([]csp.Tasks, len(s.Jobs)), make([]csp.Tasks, s.Machines)
	for j, job := range s.Jobs {
		for i, op := range job {
			task := m.Task(fmt.Sprintf("job%d[%d]", j, i), horizon, csp.Values(op.Times[0]))
			if i > 0 {
				m.Add(jobs[j][i-1].Before(task, 0))
			}
			jobs[j] = append(jobs[j], task)
			machines[op.Machines[0]] = append(machines[op.Machines[0]], task)
		}
		m.Add(csp.LessEqual(jobs[j][len(job)-1].End, makespan))
	}
	for _, tasks := range machines {
		m.Add(tasks.NoOverlap())
	}
	m.Minimize(makespan)

	return m, func(solution csp.Solution) shop.Plan {
		plan := make(shop.Plan, len(jobs))
		for j, job := range jobs {
			for i, task := range job {
				plan[j] = append(plan[j], shop.Step{Machine: s.Jobs[j][i].Machines[0], Start: solution.Value(task.Start), End: solution.Value(task.End)})
			}
		}
		return plan
	}
}

var example = demo.Example[shop.Shop, shop.Plan]{Sample: sample, Read: read, Model: model, Split: split}

func main() { example.Main() }
