package engine

import (
	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/kernel/store"
	"github.com/whittle/whittle/internal/model/spec"
)

// A Posting is a constraint being posted, with its guard.
type Posting struct {
	*Builder
	Constraint csp.Constraint
	Guard      store.Lit
}

// Require posts a clause under the guard.
func (g Posting) Require(lits ...store.Lit) {
	var buffer [4]store.Lit
	g.Clause(append(append(buffer[:0], g.Guard.Not()), lits...)...)
}

// Confine keeps x within lo..hi.
func (g Posting) Confine(x store.View, lo, hi int64) {
	g.Require(g.Domains.AtLeast(x, lo))
	g.Require(g.Domains.AtMost(x, hi))
}

// Add installs a propagator that runs after a change to the scope, and the test
// that refutes the guard, which the propagator never does. Unlike [Setup.Watch]
// it makes no value literals.
func (g Posting) Add(p Propagator, change Change, cost Cost) Setup {
	setup := g.AddWatching(p, g.Constraint.Scope(), change, cost)
	if g.Guard != store.True {
		g.Check(g.Constraint, g.Guard)
	}
	return setup
}

// AddWatching installs a further propagator, which waits for only some of the scope.
func (g Posting) AddWatching(p Propagator, watched []csp.Var, change Change, cost Cost) Setup {
	setup := g.Install(p, g.Constraint.Scope(), g.Guard)
	setup.SetCost(cost)
	setup.Watch(min(change, OnBounds), watched...)
	for _, x := range watched {
		if change == OnDomain && g.Domains.Size(store.ViewOf(x).Side) > 2 {
			g.watchHoles(store.ViewOf(x).Side, reaction{kind: wakes, id: setup.id})
		}
	}
	return setup
}

// AddOver installs a cheap propagator on the bounds of views, which may be of the engine's own variables.
func (b *Builder) AddOver(p Propagator, views []store.View, guard store.Lit) {
	id := b.Install(p, nil, guard).id
	b.propagators[id].views = views
	for _, x := range views {
		b.react(x.Side, reaction{kind: wakes, id: id})
		b.react(x.Side.Neg(), reaction{kind: wakes, id: id})
	}
}

// Narrow is the size up to which reasoning on single values pays.
const Narrow = 64

// EncodeIfNarrow gives x its value literals at once, if it has few values.
func (g Posting) EncodeIfNarrow(x store.View) bool {
	return g.Domains.Size(x.Side) <= Narrow && g.Domains.Encode(x.Side)
}

// Custom posts the constraints that bring their own propagators. Package propagate
// declares what those look like, so it is handed down from there. The zero Custom knows none.
type Custom struct {
	Brings func(spec.Spec) bool
	Post   func(Posting)
}

// Has reports whether a spec brings a propagator.
func (c Custom) Has(s spec.Spec) bool { return c.Brings != nil && c.Brings(s) }
