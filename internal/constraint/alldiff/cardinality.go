package alldiff

import (
	"iter"
	"slices"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/kernel/engine"
	"github.com/whittle/whittle/internal/kernel/store"
	"github.com/whittle/whittle/internal/model/snapshot"
	"github.com/whittle/whittle/internal/model/spec"
)

// Counting as linear rows. For each value, the literals "x = value" add up to
// its count, which costs constant time per change and explains itself on demand.
// One more row says that the counts share the variables between them.

type cardinalityKind spec.Cardinality

func (k cardinalityKind) Post(g engine.Posting, _ []store.View) {
	c := spec.Cardinality(k)
	scope := spec.CountsOf(c, g.Constraint.Scope())
	d, vars, counts := g.Domains, store.ViewsOf(scope.Counted), store.ViewsOf(scope.Counts)
	// A few values need no more literals than the constraint is long.
	const fewValues = 4
	literals, values := int64(0), int64(len(c.Values))
	for _, x := range vars {
		literals += min(d.Size(x.Side), values)
	}
	if values > fewValues && (!d.Affords(literals, store.BoolBytes+2*store.MemberBytes) || !d.Spend(literals, 2*store.MemberBytes)) {
		postCountBounds(g, vars, c.Values, counts)
		return
	}
	for _, x := range vars {
		g.EncodeIfNarrow(x)
	}
	listed := map[int]bool{}
	var distinct []csp.Var // the counts, of each value once
	var ones []int64
	covered := make([]int64, len(vars)) // by variable: how many of its values are listed
	for i, v := range c.Values {
		if g.Stopping() {
			return
		}
		var lits []store.Lit
		for j, x := range vars {
			if d.Contains(x, int64(v)) {
				lits = append(lits, d.Equals(x, int64(v)))
				if !listed[v] {
					covered[j]++
				}
			}
		}
		addUpTrue(g, lits, slices.Repeat([]int{1}, len(lits)), counts[i])
		if !listed[v] {
			listed[v], distinct, ones = true, append(distinct, scope.Counts[i]), append(ones, 1)
		}
	}
	if len(distinct) < 2 {
		return
	}
	var must, may int64
	for j, x := range vars {
		may += min(covered[j], 1)
		if covered[j] == d.Size(x.Side) {
			must++
		}
	}
	g.Linear(engine.NewSum(d, distinct, spec.Linear{Coefs: ones, Op: spec.Le, Constant: may}), g.Guard)
	g.Linear(engine.NewSum(d, distinct, spec.Linear{Coefs: ones, Op: spec.Ge, Constant: must}), g.Guard)
}

func (k cardinalityKind) Decompose(c csp.Constraint) iter.Seq[csp.Constraint] {
	scope := spec.CountsOf(spec.Cardinality(k), c.Scope())
	ones := slices.Repeat([]int{1}, len(scope.Counted))
	return func(yield func(csp.Constraint) bool) {
		for i, value := range k.Values {
			if !yield(load(c, scope.Counted, spec.Load{Value: value, Weights: ones}, scope.Counts[i])) {
				return
			}
		}
	}
}

func load(origin csp.Constraint, vars []csp.Var, l spec.Load, total csp.Var) csp.Constraint {
	return &snapshot.Rebuilt{Vars: append(slices.Clip(vars), total), Test: l, Origin: origin}
}

// addUpTrue makes count the sum of the true literals' weights, which are positive.
func addUpTrue(g engine.Posting, lits []store.Lit, weights []int, count store.View) {
	d := g.Domains
	s := engine.Sum{Op: spec.Eq, Constant: d.Min(count)}
	if !d.Fixed(count.Side) {
		s.Terms, s.Constant = []engine.Term{{Coef: 1, Side: count.Side.Neg()}}, int64(count.Offset)
	}
	used := map[store.Var]bool{count.Side.Var(): true}
	for i, l := range lits {
		weight := int64(weights[i])
		if l == store.True {
			s.Constant -= weight
			continue
		}
		// A row needs a variable of two neighbouring values, and each only once. Weights keep it near 0.
		if w := (store.View{Side: l.Side}); d.Max(w)-d.Min(w) != 1 || weight > 1 && max(l.Min, -l.Min) > 1 || used[l.Side.Var()] {
			same := d.NewBool()
			g.Clause(same.Not(), l)
			g.Clause(same, l.Not())
			l = same
		}
		used[l.Side.Var()] = true
		s.Terms, s.Constant = append(s.Terms, engine.Term{Coef: weight, Side: l.Side}), s.Constant+weight*(int64(l.Min)-1)
	}
	g.AtMost(s, g.Guard)
	g.AtMost(s.Negated(), g.Guard)
}
