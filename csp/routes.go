package csp

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/whittle/whittle/internal/model/spec"
)

// maxStops keeps a matrix of legs, and the solver's copies of it, within some hundreds of megabytes.
const maxStops = 1 << 12

// maxRefusedStops is the most stops that still get placeholders when there are too many.
const maxRefusedStops = 1 << 20

// Routes are trips from a depot and back, which between them visit each stop once. The depot is
// stop 0, and its variables are constants. Any constraint may use the variables.
//
// Those of [Model.Routes] have any number of like vehicles. Those of a [Fleet] may have further
// depots, whose variables are those of a stop that is skipped.
type Routes struct {
	// Next is, by stop, the one that follows it: 0 at the end of a route, and the stop itself if it is skipped.
	Next []Var
	// Vehicle names each stop's route by the first stop on it. It is 0 for a stop that is skipped,
	// so two skipped stops count as having the same vehicle.
	Vehicle []Var
	// Used is the number of routes.
	Used Var

	name    string
	first   []Var         // by stop: whether a route begins there
	kind    []Var         // by stop
	usedOf  []Var         // by kind
	depots  []spec.Depots // by kind
	isDepot []bool        // by stop
	stopOf  map[Var]int   // for the variables of each stop, but for its successor only if it is optional
}

// Routes adds routes through the stops 1..stops-1, of which the optional ones may be skipped.
// There are at most 4,096 stops.
func (m *Model) Routes(name string, stops int, optional ...int) Routes {
	return m.newRoutes(name, stops, []spec.Depots{{}}, optional)
}

func (m *Model) newRoutes(name string, stops int, depots []spec.Depots, optional []int) Routes {
	if stops < 1 || stops > maxStops {
		m.fail(fmt.Errorf("routes %s: %d stops, but there must be 1 to %d, with the depot", name, stops, maxStops))
		return m.placeholderRoutes(name, stops)
	}
	r := Routes{name: name, depots: depots, isDepot: make([]bool, stops), stopOf: map[Var]int{}}
	r.isDepot[0] = true
	for _, d := range depots {
		r.isDepot[d.From], r.isDepot[d.To] = true, true
	}
	successors := []int{0}
	for stop, isDepot := range r.isDepot {
		if !isDepot {
			successors = append(successors, stop)
		}
	}
	all, skippable := Values(successors...), make([]bool, stops)
	for _, stop := range optional {
		if stop < 1 || stop >= stops {
			m.fail(fmt.Errorf("routes %s: the optional stop %d is not one of 1..%d", name, stop, stops-1))
			continue
		}
		skippable[stop] = true
	}
	for stop, isDepot := range r.isDepot {
		switch {
		case isDepot:
			r.Next = append(r.Next, m.Const(stop))
		case skippable[stop]:
			r.Next = append(r.Next, m.IntVar(fmt.Sprintf("%s.next[%d]", name, stop), all))
			r.stopOf[r.Next[stop]] = stop
		default:
			r.Next = append(r.Next, m.IntVar(fmt.Sprintf("%s.next[%d]", name, stop), all.Intersect(Union(Range(0, stop-1), Range(stop+1, stops)))))
		}
	}
	r.first = r.byStop(name+".first", 0, func(int) Domain { return boolean })
	r.Vehicle = r.byStop(name+".vehicle", 0, func(int) Domain { return all })
	r.tie(r.Vehicle)
	r.Used = m.IntVar(name+".used", Range(0, len(successors)-1))
	r.kind, r.usedOf = r.oneKind(), []Var{r.Used}
	m.Add(newBuiltin("Routes", spec.Routes{}, r.Next, r.first, r.Vehicle, []Var{r.Used}))
	return r
}

// placeholderRoutes lets the caller go on, as after any other mistake.
func (m *Model) placeholderRoutes(name string, stops int) Routes {
	none := slices.Repeat([]Var{m.Const(0)}, min(max(stops, 1), maxRefusedStops))
	return Routes{Next: none, Vehicle: slices.Clone(none), Used: none[0], name: name}
}

func (r Routes) model() *Model { return r.Next[0].model }

func (r Routes) oneKind() []Var { return slices.Repeat([]Var{r.model().Const(0)}, len(r.Next)) }

func (r Routes) isOptional(stop int) bool { return stop != 0 && r.stopOf[r.Next[stop]] != 0 }

func (r Routes) byStop(name string, atDepot int, domain func(stop int) Domain) []Var {
	m, vars := r.model(), make([]Var, len(r.Next))
	for stop := range vars {
		if r.isDepot[stop] {
			vars[stop] = m.Const(atDepot)
			continue
		}
		vars[stop] = m.IntVar(fmt.Sprintf("%s[%d]", name, stop), domain(stop))
	}
	return vars
}

// tie records variables that tell how each stop is served, so that a rule on them can be excused. Costs do not.
func (r Routes) tie(byStop []Var) {
	for stop := range r.stops {
		r.stopOf[byStop[stop]] = stop
	}
}

// stops yields those that are not depots.
func (r Routes) stops(yield func(int) bool) {
	for stop, isDepot := range r.isDepot {
		if !isDepot && !yield(stop) {
			return
		}
	}
}

// Cost returns the sum of costs[i][j] over every leg from a stop i to a stop j. For a stop i
// that is skipped, it counts costs[i][i].
func (r Routes) Cost(costs [][]int) Expr {
	if err := r.checkMatrix(costs); err != nil {
		return Expr{mistake: fmt.Errorf("costs of routes %s: %w", r.name, err)}
	}
	if !allSame(r.depots) {
		total := r.fares(cloneMatrix(costs), slices.Repeat([]int{1}, len(r.depots)))
		for stop := range r.stops {
			if r.isOptional(stop) {
				total = total.Add(int64(costs[stop][stop]), r.Next[stop].Eq(stop))
			}
		}
		return total
	}
	legs := r.byStop(r.name+".leg", 0, func(stop int) Domain { return Range(slices.Min(costs[stop]), slices.Max(costs[stop])) })
	var total Expr
	for stop := range r.stops {
		row := slices.Clone(costs[stop])
		row[0] = row[r.depots[0].To]
		r.model().Add(newBuiltin("Element", spec.Element{Values: row, ByBounds: true}, []Var{r.Next[stop], legs[stop]}))
		total = total.Plus(1, legs[stop]).Plus(int64(costs[r.depots[0].From][stop]), r.first[stop])
	}
	return total
}

// fares returns the sum of the legs' lengths, each at the rate of its kind of vehicle. It keeps the lengths.
func (r Routes) fares(lengths [][]int, rates []int) (total Expr) {
	rate := int64(slices.Max(rates))
	fares := r.byStop(r.name+".fare", 0, func(stop int) Domain {
		var least, most int64 // on the way there
		for _, d := range r.depots {
			least, most = min(least, int64(lengths[d.From][stop])), max(most, int64(lengths[d.From][stop]))
		}
		least, most = rate*min(least+int64(slices.Min(lengths[stop])), 0), rate*max(most+int64(slices.Max(lengths[stop])), 0)
		if !inRange(least) || !inRange(most) {
			total.mistake = fmt.Errorf("costs of routes %s: the legs at stop %d may cost %d, but %w", r.name, stop, max(most, -least), errOutOfRange)
			return boolean
		}
		return Range(int(least), int(most))
	})
	for stop := range r.stops {
		fare := spec.Fare{Stop: stop, Lengths: lengths, Depots: r.depots, Rates: rates}
		r.model().Add(newBuiltin("Fare", fare, []Var{r.Next[stop], r.first[stop], r.kind[stop], fares[stop]}))
		total = total.Plus(1, fares[stop])
	}
	return total
}

// Load adds a load that is 0 as a vehicle sets out, grows by the demand of each stop that it
// visits, and stays within 0..capacity. A demand may be negative, and the depot's is not read.
// It returns the load on leaving each stop. That of a skipped stop means nothing: see [Routes.IfServed].
// A conflict blames it by its name.
func (r Routes) Load(name string, demands []int, capacity int) []Var {
	return r.load(name, demands, slices.Repeat([]int{capacity}, max(len(r.depots), 1)))
}

func (r Routes) load(name string, demands, capacities []int) []Var {
	err := r.checkRow("demands", demands)
	for _, capacity := range capacities {
		if err == nil && (capacity < 0 || !inRange(int64(capacity))) {
			err = fmt.Errorf("the capacity %d is not within 0..%d", capacity, MaxValue)
		}
	}
	if err != nil {
		return r.refuse(name, err)
	}
	along, largest := spec.Along{Demands: make([]int, len(demands))}, slices.Max(capacities)
	for stop := range r.stops {
		along.Demands[stop] = demands[stop]
	}
	for _, capacity := range capacities {
		along.Limits = append(along.Limits, spec.Limits{End: capacity})
	}
	at, rule := r.along("Load", name, along, func(stop int) Domain { return Range(min(max(demands[stop], 0), largest), largest) })
	if largest > 0 && !along.Falls() {
		rule = And(rule, r.room(along.Demands, capacities))
	}
	r.model().Add(Named(name, rule))
	return at
}

// room states how many routes a load needs, which the solver would be slow to prove.
func (r Routes) room(demands, capacities []int) Constraint {
	var total int64
	for stop := range r.stops {
		if !r.isOptional(stop) {
			total += int64(demands[stop])
		}
	}
	largest := int64(slices.Max(capacities))
	enough := r.Used.Ge(int(min((total+largest-1)/largest, maxStops)))
	if allSame(capacities) {
		return enough
	}
	return And(enough, WeightedSum(capacities, r.usedOf).Ge(total))
}

// Time adds a time at which each stop is served, which lies in its window. A stop j that follows
// a stop i is served at least travel[i][j] later, so that includes the time spent at i. Vehicles
// set out no earlier than the depot's window begins, and are back when it ends.
// It returns the time of each stop. That of a skipped stop lies in the window, but means
// nothing: see [Routes.IfServed]. A conflict blames the travel by its name, and each window apart.
func (r Routes) Time(name string, travel [][]int, windows []Domain) []Var {
	err := r.checkMatrix(travel)
	switch empty := slices.IndexFunc(windows, func(d Domain) bool { return d.Size() == 0 }); {
	case err != nil:
	case len(windows) != len(r.Next):
		err = fmt.Errorf("%d windows for %d stops", len(windows), len(r.Next))
	case empty >= 0:
		err = fmt.Errorf("the window of stop %d is empty", empty)
	default:
		err = checkValues([]int{Union(windows...).Min(), Union(windows...).Max()})
	}
	if err != nil {
		return r.refuse(name, err)
	}
	along := spec.Along{Travel: cloneMatrix(travel), Waits: true}
	for _, d := range r.depots {
		along.Limits = append(along.Limits, spec.Limits{Depots: d, Start: windows[d.From].Min(), End: windows[d.To].Max()})
	}
	return r.time(name, along, windows, func(stop int) string { return fmt.Sprintf("window of %s[%d]", name, stop) })
}

// time keeps the windows out of the variables' domains, where no conflict could blame them.
func (r Routes) time(name string, along spec.Along, windows []Domain, windowName func(stop int) string) []Var {
	day := r.day(along, windows)
	at, rule := r.along("Time", name, along, func(int) Domain { return day })
	r.model().Add(Named(name, rule))
	for stop := range r.stops {
		if windows[stop].Size() < day.Size() {
			r.model().add(Named(windowName(stop), In(at[stop], windows[stop])))
		}
	}
	return at
}

// day spans the windows. Of a depot's it has no more than a route could use, since one
// that stands for any time would leave no room for sums and views of the times.
func (r Routes) day(along spec.Along, windows []Domain) Domain {
	all := Union(windows...)
	var longest int64
	for _, row := range along.Travel {
		longest += int64(max(slices.Max(row), -slices.Min(row)))
	}
	first, last := int64(all.Max()), int64(all.Min())
	for _, l := range along.Limits {
		first, last = min(first, int64(l.End)), max(last, int64(l.Start))
	}
	for stop := range r.stops {
		first, last = min(first, int64(windows[stop].Min())), max(last, int64(windows[stop].Max()))
	}
	return Range(int(max(first-longest, int64(all.Min()))), int(min(last+longest, int64(all.Max()))))
}

// along adds the variables of a quantity, and returns them with its constraint.
func (r Routes) along(what, name string, along spec.Along, domain func(stop int) Domain) ([]Var, Constraint) {
	earliest := slices.MinFunc(along.Limits, func(a, b spec.Limits) int { return cmp.Compare(a.Start, b.Start) })
	at, kind := r.byStop(name, earliest.Start, domain), r.kind
	if allSame(along.Limits) {
		along.Limits, kind = along.Limits[:1], r.oneKind()
	}
	along.Reach = r.reach(&along)
	r.tie(at)
	r.markIfSkipped(at)
	return at, newBuiltin(what, along, r.Next, r.first, kind, at)
}

// markIfSkipped keeps the values at skipped stops from multiplying solutions.
func (r Routes) markIfSkipped(byStop []Var) {
	for stop := range r.stops {
		if r.isOptional(stop) {
			r.model().markAuxiliary(r.Next[stop].Ne(stop), byStop[stop])
		}
	}
}

func allSame[T comparable](items []T) bool {
	return !slices.ContainsFunc(items, func(item T) bool { return item != items[0] })
}

func cloneMatrix(matrix [][]int) [][]int {
	rows := make([][]int, len(matrix))
	for i, row := range matrix {
		rows[i] = slices.Clone(row)
	}
	return rows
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
