package route

import (
	"cmp"
	"math"
	"slices"

	"github.com/whittle/whittle/internal/heuristic/anneal"
)

// Recreating inserts the jobs one by one, each where it adds least.

// From so many stops, most insertions try only the routes that the move has edited, and those of the nearest stops.
const (
	manyStops = 200
	nearStops = 12
	farOdds   = 16
)

const (
	openOdds    = 20   // against a move that begins with a new route, which may pay only once it has several stops
	patientOdds = 8    // against one that goes on although it already costs too much
	absentFirst = 0.75 // of the moves begin with the jobs that have been missing most
)

// recreate gives up, and reports false, once the insertions must add more than the slack, in faults or in cost.
func (s *router) recreate(f *fleet, slack anneal.Score) bool {
	s.current, s.told = f, 0
	defer func() { s.pending = nil }()
	s.order(f)
	s.Build(len(f.moved))
	// A stop that does not pay for itself may do so with the next ones.
	eager := s.Random.IntN(2) == 0
	// Another constraint may be mended by its own variables, but only once the stops have moved.
	steered := s.steering > 0 && (s.Evaluator.Searched() == 0 || s.Random.IntN(4) > 0)
	opening := s.kindToOpen(f)
	for i, job := range f.moved {
		if i > meanRemoved && s.Stopped() {
			break
		}
		if !f.isTimely() {
			return false
		}
		s.pending = f.moved[i+1:]
		consults, limit := steered && max(f.watched[job], f.watched[f.delivery[job]]) != unwatched, f.prize(job)
		if eager || consults || opening != nil {
			limit = math.Inf(1)
		}
		s.finder.begin(f, job, consults, min(limit, slack.Cost))
		if opening != nil {
			s.finder.search(opening.spare, f.scale*opening.fixed)
			opening = nil
		}
		if len(s.finder.places) == 0 {
			s.findPlaces(f, job)
		}
		var best place
		if places := s.finder.places; consults {
			best = s.consult(f, job, places, eager)
		} else if len(places) > 0 {
			best = places[len(places)-1]
		}
		if best.route != nil {
			f.insert(job, best)
			slack.Cost -= best.rise
		} else if f.mandatory(job) {
			slack.Faults -= float64(f.weight(job))
		}
		if slack.Faults < 0 {
			return false
		}
	}
	if eager && s.Random.IntN(4) > 0 {
		s.prune(f)
	}
	return true
}

// slack returns what the insertions may add, if the move is to be kept. That takes each to add
// something, and nothing else to gain, so it is infinite where that is unlikely, and now and then anyway.
func (s *router) slack(f *fleet, allowance float64) float64 {
	if s.now.Faults > 0 || s.Evaluator.Costs() || f.timetable != nil && f.timetable.priced || s.Random.IntN(patientOdds) == 0 || slices.ContainsFunc(f.moved, func(job int) bool { return !f.mandatory(job) }) {
		return math.Inf(1)
	}
	for _, r := range f.edited {
		if r.broken > 0 || r.kind != r.kept.kind {
			return math.Inf(1)
		}
		allowance += f.costOf(&r.kept) - f.costOf(&r.course)
	}
	return allowance + 1 // a place must be below its limit
}

func (f *fleet) mayOpen(k *kind) bool { return f.used < f.most && k.used < k.most }

func (s *router) kindToOpen(f *fleet) *kind {
	k, odds := f.kinds[s.Random.IntN(len(f.kinds))], openOdds
	if f.used < f.fewest || k.used < k.fewest {
		odds = 2
	}
	if !f.mayOpen(k) || s.Random.IntN(odds) > 0 {
		return nil
	}
	return k
}

// prune takes out again the stops that were inserted and still do not pay.
func (s *router) prune(f *fleet) {
	for i := len(f.moved) - 1; i >= 0; i-- {
		stop := f.moved[i]
		r := f.routeOf[stop]
		if r == nil || f.mandatory(stop) || f.delivery[stop] != 0 || f.watched[stop] != unwatched {
			continue
		}
		at := slices.Index(r.stops, stop)
		if r.kind.rate*(r.legs[at-1]+r.legs[at]-f.from[r.stops[at-1]][r.stops[at+1]]) > f.prize(stop) {
			f.remove(r, r.stops[at:at+1])
			f.moved = f.moved[:len(f.moved)-1] // it is there already
		}
	}
}

// order sorts the jobs to insert: at random, the largest or tightest first, or by their distance from a depot.
func (s *router) order(f *fleet) {
	jobs := f.moved
	s.Random.Shuffle(len(jobs), func(i, j int) { jobs[i], jobs[j] = jobs[j], jobs[i] })
	by := func(key func(job int) float64) {
		slices.SortStableFunc(jobs, func(a, b int) int { return cmp.Compare(key(a), key(b)) })
	}
	outward := f.from[f.kinds[s.Random.IntN(len(f.kinds))].From]
	switch draw := s.Random.IntN(11); {
	case draw < 4 && len(f.quantities) > 0:
		if q := f.quantities[s.Random.IntN(len(f.quantities))]; q.IsLoad() {
			by(func(job int) float64 { return -float64(q.Demands[job]) })
		} else {
			by(func(job int) float64 { return float64(q.windows[job].hi - q.windows[job].lo) })
		}
	case draw == 4 || draw == 5:
		by(func(job int) float64 { return -outward[job] })
	case draw == 6:
		by(func(job int) float64 { return outward[job] })
	}
	if len(f.missing) > 0 && s.Random.Float64() < absentFirst {
		by(func(job int) float64 { return -float64(f.absence[job]) })
	}
	if !f.hasPartners {
		return
	}
	// Partners have the fewest places, and need room together.
	if s.Random.IntN(2) == 0 {
		by(func(job int) float64 { return -float64(min(len(f.partners[job]), 1)) })
	}
	for i := 0; i < len(jobs); i++ {
		for _, partner := range f.partners[jobs[i]] {
			if later := slices.Index(jobs[i+1:], partner); later > 0 {
				copy(jobs[i+2:], jobs[i+1:][:later])
				jobs[i+1] = partner
			}
		}
	}
}

// findPlaces tries the edited routes first, since a cheap place there saves looking closely at others.
func (s *router) findPlaces(f *fleet, job int) {
	for _, r := range f.edited {
		if !r.isEmpty() {
			s.finder.search(r, 0)
		}
	}
	for _, r := range s.routesFor(f, job) {
		if !r.edited {
			s.finder.search(r, 0)
		}
	}
	for _, k := range f.kinds {
		if f.mayOpen(k) {
			s.finder.search(k.spare, f.scale*k.fixed)
		}
	}
}

func (s *router) routesFor(f *fleet, job int) []*route {
	if s.finder.all || len(f.stops) < manyStops || len(f.routes) < nearStops || len(f.missing) > 0 && !f.lacksMany() || s.Random.IntN(farOdds) == 0 {
		return f.routes
	}
	s.nearby = s.nearby[:0]
	for _, stop := range [...]int{job, f.delivery[job]} {
		if stop == 0 {
			break
		}
		for _, other := range f.near(stop)[:nearStops] {
			if r := f.routeOf[other]; r != nil && !r.edited && !slices.Contains(s.nearby, r) {
				s.nearby = append(s.nearby, r)
			}
		}
		s.Step(len(s.nearby) + 2*nearStops)
	}
	return s.nearby
}
