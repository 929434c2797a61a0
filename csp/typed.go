package csp

import (
	"fmt"
	"reflect"

	"github.com/whittle/whittle/internal/model/inner"
)

// Typed is a variable over Go values. Its embedded Var goes wherever an integer
// variable does: within a model, equal Go values have equal integers, counted
// from 0 in order of first appearance.
type Typed[T comparable] struct{ Var }

// TypedVar adds to m a variable that takes one of the options.
func TypedVar[T comparable](m *Model, name string, options ...T) Typed[T] {
	return Typed[T]{m.declare(group{name: name, domain: Values(codesFor(m, "variable "+name, options)...), typed: true}, 1)}
}

func codesFor[T comparable](m *Model, owner string, options []T) []int {
	codes := make([]int, 0, len(options))
	for _, option := range options {
		if !usableAsKey(option) {
			m.fail(fmt.Errorf("%s: option %v cannot be compared", owner, option))
			continue
		}
		codes = append(codes, inner.Of(m).Code(option))
	}
	return codes
}

// usableAsKey is false for NaN, and for an interface that holds a slice or the like.
func usableAsKey[T comparable](v T) bool {
	same := v
	return reflect.ValueOf(&v).Elem().Comparable() && v == same
}

// Untyped returns the integer variables behind vars, for [AllDifferent] and the like.
func Untyped[T comparable](vars ...Typed[T]) []Var {
	plain := make([]Var, len(vars))
	for i, x := range vars {
		plain[i] = x.Var
	}
	return plain
}

// Is returns the literal x = v. It is never true if v is not an option of x.
func (x Typed[T]) Is(v T) Literal { return x.Eq(x.Code(v)) }

// Code returns the integer that stands for v in x's model, for [Count], [Table]
// and the like. It is [NoValue] if no variable has v as an option.
func (x Typed[T]) Code(v T) int {
	if x.model != nil && usableAsKey(v) {
		if code, known := inner.Of(x.model).Codes[v]; known {
			return code
		}
	}
	return NoValue
}

// IsNot returns the literal x ≠ v.
func (x Typed[T]) IsNot(v T) Literal { return x.Is(v).Not() }

// In returns the value of x in s, or the zero T if s does not cover x.
func (x Typed[T]) In(s Solution) T { return x.Option(s.Value(x.Var)) }

// Option returns the Go value that an integer of x's domain stands for.
func (x Typed[T]) Option(code int) T {
	var option T
	if x.model != nil && code >= 0 && code < len(inner.Of(x.model).Options) {
		option, _ = inner.Of(x.model).Options[code].(T)
	}
	return option
}

// TypedFunc returns the constraint that holds(values of vars) is true.
func TypedFunc[T comparable](holds func(values []T) bool, vars ...Typed[T]) Constraint {
	if holds == nil {
		return Func(nil, Untyped(vars...)...)
	}
	var decoder Typed[T]
	if len(vars) > 0 {
		decoder = vars[0]
	}
	return Func(func(codes []int) bool {
		values := make([]T, len(codes))
		for i, code := range codes {
			values[i] = decoder.Option(code)
		}
		return holds(values)
	}, Untyped(vars...)...)
}
