package propagate

import (
	"cmp"
	"context"
	"errors"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/base/cancel"
	"github.com/whittle/whittle/internal/model/snapshot"
	"github.com/whittle/whittle/internal/textbook"
)

// A Network is a model as the textbook algorithms see it, for writing a search of
// your own: assign a value, call one of Consistent, ForwardCheck and Maintain, go
// deeper if it reports true, and unassign. All the constraints on two variables
// form one arc, and an all-different counts as a ≠ on each pair of its variables.
// A wider constraint takes part as [AC3] says.
//
// Its methods take variables of the model, not views, and report false for any
// other. A Network serves one goroutine at a time.
type Network textbook.Handle

// NewNetwork compiles m, and applies its constraints on one variable. If those
// leave no solution, every domain is empty. The Network keeps ctx: soon after that
// ends, or as soon as m changes, all methods report false, and [Network.Err]
// says why.
func NewNetwork(ctx context.Context, m *csp.Model) (*Network, error) {
	problem, err := snapshot.Take(m)
	if err != nil {
		return nil, err
	}
	stop, _ := cancel.Watch(ctx) // the watch lasts as long as ctx
	n, err := textbook.New(problem, stop)
	if err != nil {
		return nil, cancel.Cause(ctx, err)
	}
	if !n.Restart(stop, nil, nil) || !n.NodeConsistent() {
		n.Empty()
	}
	if err := cmp.Or(n.Err(), cancel.Why(ctx)); err != nil {
		return nil, err
	}
	n.Cause = func() error { return cancel.Why(ctx) }
	network := Network(n.Handle())
	return &network, nil
}

// locate returns the network if x is one of its variables.
func (n *Network) locate(x csp.Var) (network *textbook.Network, ok bool) {
	network = textbook.Of(*n)
	return network, network != nil && !network.Stale() && x.Index() < len(network.Vars) && network.Vars[x.Index()] == x
}

// Domain returns the values that x has left. It is empty for a view.
func (n *Network) Domain(x csp.Var) csp.Domain {
	if network, ok := n.locate(x); ok {
		return network.Domain(x.Index())
	}
	return csp.Domain{}
}

// Assign gives x a value. It reports false, and does nothing, if x lacks the value
// or is assigned already; do not call [Network.Unassign] for it then.
func (n *Network) Assign(x csp.Var, value int) bool {
	network, ok := n.locate(x)
	if !ok || network.Halted() || network.Assigned(x.Index()) || !network.Has(x.Index(), value) {
		return false
	}
	network.Assign(x.Index(), value)
	return true
}

// Unassign takes back the latest assignment, with every removal since.
func (n *Network) Unassign() {
	if network := textbook.Of(*n); network != nil {
		network.Unassign()
	}
}

// Consistent tests x, just assigned, against the variables assigned before it.
func (n *Network) Consistent(x csp.Var) bool {
	network, ok := n.locate(x)
	if !ok || !network.Assigned(x.Index()) {
		return false
	}
	_, ok = network.Consistent(x.Index())
	return ok && !network.Halted()
}

// ForwardCheck removes the values of unassigned variables that clash with x, just
// assigned. It reports false if one has no value left.
func (n *Network) ForwardCheck(x csp.Var) bool {
	network, ok := n.locate(x)
	return ok && forwardCheck(network, x.Index()) && !network.Halted()
}

// AC3 makes every arc consistent. It reports false if a variable has no value left.
func (n *Network) AC3() bool {
	network := textbook.Of(*n)
	return network != nil && !network.Stale() && !network.Refuted() && makeArcConsistent(network) && !network.Halted()
}

// Maintain makes the arcs consistent again after x was assigned. It is quicker
// than [Network.AC3], since it starts from the arcs into x alone.
func (n *Network) Maintain(x csp.Var) bool {
	network, ok := n.locate(x)
	return ok && maintain(network, x.Index()) && !network.Halted()
}

// Checks counts the tests of a constraint so far.
func (n *Network) Checks() int64 {
	if network := textbook.Of(*n); network != nil {
		return network.Checks()
	}
	return 0
}

// Err returns what makes every method report false: a limit, a change to the model, or
// the cause of the context's end. Ask it before taking a search as complete.
func (n *Network) Err() error {
	network := textbook.Of(*n)
	if network == nil || network.Cause == nil {
		return errors.New("a Network must come from NewNetwork")
	}
	if network.Stale() {
		return errors.New("the model has changed since NewNetwork: make a new Network")
	}
	return cmp.Or(network.Err(), network.Cause())
}
