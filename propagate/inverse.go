package propagate

import (
	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/store"
)

// Inverse by channelling (Cheng, Choi, Lee and Wu): f[i] = j and g[j] = i imply
// each other, as two clauses. That finds the naked and hidden singles of both
// permutations. Past a budget of pairs, a propagator mirrors each variable as it
// is fixed, beside an all-different for each permutation.
const maxChannelledPairs = 1 << 19

type mirror struct{ from, to []store.View }

func (g global) inverse(forward, backward []store.View) {
	d, last, pairs := g.domains, int64(len(forward))-1, int64(0)
	both := [...]mirror{{forward, backward}, {backward, forward}}
	for _, m := range both {
		for _, x := range m.from {
			g.confine(x, 0, last)
			pairs += min(d.Size(x.Side), last+1)
		}
	}
	if pairs > 2*maxChannelledPairs {
		for i := range both {
			g.add(&both[i], OnFixed, cheapQueue)
			g.postAllDifferent(csp.AllDifferent(g.con.Scope()[i*len(forward):][:len(forward)]...), g.guard)
		}
		return
	}
	for _, m := range both {
		for _, x := range m.from {
			d.Spell(x.Side)
		}
	}
	for _, m := range both {
		for i, x := range m.from {
			for j := range valuesWithin(d, x, 0, last) {
				g.require(d.Equals(x, j).Not(), d.Equals(m.to[j], int64(i)))
			}
		}
	}
}

func (p *mirror) Propagate(s *Store) bool {
	d := s.domains
	for i, x := range p.from {
		if !d.Fixed(x.Side) {
			continue
		}
		if y, v := p.to[d.Min(x)], int64(i); d.Min(y) != v || d.Max(y) != v {
			why := s.explained(func() { s.listEquals(x, d.Min(x)) })
			if !s.set(d.AtLeast(y, v), why) || !s.set(d.AtMost(y, v), why) {
				return false
			}
		}
	}
	return true
}
