package route

import (
	"cmp"
	"math"
	"slices"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/heuristic/anneal"
)

// The rest of the model steers each insertion. A stop that it reads is tried at its
// places, the cheapest first, and the violations and the cost are worked out for each.
// A narrow constraint does not count while one of its stops still waits to be inserted, so the
// first of them goes where it likes, and the others have to suit it.

const (
	// steeredMoves is the moves for which insertions are steered after another constraint was violated.
	steeredMoves = 100
	// maxTrials is the most places that are tried for one insertion.
	maxTrials = 128
)

// An owner is the stop that a variable belongs to.
type owner struct {
	fleet *fleet
	stop  int
}

// tell gives the other constraints what has changed since the plan was kept.
func (s *router) tell(f *fleet) {
	if s.others == nil {
		return
	}
	for _, stop := range f.moved {
		if f.routeOf[stop] == nil && f.watched[stop] != unwatched {
			f.writeStop(stop, stop, 0, s.set)
		}
	}
	for _, r := range f.edited {
		f.writeWatched(r.stops, s.set)
		s.Step(len(r.stops))
	}
	s.set(f.vars.Used, int64(f.used()))
}

func (s *router) set(x csp.Var, value int64) {
	s.Step(1)
	s.others.Set(x, value)
}

func (s *router) isPending(x int) bool {
	o := s.owners[x]
	return o.fleet == s.current && slices.Contains(s.pending, o.stop)
}

func (s *router) othersScore() anneal.Score {
	faults, cost := s.others.Score(s.isPending)
	return anneal.Score{Faults: faults, Cost: float64(cost) * s.scale}
}

// consult returns the best of some places for a stop, or none if it is better skipped.
func (s *router) consult(f *fleet, stop int, places []place, eager bool) place {
	s.tell(f)
	pending := s.pending
	s.pending = f.moved[len(f.moved)-len(pending)-1:]
	unharmed := s.othersScore()
	s.pending = pending
	// Mostly, a place is taken to do the other constraints no good.
	hopeful := s.others.Costs() && s.Random.IntN(8) == 0
	// The cheapest route for this stop may be no good for its partners.
	if s.Random.IntN(4) == 0 && slices.ContainsFunc(f.partners[stop], func(partner int) bool { return slices.Contains(pending, partner) }) {
		r := f.routes[s.Random.IntN(len(f.routes))]
		if slices.ContainsFunc(places, func(p place) bool { return p.route == r }) {
			places = slices.DeleteFunc(places, func(p place) bool { return p.route != r })
		}
	}
	best, least := place{}, anneal.Score{Faults: math.Inf(1)}
	for trial := 0; trial < maxTrials && len(places) > 0; trial++ {
		s.Read(len(places))
		p := slices.MinFunc(places, func(a, b place) int { return cmp.Compare(a.rise, b.rise) })
		if !hopeful && !unharmed.Plus(float64(p.rise)).Beats(least) {
			break
		}
		if now := s.try(f, stop, p).Plus(float64(p.rise)); now.Beats(least) {
			best, least = p, now
		}
		// Only the first place changes the name of a vehicle, which seldom matters.
		wholeRoute := f.watched[stop] == itsVehicle && p.at != 0 || s.blamesVehicle(f, stop)
		places = slices.DeleteFunc(places, func(other place) bool {
			return other == p || other.route == p.route && wholeRoute && (other.at != 0 || s.Random.IntN(4) > 0)
		})
	}
	if !f.mandatory(stop) {
		skipped := s.othersScore().Plus(float64(f.skipping[stop]))
		if skipped.Faults < least.Faults || !eager && skipped.Beats(least) {
			return place{}
		}
	}
	return best
}

// blamesVehicle reports whether the last trial broke a constraint on nothing but vehicles, the stop's among them.
func (s *router) blamesVehicle(f *fleet, stop int) bool {
	notVehicle := func(x int) bool {
		return s.owners[x].fleet.vars.Vehicle[s.owners[x].stop].Index() != x || s.isPending(x)
	}
	for tied := range s.others.Broken {
		if slices.Contains(tied, f.vars.Vehicle[stop].Index()) && !slices.ContainsFunc(tied, notVehicle) {
			return true
		}
	}
	return false
}

// culprit draws a stop of a violated constraint of the others, or returns 0.
func (s *router) culprit(f *fleet) (stop int) {
	count := 0
	for tied := range s.others.Broken {
		if o := s.owners[tied[s.Random.IntN(len(tied))]]; o.fleet == f {
			count++
			if s.Random.IntN(count) == 0 {
				stop = o.stop
			}
		}
	}
	return stop
}

// try returns the other constraints' score with a stop at a place.
func (s *router) try(f *fleet, stop int, p place) anneal.Score {
	s.trial = slices.Insert(append(s.trial[:0], p.route.stops...), p.at, stop)
	f.writeWatched(s.trial, s.set)
	s.count(f, p.route)
	if len(p.route.stops) == 1 {
		s.set(f.vars.Used, int64(f.used()+1))
	}
	now := s.othersScore()
	f.follow(p.route.stops)
	f.writeWatched(p.route.stops, s.set)
	f.writeStop(stop, stop, 0, s.set)
	s.set(f.vars.Used, int64(f.used()))
	return now
}
