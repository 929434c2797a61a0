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
	"slices"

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
	weekends  = csp.Values(5, 6).Every(7, horizon)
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

func model() (*csp.Model, csp.Tasks) {
	m := csp.NewModel()
	var tasks, lifts csp.Tasks
	var crews []csp.Var
	for _, j := range jobs {
		breaks := weekends
		if j.workers == 0 {
			breaks = csp.Domain{}
		}
		task := m.PausingTask(j.name, csp.Range(0, horizon), j.days, breaks)
		for i, earlier := range tasks {
			if slices.Contains(j.after, jobs[i].name) {
				m.Add(earlier.Before(task, 0))
			}
		}
		if j.crane {
			lifts = append(lifts, task)
		}
		if j.price > 0 {
			m.WishAtMost(fmt.Sprintf("%s by day %d", j.name, j.due), int64(j.price), task.End, int64(j.due))
		}
		tasks, crews = append(tasks, task), append(crews, m.Const(j.workers))
	}
	m.Add(tasks.Cumulative(crews, m.Const(workers)), lifts.NoOverlap(), lifts.Avoid(craneAway))
	return m, tasks
}

func main() {
	picture := flag.String("svg", "", "draw a Gantt chart in this `file`")
	flag.Parse()
	m, tasks := model()
	result, err := search.Solve(context.Background(), m, search.Options{})
	if err != nil {
		log.Fatal(err)
	}
	chart := demo.Gantt{Breaks: weekends}
	for i, j := range jobs {
		start, end := result.Solution.Value(tasks[i].Start), result.Solution.Value(tasks[i].End)
		fmt.Printf("%-12s %3d to %3d\n", j.name, start, end)
		chart.Rows = append(chart.Rows, j.name)
		chart.Bars = append(chart.Bars, demo.Bar{Row: i, Start: start, End: end, Colour: j.workers, Label: fmt.Sprint(j.workers), Title: j.name})
	}
	fmt.Println(result.Status, "at a cost of", result.Standing.Best)
	for _, broken := range result.Solution.BrokenWishes() {
		fmt.Printf("%s is missed by %d, which costs %d\n", broken.Name, broken.By, broken.Cost)
	}
	if *picture == "" {
		return
	}
	if err := os.WriteFile(*picture, []byte(chart.SVG()), 0o666); err != nil {
		log.Fatal(err)
	}
}
