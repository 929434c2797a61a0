// Package kind is what a family of constraints can do for the engines. Each family gives
// each of its specs a [Kind], and the engines ask that for the further abilities here.
package kind

import (
	"iter"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/constraint/relax"
	"github.com/whittle/whittle/internal/kernel/engine"
	"github.com/whittle/whittle/internal/kernel/store"
)

// A Kind is a spec with its propagation.
type Kind interface {
	// Post makes the constraint hold under the posting's guard. It changes no domain,
	// walks no wide one, and pays for a large encoding with [store.Domains.Spend].
	Post(g engine.Posting, scope []store.View)
}

// Relaxable has linear rows or cuts, beyond the rows and clauses that it posts.
type Relaxable interface {
	Relax(rows *relax.Rows, scope []csp.Var)
}

// Without one of the abilities below, or a [spec.Functional] spec, local search knows
// only whether a constraint holds.

// Counted has a violation that follows each change of a variable.
type Counted interface {
	// NewCounter may keep and change values. All that it will be given lie in least..greatest.
	NewCounter(values []int, least, greatest int) (c Counter, violations int)
}

// A Counter is the one that package search/local describes to users.
type Counter = interface {
	Move(position, value int) (violations int)
}

// Measured has a violation that is best worked out afresh, once a move is complete.
type Measured interface {
	// NewMeasure returns nil if the constraint is too large.
	NewMeasure() Measure
}

// A Measure returns 0 if the constraint holds, and more the further it is from that.
type Measure interface {
	Violations(values []int) int
}

// Decomposable is better searched as simpler constraints that together mean the same.
type Decomposable interface {
	Decompose(c csp.Constraint) iter.Seq[csp.Constraint]
}
