package portfolio

import (
	"cmp"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/cdcl"
	"github.com/whittle/whittle/internal/constraint/schedule"
	"github.com/whittle/whittle/internal/heuristic"
	"github.com/whittle/whittle/internal/kernel/store"
	"github.com/whittle/whittle/internal/kernel/walk"
	"github.com/whittle/whittle/internal/model/snapshot"
	"github.com/whittle/whittle/internal/model/spec"
)

// A first schedule by dispatching (Kelley's parallel scheme). The task that can start
// first does so; ties go to the one that must start first. An engine propagates each
// step, so the schedule keeps to every constraint, and a step is seldom taken back.
// Choosing one costs O(n).
type dispatcher struct {
	domains *store.Domains
	tasks   []schedule.Task
}

// dispatchFailures is how many failures show that a model is too tight for dispatching.
const dispatchFailures = 1000

// newDispatcher takes the domains at the root.
func (t *turns) newDispatcher(d *store.Domains) *dispatcher {
	p, known := &dispatcher{domains: d}, map[schedule.Task]bool{}
	add := func(tasks spec.Tasks[csp.Var]) {
		for _, task := range schedule.Tasks(d, tasks) {
			task.Index = 0 // so that it counts once, however many resources it uses
			if !known[task] {
				known[task], p.tasks = true, append(p.tasks, task)
			}
		}
	}
	for c, s := range snapshot.Stated[spec.NoOverlap](t.model.Constraints) {
		add(spec.TasksOf(s, c.Scope()))
	}
	for c, s := range snapshot.Stated[spec.Cumulative](t.model.Constraints) {
		add(spec.ResourceOf(s, c.Scope()).Tasks)
	}
	return p
}

// next returns a decision: the first task is present, then is as short, and then as early, as it can be.
func (p *dispatcher) next() (store.Lit, bool) {
	d := p.domains
	d.Step(len(p.tasks))
	var first *schedule.Task
	for i := range p.tasks {
		t := &p.tasks[i]
		settled := d.IsFalse(t.Present) || d.IsTrue(t.Present) && d.Fixed(t.Start.Side) && d.Fixed(t.Duration.Side)
		if !settled && (first == nil || p.isSooner(t, first)) {
			first = t
		}
	}
	switch {
	case first == nil:
		return store.Lit{}, false
	case !d.IsTrue(first.Present):
		return first.Present, true
	case !d.Fixed(first.Duration.Side):
		return d.AtMost(first.Duration, d.Min(first.Duration)), true
	}
	return d.AtMost(first.Start, d.Min(first.Start)), true
}

func (p *dispatcher) isSooner(a, b *schedule.Task) bool {
	d := p.domains
	if early, other := d.Min(a.Start), d.Min(b.Start); early != other {
		return early < other
	}
	return cmp.Or(cmp.Compare(d.Max(a.Start), d.Max(b.Start)), cmp.Compare(a.Shortest, b.Shortest)) < 0
}

// A dispatching is the strategy that offers one such schedule, and retires.
type dispatching struct {
	*cdcl.Search
	pool     *pool
	name     string
	failures int64
}

// newDispatching leaves machines to tabu search, if they have a schedule already.
func newDispatching(t *turns, name string) (strategy, error) {
	if p := &t.model.Problem; !heuristic.Has[spec.Cumulative](p) && (!heuristic.Has[spec.NoOverlap](p) || t.pool.look().incumbent != nil) {
		return nil, nil
	}
	s, err := t.another()
	if s == nil {
		return nil, err
	}
	s.Advisor = t.newDispatcher(s.Engine().Domains).next
	return &dispatching{Search: s, pool: t.pool, name: name}, nil
}

func (s *dispatching) run(budget int64) bool {
	before := s.Stats.Failures
	outcome := s.Solve(nil, budget)
	s.failures += s.Stats.Failures - before
	if outcome == walk.Solved {
		s.pool.offerSolved(s.Search, s.name)
	}
	return outcome == walk.Paused && s.failures < dispatchFailures
}
