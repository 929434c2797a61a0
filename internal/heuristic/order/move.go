package order

import (
	"math/bits"
	"slices"

	"github.com/whittle/whittle/internal/heuristic/evaluator"
	"github.com/whittle/whittle/internal/model/snapshot"
)

// The moves. Most begin at a cursor that sweeps the order, so that the resources
// need only save the jobs before it.

const (
	requestOdds = 16 // against a move that the evaluator asks for, while nothing is violated
	steerOdds   = 8  // against a change of another variable that the jobs read
	sortOdds    = 3  // against sorting, at the start of a sweep
	optionOdds  = 3  // against a change of a job's option
)

// change makes a move and places the jobs again. It reports false if it found none.
func (s *scheduler) change() bool {
	s.Change(2)
	s.delayed = nil
	if s.Random.IntN(2) == 0 {
		s.cursor = (s.cursor + 1) % len(s.order)
	}
	switch {
	case s.cursor == 0 && s.Random.IntN(sortOdds) == 0:
		s.sortByTimes()
		return true
	case s.faults > 0 && s.Random.IntN(2) == 0:
		return s.advanceLate()
	case s.Evaluator.Violated() > 0 && s.Random.IntN(2) == 0 || s.Random.IntN(requestOdds) == 0:
		request, found := s.Evaluator.Request()
		return found && s.grant(request)
	case s.Evaluator.Steering() > 0 && s.Random.IntN(steerOdds) == 0:
		return s.grant(s.Evaluator.Whim())
	}
	other := s.cursor + s.distance(len(s.order)-s.cursor)
	moved, displaced := s.order[other], s.order[s.cursor]
	switch draw := s.Random.IntN(5); {
	case draw < 2:
		s.bringForward(other)
	case draw < 4:
		moved, displaced = displaced, moved
		s.sendBack(s.cursor, other)
	default:
		s.bringForward(other)
		s.sendBack(displaced.rank, other)
		s.loosen(displaced, moved.placement)
	}
	s.loosen(moved, displaced.placement)
	s.placeFrom(s.cursor, other+1)
	return true
}

// sortByTimes seldom changes the schedule, and makes neighbours in time neighbours in the order.
func (s *scheduler) sortByTimes() {
	s.keepOrder(len(s.order) - 1)
	for _, j := range s.order {
		j.key = j.at
	}
	s.sortByKeys()
	s.placeFrom(0, len(s.order))
}

// distance draws a number below a limit, the small ones more often.
func (s *scheduler) distance(limit int) int {
	if s.Random.IntN(2) == 0 {
		return s.Random.IntN(limit)
	}
	return min(1+s.Random.IntN(1<<s.Random.IntN(bits.Len(uint(limit))+1)), limit) % limit
}

// loosen may change the release of a job that moves to where another was, and one of its options.
func (s *scheduler) loosen(j *job, displaced placement) {
	if j.release > -far && s.Random.IntN(2) == 0 {
		s.log(j)
		switch draw := s.Random.IntN(4); {
		case !j.likesWaiting:
			j.release = -far
		case draw == 0:
			j.release = displaced.at
		case draw == 1:
			j.release = displaced.at - j.span()
		default:
			j.release = j.at + int64(s.Random.NormFloat64()*float64(j.span()+2)/2)
		}
	}
	if len(j.choices) == 0 || s.Random.IntN(optionOdds) > 0 {
		return
	}
	c := j.choices[s.Random.IntN(len(j.choices))]
	switch draw := s.Random.IntN(4); {
	case draw == 0 && c.optional:
		s.pick(c, -1)
	case draw < 2:
		c.isOpen = true
	default:
		s.pick(c, s.Random.IntN(len(c.options)))
	}
	s.isChanged = true
}

// keepOrder notes the order from the cursor to a place, to revert to.
func (s *scheduler) keepOrder(last int) {
	if len(s.kept) == 0 {
		s.kept = append(s.kept, s.order[s.cursor:last+1]...)
	}
}

// bringForward puts the job at a place at the cursor, behind those between that it must follow.
func (s *scheduler) bringForward(last int) {
	s.keepOrder(last)
	s.order[last].marked = true
	for _, j := range slices.Backward(s.order[s.cursor : last+1]) {
		j.marked = j.marked || slices.ContainsFunc(j.after, isMarked)
	}
	s.partition(s.cursor, last, true)
}

// sendBack puts the job at one place at another, ahead of those between that must follow it.
func (s *scheduler) sendBack(first, last int) {
	s.keepOrder(last)
	s.order[first].marked = true
	for _, j := range s.order[first : last+1] {
		j.marked = j.marked || slices.ContainsFunc(j.before, isMarked)
	}
	s.partition(first, last, false)
}

func isMarked(j *job) bool { return j.marked }

// partition puts the marked jobs of a stretch first or last, and unmarks them.
func (s *scheduler) partition(first, last int, markedFirst bool) {
	s.moving = s.moving[:0]
	for _, wanted := range [...]bool{markedFirst, !markedFirst} {
		for _, j := range s.order[first : last+1] {
			if j.marked == wanted {
				s.moving = append(s.moving, j)
			}
		}
	}
	for _, j := range s.moving {
		if j.marked {
			j.marked, s.shifted = false, append(s.shifted, j)
		}
	}
	s.reorder(first, s.moving)
	s.Read(len(s.moving))
}

// advanceLate brings forward a job that is too late for its window, or does not fit.
func (s *scheduler) advanceLate() bool {
	from := s.Random.IntN(len(s.order))
	s.Step(len(s.order))
	for i := range s.order {
		if j := s.order[(from+i)%len(s.order)]; j.faults > 0 {
			s.advance(j)
			return true
		}
	}
	return false
}

func (s *scheduler) advance(j *job) {
	last := j.rank
	s.cursor = last - s.distance(last+1)
	displaced := s.order[s.cursor]
	s.bringForward(last)
	s.loosen(j, displaced.placement)
	s.placeFrom(s.cursor, last+1)
}

// grant makes the move that comes nearest to a request of the evaluator's.
func (s *scheduler) grant(request evaluator.Request) bool {
	j := s.jobOf[request.Variable]
	if j == nil {
		s.Evaluator.Steer(request)
		s.isChanged = true
		s.placeFrom(0, len(s.order))
		return true
	}
	at := slices.IndexFunc(j.starts, func(x start) bool { return x.x.Index() == request.Variable })
	if at < 0 {
		s.advance(j)
		return true
	}
	time := int64(snapshot.Through(j.starts[at].x, int(request.Value))) - j.starts[at].offset
	s.log(j)
	if time < j.at {
		j.release = min(j.release, time)
		s.advance(j)
		return true
	}
	if !j.likesWaiting && s.now.Faults == 0 {
		cost := s.Evaluator.CostSoFar()
		s.set(j, time)
		j.likesWaiting = s.Evaluator.CostSoFar() < cost
		s.set(j, j.at)
	}
	j.release, s.cursor, s.delayed = time, j.rank, j
	last := j.rank
	if s.Random.IntN(2) == 0 { // the jobs that start meanwhile may as well go first
		for last+1 < len(s.order) && s.order[last+1].at < time {
			last++
		}
		s.sendBack(j.rank, last)
	}
	s.placeFrom(s.cursor, last+1)
	return true
}
