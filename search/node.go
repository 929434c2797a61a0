package search

import (
	"fmt"
	"iter"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/store"
)

// A Node shows a [Brancher] the domains of the model's variables, during its
// call. Asking about any other variable ends the search with an error.
type Node struct {
	domains *store.Store
	run     *run
}

// view returns x, or the constant 0 if the model has no such variable.
func (n *Node) view(x csp.Var) store.View {
	if err := n.run.problem.Owns(x); err != nil {
		n.run.err = fmt.Errorf("the brancher asked about %v: %w", x, err)
		return store.View{}
	}
	return store.ViewOf(x)
}

// Min returns the least value that x has left.
func (n *Node) Min(x csp.Var) int { return int(n.domains.Min(n.view(x))) }

// Max returns the greatest value that x has left.
func (n *Node) Max(x csp.Var) int { return int(n.domains.Max(n.view(x))) }

// Fixed reports whether x has one value left.
func (n *Node) Fixed(x csp.Var) bool { return n.domains.Fixed(n.view(x).Side) }

// Size returns the number of values that x has left.
func (n *Node) Size(x csp.Var) int64 { return n.domains.Size(n.view(x).Side) }

// Contains reports whether x has v left.
func (n *Node) Contains(x csp.Var, v int) bool { return n.domains.Contains(n.view(x), int64(v)) }

// Values yields the values that x has left, ascending.
func (n *Node) Values(x csp.Var) iter.Seq[int] {
	return func(yield func(int) bool) { n.domains.Values(n.view(x), yield) }
}

// Random returns a number from 0 up to, but not including, limit. It follows
// [Options.Seed], so a search that uses it can be repeated.
func (n *Node) Random(limit int64) int64 { return n.run.below(max(limit, 1)) }
