package engine

import (
	"slices"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/kernel/store"
	"github.com/whittle/whittle/internal/model/spec"
)

// A Sum is a linear constraint in normal form: each variable once, none fixed,
// no offsets, and coefficients without a common factor.
type Sum struct {
	Terms    []Term
	Op       spec.Op // never Ge
	Constant int64
}

// NewSum puts a linear constraint in normal form.
func NewSum(d *store.Domains, vars []csp.Var, l spec.Linear) Sum {
	e := NewExpr(d, l.Coefs, vars, 0)
	s := Sum{e.Terms, l.Op, l.Constant - e.Constant}
	if s.Op == spec.Ge {
		s = s.Negated()
	}
	return s.reduced()
}

// Negated returns -terms ≤ -constant.
func (s Sum) Negated() Sum {
	terms := make([]Term, len(s.Terms))
	for i, t := range s.Terms {
		terms[i] = Term{t.Coef, t.Side.Neg()}
	}
	return Sum{terms, spec.Le, -s.Constant}
}

func (s Sum) reduced() Sum {
	var factor int64
	for _, t := range s.Terms {
		factor = GCD(factor, t.Coef)
	}
	if factor <= 1 {
		return s
	}
	if s.Op != spec.Le && s.Constant%factor != 0 {
		return Sum{nil, s.Op, 1}
	}
	for i := range s.Terms {
		s.Terms[i].Coef /= factor
	}
	s.Constant = FloorQuotient(s.Constant, factor)
	return s
}

// GCD returns the greatest common divisor of two numbers that are not negative.
func GCD(a, b int64) int64 {
	for b != 0 && a != 1 {
		a, b = b, a%b
	}
	return a
}

// FloorQuotient divides by a positive number, rounding down.
func FloorQuotient(a, b int64) int64 {
	if a < 0 {
		return (a - b + 1) / b
	}
	return a / b
}

// Linear picks the cheapest form that is as strong as bounds reasoning.
func (b *Builder) Linear(s Sum, guard store.Lit) {
	switch {
	case guard == store.False:
	case len(s.Terms) == 0:
		if !s.Op.Holds(0, s.Constant) {
			b.Clause(guard.Not())
		}
	case s.Op == spec.Le:
		b.AtMost(s, guard)
	case len(s.Terms) == 1:
		l := b.Domains.Equals(store.View{Side: s.Terms[0].Side}, s.Constant)
		if s.Op == spec.Ne {
			l = l.Not()
		}
		b.Clause(guard.Not(), l)
	case s.Op == spec.Eq:
		b.AtMost(s, guard)
		b.AtMost(s.Negated(), guard)
		if !b.postByValue(s, guard) && guard != store.True && len(s.Terms) == 2 {
			b.postLastTerm(s, guard)
		}
	case !b.postByValue(s, guard):
		b.postLastTerm(s, guard)
		if guard == store.True {
			b.postBelowOrAbove(s)
		}
	}
}

// Reified returns a new Boolean that is true exactly when terms ≤ constant.
func (b *Builder) Reified(s Sum) store.Lit {
	holds, over := b.Domains.NewBool(), s.Negated()
	over.Constant--
	b.Linear(s, holds)
	b.Linear(over, holds.Not())
	return holds
}

// postBelowOrAbove gives a ≠ between vast variables a Boolean for the side that the sum is on.
// Each side is a row, so a cycle that rests on the ≠ shows, and is not refuted value by value.
func (b *Builder) postBelowOrAbove(s Sum) {
	d, vastTerms := b.Domains, 0
	for _, t := range s.Terms {
		if widthIn(d.Lower, t.Side) >= tuning.vastNotEqual {
			vastTerms++
		}
	}
	if vastTerms < 2 || !d.Spend(1, store.BoolBytes+2*(store.ClauseBytes+int64(len(s.Terms))*store.MemberBytes)) {
		return
	}
	below, under, over := d.NewBool(), Sum{slices.Clone(s.Terms), spec.Le, s.Constant - 1}, s.Negated()
	over.Constant--
	b.AtMost(under, below)
	b.AtMost(over, below.Not())
}

// postByValue posts x + y = k or x + y ≠ k between narrow variables as clauses
// of two value literals, which also carry holes across. It reports whether it did.
func (b *Builder) postByValue(s Sum, guard store.Lit) bool {
	const narrow = 64
	if len(s.Terms) != 2 || s.Terms[0].Coef != s.Terms[1].Coef {
		return false
	}
	d, x, y := b.Domains, store.View{Side: s.Terms[0].Side}, store.View{Side: s.Terms[1].Side}
	size := max(d.Size(x.Side), d.Size(y.Side))
	if size > narrow || guard != store.True && size > 2 || !d.Encode(x.Side) || !d.Encode(y.Side) {
		return false
	}
	pairs := size
	if s.Op == spec.Eq {
		pairs *= 2
	}
	if size > 2 && !d.Spend(pairs, store.PairBytes) {
		return false
	}
	for range 2 {
		d.Values(x, func(v int) bool {
			is, partner := d.Equals(x, int64(v)), d.Equals(y, s.Constant-int64(v))
			if s.Op == spec.Ne {
				partner = partner.Not()
			}
			b.Clause(guard.Not(), is.Not(), partner)
			return true
		})
		x, y = y, x
		if s.Op == spec.Ne {
			break
		}
	}
	return true
}

// AtMost posts terms ≤ constant as a clause, an at-most-one group or a row.
func (b *Builder) AtMost(s Sum, guard store.Lit) {
	d := b.Domains
	if len(s.Terms) == 1 {
		b.Clause(guard.Not(), d.AtMost(store.View{Side: s.Terms[0].Side}, FloorQuotient(s.Constant, s.Terms[0].Coef)))
		return
	}
	slack, spans, least, greatest, twoValued := s.Constant, int64(0), int64(1)<<62, int64(0), true
	for _, t := range s.Terms {
		span := t.span(d)
		slack -= t.Coef * int64(d.Lower[t.Side])
		spans, least, greatest = spans+span, min(least, span), max(greatest, span)
		twoValued = twoValued && span == t.Coef
	}
	high := func(t Term) store.Lit { return store.Lit{Side: t.Side, Min: d.Lower[t.Side] + 1} }
	switch {
	case spans <= slack:
	case slack < 0:
		b.Clause(guard.Not())
	case twoValued && spans-least <= slack:
		lits := append(make([]store.Lit, 0, len(s.Terms)+1), guard.Not())
		for _, t := range s.Terms {
			lits = append(lits, high(t).Not())
		}
		b.Clause(lits...)
	case twoValued && guard == store.True && greatest <= slack && 2*least > slack:
		lits := make([]store.Lit, len(s.Terms))
		for i, t := range s.Terms {
			lits[i] = high(t)
		}
		b.atMostOne(lits)
	default:
		b.postRow(s, guard)
	}
}
