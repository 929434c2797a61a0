package lp

import (
	"slices"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/constraint"
	"github.com/whittle/whittle/internal/constraint/kind"
	"github.com/whittle/whittle/internal/constraint/relax"
	"github.com/whittle/whittle/internal/kernel/engine"
	"github.com/whittle/whittle/internal/kernel/store"
	"github.com/whittle/whittle/internal/model/snapshot"
	"github.com/whittle/whittle/internal/model/spec"
)

// The linear rows that a compiled model implies.

func (r *Relaxation) readEngine(e *engine.Engine) {
	d := r.Domains
	for row := range e.Inequalities {
		if r.Closed() {
			return
		}
		w, excess := r.Draft().Constant(-row.Limit), -row.Limit
		for _, t := range row.Terms {
			w.View(t.Coef, store.View{Side: t.Side})
			excess -= t.Coef * int64(d.Lower[t.Side.Neg()])
		}
		// A guarded difference, as between two tasks, relaxes to next to nothing.
		if d.IsTrue(row.Guard) || !d.IsFalse(row.Guard) && (len(row.Terms) > 3 || excess <= relax.SmallExcess) {
			r.Add(w.Literal(-max(excess, 0), row.Guard.Not()))
		}
	}
	for group := range e.Groups {
		if r.Closed() {
			return
		}
		w := r.Draft().Constant(-1)
		for _, l := range group {
			w.Literal(1, l)
		}
		r.Add(w)
	}
	for _, lits := range e.Partitions {
		if r.Closed() {
			return
		}
		r.Equate(func(w *relax.Draft, sign int64) {
			for _, l := range lits {
				w.Literal(sign, l)
			}
			w.Constant(-sign)
		})
	}
	for clause := range e.Clauses.Given {
		if r.Closed() {
			return
		}
		if slices.ContainsFunc(clause, d.IsTrue) {
			continue
		}
		w := r.Draft().Constant(1)
		for _, l := range clause {
			w.Literal(-1, l)
		}
		r.Add(w)
	}
	for condition, consequence := range e.Implications {
		if r.Closed() {
			return
		}
		if d.IsFalse(condition) || d.IsTrue(consequence) {
			continue
		}
		if w := r.Draft().Literal(1, condition).Literal(-1, consequence); !w.Spoilt() && condition.Side < consequence.Side.Neg() {
			r.Add(w)
		} else if x := (store.View{Side: consequence.Side}); w.Spoilt() {
			r.Add(r.Draft().Constant(d.Min(x)).Literal(max(int64(consequence.Min)-d.Min(x), 0), condition).View(-1, x))
		}
		if relax.IsBoolean(d, condition) && relax.IsBoolean(d, consequence) {
			a, b := r.Unalias(condition.Side).Side, r.Unalias(consequence.Side.Neg()).Side
			if a.Var() != b.Var() {
				r.excludes[a] = append(r.excludes[a], b)
			}
		}
	}
}

// readFamilies adds the rows of the constraints that compiling turned into something weaker, or a propagator.
func (r *Relaxation) readFamilies(constraints []csp.Constraint) {
	for c, s := range snapshot.Stated[spec.Spec](constraints) {
		if r.Closed() {
			return
		}
		if k, ok := constraint.KindOf(s).(kind.Relaxable); ok {
			k.Relax(r.Rows, c.Scope())
		}
	}
}
