package graph

import (
	"slices"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/kernel/engine"
	"github.com/whittle/whittle/internal/kernel/store"
	"github.com/whittle/whittle/internal/model/spec"
)

// Kinds of vehicle. The bounds of a stop's kind cross each fixed leg, in O(n) a pass,
// and a Boolean for each stop and kind counts the routes that begin.

type mixKind spec.Kinds

func (k mixKind) Post(g engine.Posting, _ []store.View) {
	scope, d := g.Constraint.Scope(), g.Domains
	vars, m := spec.MixOf(spec.Kinds(k), scope), spec.MixOf(spec.Kinds(k), store.ViewsOf(scope))
	for stop := 1; stop < len(m.Next); stop++ {
		g.Confine(m.Next[stop], 0, int64(len(m.Next)-1))
		g.Confine(m.Kind[stop], spec.NoKind, int64(k.Count-1))
		requireSame(g, d.Equals(m.Next[stop], int64(stop)), d.AtMost(m.Kind[stop], spec.NoKind))
	}
	for kind, used := range vars.UsedOf {
		begun := newCount(d, used)
		for stop := 1; stop < len(m.Next); stop++ {
			countIfAll(g, &begun, d.AtLeast(m.First[stop], 1), d.Equals(m.Kind[stop], int64(kind)))
		}
		requireCount(g, begun)
	}
	requireTotal(g, vars.UsedOf, vars.Used)

	setup := g.Install(&mix{newPaths(m.Next), m.Kind}, scope, g.Guard)
	setup.Watch(engine.OnFixed, vars.Next...)
	setup.Watch(engine.OnBounds, vars.Kind...)
	if g.Guard != store.True {
		g.Check(g.Constraint, g.Guard)
	}
}

type mix struct {
	paths
	kind []store.View
}

func (p *mix) Propagate(s *engine.Context) bool {
	p.read(s.Domains)
	return p.share(s, p.kind)
}

func requireSame(g engine.Posting, a, b store.Lit) {
	g.Require(a.Not(), b)
	g.Require(a, b.Not())
}

func requireTotal(g engine.Posting, parts []csp.Var, total csp.Var) {
	equation := spec.Linear{Coefs: append(slices.Repeat([]int64{1}, len(parts)), -1), Op: spec.Eq}
	g.Linear(engine.NewSum(g.Domains, append(slices.Clone(parts), total), equation), g.Guard)
}

// newCount returns the equation that count is the sum of the terms that it is yet to get.
func newCount(d *store.Domains, count csp.Var) engine.Sum {
	return engine.NewSum(d, []csp.Var{count}, spec.Linear{Coefs: []int64{-1}, Op: spec.Eq})
}

// requireCount posts the two halves apart, since only they may have Booleans that the model lacks.
func requireCount(g engine.Posting, count engine.Sum) {
	g.AtMost(count, g.Guard)
	g.AtMost(count.Negated(), g.Guard)
}

// countIfAll adds a term that is 1 while all the literals are true.
func countIfAll(g engine.Posting, count *engine.Sum, lits ...store.Lit) {
	all := g.Domains.NewBool()
	orElse := []store.Lit{all}
	for _, l := range lits {
		g.Clause(all.Not(), l)
		orElse = append(orElse, l.Not())
	}
	g.Clause(orElse...)
	count.Terms = append(count.Terms, engine.Term{Coef: 1, Side: all.Side})
}
