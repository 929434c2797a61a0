package violation

import (
	"math"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/heuristic"
	"github.com/whittle/whittle/internal/kernel/store"
	"github.com/whittle/whittle/internal/model/snapshot"
	"github.com/whittle/whittle/internal/model/spec"
)

// Kind suits any model but one with routes, which no change of a few values keeps whole.
var Kind = heuristic.Kind{
	Suits: func(p *snapshot.Problem) bool { return !heuristic.Has[spec.Routes](p) },
	New:   newRounds,
}

// rounds runs a search in rounds that each start from the incumbent. That suits some models
// and is useless on the rest, so it finishes once it has gone long without a proposal.
type rounds struct {
	*search
	task     heuristic.Task
	between  bool  // two rounds
	proposed int64 // the cost of the last proposal
	finishAt int64 // work
}

const (
	stallPatience  = 200_000   // work
	finishPatience = 2_000_000 // work
)

func newRounds(t heuristic.Task) heuristic.Search {
	p := t.Asked()
	p.Domains = make([]csp.Domain, len(p.Vars))
	for i, x := range p.Vars {
		p.Domains[i] = t.Root.Engine().Domains.Domain(x)
	}
	s := newSearch(p, t.Rand(), t.Stop)
	if s == nil {
		return nil
	}
	return &rounds{search: s, task: t, between: true, proposed: math.MaxInt64, finishAt: s.Work() + finishPatience}
}

func (r *rounds) Run(target heuristic.Target, budget int64) (proposal []store.Lit, state heuristic.State) {
	switch {
	case !r.between || !r.task.Optimise:
	case target.Incumbent != nil:
		r.Restart(target.Incumbent.Value)
	case r.Best() != math.MaxInt64: // its own is above the ceiling
		r.Restart(r.Value)
	}
	r.between = r.search.Run(budget)
	if cost := r.Best(); cost < r.proposed && cost <= target.Ceiling {
		proposal, r.proposed = r.task.Assignment(r.Value), cost
		r.finishAt = max(r.finishAt, 4*r.Work()+finishPatience)
	}
	if !r.CanMove() || r.task.Optimise && r.Work() >= r.finishAt {
		return proposal, heuristic.Finished
	}
	return proposal, heuristic.StateAfter(r.Work(), r.fewestAt, stallPatience)
}
