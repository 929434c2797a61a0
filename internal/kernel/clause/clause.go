// Package clause keeps the model's clauses and the learnt ones, and propagates
// them with two watched literals (Moskewicz and others): a clause is looked at
// only when one of its two watches turns false, and undoing costs nothing.
//
// All clauses lie in one slice without pointers. Each is two header slots and
// then its literals, the watched ones first:
//
//	{size, owner} {where the last search for a watch ended, LBD} lit lit …
package clause

import (
	"slices"

	"github.com/bits-and-blooms/bitset"

	"github.com/whittle/whittle/internal/kernel/store"
)

const header = 2

// A Ref is a clause's position. [Database.Reduce] changes it.
type Ref = int32

// A watch stands in the list of the side whose rise falsifies a watched literal.
type watch struct {
	at      int32     // the bound that does so
	ref     Ref       // complemented for a clause of two
	blocker store.Lit // while it is true the clause need not be read
}

// A Database holds the clauses of one solver.
type Database struct {
	domains     *store.Domains
	arena       []store.Lit
	model       []store.Lit // the model's clauses as given, since watching reorders them
	watches     [][]watch   // by side
	watched     []bool      // by side; most have no watch, and this is far kinder to the cache
	firstLearnt Ref
	mark        Ref
	swept       bitset.BitSet // scratch: sides
	learnt      int
	fullAt      int // the length of the arena
	room        int
	spare       []watch
	scratch     []store.Lit
}

// New returns an empty store of clauses over the given domains.
func New(domains *store.Domains) *Database { return &Database{domains: domains} }

// Add adds a clause of the model: two or more literals, no two on one side.
func (c *Database) Add(lits []store.Lit, owner int32) {
	c.model = appendClause(c.model, lits, owner, 0)
}

func appendClause(arena, lits []store.Lit, owner, lbd int32) []store.Lit {
	arena = append(arena, store.Lit{Side: store.Side(len(lits)), Min: owner}, store.Lit{Side: 2, Min: lbd})
	return append(arena, lits...)
}

// Reset forgets all that was learnt. No domain may have changed yet.
func (c *Database) Reset() {
	c.arena, c.learnt, c.room = append(c.arena[:0], c.model...), 0, firstRoom
	c.firstLearnt, c.fullAt = Ref(len(c.arena)), len(c.arena)+maxLiterals
	c.rewatch()
}

// Simplify drops the clauses that are true at the root, and the literals that are false there.
func (c *Database) Simplify() {
	c.domains.Compact() // no reason may name a clause while they move
	old, firstLearnt, kept := c.arena, c.firstLearnt, Ref(0)
	c.learnt, c.firstLearnt = 0, 0
	for ref := Ref(0); int(ref) < len(old); {
		size, lbd, lits := old[ref], old[ref+1].Min, c.Lits(ref)
		learnt := ref >= firstLearnt
		ref = c.next(ref)
		if slices.ContainsFunc(lits, c.domains.IsTrue) {
			continue
		}
		// A clause learnt above the root may have one literal left unnoticed; it stays whole.
		if open := c.open(lits); len(open) >= 2 {
			lits = open
		}
		kept = Ref(len(appendClause(old[:kept], lits, size.Min, lbd)))
		if learnt {
			c.learnt++
		} else {
			c.firstLearnt = kept
		}
	}
	c.arena = old[:kept]
	c.rewatch()
}

func (c *Database) open(lits []store.Lit) []store.Lit {
	c.scratch = slices.DeleteFunc(append(c.scratch[:0], lits...), c.domains.IsFalse)
	return c.scratch
}

// Lits returns the literals of a clause.
func (c *Database) Lits(ref Ref) []store.Lit {
	return c.arena[ref+header : ref+header+Ref(c.arena[ref].Side)]
}

func (c *Database) next(ref Ref) Ref { return ref + header + Ref(c.arena[ref].Side) }

func (c *Database) rewatch() {
	for side, list := range c.watches {
		c.watches[side] = list[:0]
		if cap(list) > 4*len(list)+16 {
			c.watches[side] = nil // else every list would keep the most room it ever needed
		}
	}
	clear(c.watched)
	for ref := Ref(0); int(ref) < len(c.arena); ref = c.next(ref) {
		c.watchFirstTwo(ref)
	}
}

func (c *Database) watchFirstTwo(ref Ref) {
	c.cover()
	lits := c.Lits(ref)
	if len(lits) == 2 {
		ref = ^ref
	}
	c.watch(lits[0], ref, lits[1])
	c.watch(lits[1], ref, lits[0])
}

// cover gives every side its list, those of new Booleans too.
func (c *Database) cover() {
	if missing := len(c.domains.Lower) - len(c.watches); missing > 0 {
		c.watches = append(c.watches, make([][]watch, missing)...)
		c.watched = append(c.watched, make([]bool, missing)...)
	}
}

func (c *Database) watch(l store.Lit, ref Ref, blocker store.Lit) {
	not := l.Not()
	if c.watches[not.Side] == nil {
		const first, lists = 4, 256 // one allocation starts many lists
		if len(c.spare) == 0 {
			c.spare = make([]watch, first*lists)
		}
		c.watches[not.Side], c.spare = c.spare[:0:first], c.spare[first:]
	}
	c.watches[not.Side] = append(c.watches[not.Side], watch{not.Min, ref, blocker})
	c.watched[not.Side] = true
}

// Watched reports whether a clause may be watching a side.
func (c *Database) Watched(side store.Side) bool {
	return int(side) < len(c.watched) && c.watched[side]
}

func (c *Database) reason(ref Ref) store.Reason {
	return store.Because(store.FromClause, c.arena[ref].Min, ref, 0)
}

// Propagate visits the clauses whose watch turned false when a side rose from
// old to now. It reports false on a conflict.
func (c *Database) Propagate(side store.Side, old, now int32) bool {
	lower, list := c.domains.Lower, c.watches[side]
	c.domains.Read(len(list))
	kept, ok := 0, true
	for _, w := range list {
		list[kept] = w
		kept++
		if lower[w.blocker.Side] >= w.blocker.Min || w.at > now || w.at <= old || !ok {
			continue
		}
		if w.ref < 0 {
			ok = c.domains.Set(w.blocker, c.reason(^w.ref))
			continue
		}
		lits := c.Lits(w.ref)
		if lits[0].Side == side.Neg() {
			lits[0], lits[1] = lits[1], lits[0]
		}
		other := lits[0]
		list[kept-1].blocker = other
		if lower[other.Side] >= other.Min {
			continue
		}
		resume := &c.arena[w.ref+1].Side
		found := firstOpen(lits, int(*resume), lower)
		if found == 0 {
			found = firstOpen(lits[:*resume], 2, lower)
		}
		if found == 0 {
			ok = c.domains.Set(other, c.reason(w.ref))
			continue
		}
		*resume = store.Side(found)
		open := lits[found]
		if lower[open.Side] >= open.Min {
			list[kept-1].blocker = open // it is undone no sooner than the watch
			continue
		}
		lits[1], lits[found] = open, lits[1]
		c.watch(open, w.ref, other)
		kept--
	}
	c.watches[side] = list[:kept]
	return ok
}

// firstOpen returns the position of the first literal from start on that is not false, or 0.
func firstOpen(lits []store.Lit, start int, lower []int32) int {
	for i := start; i < len(lits); i++ {
		if l := lits[i]; lower[l.Side.Neg()] <= -l.Min {
			return i
		}
	}
	return 0
}

// Explain appends the literals that made a clause imply the one on side.
func (c *Database) Explain(ref Ref, side store.Side, out []store.Lit) []store.Lit {
	for _, l := range c.Lits(ref) {
		if l.Side != side {
			out = append(out, l.Not())
		}
	}
	return out
}

// Given yields the model's clauses.
func (c *Database) Given(yield func([]store.Lit) bool) {
	for rest := c.model; len(rest) > 0; rest = rest[header+rest[0].Side:] {
		if !yield(rest[header : header+rest[0].Side]) {
			return
		}
	}
}

// GivenSize returns the room that the model's clauses take, in literals.
func (c *Database) GivenSize() int { return len(c.model) }
