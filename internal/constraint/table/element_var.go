package table

import (
	"math"
	"math/bits"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/constraint/relax"
	"github.com/whittle/whittle/internal/kernel/engine"
	"github.com/whittle/whittle/internal/kernel/store"
	"github.com/whittle/whittle/internal/model/spec"
)

// Element of an array of variables (Van Hentenryck and Carillon). An index goes when its entry cannot
// equal the result, the result keeps only what some entry offers, and once the index is known its entry
// and the result are one. It reasons on bounds, and for a narrow result on values too, a word at a time.
// A change of the result costs O(n). That of an entry costs O(1), unless the result rested on it.
// The result's removals cite every index, so they are explained only on demand.

type elementVar struct {
	array         []store.View
	places        []store.Lit // by index: that it is chosen, or True if no literal says so
	index, result store.View
	sieved        store.Cell // the result's losses, when all entries were last held against it
	reaching      [2]int64   // indices whose entries reached the result's least and its greatest value
	// For a narrow result:
	least    int64   // its least declared value
	offering []int64 // indices whose entries had all its values between them
	isNarrow bool
}

// The notes on what the result has lost. That of a value is removed plus its place, counted from the least.
const (
	raised = iota
	lowered
	removed
)

type elementVarKind spec.ElementVar

func (elementVarKind) Post(g engine.Posting, v []store.View) {
	l := spec.LookupOf(v)
	array, index, result := l.Array, l.Index, l.Result
	d, last, constant := g.Domains, int64(len(array))-1, true
	for i := range d.Within(index, 0, last) {
		constant = constant && d.Fixed(array[i].Side)
	}
	if constant && g.Mapping(index, 0, last, result, func(i int64) (int64, bool) { return d.Min(array[i]), true }) {
		return
	}
	g.Confine(index, 0, last)
	if d.Fixed(result.Side) && postPlaces(g, l) {
		return
	}
	p := &elementVar{array: array, index: index, result: result, sieved: d.NewCell(math.MinInt64), least: d.Min(result)}
	p.isNarrow = d.Max(result)-p.least < engine.Narrow && d.Encode(result.Side)
	if p.isNarrow {
		for i := range d.Within(index, 0, last) {
			g.EncodeIfNarrow(array[i])
		}
	}
	d.Encode(index.Side)
	scope := spec.LookupOf(g.Constraint.Scope())
	setup := g.AddWatching(p, []csp.Var{scope.Index, scope.Result}, engine.OnDomain, engine.Cheap)
	setup.CountsItsWork()
	for i, entry := range array {
		is, exists := d.Existing(index, int64(i))
		if !exists {
			is = store.True
		}
		p.places = append(p.places, is)
		setup.WatchWhile(entry, is, i)
	}
	if g.Guard != store.True {
		g.Check(g.Constraint, g.Guard)
	}
}

// postPlaces says of a constant result that each index needs it in its entry. It reports false if the budget is too low.
func postPlaces(g engine.Posting, l spec.Lookup[store.View]) bool {
	d := g.Domains
	if !d.Spend(min(d.Size(l.Index.Side), int64(len(l.Array))), store.PairBytes+2*store.BoolBytes) {
		return false
	}
	g.EncodeIfNarrow(l.Index)
	for i := range d.Within(l.Index, 0, int64(len(l.Array))-1) {
		g.EncodeIfNarrow(l.Array[i])
		g.Require(d.Equals(l.Index, i).Not(), d.Equals(l.Array[i], d.Min(l.Result)))
	}
	return true
}

// Relax keeps the result between the bounds of the entry that is chosen, and close to it if both are narrow.
func (elementVarKind) Relax(rows *relax.Rows, scope []csp.Var) {
	l := spec.LookupOf(store.ViewsOf(scope))
	rows.Equate(func(w *relax.Draft, sign int64) {
		bound := rows.Domains.Min
		if sign < 0 {
			bound = rows.Domains.Max
		}
		w.Function(sign, l.Index, l.Result, func(i int64) int64 { return bound(l.Array[i]) })
	})
	d := rows.Domains
	for i := range d.Left(l.Index) {
		if rows.Closed() {
			return
		}
		chosen, exists := d.Existing(l.Index, i)
		for _, pair := range [...][2]store.View{{l.Array[i], l.Result}, {l.Result, l.Array[i]}} {
			if excess := d.Max(pair[0]) - d.Min(pair[1]); exists && excess > 0 && (excess <= relax.SmallExcess || d.IsTrue(chosen)) && !d.Fixed(l.Array[i].Side) {
				rows.Add(rows.Draft().View(1, pair[0]).View(-1, pair[1]).Literal(-excess, chosen.Not()))
			}
		}
	}
}

func (p *elementVar) Propagate(s *engine.Context) bool {
	d := s.Domains
	if !d.Fixed(p.index.Side) && !p.sieve(s) {
		return false
	}
	if !d.Fixed(p.index.Side) {
		return p.raise(s, raised) && p.raise(s, lowered) && (!p.isNarrow || p.filterResult(s))
	}
	entry := p.array[d.Min(p.index)]
	return p.follow(s, entry, p.result) && p.follow(s, p.result, entry)
}

// isOpen reports whether the index has i left.
func (p *elementVar) isOpen(d *store.Domains, i int64) bool {
	if is := p.places[i]; is != store.True {
		return !d.IsFalse(is)
	}
	return d.Contains(p.index, i)
}

// sieve removes the indices whose entries cannot equal the result.
func (p *elementVar) sieve(s *engine.Context) bool {
	d := s.Domains
	losses, wanted := d.Losses(p.result.Side), uint64(0)
	if p.isNarrow {
		wanted = d.Bits(p.result, p.least)
	}
	if losses == s.Int(p.sieved) {
		for _, i := range s.Changed() {
			if p.isOpen(d, int64(i)) && !p.sieveOne(s, int64(i), wanted) {
				return false
			}
		}
		return true
	}
	s.SetInt(p.sieved, losses)
	first, last := d.Min(p.index), d.Max(p.index)
	d.Read(int(last - first))
	for i := first; i <= last; i++ {
		if p.isOpen(d, i) && !p.sieveOne(s, i, wanted) {
			return false
		}
	}
	return true
}

// sieveOne removes an index if its entry has no value in common with the result, which has at most the wanted ones if it is narrow.
func (p *elementVar) sieveOne(s *engine.Context, i int64, wanted uint64) bool {
	d, x, r := s.Domains, p.array[i], p.result
	if p.isNarrow && d.Bits(x, p.least)&wanted != 0 {
		return true
	}
	lo, hi := max(d.Min(x), d.Min(r)), min(d.Max(x), d.Max(r))
	switch {
	case d.Max(x) < d.Min(r):
		return s.Remove(p.index, i, s.Since(s.Ceiling(x), d.AtLeast(r, d.Max(x)+1)))
	case d.Min(x) > d.Max(r):
		return s.Remove(p.index, i, s.Since(s.Floor(x), d.AtMost(r, d.Min(x)-1)))
	case d.Fixed(x.Side) || d.Fixed(r.Side):
		if d.Fixed(r.Side) {
			x, r = r, x
		}
		return d.Contains(r, lo) || s.Remove(p.index, i, s.Explained(func() { s.CiteEquals(x, lo); s.Cite(s.Lacks(r, lo)) }))
	}
	return !p.isNarrow || s.Remove(p.index, i, s.Explained(func() {
		s.CiteEither(d.AtLeast(r, lo), d.AtLeast(x, lo))
		s.CiteEither(d.AtMost(r, hi), d.AtMost(x, hi))
		for v := lo; v <= hi; v++ {
			if d.Contains(r, v) {
				s.Cite(s.Lacks(x, v))
			} else {
				s.Cite(s.Lacks(r, v))
			}
		}
	}))
}

// towards returns the view whose lower bound a note is about.
func towards(x store.View, note int32) store.View {
	if note == lowered {
		return x.Neg()
	}
	return x
}

// raise gives the result a bound that all the entries left have.
func (p *elementVar) raise(s *engine.Context, note int32) bool {
	d, r, at := s.Domains, towards(p.result, note), &p.reaching[note]
	floor := d.Min(r)
	if p.isOpen(d, *at) && d.Min(towards(p.array[*at], note)) <= floor {
		return true
	}
	first, last := d.Min(p.index), d.Max(p.index)
	least, i := int64(math.MaxInt64), min(max(*at, first), last)
	for left := last - first; left >= 0 && least > floor; left-- {
		i++
		if i > last {
			i = first
		}
		d.Read(1)
		if !p.isOpen(d, i) {
			continue
		}
		if own := d.Min(towards(p.array[i], note)); own < least {
			least, *at = own, i
		}
	}
	return least <= floor || s.SetNoted(d.AtLeast(r, min(least, d.Max(r)+1)), note)
}

// filterResult removes the values that no entry offers.
func (p *elementVar) filterResult(s *engine.Context) bool {
	d := s.Domains
	lacking := d.Bits(p.result, p.least)
	d.Read(len(p.offering))
	kept := p.offering[:0]
	offer := func(i int64) {
		if own := d.Bits(p.array[i], p.least) & lacking; own != 0 {
			lacking, kept = lacking&^own, append(kept, i)
		}
	}
	for _, i := range p.offering {
		if p.isOpen(d, i) {
			offer(i)
		}
	}
	for i, last := d.Min(p.index), d.Max(p.index); i <= last && lacking != 0; i++ {
		d.Read(1)
		if p.isOpen(d, i) {
			offer(i)
		}
	}
	for p.offering = kept; lacking != 0; lacking &= lacking - 1 {
		v := bits.TrailingZeros64(lacking)
		if !s.SetNoted(s.Lacks(p.result, p.least+int64(v)), removed+int32(v)) {
			return false
		}
	}
	return true
}

// Explain implements [engine.Explainer]. It cites for each index that it is gone, or else what holds of its entry.
func (p *elementVar) Explain(d *store.Domains, note int32, position int, need store.Lit, out []store.Lit) []store.Lit {
	holds := func(x store.View) (store.Lit, bool) { return d.LackedBefore(x, p.least+int64(note-removed), position) }
	if note < removed {
		r := towards(p.result, note)
		bound := int64(need.Min) + int64(r.Offset)
		if need == store.False {
			bound = d.MaxBefore(r, position) + 1
			out = append(out, d.AtMost(r, bound-1))
		}
		holds = func(x store.View) (store.Lit, bool) {
			l := d.AtLeast(towards(x, note), bound)
			return l, d.WasTrue(l, position)
		}
	}
	first, last := d.MinBefore(p.index, position), d.MaxBefore(p.index, position)
	d.Read(int(last - first))
	out = append(out, d.AtLeast(p.index, first), d.AtMost(p.index, last))
	for i := first; i <= last; i++ {
		l, ok := holds(p.array[i])
		if ok && d.Facts[l.Side] >= l.Min {
			out = append(out, l)
		} else if gone, isGone := d.LackedBefore(p.index, i, position); isGone {
			out = append(out, gone)
		} else {
			out = append(out, l)
		}
	}
	return out
}

// follow removes from x what y lacks, now that the index makes them equal.
func (p *elementVar) follow(s *engine.Context, x, y store.View) bool {
	d := s.Domains
	chosenAnd := func(l store.Lit) engine.Reason {
		return s.Explained(func() { s.CiteEquals(p.index, d.Min(p.index)); s.Cite(l) })
	}
	if d.Min(y) > d.Min(x) && !s.Set(d.AtLeast(x, d.Min(y)), chosenAnd(s.Floor(y))) ||
		d.Max(y) < d.Max(x) && !s.Set(d.AtMost(x, d.Max(y)), chosenAnd(s.Ceiling(y))) {
		return false
	}
	if !p.isNarrow {
		return true
	}
	for extra := d.Bits(x, p.least) &^ d.Bits(y, p.least); extra != 0; extra &= extra - 1 {
		if v := p.least + int64(bits.TrailingZeros64(extra)); !s.Remove(x, v, chosenAnd(s.Lacks(y, v))) {
			return false
		}
	}
	return true
}

// Laws implements [engine.Linearisable].
func (p *elementVar) Laws(d *store.Domains) []engine.Law {
	first, last := d.Min(p.index), d.Max(p.index)
	if first < 0 || last >= int64(len(p.array)) {
		return nil // the clauses that confine the index have yet to run
	}
	given := []store.Lit{d.AtLeast(p.index, first), d.AtMost(p.index, last)}
	for _, removed := range d.Holes(p.index) {
		given = append(given, removed)
	}
	var entries []store.View
	for i := range d.Left(p.index) {
		entries = append(entries, p.array[i])
	}
	r := p.result
	laws := []engine.Law{engine.NoLess(r, entries, given...), engine.NoLess(r.Neg(), store.Negated(entries), given...)}
	if x := entries[0]; len(entries) == 1 {
		laws = append(laws, engine.Scaled(1, x, 1, r, 0, given...), engine.Scaled(1, x.Neg(), 1, r.Neg(), 0, given...))
	}
	return laws
}
