package lp

import (
	"math"

	"github.com/whittle/whittle/internal/kernel/store"
	"github.com/whittle/whittle/internal/kernel/walk"
	"github.com/whittle/whittle/internal/lp/simplex"
)

// A Brancher chooses a variable that the relaxation leaves fractional: the one whose two branches have raised
// the bound most before, per unit of distance (pseudo-costs; Bénichou and others). Until there is a solution
// it dives instead: it rounds up what is nearest to that, Booleans first. Once all are whole,
// it leads the search to that solution. Each new solution costs a pass over the columns.
type Brancher struct {
	lp      *Relaxation
	pseudo  []average // by the side that a branch raises
	overall average
	last    branch // the last decision, until the relaxation has shown what it did

	whole  []store.Lit // what is left to decide of a whole solution, last first
	solves int         // of the relaxation, when it found that one
}

type average struct{ total, count float64 }

func (a *average) add(x float64) { a.total, a.count = a.total+x, a.count+1 }

// A branch raises a side by some distance, from a solution of some cost.
type branch struct {
	side           store.Side
	distance, from float64
}

// NewBrancher returns a brancher that has seen no branch.
func NewBrancher(r *Relaxation) *Brancher {
	return &Brancher{lp: r, pseudo: make([]average, 2*len(r.columnOf))}
}

// Observe learns from the relaxation, which has just been propagated. Rows that cannot be met count as
// a cost just above the ceiling, if there is one.
func (b *Brancher) Observe() {
	r, to := b.lp, b.lp.objective()
	if r.status == simplex.Infeasible {
		to = float64(r.ceiling) + 1
	}
	if b.last.distance > 0 && to <= r.CostMagnitude {
		rise := max(to-b.last.from, 0) / b.last.distance
		b.pseudo[b.last.side].add(rise)
		b.overall.add(rise)
	}
	b.last = branch{}
}

// Choose returns an open literal to decide, if it has one.
func (b *Brancher) Choose() (store.Lit, bool) {
	r, d := b.lp, b.lp.Domains
	if !r.solved {
		return store.Lit{}, false
	}
	if b.solves != r.solves {
		if l, ok := b.fractional(); ok {
			return l, !d.IsTrue(l) && !d.IsFalse(l)
		}
		b.listWhole()
	}
	for ; len(b.whole) > 0; b.whole = b.whole[:len(b.whole)-1] {
		if l := b.whole[len(b.whole)-1]; !d.IsTrue(l) && !d.IsFalse(l) {
			return l, true
		}
	}
	return store.Lit{}, false
}

func (b *Brancher) fractional() (store.Lit, bool) {
	r := b.lp
	usual := (b.overall.total + 1e-6) / (b.overall.count + 1)
	rise := func(side store.Side, distance float64) float64 {
		return (b.pseudo[side].total+usual)/(b.pseudo[side].count+1)*distance + 1e-9
	}
	best, most, dives := branch{}, 0.0, r.ceiling == walk.NoBound
	for j, x := range r.sides {
		if r.bounds[j].lo == r.bounds[j].hi {
			continue
		}
		v := r.simplex.Value(j)
		up := math.Ceil(v) - v
		if up < 1e-5 || up > 1-1e-5 {
			continue
		}
		score := rise(x, up) * rise(x.Neg(), 1-up)
		if dives {
			score = 1 - up
			if r.bounds[j].lo+1 == r.bounds[j].hi {
				score++
			}
		}
		if score > most {
			best, most = branch{x, up, r.objective()}, score
			if up > 0.5 && !dives { // the nearer branch goes first
				best.side, best.distance = x.Neg(), 1-up
			}
		}
	}
	r.Domains.Step(2 * len(r.sides))
	b.last = best
	if most == 0 {
		return store.Lit{}, false
	}
	return store.Lit{Side: best.side, Min: int32(math.Ceil(r.value(best.side)))}, true
}

// listWhole raises the variables to their values, which decides most, and then keeps the cost's terms from rising further.
func (b *Brancher) listWhole() {
	r := b.lp
	b.whole, b.solves = b.whole[:0], r.solves
	for _, t := range r.Cost.Terms {
		if !r.Domains.Fixed(t.Side) {
			b.whole = append(b.whole, store.Lit{Side: t.Side.Neg(), Min: int32(math.Round(r.value(t.Side.Neg())))})
		}
	}
	for j := len(r.sides) - 1; j >= 0; j-- {
		if v := int32(math.Round(r.simplex.Value(j))); v > r.bounds[j].lo {
			b.whole = append(b.whole, store.Lit{Side: r.sides[j], Min: v})
		}
	}
	r.Domains.Read(len(r.sides))
}
