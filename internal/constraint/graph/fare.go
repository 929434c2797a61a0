package graph

import (
	"math"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/constraint/relax"
	"github.com/whittle/whittle/internal/kernel/engine"
	"github.com/whittle/whittle/internal/kernel/store"
	"github.com/whittle/whittle/internal/model/spec"
)

// The cost of a stop's legs, where that depends on the kind of vehicle. It lies between the least and
// the greatest for the kinds that are left, and for the nearest successor until one is fixed.
// That costs O(kinds), and O(n) when the nearest has gone.

type fareKind spec.Fare

func (k fareKind) Post(g engine.Posting, v []store.View) {
	d := g.Domains
	p := &fare{Fare: spec.Fare(k), next: v[0], first: v[1], kind: v[2], cost: v[3], nearest: d.NewCell(0)}
	skipped := d.Equals(p.next, int64(k.Stop))
	g.Confine(p.next, 0, int64(len(k.Lengths)-1))
	g.Require(skipped, d.AtLeast(p.kind, 0))
	g.Require(skipped, d.AtMost(p.kind, int64(len(k.Rates)-1)))
	g.Add(p, engine.OnDomain, engine.Cheap)
}

// Relax prices the leg from the stop, and that from the depot, each at the kind for which it is cheapest.
func (k fareKind) Relax(rows *relax.Rows, scope []csp.Var) {
	v, f := store.ViewsOf(scope), spec.Fare(k)
	cheapest := func(cost func(kind int) int64) int64 {
		least := cost(0)
		for kind := range f.Rates {
			least = min(least, cost(kind))
		}
		return least
	}
	out := cheapest(func(kind int) int64 { return f.Of(0, true, kind) - f.Of(0, false, kind) })
	rows.Add(rows.Draft().Literal(out, rows.Domains.AtLeast(v[1], 1)).View(-1, v[3]).ByValue(v[0], func(next int64) int64 {
		if next == int64(f.Stop) {
			return -max(out, 0)
		}
		return cheapest(func(kind int) int64 { return f.Of(int(next), false, kind) })
	}))
}

type fare struct {
	spec.Fare
	next, first, kind, cost store.View
	nearest                 store.Cell // of the other stops that may follow; 0 if it is not known, or there is none
}

func (p *fare) Propagate(s *engine.Context) bool {
	d := s.Domains
	least, most := int64(math.MaxInt64), int64(math.MinInt64)
	if d.Contains(p.next, int64(p.Stop)) {
		least, most = 0, 0
	}
	for _, next := range [...]int64{0, p.nearestLeft(s)} {
		if !d.Contains(p.next, next) {
			continue
		}
		for kind := range d.Within(p.kind, 0, int64(len(p.Rates)-1)) {
			for _, first := range [...]int64{d.Min(p.first), d.Max(p.first)} {
				cost := p.Of(int(next), first >= 1, int(kind))
				least, most = min(least, cost), max(most, cost)
			}
		}
	}
	d.Read(len(p.Rates))
	var scope engine.Reason
	if least > most {
		return s.Fail(scope)
	}
	return s.Set(d.AtLeast(p.cost, least), scope) && (!d.Fixed(p.next.Side) || s.Set(d.AtMost(p.cost, most), scope))
}

func (p *fare) nearestLeft(s *engine.Context) int64 {
	d, nearest, lengths := s.Domains, s.Int(p.nearest), p.Lengths[p.Stop]
	if nearest != 0 && d.Contains(p.next, nearest) {
		return nearest
	}
	nearest = 0
	last := min(d.Max(p.next), int64(len(lengths)-1))
	for to := max(d.Min(p.next), 1); to <= last; to++ {
		if to != int64(p.Stop) && (nearest == 0 || lengths[to] < lengths[nearest]) && d.Contains(p.next, to) {
			nearest = to
		}
	}
	d.Step(int(max(last-d.Min(p.next), 0)))
	s.SetInt(p.nearest, nearest)
	return nearest
}
