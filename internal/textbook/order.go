package textbook

// What the variable and value orders ask of the network.

import "slices"

// Degree counts the arcs and wider constraints between x and unassigned
// variables. If weighted, each counts once more for every dead end it caused.
func (n *Network) Degree(x int, weighted bool) int64 {
	var degree, failures int64
	for _, a := range n.arcsOf(x) {
		if !n.Assigned(a.Y) {
			degree, failures = degree+1, failures+int64(a.failures)+int64(n.arcs[a.reverse].failures)
		}
	}
	for _, id := range n.othersOf[x] {
		if r := &n.others[id]; r.unassigned > 1 {
			degree, failures = degree+1, failures+r.failures
		}
	}
	if weighted {
		return degree + failures
	}
	return degree
}

// RulesOut counts the values of unassigned variables that clash with x = value.
func (n *Network) RulesOut(x, value int) (lost int64) {
	count := func(y int, allowed func(b int) bool) {
		for b := range n.Values(y) {
			if !allowed(b) {
				lost++
			}
		}
	}
	arcs := n.arcsOf(x)
	for i := range arcs {
		if a := &arcs[i]; !n.Assigned(a.Y) {
			count(a.Y, func(b int) bool { return n.Check(a, value, b) })
		}
	}
	for _, id := range n.othersOf[x] {
		if r := &n.others[id]; r.unassigned == 2 {
			y := r.vars[slices.IndexFunc(r.vars, func(y int) bool { return y != x && !n.Assigned(y) })]
			count(y, func(b int) bool {
				n.values[x], n.values[y] = value, b
				n.checks++
				return n.holds(r)
			})
		}
	}
	return lost
}
