// Package order moves the priorities of tasks and rectangles. An order becomes a schedule as each job
// in its turn starts as early as its constraints let it, given those before it (Kelley's serial scheme;
// for rectangles, Baker, Coffman and Rivest's bottom-left rule). So a sum of lateness gets early starts,
// and a job waits longer only if a move has given it a release.
//
// The evaluator says how long a task lasts and what it must follow, and judges the schedule by the true objective.
// A move places again only the jobs from the first that it changes. Where tabu search knows the
// model, its schedules are the moves.
package order

import (
	"math"
	"slices"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/heuristic"
	"github.com/whittle/whittle/internal/heuristic/anneal"
	"github.com/whittle/whittle/internal/heuristic/tabu"
	"github.com/whittle/whittle/internal/model/snapshot"
	"github.com/whittle/whittle/internal/model/spec"
)

// Kind is the local search with these moves.
var Kind = anneal.Kind(func(p *snapshot.Problem) bool {
	return heuristic.Has[spec.NoOverlap](p) || heuristic.Has[spec.Cumulative](p) || heuristic.Has[spec.Rectangles](p)
}, newScheduler)

type scheduler struct {
	*anneal.Search
	schedule
	now   anneal.Score
	jobOf []*job // by driven variable

	cursor  int  // the place in the order at which the next move begins
	delayed *job // by that move
	kept    []*job
	moving  []*job
	choices []*choice
	typical float64 // rise in the cost, by a move
	ceiling int64   // a schedule that ends by this may beat the best; far unless the objective is one variable

	tabu     *tabu.Search // nil if it is of no more use
	refusals int          // of its schedules, in a row
}

const (
	workPerJob    = 4000 // in the first round
	hotShare      = 0.15 // of a typical rise in the cost
	coldShare     = 0.005
	hopeShare     = 0.05 // of a typical rise: what the later jobs of a move may yet win back
	overhangShare = 0.05 // of that heat, for a makespan
	samples       = 40
	stallPatience = 20_000_000 // work
	maxRefusals   = 4
)

func (s *scheduler) State() heuristic.State {
	switch {
	case s.tabu != nil:
		return s.tabu.State()
	case s.IsFruitless() && (s.ceiling < far || s.now.Faults > 0 || s.hasDragged): // for a makespan, or a tight model, the engines often do better
		return heuristic.Finished
	}
	return s.StallsAfter(stallPatience)
}

// Write has nothing to add, since the evaluator has all of the jobs' variables.
func (*scheduler) Write([]int) {}

func (s *scheduler) Round(int) anneal.Round {
	round := anneal.Round{Length: workPerJob * int64(len(s.order))}
	if s.tabu != nil {
		return round
	}
	var total, count float64
	for i, end := 0, s.Work()+round.Length/8; i < samples && s.Work() < end && !s.Stopped(); i++ {
		s.cursor = s.Random.IntN(len(s.order))
		if s.change() {
			if rise := math.Abs(s.score().Cost - s.now.Cost); rise > 0 {
				total, count = total+rise, count+1
			}
		}
		s.revert()
	}
	s.typical = max(total, 1) / max(count, 1)
	scale := s.typical
	if s.ceiling < far {
		scale *= overhangShare
	}
	round.Hot, round.Cold = hotShare*scale, coldShare*scale
	return round
}

func (s *scheduler) Move(allowance float64) {
	if s.tabu != nil {
		s.followTabu()
		return
	}
	if s.now.Faults == 0 && s.ceiling == far && s.typical > 0 {
		s.costLimit = int64(s.now.Cost + allowance + hopeShare*s.typical)
	}
	found := s.change()
	s.costLimit = math.MaxInt64
	if found && s.judge(allowance) {
		s.keep()
	} else {
		s.revert()
	}
	if s.now.Faults > 0 && s.Random.IntN(len(s.order)) == 0 {
		s.RaiseWeights(int(s.faults))
		s.now = s.score()
	}
}

func (s *scheduler) judge(allowance float64) bool {
	mustGain := s.delayed != nil && !s.delayed.likesWaiting // or its release would get in the way of later moves
	if !s.isChanged {
		return !mustGain
	}
	if s.faults >= far { // it was given up
		return false
	}
	s.Evaluator.Vary()
	next := s.score()
	if s.now.Plus(allowance).Beats(next) || mustGain && !next.Beats(s.now) {
		return false
	}
	s.now = next
	return true
}

func (s *scheduler) score() anneal.Score {
	violations, cost := s.Evaluator.Score(nil)
	total := anneal.Score{Faults: violations + float64(s.faults+s.staleTasks()), Cost: float64(cost)}
	if s.ceiling < far { // a makespan alone seldom changes
		total.Cost += s.overhang(s.ceiling)
	}
	return total
}

// keep makes the state the one to revert to, and records it if it is the best solution.
func (s *scheduler) keep() {
	s.commit()
	s.kept = s.kept[:0]
	cost := s.Evaluator.Keep()
	if s.now.Faults == 0 && s.Evaluator.Violated() == 0 && s.Record(cost) && len(s.Task.Terms.Terms) == 1 {
		s.ceiling = s.end() - 1
		s.now = s.score()
	}
}

func (s *scheduler) revert() {
	s.Evaluator.Revert()
	s.rollBack()
	if len(s.kept) > 0 {
		s.reorder(s.cursor, s.kept)
		s.kept = s.kept[:0]
	}
}

// settle places every job, and takes the result for the state.
func (s *scheduler) settle() {
	s.placeFrom(0, len(s.order))
	s.Evaluator.Vary()
	s.now = s.score()
	s.keep()
}

func (s *scheduler) Load(solution func(x int) int) {
	if s.tabu != nil {
		return
	}
	s.Evaluator.Load(solution)
	for _, c := range s.choices {
		c.chosen = slices.IndexFunc(c.options, func(x csp.Var) bool { return snapshot.Through(x, solution(x.Index())) == 1 })
	}
	timeOf := func(j *job) int64 { return int64(snapshot.Through(j.time, solution(j.time.Index()))) }
	s.prioritise(timeOf, false)
	if _, cost := s.Evaluator.Score(nil); s.now.Faults > 0 || cost-1 > s.Target.Ceiling { // some jobs wait for a reason
		s.prioritise(timeOf, true)
	}
}

// prioritise orders the jobs by some times, which may be their releases too.
func (s *scheduler) prioritise(timeOf func(*job) int64, releases bool) {
	for _, j := range s.order {
		j.key, j.release = timeOf(j), -far
		if releases || j.likesWaiting {
			j.release = j.key
		}
	}
	s.sortByKeys()
	s.settle()
}

// followTabu takes the schedules of tabu search, until it ends or they keep failing the model's other constraints.
func (s *scheduler) followTabu() {
	if s.Target.Incumbent != nil {
		s.tabu.Beat(s.Target.Incumbent)
	}
	before, best := s.tabu.Work(), s.Best()
	goesOn := s.tabu.Explore(s.Left())
	if times, options := s.tabu.Take(); times != nil {
		for _, runs := range options {
			s.choose(runs)
		}
		s.prioritise(func(j *job) int64 {
			if time, known := times[j.time.Index()]; known {
				return int64(snapshot.Through(j.time, time))
			}
			return -far
		}, false)
		s.refusals++
		if s.Best() < best {
			s.refusals = 0
		}
	}
	s.Change(int(s.tabu.Work()-before) + 1)
	if !goesOn || s.refusals >= maxRefusals {
		s.tabu = nil
	}
}
