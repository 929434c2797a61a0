package propagate

import "github.com/whittle/whittle/internal/textbook"

// Forward checking (Haralick and Elliott). When a variable takes a value, each
// unassigned neighbour loses the values that clash with it. A domain that empties
// shows a dead end before search gets there, and every value that is left is
// known to agree with all the assignments so far. Nothing ripples further; that
// is AC-3. It costs one check for each value of each neighbour.

func forwardCheck(n *textbook.Network, x int) bool {
	for arc := range n.OpenArcsInto(x) {
		revise(n, arc)
		if n.Size(arc.X) == 0 {
			return false
		}
	}
	for constraint, y := range n.NearlyAssigned(x) {
		n.Filter(constraint, y)
		if n.Size(y) == 0 {
			return false
		}
	}
	return true
}
