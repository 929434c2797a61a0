package portfolio

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/heuristic/reinsert"
	"github.com/whittle/whittle/internal/kernel/store"
	"github.com/whittle/whittle/internal/kernel/walk"
	"github.com/whittle/whittle/internal/model/snapshot"
)

// The strategies that take stops out of routes, or items out of bins, and insert them again.
// Each begins with a plan of its own, and never retires.

// A localSearch has the methods of a violation search.
type localSearch interface {
	Run(budget int64) (ended bool)
	Restart(solution func(x int) int)
	Best() int64
	Value(x int) int
	CanMove() bool
	Nearest() int64
	Work() int64
}

func newRouter(t *turns, name string) (strategy, error) {
	if !reinsert.HasRoutes(&t.model.Problem) {
		return nil, nil
	}
	r, err := t.newReinserter(name, t.newRoutingSearch)
	if r == nil {
		return nil, err
	}
	return r, nil
}

func (t *turns) newReinserter(name string, newLocal func() localSearch) (*repairer, error) {
	s, err := t.another()
	if s == nil {
		return nil, err
	}
	local := newLocal()
	if local == nil {
		return nil, nil
	}
	return &repairer{local: local, checker: s, gate: s.Engine().Domains.NewBool(), turns: t, name: name, checked: walk.NoBound, retireAt: math.MaxInt64}, nil
}

func (t *turns) newRoutingSearch() localSearch {
	if s := reinsert.NewRouter(t.asked(), rand.New(&t.Random), t.Stop); s != nil {
		return s
	}
	return nil
}

func (t *turns) newPackingSearch() localSearch {
	if s := reinsert.NewPacker(t.asked(), rand.New(&t.Random), t.Stop); s != nil {
		return s
	}
	return nil
}

// asked returns the problem with this call's assumptions and cost. Its domains are the
// model's, since it is quicker to keep to the constraints than also to all that they imply.
func (t *turns) asked() *snapshot.Problem {
	p := t.model.Problem
	p.Constraints, p.Costs = slices.Clip(p.Constraints), nil
	for _, l := range t.Assume {
		p.Constraints = append(p.Constraints, t.model.Literal(l))
	}
	if t.Optimise {
		cost := snapshot.Cost{Constant: t.structure.cost.Constant}
		for _, term := range t.structure.cost.Terms {
			cost.Coefs, cost.Vars = append(cost.Coefs, term.Coef*term.Side.Sign()), append(cost.Vars, p.Vars[term.Side.Var().ModelIndex()])
		}
		p.Costs = []snapshot.Cost{cost}
	}
	return &p
}

// A packer aims below the incumbent, by a stride that halves when it is missed.
type packer struct {
	*repairer
	packing      *reinsert.Packer
	from, stride int64 // the incumbent's cost, when it took aim
	aimedAt      int64 // work
}

func newPacker(t *turns, name string) (strategy, error) {
	if !reinsert.HasBins(&t.model.Problem) {
		return nil, nil
	}
	r, err := t.newReinserter(name, t.newPackingSearch)
	if r == nil {
		return nil, err
	}
	return &packer{repairer: r, packing: r.local.(*reinsert.Packer), from: walk.NoBound, stride: math.MaxInt64 / 4}, nil
}

func (p *packer) run(budget int64) bool {
	if cost := p.local.Best(); cost < p.checked && cost <= p.turns.ceiling() {
		p.confirm()
	}
	switch now := p.turns.pool.look(); {
	case now.cost < p.from:
		if now.finder != p.name {
			p.local.Restart(func(x int) int { return int(now.incumbent[store.ModelVar(x).Side()]) })
		}
		p.from = now.cost
		p.aim(min(2*p.stride, (now.cost-max(now.proved, p.checker.LeastCost()))/2))
	case now.incumbent != nil && p.stride > 1 && p.Work() > p.aimedAt+turnWork/4:
		p.aim(p.stride / 2)
	}
	p.local.Run(budget)
	return true
}

// aim tells the local search what propagation makes of a ceiling.
func (p *packer) aim(stride int64) {
	s, aimed := p.checker, false
	for ; !aimed && !s.Stopped(); stride /= 2 {
		p.stride = max(stride, 1)
		s.Enter(p.gate, nil, 0)
		s.Tighten(p.from - p.stride)
		aimed = s.AtRoot()
		if d := s.Engine().Domains; aimed {
			p.packing.Aim(func(x csp.Var) (lo, hi int64) { return d.Min(store.ViewOf(x)), d.Max(store.ViewOf(x)) })
		} else if !s.Stopped() {
			p.turns.pool.prove(p.from-p.stride+1, p.name)
		}
		s.Leave()
		aimed = aimed || stride <= 1
	}
	p.aimedAt = p.Work()
}
