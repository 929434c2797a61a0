// Package heuristic is the contract of the searches that only look for solutions: large
// neighbourhood search in lns, and local search in anneal. Local search has one evaluator,
// and a package for each kind of move.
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

// A Search looks for better solutions.
type Search interface {
	// Run goes on for about so much work, and may return sooner. If it has a new
	// solution that meets the target, it proposes its values, by variable.
	Run(target Target, budget int64) (proposal []int, state State)
	Work() int64
}

// A Kind makes searches.
type Kind struct {
	// Suits reports quickly whether a problem has anything to move.
	Suits func(*snapshot.Problem) bool
	// New returns nil if the search cannot work on the task, or is stopped.
	New func(Task) Search
}

// A Target is what a search should beat.
type Target struct {
	// Incumbent is nil if there is none. It may lack the variables that compiling adds.
	Incumbent store.Bounds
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
	Refuted        // it has shown that there is no solution, which only a complete search can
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
	// Implied has the domains that propagation leaves, whatever the cost.
	Implied []csp.Domain
	// Root is the general search's engine, at its root. It may be read only while the search is made.
	Root *engine.Engine
	// Another compiles a search of one's own, at its root. It returns nil if there is no memory for it.
	Another func() *cdcl.Search

	// Only when optimising:
	Terms engine.Expr        // the cost, with the variables that only name sums replaced by those
	Offer func(*cdcl.Search) // takes the solution at which that stands
	Prove func(bound int64)  // takes a cost that no better solution falls below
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

// Stated returns a problem's constraints of one kind that must hold.
func Stated[S spec.Spec](p *snapshot.Problem) (found []csp.Constraint) {
	for c := range snapshot.Stated[S](p.Constraints) {
		found = append(found, c)
	}
	return found
}

// Has reports whether there is any.
func Has[S spec.Spec](p *snapshot.Problem) bool { return len(Stated[S](p)) > 0 }
