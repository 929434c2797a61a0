package propagate

import (
	"cmp"
	"slices"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/spec"
	"github.com/whittle/whittle/internal/store"
)

// A term is a positive multiple of a side.
type term struct {
	coef int64
	side store.Side
}

// A sum is a linear constraint in normal form: each variable once, none fixed,
// no offsets, and coefficients without a common factor.
type sum struct {
	terms    []term
	op       spec.Op // never Ge
	constant int64
}

func newSum(d *store.Store, vars []csp.Var, l spec.Linear) sum {
	s := sum{make([]term, 0, len(vars)), l.Op, l.Constant}
	for i, x := range vars {
		w, coef := store.ViewOf(x), l.Coefs[i]
		if d.Fixed(w.Side) {
			s.constant -= coef * d.Min(w)
			continue
		}
		s.constant -= coef * int64(w.Offset)
		if w.Side&1 == 1 {
			coef = -coef
		}
		s.terms = append(s.terms, term{coef, w.Side &^ 1})
	}
	slices.SortFunc(s.terms, func(a, b term) int { return cmp.Compare(a.side, b.side) })
	merged := s.terms[:0]
	for _, t := range s.terms {
		if last := len(merged) - 1; last >= 0 && merged[last].side == t.side {
			merged[last].coef += t.coef
		} else {
			merged = append(merged, t)
		}
	}
	s.terms = slices.DeleteFunc(merged, func(t term) bool { return t.coef == 0 })
	for i, t := range s.terms {
		if t.coef < 0 {
			s.terms[i] = term{-t.coef, t.side ^ 1}
		}
	}
	if s.op == spec.Ge {
		s = s.negated()
	}
	return s.reduced()
}

// negated returns -terms ≤ -constant.
func (s sum) negated() sum {
	terms := make([]term, len(s.terms))
	for i, t := range s.terms {
		terms[i] = term{t.coef, t.side ^ 1}
	}
	return sum{terms, spec.Le, -s.constant}
}

func (s sum) reduced() sum {
	var factor int64
	for _, t := range s.terms {
		for c := t.coef; c != 0 && factor != 1; {
			factor, c = c, factor%c
		}
	}
	if factor <= 1 {
		return s
	}
	if s.op != spec.Le && s.constant%factor != 0 {
		return sum{nil, s.op, 1}
	}
	for i := range s.terms {
		s.terms[i].coef /= factor
	}
	s.constant = floorQuotient(s.constant, factor)
	return s
}

// floorQuotient divides by a positive number, rounding down.
func floorQuotient(a, b int64) int64 {
	if a < 0 {
		return (a - b + 1) / b
	}
	return a / b
}

// postLinear picks the cheapest form that is as strong as bounds reasoning.
func (c *compiler) postLinear(s sum, guard store.Lit) {
	switch {
	case guard == store.False:
	case len(s.terms) == 0:
		if !s.op.Holds(0, s.constant) {
			c.clause(guard.Not())
		}
	case s.op == spec.Le:
		c.postAtMost(s, guard)
	case len(s.terms) == 1:
		l := c.domains.Equals(store.View{Side: s.terms[0].side}, s.constant)
		if s.op == spec.Ne {
			l = l.Not()
		}
		c.clause(guard.Not(), l)
	case s.op == spec.Eq:
		c.postAtMost(s, guard)
		c.postAtMost(s.negated(), guard)
		if !c.postByValue(s, guard) && guard != store.True && len(s.terms) == 2 {
			c.postLastTerm(s, guard)
		}
	case !c.postByValue(s, guard):
		c.postLastTerm(s, guard)
	}
}

// postByValue posts x + y = k or x + y ≠ k between narrow variables as clauses
// of two value literals, which also carry holes across. It reports whether it did.
func (c *compiler) postByValue(s sum, guard store.Lit) bool {
	const narrow, budget = 64, 1 << 22
	if len(s.terms) != 2 || s.terms[0].coef != s.terms[1].coef || len(c.pending) > budget {
		return false
	}
	d, x, y := c.domains, store.View{Side: s.terms[0].side}, store.View{Side: s.terms[1].side}
	size := max(d.Size(x.Side), d.Size(y.Side))
	if size > narrow || guard != store.True && size > 2 || !d.Spell(x.Side) || !d.Spell(y.Side) {
		return false
	}
	for range 2 {
		d.Values(x, func(v int) bool {
			is, partner := d.Equals(x, int64(v)), d.Equals(y, s.constant-int64(v))
			if s.op == spec.Ne {
				partner = partner.Not()
			}
			c.clause(guard.Not(), is.Not(), partner)
			return true
		})
		if x, y = y, x; s.op == spec.Ne {
			break
		}
	}
	return true
}

// postAtMost posts terms ≤ constant as a clause, an at-most-one group or a row.
func (c *compiler) postAtMost(s sum, guard store.Lit) {
	d := c.domains
	if len(s.terms) == 1 {
		c.clause(guard.Not(), d.AtMost(store.View{Side: s.terms[0].side}, s.constant))
		return
	}
	slack, spans, least, greatest, twoValued := s.constant, int64(0), int64(1)<<62, int64(0), true
	for _, t := range s.terms {
		span := t.span(d)
		slack -= t.coef * int64(d.Lower[t.side])
		spans, least, greatest = spans+span, min(least, span), max(greatest, span)
		twoValued = twoValued && span == t.coef
	}
	high := func(t term) store.Lit { return store.Lit{Side: t.side, Min: d.Lower[t.side] + 1} }
	switch {
	case spans <= slack:
	case slack < 0:
		c.clause(guard.Not())
	case twoValued && spans-least <= slack:
		lits := append(make([]store.Lit, 0, len(s.terms)+1), guard.Not())
		for _, t := range s.terms {
			lits = append(lits, high(t).Not())
		}
		c.clause(lits...)
	case twoValued && guard == store.True && greatest <= slack && 2*least > slack:
		lits := make([]store.Lit, len(s.terms))
		for i, t := range s.terms {
			lits[i] = high(t)
		}
		c.atMostOne(lits)
	default:
		c.postRow(s, slack, greatest, guard)
	}
}
