package propagate

import "github.com/whittle/whittle/internal/textbook"

// AC-3 (Mackworth). An arc (x, y) is consistent when every value of x has a
// support: a value of y that goes with it. Revising the arc removes the values
// that have none. That may take the support from x's other neighbours, so their
// arcs into x are queued again, until the queue or a domain is empty. With e arcs
// and d values it costs O(e·d³) checks. Doing it again after each assignment is
// MAC (Sabin and Freuder).
//
// A constraint on k > 2 variables has an arc for each, and a support is a tuple of
// the others' values (generalised arc consistency). A revision may cost dᵏ checks, so
// its arcs wait while it has more than [textbook.MaxTuples].

// ac3 empties the queue of arcs. It reports false if a domain empties first.
func ac3(n *textbook.Network) bool {
	for !n.QueueEmpty() {
		arc := n.Dequeue()
		if revise(n, arc) {
			if n.Size(arc.X) == 0 {
				return false
			}
			n.QueueArcsInto(arc.X, arc) // but not from this arc's far end: what X lost supported nothing there
		}
	}
	return true
}

// revise removes the values of X that have no support, and reports whether there were any.
func revise(n *textbook.Network, arc *textbook.Arc) (revised bool) {
	for v := range n.Revising(arc) {
		if !hasSupport(n, arc, v) {
			n.Remove(arc, v)
			revised = true
		}
	}
	return revised
}

// hasSupport reports whether some value of Y, or some tuple, goes with X = v.
func hasSupport(n *textbook.Network, arc *textbook.Arc, v int) bool {
	if arc.IsWide() {
		for tuple := range n.Tuples(arc, v) {
			if n.CheckTuple(tuple) {
				return true
			}
		}
		return false
	}
	for w := range n.Values(arc.Y) {
		if n.Check(arc, v, w) {
			return true
		}
	}
	return false
}

// makeArcConsistent is AC-3 from the start, with every arc in the queue.
func makeArcConsistent(n *textbook.Network) bool {
	n.ClearQueue()
	if !n.NodeConsistent() {
		return false
	}
	n.QueueEverything()
	return ac3(n)
}

// maintain is MAC's step: only the arcs into x, which has just changed, can have lost a support.
func maintain(n *textbook.Network, x int) bool {
	n.ClearQueue()
	n.QueueArcsInto(x, nil)
	return ac3(n)
}
