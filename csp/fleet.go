package csp

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
)

// maxStopsByKinds keeps the literals that tie stops to kinds within some hundreds of megabytes.
const maxStopsByKinds = 1 << 18

// A VehicleKind is a number of like vehicles, each of which makes at most one trip. No number in it is negative.
type VehicleKind struct {
	Name       string // for conflicts
	Count      int    // as many as there are stops is no limit
	Start, End int    // the places of its depots
	Capacity   []int  // for each [Fleet.Load], in the order of the calls
	FixedCost  int    // of each vehicle that is used
	// DistanceCost is the cost of a unit of distance. If no kind has one, it is 1 for all.
	DistanceCost int
	// Shift is the range of time within which it sets out and is back. With neither that nor a window at its
	// depot, time runs from 0 to halfway between the opening of the last window and [MaxValue].
	Shift Domain
	// MaxLength limits a trip's distance, and MaxDuration the time from setting out, which it may do late,
	// to being back. Either is [MaxValue] if it is 0.
	MaxLength, MaxDuration int
	// Serves lists the stops that it may serve. If it is nil, it may serve any.
	Serves []int
}

// A Fleet describes vehicles and the stops that they are to serve. When that is complete,
// [Fleet.Plan] adds it to the model. Mistakes are reported by [Model.Err].
type Fleet struct {
	model     *Model
	name      string
	distances [][]int
	costs     [][]int
	travel    [][]int
	kinds     []VehicleKind
	places    []place
	loads     []fleetLoad
	pairs     [][2]int
	timed     bool
	planned   bool
}

type place struct {
	name      string
	isDepot   bool
	service   int
	window    Domain // empty if it has none
	deadlines []deadline
	optional  bool
	skipPrice int
}

type deadline struct{ due, price int }

type fleetLoad struct {
	name    string
	demands []int
}

// Fleet begins to describe routes between places, where distances[i][j] is that from i to j; the diagonal is not read.
// A place where a kind of vehicle starts or ends is a depot, and place 0 must be one. The rest are stops, each to be served once.
// There are at most 4,096 places, and places times kinds is at most 262,144.
func (m *Model) Fleet(name string, distances [][]int, kinds ...VehicleKind) *Fleet {
	f := &Fleet{model: m, name: name, places: make([]place, max(len(distances), 1)), kinds: slices.Clone(kinds)}
	switch n := len(distances); {
	case n < 1 || n > maxStops:
		f.fail(fmt.Errorf("%d places, but there must be 1 to %d", n, maxStops))
	case n*len(kinds) > maxStopsByKinds:
		f.fail(fmt.Errorf("%d kinds of vehicle, but with %d places there may be at most %d", len(kinds), n, maxStopsByKinds/n))
	case !slices.ContainsFunc(kinds, func(k VehicleKind) bool { return k.Count != 0 }):
		f.fail(errors.New("there are no vehicles: give a kind with a Count"))
	default:
		f.distances = f.matrix("distances", distances)
		f.costs = f.distances
	}
	for i := range f.kinds {
		k := &f.kinds[i]
		k.Name, k.Capacity, k.Serves = cmp.Or(k.Name, fmt.Sprint("kind ", i)), slices.Clone(k.Capacity), slices.Clone(k.Serves)
		f.place(k.Name, k.Start).isDepot, f.place(k.Name, k.End).isDepot = true, true
		for _, stop := range k.Serves {
			f.place(k.Name, stop)
		}
		f.checkAmounts(k.Name, append([]int{k.FixedCost, k.DistanceCost, k.MaxLength, k.MaxDuration, min(k.Count, maxStops)}, k.Capacity...)...)
		f.checkAmounts(k.Name+"'s shift", k.Shift.Min(), k.Shift.Max())
		if len(k.Shift.runs) > 1 {
			f.fail(fmt.Errorf("%s: a shift has no gaps, but this is %v", k.Name, k.Shift))
		}
		f.timed = f.timed || k.Shift.Size() > 0 || k.MaxDuration > 0
	}
	if !f.places[0].isDepot {
		f.fail(errors.New("no kind starts or ends at place 0, which must be a depot: number the places so that a depot comes first"))
	}
	return f
}

// Name gives a stop the name by which a conflict blames its rules.
func (f *Fleet) Name(stop int, name string) { f.place("Name", stop).name = name }

// Load adds a load, as [Routes.Load] does, for which each kind of vehicle has its next capacity.
func (f *Fleet) Load(name string, demands []int) {
	f.place("Load", 0)
	f.loads = append(f.loads, fleetLoad{name, slices.Clone(demands)})
}

// Costs gives what a kind's DistanceCost is multiplied by on each leg, as where there are tolls. Without it, that is the leg's distance.
func (f *Fleet) Costs(costs [][]int) {
	f.place("Costs", 0)
	f.costs = f.matrix("Costs", costs)
}

// Travel gives the time that each leg takes. Without it, that is the leg's distance.
func (f *Fleet) Travel(times [][]int) {
	f.place("Travel", 0)
	f.travel, f.timed = f.matrix("Travel", times), true
}

// Service gives the time that is spent at a stop. At a depot, it is spent before setting out.
func (f *Fleet) Service(stop, time int) {
	f.checkAmounts("Service", time)
	f.place("Service", stop).service, f.timed = time, true
}

// Window gives the times at which service may begin at a stop; a vehicle that comes early waits. A further
// call narrows them. A depot's window is a range, within which vehicles set out from it and come back to it.
func (f *Fleet) Window(stop int, window Domain) {
	p := f.place("Window", stop)
	if p.window.Size() > 0 {
		window = window.Intersect(p.window)
	}
	switch {
	case window.Size() == 0:
		f.fail(fmt.Errorf("the window of stop %d is empty", stop))
	case p.isDepot && len(window.runs) > 1:
		f.fail(fmt.Errorf("a depot's window has no gaps, but that of %d is %v", stop, window))
	}
	f.checkAmounts("Window", window.Min(), window.Max())
	p.window, f.timed = window, true
}

// SoftWindow has service at a stop begin no earlier than ready. Each unit of time by which it begins
// after due costs price. A further call adds its price, and [Fleet.Window] can limit how late it is.
func (f *Fleet) SoftWindow(stop, ready, due, price int) {
	f.checkAmounts("SoftWindow", ready, due, price)
	f.Window(stop, Range(ready, MaxValue))
	p := f.stop("SoftWindow", stop)
	if price > 0 {
		p.deadlines = append(p.deadlines, deadline{due, price})
	}
}

// Optional lets a stop be skipped, at a price.
func (f *Fleet) Optional(stop, price int) {
	f.checkAmounts("Optional", price)
	p := f.stop("Optional", stop)
	p.optional, p.skipPrice = true, price
}

// Pair has one vehicle serve a pickup, and later its delivery. If they are optional, both are skipped or neither.
// For what it carries between them, give the pickup a demand and the delivery the opposite one.
func (f *Fleet) Pair(pickup, delivery int) {
	if f.stop("Pair", pickup) == f.stop("Pair", delivery) {
		f.fail(fmt.Errorf("stop %d is paired with itself", pickup))
	}
	f.pairs = append(f.pairs, [2]int{pickup, delivery})
}

func (f *Fleet) fail(err error) { f.model.fail(fmt.Errorf("fleet %s: %w", f.name, err)) }

// place returns what a call may change, which is a stand-in after a mistake.
func (f *Fleet) place(call string, i int) *place {
	switch {
	case f.planned:
		f.fail(fmt.Errorf("%s comes after Plan, which must be the last call", call))
	case i < 0 || i >= len(f.places):
		f.fail(fmt.Errorf("%s: place %d is not one of 0..%d", call, i, len(f.places)-1))
	default:
		return &f.places[i]
	}
	return &place{}
}

func (f *Fleet) stop(call string, i int) *place {
	p := f.place(call, i)
	if p.isDepot {
		f.fail(fmt.Errorf("%s: place %d is a depot", call, i))
	}
	return p
}

func (f *Fleet) checkAmounts(what string, amounts ...int) {
	for _, v := range amounts {
		if v < 0 || v > MaxValue {
			f.fail(fmt.Errorf("%s: %d is not within 0..%d", what, v, MaxValue))
			return
		}
	}
}

// matrix returns a checked copy, whose diagonal is 0.
func (f *Fleet) matrix(what string, matrix [][]int) [][]int {
	n := len(f.places)
	if len(matrix) != n || slices.ContainsFunc(matrix, func(row []int) bool { return len(row) != n }) {
		f.fail(fmt.Errorf("%s: there must be %d rows of %[2]d, one for each place", what, n))
		return nil
	}
	rows := cloneMatrix(matrix)
	for i, row := range rows {
		row[i] = 0
		f.checkAmounts(what, row...)
	}
	return rows
}
