package bin

import (
	"cmp"
	"math"
	"slices"

	"github.com/whittle/whittle/internal/heuristic/anneal"
)

// ruin empties some bins, mostly those with room, and takes up some missing items.
func (s *packer) ruin() {
	s.moved = s.moved[:0]
	take := func(it *item) {
		s.moved = append(s.moved, move{it, it.bin, it.bulk * (1 + rankNoise*s.Random.NormFloat64())})
		s.put(it, nowhere)
	}
	for range min(len(s.missing), mostTaken) {
		last, other := len(s.missing)-1, s.Random.IntN(len(s.missing))
		take(s.missing[other])
		s.missing[other], s.missing = s.missing[last], s.missing[:last]
	}
	for range 2 + s.Random.IntN(mostEmptied-1) {
		bin, draws := s.items[s.Random.IntN(len(s.items))].bin, s.Random.IntN(1+len(s.contents)>>s.Random.IntN(12))
		for range draws {
			if other := s.Random.IntN(len(s.contents)); len(s.contents[other]) > 0 && (bin == nowhere || s.full(other) < s.full(bin)) {
				bin = other
			}
		}
		s.Read(draws)
		for n := 0; bin != nowhere && len(s.contents[bin]) > 0 && n < mostTaken; n++ {
			take(s.contents[bin][s.Random.IntN(len(s.contents[bin]))])
		}
	}
}

// reinsert puts each moved item into the fullest bin that suits it, or else the emptiest.
func (s *packer) reinsert(blinks, spreads bool) {
	slices.SortStableFunc(s.moved, func(a, b move) int { return cmp.Compare(b.rank, a.rank) })
	s.Build(len(s.moved))
	for i, m := range s.moved {
		if s.Stopped() {
			for _, left := range s.moved[i:] {
				s.missing = append(s.missing, left.item)
			}
			return
		}
		s.findFits(m.item, blinks, spreads)
		switch {
		case len(s.fits) == 0:
			s.missing = append(s.missing, m.item)
		case m.watched:
			s.consult(m.item)
		default:
			s.put(m.item, s.fits[s.fullest()].bin)
		}
	}
}

func (s *packer) findFits(it *item, blinks, spreads bool) {
	s.fits = s.fits[:0]
	s.Step(it.most - it.least)
	first := &s.measures[0]
	for bin := it.least; bin <= it.most; bin++ {
		fits := first.loads[bin]+it.sizes[0] <= first.capacities[bin]
		for i := 1; fits && i < len(s.measures); i++ {
			fits = s.measures[i].loads[bin]+it.sizes[i] <= s.measures[i].capacities[bin]
		}
		if !fits || it.gaps && !it.allowed.Contains(bin) {
			continue
		}
		f := fit{bin, s.full(bin)}
		if spreads {
			f.full = -f.full
		}
		if blinks && f.full != 0 && s.Random.IntN(fitBlinkOdds) == 0 {
			f.full /= 1000 // after all the others, but before an empty bin
		}
		s.fits = append(s.fits, f)
	}
	s.Read(len(s.fits))
}

func (s *packer) fullest() (at int) {
	for i, f := range s.fits {
		if f.full > s.fits[at].full {
			at = i
		}
	}
	s.Step(len(s.fits))
	return at
}

// consult tries an item's bins in order, mostly only until one does the others no harm.
func (s *packer) consult(it *item) {
	unharmed, hopeful := s.othersScore(), s.Evaluator.Costs() && s.Random.IntN(4) == 0
	best, least := nowhere, anneal.Score{Faults: math.Inf(1)}
	for trial := 0; trial < maxTrials && len(s.fits) > 0 && (hopeful || unharmed.Beats(least)); trial++ {
		at := s.fullest()
		s.put(it, s.fits[at].bin)
		if now := s.othersScore(); now.Beats(least) || best == nowhere {
			best, least = it.bin, now
		}
		s.fits = slices.Delete(s.fits, at, at+1)
	}
	s.put(it, best)
}
