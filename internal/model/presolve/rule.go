package presolve

import (
	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/model/spec"
)

// A term is a variable, perhaps negated, plus an offset. A constant is an offset
// alone. A Boolean is a term that is 0 or 1.
type term struct {
	id      int32 // the variable's index, or noVariable
	negated bool
	offset  int64
}

const noVariable = -1

func constant(v int64) term { return term{id: noVariable, offset: v} }

var always = constant(1)

func termOf(x csp.Var) term {
	negated, offset := x.View()
	return term{int32(x.Index()), negated, int64(offset)}
}

func (t term) isConstant() bool  { return t.id == noVariable }
func (t term) neg() term         { return term{t.id, !t.negated && !t.isConstant(), -t.offset} }
func (t term) plus(k int64) term { return term{t.id, t.negated, t.offset + k} }
func (t term) not() term         { return t.neg().plus(1) }

// of returns t with its variable replaced by inner.
func (t term) of(inner term) term {
	if t.negated {
		inner = inner.neg()
	}
	return inner.plus(t.offset)
}

// A span is the integers from lo to hi, which lie within ±far.
type span struct{ lo, hi int64 }

const far = 1 << 62

// A form is the shape of a rule.
type form uint8

const (
	dropped form = iota // absorbed into domains, aliases or literals
	linear              // the sum of coefs·terms compares with k by op
	member              // the only term is in set
	anyOf               // some term is true
	allOf               // every term is true
	odd                 // an odd number of terms are true
	global              // the origin holds, and the terms are its scope
	whole               // the origin holds, and nothing is known of it
)

// A rule is a constraint being simplified. Its control, a Boolean, is true exactly
// when it holds (reification) or, if half is set, only when it holds.
type rule struct {
	form          form
	op            spec.Op
	half, reduced bool
	control       term
	terms         []term
	coefs         []int64 // shared, so copied before any change
	k             int64
	set           []span
	origin        csp.Constraint
}

// become gives r another form, under the same control.
func (r *rule) become(other rule) {
	other.control, other.half, other.origin = r.control, r.half, r.origin
	*r = other
}

var justOne = []int64{1}

// compare returns the rule x op k.
func compare(x term, op spec.Op, k int64) rule {
	return rule{form: linear, terms: []term{x}, coefs: justOne, op: op, k: k}
}

func nots(terms []term) []term {
	for i, t := range terms {
		terms[i] = t.not()
	}
	return terms
}
