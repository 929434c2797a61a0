package engine

import (
	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/kernel/store"
)

// A Propagator removes values that its constraint rules out, by the contract in
// the comment of package propagate.
type Propagator interface {
	Propagate(s *Context) bool
}

// An Explainer is a propagator that works out its reasons only when they are read (Gent, Miguel and Moore).
type Explainer interface {
	// Explain appends literals that were true before a position on the trail, and imply need,
	// which is what was set there with a note, or weaker.
	Explain(d *store.Domains, note int32, position int, need store.Lit, out []store.Lit) []store.Lit
}

// A Change is what a propagator waits for.
type Change uint8

// The changes to a variable.
const (
	OnFixed Change = iota
	OnMin
	OnMax
	OnBounds
	OnDomain
)

// A Cost says when a woken propagator runs: the costly ones wait for the cheap.
type Cost uint8

// The costs.
const (
	Cheap Cost = iota
	Costly
)

// installed is a propagator with what the engine knows about it.
type installed struct {
	Propagator
	scope   []csp.Var
	views   []store.View // in place of a scope
	changed []int32      // see [Context.Changed]
	// The constraint need hold only if guard does. The engine runs the propagator
	// while guard is true, and also before that if it refutes the guard itself.
	guard        store.Lit
	refutesGuard bool
	owner        int32
	cost         Cost
	queued       bool
	metered      bool // it counts its own work
}

// A Setup says when a propagator runs.
type Setup struct {
	b  *Builder
	id int32
}

// Install adds a propagator that runs once guard is true. Its reasons get the
// guard added, so it need not know of it.
func (b *Builder) Install(p Propagator, scope []csp.Var, guard store.Lit) Setup {
	id := int32(len(b.propagators))
	b.propagators = append(b.propagators, installed{Propagator: p, scope: scope, guard: guard, owner: b.Owner})
	if guard != store.True {
		b.react(guard.Side, reaction{kind: wakes, id: id})
	}
	return Setup{b, id}
}

// SetCost changes the propagator's cost from Cheap.
func (s Setup) SetCost(cost Cost) { s.b.propagators[s.id].cost = cost }

// CountsItsWork says that a run is not to be taken for a reading of the whole scope.
func (s Setup) CountsItsWork() { s.b.propagators[s.id].metered = true }

func (s Setup) refutesGuard() { s.b.propagators[s.id].refutesGuard = true }

// Watch runs the propagator whenever one of vars changes in the given way.
func (s Setup) Watch(change Change, vars ...csp.Var) {
	b, wake := s.b, reaction{kind: wakes, id: s.id}
	for _, x := range vars {
		side := store.ViewOf(x).Side
		if b.Domains.Fixed(side) {
			continue
		}
		switch change {
		case OnFixed:
			wake.kind = wakesIfFixed
		case OnDomain:
			b.Domains.Encode(side)
			b.watchHoles(side, wake)
		}
		if change != OnMax {
			b.react(side, wake)
		}
		if change != OnMin {
			b.react(side.Neg(), wake)
		}
	}
}

// WatchWhile runs the propagator whenever a variable of the model loses a value, unless a literal is false.
// [Context.Changed] then has the variable's number, which is not negative.
func (s Setup) WatchWhile(x store.View, while store.Lit, number int) {
	b, tell := s.b, reaction{kind: tells, id: s.id, at: int32(number), lit: while}
	if b.Domains.Fixed(x.Side) || while == store.False {
		return
	}
	b.react(x.Side, tell)
	b.react(x.Side.Neg(), tell)
	if b.Domains.Size(x.Side) > 2 {
		b.watchHoles(x.Side, tell)
	}
}

// watchHoles has a reaction follow each removal from inside the bounds of a variable of the model.
func (b *Builder) watchHoles(x store.Side, r reaction) {
	i := x.Var().ModelIndex()
	b.holeWatchers[i] = append(b.holeWatchers[i], r)
}
