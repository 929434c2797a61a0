package order

import (
	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/model/snapshot"
	"github.com/whittle/whittle/internal/model/structure"
)

// An optional task that is tied to another, as one way to do it or as its sequel, is part of that one's job.
// A tie is between starts, so a task of variable length has no sequel.

func (r *reader) readTies(problem *snapshot.Problem) {
	r.ties, r.tiesToHead = map[int][]structure.Tie{}, map[int]structure.Tie{}
	r.presences, r.isShared = map[int]csp.Var{}, map[int]bool{}
	for tie := range structure.Ties(problem) {
		r.ties[tie.X.Index()] = append(r.ties[tie.X.Index()], tie)
		tie.X, tie.Y = tie.Y, tie.X
		r.ties[tie.X.Index()] = append(r.ties[tie.X.Index()], tie)
	}
	for _, c := range r.Constraints {
		for _, t := range tasksOf(c) {
			if r.isOptional(t) && len(r.ties[t.start.Index()]) > 0 {
				if other, ok := r.presences[t.start.Index()]; ok && other != t.present {
					r.isShared[t.start.Index()] = true
				}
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
	if !r.isOptional(t) {
		return t.start
	}
	return r.headOf(t.start)
}

// headOf follows a time's chain of ties to its head.
func (r *reader) headOf(time csp.Var) csp.Var {
	tie, ok := r.tiesToHead[time.Index()]
	if !ok {
		if tie, ok = r.tieToHost(time.Index()); !ok {
			return time
		}
		tie.Y = r.headOf(tie.Y)
		r.tiesToHead[time.Index()] = tie
	}
	if isNegated(tie.X) != isNegated(time) {
		tie.X, tie.Y = tie.X.Neg(), tie.Y.Neg()
	}
	shift := offsetOf(time) - offsetOf(tie.X)
	if offset := offsetOf(tie.Y) + shift; max(shift, -shift, offset, -offset) > csp.MaxValue/2 {
		return time
	}
	return tie.Y.Plus(int(shift))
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
