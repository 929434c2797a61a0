package route

import (
	"cmp"
	"slices"
)

// Fewer vehicles, when they are so dear that no plan with stops left over would ever be on the way to that.
// A second plan has one route less, and takes turns with the first. Its missing jobs weigh more and more,
// until those that are easier to place are missing instead (Christiaens and Vanden Berghe).

type squeeze struct {
	active    bool    // the second plan is the current one
	other     listing // the plan that waits; the second may be empty
	cost      float64 // of the first plan, while it waits
	routes    int     // that the second may have
	most      int     // that the first may
	turnEnds  int64   // work
	fruitless int64   // the work of the second plan since it last succeeded
}

const (
	squeezeTurn     = 1000 // work, for each stop
	dearShare       = 1    // a vehicle is dear if it costs this much of a mean route
	squeezePatience = 400  // turns, after which the first plan's are twice as long
)

// takeTurns goes on to the other plan when that is due.
func (s *router) takeTurns() {
	q, f := &s.squeeze, s.fleets[0]
	turn := squeezeTurn * int64(len(f.stops))
	switch {
	case q.active && s.now.Faults == 0 && s.now.Cost < q.cost:
		q.active, q.other, q.fruitless, q.turnEnds, f.most = false, q.other[:0], 0, s.Work()+turn/8, q.most
	case s.Work() < q.turnEnds:
	case q.active:
		q.fruitless += turn
		first := s.endSqueeze()
		s.restart(first)
		q.turnEnds = s.Work() + turn + q.fruitless/squeezePatience
	default:
		q.turnEnds = s.Work() + turn
		if len(s.fleets) == 1 && s.now.Faults == 0 && f.used > max(f.fewest, 1) && f.vehiclesAreDear() {
			s.beginSqueeze(f)
		}
	}
}

func (f *fleet) vehiclesAreDear() bool {
	var fixed, length float64
	for _, r := range f.routes {
		fixed, length = fixed+f.scale*r.kind.fixed, length+r.length
	}
	return fixed > dearShare*length && !slices.ContainsFunc(f.stops, func(stop int) bool { return f.routeOf[stop] == nil })
}

func (s *router) beginSqueeze(f *fleet) {
	q, second := &s.squeeze, s.squeeze.other
	if len(second) == 0 || q.routes != f.used-1 {
		shortest := slices.MinFunc(f.routes, func(a, b *route) int { return cmp.Compare(len(a.stops), len(b.stops)) })
		second = nil
		for _, r := range f.routes {
			if r != shortest {
				second = second.with(r.kind.index, r.visits())
			}
		}
	}
	q.active, q.other, q.cost, q.routes, q.most = true, f.list(nil), s.now.Cost, f.used-1, f.most
	f.most = q.routes
	s.restart(second)
}

// endSqueeze has the second plan wait, and returns the first.
func (s *router) endSqueeze() (first listing) {
	q, f := &s.squeeze, s.fleets[0]
	first = q.other
	q.active, q.other, f.most = false, f.list(nil), q.most
	return first
}

func (s *router) restart(l listing) {
	s.fleets[0].load(l)
	s.adopt()
}
