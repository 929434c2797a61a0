package route

import (
	"slices"

	"github.com/whittle/whittle/internal/base/grow"
	"github.com/whittle/whittle/internal/base/work"
)

// A plan is routes, with what has changed since it was last kept. It may leave out any stop,
// and may break a limit or use a forbidden leg, but it never parts a pair.
type plan struct {
	meter     *work.Meter
	routes    []*route // only an edited one may be empty
	routeOf   []*route // by stop; nil while it is left out
	used      int
	skipped   float64 // the price of the stops that are left out and may be
	missing   []int   // the jobs that are left out and may not be
	isMissing []bool  // by job: it is among those
	absence   []int64 // by job: its weight while it is missing

	edited []*route
	moved  []int // the jobs that were taken out, or are tried again
	unused []*route
}

// A route has a course, and while it is edited, the one to revert to.
type route struct {
	course
	kept   course
	edited bool
	told   bool  // the evaluator has it as it is
	stale  bool  // the timetable does not
	latest int64 // its part in the timetable's finish
}

// A course is the stops of a route, with all that follows from them.
type course struct {
	kind   *kind
	stops  []int     // with a depot at each end
	legs   []float64 // the length from each to the next
	loads  []int64   // by capacity
	splits [][]split // by gauge, then as stops
	length float64   // at the kind's rate
	price  float64   // of the vehicle, and of lateness
	broken int       // limits and forbidden legs
}

func (c *course) visits() []int { return c.stops[1 : len(c.stops)-1] }
func (c *course) isEmpty() bool { return len(c.stops) == 2 }

// copyStops leaves the rest to be measured.
func (c *course) copyStops(from *course) {
	c.kind, c.stops, c.legs = from.kind, append(c.stops[:0], from.stops...), append(c.legs[:0], from.legs...)
}

func (f *fleet) costOf(c *course) float64 { return c.length + f.scale*c.price }

// lay gives a course a kind of vehicle and some stops, which may be its own.
func (f *fleet) lay(c *course, k *kind, visits []int) {
	c.kind, c.stops = k, append(append(append(c.stops[:0], k.From), visits...), k.To)
	c.legs = grow.To(c.legs[:0], len(c.stops)-1)
	f.relink(c, 0, len(c.legs))
	f.measure(c)
}

// relink looks up the legs from one place up to another.
func (f *fleet) relink(c *course, from, to int) {
	for at := from; at < to; at++ {
		c.legs[at] = f.from[c.stops[at]][c.stops[at+1]]
	}
	if c.isEmpty() {
		c.legs[0] = 0
	}
	f.meter.Read(to - from)
}

// measure works out all that follows from a course's stops and legs.
func (f *fleet) measure(c *course) {
	var length float64
	c.broken, c.price = 0, 0
	for _, leg := range c.legs {
		if leg == forbidden {
			c.broken++
		} else {
			length += leg
		}
	}
	c.length, c.loads, c.splits = c.kind.rate*length, grow.To(c.loads, len(f.capacities)), grow.To(c.splits, len(f.gauges))
	for i, q := range f.capacities {
		var load int64
		for _, stop := range c.visits() {
			load += int64(q.Demands[stop])
		}
		c.loads[i] = load
		if load > c.kind.room[i] {
			c.broken++
		}
	}
	broken := 0
	for g, q := range f.gauges {
		c.splits[g] = grow.To(c.splits[g], len(c.stops))
		if faults := q.divide(c.kind, c.stops, c.splits[g]); !q.irregular {
			broken += faults
		}
	}
	f.meter.Step(8 + len(c.stops)*(1+len(f.capacities)+5*len(f.gauges)))
	if !c.isEmpty() {
		lateness, faults := f.followIrregular(c.kind, c.stops)
		c.price, c.broken = c.kind.fixed+lateness, c.broken+broken+faults
	}
}

func (f *fleet) followIrregular(k *kind, stops []int) (lateness float64, broken int) {
	for _, q := range f.irregular {
		broken += q.follow(k, stops)
		lateness += q.lateness(stops)
		f.meter.Read(2 * len(stops))
	}
	return lateness, broken
}

// edit must come before each change to a route, and settle after it.
func (f *fleet) edit(r *route) {
	if r == r.kind.spare {
		f.routes, r.kind.spare = append(f.routes, r), f.emptyRoute(r.kind)
	}
	f.tally(r, -1)
	r.told = false
	if !r.edited {
		r.course, r.kept = r.kept, r.course
		r.copyStops(&r.kept)
		r.edited, f.edited = true, append(f.edited, r)
	}
}

func (f *fleet) settle(r *route) {
	f.measure(&r.course)
	f.tally(r, 1)
}

// tally takes a route out of the plan's totals, or puts it back.
func (f *fleet) tally(r *route, sign int) {
	if f.timetable != nil {
		f.timetable.touch(r)
	}
	if !r.isEmpty() {
		f.used, r.kind.used = f.used+sign, r.kind.used+sign
	}
}

func (f *fleet) emptyRoute(k *kind) *route {
	if len(f.unused) == 0 {
		f.unused = append(f.unused, &route{})
	}
	r := f.unused[len(f.unused)-1]
	f.unused = f.unused[:len(f.unused)-1]
	f.lay(&r.course, k, nil)
	return r
}

// assign records a stop's route, which is nil if it is left out.
func (f *fleet) assign(stop int, r *route) {
	switch was := f.routeOf[stop]; {
	case f.mandatory(stop):
	case was == nil && r != nil:
		f.skipped -= f.skipping[stop]
	case was != nil && r == nil:
		f.skipped += f.skipping[stop]
	}
	f.routeOf[stop] = r
	if r == nil && f.timetable != nil {
		f.timetable.unserve(stop)
	}
}

// A place is where a job can be inserted, and what that adds to the cost. Its stop, and
// then its delivery if it has one, come after those that are now at two places of the route.
type place struct {
	route      *route
	at, second int
	rise       float64
}

func (f *fleet) insert(job int, p place) {
	r := p.route
	f.edit(r)
	put := func(stop, after int) {
		r.stops, r.legs = slices.Insert(r.stops, after+1, stop), slices.Insert(r.legs, after, 0)
		f.relink(&r.course, after, after+2)
		f.assign(stop, r)
	}
	if f.delivery[job] != 0 {
		put(f.delivery[job], p.second)
	}
	put(job, p.at)
	f.settle(r)
}

// remove leaves out some stops of a route, with the others of their pairs, and notes their jobs as moved.
func (f *fleet) remove(r *route, strings ...[]int) {
	for _, stops := range strings {
		for _, stop := range stops {
			if job := f.job(stop); f.routeOf[job] != nil {
				f.moved = append(f.moved, job)
				f.assign(job, nil)
				if f.delivery[job] != 0 {
					f.assign(f.delivery[job], nil)
				}
			}
		}
	}
	f.edit(r)
	kept := 0
	for at, last := 1, 0; at < len(r.stops); at++ {
		stop := r.stops[at]
		if f.routeOf[stop] == nil && at < len(r.stops)-1 {
			continue
		}
		r.legs[kept] = r.legs[at-1]
		if last != at-1 {
			r.legs[kept] = f.from[r.stops[kept]][stop]
		}
		kept, last = kept+1, at
		r.stops[kept] = stop
	}
	f.meter.Step(2 * len(r.stops))
	r.stops, r.legs = r.stops[:kept+1], r.legs[:kept]
	f.relink(&r.course, 0, 0)
	f.settle(r)
}

// replace gives a route a kind of vehicle and some stops.
func (f *fleet) replace(r *route, k *kind, visits []int) {
	f.edit(r)
	f.lay(&r.course, k, visits)
	for _, stop := range r.visits() {
		f.assign(stop, r)
	}
	f.tally(r, 1)
}

// keep makes the plan the one to revert to.
func (f *fleet) keep() {
	for _, job := range f.moved {
		was := f.isMissing[job]
		f.isMissing[job] = f.routeOf[job] == nil && f.mandatory(job)
		if f.isMissing[job] && !was {
			f.missing = append(f.missing, job)
		}
	}
	f.missing = slices.DeleteFunc(f.missing, func(job int) bool { return !f.isMissing[job] })
	f.endMove()
}

func (f *fleet) revert() {
	for _, job := range f.moved {
		f.assign(job, nil)
		if f.delivery[job] != 0 {
			f.assign(f.delivery[job], nil)
		}
	}
	for _, r := range f.edited {
		f.tally(r, -1)
		r.course, r.kept = r.kept, r.course
		f.tally(r, 1)
		for _, stop := range r.visits() {
			if f.routeOf[stop] != r {
				f.assign(stop, r)
			}
		}
		f.meter.Step(8 + len(r.stops))
	}
	f.endMove()
}

func (f *fleet) endMove() {
	for _, r := range f.edited {
		r.edited = false
		if r.isEmpty() {
			at := slices.Index(f.routes, r)
			f.routes, f.unused = slices.Delete(f.routes, at, at+1), append(f.unused, r)
		}
	}
	f.edited, f.moved = f.edited[:0], f.moved[:0]
}

// A listing is a plan in little room. Each route is its kind's index, its stops, and 0.
type listing []int

func (l listing) routes(yield func(kind int, visits []int) bool) {
	for len(l) > 0 {
		end := 1 + slices.Index(l[1:], 0)
		if !yield(l[0], l[1:end]) {
			return
		}
		l = l[end+1:]
	}
}

func (l listing) with(kind int, visits []int) listing {
	return append(append(append(l, kind), visits...), 0)
}

// list writes the plan over an old listing.
func (f *fleet) list(l listing) listing {
	l = l[:0]
	for _, r := range f.routes {
		l = l.with(r.kind.index, r.visits())
	}
	f.meter.Step(len(l))
	return l
}

// load replaces the plan, which must have been kept.
func (f *fleet) load(l listing) {
	f.unused, f.routes, f.used, f.skipped = append(f.unused, f.routes...), f.routes[:0], 0, 0
	clear(f.routeOf)
	if f.timetable != nil {
		f.timetable.clear()
	}
	for _, k := range f.kinds {
		k.used = 0
		if k.spare == nil {
			k.spare = f.emptyRoute(k)
		}
	}
	for _, stop := range f.stops {
		if !f.mandatory(stop) {
			f.skipped += f.skipping[stop]
		}
		if f.job(stop) == stop {
			f.moved = append(f.moved, stop)
		}
	}
	for kind, visits := range l.routes {
		f.replace(f.kinds[kind].spare, f.kinds[kind], visits)
	}
	f.keep()
	f.meter.Change(f.size())
}

// A summary is the totals of a plan.
type summary struct {
	length, price float64
	faults        int64 // weighs all that keeps it from being a solution
}

func (f *fleet) summarise() summary {
	total := summary{price: f.skipped, faults: int64(max(f.fewest-f.used, f.used-f.most, 0))}
	for _, r := range f.routes {
		total = summary{total.length + r.length, total.price + r.price, total.faults + int64(r.broken)}
	}
	for _, k := range f.kinds {
		total.faults += int64(max(k.fewest-k.used, k.used-k.most, 0))
	}
	if t := f.timetable; t != nil {
		total.faults += oneIf(!t.refresh())
		total.price += t.price
	}
	for _, job := range f.missing {
		total.faults += f.weight(job) * oneIf(f.routeOf[job] == nil)
	}
	for _, job := range f.moved {
		total.faults += f.weight(job) * oneIf(f.routeOf[job] == nil && f.mandatory(job) && !f.isMissing[job])
	}
	f.meter.Step(2*len(f.routes) + len(f.kinds) + len(f.missing) + len(f.moved))
	return total
}

func (f *fleet) weight(job int) int64 { return 1 + f.absence[job] }

// lacksMany reports whether too many jobs are missing to try them all in each move. The routes
// must first get shorter, which makes room, so the weights then rise only slowly.
func (f *fleet) lacksMany() bool { return len(f.missing) > meanRemoved }

// untried returns the weight of the missing jobs that the move in hand leaves alone.
func (f *fleet) untried() (weight int64) {
	for _, job := range f.missing {
		weight += f.weight(job)
	}
	for _, job := range f.moved {
		weight -= f.weight(job) * oneIf(f.isMissing[job])
	}
	return weight
}
