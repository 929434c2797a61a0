package portfolio

import (
	"cmp"
	"fmt"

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
	task.Another = func() *cdcl.Search {
		s, err := t.another()
		t.Err = cmp.Or(t.Err, err)
		return s
	}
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
	return heuristic.Task{Run: t.Run, Model: t.model, Implied: implied, Root: t.main.Engine()}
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
	if proposal != nil && t.confirm(proposal, m.name) {
		t.pool.offer(store.BoundsOf(proposal), t.model.Costs[0].Of(proposal), m.name)
	}
	return state != heuristic.Finished
}

// confirm tests a proposal against the domains and the assumptions, and ends the run with an error if it
// fails. With [walk.Run.Verify] for the constraints, a fault in a heuristic gives no wrong answer.
func (t *turns) confirm(proposal []int, name string) bool {
	solution, ok := csp.NewSolution(t.model.Model, proposal), true
	for x, d := range t.model.Domains {
		ok = ok && d.Contains(proposal[x])
	}
	for _, l := range t.Assume {
		ok = ok && solution.Satisfies(t.model.Literal(l))
	}
	if !ok {
		t.Err = fmt.Errorf("the strategy %s left a domain or an assumption", name)
	}
	return ok
}
