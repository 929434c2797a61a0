package route

import "slices"

// Ruin takes strings of stops out of routes that pass near one another, which leaves
// room in each of them for the others' stops.

const (
	meanRemoved   = 10
	longestString = 10
	longOdds      = 32   // against a move of one or two long strings
	splitShare    = 0.5  // of the strings keep a stretch in their middle
	partnerShare  = 0.75 // of the moves take out a stop's partners too
)

func (s *router) ruin(f *fleet) {
	f.moved = append(f.moved, f.missing...)
	longest := min(longestString, float64(f.size()-1)/float64(max(f.used(), 1)))
	strings := 1 + int(s.Random.Float64()*(4*meanRemoved/(1+longest)-1))
	if s.Random.IntN(longOdds) == 0 { // which lets a route end, or two exchange long stretches
		longest, strings = 4*longestString, 1+s.Random.IntN(2)
	}
	few := f.used() <= 2
	for i, stop := range f.near(s.seed(f)) {
		switch r := f.routeOf[stop]; {
		case r == nil:
			if i < meanRemoved && !slices.Contains(f.moved, stop) {
				f.moved = append(f.moved, stop)
			}
		case strings > 0 && (!r.edited || few):
			strings--
			s.removeString(f, r, slices.Index(r.stops, stop), 1+int(s.Random.Float64()*min(float64(len(r.visits())), longest)))
		case strings == 0 && i >= meanRemoved:
			s.removePartners(f)
			return
		}
	}
	s.removePartners(f)
}

// seed returns the stop to ruin around. It mostly goes along a route, so that the costs which it reads stay in the cache.
func (s *router) seed(f *fleet) int {
	if s.others != nil && s.now.Faults > 0 && s.Random.IntN(2) == 0 {
		if stop := s.culprit(f); stop != 0 {
			return stop
		}
	}
	switch {
	case len(f.missing) > 0 && s.Random.IntN(2) == 0:
		return f.missing[s.Random.IntN(len(f.missing))]
	case f.used() == 0 || s.Random.IntN(8) == 0:
		return 1 + s.Random.IntN(f.size()-1)
	case len(f.seeds) == 0:
		f.seeds = slices.Clone(f.routes[s.Random.IntN(f.used())].visits())
	}
	seed := f.seeds[0]
	f.seeds = f.seeds[1:]
	return seed
}

// removeString takes so many stops from around a place.
func (s *router) removeString(f *fleet, r *route, at, length int) {
	visits, spared := len(r.visits()), 0
	if 1 < length && length < visits && s.Random.Float64() < splitShare {
		spared = 1 + s.Random.IntN(visits-length)
	}
	span := length + spared
	earliest := max(0, at-span+1)
	from := earliest + s.Random.IntN(min(at, visits-span)-earliest+1)
	if spared > 0 {
		head := 1 + s.Random.IntN(length-1)
		s.takeOut(f, r, from+head+spared, from+span)
		length = head
	}
	s.takeOut(f, r, from, from+length)
}

func (s *router) takeOut(f *fleet, r *route, from, to int) {
	f.moved = append(f.moved, r.stops[from:to]...)
	f.remove(r, from, to)
	s.count(f, r)
}

func (s *router) removePartners(f *fleet) {
	if s.others == nil || s.Random.Float64() >= partnerShare {
		return
	}
	for _, stop := range f.moved {
		for _, partner := range f.partners[stop] {
			if r := f.routeOf[partner]; r != nil && len(f.moved) < 4*meanRemoved {
				at := slices.Index(r.stops, partner)
				s.takeOut(f, r, at, at+1)
			} else if r == nil && !slices.Contains(f.moved, partner) {
				f.moved = append(f.moved, partner)
			}
		}
	}
}
