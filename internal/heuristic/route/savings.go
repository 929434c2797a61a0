package route

import (
	"cmp"
	"math"
	"slices"

	"github.com/whittle/whittle/internal/heuristic/anneal"
)

// A first plan by savings (Clarke and Wright). Each stop starts on a route of its own.
// Two routes are joined end to end if that is allowed, where it saves most first. Only near stops
// are tried, so it takes about O(n) joins.

// savings returns routes of one kind through some stops.
func (s *router) savings(f *fleet, k *kind, stops []int) (l listing, routes int) {
	const nearest = 40
	type join struct {
		from, to int
		saving   float64
	}
	var joins []join
	courseOf := make([]*course, f.size())
	for _, stop := range stops {
		if s.Stopped() {
			return nil, 0
		}
		courseOf[stop] = &course{}
		f.lay(courseOf[stop], k, []int{stop})
		for _, to := range f.near(stop)[1:min(len(f.near(stop)), nearest)] {
			joins = append(joins, join{stop, to, f.from[stop][k.To] + f.from[k.From][to] - f.from[stop][to]})
		}
	}
	slices.SortStableFunc(joins, func(a, b join) int { return cmp.Compare(b.saving, a.saving) })
	s.Build(len(joins))
	for _, j := range joins {
		a, b := courseOf[j.from], courseOf[j.to]
		if b == nil || a == b || !a.endsAt(j.from) || !b.endsAt(j.to) {
			continue
		}
		if s.Stopped() {
			return nil, 0
		}
		visits := slices.Concat(a.visits(), b.visits())
		head, tail := visits[:len(a.visits())], visits[len(a.visits()):]
		if head[len(head)-1] != j.from {
			slices.Reverse(head)
		}
		if tail[0] != j.to {
			slices.Reverse(tail)
		}
		f.lay(&s.course, k, visits)
		if s.course.broken == 0 && (f.costOf(&s.course) < f.costOf(a)+f.costOf(b) || f.most == 1) {
			*a, s.course = s.course, *a
			for _, stop := range tail {
				courseOf[stop] = a
			}
		}
	}
	for _, stop := range stops {
		if c := courseOf[stop]; c.stops[1] == stop && c.broken == 0 {
			l, routes = l.with(k.index, c.visits()), routes+1
		}
	}
	return l, routes
}

func (c *course) endsAt(stop int) bool { return c.stops[1] == stop || c.stops[len(c.stops)-2] == stop }

// construct makes a first plan: by savings, if the vehicles are alike and there are enough, and then by insertions.
func (s *router) construct() {
	for _, f := range s.fleets {
		k := f.kinds[0]
		plain := slices.DeleteFunc(slices.Clone(f.stops), func(stop int) bool {
			return len(f.kinds) > 1 || f.timetable != nil || !f.mandatory(stop) || k.barred[stop] || f.watched[stop] != unwatched || f.pickup[stop]+f.delivery[stop] != 0
		})
		l, routes := s.savings(f, k, plain)
		if routes > min(f.most, k.most) {
			l = nil
		}
		if s.Stopped() {
			return
		}
		f.load(l)
	}
	s.adopt()
	for _, f := range s.fleets {
		for _, stop := range f.stops {
			if f.routeOf[stop] == nil && f.job(stop) == stop {
				f.moved = append(f.moved, stop)
			}
		}
		if !s.Evaluator.IsEmpty() {
			s.steering = steeredMoves
		}
		s.recreate(f, anneal.Score{Faults: math.Inf(1), Cost: math.Inf(1)})
		f.keep()
	}
	s.adopt()
}
