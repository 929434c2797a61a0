package csp

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/whittle/whittle/internal/model/spec"
)

// A Plan is the variables of a [Fleet]. Any constraint may use them.
//
// At a stop that is skipped, loads and times mean nothing. So a constraint or a wish on the vehicles, kinds, loads
// and times of one or two stops, and on nothing else, binds only if those are served. Any other binds as it is
// written, as does one that asks whether a stop is skipped; [Routes.IfServed] excuses it.
type Plan struct {
	Routes
	// Kind is, by stop, the index of the kind of vehicle that serves it, or -1 if it is skipped.
	Kind []Var
	// UsedOf is, by kind, the number of its routes.
	UsedOf []Var
	// Loads has, for each [Fleet.Load], the load on leaving each stop.
	Loads [][]Var
	// Times is, by stop, when service begins. It is nil if the fleet was told nothing about time.
	Times []Var
	// Total is the cost of the vehicles, their distances, lateness, and the stops that are skipped.
	Total Expr
}

// Plan adds the fleet's variables and rules to the model, and must be the last call. A conflict can blame
// each load, window and pair, each kind's number, the kinds that may serve a stop, and the limits on time, length and duration.
func (f *Fleet) Plan() Plan {
	f.place("Plan", 0)
	f.planned = true
	for _, k := range f.kinds {
		if len(k.Capacity) != len(f.loads) {
			f.fail(fmt.Errorf("%s has %d capacities for %d loads", k.Name, len(k.Capacity), len(f.loads)))
		}
	}
	if f.model.err != nil {
		r := f.model.placeholderRoutes(f.name, len(f.places))
		return Plan{r, r.Next, slices.Repeat(r.Next[:1], len(f.kinds)), slices.Repeat([][]Var{r.Next}, len(f.loads)), r.Next, Expr{}}
	}
	r := f.addRoutes()
	p := Plan{Routes: r, Kind: slices.Clone(r.kind), UsedOf: slices.Clone(r.usedOf), Total: f.cost(r)}
	for i, load := range f.loads {
		p.Loads = append(p.Loads, r.load(load.name, load.demands, byKind(f, func(k VehicleKind) int { return k.Capacity[i] })))
	}
	f.limitLengths(r)
	f.keepPairs(r)
	if f.timed {
		var windows []Domain
		p.Times, windows = f.addTimes(r)
		p.Total = p.Total.Add(1, f.lateness(r, p.Times, windows))
	}
	f.model.plans = append(f.model.plans, r)
	return p
}

func byKind[T any](f *Fleet, of func(VehicleKind) T) []T {
	values := make([]T, len(f.kinds))
	for i, k := range f.kinds {
		values[i] = of(k)
	}
	return values
}

func (k VehicleKind) depots() spec.Depots { return spec.Depots{From: k.Start, To: k.End} }

func (f *Fleet) stopName(stop int) string {
	return cmp.Or(f.places[stop].name, fmt.Sprint("stop ", stop))
}

func (f *Fleet) addRoutes() Routes {
	var optional []int
	for stop, p := range f.places {
		if p.optional {
			optional = append(optional, stop)
		}
	}
	m := f.model
	r := m.newRoutes(f.name, len(f.places), byKind(f, VehicleKind.depots), optional)
	r.kind = r.byStop(f.name+".kind", spec.NoKind, func(stop int) Domain {
		if r.isOptional(stop) {
			return Range(spec.NoKind, len(f.kinds)-1)
		}
		return Range(0, len(f.kinds)-1)
	})
	r.tie(r.kind)
	r.usedOf = m.IntVars(f.name+".usedOf", len(f.kinds), r.Used.Domain())
	m.Add(newBuiltin("Kinds", spec.Kinds{Count: len(f.kinds)}, r.Next, r.first, r.kind, r.usedOf, []Var{r.Used}))
	for i, k := range f.kinds {
		m.Add(Named("number of "+k.Name, r.usedOf[i].Le(k.Count)))
	}
	served := byKind(f, func(k VehicleKind) Domain { return Values(k.Serves...) })
	for stop := range r.stops {
		allowed := []int{spec.NoKind}
		for i, k := range f.kinds {
			if k.Serves == nil || served[i].Contains(stop) {
				allowed = append(allowed, i)
			}
		}
		if len(allowed) <= len(f.kinds) {
			m.Add(Named("vehicles that may serve "+f.stopName(stop), In(r.kind[stop], Values(allowed...))))
		}
	}
	return r
}

func (f *Fleet) cost(r Routes) Expr {
	total := WeightedSum(byKind(f, func(k VehicleKind) int { return k.FixedCost }), r.usedOf)
	rates := byKind(f, func(k VehicleKind) int { return k.DistanceCost })
	if allSame(rates) {
		total = total.Add(int64(max(rates[0], 1)), r.Cost(f.costs))
	} else {
		total = total.Add(1, r.fares(f.costs, rates))
	}
	for stop, p := range f.places {
		if p.skipPrice != 0 {
			total = total.Add(int64(p.skipPrice), r.Next[stop].Eq(stop))
		}
	}
	return total
}

func (f *Fleet) limitLengths(r Routes) {
	if !slices.ContainsFunc(f.kinds, func(k VehicleKind) bool { return k.MaxLength > 0 }) {
		return
	}
	var most int64 // that any route could be
	for _, row := range f.distances {
		most = min(most+int64(slices.Max(row)), MaxValue)
	}
	limits := byKind(f, func(k VehicleKind) spec.Limits {
		return spec.Limits{Depots: k.depots(), End: cmp.Or(k.MaxLength, int(most))}
	})
	longest := slices.MaxFunc(limits, func(a, b spec.Limits) int { return cmp.Compare(a.End, b.End) }).End
	_, rule := r.along("Length", f.name+".length", spec.Along{Travel: f.distances, Limits: limits}, func(int) Domain { return Range(0, longest) })
	f.model.Add(Named("greatest lengths of "+f.name, rule))
}

// keepPairs orders them by their positions in the route, since two stops may have the same time.
func (f *Fleet) keepPairs(r Routes) {
	if len(f.pairs) == 0 {
		return
	}
	n := len(f.places)
	count := spec.Along{Demands: make([]int, n), Limits: []spec.Limits{{End: n}}}
	for stop := range r.stops {
		count.Demands[stop] = 1
	}
	position, rule := r.along("Position", f.name+".position", count, func(int) Domain { return Range(1, n) })
	f.model.Add(rule)
	for _, pair := range f.pairs {
		a, b := pair[0], pair[1]
		together := And(Equal(r.Vehicle[a], r.Vehicle[b]), r.IfServed(Less(position[a], position[b])))
		f.model.Add(Named(fmt.Sprintf("from %s to %s", f.stopName(a), f.stopName(b)), together))
	}
}

func (f *Fleet) addTimes(r Routes) (times []Var, windows []Domain) {
	along := spec.Along{Travel: f.travel, Waits: true, Limits: byKind(f, f.workingDay)}
	if f.travel == nil {
		along.Travel = cloneMatrix(f.distances)
	}
	var marks []int // times that the day must span
	for _, l := range along.Limits {
		marks = append(marks, l.Start, l.End)
	}
	for _, p := range f.places {
		if p.window.Size() > 0 {
			marks = append(marks, p.window.Min())
		}
	}
	day, windows := Range(slices.Min(marks), slices.Max(marks)), make([]Domain, len(f.places))
	for stop, p := range f.places {
		windows[stop] = day
		if p.window.Size() > 0 {
			windows[stop] = p.window.Intersect(day)
		}
		for to, time := range along.Travel[stop] {
			along.Travel[stop][to] = int(min(int64(time)+int64(p.service), MaxValue))
		}
	}
	times = r.time(f.name+".time", along, windows, func(stop int) string { return "window of " + f.stopName(stop) })
	if slices.ContainsFunc(f.kinds, func(k VehicleKind) bool { return k.MaxDuration > 0 }) {
		duration := spec.Duration{Travel: along.Travel, Depots: r.depots, Longest: byKind(f, func(k VehicleKind) int { return cmp.Or(k.MaxDuration, MaxValue) })}
		f.model.Add(Named("greatest durations of "+f.name, newBuiltin("Duration", duration, r.Next, r.Vehicle, r.kind, times)))
	}
	return times, windows
}

// workingDay returns a kind's shift, within the windows of its depots. It ends before it starts if the kind cannot keep those.
func (f *Fleet) workingDay(k VehicleKind) spec.Limits {
	orAny := func(d Domain) Domain {
		if d.Size() == 0 {
			return Range(0, MaxValue)
		}
		return d
	}
	out, back := orAny(f.places[k.Start].window).Intersect(orAny(k.Shift)), orAny(f.places[k.End].window).Intersect(orAny(k.Shift))
	longest := cmp.Or(k.MaxDuration, MaxValue)
	if out.Size() == 0 || back.Size() == 0 || back.Min()-out.Max() > longest {
		start := max(k.Shift.Min(), 1)
		return spec.Limits{Depots: k.depots(), Start: start, End: start - 1}
	}
	// A trip lasts from before the one depot closes until after the other opens.
	day := spec.Limits{Depots: k.depots(), Start: max(out.Min(), back.Min()-longest), End: min(back.Max()-longest, out.Max()) + longest}
	if k.Shift.Size() == 0 && f.places[k.End].window.Size() == 0 {
		day.End = min(day.End, f.endOfTime())
	}
	return day
}

// endOfTime ends a day that nothing else does. It leaves room for views of the times.
func (f *Fleet) endOfTime() int {
	opens := 0
	for _, p := range f.places {
		for lo := range p.window.Ranges() {
			opens = max(opens, lo)
		}
	}
	return opens + (MaxValue-opens)/2
}

// lateness counts from no earlier than a stop's window, so that one which is skipped need never be late.
func (f *Fleet) lateness(r Routes, times []Var, windows []Domain) (total Expr) {
	m := f.model
	for stop, p := range f.places {
		for _, d := range p.deadlines {
			due := max(d.due, windows[stop].Min())
			late := m.Excess(fmt.Sprintf("%s.late[%d]", f.name, stop), times[stop], int64(due))
			total = total.Plus(int64(d.price), late)
			if p.optional {
				m.markAuxiliary(r.Next[stop].Ne(stop), late)
			}
			switch anyway := int64(d.price) * int64(due-d.due); {
			case anyway > 0 && p.optional:
				total = total.Add(anyway, r.Next[stop].Ne(stop))
			case anyway > 0:
				total = total.AddConstant(anyway)
			}
		}
	}
	return total
}

// A Trip is the route of one vehicle.
type Trip struct {
	Kind  int   // the index of its kind of vehicle
	Stops []int // in order, without the depots
}

// Trips returns the routes of a plan, in the order of their kinds. It returns nil if s does not cover p.
func (s Solution) Trips(p Plan) []Trip {
	var trips []Trip
	for _, stops := range s.Routes(p.Routes) {
		trips = append(trips, Trip{s.Value(p.kind[stops[0]]), stops})
	}
	slices.SortStableFunc(trips, func(a, b Trip) int { return cmp.Compare(a.Kind, b.Kind) })
	return trips
}
