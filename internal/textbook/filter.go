package textbook

import (
	"iter"
	"slices"
)

// Filtering one variable by a constraint whose other variables, if any, have their values.

// Filter removes the values of x that break r. It reports whether there were any.
func (n *Network) Filter(r *relation, x int) (changed bool) {
	before := n.Size(x)
	n.sift(x, func(v int) bool {
		n.checks++
		n.values[x] = v
		n.dropping = !n.holds(r)
		if n.dropping && n.observer != nil {
			n.reportRemoval(x, v, r.vars, r.owner)
		}
		return true
	})
	if n.Size(x) == 0 {
		r.failures++
		n.survives(x)
	}
	return n.Size(x) < before
}

// NodeConsistent filters by the constraints on one variable, and reports false at a dead end.
func (n *Network) NodeConsistent() bool {
	for i := range n.others {
		if r := &n.others[i]; len(r.vars) == 1 && n.Filter(r, r.vars[0]) && n.Size(r.vars[0]) == 0 {
			return false
		}
	}
	return !n.Halted()
}

// NearlyAssigned yields each constraint of x that has one unassigned variable, and that variable.
func (n *Network) NearlyAssigned(x int) iter.Seq2[*relation, int] {
	return func(yield func(*relation, int) bool) {
		for _, id := range n.othersOf[x] {
			r := &n.others[id]
			if r.unassigned == 1 && !yield(r, r.vars[slices.IndexFunc(r.vars, func(y int) bool { return !n.Assigned(y) })]) {
				return
			}
		}
	}
}
