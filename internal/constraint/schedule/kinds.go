// Package schedule is the family of tasks that share a resource, and rectangles that share a plane.
package schedule

import (
	"github.com/whittle/whittle/internal/constraint/kind"
	"github.com/whittle/whittle/internal/model/spec"
)

// KindOf returns nil for a spec of another family.
func KindOf(s spec.Spec) kind.Kind {
	switch s := s.(type) {
	case spec.NoOverlap:
		return noOverlapKind(s)
	case spec.Cumulative:
		return cumulativeKind(s)
	case spec.Pausing:
		return pausingKind(s)
	case spec.Rectangles:
		return rectanglesKind(s)
	}
	return nil
}
