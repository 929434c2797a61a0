package csp

import (
	"fmt"
	"slices"
	"strings"

	"github.com/whittle/whittle/internal/model/spec"
)

func (b *builtin) String() string {
	switch s := b.spec.(type) {
	case spec.Named:
		return s.Name
	case spec.Linear:
		if len(s.Coefs) == len(b.scope) {
			return describeLinear(s, b.scope)
		}
	case spec.Logic:
		return b.kind + "(" + abridged(len(s.Parts), ", ", func(i int) string {
			part, _ := s.Parts[i].(Constraint)
			if inner, ok := part.(*builtin); ok && inner.formula != nil {
				return inner.kind + "(…)"
			}
			return Describe(part)
		}) + ")"
	}
	return describeCall(b.kind, b.scope)
}

// Describe returns a constraint's name if it has one, else a short description.
func Describe(c Constraint) string {
	switch c := c.(type) {
	case nil:
		return "nil"
	case fmt.Stringer:
		return c.String()
	default:
		return describeCall(fmt.Sprintf("%T", c), c.Scope())
	}
}

func describeCall(kind string, scope []Var) string {
	return kind + "(" + abridged(len(scope), ", ", func(i int) string { return scope[i].String() }) + ")"
}

// abridged joins n items, leaving out the middle of a long list.
func abridged(n int, separator string, item func(i int) string) string {
	const most = 6
	var shown []string
	for i := 0; i < n; i++ {
		if n > most && i == most/2 {
			shown, i = append(shown, "…"), n-1
		}
		shown = append(shown, item(i))
	}
	return strings.Join(shown, separator)
}

func describeLinear(l spec.Linear, vars []Var) string {
	if slices.Equal(l.Coefs, plusMinus) {
		if l.Constant == 0 {
			return fmt.Sprintf("%v %v %v", vars[0], l.Op, vars[1])
		}
		if l.Constant == -1 && l.Op == spec.Le {
			return fmt.Sprintf("%v < %v", vars[0], vars[1])
		}
	}
	return fmt.Sprintf("%v %v %d", Expr{coefs: l.Coefs, vars: vars}, l.Op, l.Constant)
}

// String returns the sum in a form such as 2·x - y, less the middle of a long one.
func (e Expr) String() string {
	terms := e.addends()
	sum := abridged(len(terms), " + ", func(i int) string {
		t := terms[i]
		name := t.x.String()
		if t.isLiteral() {
			name = "[" + t.literal.String() + "]"
		} else if t.x != t.x.base() {
			name = "(" + name + ")"
		}
		switch t.coef {
		case 1:
			return name
		case -1:
			return "-" + name
		}
		return fmt.Sprintf("%d·%s", t.coef, name)
	})
	if sum == "" {
		return fmt.Sprint(e.constant)
	}
	if e.constant != 0 {
		sum += fmt.Sprint(" + ", e.constant)
	}
	return strings.ReplaceAll(sum, " + -", " - ")
}
