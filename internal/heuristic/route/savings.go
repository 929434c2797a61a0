package route

import (
	"cmp"
	"slices"
)

// A first plan by savings (Clarke and Wright). Each stop starts on a route of its own.
// Two routes are joined end to end if that is allowed, where it saves most first. Only near stops
// are tried, so it takes about O(n) joins.

// savings returns routes through some stops.
func (s *router) savings(f *fleet, stops []int) (routes [][]int) {
	const nearest = 40
	type join struct {
		from, to int
		saving   int64
	}
	var joins []join
	routeOf := make([]*route, f.size())
	for _, stop := range stops {
		if s.Stopped() {
			return nil
		}
		routeOf[stop] = &route{stops: []int{stop, 0}, loads: make([]int64, len(f.capacities))}
		f.measure(routeOf[stop])
		for _, to := range f.near(stop)[1:min(len(f.near(stop)), nearest)] {
			joins = append(joins, join{stop, to, f.from[stop][0] + f.from[0][to] - f.from[stop][to]})
		}
	}
	slices.SortStableFunc(joins, func(a, b join) int { return cmp.Compare(b.saving, a.saving) })
	s.Build(len(joins))
	for _, j := range joins {
		a, b := routeOf[j.from], routeOf[j.to]
		if b == nil || a == b || !a.endsAt(j.from) || !b.endsAt(j.to) {
			continue
		}
		head, tail := slices.Clone(a.visits()), slices.Clone(b.visits())
		if head[len(head)-1] != j.from {
			slices.Reverse(head)
		}
		if tail[0] != j.to {
			slices.Reverse(tail)
		}
		joined := &route{stops: slices.Concat(head, tail, []int{0}), loads: make([]int64, len(f.capacities))}
		f.measure(joined)
		s.count(f, joined)
		if joined.broken == 0 && f.hasRoom(joined, 0) && joined.cost < a.cost+b.cost {
			for _, stop := range joined.visits() {
				routeOf[stop] = joined
			}
		}
	}
	for _, stop := range stops {
		if r := routeOf[stop]; r.stops[0] == stop && r.broken == 0 && f.hasRoom(r, 0) {
			routes = append(routes, r.visits())
		}
	}
	return routes
}

func (r *route) endsAt(stop int) bool { return r.stops[0] == stop || r.stops[len(r.stops)-2] == stop }

// construct makes a first plan: by savings, if that needs no more routes than there may be, and then by insertions.
func (s *router) construct() {
	for _, f := range s.fleets {
		var plain []int
		for stop := 1; stop < f.size(); stop++ {
			if f.mandatory(stop) && f.watched[stop] == unwatched {
				plain = append(plain, stop)
			}
		}
		routes := s.savings(f, plain)
		if len(routes) > f.most {
			routes = nil
		}
		f.load(routes)
	}
	s.settle()
	s.steering = steeredMoves
	for _, f := range s.fleets {
		for stop := 1; stop < f.size(); stop++ {
			if f.routeOf[stop] == nil {
				f.moved = append(f.moved, stop)
			}
		}
		s.current = f
		s.recreate(f)
		f.keep()
	}
	s.settle()
}
