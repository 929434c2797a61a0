package csp

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/whittle/whittle/internal/model/spec"
)

// A goal is what a model asks for besides a solution.
type goal struct {
	variable Var    // if the objective was given as one
	sums     []Expr // in order of priority
	maximize bool
	dropped  int // the first wishes, which do not count
}

// Minimize asks for a solution in which x is as small as possible. It replaces
// any objective that the model had, as the other such methods do.
func (m *Model) Minimize(x Var) { m.aim(goal{variable: x, sums: []Expr{Sum(x)}}) }

// Maximize asks for a solution in which x is as large as possible.
func (m *Model) Maximize(x Var) { m.aim(goal{variable: x, sums: []Expr{Sum(x)}, maximize: true}) }

// MinimizeSum asks for a solution in which the first sum is as small as possible;
// among those, the second; and so on. To have one of them large instead, negate
// it. A sum may reach far beyond the values of a variable: see [Expr].
func (m *Model) MinimizeSum(sums ...Expr) { m.aim(goal{sums: slices.Clone(sums)}) }

// MaximizeSum is [Model.MinimizeSum] for sums that should be large.
func (m *Model) MaximizeSum(sums ...Expr) { m.aim(goal{sums: slices.Clone(sums), maximize: true}) }

// Satisfy drops the objective and the costs of the wishes made so far, so that any solution will do.
func (m *Model) Satisfy() { m.aim(goal{dropped: len(m.wishes)}) }

func (m *Model) aim(g goal) {
	for i, e := range g.sums {
		g.sums[i] = e.flat()
		if err := cmp.Or(m.Owns(g.sums[i].vars...), g.sums[i].compare(spec.Eq, 0).mistake); err != nil {
			m.fail(fmt.Errorf("objective: %w", err))
			return
		}
	}
	m.goal = g
	m.joinWishes()
	m.changed()
}

// Objective returns the variable given to [Model.Minimize] or [Model.Maximize], and
// the direction, if that is the objective.
func (m *Model) Objective() (x Var, maximize, ok bool) {
	g, _ := m.wishfulGoal()
	return g.variable, g.maximize, g.variable.model != nil
}

// Objectives returns the sums to optimise, in order of priority, and the direction.
// A variable counts as a sum, and so do wishes. There is none if any solution will do.
func (m *Model) Objectives() (sums []Expr, maximize bool) {
	g, _ := m.wishfulGoal()
	return slices.Clone(g.sums), g.maximize
}

// Terms returns e as constant + coefs[0]·vars[0] + …, with a Boolean for each literal.
// The model gains that Boolean if it lacks it: see [Term]. The sums of [Model.Objectives] have theirs.
func (e Expr) Terms() (coefs []int64, vars []Var, constant int64) {
	e = e.flat()
	return slices.Clone(e.coefs), slices.Clone(e.vars), e.constant
}
