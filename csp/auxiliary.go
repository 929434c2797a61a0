package csp

import "fmt"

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
		m.changed()
	}
}

// Auxiliaries maps each marked variable to the zero Literal, and those of an optional task
// or stop to the literal under which they tell solutions apart after all.
func (m *Model) Auxiliaries() map[Var]Literal {
	marks := make(map[Var]Literal, len(m.auxiliaries))
	for _, a := range m.auxiliaries {
		marks[a.x] = a.unless // a task's times are marked as it is made, so a user's mark comes later
	}
	for l, indicator := range m.indicators {
		if _, marked := marks[l.x.base()]; marked {
			marks[indicator] = Literal{}
		}
	}
	return marks
}
