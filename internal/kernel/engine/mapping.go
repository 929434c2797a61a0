package engine

import (
	"maps"
	"slices"

	"github.com/whittle/whittle/internal/kernel/store"
)

// A function of one variable as clauses, after Gent's support encoding: x = v
// implies y = f(v), and y = w implies one of the values that f maps to w. Unit
// propagation then keeps both domains consistent. The size is linear in x's domain.

// Mapping posts y = f(x) for x within lo..hi. Where f is undefined it does not hold.
// It reports false, and posts nothing, if the budget is too low.
func (g Posting) Mapping(x store.View, lo, hi int64, y store.View, f func(int64) (int64, bool)) bool {
	d := g.Domains
	size := max(min(d.Size(x.Side), hi-lo+1), 0)
	if !d.Affords(d.Unencoded([]store.View{x, y}, size), store.BoolBytes) || !d.Spend(size, 2*store.PairBytes) {
		return false
	}
	g.Confine(x, lo, hi)
	if d.Size(x.Side) <= max(Narrow, 2*(hi-lo)) {
		d.Encode(x.Side)
	}
	sources := map[int64][]store.Lit{}
	for v := range d.Within(x, lo, hi) {
		if image, defined := f(v); defined && d.Contains(y, image) {
			sources[image] = append(sources[image], d.Equals(x, v))
		} else {
			g.Require(d.Equals(x, v).Not())
		}
	}
	images := slices.Sorted(maps.Keys(sources))
	g.Restrict(y, images)
	for _, image := range images {
		is := d.Equals(y, image)
		for _, source := range sources[image] {
			g.Require(source.Not(), is)
		}
		g.Require(append(sources[image], is.Not())...)
	}
	return true
}

// Restrict keeps x to some of its values, given in ascending order. In a
// domain much wider than that, only the bounds skip the gaps.
func (g Posting) Restrict(x store.View, values []int64) {
	d := g.Domains
	if len(values) == 0 {
		g.Require()
		return
	}
	g.Confine(x, values[0], values[len(values)-1])
	if d.Size(x.Side) <= max(Narrow, 4*int64(len(values))) && d.Encode(x.Side) {
		for v := range d.Within(x, values[0], values[len(values)-1]) {
			if _, listed := slices.BinarySearch(values, v); !listed {
				g.Require(d.Equals(x, v).Not())
			}
		}
		return
	}
	// Every move of a bound reads all its clauses of two, so many gaps need a propagator.
	const fewValues = 8
	if len(values) > fewValues && g.Guard == store.True {
		g.skipGaps(x, values)
		return
	}
	for i, above := range values[1:] {
		if below := values[i]; d.Next(x, below) < above {
			g.Require(d.AtMost(x, below), d.AtLeast(x, above))
		}
	}
}

// A gapSkipper moves the least value of x on to the next listed one that is left.
type gapSkipper struct {
	x      store.View
	values []int64 // ascending; x's bounds lie between the first and the last
}

func (g Posting) skipGaps(x store.View, values []int64) {
	negated := make([]int64, len(values))
	for i, v := range values {
		negated[len(values)-1-i] = -v
	}
	for _, p := range []*gapSkipper{{x, values}, {x.Neg(), negated}} {
		g.react(p.x.Side, reaction{kind: wakes, id: g.Install(p, g.Constraint.Scope(), store.True).id})
	}
}

func (p *gapSkipper) Propagate(s *Context) bool {
	d := s.Domains
	first, listed := slices.BinarySearch(p.values, d.Min(p.x))
	if listed {
		return true
	}
	next := first
	for p.values[next] < d.Max(p.x) && !d.Contains(p.x, p.values[next]) {
		next++
	}
	return s.Set(d.AtLeast(p.x, p.values[next]), s.Explained(func() {
		s.Cite(d.AtLeast(p.x, p.values[first-1]+1))
		for _, v := range p.values[first:next] {
			s.Cite(s.Lacks(p.x, v))
		}
	}))
}

// Tabulate posts result = f(x, y) as a mapping, if only one variable is open
// among x and y and it has at most limit values. It reports whether it did.
func (g Posting) Tabulate(x, y, result store.View, limit int64, f func(x, y int64) (int64, bool)) bool {
	d, open := g.Domains, x
	if d.Fixed(x.Side) {
		open = y
	}
	if d.Size(open.Side) > limit || !d.Fixed(y.Side) && y.Side.Var() != open.Side.Var() {
		return false
	}
	at := func(w store.View, v int64) int64 {
		v -= int64(open.Offset)
		switch w.Side {
		case open.Side:
			return int64(w.Offset) + v
		case open.Side.Neg():
			return int64(w.Offset) - v
		}
		return d.Min(w)
	}
	return g.Mapping(open, d.Min(open), d.Max(open), result, func(v int64) (int64, bool) { return f(at(x, v), at(y, v)) })
}
