package propagate

import (
	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/constraint/custom"
	"github.com/whittle/whittle/internal/kernel/engine"
	"github.com/whittle/whittle/internal/kernel/store"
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
type Setup custom.Handle

// Watch runs the propagator whenever one of vars, which are in its scope, changes
// in the given way. A propagator that watches nothing watches its scope OnDomain.
func (s *Setup) Watch(change Change, vars ...csp.Var) {
	custom.HostOf(*s).Watch(engine.Change(change), vars)
}

// Costly has the propagator wait until the cheap ones have nothing left to do.
func (s *Setup) Costly() { custom.HostOf(*s).Costly() }

// NewInt returns a reversible integer that starts at v.
func (s *Setup) NewInt(v int64) Int { return Int{custom.HostOf(*s).NewCell(v)} }
