package spec

import "slices"

// Stop 0 stands for the depot, whichever that is for a route's kind of vehicle. Its variables only
// keep the numbering simple, and are never read. Any other depot is a stop that is always skipped.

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

// NoKind is the kind of vehicle at a stop that is skipped.
const NoKind = -1

// Kinds has the parts of a [Mix], in order. The stops of a route have one kind of vehicle, of so many.
type Kinds struct{ Count int }

// A Mix is the kinds of vehicle on the routes of a [Fleet].
type Mix[T any] struct {
	Next, First, Kind []T
	UsedOf            []T // by kind: the number of its routes
	Used              T
}

// MixOf reads the scope of k.
func MixOf[T any](k Kinds, scope []T) Mix[T] {
	n := (len(scope) - k.Count) / 3
	return Mix[T]{scope[:n], scope[n : 2*n], scope[2*n : 3*n], scope[3*n : 3*n+k.Count], scope[3*n+k.Count]}
}

// Holds implements [Spec].
func (k Kinds) Holds(v []int) bool {
	m, begun, routes := MixOf(k, v), make([]int, k.Count), 0
	for stop := 1; stop < len(m.Next); stop++ {
		next, kind := m.Next[stop], m.Kind[stop]
		if next < 0 || next >= len(m.Next) || kind < NoKind || kind >= k.Count || (kind == NoKind) != (next == stop) || next != 0 && m.Kind[next] != kind {
			return false
		}
		if m.First[stop] >= 1 && kind != NoKind {
			begun[kind]++
			routes++
		}
	}
	return slices.Equal(begun, m.UsedOf) && routes == m.Used
}

// Decisions implements [Defining].
func (k Kinds) Decisions(scope int) int { return scope - k.Count - 1 }

// Depots are where the routes of one kind of vehicle begin and end.
type Depots struct{ From, To int }

// Limits are those of a quantity for one kind of vehicle. It leaves the depot at Start, and is back by End.
type Limits struct {
	Depots
	Start, End int
}

// Along has the parts of a [Quantity], in order. The quantity grows by a step with each leg.
// It is a time, a length, or a load, which is nowhere over its End.
type Along struct {
	Travel  [][]int  // the steps of a time or a length
	Demands []int    // a load's, by the stop that they lead to
	Waits   bool     // it may grow by more than a step
	Limits  []Limits // by kind
	// Reach, unless it is nil, has bounds for each stop that is served. Routes imply them, but
	// their legs would take long to show that a stop is too heavy, or too far for its window.
	Reach []Reach
}

// A Reach is the bounds of a quantity at a stop.
type Reach struct{ Least, Most int64 }

// A Quantity has a value at each stop of a [Fleet]. At one that is skipped, any will do.
type Quantity[T any] struct{ Next, First, Kind, At []T }

// QuantityOf reads the scope of an [Along].
func QuantityOf[T any](scope []T) Quantity[T] {
	n := len(scope) / 4
	return Quantity[T]{scope[:n], scope[n : 2*n], scope[2*n : 3*n], scope[3*n:]}
}

// IsLoad reports whether the steps are demands.
func (a *Along) IsLoad() bool { return a.Travel == nil }

// Step returns by how much a leg makes the quantity grow.
func (a *Along) Step(from, to int) int64 {
	if a.IsLoad() {
		return int64(a.Demands[to])
	}
	return int64(a.Travel[from][to])
}

// Falls reports whether any step is negative.
func (a *Along) Falls() bool {
	isNegative := func(steps []int) bool { return len(steps) > 0 && slices.Min(steps) < 0 }
	return isNegative(a.Demands) || slices.ContainsFunc(a.Travel, isNegative)
}

// Opening returns the least value at the first stop of a route.
func (a *Along) Opening(kind, first int) int64 {
	return int64(a.Limits[kind].Start) + a.Step(a.Limits[kind].From, first)
}

// Closing returns the greatest value at the last stop of a route.
func (a *Along) Closing(kind, last int) int64 {
	return int64(a.Limits[kind].End) - a.Step(last, a.Limits[kind].To)
}

// Holds implements [Spec].
func (a Along) Holds(v []int) bool {
	q := QuantityOf(v)
	reaches := func(arrival int64, to int) bool {
		return arrival == int64(q.At[to]) || a.Waits && arrival < int64(q.At[to])
	}
	for stop := 1; stop < len(q.Next); stop++ {
		next, kind, at := q.Next[stop], q.Kind[stop], int64(q.At[stop])
		if next < 0 || next >= len(q.Next) || next != 0 && next != stop && !reaches(at+a.Step(stop, next), next) {
			return false
		}
		if a.Reach != nil && next != stop && (at < a.Reach[stop].Least || at > a.Reach[stop].Most) {
			return false
		}
		if kind < 0 || kind >= len(a.Limits) {
			continue
		}
		if q.First[stop] >= 1 && !reaches(a.Opening(kind, stop), stop) || next == 0 && at > a.Closing(kind, stop) ||
			a.IsLoad() && next != stop && at > int64(a.Limits[kind].End) {
			return false
		}
	}
	return true
}

// Decisions implements [Defining].
func (Along) Decisions(scope int) int { return scope / 4 * 3 }

// Duration has the parts of a [Timing], in order. It limits the time from setting out, just in time
// for the first stop, to coming back.
type Duration struct {
	Travel  [][]int
	Depots  []Depots // by kind
	Longest []int    // by kind
}

// A Timing is the times at the stops of a [Fleet].
type Timing[T any] struct{ Next, Vehicle, Kind, At []T }

// TimingOf reads the scope of a [Duration].
func TimingOf[T any](scope []T) Timing[T] {
	q := QuantityOf(scope)
	return Timing[T]{q.Next, q.First, q.Kind, q.At}
}

// Between returns the most time that may pass from the first stop of a route to its last.
func (d *Duration) Between(kind, first, last int) int64 {
	return int64(d.Longest[kind]) - int64(d.Travel[d.Depots[kind].From][first]) - int64(d.Travel[last][d.Depots[kind].To])
}

// Applies reports whether the values are a kind and a first stop.
func (d *Duration) Applies(kind, first int) bool {
	return 0 <= kind && kind < len(d.Longest) && 0 < first && first < len(d.Travel)
}

// Holds implements [Spec].
func (d Duration) Holds(v []int) bool {
	t := TimingOf(v)
	for last := 1; last < len(t.Next); last++ {
		kind, first := t.Kind[last], t.Vehicle[last]
		if t.Next[last] == 0 && d.Applies(kind, first) && int64(t.At[last])-int64(t.At[first]) > d.Between(kind, first, last) {
			return false
		}
	}
	return true
}

// Fare has a stop's successor, whether it is first, its kind of vehicle, and then the cost
// of the leg from it, with that of the leg to it if it is first. That is 0 if it is skipped.
type Fare struct {
	Stop    int
	Lengths [][]int
	Depots  []Depots // by kind
	Rates   []int    // by kind: the cost of a unit of length
}

// Holds implements [Spec].
func (f Fare) Holds(v []int) bool { return gives(f, v) }

// Apply implements [Functional].
func (f Fare) Apply(v []int) (int64, bool) {
	next, first, kind := v[0], v[1], v[2]
	if next == f.Stop {
		return 0, true
	}
	if next < 0 || next >= len(f.Lengths) || kind < 0 || kind >= len(f.Rates) {
		return 0, false
	}
	return f.Of(next, first >= 1, kind), true
}

// Of returns the cost at a stop that is not skipped.
func (f *Fare) Of(next int, isFirst bool, kind int) int64 {
	if next == 0 {
		next = f.Depots[kind].To
	}
	length := int64(f.Lengths[f.Stop][next])
	if isFirst {
		length += int64(f.Lengths[f.Depots[kind].From][f.Stop])
	}
	return int64(f.Rates[kind]) * length
}
