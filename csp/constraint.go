package csp

import (
	"errors"
	"fmt"
	"slices"

	"github.com/whittle/whittle/internal/model/spec"
)

// A Constraint is a scope and a test. That is enough for every algorithm;
// packages propagate and search/local declare further interfaces that make a
// constraint faster. If it has a String method, messages and traces use it.
//
// Both methods must always give the same answers, and must be safe for
// concurrent use when a search has several workers.
type Constraint interface {
	// Scope returns the constrained variables. One may appear more than once.
	// The caller does not change the slice.
	Scope() []Var
	// Holds reports whether the constraint is met when Scope()[i] is
	// values[i]. It neither changes nor keeps the slice.
	Holds(values []int) bool
}

// builtin is every constraint that this package makes, apart from literals.
type builtin struct {
	kind    string
	scope   []Var
	spec    spec.Spec
	mistake error
	formula *formula // holds the scope of a large one
}

func newBuiltin(kind string, s spec.Spec, scope ...[]Var) *builtin {
	return &builtin{kind: kind, scope: slices.Concat(scope...), spec: s}
}

// require records a mistake unless ok.
func (b *builtin) require(ok bool, mistake string) *builtin {
	if !ok && b.mistake == nil {
		b.mistake = errors.New(mistake)
	}
	return b
}

// requireEqual records a mistake unless two lists are equally long.
func (b *builtin) requireEqual(n int, these string, m int, those string) *builtin {
	if n != m {
		b.require(false, fmt.Sprintf("%d %s for %d %s", n, these, m, those))
	}
	return b
}

func mistakeIn(c Constraint) error {
	if b, ok := c.(*builtin); ok {
		return b.mistake
	}
	return nil
}

func (b *builtin) Scope() []Var {
	if b.formula != nil {
		return b.formula.laidOut().scope
	}
	return b.scope
}

func (b *builtin) Holds(values []int) bool { return b.mistake == nil && b.spec.Holds(values) }
func (b *builtin) Spec() spec.Spec         { return b.spec }

// Named gives c a name, for errors, traces and conflicts. To name several
// constraints as one, join them with [And].
func Named(name string, c Constraint) Constraint {
	if c == nil {
		return newBuiltin("Named", spec.Named{Name: name}).require(false, "the constraint is nil")
	}
	return &builtin{scope: c.Scope(), spec: spec.Named{Name: name, Inner: c}, mistake: mistakeIn(c)}
}

// Func returns the constraint that holds(values of vars) is true. The function
// has the duties of [Constraint]'s Holds.
func Func(holds func(values []int) bool, vars ...Var) Constraint {
	return newBuiltin("Func", spec.Func(holds), vars).require(holds != nil, "the function is nil")
}

// In returns the constraint that x takes a value of d.
func In(x Var, d Domain) Constraint {
	return newBuiltin("In", spec.In{Set: d.Intersect(Range(-MaxValue, MaxValue))}, []Var{x})
}
