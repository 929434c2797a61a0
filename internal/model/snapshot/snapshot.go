// Package snapshot holds a model as it stood when a solver was made, and the
// few ways of reading a constraint that every solver shares.
package snapshot

import (
	"fmt"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/model/inner"
)

// A Problem is a model as it stood when a solver was made.
type Problem struct {
	Model       *csp.Model
	Vars        []csp.Var
	Domains     []csp.Domain // by variable: as declared, or narrowed since
	Constraints []csp.Constraint
	Costs       []Cost // in order of priority; an engine minimises the first
	// The first Optional constraints hold only while their selectors do: Booleans of
	// the general engine, which it leaves free.
	Optional int
	// Presolved is set once no inference need be traced to one of the constraints as written.
	Presolved bool

	revision int
}

// Take returns m as it stands, or its first mistake.
func Take(m *csp.Model) (Problem, error) {
	if err := m.Err(); err != nil {
		return Problem{}, err
	}
	vars := m.Vars()
	domains := make([]csp.Domain, len(vars))
	for i, x := range vars {
		domains[i] = x.Domain()
	}
	return Problem{Model: m, Vars: vars, Domains: domains, Constraints: m.Constraints(), Costs: costsOf(m), revision: inner.Of(m).Revision}, nil
}

// Stale reports whether the model has changed since it was taken.
func (p *Problem) Stale() bool { return inner.Of(p.Model).Revision != p.revision }

// Owns is [csp.Model.Owns] that also refuses a variable added after the snapshot.
func (p *Problem) Owns(x csp.Var) error {
	if err := p.Model.Owns(x); err != nil {
		return err
	}
	if x.Index() >= len(p.Vars) {
		return lateVariable{x}
	}
	return nil
}

type lateVariable struct{ x csp.Var }

func (l lateVariable) Error() string {
	return "variable " + l.x.String() + " was added after the solver was made"
}

// OwnsAll is [Problem.Owns] for literals, whose role the error names.
func (p *Problem) OwnsAll(role string, literals []csp.Literal) error {
	for _, l := range literals {
		if err := p.Owns(l.Var()); err != nil {
			return fmt.Errorf("%s %v: %w", role, l, err)
		}
	}
	return nil
}

// An Inference has the fields of propagate.Inference.
type Inference struct {
	Literal    csp.Literal
	Constraint csp.Constraint
	Because    []csp.Literal
}
