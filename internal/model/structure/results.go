// Package structure finds what a model says between its constraints: which variables
// are defined by others, which Booleans make one choice, and which times are one.
package structure

import (
	"cmp"
	"iter"
	"slices"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/model/spec"
)

// Results returns the variables that a constraint seems to be there to define. That is good
// enough to guide a search: it is certain only for a [spec.Functional].
func Results(c csp.Constraint) []csp.Var {
	scope := c.Scope()
	switch s := spec.Of(c).(type) {
	case spec.Functional:
		return scope[len(scope)-1:]
	case spec.Defining:
		return scope[s.Decisions(len(scope)):]
	case spec.Logic:
		for _, truth := range Reifiers(s) {
			if truth.Var().Domain().Size() == 2 {
				return truth.Scope()
			}
		}
	case spec.Linear:
		if s.Op == spec.Eq && len(scope) > 0 {
			last := slices.MaxFunc(scope, func(x, y csp.Var) int { return cmp.Compare(x.Index(), y.Index()) })
			if last.Domain().Size() > 2 {
				return []csp.Var{last}
			}
		}
	}
	return nil
}

// Reifiers yields the parts of an equivalence that are literals, with their places.
// Each tells the truth of the other part.
func Reifiers(s spec.Logic) iter.Seq2[int, csp.Literal] {
	return func(yield func(int, csp.Literal) bool) {
		if s.Connective != spec.Iff {
			return
		}
		for i, part := range s.Parts {
			if l, ok := spec.Of(part).(csp.Literal); ok && !yield(i, l) {
				return
			}
		}
	}
}

// Conditional reads an implication or an equivalence as a constraint that holds while a literal does.
func Conditional(s spec.Logic) (when csp.Literal, then csp.Constraint, ok bool) {
	if s.Connective == spec.Implies {
		when, ok = spec.Of(s.Parts[0]).(csp.Literal)
		return when, s.Parts[1].(csp.Constraint), ok
	}
	for i, truth := range Reifiers(s) {
		return truth, s.Parts[1-i].(csp.Constraint), true
	}
	return when, nil, false
}
