package portfolio

import (
	"cmp"
	"slices"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/cdcl"
	"github.com/whittle/whittle/internal/heuristic"
	"github.com/whittle/whittle/internal/kernel/store"
)

// An improver is a heuristic as a strategy.
type improver struct {
	heuristic.Search
	turns *turns
	name  string
}

func newImprover(t *turns, name string, kind heuristic.Kind) strategy {
	if !kind.Suits(&t.model.Problem) || !t.main.AtRoot() {
		return nil
	}
	task := t.task(t.implied)
	task.Terms = t.terms
	task.Offer = func(s *cdcl.Search) { t.pool.offerSolved(s, name) }
	task.Prove = func(bound int64) { t.pool.prove(bound, name) }
	s := kind.New(task)
	if s == nil {
		return nil
	}
	return &improver{s, t, name}
}

// task needs the general search at its root.
func (t *turns) task(implied []csp.Domain) heuristic.Task {
	another := func() *cdcl.Search {
		s, err := t.another()
		t.Err = cmp.Or(t.Err, err)
		return s
	}
	return heuristic.Task{Run: t.Run, Model: t.model, Implied: implied, Root: t.main.Engine(), Another: another}
}

// rootDomains returns what the general search has left of the model's domains, at its root.
func (t *turns) rootDomains() []csp.Domain {
	domains := make([]csp.Domain, len(t.model.Vars))
	for i, x := range t.model.Vars {
		domains[i] = t.main.Engine().Domains.Domain(x).Intersect(t.model.Domains[i])
	}
	return domains
}

func (m *improver) run(budget int64) bool {
	t := m.turns
	now := t.pool.look()
	proposal, state := m.Run(heuristic.Target{Incumbent: now.incumbent, Floor: now.proved, Ceiling: now.ceiling(t.Bound)}, budget)
	if proposal == nil {
		return state != heuristic.Finished
	}
	if !t.confirm(proposal) {
		return false
	}
	t.pool.offer(store.BoundsOf(proposal), t.model.Costs[0].Of(proposal), m.name)
	return state != heuristic.Finished
}

// confirm tests a proposal against the domains, the assumptions and the constraints themselves.
// So a fault in a heuristic costs only that heuristic.
func (t *turns) confirm(proposal []int) bool {
	solution, asked := csp.NewSolution(t.model.Model, proposal), t.task(nil).Asked()
	ok := !slices.ContainsFunc(asked.Constraints, func(c csp.Constraint) bool { return !solution.Satisfies(c) })
	for x, d := range asked.Domains {
		ok = ok && d.Contains(proposal[x])
	}
	if !ok {
		t.refused++
	}
	return ok
}
