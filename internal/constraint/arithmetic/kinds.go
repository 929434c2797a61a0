// Package arithmetic is the family of products, quotients, powers, extremes and orders.
package arithmetic

import (
	"github.com/whittle/whittle/internal/constraint/kind"
	"github.com/whittle/whittle/internal/model/spec"
)

// KindOf returns nil for a spec of another family.
func KindOf(s spec.Spec) kind.Kind {
	switch s := s.(type) {
	case spec.Times:
		return timesKind(s)
	case spec.Div:
		return divKind(s)
	case spec.Mod:
		return modKind(s)
	case spec.Power:
		return powerKind(s)
	case spec.Abs:
		return absKind(s)
	case spec.Max:
		return maxKind(s)
	case spec.Min:
		return minKind(s)
	case spec.Increasing:
		return increasingKind(s)
	case spec.Lex:
		return lexKind(s)
	}
	return nil
}
