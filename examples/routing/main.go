// Routing plans the shortest trips from a depot that serve every customer, within the
// file's limits: on load, on a route's length and duration, and on the time at each stop.
//
//	go run ./examples/routing [-time 10s] [-svg map.svg] [FILE]
//
// FILE is in the format of VRPLIB or TSPLIB, or in Solomon's.
package main

import (
	"slices"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/examples/internal/demo"
	"github.com/whittle/whittle/examples/internal/vrp"
)

func model(in vrp.Instance) (*csp.Model, csp.Routes) {
	m, vehicles := csp.NewModel(), in.Vehicles
	routes := m.Routes("routes", len(in.Stops))
	if vehicles.Count != vrp.Unlimited {
		m.Add(routes.Used.Le(int(vehicles.Count)))
	}
	if vehicles.Capacity != vrp.Unlimited {
		var demands []int
		for _, stop := range in.Stops {
			demands = append(demands, stop.Demand)
		}
		routes.Load("load", demands, int(vehicles.Capacity))
	}
	limit := func(name string, step func(from, to int) float64, most float64) {
		if most != vrp.Unlimited {
			clock := in.Clock(step, most)
			routes.Time(name, clock.Steps, slices.Repeat([]csp.Domain{csp.Range(0, clock.Down(most))}, len(in.Stops)))
		}
	}
	limit("length", in.Length, vehicles.MaxLength)
	limit("work", in.Work, min(vehicles.MaxWork, vehicles.MaxDuration))
	if in.Timed {
		keepTime(m, routes, in)
	}
	m.MinimizeSum(routes.Cost(in.Costs))
	return m, routes
}

// keepTime serves each stop in its window. Vehicles may then wait, which counts towards a route's duration.
func keepTime(m *csp.Model, routes csp.Routes, in vrp.Instance) {
	depot := in.Stops[0]
	longest := min(in.Vehicles.MaxDuration, depot.Due)
	clock := in.Clock(in.Work, longest)
	var windows []csp.Domain
	for _, stop := range in.Stops {
		windows = append(windows, csp.Range(clock.Down(stop.Ready), clock.Down(stop.Due)))
	}
	times := routes.Time("time", clock.Steps, windows)
	if longest >= depot.Due-depot.Ready {
		return
	}
	departures := make([]csp.Var, len(times)) // of a route that begins with the stop
	for stop, time := range times {
		departures[stop] = time.Plus(-clock.Steps[0][stop])
	}
	for stop := 1; stop < len(times); stop++ {
		departure := m.IntVar("departure", csp.Range(windows[0].Min(), windows[0].Max()))
		m.Add(csp.ElementVar(departures, routes.Vehicle[stop], departure))
		m.Add(csp.Implies(routes.Next[stop].Eq(0), csp.Sum(times[stop], departure.Neg()).Le(int64(clock.Up(longest)-clock.Steps[stop][0]))))
	}
}

var example = demo.Example[vrp.Instance, plan]{
	Sample: sample,
	Read:   vrp.Read,
	Model: func(in vrp.Instance) (*csp.Model, func(csp.Solution) plan) {
		m, routes := model(in)
		return m, func(s csp.Solution) plan { return plan{in, routes, s.Routes(routes)} }
	},
}

func main() { example.Main() }

const sample = `NAME : bakery
DIMENSION : 13
EDGE_WEIGHT_TYPE : EUC_2D
CAPACITY : 20
NODE_COORD_SECTION
1 50 50
2 12 81
3 27 93
4 38 72
5 66 88
6 85 76
7 93 55
8 74 41
9 88 17
10 57 9
11 35 26
12 9 18
13 16 49
DEMAND_SECTION
1 0
2 4
3 7
4 3
5 6
6 5
7 8
8 2
9 6
10 4
11 5
12 3
13 4
DEPOT_SECTION
1
-1
`
