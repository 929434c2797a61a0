package api

// A search is recorded whole and sent at once, so the page can move through it in
// both directions without the server, and an exported file needs no server at all.
// Each step lists only what changed on the board.

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/whittle/whittle/cmd/whittle/internal/narrate"
	"github.com/whittle/whittle/cmd/whittle/internal/problem"
	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/search"
)

type recording struct {
	Title   string   `json:"title"`
	Steps   []step   `json:"steps"`
	Ends    []string `json:"ends"`           // of arcs: short names of the variables, and then of wider constraints
	Arcs    [][2]int `json:"arcs,omitempty"` // every arc that joined AC-3's queue, in order
	Cut     bool     `json:"cut,omitempty"`
	Checked bool     `json:"checked"` // whether the algorithm counts checks
	Resume  int      `json:"resume"`  // the step of the user's last decision
	Passed  []passed `json:"passed,omitempty"`
	Remark  string   `json:"remark,omitempty"` // what the picture leaves unexplained
}

// A passed is a decision of the user's that the search did not make, and why.
type passed struct {
	Choice candidate `json:"choice"`
	Text   string    `json:"text"`
}

type step struct {
	Kind  string `json:"kind"` // "start", "end" or the name of a [search.EventKind]
	Text  string `json:"text"`
	Depth int    `json:"depth,omitempty"`

	Remove  []candidate `json:"remove,omitempty"`
	Restore []candidate `json:"restore,omitempty"`
	Place   []candidate `json:"place,omitempty"`
	Lift    []candidate `json:"lift,omitempty"`
	Focus   []int       `json:"focus,omitempty"`   // the cells that the step is about
	Because []int       `json:"because,omitempty"` // the cells that caused it

	Choice   *candidate  `json:"choice,omitempty"` // what a decision places
	Solution []candidate `json:"solution,omitempty"`
	Head     int         `json:"head,omitempty"` // the queue is Arcs[Head:Tail]
	Tail     int         `json:"tail,omitempty"`

	Nodes     int64 `json:"nodes,omitempty"`
	Checks    int64 `json:"checks,omitempty"`
	Failures  int64 `json:"failures,omitempty"`
	Solutions int64 `json:"solutions,omitempty"`
}

// A slot is one value of a variable that puts something on the board, and how the
// page shows it now.
type slot struct {
	value            int
	candidate        candidate
	possible, placed bool
}

// A touch notes that a variable changed, and whether it was assigned.
type touch struct {
	depth, variable int
	assigned        bool
}

// A Recorder turns the events of one search into steps. As JSON it is its recording.
type Recorder struct {
	recording
	board    *board
	puzzle   problem.Puzzle
	model    *problem.Model
	narrator *narrate.Narrator
	// The textbook algorithms assign even a variable that has one value left, so
	// until then it is shown as a candidate.
	textbook bool
	verbatim bool     // see [problem.Words]
	slots    [][]slot // by variable
	assigned []int    // by variable, the touches that assigned it
	trail    []touch
	head     int

	failures, found int64
}

// maxStepText keeps a long name, which every step may repeat, from filling the memory.
const maxStepText = 500

var abbreviate = strings.NewReplacer("row ", "r", ", column ", "c", "region ", "", "vertex ", "v")

// trim leaves out what a step's heading and board say better than its text.
func trim(text string) string {
	before, left, _ := strings.Cut(strings.TrimPrefix(text, "dead end: "), ", leaving {")
	_, after, _ := strings.Cut(left, "}")
	return before + after
}

// NewRecorder prepares to record a search of m, a model of p, under the clues. It
// fails if the puzzle is too large to draw.
func NewRecorder(p problem.Puzzle, m *problem.Model, clues []csp.Literal, algorithm search.Algorithm) (*Recorder, error) {
	vars := m.CSP.Vars()
	colors := 1
	for _, x := range vars {
		colors = max(colors, x.Domain().Max())
	}
	b, err := boardOf(p, colors)
	if err != nil {
		return nil, err
	}
	r := &Recorder{
		recording: recording{Title: titles[algorithm], Checked: algorithm != search.Auto},
		board:     b, puzzle: p, model: m, narrator: narrate.New(m, clues), textbook: algorithm != search.Auto,
		slots: make([][]slot, len(vars)), assigned: make([]int, len(vars)), verbatim: m.Words.Verbatim,
	}
	if algorithm == search.Brute {
		r.remark("Brute force tests only complete assignments, so only the tree’s leaves count as nodes.")
	}
	for _, l := range clues {
		if l.Op() == csp.Eq {
			r.assigned[l.Var().Index()]++
		}
	}
	start := step{Kind: "start", Text: "Nothing has been tried yet."}
	for i, x := range vars {
		for value := range x.Domain().All() {
			if f, ok := m.Locate(x, value); ok && !f.Not {
				r.slots[i] = append(r.slots[i], slot{value: value, candidate: b.candidate(f)})
			}
		}
		name := m.Words.Var(x)
		if i < len(b.Names) {
			name = b.Names[i]
		} else {
			name = abbreviate.Replace(name)
		}
		r.Ends = append(r.Ends, name)
		r.refresh(i, &start)
	}
	r.Steps = []step{start}
	return r, nil
}

func (r *Recorder) remark(text string) { r.Remark = strings.TrimSpace(r.Remark + " " + text) }

// Add records the next event, and the work done up to it.
func (r *Recorder) Add(e search.Event, work search.Stats) {
	told := r.narrator.Tell(e)
	s := step{Kind: told.Event, Text: trim(told.Text) + ".", Depth: e.Depth, Because: r.cellsOf(e.Because...)}
	if !r.verbatim || !told.StartsWithName {
		s.Text = capitalise(s.Text)
	}
	if utf8.RuneCountInString(s.Text) > maxStepText {
		s.Text = fmt.Sprintf("%.*s…", maxStepText, s.Text)
	}
	switch e.Kind {
	case search.Decided:
		r.undo(e.Depth-1, &s)
		r.touch(e, e.Literal.Op() == csp.Eq, &s)
		s.Focus = r.cellsOf(e.Literal)
		if f, ok := problem.FactOf(r.model, e.Literal); ok && !f.Not {
			s.Choice = new(r.board.candidate(f))
		}
	case search.Removed:
		r.touch(e, false, &s)
		if r.board.Labels == nil { // a whole region in outline would hide the one cell
			s.Focus = r.cellsOfVar(e.Literal.Var())
		}
		if len(s.Remove)+len(s.Place) == 0 { // a clue, which the start shows already
			return
		}
	case search.Revised:
		r.head = min(r.head+1, len(r.Arcs)) // forward checking revises without a queue
		s.Focus, s.Because = r.cellsOfVar(e.Arcs[0].From), r.cellsBeyond(e.Arcs[0])
	case search.Queued:
		for _, arc := range e.Arcs {
			r.Arcs = append(r.Arcs, [2]int{arc.From.Index(), r.endOf(arc)})
		}
	case search.Deferred:
		s.Because = r.cellsBeyond(search.Arc{Constraint: e.Constraint})
	case search.Failed:
		r.head = len(r.Arcs)
		r.failures++
		s.Focus = s.Because
		if e.Var != (csp.Var{}) {
			s.Focus = r.cellsOfVar(e.Var)
			s.Because = slices.DeleteFunc(s.Because, func(cell int) bool { return slices.Contains(s.Focus, cell) })
		}
	case search.Backtracked:
		r.undo(e.Depth, &s)
	case search.Found:
		r.found++
		s.Text = fmt.Sprintf("Every constraint holds. This is solution %d.", r.found)
		for _, f := range r.puzzle.Facts(r.model.Answer(e.Solution)) {
			s.Solution = append(s.Solution, r.board.candidate(f))
		}
	}
	r.append(s, work)
}

// Name returns the puzzle's.
func (r *Recorder) Name() string { return r.board.Name }

// WithBoard returns the JSON of the recording and of the board that it is drawn on.
func (r *Recorder) WithBoard() (json.RawMessage, error) {
	return json.Marshal(struct {
		Board *board     `json:"board"`
		Trace *recording `json:"trace"`
	}{r.board, &r.recording})
}

// Len returns the number of steps so far. The start is not one.
func (r *Recorder) Len() int { return len(r.Steps) - 1 }

// End records the last step, which says how the search ended.
func (r *Recorder) End(summary string, cut bool, work search.Stats) {
	r.Cut = cut
	r.append(step{Kind: "end", Text: capitalise(summary) + ".", Depth: r.Steps[len(r.Steps)-1].Depth}, work)
}

func (r *Recorder) append(s step, work search.Stats) {
	s.Head, s.Tail = r.head, len(r.Arcs)
	s.Nodes, s.Checks, s.Failures, s.Solutions = work.Nodes, work.Checks, r.failures, r.found
	if len(r.Steps) == cap(r.Steps) { // a step is large, and append would copy each five times
		r.Steps = slices.Grow(r.Steps, len(r.Steps))
	}
	r.Steps = append(r.Steps, s)
}

func (r *Recorder) touch(e search.Event, assigned bool, s *step) {
	i := e.Literal.Var().Index()
	r.trail = append(r.trail, touch{e.Depth, i, assigned})
	if assigned {
		r.assigned[i]++
	}
	r.refresh(i, s)
}

func (r *Recorder) undo(depth int, s *step) {
	kept := len(r.trail)
	for ; kept > 0 && r.trail[kept-1].depth > depth; kept-- {
		if t := r.trail[kept-1]; t.assigned {
			r.assigned[t.variable]--
		}
	}
	for _, t := range r.trail[kept:] {
		r.refresh(t.variable, s)
	}
	r.trail = r.trail[:kept]
}

// refresh adds to s what it takes to show a variable as it is now.
func (r *Recorder) refresh(variable int, s *step) {
	left := r.narrator.Left(variable)
	settled := len(left) == 1 && (r.assigned[variable] > 0 || !r.textbook)
	for i := range r.slots[variable] {
		slot := &r.slots[variable][i]
		possible := slices.Contains(left, slot.value)
		flip(&slot.possible, possible, slot.candidate, &s.Restore, &s.Remove)
		flip(&slot.placed, possible && settled, slot.candidate, &s.Place, &s.Lift)
	}
}

// flip sets *shown, and lists c under on or off if that is a change. No step lists a
// candidate under both, so the page may apply them in any order.
func flip(shown *bool, now bool, c candidate, on, off *[]candidate) {
	if *shown == now {
		return
	}
	*shown = now
	if !now {
		on, off = off, on
	}
	if i := slices.Index(*off, c); i >= 0 {
		*off = slices.Delete(*off, i, i+1)
	} else {
		*on = append(*on, c)
	}
}

// cellsOf returns the cells that literals point at: what each variable may still be.
func (r *Recorder) cellsOf(literals ...csp.Literal) (cells []int) {
	for _, l := range literals {
		if f, ok := problem.FactOf(r.model, l); ok && (!f.Not || len(r.slots[l.Var().Index()]) == 1) {
			cells = append(cells, f.Cell)
		} else {
			cells = append(cells, r.cellsLeft(l.Var())...)
		}
	}
	slices.Sort(cells)
	return slices.Compact(cells)
}

// cellsBeyond returns the cells in which an arc seeks partners.
func (r *Recorder) cellsBeyond(arc search.Arc) (cells []int) {
	if arc.Constraint == nil {
		return r.cellsLeft(arc.To)
	}
	for _, x := range arc.Constraint.Scope() {
		if arc.From == (csp.Var{}) || x.Index() != arc.From.Index() {
			cells = append(cells, r.cellsLeft(x)...)
		}
	}
	return cells
}

// endOf returns the place in Ends of what an arc points at.
func (r *Recorder) endOf(arc search.Arc) int {
	if arc.Constraint == nil {
		return arc.To.Index()
	}
	name := problem.Hub{Rules: []string{csp.Describe(arc.Constraint)}}.Brief()
	if known := slices.Index(r.Ends[len(r.slots):], name); known >= 0 {
		return len(r.slots) + known
	}
	r.Ends = append(r.Ends, name)
	return len(r.Ends) - 1
}

func (r *Recorder) cellsOfVar(x csp.Var) []int {
	return r.cellsWhere(x, func(slot) bool { return true })
}

func (r *Recorder) cellsLeft(x csp.Var) []int {
	return r.cellsWhere(x, func(s slot) bool { return s.possible })
}

func (r *Recorder) cellsWhere(x csp.Var, wanted func(slot) bool) (cells []int) {
	cells = make([]int, 0, len(r.slots[x.Index()]))
	for _, s := range r.slots[x.Index()] {
		if wanted(s) {
			cells = append(cells, int(s.candidate)/r.board.Values)
		}
	}
	return slices.Compact(cells)
}
