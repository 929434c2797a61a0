package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/whittle/whittle/cmd/whittle/internal/batch"
	"github.com/whittle/whittle/cmd/whittle/internal/draw"
	"github.com/whittle/whittle/cmd/whittle/internal/narrate"
	"github.com/whittle/whittle/cmd/whittle/internal/page"
	"github.com/whittle/whittle/cmd/whittle/internal/problem"
	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/search"
)

func init() { register(newTraceCommand) }

func newTraceCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "trace PROBLEM [INPUT...]",
		Short: "Show each decision and each removed value, with its cause",
		Long: `Show a search step by step, up to the first solution: each decision, and each removed
value with its cause. With --place you make the first decisions, and the trace
stays below them. --format dot draws the search tree, and --format html writes
one puzzle's search as a page to step through.`,
		Example: `  whittle trace nqueens 6 --algorithm forward --place 1,3 --place 2,1
  whittle trace queens board.txt --algorithm mac
  whittle trace nqueens 4 --algorithm backtrack --all --format dot | dot -Tsvg > tree.svg
  whittle trace nqueens 6 --algorithm mac --all --format html > six.html`,
	}
	var maxSteps int
	j := newJob(cmd, func(ctx context.Context, j *job) error { return runTrace(ctx, j, maxSteps) })
	j.addCommonFlags(cmd, "text", "json", "dot", "html")
	j.addAlgorithmFlag(cmd)
	j.addSearchFlags(cmd)
	j.addHowManyFlags(cmd)
	cmd.Flags().IntVar(&maxSteps, "max-steps", 10_000, "cut each trace after `K` steps")
	return cmd
}

func runTrace(ctx context.Context, j *job, maxSteps int) error {
	if j.algorithm.isLocal {
		return fmt.Errorf("%s removes no values, so it has no trace", j.algorithm)
	}
	each := j.eachPuzzle
	if j.format == "html" {
		each = j.firstPuzzle
	}
	return each(ctx, func(int) batch.Worker[item] {
		return func(ctx context.Context, it item, out io.Writer) {
			t := &tracer{job: j, out: out, maxSteps: maxSteps, outcome: outcome{name: it.name(), puzzle: it.puzzle, invalid: it.err}}
			if it.err == nil {
				ctx, release := j.limited(ctx)
				t.outcome.fail(t.search(ctx))
				release()
			}
			t.end()
			j.record(&t.outcome)
		}
	})
}

// firstPuzzle is eachPuzzle for output that has room for one.
func (j *job) firstPuzzle(ctx context.Context, newWorker func(cores int) batch.Worker[item]) error {
	return runBatch(ctx, j, newWorker, func(ctx context.Context, b *batch.Batch[item]) {
		taken := false
		for it := range j.items(ctx, b.Drain) {
			if taken {
				j.note("a page holds one puzzle, so %s and any after it are left out", it.name())
				j.fail(exitBad)
				return
			}
			b.Add(it)
			taken = it.err == nil
		}
	})
}

// A tracer follows the search of one puzzle.
type tracer struct {
	*job
	out      io.Writer
	outcome  outcome
	maxSteps int

	model    problem.Model
	narrator *narrate.Narrator
	moves    []csp.Literal // the decisions that the user made
	strayed  bool          // the search has nothing left to try below them
	steps    int
	path     []int // for DOT: the step that made each node from the root down

	recorder *page.Recorder // for HTML, as is the solver
	solver   *search.Solver
}

func (t *tracer) search(ctx context.Context) error {
	o, s := &t.outcome, t.newSearcher(t.algorithm, 1)
	s.options.Trace = t.follow
	if err := s.loadAll(ctx, o.puzzle, o); err != nil {
		return err
	}
	firstMove := len(s.assume) - len(t.places)
	given := slices.Clone(s.assume[:firstMove])
	for _, move := range s.assume[firstMove:] {
		// A textbook algorithm's domains show what each move does only if it is a decision.
		if !t.algorithm.isTextbook() || move.Op() != csp.Eq {
			given = append(given, move)
		} else if !slices.Contains(t.moves, move) {
			t.moves = append(t.moves, move)
		}
	}
	s.options.Hint = t.moves
	solver, err := search.New(s.model.CSP(), s.options)
	if err != nil {
		return err
	}
	t.model, t.narrator = s.model, narrate.New(s.model, given)
	if t.solver = solver; t.format == "html" {
		if t.recorder, err = page.NewRecorder(o.puzzle, s.model, given, s.options.Algorithm); err != nil {
			return err
		}
	}
	t.begin()
	if !t.algorithm.isTextbook() {
		for _, l := range given {
			t.follow(search.Event{Kind: search.Removed, Literal: l})
		}
	}
	_, err = solver.Count(ctx, t.wanted(), given...)
	o.work, o.complete = solver.Stats(), solver.Complete() || t.strayed
	if t.strayed && errors.Is(err, search.ErrStopped) {
		err = nil
	}
	o.settle(err)
	return err
}

// follow prints an event, and reports whether the search should go on.
func (t *tracer) follow(e search.Event) bool {
	switch e.Kind {
	case search.Decided:
		t.strayed = e.Depth <= len(t.moves) && e.Literal != t.moves[e.Depth-1]
	case search.Found:
		t.strayed = slices.ContainsFunc(t.moves, func(move csp.Literal) bool { return !e.Solution.Satisfies(move) })
	}
	if t.strayed || t.steps == t.maxSteps {
		return false
	}
	t.steps++
	var answer problem.Answer
	if e.Kind == search.Found {
		t.outcome.count++
		answer = t.model.Answer(e.Solution)
	}
	switch step := t.narrator.Tell(e); t.format {
	case "json":
		t.printJSON(step, answer)
	case "dot":
		t.printNode(e.Kind, step)
	case "html":
		t.recorder.Add(e, t.solver.Stats())
	default:
		t.printText(e.Kind, step, answer)
	}
	return true
}

func (t *tracer) begin() {
	title := t.outcome.name + " by " + t.algorithm.String()
	switch t.format {
	case "text":
		fmt.Fprintf(t.out, "# %s\n", draw.Plain(title))
	case "dot":
		fmt.Fprintf(t.out, "digraph {\n  node [shape=box style=\"rounded,filled\" fillcolor=white fontname=Helvetica]\n  0 [label=%s]\n", draw.QuoteDOT(title))
		t.path = []int{0}
	}
}

// maxIndent keeps a deep search on the screen.
const maxIndent = 20

func (t *tracer) printText(kind search.EventKind, step narrate.Step, answer problem.Answer) {
	depth := step.Depth
	if kind == search.Decided {
		depth--
	}
	indent := strings.Repeat("  ", min(depth, maxIndent))
	text := indent + draw.Plain(step.Text) + "\n"
	if answer != nil {
		for row := range strings.Lines(string(t.outcome.puzzle.AppendText(nil, answer))) {
			text += indent + "  " + row
		}
	}
	fmt.Fprint(t.out, text)
}

func (t *tracer) printJSON(step narrate.Step, answer problem.Answer) {
	line := appendValue(nil, struct {
		Name   string `json:"name"`
		Number int    `json:"step"`
		narrate.Step
	}{t.outcome.name, t.steps, step})
	if answer != nil {
		line = append(t.outcome.puzzle.AppendJSON(append(line[:len(line)-1], `,"solution":`...), answer), '}')
	}
	fmt.Fprintf(t.out, "%s\n", line)
}

// printNode draws decisions as nodes, and colours those that fail or succeed.
func (t *tracer) printNode(kind search.EventKind, step narrate.Step) {
	switch here := t.path[min(step.Depth, len(t.path)-1)]; kind {
	case search.Decided:
		t.path = append(t.path[:max(1, min(step.Depth, len(t.path)))], t.steps)
		fmt.Fprintf(t.out, "  %d [label=%s]\n  %d -> %[1]d\n", t.steps, draw.QuoteDOT(step.Choice), t.path[len(t.path)-2])
	case search.Failed:
		fmt.Fprintf(t.out, "  %d [fillcolor=\"#ffc9c2\" tooltip=%s]\n", here, draw.QuoteDOT(step.Text))
	case search.Found:
		fmt.Fprintf(t.out, "  %d [fillcolor=\"#b9e0a5\" peripheries=2 tooltip=\"solution\"]\n", here)
	}
}

// end says how the search ended, and whether the trace was cut.
func (t *tracer) end() {
	o := &t.outcome
	summary := t.verdict(o)
	if o.count == 1 && t.wanted() == 1 {
		summary = "solved"
	}
	if t.strayed {
		summary += " after your moves"
	}
	if summary += ", in " + plural(int64(t.steps), "step"); t.steps == t.maxSteps && o.stopped != "" {
		summary += "; the trace is cut here, and --max-steps allows more"
	}
	if t.stats {
		summary += "; " + t.sayWork(o)
	}
	switch {
	case t.format == "json":
		line := appendField(appendJSONHead(nil, o), "event", "end")
		if o.invalid == nil {
			line = appendField(appendField(appendField(line, "text", summary), "steps", t.steps), "count", o.count)
		}
		fmt.Fprintf(t.out, "%s", t.appendJSONTail(line, o))
	case t.recorder != nil:
		t.recorder.End(summary, o.stopped != "", o.work)
		o.fail(t.recorder.WriteHTML(t.out))
	case t.path != nil:
		fmt.Fprintf(t.out, "  label=%s\n}\n", draw.QuoteDOT(summary))
	case t.format == "text" && o.invalid == nil:
		fmt.Fprintf(t.out, "# %s: %s\n\n", draw.Plain(o.name), summary)
	}
}
