package portfolio

import (
	"cmp"
	"math"
	"slices"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/constraint"
	"github.com/whittle/whittle/internal/kernel/engine"
	"github.com/whittle/whittle/internal/kernel/store"
	"github.com/whittle/whittle/internal/kernel/walk"
)

// The parts that workers share: halve the part with the most
// assignments left, on its variable with the fewest values, until there are
// enough. Each half costs one propagation and one look at every variable. Unlike
// search.Split, this uses all that the engine knows, and may change in any release.
type divider struct {
	*walk.Run
	engine  *engine.Engine
	domains *store.Domains
	vars    []csp.Var // those that rule out most first
	pieces  []piece   // the largest last
}

type piece struct {
	decisions []csp.Literal
	size      float64     // the logarithm of the assignments left
	cut       csp.Literal // the zero Literal if only one is left
}

// divide returns at least one part and about n, the largest first. They mean
// nothing if the run has stopped.
func divide(r *walk.Run, n int) [][]csp.Literal {
	whole := [][]csp.Literal{nil}
	e, err := constraint.Compile(*r.Problem, r.Options.Custom, r.Stop)
	if err != nil || !e.Restart(r.Stop) {
		return whole
	}
	d := divider{Run: r, engine: e, domains: e.Domains}
	for _, l := range r.Assume {
		if !d.domains.Set(d.domains.LitOf(l), given) {
			return whole
		}
	}
	d.sortVars()
	if e.Propagate() {
		d.add(nil)
	}
	// Halves that fail make no new parts, and a huge model makes each look dear.
	effort := min(4*n, max(n/partsPerWorker*4, 1<<24/(len(r.Problem.Vars)+1)))
	for ; effort > 0 && len(d.pieces) > 0 && len(d.pieces) < n && !r.Stopped(); effort-- {
		largest := d.pieces[len(d.pieces)-1]
		if largest.cut == (csp.Literal{}) {
			break
		}
		d.pieces = d.pieces[:len(d.pieces)-1]
		d.add(append(slices.Clip(largest.decisions), largest.cut.Not()))
		d.add(append(slices.Clip(largest.decisions), largest.cut))
	}
	r.Err = e.Err()
	if len(d.pieces) == 0 {
		return whole
	}
	var parts [][]csp.Literal
	for _, p := range slices.Backward(d.pieces) {
		parts = append(parts, p.decisions)
	}
	return parts
}

// sortVars breaks ties as the packed search does, so that the parts add up to no larger a tree than its own.
func (d *divider) sortVars() {
	degree := make([]int, len(d.Problem.Vars))
	for group := range d.engine.Groups {
		for _, l := range group {
			if x, _, isValue := d.domains.Meaning(l.Side); isValue {
				degree[x.Var().ModelIndex()] += len(group) - 1
			}
		}
	}
	d.vars = slices.Clone(d.Problem.Vars)
	slices.SortStableFunc(d.vars, func(x, y csp.Var) int { return cmp.Compare(degree[y.Index()], degree[x.Index()]) })
}

// add keeps the piece below the decisions, unless propagation refutes it.
func (d *divider) add(decisions []csp.Literal) {
	if len(decisions) > 0 {
		defer d.domains.Undo(0)
	}
	for _, l := range decisions {
		if d.domains.Holds(l.Not()) {
			return
		}
		if !d.domains.Holds(l) {
			d.domains.Decide(d.domains.LitOf(l))
			if !d.engine.Propagate() {
				return
			}
		}
	}
	p, fewest := piece{decisions: decisions}, int64(math.MaxInt64)
	for _, x := range d.vars {
		view := store.ViewOf(x)
		if size := d.domains.Size(view.Side); size > 1 {
			p.size += math.Log(float64(size))
			if size < fewest {
				fewest, p.cut = size, x.Le(int((d.domains.Min(view)+d.domains.Max(view))>>1))
			}
		}
	}
	at, _ := slices.BinarySearchFunc(d.pieces, p, func(a, b piece) int { return cmp.Compare(a.size, b.size) })
	d.pieces = slices.Insert(d.pieces, at, p)
}

var given = store.Because(store.Given, store.NoOwner, 0, 0)
