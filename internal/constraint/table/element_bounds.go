package table

import (
	"math"

	"github.com/whittle/whittle/internal/kernel/engine"
	"github.com/whittle/whittle/internal/kernel/store"
)

// An element whose result is a cost, such as that of the leg from a stop. The cost gets no value
// literals, and the index none that it has not got. The cost is at least that of the cheapest
// entry left, and dearer entries than it allows are removed. Either takes O(n), and only when the
// cheapest has gone or the cost's ceiling has fallen.

func postByBounds(g engine.Posting, costs []int, index, cost store.View) {
	d := g.Domains
	g.Confine(index, 0, int64(len(costs))-1)
	g.Add(&elementBounds{costs, index, cost, d.NewCell(-1), d.NewCell(math.MaxInt64)}, engine.OnDomain, engine.Cheap)
}

type elementBounds struct {
	costs             []int
	index, cost       store.View
	cheapest, ceiling store.Cell // as last seen
}

func (p *elementBounds) Propagate(s *engine.Context) bool {
	d := s.Domains
	if d.Fixed(p.index.Side) {
		to := d.Min(p.index)
		why := s.Explained(func() { s.CiteEquals(p.index, to) })
		return s.Set(d.AtLeast(p.cost, int64(p.costs[to])), why) && s.Set(d.AtMost(p.cost, int64(p.costs[to])), why)
	}
	if cheapest := s.Int(p.cheapest); (cheapest < 0 || !d.Contains(p.index, cheapest)) && !p.raise(s) {
		return false
	}
	ceiling := d.Max(p.cost)
	if ceiling == s.Int(p.ceiling) || !d.Encoded(p.index.Side) {
		return true
	}
	s.SetInt(p.ceiling, ceiling)
	d.Read(len(p.costs))
	for to, cost := range p.costs {
		if int64(cost) > ceiling && d.Contains(p.index, int64(to)) && !s.Remove(p.index, int64(to), s.Since(d.AtMost(p.cost, int64(cost)-1))) {
			return false
		}
	}
	return true
}

func (p *elementBounds) raise(s *engine.Context) bool {
	d := s.Domains
	cheapest := d.Min(p.index)
	for to := cheapest + 1; to <= d.Max(p.index); to++ {
		if p.costs[to] < p.costs[cheapest] && d.Contains(p.index, to) {
			cheapest = to
		}
	}
	s.SetInt(p.cheapest, cheapest)
	d.Step(len(p.costs))
	least := p.costs[cheapest]
	return int64(least) <= d.Min(p.cost) || s.Set(d.AtLeast(p.cost, int64(least)), s.Explained(func() {
		for to, cost := range p.costs {
			if cost < least {
				s.Cite(s.Lacks(p.index, int64(to)))
			}
		}
	}))
}
