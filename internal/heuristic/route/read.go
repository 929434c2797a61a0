package route

import (
	"math"
	"slices"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/heuristic/anneal"
	"github.com/whittle/whittle/internal/heuristic/evaluator"
	"github.com/whittle/whittle/internal/model/spec"
)

// A reader divides a problem between the fleets and the evaluator. This file reads the routes
// and their vehicles, read_quantity.go what grows along them, read_timetable.go what ties their times, and read_cost.go the objective.
type reader struct {
	*router
	*anneal.Unread
	uses []int // by variable: the constraints that have it
}

// newRouter makes a first plan. It returns nil if there are no routes, if there is too much to search, or if it is stopped.
func newRouter(search *anneal.Search) anneal.Moves {
	u, ok := search.Divide(search.Task.Model.Domains)
	if !ok {
		return nil
	}
	s := &router{Search: search, owners: make([]owner, len(u.Domains)), scale: 1, finder: finder{random: search.Random}}
	r := reader{s, u, make([]int, len(u.Domains))}
	for _, c := range u.Constraints {
		for _, x := range c.Scope() {
			r.uses[x.Index()]++
		}
	}
	for _, read := range []func(csp.Constraint) bool{r.readRoutes, r.readCircuit, r.readKinds, r.readQuantity, r.readDuration, r.readFare, r.readLookup, r.readDelay, r.readLapse} {
		r.Take(read)
	}
	if len(s.fleets) == 0 {
		return nil
	}
	r.readPairs()
	r.Take(r.readLink)
	r.readFinishes()
	r.readCost()
	for _, f := range s.fleets {
		r.keepToDomains(f)
		f.sortQuantities()
		f.transpose()
	}
	if s.Stopped() || !s.Evaluate(u, evaluator.List{Drives: func(x int) bool { return s.owners[x].fleet != nil }}) {
		return nil
	}
	s.watch()
	s.best = make([]listing, len(s.fleets))
	s.construct()
	return s
}

// isConstant reports whether a variable may stand in many places. It is then no stop's own.
func isConstant(x csp.Var) bool { return x.Domain().Size() == 1 }

// claim gives the stops their variables in some lists, and the fleet some more. It
// reports false, and claims none, unless each that is not a constant is free and comes once.
func (r *reader) claim(f *fleet, stops []int, lists [][]csp.Var, more ...csp.Var) bool {
	claims, ok := map[int]owner{}, true
	add := func(x csp.Var, stop int) {
		if !isConstant(x) {
			ok = ok && r.owners[x.Index()].fleet == nil && claims[x.Index()].fleet == nil
			claims[x.Index()] = owner{fleet: f, stop: stop}
		}
	}
	for _, list := range lists {
		for _, stop := range stops {
			add(list[stop], stop)
		}
	}
	for _, x := range more {
		add(x, 0)
	}
	for x, o := range claims {
		if ok {
			r.owners[x] = o
		}
	}
	return ok
}

// claimOne gives a stop a variable that is not a constant.
func (r *reader) claimOne(f *fleet, stop int, x csp.Var) bool {
	free := r.owners[x.Index()].fleet == nil && !isConstant(x)
	if free {
		r.owners[x.Index()] = owner{fleet: f, stop: stop}
	}
	return free
}

func (r *reader) markOfRoute(f *fleet, byStop []csp.Var) {
	for _, stop := range f.stops {
		r.owners[byStop[stop].Index()].isOfRoute = true
	}
}

func is(x csp.Var, value int) bool { return isConstant(x) && x.Domain().Min() == value }

func (r *reader) readRoutes(c csp.Constraint) bool {
	if _, ok := spec.Of(c).(spec.Routes); !ok {
		return false
	}
	v := spec.FleetOf(c.Scope())
	f := &fleet{variables: variables{Fleet: v}}
	for stop := 1; stop < f.size(); stop++ {
		switch {
		case is(v.Next[stop], stop) && is(v.First[stop], 0) && is(v.Vehicle[stop], 0): // a depot
		case isConstant(v.First[stop]) || isConstant(v.Vehicle[stop]):
			return false
		default:
			f.stops = append(f.stops, stop)
		}
	}
	if len(f.stops) == 0 || isConstant(v.Used) || !r.claim(f, f.stops, [][]csp.Var{v.Next, v.First, v.Vehicle}, v.Used) {
		return false
	}
	r.markOfRoute(f, v.Vehicle)
	r.add(f)
	return true
}

// maxCircuit keeps the matrices of legs within some hundreds of megabytes.
const maxCircuit = 1 << 12

// readCircuit takes node 0 for the depot of one route, so a subcircuit that need not visit it does so all the same.
func (r *reader) readCircuit(c csp.Constraint) bool {
	next := c.Scope()
	circuit, ok := spec.Of(c).(spec.Circuit)
	if !ok || len(next) < 3 || len(next) > maxCircuit || r.Seen(next[0]).Max() < 1 {
		return false
	}
	f := &fleet{variables: variables{Fleet: spec.Fleet[csp.Var]{Next: next}, isCircuit: true}, fewest: 1, most: 1}
	for stop := 1; stop < len(next); stop++ {
		f.stops = append(f.stops, stop)
	}
	if !r.claim(f, f.stops, [][]csp.Var{next}, next[0]) {
		return false
	}
	r.add(f)
	for _, stop := range f.stops {
		if !circuit.Optional {
			f.skipping[stop] = math.Inf(1)
		}
	}
	return true
}

func (r *reader) add(f *fleet) {
	n := f.size()
	f.plan = plan{meter: &r.Meter, routeOf: make([]*route, n), isMissing: make([]bool, n), absence: make([]int64, n)}
	f.lookups, f.fares, f.skipping, f.pickup, f.delivery = make([][]lookup, n), make([][]fare, n), make([]float64, n), make([]int, n), make([]int, n)
	f.neighbours, f.partners, f.watched = make([][]int, n), make([][]int, n), make([]watch, n)
	f.from, f.kinds = square(n), f.newKinds(1)
	r.fleets = append(r.fleets, f)
	r.Read(n * n)
}

func square(n int) [][]float64 { return slices.Collect(slices.Chunk(make([]float64, n*n), n)) }

func (f *fleet) newKinds(count int) (kinds []*kind) {
	for i := range count {
		kinds = append(kinds, &kind{index: i, rate: 1, most: f.size(), barred: make([]bool, f.size())})
	}
	return kinds
}

// fleetOf returns the routes that have these successors, or nil.
func (r *reader) fleetOf(next []csp.Var) *fleet {
	for _, f := range r.fleets {
		if !f.isCircuit && slices.Equal(next, f.Next) {
			return f
		}
	}
	return nil
}

func (f *fleet) isDepot(place int) bool {
	_, isStop := slices.BinarySearch(f.stops, place)
	return !isStop
}

func (r *reader) readKinds(c csp.Constraint) bool {
	kinds, ok := spec.Of(c).(spec.Kinds)
	if !ok {
		return false
	}
	v := spec.MixOf(kinds, c.Scope())
	f := r.fleetOf(v.Next)
	if f == nil || f.kindOf != nil || !slices.Equal(v.First, f.First) || v.Used != f.Used {
		return false
	}
	for place := 1; place < f.size(); place++ {
		if f.isDepot(place) && !is(v.Kind[place], spec.NoKind) {
			return false
		}
	}
	if slices.ContainsFunc(v.UsedOf, isConstant) || !r.claim(f, f.stops, [][]csp.Var{v.Kind}, v.UsedOf...) {
		return false
	}
	r.markOfRoute(f, v.Kind)
	f.kindOf, f.usedOf, f.kinds = v.Kind, v.UsedOf, f.newKinds(kinds.Count)
	return true
}

// place gives each kind its depots, and reports false if they are not depots, or if it has others.
func (f *fleet) place(depots func(kind int) spec.Depots) bool {
	for i, k := range f.kinds {
		if d := depots(i); !f.isDepot(d.From) || !f.isDepot(d.To) || k.placed && k.Depots != d {
			return false
		}
	}
	for i, k := range f.kinds {
		k.Depots, k.placed = depots(i), true
	}
	return true
}

// keepToDomains has the fleet, or else the evaluator, keep each variable in its domain.
func (r *reader) keepToDomains(f *fleet) {
	n := f.size()
	if f.isCircuit {
		r.keepToLegs(f, 0)
	} else {
		f.fewest, f.most = r.keepCount(f.Used, n)
	}
	for i, x := range f.usedOf {
		f.kinds[i].fewest, f.kinds[i].most = r.keepCount(x, n)
	}
	vehicles := csp.Values(f.stops...)
	for _, stop := range f.stops {
		if r.Stopped() {
			return
		}
		r.keepToLegs(f, stop)
		if !f.isCircuit {
			r.keepToVehicles(f, stop, vehicles)
		}
	}
	for _, stop := range f.stops {
		if second := f.delivery[stop]; second != 0 && (f.mandatory(stop) || f.mandatory(second)) {
			f.skipping[stop], f.skipping[second] = math.Inf(1), math.Inf(1)
		}
	}
}

func (r *reader) keepCount(x csp.Var, most int) (lo, hi int) {
	d := r.Seen(x)
	r.widen(x, anneal.HasGaps(d), 0, most)
	return d.Min(), d.Max()
}

func (r *reader) keepToLegs(f *fleet, stop int) {
	ruleOut := func(x csp.Var, value func(to int) int) {
		d := r.Seen(x)
		for to := range f.size() {
			switch {
			case d.Contains(value(to)):
			case to == stop:
				f.skipping[stop] = math.Inf(1)
			case to == 0:
				for _, k := range f.kinds {
					f.from[stop][k.To] = forbidden
				}
			case !f.isDepot(to):
				f.from[stop][to] = forbidden
			}
		}
	}
	ruleOut(f.Next[stop], func(to int) int { return to })
	for _, l := range f.lookups[stop] {
		ruleOut(l.x, func(to int) int { return l.values[to] })
	}
	r.widen(f.Next[stop], false, 0, f.size()-1)
}

func (r *reader) keepToVehicles(f *fleet, stop int, vehicles csp.Domain) {
	first, vehicle := r.Seen(f.First[stop]), r.Seen(f.Vehicle[stop])
	maySkip := vehicle.Contains(0)
	for _, k := range f.kinds {
		if !first.Contains(1) {
			f.from[k.From][stop] = forbidden
		}
		k.barred[stop] = f.kindOf != nil && !r.Seen(f.kindOf[stop]).Contains(k.index)
	}
	if f.kindOf != nil {
		maySkip = maySkip && r.Seen(f.kindOf[stop]).Contains(spec.NoKind)
		r.widen(f.kindOf[stop], false, spec.NoKind, len(f.kinds)-1)
	}
	if !maySkip {
		f.skipping[stop] = math.Inf(1)
	}
	r.widen(f.First[stop], !first.Contains(0), 0, 1)
	r.widen(f.Vehicle[stop], vehicle.Intersect(vehicles).Size() < vehicles.Size(), 0, f.size()-1)
}

// widen lets a view take any of lo..hi. If asked to, it has the evaluator keep to its domain instead.
func (r *reader) widen(x csp.Var, restate bool, lo, hi int) {
	if isConstant(x) {
		return
	}
	if restate {
		r.Constraints = append(r.Constraints, csp.In(x, r.Seen(x)))
	}
	lo, hi = behind(x, lo), behind(x, hi)
	r.Domains[x.Index()] = csp.Range(min(lo, hi), max(lo, hi))
}

// behind returns the value of the variable behind a view that has a value.
func behind(x csp.Var, value int) int {
	negated, offset := x.View()
	if negated {
		return offset - value
	}
	return value - offset
}

func (f *fleet) transpose() {
	f.into = f.from
	for i, row := range f.from {
		for j, v := range row[:i] {
			if v != f.from[j][i] {
				f.into = transposed(f.from)
				return
			}
		}
	}
}

func transposed(rows [][]float64) [][]float64 {
	columns := square(len(rows))
	for i, row := range rows {
		for j, v := range row {
			columns[j][i] = v
		}
	}
	return columns
}
