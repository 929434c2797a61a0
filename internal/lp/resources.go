package lp

import (
	"math"

	"github.com/whittle/whittle/internal/constraint/schedule"
	"github.com/whittle/whittle/internal/kernel/engine"
	"github.com/whittle/whittle/internal/kernel/store"
)

// The rows of a machine or a resource: the work of its tasks fits between the first
// release and the last deadline. If precedences lead from the tasks to a cost, such as
// a makespan, it also fits before that.
type resources struct {
	*Relaxation
	precedences *schedule.Precedences
	goal        store.Side
	tails       map[store.Side]int64  // by a time: how long after it the goal is, at least
	implied     map[implication]int32 // the bound that a literal gives a side
}

type implication struct {
	condition store.Lit
	on        store.Side
}

const noPath = math.MinInt64

func (r *Relaxation) newResources(e *engine.Engine) *resources {
	res := &resources{Relaxation: r, precedences: schedule.ReadPrecedences(e), tails: map[store.Side]int64{}, implied: map[implication]int32{}}
	if len(r.cost.Terms) == 1 {
		res.goal = r.cost.Terms[0].Side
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
		length := r.domains.Lower[p.Length]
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
func (r *resources) addRows(tasks []schedule.Task, demands []store.View, capacity int64) {
	d, all, beforeGoal := r.domains, r.draft(), r.draft()
	first, last, rest := int64(math.MaxInt32), int64(math.MinInt32), int64(math.MaxInt32)
	for i, t := range tasks {
		need, longest := int64(1), d.Max(t.Duration)
		if demands != nil {
			need = d.Min(demands[i])
		}
		if need == 0 || d.IsFalse(t.Present) {
			continue
		}
		addWork := func(w *draft) { w.view(need, t.Duration) }
		if !d.IsTrue(t.Present) {
			longest = d.Min(t.Duration)
			addWork = func(w *draft) { w.literal(need*longest, t.Present) }
		}
		first, last = min(first, d.Min(t.Start)), max(last, d.Max(t.Start)+longest)
		addWork(all)
		start := r.precedences.Host(t.Start, t.Present)
		if tail := r.tail(start.Side, t.Present); tail != noPath {
			rest = min(rest, tail-int64(start.Offset)-longest)
			addWork(beforeGoal)
		}
	}
	if first > last || float64(capacity)*float64(max(last-first, -rest, first, -first)) > maxMagnitude/4 {
		return
	}
	r.add(all.constant(-capacity * (last - first)))
	// The row must hold even if no task runs.
	goal := store.View{Side: r.goal}
	r.add(beforeGoal.view(-capacity, goal).constant(capacity * min(first+rest, d.Min(goal))))
}
