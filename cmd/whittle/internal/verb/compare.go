package verb

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/whittle/whittle/cmd/whittle/internal/batch"
	"github.com/whittle/whittle/cmd/whittle/internal/draw"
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

// A contender is one method's outcome.
type contender struct {
	outcome
	method
	ratio float64 // of nodes to plain backtracking's; 0 if unknown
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
	err = runBatch(ctx, j, func(cores int) batch.Worker[input.Item] {
		return func(ctx context.Context, it input.Item, out io.Writer) { c.print(out, c.run(ctx, it, cores)) }
	}, func(ctx context.Context, b *batch.Batch[input.Item]) {
		for it := range j.source.Items(ctx, b.Drain) {
			if len(c.chart.Categories) == maxCharted {
				j.note("a chart holds %d puzzles, so the rest are left out", maxCharted)
				j.fail(ExitStopped)
				return
			}
			b.Add(it)
			b.Drain()
		}
	})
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

func (c *comparison) run(ctx context.Context, it input.Item, cores int) []contender {
	bad := contender{outcome: outcome{name: it.Name(), invalid: it.Err}}
	if it.Err == nil {
		ctx, release := c.limited(ctx)
		it.Puzzle, it.Err = c.settled(ctx, it.Puzzle)
		release()
		bad.fail(it.Err)
	}
	if it.Err != nil {
		c.record(&bad.outcome)
		return []contender{bad}
	}
	rows := make([]contender, len(c.methods))
	var baseline int64
	plain := slices.IndexFunc(c.methods, func(m method) bool { return m.algorithm.complete == search.Backtracking })
	for i, m := range c.methods {
		rows[i] = contender{outcome: outcome{name: it.Name(), puzzle: it.Puzzle}, method: m}
		o, s := &rows[i].outcome, c.newSearcher(m.algorithm, cores)
		s.options.VarOrder, s.options.ValueOrder = m.varOrder, m.valueOrder
		isCurbed := c.curbsBrute && m.algorithm.complete == search.Brute
		if isCurbed {
			s.options.NodeLimit = bruteNodes
		}
		ctx, release := c.limited(ctx)
		if c.wanted() == 1 {
			o.fail(s.solve(ctx, it.Puzzle, o))
			o.count = int64(len(o.answers))
		} else {
			o.fail(s.count(ctx, it.Puzzle, c.wanted(), o))
		}
		release()
		if isCurbed && o.stopped != "" && o.stopped != "interrupted" {
			c.noteCurb()
		} else {
			c.record(o)
		}
		if i == plain && o.stopped == "" {
			baseline = o.work.Nodes
		}
	}
	for i, row := range rows {
		if baseline > 0 && row.stopped == "" {
			rows[i].ratio = float64(row.work.Nodes) / float64(baseline)
		}
	}
	return rows
}

func (c *comparison) print(out io.Writer, rows []contender) {
	var text []byte
	switch c.Format {
	case "text":
		text = c.appendTable(text, rows)
	case "svg":
		c.plot(rows)
	default:
		for i := range rows {
			text = c.appendRecord(text, &rows[i])
		}
	}
	fmt.Fprintf(out, "%s", text)
}

func (c *comparison) appendRecord(dst []byte, row *contender) []byte {
	given, ratio := map[string]string{}, ""
	if row.ratio > 0 {
		ratio = strconv.FormatFloat(row.ratio, 'g', 6, 64)
	}
	if row.puzzle != nil {
		for i, field := range row.fields(c.methodColumns) {
			given[c.methodColumns[i]] = field
		}
	}
	if c.Format == "csv" {
		given["ratio"] = ratio
		return c.appendOutcomeRow(dst, &row.outcome, given)
	}
	dst = appendJSONHead(dst, &row.outcome)
	for _, column := range c.methodColumns {
		if given[column] != "" {
			dst = appendField(dst, column, given[column])
		}
	}
	if row.puzzle != nil {
		dst = appendField(dst, "count", row.count)
	}
	if ratio != "" {
		dst = append(append(dst, `,"ratio":`...), ratio...)
	}
	return c.appendJSONTail(dst, &row.outcome)
}

func (c *comparison) appendTable(dst []byte, rows []contender) []byte {
	var table [][]string
	for _, row := range rows {
		if row.invalid != nil {
			continue
		}
		result, checks, ratio := cmp.Or(row.stopped, row.statusName()), row.field("checks"), "-"
		if row.algorithm.IsAuto() {
			checks = "-" // it does not count them
		}
		if row.goal != "" {
			result += ", " + draw.Plain(row.goal)
		}
		if row.ratio > 0 {
			ratio = strconv.FormatFloat(row.ratio, 'f', max(0, 2-int(math.Floor(math.Log10(row.ratio)))), 64)
		}
		table = append(table, append(row.fields(c.methodColumns),
			result, row.field("count"), row.field("nodes"), checks, row.field("failures"), row.field("seconds"), ratio,
		))
	}
	if len(table) == 0 {
		return dst
	}
	header := slices.Concat(c.methodColumns, []string{"result", "solutions", "nodes", "checks", "failures", "seconds", "ratio"})
	return append(append(appendHeading(dst, rows[0].name), draw.Table(header, table, c.colour)...), '\n')
}

func (c *comparison) plot(rows []contender) {
	if !slices.ContainsFunc(rows, func(row contender) bool { return row.invalid == nil }) {
		return
	}
	for i, row := range rows {
		if series := &c.chart.Series[i]; row.invalid == nil {
			series.Points = append(series.Points, draw.Point{Category: len(c.chart.Categories), Count: row.work.Nodes, Stopped: row.stopped != ""})
		}
	}
	c.chart.Categories = append(c.chart.Categories, rows[0].name)
}
