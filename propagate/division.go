package propagate

import "github.com/whittle/whittle/internal/store"

// Quotient and remainder by interval arithmetic (Apt and Zoeteweij), in constant
// time. Rounding toward zero is symmetric, so each rule is written for lower
// bounds and a positive divisor, and applied to the negations for the rest.

type quotient struct{ x, y, q store.View }

func (g global) div(x, y, q store.View) {
	if !g.tabulate(x, y, q, 4*narrowDomain, func(x, y int64) (int64, bool) {
		if y == 0 {
			return 0, false
		}
		return x / y, true
	}) {
		g.require(g.domains.Equals(y, 0).Not())
		g.add(&quotient{x, y, q}, OnBounds, cheapQueue)
	}
}

func (p *quotient) Propagate(s *Store) bool {
	d, x, y, q := s.domains, p.x, p.y, p.q
	if d.Max(y) < 0 {
		y, q = y.Neg(), q.Neg()
	}
	if d.Min(y) > 0 {
		return raiseQuotient(s, x, y, q) && raiseQuotient(s, x.Neg(), y, q.Neg())
	}
	reach := (magnitudeOf(d, q)+1)*magnitudeOf(d, y) - 1
	return s.within(x, -reach, reach, y, q) && s.within(q, -magnitudeOf(d, x), magnitudeOf(d, x), x, x)
}

func magnitudeOf(d *store.Store, w store.View) int64 { return max(d.Max(w), -d.Min(w)) }

func raiseQuotient(s *Store, x, y, q store.View) bool {
	d := s.domains
	positive := d.AtLeast(y, 1)
	if d.Min(x) < 0 {
		if !s.atLeast(q, d.Min(x)/d.Min(y), s.floor(x), s.floor(y)) {
			return false
		}
	} else if least := d.Min(x) / d.Max(y); !s.atLeast(q, least, d.AtLeast(x, least*d.Max(y)), s.ceiling(y), positive) ||
		d.Max(q) >= 0 && !s.atLeast(y, d.Min(x)/(d.Max(q)+1)+1, s.floor(x), s.ceiling(q), positive) {
		return false
	}
	if d.Min(q) <= 0 {
		return s.atLeast(x, (d.Min(q)-1)*d.Max(y)+1, s.floor(q), s.ceiling(y), positive)
	}
	return s.atLeast(x, d.Min(q)*d.Min(y), s.floor(q), s.floor(y)) &&
		s.atMost(y, d.Max(x)/d.Min(q), s.ceiling(x), s.floor(q), positive)
}

type remainder struct{ x, y, r store.View }

func (g global) mod(x, y, r store.View) {
	if !g.tabulate(x, y, r, 16*narrowDomain, func(x, y int64) (int64, bool) {
		if y == 0 {
			return 0, false
		}
		return x % y, true
	}) {
		g.require(g.domains.Equals(y, 0).Not())
		g.add(&remainder{x, y, r}, OnBounds, cheapQueue)
	}
}

func (p *remainder) Propagate(s *Store) bool {
	y := p.y
	if s.domains.Max(y) < 0 {
		y = y.Neg()
	}
	return narrowRemainder(s, p.x, y, p.r) && narrowRemainder(s, p.x.Neg(), y, p.r.Neg())
}

// narrowRemainder applies the rules for the values of x that are not negative.
func narrowRemainder(s *Store, x, y, r store.View) bool {
	d := s.domains
	reach, most := magnitudeOf(d, y), max(d.Max(x), 0)
	if !s.atMost(r, reach-1, d.AtMost(y, reach), d.AtLeast(y, -reach)) || !s.atMost(r, most, d.AtMost(x, most)) {
		return false
	}
	if least := d.Min(r); least > 0 && (!s.atLeast(x, least, s.floor(r)) ||
		d.Min(y) >= -least && !s.atLeast(y, least+1, d.AtLeast(r, least), d.AtLeast(y, -least))) {
		return false
	}
	// The rest needs the values as they stood together, since x, y and r may be one variable.
	lo, hi, k, rLo, rHi := d.Min(x), d.Max(x), d.Min(y), max(d.Min(r), 0), d.Max(r)
	xFloor, xCeiling, yFloor, yCeiling, rFloor, rCeiling := s.floor(x), s.ceiling(x), s.floor(y), s.ceiling(y), s.floor(r), s.ceiling(r)
	if k <= 0 || hi < 0 || rHi < 0 {
		return true
	}
	if lo >= 0 && hi < k {
		return s.atLeast(r, lo, xFloor, d.AtMost(x, k-1), yFloor) && s.atMost(x, rHi, rCeiling, d.AtMost(x, k-1), yFloor)
	}
	if !d.Fixed(y.Side) {
		return true
	}
	switch base := hi - hi%k; {
	case lo >= base && !s.atLeast(r, lo-base, xFloor, xCeiling, yFloor, yCeiling),
		lo >= base && !s.atMost(r, hi-base, xFloor, xCeiling, yFloor, yCeiling),
		hi-base > rHi && !s.atMost(x, base+rHi, xCeiling, rCeiling, yFloor, yCeiling),
		hi-base < rLo && !s.atMost(x, base-k+min(rHi, k-1), xCeiling, rFloor, rCeiling, yFloor, yCeiling):
		return false
	}
	switch base := lo - lo%k; {
	case lo < 0:
		return true
	case lo-base > rHi:
		return s.atLeast(x, base+k+rLo, xFloor, rFloor, rCeiling, yFloor, yCeiling)
	default:
		return s.atLeast(x, base+rLo, xFloor, rFloor, yFloor, yCeiling)
	}
}
