package propagate

import "github.com/whittle/whittle/internal/store"

// Maximum, on bounds (Beldiceanu). The greatest is at least each variable and at
// most the highest of their maxima, and if only one variable can reach it, that
// one must. A call costs O(n). Over a few values the same rules are clauses.
// Minimum is the maximum of the negations, and |x| that of x and -x.

type maximum struct {
	vars     []store.View
	greatest store.View
}

func (g global) maximum(vars []store.View, greatest store.View) {
	const fewValues = 8
	d := g.domains
	lo, hi := d.Min(greatest), d.Max(greatest)
	if hi-lo >= fewValues {
		g.add(&maximum{vars, greatest}, OnBounds, cheapQueue)
		return
	}
	for v := lo; v <= hi+1; v++ {
		reached := d.AtLeast(greatest, v)
		some := []store.Lit{reached.Not()}
		for _, x := range vars {
			g.require(d.AtMost(x, v-1), reached)
			some = append(some, d.AtLeast(x, v))
		}
		g.require(some...)
	}
}

func (g global) abs(x, magnitude store.View) {
	if !g.tabulate(x, x, magnitude, 2*narrowDomain, func(v, _ int64) (int64, bool) { return max(v, -v), true }) {
		g.require(g.domains.AtLeast(magnitude, 0))
		g.maximum([]store.View{x, x.Neg()}, magnitude)
	}
}

func (p *maximum) Propagate(s *Store) bool {
	d := s.domains
	leader, top, reaching := p.vars[0], p.vars[0], 0
	for _, x := range p.vars {
		if !s.atMost(x, d.Max(p.greatest), s.ceiling(p.greatest)) {
			return false
		}
		if d.Min(x) > d.Min(leader) {
			leader = x
		}
	}
	if !s.atLeast(p.greatest, d.Min(leader), s.floor(leader)) {
		return false
	}
	least := d.Min(p.greatest)
	for _, x := range p.vars {
		if d.Max(x) > d.Max(top) {
			top = x
		}
	}
	for _, x := range p.vars {
		if x != top && d.Max(x) >= least {
			reaching++
		}
	}
	if most := max(d.Max(top), least-1); most < d.Max(p.greatest) && !s.set(d.AtMost(p.greatest, most), s.explained(func() {
		for _, x := range p.vars {
			s.cite(d.AtMost(x, most))
		}
	})) {
		return false
	}
	return reaching > 0 || d.Min(top) >= least || s.set(d.AtLeast(top, least), s.explained(func() {
		s.cite(d.AtLeast(p.greatest, least))
		for _, x := range p.vars {
			if x != top {
				s.cite(d.AtMost(x, least-1))
			}
		}
	}))
}
