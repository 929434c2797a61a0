package csp

import (
	"slices"

	"github.com/whittle/whittle/internal/spec"
)

// NoOverlap returns the constraint that no two tasks run at once. Task i runs
// from starts[i] up to, but not including, starts[i]+durations[i], so a task of
// duration 0 fits anywhere. No duration's domain may hold a negative value.
func NoOverlap(starts, durations []Var) Constraint {
	return newBuiltin("NoOverlap", spec.NoOverlap{}, starts, durations).
		requireEqual(len(durations), "durations", len(starts), "starts").
		require(!anyNegative(durations), "a duration can be negative")
}

// Cumulative returns the constraint that at no time do the demands of the
// running tasks add up to more than capacity. Tasks run as in [NoOverlap]. No
// duration's or demand's domain may hold a negative value.
func Cumulative(starts, durations, demands []Var, capacity Var) Constraint {
	return newBuiltin("Cumulative", spec.Cumulative{}, starts, durations, demands, []Var{capacity}).
		requireEqual(len(durations), "durations", len(starts), "starts").
		requireEqual(len(demands), "demands", len(starts), "starts").
		require(!anyNegative(durations), "a duration can be negative").
		require(!anyNegative(demands), "a demand can be negative")
}

func anyNegative(vars []Var) bool {
	return slices.ContainsFunc(vars, func(x Var) bool {
		lo, _ := x.bounds()
		return lo < 0 && x.declared().Size() > 0
	})
}
