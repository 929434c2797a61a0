package propagate

import (
	"math"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/spec"
	"github.com/whittle/whittle/internal/store"
)

// Multiplication by interval arithmetic (Apt and Zoeteweij), in constant time.
// Once the factors' signs are known, negating makes both non-negative, and then
// each bound follows from just two others.

type times struct{ x, y, product store.View }

func (g global) times(x, y, product store.View) {
	const smallFactor = 1 << 27 // keeps a linear row within its 61 bits
	d, scope := g.domains, g.con.Scope()
	for i, factor := range []store.View{x, y} {
		if k := d.Min(factor); d.Fixed(factor.Side) && max(k, -k) <= smallFactor {
			g.postLinear(newSum(d, []csp.Var{scope[1-i], scope[2]}, spec.Linear{Coefs: []int64{k, -1}}), g.guard)
			return
		}
	}
	switch {
	case g.tabulate(x, y, product, narrowDomain, func(x, y int64) (int64, bool) { return x * y, true }):
	case x == y:
		g.power(x, constantView(2), product)
	case min(d.Min(x), d.Min(y)) == 0 && max(d.Max(x), d.Max(y)) == 1:
		g.confine(product, 0, 1)
		g.maximum([]store.View{x.Neg(), y.Neg()}, product.Neg())
	default:
		g.add(&times{x, y, product}, OnBounds, cheapQueue)
	}
}

func (p *times) Propagate(s *Store) bool {
	d, x, y, z := s.domains, p.x, p.y, p.product
	if d.Min(x) < 0 && d.Max(x) <= 0 {
		x, z = x.Neg(), z.Neg()
	}
	if d.Min(y) < 0 && d.Max(y) <= 0 {
		y, z = y.Neg(), z.Neg()
	}
	if d.Min(x) < 0 || d.Min(y) < 0 {
		return multiplyAnySign(s, x, y, z) && divideAnySign(s, x, y, z) && divideAnySign(s, y, x, z)
	}
	xSign, ySign := d.AtLeast(x, 0), d.AtLeast(y, 0)
	if d.Max(y) == 0 {
		x, y, xSign, ySign = y, x, ySign, xSign
	}
	if d.Max(x) == 0 {
		return s.atLeast(z, 0, xSign, s.ceiling(x)) && s.atMost(z, 0, xSign, s.ceiling(x))
	}
	return s.atLeast(z, d.Min(x)*d.Min(y), s.floor(x), s.floor(y)) &&
		s.atMost(z, d.Max(x)*d.Max(y), s.ceiling(x), s.ceiling(y), xSign, ySign) &&
		divideNonNegative(s, x, y, z) && divideNonNegative(s, y, x, z)
}

// divideNonNegative narrows x in x·y = z, none of which is negative.
func divideNonNegative(s *Store, x, y, z store.View) bool {
	d := s.domains
	if most := d.Max(y); most > 0 && d.Min(x)*most < d.Min(z) {
		least := ceilQuotient(d.Min(z), most)
		if !s.atLeast(x, least, d.AtLeast(z, (least-1)*most+1), s.ceiling(y), d.AtLeast(y, 0)) {
			return false
		}
	}
	if least := d.Min(y); least > 0 && d.Max(x)*least > d.Max(z) {
		most := d.Max(z) / least
		return s.atMost(x, most, d.AtMost(z, (most+1)*least-1), s.floor(y))
	}
	return true
}

// within keeps w in lo..hi, because of the bounds of a and b.
func (s *Store) within(w store.View, lo, hi int64, a, b store.View) bool {
	because := [...]store.Lit{s.floor(a), s.ceiling(a), s.floor(b), s.ceiling(b)}
	return s.atLeast(w, lo, because[:]...) && s.atMost(w, hi, because[:]...)
}

func multiplyAnySign(s *Store, x, y, z store.View) bool {
	d := s.domains
	a, b, c, e := d.Min(x)*d.Min(y), d.Min(x)*d.Max(y), d.Max(x)*d.Min(y), d.Max(x)*d.Max(y)
	return s.within(z, min(a, b, c, e), max(a, b, c, e), x, y)
}

// divideAnySign narrows x in x·y = z, taking y's positive and negative values apart.
func divideAnySign(s *Store, x, y, z store.View) bool {
	d := s.domains
	if d.Min(y) <= 0 && d.Max(y) >= 0 && d.Min(z) <= 0 && d.Max(z) >= 0 {
		return true
	}
	lo, hi := int64(math.MaxInt32+1), int64(math.MinInt32)
	for _, part := range [...][2]store.View{{y, z}, {y.Neg(), z.Neg()}} {
		if near, far := max(d.Min(part[0]), 1), d.Max(part[0]); far > 0 {
			least, most := d.Min(part[1]), d.Max(part[1])
			lo = min(lo, ceilQuotient(least, near), ceilQuotient(least, far))
			hi = max(hi, floorQuotient(most, near), floorQuotient(most, far))
		}
	}
	return s.within(x, lo, hi, y, z)
}
