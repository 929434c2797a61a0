package alldiff

import (
	"maps"
	"slices"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/kernel/engine"
	"github.com/whittle/whittle/internal/kernel/store"
	"github.com/whittle/whittle/internal/model/spec"
)

// All-different by singles. A variable with one value left takes it from the
// others (a naked single). When there are only as many values as variables, each
// value must be used, so one with a single place left goes there (a hidden
// single). For each value these are an at-most-one group and a clause over the
// literals "x = value". Both cost time in proportion to the variables, per value
// taken. With many literals, or under a guard, a propagator finds the
// naked singles instead.
const (
	maxGroupedLiterals = 1 << 16
	maxHiddenLiterals  = 1 << 18
)

type differentKind spec.AllDifferent

func (k differentKind) Post(g engine.Posting, vars []store.View) {
	Singles(g, g.Constraint.Scope())
	if len(vars) < 2 || k.Strength == spec.DomainStrength && postMatching(g, vars) {
		return
	}
	Reinforce(g, vars) // Hall intervals do not see holes
	if k.Strength != spec.SinglesStrength {
		postHall(g, vars)
	}
}

// Singles posts that vars, which are in the scope, are all different.
func Singles(g engine.Posting, vars []csp.Var) {
	d := g.Domains
	views, literals, encoded := store.ViewsOf(vars), int64(0), true
	distinct := make(map[store.View]bool, len(views))
	for _, w := range views {
		literals += d.Size(w.Side)
		distinct[w] = true
	}
	if len(distinct) < len(views) {
		g.Require()
		return
	}
	// A few variables over wide domains remove too little to be worth a literal for each value.
	if dense := literals <= int64(len(views))*max(64, 4*int64(len(views))); dense && d.Affords(d.Unencoded(views, literals), store.BoolBytes) {
		for _, w := range views {
			encoded = encoded && d.Encode(w.Side)
		}
	} else {
		encoded = false
	}
	grouped := encoded && g.Guard == store.True && literals <= maxGroupedLiterals && d.Spend(literals, store.MemberBytes)
	if !grouped {
		postNakedSingles(g, vars, noValue)
	}
	if grouped || encoded && literals <= maxHiddenLiterals && d.Spend(literals, store.LiteralBytes) {
		postPlaces(g, views, grouped)
	}
}

// postPlaces posts what follows for each value from the places that it can go.
func postPlaces(g engine.Posting, views []store.View, grouped bool) {
	places := map[int][]store.Lit{}
	for _, w := range views {
		g.Domains.Values(w, func(v int) bool {
			places[v] = append(places[v], g.Domains.Equals(w, int64(v)))
			return true
		})
	}
	if len(places) < len(views) {
		g.Require()
		return
	}
	for _, v := range slices.Sorted(maps.Keys(places)) {
		switch needed := len(places) == len(views); {
		case needed && grouped:
			g.ExactlyOneOf(places[v])
		case needed:
			g.AnyOf(places[v], true, g.Guard)
		case grouped:
			g.AtMostOneOf(places[v])
		}
	}
}
