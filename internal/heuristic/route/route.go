// Package route moves the stops of vehicles' routes, by Christiaens and Vanden Berghe's slack induction
// by string removals. The costs of legs, the loads and the times are read off their constraints, and
// the evaluator steers each insertion by all the others. A stop that fits nowhere is
// left out, and weighs more for as long as that lasts.
package route

import (
	"math"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/heuristic"
	"github.com/whittle/whittle/internal/heuristic/anneal"
	"github.com/whittle/whittle/internal/heuristic/evaluator"
	"github.com/whittle/whittle/internal/model/spec"
)

// Kind is the local search with these moves.
var Kind = anneal.Kind(heuristic.Has[spec.Routes], newRouter)

type router struct {
	*anneal.Search
	others   *evaluator.Evaluator // nil if it is empty
	now      anneal.Score
	fleets   []*fleet
	owners   []owner // by variable
	constant int64   // of the objective
	scale    float64 // of the objective, against the legs' costs
	steering int     // moves that are still to be steered

	current *fleet // of the move in hand
	pending []int  // its stops that are yet to be inserted
	places  []place
	nearby  []*route
	trial   []int

	best [][]int // by fleet: its routes, one after another
}

const (
	firstRound = 2000 // work, for each stop
	hotShare   = 1.0  // of a typical leg
	mostIdle   = 3
	cooling    = 0.04 // in a round
)

// count counts a pass along a route.
func (s *router) count(f *fleet, r *route) {
	s.Step(len(r.stops) * (1 + len(f.capacities)))
	s.Read(len(r.stops) * len(f.gauges))
}

func (*router) State() heuristic.State { return heuristic.Gaining }

func (s *router) Load(solution func(x int) int) {
	for _, f := range s.fleets {
		var routes [][]int
		for first := 1; first < f.size(); first++ {
			var stops []int
			for stop := first; stop != 0 && solution(f.vars.First[first].Index()) == 1; stop = solution(f.vars.Next[stop].Index()) {
				stops = append(stops, stop)
			}
			routes = append(routes, stops)
		}
		f.load(routes)
		s.Build(f.size())
	}
	if s.others != nil {
		s.others.Load(solution)
	}
	s.settle()
}

// settle takes the fleets' plans as they are for the current state.
func (s *router) settle() {
	if s.others != nil {
		for _, f := range s.fleets {
			f.writePlan(f.plan(nil), s.set)
		}
	}
	s.now = s.score()
	s.keep()
}

func (s *router) Round(idle int) anneal.Round {
	stops, legs, total := 0, 0, 0.0
	for _, f := range s.fleets {
		stops += f.size()
		for _, r := range f.routes {
			for _, leg := range r.legs[1:max(len(r.legs)-1, min(len(r.legs), 2))] {
				if leg != forbidden {
					legs, total = legs+1, total+math.Abs(float64(leg))
				}
			}
		}
	}
	// After rounds that gained nothing, it starts hotter.
	leg := hotShare * max(total/float64(max(legs, 1)), 1)
	return anneal.Round{Hot: leg * float64(int(1)<<(idle%(mostIdle+1))), Cold: leg * cooling, Length: firstRound * int64(stops)}
}

func (s *router) Move(allowance float64) {
	f := s.fleets[s.Random.IntN(len(s.fleets))]
	s.current = f
	s.ruin(f)
	s.recreate(f)
	if s.others != nil {
		s.tell(f)
		s.others.Vary()
	}
	next := s.score()
	if next.Beats(s.now.Plus(allowance)) {
		s.now = next
		f.keep()
		s.keep()
	} else {
		for _, r := range f.edited {
			s.count(f, r)
		}
		f.revert()
		if s.others != nil {
			s.others.Revert()
		}
	}
	if s.now.Faults > 0 {
		s.raiseWeights()
	}
}

func (s *router) score() (total anneal.Score) {
	if s.others != nil {
		total = s.othersScore()
		s.steering--
		if total.Faults > 0 || s.others.Costs() {
			s.steering = steeredMoves
		}
	}
	for _, f := range s.fleets {
		total = anneal.Score{Faults: total.Faults + float64(f.faults()), Cost: total.Cost + float64(f.cost)}
	}
	return total
}

func (s *router) raiseWeights() {
	count := 0
	for _, f := range s.fleets {
		for _, stop := range f.missing {
			f.absence[stop]++
		}
		count += len(f.missing) + f.broken
	}
	s.RaiseWeights(count)
	s.now = s.score()
}

// keep makes the current state the one to revert to, and remembers it if it is the best solution.
func (s *router) keep() {
	cost := s.constant
	if s.others != nil {
		cost += s.others.Keep()
	}
	for _, f := range s.fleets {
		cost += f.objective()
	}
	if s.now.Faults > 0 || !s.Record(cost) {
		return
	}
	for i, f := range s.fleets {
		s.best[i] = f.plan(s.best[i][:0])
		s.Step(f.size())
	}
}

// objective returns the plan's part of the model's cost.
func (f *fleet) objective() (cost int64) {
	if f.measured {
		return f.cost
	}
	for _, r := range f.routes {
		cost += f.opening[r.stops[0]]
	}
	return cost
}

func (s *router) Write(values []int) {
	for i, f := range s.fleets {
		f.writePlan(s.best[i], func(x csp.Var, value int64) { values[x.Index()] = int(value) })
	}
}
