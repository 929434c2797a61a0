package spec

// Circuit has each node's successor. If Optional, a node that is its own
// successor is left out.
type Circuit struct{ Optional bool }

// Holds implements [Spec].
func (c Circuit) Holds(next []int) bool {
	members, start := 0, 0
	for i, j := range next {
		if j < 0 || j >= len(next) {
			return false
		}
		if j != i || !c.Optional {
			members, start = members+1, i
		}
	}
	for steps, node := 1, start; steps <= members; steps++ {
		node = next[node]
		if (node == start) != (steps == members) {
			return false
		}
	}
	return true
}

// Stop 0 is the depot. Its variables only keep the numbering simple, and are never read.

// Routes has the parts of a [Fleet], in order.
type Routes struct{}

// A Fleet is routes from a depot. By stop, it has the successor, which is the stop itself
// if that is skipped; 1 if a route begins there, else 0; and the first stop of its route, or 0.
type Fleet[T any] struct {
	Next, First, Vehicle []T
	Used                 T // the number of routes
}

// FleetOf reads the scope of a [Routes].
func FleetOf[T any](scope []T) Fleet[T] {
	n := len(scope) / 3
	return Fleet[T]{scope[:n], scope[n : 2*n], scope[2*n : 3*n], scope[3*n]}
}

// Holds implements [Spec].
func (Routes) Holds(v []int) bool {
	f, routes := FleetOf(v), 0
	n := len(f.Next)
	vehicle := make([]int, n)
	for first := 1; first < n; first++ {
		if f.First[first] == 0 {
			continue
		}
		routes++
		for stop := first; stop != 0; stop = f.Next[stop] {
			if stop < 0 || stop >= n || vehicle[stop] != 0 || f.First[first] != 1 {
				return false
			}
			vehicle[stop] = first
		}
	}
	for stop := 1; stop < n; stop++ {
		if f.Vehicle[stop] != vehicle[stop] || vehicle[stop] == 0 && f.Next[stop] != stop {
			return false
		}
	}
	return routes == f.Used
}

// Decisions implements [Defining].
func (Routes) Decisions(scope int) int { return scope / 3 }

// Along has the parts of a [Quantity], in order. The quantity leaves the depot at Start, grows by
// a step with each leg, and is back by End. It is a time, which may grow by more, or else a load.
type Along struct {
	Travel     [][]int // a time's steps
	Demands    []int   // a load's, by the stop that they lead to
	Start, End int
}

// A Quantity has a value at each stop of a [Fleet]. At one that is skipped, any will do.
type Quantity[T any] struct{ Next, First, At []T }

// QuantityOf reads the scope of an [Along].
func QuantityOf[T any](scope []T) Quantity[T] {
	n := len(scope) / 3
	return Quantity[T]{scope[:n], scope[n : 2*n], scope[2*n:]}
}

// Waits reports whether the quantity may grow by more than a step.
func (a *Along) Waits() bool { return a.Travel != nil }

// Step returns by how much a leg makes the quantity grow.
func (a *Along) Step(from, to int) int64 {
	if a.Waits() {
		return int64(a.Travel[from][to])
	}
	return int64(a.Demands[to])
}

// Holds implements [Spec].
func (a Along) Holds(v []int) bool {
	q := QuantityOf(v)
	reaches := func(from, value, to int) bool {
		arrival := int64(value) + a.Step(from, to)
		if to == 0 {
			return arrival <= int64(a.End)
		}
		return arrival == int64(q.At[to]) || a.Waits() && arrival < int64(q.At[to])
	}
	for stop := 1; stop < len(q.Next); stop++ {
		next := q.Next[stop]
		if next < 0 || next >= len(q.Next) || q.First[stop] >= 1 && !reaches(0, a.Start, stop) || next != stop && !reaches(stop, q.At[stop], next) {
			return false
		}
	}
	return true
}

// Decisions implements [Defining].
func (Along) Decisions(scope int) int { return scope / 3 * 2 }
