package csp

import (
	"fmt"
	"iter"
)

// An auxiliary variable tells solutions apart only while unless, if that is set, holds.
type auxiliary struct {
	x      Var
	unless Literal
}

// MarkAuxiliary says that the variables only serve to state the problem. Solutions
// that differ in nothing else are one solution to package search, which counts
// and lists it once. There is no need to mark a variable that the others determine,
// and counting is quicker if it is not marked.
func (m *Model) MarkAuxiliary(vars ...Var) { m.markAuxiliary(Literal{}, vars...) }

func (m *Model) markAuxiliary(unless Literal, vars ...Var) {
	if err := m.Owns(vars...); err != nil {
		m.fail(fmt.Errorf("auxiliary: %w", err))
		return
	}
	for _, x := range vars {
		m.auxiliaries = append(m.auxiliaries, auxiliary{x.base(), unless})
	}
}

// Auxiliaries yields each marked variable with the zero Literal. It yields those of an
// optional task or stop with the literal under which they tell solutions apart after all.
func (m *Model) Auxiliaries() iter.Seq2[Var, Literal] {
	return func(yield func(Var, Literal) bool) {
		for _, a := range m.auxiliaries {
			if !yield(a.x, a.unless) {
				return
			}
		}
	}
}
