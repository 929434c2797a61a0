// Package constraint compiles a problem. It posts logic and sums to the engine itself, and
// every other constraint through the package of its family.
package constraint

import (
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/base/cancel"
	"github.com/whittle/whittle/internal/constraint/alldiff"
	"github.com/whittle/whittle/internal/kernel/engine"
	"github.com/whittle/whittle/internal/kernel/store"
	"github.com/whittle/whittle/internal/model/snapshot"
	"github.com/whittle/whittle/internal/model/spec"
	"github.com/whittle/whittle/internal/model/structure"
)

type compiler struct {
	*engine.Builder
	custom engine.Custom
	choice structure.Choice // scratch
	parts  map[partKey]*sharedPart
}

// Compile builds an engine for a problem. Once stop is set, it gives up with [cancel.Err].
func Compile(p snapshot.Problem, custom engine.Custom, stop *atomic.Bool) (*engine.Engine, error) {
	c := &compiler{Builder: engine.NewBuilder(p, stop), custom: custom}
	for range p.Optional {
		c.Domains.NewBool()
	}
	if slices.ContainsFunc(p.Domains, func(d csp.Domain) bool { return d.Min() > d.Max() }) {
		c.Clause()
		return c.Finish(), nil
	}
	guardOf := func(i int) store.Lit {
		if i == structure.Always || i >= p.Optional {
			return store.True
		}
		return Selector(&p, i)
	}
	if p.Presolved {
		c.adoptBooleans()
	}
	alldiff.JoinCounts(c.Builder, guardOf)
	for i, con := range p.Constraints {
		c.Owner = int32(i)
		c.post(con, guardOf(i))
		if c.Stopping() {
			return nil, cancel.Err
		}
		if c.Err() != nil {
			return nil, fmt.Errorf("constraint %s: %w", csp.Describe(con), c.Err())
		}
	}
	if p.Presolved {
		c.ExcludeOpposites()
	}
	if c.Stopping() {
		return nil, cancel.Err
	}
	return c.Finish(), nil
}

// Selector returns the literal under which the i-th constraint holds, if it is optional.
func Selector(p *snapshot.Problem, i int) store.Lit {
	return store.Lit{Side: store.ModelVar(len(p.Vars) + i).Side(), Min: 1}
}

// post makes con hold whenever guard does.
func (c *compiler) post(con csp.Constraint, guard store.Lit) {
	if guard == store.False {
		return
	}
	g := engine.Posting{Builder: c.Builder, Constraint: con, Guard: guard}
	switch s := spec.Of(con).(type) {
	case csp.Literal:
		g.Require(c.Literal(s))
	case spec.Logic:
		c.postLogic(s, true, guard)
	case spec.In:
		c.postIn(con.Scope()[0], s, guard)
	case spec.Linear:
		c.postSum(s, con.Scope(), guard)
	default:
		if k := KindOf(s); k != nil {
			k.Post(g, store.ViewsOf(con.Scope()))
		} else if c.custom.Has(s) {
			c.custom.Post(g)
		} else {
			c.Trial(con, guard)
		}
	}
}

func (c *compiler) postSum(s spec.Linear, scope []csp.Var, guard store.Lit) {
	isChoice := guard == store.True && s.Op == spec.Eq && c.choice.Read(s, scope, c.Problem.Domains)
	if !isChoice || len(c.choice.Literals) <= 2 { // two are a pair of implications
		c.Linear(engine.NewSum(c.Domains, scope, s), guard)
		return
	}
	lits := make([]store.Lit, len(c.choice.Literals))
	for i, l := range c.choice.Literals {
		lits[i] = c.Literal(l)
	}
	c.ExactlyOneOf(lits)
}
