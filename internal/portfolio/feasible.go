package portfolio

import (
	"github.com/whittle/whittle/internal/cdcl"
	"github.com/whittle/whittle/internal/heuristic"
	"github.com/whittle/whittle/internal/kernel/engine"
	"github.com/whittle/whittle/internal/kernel/store"
	"github.com/whittle/whittle/internal/kernel/walk"
	"github.com/whittle/whittle/internal/lp"
	"github.com/whittle/whittle/internal/model/snapshot"
	"github.com/whittle/whittle/internal/model/spec"
)

// The relaxation when nothing is optimised. It refutes at once what learning cannot count, such as
// more demand than supply, and otherwise dives for a first solution. Its nodes are slow, so it
// keeps its share of the time only while it is the relaxation that fails them.
type feasible struct {
	*cdcl.Search
	lp          *lp.Relaxation
	branching   bool  // the root is done
	refutations int64 // of nodes, by the relaxation
}

var feasibleKind = heuristic.Kind{New: newFeasible, Suits: func(p *snapshot.Problem) bool {
	return heuristic.Has[spec.Linear](p) || heuristic.Has[spec.Cardinality](p) || heuristic.Has[spec.BinPacking](p)
}}

const rootPatience = 100 * turnWork

func newFeasible(t heuristic.Task) heuristic.Search {
	s := t.Another()
	if s == nil {
		return nil
	}
	f := &feasible{Search: s, lp: lp.New(s.Engine(), engine.Expr{}, t.Stop)}
	s.Relaxation, s.Advisor = f.propagate, lp.NewBrancher(f.lp).Choose
	return f
}

func (f *feasible) Run(_ heuristic.Target, budget int64) ([]int, heuristic.State) {
	for end := f.Work() + budget; !f.branching && f.AtRoot(); {
		if f.Work() >= end || f.Stopped() {
			return nil, heuristic.StateAfter(f.Work(), 0, rootPatience)
		}
		if _, ok := f.lp.Propagate(walk.NoBound, end-f.Work()); !ok {
			f.Require(store.False)
		}
		f.branching = f.lp.Solved() && !f.lp.Separate() || !f.lp.Solved() && !f.lp.Unfinished()
	}
	switch outcome := f.Solve(nil, budget); {
	case outcome == walk.Solved:
		values := make([]int, len(f.Problem.Vars))
		for i := range values {
			values[i] = f.Bounds().Value(i)
		}
		return values, heuristic.Finished
	case outcome == walk.Exhausted:
		return nil, heuristic.Refuted
	case 2*f.refutations > f.Failures():
		return nil, heuristic.Gaining
	}
	return nil, heuristic.Stalled
}

func (f *feasible) propagate() bool {
	d := f.Engine().Domains
	_, ok := f.lp.Propagate(walk.NoBound, nodeWork)
	if ok && d.Head == len(d.Trail) && f.lp.Separate() {
		_, ok = f.lp.Propagate(walk.NoBound, nodeWork)
	}
	if !ok {
		f.refutations++
	}
	return ok
}
