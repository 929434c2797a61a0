package search

// The events of the textbook algorithms.

import (
	"slices"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/model/snapshot"
	"github.com/whittle/whittle/internal/textbook"
)

// tracedState is what the trace has been told so far.
type tracedState struct {
	depth   int
	removal snapshot.Inference // the latest
}

// tell emits an event with the counts up to date, since the receiver may read them.
func (t *textbookSearch) tell(e Event) {
	t.Stats.Checks = t.network.Checks()
	if t.Err == nil && !t.options.Trace(e) {
		t.Err = ErrStopped
	}
}

// traceReturn reports going back, in one event however far it went.
func (t *textbookSearch) traceReturn(depth int) {
	if t.traced.depth > depth {
		t.traced.depth = depth
		t.tell(Event{Kind: Backtracked, Depth: depth})
	}
}

func (t *textbookSearch) traceDecision(c *choicePoint) {
	if t.options.Trace != nil {
		t.traced.depth++
		t.tell(Event{Kind: Decided, Depth: t.traced.depth, Literal: t.Problem.Vars[c.x].Eq(c.value)})
	}
}

func (t *textbookSearch) observer() func(textbook.Step) bool {
	if t.options.Trace == nil {
		return nil
	}
	return func(step textbook.Step) bool {
		t.tell(t.eventOf(step))
		return t.Err == nil
	}
}

func (t *textbookSearch) eventOf(step textbook.Step) Event {
	e := Event{Depth: t.traced.depth, Var: step.Var, Literal: step.Literal, Constraint: step.Constraint, Because: step.Because}
	for _, a := range step.Arcs {
		e.Arcs = append(e.Arcs, Arc(a))
	}
	switch step.Kind {
	case textbook.Revising:
		e.Kind = Revised
	case textbook.Deferred:
		e.Kind = Deferred
	case textbook.Removed:
		e.Kind, t.traced.removal = Removed, step.Inference
	case textbook.Requeued:
		e.Kind = Queued
	case textbook.WipedOut:
		e.Kind = Failed
		if last := t.traced.removal; last.Literal != (csp.Literal{}) { // else the domain was declared empty
			e.Constraint, e.Because = last.Constraint, append(slices.Clone(last.Because), last.Literal.Not())
		}
	case textbook.Violated:
		e.Kind = Failed
	}
	return e
}
