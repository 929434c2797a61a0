package portfolio

import (
	"math"
	"slices"

	"github.com/whittle/whittle/internal/heuristic"
	"github.com/whittle/whittle/internal/kernel/store"
	"github.com/whittle/whittle/internal/kernel/walk"
)

// The first solution of a model that resists one, when nothing is optimised. Once the
// general search has had its lead, local searches take turns with it. What they propose
// is reported at once. It is also advice, which leads the general search straight there to go on to the others.
type opening struct {
	over, planned bool
	began, seen   int64 // the general search's work: at the start, and when the seekers last had turns
	seekers       []*seeker
	advice        []store.Lit // still to be given
	proposal      []int       // that was reported, in the model as written; nil once the general search has passed it
	atProposal    bool
	spent         int64 // by the seekers, in every call
}

// A seeker is a local search in the opening.
type seeker struct {
	*entry
	local   heuristic.Search // nil until its first turn
	state   heuristic.State
	from    int64 // the general search's work when it joins
	allowed int64 // work, in all
}

// stalledShare is what a seeker keeps of its share once it has stalled. There may be no solution to find.
const stalledShare = 1.0 / 16

func (t *turns) startOpening() {
	t.opening, t.main.Advisor = opening{over: !leavesChoices(t.Options), began: t.main.Work(), spent: t.opening.spent}, nil
}

// satisfy is Next when nothing is optimised.
func (t *turns) satisfy() walk.Outcome {
	o := &t.opening
	o.atProposal = false
	work := t.main.Work() - o.began
	if !o.over && !o.planned && max(work, t.compiling) > turnWork {
		t.planOpening()
	}
	for _, s := range o.seekers {
		if s.state != heuristic.Finished && work >= s.from && len(o.advice) == 0 && !t.Stopped() {
			t.seek(s, work-max(o.seen, s.from))
		}
		if o.atProposal {
			o.proposal = t.ValuesOf(t)
			return t.report(t.reported)
		}
		if s.state == heuristic.Gaining {
			break
		}
	}
	o.seen = work
	budget := int64(math.MaxInt64)
	if !o.over { // a large model's nodes are slow
		budget = turnWork
	}
	outcome := t.main.NextWithin(budget)
	if outcome != walk.Paused {
		o.over, o.seekers, o.advice, t.main.Advisor = true, nil, nil, nil
	}
	if outcome == walk.Solved && o.proposal != nil && slices.Equal(o.proposal, t.ValuesOf(t)) {
		o.proposal = nil
		return walk.Paused
	}
	return outcome
}

func (t *turns) planOpening() {
	t.opening.planned = true
	for i := range strategies {
		if e := &strategies[i]; e.share > 0 && e.moves.Suits(&t.model.Problem) {
			s := &seeker{entry: e, from: e.lead, allowed: turnWork / 2}
			if e.create != nil { // it pays for its engine beforehand
				s.from += int64(2 * float64(t.compiling) / e.share)
			}
			t.opening.seekers = append(t.opening.seekers, s)
		}
	}
}

// seek gives a seeker its share of some work of the general search.
func (t *turns) seek(s *seeker, work int64) {
	share := s.share
	if s.state == heuristic.Stalled {
		share *= stalledShare
	}
	s.allowed += int64(share * float64(work))
	var before int64
	switch {
	case s.local != nil:
		before = s.local.Work()
	case t.main.AtRoot():
		s.local = s.moves.New(t.task(t.rootDomains()))
	}
	if s.local == nil {
		s.state = heuristic.Finished
		return
	}
	if before >= s.allowed {
		return
	}
	var proposal []int
	proposal, s.state = s.local.Run(heuristic.Target{Ceiling: walk.NoBound}, max(s.allowed-s.local.Work(), 1))
	t.opening.spent += s.local.Work() - before
	if s.state == heuristic.Refuted {
		s.state = heuristic.Finished
		if t.main.AtRoot() {
			t.main.Require(store.False)
		}
	}
	if proposal == nil {
		return
	}
	s.state = heuristic.Finished
	if !t.confirm(proposal) || !t.main.AtRoot() {
		return
	}
	t.reported, t.main.Advisor = store.BoundsOf(proposal), t.nextAdvice
	t.opening.advice = t.reported.Literals()
	// A count leaves all solutions to the general search. So does a hint, which only that search follows.
	t.opening.seekers, t.opening.atProposal = nil, t.Yield != nil && len(t.Options.Hint) == 0
}

func (t *turns) nextAdvice() (store.Lit, bool) {
	d := t.main.Engine().Domains
	for o := &t.opening; len(o.advice) > 0; o.advice = o.advice[1:] {
		if l := o.advice[0]; !d.IsTrue(l) && !d.IsFalse(l) {
			return l, true
		}
	}
	return store.Lit{}, false
}
