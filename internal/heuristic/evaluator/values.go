package evaluator

import (
	"math"
	"slices"

	"github.com/whittle/whittle/internal/base/cancel"
)

// Weighted violation search (Luteberget and Sartor's Feasibility Jump; Davies, Didier and Perron's ViolationLS).
// The score is a weighted sum of the violations and the cost. A move starts from something that
// is violated, and may go on to mend what it breaks. At a local minimum the weights of the violated
// constraints rise, or the cost's if there are none.

const (
	patience    = 50  // tries that make a local minimum
	maxMends    = 3   // in one move
	repairShare = 0.3 // of the moves, when there is a cost
	// At a local minimum, weights grow by these shares.
	violatedGrowth = 0.1
	costGrowth     = 0.01
)

// arrange gives each input the moves of a constraint that must hold, an all-different's last.
func (s *Evaluator) arrange() {
	for _, groups := range []bool{false, true} {
		for _, shape := range s.shapes {
			own, claimed := shape.place(), false
			if _, isGroup := shape.(*group); isGroup != groups || s.nodes[own.node].hi > 0 {
				continue
			}
			for i, arg := range own.args {
				if n := &s.nodes[arg.node]; n.kind == input && n.shape == nil && !arg.test {
					n.shape, n.letter, claimed = shape, i, true
				}
			}
			if claimed {
				shape.arrange()
			}
		}
	}
}

// WeighCost makes the cost count, and a typical violation as much as a typical change in it.
func (s *Evaluator) WeighCost() (typical, small float64) {
	typical, small = s.sampleRises()
	s.costWeight = 1
	s.resetWeights(typical)
	return typical, small
}

// sampleRises returns by how much random moves change the cost: on average, and when it is little.
func (s *Evaluator) sampleRises() (typical, small float64) {
	var rises []float64
	for left := min(200, 10*len(s.inputs)); left > 0 && !cancel.Stopped(s.stop); left-- {
		x := s.anyInput()
		if s.shift(x, s.otherValue(x)) && s.settle(math.Inf(1)) && s.of(&s.cost) != s.costBefore {
			rises = append(rises, math.Abs(float64(s.of(&s.cost)-s.costBefore)))
			typical += rises[len(rises)-1]
		}
		s.undo()
	}
	if len(rises) == 0 {
		return 1, 1
	}
	slices.Sort(rises)
	return typical / float64(len(rises)), rises[len(rises)/20]
}

func (s *Evaluator) anyInput() int32 { return s.variables[s.inputs[s.random.IntN(len(s.inputs))]].node }

// Try makes one move, unless that raises the score by more than an allowance in the cost.
func (s *Evaluator) Try(allowance, temperature float64) (made bool) {
	s.Change(2)
	if len(s.inputs) == 0 {
		return false
	}
	limit := s.costWeight * allowance
	x, value, found := s.choose()
	ok := found && s.shift(x, value) && s.settle(limit)
	for links := maxMends; ok && s.change() > limit && links > 0; links-- {
		ok = s.mend() && s.settle(limit)
	}
	s.refused++
	made = ok && s.change() <= limit
	if made {
		if s.rise < 0 && s.costWeight == 0 {
			s.refused = 0
		}
		s.accept()
	} else {
		s.undo()
	}
	if s.refused > patience+len(s.violated) {
		s.raiseWeights(temperature)
	}
	return made
}

func (s *Evaluator) choose() (x int32, value int64, found bool) {
	repairing := repairShare
	if s.costWeight == 0 {
		repairing = 0.9
	}
	switch {
	case len(s.violated) > 0 && s.random.Float64() < repairing:
		return s.repair(s.violated[s.random.IntN(len(s.violated))])
	case s.costWeight > 0 && !s.cost.test && s.Costs() && s.random.IntN(2) == 0:
		return s.cheapen()
	}
	x = s.anyInput()
	return x, s.otherValue(x), true
}

// cheapen returns an input and a value for it that may lower the cost.
func (s *Evaluator) cheapen() (x int32, value int64, found bool) {
	if s.cost.test || !s.Costs() {
		return 0, 0, false
	}
	return s.pursue(s.cost.node, s.values[s.cost.node]-s.cost.coef*int64(s.length(1<<20)))
}

// mend goes on with a move, to repair something that it has broken.
func (s *Evaluator) mend() bool {
	i, found := s.broken()
	if !found {
		return false
	}
	x, value, found := s.repair(i)
	if !found || s.nodes[x].saved {
		return false
	}
	if _, isGroup := s.nodes[x].shape.(*group); s.nodes[x].shape != nil && !isGroup {
		return false
	}
	return s.shift(x, value)
}

// accept keeps the move in hand.
func (s *Evaluator) accept() {
	s.commit()
	s.moves++
}

func (s *Evaluator) resetWeights(weight float64) {
	s.penalty = 0
	for i := range s.nodes {
		n := &s.nodes[i]
		n.weight = weight * n.unit
		s.penalty += n.weight * float64(n.violation)
	}
	s.Step(len(s.nodes))
}

func (s *Evaluator) raiseWeights(temperature float64) {
	const greatest = 1e100
	s.refused, s.penalty = 0, 0
	if len(s.violated) == 0 {
		s.costWeight *= 1 + costGrowth
	}
	for _, i := range s.violated {
		n := &s.nodes[i]
		if s.costWeight == 0 {
			n.weight += n.unit
		} else {
			n.weight = min(max(n.weight*(1+violatedGrowth), s.costWeight*temperature*n.unit/10), greatest*greatest)
		}
		s.penalty += n.weight * float64(n.violation)
	}
	if s.costWeight > greatest {
		for i := range s.nodes {
			s.nodes[i].weight /= s.costWeight
		}
		s.costWeight = 1
	}
}
