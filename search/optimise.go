package search

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/whittle/whittle/internal/base/cancel"
	"github.com/whittle/whittle/internal/kernel/walk"
	"github.com/whittle/whittle/internal/model/snapshot"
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

// optimise takes the costs in order of priority. Each after the first has a
// problem of its own, in which the earlier ones are no worse than in the incumbent.
func (s *Solver) optimise(ctx context.Context) {
	r := &s.run
	s.standing.Bound, s.incumbent, s.left = r.Proved, nil, false
	s.walk(ctx, s.walker)
	defer func(problem *snapshot.Problem, options *walk.Options) { r.Problem, r.Options = problem, options }(r.Problem, r.Options)
	for len(r.Problem.Costs) > 1 && s.incumbent != nil && r.Err == nil && !s.left {
		problem, options, proved := *r.Problem, *r.Options, s.complete
		problem.Constraints = append(slices.Clip(problem.Constraints), r.Cost.AtMost(r.Cost.Of(s.incumbent)))
		problem.Costs, options.Hint = problem.Costs[1:], nil
		for i, x := range problem.Vars {
			options.Hint = append(options.Hint, x.Eq(s.incumbent[i]))
		}
		if options.NodeLimit > 0 {
			options.NodeLimit = max(options.NodeLimit-r.Stats.Nodes, 1)
		}
		s.earlier, s.complete, r.Problem, r.Options = s.earlier.Plus(r.Stats), false, &problem, &options
		s.earlier.Time += r.Stats.Time
		stop, release := cancel.Watch(ctx) // workers end a walk by setting the flag
		defer release()
		r.Begin(r.Query, stop)
		best := r.Cost.Of(s.incumbent)
		r.Bound, s.standing.Best, s.standing.Bound = best-1, best, r.Proved
		s.standing.Objective++
		s.log(r.Finder)
		w, err := s.newWalker()
		if err != nil {
			r.Err = cmp.Or(context.Cause(ctx), err)
			return
		}
		s.walk(ctx, w)
		s.complete = s.complete && proved
	}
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

// stopsAtGap reports whether the gap ends the search. One that has closed completes it.
func (s *Solver) stopsAtGap() bool {
	if !s.standing.Found || s.options.Gap == 0 || s.standing.Gap() > s.options.Gap {
		return false
	}
	s.complete = s.standing.Best == s.standing.Bound
	return true
}
