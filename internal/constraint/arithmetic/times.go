package arithmetic

import (
	"math"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/constraint/relax"
	"github.com/whittle/whittle/internal/kernel/engine"
	"github.com/whittle/whittle/internal/kernel/store"
	"github.com/whittle/whittle/internal/model/spec"
)

// Multiplication by interval arithmetic (Apt and Zoeteweij), in constant time.
// Once the factors' signs are known, negating makes both non-negative, and then
// each bound follows from just two others.

type times struct{ x, y, product store.View }

type timesKind spec.Times

func (timesKind) Post(g engine.Posting, v []store.View) {
	x, y, product := v[0], v[1], v[2]
	const smallFactor = 1 << 27 // keeps a linear row within its 61 bits
	d, scope := g.Domains, g.Constraint.Scope()
	for i, factor := range []store.View{x, y} {
		if k := d.Min(factor); d.Fixed(factor.Side) && max(k, -k) <= smallFactor {
			g.Linear(engine.NewSum(d, []csp.Var{scope[1-i], scope[2]}, spec.Linear{Coefs: []int64{k, -1}}), g.Guard)
			return
		}
	}
	switch {
	case g.Tabulate(x, y, product, engine.Narrow, func(x, y int64) (int64, bool) { return x * y, true }):
	case x == y:
		powerKind{}.Post(g, []store.View{x, {Offset: 2}, product})
	case min(d.Min(x), d.Min(y)) == 0 && max(d.Max(x), d.Max(y)) == 1:
		g.Confine(product, 0, 1)
		postMax(g, []store.View{x.Neg(), y.Neg()}, product.Neg())
	default:
		g.Add(&times{x, y, product}, engine.OnBounds, engine.Cheap)
	}
}

// Relax adds McCormick's planes: (x - lo x)·(y - lo y) ≥ 0, for each sign of each factor.
func (timesKind) Relax(rows *relax.Rows, scope []csp.Var) {
	v := store.ViewsOf(scope)
	x, y, product := v[0], v[1], v[2]
	for range 2 {
		for range 2 {
			a, b := rows.Domains.Min(x), rows.Domains.Min(y)
			rows.Add(rows.Draft().View(b, x).View(a, y).View(-1, product).Constant(-a * b))
			y, product = y.Neg(), product.Neg()
		}
		x, product = x.Neg(), product.Neg()
	}
}

func (p *times) Propagate(s *engine.Context) bool {
	d, x, y, z := s.Domains, p.x, p.y, p.product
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
		return s.AtLeast(z, 0, xSign, s.Ceiling(x)) && s.AtMost(z, 0, xSign, s.Ceiling(x))
	}
	return s.AtLeast(z, d.Min(x)*d.Min(y), s.Floor(x), s.Floor(y)) &&
		s.AtMost(z, d.Max(x)*d.Max(y), s.Ceiling(x), s.Ceiling(y), xSign, ySign) &&
		divideNonNegative(s, x, y, z) && divideNonNegative(s, y, x, z)
}

// divideNonNegative narrows x in x·y = z, none of which is negative.
func divideNonNegative(s *engine.Context, x, y, z store.View) bool {
	d := s.Domains
	if most := d.Max(y); most > 0 && d.Min(x)*most < d.Min(z) {
		least := engine.CeilQuotient(d.Min(z), most)
		if !s.AtLeast(x, least, d.AtLeast(z, (least-1)*most+1), s.Ceiling(y), d.AtLeast(y, 0)) {
			return false
		}
	}
	if least := d.Min(y); least > 0 && d.Max(x)*least > d.Max(z) {
		most := d.Max(z) / least
		return s.AtMost(x, most, d.AtMost(z, (most+1)*least-1), s.Floor(y))
	}
	return true
}

func multiplyAnySign(s *engine.Context, x, y, z store.View) bool {
	d := s.Domains
	a, b, c, e := d.Min(x)*d.Min(y), d.Min(x)*d.Max(y), d.Max(x)*d.Min(y), d.Max(x)*d.Max(y)
	return s.Within(z, min(a, b, c, e), max(a, b, c, e), x, y)
}

// divideAnySign narrows x in x·y = z, taking y's positive and negative values apart.
func divideAnySign(s *engine.Context, x, y, z store.View) bool {
	d := s.Domains
	if d.Min(y) <= 0 && d.Max(y) >= 0 && d.Min(z) <= 0 && d.Max(z) >= 0 {
		return true
	}
	lo, hi := int64(math.MaxInt32+1), int64(math.MinInt32)
	for _, part := range [...][2]store.View{{y, z}, {y.Neg(), z.Neg()}} {
		if near, far := max(d.Min(part[0]), 1), d.Max(part[0]); far > 0 {
			least, most := d.Min(part[1]), d.Max(part[1])
			lo = min(lo, engine.CeilQuotient(least, near), engine.CeilQuotient(least, far))
			hi = max(hi, engine.FloorQuotient(most, near), engine.FloorQuotient(most, far))
		}
	}
	return s.Within(x, lo, hi, y, z)
}

// Laws implements [engine.Linearisable]: once the signs are known, the product lies between multiples of each factor.
func (p *times) Laws(d *store.Domains) (laws []engine.Law) {
	for _, factors := range [...][2]store.View{{p.x, p.y}, {p.y, p.x}} {
		x, y, z := factors[0], factors[1], p.product
		if d.Max(x) <= 0 {
			x, z = x.Neg(), z.Neg()
		}
		if d.Max(y) <= 0 {
			y, z = y.Neg(), z.Neg()
		}
		if d.Min(x) < 0 && !d.Fixed(y.Side) {
			continue
		}
		sign := d.AtLeast(x, 0)
		if k := d.Min(y); 0 < k && k <= engine.MaxLawFactor {
			given := []store.Lit{d.AtLeast(y, k), either(d, sign, d.AtMost(y, k))}
			laws = append(laws, engine.Scaled(1, z, k, x, 0, given...), engine.Scaled(k, x.Neg(), 1, z.Neg(), 0, given...))
		}
		if k := d.Max(y); 0 < k && k <= engine.MaxLawFactor {
			given := []store.Lit{d.AtMost(y, k), either(d, sign, d.AtLeast(y, k))}
			laws = append(laws, engine.Scaled(k, x, 1, z, 0, given...), engine.Scaled(1, z.Neg(), k, x.Neg(), 0, given...))
		}
	}
	return laws
}

// either returns a if it is true, and else b.
func either(d *store.Domains, a, b store.Lit) store.Lit {
	if d.IsTrue(a) {
		return a
	}
	return b
}
