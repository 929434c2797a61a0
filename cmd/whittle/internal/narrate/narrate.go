// Package narrate puts the events of a search into the puzzle's own terms.
//
// Events say only what changed, so a [Narrator] keeps its own copy of the
// domains, and a trail to undo them by.
package narrate

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/whittle/whittle/cmd/whittle/internal/problem"
	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/search"
)

// A Step is one event in words.
type Step struct {
	Event string `json:"event"` // the name of the [search.EventKind]
	Depth int    `json:"depth"`
	Text  string `json:"text"`

	Variable   string      `json:"variable,omitempty"`
	Choice     string      `json:"choice,omitempty"` // a decision in brief: "row 1 = 3"
	Removed    []string    `json:"removed,omitempty"`
	Left       []string    `json:"left,omitzero"`
	Constraint string      `json:"constraint,omitempty"`
	Because    []string    `json:"because,omitempty"`
	Arcs       [][2]string `json:"arcs,omitempty"` // a variable, then a variable or a wider constraint

	// StartsWithName says that the text, after any "dead end:", starts with a variable or a value.
	StartsWithName bool `json:"-"`
}

// A Narrator follows one search.
type Narrator struct {
	model   *problem.Model
	words   problem.Words
	vars    []csp.Var
	domains [][]int // by variable; nil until it changes
	trail   []change
}

type change struct {
	depth, variable int
	before          []int
	decided         bool
}

// maxDomain is the most values that a variable may have, since every step lists them.
const maxDomain = 10_000

// CheckSize refuses a model that is too wide to narrate.
func CheckSize(m *problem.Model) error {
	for _, x := range m.CSP.Vars() {
		if size := x.Domain().Size(); size > maxDomain {
			return fmt.Errorf("%v has %d values, and a trace takes up to %d", x, size, maxDomain)
		}
	}
	return nil
}

// New returns a narrator for a search of m in which the clues hold from the start.
func New(m *problem.Model, clues []csp.Literal) *Narrator {
	n := &Narrator{model: m, words: m.Words, vars: m.CSP.Vars()}
	n.domains = make([][]int, len(n.vars))
	for _, l := range clues {
		n.enforce(l, 0)
	}
	return n
}

// Left returns the values that the i-th of the model's variables has left. The
// caller must not change them.
func (n *Narrator) Left(i int) []int {
	if n.domains[i] == nil {
		return slices.Collect(n.vars[i].Domain().All())
	}
	return n.domains[i]
}

// Tell follows an event and describes it. It must be told every event, in order.
func (n *Narrator) Tell(e search.Event) Step {
	step := Step{Event: e.Kind.String(), Depth: e.Depth}
	switch e.Kind {
	case search.Decided:
		n.undo(e.Depth - 1)
		n.enforce(e.Literal, e.Depth)
		n.trail[len(n.trail)-1].decided = true
		step.Variable, step.Choice = n.words.Var(e.Literal.Var()), n.choice(e.Literal)
		step.Text = "try " + n.say(e.Literal)
	case search.Removed:
		n.removal(e, &step)
	case search.Failed:
		n.failure(e, &step)
	case search.Revised:
		step.Arcs = n.arcs(e.Arcs)
		step.Text = fmt.Sprintf("revise %s against %s", step.Arcs[0][0], step.Arcs[0][1])
	case search.Queued:
		step.Arcs = n.arcs(e.Arcs)
		step.Text = sayQueued(step.Arcs, len(e.Arcs) > 0 && e.Arcs[0].Constraint != nil)
	case search.Deferred:
		step.Constraint = csp.Describe(e.Constraint)
		step.Text = fmt.Sprintf("the arcs of %s wait: it has too many tuples to try", step.Constraint)
	case search.Backtracked:
		n.undo(e.Depth)
		step.Text = fmt.Sprintf("back to depth %d", e.Depth)
	case search.Found:
		step.Text = "solution"
	default:
		step.Text = step.Event
	}
	return step
}

func (n *Narrator) removal(e search.Event, step *Step) {
	i := e.Literal.Var().Index()
	gone := n.enforce(e.Literal, e.Depth)
	step.Variable, step.Removed, step.Left = n.words.Var(n.vars[i]), n.values(i, gone), n.values(i, n.Left(i))
	if e.Literal.Op() == csp.Ne && e.Constraint != nil { // what else it has lost is beside the point
		e.Because = slices.DeleteFunc(slices.Clone(e.Because), func(l csp.Literal) bool { return l.Var().Index() == i })
	}
	cause := n.cause(e, e.Literal.Not(), step)
	switch {
	case len(gone) == 0 && e.Constraint == nil && len(e.Because) == 0:
		step.Text = "given " + n.say(e.Literal)
	case len(gone) == 0 || e.Literal.Op() == csp.Eq || n.words.YesOrNo:
		step.Text = fmt.Sprintf("deduce %s: %s", n.say(e.Literal), cause)
	default:
		step.StartsWithName = true
		step.Text = fmt.Sprintf("%s loses %s, leaving %s: %s", step.Variable, n.mention(step.Removed...), set(step.Left), cause)
	}
}

// mention returns a phrase such as "columns 1 and 2".
func (n *Narrator) mention(values ...string) string {
	switch {
	case n.words.Verbatim:
		return list(values, maxValues)
	case len(values) > 1:
		return n.words.Noun + "s " + list(values, maxValues)
	}
	return n.words.Noun + " " + values[0]
}

func (n *Narrator) failure(e search.Event, step *Step) {
	var last csp.Literal
	if len(e.Because) > 0 {
		last = e.Because[len(e.Because)-1]
	}
	cause := n.cause(e, last, step)
	step.StartsWithName = true
	switch value := n.missingValue(e.Because); {
	case e.Var != csp.Var{}: // the removals before it have said why
		step.Variable = n.words.Var(e.Var)
		step.Text = fmt.Sprintf("dead end: %s has no %s left", step.Variable, n.words.Noun)
	case value != "":
		step.Text = fmt.Sprintf("dead end: %s has no place left: %s", n.mention(value), cause)
	case n.isForced(last): // the default search fails instead of removing a last value
		step.Variable = n.words.Var(last.Var())
		step.Text = fmt.Sprintf("dead end: %s cannot keep its last %s: %s", step.Variable, n.words.Noun, cause)
	default:
		step.Text, step.StartsWithName = "dead end: "+cause, false
	}
}

// missingValue names the value, if the literals say only that several variables lack it.
func (n *Narrator) missingValue(literals []csp.Literal) (name string) {
	if len(literals) < 2 || n.words.YesOrNo {
		return ""
	}
	for _, l := range literals {
		f, ok := problem.FactOf(n.model, l)
		if !ok || !f.Not || name != "" && name != n.words.Value(f) {
			return ""
		}
		name = n.words.Value(f)
	}
	return name
}

// isForced reports whether l gives a variable its one value left, which no decision chose.
func (n *Narrator) isForced(l csp.Literal) bool {
	if l == (csp.Literal{}) || l.Op() != csp.Eq || n.words.YesOrNo {
		return false
	}
	i := l.Var().Index()
	return len(n.Left(i)) == 1 && !slices.ContainsFunc(n.trail, func(c change) bool { return c.decided && c.variable == i })
}

// cause fills in the step's constraint and reasons, and returns them as a phrase.
// The event rules out what the suspect says.
func (n *Narrator) cause(e search.Event, suspect csp.Literal, step *Step) string {
	step.Because = n.reasons(e.Because)
	cause := "no solution is left that way"
	switch {
	case e.Constraint != nil:
		step.Constraint = csp.Describe(e.Constraint)
		cause = "by " + cmp.Or(n.rule(e.Constraint, suspect), step.Constraint)
	case len(e.Because) > 0:
		cause = "by what was given or learnt"
	}
	if len(step.Because) > 0 {
		cause += ", given " + list(step.Because, maxReasons)
	}
	return cause
}

// rule has the puzzle say why a constraint on two variables rules out the suspect, if it can.
func (n *Narrator) rule(c csp.Constraint, suspect csp.Literal) string {
	if n.words.Rule == nil || suspect == (csp.Literal{}) {
		return ""
	}
	f, ok := problem.FactOf(n.model, suspect)
	if !ok || f.Not {
		return ""
	}
	var others []problem.Fact
	for _, x := range c.Scope() {
		if x.Index() == suspect.Var().Index() {
			continue
		}
		for _, value := range n.Left(x.Index()) {
			other, _ := n.model.Locate(n.vars[x.Index()], value)
			others = append(others, other)
		}
	}
	return n.words.Rule(f, others)
}

// enforce removes the values for which l is false, and returns them.
func (n *Narrator) enforce(l csp.Literal, depth int) (gone []int) {
	i := l.Var().Index()
	kept, gone := partition(n.Left(i), l)
	n.trail = append(n.trail, change{depth: depth, variable: i, before: n.domains[i]})
	n.domains[i] = kept
	return gone
}

func (n *Narrator) undo(depth int) {
	for last := len(n.trail) - 1; last >= 0 && n.trail[last].depth > depth; last-- {
		n.domains[n.trail[last].variable] = n.trail[last].before
		n.trail = n.trail[:last]
	}
}

// partition splits the values of one variable by whether all the literals, which
// may be on views of it, hold.
func partition(values []int, literals ...csp.Literal) (kept, gone []int) {
	kept = []int{}
	for _, v := range values {
		if slices.ContainsFunc(literals, func(l csp.Literal) bool { return !holds(l, v) }) {
			gone = append(gone, v)
		} else {
			kept = append(kept, v)
		}
	}
	return kept, gone
}

func holds(l csp.Literal, value int) bool {
	negated, offset := l.Var().View()
	if negated {
		value = -value
	}
	return l.Holds([]int{value + offset})
}

// reasons gives one phrase for each variable among the literals.
func (n *Narrator) reasons(literals []csp.Literal) []string {
	var order []int
	byVariable := make(map[int][]csp.Literal)
	for _, l := range literals {
		i := l.Var().Index()
		if byVariable[i] == nil {
			order = append(order, i)
		}
		byVariable[i] = append(byVariable[i], l)
	}
	var phrases []string
	for _, i := range order {
		phrases = append(phrases, n.say(byVariable[i]...))
	}
	return phrases
}

// say gives the shortest phrase for literals on one variable.
func (n *Narrator) say(literals ...csp.Literal) string {
	x := n.vars[literals[0].Var().Index()]
	kept, gone := partition(slices.Collect(x.Domain().All()), literals...)
	switch {
	case len(literals) == 1 && (literals[0].Op() == csp.Eq || literals[0].Op() == csp.Ne):
		return problem.Say(n.model, literals[0])
	case len(kept) == 1:
		return problem.Say(n.model, x.Eq(kept[0]))
	case len(gone) == 1:
		return problem.Say(n.model, x.Ne(gone[0]))
	}
	return n.words.Var(x) + " in " + set(n.values(x.Index(), kept))
}

func (n *Narrator) choice(l csp.Literal) string {
	i := l.Var().Index()
	name := n.words.Var(l.Var())
	if f, ok := n.model.Locate(l.Var(), l.Value()); ok && len(n.Left(i)) != 1 {
		return fmt.Sprintf("%s %s %s", name, l.Op(), n.words.Value(f))
	}
	return name + " = " + strings.Join(n.values(i, n.Left(i)), ",")
}

func (n *Narrator) values(variable int, values []int) []string {
	names := make([]string, len(values))
	for i, v := range values {
		if f, ok := n.model.Locate(n.vars[variable], v); ok {
			names[i] = n.words.Value(f)
		} else {
			names[i] = n.vars[variable].Label(v)
		}
	}
	return names
}

func (n *Narrator) arcs(arcs []search.Arc) [][2]string {
	names := make([][2]string, len(arcs))
	for i, arc := range arcs {
		names[i][0] = n.words.Var(arc.From)
		if arc.Constraint != nil {
			names[i][1] = csp.Describe(arc.Constraint)
		} else {
			names[i][1] = n.words.Var(arc.To)
		}
	}
	return names
}
