package model

// Expressions, their bounds and their values.

import (
	"math"
	"slices"

	"github.com/whittle/whittle/csp"
)

// A kind is what an expression stands for. A truth is also the number 0 or 1.
type kind uint8

const (
	number kind = iota
	truth
	named
)

type operation uint8

const (
	variable operation = iota
	sum                // of coefs × operands, and the constant; with no operands, just that
	product
	quotient
	remainder
	absolute
	least
	greatest
	element // of the operands after the first, the one that the first picks, counting from 0

	isZero // the first of the conditions
	notZero
	atMostZero
	member // of the set
	listed // the operands are one of the rows
	distinct
	all
	some
	negation
)

// An expr is a checked expression. Its values lie in lo..hi.
type expr struct {
	operation
	kind     kind
	isGround bool // it has no variable
	operands []*expr
	coefs    []int64
	constant int64      // or the variable's position
	set      csp.Domain // that a member must be in; or the values of a variable or an element, if known
	rows     [][]int

	lo, hi       int64
	magnitude    float64 // bounds the terms of all sums here together, and is at least 1
	depth, nodes int
}

func newExpr(op operation, operands ...*expr) *expr {
	e := &expr{operation: op, operands: operands, nodes: 1, magnitude: 1, isGround: true}
	for _, operand := range operands {
		e.isGround = e.isGround && operand.isGround
		e.depth, e.nodes = max(e.depth, operand.depth+1), min(e.nodes+operand.nodes, maxNodes+1)
	}
	return e
}

func (e *expr) within(lo, hi int64) *expr {
	e.lo, e.hi, e.magnitude = lo, hi, max(e.magnitude, -float64(lo), float64(hi))
	return e
}

func newCondition(op operation, operands ...*expr) *expr {
	e := newExpr(op, operands...)
	e.kind = truth
	return e.within(0, 1)
}

func newConstant(value int64, k kind) *expr {
	e := newSum(nil, nil, value)
	e.kind = k
	return e
}

func (e *expr) isConstant() bool { return e.operation == sum && len(e.operands) == 0 }

// values returns those that a variable, a constant or an element may have. It is empty if they are not known.
func (e *expr) values() csp.Domain {
	switch {
	case e.isConstant() && fits(e.constant):
		return csp.Values(int(e.constant))
	case e.operation == variable || e.operation == element:
		return e.set
	}
	return csp.Domain{}
}

// newSum folds the operands that are constant. Its bounds are sound only if its magnitude is within maxTotal.
func newSum(coefs []int64, operands []*expr, constant int64) *expr {
	var kept []*expr
	var keptCoefs []int64
	var lo, hi int64
	magnitude := math.Abs(float64(constant))
	for i, operand := range operands {
		coef := coefs[i]
		magnitude += math.Abs(float64(coef)) * operand.magnitude
		if operand.isConstant() {
			constant += coef * operand.constant
			continue
		}
		kept, keptCoefs = append(kept, operand), append(keptCoefs, coef)
		lo, hi = lo+min(coef*operand.lo, coef*operand.hi), hi+max(coef*operand.lo, coef*operand.hi)
	}
	e := newExpr(sum, kept...)
	e.coefs, e.constant, e.magnitude = keptCoefs, constant, max(1, magnitude)
	return e.within(lo+constant, hi+constant)
}

func newDifference(a, b *expr, constant int64) *expr {
	return newSum([]int64{1, -1}, []*expr{a, b}, constant)
}

func newProduct(a, b *expr) *expr {
	if b.isConstant() {
		a, b = b, a
	}
	if a.isConstant() {
		return newSum([]int64{a.constant}, []*expr{b}, 0)
	}
	e := newExpr(product, a, b)
	e.magnitude = a.magnitude * b.magnitude
	corners := []int64{a.lo * b.lo, a.lo * b.hi, a.hi * b.lo, a.hi * b.hi}
	return e.within(slices.Min(corners), slices.Max(corners))
}

// newQuotient makes a / b, rounded down. It is no further from 0 than a is.
func newQuotient(a, b *expr) *expr {
	e, reach := newExpr(quotient, a, b), max(-a.lo, a.hi)
	switch {
	case b.lo > 0:
		return e.within(min(floorDiv(a.lo, b.lo), floorDiv(a.lo, b.hi)), max(floorDiv(a.hi, b.lo), floorDiv(a.hi, b.hi)))
	case a.lo >= 0 && b.lo >= 0:
		return e.within(0, reach)
	}
	return e.within(-reach, reach)
}

// newRemainder makes a mod b, which has the sign of b.
func newRemainder(a, b *expr) *expr {
	lo, hi := min(0, b.lo+1), max(0, b.hi-1)
	if a.lo >= 0 {
		hi = min(hi, a.hi)
	}
	return newExpr(remainder, a, b).within(lo, hi)
}

func floorDiv(a, b int64) int64 {
	if a%b != 0 && (a < 0) != (b < 0) {
		return a/b - 1
	}
	return a / b
}

func newAbsolute(a *expr) *expr {
	return newExpr(absolute, a).within(max(a.lo, -a.hi, 0), max(-a.lo, a.hi))
}

func newExtreme(op operation, operands []*expr) *expr {
	lo, hi := operands[0].lo, operands[0].hi
	for _, operand := range operands {
		lo, hi = op.pick(lo, operand.lo), op.pick(hi, operand.hi)
	}
	return newExpr(op, operands...).within(lo, hi)
}

func (op operation) pick(a, b int64) int64 {
	if op == least {
		return min(a, b)
	}
	return max(a, b)
}

// contains reports whether e or anything within it passes the test.
func (e *expr) contains(test func(*expr) bool) bool {
	return test(e) || slices.ContainsFunc(e.operands, func(operand *expr) bool { return operand.contains(test) })
}

// variables returns the positions of those that e names, ascending.
func (e *expr) variables() []int {
	var positions []int
	e.contains(func(part *expr) bool {
		if part.operation == variable {
			positions = append(positions, int(part.constant))
		}
		return false
	})
	slices.Sort(positions)
	return slices.Compact(positions)
}

// An assignment gives the value of the variable at a position.
type assignment func(variable int) int

// value evaluates e. A number is not defined if it divides by zero, and the nearest
// condition around it is then false.
func (e *expr) value(a assignment) (value int64, defined bool) {
	switch {
	case e.operation == variable:
		return int64(a(int(e.constant))), true
	case e.operation >= isZero && e.holds(a):
		return 1, true
	case e.operation >= isZero:
		return 0, true
	case e.operation == element:
		position, defined := e.operands[0].value(a)
		if !defined {
			return 0, false
		}
		return e.operands[1+position].value(a)
	}
	value = e.constant
	for i, operand := range e.operands {
		v, defined := operand.value(a)
		switch {
		case !defined:
			return 0, false
		case e.operation == sum:
			value += e.coefs[i] * v
		case e.operation == absolute:
			value = max(v, -v)
		case i == 0:
			value = v
		case e.operation == product:
			value *= v
		case e.operation == least || e.operation == greatest:
			value = e.pick(value, v)
		case v == 0:
			return 0, false
		case e.operation == quotient:
			value = floorDiv(value, v)
		default:
			value -= v * floorDiv(value, v)
		}
	}
	return value, true
}

// holds evaluates a condition.
func (e *expr) holds(a assignment) bool {
	switch e.operation {
	case isZero, notZero, atMostZero, member:
		v, defined := e.operands[0].value(a)
		return defined && e.admits(v)
	case listed, distinct:
		return e.holdsOfAll(a)
	case all:
		return !slices.ContainsFunc(e.operands, func(part *expr) bool { return !part.holds(a) })
	case some:
		return slices.ContainsFunc(e.operands, func(part *expr) bool { return part.holds(a) })
	case negation:
		return !e.operands[0].holds(a)
	}
	return false
}

func (e *expr) admits(v int64) bool {
	switch e.operation {
	case isZero:
		return v == 0
	case notZero:
		return v != 0
	case atMostZero:
		return v <= 0
	}
	return fits(v) && e.set.Contains(int(v))
}

func (e *expr) holdsOfAll(a assignment) bool {
	values := make([]int64, len(e.operands))
	for i, operand := range e.operands {
		v, defined := operand.value(a)
		if !defined {
			return false
		}
		values[i] = v
	}
	if e.operation == distinct {
		slices.Sort(values)
		return len(slices.Compact(values)) == len(e.operands)
	}
	return slices.ContainsFunc(e.rows, func(row []int) bool {
		return slices.EqualFunc(row, values, func(entry int, v int64) bool { return int64(entry) == v })
	})
}

// fits reports whether a variable could take the value.
func fits(v int64) bool { return -csp.MaxValue <= v && v <= csp.MaxValue }
