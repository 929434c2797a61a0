package propagate

// Checking backwards, as plain backtracking does (Golomb and Baumert). A new
// assignment is tested against the earlier ones, oldest first, up to the first
// clash. Nothing is removed. It costs one check for each assigned neighbour.

import (
	"cmp"
	"slices"
)

func (n *network) Consistent(x int) (culprits []int, ok bool) {
	arcs := n.arcsOf(x)
	n.earlier = n.earlier[:0]
	for i := range arcs {
		if n.Assigned(int(arcs[i].y)) {
			n.earlier = append(n.earlier, &arcs[i])
		}
	}
	slices.SortFunc(n.earlier, func(a, b *arc) int { return cmp.Compare(n.depthOf[a.y], n.depthOf[b.y]) })
	for _, a := range n.earlier {
		if !n.testArc(a) {
			n.culprits = append(n.culprits[:0], int(a.y))
			return n.culprits, false
		}
	}
	for _, id := range n.othersOf[x] {
		if r := &n.others[id]; r.unassigned == 0 && !n.test(r) {
			return r.vars, false
		}
	}
	return nil, true
}

func (n *network) Satisfied() bool {
	for x := range n.Vars {
		arcs := n.arcsOf(x)
		for i := 0; i < len(arcs) && int(arcs[i].y) < x; i++ {
			if !n.testArc(&arcs[i]) {
				return false
			}
		}
	}
	for i := range n.others {
		if r := &n.others[i]; len(r.vars) > 0 && !n.test(r) {
			return false
		}
	}
	return true
}

// testArc checks the values assigned to both ends of an arc.
func (n *network) testArc(a *arc) bool {
	owner, ok := n.check(a, n.values[a.x], n.values[a.y])
	if !ok {
		if a.failures++; n.observer != nil {
			n.reportViolation(owner, int(a.y), int(a.x))
		}
	}
	return ok && !n.halted()
}

// test checks a relation whose variables all have their values.
func (n *network) test(r *relation) bool {
	n.checks++
	ok := n.holds(r)
	if !ok {
		if r.failures++; n.observer != nil {
			n.reportViolation(r.owner, r.vars...)
		}
	}
	return ok && !n.halted()
}
