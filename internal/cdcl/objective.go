package cdcl

import (
	"github.com/bits-and-blooms/bitset"

	"github.com/whittle/whittle/internal/kernel/engine"
	"github.com/whittle/whittle/internal/kernel/store"
	"github.com/whittle/whittle/internal/kernel/walk"
)

// An objective is the cost in the engine's terms, and the ceiling on it. With one
// term the ceiling is a bound, and with more it is the limit of a row.
type objective struct {
	engine.Expr
	sides   bitset.BitSet // of the terms
	ceiling int64
	row     engine.RowID
	imposed store.Cell // the ceiling that the row has
}

func (s *Search) startObjective() {
	s.objective = objective{ceiling: walk.NoBound}
	if !s.Optimise {
		return
	}
	o, cost := &s.objective, &s.model.Costs[0]
	s.consistent = s.consistent && s.engine.Propagate()
	o.Expr = engine.NewExpr(s.domains, cost.Coefs, cost.Vars, cost.Constant)
	for _, term := range o.Terms {
		o.sides.Set(uint(term.Side))
	}
	if s.consistent && len(o.Terms) > 1 {
		var greatest int64
		for _, term := range o.Terms {
			greatest -= term.Coef * int64(s.domains.Lower[term.Side.Neg()])
		}
		o.row, o.imposed = s.engine.AddRow(o.Terms, greatest), s.domains.NewCell(greatest+o.Constant)
	}
}

// Objective returns the cost.
func (s *Search) Objective() engine.Expr { return s.objective.Expr }

// Tighten has the search find only solutions that cost at most so much.
func (s *Search) Tighten(ceiling int64) {
	if ceiling >= s.objective.ceiling {
		return
	}
	s.objective.ceiling = ceiling
	if s.learning || s.pace.stride > 1 {
		s.restart()
	}
}

// imposeCeiling applies the ceiling at a fixpoint, if undoing has taken it back, and propagates.
func (s *Search) imposeCeiling() bool {
	o, d := &s.objective, s.domains
	switch {
	case o.ceiling == walk.NoBound:
		return true
	case len(o.Terms) > 1:
		if d.Cells[o.imposed] <= o.ceiling {
			return true
		}
		d.SetCell(o.imposed, o.ceiling)
		s.engine.SetLimit(o.row, o.ceiling-o.Constant)
		return s.engine.Propagate()
	case len(o.Terms) == 0:
		return o.Constant <= o.ceiling || d.Set(store.False, given)
	}
	l := d.AtMost(store.View{Side: o.Terms[0].Side}, engine.FloorQuotient(o.ceiling-o.Constant, o.Terms[0].Coef))
	return d.IsTrue(l) || d.Set(l, given) && s.engine.Propagate()
}

// LeastCost returns a cost that no solution under the ceiling falls below.
func (s *Search) LeastCost() int64 {
	if s.domains.Level() == 0 {
		return s.objective.Least(s.domains.Lower)
	}
	return s.objective.Least(s.domains.Facts)
}
