package portfolio

import (
	"github.com/whittle/whittle/internal/kernel/store"
	"github.com/whittle/whittle/internal/lp"
)

// Branch and bound with learning. The linear relaxation runs at each node, and chooses the branches.
type relaxed struct {
	*prover
	lp        *lp.Relaxation
	brancher  *lp.Brancher
	ceiling   int64
	first     int64 // the bound without the relaxation
	rounds    int   // of adding rows at the root
	branching bool  // the root is done
	searched  int64 // the work of branching
	nodes     int
}

const (
	rootRounds    = 100
	separateEvery = 16 // nodes
	nodeWork      = 100_000
	// Cuts by rounding would only slow a short search, so the root is taken up again for them after this much.
	roundingAfter = 15 * turnWork
)

func newRelaxed(t *turns, name string) (strategy, error) {
	s, err := t.another()
	if s == nil {
		return nil, err
	}
	r := &relaxed{prover: newProver(t, name, s), lp: lp.New(s.Engine(), t.terms, t.Stop)}
	r.brancher = lp.NewBrancher(r.lp)
	r.first = t.terms.Least(s.Bounds())
	s.Relaxation, s.Advisor = r.propagate, r.brancher.Choose
	return r, nil
}

func (r *relaxed) run(budget int64) bool {
	r.ceiling = r.turns.ceiling()
	r.catchUp()
	for end := r.Work() + budget; !r.branching && r.AtRoot(); {
		if r.Work() >= end || r.Stopped() {
			return true
		}
		least, ok := r.lp.Propagate(r.ceiling, end-r.Work())
		if !ok {
			r.Require(store.False)
			break
		}
		r.turns.pool.prove(least, r.name)
		r.rounds++
		// A large relaxation goes on past its rounds until it is solved, unless it has shown nothing by then.
		r.branching = r.rounds >= rootRounds && !r.lp.Unfinished() || r.lp.Solved() && !r.lp.Separate()
		if (r.branching || r.rounds >= rootRounds) && least <= r.first && len(r.turns.terms.Terms) <= 1 {
			return false
		}
		if r.branching {
			r.lp.DropSlack()
		}
	}
	began, wasEarly := r.Work(), r.searched < roundingAfter
	r.conclude(r.Solve(nil, budget))
	r.searched += r.Work() - began
	if wasEarly && r.searched >= roundingAfter {
		r.lp.StartRounding()
		r.rounds, r.branching = 0, false
	}
	return true
}

func (r *relaxed) propagate() bool {
	d := r.Engine().Domains
	r.nodes++
	least, ok := r.lp.Propagate(r.ceiling, nodeWork)
	if ok && (d.Level() == 0 || r.nodes%separateEvery == 0) && d.Head == len(d.Trail) && r.lp.Separate() {
		least, ok = r.lp.Propagate(r.ceiling, nodeWork)
	}
	if ok && d.Level() == 0 {
		r.turns.pool.prove(least, r.name)
	}
	r.brancher.Observe()
	return ok
}
