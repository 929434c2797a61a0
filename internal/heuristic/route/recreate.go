package route

import (
	"cmp"
	"math"
	"slices"
)

// Recreating inserts the stops one by one, each where it adds least. Now and then it
// blinks, and overlooks a place. One stop costs O(n), and less when most routes are full.

const blinkOdds = 100

// From so many stops, most insertions try only the routes that the move has edited, and those of the nearest stops.
const (
	manyStops = 200
	nearStops = 12
	farOdds   = 16
)

// A place is where a stop can be inserted, and what that adds to the cost.
type place struct {
	route *route
	at    int
	rise  int64
}

func (s *router) recreate(f *fleet) {
	s.order(f)
	s.Build(len(f.moved))
	// A stop that does not pay for itself may do so with the next ones.
	eager := s.Random.IntN(2) == 0
	// Another constraint may be mended by its own variables, but only once the stops have moved.
	steered := s.steering > 0 && s.others != nil && (s.others.Searched() == 0 || s.Random.IntN(4) > 0)
	for i, stop := range f.moved {
		if s.Stopped() {
			break
		}
		s.pending = f.moved[i+1:]
		skipping := f.skipping[stop]
		if eager || f.mandatory(stop) {
			skipping = math.MaxInt64
		}
		var best place
		if steered && f.watched[stop] != unwatched {
			best = s.consult(f, stop, s.findPlaces(f, stop, true), eager)
		} else if places := s.findPlaces(f, stop, false); len(places) > 0 && places[len(places)-1].rise < skipping {
			best = places[len(places)-1]
		}
		if best.route != nil {
			f.insert(stop, best.route, best.at)
			s.count(f, best.route)
		}
	}
	s.pending = nil
}

// order sorts the stops to insert: at random, the largest or tightest first, or by their distance from the depot.
func (s *router) order(f *fleet) {
	stops := f.moved
	s.Random.Shuffle(len(stops), func(i, j int) { stops[i], stops[j] = stops[j], stops[i] })
	by := func(key func(stop int) int64) {
		slices.SortStableFunc(stops, func(a, b int) int { return cmp.Compare(key(a), key(b)) })
	}
	switch draw := s.Random.IntN(11); {
	case draw < 4 && len(f.quantities) > 0:
		if q := f.quantities[s.Random.IntN(len(f.quantities))]; q.Waits() {
			by(func(stop int) int64 { return q.windows[stop].hi - q.windows[stop].lo })
		} else {
			by(func(stop int) int64 { return -int64(q.Demands[stop]) })
		}
	case draw == 4 || draw == 5:
		by(func(stop int) int64 { return -f.from[0][stop] })
	case draw == 6:
		by(func(stop int) int64 { return f.from[0][stop] })
	}
	if s.others == nil {
		return
	}
	// Partners have the fewest places, and need room together.
	if s.Random.IntN(2) == 0 {
		by(func(stop int) int64 { return -int64(min(len(f.partners[stop]), 1)) })
	}
	for i := 0; i < len(stops); i++ {
		for _, partner := range f.partners[stops[i]] {
			if later := slices.Index(stops[i+1:], partner); later > 0 {
				copy(stops[i+2:], stops[i+1:][:later])
				stops[i+1] = partner
			}
		}
	}
}

// findPlaces lists where a stop fits: everywhere, or else ending with the cheapest.
func (s *router) findPlaces(f *fleet, stop int, all bool) []place {
	switch {
	case f.used() >= f.most:
		return s.findAmong(f, f.routes[:f.used()], stop, all)
	case f.used() < f.fewest && s.Random.IntN(2) == 0:
		return s.findAmong(f, f.routes[f.used():], stop, all)
	case all || f.size() < manyStops || len(f.edited) > meanRemoved || s.Random.IntN(farOdds) == 0:
		return s.findAmong(f, f.routes, stop, all)
	}
	s.nearby = append(s.nearby[:0], f.routes[f.used()])
	for _, r := range f.edited {
		if len(r.stops) > 1 {
			s.nearby = append(s.nearby, r)
		}
	}
	for _, other := range f.near(stop)[:nearStops] {
		if r := f.routeOf[other]; r != nil && !slices.Contains(s.nearby, r) {
			s.nearby = append(s.nearby, r)
		}
	}
	s.Step(len(s.nearby) + nearStops)
	return s.findAmong(f, s.nearby, stop, all)
}

func (s *router) findAmong(f *fleet, routes []*route, stop int, all bool) []place {
	from, into, places, limit := f.from[stop], f.into[stop], s.places[:0], int64(math.MaxInt64)
	s.Step(len(routes))
	for _, r := range routes {
		if !f.hasRoom(r, stop) {
			continue
		}
		s.Step(len(r.stops))
		before := 0
		for at, after := range r.stops {
			if rise := into[before] + from[after] - r.legs[at]; rise < limit {
				s.Read(1)
				surcharge, fits := f.admits(before, stop, after)
				if fits && rise+surcharge < limit && (len(r.stops) == 1 || s.Random.Uint32()%blinkOdds != 0) {
					places = append(places, place{r, at, rise + surcharge})
					if !all {
						limit = rise + surcharge
					}
				}
			}
			before = after
		}
	}
	s.places = places
	return places
}

func (f *fleet) hasRoom(r *route, stop int) bool {
	for i, q := range f.capacities {
		if r.loads[i]+int64(q.Demands[stop]) > int64(q.End) {
			return false
		}
	}
	return true
}

func (f *fleet) admits(before, stop, after int) (surcharge int64, ok bool) {
	for _, q := range f.gauges {
		fits, short := q.admits(before, stop, after)
		if !fits {
			return 0, false
		}
		if short {
			surcharge = forbidden
		}
	}
	return surcharge, true
}
