package schedule

import (
	"slices"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/kernel/engine"
	"github.com/whittle/whittle/internal/kernel/store"
	"github.com/whittle/whittle/internal/model/spec"
)

// The time-table speaks of points in time, so on a vast horizon it refutes a clash at one point after
// another. A few such tasks therefore also get Booleans for which of them runs when another starts (the task
// decomposition; Schutt and others). Those rest on rows between the tasks, which hold at any time.

const maxCoveredTasks = 16

// vastHorizon is in values of a start. Tests lower it.
var vastHorizon int64 = 1 << 16

func postCovers(g engine.Posting, r spec.Resource[csp.Var], tasks []Task) {
	d := g.Domains
	need := func(t Task) int64 { return d.Min(store.ViewOf(r.Demands[t.Index])) }
	tasks = slices.DeleteFunc(slices.Clone(tasks), func(t Task) bool {
		return t.Present == store.False || need(t) <= 0 || d.Max(t.Start)-d.Min(t.Start) < vastHorizon
	})
	if n := int64(len(tasks)); n > maxCoveredTasks || !d.Spend(n*n, 3*orderBytes) {
		return
	}
	for _, t := range tasks {
		load := engine.Sum{Op: spec.Le, Constant: d.Max(store.ViewOf(r.Capacity)) - need(t)}
		for _, other := range tasks {
			if other == t {
				continue
			}
			starts := []csp.Var{r.Starts[other.Index], r.Starts[t.Index]}
			hasBegun := g.Reified(engine.NewSum(d, starts, spec.Linear{Coefs: []int64{1, -1}, Op: spec.Le}))
			hasEnded := g.Reified(precedence(d, r.Tasks, other.Index, t.Index, 0))
			excuses := []store.Lit{hasBegun.Not(), hasEnded, other.Present.Not(), other.Lasts(d).Not(), t.Present.Not(), t.Lasts(d).Not()}
			covers := d.NewBool()
			g.AnyOf(excuses, false, covers)
			g.Clause(append(excuses, covers)...)
			load.Terms = append(load.Terms, engine.Term{Coef: need(other), Side: covers.Side})
		}
		if load.Constant >= 0 { // else the task cannot run, as the time-table sees
			g.Linear(load, g.Guard)
		}
	}
}
