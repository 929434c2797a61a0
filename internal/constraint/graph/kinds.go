// Package graph is the family of circuits and routes.
package graph

import (
	"github.com/whittle/whittle/internal/constraint/kind"
	"github.com/whittle/whittle/internal/model/spec"
)

// KindOf returns nil for a spec of another family.
func KindOf(s spec.Spec) kind.Kind {
	switch s := s.(type) {
	case spec.Circuit:
		return circuitKind(s)
	case spec.Routes:
		return routesKind(s)
	case spec.Along:
		return alongKind(s)
	case spec.Kinds:
		return mixKind(s)
	case spec.Duration:
		return durationKind(s)
	case spec.Fare:
		return fareKind(s)
	}
	return nil
}
