package table

import (
	"math"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/constraint/relax"
	"github.com/whittle/whittle/internal/kernel/engine"
	"github.com/whittle/whittle/internal/kernel/store"
	"github.com/whittle/whittle/internal/model/spec"
)

// Element (Van Hentenryck and Carillon). An index goes when its entry cannot
// equal the result, the result keeps only what some entry offers, and once the
// index is known its entry and the result are one. An array of constants becomes
// clauses, as does a constant result. An array of variables is read in O(n) a call, on bounds; for a narrow
// result also value by value, starting from the supports found last time.

type elementKind spec.Element

func (k elementKind) Post(g engine.Posting, v []store.View) {
	values, index, result := k.Values, v[0], v[1]
	if k.ByBounds {
		postByBounds(g, values, index, result)
		return
	}
	if g.Mapping(index, 0, int64(len(values))-1, result, func(i int64) (int64, bool) { return int64(values[i]), true }) {
		return
	}
	g.Confine(index, 0, int64(len(values))-1)
	g.Add(&lookup{values, index, result}, engine.OnBounds, engine.Costly)
}

func (k elementKind) Relax(rows *relax.Rows, scope []csp.Var) {
	l := spec.LookupOf(store.ViewsOf(scope))
	rows.Equate(func(w *relax.Draft, sign int64) {
		w.Function(sign, l.Index, l.Result, func(i int64) int64 { return int64(k.Values[i]) })
	})
}

type elementVar struct {
	array         []store.View
	index, result store.View
	// For a long array: indices whose entries reached the result's bounds.
	low, high int64
	// For a narrow result:
	least   int64   // its least declared value
	shared  []int64 // by index: a value that the entry had in common with the result
	offered []int64 // by value, from least: an index whose entry had it
}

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
	p := &elementVar{array: array, index: index, result: result, least: d.Min(result)}
	if width := d.Max(result) - p.least + 1; width <= engine.Narrow && d.Size(result.Side) > 1 {
		p.shared, p.offered = make([]int64, len(array)), make([]int64, width)
		for i := range d.Within(index, 0, last) {
			g.EncodeIfNarrow(array[i])
		}
		d.Encode(result.Side)
	}
	d.Encode(index.Side)
	scope := spec.LookupOf(g.Constraint.Scope())
	setup := g.AddWatching(p, []csp.Var{scope.Index, scope.Result}, engine.OnDomain, engine.Cheap)
	for i, entry := range array {
		is, exists := d.Existing(index, int64(i))
		if !exists {
			is = store.True
		}
		setup.WatchWhile(entry, is)
	}
	if g.Guard != store.True {
		g.Check(g.Constraint, g.Guard)
	}
	p.postBlocks(g)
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
	if !d.Fixed(p.index.Side) && !p.boundsSupported(d) {
		lo, hi, ok := p.sieve(s, 0, int64(len(p.array))-1)
		if !ok || !d.Fixed(p.index.Side) && (!p.raiseResult(s, lo, false) || !p.raiseResult(s, -hi, true)) {
			return false
		}
	}
	if !d.Fixed(p.index.Side) {
		return p.shared == nil || p.filterResult(s)
	}
	entry := p.array[d.Min(p.index)]
	return p.follow(s, entry, p.result) && p.follow(s, p.result, entry)
}

// sieve removes the indices in first..last whose entries cannot equal the result, and returns the bounds of the others.
func (p *elementVar) sieve(s *engine.Context, first, last int64) (lo, hi int64, ok bool) {
	d := s.Domains
	lo, hi = math.MaxInt32, -math.MaxInt32
	for i := range d.Within(p.index, first, last) {
		if why, apart := p.apart(s, i); !apart {
			lo, hi = min(lo, d.Min(p.array[i])), max(hi, d.Max(p.array[i]))
		} else if !s.Remove(p.index, i, why) {
			return lo, hi, false
		}
	}
	return lo, hi, true
}

// apart reports whether entry i has no value in common with the result, and why.
func (p *elementVar) apart(s *engine.Context, i int64) (engine.Reason, bool) {
	d, x, r := s.Domains, p.array[i], p.result
	lo, hi := max(d.Min(x), d.Min(r)), min(d.Max(x), d.Max(r))
	switch {
	case d.Max(x) < d.Min(r):
		return s.Since(s.Ceiling(x), d.AtLeast(r, d.Max(x)+1)), true
	case d.Min(x) > d.Max(r):
		return s.Since(s.Floor(x), d.AtMost(r, d.Min(x)-1)), true
	case d.Fixed(x.Side) || d.Fixed(r.Side):
		if d.Fixed(r.Side) {
			x, r = r, x
		}
		if d.Contains(r, lo) {
			return engine.Reason{}, false
		}
		return s.Explained(func() { s.CiteEquals(x, lo); s.Cite(s.Lacks(r, lo)) }), true
	case p.shared == nil || d.Contains(x, p.shared[i]) && d.Contains(r, p.shared[i]):
		return engine.Reason{}, false
	}
	for v := lo; v <= hi; v++ {
		if d.Contains(x, v) && d.Contains(r, v) {
			p.shared[i] = v
			return engine.Reason{}, false
		}
	}
	return s.Explained(func() {
		s.CiteEither(d.AtLeast(r, lo), d.AtLeast(x, lo))
		s.CiteEither(d.AtMost(r, hi), d.AtMost(x, hi))
		for v := lo; v <= hi; v++ {
			if d.Contains(r, v) {
				s.Cite(s.Lacks(x, v))
			} else {
				s.Cite(s.Lacks(r, v))
			}
		}
	}), true
}

// raiseResult gives the result a bound that all the entries left have: from
// below, or else on their negations.
func (p *elementVar) raiseResult(s *engine.Context, bound int64, negated bool) bool {
	d := s.Domains
	beyond := func(w store.View) store.Lit {
		if negated {
			w = w.Neg()
		}
		return d.AtLeast(w, bound)
	}
	return d.IsTrue(beyond(p.result)) || s.Set(beyond(p.result), s.Explained(func() {
		p.citeEntries(s, func(x store.View) (store.Lit, bool) { return beyond(x), d.IsTrue(beyond(x)) })
	}))
}

// citeEntries cites for each index that it is gone, or else what holds of its entry.
func (p *elementVar) citeEntries(s *engine.Context, holds func(store.View) (store.Lit, bool)) {
	d := s.Domains
	s.Cite(s.Floor(p.index))
	s.Cite(s.Ceiling(p.index))
	for i := d.Min(p.index); i <= d.Max(p.index); i++ {
		if l, ok := holds(p.array[i]); ok && (s.IsFact(l) || d.Contains(p.index, i)) {
			s.Cite(l)
		} else {
			s.Cite(s.Lacks(p.index, i))
		}
	}
}

func (p *elementVar) filterResult(s *engine.Context) bool {
	d := s.Domains
	for v := range d.Left(p.result) {
		last := &p.offered[v-p.least]
		if d.Contains(p.index, *last) && d.Contains(p.array[*last], v) || p.seek(d, last, func(x store.View) bool { return d.Contains(x, v) }) {
			continue
		}
		if !s.Remove(p.result, v, s.Explained(func() {
			p.citeEntries(s, func(x store.View) (store.Lit, bool) {
				if d.Contains(x, v) {
					return store.False, false
				}
				return s.Lacks(x, v), true
			})
		})) {
			return false
		}
	}
	return true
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
	if p.shared != nil {
		for v := range d.Left(x) {
			if !d.Contains(y, v) && !s.Remove(x, v, chosenAnd(s.Lacks(y, v))) {
				return false
			}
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

// seek moves an index on, round the end if need be, to one that is left and whose entry fits.
func (p *elementVar) seek(d *store.Domains, at *int64, fits func(store.View) bool) bool {
	for _, part := range [...][2]int64{{*at, int64(len(p.array)) - 1}, {0, *at - 1}} {
		for i := range d.Within(p.index, part[0], part[1]) {
			if fits(p.array[i]) {
				*at = i
				return true
			}
		}
	}
	return false
}
