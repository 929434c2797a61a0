package reinsert

import (
	"slices"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/base/cancel"
	"github.com/whittle/whittle/internal/heuristic"
	"github.com/whittle/whittle/internal/kernel/store"
	"github.com/whittle/whittle/internal/model/snapshot"
)

// A packer empties a few bins and inserts their items again by best fit, the large ones first.
// Among plans of one cost it prefers those whose room is in few bins (Falkenauer). It is
// told the bounds that a better solution must have, and then only has to find a place for every
// item (Gardeyn and Wauters's goal-driven search). An insertion costs O(bins).
type packer struct {
	search
	aim      aim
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
	watched     bool // by the others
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
	restricted        []int   // the bins that do not allow every load up to their capacity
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
	stallPatience = 800_000 // work
	mostEmptied   = 5       // bins in a move
	mostTaken     = 8       // items of one bin, or of the missing ones
	fitBlinkOdds  = 10
	rankNoise     = 0.3  // in the order of insertion, as a share of an item's bulk
	packingHeat   = 0.01 // a typical loss of fullness that is accepted
	absenceStep   = 0.01
	leastFault    = 0.01 // as a share of a bin
)

// Run returns at each better solution. Among other constraints it may stall, and violation search do better.
func (s *packer) Run(target heuristic.Target, budget int64) ([]store.Lit, heuristic.State) {
	if target.Incumbent != nil && !s.hasNews(target) {
		s.aimBelow(target)
	}
	for end := s.Work() + budget; s.Work() < end && !s.hasNews(target) && !cancel.Stopped(s.stop); {
		s.step()
	}
	if s.others == nil {
		return s.propose(target, s.value), heuristic.Gaining
	}
	return s.propose(target, s.value), heuristic.StateAfter(s.Work(), s.fewestAt, stallPatience)
}

// value returns a variable's value in the best solution.
func (s *packer) value(x int) int { return s.best[x] }

// restart goes on from a solution, given by variable.
func (s *packer) restart(solution func(x int) int) {
	for _, it := range s.items {
		s.put(it, snapshot.Through(it.x, solution(it.x.Index())))
	}
	if s.others != nil {
		s.others.Load(solution)
	}
	s.missing = s.missing[:0]
	s.refill()
}

func (s *packer) overfull(bin int) bool {
	return slices.ContainsFunc(s.measures, func(m measure) bool { return m.loads[bin] > m.capacities[bin] })
}

// refill inserts all the missing items that fit, and keeps the result.
func (s *packer) refill() {
	s.moved = s.moved[:0]
	for _, it := range s.missing {
		s.moved = append(s.moved, move{it, nowhere, it.bulk})
	}
	s.missing = s.missing[:0]
	s.reinsert(false, false)
	s.now = s.score()
	s.keep()
	s.Change(len(s.items))
}

func (s *packer) put(it *item, bin int) {
	s.shift(it, -1)
	it.bin = bin
	s.shift(it, 1)
	if it.watched && bin != nowhere {
		s.others.Set(it.x.Index(), behind(it.x, int64(bin)))
	}
}

// shift adds an item to its bin, or takes it away.
func (s *packer) shift(it *item, sign int64) {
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
	s.Read(len(s.contents[it.bin]) + len(it.sizes))
	s.tell(it.bin)
}

func (s *packer) tell(bin int) {
	for i := 0; i < len(s.measures) && s.others != nil; i++ {
		load := s.measures[i].vars[bin]
		s.others.Set(load.Index(), behind(load, s.measures[i].loads[bin]))
	}
}

func (s *packer) full(bin int) (share float64) {
	for i := range s.measures {
		share += float64(s.measures[i].loads[bin]) * s.measures[i].unit
	}
	return share
}

func (s *packer) step() {
	fullness := s.fullness
	s.ruin()
	kept := len(s.missing)
	s.reinsert(true, s.others != nil && s.random.IntN(8) == 0)
	if s.others != nil {
		s.others.Vary()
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
		s.raiseOthers(len(s.missing))
		s.now = s.score()
	}
}

func (s *packer) othersScore() score {
	faults, cost := s.others.Score(func(x int) bool { return s.itemOf[x] != nil && s.itemOf[x].bin == nowhere })
	return score{faults, float64(cost)}
}

func (s *packer) score() (total score) {
	if s.others != nil {
		total = s.othersScore()
	}
	for _, it := range s.missing {
		total.faults += (it.bulk + leastFault) * (1 + it.absence)
	}
	s.Step(len(s.missing))
	for _, m := range s.measures {
		for _, bin := range m.restricted {
			if d, load := m.domains[bin], m.loads[bin]; load > m.capacities[bin] || !d.Contains(int(load)) {
				total.faults += leastFault + float64(max(int64(d.Min())-load, 0))*m.unit
			}
		}
		s.Read(len(m.restricted))
	}
	return total
}

// revert takes back a move, before which so many of the missing items were not retried.
func (s *packer) revert(missing int) {
	s.missing = s.missing[:missing]
	for _, m := range s.moved {
		s.put(m.item, m.from)
		if m.from == nowhere {
			s.missing = append(s.missing, m.item)
		}
	}
	if s.others != nil {
		s.others.Revert()
	}
}

// keep makes the current state the one to revert to, and remembers it if it is the best solution.
func (s *packer) keep() {
	cost := s.constant
	if s.others != nil {
		cost += s.others.Keep()
	}
	if s.now.faults > 0 || cost >= s.bestCost {
		return
	}
	if s.others != nil {
		s.others.Remember()
	}
	s.bestCost, s.best = cost, s.withOthers(s.best)
	for _, it := range s.items {
		s.best[it.x.Index()] = int(behind(it.x, int64(it.bin)))
	}
	for _, m := range s.measures {
		for bin, load := range m.vars {
			s.best[load.Index()] = int(behind(load, m.loads[bin]))
		}
	}
}
