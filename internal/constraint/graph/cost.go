package graph

import (
	"math"

	"github.com/whittle/whittle/internal/kernel/engine"
	"github.com/whittle/whittle/internal/kernel/store"
)

// The cost of the leg from one stop: an element constraint that gives the cost no value
// literals, and the successor none that it has not got. The cost is at least that of the cheapest
// leg left, and dearer legs than it allows are removed. Either takes O(n), and only when the
// cheapest leg has gone or the cost's ceiling has fallen.

// LegCost posts costs[next] = cost.
func LegCost(g engine.Posting, costs []int, next, cost store.View) {
	d := g.Domains
	g.Confine(next, 0, int64(len(costs))-1)
	g.Add(&legCost{costs, next, cost, d.NewCell(-1), d.NewCell(math.MaxInt64)}, engine.OnDomain, engine.Cheap)
}

type legCost struct {
	costs             []int
	next, cost        store.View
	cheapest, ceiling store.Cell // as last seen
}

func (p *legCost) Propagate(s *engine.Context) bool {
	d := s.Domains
	if d.Fixed(p.next.Side) {
		to := d.Min(p.next)
		why := s.Explained(func() { s.CiteEquals(p.next, to) })
		return s.Set(d.AtLeast(p.cost, int64(p.costs[to])), why) && s.Set(d.AtMost(p.cost, int64(p.costs[to])), why)
	}
	if cheapest := s.Int(p.cheapest); (cheapest < 0 || !d.Contains(p.next, cheapest)) && !p.raise(s) {
		return false
	}
	ceiling := d.Max(p.cost)
	if ceiling == s.Int(p.ceiling) || !d.Encoded(p.next.Side) {
		return true
	}
	s.SetInt(p.ceiling, ceiling)
	d.Read(len(p.costs))
	for to, cost := range p.costs {
		if int64(cost) > ceiling && d.Contains(p.next, int64(to)) && !s.Remove(p.next, int64(to), s.Since(d.AtMost(p.cost, int64(cost)-1))) {
			return false
		}
	}
	return true
}

func (p *legCost) raise(s *engine.Context) bool {
	d := s.Domains
	cheapest := d.Min(p.next)
	for to := cheapest + 1; to <= d.Max(p.next); to++ {
		if p.costs[to] < p.costs[cheapest] && d.Contains(p.next, to) {
			cheapest = to
		}
	}
	s.SetInt(p.cheapest, cheapest)
	d.Step(len(p.costs))
	least := p.costs[cheapest]
	return int64(least) <= d.Min(p.cost) || s.Set(d.AtLeast(p.cost, int64(least)), s.Explained(func() {
		for to, cost := range p.costs {
			if cost < least {
				s.Cite(s.Lacks(p.next, int64(to)))
			}
		}
	}))
}
