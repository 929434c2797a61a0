package propagate

import (
	"maps"
	"slices"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/store"
)

// All-different by singles. A variable with one value left takes it from the
// others (a naked single). When there are only as many values as variables, each
// value must be used, so one with a single place left goes there (a hidden
// single). For each value these are an at-most-one group and a clause over the
// literals "x = value". Both cost time in proportion to the variables, per value
// taken. Past a budget of literals, or under a guard, a propagator finds the
// naked singles instead.
const (
	maxGroupedLiterals = 1 << 16
	maxHiddenLiterals  = 1 << 18
)

func (c *compiler) postAllDifferent(con csp.Constraint, guard store.Lit) {
	vars, d := con.Scope(), c.domains
	views, literals, spelt := viewsOf(vars), int64(0), true
	distinct := make(map[store.View]bool, len(views))
	for _, w := range views {
		literals += d.Size(w.Side)
		distinct[w] = true
	}
	if len(distinct) < len(views) {
		c.clause(guard.Not())
		return
	}
	// A few variables over wide domains remove too little to be worth spelling out.
	if dense := literals <= int64(len(views))*max(64, 4*int64(len(views))); dense {
		for _, w := range views {
			spelt = spelt && d.Spell(w.Side)
		}
	} else {
		spelt = false
	}
	grouped := spelt && guard == store.True && literals <= maxGroupedLiterals
	if !grouped {
		c.postNakedSingles(con, views, guard)
	}
	if spelt && literals <= maxHiddenLiterals {
		c.postPlaces(views, grouped, guard)
	}
}

// postPlaces posts what follows for each value from the places that it can go.
func (c *compiler) postPlaces(views []store.View, grouped bool, guard store.Lit) {
	places := map[int][]store.Lit{}
	for _, w := range views {
		c.domains.Values(w, func(v int) bool {
			places[v] = append(places[v], c.domains.Equals(w, int64(v)))
			return true
		})
	}
	if len(places) < len(views) {
		c.clause(guard.Not())
		return
	}
	for _, v := range slices.Sorted(maps.Keys(places)) {
		if len(places) == len(views) {
			c.anyOf(places[v], true, guard)
		}
		if grouped {
			c.postAtMostOneOf(places[v])
		}
	}
}

// postAtMostOneOf is atMostOne for literals that may be true or repeated.
func (c *compiler) postAtMostOneOf(lits []store.Lit) {
	seen := make(map[store.Lit]bool, len(lits))
	var open []store.Lit
	for _, l := range lits {
		if seen[l] {
			c.clause(l.Not())
		} else if l != store.True {
			open = append(open, l)
		}
		seen[l] = true
	}
	if !seen[store.True] {
		c.atMostOne(open)
		return
	}
	for _, l := range open {
		c.clause(l.Not())
	}
}

type nakedSingles struct {
	views []store.View // the first `taken` have had their values removed from the rest
	taken Int
}

func (c *compiler) postNakedSingles(con csp.Constraint, views []store.View, guard store.Lit) {
	c.install(con.Scope(), guard, func(setup *Setup) Propagator {
		setup.Watch(OnFixed, con.Scope()...)
		return &nakedSingles{slices.Clone(views), setup.NewInt(0)}
	})
	if guard != store.True {
		c.postCheck(con, guard)
	}
}

func (p *nakedSingles) Propagate(s *Store) bool {
	d, taken := s.domains, int(s.Int(p.taken))
	for i := taken; i < len(p.views) && !s.Stopping(); i++ {
		w := p.views[i]
		if !d.Fixed(w.Side) {
			continue
		}
		p.views[i], p.views[taken] = p.views[taken], w
		taken++
		value, why := d.Min(w), Reason{}
		if s.Explaining() {
			start := d.Listed()
			s.listEquals(w, value)
			why = s.reasonFrom(start)
		}
		for _, other := range p.views[taken:] {
			if !s.remove(other, value, why) {
				return false
			}
		}
	}
	s.SetInt(p.taken, int64(taken))
	return true
}
