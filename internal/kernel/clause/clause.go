// Package clause keeps the model's clauses and the learnt ones, and propagates
// them with two watched literals (Moskewicz and others): a clause is looked at
// only when one of its two watches turns false, and undoing costs nothing.
//
// All clauses lie in one slice without pointers, the model's first. Each is two header
// slots and then its literals, the watched ones first:
//
//	{size, owner} {where the last search for a watch ended, merit} lit lit …
package clause

import (
	"slices"

	"github.com/whittle/whittle/internal/kernel/store"
)

const header = 2

// A Ref is a clause's position. [Database.Reduce] and [Database.Simplify] change it.
type Ref = int32

// A Database holds the clauses of one solver.
type Database struct {
	watches
	domains     *store.Domains
	arena       []store.Lit
	model       []store.Lit // the model's clauses as given, since watching reorders them
	firstLearnt Ref
	mark        Ref // the first of those that are to be forgotten
	schedule    schedule
	scratch     []store.Lit
	swept       map[*[]watch]bool // scratch
}

// New returns an empty store of clauses over the given domains.
func New(domains *store.Domains) *Database {
	return &Database{domains: domains, swept: map[*[]watch]bool{}}
}

// Normalise sorts a clause, and leaves it the weakest literal on each side and no constant. It
// reports false if the clause always holds.
func Normalise(lits []store.Lit) (_ []store.Lit, needed bool) {
	if slices.Contains(lits, store.True) {
		return nil, false
	}
	lits = slices.DeleteFunc(lits, func(l store.Lit) bool { return l == store.False })
	slices.SortFunc(lits, store.Lit.Compare)
	lits = slices.CompactFunc(lits, func(a, b store.Lit) bool { return a.Side == b.Side })
	for i := 1; i < len(lits); i++ {
		if not := lits[i-1].Not(); not.Side == lits[i].Side && not.Min >= lits[i].Min {
			return nil, false
		}
	}
	return lits, true
}

// Add adds a clause of the model: two or more literals, no two on one side.
func (c *Database) Add(lits []store.Lit, owner int32) {
	c.model = appendClause(c.model, lits, owner, 0)
}

func appendClause(arena, lits []store.Lit, owner int32, m merit) []store.Lit {
	arena = append(arena, store.Lit{Side: store.Side(len(lits)), Min: owner}, store.Lit{Side: 2, Min: int32(m)})
	return append(arena, lits...)
}

// Reset forgets all that was learnt. No domain may have changed yet.
func (c *Database) Reset() {
	c.arena = append(c.arena[:0], c.model...)
	c.firstLearnt, c.schedule = Ref(len(c.arena)), schedule{}
	c.planReduction()
	c.rewatch()
}

// Simplify drops the clauses that are true at the root, and the literals that are false there.
func (c *Database) Simplify() {
	c.domains.Compact() // no reason may name a clause while they move
	old, firstLearnt, kept := c.arena, c.firstLearnt, Ref(0)
	c.firstLearnt = 0
	for ref := Ref(0); int(ref) < len(old); {
		owner, m, lits := old[ref].Min, c.merit(ref), c.Lits(ref)
		learnt := ref >= firstLearnt
		ref = c.next(ref)
		if slices.ContainsFunc(lits, c.domains.IsTrue) {
			continue
		}
		// A clause learnt above the root may have one literal left unnoticed; it stays whole.
		if open := c.open(lits); len(open) >= 2 {
			lits = open
		}
		kept = Ref(len(appendClause(old[:kept], lits, owner, m)))
		if !learnt {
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

// from yields the clauses from one on. Each may be overwritten once it is yielded.
func (c *Database) from(first Ref) func(func(Ref) bool) {
	return func(yield func(Ref) bool) {
		for ref := first; int(ref) < len(c.arena); {
			next := c.next(ref)
			if !yield(ref) {
				return
			}
			ref = next
		}
	}
}

func (c *Database) rewatch() {
	c.unwatchAll()
	for ref := range c.from(0) {
		c.watchFirstTwo(ref)
	}
}

func (c *Database) watchFirstTwo(ref Ref) {
	c.cover(len(c.domains.Lower))
	lits := c.Lits(ref)
	if len(lits) == 2 {
		ref = ^ref
	}
	c.watch(lits[0], ref, lits[1])
	c.watch(lits[1], ref, lits[0])
}

func (c *Database) reason(ref Ref) store.Reason {
	if ref >= c.firstLearnt {
		return store.Because(store.FromClause, store.NoOwner, ref, 0)
	}
	return store.Because(store.FromClause, c.arena[ref].Min, ref, 0)
}

// Propagate visits the clauses whose watch turned false when a side rose from
// old to now. It reports false on a conflict.
func (c *Database) Propagate(side store.Side, old, now int32) bool {
	if c.places[side] == inOneList {
		if facts := c.domains.Facts; len(c.lists[side]) < buckets || facts.Upper(side)-1 <= facts[side] {
			return c.visit(&c.lists[side], side, old, now)
		}
		c.spread(side)
	}
	s := c.spreads[c.places[side]-firstSpread]
	for i, last := s.bucket(old+1), s.bucket(now); i <= last; i++ {
		if len(s.lists[i]) > 0 && !c.visit(&s.lists[i], side, old, now) {
			return false
		}
	}
	return true
}

func (c *Database) visit(watches *[]watch, side store.Side, old, now int32) bool {
	lower, arena, list := c.domains.Lower, c.arena, *watches
	c.domains.Read(len(list))
	kept := 0
	for i, w := range list {
		list[kept] = w
		kept++
		if lower[w.blocker.Side] >= w.blocker.Min || w.at > now || w.at <= old {
			continue
		}
		other, ref := w.blocker, ^w.ref
		if w.ref >= 0 {
			ref = w.ref
			clause := arena[ref : ref+header+Ref(arena[ref].Side)]
			lits, watched := clause[header:], store.Lit{Side: side, Min: w.at}.Not()
			other = lits[0].Besides(lits[1], watched)
			list[kept-1].blocker = other
			if lower[other.Side] >= other.Min {
				continue
			}
			resume := int(clause[1].Side)
			found := firstOpen(lits, resume, lower)
			if found == 0 {
				found = firstOpen(lits[:resume], 2, lower)
			}
			if found != 0 {
				clause[1].Side = store.Side(found)
				open := lits[found]
				if lower[open.Side] >= open.Min {
					list[kept-1].blocker = open // it is undone no sooner than the watch
					continue
				}
				lits[0], lits[1], lits[found] = other, open, watched
				c.watch(open, ref, other)
				kept--
				continue
			}
		}
		if !c.domains.Set(other, c.reason(ref)) {
			*watches = slices.Delete(list, kept, i+1)
			return false
		}
	}
	*watches = (*watches)[:kept]
	return true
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
