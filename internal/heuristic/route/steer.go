package route

import (
	"cmp"
	"math"
	"slices"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/heuristic/anneal"
)

// The rest of the model steers each insertion. A job that it reads is tried at its
// places, the cheapest first, and the violations and the cost are worked out for each.
// A narrow constraint does not count while one of its stops still waits to be inserted, so the
// first of them goes where it likes, and the others have to suit it.

const (
	// steeredMoves is the moves for which insertions are steered after another constraint was violated.
	steeredMoves = 100
	// maxTrials is the most places that are tried for one insertion.
	maxTrials = 128
)

// An owner is the stop that a variable belongs to, which is 0 for one of the whole fleet.
type owner struct {
	fleet     *fleet
	stop      int
	isOfRoute bool // all the stops of a route have the same value
	isRead    bool // by the evaluator
}

// watch notes what the evaluator reads of each stop, and which jobs it ties.
func (s *router) watch() {
	for _, x := range s.Evaluator.Driven() {
		s.owners[x.Index()].isRead = true
		switch o := s.owners[x.Index()]; {
		case o.stop == 0:
		case o.isOfRoute:
			o.fleet.watched[o.stop] = max(o.fleet.watched[o.stop], itsVehicle)
		default:
			o.fleet.watched[o.stop] = itsPlace
			if o.fleet.timetable != nil {
				o.fleet.timetable.isRead = true
			}
		}
	}
	for tied := range s.Evaluator.Ties {
		for _, x := range tied {
			for _, y := range tied {
				if f := s.owners[x].fleet; f == s.owners[y].fleet {
					f.tie(s.owners[x].stop, s.owners[y].stop)
				}
			}
		}
	}
}

// tell gives the evaluator what has changed since the plan was kept.
func (s *router) tell(f *fleet) {
	for _, job := range f.moved[s.told:] {
		if f.routeOf[job] == nil {
			s.tellSkipped(f, job)
		}
	}
	s.told = len(f.moved)
	for _, r := range f.edited {
		if !r.told {
			f.writeRoute(r.kind, r.stops, itsVehicle, s.set)
			r.told = true
		}
	}
	f.writeCounts(nil, s.set)
}

// tellTimes corrects the times that were told route by route, which lack the waits for links.
func (s *router) tellTimes(f *fleet) {
	if t := f.timetable; t != nil && t.isRead && t.refresh() {
		t.write(t.times, s.set)
	}
}

func (s *router) tellSkipped(f *fleet, job int) {
	for _, stop := range [...]int{job, f.delivery[job]} {
		if f.watched[stop] != unwatched {
			f.writeSkipped(stop, s.set)
		}
	}
}

func (s *router) set(x csp.Var, value int64) {
	s.Step(2)
	if s.owners[x.Index()].isRead {
		s.Read(1)
		s.Evaluator.Set(x, value)
	}
}

func (s *router) isPending(x int) bool {
	o := s.owners[x]
	return o.fleet == s.current && len(s.pending) > 0 && slices.Contains(s.pending, o.fleet.job(o.stop))
}

func (s *router) othersScore() anneal.Score {
	faults, cost := s.Evaluator.Score(s.isPending)
	return anneal.Score{Faults: faults, Cost: float64(cost) * s.scale}
}

// consult returns the best of some places for a job, or none if it is better skipped.
func (s *router) consult(f *fleet, job int, places []place, eager bool) place {
	s.tell(f)
	pending := s.pending
	s.pending = f.moved[len(f.moved)-len(pending)-1:]
	unharmed := s.othersScore()
	s.pending = pending
	// Mostly, a place is taken to do the other constraints no good.
	hopeful := s.Evaluator.Costs() && s.Random.IntN(8) == 0
	// The cheapest route for this job may be no good for its partners.
	if len(places) > 0 && s.Random.IntN(4) == 0 && slices.ContainsFunc(f.partners[job], func(partner int) bool { return slices.Contains(pending, partner) }) {
		r := places[len(places)-1].route // a spare one, if there is any
		if i := s.Random.IntN(len(f.routes) + 1); i < len(f.routes) {
			r = f.routes[i]
		}
		if slices.ContainsFunc(places, func(p place) bool { return p.route == r }) {
			places = slices.DeleteFunc(places, func(p place) bool { return p.route != r })
		}
	}
	best, least := place{}, anneal.Score{Faults: math.Inf(1)}
	var tried *route
	for trial := 0; trial < maxTrials && len(places) > 0; trial++ {
		s.Read(len(places))
		p := slices.MinFunc(places, func(a, b place) int { return cmp.Compare(a.rise, b.rise) })
		if !hopeful && !unharmed.Plus(p.rise).Beats(least) {
			break
		}
		if p.route != tried {
			s.takeBack(f, tried)
			tried = p.route
		}
		if now := s.try(f, p).Plus(p.rise); now.Beats(least) {
			best, least = p, now
		}
		// Only the first place changes the name of a vehicle, which seldom matters.
		wholeRoute := max(f.watched[job], f.watched[f.delivery[job]]) == itsVehicle && p.at != 0 || s.blamesVehicle(job)
		places = slices.DeleteFunc(places, func(other place) bool {
			return other == p || other.route == p.route && wholeRoute && (other.at != 0 || s.Random.IntN(4) > 0)
		})
	}
	s.takeBack(f, tried)
	s.tellSkipped(f, job)
	if !f.mandatory(job) {
		skipped := s.othersScore().Plus(f.prize(job))
		if skipped.Faults < least.Faults || !eager && skipped.Beats(least) {
			return place{}
		}
	}
	return best
}

// blamesVehicle reports whether the last trial broke a constraint on nothing but vehicles and kinds, the job's among them.
func (s *router) blamesVehicle(job int) bool {
	isOther := func(x int) bool { return !s.owners[x].isOfRoute || s.isPending(x) }
	isOwn := func(x int) bool { return s.owners[x].fleet == s.current && s.current.job(s.owners[x].stop) == job }
	for tied := range s.Evaluator.Broken {
		if slices.ContainsFunc(tied, isOwn) && !slices.ContainsFunc(tied, isOther) {
			return true
		}
	}
	return false
}

// culprit draws a stop of a violated constraint of the evaluator's, or returns 0.
func (s *router) culprit(f *fleet) (stop int) {
	count := 0
	for tied := range s.Evaluator.Broken {
		if o := s.owners[tied[s.Random.IntN(len(tied))]]; o.fleet == f {
			count++
			if s.Random.IntN(count) == 0 {
				stop = o.stop
			}
		}
	}
	return stop
}

// try returns the evaluator's score with the finder's job at a place, where it stays until it is taken back.
func (s *router) try(f *fleet, p place) anneal.Score {
	f.writeRoute(p.route.kind, s.finder.with(p), itsVehicle, s.set)
	if p.route.isEmpty() {
		f.writeCounts(p.route.kind, s.set)
	}
	return s.othersScore()
}

func (s *router) takeBack(f *fleet, tried *route) {
	if tried != nil {
		f.writeRoute(tried.kind, tried.stops, itsVehicle, s.set)
		f.writeCounts(nil, s.set)
	}
}
