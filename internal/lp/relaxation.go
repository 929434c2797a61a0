// Package lp is the linear relaxation of a model, as a propagator (after Perron,
// Didier and Gay). The simplex works in floating point and is never believed. All
// that is taken from it is a multiplier for each row: the rows are added up again in
// exact integers, and whatever the multipliers, the result holds. Bounds, removals and
// failures follow from that one row, as from any other.
//
// Rows start inactive, and join the simplex when its solution breaks them.
package lp

import (
	"math"
	"sync/atomic"

	"github.com/whittle/whittle/internal/constraint/relax"
	"github.com/whittle/whittle/internal/kernel/engine"
	"github.com/whittle/whittle/internal/kernel/store"
	"github.com/whittle/whittle/internal/lp/simplex"
)

// A Relaxation follows the domains of one search.
type Relaxation struct {
	*relax.Rows
	simplex *simplex.Problem
	stop    *atomic.Bool

	excludes map[store.Side][]store.Side // Booleans' sides that cannot both be high
	active   []*relax.Inequality         // by row of the simplex
	kept     int                         // how many were active when slack ones were last dropped
	sides    []store.Side                // by column: its variable's positive side
	bounds   []interval                  // by column, as the simplex has them
	columnOf []int32                     // by variable: its column plus one
	combined []int64                     // by column
	trial    trial

	// Of the last time that the simplex ran:
	solves         int // how many there have been
	status         simplex.Status
	ceiling, least int64
	solved         bool // it has an optimum that nothing has refuted, and no row has come or gone since
}

type interval struct{ lo, hi int32 }

// New reads the model of an engine at its root. Once stop is set, it takes no more rows.
func New(e *engine.Engine, cost engine.Expr, stop *atomic.Bool) *Relaxation {
	r := &Relaxation{Rows: relax.New(e, cost, stop), stop: stop, excludes: map[store.Side][]store.Side{}}
	r.readEngine(e)
	r.readFamilies(e.Constraints)
	r.Link()
	r.columnOf = make([]int32, e.Domains.Lower.Vars())
	for _, row := range r.Known { // with no cost to lead it, the simplex would meet the equations one by one
		row.Active = row.Equation && len(cost.Terms) == 0
	}
	r.load()
	return r
}

// shareOf is the [relax.Solution].
func (r *Relaxation) shareOf(x store.View, v int64) (is store.Lit, share float64, known bool) {
	is, exists := r.Domains.Existing(x, v)
	if !exists || int(is.Side.Var()) >= len(r.columnOf) {
		return is, 0, false
	}
	w := r.Unalias(is.Side)
	return is, min(max(r.value(w.Side)+float64(w.Offset)-float64(is.Min-1), 0), 1), true
}

// value returns a side's value in the relaxation's solution. The side has no alias: it is in a row, or a column's.
func (r *Relaxation) value(x store.Side) float64 {
	v := float64(r.Domains.Lower[x.Positive()])
	if j := r.columnOf[x.Var()]; j > 0 {
		v = r.simplex.Value(int(j - 1))
	}
	return v * float64(x.Sign())
}

// Solved reports whether the relaxation has an optimum of the active rows.
func (r *Relaxation) Solved() bool { return r.solved }

// Unfinished reports whether the simplex last ran out of work.
func (r *Relaxation) Unfinished() bool { return r.status == simplex.Unfinished }

// objective returns the cost of the relaxation's solution.
func (r *Relaxation) objective() float64 { return r.simplex.Cost() + float64(r.Cost.Constant) }

// Propagate solves the relaxation for about so much work, and removes what would cost
// more than the ceiling, which must hold at the root. It returns the least cost under
// the current domains, and reports false on a conflict.
//
// It does not stop once the cost passes the ceiling: the further it gets, the shorter the reason.
func (r *Relaxation) Propagate(ceiling, budget int64) (least int64, ok bool) {
	if r.Domains.Level() == 0 && r.isLargelyFixed() {
		r.rebuild()
	}
	if r.readBounds() && r.solved && ceiling == r.ceiling {
		return r.least, true
	}
	status, multipliers := r.simplex.Solve(budget)
	if status == simplex.Infeasible {
		least, ok = math.MinInt64, r.refute(multipliers)
	} else {
		least, ok = r.bound(multipliers, ceiling)
	}
	r.solves, r.status, r.ceiling, r.least, r.solved = r.solves+1, status, ceiling, least, ok && status == simplex.Optimal
	return least, ok
}

// readBounds hands the domains to the simplex. It reports whether they have only narrowed, and still hold its solution.
func (r *Relaxation) readBounds() (holds bool) {
	holds = true
	lower := r.Domains.Lower
	for j, x := range r.sides {
		was, now := r.bounds[j], interval{lower[x], lower.Upper(x)}
		if now == was {
			continue
		}
		v := r.simplex.Value(j)
		holds = holds && was.lo <= now.lo && now.hi <= was.hi && float64(now.lo)-relax.Noise <= v && v <= float64(now.hi)+relax.Noise
		r.bounds[j] = now
		r.simplex.SetBounds(j, float64(now.lo), float64(now.hi))
		r.Domains.Change(1)
	}
	r.Domains.Step(len(r.sides))
	return holds
}
