// Package bin moves the items of bin packings. It empties a few bins and inserts their items again
// by best fit, the large ones first. An item that fits nowhere is left out, and weighs more for as long as that lasts.
//
// Among plans of one cost it prefers those whose room is in few bins (Falkenauer). It is
// told the bounds that a better solution must have, and then only has to find a place for every
// item (Gardeyn and Wauters's goal-driven search). An insertion costs O(bins).
package bin

import (
	"math"
	"slices"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/heuristic"
	"github.com/whittle/whittle/internal/heuristic/anneal"
	"github.com/whittle/whittle/internal/model/snapshot"
	"github.com/whittle/whittle/internal/model/spec"
)

// Kind is the local search with these moves.
var Kind = anneal.Kind(heuristic.Has[spec.BinPacking], newPacker)

type packer struct {
	*anneal.Search
	now      anneal.Score
	aim      aim
	items    []*item
	itemOf   []*item // by variable
	measures []measure

	contents [][]*item // by bin
	missing  []*item
	fullness float64 // the sum of the squares of the loads
	moved    []move  // in the move in hand
	fits     []fit
}

type item struct {
	x           csp.Var
	sizes       []int64 // by measure
	bulk        float64 // their sum, each as a share of a bin
	allowed     csp.Domain
	least, most int
	gaps        bool // in what is allowed
	watched     bool // by the others
	bin, best   int
	absence     float64
}

const nowhere = -1

// A measure is one BinPacking of the items, such as by weight or by volume.
type measure struct {
	vars              []csp.Var
	domains           []csp.Domain
	loads, capacities []int64
	best              []int64 // the loads in the best solution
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
	maxTrials     = 128  // bins for one insertion
	leastFault    = 0.01 // as a share of a bin
)

// State lets it stall among other constraints, where moves of values may do better.
func (s *packer) State() heuristic.State {
	if s.Evaluator.IsEmpty() {
		return heuristic.Gaining
	}
	return s.StallsAfter(stallPatience)
}

// Round never ends, since the aim takes the place of cooling.
func (*packer) Round(int) anneal.Round { return anneal.Round{Length: math.MaxInt64} }

func (s *packer) Load(solution func(x int) int) {
	for _, it := range s.items {
		s.put(it, snapshot.Through(it.x, solution(it.x.Index())))
	}
	s.Evaluator.Load(solution)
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
		s.Evaluator.Set(it.x, int64(bin))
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
	for i := range s.measures {
		s.Evaluator.Set(s.measures[i].vars[bin], s.measures[i].loads[bin])
	}
}

func (s *packer) full(bin int) (share float64) {
	for i := range s.measures {
		share += float64(s.measures[i].loads[bin]) * s.measures[i].unit
	}
	return share
}

func (s *packer) Move(float64) {
	if s.Target.Incumbent != nil {
		s.aimBelow(s.Target)
	}
	fullness := s.fullness
	s.ruin()
	kept := len(s.missing)
	s.reinsert(true, !s.Evaluator.IsEmpty() && s.Random.IntN(8) == 0)
	s.Evaluator.Vary()
	next := s.score()
	if next.Beats(s.now) || !s.now.Beats(next) && s.fullness >= fullness-packingHeat*s.Random.ExpFloat64() {
		s.now = next
		s.keep()
	} else {
		s.revert(kept)
	}
	if s.now.Faults > 0 {
		for _, it := range s.missing {
			it.absence += absenceStep
		}
		s.RaiseWeights(len(s.missing))
		s.now = s.score()
	}
}

func (s *packer) othersScore() anneal.Score {
	faults, cost := s.Evaluator.Score(func(x int) bool { return s.itemOf[x] != nil && s.itemOf[x].bin == nowhere })
	return anneal.Score{Faults: faults, Cost: float64(cost)}
}

func (s *packer) score() (total anneal.Score) {
	total = s.othersScore()
	for _, it := range s.missing {
		total.Faults += (it.bulk + leastFault) * (1 + it.absence)
	}
	s.Step(len(s.missing))
	for _, m := range s.measures {
		for _, bin := range m.restricted {
			if d, load := m.domains[bin], m.loads[bin]; load > m.capacities[bin] || !d.Contains(int(load)) {
				total.Faults += leastFault + float64(max(int64(d.Min())-load, 0))*m.unit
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
	s.Evaluator.Revert()
}

// keep makes the current state the one to revert to, and records it if it is the best solution.
func (s *packer) keep() {
	cost := s.Evaluator.Keep()
	if s.now.Faults > 0 || !s.Record(cost) {
		return
	}
	for _, it := range s.items {
		it.best = it.bin
	}
	for i := range s.measures {
		s.measures[i].best = slices.Clone(s.measures[i].loads)
	}
	s.Read(len(s.items))
}

func (s *packer) Write(values []int) {
	for _, it := range s.items {
		values[it.x.Index()] = snapshot.Behind(it.x, it.best)
	}
	for _, m := range s.measures {
		for bin, load := range m.vars {
			values[load.Index()] = snapshot.Behind(load, int(m.best[bin]))
		}
	}
}
