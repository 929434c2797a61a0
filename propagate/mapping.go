package propagate

import (
	"maps"
	"slices"

	"github.com/whittle/whittle/internal/store"
)

// A function of one variable as clauses, after Gent's support encoding: x = v
// implies y = f(v), and y = w implies one of the values that f maps to w. Unit
// propagation then keeps both domains consistent. The size is linear in x's domain.

// mapping posts y = f(x) for x within lo..hi. Where f is undefined it does not hold.
func (g global) mapping(x store.View, lo, hi int64, y store.View, f func(int64) (int64, bool)) {
	d := g.domains
	g.confine(x, lo, hi)
	if d.Size(x.Side) <= max(narrowDomain, 2*(hi-lo)) {
		d.Spell(x.Side)
	}
	sources := map[int64][]store.Lit{}
	for v := range valuesWithin(d, x, lo, hi) {
		if image, defined := f(v); defined && d.Contains(y, image) {
			sources[image] = append(sources[image], d.Equals(x, v))
		} else {
			g.require(d.Equals(x, v).Not())
		}
	}
	images := slices.Sorted(maps.Keys(sources))
	g.restrict(y, images)
	for _, image := range images {
		is := d.Equals(y, image)
		for _, source := range sources[image] {
			g.require(source.Not(), is)
		}
		g.require(append(sources[image], is.Not())...)
	}
}

// restrict keeps x to some of its values, given in ascending order. In a
// domain much wider than that, only the bounds skip the gaps.
func (g global) restrict(x store.View, values []int64) {
	d := g.domains
	if len(values) == 0 {
		g.require()
		return
	}
	g.confine(x, values[0], values[len(values)-1])
	spelt := d.Size(x.Side) <= max(narrowDomain, 4*int64(len(values))) && d.Spell(x.Side)
	for i, above := range values[1:] {
		switch below := values[i]; {
		case spelt:
			for v := range valuesWithin(d, x, below+1, above-1) {
				g.require(d.Equals(x, v).Not())
			}
		case d.Next(x, below) < above:
			g.require(d.AtMost(x, below), d.AtLeast(x, above))
		}
	}
}

// tabulate posts result = f(x, y) as a mapping, if only one variable is open
// among x and y and it has at most limit values. It reports whether it did.
func (g global) tabulate(x, y, result store.View, limit int64, f func(x, y int64) (int64, bool)) bool {
	d, open := g.domains, x
	if d.Fixed(x.Side) {
		open = y
	}
	if d.Size(open.Side) > limit || !d.Fixed(y.Side) && y.Side>>1 != open.Side>>1 {
		return false
	}
	at := func(w store.View, v int64) int64 {
		switch v -= int64(open.Offset); w.Side {
		case open.Side:
			return int64(w.Offset) + v
		case open.Side ^ 1:
			return int64(w.Offset) - v
		}
		return d.Min(w)
	}
	g.mapping(open, d.Min(open), d.Max(open), result, func(v int64) (int64, bool) { return f(at(x, v), at(y, v)) })
	return true
}
