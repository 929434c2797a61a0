package cdcl

import (
	"github.com/whittle/whittle/internal/kernel/store"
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
	s.confine(1)
	s.pace = newPace(s.Options, s.Optimise)
	s.pace.stride, s.learner.activity.focused = stride, false
	for _, l := range lits {
		s.Require(l)
	}
	s.domains.Change(len(lits))
}

// confine makes a neighbourhood of what stands up to a level.
func (s *Search) confine(level int) {
	s.tree.reroot(level)
	s.engine.Clauses.Mark()
}

// Leave returns from a neighbourhood to the whole model.
func (s *Search) Leave() {
	if s.tree.root == 0 {
		return
	}
	s.undo(s.tree.root - 1)
	s.engine.Clauses.Forget()
	s.tree.reroot(0)
	s.objective.lift(s.engine)
	s.consistent, s.refuted = true, false
}
