package route

import (
	"slices"
	"sort"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/model/spec"
)

// A fleet is one Routes constraint, with its costs and quantities, and a plan for it.
// The plan may leave out any stop, and may break a window or use a forbidden leg.
type fleet struct {
	vars         spec.Fleet[csp.Var]
	legCosts     [][]legCost // by stop
	from, into   [][]int64   // the cost of each leg, by the stop that it leaves and that it enters
	skipping     []int64     // by stop: the cost of leaving it out
	opening      []int64     // by stop: the objective's cost for beginning a route there
	measured     bool        // the objective has a cost for legs
	fewest, most int         // routes
	quantities   []*quantity // all
	gauges       []*quantity // those that depend on the order of a route
	capacities   []*quantity // the others
	neighbours   [][]int     // by stop, the nearest first; nil until needed
	watched      []watch     // by stop
	partners     [][]int     // by stop: those that a narrow constraint ties it to

	routes  []*route // none is empty, apart from the last
	routeOf []*route // by stop; nil while it is left out
	missing []int    // the stops that are left out and may not be skipped
	absence []int64  // by stop: its weight while it is missing
	cost    int64
	broken  int
	seeds   []int    // of the next moves
	edited  []*route // since the plan was last kept
	moved   []int    // the stops that were taken out, or tried again, since then
}

// A legCost is a variable that an array gives by a stop's successor.
type legCost struct {
	x      csp.Var
	values []int
}

// A watch is what other constraints read of a stop.
type watch uint8

const (
	unwatched watch = iota
	itsVehicle
	itsPlace
)

type route struct {
	stops  []int   // the last is the depot
	legs   []int64 // the cost of reaching each
	loads  []int64 // by capacity
	cost   int64
	broken int // windows and forbidden legs
	edited bool
	kept   []int // the stops before it was edited
}

// forbidden is the cost of a leg that the domains rule out. No other comes near it.
const forbidden = 1 << 48

func (f *fleet) size() int               { return len(f.vars.Next) }
func (f *fleet) used() int               { return len(f.routes) - 1 }
func (f *fleet) mandatory(stop int) bool { return f.skipping[stop] == forbidden }
func (r *route) visits() []int           { return r.stops[:len(r.stops)-1] }

func (f *fleet) newRoute() *route {
	return &route{stops: []int{0}, legs: []int64{0}, loads: make([]int64, len(f.capacities))}
}

// load replaces the plan.
func (f *fleet) load(routes [][]int) {
	f.routes, f.cost, f.broken, f.edited, f.moved = []*route{f.newRoute()}, 0, 0, nil, nil
	for stop := 1; stop < f.size(); stop++ {
		f.place(stop, nil, 1)
		f.moved = append(f.moved, stop)
	}
	clear(f.routeOf)
	f.missing = f.missing[:0]
	for _, stops := range routes {
		for at, stop := range stops {
			f.insert(stop, f.routes[f.used()-min(at, 1)], at)
		}
	}
	f.keep()
}

// place records a stop's route. The sign says whether it is thereby newly left out, or no longer.
func (f *fleet) place(stop int, r *route, sign int64) {
	f.routeOf[stop] = r
	if !f.mandatory(stop) {
		f.cost += sign * f.skipping[stop]
	}
}

func (f *fleet) edit(r *route) {
	if !r.edited {
		r.edited, r.kept, f.edited = true, append(r.kept[:0], r.stops...), append(f.edited, r)
	}
}

func (f *fleet) insert(stop int, r *route, at int) {
	f.edit(r)
	if len(r.stops) == 1 {
		f.routes = append(f.routes, f.newRoute())
	}
	r.stops = slices.Insert(r.stops, at, stop)
	f.place(stop, r, -1)
	f.measure(r)
}

// remove leaves out the stops of a route from one place up to another.
func (f *fleet) remove(r *route, from, to int) {
	f.edit(r)
	for _, stop := range r.stops[from:to] {
		f.place(stop, nil, 1)
	}
	r.stops = slices.Delete(r.stops, from, to)
	f.measure(r)
	if len(r.stops) == 1 {
		f.routes = slices.DeleteFunc(f.routes, func(other *route) bool { return other == r })
	}
}

// measure brings up to date all that follows from a route's stops.
func (f *fleet) measure(r *route) {
	f.cost, f.broken = f.cost-r.cost, f.broken-r.broken
	r.cost, r.broken, r.legs = 0, 0, r.legs[:0]
	before := 0
	for _, stop := range r.stops {
		leg := f.from[before][stop]
		if leg == forbidden {
			r.broken++
		} else {
			r.cost += leg
		}
		r.legs, before = append(r.legs, leg), stop
	}
	for i, q := range f.capacities {
		r.loads[i] = 0
		for _, stop := range r.stops {
			r.loads[i] += int64(q.Demands[stop])
		}
	}
	for _, q := range f.gauges {
		r.broken += q.follow(r.stops)
		q.followBack(r.stops)
	}
	f.cost, f.broken = f.cost+r.cost, f.broken+r.broken
}

// keep makes the plan the one to revert to.
func (f *fleet) keep() {
	for _, r := range f.edited {
		r.edited = false
	}
	f.missing = f.missing[:0]
	for _, stop := range f.moved {
		if f.routeOf[stop] == nil && f.mandatory(stop) {
			f.missing = append(f.missing, stop)
		}
	}
	f.edited, f.moved = f.edited[:0], f.moved[:0]
}

func (f *fleet) revert() {
	for _, r := range f.edited {
		for _, stop := range r.visits() {
			f.place(stop, nil, 1)
		}
	}
	spare := f.routes[f.used()]
	f.routes = slices.DeleteFunc(f.routes[:f.used()], func(r *route) bool { return r.edited })
	for _, r := range f.edited {
		r.stops, r.kept, r.edited = r.kept, r.stops, false
		for _, stop := range r.visits() {
			f.place(stop, r, -1)
		}
		f.measure(r)
		if len(r.stops) > 1 {
			f.routes = append(f.routes, r)
		}
	}
	f.routes, f.edited, f.moved = append(f.routes, spare), f.edited[:0], f.moved[:0]
}

// faults weighs all that keeps the plan from being a solution. It returns 0 for nothing.
func (f *fleet) faults() int64 {
	total := int64(f.broken + max(f.fewest-f.used(), f.used()-f.most, 0))
	stops := f.moved // which include all that were missing
	if len(stops) == 0 {
		stops = f.missing
	}
	for _, stop := range stops {
		if f.routeOf[stop] == nil && f.mandatory(stop) {
			total += 1 + f.absence[stop]
		}
	}
	return total
}

// near returns a stop and the nearest others.
func (f *fleet) near(stop int) []int {
	const enough = 100
	if f.neighbours[stop] != nil {
		return f.neighbours[stop]
	}
	distance := func(other int) int64 { return min(f.from[stop][other], f.into[stop][other]) }
	var nearest []int
	for i := 1; i < f.size()-1; i++ {
		other := 1 + (stop-1+i)%(f.size()-1)
		if len(nearest) < enough || distance(other) < distance(nearest[enough-1]) {
			at := sort.Search(len(nearest), func(j int) bool { return distance(nearest[j]) > distance(other) })
			nearest = slices.Insert(nearest[:min(len(nearest), enough-1)], at, other)
		}
	}
	f.neighbours[stop] = append([]int{stop}, nearest...)
	return f.neighbours[stop]
}
