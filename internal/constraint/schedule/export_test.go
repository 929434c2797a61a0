package schedule

import "github.com/whittle/whittle/internal/kernel/engine"

// A small case never fails often enough to wake a reserve.
func init() {
	holdInReserve = func(g engine.Posting, p engine.Reserve) {
		g.AddWatching(p, g.Constraint.Scope(), engine.OnBounds, engine.Cheap)
	}
}
