package route

import "slices"

// Moves between kinds of vehicle. Ruin now and then puts a route on any other kind, and
// after recreating, each edited route takes the cheapest kind that it can have.

// changeKind exchanges vehicles with another route if none is spare. The stops that do not suit are taken out.
func (s *router) changeKind(f *fleet, r *route) {
	was, k := r.kind, f.kinds[s.Random.IntN(len(f.kinds))]
	if k == was || k.most == 0 || r.isEmpty() {
		return
	}
	if k.used >= k.most {
		start := s.Random.IntN(len(f.routes))
		for i := range f.routes {
			if other := f.routes[(start+i)%len(f.routes)]; other.kind == k && !other.isEmpty() {
				s.force(f, other, was)
				break
			}
		}
	}
	s.force(f, r, k)
}

func (s *router) force(f *fleet, r *route, k *kind) {
	f.replace(r, k, r.visits())
	s.unsuited = slices.DeleteFunc(append(s.unsuited[:0], r.visits()...), func(stop int) bool { return !k.barred[stop] })
	f.remove(r, s.unsuited)
	for r.broken > 0 && !r.isEmpty() {
		at := 1 + s.Random.IntN(len(r.visits()))
		f.remove(r, r.stops[at:at+1])
	}
}

func (s *router) refitEdited(f *fleet) {
	if len(f.kinds) > 1 && (s.Evaluator.IsEmpty() && f.timetable == nil || s.Random.IntN(4) > 0) { // another constraint may want a dearer kind
		for _, r := range f.edited {
			s.refit(f, r)
		}
	}
}

// refit gives a route a spare vehicle, or that of another route, while that is cheaper.
func (s *router) refit(f *fleet, r *route) {
	if r.isEmpty() {
		return
	}
	for _, k := range f.kinds {
		if k != r.kind && k.used < k.most && f.riseOn(r, k) < 0 && s.suits(f, r, k) && f.costOf(&s.course) < f.costOf(&r.course) {
			f.replace(r, k, r.visits())
		}
	}
	for _, other := range f.routes {
		own, k := r.kind, other.kind
		if k != own && k.used >= k.most && !other.isEmpty() && f.riseOn(r, k)+f.riseOn(other, own) < 0 && s.suits(f, r, k) && s.suits(f, other, own) {
			f.replace(r, k, r.visits())
			f.replace(other, own, other.visits())
		}
	}
	s.Step(2 * (len(f.kinds) + len(f.routes)))
}

// riseOn returns what a route would cost more on another kind, apart from lateness. It is huge if the loads do not fit.
func (f *fleet) riseOn(r *route, k *kind) float64 {
	for i, load := range r.loads {
		if load > k.room[i] {
			return forbidden
		}
	}
	last := len(r.legs) - 1
	length := f.from[k.From][r.stops[1]] + f.from[r.stops[last]][k.To]
	for _, leg := range r.legs[1:last] {
		length += leg
	}
	f.meter.Step(4 + last)
	return k.rate*length - r.length + f.scale*(k.fixed-r.kind.fixed)
}

// suits reports whether a kind of vehicle can take a route, and leaves that course in the router's.
func (s *router) suits(f *fleet, r *route, k *kind) bool {
	if slices.ContainsFunc(r.visits(), func(stop int) bool { return k.barred[stop] }) {
		return false
	}
	f.lay(&s.course, k, r.visits())
	return s.course.broken == 0
}
