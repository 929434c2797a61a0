package verb

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/whittle/whittle/cmd/whittle/internal/draw"
	"github.com/whittle/whittle/cmd/whittle/internal/draw/console"
	"github.com/whittle/whittle/cmd/whittle/internal/input"
	"github.com/whittle/whittle/search"
)

// A comparison runs its methods one after another on each puzzle.
type comparison struct {
	*Job
	methods []method
	chart   draw.Chart

	curbsBrute bool
	noteCurb   func()
}

// maxCharted is the number of puzzles that a chart has room for.
const maxCharted = 1000

// Compare runs the lineup on each puzzle, and tabulates the work.
func Compare(ctx context.Context, j *Job, lineup Lineup) error {
	methods, err := lineup.methods()
	if err != nil {
		return err
	}
	c := &comparison{Job: j, methods: methods, chart: draw.Chart{Title: "Nodes to the first solution"}}
	c.curbsBrute = lineup.CurbsBrute
	c.noteCurb = sync.OnceFunc(func() { j.note("brute was stopped early; --timeout 0 lets it finish") })
	j.Stats, j.methodColumns = true, lineup.columns()
	if j.wanted() != 1 {
		c.chart.Title = "Nodes to find the solutions"
	}
	for _, m := range methods {
		if err := m.algorithm.needComplete("count"); err != nil && j.wanted() != 1 {
			return err
		}
		c.chart.Series = append(c.chart.Series, draw.Series{Name: m.label(j.methodColumns)})
	}
	if err := j.printHeader(); err != nil {
		return err
	}
	j.takesTurns = true
	j.admit = func(input.Item) bool {
		if len(c.chart.Categories) == maxCharted {
			j.note("a chart holds %d puzzles, so the rest are left out", maxCharted)
			j.fail(ExitStopped)
		}
		return len(c.chart.Categories) < maxCharted
	}
	err = j.eachPuzzle(ctx, c.compare)
	if err != nil || len(c.chart.Categories) == 0 {
		return err
	}
	c.liftSharedName()
	return c.chart.Print(j.Stdout)
}

// liftSharedName moves into the chart's title what all its categories start with, as in "N-Queens, n = 4".
func (c *comparison) liftSharedName() {
	categories := c.chart.Categories
	for end := strings.LastIndex(categories[0], ", "); end > 0 && len(categories) > 1; end = strings.LastIndex(categories[0][:end], ", ") {
		shared := categories[0][:end+len(", ")]
		if slices.ContainsFunc(categories, func(name string) bool { return !strings.HasPrefix(name, shared) }) {
			continue
		}
		c.chart.Title += ": " + shared[:end]
		for i := range categories {
			categories[i] = categories[i][len(shared):]
		}
		return
	}
}

// compare prints an outcome for each method, or else the one that says why the puzzle is invalid.
func (c *comparison) compare(ctx context.Context, w *worker) {
	w.attempt(ctx, func(ctx context.Context) (err error) {
		w.outcome.puzzle, err = c.settled(ctx, w.outcome.puzzle)
		return err
	})
	rows := []outcome{w.outcome}
	if w.outcome.invalid == nil {
		rows = c.run(ctx, w)
	}
	switch c.Format {
	case "text":
		w.write(c.table(rows))
	case "svg":
		c.plot(rows)
	default:
		for _, row := range rows {
			(&worker{Job: c.Job, out: w.out, outcome: row}).print(true)
		}
	}
}

func (c *comparison) run(ctx context.Context, w *worker) []outcome {
	rows := make([]outcome, len(c.methods))
	for i, m := range c.methods {
		runner := worker{Job: c.Job, outcome: outcome{name: w.outcome.name, puzzle: w.outcome.puzzle, stopped: w.outcome.stopped, method: &m}}
		o, s := &runner.outcome, c.newSearcher(m.algorithm, w.cores)
		s.options.VarOrder, s.options.ValueOrder = m.varOrder, m.valueOrder
		isCurbed := c.curbsBrute && m.algorithm.complete == search.Brute && o.stopped == ""
		if isCurbed {
			s.options.NodeLimit = bruteNodes
		}
		runner.attempt(ctx, func(ctx context.Context) error {
			if c.wanted() != 1 {
				return s.count(ctx, o.puzzle, c.wanted(), o)
			}
			err := s.solve(ctx, o.puzzle, o)
			o.count = int64(len(o.answers))
			return err
		})
		if isCurbed && o.stopped != "" && o.stopped != "interrupted" {
			c.noteCurb()
		} else {
			c.record(o)
		}
		rows[i] = *o
	}
	rows[0].notes = w.outcome.notes
	plain := slices.IndexFunc(c.methods, func(m method) bool { return m.algorithm.complete == search.Backtracking })
	for i, row := range rows {
		if plain >= 0 && rows[plain].work.Nodes > 0 && rows[plain].stopped == "" && row.stopped == "" {
			rows[i].ratio = float64(row.work.Nodes) / float64(rows[plain].work.Nodes)
		}
	}
	return rows
}

func (c *comparison) table(rows []outcome) []byte {
	var table [][]string
	for _, row := range rows {
		if row.invalid != nil {
			continue
		}
		result, checks, ratio := cmp.Or(row.stopped, row.statusName()), row.field("checks"), "-"
		if row.method.algorithm.IsAuto() {
			checks = "-" // it does not count them
		}
		if row.goal != "" {
			result += ", " + draw.Plain(row.goal)
		}
		if row.ratio > 0 {
			ratio = strconv.FormatFloat(row.ratio, 'f', max(0, 2-int(math.Floor(math.Log10(row.ratio)))), 64)
		}
		table = append(table, append(row.method.fields(c.methodColumns),
			result, row.field("count"), row.field("nodes"), checks, row.field("failures"), row.field("seconds"), ratio,
		))
	}
	if len(table) == 0 {
		return nil
	}
	header := slices.Concat(c.methodColumns, []string{"result", "solutions", "nodes", "checks", "failures", "seconds", "ratio"})
	return append(append(appendHeading(nil, rows[0].name), console.Table(header, table, c.colour)...), '\n')
}

func (c *comparison) plot(rows []outcome) {
	if !slices.ContainsFunc(rows, func(row outcome) bool { return row.invalid == nil }) {
		return
	}
	for i, row := range rows {
		if series := &c.chart.Series[i]; row.invalid == nil {
			series.Points = append(series.Points, draw.Point{Category: len(c.chart.Categories), Count: row.work.Nodes, Stopped: row.stopped != ""})
		}
	}
	c.chart.Categories = append(c.chart.Categories, rows[0].name)
}
