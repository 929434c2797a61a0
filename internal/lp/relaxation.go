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
	"sync"
	"sync/atomic"

	"github.com/bits-and-blooms/bitset"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/kernel/engine"
	"github.com/whittle/whittle/internal/kernel/store"
	"github.com/whittle/whittle/internal/model/snapshot"
)

// A Relaxation follows the domains of one search.
type Relaxation struct {
	domains *store.Domains
	simplex simplex
	cost    engine.Expr
	stop    *atomic.Bool

	costNorm      float64 // its largest coefficient, by which the simplex's costs are divided
	costMagnitude float64 // bounds every partial sum of the cost and a ceiling

	known    []*inequality
	entries  int
	aliases  map[store.Side]store.View
	byHash   map[int64]*inequality
	excludes map[store.Side][]store.Side // Booleans' sides that cannot both be high
	active   []*inequality               // by row of the simplex
	circuits [][]store.View
	fleets   []fleet
	sides    []store.Side // by column: its variable's even side
	columnOf []int32      // by variable: its column plus one

	combined []int64 // by column
	solved   bool    // the simplex has an optimum for the bounds as they were last read
}

const maxActive = 1200 // rows

// New reads the model of an engine at its root. Once stop is set, it takes no more rows.
func New(e *engine.Engine, cost engine.Expr, stop *atomic.Bool) *Relaxation {
	r := &Relaxation{domains: e.Domains, stop: stop, columnOf: make([]int32, e.Domains.Lower.Vars())}
	r.byHash, r.excludes = map[int64]*inequality{}, map[store.Side][]store.Side{}
	r.aliases = map[store.Side]store.View{}
	r.findAliases(e)
	w := r.draft().constant(cost.Constant)
	for _, t := range cost.Terms {
		w.view(t.Coef, store.View{Side: t.Side})
	}
	r.cost, r.costNorm, r.costMagnitude = w.sum.Merged(), 1, 2*w.size
	r.readEngine(e)
	resources := sync.OnceValue(func() *resources { return r.newResources(e) })
	var parts []csp.Constraint
	for _, c := range e.Constraints {
		if r.closed() {
			break
		}
		parts = snapshot.Conjuncts(c, parts[:0])
		for _, part := range parts {
			r.readConstraint(part, resources)
		}
	}
	r.readEncodings(e.Vars)
	for _, t := range r.cost.Terms {
		r.costNorm = max(r.costNorm, float64(t.Coef))
	}
	for _, t := range r.cost.Terms {
		r.addColumn(t.Side.Positive(), signed(t)/r.costNorm)
	}
	e.Domains.Build(r.entries)
	return r
}

// signed returns a term's coefficient on its variable's even side.
func signed(t engine.Term) float64 { return float64(t.Coef * t.Side.Sign()) }

func (r *Relaxation) addColumn(x store.Side, cost float64) {
	lo, hi := r.bounds(x)
	// Costs that differ a little keep the simplex from stalling among ties.
	jitter := 1e-7 * (1 + float64(uint32(x)*2654435761>>16)/(1<<16)) / max(hi-lo, 1)
	r.simplex.addColumn(cost+math.Copysign(jitter, cost), lo, hi)
	r.sides, r.combined = append(r.sides, x), append(r.combined, 0)
	r.columnOf[x.Var()] = int32(len(r.sides))
}

func (r *Relaxation) bounds(x store.Side) (lo, hi float64) {
	return float64(r.domains.Lower[x]), -float64(r.domains.Lower[x.Neg()])
}

// aliasedValue is [Relaxation.Value] for any side.
func (r *Relaxation) aliasedValue(x store.Side) float64 {
	if same, ok := r.aliases[x]; ok {
		return r.Value(same.Side) + float64(same.Offset)
	}
	return r.Value(x)
}

// Value returns a side's value in the relaxation's solution. The side has no alias: it is in a row, or a column's.
func (r *Relaxation) Value(x store.Side) float64 {
	v := float64(r.domains.Lower[x.Positive()])
	if j := r.columnOf[x.Var()]; j > 0 {
		v = r.simplex.columns[j-1].value
	}
	return v * float64(x.Sign())
}

// Columns returns the even sides of the variables that are in the simplex.
func (r *Relaxation) Columns() []store.Side { return r.sides }

// Solved reports whether [Relaxation.Value] is an optimum of the active rows.
func (r *Relaxation) Solved() bool { return r.solved }

// Objective returns the cost of the relaxation's solution.
func (r *Relaxation) Objective() float64 {
	total := float64(r.cost.Constant)
	for _, t := range r.cost.Terms {
		total += float64(t.Coef) * r.Value(t.Side)
	}
	return total
}

// Propagate solves the relaxation for about so much work, and removes what would cost
// more than the ceiling, which must hold at the root. It returns the least cost under
// the current domains, and reports false on a conflict.
func (r *Relaxation) Propagate(ceiling, budget int64) (least int64, ok bool) {
	s := &r.simplex
	defer func() { r.domains.Change(int(s.work)); s.work = 0 }()
	for j, x := range r.sides {
		if lo, hi := r.bounds(x); lo != s.columns[j].lo || hi != s.columns[j].hi {
			s.setBounds(s.columns[j].variable, lo, hi)
		}
	}
	s.work += int64(len(r.sides) / 3)
	result, ray := s.solve(budget)
	r.solved = result == optimal
	if result == infeasible {
		return math.MinInt64, r.refute(ray)
	}
	multipliers := make([]float64, len(s.rows))
	for i, row := range s.rows {
		if row.slack.place < 0 {
			multipliers[i] = row.slack.reduced * r.costNorm
		}
	}
	return r.bound(multipliers, ceiling)
}

// Separate activates the rows that the solution breaks most, and reports whether there
// were any. At the root it also looks for cuts.
func (r *Relaxation) Separate() bool {
	if !r.solved {
		return false
	}
	broken := r.broken(r.known)
	if before := len(r.known); len(broken) == 0 && r.domains.Level() == 0 {
		r.cut()
		broken = r.broken(r.known[before:])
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
func (r *Relaxation) broken(rows []*inequality) (broken []*inequality) {
	distance := map[*inequality]float64{}
	for _, row := range rows {
		if row.active {
			continue
		}
		excess, length := -float64(row.limit), 0.0
		for _, t := range row.terms {
			excess, length = excess+float64(t.Coef)*r.Value(t.Side), length+float64(t.Coef)*float64(t.Coef)
		}
		if row.equation {
			excess = math.Abs(excess)
		}
		if excess > 1e-4*row.norm {
			broken, distance[row] = append(broken, row), excess/math.Sqrt(length)
		}
		r.domains.Change(1)
		r.domains.Read(len(row.terms))
	}
	slices.SortStableFunc(broken, func(a, b *inequality) int { return cmp.Compare(distance[b], distance[a]) })
	return broken
}

func (r *Relaxation) activate(row *inequality) {
	entries := make([]entry, len(row.terms))
	for k, t := range row.terms {
		if r.columnOf[t.Side.Var()] == 0 {
			r.addColumn(t.Side.Positive(), 0)
		}
		entries[k] = entry{r.columnOf[t.Side.Var()] - 1, signed(t) / row.norm}
	}
	r.simplex.addRow(entries, float64(row.limit)/row.norm, row.equation)
	row.active, r.active = true, append(r.active, row)
}

// DropSlack deactivates the rows that do not hold the solution in place.
func (r *Relaxation) DropSlack() {
	r.simplex.settle()
	var slack bitset.BitSet
	for i, row := range r.simplex.rows {
		if row.slack.place >= 0 && row.slack.value > feasible && !r.active[i].equation {
			slack.Set(uint(i))
			r.active[i].active = false
		}
	}
	if slack.Any() {
		r.simplex.dropRows(&slack)
		r.active = without(r.active, &slack)
	}
}
