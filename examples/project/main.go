// Project plans the building of a house, in days from a Monday. Crews rest at weekends, concrete
// cures through them, and the crane is away for a week. Each day past a due date has its price.
//
//	go run ./examples/project [-svg FILE]
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"os"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/examples/internal/demo"
	"github.com/whittle/whittle/search"
)

type job struct {
	name       string
	days       int
	workers    int // with none, it goes on through weekends
	crane      bool
	after      []string
	due, price int
}

const horizon, workers = 120, 5

var (
	craneAway = csp.Range(21, 27)
	jobs      = []job{
		{name: "digging", days: 3, workers: 3},
		{name: "drains", days: 4, workers: 2, after: []string{"digging"}},
		{name: "foundations", days: 4, workers: 4, after: []string{"digging"}},
		{name: "curing", days: 5, after: []string{"foundations"}},
		{name: "walls", days: 6, workers: 4, after: []string{"curing"}},
		{name: "garage", days: 5, workers: 2, crane: true, after: []string{"curing"}, due: 19, price: 40},
		{name: "roof", days: 4, workers: 3, crane: true, after: []string{"walls"}, due: 30, price: 100},
		{name: "windows", days: 3, workers: 2, after: []string{"walls"}},
		{name: "plumbing", days: 6, workers: 2, after: []string{"walls", "drains"}},
		{name: "wiring", days: 5, workers: 2, after: []string{"roof"}},
		{name: "plaster", days: 4, workers: 3, after: []string{"windows", "plumbing", "wiring"}},
		{name: "drying", days: 6, after: []string{"plaster"}},
		{name: "garden", days: 7, workers: 2, after: []string{"garage", "drains"}, due: 45, price: 10},
		{name: "painting", days: 4, workers: 2, after: []string{"drying"}, due: 53, price: 200},
	}
)

// A site is the model, with what is needed to read a plan from it.
type site struct {
	*csp.Model
	tasks    csp.Tasks
	weekends csp.Domain
}

func newSite() (site, error) {
	m := csp.NewModel()
	s := site{Model: m, weekends: m.Repeat(csp.Values(5, 6), 7, horizon)}
	var lifts csp.Tasks
	var crews []csp.Var
	named := map[string]csp.Task{}
	for _, j := range jobs {
		task := m.PausingTask(j.name, csp.Range(0, horizon), j.days, s.breaksOf(j))
		for _, name := range j.after {
			earlier, ok := named[name]
			if !ok {
				return s, fmt.Errorf("%s comes after %q, which is not listed before it", j.name, name)
			}
			m.Add(earlier.Before(task, 0))
		}
		if j.crane {
			lifts = append(lifts, task)
		}
		if j.price > 0 {
			m.WishAtMost(fmt.Sprintf("%s by day %d", j.name, j.due), int64(j.price), task.End, int64(j.due))
		}
		named[j.name], s.tasks, crews = task, append(s.tasks, task), append(crews, m.Const(j.workers))
	}
	m.Add(s.tasks.Cumulative(crews, m.Const(workers)), lifts.NoOverlap(), lifts.Avoid(craneAway))
	return s, m.Err()
}

func (s site) breaksOf(j job) csp.Domain {
	if j.workers == 0 {
		return csp.Domain{}
	}
	return s.weekends
}

func (s site) chart(plan csp.Solution) demo.Gantt {
	const green, blue = 1, 7
	chart := demo.Gantt{Breaks: s.weekends, Due: map[int]int{},
		Caption: "A bar gives its workers, and is pale while they rest. Blue needs the crane. ▼ is a due date."}
	for i, j := range jobs {
		bar := demo.Bar{Row: i, Start: plan.Value(s.tasks[i].Start), End: plan.Value(s.tasks[i].End),
			Colour: green, Label: fmt.Sprint(j.workers), Title: j.name, Pauses: s.breaksOf(j)}
		if j.crane {
			bar.Colour = blue
		}
		if j.price > 0 {
			chart.Due[i] = j.due
		}
		chart.Rows, chart.Bars = append(chart.Rows, j.name), append(chart.Bars, bar)
	}
	chart.Rows = append(chart.Rows, "crane")
	chart.Bars = append(chart.Bars, demo.Bar{Row: len(jobs), Start: craneAway.Min(), End: craneAway.Max() + 1, Label: "away", Title: "no crane"})
	return chart
}

func main() {
	picture := flag.String("svg", "", "draw a Gantt chart in this `file`")
	flag.Parse()
	s, err := newSite()
	if err != nil {
		log.Fatal(err)
	}
	result, err := search.Solve(context.Background(), s.Model, search.Options{})
	if err != nil {
		log.Fatal(err)
	}
	if result.Status == search.None {
		log.Fatalf("no plan fits in %d days", horizon)
	}
	plan := result.Solution
	for i, j := range jobs {
		fmt.Printf("%-12s %3d to %3d\n", j.name, plan.Value(s.tasks[i].Start), plan.Value(s.tasks[i].End))
	}
	fmt.Println(result.Status, "at a cost of", result.Standing.Best)
	for _, broken := range plan.BrokenWishes() {
		fmt.Printf("%s is missed by %d, which costs %d\n", broken.Name, broken.By, broken.Cost)
	}
	if *picture == "" {
		return
	}
	if err := os.WriteFile(*picture, []byte(s.chart(plan).SVG()), 0o666); err != nil {
		log.Fatal(err)
	}
}
