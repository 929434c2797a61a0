// Package route moves the stops of vehicles' routes, or of a circuit, by Christiaens and Vanden Berghe's slack
// induction by string removals. Kinds of vehicle, costs of legs, loads, times, lateness, pairs and links between times are read off
// their constraints, and the evaluator steers each insertion by all the others.
//
// What moves is a job: a stop, or a pickup with its delivery. One that fits nowhere is
// left out, and weighs more for as long as that lasts.
package route

import (
	"math"

	"github.com/whittle/whittle/internal/heuristic"
	"github.com/whittle/whittle/internal/heuristic/anneal"
	"github.com/whittle/whittle/internal/model/snapshot"
	"github.com/whittle/whittle/internal/model/spec"
)

// Kind is the local search with these moves.
var Kind = anneal.Kind(suits, newRouter)

func suits(p *snapshot.Problem) bool {
	return heuristic.Has[spec.Routes](p) || heuristic.Has[spec.Circuit](p)
}

type router struct {
	*anneal.Search
	fleets   []*fleet
	owners   []owner // by variable
	constant int64   // of the objective
	scale    float64 // of the objective, against the legs' lengths

	now       anneal.Score
	objective float64 // the fleets' part, as last scored
	steering  int     // moves that are still to be steered
	squeeze   squeeze
	seeds     []int     // of the next moves
	best      []listing // by fleet

	// For the move in hand:
	current  *fleet
	pending  []int // its jobs that are yet to be inserted
	told     int   // of its moved jobs, those that the evaluator knows to be out
	finder   finder
	nearby   []*route
	unsuited []int
	course   course
}

const (
	mostIdle   = 3
	manyOdds   = 16   // against weights rising while many jobs are missing, for each of those
	firstRound = 2000 // work, for each stop
	hotShare   = 2    // of a typical leg
	coldShare  = 0.06
)

// State gives a circuit up if it does not pay, since its side constraints may be what the model is about.
func (s *router) State() heuristic.State {
	switch {
	case !s.fleets[0].isCircuit || s.Evaluator.IsEmpty():
		return heuristic.Gaining
	case s.IsFruitless():
		return heuristic.Finished
	}
	const patience = 200_000
	return s.StallsAfter(patience)
}

func (s *router) Load(solution func(x int) int) {
	if s.squeeze.active {
		s.endSqueeze()
	}
	for _, f := range s.fleets {
		f.load(f.listingOf(solution))
	}
	s.Evaluator.Load(solution)
	s.adopt()
}

// adopt takes the fleets' plans as they are for the current state.
func (s *router) adopt() {
	if !s.Evaluator.IsEmpty() {
		for _, f := range s.fleets {
			f.writePlan(f.list(nil), s.set)
			s.tellTimes(f)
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
			for _, leg := range r.legs[1:max(len(r.legs)-1, 2)] {
				if leg != forbidden {
					legs, total = legs+1, total+math.Abs(r.kind.rate*leg)
				}
			}
		}
	}
	// After rounds that gained nothing, it starts hotter.
	leg := max(total/float64(max(legs, 1)), 1)
	return anneal.Round{Hot: leg * hotShare * float64(int(1)<<(idle%(mostIdle+1))), Cold: leg * coldShare, Length: firstRound * int64(stops)}
}

func (s *router) Move(allowance float64) {
	s.takeTurns()
	f := s.fleets[s.Random.IntN(len(s.fleets))]
	s.ruin(f)
	if s.recreate(f, anneal.Score{Faults: s.now.Faults - float64(f.untried()), Cost: s.slack(f, allowance)}) {
		s.refitEdited(f)
		s.judge(f, allowance)
	} else {
		s.revert(f)
	}
	if s.now.Faults > 0 {
		s.raiseWeights()
	}
}

func (s *router) revert(f *fleet) {
	f.revert()
	s.Evaluator.Revert()
}

// judge keeps the changes to a fleet's plan, or takes them back.
func (s *router) judge(f *fleet, allowance float64) {
	if !s.Evaluator.IsEmpty() {
		s.tell(f)
		s.tellTimes(f)
		s.Evaluator.Vary()
	}
	if next := s.score(); next.Beats(s.now.Plus(allowance)) {
		s.now = next
		f.keep()
		s.keep()
	} else {
		s.revert(f)
	}
}

func (s *router) score() (total anneal.Score) {
	if !s.Evaluator.IsEmpty() {
		total = s.othersScore()
		s.steering--
		if total.Faults > 0 || s.Evaluator.Costs() {
			s.steering = steeredMoves
		}
	}
	s.objective = 0
	for _, f := range s.fleets {
		own := f.summarise()
		total = anneal.Score{Faults: total.Faults + float64(own.faults), Cost: total.Cost + own.length + s.scale*own.price}
		s.objective += own.price
		if f.measured {
			s.objective += own.length
		}
	}
	return total
}

func (s *router) raiseWeights() {
	count := 0
	for _, f := range s.fleets {
		if !f.lacksMany() || s.Random.IntN(manyOdds*len(f.missing)) == 0 {
			for _, job := range f.missing {
				f.absence[job]++
			}
		}
		count += len(f.missing)
		for _, r := range f.routes {
			count += r.broken
		}
	}
	s.RaiseWeights(count)
	s.now = s.score()
}

// keep makes the state that was last scored the one to revert to, and remembers it if it is the best solution.
func (s *router) keep() {
	cost := s.constant + s.Evaluator.Keep() + int64(s.objective)
	if s.now.Faults == 0 && s.Record(cost) {
		for i, f := range s.fleets {
			s.best[i] = f.list(s.best[i])
			if t := f.timetable; t != nil {
				t.best = append(t.best[:0], t.times...)
			}
		}
	}
}
