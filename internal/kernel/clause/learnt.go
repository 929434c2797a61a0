package clause

import (
	"cmp"
	"slices"

	"github.com/whittle/whittle/internal/kernel/store"
)

// Learnt clauses are ranked by how many decision levels they span (Audemard and
// Simon's literal block distance, LBD; lower is better), and by whether they have
// taken part in a conflict lately. The room for them grows to a fixed ceiling,
// so memory stays flat however long a search runs.
const (
	usedBit     = 1 << 30
	firstRoom   = 3000
	roomStep    = 200
	maxRoom     = 20_000
	maxLiterals = 1 << 20
)

// Learn adds a clause whose first literal is to be set and whose second is the
// last of the others to have turned false. It returns the reason for the first.
func (c *Database) Learn(lits []store.Lit, levels int) store.Reason {
	ref := Ref(len(c.arena))
	c.arena = appendClause(c.arena, lits, store.NoOwner, int32(levels))
	c.learnt++
	c.Used(ref)
	c.watchFirstTwo(ref)
	return c.reason(ref)
}

// Used notes that a clause took part in a conflict.
func (c *Database) Used(ref Ref) { c.arena[ref+1].Min |= usedBit }

// Full reports whether it is time to [Database.Reduce].
func (c *Database) Full() bool {
	return c.learnt >= c.room || len(c.arena) > c.fullAt
}

// cost orders clauses for dropping; an idle clause counts as spanning more levels.
func (c *Database) cost(ref Ref) int32 {
	lbd := c.arena[ref+1].Min
	if levels := lbd &^ usedBit; lbd != levels || levels <= 2 {
		return levels
	}
	return 3 * lbd
}

// Reduce drops the worse half of the learnt clauses, sparing those that are
// reasons on the trail.
func (c *Database) Reduce() {
	first := c.firstLearnt
	var refs []Ref
	for ref := first; int(ref) < len(c.arena); ref = c.next(ref) {
		refs = append(refs, ref)
	}
	ranked := slices.Clone(refs)
	slices.SortFunc(ranked, func(a, b Ref) int {
		return cmp.Or(cmp.Compare(c.cost(a), c.cost(b)), cmp.Compare(b, a))
	})
	moved, literals := make(map[Ref]Ref, len(refs)), 0
	for i, ref := range ranked {
		literals += len(c.Lits(ref))
		if i < len(ranked)/2 && literals < maxLiterals/2 {
			moved[ref] = ref
		}
	}
	c.eachLearntReason(func(ref *Ref) { moved[*ref] = *ref })

	end := first
	for _, ref := range refs {
		if _, keep := moved[ref]; keep {
			c.arena[ref+1].Min &^= usedBit
			moved[ref] = end
			end += Ref(copy(c.arena[end:], c.arena[ref:c.next(ref)]))
		}
	}
	c.eachLearntReason(func(ref *Ref) { *ref = moved[*ref] })
	c.arena, c.learnt = c.arena[:end], len(moved)
	c.room = max(min(c.room+roomStep, maxRoom), c.learnt+firstRoom/2)
	c.fullAt = int(end) + maxLiterals/2
	c.rewatch()
}

func (c *Database) eachLearntReason(visit func(*Ref)) {
	for i := range c.domains.Trail {
		if why := &c.domains.Trail[i].Why; why.Kind() == store.FromClause && why.A >= c.firstLearnt {
			visit(&why.A)
		}
	}
}

// Mark starts a stretch of learning, without [Database.Reduce], that [Database.Forget] takes back.
func (c *Database) Mark() { c.mark = Ref(len(c.arena)) }

// Forget drops the clauses learnt since [Database.Mark]. None may be a reason.
func (c *Database) Forget() {
	for ref := c.mark; int(ref) < len(c.arena); ref = c.next(ref) {
		c.learnt--
		for _, l := range c.Lits(ref)[:2] {
			if list := c.watches[l.Side.Neg()]; !c.swept.Test(uint(l.Side)) {
				c.swept.Set(uint(l.Side))
				c.watches[l.Side.Neg()] = slices.DeleteFunc(list, func(w watch) bool { return max(w.ref, ^w.ref) >= c.mark })
			}
		}
	}
	c.swept.ClearAll()
	c.arena = c.arena[:c.mark]
}
