package route

import "slices"

// Ruin takes strings of stops out of routes that pass near one another, which leaves
// room in each of them for the others' stops.

const (
	meanRemoved   = 12
	longestString = 10
	longOdds      = 32   // against a move of one or two long strings
	rekindOdds    = 8    // against one that changes a kind of vehicle
	splitShare    = 0.5  // of the strings keep a stretch in their middle
	partnerShare  = 0.75 // of the moves take out a stop's partners too
)

func (s *router) ruin(f *fleet) {
	if !f.lacksMany() {
		f.moved = append(f.moved, f.missing...)
	}
	seed := s.seed(f)
	longest := min(longestString, float64(len(f.stops))/float64(max(f.used, 1)))
	if f.job(seed) != seed || f.delivery[seed] != 0 { // each stop takes another with it
		longest /= 2
	}
	strings := 1 + int(s.Random.Float64()*(4*meanRemoved/(1+longest)-1))
	if s.Random.IntN(longOdds) == 0 { // which lets a route end, or two exchange long stretches
		longest, strings = 4*longestString, 1+s.Random.IntN(2)
	}
	few := f.used <= 2
	for i, stop := range f.near(seed) {
		if strings == 0 && i >= meanRemoved {
			break
		}
		switch r := f.routeOf[stop]; {
		case r == nil && i < meanRemoved:
			f.retry(stop)
		case r != nil && strings > 0 && (!r.edited || few):
			strings--
			s.removeString(f, r, stop, 1+int(s.Random.Float64()*min(float64(len(r.visits())), longest)))
		}
		s.Step(2)
	}
	if len(f.kinds) > 1 && len(f.edited) > 0 && s.Random.IntN(rekindOdds) == 0 {
		s.changeKind(f, f.edited[0])
	}
	if f.hasPartners && s.Random.Float64() < partnerShare {
		f.removePartners()
	}
}

// retry has a stop that is left out tried again.
func (f *fleet) retry(stop int) {
	if !slices.Contains(f.moved, f.job(stop)) {
		f.moved = append(f.moved, f.job(stop))
	}
}

// seed returns the stop to ruin around. It mostly goes along a route, so that the costs which it reads stay in the cache.
func (s *router) seed(f *fleet) int {
	if s.Evaluator.Violated() > 0 && s.Random.IntN(2) == 0 {
		if stop := s.culprit(f); stop != 0 {
			return stop
		}
	}
	switch {
	case len(f.missing) > 0 && s.Random.IntN(2) == 0:
		return f.missing[s.Random.IntN(len(f.missing))]
	case f.used == 0 || len(s.fleets) > 1 || s.Random.IntN(8) == 0:
		return f.stops[s.Random.IntN(len(f.stops))]
	case len(s.seeds) == 0:
		s.seeds = slices.Clone(f.routes[s.Random.IntN(f.used)].visits())
	}
	seed := s.seeds[0]
	s.seeds = s.seeds[1:]
	return seed
}

// removeString takes so many stops from around one.
func (s *router) removeString(f *fleet, r *route, stop, length int) {
	visits, spared, head := r.visits(), 0, length
	if 1 < length && length < len(visits) && s.Random.Float64() < splitShare {
		spared, head = 1+s.Random.IntN(len(visits)-length), 1+s.Random.IntN(length-1)
	}
	at, span := slices.Index(visits, stop), length+spared
	earliest := max(0, at-span+1)
	from := earliest + s.Random.IntN(min(at, len(visits)-span)-earliest+1)
	f.remove(r, visits[from:from+head], visits[from+head+spared:from+span])
}

func (f *fleet) removePartners() {
	for _, job := range f.moved {
		for _, partner := range f.partners[job] {
			if r := f.routeOf[partner]; r == nil {
				f.retry(partner)
			} else if len(f.moved) < 4*meanRemoved {
				f.remove(r, []int{partner})
			}
		}
	}
}
