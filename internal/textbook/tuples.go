package textbook

// The arcs of a constraint on three or more variables: one for each variable,
// whose values each need a tuple of the others' that passes the test.

import (
	"iter"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/model/snapshot"
)

// maxTuples is the most combinations of values at which a constraint's arcs are revised,
// unless only one of its variables has a choice. With more they wait for the domains to shrink.
const maxTuples = 100_000

// IsWide reports whether the arc leads to a constraint on three or more variables, and not to Y.
func (a *Arc) IsWide() bool { return a.Y == nobody }

// addWideArcs puts each wider constraint's arcs after those between pairs.
func (n *Network) addWideArcs() {
	n.pairArcs = len(n.arcs)
	for id := range n.others {
		r := &n.others[id]
		r.firstArc = int32(len(n.arcs))
		r.mayWait = hasTooManyTuples(r, func(x int) int64 { return n.Domains[x].Size() })
		for i := 0; len(r.vars) > 2 && i < len(r.vars); i++ {
			n.arcs = append(n.arcs, Arc{X: r.vars[i], Y: nobody, relation: int32(id)})
		}
	}
}

// queueArcsOf queues the arcs of a wider constraint, but for the variables that are assigned and one that has
// just changed. That one has lost no support, but its arc may have been waiting.
func (n *Network) queueArcsOf(r *relation, changed int) {
	if len(r.vars) <= 2 {
		return
	}
	if hasTooManyTuples(r, n.Size) {
		if n.observer != nil && r.deferredIn != n.round {
			r.deferredIn = n.round
			n.tell(Step{Kind: Deferred, Inference: snapshot.Inference{Constraint: n.Constraints[r.owner]}})
		}
		return
	}
	var queued []arcEnds
	for i, x := range r.vars {
		if (x != changed || r.mayWait) && !n.Assigned(x) {
			queued = n.enqueue(r.firstArc+int32(i), queued)
		}
	}
	if queued != nil {
		n.tell(Step{Kind: Requeued, Arcs: queued})
	}
}

func hasTooManyTuples(r *relation, sizeOf func(x int) int64) bool {
	tuples := int64(1)
	for i := len(r.vars) - 1; i >= 0; i-- { // the later variables are likelier to be open
		size := sizeOf(r.vars[i])
		if tuples > 1 && size > 1 && tuples > maxTuples/size {
			return true
		}
		tuples *= size
	}
	return false
}

// A tuple is a value for each variable of a constraint. It lasts until the next is yielded.
type tuple struct{ of *relation }

// Tuples yields each way to give the other variables of a wide arc a value beside X = v. The last changes fastest.
func (n *Network) Tuples(a *Arc, v int) iter.Seq[tuple] {
	return func(yield func(tuple) bool) {
		r := &n.others[a.relation]
		for _, y := range r.vars {
			n.values[y], _ = n.domains[y].from(-csp.MaxValue)
		}
		n.values[a.X] = v
		for more := true; more && !n.Halted() && yield(tuple{r}); {
			more = n.nextTuple(r, a.X)
		}
	}
}

func (n *Network) nextTuple(r *relation, fixed int) bool {
	for i := len(r.vars) - 1; i >= 0; i-- {
		y := r.vars[i]
		if y == fixed {
			continue
		}
		if next, ok := n.domains[y].from(int64(n.values[y]) + 1); ok {
			n.values[y] = next
			return true
		}
		n.values[y], _ = n.domains[y].from(-csp.MaxValue)
	}
	return false
}

// CheckTuple tests a tuple against its constraint.
func (n *Network) CheckTuple(t tuple) bool {
	n.checks++
	return n.holds(t.of)
}
