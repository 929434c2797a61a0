package presolve

import (
	"slices"

	"github.com/bits-and-blooms/bitset"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/model/snapshot"
	"github.com/whittle/whittle/internal/model/spec"
)

// lighten returns the constraints, with the elements that a large circuit's successors index kept
// by their bounds. Each alone could afford a literal for each leg, but not all of them.
func lighten(p snapshot.Problem) []csp.Constraint {
	var successors bitset.BitSet
	for c := range snapshot.Stated[spec.Circuit](p.Constraints) {
		var legs int64
		for _, x := range c.Scope() {
			legs += min(p.Domains[x.Index()].Size(), int64(len(c.Scope())))
		}
		if legs <= spec.MaxEncodedStops*spec.MaxEncodedStops {
			continue
		}
		for _, x := range c.Scope() {
			successors.Set(uint(x.Index()))
		}
	}
	if successors.None() {
		return p.Constraints
	}
	constraints := slices.Clone(p.Constraints)
	for i, c := range constraints {
		if element, ok := spec.Of(c).(spec.Element); ok && successors.Test(uint(spec.LookupOf(c.Scope()).Index.Index())) {
			element.ByBounds = true
			constraints[i] = &snapshot.Rebuilt{Vars: c.Scope(), Test: element, Origin: c}
		}
	}
	return constraints
}
