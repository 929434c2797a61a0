package flatten

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/model/spec"
)

// A condition can be posted outright, or give a Boolean that is true exactly when it holds.
type condition interface {
	require(w *writer)
	truth(w *writer) boolean
}

// A boolean is a variable or its negation. Without a variable it is true, or that negated.
type boolean struct {
	name    string
	negated bool
}

var always, never = boolean{}, boolean{negated: true}

func known(holds bool) boolean { return boolean{negated: !holds} }

func (b boolean) not() boolean          { return boolean{b.name, !b.negated} }
func (b boolean) truth(*writer) boolean { return b }
func (b boolean) require(w *writer)     { w.anyOf(b).require(w) }

// indicator returns 1 while a condition holds, and otherwise 0.
func (w *writer) indicator(c condition) sum {
	b, one := c.truth(w), constant(1)
	if b.name != "" {
		one = variable{w.define("0..1", "bool2int("+b.name+", #)"), 0, 1}.sum()
	}
	if b.negated {
		return constant(1).minus(one)
	}
	return one
}

// A clause is always alone, or else has no constant.
type clause []boolean

func (w *writer) anyOf(parts ...condition) (c clause) {
	for _, part := range parts {
		switch b := part.truth(w); b {
		case always:
			return clause{always}
		case never:
		default:
			c = append(c, b)
		}
	}
	return c
}

func (w *writer) allOf(parts ...condition) boolean {
	failures := make([]condition, len(parts))
	for i, part := range parts {
		failures[i] = part.truth(w).not()
	}
	return w.anyOf(failures...).truth(w).not()
}

func (w *writer) implies(when, then condition) clause {
	return w.anyOf(when.truth(w).not(), then)
}

func (c clause) arguments() string {
	names := func(negated bool) string {
		return list(slices.DeleteFunc(slices.Clone(c), func(b boolean) bool { return b.negated != negated }), func(b boolean) string { return b.name })
	}
	return names(false) + ", " + names(true)
}

func (c clause) require(w *writer) {
	switch {
	case len(c) == 0:
		w.post("bool_eq(false, true)")
	case c[0] != always:
		w.post("bool_clause(" + c.arguments() + ")")
	}
}

func (c clause) truth(w *writer) boolean {
	switch len(c) {
	case 0:
		return never
	case 1:
		return c[0]
	}
	return boolean{name: w.define("bool", "bool_clause_reif("+c.arguments()+", #)")}
}

// An equivalence says that two Booleans are alike.
type equivalence [2]boolean

func (e equivalence) require(w *writer) {
	switch a, b := e[0], e[1]; {
	case a.name == "" || b.name == "" || a.name == b.name:
		e.truth(w).require(w)
	case a.negated == b.negated:
		w.post("bool_eq(" + a.name + ", " + b.name + ")")
	default:
		w.post("bool_not(" + a.name + ", " + b.name + ")")
	}
}

func (e equivalence) truth(w *writer) boolean {
	a, b := e[0], e[1]
	alike := boolean{negated: a.negated != b.negated}
	switch {
	case a.name == b.name:
	case a.name == "" || b.name == "":
		alike.name = a.name + b.name
	default:
		alike.name = w.define("bool", "bool_eq_reif("+a.name+", "+b.name+", #)")
	}
	return alike
}

// A comparison is of a sum with 0.
type comparison struct {
	sum
	op spec.Op
}

func (s sum) equals(t sum) comparison  { return comparison{s.minus(t), spec.Eq} }
func (s sum) differs(t sum) comparison { return comparison{s.minus(t), spec.Ne} }
func (s sum) atMost(t sum) comparison  { return comparison{s.minus(t), spec.Le} }
func (s sum) atLeast(t sum) comparison { return t.atMost(s) }
func (s sum) below(t sum) comparison   { return s.plus(constant(1)).atMost(t) }
func (s sum) is(k int) comparison      { return s.equals(s.near(k)) }
func (s sum) isNot(k int) comparison   { return s.differs(s.near(k)) }

// near brings a value that s cannot take to just outside its bounds, where every solver can read it.
func (s sum) near(k int) sum {
	lo, hi := s.bounds()
	return constant(min(max(int64(k), lo-1), hi+1))
}

// decided reports whether the bounds tell the comparison's truth.
func (c comparison) decided() (truth boolean, ok bool) {
	lo, hi := c.bounds()
	holds := c.op.Holds(lo, 0)
	return known(holds), holds == c.op.Holds(hi, 0) && holds == c.op.Holds(min(max(0, lo), hi), 0)
}

// call returns the predicate and its arguments.
func (c comparison) call() (predicate, arguments string) {
	if c.op == spec.Ge {
		c = comparison{c.times(-1), spec.Le}
	}
	op := [...]string{spec.Eq: "eq", spec.Ne: "ne", spec.Le: "le"}[c.op]
	switch t := c.terms[0]; {
	case len(c.terms) == 1 && t.coef == 1:
		return "int_" + op, fmt.Sprintf("%s, %d", t.name, -c.k)
	case len(c.terms) == 1 && t.coef == -1:
		return "int_" + op, fmt.Sprintf("%d, %s", c.k, t.name)
	case len(c.terms) == 2 && c.k == 0 && t.coef == 1 && c.terms[1].coef == -1:
		return "int_" + op, t.name + ", " + c.terms[1].name
	case len(c.terms) == 2 && c.k == 0 && t.coef == -1 && c.terms[1].coef == 1:
		return "int_" + op, c.terms[1].name + ", " + t.name
	}
	return "int_lin_" + op, c.linear()
}

func (c comparison) require(w *writer) {
	if truth, ok := c.decided(); ok {
		truth.require(w)
		return
	}
	predicate, arguments := c.call()
	w.post(predicate + "(" + arguments + ")")
}

func (c comparison) truth(w *writer) boolean {
	if truth, ok := c.decided(); ok {
		return truth
	}
	if c.op == spec.Ne {
		return comparison{c.sum, spec.Eq}.truth(w).not()
	}
	predicate, arguments := c.call()
	return boolean{name: w.define("bool", predicate+"_reif("+arguments+", #)")}
}

// member returns the condition that x is in a set.
func (w *writer) member(x sum, set csp.Domain) condition {
	lo, hi := x.bounds()
	set = set.Intersect(csp.Range(int(lo), int(hi)))
	if text, ok := setLiteral(set); ok && !x.isConstant() {
		return boolean{name: w.define("bool", "set_in_reif("+w.atom(x)+", "+text+", #)")}
	}
	var runs []condition
	for first, last := range set.Ranges() {
		runs = append(runs, w.allOf(x.atLeast(constant(first)), x.atMost(constant(last))))
	}
	return w.anyOf(runs...)
}

// setLiteral reports false for a set that is empty, or has gaps and long runs, since it would have to list every value.
func setLiteral(set csp.Domain) (text string, ok bool) {
	const listedPerRun = 32
	runs := int64(0)
	for range set.Ranges() {
		runs++
	}
	if runs == 1 {
		return fmt.Sprintf("%d..%d", set.Min(), set.Max()), true
	}
	if runs == 0 || set.Size() > listedPerRun*runs {
		return "", false
	}
	return "{" + strings.Trim(list(slices.Collect(set.All()), strconv.Itoa), "[]") + "}", true
}
