package alldiff

import (
	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/kernel/engine"
	"github.com/whittle/whittle/internal/kernel/store"
)

// Naked singles by a propagator: a variable that takes a value, other than the
// exempt one, takes it from the rest, in O(n). Each hole that this leaves needs a
// Boolean. If the budget has no room for n²/2 of them, it only moves bounds.

type nakedSingles struct {
	views  []store.View // the first `taken` are fixed, and have been dealt with
	taken  store.Cell
	exempt int64
}

func postNakedSingles(g engine.Posting, vars []csp.Var, exempt int64) {
	d, n := g.Domains, int64(len(vars))
	singles := nakedSingles{store.ViewsOf(vars), d.NewCell(0), exempt}
	if d.Spend(d.Unencoded(singles.views, n/2), store.BoolBytes) {
		g.Install(&singles, vars, g.Guard).Watch(engine.OnFixed, vars...)
	} else {
		p := &boundSingles{singles, make([]int64, n), map[int64]int{}}
		g.Install(p, vars, g.Guard).Watch(engine.OnBounds, vars...)
	}
	if g.Guard != store.True {
		g.Check(g.Constraint, g.Guard)
	}
}

func (p *nakedSingles) Propagate(s *engine.Context) bool {
	d, taken := s.Domains, int(s.Int(p.taken))
	for i := taken; i < len(p.views) && !s.Stopping(); i++ {
		w := p.views[i]
		if !d.Fixed(w.Side) {
			continue
		}
		p.views[i], p.views[taken] = p.views[taken], w
		taken++
		value := d.Min(w)
		if value == p.exempt {
			continue
		}
		why := s.Explained(func() { s.CiteEquals(w, value) })
		for _, other := range p.views[taken:] {
			if !s.Remove(other, value, why) {
				return false
			}
		}
	}
	s.SetInt(p.taken, int64(taken))
	return true
}

// inFocus reports whether the search is likely to come to the i-th open variable soon.
// Moving the bounds of all the others too would put n²/2 events on the trail.
func inFocus(d *store.Domains, x store.View, i int) bool {
	const nextFew = 256
	return i < nextFew || d.Lower[x.Side] > d.Facts[x.Side] || d.Lower[x.Side.Neg()] > d.Facts[x.Side.Neg()]
}

type boundSingles struct {
	nakedSingles
	values  []int64       // by position: the value last taken there
	takerOf map[int64]int // by value: its position, which backtracking may have freed
}

func (p *boundSingles) Propagate(s *engine.Context) bool {
	d, taken := s.Domains, int(s.Int(p.taken))
	// free moves w's least value on. The sign turns it into a value of the variable.
	free := func(w store.View, sign int64) bool {
		v, taker := d.Min(w), 0
		for ; v <= d.Max(w); v++ {
			at, known := p.takerOf[sign*v]
			if !known || at >= taken {
				break
			}
			taker = at
		}
		if v != d.Min(w)+1 {
			return s.Set(d.AtLeast(w, v), engine.Reason{})
		}
		return s.Set(d.AtLeast(w, v), s.Explained(func() { s.CiteEquals(p.views[taker], sign*(v-1)); s.Cite(s.Floor(w)) }))
	}
	for _, fixed := range [...]bool{true, false} {
		for i := taken; i < len(p.views) && !s.Stopping(); i++ {
			w := p.views[i]
			if d.Fixed(w.Side) != fixed || !fixed && !inFocus(d, w, i-taken) {
				continue
			}
			if !free(w, 1) || !free(w.Neg(), -1) {
				return false
			}
			if fixed {
				p.views[i], p.views[taken] = p.views[taken], w
				p.take(d.Min(w), taken)
				taken++
			}
		}
	}
	s.SetInt(p.taken, int64(taken))
	return true
}

func (p *boundSingles) take(v int64, position int) {
	if old := p.values[position]; p.takerOf[old] == position {
		delete(p.takerOf, old)
	}
	if v != p.exempt {
		p.values[position], p.takerOf[v] = v, position
	}
}
