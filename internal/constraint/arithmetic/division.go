package arithmetic

import (
	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/kernel/engine"
	"github.com/whittle/whittle/internal/kernel/store"
	"github.com/whittle/whittle/internal/model/spec"
)

// Quotient and remainder by interval arithmetic (Apt and Zoeteweij), in constant
// time. Rounding toward zero is symmetric, so each rule is written for lower
// bounds and a positive divisor, and applied to the negations for the rest.

type quotient struct{ x, y, q store.View }

type divKind spec.Div

func (divKind) Post(g engine.Posting, v []store.View) {
	x, y, q := v[0], v[1], v[2]
	if !g.Tabulate(x, y, q, 4*engine.Narrow, func(x, y int64) (int64, bool) {
		if y == 0 {
			return 0, false
		}
		return x / y, true
	}) {
		g.Require(g.Domains.Equals(y, 0).Not())
		g.Add(&quotient{x, y, q}, engine.OnBounds, engine.Cheap)
	}
}

func (p *quotient) Propagate(s *engine.Context) bool {
	d, x, y, q := s.Domains, p.x, p.y, p.q
	if d.Max(y) < 0 {
		y, q = y.Neg(), q.Neg()
	}
	if d.Min(y) > 0 {
		return raiseQuotient(s, x, y, q) && raiseQuotient(s, x.Neg(), y, q.Neg())
	}
	reach := (magnitudeOf(d, q)+1)*magnitudeOf(d, y) - 1
	return s.Within(x, -reach, reach, y, q) && s.Within(q, -magnitudeOf(d, x), magnitudeOf(d, x), x, x)
}

func magnitudeOf(d *store.Domains, w store.View) int64 { return max(d.Max(w), -d.Min(w)) }

func raiseQuotient(s *engine.Context, x, y, q store.View) bool {
	d := s.Domains
	positive := d.AtLeast(y, 1)
	if d.Min(x) < 0 {
		if !s.AtLeast(q, d.Min(x)/d.Min(y), s.Floor(x), s.Floor(y)) {
			return false
		}
	} else if least := d.Min(x) / d.Max(y); !s.AtLeast(q, least, d.AtLeast(x, least*d.Max(y)), s.Ceiling(y), positive) ||
		d.Max(q) >= 0 && !s.AtLeast(y, d.Min(x)/(d.Max(q)+1)+1, s.Floor(x), s.Ceiling(q), positive) {
		return false
	}
	if d.Min(q) <= 0 {
		return s.AtLeast(x, (d.Min(q)-1)*d.Max(y)+1, s.Floor(q), s.Ceiling(y), positive)
	}
	return s.AtLeast(x, d.Min(q)*d.Min(y), s.Floor(q), s.Floor(y)) &&
		s.AtMost(y, d.Max(x)/d.Min(q), s.Ceiling(x), s.Floor(q), positive)
}

// Laws implements [engine.Linearisable]: for a known divisor k, x and k·q differ by less than k, and x is the further from 0.
func (p *quotient) Laws(d *store.Domains) (laws []engine.Law) {
	y, q := p.y, p.q
	if d.Max(y) < 0 {
		y, q = y.Neg(), q.Neg()
	}
	k := d.Min(y)
	if !d.Fixed(y.Side) || k == 0 || k > engine.MaxLawFactor {
		return nil
	}
	for _, pair := range [...][2]store.View{{p.x, q}, {p.x.Neg(), q.Neg()}} {
		x, q, gap, given := pair[0], pair[1], 1-k, []store.Lit{d.AtLeast(y, k), d.AtMost(y, k)}
		if d.Min(x) >= 0 {
			gap, given = 0, append(given, d.AtLeast(x, 0))
		}
		laws = append(laws, engine.Scaled(1, x, k, q, gap, given...), engine.Scaled(k, q.Neg(), 1, x.Neg(), gap, given...))
	}
	return laws
}

type remainder struct{ x, y, r store.View }

type modKind spec.Mod

func (modKind) Post(g engine.Posting, v []store.View) {
	x, y, r := v[0], v[1], v[2]
	if !g.Tabulate(x, y, r, 16*engine.Narrow, func(x, y int64) (int64, bool) {
		if y == 0 {
			return 0, false
		}
		return x % y, true
	}) {
		g.Require(g.Domains.Equals(y, 0).Not())
		g.Add(&remainder{x, y, r}, engine.OnBounds, engine.Cheap)
		postMultiple(g, x, y, r)
	}
}

// postMultiple adds x - r = k·q for a constant divisor k that goes into x very many
// times. Remainders that disagree would creep through them all; sums are seen to.
func postMultiple(g engine.Posting, x, y, r store.View) {
	const manyTimes = 1 << 16
	d, scope := g.Domains, g.Constraint.Scope()
	k := magnitudeOf(d, y)
	if g.Guard != store.True || !d.Fixed(y.Side) || k < 2 || x.Side.Var() == r.Side.Var() || (d.Max(x)-d.Min(x))/k < manyTimes {
		return
	}
	q := d.NewVar(int32(d.Min(x)/k), int32(d.Max(x)/k))
	s := engine.NewSum(d, []csp.Var{scope[0], scope[2]}, spec.Linear{Coefs: []int64{1, -1}})
	s.Terms = append(s.Terms, engine.Term{Coef: k, Side: q.Neg()})
	g.Linear(s, store.True)
}

func (p *remainder) Propagate(s *engine.Context) bool {
	y := p.y
	if s.Domains.Max(y) < 0 {
		y = y.Neg()
	}
	return narrowRemainder(s, p.x, y, p.r) && narrowRemainder(s, p.x.Neg(), y, p.r.Neg())
}

// narrowRemainder applies the rules for the values of x that are not negative.
func narrowRemainder(s *engine.Context, x, y, r store.View) bool {
	d := s.Domains
	reach, most := magnitudeOf(d, y), max(d.Max(x), 0)
	if !s.AtMost(r, reach-1, d.AtMost(y, reach), d.AtLeast(y, -reach)) || !s.AtMost(r, most, d.AtMost(x, most)) {
		return false
	}
	if least := d.Min(r); least > 0 && (!s.AtLeast(x, least, s.Floor(r)) ||
		d.Min(y) >= -least && !s.AtLeast(y, least+1, d.AtLeast(r, least), d.AtLeast(y, -least))) {
		return false
	}
	// The rest needs the values as they stood together, since x, y and r may be one variable.
	lo, hi, k, rLo, rHi := d.Min(x), d.Max(x), d.Min(y), max(d.Min(r), 0), d.Max(r)
	xFloor, xCeiling, yFloor, yCeiling, rFloor, rCeiling := s.Floor(x), s.Ceiling(x), s.Floor(y), s.Ceiling(y), s.Floor(r), s.Ceiling(r)
	if k <= 0 || hi < 0 || rHi < 0 {
		return true
	}
	if lo >= 0 && hi < k {
		return s.AtLeast(r, lo, xFloor, d.AtMost(x, k-1), yFloor) && s.AtMost(x, rHi, rCeiling, d.AtMost(x, k-1), yFloor)
	}
	if !d.Fixed(y.Side) {
		return true
	}
	switch base := hi - hi%k; {
	case lo >= base && !s.AtLeast(r, lo-base, xFloor, xCeiling, yFloor, yCeiling),
		lo >= base && !s.AtMost(r, hi-base, xFloor, xCeiling, yFloor, yCeiling),
		hi-base > rHi && !s.AtMost(x, base+rHi, xCeiling, rCeiling, yFloor, yCeiling),
		hi-base < rLo && !s.AtMost(x, base-k+min(rHi, k-1), xCeiling, rFloor, rCeiling, yFloor, yCeiling):
		return false
	}
	switch base := lo - lo%k; {
	case lo < 0:
		return true
	case lo-base > rHi:
		return s.AtLeast(x, base+k+rLo, xFloor, rFloor, rCeiling, yFloor, yCeiling)
	default:
		return s.AtLeast(x, base+rLo, xFloor, rFloor, yFloor, yCeiling)
	}
}
