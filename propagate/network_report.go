package propagate

// What the network tells an observer, in the model's terms.

import (
	"slices"
	"strings"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/bridge"
	"github.com/whittle/whittle/internal/spec"
)

func (n *network) tell(step bridge.Step) { n.dismissed = n.dismissed || !n.observer(step) }

// maxGapsListed cuts short the description of a very wide, ragged domain.
const maxGapsListed = 1 << 12

// describe appends literals that say what x has left of its declared domain.
func (n *network) describe(x int, out []csp.Literal) []csp.Literal {
	v, runs := n.Vars[x], n.runsOf(x)
	declared, lo, hi := v.Domain(), int(runs[0].lo), int(runs[len(runs)-1].hi)
	if lo == hi {
		return append(out, v.Eq(lo))
	}
	if lo > declared.Min() {
		out = append(out, v.Ge(lo))
	}
	if hi < declared.Max() {
		out = append(out, v.Le(hi))
	}
	limit := len(out) + maxGapsListed
	for i := 1; i < len(runs); i++ {
		for gone := range declared.Intersect(csp.Range(int(runs[i-1].hi)+1, int(runs[i].lo)-1)).All() {
			if out = append(out, v.Ne(gone)); len(out) == limit {
				return out
			}
		}
	}
	return out
}

// constraintOf returns the model's constraint at a position, or the And of several.
func (n *network) constraintOf(owners ...int32) csp.Constraint {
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
func (n *network) reportRemoval(x, value int, others []int, owners ...int32) {
	in := bridge.Inference{Literal: n.Vars[x].Ne(value), Constraint: n.constraintOf(owners...)}
	for _, y := range others {
		if y != x {
			in.Because = n.describe(y, in.Because)
		}
	}
	n.tell(bridge.Step{Kind: bridge.Removed, Var: n.Vars[x], Inference: in})
}

func (n *network) reportRestriction(x int, part ownedPart) {
	var literals []csp.Literal
	if l, ok := spec.Of(part.Constraint).(csp.Literal); ok {
		literals = append(literals, l)
	} else if n.Size(x) > 0 {
		literals = n.describe(x, nil)
	} else {
		literals = append(literals, n.Vars[x].Le(n.Vars[x].Domain().Min()-1))
	}
	for _, l := range literals {
		in := bridge.Inference{Literal: l, Constraint: n.constraintOf(part.owner)}
		n.tell(bridge.Step{Kind: bridge.Removed, Var: n.Vars[x], Inference: in})
	}
}

func (n *network) reportViolation(owner int32, vars ...int) {
	in := bridge.Inference{Constraint: n.constraintOf(owner)}
	for _, x := range vars {
		in.Because = n.describe(x, in.Because)
	}
	n.tell(bridge.Step{Kind: bridge.Violated, Inference: in})
}
