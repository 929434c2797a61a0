package rules

import (
	"github.com/whittle/whittle/csp"
)

// maxAutomatonSize is the largest grid for the rules that are stated as automata,
// whose transitions grow with the fourth power of the size.
const maxAutomatonSize = 25

func fitsAutomaton(s Site) error {
	return demand(s.Size <= maxAutomatonSize, "the rule is limited to grids of %d×%[1]d", maxAutomatonSize)
}

// reads demands that a machine, reading the digits of the cells in order, ends in a state
// that it accepts. next reports false for a digit that may not come.
func reads[State comparable](s *Statement, cells []int, start State, next func(State, int) (State, bool), accepts func(State) bool) {
	s.Require(cells, func(digits []csp.Var) csp.Constraint {
		var a csp.Automaton
		states, numbers := []State{start}, map[State]int{start: 0}
		for from := 0; from < len(states); from++ {
			if accepts(states[from]) {
				a.Accepting = append(a.Accepting, from)
			}
			for digit := 1; digit <= s.Size; digit++ {
				state, ok := next(states[from], digit)
				if !ok {
					continue
				}
				if _, known := numbers[state]; !known {
					numbers[state], states = len(states), append(states, state)
				}
				a.Transitions = append(a.Transitions, csp.Transition{From: from, Value: digit, To: numbers[state]})
			}
		}
		return csp.Regular(digits, a)
	})
}

// A partialSum is part of an automaton's state while it adds up different digits. It knows which
// were used only on grids up to 9×9, where there are few enough sets of them.
type partialSum struct {
	sum  int
	used uint16
}

func (t partialSum) plus(digit, size int) (partialSum, bool) {
	if size > 9 {
		return partialSum{sum: t.sum + digit}, true
	}
	return partialSum{t.sum + digit, t.used | 1<<digit}, t.used&(1<<digit) == 0
}
