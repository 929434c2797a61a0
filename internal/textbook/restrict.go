package textbook

import (
	"sync/atomic"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/model/snapshot"
)

// Restart unassigns everything and returns to the declared domains, less what the
// assumptions and the model's literals exclude. It reports false at a dead end.
// The observer may be nil; it halts the network by returning false.
func (n *Network) Restart(stop *atomic.Bool, assume []csp.Literal, observer func(Step) bool) bool {
	n.stop, n.observer, n.checks, n.err, n.dismissed = stop, observer, 0, nil, false
	n.domainTrail = domainTrail{domains: make([]domain, len(n.Vars)), depthOf: make([]int32, len(n.Vars))}
	for i := range n.arcs {
		n.arcs[i].failures = 0
	}
	for i := range n.others {
		r := &n.others[i]
		r.unassigned, r.failures = len(r.vars), 0
	}
	for x, d := range n.Domains {
		n.setDomain(x, d)
		if !n.survives(x) {
			return false
		}
	}
	for _, l := range assume {
		if !n.restrict(ownedPart{l, noOwner}) {
			return false
		}
	}
	for _, part := range n.unary {
		if !n.restrict(part) {
			return false
		}
	}
	for i := range n.others {
		if r := &n.others[i]; len(r.vars) == 0 && !n.test(r) {
			return false
		}
	}
	return true
}

const noOwner = -1

// restrict applies a literal or an In, which needs no checks.
func (n *Network) restrict(part ownedPart) bool {
	x, permitted, _ := snapshot.Permitted(part.Constraint)
	before := n.Size(x)
	n.setDomain(x, n.Domain(x).Intersect(permitted))
	if n.observer != nil && n.Size(x) < before {
		n.reportRestriction(x, part)
	}
	return n.survives(x)
}

// survives reports whether x has a value left and the work may go on.
func (n *Network) survives(x int) bool {
	if n.Size(x) == 0 && n.observer != nil {
		n.tell(Step{Kind: WipedOut, Var: n.Vars[x]})
	}
	return n.Size(x) > 0 && !n.Halted()
}

// Require removes the values that l excludes. It reports false if none is left.
func (n *Network) Require(l csp.Literal) bool { return n.restrict(ownedPart{l, noOwner}) }
