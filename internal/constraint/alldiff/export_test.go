package alldiff

import "github.com/whittle/whittle/internal/kernel/engine"

// Overflows counts the failures by Martello and Toth's bound that gave a reason.
var Overflows int

type counted struct{ engine.Reserve }

func (p counted) Propagate(s *engine.Context) bool {
	ok := p.Reserve.Propagate(s)
	if !ok && s.Explaining() && s.Domains.Level() > 0 {
		Overflows++
	}
	return ok
}

// A small case never fails often enough to wake a reserve.
func init() {
	holdOverflow = func(g engine.Posting, p engine.Reserve) {
		g.AddWatching(counted{p}, g.Constraint.Scope(), engine.OnBounds, engine.Cheap)
	}
}
