package textbook

import (
	"iter"

	"github.com/whittle/whittle/csp"
)

// What revising an arc and queueing arcs do besides the algorithm itself: they
// tell the observer, and weigh the arcs that end in a wipe-out.

// Revising yields the values of a.X, for the loop to [Network.Remove] some.
func (n *Network) Revising(a *Arc) iter.Seq[int] {
	return func(yield func(int) bool) {
		if n.observer != nil {
			n.tell(Step{Kind: Revising, Var: n.Vars[a.X], Against: n.Vars[a.Y]})
		}
		n.sift(a.X, yield)
		if n.Size(a.X) == 0 {
			a.failures++
			n.survives(a.X)
		}
	}
}

// Remove takes from a.X the value that [Network.Revising] has just yielded.
func (n *Network) Remove(a *Arc, v int) {
	n.dropping = !n.Halted()
	if n.observer != nil && n.dropping {
		n.reportUnsupported(a, v)
	}
}

// OpenArcsInto yields the arc (z, x) for each unassigned neighbour z.
func (n *Network) OpenArcsInto(x int) iter.Seq[*Arc] {
	return func(yield func(*Arc) bool) {
		for _, a := range n.arcsOf(x) {
			if !n.Assigned(a.Y) && (n.Halted() || !yield(&n.arcs[a.reverse])) {
				return
			}
		}
	}
}

// Nobody is a variable that [Network.QueueArcsInto] can make an exception of.
const Nobody = -1

// QueueArcsInto queues the arc (z, x) for each unassigned neighbour z but one.
func (n *Network) QueueArcsInto(x, except int) {
	var queued [][2]csp.Var
	for _, a := range n.arcsOf(x) {
		if a.Y != except && !n.Assigned(a.Y) {
			queued = n.enqueue(a.reverse, queued)
		}
	}
	if queued != nil {
		n.tell(Step{Kind: Requeued, Var: n.Vars[x], Arcs: queued})
	}
}

// QueueEverything fills the queue with every arc, and makes the other constraints due again.
func (n *Network) QueueEverything() {
	for i := range n.others {
		n.others[i].filtered = false
	}
	var queued [][2]csp.Var
	for id := range n.arcs {
		queued = n.enqueue(int32(id), queued)
	}
	if queued != nil {
		n.tell(Step{Kind: Requeued, Arcs: queued})
	}
}

// enqueue adds an arc unless it is waiting, and lists it if there is an observer.
func (n *Network) enqueue(id int32, listed [][2]csp.Var) [][2]csp.Var {
	a := &n.arcs[id]
	if a.queued {
		return listed
	}
	a.queued = true
	n.agenda.Push(id)
	if n.observer != nil {
		listed = append(listed, [2]csp.Var{n.Vars[a.X], n.Vars[a.Y]})
	}
	return listed
}

// QueueEmpty reports whether no arc is waiting.
func (n *Network) QueueEmpty() bool { return n.agenda.Empty() || n.Halted() }

// Dequeue takes the arc that has waited longest.
func (n *Network) Dequeue() *Arc {
	a := &n.arcs[n.agenda.Pop()]
	a.queued = false
	return a
}

// ClearQueue drops the arcs that a dead end left waiting.
func (n *Network) ClearQueue() {
	for !n.agenda.Empty() {
		n.Dequeue()
	}
}
