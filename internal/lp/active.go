package lp

import (
	"cmp"
	"math"
	"slices"

	"github.com/whittle/whittle/internal/constraint/relax"
	"github.com/whittle/whittle/internal/kernel/engine"
	"github.com/whittle/whittle/internal/kernel/store"
	"github.com/whittle/whittle/internal/lp/simplex"
)

// Which rows and columns the simplex has. A row joins when the solution breaks it, with any
// columns that it needs, and leaves if it is slack when there have come to be many.

// Separate activates the rows that the solution breaks most, and reports whether there
// is more to solve. If there are none, it looks for cuts.
func (r *Relaxation) Separate() bool {
	const leastBatch, leastSlack = 50, 300 // rows
	if !r.solved {
		return false
	}
	broken := r.broken(r.Known)
	if len(broken) == 0 && r.Domains.Level() > 0 {
		broken = r.cutInTree()
	}
	if len(broken) == 0 && r.Domains.Level() == 0 {
		broken = r.brokenCuts(r.cut)
	}
	if len(broken) == 0 && r.Domains.Level() == 0 {
		broken = r.tryRounding()
	}
	if len(broken) > 0 && len(r.active) > r.kept+r.kept/2+leastSlack {
		r.DropSlack()
	}
	for _, row := range broken[:min(len(broken), leastBatch+len(r.active)/2)] {
		r.activate(row)
	}
	return !r.solved
}

// brokenCuts returns the rows that a function adds, if the solution breaks them.
func (r *Relaxation) brokenCuts(cut func()) []*relax.Inequality {
	before := len(r.Known)
	cut()
	return r.broken(r.Known[before:])
}

// cutInTree cuts off a node's solution by the bounds at the root, so that the cuts hold everywhere. It keeps only deep ones.
func (r *Relaxation) cutInTree() []*relax.Inequality {
	const leastDistance = 0.2
	before := len(r.Known)
	r.Domains.AsAtRoot(r.cut)
	r.Forget(before, func(row *relax.Inequality) bool { return r.distance(row) < leastDistance })
	return r.broken(r.Known[before:])
}

// distance returns how far the solution lies beyond a row, or 0 if it meets it nearly enough.
func (r *Relaxation) distance(row *relax.Inequality) float64 {
	excess, length := -float64(row.Limit), 0.0
	for _, t := range row.Terms {
		excess, length = excess+float64(t.Coef)*r.value(t.Side), length+float64(t.Coef)*float64(t.Coef)
	}
	if row.Equation {
		excess = math.Abs(excess)
	}
	r.Domains.Change(1)
	r.Domains.Read(len(row.Terms))
	if excess <= 1e-4*row.Norm {
		return 0
	}
	return excess / math.Sqrt(length)
}

// broken returns those of the rows that the solution breaks, the furthest first.
func (r *Relaxation) broken(rows []*relax.Inequality) (broken []*relax.Inequality) {
	distance := map[*relax.Inequality]float64{}
	for _, row := range rows {
		if row.Active {
			continue
		}
		if far := r.distance(row); far > 0 {
			broken, distance[row] = append(broken, row), far
		}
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
		entries[k] = simplex.Entry{At: r.columnOf[t.Side.Var()] - 1, Value: signed(t)}
	}
	r.simplex.AddRow(entries, float64(row.Limit), row.Equation)
	row.Active, r.active, r.solved = true, append(r.active, row), false
}

// signed returns a term's coefficient on its variable's positive side.
func signed(t engine.Term) float64 { return float64(t.Coef * t.Side.Sign()) }

func (r *Relaxation) addColumn(x store.Side, cost float64) {
	root := r.Domains.Facts
	if r.Domains.Level() == 0 { // where the latest bounds are not facts yet
		root = r.Domains.Lower
	}
	widest := interval{root[x], root.Upper(x)}
	r.simplex.AddColumn(cost, float64(widest.lo), float64(widest.hi))
	r.bounds = append(r.bounds, widest)
	r.sides, r.combined = append(r.sides, x), append(r.combined, 0)
	r.columnOf[x.Var()] = int32(len(r.sides))
}

// DropSlack deactivates the rows that do not hold the solution in place.
func (r *Relaxation) DropSlack() {
	dropped := r.simplex.DropSlack()
	for _, i := range dropped {
		r.active[i].Active = false
	}
	r.active = slices.DeleteFunc(r.active, func(row *relax.Inequality) bool { return !row.Active })
	r.kept, r.solved = len(r.active), r.solved && len(dropped) == 0
}

// isLargelyFixed reports whether a rebuild would pay. As the ceiling falls, reduced costs fix ever more at the root.
func (r *Relaxation) isLargelyFixed() bool {
	fixed := 0
	for _, x := range r.sides {
		if r.Domains.Fixed(x) {
			fixed++
		}
	}
	r.Domains.Step(len(r.sides))
	return 4*fixed > len(r.sides)
}

// rebuild starts the simplex afresh, without the variables that are fixed at the root.
func (r *Relaxation) rebuild() {
	r.Simplify()
	r.load()
}

// load makes a simplex of the cost and the active rows.
func (r *Relaxation) load() {
	r.simplex, r.active, r.sides, r.bounds, r.combined, r.solved = simplex.New(&r.Domains.Meter, r.stop), nil, nil, nil, nil, false
	clear(r.columnOf)
	for _, t := range r.Cost.Terms {
		r.addColumn(t.Side.Positive(), signed(t))
	}
	for _, row := range r.Known {
		if row.Active {
			r.activate(row)
		}
	}
}
