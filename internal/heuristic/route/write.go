package route

import (
	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/model/snapshot"
	"github.com/whittle/whittle/internal/model/spec"
)

// Between routes and the values of the model's variables.

type setter func(x csp.Var, value int64)

func (s *router) Write(values []int) {
	set := func(x csp.Var, value int64) { values[x.Index()] = behind(x, int(value)) }
	for i, f := range s.fleets {
		f.writePlan(s.best[i], set)
		if t := f.timetable; t != nil {
			t.write(t.best, set)
		}
	}
}

// listingOf reads the plan in a solution, given by variable.
func (f *fleet) listingOf(solution func(x int) int) (l listing) {
	value := func(x csp.Var) int { return snapshot.Through(x, solution(x.Index())) }
	begins := func(stop int) bool { return value(f.First[stop]) == 1 }
	if f.isCircuit { // a subcircuit without node 0 gets that before its least node
		begins = func(stop int) bool {
			return value(f.Next[0]) == stop || value(f.Next[0]) == 0 && l == nil && value(f.Next[stop]) != stop
		}
	}
	for _, first := range f.stops {
		if !begins(first) {
			continue
		}
		l = append(l, 0)
		if f.kindOf != nil {
			l[len(l)-1] = value(f.kindOf[first])
		}
		l = append(l, first)
		for stop := value(f.Next[first]); stop != 0 && stop != first; stop = value(f.Next[stop]) {
			l = append(l, stop)
		}
		l = append(l, 0)
	}
	return l
}

// writePlan sets every variable for a plan, which need not be the current one.
func (f *fleet) writePlan(l listing, set setter) {
	for _, stop := range f.stops {
		f.writeSkipped(stop, set)
	}
	used, usedOf := 0, make([]int64, len(f.kinds))
	var c course
	for kind, visits := range l.routes {
		f.lay(&c, f.kinds[kind], visits)
		f.writeRoute(c.kind, c.stops, unwatched, set)
		used++
		usedOf[kind]++
	}
	if !f.isCircuit {
		set(f.Used, int64(used))
	}
	for kind, x := range f.usedOf {
		set(x, usedOf[kind])
	}
}

// writeCounts sets the numbers of routes, with one more of a kind unless that is nil.
func (f *fleet) writeCounts(opened *kind, set setter) {
	if !f.isCircuit {
		set(f.Used, int64(f.used)+oneIf(opened != nil))
	}
	for kind, x := range f.usedOf {
		set(x, int64(f.kinds[kind].used)+oneIf(f.kinds[kind] == opened))
	}
}

func oneIf(holds bool) int64 {
	if holds {
		return 1
	}
	return 0
}

// writeRoute sets the variables of a route's stops, if they are watched at least so much.
func (f *fleet) writeRoute(k *kind, stops []int, least watch, set setter) {
	followed, last := false, len(stops)-2
	if f.isCircuit {
		f.writeNext(0, stops[1], set)
	}
	f.meter.Step(last)
	for at := 1; at <= last; at++ {
		stop, next := stops[at], stops[at+1]
		if f.watched[stop] < least {
			continue
		}
		f.writeVehicle(stop, stops[1], k.index, set)
		if f.watched[stop] == itsVehicle && least == itsVehicle {
			continue
		}
		if !followed {
			for _, q := range f.quantities {
				q.follow(k, stops)
			}
			f.meter.Read(last * len(f.quantities))
			followed = true
		}
		if at == last {
			next = 0
		}
		f.writeStop(stop, next, at == 1, k.index, set)
	}
}

func (f *fleet) writeSkipped(stop int, set setter) {
	for _, q := range f.quantities {
		q.at[stop] = q.windows[stop].lo
	}
	f.writeVehicle(stop, 0, spec.NoKind, set)
	f.writeStop(stop, stop, false, spec.NoKind, set)
	for _, q := range f.quantities {
		for _, d := range q.delays[stop] {
			if d.lapses {
				set(d.x, 0)
			}
		}
	}
}

func (f *fleet) writeNext(stop, next int, set setter) {
	set(f.Next[stop], int64(next))
	for _, l := range f.lookups[stop] {
		set(l.x, int64(l.values[next]))
	}
}

func (f *fleet) writeVehicle(stop, vehicle, kind int, set setter) {
	if !f.isCircuit {
		set(f.Vehicle[stop], int64(vehicle))
	}
	if f.kindOf != nil {
		set(f.kindOf[stop], int64(kind))
	}
}

func (f *fleet) writeStop(stop, next int, isFirst bool, kind int, set setter) {
	f.writeNext(stop, next, set)
	if f.isCircuit {
		return
	}
	set(f.First[stop], oneIf(isFirst))
	for _, fare := range f.fares[stop] {
		cost, _ := fare.Apply([]int{next, int(oneIf(isFirst)), kind})
		set(fare.x, cost)
	}
	for _, q := range f.quantities {
		q.writeAt(stop, q.at[stop], set)
	}
}

func (q *quantity) writeAt(stop int, v int64, set setter) {
	set(q.vars[stop], v)
	for _, d := range q.delays[stop] {
		if d.x != (csp.Var{}) {
			set(d.x, max(v-d.due, 0))
		}
	}
}
