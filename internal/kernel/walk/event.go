package walk

import (
	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/model/snapshot"
)

// Event is the part of search.Event that the general engine fills in.
type Event struct {
	Kind  EventKind
	Depth int
	snapshot.Inference
	Solution csp.Solution
}

// EventKind is search.EventKind.
type EventKind uint8

// The kinds of event.
const (
	Decided EventKind = iota
	Revised
	Removed
	Queued
	Failed
	Backtracked
	Found
)

// Emit hands an event to the trace function, which must be set.
func (r *Run) Emit(e Event) {
	if r.Err == nil && !r.Options.Trace(e) {
		r.Err = ErrStopped
	}
}
