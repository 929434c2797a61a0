package propagate

import (
	"iter"

	"github.com/whittle/whittle/internal/textbook"
)

// AC-3 (Mackworth). An arc (x, y) is consistent when every value of x has a
// support: a value of y that goes with it. Revising the arc removes the values
// that have none. That may take the support from x's other neighbours, so their
// arcs into x are queued again, until the queue or a domain is empty. With e arcs
// and d values it costs O(e·d³) checks. Doing it again after each assignment is
// MAC (Sabin and Freuder).

// ac3 empties the queue of arcs. It reports false if a domain empties first.
func ac3(n *textbook.Network) bool {
	for !n.QueueEmpty() {
		arc := n.Dequeue()
		if revise(n, arc) {
			if n.Size(arc.X) == 0 {
				return false
			}
			n.QueueArcsInto(arc.X, arc.Y) // but not from Y: what X lost supported nothing there
		}
	}
	return true
}

// revise removes the values of X that have no support in Y, and reports whether there were any.
func revise(n *textbook.Network, arc *textbook.Arc) (revised bool) {
	for v := range n.Revising(arc) {
		if !hasSupport(n, arc, v) {
			n.Remove(arc, v)
			revised = true
		}
	}
	return revised
}

// hasSupport reports whether some value of Y goes with X = v.
func hasSupport(n *textbook.Network, arc *textbook.Arc, v int) bool {
	for w := range n.Values(arc.Y) {
		if n.Check(arc, v, w) {
			return true
		}
	}
	return false
}

// makeArcConsistent is AC-3 from the start, with every arc in the queue. A constraint
// that is no arc takes part once all but one of its variables have a single value.
// Those and the arcs take turns until neither has a check to make.
func makeArcConsistent(n *textbook.Network) bool {
	n.ClearQueue()
	n.QueueEverything()
	for {
		before := n.Checks()
		if !filterAndQueue(n, n.NearlyFixed()) || !ac3(n) {
			return false
		}
		if n.Checks() == before {
			return true
		}
	}
}

// maintain is MAC's step: only the arcs into x, which has just changed, can have lost a support.
func maintain(n *textbook.Network, x int) bool {
	n.ClearQueue()
	n.QueueArcsInto(x, textbook.Nobody)
	if n.Assigned(x) && !filterAndQueue(n, n.NearlyAssigned(x)) {
		return false
	}
	return ac3(n)
}

// filterAndQueue lets constraints that are no arcs filter their last variables.
func filterAndQueue(n *textbook.Network, due iter.Seq2[*textbook.Relation, int]) bool {
	for constraint, x := range due {
		if n.Filter(constraint, x) {
			if n.Size(x) == 0 {
				return false
			}
			n.QueueArcsInto(x, textbook.Nobody)
		}
	}
	return true
}
