package engine

import (
	"slices"

	"github.com/whittle/whittle/internal/base/grow"
	"github.com/whittle/whittle/internal/kernel/store"
)

// Rows and Booleans that a search adds between solves, for an objective, a core or a relaxation. They are
// added at the root's fixpoint, and last until [Engine.Restart].

// A RowID names a row that was added late.
type RowID int32

// AddRow requires terms ≤ limit. There is at least one term, no two are on one
// variable, and their magnitudes and the limit's add up to less than 2⁶². The next
// [Engine.Propagate] applies it.
func (e *Engine) AddRow(terms []Term, limit int64) RowID {
	id := e.newRow(slices.Clone(terms), limit, store.True, store.NoOwner)
	e.listen(id, e.reactLate)
	e.rowQueue.Reserve(len(e.rows))
	e.wakeRow(id)
	return RowID(id)
}

// SetLimit changes a row's limit, at a fixpoint. It may rise only if nothing on the
// trail, and no clause, rests on the row. Undoing the level leaves the row too weak
// until the limit is set again.
func (e *Engine) SetLimit(id RowID, limit int64) {
	r := &e.rows[id]
	if limit > r.limit {
		e.lemmas = nil // some may rest on the row
	}
	r.limit = limit
	if !r.isShort() {
		e.Domains.SetCell(r.slack, r.slackIn(e.Domains))
	}
	e.wakeRow(int32(id))
}

// AddBoolean returns a new one that is true exactly when an open literal is.
func (e *Engine) AddBoolean(l store.Lit) store.Lit {
	b := e.Domains.NewBool()
	for _, pair := range [...][2]store.Lit{{b, l}, {l, b}, {b.Not(), l.Not()}, {l.Not(), b.Not()}} {
		e.reactLate(pair[0].Side, reaction{kind: implies, id: store.NoOwner, at: pair[0].Min, lit: pair[1]})
	}
	return b
}

func (e *Engine) reactLate(side store.Side, r reaction) {
	e.lateReactions = grow.To(e.lateReactions, int(side)+1)
	e.lateReactions[side] = append(e.lateReactions[side], r)
}

func (e *Engine) dropLateRows() { e.rows, e.lateReactions = e.rows[:e.compiledRows], nil }
