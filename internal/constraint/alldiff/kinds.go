// Package alldiff is the family of all-different at each strength, and its relatives: inverses, counts and bins.
package alldiff

import (
	"github.com/whittle/whittle/internal/constraint/kind"
	"github.com/whittle/whittle/internal/model/spec"
)

// KindOf returns nil for a spec of another family.
func KindOf(s spec.Spec) kind.Kind {
	switch s := s.(type) {
	case spec.AllDifferent:
		return differentKind(s)
	case spec.AllDifferentExcept:
		return exceptKind(s)
	case spec.Inverse:
		return inverseKind(s)
	case spec.Cardinality:
		return cardinalityKind(s)
	case spec.BinPacking:
		return packingKind(s)
	}
	return nil
}
