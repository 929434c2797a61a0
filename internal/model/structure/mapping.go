package structure

import (
	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/model/snapshot"
	"github.com/whittle/whittle/internal/model/spec"
)

// A Mapping makes one variable a function of one other.
type Mapping struct {
	From, To csp.Var
	// Table returns the values of To for those of From from 0 up to n, or as far as it has any.
	Table func(n int) []int
}

// MappingOf reads an array's element, or the truth of a literal, under the domains by variable.
func MappingOf(c csp.Constraint, domains []csp.Domain) (Mapping, bool) {
	switch s := spec.Of(c).(type) {
	case spec.Element:
		l := spec.LookupOf(c.Scope())
		return Mapping{l.Index, l.Result, func(n int) []int { return s.Values[:min(n, len(s.Values))] }}, true
	case spec.Logic:
		truth, then, ok := Conditional(s)
		if !ok || s.Connective != spec.Iff || truth != truth.Var().True() {
			break
		}
		meaning, isLiteral := spec.Of(then).(csp.Literal)
		if lo, hi := snapshot.Bounds(truth.Var(), domains); isLiteral && lo == 0 && hi == 1 {
			return Mapping{meaning.Var(), truth.Var(), func(n int) []int { return truths(meaning, n) }}, true
		}
	}
	return Mapping{}, false
}

func truths(l csp.Literal, n int) []int {
	values := make([]int, n)
	for v := range values {
		if l.Holds([]int{v}) {
			values[v] = 1
		}
	}
	return values
}
