// Package anneal is the local search. It runs in rounds, each longer than the last, that start from the
// incumbent and accept a worse cost less and less often (Kirkpatrick, Gelatt and Vecchi).
//
// Its decisions are values, or ordered lists: a vehicle's stops, a bin's items, tasks by priority. A list
// keeps to the constraints that it is made from, in its own terms, and sets their variables. Package evaluator
// works out all that follows from those, with every other constraint and the cost.
package anneal

import (
	"math"
	"math/rand/v2"

	"github.com/whittle/whittle/internal/base/cancel"
	"github.com/whittle/whittle/internal/base/work"
	"github.com/whittle/whittle/internal/heuristic"
	"github.com/whittle/whittle/internal/heuristic/evaluator"
	"github.com/whittle/whittle/internal/model/snapshot"
)

// Moves are one kind of move, on the state that it keeps.
type Moves interface {
	// Load goes on from a solution, given by variable.
	Load(solution func(x int) int)
	// Round says how to run the next, after so many in a row that gained nothing.
	Round(idle int) Round
	// Move tries one. It keeps one that raises the cost by no more than the allowance.
	Move(allowance float64)
	// Write sets the variables that the evaluator lacks, as they were when [Search.Record] last reported true.
	Write(values []int)
	// State says whether to go on.
	State() heuristic.State
}

// A Round cools from one temperature to another, both in units of the cost.
type Round struct {
	Hot, Cold float64
	Length    int64 // the least work; 0 to end it once there is a solution
}

// A Search is what every kind of move shares.
type Search struct {
	work.Meter
	Evaluator *evaluator.Evaluator
	Task      heuristic.Task
	Random    *rand.Rand
	Target    heuristic.Target // its ceiling is below the search's own best too

	moves Moves
	end   int64 // of the turn, in work
	round Round
	began int64   // the round, in work
	heat  float64 // its temperature
	idle  int
	from  int64 // the best cost when it began

	fewest     int   // faults so far
	fewestAt   int64 // work
	best       int64
	proposed   int64
	proposedAt int64 // work
}

const (
	roundGrowth    = 1.5
	movesPerLook   = 8         // at the clock and the temperature
	retirePatience = 2_000_000 // work
)

// Kind returns the search that makes one kind of move. Start reads the task, sets the search's
// evaluator and makes a first state. It returns nil if it cannot.
func Kind(suits func(*snapshot.Problem) bool, start func(*Search) Moves) heuristic.Kind {
	return heuristic.Kind{Suits: suits, New: func(t heuristic.Task) heuristic.Search {
		s := &Search{Task: t, Random: t.Rand(), fewest: math.MaxInt, best: math.MaxInt64, proposed: math.MaxInt64}
		s.moves = start(s)
		if s.moves == nil || s.Stopped() {
			return nil
		}
		s.proposedAt = s.Work()
		return s
	}}
}

// Stopped reports whether the run is over.
func (s *Search) Stopped() bool { return cancel.Stopped(s.Task.Stop) }

// Work implements [heuristic.Search].
func (s *Search) Work() int64 { return s.Meter.Work() + s.Evaluator.Work() }

// Left returns the work that remains of the turn.
func (s *Search) Left() int64 { return s.end - s.Work() }

// Best returns the cost of the search's own best solution, or [math.MaxInt64].
func (s *Search) Best() int64 { return s.best }

func (s *Search) isSolved() bool { return s.best != math.MaxInt64 }

// Run returns at the end of a round, so that the next can begin from the incumbent.
func (s *Search) Run(target heuristic.Target, budget int64) ([]int, heuristic.State) {
	s.Target = target
	if s.isSolved() {
		s.Target.Ceiling = min(target.Ceiling, s.best-1)
	}
	s.end = s.Work() + budget
	hasNews := func() bool { return s.best < s.proposed && s.best <= target.Ceiling }
	isUrgent := func() bool { return hasNews() && target.Incumbent == nil } // the first solution is wanted at once
	if !isUrgent() {
		s.beginRoundIfDue()
	}
	for s.Left() > 0 && !isUrgent() && !s.roundIsOver() && !s.Stopped() {
		s.heat = s.temperature()
		for i := 0; i < movesPerLook && s.Left() > 0; i++ {
			s.moves.Move(s.heat * s.Random.ExpFloat64())
		}
	}
	if !hasNews() {
		return nil, s.moves.State()
	}
	s.proposed, s.proposedAt = s.best, s.Work()
	return s.solution(), s.moves.State()
}

func (s *Search) roundIsOver() bool {
	if s.round.Length == 0 {
		return s.isSolved() || s.Target.Incumbent != nil
	}
	return s.Work()-s.began >= s.round.Length
}

func (s *Search) temperature() float64 {
	r := s.round
	if r.Hot == 0 {
		return 0
	}
	return r.Hot * math.Pow(r.Cold/r.Hot, float64(s.Work()-s.began)/float64(r.Length))
}

func (s *Search) beginRoundIfDue() {
	if s.began == 0 {
		s.beginRound()
	}
	switch {
	case !s.roundIsOver():
		return
	case s.Target.Incumbent != nil:
		s.moves.Load(s.Target.Incumbent.Value)
	case s.isSolved(): // its own is above the ceiling
		values := s.solution()
		s.moves.Load(func(x int) int { return values[x] })
	}
	s.beginRound()
}

func (s *Search) beginRound() {
	s.idle++
	if s.best < s.from || s.began == 0 {
		s.idle = 0
	}
	last := s.round.Length
	s.round, s.from = s.moves.Round(s.idle), s.best
	if s.round.Length > 0 && s.round.Length < math.MaxInt64 {
		s.round.Length = max(s.round.Length, int64(float64(last)*roundGrowth))
	}
	s.began = s.Work() + 1
}

// solution returns the best one, by variable.
func (s *Search) solution() []int {
	values := s.Evaluator.Remembered()
	s.moves.Write(values)
	s.Read(len(values))
	return values
}

// Record takes the current state, which must be a solution, for the best if it costs less than that.
func (s *Search) Record(cost int64) bool {
	if cost >= s.best {
		return false
	}
	s.best, s.Target.Ceiling = cost, min(s.Target.Ceiling, cost-1)
	s.Evaluator.Remember()
	return true
}

// NoteFaults counts it as a gain if the state has fewer faults than any before it.
func (s *Search) NoteFaults(faults int) {
	if faults < s.fewest {
		s.fewest, s.fewestAt = faults, s.Work()
	}
}

// StallsAfter is [heuristic.StateAfter] for those gains.
func (s *Search) StallsAfter(patience int64) heuristic.State {
	return heuristic.StateAfter(s.Work(), s.fewestAt, patience)
}

// IsFruitless reports whether the search has optimised long without a proposal. Moves that
// suit some models and are useless on the rest finish then.
func (s *Search) IsFruitless() bool {
	return s.Task.Optimise && s.Work() >= 4*s.proposedAt+retirePatience
}
