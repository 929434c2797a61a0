package route

import (
	"slices"

	"github.com/whittle/whittle/csp"
)

// From routes to the values of the model's variables.

type setter func(x csp.Var, value int64)

// plan appends the routes, one after another.
func (f *fleet) plan(stops []int) []int {
	for _, r := range f.routes[:f.used()] {
		stops = append(stops, r.stops...)
	}
	return stops
}

// writePlan sets every variable for a plan, which need not be the current one.
func (f *fleet) writePlan(plan []int, set setter) {
	for stop := 1; stop < f.size(); stop++ {
		f.writeStop(stop, stop, 0, set)
	}
	var used int64
	for ; len(plan) > 0; used++ {
		stops := plan[:slices.Index(plan, 0)+1]
		f.follow(stops)
		for at, stop := range stops[:len(stops)-1] {
			f.writeStop(stop, stops[at+1], stops[0], set)
		}
		plan = plan[len(stops):]
	}
	set(f.vars.Used, used)
	for _, r := range f.routes {
		f.follow(r.stops)
	}
}

// writeWatched sets the variables of those stops of a route that other constraints read.
func (f *fleet) writeWatched(stops []int, set setter) {
	followed := false
	for at, stop := range stops[:len(stops)-1] {
		if f.watched[stop] == unwatched {
			continue
		}
		if !followed {
			f.follow(stops)
			followed = true
		}
		f.writeStop(stop, stops[at+1], stops[0], set)
	}
}

func (f *fleet) follow(stops []int) {
	for _, q := range f.quantities {
		q.follow(stops)
	}
}

func (f *fleet) writeStop(stop, next, vehicle int, set setter) {
	first := int64(0)
	if vehicle == stop {
		first = 1
	}
	set(f.vars.Next[stop], int64(next))
	set(f.vars.First[stop], first)
	set(f.vars.Vehicle[stop], int64(vehicle))
	for _, leg := range f.legCosts[stop] {
		set(leg.x, int64(leg.values[next]))
	}
	for _, q := range f.quantities {
		if next == stop {
			set(q.vars[stop], q.windows[stop].lo)
		} else {
			set(q.vars[stop], q.at[stop])
		}
	}
}
