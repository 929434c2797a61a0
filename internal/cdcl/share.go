package cdcl

import (
	"slices"

	"github.com/whittle/whittle/internal/kernel/clause"
	"github.com/whittle/whittle/internal/kernel/store"
)

// What searches of one model can give each other. They number the variables that
// compiling made alike; any later ones are each search's own.

const maxSharedLBD, maxSharedLiterals = 5, 30

func (s *Search) offer(lits []store.Lit, lbd int) {
	if s.Share != nil && lbd <= maxSharedLBD && len(lits) <= maxSharedLiterals && !slices.ContainsFunc(lits, func(l store.Lit) bool { return int(l.Side) >= s.compiledSides }) {
		s.Share(lits, lbd)
	}
}

// Import adds a shared clause, at the root.
func (s *Search) Import(lits []store.Lit, lbd int) { s.learn(slices.Clone(lits), max(lbd, 2)) }

// learn adds a clause that follows from the model, at the root. It changes lits.
func (s *Search) learn(lits []store.Lit, lbd int) {
	lits, needed := clause.Normalise(lits)
	if !needed || slices.ContainsFunc(lits, s.domains.IsTrue) {
		return
	}
	switch open := slices.DeleteFunc(lits, s.domains.IsFalse); len(open) {
	case 0:
		s.Require(store.False)
	case 1:
		s.Require(open[0])
	default:
		s.engine.Clauses.Learn(open, lbd)
	}
}

// Bounds returns the current lower bounds, by side. At a solution they are its values.
// It needs the compiled engine, which a long search with no objective and no relaxation may have left.
func (s *Search) Bounds() store.Bounds { return s.domains.Lower[:s.compiledSides] }

// AimAt has the search branch towards a solution that [Search.Bounds] gave.
func (s *Search) AimAt(solution store.Bounds) { s.learner.activity.target = solution }
