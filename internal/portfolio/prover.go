package portfolio

import (
	"github.com/whittle/whittle/internal/cdcl"
	"github.com/whittle/whittle/internal/kernel/store"
	"github.com/whittle/whittle/internal/kernel/walk"
	"github.com/whittle/whittle/internal/model/structure"
)

// A prover is a search of the whole model for something better than the incumbent.
// So whatever it learns holds for the others, and if it is exhausted the incumbent is optimal.
type prover struct {
	*cdcl.Search
	turns     *turns
	name      string
	imported  int   // the number of the pool's next clause
	exchanged int64 // its work at the last exchange
	failed    int64 // its failures by then
}

func newProver(t *turns, name string, s *cdcl.Search) *prover {
	const bestLBD, fewLiterals = 2, 8
	s.Share = func(lits []store.Lit, lbd int) {
		if t.shared != nil || lbd <= bestLBD && len(lits) <= fewLiterals { // only several workers have two searches that are alike
			t.pool.share(lits, lbd, s)
		}
	}
	return &prover{Search: s, turns: t, name: name}
}

// newMain returns the general search, with the user's hint and any guidance that the worker follows.
func newMain(t *turns, name string) (strategy, error) { return newProver(t, name, t.main), nil }

func (p *prover) run(budget int64) bool {
	p.catchUp()
	p.conclude(p.Solve(nil, budget))
	return true
}

// catchUp takes what the pool has. That needs a restart, so short of a new incumbent it is rare.
func (p *prover) catchUp() {
	now := p.turns.pool.look()
	p.Tighten(p.turns.ceiling())
	if now.incumbent != nil {
		p.AimAt(now.incumbent)
	}
	descends := now.incumbent == nil && p.Failures()-p.failed < descentFailures
	if !descends && p.Work()-p.exchanged > exchangeWork+4*int64(len(p.Bounds())) || p.exchanged == 0 {
		p.exchanged, p.failed = p.Work()+1, p.Failures()
		if p.AtRoot() {
			p.imported = p.turns.pool.exchange(p.Search, p.imported)
		}
	}
}

const (
	exchangeWork = 4 * turnWork
	// With fewer failures a search may be on its way to a first solution, which restarts would never let it reach.
	descentFailures = 50
)

// conclude tells the pool how a solve has ended.
func (p *prover) conclude(outcome walk.Outcome) {
	pool := p.turns.pool
	switch {
	case outcome == walk.Solved:
		pool.offerSolved(p.Search, p.name)
	case outcome == walk.Exhausted && len(p.Core()) == 0:
		pool.prove(nothingBetter, p.name)
	}
	if !p.Stopped() {
		pool.prove(p.LeastCost(), p.name)
	}
}

// shareDominance gives the provers rules that keep one best solution. The other strategies would only find fewer with them.
func (t *turns) shareDominance() {
	for _, clause := range structure.Dominance(t.task(nil).Asked(), t.Stopped) {
		lits := make([]store.Lit, len(clause))
		for i, l := range clause {
			lits[i] = t.main.Engine().Domains.LitOf(l)
		}
		t.pool.share(lits, len(lits), nil)
	}
}
