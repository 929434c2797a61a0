package schedule

import "github.com/whittle/whittle/internal/kernel/engine"

// CoverAnyHorizon gives small cases the Booleans of vast ones, until the function that it returns is called.
func CoverAnyHorizon() (undo func()) {
	usual := vastHorizon
	vastHorizon = 0
	return func() { vastHorizon = usual }
}

// A small case never fails often enough to wake a standby.
func init() {
	holdOnStandby = func(g engine.Posting, p engine.Standby) {
		g.AddWatching(p, g.Constraint.Scope(), engine.OnBounds, engine.Cheap)
	}
}
