package portfolio

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/cdcl"
	"github.com/whittle/whittle/internal/heuristic/reinsert"
	"github.com/whittle/whittle/internal/heuristic/violation"
	"github.com/whittle/whittle/internal/kernel/store"
	"github.com/whittle/whittle/internal/kernel/walk"
)

// A repairer runs weighted violation search for the pool. Each round starts from the
// incumbent, and an engine confirms whatever is better. It suits some models and is
// useless on the rest, so it retires once it has gone long without a success.
type repairer struct {
	local   localSearch
	checker *cdcl.Search
	gate    store.Lit
	turns   *turns
	name    string

	betweenRounds bool
	checked       int64 // the cost that was last given to the checker
	retireAt      int64 // work
}

const repairPatience = 10 * turnWork

func newRepairer(t *turns, name string) (strategy, error) {
	if reinsert.HasRoutes(&t.model.Problem) {
		return nil, nil
	}
	s, err := t.another()
	if s == nil {
		return nil, err
	}
	local := t.newViolationSearch(s)
	if local == nil {
		return nil, nil
	}
	return &repairer{
		local: local, checker: s, gate: s.Engine().Domains.NewBool(), turns: t, name: name,
		betweenRounds: true, checked: walk.NoBound, retireAt: local.Work() + repairPatience,
	}, nil
}

// newViolationSearch starts from the domains of a search at its root, which has applied the assumptions.
func (t *turns) newViolationSearch(root *cdcl.Search) localSearch {
	if reinsert.HasRoutes(&t.model.Problem) {
		return t.newRoutingSearch()
	}
	p := t.model.Problem
	p.Constraints, p.Domains = slices.Clip(p.Constraints), make([]csp.Domain, len(p.Vars))
	for i, x := range p.Vars {
		p.Domains[i] = root.Engine().Domains.Domain(x)
	}
	for _, l := range t.Assume { // a wide domain may not show a hole
		p.Constraints = append(p.Constraints, t.model.Literal(l))
	}
	if !t.Optimise {
		p.Costs = nil
	}
	if s := violation.New(&p, rand.New(&t.Random), t.Stop); s != nil {
		return s
	}
	return nil
}

func (r *repairer) Work() int64 { return r.local.Work() + r.checker.Work() }

func (r *repairer) run(budget int64) bool {
	if now := r.turns.pool.look(); r.betweenRounds && now.incumbent != nil {
		r.local.Restart(func(x int) int { return int(now.incumbent[store.ModelVar(x).Side()]) })
	} else if r.betweenRounds && r.local.Best() != math.MaxInt64 { // its own is above the run's bound
		r.local.Restart(r.local.Value)
	}
	r.betweenRounds = r.local.Run(budget)
	if cost := r.local.Best(); cost < r.checked && cost <= r.turns.ceiling() {
		r.confirm()
	}
	return r.local.Work() < r.retireAt && r.local.CanMove()
}

// confirm has the engine complete the best solution, and offers it.
func (r *repairer) confirm() {
	s, vars := r.checker, r.turns.model.Vars
	lits := make([]store.Lit, 0, 2*len(vars))
	for i, x := range vars {
		d, view, value := s.Engine().Domains, store.ViewOf(x), int64(r.local.Value(i))
		lits = append(lits, d.AtLeast(view, value), d.AtMost(view, value))
	}
	s.Enter(r.gate, lits, 0)
	outcome := s.Solve(nil, math.MaxInt64)
	if outcome == walk.Solved {
		r.turns.pool.offerSolved(s, r.name)
		r.retireAt = max(r.retireAt, 4*r.local.Work()+repairPatience)
	}
	if outcome != walk.Paused {
		r.checked = r.local.Best()
	}
	s.Leave()
}
