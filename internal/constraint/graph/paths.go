package graph

import (
	"slices"

	"github.com/whittle/whittle/internal/kernel/engine"
	"github.com/whittle/whittle/internal/kernel/store"
)

// paths are the fixed legs between the stops of routes, the depot apart. They are
// listed path by path, so that a bound crosses a whole route in one pass.
type paths struct {
	next   []store.View
	before []int // by stop: one that leads to it, perhaps itself, or 0
	listed []bool
	legs   []leg
}

type leg struct{ from, to int }

func newPaths(next []store.View) paths {
	return paths{next: next, before: make([]int, len(next)), listed: make([]bool, len(next))}
}

// after returns a stop's fixed successor, or else 0.
func (p *paths) after(d *store.Domains, stop int) int {
	if !d.Fixed(p.next[stop].Side) {
		return 0
	}
	return int(d.Min(p.next[stop]))
}

func (p *paths) read(d *store.Domains) {
	clear(p.before)
	clear(p.listed)
	p.legs = p.legs[:0]
	for stop := 1; stop < len(p.next); stop++ {
		if to := p.after(d, stop); p.before[to] != to || to == 0 || to == stop {
			p.before[to] = stop
		}
	}
	for _, cycles := range [...]bool{false, true} {
		for head := 1; head < len(p.next); head++ {
			for stop := head; (cycles || p.before[head] == 0) && !p.listed[stop]; {
				to := p.after(d, stop)
				p.listed[stop] = true
				if to != 0 && to != stop {
					p.legs, stop = append(p.legs, leg{stop, to}), to
				}
			}
		}
	}
}

func (p *paths) cite(s *engine.Context, legs ...leg) {
	for _, l := range legs {
		s.CiteEquals(p.next[l.from], int64(l.to))
	}
}

// share has the stops of each path agree on a value.
func (p *paths) share(s *engine.Context, values []store.View) bool {
	return p.carry(s, values, func(int, int) int64 { return 0 }, true)
}

// carry has a quantity grow by at least a step on each leg, or by exactly that.
func (p *paths) carry(s *engine.Context, at []store.View, step func(from, to int) int64, exact bool) bool {
	d := s.Domains
	raise := func(l leg, x, y store.View, by int64) bool {
		least := d.Min(x) + by
		return least <= d.Min(y) || s.Set(d.AtLeast(y, least), s.Explained(func() { p.cite(s, l); s.Cite(s.Floor(x)) }))
	}
	for _, l := range p.legs {
		from, to, by := at[l.from], at[l.to], step(l.from, l.to)
		if !raise(l, from, to, by) || exact && !raise(l, from.Neg(), to.Neg(), -by) {
			return false
		}
	}
	for _, l := range slices.Backward(p.legs) {
		from, to, by := at[l.from], at[l.to], step(l.from, l.to)
		if !raise(l, to.Neg(), from.Neg(), by) || exact && !raise(l, to, from, -by) {
			return false
		}
	}
	d.Change(len(p.legs))
	return true
}
