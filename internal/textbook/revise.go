package textbook

import (
	"iter"
)

// What revising an arc and queueing arcs do besides the algorithm itself: they
// tell the observer, and weigh the arcs that end in a wipe-out.

// Revising yields the values of a.X, for the loop to [Network.Remove] some.
func (n *Network) Revising(a *Arc) iter.Seq[int] {
	return func(yield func(int) bool) {
		if n.observer != nil {
			n.tell(Step{Kind: Revising, Var: n.Vars[a.X], Arcs: []arcEnds{n.endsOf(a)}})
		}
		n.sift(a.X, yield)
		if n.Size(a.X) == 0 {
			a.failures++
			if a.IsWide() {
				n.others[a.relation].failures++
			}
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

// QueueArcsInto queues the arcs whose supports may have had a value that x has lost: (z, x) for
// each unassigned neighbour z, and those of its wider constraints. If revising an arc removed
// the value, those of that arc's own constraint are left out.
func (n *Network) QueueArcsInto(x int, revised *Arc) {
	var queued []arcEnds
	for _, a := range n.arcsOf(x) {
		if (revised == nil || a.Y != revised.Y) && !n.Assigned(a.Y) {
			queued = n.enqueue(a.reverse, queued)
		}
	}
	if queued != nil {
		n.tell(Step{Kind: Requeued, Var: n.Vars[x], Arcs: queued})
	}
	for _, id := range n.othersOf[x] {
		if revised == nil || !revised.IsWide() || revised.relation != id {
			n.queueArcsOf(&n.others[id], x)
		}
	}
}

// QueueEverything fills the queue with every arc that need not wait.
func (n *Network) QueueEverything() {
	var queued []arcEnds
	for id := range n.pairArcs {
		queued = n.enqueue(int32(id), queued)
	}
	if queued != nil {
		n.tell(Step{Kind: Requeued, Arcs: queued})
	}
	for i := range n.others {
		n.queueArcsOf(&n.others[i], nobody)
	}
}

// enqueue adds an arc unless it is there, and lists it if there is an observer.
func (n *Network) enqueue(id int32, listed []arcEnds) []arcEnds {
	a := &n.arcs[id]
	if a.queued {
		return listed
	}
	a.queued = true
	n.agenda.Push(id)
	if n.observer != nil {
		listed = append(listed, n.endsOf(a))
	}
	return listed
}

// QueueEmpty reports whether no arc is in the queue.
func (n *Network) QueueEmpty() bool { return n.agenda.Empty() || n.Halted() }

// Dequeue takes the arc that has waited longest.
func (n *Network) Dequeue() *Arc {
	a := &n.arcs[n.agenda.Pop()]
	a.queued = false
	return a
}

// ClearQueue starts a run of AC-3. It drops the arcs that a dead end left in the queue.
func (n *Network) ClearQueue() {
	n.round++
	for !n.agenda.Empty() {
		n.Dequeue()
	}
}
