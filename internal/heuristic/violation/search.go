// Package violation is weighted violation search (Luteberget and Sartor's Feasibility
// Jump; Davies, Didier and Perron's ViolationLS).
//
// Every variable has a value, and the score is a weighted sum of the violations and
// the cost. A move starts from something that is violated, and may go on to mend what
// it breaks. At a local minimum the weights of the violated constraints rise, or the
// cost's if there are none. Once there is a solution, the search runs in rounds that
// accept a worse score less and less often (Kirkpatrick, Gelatt and Vecchi).
//
// It proves nothing, and its solutions are for an engine to confirm.
package violation

import (
	"math"
	"math/rand/v2"
	"slices"
	"sync/atomic"

	"github.com/whittle/whittle/internal/base/cancel"
	"github.com/whittle/whittle/internal/model/snapshot"
)

// A search is an assignment on its way to a better solution.
type search struct {
	network
	random    *rand.Rand
	stop      *atomic.Bool
	variables []expr
	inputs    []int // the variables that are searched
	shapes    []shape

	moves   int64 // made so far
	refused int   // tries since the score fell or the weights rose
	round   round

	fewest   int   // violations so far
	fewestAt int64 // work

	best     []int64 // by node
	bestCost int64
}

// A round cools from one temperature to another, both in units of the cost.
type round struct {
	began, length int64 // work
	hot, cold     float64
	temperature   float64
}

const (
	firstRound  = 1000 // work, for each input up to a thousand
	roundGrowth = 1.5
	hotShare    = 0.3 // of a typical change in the cost
	coldShare   = 0.1 // of a small one
	patience    = 50  // tries that make a local minimum
	maxMends    = 3   // in one move
	repairShare = 0.3 // of the moves, when there is a cost
	// At a local minimum, weights grow by these shares.
	violatedGrowth = 0.1
	costGrowth     = 0.01
)

// newSearch returns a search of a problem that has no empty domain. It
// returns nil if there is too much to search, or if it is stopped.
func newSearch(p *snapshot.Problem, random *rand.Rand, stop *atomic.Bool) *search {
	constraints, ok := decompose(p.Constraints)
	if !ok {
		return nil
	}
	plan := newPlan(p, constraints, stop)
	if plan == nil {
		return nil
	}
	s := &search{random: random, stop: stop, variables: make([]expr, len(p.Vars)), bestCost: math.MaxInt64, fewest: math.MaxInt}
	s.nodes = make([]node, 0, len(plan.rules)+len(p.Vars)+2) // growing would copy large nodes again and again
	c := compiler{search: s, plan: plan, progress: make([]progress, len(p.Vars)), words: map[int]*[]*word{}}
	c.sum() // for constants to refer to
	if len(p.Costs) > 0 {
		s.cost = c.total(c.terms(p.Costs[0].Coefs, p.Costs[0].Vars, 1)).plus(p.Costs[0].Constant)
	}
	s.costKnownAt = int32(len(s.nodes) - 1)
	if c.cyclic {
		s.costKnownAt = math.MaxInt32
	}
	for i := range c.rules {
		if cancel.Stopped(stop) {
			return nil
		}
		if c.rules[i].defines == none {
			c.require(&c.rules[i])
		}
	}
	c.views(p.Vars)
	c.link()
	s.arrange()
	if !s.settle(math.Inf(1)) {
		return nil
	}
	s.accept()
	s.resetWeights(1)
	return s
}

// arrange gives each input the moves of a constraint that must hold, an all-different's last.
func (s *search) arrange() {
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

// CanMove reports whether any variable is left to search.
func (s *search) CanMove() bool { return len(s.inputs) > 0 }

// Best returns the cost of the best solution so far, or [math.MaxInt64].
func (s *search) Best() int64 { return s.bestCost }

// Value returns a variable's value in that solution.
func (s *search) Value(x int) int { return int(s.variables[x].at(s.best[s.variables[x].node])) }

// Run searches for so much work, or to the end of a round, which it reports. Without
// a cost, a round ends with the first solution.
func (s *search) Run(budget int64) (ended bool) {
	if !s.CanMove() {
		return true
	}
	for end := s.Work() + budget; s.Work() < end && !cancel.Stopped(s.stop); {
		if r := &s.round; s.costWeight > 0 {
			elapsed := float64(s.Work()-r.began) / float64(r.length)
			if elapsed >= 1 {
				return true
			}
			r.temperature = r.hot * math.Pow(r.cold/r.hot, elapsed)
		} else if s.best != nil {
			return true
		}
		for i := 0; i < 16 && !cancel.Stopped(s.stop); i++ {
			s.step()
		}
	}
	return false
}

// Restart begins a round from a solution, given by variable.
func (s *search) Restart(solution func(x int) int) {
	s.load(solution)
	r := &s.round
	r.length = max(int64(float64(r.length)*roundGrowth), firstRound*int64(min(len(s.inputs), 1000)), 1)
	typical, small := s.sampleRises()
	r.began, r.hot, r.cold = s.Work(), hotShare*typical, coldShare*small
	r.hot = max(r.hot, r.cold)
	s.costWeight = 1
	s.resetWeights(typical)
}

func (s *search) load(solution func(x int) int) {
	for _, x := range s.inputs {
		s.assign(&s.variables[x], int64(solution(x)))
	}
	if s.settle(math.Inf(1)) {
		s.accept()
	} else {
		s.undo()
	}
}

// sampleRises returns by how much random moves change the cost: on average, and when it is little.
func (s *search) sampleRises() (typical, small float64) {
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

func (s *search) anyInput() int32 { return s.variables[s.inputs[s.random.IntN(len(s.inputs))]].node }

// step tries one move.
func (s *search) step() {
	s.Change(2)
	limit := s.costWeight * s.round.temperature * s.random.ExpFloat64()
	x, value, found := s.choose()
	ok := found && s.shift(x, value) && s.settle(limit)
	for links := maxMends; ok && s.change() > limit && links > 0; links-- {
		ok = s.mend() && s.settle(limit)
	}
	s.refused++
	if ok && s.change() <= limit {
		if s.rise < 0 && s.costWeight == 0 {
			s.refused = 0
		}
		s.accept()
	} else {
		s.undo()
	}
	if s.refused > patience+len(s.violated) {
		s.raiseWeights()
	}
}

func (s *search) choose() (x int32, value int64, found bool) {
	repairing := repairShare
	if s.costWeight == 0 {
		repairing = 0.9
	}
	switch {
	case len(s.violated) > 0 && s.random.Float64() < repairing:
		return s.repair(s.violated[s.random.IntN(len(s.violated))])
	case s.costWeight > 0 && !s.cost.test && s.cost.coef != 0 && s.random.IntN(2) == 0:
		return s.pursue(s.cost.node, s.values[s.cost.node]-s.cost.coef*int64(s.length(1<<20)))
	}
	x = s.anyInput()
	return x, s.otherValue(x), true
}

// mend goes on with a move, to repair something that it has broken.
func (s *search) mend() bool {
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
func (s *search) accept() {
	s.commit()
	s.moves++
	if len(s.violated) < s.fewest {
		s.fewest, s.fewestAt = len(s.violated), s.Work()
	}
	if len(s.violated) == 0 && s.costBefore < s.bestCost {
		s.best, s.bestCost = append(s.best[:0], s.values...), s.costBefore
		s.Step(len(s.values) / 4)
	}
}

func (s *search) resetWeights(weight float64) {
	s.penalty = 0
	for i := range s.nodes {
		n := &s.nodes[i]
		n.weight = weight * n.unit
		s.penalty += n.weight * float64(n.violation)
	}
	s.Step(len(s.nodes))
}

func (s *search) raiseWeights() {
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
			n.weight = min(max(n.weight*(1+violatedGrowth), s.costWeight*s.round.temperature*n.unit/10), greatest*greatest)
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
