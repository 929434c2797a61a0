package route

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/whittle/whittle/internal/base/grow"
)

// Finding where a job fits. Each place takes constant time, by the route's segments, and only if it
// is cheaper than the best so far. So a stop costs O(n), and a pair O(n) for each place of its pickup.
// Now and then the search blinks, and overlooks a place.

const blinkOdds = 100

// A finder lists the places of one job: all of them, or else some that end with the cheapest.
type finder struct {
	*fleet
	random *rand.Rand
	all    bool
	limit  float64 // that a place must be cheaper than
	places []place

	first, second int       // the job's stops; second is 0 unless it is a pair
	heads         []segment // by gauge: from the depot to the latest stop that is being placed
	detours       []float64 // for a delivery, by place
	trial         []int
}

func (s *finder) begin(f *fleet, job int, all bool, limit float64) {
	s.fleet, s.first, s.second, s.all, s.limit, s.places = f, job, f.delivery[job], all, limit, s.places[:0]
	s.heads = grow.To(s.heads, len(f.gauges))
}

func (s *finder) hasRoom(r *route) bool {
	for i, q := range s.capacities {
		if r.loads[i]+int64(q.Demands[s.first])+int64(q.Demands[s.second]) > r.kind.room[i] {
			return false
		}
	}
	return !r.kind.barred[s.first] && !r.kind.barred[s.second]
}

// span returns the places, from one up to another, after which the clock lets a stop come.
func (s *finder) span(r *route, stop int) (from, to int) {
	if s.clock < 0 {
		return 0, len(r.legs)
	}
	splits, w := r.splits[s.clock], s.gauges[s.clock].windows[stop]
	for from < len(r.legs) && splits[from+1].behind.begin < w.lo {
		from++
	}
	to = from
	for to < len(r.legs) && splits[to].ahead.finish <= w.hi {
		to++
	}
	s.meter.Step(to)
	return from, to
}

// search adds the places in one route, each of which costs so much more.
func (s *finder) search(r *route, surcharge float64) {
	s.meter.Step(3)
	if !s.hasRoom(r) {
		return
	}
	from, to := s.span(r, s.first)
	if s.second != 0 {
		s.searchPair(r, surcharge, from, to)
		return
	}
	onward, into, rate, stops, legs := s.from[s.first], s.into[s.first], r.kind.rate, r.stops, r.legs
	for at := from; at < to; at++ {
		rise := surcharge + rate*(into[stops[at]]+onward[stops[at+1]]-legs[at])
		if rise < s.limit && s.open(r, at) {
			s.close(place{r, at, at, rise}, s.first)
		}
	}
	s.meter.Step(4 + to - from)
}

func (s *finder) searchPair(r *route, surcharge float64, from, to int) {
	soonest, end := s.span(r, s.second)
	soonest = max(soonest, from)
	if from == to || soonest >= end {
		return
	}
	a, b, rate, stops := s.first, s.second, r.kind.rate, r.stops
	s.detours = grow.To(s.detours, len(r.legs))
	least := math.Inf(1)
	for at := soonest; at < end; at++ {
		s.detours[at] = rate * (s.into[b][stops[at]] + s.from[b][stops[at+1]] - r.legs[at])
		least = min(least, s.detours[at])
	}
	s.meter.Step(2*(end-soonest) + 3*(to-from))
	for at := from; at < min(to, end); at++ {
		there := surcharge + rate*(s.into[a][stops[at]]-r.legs[at])
		together, apart := there+rate*(s.from[a][b]+s.from[b][stops[at+1]]), there+rate*s.from[a][stops[at+1]]
		if min(together, apart+least) >= s.limit || !s.open(r, at) {
			continue
		}
		if together < s.limit && at >= soonest {
			s.close(place{r, at, at, together}, a)
		}
		s.meter.Step(end - at)
		last, reached := a, at
	deliveries:
		for second := max(at+1, soonest); second < end; second++ {
			if apart+s.detours[second] >= s.limit {
				continue
			}
			for ; reached < second; reached, last = reached+1, stops[reached+1] {
				if !s.extend(r.kind, last, stops[reached+1]) {
					break deliveries
				}
			}
			s.close(place{r, at, second, apart + s.detours[second]}, last)
		}
	}
}

// open begins the heads with the job's first stop at a place, and reports whether that is reached in time.
func (s *finder) open(r *route, at int) bool {
	for g := range s.heads {
		s.heads[g] = r.splits[g][at].ahead
	}
	return s.extend(r.kind, r.stops[at], s.first)
}

func (s *finder) extend(k *kind, last, stop int) bool {
	s.meter.Read(1 + len(s.gauges))
	for g, q := range s.gauges {
		step, point := q.Step(last, stop), q.point(stop, q.ceiling(k))
		if !s.heads[g].reaches(step, point) {
			return false
		}
		s.heads[g] = s.heads[g].join(step, point)
	}
	return true
}

// close takes a place if the heads, which end with the last stop, go on to the delivery and the rest of the route.
// A load may fall short meanwhile, since a stop that makes up for that may be inserted later.
func (s *finder) close(p place, last int) {
	r, k := p.route, p.route.kind
	s.meter.Read(1 + len(s.gauges))
	for g, q := range s.gauges {
		head, end := s.heads[g], last
		if s.second != 0 {
			step, point := q.Step(last, s.second), q.point(s.second, q.ceiling(k))
			if !head.reaches(step, point) {
				return
			}
			head, end = head.join(step, point), s.second
		}
		step, tail := q.Step(end, r.stops[p.second+1]), r.splits[g][p.second+1].behind
		whole := head.join(step, tail)
		if !head.reaches(step, tail) || q.lastsTooLong(k, whole) {
			return
		}
		if q.priced && q.irregular && p.rise+s.scale*q.pushes(end, head.finish, r.stops[p.second+1:], r.splits[g][p.second+1:], (s.limit-p.rise)/s.scale) >= s.limit {
			return
		}
		if q.fallsShort(k, whole) {
			p.rise += forbidden
		}
	}
	if len(s.irregular) > 0 && !s.followTrial(&p) {
		return
	}
	if s.timetable != nil && p.rise < s.limit {
		p.rise += s.scale * s.timetable.try(p, s.with(p), s.first, s.second, (s.limit-p.rise)/s.scale)
	}
	if p.rise >= s.limit || !r.isEmpty() && s.random.Uint32()%blinkOdds == 0 {
		return
	}
	s.places = append(s.places, p)
	if !s.all {
		s.limit = p.rise
	}
}

// followTrial adds the lateness that a place causes, and reports whether it breaks no more limits.
func (s *finder) followTrial(p *place) bool {
	r := p.route
	lateness, broken := s.followIrregular(r.kind, s.with(*p))
	if !r.isEmpty() {
		lateness -= r.price - r.kind.fixed
	}
	p.rise += s.scale * lateness
	return broken <= r.broken || p.rise >= forbidden/2
}

// with returns the stops that a route would have with the job at a place, until the next call.
func (s *finder) with(p place) []int {
	s.trial = append(s.trial[:0], p.route.stops...)
	if s.second != 0 {
		s.trial = slices.Insert(s.trial, p.second+1, s.second)
	}
	s.trial = slices.Insert(s.trial, p.at+1, s.first)
	return s.trial
}
