package lp

import (
	"cmp"
	"slices"

	"github.com/bits-and-blooms/bitset"

	"github.com/whittle/whittle/internal/kernel/engine"
	"github.com/whittle/whittle/internal/kernel/store"
)

// Cuts: rows that every solution meets and the relaxation's does not. The solution
// only guides the choice; each is derived in integers, from the bounds at the root.

func (r *Relaxation) cut() {
	for _, next := range r.circuits {
		r.cutSubtours(next)
	}
	for i := range r.fleets {
		r.cutCapacities(&r.fleets[i])
	}
	r.cutCliques()
	for i, row := range r.active {
		if r.simplex.rows[i].slack.place < 0 && row.norm > 1 {
			r.cutCover(row)
		}
	}
}

// cutSubtours says of each piece of the solution's graph that some arc must leave it
// (Dantzig, Fulkerson and Johnson). The pieces are those met while joining nodes by
// their heaviest arcs first.
func (r *Relaxation) cutSubtours(next []store.View) {
	type arc struct {
		from, to int
		is       store.Lit
		flow     float64
	}
	var arcs, used []arc
	for from, x := range next {
		for to := range r.domains.Left(x) {
			is, exists := r.domains.Existing(x, to)
			if !exists || int(is.Side.Var()) >= len(r.columnOf) {
				return
			}
			a := arc{from, int(to), is, min(max(r.aliasedValue(is.Side)-float64(is.Min-1), 0), 1)}
			arcs = append(arcs, a)
			if a.flow > feasible {
				used = append(used, a)
			}
		}
	}
	slices.SortStableFunc(used, func(a, b arc) int { return cmp.Compare(b.flow, a.flow) })
	piece := make([]int, len(next))
	for node := range piece {
		piece[node] = node
	}
	for _, join := range used {
		into, old := piece[join.from], piece[join.to]
		if into == old || r.closed() {
			continue
		}
		size, outflow := 0, 0.0
		for node := range piece {
			if piece[node] == old || piece[node] == into {
				piece[node], size = into, size+1
			}
		}
		leaves := func(a arc) bool { return piece[a.from] == into && piece[a.to] != into }
		for _, a := range used {
			if leaves(a) {
				outflow += a.flow
			}
		}
		r.domains.Read(len(used))
		if size < len(next) && outflow < 0.95 {
			w := r.draft().constant(1)
			for _, a := range arcs {
				if leaves(a) {
					w.literal(-1, a.is)
				}
			}
			r.add(w)
			r.domains.Change(len(arcs))
		}
	}
}

// cutCover finds Booleans of a row that cannot all be high, and says that one is low.
// Any other that is as heavy as each of them may stand in for one (Balas).
func (r *Relaxation) cutCover(row *inequality) {
	d, room := r.domains, row.limit
	var items []engine.Term
	for _, t := range row.terms {
		room -= t.Coef * int64(d.Lower[t.Side])
		if x := (store.View{Side: t.Side}); d.Max(x)-d.Min(x) == 1 {
			items = append(items, t)
		}
	}
	missing := func(t engine.Term) float64 { return float64(d.Lower[t.Side]) + 1 - r.Value(t.Side) }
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
	w, excess := r.draft().constant(1-size), float64(1-size)
	for i, t := range items {
		if int64(i) < size || t.Coef >= heaviest {
			w.literal(1, store.Lit{Side: t.Side, Min: d.Lower[t.Side] + 1})
			excess += 1 - missing(t)
		}
	}
	d.Build(len(items))
	if excess > 0.05 {
		r.add(w)
	}
}

// cutCliques grows, from each fractional Boolean, a set of which any two exclude each
// other, the highest first, and says that at most one is high (Padberg).
func (r *Relaxation) cutCliques() {
	const maxWork = 200_000
	d := r.domains
	height := func(x store.Side) float64 { return r.Value(x) - float64(d.Lower[x]) }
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
			w := r.draft().constant(-1)
			for _, x := range clique {
				covered.Set(uint(x))
				w.literal(1, store.Lit{Side: x, Min: d.Lower[x] + 1})
			}
			r.add(w)
		}
	}
}
