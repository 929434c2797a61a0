package portfolio

import (
	"github.com/whittle/whittle/internal/cdcl"
	"github.com/whittle/whittle/internal/heuristic"
	"github.com/whittle/whittle/internal/kernel/store"
	"github.com/whittle/whittle/internal/kernel/walk"
)

// An improver is a local search as a strategy. An engine completes each proposal and offers it
// to the pool. The search is given up if the model's other constraints keep refusing them.
type improver struct {
	turns    *turns
	task     heuristic.Task
	local    heuristic.Search
	state    heuristic.State
	refuseAt int64 // the engine's work that ends the proposal in hand; 0 if there is none
	refusals int   // in a row
}

const (
	maxRefusals = 4
	// Completing a proposal may take a turn, and so much for each side.
	completingWork = 50
)

func newImprover(t *turns, name string, kind heuristic.Kind) (strategy, error) {
	if !kind.Suits(&t.model.Problem) {
		return nil, nil
	}
	s, err := t.another()
	if s == nil {
		return nil, err
	}
	task := t.taskOn(s)
	task.Gate, task.Terms = s.Engine().Domains.NewBool(), t.terms
	task.Offer = func() { t.pool.offerSolved(s, name) }
	task.Prove = func(bound int64) { t.pool.prove(bound, name) }
	local := kind.New(task)
	if local == nil {
		return nil, nil
	}
	return &improver{turns: t, task: task, local: local}, nil
}

func (t *turns) taskOn(root *cdcl.Search) heuristic.Task {
	return heuristic.Task{Run: t.Run, Model: t.model, Root: root}
}

func (m *improver) Work() int64 { return m.local.Work() + m.task.Root.Work() }

func (m *improver) run(budget int64) bool {
	if m.refuseAt == 0 {
		now := m.turns.pool.look()
		var proposal []store.Lit
		proposal, m.state = m.local.Run(heuristic.Target{Incumbent: now.incumbent, Floor: now.proved, Ceiling: now.ceiling(m.turns.Bound)}, budget)
		if len(proposal) > 0 {
			m.enter(proposal)
		}
	}
	if m.refuseAt > 0 {
		m.complete()
	}
	return m.refuseAt > 0 || m.state != heuristic.Finished && m.refusals < maxRefusals
}

func (m *improver) enter(proposal []store.Lit) {
	s := m.task.Root
	s.Enter(m.task.Gate, proposal, 0)
	s.AtRoot()
	m.refuseAt = s.Work() + turnWork + completingWork*int64(len(s.Bounds()))
}

// complete leaves the proposal in hand if the run is due a pause.
func (m *improver) complete() {
	s := m.task.Root
	switch outcome := s.Solve(nil, m.refuseAt-s.Work()); {
	case outcome == walk.Solved:
		m.task.Offer()
		m.refusals = 0
	case outcome == walk.Paused && s.Work() < m.refuseAt:
		return
	default:
		m.refusals++
	}
	s.Leave()
	m.refuseAt = 0
}
