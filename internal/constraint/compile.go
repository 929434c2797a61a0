// Package constraint compiles a problem: it posts each constraint to the engine,
// through the package of its family.
package constraint

import (
	"fmt"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/base/cancel"
	"github.com/whittle/whittle/internal/constraint/alldiff"
	"github.com/whittle/whittle/internal/constraint/arithmetic"
	"github.com/whittle/whittle/internal/constraint/graph"
	"github.com/whittle/whittle/internal/constraint/schedule"
	"github.com/whittle/whittle/internal/constraint/table"
	"github.com/whittle/whittle/internal/kernel/engine"
	"github.com/whittle/whittle/internal/kernel/store"
	"github.com/whittle/whittle/internal/model/snapshot"
	"github.com/whittle/whittle/internal/model/spec"
)

// A Custom posts a constraint that brings its own propagator, and reports false
// for any other. Package propagate declares what those look like, and imports this one.
type Custom func(engine.Posting) bool

type compiler struct {
	*engine.Builder
	custom   Custom
	parts    map[partKey]*sharedPart
	fewPairs func() bool
}

// Compile builds an engine for a problem. Once stop is set, it gives up with [cancel.Err].
func Compile(p snapshot.Problem, custom Custom, stop *atomic.Bool) (*engine.Engine, error) {
	c := &compiler{Builder: engine.NewBuilder(p, stop), custom: custom}
	c.fewPairs = sync.OnceValue(func() bool { return schedule.FewPairs(p.Constraints) })
	for range p.Optional {
		c.Domains.NewBool()
	}
	if slices.ContainsFunc(p.Domains, func(d csp.Domain) bool { return d.Min() > d.Max() }) {
		c.Clause()
		return c.Finish(), nil
	}
	for i, con := range p.Constraints {
		guard := store.True
		if i < p.Optional {
			guard = Selector(&p, i)
		}
		c.Owner = int32(i)
		c.post(con, guard)
		if c.Stopping() {
			return nil, cancel.Err
		}
		if c.Err() != nil {
			return nil, fmt.Errorf("constraint %s: %w", csp.Describe(con), c.Err())
		}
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
		c.Linear(engine.NewSum(c.Domains, con.Scope(), s), guard)
	default:
		if !c.custom(g) && !c.postGlobal(g) {
			c.Trial(con, guard)
		}
	}
}

// postGlobal reports false if the constraint has no propagator of its own.
func (c *compiler) postGlobal(g engine.Posting) bool {
	scope := g.Constraint.Scope()
	v := store.ViewsOf(scope)
	switch s := spec.Of(g.Constraint).(type) {
	case spec.Times:
		arithmetic.Times(g, v[0], v[1], v[2])
	case spec.Div:
		arithmetic.Div(g, v[0], v[1], v[2])
	case spec.Mod:
		arithmetic.Mod(g, v[0], v[1], v[2])
	case spec.Power:
		arithmetic.Power(g, v[0], v[1], v[2])
	case spec.Abs:
		arithmetic.Abs(g, v[0], v[1])
	case spec.Max:
		f := spec.FunctionOf(v)
		arithmetic.Max(g, f.Arguments, f.Result)
	case spec.Min:
		f := spec.FunctionOf(store.Negated(v))
		arithmetic.Max(g, f.Arguments, f.Result)
	case spec.Lex:
		lists := spec.HalvesOf(v)
		arithmetic.Lex(g, lists.First, lists.Second, s.Strict)
	case spec.AllDifferent:
		alldiff.Singles(g, scope)
		alldiff.Strengthen(g, v, s.Strength)
	case spec.AllDifferentExcept:
		alldiff.Except(g, v, int64(s.Exempt))
	case spec.Inverse:
		alldiff.Inverse(g, spec.HalvesOf(scope))
	case spec.Cardinality:
		alldiff.Cardinality(g, s)
	case spec.BinPacking:
		alldiff.BinPacking(g, s)
	case spec.Element:
		l := spec.LookupOf(v)
		if s.ByBounds {
			graph.LegCost(g, s.Values, l.Index, l.Result)
		} else {
			table.Element(g, s.Values, l.Index, l.Result)
		}
	case spec.ElementVar:
		l := spec.LookupOf(v)
		table.ElementVar(g, l.Array, l.Index, l.Result)
	case spec.Table:
		table.Rows(g, v, s.Rows)
	case spec.Regular:
		table.Regular(g, v, s)
	case spec.Cumulative:
		schedule.Cumulative(g, s)
	case spec.NoOverlap:
		schedule.NoOverlap(g, s, c.fewPairs())
	case spec.Rectangles:
		schedule.Rectangles(g)
	case spec.Circuit:
		graph.Circuit(g, v, s.Optional)
	case spec.Routes:
		graph.Routes(g)
	case spec.Along:
		graph.Along(g, s)
	default:
		return false
	}
	return true
}
