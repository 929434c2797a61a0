package alldiff

import (
	"maps"
	"slices"

	"github.com/whittle/whittle/internal/kernel/engine"
	"github.com/whittle/whittle/internal/kernel/store"
	"github.com/whittle/whittle/internal/model/spec"
)

// All-different with an exempt value, by naked singles: narrow domains get an
// at-most-one group for each other value, and wide ones a propagator.

type exceptKind spec.AllDifferentExcept

func (k exceptKind) Post(g engine.Posting, vars []store.View) {
	exempt := int64(k.Exempt)
	reinforceExcept(g, vars, exempt)
	d, grouped := g.Domains, g.Guard == store.True && len(vars) <= maxGroupedLiterals/engine.Narrow
	var literals int64
	for _, x := range vars {
		grouped, literals = g.EncodeIfNarrow(x) && grouped, literals+d.Size(x.Side)
	}
	if !grouped || !d.Spend(literals, store.MemberBytes) {
		postNakedSingles(g, g.Constraint.Scope(), exempt)
		return
	}
	places := map[int64][]store.Lit{}
	for _, x := range vars {
		for v := range d.Left(x) {
			places[v] = append(places[v], d.Equals(x, v))
		}
	}
	delete(places, exempt)
	for _, v := range slices.Sorted(maps.Keys(places)) {
		g.AtMostOneOf(places[v])
	}
}
