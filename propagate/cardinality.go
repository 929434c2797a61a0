package propagate

import (
	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/spec"
	"github.com/whittle/whittle/internal/store"
)

// Counting as linear rows. For each value, the literals "x = value" add up to
// its count, which costs constant time per change and explains itself on demand.
// One more row says that the counts share the variables between them.

func (g global) cardinality(vars []store.View, values []int, counts []store.View) {
	d := g.domains
	for _, x := range vars {
		g.spellIfNarrow(x)
	}
	listed := map[int]bool{}
	var distinct []csp.Var // the counts, of each value once
	var ones []int64
	covered := make([]int64, len(vars)) // by variable: how many of its values are listed
	for i, v := range values {
		var lits []store.Lit
		for j, x := range vars {
			if d.Contains(x, int64(v)) {
				if lits = append(lits, d.Equals(x, int64(v))); !listed[v] {
					covered[j]++
				}
			}
		}
		g.countTrue(lits, counts[i])
		if !listed[v] {
			listed[v], distinct, ones = true, append(distinct, g.con.Scope()[len(vars)+i]), append(ones, 1)
		}
	}
	if len(distinct) < 2 {
		return
	}
	var must, may int64
	for j, x := range vars {
		if may += min(covered[j], 1); covered[j] == d.Size(x.Side) {
			must++
		}
	}
	g.postLinear(newSum(d, distinct, spec.Linear{Coefs: ones, Op: spec.Le, Constant: may}), g.guard)
	g.postLinear(newSum(d, distinct, spec.Linear{Coefs: ones, Op: spec.Ge, Constant: must}), g.guard)
}

// countTrue makes count the number of true literals.
func (g global) countTrue(lits []store.Lit, count store.View) {
	d := g.domains
	s := sum{op: spec.Eq, constant: d.Min(count)}
	if !d.Fixed(count.Side) {
		s.terms, s.constant = []term{{1, count.Side ^ 1}}, int64(count.Offset)
	}
	used := map[store.Side]bool{count.Side >> 1: true}
	for _, l := range lits {
		if l == store.True {
			s.constant--
			continue
		}
		// A row needs a variable of two neighbouring values, and each only once.
		if w := (store.View{Side: l.Side}); d.Max(w)-d.Min(w) != 1 || used[l.Side>>1] {
			same := d.NewBool()
			g.clause(same.Not(), l)
			g.clause(same, l.Not())
			l = same
		}
		used[l.Side>>1] = true
		s.terms, s.constant = append(s.terms, term{1, l.Side}), s.constant+int64(l.Min)-1
	}
	g.postAtMost(s, g.guard)
	g.postAtMost(s.negated(), g.guard)
}
