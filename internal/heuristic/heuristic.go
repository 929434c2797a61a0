// Package heuristic is the contract of the local searches, which are the packages below it.
// Each knows one kind of move and may overlook the rest of the model. So it only proposes:
// an engine completes and confirms whatever it finds.
package heuristic

import (
	"math/rand/v2"
	"slices"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/cdcl"
	"github.com/whittle/whittle/internal/kernel/engine"
	"github.com/whittle/whittle/internal/kernel/store"
	"github.com/whittle/whittle/internal/kernel/walk"
	"github.com/whittle/whittle/internal/model/presolve"
	"github.com/whittle/whittle/internal/model/snapshot"
	"github.com/whittle/whittle/internal/model/spec"
)

// A Search is a local search.
type Search interface {
	// Run goes on for about so much work, and may return sooner. It proposes a solution that meets
	// the target, if it has a new one, as some literals to be made true in their order.
	Run(target Target, budget int64) (proposal []store.Lit, state State)
	// Work returns the work done so far, apart from that of the task's Root.
	Work() int64
}

// A Kind makes the searches of one kind of move.
type Kind struct {
	// Suits reports quickly whether a problem has anything to move.
	Suits func(*snapshot.Problem) bool
	// New returns nil if the search cannot work on the task, or is stopped.
	New func(Task) Search
}

// A Target is what a search should beat.
type Target struct {
	Incumbent store.Bounds // nil if there is none
	// The costs that are still wanted. Without an objective, the ceiling is [walk.NoBound].
	Floor, Ceiling int64
}

// A State says how a search is doing.
type State uint8

// The states.
const (
	Gaining  State = iota
	Stalled        // it has long come no nearer to a solution
	Finished       // it is of no more use
)

// StateAfter returns Stalled once a search has gone without a gain for as long as its gains took, and for its patience.
func StateAfter(work, gainedAt, patience int64) State {
	if work > 2*gainedAt+patience {
		return Stalled
	}
	return Gaining
}

// A Task is what a search is made from.
type Task struct {
	*walk.Run
	Model *presolve.Model
	// Root is a search of the model at its root, with the run's assumptions. When optimising,
	// the local search may enter neighbourhoods of it, but proposes only from outside them.
	Root *cdcl.Search

	// Only when optimising:
	Gate  store.Lit         // for entering a neighbourhood
	Terms engine.Expr       // the cost, with the variables that only name sums replaced by those
	Offer func()            // takes the solution at which Root stands
	Prove func(bound int64) // takes a cost that no better solution falls below
}

// Rand returns the run's random numbers.
func (t Task) Rand() *rand.Rand { return rand.New(&t.Random) }

// Asked returns the model with the run's assumptions as constraints, and with costs only if it optimises.
func (t Task) Asked() *snapshot.Problem {
	p := t.Model.Problem
	p.Constraints = slices.Clip(p.Constraints)
	for _, l := range t.Assume {
		p.Constraints = append(p.Constraints, t.Model.Literal(l))
	}
	if !t.Optimise {
		p.Costs = nil
	}
	return &p
}

// Assignment returns the proposal that gives each variable of the model a value.
func (t Task) Assignment(value func(x int) int) []store.Lit {
	d, lits := t.Root.Engine().Domains, make([]store.Lit, 0, 2*len(t.Model.Vars))
	for i, x := range t.Model.Vars {
		view, v := store.ViewOf(x), int64(value(i))
		lits = append(lits, d.AtLeast(view, v), d.AtMost(view, v))
	}
	return lits
}

// Stated returns a problem's constraints of one kind that must hold.
func Stated[S spec.Spec](p *snapshot.Problem) (found []csp.Constraint) {
	for c := range snapshot.Stated[S](p.Constraints) {
		found = append(found, c)
	}
	return found
}

// Has reports whether there is any.
func Has[S spec.Spec](p *snapshot.Problem) bool { return len(Stated[S](p)) > 0 }
