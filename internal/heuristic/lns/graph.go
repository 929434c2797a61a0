package lns

import (
	"slices"

	"github.com/bits-and-blooms/bitset"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/cdcl"
	"github.com/whittle/whittle/internal/heuristic"
	"github.com/whittle/whittle/internal/kernel/engine"
	"github.com/whittle/whittle/internal/kernel/store"
	"github.com/whittle/whittle/internal/model/snapshot"
	"github.com/whittle/whittle/internal/model/spec"
	"github.com/whittle/whittle/internal/model/structure"
)

// A graph is what the ways of freeing variables know of the model.
type graph struct {
	cost    engine.Expr   // with the variables that only name sums replaced by those
	scopes  [][]store.Var // by constraint: its open variables, each once
	uses    [][]int       // by variable: its constraints
	defined bitset.BitSet // the variables that are functions of others
	numeric bitset.BitSet // those that are reasoned on by their bounds, such as times
}

func number(x csp.Var) store.Var { return store.ModelVar(x.Index()) }

func newGraph(t heuristic.Task, root *cdcl.Search) *graph {
	m, d := t.Model, root.Engine().Domains
	g := &graph{cost: t.Terms, uses: make([][]int, len(m.Vars)+1)}
	var parts []csp.Constraint
	for _, c := range m.Constraints {
		parts = snapshot.Conjuncts(c, parts)
	}
	for _, c := range parts {
		g.read(d, c)
	}
	for _, x := range m.Vars {
		if side := store.ViewOf(x).Side; !d.Encoded(side) && d.Size(side) > 2 {
			g.numeric.Set(uint(number(x)))
		}
	}
	for _, s := range snapshot.Stated[spec.Logic](parts) {
		when, _, ok := structure.Conditional(s)
		if ok && when.Var().Domain().Size() == 2 && g.onlyExcuses(number(when.Var()), parts) {
			g.defined.Set(uint(number(when.Var())))
		}
	}
	if terms := root.Objective().Terms; len(terms) == 1 {
		g.defined.Set(uint(terms[0].Side.Var()))
	}
	return g
}

func (g *graph) read(d *store.Domains, c csp.Constraint) {
	scope, id := c.Scope(), len(g.scopes)
	var open []store.Var
	for _, v := range scope {
		if x := number(v); !d.Fixed(x.Side()) && (len(g.uses[x]) == 0 || g.uses[x][len(g.uses[x])-1] != id) {
			open, g.uses[x] = append(open, x), append(g.uses[x], id)
		}
	}
	g.scopes = append(g.scopes, open)
	for _, x := range structure.Results(c) {
		g.defined.Set(uint(number(x)))
	}
}

// onlyExcuses reports whether a Boolean is in nothing but logic, as one that half-reifies a constraint is.
func (g *graph) onlyExcuses(b store.Var, parts []csp.Constraint) bool {
	const few = 8
	return len(g.uses[b]) <= few && !slices.ContainsFunc(g.uses[b], func(id int) bool {
		_, isLogic := spec.Of(parts[id]).(spec.Logic)
		return !isLogic
	})
}
