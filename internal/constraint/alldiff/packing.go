package alldiff

import (
	"cmp"
	"iter"
	"slices"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/kernel/engine"
	"github.com/whittle/whittle/internal/kernel/store"
	"github.com/whittle/whittle/internal/model/spec"
)

// Bin packing is counting with sizes. A row for each bin and one for the total give the basic
// rules of Shaw's propagator. His test by Martello and Toth's lower bound, which sees that
// large items cannot share, stands by, and costs O(n log n) a run.

// maxPackingLiterals is the most pairs of an item and a bin that get a literal.
const maxPackingLiterals = 1 << 15

// holdOverflow is a variable so that tests can have the bound run at every node.
var holdOverflow = func(g engine.Posting, p engine.Standby) {
	const failures = 16
	g.Standby(p, failures)
}

type packingKind spec.BinPacking

func (k packingKind) Post(g engine.Posting, _ []store.View) {
	p := spec.BinPacking(k)
	d, vars := g.Domains, spec.PackingOf(p, g.Constraint.Scope())
	state := packing{Packing: spec.PackingOf(p, store.ViewsOf(g.Constraint.Scope())), sizes: p.Sizes, packed: make([]int64, len(vars.Loads))}
	bins, total, literals := int64(len(vars.Loads)), int64(0), int64(0)
	for item, x := range state.Bins {
		g.Confine(x, 0, bins-1)
		total, literals = total+int64(p.Sizes[item]), literals+min(d.Size(x.Side), bins)
	}
	g.Linear(engine.NewSum(d, vars.Loads, spec.Linear{Coefs: slices.Repeat([]int64{1}, len(vars.Loads)), Op: spec.Eq, Constant: total}), g.Guard)
	holdOverflow(g, &overflow{packing: state})
	if literals > maxPackingLiterals || !d.Affords(literals, store.BoolBytes+2*store.MemberBytes) || !d.Spend(literals, 2*store.MemberBytes) {
		g.Add(&fitting{state}, engine.OnBounds, engine.Costly)
		return
	}
	for _, x := range state.Bins {
		if d.Size(x.Side) <= 2*bins {
			d.Encode(x.Side)
		}
	}
	for bin, load := range state.Loads {
		var lits []store.Lit
		var sizes []int
		for item, x := range state.Bins {
			if p.Sizes[item] > 0 && d.Contains(x, int64(bin)) {
				lits, sizes = append(lits, d.Equals(x, int64(bin))), append(sizes, p.Sizes[item])
			}
		}
		addUpTrue(g, lits, sizes, load)
	}
}

// Decompose has each load follow the items, so that a move which overfills a bin goes on to take an item out.
func (k packingKind) Decompose(c csp.Constraint) iter.Seq[csp.Constraint] {
	scope := spec.PackingOf(spec.BinPacking(k), c.Scope())
	bins := csp.Range(0, len(scope.Loads)-1)
	return func(yield func(csp.Constraint) bool) {
		for _, x := range scope.Bins {
			if d := x.Domain(); d.Intersect(bins).Size() < d.Size() && !yield(csp.In(x, bins)) {
				return
			}
		}
		for bin, total := range scope.Loads {
			if !yield(load(c, scope.Bins, spec.Load{Value: bin, Weights: k.Sizes}, total)) {
				return
			}
		}
	}
}

type packing struct {
	spec.Packing[store.View]
	sizes  []int
	packed []int64 // by bin: the sizes of the items that are fixed there
}

func (p *packing) weigh(d *store.Domains) {
	clear(p.packed)
	for item, x := range p.Bins {
		if d.Fixed(x.Side) {
			p.packed[d.Min(x)] += int64(p.sizes[item])
		}
	}
}

// citeItems cites the items that are fixed in some bins.
func (p *packing) citeItems(s *engine.Context, from, to int64) {
	for _, x := range p.Bins {
		if bin := s.Domains.Min(x); s.Domains.Fixed(x.Side) && from <= bin && bin <= to {
			s.CiteEquals(x, bin)
		}
	}
	s.Domains.Step(len(p.Bins))
}

// fitting is the light form. A load is at least what is packed, which the total makes exact
// at the end.
type fitting struct{ packing }

func (p *fitting) Propagate(s *engine.Context) bool {
	d := s.Domains
	p.weigh(d)
	for bin, load := range p.Loads {
		if p.packed[bin] > d.Min(load) && !s.Set(d.AtLeast(load, p.packed[bin]), s.Explained(func() { p.citeItems(s, int64(bin), int64(bin)) })) {
			return false
		}
	}
	return p.closeUnreached(s) && p.skipFull(s)
}

// closeUnreached empties the bins past the last that an item can go into.
func (p *fitting) closeUnreached(s *engine.Context) bool {
	d, last := s.Domains, int64(-1)
	for _, x := range p.Bins {
		last = max(last, d.Max(x))
	}
	var why engine.Reason
	for _, load := range p.Loads[last+1:] {
		if d.Max(load) > 0 && why == (engine.Reason{}) {
			why = s.Explained(func() {
				for _, x := range p.Bins {
					s.Cite(d.AtMost(x, last))
				}
			})
		}
		if !s.Set(d.AtMost(load, 0), why) {
			return false
		}
	}
	return true
}

// skipFull moves the least bins of the next few items past those that have no room.
func (p *fitting) skipFull(s *engine.Context) bool {
	const nextFew = 4
	d := s.Domains
	open := 0
	for item, x := range p.Bins {
		if d.Fixed(x.Side) {
			continue
		}
		open++
		if open > nextFew && d.Lower[x.Side] == d.Facts[x.Side] {
			continue
		}
		least, bin := d.Min(x), d.Min(x)
		for bin <= d.Max(x) && p.packed[bin]+int64(p.sizes[item]) > d.Max(p.Loads[bin]) {
			bin++
		}
		why := func() {
			s.Cite(s.Floor(x))
			p.citeItems(s, least, bin-1)
			for _, load := range p.Loads[least:bin] {
				s.Cite(s.Ceiling(load))
			}
		}
		if bin > least && !s.Set(d.AtLeast(x, bin), s.Explained(why)) {
			return false
		}
	}
	return true
}

// overflow fails if the open items need more bins than there are. What a bin
// holds already, or lacks of the largest capacity, counts as one more item.
type overflow struct {
	packing
	items []int64
}

func (p *overflow) Prepare() {}

func (p *overflow) Propagate(s *engine.Context) bool {
	d := s.Domains
	if !s.Guarded() {
		return true
	}
	p.weigh(d)
	var capacity int64
	for _, load := range p.Loads {
		capacity = max(capacity, d.Max(load))
	}
	p.items = p.items[:0]
	for bin, load := range p.Loads {
		p.items = append(p.items, p.packed[bin]+capacity-d.Max(load))
	}
	for item, x := range p.Bins {
		if !d.Fixed(x.Side) {
			p.items = append(p.items, int64(p.sizes[item]))
		}
	}
	slices.SortFunc(p.items, func(a, b int64) int { return cmp.Compare(b, a) })
	d.Change(len(p.items))
	return !needMore(p.items, capacity, int64(len(p.Loads))) || s.Fail(s.Explained(func() {
		p.citeItems(s, 0, int64(len(p.Loads)))
		for _, load := range p.Loads {
			s.Cite(s.Ceiling(load))
		}
	}))
}

// needMore reports whether sizes, the largest first, cannot fit in so many bins. Each that is over half
// the capacity has a bin to itself. For each smaller size, those at least as large must fit in the other
// bins, and in the gaps that are wide enough for it.
func needMore(sizes []int64, capacity, bins int64) bool {
	large := 0
	for large < len(sizes) && 2*sizes[large] > capacity {
		large++
	}
	room, gaps := (bins-int64(large))*capacity, large
	for _, size := range sizes[large:] {
		for ; gaps > 0 && capacity-sizes[gaps-1] >= size; gaps-- {
			room += capacity - sizes[gaps-1]
		}
		room -= size
		if room < 0 {
			return true
		}
	}
	return int64(large) > bins
}
