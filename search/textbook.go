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
	"github.com/whittle/whittle/internal/bridge"
)

type textbook struct {
	*run
	network  bridge.Network
	choices  []choicePoint
	depthOf  []int // by assigned variable: its place in choices, or -1 if it is given
	given    int   // variables that the assumptions assign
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

func newTextbook(r *run) (walker, error) {
	network, err := bridge.NewNetwork(*r.problem)
	if err != nil {
		return nil, err
	}
	return &textbook{run: r, network: network, depthOf: make([]int, len(r.problem.Vars))}, nil
}

func (t *textbook) start() {
	t.choices, t.began, t.given, t.hints, t.traced = t.choices[:0], false, 0, 0, tracedState{}
}

func (t *textbook) next() outcome {
	defer func() { t.stats.Checks = t.network.Checks() }()
	if !t.began {
		t.began = true
		t.judge(t.prepare())
	}
	for !t.stopped() {
		if t.consistent {
			if t.consistent = false; t.given+len(t.choices) == len(t.problem.Vars) {
				return t.reachSolution()
			}
			t.choose()
		}
		if len(t.choices) == 0 {
			t.traceReturn(0)
			return exhausted
		}
		c := &t.choices[len(t.choices)-1]
		switch t.unassign(c); {
		case c.untried.left == 0:
			t.retreat()
		case t.due():
			return paused
		default:
			t.try(c)
		}
	}
	return paused
}

// prepare does what comes before the first node.
func (t *textbook) prepare() bool {
	n, algorithm := t.network, t.options.Algorithm
	arcConsistent := t.options.AC3 || algorithm == MAC
	ok := n.Restart(t.stop, t.assume, t.observer())
	if arcConsistent {
		ok = ok && n.AC3()
	} else if algorithm == ForwardChecking {
		ok = ok && n.NodeConsistent()
	}
	// A puzzle's clues are assigned first, and are no nodes. In their turn they
	// would come too late for any earlier variable to be tested against them.
	for _, l := range t.assume {
		x := l.Var().Index()
		if !ok || algorithm == Brute || l.Op() != csp.Eq || n.Assigned(x) {
			continue
		}
		n.Assign(x, n.Nth(x, 0))
		t.depthOf[x], t.given = -1, t.given+1
		switch {
		case arcConsistent:
		case algorithm == ForwardChecking:
			ok = n.ForwardCheck(x)
		default:
			_, ok = n.Consistent(x)
		}
	}
	return ok
}

// try gives the variable of c, the latest choice, its next value.
func (t *textbook) try(c *choicePoint) {
	c.value = t.network.Nth(c.x, c.untried.pop())
	algorithm := t.options.Algorithm
	if algorithm == Brute && t.repeats(c) {
		return
	}
	t.traceReturn(len(t.choices) - 1)
	partial := algorithm == Brute && len(t.choices) < len(t.problem.Vars)
	if !partial {
		t.stats.Nodes++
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
		t.judge(t.network.ForwardCheck(c.x) && t.improves())
	default:
		t.judge(t.network.Maintain(c.x) && t.improves())
	}
}

func (t *textbook) judge(consistent bool) {
	if t.err == nil {
		t.err = t.network.Err()
	}
	if t.consistent = consistent; !consistent && !t.stopped() {
		t.stats.Failures++
	}
}

func (t *textbook) lookBack(c *choicePoint) bool {
	culprits, ok := t.network.Consistent(c.x)
	if ok && t.optimise && t.network.Assigned(t.cost.Index()) && !t.improves() {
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
func (t *textbook) improves() bool {
	return t.bound == noBound || t.network.Require(t.cost.Le(int(t.bound)), t.options.Algorithm == MAC)
}

// repeats reports whether generate and test, which makes only permutations
// when it can, has used c's value already.
func (t *textbook) repeats(c *choicePoint) bool {
	views := t.network.Permutation()
	if views == nil {
		return false
	}
	value := bridge.Through(views[c.x], c.value)
	for i := range len(t.choices) - 1 {
		if earlier := &t.choices[i]; bridge.Through(views[earlier.x], earlier.value) == value {
			return true
		}
	}
	return false
}

func (t *textbook) unassign(c *choicePoint) {
	if t.network.Assigned(c.x) {
		t.network.Unassign()
	}
}

// keepChoices drops all but the first n choices.
func (t *textbook) keepChoices(n int) {
	for i := range slices.Backward(t.choices[n:]) {
		t.unassign(&t.choices[n+i])
	}
	t.choices = t.choices[:n]
}

// retreat leaves a variable that has no value left.
func (t *textbook) retreat() {
	if t.options.Algorithm == Backjumping {
		t.backjump()
	} else {
		t.keepChoices(len(t.choices) - 1)
	}
}

func (t *textbook) reachSolution() outcome {
	t.solution = t.solution[:0]
	for x := range t.problem.Vars {
		t.solution = append(t.solution, t.network.Nth(x, 0))
	}
	if t.options.Trace != nil {
		t.tell(Event{Kind: Found, Depth: len(t.choices), Solution: csp.NewSolution(t.problem.Model, slices.Clone(t.solution))})
	}
	if t.optimise && t.options.Algorithm != Brute { // nothing below this value of the cost is better
		t.keepChoices(t.depthOf[t.cost.Index()] + 1)
	}
	if len(t.choices) > 0 {
		t.choices[len(t.choices)-1].conflicts.everyone = true
	}
	return found
}

func (t *textbook) values(into []int) { copy(into, t.solution) }

func (t *textbook) progress() float64 {
	done, share := 0.0, 1.0
	for i := range t.choices {
		q := &t.choices[i].untried
		share /= float64(q.size)
		done += share * float64(max(q.size-q.left-1, 0))
	}
	return done
}
