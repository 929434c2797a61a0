package cdcl

import (
	"slices"

	"github.com/bits-and-blooms/bitset"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/kernel/engine"
	"github.com/whittle/whittle/internal/kernel/store"
	"github.com/whittle/whittle/internal/kernel/walk"
)

// An objective is the cost in the engine's terms, and the ceiling on it. With one
// term the ceiling is a bound, and with more it is the limit of a row.
type objective struct {
	Sum
	sides   bitset.BitSet // of the terms
	ceiling int64
	row     engine.RowID
	imposed store.Cell // the ceiling that the row has
}

// A Sum is terms on distinct variables, and a constant.
type Sum struct {
	Terms    []engine.Term
	Constant int64
}

// NewSum translates constant + coefs·vars, and takes the fixed variables for constants.
func NewSum(d *store.Domains, coefs []int64, vars []csp.Var, constant int64) Sum {
	sum := Sum{Constant: constant}
	for i, x := range vars {
		if w := store.ViewOf(x); d.Fixed(w.Side) {
			sum.Constant += coefs[i] * d.Min(w)
		} else {
			sum.Constant, sum.Terms = sum.Constant+coefs[i]*int64(w.Offset), append(sum.Terms, engine.Term{Coef: coefs[i], Side: w.Side})
		}
	}
	return sum.Merged()
}

// Merged returns a sum whose terms may have any sign and repeat a variable, in its proper form.
func (sum Sum) Merged() Sum {
	merged, place := Sum{Constant: sum.Constant}, map[store.Side]int{}
	for _, term := range sum.Terms {
		x := term.Side &^ 1
		if _, listed := place[x]; !listed {
			place[x], merged.Terms = len(merged.Terms), append(merged.Terms, engine.Term{Side: x})
		}
		merged.Terms[place[x]].Coef += term.Coef * int64(1-2*(term.Side&1))
	}
	for i, term := range merged.Terms {
		if term.Coef < 0 {
			merged.Terms[i] = engine.Term{Coef: -term.Coef, Side: term.Side ^ 1}
		}
	}
	merged.Terms = slices.DeleteFunc(merged.Terms, func(term engine.Term) bool { return term.Coef == 0 })
	return merged
}

// Least returns the sum at the given lower bounds, by side.
func (sum Sum) Least(lower []int32) int64 {
	total := sum.Constant
	for _, term := range sum.Terms {
		total += term.Coef * int64(lower[term.Side])
	}
	return total
}

func (s *Search) startObjective() {
	s.objective = objective{ceiling: walk.NoBound}
	if !s.Optimise {
		return
	}
	o, cost := &s.objective, &s.model.Costs[0]
	s.consistent = s.consistent && s.engine.Propagate()
	o.Sum = NewSum(s.domains, cost.Coefs, cost.Vars, cost.Constant)
	for _, term := range o.Terms {
		o.sides.Set(uint(term.Side))
	}
	if s.consistent && len(o.Terms) > 1 {
		var greatest int64
		for _, term := range o.Terms {
			greatest -= term.Coef * int64(s.domains.Lower[term.Side^1])
		}
		o.row, o.imposed = s.engine.AddRow(o.Terms, greatest), s.domains.NewCell(greatest+o.Constant)
	}
}

// Objective returns the cost.
func (s *Search) Objective() Sum { return s.objective.Sum }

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
