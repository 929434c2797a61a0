package model

// Stating a problem as a csp.Model.

import (
	"errors"
	"slices"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/model/inner"
	"github.com/whittle/whittle/problems/internal/view"
)

// A Model states a [Problem]. Each line is one of its constraints, named for the line.
type Model struct {
	*csp.Model
	vars []csp.Var
}

// NewModel returns the faster model, which has the problem's objective. Its lines
// are built-in constraints, with helper variables that never multiply the solutions.
func NewModel(p *Problem) (*Model, error) {
	b, err := newBuilder(p)
	if err != nil {
		return nil, err
	}
	b.tableBudget = maxTabulating
	for _, l := range p.lines {
		b.add(l, l.isNarrow())
	}
	if p.objective != nil {
		aim := b.MinimizeSum
		if p.maximize {
			aim = b.MaximizeSum
		}
		aim(b.linear(csp.Expr{}, 1, p.objective.expr))
	}
	return b.Model, b.Err()
}

// NewPlainModel returns the model for textbook algorithms, traces and local search.
// It has only the problem's variables, and so no objective: see [Problem.Within].
func NewPlainModel(p *Problem) (*Model, error) {
	b, err := newBuilder(p)
	if err != nil {
		return nil, err
	}
	for _, l := range p.lines {
		// The textbook algorithms would take a conjunction apart, and a literal for a domain.
		b.add(l, l.operation != all && len(l.variables()) > 1 && l.isNarrow() && l.needsNoHelper())
	}
	return b.Model, b.Err()
}

// Answer returns the value of each of the problem's variables in a solution of m, and nil for any other.
func (m *Model) Answer(s csp.Solution) []int { return view.Values(m.vars, s) }

// isNarrow reports whether every helper variable that e needs can hold its values.
func (e *expr) isNarrow() bool {
	isWide := func(part *expr) bool { return !fits(part.lo) || !fits(part.hi) }
	return !isWide(e) && !e.contains(func(part *expr) bool {
		return !part.takesSums() && (isWide(part) || slices.ContainsFunc(part.operands, isWide))
	})
}

func (e *expr) takesSums() bool {
	return e.operation == sum || e.operation == isZero || e.operation == notZero || e.operation == atMostZero
}

// needsNoHelper reports whether a condition is built-in constraints on the problem's own variables.
func (e *expr) needsNoHelper() bool {
	test := (*expr).needsNoHelper
	switch e.operation {
	case member, listed, distinct:
		test = (*expr).isView
	case isZero, notZero, atMostZero:
		test = func(operand *expr) bool {
			return !operand.contains(func(part *expr) bool { return part.operation != sum && part.operation != variable })
		}
	}
	return !slices.ContainsFunc(e.operands, func(operand *expr) bool { return !test(operand) })
}

// isView reports whether e is a variable, perhaps negated, plus a constant.
func (e *expr) isView() bool {
	return e.operation == variable || e.isShift() && e.operands[0].operation == variable
}

// isShift reports whether e is one operand, perhaps negated, plus a constant.
func (e *expr) isShift() bool {
	return e.operation == sum && len(e.operands) == 1 && max(e.coefs[0], -e.coefs[0]) == 1 && fits(e.constant)
}

func mayDivideByZero(e *expr) bool {
	return (e.operation == quotient || e.operation == remainder) && e.operands[1].lo <= 0 && e.operands[1].hi >= 0
}

type builder struct {
	*Model
	defined     []csp.Constraint // what the nearest condition needs, so as not to divide by zero
	tableBudget int64            // what is left of maxTabulating
}

func newBuilder(p *Problem) (*builder, error) {
	if p == nil || len(p.Variables) == 0 {
		return nil, errors.New("the problem has not come from Parse or Read")
	}
	m := &Model{Model: csp.NewModel()}
	if i := slices.IndexFunc(p.Variables, Variable.IsNamed); i >= 0 {
		for _, label := range *p.Variables[i].labels {
			inner.Of(m.Model).Code(label) // so that the model numbers them as the reader did
		}
	}
	for _, v := range p.Variables {
		if v.kind != named {
			m.vars = append(m.vars, m.IntVar(v.Name, v.Domain))
			continue
		}
		var labels []string
		for value := range v.Domain.All() {
			labels = append(labels, v.Label(value))
		}
		m.vars = append(m.vars, csp.TypedVar(m.Model, v.Name, labels...).Var)
	}
	return &builder{Model: m}, nil
}

// add posts a line as built-in constraints, or else as a test.
func (b *builder) add(l line, builtIn bool) {
	positions := l.variables()
	if builtIn || len(positions) == 0 {
		b.Add(csp.Named(l.name, b.constraint(l.expr)))
		return
	}
	scope := make([]csp.Var, len(positions))
	for i, position := range positions {
		scope[i] = b.vars[position]
	}
	b.Add(csp.Named(l.name, csp.Func(func(values []int) bool {
		return l.holds(func(variable int) int {
			i, _ := slices.BinarySearch(positions, variable)
			return values[i]
		})
	}, scope...)))
}
