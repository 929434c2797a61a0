package alldiff

import (
	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/kernel/engine"
	"github.com/whittle/whittle/internal/kernel/store"
	"github.com/whittle/whittle/internal/model/spec"
)

// Inverse by channelling (Cheng, Choi, Lee and Wu): f[i] = j and g[j] = i imply
// each other, as two clauses. That finds the naked and hidden singles of both
// permutations. Past the budget, a propagator mirrors each variable as it
// is fixed, beside an all-different for each permutation.

type mirror struct{ from, to []store.View }

type inverseKind spec.Inverse

func (inverseKind) Post(g engine.Posting, _ []store.View) {
	vars := spec.HalvesOf(g.Constraint.Scope())
	forward, backward := store.ViewsOf(vars.First), store.ViewsOf(vars.Second)
	d, last, pairs := g.Domains, int64(len(forward))-1, int64(0)
	both := [...]mirror{{forward, backward}, {backward, forward}}
	for _, m := range both {
		for _, x := range m.from {
			g.Confine(x, 0, last)
			pairs += min(d.Size(x.Side), last+1)
		}
	}
	Reinforce(g, forward)
	if !d.Affords(pairs, store.PairBytes+store.BoolBytes) || !d.Spend(pairs, store.PairBytes) {
		lists := [...][]csp.Var{vars.First, vars.Second}
		for i := range both {
			g.Add(&both[i], engine.OnFixed, engine.Cheap)
			Singles(g, lists[i])
		}
		return
	}
	for _, m := range both {
		for _, x := range m.from {
			d.Encode(x.Side)
		}
	}
	for _, m := range both {
		for i, x := range m.from {
			for j := range d.Within(x, 0, last) {
				g.Require(d.Equals(x, j).Not(), d.Equals(m.to[j], int64(i)))
			}
		}
	}
}

func (p *mirror) Propagate(s *engine.Context) bool {
	d := s.Domains
	for i, x := range p.from {
		if !d.Fixed(x.Side) {
			continue
		}
		if y, v := p.to[d.Min(x)], int64(i); d.Min(y) != v || d.Max(y) != v {
			why := s.Explained(func() { s.CiteEquals(x, d.Min(x)) })
			if !s.Set(d.AtLeast(y, v), why) || !s.Set(d.AtMost(y, v), why) {
				return false
			}
		}
	}
	return true
}
