package order

import (
	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/model/snapshot"
	"github.com/whittle/whittle/internal/model/structure"
)

// An optional task that is tied to another, as one way to do it or as its sequel, is part of that one's job.

func (r *reader) readTies(problem *snapshot.Problem) {
	r.ties, r.presences = map[int][]structure.Tie{}, map[int]csp.Var{}
	for tie := range structure.Ties(problem) {
		r.ties[tie.X.Index()] = append(r.ties[tie.X.Index()], tie)
		tie.X, tie.Y = tie.Y, tie.X
		r.ties[tie.X.Index()] = append(r.ties[tie.X.Index()], tie)
	}
	for _, c := range r.Constraints {
		for _, t := range tasksOf(c) {
			if r.isOptional(t) && len(r.ties[t.start.Index()]) > 0 {
				r.presences[t.start.Index()] = t.present
			}
		}
	}
}

func (r *reader) isOptional(t taskScope) bool {
	return t.present != csp.Var{} && r.Domain(t.present).Size() > 1
}

// host returns the time that a task's start follows.
func (r *reader) host(t taskScope) csp.Var {
	time := t.start
	for tie, ok := r.tieToHost(time.Index()); ok && r.isOptional(t); tie, ok = r.tieToHost(time.Index()) {
		if isNegated(tie.X) != isNegated(time) {
			tie.X, tie.Y = tie.X.Neg(), tie.Y.Neg()
		}
		shift := offsetOf(time) - offsetOf(tie.X)
		if max(shift, -shift) > csp.MaxValue/2 {
			break
		}
		time = tie.Y.Plus(int(shift))
	}
	return time
}

// tieToHost returns a start's tie to an earlier variable that holds while it is present, if there is just one.
// A start with a single tie takes that in any case, unless the other follows it. So a chain of these ends.
func (r *reader) tieToHost(x int) (structure.Tie, bool) {
	if _, isOptional := r.presences[x]; !isOptional || len(r.ties[x]) > 1 {
		return r.tieToEarlier(x)
	}
	tie := r.ties[x][0]
	other := tie.Y.Index()
	if other < x {
		return tie, true
	}
	back, follows := r.tieToEarlier(other)
	return tie, len(r.ties[other]) > 1 && (!follows || back.Y.Index() != x)
}

func (r *reader) tieToEarlier(x int) (found structure.Tie, ok bool) {
	present, isOptional := r.presences[x]
	count := 0
	for _, tie := range r.ties[x] {
		if isOptional && tie.Y.Index() < x && tie.When.Var().Index() == present.Index() {
			found, count = tie, count+1
		}
	}
	return found, count == 1
}
