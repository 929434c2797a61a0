package schedule

import (
	"slices"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/base/memo"
	"github.com/whittle/whittle/internal/kernel/engine"
	"github.com/whittle/whittle/internal/kernel/store"
	"github.com/whittle/whittle/internal/model/snapshot"
	"github.com/whittle/whittle/internal/model/spec"
)

// No-overlap. Each pair of tasks gets a Boolean for its order, which is what
// learning and branching do best with; with too many pairs, a time-table of
// capacity 1 stands in. On top run the rules that reason on sets of tasks.
const (
	maxOrderedTasks = 200
	maxOrderedPairs = 1 << 18 // in the whole model
	orderBytes      = store.BoolBytes + 2*(store.ClauseBytes+3*store.MemberBytes)
	maxSetTasks     = 1000
)

// A pairCount is the pairs of tasks, in the whole model, that could have a Boolean for their order.
// A search that had them for only some machines would be slow, and no stronger.
type pairCount int

func countPairs(constraints []csp.Constraint) (pairs pairCount) {
	for c, s := range snapshot.Stated[spec.NoOverlap](constraints) {
		if n := len(spec.TasksOf(s, c.Scope()).Starts); n <= maxOrderedTasks {
			pairs += pairCount(n * (n - 1) / 2)
		}
	}
	return pairs
}

type noOverlapKind spec.NoOverlap

func (k noOverlapKind) Post(g engine.Posting, _ []store.View) {
	c := spec.NoOverlap(k)
	scope := spec.TasksOf(c, g.Constraint.Scope())
	tasks, n := Tasks(g.Domains, scope), len(scope.Starts)
	pairs := memo.Get(&g.Shared, func() pairCount { return countPairs(g.Constraints) })
	ordered := pairs <= maxOrderedPairs && n <= maxOrderedTasks && g.Domains.Spend(int64(n*(n-1)/2), orderBytes)
	changes := newSetups(c, tasks, ordered)
	if ordered {
		for j := range n {
			for i := range j {
				ij, ji := order(g, scope, [2]Task{tasks[i], tasks[j]}, [2]int64{changes.least(i, j), changes.least(j, i)})
				changes.record(i, j, ij, ji)
			}
		}
		addSetRules(g, tasks, true)
	} else {
		cumulative(g, tasks, slices.Repeat([]store.View{{Offset: 1}}, n), store.View{Offset: 1})
	}
	changes.post(g)
}

// precedence returns the sum by which task i, if it runs, ends at least a gap before j starts.
func precedence(d *store.Domains, scope spec.Tasks[csp.Var], i, j int, gap int64) engine.Sum {
	vars := []csp.Var{scope.Starts[i], scope.Starts[j], scope.Durations[i]}
	l := spec.Linear{Coefs: []int64{1, -1, 1}, Op: spec.Le, Constant: -gap}
	if length := store.ViewOf(scope.Durations[i]); d.Min(length) == 0 && d.Size(length.Side) == 2 {
		vars, l.Constant = vars[:2], -gap-d.Max(length)
	}
	return engine.NewSum(d, vars, l)
}

// order keeps two tasks apart, by the gap that follows each, and returns when each is first. If either
// need not run, each order has a Boolean that is true only while both do, so that an absent task costs nothing.
func order(g engine.Posting, scope spec.Tasks[csp.Var], pair [2]Task, gaps [2]int64) (first, second store.Lit) {
	d := g.Domains
	surely := func(k int) bool {
		return d.Max(pair[k].Start)+d.Max(pair[k].Duration)+gaps[k] <= d.Min(pair[1-k].Start)
	}
	excuses := []store.Lit{pair[0].Lasts(d).Not(), pair[1].Lasts(d).Not(), pair[0].Present.Not(), pair[1].Present.Not(), g.Guard.Not()}
	excuses = slices.DeleteFunc(excuses, func(l store.Lit) bool { return l == store.False })
	switch {
	case slices.Contains(excuses, store.True) || surely(0):
		return store.True, store.False
	case surely(1):
		return store.False, store.True
	case len(excuses) == 0:
		first = d.NewBool()
		second = first.Not()
	default:
		first, second = d.NewBool(), d.NewBool()
		g.AnyOf(excuses, false, first)
		g.AnyOf(excuses, false, second)
		g.Clause(append(excuses, first, second)...)
		g.Clause(first.Not(), second.Not())
	}
	g.Linear(precedence(d, scope, pair[0].Index, pair[1].Index, gaps[0]), first)
	g.Linear(precedence(d, scope, pair[1].Index, pair[0].Index, gaps[1]), second)
	return first, second
}

func addSetRules(g engine.Posting, tasks []Task, ordered bool) {
	if n := len(tasks); n <= 2 || n > maxSetTasks {
		return
	}
	for _, mirrored := range []bool{false, true} {
		g.AddWatching(&edgeFinder{timeline: newTimeline(tasks, mirrored), ordered: ordered}, g.Constraint.Scope(), engine.OnBounds, engine.Costly)
	}
}
