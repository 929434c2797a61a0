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
	least     int64 // with it, at the root
	rounds    int   // of adding rows at the root
	branching bool  // the root is done
	searched  int64 // the work of branching
	nodes     int
}

const (
	rootRounds    = 100
	separateEvery = 16 // nodes
	nodeWork      = 100_000
	fullPromise   = 20 // times its weight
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
	r.least = r.first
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
		r.proveAtRoot(least)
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
		r.proveAtRoot(least)
	}
	r.brancher.Observe()
	return ok
}

func (r *relaxed) proveAtRoot(least int64) {
	r.least = max(r.least, least)
	r.turns.pool.prove(least, r.name)
}

// promise is high if the relaxation closes most of the gap that propagation leaves. Its tree is
// then small, and worth more time, although searching it shows no gain until the end.
func (r *relaxed) promise(now standing) float64 {
	if now.incumbent == nil || now.cost <= r.first {
		return 1
	}
	closed := min((float64(r.least)-float64(r.first))/(float64(now.cost)-float64(r.first)), 1)
	return 1 + fullPromise*closed*closed*closed
}
