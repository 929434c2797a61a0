package search

import (
	"fmt"
	"math"
	"time"
)

// A Standing is how far an optimisation has come. The optimum lies between Best and Bound.
type Standing struct {
	// Objective is the place, from 0, of the sum that is being optimised, if there are several.
	Objective int
	// Best is its value in the best solution, if one has been Found.
	Best  int64
	Found bool
	// Bound is proved: no solution is better.
	Bound int64
	// Strategy names what made the latest change, for people to read.
	Strategy string
	// Time is how long the call had run at that change.
	Time time.Duration
}

// Gap returns the distance from Best to Bound as a share of the larger, at most 1.
// It is 1 without a solution, and 0 at a proved optimum.
func (s Standing) Gap() float64 {
	switch {
	case !s.Found:
		return 1
	case s.Best == s.Bound:
		return 0
	}
	return min(1, math.Abs(float64(s.Best-s.Bound))/max(math.Abs(float64(s.Best)), math.Abs(float64(s.Bound))))
}

// String returns a line for a log. It numbers the objectives after the first, from 2.
func (s Standing) String() string {
	best := "none"
	if s.Found {
		best = fmt.Sprint(s.Best)
	}
	later := ""
	if s.Objective > 0 {
		later = fmt.Sprintf("objective %d  ", s.Objective+1)
	}
	return fmt.Sprintf("%7.2fs  %sbest %s  bound %d  gap %.1f%%  %s", s.Time.Seconds(), later, best, s.Bound, 100*s.Gap(), s.Strategy)
}

// Standing tells how far the last call has come, also while it is going on. It is
// the zero Standing if that call did not optimise.
func (s *Solver) Standing() Standing {
	standing := s.standing
	if s.maximize {
		standing.Best, standing.Bound = -standing.Best, -standing.Bound
	}
	return standing
}

func (s *Solver) noteSolution(values []int) {
	r := &s.run
	cost := r.Cost.Of(values)
	r.Bound, s.incumbent = min(r.Bound, cost-1), values
	s.standing.Best, s.standing.Found, s.standing.Bound = cost, true, min(cost, max(s.standing.Bound, r.Proved))
	s.log(r.Finder)
}

func (s *Solver) noteBound(exhausted bool) {
	r, bound := &s.run, s.run.Proved
	if s.standing.Found && (exhausted || bound > s.standing.Best) {
		bound = s.standing.Best
	}
	if bound > s.standing.Bound && r.Err == nil {
		s.standing.Bound = bound
		s.log(r.Prover)
	}
}

func (s *Solver) log(strategy string) {
	s.standing.Strategy, s.standing.Time = strategy, s.Stats().Time
	if s.options.Log != nil {
		s.options.Log(s.Standing())
	}
}
