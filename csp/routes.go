package csp

import (
	"fmt"
	"slices"

	"github.com/whittle/whittle/internal/model/spec"
)

// maxStops keeps a matrix of legs, and the solver's copies of it, within some hundreds of megabytes.
const maxStops = 1 << 12

// maxRefusedStops is the most stops that still get placeholders when there are too many.
const maxRefusedStops = 1 << 20

// Routes are the trips of any number of like vehicles, each from a depot and back, which
// between them visit each stop once. The depot is stop 0, and its variables are constants.
// Any constraint may use the variables.
type Routes struct {
	// Next is, by stop, the one that follows it: 0 at the end of a route, and the stop itself if it is skipped.
	Next []Var
	// Vehicle names each stop's route by the first stop on it. It is 0 for a stop that is skipped,
	// so two skipped stops count as having the same vehicle.
	Vehicle []Var
	// Used is the number of routes.
	Used Var

	name  string
	first []Var // by stop: whether a route begins there
}

// Routes adds routes through the stops 1..stops-1, of which the optional ones may be skipped.
// There are at most 4,096 stops.
func (m *Model) Routes(name string, stops int, optional ...int) Routes {
	if stops < 1 || stops > maxStops {
		m.fail(fmt.Errorf("routes %s: %d stops, but there must be 1 to %d, with the depot", name, stops, maxStops))
		// The caller can go on with these, as after any other mistake.
		none := slices.Repeat([]Var{m.Const(0)}, min(max(stops, 1), maxRefusedStops))
		return Routes{Next: none, Vehicle: slices.Clone(none), Used: none[0], name: name}
	}
	skippable := make([]bool, stops)
	for _, stop := range optional {
		if stop < 1 || stop >= stops {
			m.fail(fmt.Errorf("routes %s: the optional stop %d is not one of 1..%d", name, stop, stops-1))
			continue
		}
		skippable[stop] = true
	}
	r, all := Routes{name: name}, Range(0, stops-1)
	r.Next = m.byStop(name+".next", stops, 0, func(stop int) Domain {
		if skippable[stop] {
			return all
		}
		return Union(Range(0, stop-1), Range(stop+1, stops-1))
	})
	r.first = m.byStop(name+".first", stops, 0, func(int) Domain { return boolean })
	r.Vehicle = m.byStop(name+".vehicle", stops, 0, func(int) Domain { return all })
	r.Used = m.IntVar(name+".used", all)
	m.Add(newBuiltin("Routes", spec.Routes{}, r.Next, r.first, r.Vehicle, []Var{r.Used}))
	return r
}

func (m *Model) byStop(name string, stops, atDepot int, domain func(stop int) Domain) []Var {
	vars := []Var{m.Const(atDepot)}
	for stop := 1; stop < stops; stop++ {
		vars = append(vars, m.IntVar(fmt.Sprintf("%s[%d]", name, stop), domain(stop)))
	}
	return vars
}

// Cost returns the sum of costs[i][j] over every leg from a stop i to a stop j. For a stop i
// that is skipped, it counts costs[i][i].
func (r Routes) Cost(costs [][]int) Expr {
	if err := r.checkMatrix(costs); err != nil {
		return Expr{mistake: fmt.Errorf("costs of routes %s: %w", r.name, err)}
	}
	m := r.Used.model
	legs := m.byStop(r.name+".leg", len(r.Next), 0, func(stop int) Domain { return Range(slices.Min(costs[stop]), slices.Max(costs[stop])) })
	var total Expr
	for stop := 1; stop < len(legs); stop++ {
		m.Add(newBuiltin("Element", spec.Element{Values: slices.Clone(costs[stop]), ByBounds: true}, []Var{r.Next[stop], legs[stop]}))
		total = total.Plus(1, legs[stop]).Plus(int64(costs[0][stop]), r.first[stop])
	}
	return total
}

// Load adds a load that is 0 as a vehicle sets out, grows by the demand of each stop that it
// visits, and stays within 0..capacity. A demand may be negative, and the depot's is not read.
// It returns the load on leaving each stop. That of a skipped stop means nothing, but other constraints still bind it.
func (r Routes) Load(name string, demands []int, capacity int) []Var {
	err := r.checkRow("demands", demands)
	if err == nil && (capacity < 0 || !inRange(int64(capacity))) {
		err = fmt.Errorf("the capacity %d is not within 0..%d", capacity, MaxValue)
	}
	if err != nil {
		return r.refuse(name, err)
	}
	along := spec.Along{Demands: slices.Clone(demands), End: capacity}
	along.Demands[0] = 0
	r.requireRoom(name, along)
	return r.add("Load", name, along, func(stop int) Domain { return Range(min(max(demands[stop], 0), capacity), capacity) })
}

// requireRoom states how many routes a load needs, which the solver would be slow to prove.
func (r Routes) requireRoom(name string, load spec.Along) {
	if load.End == 0 || slices.Min(load.Demands) < 0 {
		return
	}
	var total int64
	for stop, next := range r.Next {
		if !next.Domain().Contains(stop) {
			total += int64(load.Demands[stop])
		}
	}
	needed := min((total+int64(load.End)-1)/int64(load.End), maxStops)
	r.Used.model.Add(Named("room for all of "+name, r.Used.Ge(int(needed))))
}

// Time adds a time at which each stop is served, which lies in its window. A stop j that follows
// a stop i is served at least travel[i][j] later, so that includes the time spent at i. Vehicles
// set out no earlier than the depot's window begins, and are back when it ends.
// It returns the time of each stop. That of a skipped stop means nothing, but it lies in
// the window, and other constraints still bind it.
func (r Routes) Time(name string, travel [][]int, windows []Domain) []Var {
	err := r.checkMatrix(travel)
	switch empty := slices.IndexFunc(windows, func(d Domain) bool { return d.Size() == 0 }); {
	case err != nil:
	case len(windows) != len(r.Next):
		err = fmt.Errorf("%d windows for %d stops", len(windows), len(r.Next))
	case empty >= 0:
		err = fmt.Errorf("the window of stop %d is empty", empty)
	default:
		err = checkValues([]int{windows[0].Min(), windows[0].Max()})
	}
	if err != nil {
		return r.refuse(name, err)
	}
	along := spec.Along{Start: windows[0].Min(), End: windows[0].Max()}
	for _, row := range travel {
		along.Travel = append(along.Travel, slices.Clone(row))
	}
	return r.add("Time", name, along, func(stop int) Domain { return windows[stop] })
}

func (r Routes) add(kind, name string, along spec.Along, window func(stop int) Domain) []Var {
	m := r.Used.model
	at := m.byStop(name, len(r.Next), along.Start, window)
	m.Add(newBuiltin(kind, along, r.Next, r.first, at))
	for stop := 1; stop < len(at); stop++ {
		if r.Next[stop].Domain().Contains(stop) {
			m.markAuxiliary(r.Next[stop].Ne(stop), at[stop])
		}
	}
	return at
}

// refuse records a mistake, and returns variables that the caller can go on with.
func (r Routes) refuse(name string, err error) []Var {
	if m := r.Used.model; m != nil {
		m.fail(fmt.Errorf("%s along routes %s: %w", name, r.name, err))
	}
	return slices.Clone(r.Next)
}

func (r Routes) checkMatrix(matrix [][]int) error {
	if len(matrix) != len(r.Next) || len(matrix) == 0 {
		return fmt.Errorf("%d rows for %d stops", len(matrix), len(r.Next))
	}
	for i, row := range matrix {
		if err := r.checkRow("values", row); err != nil {
			return fmt.Errorf("row %d: %w", i, err)
		}
	}
	return nil
}

func (r Routes) checkRow(what string, row []int) error {
	if len(row) != len(r.first) || len(row) != len(r.Next) || len(row) == 0 || r.Used.model == nil {
		return fmt.Errorf("%d %s for %d stops", len(row), what, len(r.first))
	}
	return checkValues(row)
}

func checkValues(values []int) error {
	if slices.ContainsFunc(values, func(v int) bool { return !inRange(int64(v)) }) {
		return errOutOfRange
	}
	return nil
}

// Routes returns the stops of each route in order, without the depot. It returns
// nil if s does not cover r.
func (s Solution) Routes(r Routes) [][]int {
	var routes [][]int
	for first, begins := range r.first {
		if s.Value(begins) != 1 {
			continue
		}
		var route []int
		for stop := first; 0 < stop && stop < len(r.Next) && len(route) < len(r.Next); stop = s.Value(r.Next[stop]) {
			route = append(route, stop)
		}
		routes = append(routes, route)
	}
	return routes
}
