package local

// Min-conflicts (Minton, Johnston, Philips and Laird). Take a variable that is in
// conflict and give it the value with the fewest violations, breaking ties at
// random. Now and then give it any value instead, to get out of a local minimum
// (Wallace). A step costs the size of the domain times the variable's constraints.

import (
	"math"

	"github.com/whittle/whittle/internal/base/cancel"
)

const (
	walkOneIn = 25
	block     = 1024 // values weighed together
	// Beyond these sizes a domain is sampled. An all-different weighs a value
	// about a thousand times faster than an arbitrary constraint might.
	maxScanned = 1 << 12
	maxTallied = 1 << 24
	samples    = 128
)

// A choice keeps one of the cheapest values offered, each with the same chance.
type choice struct {
	value, ties int
	cost        int64
}

func (s *state) minimiseConflicts(x int) {
	if s.random.IntN(walkOneIn) == 0 {
		s.move(x, s.anyValue(x))
		return
	}
	s.lift(x)
	best := choice{value: s.values[x], cost: math.MaxInt64}
	if size := s.domains[x].Size(); size <= maxScanned || size <= maxTallied && len(s.inTerm.of(x)) == 0 {
		for lo, hi := range s.domains[x].Ranges() {
			for from := int64(lo); from <= int64(hi) && !cancel.Stopped(s.stop); from += block {
				s.weigh(x, int(from), int(min(block, int64(hi)-from+1)), &best)
			}
		}
	} else {
		for range samples {
			s.weigh(x, s.nearValue(x), 1, &best)
			s.weigh(x, s.anyValue(x), 1, &best)
		}
	}
	s.place(x, best.value)
	s.count(x, best.value)
}

// weigh offers n values of x, starting at from. x is in no tally.
func (s *state) weigh(x, from, n int, best *choice) {
	s.stats.Checks += int64(n)
	costs := s.costs[:n]
	clear(costs)
	for _, u := range s.inTally.of(x) {
		t := &s.tallies[u.of]
		for i := range costs {
			costs[i] += int64(t.At(u.through(from + i)).Count)
		}
	}
	terms := s.inTerm.of(x)
	for i := 0; i < n && len(terms) > 0; i++ {
		if cancel.Stopped(s.stop) {
			return
		}
		for j, u := range terms {
			violations := s.terms[u.of].counter.Move(int(u.position), u.through(from+i))
			if j+1 == len(terms) || terms[j+1].of != u.of { // else x comes again in this scope
				costs[i] += int64(violations)
			}
		}
	}
	for i, cost := range costs {
		if cost < best.cost {
			*best = choice{from + i, 1, cost}
		} else if cost == best.cost {
			best.ties++
			if s.random.IntN(best.ties) == 0 {
				best.value = from + i
			}
		}
	}
}
