// Package table is the family of constraints given by lists: tables, automata and elements.
package table

import (
	"github.com/whittle/whittle/internal/constraint/kind"
	"github.com/whittle/whittle/internal/model/spec"
)

// KindOf returns nil for a spec of another family.
func KindOf(s spec.Spec) kind.Kind {
	switch s := s.(type) {
	case spec.Table:
		return tableKind(s)
	case spec.Regular:
		return regularKind(s)
	case spec.Element:
		return elementKind(s)
	case spec.ElementVar:
		return elementVarKind(s)
	}
	return nil
}
