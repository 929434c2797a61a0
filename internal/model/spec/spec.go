// Package spec holds the parameters and the test of each built-in constraint.
// Package csp makes them. There is a file for each family under internal/constraint.
//
// A spec names no variables: they are the constraint's scope, in the order that
// the spec's comment gives. Nothing changes a spec once it is made.
package spec

import "iter"

// A Spec tests the values of a scope.
type Spec interface {
	Holds(values []int) bool
}

// Of returns the spec of a built-in constraint, looking through its names.
// A literal or a user's own constraint is its own spec.
func Of(constraint Spec) Spec {
	for {
		b, ok := constraint.(interface{ Spec() Spec })
		if !ok {
			return constraint
		}
		named, ok := b.Spec().(Named)
		if !ok {
			return b.Spec()
		}
		constraint = named.Inner
	}
}

// IsNamed reports whether the user gave the constraint a name.
func IsNamed(constraint Spec) bool {
	b, ok := constraint.(interface{ Spec() Spec })
	if ok {
		_, ok = b.Spec().(Named)
	}
	return ok
}

// Named wraps a constraint, whose scope it shares.
type Named struct {
	Name  string
	Inner Spec // a csp.Constraint
}

// Holds implements [Spec].
func (n Named) Holds(values []int) bool { return n.Inner.Holds(values) }

// Func is a user's function over any scope.
type Func func(values []int) bool

// Holds implements [Spec].
func (f Func) Holds(values []int) bool { return f(values) }

// In has one variable.
type In struct {
	Set interface { // a csp.Domain
		Contains(v int) bool
		Ranges() iter.Seq2[int, int]
	}
}

// Holds implements [Spec].
func (in In) Holds(values []int) bool { return in.Set.Contains(values[0]) }
