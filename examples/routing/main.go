// Routing plans the cheapest trips from depots that serve the customers, within the file's limits:
// on each vehicle's load, on its route's length and duration, and on the time at each stop.
//
//	go run ./examples/routing [-time 10s] [-svg map.svg] [-sol plan.sol] [FILE]
//
// FILE is in the format of VRPLIB or TSPLIB, of Solomon, or of Li and Lim.
package main

import (
	"fmt"
	"math"
	"slices"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/examples/internal/demo"
	"github.com/whittle/whittle/examples/internal/vrp"
)

// A problem is an instance with its model.
type problem struct {
	vrp.Instance
	model *csp.Model
	vars  csp.Plan
	alike [][]int // by kind: its vehicles
}

func newProblem(in vrp.Instance) problem {
	p := problem{Instance: in, model: csp.NewModel()}
	kindOf := map[string]int{}
	for i, v := range in.Vehicles {
		kind, seen := kindOf[fmt.Sprint(v)]
		if !seen {
			kind, kindOf[fmt.Sprint(v)] = len(p.alike), len(p.alike)
			p.alike = append(p.alike, nil)
		}
		p.alike[kind] = append(p.alike[kind], i)
	}
	odometer, clock := vrp.Clock{Steps: in.Costs}, vrp.Clock{}
	if lengths := p.limits(func(v vrp.Vehicle) float64 { return v.MaxLength }); lengths != nil {
		odometer = in.Clock(in.Length, lengths...)
	}
	if durations := p.limits(func(v vrp.Vehicle) float64 { return v.MaxDuration }); durations != nil || in.Timed {
		clock = in.Clock(in.Work, durations...)
	}
	scale := in.PriceScale()
	price := func(v float64) int { return int(math.Round(v * scale)) }

	var kinds []csp.VehicleKind
	for _, alike := range p.alike {
		v := in.Vehicles[alike[0]]
		kinds = append(kinds, csp.VehicleKind{
			Count: len(alike), Start: v.Depot, End: v.Depot, Capacity: []int{int(min(v.Capacity, csp.MaxValue))}, Serves: v.Serves,
			FixedCost: price(v.FixedCost * in.CostScale), DistanceCost: price(v.DistanceCost),
			MaxLength: odometer.Limit(v.MaxLength), MaxDuration: clock.Limit(v.MaxDuration),
		})
	}
	for depot := range in.Depots { // one without vehicles is still no customer
		if !slices.ContainsFunc(kinds, func(k csp.VehicleKind) bool { return k.Start == depot }) {
			kinds = append(kinds, csp.VehicleKind{Start: depot, End: depot, Capacity: []int{0}})
		}
	}
	fleet := p.model.Fleet("fleet", odometer.Steps, kinds...)
	fleet.Costs(in.Costs)
	if !slices.ContainsFunc(kinds, func(k csp.VehicleKind) bool { return k.DistanceCost > 0 }) { // which Fleet would take for 1
		fleet.Costs(slices.Repeat([][]int{make([]int, len(in.Stops))}, len(in.Stops)))
	}
	if clock.Steps != nil {
		fleet.Travel(clock.Steps)
	}
	demands := make([]int, len(in.Stops))
	for i, stop := range in.Stops {
		demands[i] = stop.Demand
		if in.Timed {
			fleet.Window(i, csp.Range(clock.Down(stop.Ready), clock.Down(stop.Due)))
		}
		if stop.Prize > 0 && i >= in.Depots {
			fleet.Optional(i, price(stop.Prize*in.CostScale))
		}
	}
	fleet.Load("load", demands)
	for _, pair := range in.Pairs {
		fleet.Pair(pair[0], pair[1])
	}
	p.vars = fleet.Plan()
	if in.MaxWork != vrp.Unlimited {
		work := in.Clock(in.Work, in.MaxWork)
		p.vars.Time("work", work.Steps, slices.Repeat([]csp.Domain{csp.Range(0, work.Down(in.MaxWork))}, len(in.Stops)))
	}
	p.model.MinimizeSum(p.vars.Total.Plus(p.vehiclePrice(), p.vars.Used))
	return p
}

// limits returns one for each kind, or nil if none has any.
func (p problem) limits(of func(vrp.Vehicle) float64) (limits []float64) {
	for _, alike := range p.alike {
		limits = append(limits, of(p.Vehicles[alike[0]]))
	}
	if slices.Min(limits) == vrp.Unlimited {
		return nil
	}
	return limits
}

// vehiclePrice returns, if vehicles count first, a power of ten that no plan's legs cost.
func (p problem) vehiclePrice() int64 {
	if !p.FewestFirst {
		return 0
	}
	most := 1.0
	for stop, row := range p.Costs {
		most += float64(slices.Max(row) + p.Costs[0][stop])
	}
	return int64(math.Pow10(int(math.Ceil(math.Log10(most)))))
}

var example = demo.Example[vrp.Instance, plan]{
	Sample: sample,
	Read:   vrp.Read,
	Model: func(in vrp.Instance) (*csp.Model, func(csp.Solution) plan) {
		p := newProblem(in)
		return p.model, func(s csp.Solution) plan { return plan{p, s.Trips(p.vars), s.Sum(p.vars.Total)} }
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
