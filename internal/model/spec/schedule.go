package spec

import (
	"cmp"
	"slices"
)

// Tasks run from their starts for their durations, which are never negative. They
// begin a scope, in the order of the fields.
type Tasks[T any] struct {
	Starts, Durations []T
	Presences         []T // 0 or 1; nil unless the tasks are optional
}

func tasksOf[T any](scope []T, optional bool) Tasks[T] {
	if n := len(scope) / 3; optional {
		return Tasks[T]{scope[:n], scope[n : 2*n], scope[2*n:]}
	}
	halves := HalvesOf(scope)
	return Tasks[T]{Starts: halves.First, Durations: halves.Second}
}

// runs reports whether a task is present and takes time.
func runs(tasks Tasks[int], i int) bool {
	return tasks.Durations[i] > 0 && (tasks.Presences == nil || tasks.Presences[i] == 1)
}

// NoOverlap has [Tasks].
type NoOverlap struct {
	Optional bool
	Setups   [][]int // if not nil: the least time between a task that runs and the next
}

// TasksOf reads the scope of c.
func TasksOf[T any](c NoOverlap, scope []T) Tasks[T] { return tasksOf(scope, c.Optional) }

// Setup returns the least time from task i to task j, if that is next.
func (c NoOverlap) Setup(i, j int) int64 {
	if c.Setups == nil {
		return 0
	}
	return int64(c.Setups[i][j])
}

// Holds implements [Spec].
func (c NoOverlap) Holds(v []int) bool {
	tasks := TasksOf(c, v)
	order := make([]int, 0, len(tasks.Starts))
	for i := range tasks.Starts {
		if runs(tasks, i) {
			order = append(order, i)
		}
	}
	slices.SortFunc(order, func(i, j int) int { return cmp.Compare(tasks.Starts[i], tasks.Starts[j]) })
	for k := 1; k < len(order); k++ {
		if i, j := order[k-1], order[k]; int64(tasks.Starts[i])+int64(tasks.Durations[i])+c.Setup(i, j) > int64(tasks.Starts[j]) {
			return false
		}
	}
	return true
}

// Cumulative has a [Resource]. Demands are never negative, so a negative capacity never holds.
type Cumulative struct{ Optional bool }

// A Resource is tasks that share a capacity.
type Resource[T any] struct {
	Tasks[T]
	Demands  []T
	Capacity T
}

// ResourceOf reads the scope of c.
func ResourceOf[T any](c Cumulative, scope []T) Resource[T] {
	last := len(scope) - 1
	n := last / 3
	if c.Optional {
		n = last / 4
	}
	return Resource[T]{tasksOf(scope[:last-n], c.Optional), scope[last-n : last], scope[last]}
}

// Holds implements [Spec].
func (c Cumulative) Holds(v []int) bool {
	type change struct{ time, by int64 }
	r := ResourceOf(c, v)
	changes := make([]change, 0, 2*len(r.Demands))
	for i, start := range r.Starts {
		if from, by := int64(start), int64(r.Demands[i]); runs(r.Tasks, i) {
			changes = append(changes, change{from, by}, change{from + int64(r.Durations[i]), -by})
		}
	}
	slices.SortFunc(changes, func(a, b change) int { return cmp.Or(cmp.Compare(a.time, b.time), cmp.Compare(a.by, b.by)) })
	var load, peak int64
	for _, step := range changes {
		load += step.by
		peak = max(peak, load)
	}
	return peak <= int64(r.Capacity)
}

// Rectangles has the rectangles as [Tasks] along one axis, then along the other.
type Rectangles struct{}

// AxesOf reads the scope of a [Rectangles].
func AxesOf[T any](scope []T) [2]Tasks[T] {
	halves := HalvesOf(scope)
	return [2]Tasks[T]{tasksOf(halves.First, false), tasksOf(halves.Second, false)}
}

// Holds implements [Spec]. It sweeps a line across, and keeps the rectangles on the line
// in order. A new one can then meet only its two neighbours.
func (Rectangles) Holds(v []int) bool {
	type edge struct {
		at        int64
		opens     int // 0 or 1, so that one closes before the next opens
		rectangle int
	}
	axes := AxesOf(v)
	across, up := axes[0], axes[1]
	edges := make([]edge, 0, 2*len(across.Starts))
	for i, start := range across.Starts {
		if runs(across, i) && runs(up, i) {
			edges = append(edges, edge{int64(start), 1, i}, edge{int64(start) + int64(across.Durations[i]), 0, i})
		}
	}
	slices.SortFunc(edges, func(a, b edge) int { return cmp.Or(cmp.Compare(a.at, b.at), a.opens-b.opens) })
	reaches := func(i, j int) bool { return int64(up.Starts[i])+int64(up.Durations[i]) > int64(up.Starts[j]) }
	var line []int
	for _, e := range edges {
		place, _ := slices.BinarySearchFunc(line, e.rectangle, func(i, j int) int { return cmp.Compare(up.Starts[i], up.Starts[j]) })
		switch {
		case e.opens == 0:
			line = slices.Delete(line, place, place+1)
		case place > 0 && reaches(line[place-1], e.rectangle), place < len(line) && reaches(e.rectangle, line[place]):
			return false
		default:
			line = slices.Insert(line, place, e.rectangle)
		}
	}
	return true
}
