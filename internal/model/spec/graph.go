package spec

// MaxEncodedStops is the most stops of routes for which each leg has a literal. A circuit may have as many legs.
const MaxEncodedStops = 320

// Circuit has each node's successor. If Optional, a node that is its own
// successor is left out.
type Circuit struct{ Optional bool }

// Holds implements [Spec].
func (c Circuit) Holds(next []int) bool {
	members, start := 0, 0
	for i, j := range next {
		if j < 0 || j >= len(next) {
			return false
		}
		if j != i || !c.Optional {
			members, start = members+1, i
		}
	}
	for steps, node := 1, start; steps <= members; steps++ {
		node = next[node]
		if (node == start) != (steps == members) {
			return false
		}
	}
	return true
}
