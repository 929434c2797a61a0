package search

import (
	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/kernel/walk"
)

// An Event is one step of a search, as [Options.Trace] receives it. Its kind says
// which fields are set. The receiver may keep it.
type Event struct {
	Kind  EventKind
	Depth int // the decisions in force once it has happened

	Literal    csp.Literal
	Constraint csp.Constraint // nil for an assumption or a learnt clause
	Because    []csp.Literal
	Var        csp.Var
	Arcs       []Arc
	Solution   csp.Solution
}

// An Arc is the check of each value of From for a partner among those of To. For a constraint
// on three or more variables, the partner is a tuple of the others' values, and To is the zero Var.
type Arc struct {
	From, To   csp.Var
	Constraint csp.Constraint // nil between two variables
}

// An EventKind tells what happened.
type EventKind uint8

// The kinds of event. Later releases may add more.
const (
	// Decided: the search tries Literal.
	Decided = EventKind(walk.Decided)
	// Revised: Arcs[0] is taken from the queue and checked.
	Revised = EventKind(walk.Revised)
	// Removed: Constraint and Because imply Literal, so the values that break it go.
	Removed = EventKind(walk.Removed)
	// Queued: Arcs join the queue.
	Queued = EventKind(walk.Queued)
	// Failed: Constraint cannot hold, given Because. If it wiped out a domain, Var is that variable.
	Failed = EventKind(walk.Failed)
	// Backtracked: the decisions deeper than Depth, and all that followed from them, are undone.
	Backtracked = EventKind(walk.Backtracked)
	// Found: Solution solves the model. It may differ from an earlier one in auxiliary variables alone.
	Found = EventKind(walk.Found)
	// Deferred: the arcs of Constraint wait, since its variables have more than 100,000 combinations of values.
	Deferred = Found + 1
)

// String returns the kind's name in lower case.
func (k EventKind) String() string {
	return nameOf(k, "decided", "revised", "removed", "queued", "failed", "backtracked", "found", "deferred")
}

func nameOf[K ~uint8](k K, names ...string) string {
	if int(k) < len(names) {
		return names[k]
	}
	return "invalid"
}
