package graph

import (
	"slices"

	"github.com/whittle/whittle/internal/kernel/engine"
	"github.com/whittle/whittle/internal/kernel/store"
	"github.com/whittle/whittle/internal/model/spec"
)

// Routes from a depot. Each stop is entered once: from the depot, from another stop, or
// from itself if it is skipped. As many routes end as begin. A path of fixed successors has
// one vehicle, and may not close (Caseau and Laburthe). A pass over the paths costs O(n).
//
// With many stops, legs get no literals. A wrong one then fails only once it is chosen.

// encodeLegs reports whether each leg has a literal.
func encodeLegs(g engine.Posting, next []store.View) bool {
	d := g.Domains
	return len(next) <= spec.MaxEncodedStops && d.Affords(d.Unencoded(next, spec.MaxEncodedStops), store.BoolBytes) &&
		!slices.ContainsFunc(next[1:], func(x store.View) bool { return !d.Encode(x.Side) })
}

type routesKind spec.Routes

func (routesKind) Post(g engine.Posting, _ []store.View) {
	scope, d := g.Constraint.Scope(), g.Domains
	vars, f := spec.FleetOf(scope), spec.FleetOf(store.ViewsOf(scope))
	n, encoded := len(f.Next), encodeLegs(g, f.Next)
	ends := newCount(d, vars.Used)
	for stop := 1; stop < n; stop++ {
		next, first, vehicle := f.Next[stop], f.First[stop], f.Vehicle[stop]
		g.Confine(next, 0, int64(n-1))
		g.Confine(vehicle, 0, int64(n-1))
		g.Confine(first, 0, 1)
		requireSame(g, d.Equals(next, int64(stop)), d.AtMost(vehicle, 0))
		requireSame(g, d.AtLeast(first, 1), d.Equals(vehicle, int64(stop)))
		countIfAll(g, &ends, d.Equals(next, 0))
		if encoded {
			enterOnce(g, f, stop)
		}
	}
	requireCount(g, ends)
	requireTotal(g, vars.First[1:], vars.Used)

	setup := g.Install(&routes{paths: newPaths(f.Next), first: f.First, vehicle: f.Vehicle, encoded: encoded}, scope, g.Guard)
	setup.Watch(engine.OnFixed, vars.Next...)
	setup.Watch(engine.OnBounds, vars.Vehicle...)
	if g.Guard != store.True {
		g.Check(g.Constraint, g.Guard)
	}
}

func enterOnce(g engine.Posting, f spec.Fleet[store.View], stop int) {
	d := g.Domains
	ways := []store.Lit{d.AtLeast(f.First[stop], 1)}
	for _, next := range f.Next[1:] {
		ways = append(ways, d.Equals(next, int64(stop)))
	}
	ways = slices.DeleteFunc(ways, func(l store.Lit) bool { return l == store.False })
	if g.Guard == store.True && d.Spend(int64(len(ways)), store.MemberBytes) {
		g.ExactlyOneOf(ways)
	} else {
		g.AnyOf(ways, true, g.Guard)
	}
}

type routes struct {
	paths
	first, vehicle []store.View
	encoded        bool
}

func (p *routes) Propagate(s *engine.Context) bool {
	p.read(s.Domains)
	for _, l := range p.legs {
		if other := p.before[l.to]; other != l.from {
			return s.Fail(s.Explained(func() { p.cite(s, l, leg{other, l.to}) }))
		}
		if notFirst := s.Domains.AtMost(p.first[l.to], 0); !s.Domains.IsTrue(notFirst) && !s.Set(notFirst, s.Explained(func() { p.cite(s, l) })) {
			return false
		}
	}
	return p.keepOpen(s) && p.share(s, p.vehicle)
}

// keepOpen lets no path lead back to its own first stop.
func (p *routes) keepOpen(s *engine.Context) bool {
	d, start := s.Domains, 0
	for i, l := range p.legs {
		if i+1 < len(p.legs) && p.legs[i+1].from == l.to {
			continue
		}
		path, head := p.legs[start:i+1], p.legs[start].from
		start = i + 1
		why := func() engine.Reason { return s.Explained(func() { p.cite(s, path...) }) }
		if l.to == head {
			return s.Fail(why())
		}
		if p.encoded && d.Contains(p.next[l.to], int64(head)) && !s.Remove(p.next[l.to], int64(head), why()) {
			return false
		}
	}
	return true
}
