package cdcl

import (
	"github.com/whittle/whittle/internal/kernel/store"
	"github.com/whittle/whittle/internal/kernel/walk"
)

// A neighbourhood is the model with some more literals and a ceiling of its own.
// They stand at level 1, which learning then takes for the root. So its clauses are
// short, but hold only there, and are dropped on leaving.

// Enter starts to search a neighbourhood, from a search that has no ceiling yet.
// The gate is a Boolean that is in no constraint. The search first tries to fall by a stride.
func (s *Search) Enter(gate store.Lit, lits []store.Lit, stride int64) {
	if !s.AtRoot() {
		return
	}
	s.domains.Decide(gate)
	s.root, s.floor, s.learner.root, s.shares = 1, 1, 1, append(s.shares[:1], 1)
	s.engine.Clauses.Mark()
	s.pace = pace{stride: stride}
	s.scheduleRestart()
	for _, l := range lits {
		s.Require(l)
	}
	s.domains.Change(len(lits))
}

// Leave returns from a neighbourhood to the whole model.
func (s *Search) Leave() {
	if s.root == 0 {
		return
	}
	s.undo(0)
	s.engine.Clauses.Forget()
	s.root, s.floor, s.learner.root, s.shares = 0, 0, 0, s.shares[:1]
	if o := &s.objective; len(o.Terms) > 1 {
		s.engine.SetLimit(o.row, s.domains.Cells[o.imposed]-o.Constant)
	}
	s.consistent, s.refuted, s.objective.ceiling = true, false, walk.NoBound
}
