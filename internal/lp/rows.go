package lp

import (
	"cmp"
	"math"
	"slices"

	"github.com/bits-and-blooms/bitset"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/base/cancel"
	"github.com/whittle/whittle/internal/constraint/schedule"
	"github.com/whittle/whittle/internal/kernel/engine"
	"github.com/whittle/whittle/internal/kernel/store"
	"github.com/whittle/whittle/internal/model/spec"
)

// The linear rows that a compiled model implies. A literal is linear if its
// variable has two neighbouring values at the root, as every Boolean does.

// An inequality is terms ≤ limit, in exact integers. An equation is one whose opposite holds too.
type inequality struct {
	terms            []engine.Term
	limit            int64
	magnitude        float64 // bounds every partial sum
	norm             float64 // the largest coefficient, by which the simplex's row is divided
	active, equation bool
}

const (
	maxMagnitude = 1 << 61
	maxEntries   = 1 << 21 // in all the rows
	maxEncoded   = 512     // values of a variable
)

// A draft is an inequality being written.
type draft struct {
	domains *store.Domains
	aliases map[store.Side]store.View
	sum     engine.Expr // ≤ 0
	size    float64
	failed  bool
}

func (r *Relaxation) draft() *draft { return &draft{domains: r.domains, aliases: r.aliases} }

func (w *draft) constant(k int64) *draft {
	w.sum.Constant, w.size = w.sum.Constant+k, w.size+math.Abs(float64(k))
	return w
}

func (w *draft) view(coef int64, x store.View) *draft {
	if same, ok := w.aliases[x.Side]; ok {
		x = store.View{Side: same.Side, Offset: same.Offset + x.Offset}
	}
	lo, hi := float64(w.domains.Lower[x.Side]), -float64(w.domains.Lower[x.Side.Neg()])
	w.size += math.Abs(float64(coef)) * (max(-lo, hi, 1) + math.Abs(float64(x.Offset)))
	if lo == hi {
		w.sum.Constant += coef * w.domains.Min(x)
	} else {
		w.sum.Constant, w.sum.Terms = w.sum.Constant+coef*int64(x.Offset), append(w.sum.Terms, engine.Term{Coef: coef, Side: x.Side})
	}
	return w
}

func isBoolean(d *store.Domains, l store.Lit) bool {
	return d.Lower[l.Side] == l.Min-1 && d.Lower[l.Side.Neg()] == -l.Min
}

func (w *draft) literal(coef int64, l store.Lit) *draft {
	switch d := w.domains; {
	case d.IsTrue(l):
		return w.constant(coef)
	case d.IsFalse(l):
		return w
	case !isBoolean(d, l):
		w.failed = true
		return w
	}
	return w.view(coef, store.View{Side: l.Side, Offset: 1 - l.Min})
}

// closed reports whether to look for no more rows. Any part of them is a relaxation too.
func (r *Relaxation) closed() bool { return r.entries > maxEntries || cancel.Stopped(r.stop) }

// add keeps a draft as a row that may become active, unless it is inexact or always holds.
func (r *Relaxation) add(w *draft) {
	if w.failed || w.size > maxMagnitude || r.closed() {
		return
	}
	sum := w.sum.Merged()
	row, greatest := &inequality{terms: sum.Terms, limit: -sum.Constant, magnitude: w.size}, sum.Constant
	for _, t := range sum.Terms {
		row.norm, greatest = max(row.norm, float64(t.Coef)), greatest-t.Coef*int64(r.domains.Lower[t.Side.Neg()])
	}
	if greatest <= 0 || len(sum.Terms) < 2 {
		return
	}
	slices.SortFunc(row.terms, func(a, b engine.Term) int { return cmp.Compare(a.Side, b.Side) })
	key := row.hash()
	if opposite := r.byHash[-key]; opposite != nil && !opposite.active && row.opposes(opposite) {
		opposite.equation = true
	} else if same := r.byHash[key]; same == nil || same.limit != row.limit || !slices.Equal(same.terms, row.terms) {
		r.known, r.entries, r.byHash[key] = append(r.known, row), r.entries+len(row.terms), row
	}
}

// hash is negated when the row is.
func (row *inequality) hash() int64 {
	h := row.limit
	for _, t := range row.terms {
		h = h*0x1e3779b97f4a7c15 + t.Coef*t.Side.Sign()*int64(t.Side.Var()+1)
	}
	return h
}

func (row *inequality) opposes(other *inequality) bool {
	return row.limit == -other.limit && slices.EqualFunc(row.terms, other.terms, func(a, b engine.Term) bool { return a.Coef == b.Coef && a.Side == b.Side.Neg() })
}

// equate adds both halves of an equation, given as terms·sign ≤ 0.
func (r *Relaxation) equate(write func(w *draft, sign int64)) {
	for _, sign := range [...]int64{1, -1} {
		w := r.draft()
		write(w, sign)
		r.add(w)
	}
}

func (r *Relaxation) sideFor(x store.Side) store.Side {
	if same, ok := r.aliases[x]; ok {
		return same.Side
	}
	return x
}

// findAliases lets one column serve two Booleans that imply each other, as a
// variable that names x = v and the engine's own literal for it do.
func (r *Relaxation) findAliases(e *engine.Engine) {
	implies := map[[2]store.Lit]bool{}
	for a, b := range e.Implications {
		if r.closed() {
			return
		}
		if !isBoolean(r.domains, a) || !isBoolean(r.domains, b) || max(a.Min, b.Min, -a.Min, -b.Min) > 1 {
			continue
		}
		if a.Side < b.Side { // the sides come in rising order
			implies[[2]store.Lit{a, b}] = true
		} else if _, chained := r.aliases[b.Side]; implies[[2]store.Lit{b, a}] && !chained {
			same := store.View{Side: b.Side, Offset: a.Min - b.Min}
			r.aliases[a.Side], r.aliases[a.Side.Neg()] = same, same.Neg()
		}
	}
}

func (r *Relaxation) readEngine(e *engine.Engine) {
	d := r.domains
	for row := range e.Inequalities {
		w, excess := r.draft().constant(-row.Limit), -row.Limit
		for _, t := range row.Terms {
			w.view(t.Coef, store.View{Side: t.Side})
			excess -= t.Coef * int64(d.Lower[t.Side.Neg()])
		}
		// A guarded difference, as between two tasks, relaxes to next to nothing.
		if d.IsTrue(row.Guard) || len(row.Terms) > 3 || excess <= 4 {
			r.add(w.literal(-max(excess, 0), row.Guard.Not()))
		}
	}
	for group := range e.Groups {
		w := r.draft().constant(-1)
		for _, l := range group {
			w.literal(1, l)
		}
		r.add(w)
	}
	for clause := range e.Clauses.Given {
		w := r.draft().constant(1)
		for _, l := range clause {
			w.literal(-1, l)
		}
		r.add(w)
	}
	for condition, consequence := range e.Implications {
		if r.closed() {
			return
		}
		x := store.View{Side: consequence.Side}
		if condition.Side < consequence.Side.Neg() || d.Max(x)-d.Min(x) > 1 {
			r.add(r.draft().constant(d.Min(x)).literal(max(int64(consequence.Min)-d.Min(x), 0), condition).view(-1, x))
		}
		if isBoolean(d, condition) && isBoolean(d, consequence) {
			a, b := r.sideFor(condition.Side), r.sideFor(consequence.Side.Neg())
			if a.Var() != b.Var() {
				r.excludes[a] = append(r.excludes[a], b)
			}
		}
	}
}

// readEncodings says that a variable takes one value and, if some row or the cost has the variable, which.
func (r *Relaxation) readEncodings(vars []csp.Var) {
	var used bitset.BitSet
	for _, row := range append(slices.Clip(r.known), &inequality{terms: r.cost.Terms}) {
		for _, t := range row.terms {
			used.Set(uint(t.Side.Var()))
		}
	}
	for _, x := range store.ViewsOf(vars) {
		if !r.domains.Encoded(x.Side) || r.closed() {
			continue
		}
		r.equate(func(w *draft, sign int64) { r.byValue(w, x, func(int64) int64 { return sign }).constant(-sign) })
		if used.Test(uint(x.Side.Var())) {
			r.equate(func(w *draft, sign int64) { r.function(w, sign, x, x, func(v int64) int64 { return v }) })
		}
	}
}

// byValue adds f(x), through the literals x = v.
func (r *Relaxation) byValue(w *draft, x store.View, f func(v int64) int64) *draft {
	if r.domains.Size(x.Side) > maxEncoded {
		w.failed = true
		return w
	}
	for v := range r.domains.Left(x) {
		l, exists := r.domains.Existing(x, v)
		w.failed = w.failed || !exists
		w.literal(f(v), l)
	}
	return w
}

// function adds sign·(f(x) - result).
func (r *Relaxation) function(w *draft, sign int64, x, result store.View, f func(v int64) int64) {
	least := r.domains.Min(result)
	r.byValue(w, x, func(v int64) int64 { return sign * (f(v) - least) }).constant(sign*least).view(-sign, result)
}

// readConstraint adds the rows of a constraint that compiling turned into something weaker, or a propagator.
func (r *Relaxation) readConstraint(c csp.Constraint, resources func() *resources) {
	d, v := r.domains, store.ViewsOf(c.Scope())
	switch s := spec.Of(c).(type) {
	case spec.Element:
		l := spec.LookupOf(v)
		r.equate(func(w *draft, sign int64) {
			r.function(w, sign, l.Index, l.Result, func(i int64) int64 { return int64(s.Values[i]) })
		})
	case spec.ElementVar:
		l := spec.LookupOf(v)
		r.equate(func(w *draft, sign int64) {
			bound := d.Min
			if sign < 0 {
				bound = d.Max
			}
			r.function(w, sign, l.Index, l.Result, func(i int64) int64 { return bound(l.Array[i]) })
		})
	case spec.Max:
		r.atLeastEach(spec.FunctionOf(v))
	case spec.Min:
		r.atLeastEach(spec.FunctionOf(store.Negated(v)))
	case spec.Abs:
		r.atLeastEach(spec.Function[store.View]{Arguments: []store.View{v[0], v[0].Neg()}, Result: v[1]})
	case spec.Times:
		r.envelope(v[0], v[1], v[2])
	case spec.NoOverlap:
		resources().addRows(schedule.Tasks(d, spec.TasksOf(s, c.Scope())), nil, 1)
	case spec.Cumulative:
		shared := spec.ResourceOf(s, c.Scope())
		resources().addRows(schedule.Tasks(d, shared.Tasks), store.ViewsOf(shared.Demands), d.Max(store.ViewOf(shared.Capacity)))
	case spec.Routes:
		r.fleets = append(r.fleets, fleet{Fleet: spec.FleetOf(v)})
	case spec.Along:
		r.readLoad(s, spec.QuantityOf(v))
	case spec.Circuit:
		if !s.Optional {
			r.circuits = append(r.circuits, v)
		}
	}
}

func (r *Relaxation) atLeastEach(f spec.Function[store.View]) {
	for _, x := range f.Arguments {
		r.add(r.draft().view(1, x).view(-1, f.Result))
	}
}

// envelope adds McCormick's planes: (x - lo x)·(y - lo y) ≥ 0, for each sign of each factor.
func (r *Relaxation) envelope(x, y, product store.View) {
	for range 2 {
		for range 2 {
			a, b := r.domains.Min(x), r.domains.Min(y)
			r.add(r.draft().view(b, x).view(a, y).view(-1, product).constant(-a * b))
			y, product = y.Neg(), product.Neg()
		}
		x, product = x.Neg(), product.Neg()
	}
}
