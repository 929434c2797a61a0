package engine

import (
	"slices"
	"sync/atomic"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/base/memo"
	"github.com/whittle/whittle/internal/base/ring"
	"github.com/whittle/whittle/internal/kernel/clause"
	"github.com/whittle/whittle/internal/kernel/store"
	"github.com/whittle/whittle/internal/model/snapshot"
)

// A Builder takes the clauses, groups, rows and propagators of a problem. It
// changes no domain, so what posts to it reads the declared ones.
//
// Every constraint is posted under a guard: a literal without which it need not
// hold, and which it must refute at the latest when its scope is fixed. That one
// rule gives reification of any constraint.
type Builder struct {
	*Engine
	Owner           int32 // the position of the constraint being posted
	Shared          memo.Memo
	pending         []sideReaction
	scratch, sorted []store.Lit
}

type sideReaction struct {
	side store.Side
	reaction
}

// NewBuilder starts an engine for a problem.
func NewBuilder(p snapshot.Problem, stop *atomic.Bool) *Builder {
	d, scopes := store.New(p.Domains), 0
	for _, c := range p.Constraints {
		scopes += len(c.Scope())
	}
	e := &Engine{Problem: p, Domains: d, Clauses: clause.New(d), holeWatchers: make([][]reaction, len(p.Vars))}
	e.context.Domains, e.context.stop = d, stop
	return &Builder{Engine: e, Owner: store.NoOwner, pending: make([]sideReaction, 0, 2*scopes)}
}

// Finish returns the engine, which is ready for [Engine.Restart].
func (b *Builder) Finish() *Engine {
	b.indexReactions()
	b.pending = nil // a user's propagator keeps the builder alive
	b.watchesHoles = slices.ContainsFunc(b.holeWatchers, func(w []reaction) bool { return len(w) > 0 })
	b.rowQueue, b.compiledRows = ring.New(len(b.rows)), len(b.rows)
	b.queues = [2]ring.Queue{ring.New(len(b.propagators)), ring.New(len(b.propagators))}
	for x := range store.Var(b.Domains.Lower.Vars()) {
		b.hasWide = b.hasWide || b.isWide(x.Side())
	}
	b.Domains.Seal()
	b.Domains.Build(len(b.Domains.Lower) + len(b.reactions) + b.Clauses.GivenSize())
	return b.Engine
}

// Stopping reports whether compiling has been cancelled, so that nothing more need be posted.
func (b *Builder) Stopping() bool { return b.context.Stopping() }

// Literal translates l, and encodes a narrow variable that is compared for equality.
func (b *Builder) Literal(l csp.Literal) store.Lit {
	const narrow = 64
	if w := store.ViewOf(l.Var()); (l.Op() == csp.Eq || l.Op() == csp.Ne) && b.Domains.Max(w)-b.Domains.Min(w) < narrow {
		b.Domains.Encode(w.Side)
	}
	return b.Domains.LitOf(l)
}

// Clause requires one of the literals to hold.
func (b *Builder) Clause(lits ...store.Lit) {
	b.scratch = append(b.scratch[:0], lits...)
	lits, needed := clause.Normalise(b.scratch)
	if !needed {
		return
	}
	switch len(lits) {
	case 0:
		b.units = append(b.units, unit{store.False, b.Owner})
	case 1:
		b.units = append(b.units, unit{lits[0], b.Owner})
	case 2:
		for i, l := range lits {
			b.react(l.Not().Side, reaction{kind: implies, id: b.Owner, at: l.Not().Min, lit: lits[1-i]})
		}
	default:
		b.Clauses.Add(lits, b.Owner)
	}
}

// atMostOne allows no two of the literals, which are distinct and undecided. It keeps the slice.
func (b *Builder) atMostOne(lits []store.Lit) {
	if len(lits) < 2 {
		return
	}
	for _, l := range lits {
		b.react(l.Side, reaction{kind: excludes, id: int32(len(b.groups)), at: l.Min})
	}
	b.groups = append(b.groups, atMostOne{lits, lits, b.Owner})
}

func (b *Builder) react(side store.Side, r reaction) {
	if len(b.pending) == cap(b.pending) {
		b.pending = slices.Grow(b.pending, len(b.pending)) // append grows a long slice by only a quarter
	}
	b.pending = append(b.pending, sideReaction{side, r})
}

// indexReactions lays the reactions out by side, in the order they were added
// unless they form a ladder.
func (b *Builder) indexReactions() {
	next := make([]int32, len(b.Domains.Lower)+2)
	for _, r := range b.pending {
		next[r.side+2]++
	}
	for side := 2; side < len(next); side++ {
		next[side] += next[side-1]
	}
	b.reactions = make([]reaction, len(b.pending))
	for _, r := range b.pending {
		b.reactions[next[r.side+1]] = r.reaction
		next[r.side+1]++
	}
	b.firstOfSide = next[:len(next)-1]
	for side, end := range b.firstOfSide[1:] {
		sortLadder(b.reactions[b.firstOfSide[side]:end])
	}
}

// AtMostOneOf allows no two of the literals, which may be true or repeated.
func (b *Builder) AtMostOneOf(lits []store.Lit) {
	b.sorted = append(b.sorted[:0], lits...)
	slices.SortFunc(b.sorted, store.Lit.Compare)
	for i := 1; i < len(b.sorted); i++ {
		if l := b.sorted[i]; l == b.sorted[i-1] {
			b.Clause(l.Not())
		}
	}
	if distinct := slices.Compact(b.sorted); len(distinct) < len(lits) {
		lits = distinct
	}
	open := slices.DeleteFunc(slices.Clone(lits), func(l store.Lit) bool { return l == store.True })
	if len(open) == len(lits) {
		b.atMostOne(open)
		return
	}
	for _, l := range open {
		b.Clause(l.Not())
	}
}

// AnyOf makes some literal true, or none, whenever guard is.
func (b *Builder) AnyOf(lits []store.Lit, holds bool, guard store.Lit) {
	if holds {
		b.Clause(append([]store.Lit{guard.Not()}, lits...)...)
		return
	}
	for _, l := range lits {
		b.Clause(guard.Not(), l.Not())
	}
}
