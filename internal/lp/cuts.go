package lp

import (
	"cmp"
	"slices"

	"github.com/bits-and-blooms/bitset"

	"github.com/whittle/whittle/internal/constraint/relax"
	"github.com/whittle/whittle/internal/kernel/engine"
	"github.com/whittle/whittle/internal/kernel/store"
)

// Cuts: rows that every solution meets and the relaxation's does not. The solution
// only guides the choice; each is derived in integers, from the bounds at the root.

func (r *Relaxation) cut() {
	for _, separate := range r.Separators {
		separate(r.shareOf)
	}
	r.cutCliques()
	for i, row := range r.active {
		if r.simplex.Tight(i) && row.Norm > 1 && !r.Closed() {
			r.cutCover(row)
		}
	}
}

// cutCover finds Booleans of a row that cannot all be high, and says that one is low.
// Any other that is as heavy as each of them may stand in for one (Balas).
func (r *Relaxation) cutCover(row *relax.Inequality) {
	d, room := r.Domains, row.Limit
	var items []engine.Term
	for _, t := range row.Terms {
		room -= t.Coef * int64(d.Lower[t.Side])
		if x := (store.View{Side: t.Side}); d.Max(x)-d.Min(x) == 1 {
			items = append(items, t)
		}
	}
	missing := func(t engine.Term) float64 { return float64(d.Lower[t.Side]) + 1 - r.value(t.Side) }
	slices.SortStableFunc(items, func(a, b engine.Term) int {
		return cmp.Or(cmp.Compare(missing(a)/float64(a.Coef), missing(b)/float64(b.Coef)), cmp.Compare(b.Coef, a.Coef))
	})
	var size, heaviest int64
	for ; room >= 0; size++ {
		if int(size) == len(items) {
			return
		}
		room, heaviest = room-items[size].Coef, max(heaviest, items[size].Coef)
	}
	w, excess := r.Draft().Constant(1-size), float64(1-size)
	for i, t := range items {
		if int64(i) < size || t.Coef >= heaviest {
			w.Literal(1, store.Lit{Side: t.Side, Min: d.Lower[t.Side] + 1})
			excess += 1 - missing(t)
		}
	}
	d.Build(len(items))
	if excess > 0.05 {
		r.Add(w)
	}
}

// cutCliques grows, from each fractional Boolean, a set of which any two exclude each
// other, the highest first, and says that at most one is high (Padberg).
func (r *Relaxation) cutCliques() {
	const maxWork = 200_000
	d := r.Domains
	height := func(x store.Side) float64 { return r.value(x) - float64(d.Lower[x]) }
	var covered, adjacent bitset.BitSet
	var seeds []store.Side
	for _, x := range r.sides {
		seeds = append(seeds, x, x.Neg())
	}
	end := d.Work() + maxWork
	for _, seed := range seeds {
		if d.Work() >= end {
			return
		}
		if h := height(seed); h < 0.05 || h > 0.95 || covered.Test(uint(seed)) {
			continue
		}
		clique, total := []store.Side{seed}, height(seed)
		left := slices.DeleteFunc(slices.Clone(r.excludes[seed]), d.Fixed)
		slices.SortStableFunc(left, func(a, b store.Side) int { return cmp.Compare(height(b), height(a)) })
		for len(left) > 0 {
			next := left[0]
			clique, total = append(clique, next), total+height(next)
			adjacent.ClearAll()
			for _, x := range r.excludes[next] {
				adjacent.Set(uint(x))
			}
			d.Read(len(left) + len(r.excludes[next]))
			left = slices.DeleteFunc(left, func(x store.Side) bool { return x == next || !adjacent.Test(uint(x)) })
		}
		if total > 1.05 {
			w := r.Draft().Constant(-1)
			for _, x := range clique {
				covered.Set(uint(x))
				w.Literal(1, store.Lit{Side: x, Min: d.Lower[x] + 1})
			}
			r.Add(w)
		}
	}
}
