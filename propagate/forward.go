package propagate

// Forward checking (Haralick and Elliott). When a variable takes a value, each
// unassigned neighbour loses the values that clash with it. A domain that empties
// shows a dead end before search gets there, and every value that is left is
// known to agree with all the assignments so far. Nothing ripples further; that
// is AC-3. It costs one check for each value of each neighbour.

import "slices"

func (n *network) ForwardCheck(x int) bool {
	for _, a := range n.arcsOf(x) {
		if y := int(a.y); !n.Assigned(y) {
			if n.revise(&n.arcs[a.reverse]); !n.survives(y) {
				return false
			}
		}
	}
	for _, id := range n.othersOf[x] {
		if r := &n.others[id]; r.unassigned == 1 {
			y := n.lastUnassigned(r)
			if n.filter(r, y); !n.survives(y) {
				return false
			}
		}
	}
	return true
}

func (n *network) NodeConsistent() bool {
	for i := range n.others {
		if r := &n.others[i]; len(r.vars) == 1 {
			if n.filter(r, r.vars[0]); !n.survives(r.vars[0]) {
				return false
			}
		}
	}
	return true
}

func (n *network) lastUnassigned(r *relation) int {
	return r.vars[slices.IndexFunc(r.vars, func(y int) bool { return !n.Assigned(y) })]
}

// filter removes the values of x that break r, whose other variables have their
// values. It reports whether there were any.
func (n *network) filter(r *relation, x int) (changed bool) {
	n.kept = n.kept[:0]
	for v := range n.left(x) {
		if n.halted() {
			return false
		}
		n.checks++
		if n.values[x] = v; n.holds(r) {
			n.keep(v, v)
		} else if changed = true; n.observer != nil {
			n.reportRemoval(x, v, r.vars, r.owner)
		}
	}
	if changed {
		n.replace(x)
	}
	if n.Size(x) == 0 {
		r.failures++
	}
	return changed
}
