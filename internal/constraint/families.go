package constraint

import (
	"github.com/whittle/whittle/internal/constraint/alldiff"
	"github.com/whittle/whittle/internal/constraint/arithmetic"
	"github.com/whittle/whittle/internal/constraint/graph"
	"github.com/whittle/whittle/internal/constraint/kind"
	"github.com/whittle/whittle/internal/constraint/schedule"
	"github.com/whittle/whittle/internal/constraint/table"
	"github.com/whittle/whittle/internal/model/spec"
)

var families = [...]func(spec.Spec) kind.Kind{alldiff.KindOf, arithmetic.KindOf, table.KindOf, schedule.KindOf, graph.KindOf}

// KindOf returns what a family knows of a spec. That is nil for logic, sums and users' own constraints.
func KindOf(s spec.Spec) kind.Kind {
	for _, kindOf := range families {
		if k := kindOf(s); k != nil {
			return k
		}
	}
	return nil
}
