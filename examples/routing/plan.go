package main

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/examples/internal/demo"
	"github.com/whittle/whittle/examples/internal/vrp"
)

type plan struct {
	problem
	trips []csp.Trip
	cost  int64
}

func (p plan) vehicle(t csp.Trip) vrp.Vehicle { return p.Vehicles[p.alike[t.Kind][0]] }

// Objections rule out the routes that keep a limit only in the model's whole numbers.
func (p plan) Objections() (objections []csp.Constraint) {
	for _, t := range p.trips {
		if p.Allows(p.vehicle(t), t.Stops) {
			continue
		}
		first := t.Stops[0]
		changes := []csp.Literal{p.vars.Vehicle[first].Ne(first), p.vars.Kind[first].Ne(t.Kind)}
		for i, next := range slices.Concat(t.Stops[1:], []int{0}) {
			changes = append(changes, p.vars.Next[t.Stops[i]].Ne(next))
		}
		objections = append(objections, csp.Clause(changes...))
	}
	return objections
}

// routes returns the stops by vehicle, up to the last that is used.
func (p plan) routes() (routes [][]int) {
	used := make([]int, len(p.alike))
	for _, t := range p.trips {
		vehicle := p.alike[t.Kind][used[t.Kind]]
		routes = append(routes, make([][]int, max(vehicle+1-len(routes), 0))...)
		routes[vehicle] = t.Stops
		used[t.Kind]++
	}
	return routes
}

func (p plan) String() string {
	var text strings.Builder
	if p.CostScale != 1 {
		fmt.Fprintf(&text, "lengths are the file's times %.0f\n", p.CostScale)
	}
	if p.PriceScale() != 1 {
		fmt.Fprintf(&text, "costs are the file's times %.0f\n", p.CostScale*p.PriceScale())
	}
	if p.FewestFirst {
		fmt.Fprintf(&text, "vehicles count first, as %d each\n", p.vehiclePrice())
	}
	for i, route := range p.routes() {
		if len(route) == 0 {
			continue
		}
		fmt.Fprintf(&text, "route %d:", i+1)
		depot := p.Vehicles[i].Depot
		load, peak, length, before := 0, 0, 0, depot
		for _, stop := range route {
			fmt.Fprint(&text, " ", p.Stops[stop].Name)
			load, length, before = load+p.Stops[stop].Demand, length+p.Costs[before][stop], stop
			peak = max(peak, load)
		}
		fmt.Fprintf(&text, " (load %d, length %d)\n", peak, length+p.Costs[before][depot])
	}
	return text.String()
}

// Sol has a line for each vehicle, with the places counted from 0, as VRPLIB's solutions do. The cost is in the file's unit.
func (p plan) Sol() string {
	var text strings.Builder
	for i, route := range p.routes() {
		fmt.Fprintf(&text, "Route #%d:", i+1)
		for _, stop := range route {
			fmt.Fprint(&text, " ", p.Stops[stop].Name-p.FirstName)
		}
		text.WriteString("\n")
	}
	return fmt.Sprintf("%sCost: %s\n", &text, strconv.FormatFloat(float64(p.cost)/(p.CostScale*p.PriceScale()), 'f', -1, 64))
}

type point struct{ x, y float64 }

// SVG draws a map, with north at the top. The legs from and to the depot are faint, since they would hide the rest.
func (p plan) SVG() string {
	const size, margin = 800, 20
	places := p.fit(size-2*margin, margin)
	var svg strings.Builder
	fmt.Fprintf(&svg, `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %d %[1]d"><rect width="100%%" height="100%%" fill="white"/>`+"\n", size)
	line := func(style string, stops ...int) {
		fmt.Fprintf(&svg, `<polyline fill="none" %s points="`, style)
		for _, stop := range stops {
			fmt.Fprintf(&svg, "%.1f,%.1f ", places[stop].x, places[stop].y)
		}
		svg.WriteString("\"/>\n")
	}
	for i, route := range p.routes() {
		if len(route) == 0 {
			continue
		}
		fmt.Fprintf(&svg, `<g stroke="%s" fill="%[1]s">`+"\n", demo.Colour(i))
		line(`stroke-dasharray="4" opacity="0.5"`, route[len(route)-1], p.Vehicles[i].Depot, route[0])
		line(`stroke-width="2"`, route...)
		for _, stop := range route {
			fmt.Fprintf(&svg, `<circle cx="%.1f" cy="%.1f" r="3"><title>stop %d, route %d</title></circle>`+"\n", places[stop].x, places[stop].y, p.Stops[stop].Name, i+1)
		}
		svg.WriteString("</g>\n")
	}
	for _, depot := range places[:p.Depots] {
		fmt.Fprintf(&svg, `<rect x="%.1f" y="%.1f" width="12" height="12"><title>depot</title></rect>`+"\n", depot.x-6, depot.y-6)
	}
	return svg.String() + "</svg>\n"
}

// fit returns the stops' places within a square. Without coordinates, they lie round the depot in the order of the routes.
func (p plan) fit(size, margin float64) []point {
	places := make([]point, len(p.Stops))
	for i, stop := range p.Stops {
		places[i] = point{stop.Place.X, stop.Place.Y}
	}
	if !p.Mapped {
		for i, stop := range slices.Concat(p.routes()...) {
			places[stop].y, places[stop].x = math.Sincos(2 * math.Pi * float64(i) / float64(len(places)-1))
		}
	}
	least, most := places[0], places[0]
	for _, at := range places {
		least, most = point{min(least.x, at.x), min(least.y, at.y)}, point{max(most.x, at.x), max(most.y, at.y)}
	}
	scale := size / max(most.x-least.x, most.y-least.y, 1)
	for i, at := range places {
		places[i] = point{margin + scale*(at.x-least.x), margin + scale*(most.y-at.y)}
	}
	return places
}
