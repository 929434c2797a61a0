package reinsert

import (
	"math"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/base/cancel"
	"github.com/whittle/whittle/internal/heuristic"
	"github.com/whittle/whittle/internal/kernel/store"
)

// A router moves stops by Christiaens and Vanden Berghe's slack induction by string
// removals. The costs of legs, the loads and the times are read off their constraints. It runs
// in rounds of annealing, each longer than the last.
type router struct {
	search
	fleets   []*fleet
	owners   []owner // by variable
	constant int64   // of the objective
	scale    float64 // of the objective, against the legs' costs
	round    round
	steering int // moves that are still to be steered

	current *fleet // of the move in hand
	pending []int  // its stops that are yet to be inserted
	places  []place
	nearby  []*route
	trial   []int

	best    [][]int // by fleet: its routes, one after another
	values  []int   // of that solution; nil until they are asked for
	initial []int   // the values of the variables that nothing decides
}

// A round cools from one temperature to another, both in units of the cost.
type round struct {
	began, length int64 // work
	hot           float64
	best          int64 // the cost, when it began
	idle          int   // rounds before it that gained nothing
}

const (
	firstRound  = 2000 // work, for each stop
	roundGrowth = 1.5
	hotShare    = 1.0 // of a typical leg
	mostIdle    = 3
	cooling     = 0.04 // in a round
)

// count counts a pass along a route.
func (s *router) count(f *fleet, r *route) {
	s.Step(len(r.stops) * (1 + len(f.capacities)))
	s.Read(len(r.stops) * len(f.gauges))
}

// Run returns at the end of a round, so that the next can begin from the incumbent.
func (s *router) Run(target heuristic.Target, budget int64) ([]store.Lit, heuristic.State) {
	switch {
	case !s.roundIsOver():
	case target.Incumbent != nil:
		s.restart(target.Incumbent.Value)
	case s.bestCost != math.MaxInt64: // its own is above the ceiling
		s.restart(s.value)
	default:
		s.beginRound()
	}
	s.anneal(budget)
	return s.propose(target, s.value), heuristic.Gaining
}

func (s *router) roundIsOver() bool { return s.Work() >= s.round.began+s.round.length }

func (s *router) anneal(budget int64) {
	for end, r := s.Work()+budget, &s.round; s.Work() < end && !s.roundIsOver() && !cancel.Stopped(s.stop); {
		if !s.costed && s.bestCost != math.MaxInt64 {
			return
		}
		temperature := r.hot * math.Pow(cooling/float64(int(1)<<r.idle), float64(s.Work()-r.began)/float64(r.length))
		for range 8 {
			s.move(temperature)
		}
	}
}

// restart begins a round, from a solution, given by variable.
func (s *router) restart(solution func(x int) int) {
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
	s.beginRound()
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

func (s *router) beginRound() {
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
	r := &s.round
	r.began, r.length = s.Work(), int64(max(float64(r.length)*roundGrowth, firstRound*float64(stops)))
	// After rounds that gained nothing, it starts hotter.
	r.idle++
	if s.bestCost < r.best || r.idle > mostIdle {
		r.idle = 0
	}
	r.best = s.bestCost
	r.hot = float64(int(1)<<r.idle) * hotShare * max(total/float64(max(legs, 1)), 1)
}

func (s *router) move(temperature float64) {
	f := s.fleets[s.random.IntN(len(s.fleets))]
	s.current = f
	s.ruin(f)
	s.recreate(f)
	if s.others != nil {
		s.tell(f)
		s.others.Vary()
	}
	next := s.score()
	if next.beats(score{s.now.faults, s.now.cost + temperature*s.random.ExpFloat64()}) {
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
	if s.now.faults > 0 {
		s.raiseWeights()
	}
}

func (s *router) score() (total score) {
	if s.others != nil {
		total = s.othersScore()
		s.steering--
		if total.faults > 0 || s.others.Costs() {
			s.steering = steeredMoves
		}
	}
	for _, f := range s.fleets {
		total = score{total.faults + float64(f.faults()), total.cost + float64(f.cost)}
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
	s.raiseOthers(count)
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
	if s.now.faults > 0 || cost >= s.bestCost {
		return
	}
	s.bestCost, s.values = cost, nil
	for i, f := range s.fleets {
		s.best[i] = f.plan(s.best[i][:0])
		s.Step(f.size())
	}
	if s.others != nil {
		s.others.Remember()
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

// value returns a variable's value in the best solution.
func (s *router) value(x int) int {
	if s.values != nil {
		return s.values[x]
	}
	s.values = s.withOthers(s.initial)
	for i, f := range s.fleets {
		f.writePlan(s.best[i], func(x csp.Var, value int64) { s.values[x.Index()] = int(value) })
	}
	return s.values[x]
}
