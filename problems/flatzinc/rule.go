package flatzinc

import (
	"fmt"
	"slices"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/problems/flatzinc/internal/syntax"
)

// A term is a FlatZinc variable, perhaps negated, plus an offset. A constant is
// an offset alone. A Boolean is a term that is 0 or 1.
type term struct {
	id      int32 // indexes File.Vars, or is noVariable
	negated bool
	offset  int64
}

const noVariable = -1

func constant(v int64) term { return term{id: noVariable, offset: v} }

var always = constant(1)

func (t term) isConstant() bool { return t.id == noVariable }
func (t term) neg() term        { return term{t.id, !t.negated && !t.isConstant(), -t.offset} }
func (t term) not() term        { return t.neg().plus(1) }

func (t term) plus(k int64) term {
	t.offset += k
	return t
}

// A form is the shape of a rule. FlatZinc's many predicates come down to these.
type form uint8

const (
	linear form = iota // the sum of coefs·terms compares with k by op
	member             // the only term is in set
	anyOf              // some term is true
	allOf              // every term is true
	odd                // an odd number of terms are true
	global             // build makes it
)

// A rule is a constraint on its way from the file to the model. Its control, a
// Boolean, is true exactly when it holds or, if half is set, only when it holds.
type rule struct {
	form    form
	op      csp.Op
	half    bool
	control term
	terms   []term
	coefs   []int64 // shared, so copied before any change
	k       int64
	set     []syntax.Range
	build   func(vars []csp.Var) csp.Constraint
	result  func(arguments []interval) interval   // if not nil, bounds the last term by the others
	wide    func(b *builder, arguments []sum) sum // if not nil, the last term as a sum, for wide variables
	source  *syntax.Constraint
}

func (r *rule) fault(format string, args ...any) error {
	return &syntax.Error{Line: r.source.Line, Cause: fmt.Sprintf("%.80s: ", r.source.Name) + fmt.Sprintf(format, args...)}
}

var plusMinus = []int64{1, -1}

// difference returns the rule x − y op k.
func difference(x, y term, op csp.Op, k int64) rule {
	return rule{form: linear, terms: []term{x, y}, coefs: plusMinus, op: op, k: k}
}

func logic(f form, terms ...term) rule { return rule{form: f, terms: terms} }

func nots(terms []term) []term {
	for i, t := range terms {
		terms[i] = t.not()
	}
	return terms
}

// isDomain reports whether r only keeps a variable to a range, which goes into its domain.
func (r *rule) isDomain() bool { return r.form == member && r.control == always && len(r.set) == 1 }

func (r *rule) has(v int64) bool {
	return slices.ContainsFunc(r.set, func(s syntax.Range) bool { return s.Lo <= v && v <= s.Hi })
}
