package csp

import "github.com/whittle/whittle/internal/model/spec"

// maxNesting limits how deep logical constraints nest, since solvers recurse on them.
const maxNesting = 1000

// Clause returns the constraint that at least one literal is true.
func Clause(literals ...Literal) Constraint {
	parts := make([]Constraint, len(literals))
	for i, l := range literals {
		parts[i] = l
	}
	return Or(parts...)
}

// Or returns the constraint that at least one part holds.
func Or(parts ...Constraint) Constraint { return logic("Or", spec.Or, parts...) }

// And returns the constraint that every part holds.
func And(parts ...Constraint) Constraint { return logic("And", spec.And, parts...) }

// Xor returns the constraint that an odd number of the parts hold.
func Xor(parts ...Constraint) Constraint { return logic("Xor", spec.Xor, parts...) }

// Not returns the constraint that c does not hold.
func Not(c Constraint) Constraint { return logic("Not", spec.Not, c) }

// Implies returns the constraint that if condition holds, so does consequence.
func Implies(condition, consequence Constraint) Constraint {
	return logic("Implies", spec.Implies, condition, consequence)
}

// Iff returns the constraint that a and b both hold or both do not.
func Iff(a, b Constraint) Constraint { return logic("Iff", spec.Iff, a, b) }

// Reify adds a Boolean variable that is 1 exactly when c holds.
func (m *Model) Reify(name string, c Constraint) Var {
	truth := m.BoolVar(name)
	m.Add(Iff(truth.True(), c))
	return truth
}

func logic(kind string, connective spec.Connective, parts ...Constraint) Constraint {
	b := &builtin{kind: kind}
	s := spec.Logic{Connective: connective, Parts: make([]spec.Spec, len(parts)), Depth: 1}
	for i, part := range parts {
		b.require(part != nil, "a part is nil")
		if b.mistake == nil {
			b.mistake = mistakeIn(part)
		}
		if b.mistake != nil {
			return b
		}
		size := 1
		switch inner := spec.Of(part).(type) {
		case Literal:
		case spec.Logic:
			size, s.Depth = inner.Size, max(s.Depth, inner.Depth+1)
		default:
			size = len(part.Scope())
		}
		s.Parts[i], s.Size = part, min(s.Size+size+1, maxSize)
	}
	if b.require(s.Depth <= maxNesting, "logical constraints nest more than 1000 deep").mistake != nil {
		return b
	}
	if isLarge(s) {
		b.formula = &formula{top: s}
		s.Formula = b.formula
	} else {
		b.scope, s.Ends = concatenate(parts)
	}
	b.spec = s
	return b
}

// concatenate returns the parts' scopes one after another, and where each ends.
func concatenate(parts []Constraint) (scope []Var, ends []int) {
	scope, ends = make([]Var, 0, len(parts)), make([]int, len(parts))
	for i, part := range parts {
		if l, ok := part.(Literal); ok {
			scope = append(scope, l.x)
		} else {
			scope = append(scope, part.Scope()...)
		}
		ends[i] = len(scope)
	}
	return scope, ends
}
