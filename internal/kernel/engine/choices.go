package engine

import (
	"slices"

	"github.com/whittle/whittle/internal/kernel/store"
)

// A choice is a set of literals of which exactly one holds.
type choice struct {
	lits  []store.Lit
	owner int32
}

// ExactlyOneOf requires one of the literals and allows no more. It keeps the slice.
func (b *Builder) ExactlyOneOf(lits []store.Lit) {
	b.Clause(lits...)
	b.AtMostOneOf(lits)
	if !slices.Contains(lits, store.True) {
		b.choices = append(b.choices, choice{lits, b.Owner})
	}
}

// Choices yields what was given to [Builder.ExactlyOneOf], with the positions of the constraints.
func (e *Engine) Choices(yield func(owner int32, lits []store.Lit) bool) {
	for _, c := range e.choices {
		if !yield(c.owner, c.lits) {
			return
		}
	}
}

// Excludes reports whether l is in an at-most-one group.
func (e *Engine) Excludes(l store.Lit) bool {
	return slices.ContainsFunc(e.reactionsTo(l.Side), func(r reaction) bool { return r.kind == excludes && r.at == l.Min })
}

// reactionsTo returns those that compiling gave a side.
func (e *Engine) reactionsTo(side store.Side) []reaction {
	if int(side)+1 >= len(e.firstOfSide) {
		return nil
	}
	return e.reactions[e.firstOfSide[side]:e.firstOfSide[side+1]]
}
