package reinsert

import (
	"math"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/base/cancel"
)

// A Router moves stops by Christiaens and Vanden Berghe's slack induction by string
// removals. The costs of legs, the loads and the times are read off their constraints. It runs
// in rounds of annealing, each longer than the last.
type Router struct {
	search
	fleets   []*fleet
	owners   []owner // by variable
	constant int64   // of the objective
	scale    float64 // of the objective, against the legs' costs
	round    round
	wary     int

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
	reported      bool  // that it has ended
}

const (
	moveTicks      = 300
	insertionTicks = 60
	testTicks      = 6
)

const (
	firstRound  = 2000 // work, for each stop
	roundGrowth = 1.5
	hotShare    = 1.0 // of a typical leg
	mostIdle    = 3
	cooling     = 0.04 // in a round
)

func (s *Router) charge(f *fleet, r *route) {
	s.ticks += int64(len(r.stops) * (3 + len(f.capacities) + 6*len(f.gauges)))
}

// Run searches for so much work, or to the end of a round, which it reports. Without
// a cost, a round ends with the first solution.
func (s *Router) Run(budget int64) (ended bool) {
	for end, r := s.Work()+budget, &s.round; s.Work() < end && !cancel.Stopped(s.stop); {
		if !s.costed && s.bestCost != math.MaxInt64 {
			return true
		}
		if s.Work() >= r.began+r.length {
			if s.costed && !r.reported {
				r.reported = true
				return true
			}
			s.beginRound()
		}
		temperature := r.hot * math.Pow(cooling/float64(int(1)<<r.idle), float64(s.Work()-r.began)/float64(r.length))
		for range 8 {
			s.move(temperature)
		}
	}
	return false
}

// Restart begins a round, from a solution, given by variable.
func (s *Router) Restart(solution func(x int) int) {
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
		s.ticks += int64(100 * f.size())
	}
	if s.side != nil {
		s.side.Load(solution)
	}
	s.settle()
	s.beginRound()
}

// settle takes the fleets' plans as they are for the current state.
func (s *Router) settle() {
	if s.side != nil {
		for _, f := range s.fleets {
			f.writePlan(f.plan(nil), s.set)
		}
	}
	s.now = s.score()
	s.keep()
}

func (s *Router) beginRound() {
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
	r.hot, r.reported = float64(int(1)<<r.idle)*hotShare*max(total/float64(max(legs, 1)), 1), false
}

func (s *Router) move(temperature float64) {
	f := s.fleets[s.random.IntN(len(s.fleets))]
	s.current, s.ticks = f, s.ticks+moveTicks
	s.ruin(f)
	s.recreate(f)
	if s.side != nil {
		s.tell(f)
		s.side.Vary()
	}
	next := s.score()
	if next.beats(score{s.now.faults, s.now.cost + temperature*s.random.ExpFloat64()}) {
		s.now = next
		f.keep()
		s.keep()
	} else {
		for _, r := range f.edited {
			s.charge(f, r)
		}
		f.revert()
		if s.side != nil {
			s.side.Revert()
		}
	}
	if s.now.faults > 0 {
		s.raiseWeights()
	}
}

func (s *Router) score() (total score) {
	if s.side != nil {
		total = s.sideScore()
		s.wary--
		if total.faults > 0 || s.side.Costs() {
			s.wary = wariness
		}
	}
	for _, f := range s.fleets {
		total = score{total.faults + float64(f.faults()), total.cost + float64(f.cost)}
	}
	return total
}

func (s *Router) raiseWeights() {
	count := 0
	for _, f := range s.fleets {
		for _, stop := range f.missing {
			f.absence[stop]++
		}
		count += len(f.missing) + f.broken
	}
	s.raiseSide(count)
	s.now = s.score()
}

// keep makes the current state the one to revert to, and remembers it if it is the best solution.
func (s *Router) keep() {
	cost := s.constant
	if s.side != nil {
		cost += s.side.Keep()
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
		s.ticks += int64(f.size())
	}
	if s.side != nil {
		s.side.Remember()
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

// Value returns a variable's value in the best solution.
func (s *Router) Value(x int) int {
	if s.values != nil {
		return s.values[x]
	}
	s.values = s.withSide(s.initial)
	for i, f := range s.fleets {
		f.writePlan(s.best[i], func(x csp.Var, value int64) { s.values[x.Index()] = int(value) })
	}
	return s.values[x]
}
