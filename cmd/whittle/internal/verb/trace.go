package verb

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/whittle/whittle/cmd/whittle/internal/draw"
	"github.com/whittle/whittle/cmd/whittle/internal/input"
	"github.com/whittle/whittle/cmd/whittle/internal/narrate"
	"github.com/whittle/whittle/cmd/whittle/internal/page"
	"github.com/whittle/whittle/cmd/whittle/internal/page/api"
	"github.com/whittle/whittle/cmd/whittle/internal/problem"
	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/search"
)

// Trace shows each puzzle's search, up to maxSteps.
func Trace(ctx context.Context, j *Job, maxSteps int) error {
	if j.Algorithm.isLocal {
		return fmt.Errorf("%s removes no values, so it has no trace", j.Algorithm)
	}
	if j.Format == "html" {
		j.admitOne()
	}
	return j.eachPuzzle(ctx, func(ctx context.Context, w *worker) {
		t := &tracer{worker: w, maxSteps: maxSteps}
		w.attempt(ctx, t.run)
		t.end()
	})
}

// admitOne ends the input after its first valid puzzle.
func (j *Job) admitOne() {
	taken := false
	j.admit = func(it input.Item) bool {
		if taken {
			j.note("a page holds one puzzle, so %s and any after it are left out", it.Name())
			j.fail(ExitBad)
			return false
		}
		taken = it.Err == nil
		return true
	}
}

// A tracer follows the search of one puzzle.
type tracer struct {
	*worker
	maxSteps int

	model      *problem.Model
	narrator   *narrate.Narrator
	moves      []csp.Literal // the decisions that the user made
	strayed    bool          // the search has nothing left to try below them
	unsearched int64         // the decisions that were the user's, or strayed from them
	steps      int
	path       []int // for DOT: the step that made each node from the root down
	returned   bool  // for DOT: the search has come back to a node, and decided nothing since

	recorder *api.Recorder // for HTML, as is the solver
	solver   *search.Solver
}

func (t *tracer) run(ctx context.Context) error {
	o, s := &t.outcome, t.newSearcher(t.Algorithm, 1)
	s.options.Trace = t.follow
	puzzle, err := t.settled(ctx, o.puzzle)
	if err != nil {
		return err
	}
	o.puzzle = puzzle
	if err := s.loadAll(ctx, o.puzzle, o); err != nil {
		return err
	}
	if err := narrate.CheckSize(s.model); err != nil {
		return err
	}
	firstMove := len(s.assume) - len(t.Places)
	given := slices.Clone(s.assume[:firstMove])
	mayStartOver := len(s.model.CSP.Auxiliaries()) > 0 // and so come back to the moves after it has strayed
	for _, move := range s.assume[firstMove:] {
		// A textbook algorithm's domains show what each move does only if it is a decision.
		if !t.Algorithm.isTextbook() || move.Op() != csp.Eq || mayStartOver {
			given = append(given, move)
		} else if !slices.Contains(t.moves, move) {
			t.moves = append(t.moves, move)
		}
	}
	s.options.Hint = t.moves
	solver, err := search.NewContext(ctx, s.model.CSP, s.options)
	if err != nil {
		return err
	}
	t.model, t.narrator = s.model, narrate.New(s.model, given)
	t.solver = solver
	if t.Format == "html" {
		t.recorder, err = api.NewRecorder(o.puzzle, s.model, given, s.options.Algorithm)
		if err != nil {
			return err
		}
	}
	t.begin()
	if !t.Algorithm.isTextbook() {
		for _, l := range given {
			t.follow(search.Event{Kind: search.Removed, Literal: l})
		}
	}
	distinct, err := solver.Count(ctx, t.wanted(), given...)
	o.count = min(o.count, distinct)
	o.work, o.complete = t.work(), solver.Complete() || t.strayed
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
		if e.Depth <= len(t.moves) {
			t.unsearched++
		}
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
	switch step := t.narrator.Tell(e); t.Format {
	case "json":
		t.printJSON(step, answer)
	case "dot":
		t.printNode(e.Kind, step)
	case "html":
		t.recorder.Add(e, t.work())
	default:
		t.printText(e.Kind, step, answer)
	}
	return true
}

func (t *tracer) work() search.Stats {
	return api.Without(t.solver.Stats(), t.unsearched, t.Algorithm.complete)
}

func (t *tracer) begin() {
	title := t.outcome.name + " by " + t.Algorithm.String()
	switch t.Format {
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
		for row := range strings.Lines(string(t.outcome.puzzle.AppendAnswer(nil, answer, problem.Text))) {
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
		line = append(t.outcome.puzzle.AppendAnswer(append(line[:len(line)-1], `,"solution":`...), answer, problem.JSON), '}')
	}
	fmt.Fprintf(t.out, "%s\n", line)
}

// printNode draws decisions as nodes, and colours those that fail or succeed. The
// default search may do either on coming back to a node, which then gets a leaf.
func (t *tracer) printNode(kind search.EventKind, step narrate.Step) {
	here := t.path[min(step.Depth, len(t.path)-1)]
	if t.returned && (kind == search.Failed || kind == search.Found) {
		fmt.Fprintf(t.out, "  %d [label=\"otherwise\"]\n  %d -> %[1]d\n", t.steps, here)
		here = t.steps
	}
	switch kind {
	case search.Backtracked:
		t.returned = true
	case search.Decided:
		t.path, t.returned = append(t.path[:max(1, min(step.Depth, len(t.path)))], t.steps), false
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
	shown := t.steps
	if t.recorder != nil { // it draws the clues from the start
		shown = t.recorder.Len()
	}
	summary += ", in " + draw.Plural(int64(shown), "step")
	if t.steps == t.maxSteps && o.stopped != "" {
		summary += "; the trace is cut here, and --max-steps allows more"
	}
	if t.Stats {
		summary += "; " + t.sayWork(o)
	}
	switch {
	case t.Format == "json":
		line := appendField(appendJSONHead(nil, o), "event", "end")
		if o.invalid == nil {
			line = appendField(appendField(appendField(line, "text", summary), "steps", t.steps), "count", o.count)
		}
		t.write(t.appendJSONTail(line, o))
	case t.recorder != nil:
		t.recorder.End(summary, o.stopped != "", o.work)
		if o.stopped != "" {
			t.note("%s: %s", o.name, summary)
		}
		o.fail(page.WriteHTML(t.out, t.recorder))
	case t.path != nil:
		fmt.Fprintf(t.out, "  label=%s\n}\n", draw.QuoteDOT(summary))
	case t.Format == "text" && o.invalid == nil:
		fmt.Fprintf(t.out, "# %s: %s\n\n", draw.Plain(o.name), summary)
	}
}
