package search

// The textbook algorithms. All five are one loop: choose a variable, try each of
// its values in turn, and go back when none is left. They differ in what they do
// with a value.
//
//   - Generate and test does nothing until every variable has one.
//   - Backtracking (Golomb and Baumert) tests it against the earlier variables.
//   - Backjumping does too, and remembers which stood in the way; see backjump.go.
//   - Forward checking (Haralick and Elliott) filters the later variables by it.
//   - MAC (Sabin and Freuder) lets that filtering ripple on, by AC-3.
//
// Each may take dⁿ nodes for n variables of d values. In the same fixed order, MAC
// takes no more than forward checking, and neither that nor backjumping takes
// more than backtracking (Kondrak and van Beek).

import (
	"slices"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/kernel/walk"
	"github.com/whittle/whittle/internal/model/snapshot"
	"github.com/whittle/whittle/internal/textbook"
	"github.com/whittle/whittle/propagate"
)

type textbookSearch struct {
	*walk.Run
	options  *Options
	network  *textbook.Network
	narrow   propagate.Network // the same one
	choices  []choicePoint
	depthOf  []int   // by assigned variable: its place in choices, or -1 if it is given
	cost     csp.Var // the objective, if it is a variable. A sum is only compared at each solution.
	given    int     // variables that the assumptions assign
	solution []int

	began      bool
	consistent bool // the latest value has passed, so the search goes deeper
	hints      int  // how many of the hint's literals have been used
	traced     tracedState
}

// A choicePoint is a variable and the values that it has yet to try.
type choicePoint struct {
	x, value  int
	firstOpen int // no earlier variable was unassigned
	untried   valueQueue
	conflicts conflictSet
}

func (o *Options) newTextbook(r *walk.Run) (walk.Walker, error) {
	network, err := textbook.New(*r.Problem, r.Stop)
	if err != nil {
		return nil, err
	}
	return &textbookSearch{Run: r, options: o, network: network, narrow: propagate.Network(network.Handle()), depthOf: make([]int, len(r.Problem.Vars))}, nil
}

func (t *textbookSearch) Start() {
	t.choices, t.began, t.given, t.hints, t.traced = t.choices[:0], false, 0, 0, tracedState{}
	t.cost = csp.Var{}
	if t.Optimise {
		t.cost, _ = t.Cost.Variable()
	}
}

func (t *textbookSearch) Next() walk.Outcome {
	defer func() { t.Stats.Checks = t.network.Checks() }()
	if !t.began {
		t.began = true
		t.judge(t.prepare())
	}
	for !t.Stopped() {
		if t.consistent {
			t.consistent = false
			if t.given+len(t.choices) == len(t.Problem.Vars) {
				if t.reachSolution() {
					return walk.Solved
				}
				continue
			}
			t.choose()
		}
		if len(t.choices) == 0 {
			t.traceReturn(0)
			return walk.Exhausted
		}
		c := &t.choices[len(t.choices)-1]
		t.unassign(c)
		switch {
		case c.untried.left == 0:
			t.retreat()
		case t.Due():
			return walk.Paused
		default:
			t.try(c)
		}
	}
	return walk.Paused
}

// prepare does what comes before the first node.
func (t *textbookSearch) prepare() bool {
	n, algorithm := t.network, t.options.Algorithm
	arcConsistent := t.options.AC3 || algorithm == MAC
	ok := n.Restart(t.Stop, t.Assume, t.observer())
	if arcConsistent {
		ok = ok && t.narrow.AC3()
	} else if algorithm == ForwardChecking {
		ok = ok && n.NodeConsistent()
	}
	// A puzzle's clues are assigned first, and are no nodes. In their turn they
	// would come too late for any earlier variable to be tested against them.
	for _, l := range t.Assume {
		x := l.Var().Index()
		if !ok || algorithm == Brute || l.Op() != csp.Eq || n.Assigned(x) {
			continue
		}
		n.Assign(x, n.Nth(x, 0))
		t.depthOf[x], t.given = -1, t.given+1
		switch {
		case arcConsistent:
		case algorithm == ForwardChecking:
			ok = t.narrow.ForwardCheck(n.Vars[x])
		default:
			_, ok = n.Consistent(x)
		}
	}
	return ok
}

// try gives the variable of c, the latest choice, its next value.
func (t *textbookSearch) try(c *choicePoint) {
	c.value = t.network.Nth(c.x, c.untried.pop())
	algorithm := t.options.Algorithm
	if algorithm == Brute && t.repeats(c) {
		return
	}
	t.traceReturn(len(t.choices) - 1)
	partial := algorithm == Brute && len(t.choices) < len(t.Problem.Vars)
	if !partial {
		t.Stats.Nodes++
	}
	t.traceDecision(c)
	t.network.Assign(c.x, c.value)
	if partial {
		t.consistent = true
		return
	}
	switch algorithm {
	case Brute:
		t.judge(t.network.Satisfied() && t.improves())
	case Backtracking, Backjumping:
		t.judge(t.lookBack(c))
	case ForwardChecking:
		t.judge(t.narrow.ForwardCheck(t.Problem.Vars[c.x]) && t.improves())
	default:
		t.judge(t.narrow.Maintain(t.Problem.Vars[c.x]) && t.improves())
	}
}

func (t *textbookSearch) judge(consistent bool) {
	if t.Err == nil {
		t.Err = t.network.Err()
	}
	t.consistent = consistent
	if !consistent && !t.Stopped() {
		t.Stats.Failures++
	}
}

func (t *textbookSearch) lookBack(c *choicePoint) bool {
	culprits, ok := t.network.Consistent(c.x)
	if ok && t.cost != (csp.Var{}) && t.network.Assigned(t.cost.Index()) && !t.improves() {
		culprits, ok = []int{t.cost.Index()}, false
	}
	if t.options.Algorithm == Backjumping {
		for _, y := range culprits {
			if y != c.x && t.depthOf[y] >= 0 {
				c.conflicts.add(t.depthOf[y])
			}
		}
	}
	return ok
}

// improves keeps the cost within the bound.
func (t *textbookSearch) improves() bool {
	if t.Bound == walk.NoBound || t.cost == (csp.Var{}) {
		return true
	}
	x := t.cost.Index()
	before := t.network.Size(x)
	if !t.network.Require(t.cost.Le(int(t.Bound))) {
		return false
	}
	return t.options.Algorithm != MAC || t.network.Size(x) == before || t.narrow.Maintain(t.Problem.Vars[x])
}

// repeats reports whether generate and test, which makes only permutations
// when it can, has used c's value already.
func (t *textbookSearch) repeats(c *choicePoint) bool {
	views := t.network.Permutation()
	if views == nil {
		return false
	}
	value := snapshot.Through(views[c.x], c.value)
	for i := range len(t.choices) - 1 {
		if earlier := &t.choices[i]; snapshot.Through(views[earlier.x], earlier.value) == value {
			return true
		}
	}
	return false
}

func (t *textbookSearch) unassign(c *choicePoint) {
	if t.network.Assigned(c.x) {
		t.network.Unassign()
	}
}

// keepChoices drops all but the first n choices.
func (t *textbookSearch) keepChoices(n int) {
	for i := range slices.Backward(t.choices[n:]) {
		t.unassign(&t.choices[n+i])
	}
	t.choices = t.choices[:n]
}

// retreat leaves a variable that has no value left.
func (t *textbookSearch) retreat() {
	if t.options.Algorithm == Backjumping {
		t.backjump()
	} else {
		t.keepChoices(len(t.choices) - 1)
	}
}

// reachSolution reports whether the assignment is within the bound.
func (t *textbookSearch) reachSolution() bool {
	t.solution = t.solution[:0]
	for x := range t.Problem.Vars {
		t.solution = append(t.solution, t.network.Nth(x, 0))
	}
	within := !t.Optimise || t.Cost.Of(t.solution) <= t.Bound
	if within && t.options.Trace != nil {
		t.tell(Event{Kind: Found, Depth: len(t.choices), Solution: csp.NewSolution(t.Problem.Model, slices.Clone(t.solution))})
	}
	if t.cost != (csp.Var{}) && t.options.Algorithm != Brute { // nothing below this value of the cost is better
		t.keepChoices(t.depthOf[t.cost.Index()] + 1)
	}
	if len(t.choices) > 0 {
		t.choices[len(t.choices)-1].conflicts.everyone = true
	}
	return within
}

func (t *textbookSearch) Values(into []int) { copy(into, t.solution) }

func (t *textbookSearch) Progress() float64 {
	done, share := 0.0, 1.0
	for i := range t.choices {
		q := &t.choices[i].untried
		share /= float64(q.size)
		done += share * float64(max(q.size-q.left-1, 0))
	}
	return done
}
