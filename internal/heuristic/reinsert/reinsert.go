// Package reinsert is local search that takes some things out of a plan and inserts them
// again (Shaw; Ropke and Pisinger): stops into routes, or items into bins.
//
// What the constraint itself says is kept with the plan. Package violation keeps all other
// constraints and costs, the others, which steer each insertion. What fits nowhere is left
// out, and weighs more for as long as that lasts.
//
// It proves nothing, and its solutions are for an engine to confirm.
package reinsert

import (
	"math"
	"math/rand/v2"
	"slices"
	"sync/atomic"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/base/work"
	"github.com/whittle/whittle/internal/heuristic"
	"github.com/whittle/whittle/internal/heuristic/violation"
	"github.com/whittle/whittle/internal/kernel/store"
	"github.com/whittle/whittle/internal/model/snapshot"
	"github.com/whittle/whittle/internal/model/spec"
)

// The kinds of search.
var (
	Routes = heuristic.Kind{Suits: heuristic.Has[spec.Routes], New: newRouter}
	Bins   = heuristic.Kind{Suits: heuristic.Has[spec.BinPacking], New: newPacker}
)

// A search is what a router and a packer share.
type search struct {
	work.Meter
	task   heuristic.Task
	random *rand.Rand
	stop   *atomic.Bool
	others *violation.Driven // nil if there is nothing else
	costed bool              // there is an objective
	now    score

	fewest             int   // faults so far
	fewestAt           int64 // work
	bestCost, proposed int64
}

func newSearch(t heuristic.Task) search {
	return search{task: t, random: t.Rand(), stop: t.Stop, costed: t.Optimise, fewest: math.MaxInt, bestCost: math.MaxInt64, proposed: math.MaxInt64}
}

// problemOf returns a task's problem, with the terms of its cost. The domains are the
// model's, since it is quicker to keep to the constraints than also to all that they imply.
func problemOf(t heuristic.Task) *snapshot.Problem {
	p := t.Asked()
	if t.Optimise {
		cost := snapshot.Cost{Constant: t.Terms.Constant}
		for _, term := range t.Terms.Terms {
			cost.Coefs, cost.Vars = append(cost.Coefs, term.Coef*term.Side.Sign()), append(cost.Vars, p.Vars[term.Side.Var().ModelIndex()])
		}
		p.Costs = []snapshot.Cost{cost}
	}
	return p
}

func (s *search) Work() int64 {
	if s.others == nil {
		return s.Meter.Work()
	}
	return s.Meter.Work() + s.others.Work()
}

func (s *search) hasNews(target heuristic.Target) bool {
	return s.bestCost < s.proposed && s.bestCost <= target.Ceiling
}

// propose returns the best solution, whose values are given, if it is new and meets the target.
func (s *search) propose(target heuristic.Target, value func(x int) int) []store.Lit {
	if !s.hasNews(target) {
		return nil
	}
	s.proposed = s.bestCost
	return s.task.Assignment(value)
}

// raiseOthers makes the others' violations count for more. The plan has so many faults of its own.
func (s *search) raiseOthers(faults int) {
	if s.others != nil {
		faults += s.others.RaiseWeights()
	}
	if faults < s.fewest {
		s.fewest, s.fewestAt = faults, s.Work()
	}
}

// A score is better with fewer faults, and only then with a lower cost.
type score struct{ faults, cost float64 }

func (a score) plus(cost int64) score { return score{a.faults, a.cost + float64(cost)} }

func (a score) beats(b score) bool {
	const noise = 1e-6 // from adding the same weights in another order
	return a.faults < b.faults-noise || a.faults <= b.faults+noise && a.cost < b.cost
}

// unread is the part of a problem that is left for the others.
type unread struct {
	domains []csp.Domain
	rest    []csp.Constraint
}

// divide narrows the domains by the constraints on one variable, and reports false if one is then empty.
func divide(p *snapshot.Problem) (u unread, ok bool) {
	u.domains = slices.Clone(p.Domains)
	for _, c := range p.Constraints {
		u.rest = snapshot.Conjuncts(c, u.rest)
	}
	u.rest = slices.DeleteFunc(u.rest, func(c csp.Constraint) bool {
		x, values, ok := snapshot.Permitted(c)
		if ok {
			u.domains[x] = u.domains[x].Intersect(values)
		}
		return ok
	})
	return u, !slices.ContainsFunc(u.domains, func(d csp.Domain) bool { return d.Size() == 0 })
}

// domain returns that of the variable behind x.
func (u *unread) domain(x csp.Var) csp.Domain { return u.domains[x.Index()] }

// leastValues returns a solution for the variables that nothing decides.
func (u *unread) leastValues() (values []int) {
	for _, d := range u.domains {
		values = append(values, d.Min())
	}
	return values
}

// makeOthers reports false if there is too much to search, or if it is stopped.
func (s *search) makeOthers(p snapshot.Problem, u *unread, cost snapshot.Cost, isDriven func(x int) bool) bool {
	if len(u.rest)+len(cost.Vars) == 0 {
		return true
	}
	p.Constraints, p.Domains, p.Costs = u.rest, u.domains, []snapshot.Cost{cost}
	s.others = violation.NewDriven(&p, isDriven, s.random, s.stop)
	return s.others != nil
}

// withOthers returns a copy of values, with the others' own in its best solution.
func (s *search) withOthers(values []int) []int {
	values = slices.Clone(values)
	for x := 0; s.others != nil && x < len(values); x++ {
		values[x] = s.others.Value(x)
	}
	s.Read(len(values))
	return values
}
