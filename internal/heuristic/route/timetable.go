package route

import (
	"math"
	"slices"

	"github.com/whittle/whittle/csp"
)

// A timetable keeps a time that links tie together, as when one stop must be served before another, with
// it, or soon after it. Each stop is served as early as its route and its links allow, so a vehicle may wait for
// another. Raises spread along legs and links (Bellman and Ford), from a job that is tried or through the
// routes that links join to an edited one. It also keeps the latest time of all, if the objective has that.
type timetable struct {
	*quantity
	fleet        *fleet
	links, backs [][]link // by stop: those that lead from it, and to it
	isRead       bool     // by the evaluator
	finish       finish

	times  []int64 // by stop; unserved while it is left out
	after  []int   // by stop: the next on its route, or 0
	price  float64 // of the delays and the finish
	latest int64   // the finish
	stale  []*route
	trail  []raised // is also the queue
	best   []int64  // the times of the best plan
}

// A link has a stop served at least a gap after another, if both are served. The gap may be negative.
type link struct {
	other int
	gap   int64
}

// A finish is the greatest of some stops' times, each plus a number.
type finish struct {
	x     csp.Var // the zero Var if there is none
	plus  []int64 // by stop; unserved if it does not count
	floor int64
	price float64
}

type raised struct {
	stop int
	from int64
}

const unserved = -never

func newTimetable(f *fleet, q *quantity) *timetable {
	n := f.size()
	return &timetable{quantity: q, fleet: f, links: make([][]link, n), backs: make([][]link, n), times: make([]int64, n), after: make([]int, n),
		finish: finish{plus: slices.Repeat([]int64{unserved}, n)}}
}

func (t *timetable) link(from, to int, gap int64) {
	t.links[from], t.backs[to] = append(t.links[from], link{to, gap}), append(t.backs[to], link{from, gap})
}

// clear leaves every stop out.
func (t *timetable) clear() {
	t.endRefresh()
	for stop := range t.times {
		t.times[stop] = unserved
	}
	t.price, t.latest = 0, 0
	t.finishAt(t.finish.floor)
}

// touch has a route worked out again. It may be nil.
func (t *timetable) touch(r *route) {
	if r != nil && !r.stale {
		r.stale, t.stale = true, append(t.stale, r)
	}
}

// unserve takes a stop's time away, which may let those that it is linked to be served sooner.
func (t *timetable) unserve(stop int) {
	t.set(stop, unserved)
	for _, l := range t.links[stop] {
		t.touch(t.fleet.routeOf[l.other])
	}
}

func (t *timetable) set(stop int, v int64) {
	t.price += t.priceAt(stop, v) - t.priceAt(stop, t.times[stop])
	t.times[stop] = v
}

func (t *timetable) finishAt(latest int64) {
	t.price, t.latest = t.price+t.finish.price*float64(latest-t.latest), latest
}

// refresh works out the routes that have been touched, and reports whether they can keep their limits.
func (t *timetable) refresh() bool {
	const mostRaises = 32 // for each stop, past which the links are taken to form a cycle
	stops := 0
	for i := 0; i < len(t.stale); i++ {
		for _, stop := range t.stale[i].visits() {
			t.unserve(stop)
			stops++
		}
	}
	t.trail = t.trail[:0]
	for _, r := range t.stale {
		for at := range r.visits() {
			t.enter(r, at+1)
		}
	}
	ok := t.spread(func(int) bool { return len(t.trail) > mostRaises*stops })
	if !ok {
		return false
	}
	if t.finish.price != 0 {
		t.lowerFinish()
	}
	t.endRefresh()
	return true
}

func (t *timetable) lowerFinish() {
	for _, r := range t.stale {
		r.latest = unserved
		for _, stop := range r.visits() {
			r.latest = max(r.latest, t.times[stop]+t.finish.plus[stop])
		}
	}
	latest := t.finish.floor
	for _, r := range t.fleet.routes {
		latest = max(latest, r.latest)
	}
	t.fleet.meter.Step(len(t.fleet.routes))
	t.finishAt(latest)
}

func (t *timetable) endRefresh() {
	for _, r := range t.stale {
		r.stale = false
	}
	t.stale = t.stale[:0]
}

// enter gives the stop at a place of a route the time that what leads to it allows so far.
func (t *timetable) enter(r *route, at int) {
	before, stop, v := r.stops[at-1], r.stops[at], int64(t.Limits[r.kind.index].Start)
	t.after[stop] = 0
	if at < len(r.stops)-2 {
		t.after[stop] = r.stops[at+1]
	}
	if at > 1 {
		t.after[before], v = stop, t.times[before]
	}
	v += t.Step(before, stop)
	for _, l := range t.backs[stop] {
		v = max(v, t.times[l.other]+l.gap)
	}
	t.raise(stop, v)
}

func (t *timetable) raise(stop int, v int64) {
	if v > t.times[stop] {
		t.trail = append(t.trail, raised{stop, t.times[stop]})
		t.set(stop, t.earliest(stop, v))
		t.finishAt(max(t.latest, t.times[stop]+t.finish.plus[stop]))
	}
}

// spread passes on the trail's raises. It reports false if one breaks a limit, or if it is told to give up at a stop.
func (t *timetable) spread(givesUp func(stop int) bool) bool {
	for i := 0; i < len(t.trail); i++ {
		stop := t.trail[i].stop
		v, r := t.times[stop], t.fleet.routeOf[stop]
		t.fleet.meter.Read(2 + len(t.links[stop]))
		if v > t.windows[stop].hi || givesUp(stop) {
			return false
		}
		if next := t.after[stop]; next != 0 {
			t.raise(next, v+t.Step(stop, next))
		} else {
			k, first, back := r.kind, r.stops[1], v+t.Step(stop, r.kind.To)
			if back > int64(t.Limits[k.index].End) {
				return false
			}
			t.raise(first, back-t.longest[k.index]+t.Step(k.From, first))
		}
		for _, l := range t.links[stop] {
			if t.fleet.routeOf[l.other] != nil {
				t.raise(l.other, v+l.gap)
			}
		}
	}
	return true
}

// try returns what a job at a place adds to the price, given the stops that its route would then have. That
// is infinite if it breaks a limit, or would be more than enough. The timetable must be fresh, and stays so.
func (t *timetable) try(p place, stops []int, job, second int, enough float64) float64 {
	const mostVisits = 6 // to the job's own stops, through which any new cycle leads
	r, routeOf, price, latest, visits := p.route, t.fleet.routeOf, t.price, t.latest, 0
	before, beforeSecond := r.stops[p.at], r.stops[p.second]
	after, afterSecond := t.after[before], t.after[beforeSecond]
	r.stops, stops, routeOf[job], t.trail = stops, r.stops, r, t.trail[:0]
	t.enter(r, p.at+1)
	if second != 0 {
		routeOf[second] = r
		t.enter(r, p.second+2)
	}
	if last := r.stops[len(r.stops)-2]; p.at == 0 { // which may hold the new first stop back
		t.trail = append(t.trail, raised{last, t.times[last]})
	}
	rise := math.Inf(1)
	if t.spread(func(stop int) bool {
		visits += int(oneIf(stop == job || stop == second))
		return visits > mostVisits || t.price-price >= enough
	}) {
		rise = t.price - price
	}
	for i := len(t.trail) - 1; i >= 0; i-- {
		t.times[t.trail[i].stop] = t.trail[i].from
	}
	r.stops, routeOf[job], routeOf[second], t.price, t.latest = stops, nil, nil, price, latest
	t.after[before], t.after[beforeSecond] = after, afterSecond
	return rise
}

// write sets the variables of the stops that are served, and the finish, from some times.
func (t *timetable) write(times []int64, set setter) {
	latest := t.finish.floor
	for stop, v := range times {
		if v != unserved {
			t.writeAt(stop, v, set)
			latest = max(latest, v+t.finish.plus[stop])
		}
	}
	if t.finish.x != (csp.Var{}) {
		set(t.finish.x, latest)
	}
}
