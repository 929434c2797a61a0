package reinsert

import (
	"math"
	"slices"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/base/cancel"
	"github.com/whittle/whittle/internal/model/snapshot"
)

// A Packer empties a few bins and inserts their items again by best fit, the large ones first.
// Among plans of one cost it prefers those whose room is in few bins (Falkenauer). It is
// told the bounds that a better solution must have, and then only has to find a place for every
// item (Gardeyn and Wauters's goal-driven search). An insertion costs O(bins).
type Packer struct {
	search
	items    []*item
	itemOf   []*item // by variable
	measures []measure
	constant int64 // of the objective

	contents [][]*item // by bin
	missing  []*item
	fullness float64 // the sum of the squares of the loads
	moved    []move  // in the move in hand
	fits     []fit
	best     []int // by variable
}

type item struct {
	x           csp.Var
	sizes       []int64 // by measure
	bulk        float64 // their sum, each as a share of a bin
	allowed     csp.Domain
	least, most int
	gaps        bool // in what is allowed
	watched     bool // by the side
	bin         int
	absence     float64
}

const nowhere = -1

// A measure is one BinPacking of the items, such as by weight or by volume.
type measure struct {
	vars              []csp.Var
	domains           []csp.Domain
	loads, capacities []int64
	unit              float64 // of a size, as a share of the largest bin
	fussy             []int   // the bins that do not allow every load up to their capacity
}

type move struct {
	*item
	from int
	rank float64
}

// A fit is a bin with room for an item, and how full it is.
type fit struct {
	bin  int
	full float64
}

const (
	mostEmptied  = 5 // bins in a move
	mostTaken    = 8 // items of one bin, or of the missing ones
	fitBlinkOdds = 10
	rankNoise    = 0.3  // in the order of insertion, as a share of an item's bulk
	packingHeat  = 0.01 // a typical loss of fullness that is accepted
	absenceStep  = 0.01
	leastFault   = 0.01 // as a share of a bin
)

// Run searches for so much work, or to a better solution, which it reports.
func (s *Packer) Run(budget int64) (ended bool) {
	for end, before := s.Work()+budget, s.bestCost; s.Work() < end && !cancel.Stopped(s.stop); {
		if s.bestCost < before || !s.costed && s.bestCost != math.MaxInt64 {
			return true
		}
		s.step()
	}
	return false
}

// Alone reports whether the model has nothing but the packing.
func (s *Packer) Alone() bool { return s.side == nil }

// Value returns a variable's value in the best solution.
func (s *Packer) Value(x int) int { return s.best[x] }

// Restart goes on from a solution, given by variable.
func (s *Packer) Restart(solution func(x int) int) {
	for _, it := range s.items {
		s.put(it, snapshot.Through(it.x, solution(it.x.Index())))
	}
	if s.side != nil {
		s.side.Load(solution)
	}
	s.missing = s.missing[:0]
	s.refill()
}

// Aim gives the items' bins and the loads new bounds, which lie within the model's.
func (s *Packer) Aim(bounds func(x csp.Var) (lo, hi int64)) {
	for _, m := range s.measures {
		for bin, load := range m.vars {
			_, m.capacities[bin] = bounds(load)
		}
	}
	for _, it := range s.items {
		lo, hi := bounds(it.x)
		it.least, it.most = int(lo), int(hi)
		if it.bin != nowhere && (it.bin < it.least || it.bin > it.most || s.overfull(it.bin)) {
			s.put(it, nowhere)
			s.missing = append(s.missing, it)
		}
	}
	s.refill()
}

func (s *Packer) overfull(bin int) bool {
	return slices.ContainsFunc(s.measures, func(m measure) bool { return m.loads[bin] > m.capacities[bin] })
}

// refill inserts all the missing items that fit, and keeps the result.
func (s *Packer) refill() {
	s.moved = s.moved[:0]
	for _, it := range s.missing {
		s.moved = append(s.moved, move{it, nowhere, it.bulk})
	}
	s.missing = s.missing[:0]
	s.reinsert(false, false)
	s.now = s.score()
	s.keep()
	s.ticks += int64(20 * len(s.items))
}

func (s *Packer) put(it *item, bin int) {
	s.shift(it, -1)
	it.bin = bin
	s.shift(it, 1)
	if it.watched && bin != nowhere {
		s.side.Set(it.x.Index(), behind(it.x, int64(bin)))
	}
}

// shift adds an item to its bin, or takes it away.
func (s *Packer) shift(it *item, sign int64) {
	if it.bin == nowhere {
		return
	}
	if sign > 0 {
		s.contents[it.bin] = append(s.contents[it.bin], it)
	} else {
		s.contents[it.bin] = slices.DeleteFunc(s.contents[it.bin], func(other *item) bool { return other == it })
	}
	before := s.full(it.bin)
	for i, size := range it.sizes {
		s.measures[i].loads[it.bin] += sign * size
	}
	s.fullness += s.full(it.bin)*s.full(it.bin) - before*before
	s.ticks += int64(insertionTicks/4 + len(s.contents[it.bin]))
	s.tell(it.bin)
}

func (s *Packer) tell(bin int) {
	for i := 0; i < len(s.measures) && s.side != nil; i++ {
		load := s.measures[i].vars[bin]
		s.side.Set(load.Index(), behind(load, s.measures[i].loads[bin]))
	}
}

func (s *Packer) full(bin int) (share float64) {
	for i := range s.measures {
		share += float64(s.measures[i].loads[bin]) * s.measures[i].unit
	}
	return share
}

func (s *Packer) step() {
	fullness := s.fullness
	s.ruin()
	kept := len(s.missing)
	s.reinsert(true, s.side != nil && s.random.IntN(8) == 0)
	if s.side != nil {
		s.side.Vary()
	}
	next := s.score()
	if next.beats(s.now) || !s.now.beats(next) && s.fullness >= fullness-packingHeat*s.random.ExpFloat64() {
		s.now = next
		s.keep()
	} else {
		s.revert(kept)
	}
	if s.now.faults > 0 {
		for _, it := range s.missing {
			it.absence += absenceStep
		}
		s.raiseSide(len(s.missing))
		s.now = s.score()
	}
}

func (s *Packer) sideScore() score {
	faults, cost := s.side.Score(func(x int) bool { return s.itemOf[x] != nil && s.itemOf[x].bin == nowhere })
	return score{faults, float64(cost)}
}

func (s *Packer) score() (total score) {
	if s.side != nil {
		total = s.sideScore()
	}
	for _, it := range s.missing {
		total.faults += (it.bulk + leastFault) * (1 + it.absence)
	}
	for _, m := range s.measures {
		for _, bin := range m.fussy {
			if d, load := m.domains[bin], m.loads[bin]; load > m.capacities[bin] || !d.Contains(int(load)) {
				total.faults += leastFault + float64(max(int64(d.Min())-load, 0))*m.unit
			}
		}
		s.ticks += int64(testTicks*len(m.fussy) + len(s.missing))
	}
	return total
}

// revert takes back a move, before which so many of the missing items were not retried.
func (s *Packer) revert(missing int) {
	s.missing = s.missing[:missing]
	for _, m := range s.moved {
		s.put(m.item, m.from)
		if m.from == nowhere {
			s.missing = append(s.missing, m.item)
		}
	}
	if s.side != nil {
		s.side.Revert()
	}
}

// keep makes the current state the one to revert to, and remembers it if it is the best solution.
func (s *Packer) keep() {
	cost := s.constant
	if s.side != nil {
		cost += s.side.Keep()
	}
	if s.now.faults > 0 || cost >= s.bestCost {
		return
	}
	if s.side != nil {
		s.side.Remember()
	}
	s.bestCost, s.best = cost, s.withSide(s.best)
	for _, it := range s.items {
		s.best[it.x.Index()] = int(behind(it.x, int64(it.bin)))
	}
	for _, m := range s.measures {
		for bin, load := range m.vars {
			s.best[load.Index()] = int(behind(load, m.loads[bin]))
		}
	}
}
