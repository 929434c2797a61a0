package flatzinc

import (
	"slices"

	"github.com/whittle/whittle/csp"
)

// A predicate reads a constraint's arguments and returns its rule.
type predicate struct {
	arity  int
	decode func(d *decoder) rule
}

// relations are the builtins that also come as _reif and _imp, with a last argument for the control.
var relations = map[string]predicate{
	"int_eq": comparison(csp.Eq, 0),
	"int_ne": comparison(csp.Ne, 0),
	"int_le": comparison(csp.Le, 0),
	"int_lt": comparison(csp.Le, -1),
	"int_ge": comparison(csp.Ge, 0),
	"int_gt": comparison(csp.Ge, 1),

	"int_lin_eq":  weightedSum(csp.Eq),
	"int_lin_ne":  weightedSum(csp.Ne),
	"int_lin_le":  weightedSum(csp.Le),
	"bool_lin_eq": weightedSum(csp.Eq),
	"bool_lin_ne": weightedSum(csp.Ne),
	"bool_lin_le": weightedSum(csp.Le),

	"int_plus": {3, func(d *decoder) rule {
		return rule{form: linear, op: csp.Eq, coefs: []int64{1, 1, -1}, terms: []term{d.integer(0), d.integer(1), d.integer(2)}}
	}},
	"bool2int": {2, func(d *decoder) rule { return difference(d.integer(1), d.boolean(0), csp.Eq, 0) }},
	"set_in":   {2, func(d *decoder) rule { return rule{form: member, terms: []term{d.integer(0)}, set: d.set(1)} }},

	"bool_eq":  {2, func(d *decoder) rule { return logic(odd, d.boolean(0).not(), d.boolean(1)) }},
	"bool_le":  {2, func(d *decoder) rule { return logic(anyOf, d.boolean(0).not(), d.boolean(1)) }},
	"bool_lt":  {2, func(d *decoder) rule { return logic(allOf, d.boolean(0).not(), d.boolean(1)) }},
	"bool_ne":  connective(odd),
	"bool_not": connective(odd),
	"bool_xor": connective(odd),
	"bool_or":  connective(anyOf),
	"bool_and": connective(allOf),

	"array_bool_or":  {1, func(d *decoder) rule { return logic(anyOf, d.booleans(0)...) }},
	"array_bool_and": {1, func(d *decoder) rule { return logic(allOf, d.booleans(0)...) }},
	"array_bool_xor": {1, func(d *decoder) rule { return logic(odd, d.booleans(0)...) }},
	"bool_clause":    {2, func(d *decoder) rule { return logic(anyOf, append(d.booleans(0), nots(d.booleans(1))...)...) }},
}

// hasResult lists the relations that take a control without a suffix.
var hasResult = map[string]bool{"bool_xor": true, "bool_or": true, "bool_and": true, "array_bool_or": true, "array_bool_and": true}

func comparison(op csp.Op, k int64) predicate {
	return predicate{2, func(d *decoder) rule { return difference(d.integer(0), d.integer(1), op, k) }}
}

func connective(f form) predicate {
	return predicate{2, func(d *decoder) rule { return logic(f, d.boolean(0), d.boolean(1)) }}
}

func weightedSum(op csp.Op) predicate {
	return predicate{3, func(d *decoder) rule {
		r := rule{form: linear, op: op, coefs: d.numbers(0), terms: d.integers(1)}
		d.require(len(r.coefs) == len(r.terms), 1, "as long as the coefficients")
		if total := d.integer(2); total.isConstant() {
			r.k = total.offset
		} else {
			r.coefs, r.terms = append(slices.Clip(r.coefs), -1), append(r.terms, total)
		}
		return r
	}}
}

// arithmetic returns the predicate that the third argument is a function of the first two.
func arithmetic(constraint func(x, y, result csp.Var) csp.Constraint, result func(x, y interval) interval, wide func(*builder, []sum) sum) predicate {
	build := func(v []csp.Var) csp.Constraint { return constraint(v[0], v[1], v[2]) }
	bound := func(a []interval) interval { return result(a[0], a[1]) }
	return predicate{3, func(d *decoder) rule {
		return rule{form: global, terms: []term{d.integer(0), d.integer(1), d.integer(2)}, build: build, result: bound, wide: wide}
	}}
}

var product = arithmetic(csp.Times, interval.times, wideProduct)

// times is linear if a factor is constant, which may then lie beyond the range of values.
func times(d *decoder) rule {
	r := product.decode(d)
	x, y, z := r.terms[0], r.terms[1], r.terms[2]
	if y.isConstant() {
		x, y = y, x
	}
	if x.isConstant() {
		return rule{form: linear, op: csp.Eq, coefs: []int64{x.offset, -1}, terms: []term{y, z}}
	}
	return r
}

func magnitude(d *decoder) rule {
	return rule{
		form:   global,
		terms:  []term{d.integer(0), d.integer(1)},
		build:  func(v []csp.Var) csp.Constraint { return csp.Abs(v[0], v[1]) },
		result: func(a []interval) interval { return interval{0, a[0].reach()} },
		wide:   wideMagnitude,
	}
}

// extremum returns the rule that the last term is the greatest of the others, for csp.Ge, or the least.
func extremum(d *decoder, op csp.Op, terms ...term) rule {
	constraint := csp.Max
	if op == csp.Le {
		constraint = csp.Min
	}
	d.require(len(terms) > 1, 1, "an array with elements")
	return rule{
		form: global, terms: terms, result: hull, wide: wideExtremum(op),
		build: func(v []csp.Var) csp.Constraint { return constraint(v[:len(v)-1], v[len(v)-1]) },
	}
}

func element(d *decoder) rule {
	index, array := d.integer(0), d.numbers(1)
	d.within(1, int64(len(array)), index)
	return rule{
		form: global, terms: []term{index.plus(-1), d.integer(2)},
		build: func(v []csp.Var) csp.Constraint { return csp.Element(values(array), v[0], v[1]) },
		wide:  func(b *builder, index []sum) sum { return wideLookUp(b, array, index[0]) },
		result: func([]interval) interval {
			if len(array) == 0 {
				return unbounded
			}
			return interval{float64(slices.Min(array)), float64(slices.Max(array))}
		},
	}
}

func elementVar(d *decoder) rule {
	index, array := d.integer(0), d.integers(1)
	n := len(array)
	d.within(1, int64(n), index)
	return rule{
		form: global, terms: append(array, index.plus(-1), d.integer(2)),
		build:  func(v []csp.Var) csp.Constraint { return csp.ElementVar(v[:n], v[n], v[n+1]) },
		result: func(a []interval) interval { return hull(a[:n]) },
		wide:   wideElement,
	}
}
