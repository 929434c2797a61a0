package portfolio

import (
	"math/rand/v2"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/cdcl"
	"github.com/whittle/whittle/internal/heuristic/skyline"
	"github.com/whittle/whittle/internal/heuristic/tabu"
	"github.com/whittle/whittle/internal/kernel/store"
	"github.com/whittle/whittle/internal/kernel/walk"
	"github.com/whittle/whittle/internal/model/snapshot"
	"github.com/whittle/whittle/internal/model/spec"
)

// An arranger searches the orders of tasks or of rectangles, and knows little else of the model.
type arranger interface {
	// Beat has it look for better than a solution, given by side.
	Beat(solution []int32)
	// Run searches for so much work, and reports whether to go on.
	Run(budget int64) bool
	// Take returns the newest arrangement, once.
	Take() []store.Lit
	Work() int64
}

// A sequencer runs an arranger, and has an engine complete each better arrangement.
// It retires if the model's other constraints keep refusing them.
type sequencer struct {
	local    arranger
	checker  *cdcl.Search
	gate     store.Lit
	turns    *turns
	name     string
	refusals int // in a row
}

const maxRefusals = 4

// stated returns the constraints of one kind that must hold.
func stated[S spec.Spec](t *turns) (found []csp.Constraint) {
	for c := range snapshot.Stated[S](t.model.Constraints) {
		found = append(found, c)
	}
	return found
}

// An arrangerMaker works on some constraints of a search at its root. It returns nil if it cannot.
type arrangerMaker func(t *turns, s *cdcl.Search, constraints []csp.Constraint) arranger

func newTabuSearch(t *turns, s *cdcl.Search, machines []csp.Constraint) arranger {
	var goal store.Side
	if terms := s.Objective().Terms; t.Optimise && len(terms) == 1 {
		goal = terms[0].Side
	}
	if local := tabu.New(s.Engine(), machines, goal, rand.New(&t.Random), t.Stop); local != nil {
		return local
	}
	return nil
}

func newSkyline(t *turns, s *cdcl.Search, planes []csp.Constraint) arranger {
	return skyline.New(s.Engine().Domains, planes, rand.New(&t.Random), t.Stop)
}

// sequencing returns the strategy that runs an arranger on the constraints of one kind.
func sequencing[S spec.Spec](create arrangerMaker) func(*turns, string) (strategy, error) {
	return func(t *turns, name string) (strategy, error) {
		constraints := stated[S](t)
		if len(constraints) == 0 {
			return nil, nil
		}
		s, err := t.another()
		if s == nil {
			return nil, err
		}
		local := create(t, s, constraints)
		if local == nil {
			return nil, nil
		}
		return &sequencer{local: local, checker: s, gate: s.Engine().Domains.NewBool(), turns: t, name: name}, nil
	}
}

func (q *sequencer) Work() int64 { return q.local.Work() + q.checker.Work() }

func (q *sequencer) run(budget int64) bool {
	if now := q.turns.pool.look(); now.incumbent != nil {
		q.local.Beat(now.incumbent)
	}
	moving := q.local.Run(budget)
	if schedule := q.local.Take(); len(schedule) > 0 {
		q.confirm(schedule)
	}
	return moving && q.refusals < maxRefusals
}

func (q *sequencer) confirm(schedule []store.Lit) {
	s := q.checker
	s.Enter(q.gate, schedule, 0)
	q.refusals++
	if s.Solve(nil, turnWork+50*int64(len(s.Bounds()))) == walk.Solved {
		q.turns.pool.offerSolved(s, q.name)
		q.refusals = 0
	}
	s.Leave()
}
