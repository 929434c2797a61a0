package lp

import (
	"math"
	"slices"

	"github.com/whittle/whittle/internal/constraint/relax"
	"github.com/whittle/whittle/internal/kernel/engine"
	"github.com/whittle/whittle/internal/kernel/store"
	"github.com/whittle/whittle/internal/lp/simplex"
)

// Adding the rows up in integers (Neumaier and Shcherbina). With any multipliers, negative
// only for equations, the sum of the rows and a multiple of "cost ≤ ceiling" is implied by them.

// maxScale is the largest multiple of the cost. More digits than that are noise.
const maxScale = 1 << 40

// scaleFor returns what multipliers may be scaled by before they are rounded, so that the sum of
// the rows, and of something else of a given magnitude, is exact. It returns 0 if there is no such scale.
func (r *Relaxation) scaleFor(multipliers []simplex.Entry, magnitude float64) int64 {
	for _, m := range multipliers {
		magnitude += math.Abs(m.Value) * r.active[m.At].Magnitude
	}
	if !(magnitude < 2*relax.MaxMagnitude) { // also if it is not a number
		return 0
	}
	return int64(max(min(relax.MaxMagnitude/magnitude, maxScale), 1))
}

// combine sets the combined coefficients to those of scale·cost + multipliers·rows,
// with the multipliers scaled and rounded. It returns the limit of the rows, and a
// scale of 0 if nothing is exact. The cost counts only if withCost.
func (r *Relaxation) combine(multipliers []simplex.Entry, withCost bool) (limit, scale int64) {
	cost, magnitude := []engine.Term(nil), 0.0
	if withCost {
		cost, magnitude = r.Cost.Terms, 2*r.CostMagnitude // with a ceiling
	}
	scale = r.scaleFor(multipliers, magnitude)
	if scale == 0 {
		return 0, 0
	}
	clear(r.combined)
	r.addTerms(cost, scale)
	for _, m := range multipliers {
		if row, times := r.active[m.At], int64(m.Value*float64(scale)); times > 0 || times < 0 && row.Equation {
			limit += r.addRow(row, times)
		}
	}
	return limit, scale
}

// addRow adds a multiple of a row to the combined coefficients, and returns that of its limit.
func (r *Relaxation) addRow(row *relax.Inequality, times int64) int64 {
	r.addTerms(row.Terms, times)
	return times * row.Limit
}

func (r *Relaxation) addTerms(terms []engine.Term, times int64) {
	for _, t := range terms {
		r.combined[r.columnOf[t.Side.Var()]-1] += times * t.Coef * t.Side.Sign()
	}
	r.Domains.Read(1)
	r.Domains.Step(2 * len(terms))
}

// terms yields the combined row.
func (r *Relaxation) terms(yield func(engine.Term) bool) {
	r.Domains.Step(len(r.combined))
	for j, coef := range r.combined {
		t := engine.Term{Coef: coef, Side: r.sides[j]}
		if coef < 0 {
			t = engine.Term{Coef: -coef, Side: t.Side.Neg()}
		}
		if coef != 0 && !yield(t) {
			return
		}
	}
}

func (r *Relaxation) leastCombined() (least int64) {
	for t := range r.terms {
		least += t.Coef * int64(r.Domains.Lower[t.Side])
	}
	return least
}

// refute fails if the ray really shows that the rows cannot be met.
func (r *Relaxation) refute(ray []simplex.Entry) (ok bool) {
	limit, scale := r.combine(ray, false)
	if scale == 0 {
		return true
	}
	slack := limit - r.leastCombined()
	return slack >= 0 || r.Domains.Set(store.False, r.reason(-slack-1))
}

// bound returns the least cost that the multipliers prove, and applies the ceiling.
func (r *Relaxation) bound(multipliers []simplex.Entry, ceiling int64) (least int64, ok bool) {
	d := r.Domains
	limit, scale := r.combine(multipliers, true)
	if scale == 0 {
		return math.MinInt64, true
	}
	proved := r.leastCombined() - limit
	least = engine.CeilQuotient(proved, scale) + r.Cost.Constant
	if math.Abs(float64(ceiling)) > r.CostMagnitude { // none, or one that says nothing
		return least, true
	}
	slack := scale*(ceiling-r.Cost.Constant) - proved
	if slack < 0 {
		return least, d.Set(store.False, r.reason(-slack-1))
	}
	var caps []store.Lit
	for t := range r.terms {
		if x, rise := (store.View{Side: t.Side}), slack/t.Coef; rise < d.Max(x)-d.Min(x) {
			caps = append(caps, d.AtMost(x, d.Min(x)+rise))
		}
	}
	if len(caps) == 0 {
		return least, true
	}
	why := r.reason(0)
	return least, !slices.ContainsFunc(caps, func(l store.Lit) bool { return !d.Set(l, why) })
}

// reason lists the lower bounds of the combined row, less those that the spare can pay for.
func (r *Relaxation) reason(spare int64) store.Reason {
	d := r.Domains
	start := d.Listed()
	for t := range r.terms {
		rise := t.Coef * (int64(d.Lower[t.Side]) - int64(d.Facts[t.Side]))
		if rise <= spare {
			spare -= rise
		} else {
			d.List(store.Lit{Side: t.Side, Min: d.Lower[t.Side]})
		}
	}
	return store.Because(store.Listed, store.NoOwner, start, d.Listed())
}
