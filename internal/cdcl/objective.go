package cdcl

import (
	"github.com/bits-and-blooms/bitset"

	"github.com/whittle/whittle/internal/kernel/engine"
	"github.com/whittle/whittle/internal/kernel/store"
	"github.com/whittle/whittle/internal/kernel/walk"
	"github.com/whittle/whittle/internal/model/snapshot"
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

// newObjective translates a cost at the root's fixpoint.
func newObjective(e *engine.Engine, cost *snapshot.Cost) objective {
	o := objective{Expr: engine.NewExpr(e.Domains, cost.Coefs, cost.Vars, cost.Constant), ceiling: walk.NoBound}
	var greatest int64
	for _, term := range o.Terms {
		o.sides.Set(uint(term.Side))
		greatest += term.Coef * int64(e.Domains.Lower.Upper(term.Side))
	}
	if len(o.Terms) > 1 {
		o.row, o.imposed = e.AddRow(o.Terms, greatest), e.Domains.NewCell(greatest+o.Constant)
	}
	return o
}

// lift takes the ceiling away, once the levels that it was imposed at are undone.
func (o *objective) lift(e *engine.Engine) {
	if len(o.Terms) > 1 {
		e.SetLimit(o.row, e.Domains.Cells[o.imposed]-o.Constant)
	}
	o.ceiling = walk.NoBound
}

// Objective returns the cost.
func (s *Search) Objective() engine.Expr { return s.objective.Expr }

// Tighten has the search find only solutions that cost at most so much.
func (s *Search) Tighten(ceiling int64) {
	if ceiling >= s.objective.ceiling {
		return
	}
	s.objective.ceiling = ceiling
	if s.pace.learning || s.pace.stride > 1 {
		s.restart()
	}
}

// impose applies the ceiling at a fixpoint, if undoing has taken it back, and propagates.
func (o *objective) impose(e *engine.Engine) bool {
	d := e.Domains
	switch {
	case o.ceiling == walk.NoBound:
		return true
	case len(o.Terms) > 1:
		if d.Cells[o.imposed] <= o.ceiling {
			return true
		}
		d.SetCell(o.imposed, o.ceiling)
		e.SetLimit(o.row, o.ceiling-o.Constant)
		return e.Propagate()
	case len(o.Terms) == 0:
		return o.Constant <= o.ceiling || d.Set(store.False, given)
	}
	l := d.AtMost(store.View{Side: o.Terms[0].Side}, engine.FloorQuotient(o.ceiling-o.Constant, o.Terms[0].Coef))
	return d.IsTrue(l) || d.Set(l, given) && e.Propagate()
}

// LeastCost returns a cost that no solution under the ceiling falls below.
func (s *Search) LeastCost() int64 {
	if s.domains.Level() == 0 {
		return s.objective.Least(s.domains.Lower)
	}
	return s.objective.Least(s.domains.Facts)
}
