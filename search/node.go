package search

import (
	"iter"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/kernel/store"
	"github.com/whittle/whittle/internal/kernel/walk"
)

// A Node shows a [Brancher] the domains of the model's variables, during its
// call. Asking about any other variable ends the search with an error.
type Node walk.Node

func (n *Node) view(x csp.Var) (d *store.Domains, w store.View, offset int64) {
	return (*walk.Node)(n).View(x)
}

// Min returns the least value that x has left.
func (n *Node) Min(x csp.Var) int {
	d, w, offset := n.view(x)
	return int(d.Min(w) + offset)
}

// Max returns the greatest value that x has left.
func (n *Node) Max(x csp.Var) int {
	d, w, offset := n.view(x)
	return int(d.Max(w) + offset)
}

// Fixed reports whether x has one value left.
func (n *Node) Fixed(x csp.Var) bool {
	d, w, _ := n.view(x)
	return d.Fixed(w.Side)
}

// Size returns the number of values that x has left.
func (n *Node) Size(x csp.Var) int64 {
	d, w, _ := n.view(x)
	return d.Size(w.Side)
}

// Contains reports whether x has v left.
func (n *Node) Contains(x csp.Var, v int) bool {
	d, w, offset := n.view(x)
	return d.Contains(w, int64(v)-offset)
}

// Values yields the values that x has left, ascending.
func (n *Node) Values(x csp.Var) iter.Seq[int] {
	d, w, offset := n.view(x)
	return func(yield func(int) bool) {
		d.Values(w, func(v int) bool { return yield(v + int(offset)) })
	}
}

// Random returns a number from 0 up to, but not including, limit. It follows
// [Options.Seed], so a search that uses it can be repeated.
func (n *Node) Random(limit int64) int64 { return (*walk.Node)(n).Below(max(limit, 1)) }

// A Brancher makes a search's decisions. With several workers it must be safe
// for concurrent use.
type Brancher interface {
	// Branch returns a literal to try; the search tries its opposite later. It
	// must be neither true nor false at the node, or the search ends with an
	// error. To leave the choice to the solver, return false.
	Branch(node *Node) (csp.Literal, bool)
}
