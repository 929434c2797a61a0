package csp

import (
	"errors"
	"fmt"
	"math/bits"
	"slices"

	"github.com/whittle/whittle/internal/model/spec"
)

// An Expr is a weighted sum. Compare it to get a constraint, make it the objective,
// or give it to [Model.Define] to get a variable. The zero Expr is 0.
//
// Sums are exact: a model is refused if the magnitudes of a sum's terms and
// its constant could add up to 2⁶¹ or more.
type Expr struct {
	coefs    []int64
	vars     []Var
	added    *addend // the terms that were added one by one, last first
	constant int64
	mistake  error
}

// An addend is coef·x or, if the literal is on x, coef while that holds.
type addend struct {
	coef    int64
	x       Var
	literal Literal
	before  *addend
}

func (a addend) isLiteral() bool { return a.literal != Literal{} }

// addends returns the terms in order.
func (e Expr) addends() []addend {
	all := make([]addend, 0, len(e.vars)+1)
	for a := e.added; a != nil; a = a.before {
		all = append(all, *a)
	}
	for i := min(len(e.coefs), len(e.vars)) - 1; i >= 0; i-- {
		all = append(all, addend{coef: e.coefs[i], x: e.vars[i]})
	}
	slices.Reverse(all)
	return all
}

// flat returns e with all of its terms in coefs and vars.
func (e Expr) flat() Expr {
	if e.added == nil {
		return e
	}
	addends := e.addends()
	all := Expr{coefs: make([]int64, 0, len(addends)), vars: make([]Var, 0, len(addends)), constant: e.constant, mistake: e.mistake}
	for _, a := range addends {
		if a.isLiteral() {
			a.x = a.literal.indicator()
		}
		all.coefs, all.vars = append(all.coefs, a.coef), append(all.vars, a.x)
	}
	return all
}

// Sum returns vars[0] + vars[1] + ….
func Sum(vars ...Var) Expr {
	return Expr{coefs: slices.Repeat([]int64{1}, len(vars)), vars: slices.Clone(vars)}
}

// WeightedSum returns coefs[0]·vars[0] + coefs[1]·vars[1] + ….
func WeightedSum[N ~int | ~int64](coefs []N, vars []Var) Expr {
	e := Expr{coefs: make([]int64, len(coefs)), vars: slices.Clone(vars)}
	for i, c := range coefs {
		e.coefs[i] = int64(c)
	}
	if len(coefs) != len(vars) {
		e.mistake = fmt.Errorf("%d coefficients for %d variables", len(coefs), len(vars))
	}
	return e
}

// Plus returns e + coef·x. It leaves e as it is, and takes constant time.
func (e Expr) Plus(coef int64, x Var) Expr {
	e.added = &addend{coef: coef, x: x, before: e.added}
	return e
}

// Eq returns the constraint e = k.
func (e Expr) Eq(k int64) Constraint { return e.compare(spec.Eq, k) }

// Ne returns the constraint e ≠ k.
func (e Expr) Ne(k int64) Constraint { return e.compare(spec.Ne, k) }

// Le returns the constraint e ≤ k.
func (e Expr) Le(k int64) Constraint { return e.compare(spec.Le, k) }

// Ge returns the constraint e ≥ k.
func (e Expr) Ge(k int64) Constraint { return e.compare(spec.Ge, k) }

func (e Expr) compare(op spec.Op, k int64) *builtin {
	e = e.flat()
	b := &builtin{kind: "Sum", scope: e.vars, spec: spec.Linear{Coefs: e.coefs, Op: op, Constant: k - e.constant}, mistake: e.mistake}
	if b.mistake == nil && (magnitude(k) >= maxSum || !e.exact(k-e.constant)) {
		b.mistake = errInexact
	}
	return b
}

const maxSum = 1 << 61

var errInexact = errors.New("arithmetic out of range: the terms could add up to 2^61 or more")

// exact reports whether 64 bits hold every partial sum and difference that a
// solver may form, through the views or behind them.
func (e Expr) exact(k int64) bool {
	total := magnitude(k)
	for i, x := range e.vars {
		lo, hi := x.base().bounds()
		reach := max(magnitude(lo), magnitude(hi), 1) + magnitude(int64(x.offset))
		carry, term := bits.Mul64(magnitude(e.coefs[i]), reach)
		if carry != 0 || term >= maxSum || total >= maxSum {
			return false
		}
		total += term
	}
	return total < maxSum
}

func magnitude(v int64) uint64 {
	if v < 0 {
		return -uint64(v)
	}
	return uint64(v)
}

// Define adds a variable that equals e, for an objective or another constraint.
// Every value that e's bounds allow must lie within ±[MaxValue].
func (m *Model) Define(name string, e Expr) Var {
	e = e.flat()
	lo, hi := e.bounds()
	if !inRange(lo) || !inRange(hi) {
		m.fail(fmt.Errorf("variable %s: the sum spans %d..%d, but %w", name, lo, hi, errOutOfRange))
		lo, hi = 0, 0
	}
	total := m.IntVar(name, Range(int(lo), int(hi)))
	m.Add(e.Plus(-1, total).Eq(0))
	return total
}

// bounds needs a flat sum. They mean nothing if it has a mistake, which its constraint will report.
func (e Expr) bounds() (lo, hi int64) {
	lo, hi = e.constant, e.constant
	if e.compare(spec.Eq, 0).mistake == nil {
		for i, x := range e.vars {
			a, b := x.bounds()
			a, b = a*e.coefs[i], b*e.coefs[i]
			lo, hi = lo+min(a, b), hi+max(a, b)
		}
	}
	return lo, hi
}

// Equal returns the constraint x = y.
func Equal(x, y Var) Constraint { return difference(x, y).Eq(0) }

// NotEqual returns the constraint x ≠ y.
func NotEqual(x, y Var) Constraint { return difference(x, y).Ne(0) }

// Less returns the constraint x < y.
func Less(x, y Var) Constraint { return difference(x, y).Le(-1) }

// LessEqual returns the constraint x ≤ y.
func LessEqual(x, y Var) Constraint { return difference(x, y).Le(0) }

var plusMinus = []int64{1, -1}

func difference(x, y Var) Expr { return Expr{coefs: plusMinus, vars: []Var{x, y}} }
