package walk

import (
	"fmt"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/kernel/store"
)

// A Node is what search.Node is made of.
type Node struct {
	run    *Run
	viewer Viewer
}

// A Viewer finds the model's variables in a search's domains.
type Viewer interface {
	View(x csp.Var) (*store.Domains, store.View)
}

// NewNode returns a node of a run.
func NewNode(r *Run, viewer Viewer) Node { return Node{r, viewer} }

var nothing = store.New(nil)

// View returns x as w + offset in d, or as 0 if the model has no such variable. Its own
// offset is kept apart, since with the one from presolving it may not fit in a view.
func (n *Node) View(x csp.Var) (d *store.Domains, w store.View, offset int64) {
	if err := n.run.Problem.Owns(x); err != nil {
		n.run.Err = fmt.Errorf("the brancher asked about %v: %w", x, err)
		return nothing, store.View{}, 0
	}
	_, own := x.View()
	d, w = n.viewer.View(x.Plus(-own))
	return d, w, int64(own)
}

// Below is [Run.Below].
func (n *Node) Below(limit int64) int64 { return n.run.Below(limit) }
