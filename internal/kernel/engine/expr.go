package engine

import (
	"cmp"
	"slices"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/kernel/store"
)

// A Term is a positive multiple of a side.
type Term struct {
	Coef int64
	Side store.Side
}

// An Expr is a sum of terms and a constant.
type Expr struct {
	Terms    []Term
	Constant int64
}

// NewExpr translates constant + coefs·vars, and takes the fixed variables for constants.
func NewExpr(d *store.Domains, coefs []int64, vars []csp.Var, constant int64) Expr {
	e := Expr{make([]Term, 0, len(vars)), constant}
	for i, x := range vars {
		w, coef := store.ViewOf(x), coefs[i]
		if d.Fixed(w.Side) {
			e.Constant += coef * d.Min(w)
			continue
		}
		e.Constant += coef * int64(w.Offset)
		e.Terms = append(e.Terms, Term{coef, w.Side})
	}
	return e.Merged()
}

// Merged sorts terms of either sign by variable, and leaves one positive term for each. It reuses e's terms.
func (e Expr) Merged() Expr {
	slices.SortFunc(e.Terms, func(a, b Term) int { return cmp.Compare(a.Side, b.Side) })
	sums := e.Terms[:0]
	for _, t := range e.Terms {
		if t.Side.Negated() {
			t = Term{-t.Coef, t.Side.Neg()}
		}
		if last := len(sums) - 1; last >= 0 && sums[last].Side == t.Side {
			sums[last].Coef += t.Coef
		} else {
			sums = append(sums, t)
		}
	}
	sums = slices.DeleteFunc(sums, func(t Term) bool { return t.Coef == 0 })
	for i, t := range sums {
		if t.Coef < 0 {
			sums[i] = Term{-t.Coef, t.Side.Neg()}
		}
	}
	return Expr{sums, e.Constant}
}

// Least returns the value at the given lower bounds.
func (e Expr) Least(lower store.Bounds) int64 {
	return e.at(func(x store.Side) int64 { return int64(lower[x]) })
}

func (e Expr) at(bound func(store.Side) int64) int64 {
	total := e.Constant
	for _, t := range e.Terms {
		total += t.Coef * bound(t.Side)
	}
	return total
}
