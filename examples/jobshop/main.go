// Jobshop schedules jobs on machines to finish as early as possible. Each job
// visits the machines in its own order, and a machine does one task at a time.
package main

import (
	"context"
	"fmt"
	"log"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/search"
)

type task struct{ machine, hours int }

const machines, horizon = 3, 100

var jobs = [][]task{
	{{0, 3}, {1, 2}, {2, 4}},
	{{0, 2}, {2, 3}, {1, 5}},
	{{1, 4}, {2, 2}, {0, 3}},
	{{2, 3}, {0, 5}, {1, 1}},
}

// schedule returns when each task of each job starts, and when all are done.
func schedule() (starts [][]int, done int, err error) {
	m := csp.NewModel()
	end := m.IntVar("end", csp.Range(0, horizon))
	var ofJob [][]csp.Var
	var onMachine, hours [machines][]csp.Var
	for j, job := range jobs {
		start := m.IntVars(fmt.Sprint("job", j), len(job), csp.Range(0, horizon))
		ready := m.Const(0)
		for i, t := range job {
			m.Add(csp.LessEqual(ready, start[i]))
			ready = start[i].Plus(t.hours)
			onMachine[t.machine] = append(onMachine[t.machine], start[i])
			hours[t.machine] = append(hours[t.machine], m.Const(t.hours))
		}
		m.Add(csp.LessEqual(ready, end))
		ofJob = append(ofJob, start)
	}
	for machine := range machines {
		m.Add(csp.NoOverlap(onMachine[machine], hours[machine]))
	}
	m.Minimize(end)

	result, err := search.Solve(context.Background(), m, search.Options{})
	if err != nil || result.Status == search.None {
		return nil, 0, err
	}
	for _, start := range ofJob {
		starts = append(starts, result.Solution.Values(start))
	}
	return starts, result.Solution.Value(end), nil
}

func main() {
	starts, done, err := schedule()
	if err != nil {
		log.Fatal(err)
	}
	for j, start := range starts {
		fmt.Println("job", j, "starts its tasks at", start)
	}
	fmt.Println("all done at", done)
}
