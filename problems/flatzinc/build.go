package flatzinc

import (
	"fmt"
	"math/bits"
	"slices"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/problems/flatzinc/internal/syntax"
)

// A builder writes rules into a model.
type builder struct {
	file  *syntax.File
	model *csp.Model
	vars  []csp.Var // the zero Var for one that is wide
	fault error
	widening
}

func build(file *syntax.File, domains []csp.Domain, rules []rule, w widening) (*builder, error) {
	b := &builder{file: file, model: csp.NewModel(), vars: make([]csp.Var, len(file.Vars)), widening: w}
	var wide []term
	for i, x := range file.Vars {
		if t := (term{id: int32(i)}); b.isWide(t) {
			wide = append(wide, t)
		} else {
			b.vars[i] = b.model.IntVar(x.Name, domains[i])
		}
	}
	if objective := termOf(file.Objective); b.isWide(objective) {
		b.sumOf(objective) // first, so that it has the pick of the equations
	}
	for _, t := range wide {
		b.sumOf(t)
	}
	for i := range rules {
		b.post(&rules[i])
		if b.failure() != nil {
			return nil, rules[i].fault("%v", b.failure())
		}
	}
	return b, nil
}

func (b *builder) failure() error {
	if b.fault != nil {
		return b.fault
	}
	return b.model.Err()
}

// variable returns the model's variable, or view, for a term.
func (b *builder) variable(t term) csp.Var {
	switch {
	case !inRange(t.offset):
		b.fault = fmt.Errorf("a value is out of range: values must lie within ±%d", csp.MaxValue)
		return b.model.Const(0)
	case t.isConstant():
		return b.model.Const(int(t.offset))
	case t.negated:
		return b.vars[t.id].Neg().Plus(int(t.offset))
	}
	return b.vars[t.id].Plus(int(t.offset))
}

func (b *builder) variables(terms []term) []csp.Var {
	vars := make([]csp.Var, len(terms))
	for i, t := range terms {
		vars[i] = b.variable(t)
	}
	return vars
}

// comparison returns the literal t op k.
func (b *builder) comparison(t term, op csp.Op, k int64) csp.Literal {
	x := b.variable(t)
	if !inRange(k) {
		return b.truth(op == csp.Ne || op == csp.Le && k > 0 || op == csp.Ge && k < 0)
	}
	switch op {
	case csp.Eq:
		return x.Eq(int(k))
	case csp.Ne:
		return x.Ne(int(k))
	case csp.Le:
		return x.Le(int(k))
	default:
		return x.Ge(int(k))
	}
}

// literal returns the literal that a Boolean term is true.
func (b *builder) literal(t term) csp.Literal {
	if t.negated {
		return b.variable(t.not()).False()
	}
	return b.variable(t).True()
}

func (b *builder) literals(terms []term) []csp.Constraint {
	literals := make([]csp.Constraint, len(terms))
	for i, t := range terms {
		literals[i] = b.literal(t)
	}
	return literals
}

func (b *builder) post(r *rule) {
	switch {
	case r.isDomain() || b.spent[r]:
	case r.control == always:
		b.model.Add(b.constraint(r))
	case r.half:
		b.model.Add(csp.Implies(b.literal(r.control), b.constraint(r)))
	default:
		b.model.Add(csp.Iff(b.literal(r.control), b.constraint(r)))
	}
}

func (b *builder) constraint(r *rule) csp.Constraint {
	isLarge := func(t term) bool { return b.isWide(t) || r.wide != nil && !inRange(t.offset) }
	if slices.ContainsFunc(r.terms, isLarge) {
		return b.wideConstraint(r)
	}
	switch r.form {
	case linear:
		return b.linear(r)
	case member:
		if x := r.terms[0]; x.isConstant() {
			return b.truth(r.has(x.offset))
		}
		return csp.In(b.variable(r.terms[0]), domainOf(r.set))
	case anyOf:
		return csp.Or(b.literals(r.terms)...)
	case allOf:
		return csp.And(b.literals(r.terms)...)
	case odd:
		return csp.Xor(b.literals(r.terms)...)
	default:
		return r.build(b.variables(r.terms))
	}
}

func (b *builder) truth(holds bool) csp.Literal {
	if holds {
		return b.literal(always)
	}
	return b.literal(always.not())
}

func (b *builder) linear(r *rule) csp.Constraint {
	if !foldConstants(r) {
		b.fault = errInexact
		return csp.And()
	}
	if len(r.terms) == 1 && r.coefs[0] == 1 {
		return b.comparison(r.terms[0], r.op, r.k)
	}
	return compare(csp.WeightedSum(r.coefs, b.variables(r.terms)), r.op, r.k)
}

func compare(e csp.Expr, op csp.Op, k int64) csp.Constraint {
	switch op {
	case csp.Eq:
		return e.Eq(k)
	case csp.Ne:
		return e.Ne(k)
	case csp.Le:
		return e.Le(k)
	default:
		return e.Ge(k)
	}
}

// foldConstants moves fixed terms into k, and reports whether that was exact.
func foldConstants(r *rule) bool {
	if !slices.ContainsFunc(r.terms, term.isConstant) && !slices.Contains(r.coefs, 0) {
		return true
	}
	terms, coefs := r.terms[:0], make([]int64, 0, len(r.coefs))
	for i, t := range r.terms {
		if coef := r.coefs[i]; t.isConstant() {
			if carry, size := bits.Mul64(uint64(abs(coef)), uint64(abs(t.offset))); carry != 0 || size > maxConstant {
				return false
			}
			r.k -= coef * t.offset
			if abs(r.k) > maxConstant {
				return false
			}
		} else if coef != 0 {
			terms, coefs = append(terms, t), append(coefs, coef)
		}
	}
	r.terms, r.coefs = terms, coefs
	return true
}

func abs(v int64) int64 { return max(v, -v) }
