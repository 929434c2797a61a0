// Package relax collects the linear rows that a compiled model implies, in exact integers.
// The families of constraints write them, and package lp solves them.
package relax

import (
	"cmp"
	"slices"
	"sync/atomic"

	"github.com/whittle/whittle/internal/base/cancel"
	"github.com/whittle/whittle/internal/base/memo"
	"github.com/whittle/whittle/internal/kernel/engine"
	"github.com/whittle/whittle/internal/kernel/store"
)

// An Inequality is Terms ≤ Limit. An equation is one whose opposite holds too.
type Inequality struct {
	Terms     []engine.Term
	Limit     int64
	Magnitude float64 // bounds every partial sum
	Norm      float64 // the largest coefficient
	Equation  bool
	Active    bool // it is in the simplex, and may not change
}

const (
	// MaxMagnitude keeps sums of rows within 64 bits.
	MaxMagnitude = 1 << 61
	// Noise is how far from a whole number the values of a [Solution] may be by rounding alone.
	Noise = 1e-6
	// SmallExcess is the most by which a guarded row of a few terms may be broken, and still be worth relaxing.
	SmallExcess = 4

	maxEntries = 1 << 21 // in all the rows
)

// Rows are what is known of a model. They are written at the root, and hold for its bounds.
type Rows struct {
	Engine  *engine.Engine
	Domains *store.Domains
	Shared  memo.Memo

	Cost          engine.Expr
	CostMagnitude float64 // bounds every partial sum of the cost
	Known         []*Inequality
	Separators    []func(Solution)

	stop    *atomic.Bool
	entries int
	aliases map[store.Side]store.View
	ladders map[store.Side][]rung // by positive side, the lowest first
	linked  bool
	byHash  map[int64]*Inequality
}

// A Solution tells how far, from 0 to 1, the relaxation has x = v, if there is a literal for that.
type Solution func(x store.View, v int64) (is store.Lit, share float64, known bool)

// New starts with no rows, for an engine at its root. Once stop is set, it takes no more.
func New(e *engine.Engine, cost engine.Expr, stop *atomic.Bool) *Rows {
	r := &Rows{Engine: e, Domains: e.Domains, stop: stop, aliases: map[store.Side]store.View{}, ladders: map[store.Side][]rung{}, byHash: map[int64]*Inequality{}}
	r.findAliases()
	w := r.Draft().Constant(cost.Constant)
	for _, t := range cost.Terms {
		w.View(t.Coef, store.View{Side: t.Side})
	}
	r.Cost, r.CostMagnitude = w.sum.Merged(), w.size
	return r
}

// Separate has a function called whenever cuts are wanted. It adds rows that a solution breaks.
func (r *Rows) Separate(separator func(Solution)) { r.Separators = append(r.Separators, separator) }

// Closed reports whether to look for no more rows. Any part of them is a relaxation too.
func (r *Rows) Closed() bool { return r.entries > maxEntries || cancel.Stopped(r.stop) }

// Add keeps a draft as a row that may become active, unless it is inexact or always holds.
func (r *Rows) Add(w *Draft) {
	if w.failed || w.size > MaxMagnitude || r.Closed() {
		return
	}
	sum := w.sum.Merged()
	row := &Inequality{Terms: sum.Terms, Limit: -sum.Constant, Magnitude: w.size}
	excess := r.excess(row)
	if excess <= 0 || len(sum.Terms) < 2 {
		return
	}
	// One step down from its greatest value already meets the row, so a term can do with the excess for its coefficient.
	for i, t := range row.Terms {
		if t.Coef > excess {
			row.Terms[i].Coef, row.Limit = excess, row.Limit-(t.Coef-excess)*int64(r.Domains.Lower.Upper(t.Side))
		}
		row.Norm = max(row.Norm, float64(row.Terms[i].Coef))
	}
	slices.SortFunc(row.Terms, func(a, b engine.Term) int { return cmp.Compare(a.Side, b.Side) })
	key := row.hash()
	if opposite := r.byHash[-key]; opposite != nil && !opposite.Active && row.opposes(opposite) {
		opposite.Equation = true
	} else if same := r.byHash[key]; same == nil || same.Limit != row.Limit || !slices.Equal(same.Terms, row.Terms) {
		r.Known, r.entries, r.byHash[key] = append(r.Known, row), r.entries+len(row.Terms), row
		r.Domains.Build(len(row.Terms))
	}
}

// Forget drops the unwanted rows among the known ones from a position on. They may be added again.
func (r *Rows) Forget(from int, unwanted func(*Inequality) bool) {
	kept := r.Known[:from]
	for _, row := range r.Known[from:] {
		if !unwanted(row) {
			kept = append(kept, row)
			continue
		}
		r.entries -= len(row.Terms)
		delete(r.byHash, row.hash())
	}
	r.Known = kept
}

// Simplify takes the variables that are fixed at the root out of the cost and the rows, and
// forgets the rows that have nothing left to say. The search is at its root.
func (r *Rows) Simplify() {
	r.Cost.Terms, r.Cost.Constant = r.open(r.Cost.Terms, r.Cost.Constant)
	r.entries = 0
	clear(r.byHash)
	r.Known = slices.DeleteFunc(r.Known, func(row *Inequality) bool {
		terms, constant := r.open(row.Terms, -row.Limit)
		row.Terms, row.Limit = terms, -constant
		if len(terms) == 0 || !row.Equation && r.excess(row) <= 0 {
			return true
		}
		r.entries, r.byHash[row.hash()] = r.entries+len(terms), row
		return false
	})
	r.Domains.Build(len(r.Known))
}

// open moves the terms that are fixed into a constant.
func (r *Rows) open(terms []engine.Term, constant int64) ([]engine.Term, int64) {
	r.Domains.Read(len(terms))
	kept := terms[:0]
	for _, t := range terms {
		if r.Domains.Fixed(t.Side) {
			constant += t.Coef * int64(r.Domains.Lower[t.Side])
		} else {
			kept = append(kept, t)
		}
	}
	return kept, constant
}

// excess returns by how much a row could be broken.
func (r *Rows) excess(row *Inequality) int64 {
	greatest := int64(0)
	for _, t := range row.Terms {
		greatest += t.Coef * int64(r.Domains.Lower.Upper(t.Side))
	}
	return greatest - row.Limit
}

// hash is negated when the row is.
func (row *Inequality) hash() int64 {
	h := row.Limit
	for _, t := range row.Terms {
		h = h*0x1e3779b97f4a7c15 + t.Coef*t.Side.Sign()*int64(t.Side.Var()+1)
	}
	return h
}

func (row *Inequality) opposes(other *Inequality) bool {
	return row.Limit == -other.Limit && slices.EqualFunc(row.Terms, other.Terms, func(a, b engine.Term) bool { return a.Coef == b.Coef && a.Side == b.Side.Neg() })
}

// Equate adds both halves of an equation, given as terms·sign ≤ 0.
func (r *Rows) Equate(write func(w *Draft, sign int64)) {
	for _, sign := range [...]int64{1, -1} {
		w := r.Draft()
		write(w, sign)
		r.Add(w)
	}
}

// Unalias returns the view that stands for a side in every row.
func (r *Rows) Unalias(x store.Side) store.View {
	if same, ok := r.aliases[x]; ok {
		return same
	}
	return store.View{Side: x}
}

// findAliases lets one column serve two Booleans that imply each other, as a variable that
// names x = v and the engine's own literal for it do. A Boolean that names a bound becomes its rung.
func (r *Rows) findAliases() {
	d, implies := r.Domains, map[[2]store.Lit]bool{}
	isFlag := func(l store.Lit) bool { return IsBoolean(d, l) && max(l.Min, -l.Min) <= 1 }
	isOpen := func(l store.Lit) bool { return !d.IsTrue(l) && !d.IsFalse(l) }
	for a, b := range r.Engine.Implications {
		_, chained := r.aliases[b.Side]
		switch {
		case r.Closed():
			return
		case !isOpen(a) || !isOpen(b) || !isFlag(a) && !isFlag(b):
		case a.Side < b.Side: // the sides come in rising order
			implies[[2]store.Lit{a, b}] = true
		case !implies[[2]store.Lit{b, a}]:
		case !IsBoolean(d, a):
			r.name(a, b)
		case !IsBoolean(d, b):
			r.name(b, a)
		case isFlag(a) && isFlag(b) && !chained:
			same := store.View{Side: b.Side, Offset: a.Min - b.Min}
			r.aliases[a.Side], r.aliases[a.Side.Neg()] = same, same.Neg()
		}
	}
}
