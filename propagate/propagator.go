package propagate

import (
	"fmt"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/store"
)

// Propagating is a constraint that brings its own propagator.
type Propagating interface {
	csp.Constraint
	// NewPropagator returns a fresh propagator for one solver, and tells setup
	// when to run it. It must not keep setup.
	NewPropagator(setup *Setup) Propagator
}

// A Propagator removes values that its constraint rules out.
type Propagator interface {
	// Propagate runs once at the start and then after watched changes. It
	// returns false as soon as a change to s does, or else s.Fail(reason), if
	// the constraint can no longer hold.
	Propagate(s *Store) bool
}

// A Change is what a propagator waits for.
type Change uint8

// The changes to a variable.
const (
	OnFixed  Change = iota // one value is left
	OnMin                  // its least value rose
	OnMax                  // its greatest value fell
	OnBounds               // either of those
	OnDomain               // any value went
)

// An Int is an integer that the engine restores on backtracking.
type Int struct{ cell store.Cell }

// Setup is a propagator's link to the engine while it is being made.
type Setup struct {
	c       *compiler
	id      int32
	watched bool
	custom  *custom // nil for a built-in propagator
}

// Watch runs the propagator whenever one of vars, which are in its scope, changes
// in the given way. A propagator that watches nothing watches its scope OnDomain.
func (s *Setup) Watch(change Change, vars ...csp.Var) {
	s.watched = true
	c, wake := s.c, reaction{kind: wakes, id: s.id}
	if change > OnDomain {
		c.fail(fmt.Errorf("its propagator watches for the unknown change %d", change))
		return
	}
	for _, x := range vars {
		if s.custom != nil && !s.custom.covers(x) {
			c.fail(fmt.Errorf("its propagator watches %v, which is not in its scope", x))
			return
		}
		side := store.ViewOf(x).Side
		if c.domains.Fixed(side) {
			continue
		}
		switch change {
		case OnFixed:
			wake.kind = wakesIfFixed
		case OnDomain:
			c.domains.Spell(side)
			c.holeWatchers[x.Index()] = append(c.holeWatchers[x.Index()], s.id)
		}
		if change != OnMax {
			c.react(side, wake)
		}
		if change != OnMin {
			c.react(side^1, wake)
		}
	}
}

// Costly has the propagator wait until the cheap ones have nothing left to do.
func (s *Setup) Costly() { s.c.propagators[s.id].queue = costlyQueue }

// NewInt returns a reversible integer that starts at v.
func (s *Setup) NewInt(v int64) Int { return Int{s.c.domains.NewCell(v)} }

// installed is a propagator with what the engine knows about it.
type installed struct {
	Propagator
	scope []csp.Var
	// The constraint need hold only if guard does. The engine runs the propagator
	// while guard is true, and also before that if it refutes the guard itself.
	guard        store.Lit
	refutesGuard bool
	owner        int32
	queue        uint8
	queued       bool
}

// install adds a propagator that runs once guard is true. Its reasons get the
// guard added, so it need not know of it.
func (c *compiler) install(scope []csp.Var, guard store.Lit, build func(*Setup) Propagator) *installed {
	setup := &Setup{c: c, id: int32(len(c.propagators))}
	c.propagators = append(c.propagators, installed{scope: scope, guard: guard, owner: c.owner})
	p := build(setup)
	if !setup.watched {
		setup.Watch(OnDomain, scope...)
	}
	if guard != store.True {
		c.react(guard.Side, reaction{kind: wakes, id: setup.id})
	}
	c.propagators[setup.id].Propagator = p
	return &c.propagators[setup.id]
}
