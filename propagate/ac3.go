package propagate

// AC-3 (Mackworth). An arc (x, y) is consistent when every value of x has a
// support: a value of y that goes with it. Revising the arc removes the values
// that have none. That may take the support from x's other neighbours, so their
// arcs into x are queued again, until the queue or a domain is empty. With e arcs
// and d values it costs O(e·d³) checks. Doing it again after each assignment is
// MAC (Sabin and Freuder).

import (
	"context"
	"fmt"
	"slices"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/bridge"
)

// ac3 empties the queue of arcs. It reports false if a domain empties first.
func (n *network) ac3() bool {
	for !n.agenda.empty() {
		a := n.dequeue()
		x, y := int(a.x), int(a.y)
		if changed := n.revise(a); !n.survives(x) {
			return false
		} else if changed {
			n.queueArcsInto(x, y)
		}
	}
	return true
}

// revise removes the values of a.x that have no support in a.y, and reports whether there were any.
func (n *network) revise(a *arc) (changed bool) {
	x, y := int(a.x), int(a.y)
	if n.observer != nil {
		n.tell(bridge.Step{Kind: bridge.Revising, Var: n.Vars[x], Against: n.Vars[y]})
	}
	n.kept = n.kept[:0]
	for v := range n.left(x) {
		supported := n.hasSupport(a, v)
		if n.halted() {
			return false
		}
		if supported {
			n.keep(v, v)
		} else if changed = true; n.observer != nil {
			n.reportRemoval(x, v, []int{y}, n.blamed...)
		}
	}
	if changed {
		n.replace(x)
	}
	if n.Size(x) == 0 {
		a.failures++
	}
	return changed
}

// hasSupport looks for a value of a.y that goes with a.x = v. For an observer, it
// notes whose constraints stood in the way.
func (n *network) hasSupport(a *arc, v int) bool {
	n.blamed = n.blamed[:0]
	for w := range n.left(int(a.y)) {
		owner, ok := n.check(a, v, w)
		if ok || n.halted() {
			return true
		}
		if n.observer != nil && !slices.Contains(n.blamed, owner) {
			n.blamed = append(n.blamed, owner)
		}
	}
	return false
}

// queueArcsInto queues the arc (z, x) for each unassigned neighbour z but one.
func (n *network) queueArcsInto(x, except int) {
	var queued [][2]csp.Var
	for _, a := range n.arcsOf(x) {
		if z := int(a.y); z != except && !n.Assigned(z) && n.enqueue(a.reverse) && n.observer != nil {
			queued = append(queued, [2]csp.Var{n.Vars[z], n.Vars[x]})
		}
	}
	if queued != nil {
		n.tell(bridge.Step{Kind: bridge.Requeued, Var: n.Vars[x], Arcs: queued})
	}
}

// enqueue reports false if the arc was waiting already.
func (n *network) enqueue(id int32) bool {
	if n.arcs[id].queued {
		return false
	}
	n.arcs[id].queued = true
	n.agenda.push(id)
	return true
}

func (n *network) dequeue() *arc {
	a := &n.arcs[n.agenda.pop()]
	a.queued = false
	return a
}

func (n *network) dropAgenda() {
	for !n.agenda.empty() {
		n.dequeue()
	}
}

const nobody = -1

func (n *network) Maintain(x int) bool {
	n.dropAgenda()
	n.queueArcsInto(x, nobody)
	for _, id := range n.othersOf[x] {
		if r := &n.others[id]; r.unassigned == 1 && n.Assigned(x) && !n.filterAndQueue(r, n.lastUnassigned(r)) {
			return false
		}
	}
	return n.ac3()
}

func (n *network) filterAndQueue(r *relation, x int) bool {
	changed := n.filter(r, x)
	if !n.survives(x) {
		return false
	}
	if changed {
		n.queueArcsInto(x, nobody)
	}
	return true
}

// AC3 starts with every arc in the queue. Nothing is assigned yet, so a wider
// constraint takes part once all but one of its variables have a single value.
func (n *network) AC3() bool {
	n.dropAgenda()
	var queued [][2]csp.Var
	for id := range n.arcs {
		if n.enqueue(int32(id)); n.observer != nil {
			queued = append(queued, [2]csp.Var{n.Vars[n.arcs[id].x], n.Vars[n.arcs[id].y]})
		}
	}
	if queued != nil {
		n.tell(bridge.Step{Kind: bridge.Requeued, Arcs: queued})
	}
	for again := true; again; {
		again = false
		for i := range n.others {
			r := &n.others[i]
			if x, ok := n.onlyOpen(r); ok {
				if r.filtered, again = true, true; !n.filterAndQueue(r, x) {
					return false
				}
			}
		}
		if again = again || !n.agenda.empty(); !n.ac3() {
			return false
		}
	}
	return true
}

// onlyOpen returns the variable to filter by r, if it is due: the only one with
// several values, or else any. It gives the rest their values.
func (n *network) onlyOpen(r *relation) (x int, ok bool) {
	if r.filtered || len(r.vars) == 0 {
		return 0, false
	}
	x, open := r.vars[0], 0
	for _, y := range r.vars {
		if n.values[y] = n.Nth(y, 0); n.Size(y) > 1 {
			x, open = y, open+1
		}
	}
	return x, open <= 1
}

// AC3 makes m arc consistent under the assumptions, as the textbook algorithm
// does, and tells why each value went. All the constraints on two variables form
// one arc, and an all-different counts as a ≠ on each pair of its variables. A
// wider constraint takes part only when all but one of its variables have a single
// value. An [Engine] is faster, and reasons on wider constraints too.
//
// It returns an error if ctx ends first, or after 2²⁰ inferences.
func AC3(ctx context.Context, m *csp.Model, assume ...csp.Literal) (Narrowing, error) {
	problem, err := bridge.Snapshot(m)
	if err != nil {
		return Narrowing{}, err
	}
	for _, l := range assume {
		if err := problem.Owns(l.Var()); err != nil {
			return Narrowing{}, fmt.Errorf("assumption %v: %w", l, err)
		}
	}
	n, err := newNetwork(problem)
	if err != nil {
		return Narrowing{}, err
	}
	stop, release := bridge.Watch(ctx)
	defer release()

	result := Narrowing{model: m}
	ok := n.Restart(stop, assume, result.record) && n.AC3()
	switch {
	case stop.Load():
		return Narrowing{}, context.Cause(ctx)
	case n.err != nil:
		return Narrowing{}, n.err
	case n.dismissed:
		return Narrowing{}, fmt.Errorf("propagation takes more than %d inferences", maxInferences)
	case ok:
		for x := range n.Vars {
			result.domains = append(result.domains, n.Domain(x))
		}
	}
	return result, nil
}

// record keeps a step's inference. The one that would empty a domain is the failure.
func (n *Narrowing) record(step bridge.Step) (room bool) {
	in := Inference(step.Inference)
	switch last := len(n.Inferences) - 1; {
	case step.Kind == bridge.Removed:
		n.Inferences = append(n.Inferences, in)
	case step.Kind == bridge.WipedOut && last >= 0 && n.Inferences[last].Literal.Var().Index() == step.Var.Index():
		failure := n.Inferences[last]
		n.Inferences, n.Failure = n.Inferences[:last], &failure
	case step.Kind == bridge.WipedOut || step.Kind == bridge.Violated:
		n.Failure = &in
	}
	return len(n.Inferences) <= maxInferences
}
