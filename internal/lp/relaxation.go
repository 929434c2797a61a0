// Package lp is the linear relaxation of a model, as a propagator (after Perron,
// Didier and Gay). The simplex works in floating point and is never believed. All
// that is taken from it is a multiplier for each row: the rows are added up again in
// exact integers, and whatever the multipliers, the result holds. Bounds, removals and
// failures follow from that one row, as from any other.
//
// Rows start inactive, and join the simplex when its solution breaks them.
package lp

import (
	"cmp"
	"math"
	"slices"
	"sync/atomic"

	"github.com/whittle/whittle/internal/constraint/relax"
	"github.com/whittle/whittle/internal/kernel/engine"
	"github.com/whittle/whittle/internal/kernel/store"
	"github.com/whittle/whittle/internal/lp/simplex"
)

// A Relaxation follows the domains of one search.
type Relaxation struct {
	*relax.Rows
	simplex  *simplex.Problem
	costNorm float64 // the cost's largest coefficient, by which the simplex's costs are divided

	excludes map[store.Side][]store.Side // Booleans' sides that cannot both be high
	active   []*relax.Inequality         // by row of the simplex, where each is divided by its norm
	sides    []store.Side                // by column: its variable's positive side
	columnOf []int32                     // by variable: its column plus one

	combined []int64 // by column
	solved   bool    // the simplex has an optimum for the bounds as they were last read
}

const maxActive = 1200 // rows

// New reads the model of an engine at its root. Once stop is set, it takes no more rows.
func New(e *engine.Engine, cost engine.Expr, stop *atomic.Bool) *Relaxation {
	r := &Relaxation{
		Rows: relax.New(e, cost, stop), simplex: simplex.New(&e.Domains.Meter), costNorm: 1,
		excludes: map[store.Side][]store.Side{}, columnOf: make([]int32, e.Domains.Lower.Vars()),
	}
	r.readEngine(e)
	r.readFamilies(e.Constraints)
	r.readEncodings(e.Vars)
	for _, t := range r.Cost.Terms {
		r.costNorm = max(r.costNorm, float64(t.Coef))
	}
	for _, t := range r.Cost.Terms {
		r.addColumn(t.Side.Positive(), signed(t)/r.costNorm)
	}
	return r
}

// signed returns a term's coefficient on its variable's positive side.
func signed(t engine.Term) float64 { return float64(t.Coef * t.Side.Sign()) }

func (r *Relaxation) addColumn(x store.Side, cost float64) {
	lo, hi := r.bounds(x)
	// Costs that differ a little keep the simplex from stalling among ties.
	jitter := 1e-7 * (1 + float64(uint32(x)*2654435761>>16)/(1<<16)) / max(hi-lo, 1)
	r.simplex.AddColumn(cost+math.Copysign(jitter, cost), lo, hi)
	r.sides, r.combined = append(r.sides, x), append(r.combined, 0)
	r.columnOf[x.Var()] = int32(len(r.sides))
}

func (r *Relaxation) bounds(x store.Side) (lo, hi float64) {
	return float64(r.Domains.Lower[x]), -float64(r.Domains.Lower[x.Neg()])
}

// shareOf is the [relax.Solution].
func (r *Relaxation) shareOf(x store.View, v int64) (is store.Lit, share float64, known bool) {
	is, exists := r.Domains.Existing(x, v)
	if !exists || int(is.Side.Var()) >= len(r.columnOf) {
		return is, 0, false
	}
	w := r.Unalias(is.Side)
	return is, min(max(r.Value(w.Side)+float64(w.Offset)-float64(is.Min-1), 0), 1), true
}

// Value returns a side's value in the relaxation's solution. The side has no alias: it is in a row, or a column's.
func (r *Relaxation) Value(x store.Side) float64 {
	v := float64(r.Domains.Lower[x.Positive()])
	if j := r.columnOf[x.Var()]; j > 0 {
		v = r.simplex.Value(int(j - 1))
	}
	return v * float64(x.Sign())
}

// Columns returns the positive sides of the variables that are in the simplex.
func (r *Relaxation) Columns() []store.Side { return r.sides }

// Solved reports whether [Relaxation.Value] is an optimum of the active rows.
func (r *Relaxation) Solved() bool { return r.solved }

// Objective returns the cost of the relaxation's solution.
func (r *Relaxation) Objective() float64 {
	total := float64(r.Cost.Constant)
	for _, t := range r.Cost.Terms {
		total += float64(t.Coef) * r.Value(t.Side)
	}
	return total
}

// Propagate solves the relaxation for about so much work, and removes what would cost
// more than the ceiling, which must hold at the root. It returns the least cost under
// the current domains, and reports false on a conflict.
func (r *Relaxation) Propagate(ceiling, budget int64) (least int64, ok bool) {
	for j, x := range r.sides {
		lo, hi := r.bounds(x)
		r.simplex.SetBounds(j, lo, hi)
	}
	r.Domains.Read(len(r.sides))
	status, multipliers := r.simplex.Solve(budget)
	r.solved = status == simplex.Optimal
	if status == simplex.Infeasible {
		return math.MinInt64, r.refute(multipliers)
	}
	for i := range multipliers {
		multipliers[i] *= r.costNorm
	}
	return r.bound(multipliers, ceiling)
}

// Separate activates the rows that the solution breaks most, and reports whether there
// were any. At the root it also looks for cuts.
func (r *Relaxation) Separate() bool {
	if !r.solved {
		return false
	}
	broken := r.broken(r.Known)
	if before := len(r.Known); len(broken) == 0 && r.Domains.Level() == 0 {
		r.cut()
		broken = r.broken(r.Known[before:])
	}
	broken = broken[:min(len(broken), 50+len(r.active)/2)]
	if len(r.active)+len(broken) > maxActive {
		r.DropSlack()
	}
	broken = broken[:min(len(broken), maxActive-len(r.active))]
	for _, row := range broken {
		r.activate(row)
	}
	return len(broken) > 0
}

// broken returns those of the rows that the solution breaks, the furthest first.
func (r *Relaxation) broken(rows []*relax.Inequality) (broken []*relax.Inequality) {
	distance := map[*relax.Inequality]float64{}
	for _, row := range rows {
		if row.Active {
			continue
		}
		excess, length := -float64(row.Limit), 0.0
		for _, t := range row.Terms {
			excess, length = excess+float64(t.Coef)*r.Value(t.Side), length+float64(t.Coef)*float64(t.Coef)
		}
		if row.Equation {
			excess = math.Abs(excess)
		}
		if excess > 1e-4*row.Norm {
			broken, distance[row] = append(broken, row), excess/math.Sqrt(length)
		}
		r.Domains.Change(1)
		r.Domains.Read(len(row.Terms))
	}
	slices.SortStableFunc(broken, func(a, b *relax.Inequality) int { return cmp.Compare(distance[b], distance[a]) })
	return broken
}

func (r *Relaxation) activate(row *relax.Inequality) {
	entries := make([]simplex.Entry, len(row.Terms))
	for k, t := range row.Terms {
		if r.columnOf[t.Side.Var()] == 0 {
			r.addColumn(t.Side.Positive(), 0)
		}
		entries[k] = simplex.Entry{At: r.columnOf[t.Side.Var()] - 1, Value: signed(t) / row.Norm}
	}
	r.simplex.AddRow(entries, float64(row.Limit)/row.Norm, row.Equation)
	row.Active, r.active = true, append(r.active, row)
}

// DropSlack deactivates the rows that do not hold the solution in place.
func (r *Relaxation) DropSlack() {
	dropped := r.simplex.DropSlack()
	for _, i := range dropped {
		r.active[i].Active = false
	}
	r.active = slices.DeleteFunc(r.active, func(row *relax.Inequality) bool { return !row.Active })
}
