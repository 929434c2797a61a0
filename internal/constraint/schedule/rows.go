package schedule

import (
	"math"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/base/memo"
	"github.com/whittle/whittle/internal/constraint/relax"
	"github.com/whittle/whittle/internal/kernel/store"
	"github.com/whittle/whittle/internal/model/spec"
)

// The rows of a machine or a resource: the work of its tasks fits between the first
// release and the last deadline. If precedences lead from the tasks to a cost, such as
// a makespan, it also fits before that.
type resources struct {
	*relax.Rows
	precedences *Precedences
	goal        store.Side
	tails       map[store.Side]int64  // by a time: how long after it the goal is, at least
	implied     map[implication]int32 // the bound that a literal gives a side
}

type implication struct {
	condition store.Lit
	on        store.Side
}

const noPath = math.MinInt64

func (k noOverlapKind) Relax(rows *relax.Rows, scope []csp.Var) {
	resourcesOf(rows).addRows(Tasks(rows.Domains, spec.TasksOf(spec.NoOverlap(k), scope)), nil, 1)
}

func (k cumulativeKind) Relax(rows *relax.Rows, scope []csp.Var) {
	d, r := rows.Domains, spec.ResourceOf(spec.Cumulative(k), scope)
	resourcesOf(rows).addRows(Tasks(d, r.Tasks), store.ViewsOf(r.Demands), d.Max(store.ViewOf(r.Capacity)))
}

func resourcesOf(rows *relax.Rows) *resources {
	return memo.Get(&rows.Shared, func() *resources { return newResources(rows) })
}

func newResources(r *relax.Rows) *resources {
	e := r.Engine
	res := &resources{Rows: r, precedences: ReadPrecedences(e), tails: map[store.Side]int64{}, implied: map[implication]int32{}}
	if len(r.Cost.Terms) == 1 {
		res.goal = r.Cost.Terms[0].Side
		res.tails[res.goal] = 0
	}
	for condition, consequence := range e.Implications {
		if int(max(condition.Side, consequence.Side).Var()) <= len(e.Vars) && !consequence.Side.Negated() {
			res.implied[implication{condition, consequence.Side}] = consequence.Min
		}
	}
	return res
}

// tail returns how long after a time the goal is, at least, while a literal holds.
func (r *resources) tail(time store.Side, while store.Lit) int64 {
	longest := int64(noPath)
	for _, p := range r.precedences.After(time) {
		if _, known := r.tails[p.Later]; !known {
			r.tails[p.Later] = noPath // for a cycle
			r.tails[p.Later] = r.tail(p.Later, store.True)
		}
		length := r.Domains.Lower[p.Length]
		if bound, ok := r.implied[implication{while, p.Length}]; ok {
			length = max(length, bound)
		}
		if rest := r.tails[p.Later]; rest != noPath {
			longest = max(longest, p.Lag+int64(length)+rest)
		}
	}
	return longest
}

// addRows takes each demand at its least. If there are none, each is 1.
func (r *resources) addRows(tasks []Task, demands []store.View, capacity int64) {
	d, all, beforeGoal := r.Domains, r.Draft(), r.Draft()
	first, last, rest := int64(math.MaxInt32), int64(math.MinInt32), int64(math.MaxInt32)
	for i, t := range tasks {
		need, longest := int64(1), d.Max(t.Duration)
		if demands != nil {
			need = d.Min(demands[i])
		}
		if need == 0 || d.IsFalse(t.Present) {
			continue
		}
		addWork := func(w *relax.Draft) { w.View(need, t.Duration) }
		if !d.IsTrue(t.Present) {
			longest = d.Min(t.Duration)
			addWork = func(w *relax.Draft) { w.Literal(need*longest, t.Present) }
		}
		first, last = min(first, d.Min(t.Start)), max(last, d.Max(t.Start)+longest)
		addWork(all)
		start := r.precedences.Host(t.Start, t.Present)
		if tail := r.tail(start.Side, t.Present); tail != noPath {
			rest = min(rest, tail-int64(start.Offset)-longest)
			addWork(beforeGoal)
		}
	}
	if first > last || float64(capacity)*float64(max(last-first, -rest, first, -first)) > relax.MaxMagnitude/4 {
		return
	}
	r.Add(all.Constant(-capacity * (last - first)))
	// The row must hold even if no task runs.
	goal := store.View{Side: r.goal}
	r.Add(beforeGoal.View(-capacity, goal).Constant(capacity * min(first+rest, d.Min(goal))))
}
