package csp

import (
	"slices"

	"github.com/whittle/whittle/internal/model/spec"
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

// Tasks are tasks that share a machine or a resource. Only those count that are
// present and take time.
type Tasks []Task

func (tasks Tasks) presences() []Var {
	presences := make([]Var, len(tasks))
	for i, t := range tasks {
		presences[i] = t.Present
	}
	return presences
}

// sharing returns a constraint whose scope is a [spec.Tasks] and then the rest.
func (tasks Tasks) sharing(kind string, s spec.Spec, rest ...Var) *builtin {
	var starts, durations []Var
	for _, t := range tasks {
		starts, durations = append(starts, t.Start), append(durations, t.Duration)
	}
	return withTasks(newBuiltin(kind, s, starts, durations, tasks.presences(), rest), tasks).
		require(!anyNegative(durations), "a duration can be negative")
}

// NoOverlap returns the constraint that no two of the tasks run at once.
func (tasks Tasks) NoOverlap() Constraint {
	return tasks.sharing("NoOverlap", spec.NoOverlap{Optional: true})
}

// NoOverlapWithSetups is [Tasks.NoOverlap], with at least setups[i][j] between
// the end of task i and the start of task j when that is the next to run.
func (tasks Tasks) NoOverlapWithSetups(setups [][]int) Constraint {
	s := spec.NoOverlap{Optional: true, Setups: make([][]int, len(setups))}
	b := tasks.sharing("NoOverlap", s).requireEqual(len(setups), "rows of set-up times", len(tasks), "tasks")
	for i, row := range setups {
		s.Setups[i] = slices.Clone(row)
		b.requireEqual(len(row), "set-up times in a row", len(tasks), "tasks").
			require(!slices.ContainsFunc(row, func(time int) bool { return time < 0 || time > MaxValue }), "a set-up time is negative or out of range")
	}
	return b
}

// Cumulative returns the constraint that at no time do the demands of the running
// tasks add up to more than capacity. No demand's domain may hold a negative value.
func (tasks Tasks) Cumulative(demands []Var, capacity Var) Constraint {
	return tasks.sharing("Cumulative", spec.Cumulative{Optional: true}, slices.Concat(demands, []Var{capacity})...).
		requireEqual(len(demands), "demands", len(tasks), "tasks").
		require(!anyNegative(demands), "a demand can be negative")
}

func anyNegative(vars []Var) bool {
	return slices.ContainsFunc(vars, func(x Var) bool {
		lo, _ := x.bounds()
		return lo < 0 && x.declared().Size() > 0
	})
}
