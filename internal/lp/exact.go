package lp

import (
	"math"
	"slices"

	"github.com/whittle/whittle/internal/constraint/relax"
	"github.com/whittle/whittle/internal/kernel/engine"
	"github.com/whittle/whittle/internal/kernel/store"
)

// Adding the rows up in integers (Neumaier and Shcherbina). With any multipliers, negative
// only for equations, the sum of the rows and a multiple of "cost ≤ ceiling" is implied by them.

// maxScale is the largest multiple of the cost. More digits than that are noise.
const maxScale = 1 << 40

// combine sets the combined coefficients to those of scale·cost + multipliers·rows,
// with the multipliers scaled and rounded. It returns the limit of the rows, and a
// scale of 0 if nothing is exact. The cost counts only if withCost.
func (r *Relaxation) combine(multipliers []float64, withCost bool) (limit, scale int64) {
	size := 1.0
	if withCost {
		size += 2 * r.CostMagnitude // with a ceiling
	}
	for i, m := range multipliers {
		if !r.active[i].Equation {
			multipliers[i] = max(m, 0)
		}
		size += math.Abs(multipliers[i]) / r.active[i].Norm * r.active[i].Magnitude
	}
	if !(size < 2*relax.MaxMagnitude) { // also if it is not a number
		return 0, 0
	}
	scale = int64(max(min(relax.MaxMagnitude/size, maxScale), 1))
	clear(r.combined)
	addTerms := func(terms []engine.Term, times int64) {
		for _, t := range terms {
			r.combined[r.columnOf[t.Side.Var()]-1] += times * t.Coef * t.Side.Sign()
		}
		r.Domains.Step(len(terms))
	}
	if withCost {
		addTerms(r.Cost.Terms, scale)
	}
	for i, m := range multipliers {
		if times := int64(m / r.active[i].Norm * float64(scale)); times != 0 {
			addTerms(r.active[i].Terms, times)
			limit += times * r.active[i].Limit
		}
	}
	return limit, scale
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
func (r *Relaxation) refute(ray []float64) (ok bool) {
	limit, scale := r.combine(ray, false)
	if scale == 0 {
		return true
	}
	slack := limit - r.leastCombined()
	return slack >= 0 || r.Domains.Set(store.False, r.reason(-slack-1))
}

// bound returns the least cost that the multipliers prove, and applies the ceiling.
func (r *Relaxation) bound(multipliers []float64, ceiling int64) (least int64, ok bool) {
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
