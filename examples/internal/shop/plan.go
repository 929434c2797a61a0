package shop

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/whittle/whittle/examples/internal/demo"
)

// A Plan is the steps of each job.
type Plan [][]Step

// A Step is where and when an operation is done.
type Step struct{ Machine, Start, End int }

// String gives a line to each job.
func (p Plan) String() string {
	var out strings.Builder
	for j, job := range p {
		fmt.Fprintf(&out, "job %d:", j)
		for _, step := range job {
			fmt.Fprintf(&out, "  m%d %d-%d", step.Machine, step.Start, step.End)
		}
		out.WriteByte('\n')
	}
	return out.String()
}

// SVG draws a Gantt chart, with a row for each machine and a colour for each job.
func (p Plan) SVG() string {
	var chart demo.Gantt
	rows := map[int]int{}
	for _, step := range slices.Concat(p...) {
		rows[step.Machine] = 0
	}
	for row, machine := range slices.Sorted(maps.Keys(rows)) {
		rows[machine], chart.Rows = row, append(chart.Rows, fmt.Sprint("m", machine))
	}
	for j, job := range p {
		for _, step := range job {
			chart.Bars = append(chart.Bars, demo.Bar{Row: rows[step.Machine], Start: step.Start, End: step.End, Colour: j, Label: fmt.Sprint(j), Title: fmt.Sprint("job ", j)})
		}
	}
	return chart.SVG()
}
