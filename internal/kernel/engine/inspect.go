package engine

import (
	"github.com/whittle/whittle/internal/kernel/store"
)

// What a relaxation, a propagator or the search reads of the compiled problem.

// An Inequality is Guard ⇒ Terms ≤ Limit.
type Inequality struct {
	Terms []Term
	Limit int64
	Guard store.Lit
}

// Later returns y, if the inequality has the form x + k ≤ y or x + length + k ≤ y.
func (q Inequality) Later() (y store.Side, isOrder bool) {
	if len(q.Terms) < 2 || len(q.Terms) > 3 {
		return 0, false
	}
	for _, t := range q.Terms {
		if t.Coef != 1 || t.Side.Negated() && y != 0 {
			return 0, false
		}
		if t.Side.Negated() {
			y = t.Side.Neg()
		}
	}
	return y, y != 0
}

// Inequalities yields the rows that compiling made.
func (e *Engine) Inequalities(yield func(Inequality) bool) {
	for _, r := range e.rows[:e.compiledRows] {
		if !yield(Inequality{r.terms, r.limit, r.guard}) {
			return
		}
	}
}

// Groups yields each set of literals of which at most one holds.
func (e *Engine) Groups(yield func([]store.Lit) bool) {
	for _, g := range e.groups {
		if !yield(g.lits) {
			return
		}
	}
}

// Implications yields the model's clauses of two literals, each in both directions.
func (e *Engine) Implications(yield func(condition, consequence store.Lit) bool) {
	for side, end := range e.firstOfSide[1:] {
		for _, r := range e.reactions[e.firstOfSide[side]:end] {
			if (r.kind == implies || r.kind == climbs) && !yield(store.Lit{Side: store.Side(side), Min: r.at}, r.lit) {
				return
			}
		}
	}
}
