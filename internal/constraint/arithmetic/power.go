package arithmetic

import (
	"math"
	"slices"

	"github.com/whittle/whittle/internal/kernel/engine"
	"github.com/whittle/whittle/internal/kernel/store"
	"github.com/whittle/whittle/internal/model/spec"
)

// Power by box consistency (Benhamou, McAllester and Van Hentenryck). Over a box
// of bases and exponents the power is extreme at a few points, which bound the
// result. A bound of the base or exponent moves past the widest slice of the box
// whose powers all miss the result, found by bisection in at most 32 steps.

type power struct{ base, exponent, result store.View }

// An interval is the integers from lo to hi.
type interval struct{ lo, hi int64 }

func intervalOf(d *store.Domains, w store.View) interval { return interval{d.Min(w), d.Max(w)} }

func (a interval) meets(b interval) bool { return a.lo <= b.hi && b.lo <= a.hi }

// sizes returns the absolute values.
func (a interval) sizes() interval { return interval{max(a.lo, -a.hi, 0), max(a.hi, -a.lo)} }

type powerKind spec.Power

func (powerKind) Post(g engine.Posting, v []store.View) {
	base, exponent, result := v[0], v[1], v[2]
	if !g.Tabulate(base, exponent, result, engine.Narrow, spec.Raise) {
		g.Add(&power{base, exponent, result}, engine.OnBounds, engine.Cheap)
	}
}

// powersOver returns the least and greatest power over a box.
func powersOver(bases, exponents interval) interval {
	hull := interval{math.MaxInt32 + 1, math.MinInt32}
	for _, e := range [...]int64{exponents.lo, exponents.lo + 1, 0, exponents.hi - 1, exponents.hi} {
		if e < exponents.lo || e > exponents.hi {
			continue
		}
		for _, b := range [...]int64{bases.lo, -1, 0, 1, bases.hi} {
			if b < bases.lo || b > bases.hi {
				continue
			}
			if v, defined := spec.Raise(b, e); defined {
				hull = interval{min(hull.lo, v), max(hull.hi, v)}
			}
		}
	}
	return hull
}

func (p *power) Propagate(s *engine.Context) bool {
	d := s.Domains
	hull := powersOver(intervalOf(d, p.base), intervalOf(d, p.exponent))
	return s.Within(p.result, hull.lo, hull.hi, p.base, p.exponent) &&
		p.shave(s, p.base, func(slice interval) bool { return p.misses(d, slice, intervalOf(d, p.exponent)) }) &&
		p.shave(s, p.exponent, func(slice interval) bool { return p.misses(d, intervalOf(d, p.base), slice) })
}

// Laws implements [engine.Linearisable]. Bounds creep far only where a power keeps level with its base.
func (p *power) Laws(d *store.Domains) (laws []engine.Law) {
	atLeastOnce, atMostOnce := d.AtLeast(p.exponent, 1), d.AtMost(p.exponent, 1)
	order := func(greater, less store.View, given ...store.Lit) {
		if !slices.ContainsFunc(given, func(l store.Lit) bool { return !d.IsTrue(l) }) {
			laws = append(laws, engine.Scaled(1, greater, 1, less, 0, given...), engine.Scaled(1, less.Neg(), 1, greater.Neg(), 0, given...))
		}
	}
	order(p.result, p.base, atLeastOnce, either(d, d.AtLeast(p.base, 0), atMostOnce))
	order(p.base, p.result, atMostOnce, either(d, d.AtLeast(p.base, 1), atLeastOnce))
	return laws
}

// misses reports whether no power over a box lies within the result's bounds. The
// powers of a negative base swing ever wider around them, so sizes are compared too,
// and apart from those of -1, 0 and 1, which never grow.
func (p *power) misses(d *store.Domains, bases, exponents interval) bool {
	result := intervalOf(d, p.result)
	for _, part := range [...]interval{{2, bases.hi}, {1, 1}, {0, 0}, {-1, -1}, {bases.lo, -2}} {
		part = interval{max(part.lo, bases.lo), min(part.hi, bases.hi)}
		if part.lo <= part.hi && powersOver(part, exponents).meets(result) &&
			(part.lo >= 0 || powersOver(part.sizes(), exponents).meets(result.sizes())) {
			return false
		}
	}
	return true
}

// shave moves both bounds of w past values whose powers miss the result.
func (p *power) shave(s *engine.Context, w store.View, missesAll func(interval) bool) bool {
	d := s.Domains
	for _, side := range [...]store.View{w, w.Neg()} {
		first := d.Min(side)
		misses := func(last int64) bool {
			slice := interval{first, last}
			if side != w {
				slice = interval{-last, -first}
			}
			return missesAll(slice)
		}
		if d.Fixed(w.Side) || !misses(first) {
			continue
		}
		missed, unknown := first, d.Max(side)
		for missed < unknown {
			if middle := missed + (unknown-missed+1)/2; misses(middle) {
				missed = middle
			} else {
				unknown = middle - 1
			}
		}
		other := p.base
		if w == other {
			other = p.exponent
		}
		if !s.AtLeast(side, missed+1, s.Floor(side), s.Floor(other), s.Ceiling(other), s.Floor(p.result), s.Ceiling(p.result)) {
			return false
		}
	}
	return true
}
