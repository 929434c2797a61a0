package search

import (
	"cmp"
	"context"
	"math"
	"slices"
	"time"

	"github.com/whittle/whittle/internal/base/cancel"
	"github.com/whittle/whittle/internal/kernel/walk"
	"github.com/whittle/whittle/internal/model/snapshot"
)

// Costs in order of priority. Each is minimised in stages. A stage is a search of the model
// in which the earlier costs are no worse than in the incumbent that it began with.
type stage struct {
	shareEnds time.Time // when the later costs are due their part of a deadline; zero for never
	finished  []int     // the incumbent with which they were last done
	outdated  bool      // an earlier cost has fallen since the stage began, and the search went back on that
	yielded   bool      // it has ended for the sake of the later costs
}

// ownShare is the part of the time to a deadline that a cost may take before the later ones get the rest.
const ownShare = 0.75

func (s *Solver) optimise(ctx context.Context) {
	r := &s.run
	defer func(problem *snapshot.Problem, options *walk.Options) { r.Problem, r.Options = problem, options }(r.Problem, r.Options)
	s.incumbent, s.left = nil, false
	s.complete = s.minimiseFrom(ctx, 0)
}

// minimiseFrom minimises the cost at a place and those after it, and reports whether all are proved.
// What time the later ones leave over comes back to it.
func (s *Solver) minimiseFrom(ctx context.Context, place int) (proved bool) {
	var finished []int
	isLast, laterProved := place == len(s.problem.Costs)-1, true
	for bound := int64(math.MinInt64); ; {
		s.stage = stage{finished: finished}
		if deadline, ok := ctx.Deadline(); ok && !isLast {
			s.stage.shareEnds = time.Now().Add(time.Duration(ownShare * float64(time.Until(deadline))))
		}
		s.searchStage(ctx, place, bound)
		ended, standing := s.stage, s.standing
		proved, bound = s.complete, standing.Bound
		switch {
		case s.interrupted():
			return false
		case ended.outdated:
			continue
		case isLast || s.incumbent == nil:
			return proved
		case !slices.Equal(finished, s.incumbent):
			laterProved = s.minimiseFrom(ctx, place+1)
			finished = s.incumbent
		}
		if !ended.yielded {
			return proved && laterProved
		}
		if s.interrupted() { // this is the cost that the deadline has cut short
			s.standing = standing
			s.standing.Best = s.problem.Costs[place].Of(s.incumbent)
			s.log(standing.Strategy)
			return false
		}
	}
}

func (s *Solver) interrupted() bool { return s.run.Err != nil || s.left }

// searchStage looks for solutions that beat the incumbent on one cost, which has a proved bound.
func (s *Solver) searchStage(ctx context.Context, place int, bound int64) {
	r := &s.run
	if s.incumbent == nil {
		s.standing.Bound = r.Proved
		s.walk(ctx, s.walker)
		return
	}
	s.earlier, s.complete = s.earlier.Plus(r.Stats), false
	s.earlier.Time += r.Stats.Time
	r.Problem, r.Options = s.stageProblem(place), s.stageOptions()
	stop, release := cancel.Watch(ctx) // workers end a walk by setting the flag
	defer release()
	r.Begin(r.Query, stop)
	best := r.Cost.Of(s.incumbent)
	r.Bound = best - 1
	s.standing = Standing{Objective: place, Best: best, Found: true, Bound: max(bound, r.Proved)}
	s.log(r.Finder)
	w, err := s.newWalker()
	if err != nil {
		r.Err = cmp.Or(cancel.Why(ctx), err)
		return
	}
	s.walk(ctx, w)
}

func (s *Solver) stageProblem(place int) *snapshot.Problem {
	problem := s.problem
	problem.Constraints, problem.Costs = slices.Clip(problem.Constraints), problem.Costs[place:]
	for _, earlier := range s.problem.Costs[:place] {
		problem.Constraints = append(problem.Constraints, earlier.AtMost(earlier.Of(s.incumbent)))
	}
	return &problem
}

func (s *Solver) stageOptions() *walk.Options {
	options := *s.run.Options
	options.Hint = nil
	for i, x := range s.problem.Vars {
		options.Hint = append(options.Hint, x.Eq(s.incumbent[i]))
	}
	if options.NodeLimit > 0 {
		options.NodeLimit = max(options.NodeLimit-s.run.Stats.Nodes, 1)
	}
	return &options
}

// isWorse reports whether a solution of the stage falls behind the incumbent on the earlier
// costs. It can if they stopped short of their optima, and have since fallen by the way.
func (s *Solver) isWorse(values []int) bool {
	for _, earlier := range s.problem.Costs[:s.standing.Objective] {
		if now, best := earlier.Of(values), earlier.Of(s.incumbent); now != best {
			return now > best
		}
	}
	return false
}

// endsStage reports whether the gap or the share of a deadline ends the stage. A gap that has closed completes it.
func (s *Solver) endsStage() bool {
	if !s.standing.Found {
		return false
	}
	if s.options.Gap > 0 && s.standing.Gap() <= s.options.Gap {
		s.complete = s.standing.Best == s.standing.Bound
		return true
	}
	st := &s.stage
	st.yielded = !st.shareEnds.IsZero() && time.Now().After(st.shareEnds) && !slices.Equal(st.finished, s.incumbent)
	return st.yielded
}
