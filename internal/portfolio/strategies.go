package portfolio

import (
	"github.com/whittle/whittle/internal/heuristic"
	"github.com/whittle/whittle/internal/heuristic/anneal"
	"github.com/whittle/whittle/internal/heuristic/bin"
	"github.com/whittle/whittle/internal/heuristic/lns"
	"github.com/whittle/whittle/internal/heuristic/order"
	"github.com/whittle/whittle/internal/heuristic/route"
)

// A strategy works on the pool: it offers solutions and proves bounds.
type strategy interface {
	// run goes on for about so much work, or until the run is due a pause. It reports
	// false if the strategy can be of no more use.
	run(budget int64) bool
	Work() int64
}

// An entry says how to make a strategy, and how much time it gets.
type entry struct {
	name    string // in the log
	weights weights
	// When optimising it is made by a function, which returns nil if it has nothing to do, or else from its moves.
	create func(t *turns, name string) (strategy, error)
	moves  heuristic.Kind
	// A list needs no engine, and makes a first solution quickly. So it does not wait for the general search's lead.
	isList bool
	// In the opening, its moves join after a lead, and get a share of the general search's work.
	lead  int64
	share float64
}

// weights are by role: on one worker, and on the even and the odd ones of several.
type weights [3]float64

// strategies lists them all; docs/performance.md has what each earns. The first is the general search.
// In the opening, each waits for those before it to stall. Moves that know a model's tasks, rectangles,
// bins or routes seldom fail, and the general search's nodes are slow there, so they need little lead.
var strategies = []entry{
	{name: "search", weights: weights{3, 3, 1.5}, create: newMain},
	{name: "neighbourhoods", weights: weights{2, 0, 3}, moves: lns.Kind},
	{name: "cores", weights: weights{1, 1, 0}, create: newCores},
	{name: "schedules", weights: weights{12, 2, 12}, moves: order.Kind, isList: true, share: 0.5},
	{name: "bins", weights: weights{6, 1, 6}, moves: bin.Kind, isList: true, lead: turnWork, share: 1},
	{name: "routes", weights: weights{40, 10, 40}, moves: route.Kind, isList: true, lead: turnWork, share: 1},
	{name: "violations", weights: weights{3, 0, 2}, moves: anneal.Values, lead: 15 * turnWork, share: 0.5},
	{name: "relaxation", weights: weights{1, 0.5, 0.5}, create: newRelaxed, moves: feasibleKind, lead: 30 * turnWork, share: 0.25},
}

// start returns nil if the strategy has nothing to do.
func (e *entry) start(t *turns) (strategy, error) {
	if t.implied == nil && t.main.AtRoot() {
		t.implied, t.terms = t.rootDomains(), expand(t.main.Engine().Domains, t.main.Objective(), t.model.Constraints)
		if t.place == 0 {
			t.shareDominance()
		}
	}
	if e.create != nil {
		return e.create(t, e.name)
	}
	return newImprover(t, e.name, e.moves), nil
}
