package textbook

// What the network tells an observer, in the model's terms.

import (
	"slices"
	"strings"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/model/snapshot"
	"github.com/whittle/whittle/internal/model/spec"
)

func (n *Network) tell(step Step) { n.dismissed = n.dismissed || !n.observer(step) }

// maxGapsListed cuts short the description of a very wide, ragged domain.
const maxGapsListed = 1 << 12

// describe appends literals that say what x has left of its declared domain.
func (n *Network) describe(x int, out []csp.Literal) []csp.Literal {
	v, left := n.Vars[x], n.Domain(x)
	declared, lo, hi := v.Domain(), left.Min(), left.Max()
	if lo == hi {
		return append(out, v.Eq(lo))
	}
	if lo > declared.Min() {
		out = append(out, v.Ge(lo))
	}
	if hi < declared.Max() {
		out = append(out, v.Le(hi))
	}
	limit, before := len(out)+maxGapsListed, lo
	for first, last := range left.Ranges() {
		for gone := range declared.Intersect(csp.Range(before+1, first-1)).All() {
			out = append(out, v.Ne(gone))
			if len(out) == limit {
				return out
			}
		}
		before = last
	}
	return out
}

// constraintOf returns the model's constraint at a position, or the And of several.
func (n *Network) constraintOf(owners ...int32) csp.Constraint {
	var constraints []csp.Constraint
	for _, owner := range slices.Sorted(slices.Values(owners)) {
		if owner != noOwner {
			constraints = append(constraints, n.Constraints[owner])
		}
	}
	switch len(constraints) {
	case 0:
		return nil
	case 1:
		return constraints[0]
	}
	names := make([]string, len(constraints))
	for i, c := range constraints {
		names[i] = csp.Describe(c)
	}
	return csp.Named(strings.Join(names, " and "), csp.And(constraints...))
}

// reportRemoval says that x loses a value, because of what the other variables have left.
func (n *Network) reportRemoval(x, value int, others []int, owners ...int32) {
	in := snapshot.Inference{Literal: n.Vars[x].Ne(value), Constraint: n.constraintOf(owners...)}
	for _, y := range others {
		if y != x {
			in.Because = n.describe(y, in.Because)
		}
	}
	n.tell(Step{Kind: Removed, Var: n.Vars[x], Inference: in})
}

// reportUnsupported says that a.X loses v, and whose constraints stood in the way.
func (n *Network) reportUnsupported(a *Arc, v int) {
	if a.IsWide() {
		r := &n.others[a.relation]
		n.reportRemoval(a.X, v, r.vars, r.owner)
		return
	}
	var owners []int32
	for w := range n.Values(a.Y) {
		if owner := n.clash(a, v, w); !slices.Contains(owners, owner) {
			owners = append(owners, owner)
		}
	}
	n.reportRemoval(a.X, v, []int{a.Y}, owners...)
}

func (n *Network) reportRestriction(x int, part ownedPart) {
	var literals []csp.Literal
	if l, ok := spec.Of(part.Constraint).(csp.Literal); ok {
		literals = append(literals, l)
	} else if n.Size(x) > 0 {
		literals = n.describe(x, nil)
	} else {
		literals = append(literals, n.Vars[x].Le(n.Vars[x].Domain().Min()-1))
	}
	for _, l := range literals {
		in := snapshot.Inference{Literal: l, Constraint: n.constraintOf(part.owner)}
		n.tell(Step{Kind: Removed, Var: n.Vars[x], Inference: in})
	}
}

func (n *Network) reportViolation(owner int32, vars ...int) {
	in := snapshot.Inference{Constraint: n.constraintOf(owner)}
	for _, x := range vars {
		in.Because = n.describe(x, in.Because)
	}
	n.tell(Step{Kind: Violated, Inference: in})
}

// arcEnds is search.Arc.
type arcEnds struct {
	From, To   csp.Var
	Constraint csp.Constraint
}

func (n *Network) endsOf(a *Arc) arcEnds {
	if a.IsWide() {
		return arcEnds{From: n.Vars[a.X], Constraint: n.Constraints[n.others[a.relation].owner]}
	}
	return arcEnds{From: n.Vars[a.X], To: n.Vars[a.Y]}
}

// A stepKind tells what a [Network] did.
type stepKind uint8

// The kinds of step.
const (
	Revising stepKind = iota // Arcs[0], from Var, is about to be revised
	Removed                  // Inference took values from Var
	Requeued                 // Arcs are queued
	WipedOut                 // Var has no value left
	Violated                 // Constraint does not hold for the literals in Because
	Deferred                 // the arcs of Constraint wait, since it has too many tuples
)

// A Step is one thing that a [Network] did.
type Step struct {
	Kind stepKind
	Var  csp.Var
	snapshot.Inference
	Arcs []arcEnds
}
