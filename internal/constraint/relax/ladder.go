package relax

import (
	"cmp"
	"slices"

	"github.com/bits-and-blooms/bitset"

	"github.com/whittle/whittle/internal/kernel/store"
)

// Literals on an integer, as columns. Each bound that a row names gets a Boolean, and these rungs cut the
// domain into stretches. A stretch's share is the difference of its two rungs, its values' Booleans
// lie within that share, and the integer is the mean of what the shares allow. That is their convex hull.

// A rung is the Boolean for "at least from".
type rung struct {
	from int64
	is   store.Lit
}

const maxRungs = 64 // of a variable

// rungOf finds the place of an open literal on its variable's ladder. The rung is its opposite if the side is negated.
func (r *Rows) rungOf(l store.Lit) (x store.View, from int64, at int, found bool) {
	if l.Side.Negated() {
		l = l.Not()
	}
	x = store.View{Side: l.Side}
	from = r.Domains.Next(x, int64(l.Min)-1)
	at, found = slices.BinarySearchFunc(r.ladders[x.Side], from, func(g rung, from int64) int { return cmp.Compare(g.from, from) })
	return x, from, at, found
}

// boolean returns a Boolean that is true exactly when an open literal is, if there is one or may be.
func (r *Rows) boolean(l store.Lit) (store.Lit, bool) {
	d := r.Domains
	if IsBoolean(d, l) {
		return l, true
	}
	if w := (store.View{Side: l.Side}); d.Encoded(l.Side) {
		switch from := d.Next(w, int64(l.Min)-1); from {
		case d.Max(w):
			return d.Existing(w, from)
		case d.Next(w, d.Min(w)):
			least, exists := d.Existing(w, d.Min(w))
			return least.Not(), exists
		}
	}
	x, _, at, found := r.rungOf(l)
	switch {
	case found && l.Side.Negated():
		return r.ladders[x.Side][at].is.Not(), true
	case found:
		return r.ladders[x.Side][at].is, true
	case r.linked || len(r.ladders[x.Side]) == maxRungs:
		return l, false
	}
	b := r.Engine.AddBoolean(l)
	r.name(l, b)
	return b, true
}

// name makes a rung of a Boolean that is true exactly when an open literal is.
func (r *Rows) name(l, b store.Lit) {
	if l.Side.Negated() {
		b = b.Not()
	}
	if x, from, at, found := r.rungOf(l); !found && len(r.ladders[x.Side]) < maxRungs {
		r.ladders[x.Side] = slices.Insert(r.ladders[x.Side], at, rung{from, b})
	}
}

// Link adds the rows between each variable and its Booleans. After it, no literal gets a new one.
func (r *Rows) Link() {
	r.linked = true
	var used bitset.BitSet
	for _, row := range append(slices.Clip(r.Known), &Inequality{Terms: r.Cost.Terms}) {
		for _, t := range row.Terms {
			used.Set(uint(t.Side.Var()))
		}
	}
	for v := range store.Var(r.Domains.Lower.Vars()) {
		x := store.View{Side: v.Side()}
		if r.Domains.Max(x)-r.Domains.Min(x) <= 1 {
			continue
		}
		if r.Closed() {
			return
		}
		r.link(x, used.Test(uint(v)))
	}
}

// link leaves out the rows on x itself unless it is used.
func (r *Rows) link(x store.View, used bool) {
	d := r.Domains
	var values []rung // each for "equal to"
	for v, is := range d.Booleans(x.Side) {
		values = append(values, rung{v, is})
	}
	complete := int64(len(values)) == d.Size(x.Side)
	if len(values) > maxEncoded {
		values, complete = nil, false
	}
	if len(values)+len(r.ladders[x.Side]) == 0 {
		return
	}
	least := d.Min(x)
	rungs := slices.Concat([]rung{{least, store.True}}, r.ladders[x.Side], []rung{{d.Max(x) + 1, store.False}})
	floor, ceiling := r.Draft().View(-1, x).Constant(least), r.Draft().View(1, x).Constant(-least)
	for i, low := range rungs[:len(rungs)-1] {
		if r.Closed() {
			return
		}
		high := rungs[i+1]
		top := -d.Next(x.Neg(), -high.from)
		if complete {
			top = low.from
		}
		floor.Literal(low.from-least, low.is).Literal(least-low.from, high.is)
		ceiling.Literal(least-top, low.is).Literal(top-least, high.is)
		within, filled := r.Draft().Literal(-1, low.is).Literal(1, high.is), r.Draft().Literal(1, low.is).Literal(-1, high.is)
		for ; len(values) > 0 && values[0].from < high.from; values = values[1:] {
			v := values[0]
			within.Literal(1, v.is)
			filled.Literal(-1, v.is)
			floor.Literal(v.from-low.from, v.is)
			ceiling.Literal(top-v.from, v.is)
		}
		r.Add(within)
		if complete {
			r.Add(filled)
		}
	}
	if used {
		r.Add(floor)
		r.Add(ceiling)
	}
}
