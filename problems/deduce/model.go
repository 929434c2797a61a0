package deduce

import (
	"errors"
	"fmt"
	"slices"

	"github.com/whittle/whittle/csp"
)

// The limits on a model that is explained.
const (
	maxValues     = 1000 // of one variable
	maxCandidates = 100_000
	maxEngines    = 1_000_000 // variables times constraints
)

// NewModelTutor explains any model that has one solution. Its constraints are the clues, and steps
// call them what [csp.Describe] does, so give them names with [csp.Named]. A [Candidate]'s Cell is
// the index of a variable. The model must not change afterwards.
func NewModelTutor(m *csp.Model) (*Tutor, error) {
	if m == nil {
		return nil, errors.New("there is no model to explain")
	}
	if err := m.Err(); err != nil {
		return nil, err
	}
	vars, constraints := m.Vars(), m.Constraints()
	if len(vars)*len(constraints) > maxEngines {
		return nil, fmt.Errorf("hints need variables × constraints to be at most %d, not %d × %d", maxEngines, len(vars), len(constraints))
	}
	p := Puzzle{Size: maxSide, Model: m, vars: vars}
	for cell, x := range vars {
		switch size := x.Domain().Size(); {
		case size == 0:
			return nil, ErrNoSolution
		case size > maxValues:
			return nil, fmt.Errorf("hints need a variable to have at most %d values, and %v has %d", maxValues, x, size)
		case len(p.Candidates)+int(size) > maxCandidates:
			return nil, fmt.Errorf("hints need the variables to have at most %d values in all", maxCandidates)
		}
		unit := Unit{Need: 1}
		for value := range x.Domain().All() {
			unit.Members = append(unit.Members, len(p.Candidates))
			p.Candidates, p.Literals = append(p.Candidates, Candidate{cell, value}), append(p.Literals, x.Eq(value))
		}
		p.Units = append(p.Units, unit)
	}
	for _, c := range constraints {
		rule := Rule{Name: csp.Describe(c), Constraint: func([]csp.Var) csp.Constraint { return c }}
		for _, x := range c.Scope() {
			rule.Cells = append(rule.Cells, x.Index())
		}
		slices.Sort(rule.Cells)
		rule.Cells = slices.Compact(rule.Cells)
		p.Rules = append(p.Rules, rule)
	}
	slices.SortStableFunc(p.Rules, func(a, b Rule) int { return len(a.Cells) - len(b.Cells) })
	return NewTutor(p)
}
