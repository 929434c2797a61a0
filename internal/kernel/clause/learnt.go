package clause

import (
	"cmp"
	"math"
	"slices"

	"github.com/whittle/whittle/internal/kernel/store"
)

// Learnt clauses are ranked by the fewest decision levels that they have spanned in a
// conflict (Audemard and Simon's literal block distance, LBD), and kept in three tiers (Oh).
// The best stay. One of the middle tier outlives two reductions after each use, and any
// other one. A reduction drops three quarters of the rest. Reductions grow rarer as the search
// goes on, so the store grows slowly, up to a limit on its literals.
const (
	bestLBD, middleLBD = 2, 6
	leastInterval      = 1000 // clauses learnt between reductions,
	intervalScale      = 12   // or so many times the root of all so far
	maxLiterals        = 1 << 21
)

// A merit is a learnt clause's LBD, how many more reductions it outlives, and whether it is to go.
type merit int32

const (
	maxLBD  merit = 1<<16 - 1
	life    merit = 1 << 16
	lives         = 3 * life
	dropped merit = 1 << 18
)

func (m merit) lbd() int { return int(m & maxLBD) }

// used returns the merit of a clause that has just spanned so many levels.
func (m merit) used(lbd int) merit {
	lbd = min(lbd, m.lbd())
	m = m&^(maxLBD|lives) | merit(lbd)
	if lbd <= middleLBD {
		return m | 2*life
	}
	return m | life
}

func (c *Database) merit(ref Ref) merit       { return merit(c.arena[ref+1].Min) }
func (c *Database) setMerit(ref Ref, m merit) { c.arena[ref+1].Min = int32(m) }

// A schedule says when to reduce.
type schedule struct {
	learnt, dueAt int64 // clauses, in all
	fullAt        int   // the length of the arena
}

func (c *Database) planReduction() {
	s := &c.schedule
	s.dueAt, s.fullAt = s.learnt+max(leastInterval, int64(intervalScale*math.Sqrt(float64(s.learnt)))), len(c.arena)+maxLiterals/2
}

// Learn adds a clause whose first literal is to be set and whose second is the
// last of the others to have turned false. It returns the reason for the first.
func (c *Database) Learn(lits []store.Lit, lbd int) store.Reason {
	c.schedule.learnt++
	ref := Ref(len(c.arena))
	c.arena = appendClause(c.arena, lits, store.NoOwner, maxLBD.used(lbd))
	c.watchFirstTwo(ref)
	return c.reason(ref)
}

// LBD returns the fewest levels that a clause has spanned, or 0 if it stays whatever it spans.
func (c *Database) LBD(ref Ref) int {
	if lbd := c.merit(ref).lbd(); lbd > bestLBD {
		return lbd
	}
	return 0
}

// Used notes that a clause took part in a conflict, in which it spanned so many levels.
func (c *Database) Used(ref Ref, lbd int) { c.setMerit(ref, c.merit(ref).used(lbd)) }

// Full reports whether it is time to [Database.Reduce].
func (c *Database) Full() bool {
	return c.schedule.learnt >= c.schedule.dueAt || len(c.arena) > c.schedule.fullAt
}

// Reduce drops learnt clauses, but none that is a reason on the trail.
func (c *Database) Reduce() {
	c.dropWorst()
	c.eachLearntReason(func(ref *Ref) { c.setMerit(*ref, c.merit(*ref)&^dropped) })

	// A learnt clause has no owner, so that slot says where it goes.
	end, mark := c.firstLearnt, c.firstLearnt
	for ref := range c.from(c.firstLearnt) {
		if c.merit(ref)&dropped == 0 {
			c.arena[ref].Min = end
			end += c.next(ref) - ref
		}
		if ref < c.mark {
			mark = end
		}
	}
	c.eachLearntReason(func(ref *Ref) { *ref = c.arena[*ref].Min })
	for ref := range c.from(c.firstLearnt) {
		if c.merit(ref)&dropped == 0 {
			copy(c.arena[c.arena[ref].Min:], c.arena[ref:c.next(ref)])
		}
	}
	c.arena, c.mark = c.arena[:end], mark
	c.planReduction()
	c.rewatch()
}

// dropWorst ages the learnt clauses, and marks those that go.
func (c *Database) dropWorst() {
	type ranked struct {
		rank int64
		ref  Ref
	}
	const idleRank = 1 << 62
	var all []ranked
	idle := 0
	for ref := range c.from(c.firstLearnt) {
		m := c.merit(ref)
		rank := int64(m.lbd())<<32 | int64(len(c.Lits(ref)))
		switch {
		case m&lives != 0:
			c.setMerit(ref, m-life)
		case m.lbd() > bestLBD:
			rank += idleRank
			idle++
		}
		all = append(all, ranked{rank, ref})
	}
	slices.SortFunc(all, func(a, b ranked) int { return cmp.Or(cmp.Compare(a.rank, b.rank), cmp.Compare(b.ref, a.ref)) })
	kept, literals := len(all)-idle*3/4, 0
	for i, each := range all {
		literals += header + len(c.Lits(each.ref))
		if i >= kept || literals > maxLiterals/2 {
			c.setMerit(each.ref, c.merit(each.ref)|dropped)
		}
	}
}

func (c *Database) eachLearntReason(visit func(*Ref)) {
	for i := range c.domains.Trail {
		if why := &c.domains.Trail[i].Why; why.Kind() == store.FromClause && why.A >= c.firstLearnt {
			visit(&why.A)
		}
	}
}

// Learnt yields the learnt clauses, each with its LBD.
func (c *Database) Learnt(yield func(lits []store.Lit, lbd int) bool) {
	for ref := range c.from(c.firstLearnt) {
		if !yield(c.Lits(ref), c.merit(ref).lbd()) {
			return
		}
	}
}

// Mark starts a stretch of learning, without [Database.Simplify], that [Database.Forget] takes back.
func (c *Database) Mark() { c.mark = Ref(len(c.arena)) }

// Forget drops the clauses learnt since [Database.Mark]. None may be a reason.
func (c *Database) Forget() {
	for ref := range c.from(c.mark) {
		c.schedule.learnt--
		for _, l := range c.Lits(ref)[:2] {
			list := c.listFor(l.Not())
			if !c.swept[list] {
				c.swept[list] = true
				*list = slices.DeleteFunc(*list, func(w watch) bool { return max(w.ref, ^w.ref) >= c.mark })
			}
		}
	}
	clear(c.swept)
	c.arena = c.arena[:c.mark]
}
