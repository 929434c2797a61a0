package propagate

import (
	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/spec"
	"github.com/whittle/whittle/internal/store"
)

// postGlobal posts a global or arithmetic constraint under a guard. It reports
// false if the constraint has no propagator of its own.
func (c *compiler) postGlobal(con csp.Constraint, guard store.Lit) bool {
	g := global{c, con, guard}
	if s, ok := spec.Of(con).(spec.AllDifferent); ok && s.Strength == spec.SinglesStrength {
		return true
	}
	v, n := viewsOf(con.Scope()), len(con.Scope())
	switch s := spec.Of(con).(type) {
	case spec.Element:
		g.element(s.Values, v[0], v[1])
	case spec.ElementVar:
		g.elementVar(v[:n-2], v[n-2], v[n-1])
	case spec.Max:
		g.maximum(v[:n-1], v[n-1])
	case spec.Min:
		g.maximum(negatedViews(v[:n-1]), v[n-1].Neg())
	case spec.Abs:
		g.abs(v[0], v[1])
	case spec.Times:
		g.times(v[0], v[1], v[2])
	case spec.Div:
		g.div(v[0], v[1], v[2])
	case spec.Mod:
		g.mod(v[0], v[1], v[2])
	case spec.Power:
		g.power(v[0], v[1], v[2])
	case spec.Cumulative:
		g.cumulative(v[:n/3], v[n/3:2*(n/3)], v[2*(n/3):n-1], v[n-1])
	case spec.NoOverlap:
		g.noOverlap(v[:n/2], v[n/2:])
	case spec.Table:
		g.table(v, s.Rows)
	case spec.Regular:
		return g.regular(v, s)
	case spec.Cardinality:
		g.cardinality(v[:n-len(s.Values)], s.Values, v[n-len(s.Values):])
	case spec.AllDifferent:
		g.strengthen(v, s.Strength)
	case spec.AllDifferentExcept:
		g.allDifferentExcept(v, int64(s.Exempt))
	case spec.Inverse:
		g.inverse(v[:n/2], v[n/2:])
	case spec.Lex:
		g.lex(v[:n/2], v[n/2:], s.Strict)
	case spec.Circuit:
		g.circuit(v, s.Optional)
	default:
		return false
	}
	return true
}

// A global is a constraint being posted, with its guard.
type global struct {
	*compiler
	con   csp.Constraint
	guard store.Lit
}

// require posts a clause under the guard.
func (g global) require(lits ...store.Lit) {
	var buffer [4]store.Lit
	g.clause(append(append(buffer[:0], g.guard.Not()), lits...)...)
}

// confine keeps x within lo..hi.
func (g global) confine(x store.View, lo, hi int64) {
	g.require(g.domains.AtLeast(x, lo))
	g.require(g.domains.AtMost(x, hi))
}

// add installs a propagator that runs after a change to the scope, and the test
// that refutes the guard, which the propagator never does. Unlike [Setup.Watch]
// it makes no value literals.
func (g global) add(p Propagator, change Change, queue uint8) {
	scope := g.con.Scope()
	g.install(scope, g.guard, func(setup *Setup) Propagator {
		setup.Watch(min(change, OnBounds), scope...)
		for _, x := range scope {
			if change == OnDomain && g.domains.Size(store.ViewOf(x).Side) > 2 {
				g.holeWatchers[x.Index()] = append(g.holeWatchers[x.Index()], setup.id)
			}
		}
		return p
	}).queue = queue
	if g.guard != store.True {
		g.postCheck(g.con, g.guard)
	}
}

// narrowDomain is the size up to which reasoning on single values pays.
const narrowDomain = 64

// spellIfNarrow gives x its value literals at once, if it has few values.
func (g global) spellIfNarrow(x store.View) bool {
	return g.domains.Size(x.Side) <= narrowDomain && g.domains.Spell(x.Side)
}

// valuesWithin yields the values that x has left in lo..hi, ascending.
func valuesWithin(d *store.Store, x store.View, lo, hi int64) func(func(int64) bool) {
	return func(yield func(int64) bool) {
		for v := max(lo, d.Min(x)) - 1; v < d.Max(x); {
			if v = d.Next(x, v); v > hi || !yield(v) {
				return
			}
		}
	}
}

// valuesOf yields the values that x has left, ascending.
func valuesOf(d *store.Store, x store.View) func(func(int64) bool) {
	return valuesWithin(d, x, -csp.MaxValue, csp.MaxValue)
}

func constantView(v int32) store.View { return store.View{Offset: v} }

func negatedViews(views []store.View) []store.View {
	negated := make([]store.View, len(views))
	for i, w := range views {
		negated[i] = w.Neg()
	}
	return negated
}
