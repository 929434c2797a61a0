package textbook

// Checking backwards, as plain backtracking does (Golomb and Baumert). A new
// assignment is tested against the earlier ones, oldest first, up to the first
// clash. Nothing is removed. It costs one check for each assigned neighbour.

import (
	"cmp"
	"slices"
)

// Consistent tests x, just assigned, against the earlier variables. If it fails,
// it returns those in the first broken constraint, until the next call.
func (n *Network) Consistent(x int) (culprits []int, ok bool) {
	arcs := n.arcsOf(x)
	n.earlier = n.earlier[:0]
	for i := range arcs {
		if n.Assigned(arcs[i].Y) {
			n.earlier = append(n.earlier, &arcs[i])
		}
	}
	slices.SortFunc(n.earlier, func(a, b *Arc) int { return cmp.Compare(n.depthOf[a.Y], n.depthOf[b.Y]) })
	for _, a := range n.earlier {
		if !n.testArc(a) {
			n.culprits = append(n.culprits[:0], a.Y)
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

// Satisfied tests a complete assignment.
func (n *Network) Satisfied() bool {
	for x := range n.Vars {
		arcs := n.arcsOf(x)
		for i := 0; i < len(arcs) && arcs[i].Y < x; i++ {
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
func (n *Network) testArc(a *Arc) bool {
	ok := n.Check(a, n.values[a.X], n.values[a.Y])
	if !ok {
		a.failures++
		if n.observer != nil {
			n.reportViolation(n.clash(a, n.values[a.X], n.values[a.Y]), a.Y, a.X)
		}
	}
	return ok && !n.Halted()
}

// test checks a relation whose variables all have their values.
func (n *Network) test(r *relation) bool {
	n.checks++
	ok := n.holds(r)
	if !ok {
		r.failures++
		if n.observer != nil {
			n.reportViolation(r.owner, r.vars...)
		}
	}
	return ok && !n.Halted()
}
