package propagatetest

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync/atomic"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/constraint"
	"github.com/whittle/whittle/internal/constraint/custom"
	"github.com/whittle/whittle/internal/kernel/engine"
	"github.com/whittle/whittle/internal/kernel/store"
	"github.com/whittle/whittle/internal/model/snapshot"
	"github.com/whittle/whittle/propagate"
)

// A trial runs the engine on one model beside what brute force knows of it.
type trial struct {
	problem  snapshot.Problem
	vars     []csp.Var
	strength Strength
	settles  bool // whether to expect nothing new from running again
	rand     *rand.Rand

	engine  *engine.Engine
	domains *store.Domains

	solutions [][]int
	relaxed   [][]int   // for Bounds: the solutions when holes are filled in
	worlds    [][]int32 // for each solution, the value of each of the engine's variables
}

func newTrial(m *csp.Model, strength Strength, settles bool, r *rand.Rand) (*trial, error) {
	problem, err := snapshot.Take(m)
	if err != nil {
		return nil, err
	}
	t := &trial{problem: problem, vars: problem.Vars, strength: strength, settles: settles, rand: r}
	t.solutions, err = bruteForce(problem, csp.Var.Domain)
	if err != nil {
		return nil, err
	}
	if strength == Bounds {
		filled := func(x csp.Var) csp.Domain { return csp.Range(x.Domain().Min(), x.Domain().Max()) }
		t.relaxed, err = bruteForce(problem, filled)
		if err != nil {
			return nil, err
		}
	}
	return t, nil
}

// compile makes a fresh engine.
func (t *trial) compile() (err error) {
	t.engine, err = constraint.Compile(t.problem, custom.For[propagate.Setup, propagate.Store, propagate.Propagator](), new(atomic.Bool))
	if err == nil {
		t.domains = t.engine.Domains
	}
	return err
}

// bruteForce returns the solutions in dictionary order.
func bruteForce(p snapshot.Problem, domainOf func(csp.Var) csp.Domain) ([][]int, error) {
	assignments, choices := int64(1), make([][]int, len(p.Vars))
	for i, x := range p.Vars {
		assignments *= domainOf(x).Size()
		if assignments > maxAssignments {
			return nil, fmt.Errorf("more than %d assignments: make the case smaller", maxAssignments)
		}
		if assignments == 0 {
			return nil, nil
		}
		choices[i] = slices.Collect(domainOf(x).All())
	}
	var solutions [][]int
	values := make([]int, len(p.Vars))
	candidate := csp.NewSolution(p.Model, values)
	var extend func(i int)
	extend = func(i int) {
		if i < len(values) {
			for _, values[i] = range choices[i] {
				extend(i + 1)
			}
		} else if !slices.ContainsFunc(p.Constraints, func(c csp.Constraint) bool { return !candidate.Satisfies(c) }) {
			solutions = append(solutions, slices.Clone(values))
		}
	}
	extend(0)
	return solutions, nil
}

func (t *trial) run() (err error) {
	var never atomic.Bool
	if err := t.compile(); err != nil {
		return err
	}
	// An engine that has given up loses solutions, so its own error is the cause.
	defer func() { err = cmp.Or(t.engine.Err(), err) }()
	if t.engine.Restart(&never) {
		if err := t.enumerate(t.domains.Lower.Vars()); err != nil {
			return err
		}
	}
	if len(t.worlds) < len(t.solutions) {
		return t.lost(len(t.worlds))
	}
	// State that outlives a backjump shows best in a propagator that has seen nothing yet.
	if err := t.compile(); err != nil {
		return err
	}
	for _, t.domains.Explaining = range []bool{true, false, true} {
		if err := t.wander(t.engine.Restart(&never)); err != nil {
			return fmt.Errorf("after %s: %w", t.describe(t.decisions()), err)
		}
	}
	return nil
}

func (t *trial) lost(solution int) error {
	return fmt.Errorf("unsound: the solution %v is lost", csp.NewSolution(t.problem.Model, t.solutions[solution]))
}

// enumerate searches in dictionary order, and records a world for each solution.
// The engine began with the given number of variables.
func (t *trial) enumerate(compiled int) error {
	d := t.domains
	open := slices.IndexFunc(t.vars, func(x csp.Var) bool { return !d.Fixed(store.ViewOf(x).Side) })
	if open < 0 {
		return t.record(compiled)
	}
	x, level := store.ViewOf(t.vars[open]), d.Level()
	low := d.AtMost(x, d.Min(x)+(d.Max(x)-d.Min(x))/2)
	for _, half := range []store.Lit{low, low.Not()} {
		d.Decide(half)
		if t.engine.Propagate() {
			if err := t.enumerate(compiled); err != nil {
				return err
			}
		}
		d.Undo(level)
	}
	return nil
}

func (t *trial) record(compiled int) error {
	d, values := t.domains, make([]int, len(t.vars))
	for i, x := range t.vars {
		values[i] = int(d.Min(store.ViewOf(x)))
	}
	switch position, found := slices.BinarySearchFunc(t.solutions, values, slices.Compare); {
	case !found:
		return fmt.Errorf("%v is accepted, but is no solution", csp.NewSolution(t.problem.Model, values))
	case position > len(t.worlds):
		return t.lost(len(t.worlds))
	}
	world := make([]int32, compiled)
	for i := range world {
		world[i] = d.Lower[store.Var(i).Side()]
		if !d.Fixed(store.Var(i).Side()) {
			return fmt.Errorf("%v leaves a Boolean of the engine open", csp.NewSolution(t.problem.Model, values))
		}
	}
	t.worlds = append(t.worlds, world)
	return nil
}

// wander makes random decisions and backjumps from the root, checking each node.
func (t *trial) wander(alive bool) error {
	const steps = 16
	d := t.domains
	var states []state // by level
	for range steps {
		if err := t.inspect(alive); err != nil {
			return err
		}
		states = append(states[:d.Level()], t.state(alive))
		if decision, open := t.choose(); alive && open && t.rand.IntN(8) > 0 {
			d.Decide(decision)
			alive = t.engine.Propagate()
			continue
		}
		if d.Level() == 0 {
			return nil
		}
		path, level := t.decisions(), t.rand.IntN(d.Level())
		d.Undo(level)
		for _, decision := range path[level:] {
			d.Decide(decision)
			if now := t.state(t.engine.Propagate()); !now.equal(states[d.Level()]) {
				return fmt.Errorf("undo: these decisions gave %s before a backjump, and now %s", states[d.Level()], now)
			}
		}
		d.Undo(level)
		if decision, open := t.choose(); open {
			d.Decide(decision)
		}
		alive = t.engine.Propagate()
	}
	return nil
}

// choose returns a random undecided literal, if there is one.
func (t *trial) choose() (store.Lit, bool) {
	d := t.domains
	for _, i := range t.rand.Perm(len(t.vars)) {
		x := store.ViewOf(t.vars[i])
		if d.Fixed(x.Side) {
			continue
		}
		values := t.values(x)
		l := d.AtLeast(x, int64(values[1+t.rand.IntN(len(values)-1)]))
		if t.rand.IntN(2) == 0 {
			l = d.Equals(x, int64(values[t.rand.IntN(len(values))]))
		}
		if t.rand.IntN(2) == 0 {
			l = l.Not()
		}
		return l, true
	}
	return store.True, false
}

func (t *trial) decisions() []store.Lit {
	path := make([]store.Lit, t.domains.Level())
	for i := range path {
		path[i] = t.domains.Decision(i + 1)
	}
	return path
}

// A state is the values that each variable has left, or nil after a failure.
type state [][]int

func (t *trial) state(alive bool) state {
	if !alive {
		return nil
	}
	s := make(state, len(t.vars))
	for i, x := range t.vars {
		s[i] = t.values(store.ViewOf(x))
	}
	return s
}

func (t *trial) values(x store.View) []int {
	values := make([]int, 0, t.domains.Size(x.Side))
	t.domains.Values(x, func(v int) bool {
		values = append(values, v)
		return true
	})
	return values
}

func (s state) equal(other state) bool {
	return (s == nil) == (other == nil) && slices.EqualFunc(s, other, slices.Equal)
}

func (s state) String() string {
	if s == nil {
		return "a failure"
	}
	domains := make([]csp.Domain, len(s))
	for i, values := range s {
		domains[i] = csp.Values(values...)
	}
	return fmt.Sprint(domains)
}
