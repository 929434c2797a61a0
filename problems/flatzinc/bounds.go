package flatzinc

// Bounds for variables that FlatZinc leaves unbounded or too wide. Interval
// arithmetic over the constraints that always hold often shows that such a
// variable fits the solver's range, and then cutting it down loses no solution.
// It takes a fixed number of passes, so its time is linear.

import (
	"math"
	"slices"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/problems/flatzinc/internal/syntax"
)

// An interval has whole or infinite ends. Those within ±exact are exact.
type interval struct{ lo, hi float64 }

const exact = 1 << 52

var unbounded = interval{math.Inf(-1), math.Inf(1)}

// trusted widens ends that rounding may have moved.
func (a interval) trusted() interval {
	if !(a.lo >= -exact) {
		a.lo = unbounded.lo
	}
	if !(a.hi <= exact) {
		a.hi = unbounded.hi
	}
	return interval{min(a.lo, exact), max(a.hi, -exact)}
}

func (a interval) reach() float64  { return max(math.Abs(a.lo), math.Abs(a.hi)) }
func (a interval) fits() bool      { return a.lo >= -csp.MaxValue && a.hi <= csp.MaxValue }
func symmetric(r float64) interval { return interval{-r, r} }

func (a interval) times(b interval) interval {
	product := interval{unbounded.hi, unbounded.lo}
	for _, p := range [...]float64{a.lo * b.lo, a.lo * b.hi, a.hi * b.lo, a.hi * b.hi} {
		if math.IsNaN(p) { // zero times infinity
			p = 0
		}
		product = interval{min(product.lo, p), max(product.hi, p)}
	}
	return product
}

func (a interval) divided(interval) interval     { return symmetric(a.reach()) }
func (a interval) remainder(b interval) interval { return symmetric(min(a.reach(), b.reach())) }

func (a interval) raised(b interval) interval {
	return symmetric(math.Ceil(math.Pow(max(a.reach(), 1), max(b.hi, 0))) + 1)
}

func hull(all []interval) interval {
	if len(all) == 0 {
		return unbounded
	}
	h := all[0]
	for _, a := range all {
		h = interval{min(h.lo, a.lo), max(h.hi, a.hi)}
	}
	return h
}

func hullOf(set []syntax.Range) interval {
	if len(set) == 0 {
		return interval{1, 0}
	}
	return interval{float64(set[0].Lo), float64(set[len(set)-1].Hi)}.trusted()
}

// domainOf returns the part of a set that lies in the solver's range.
func domainOf(set []syntax.Range) csp.Domain {
	parts := make([]csp.Domain, 0, 1)
	for _, r := range set {
		if lo, hi := max(r.Lo, -csp.MaxValue), min(r.Hi, csp.MaxValue); lo <= hi {
			parts = append(parts, csp.Range(int(lo), int(hi)))
		}
	}
	if len(parts) == 1 {
		return parts[0]
	}
	return csp.Union(parts...)
}

type bounder struct {
	bounds         []interval // by variable
	changed, empty bool
	scratch        []interval
}

func inferBounds(vars []syntax.Variable, rules []rule) *bounder {
	b := &bounder{bounds: make([]interval, len(vars))}
	for i, x := range vars {
		b.bounds[i] = hullOf(x.Domain)
	}
	for i := range rules {
		if r := &rules[i]; r.isDomain() {
			b.apply(r)
			b.empty = b.empty || r.terms[0].isConstant() && !r.has(r.terms[0].offset)
		}
	}
	if slices.ContainsFunc(b.bounds, func(a interval) bool { return !a.fits() }) {
		b.infer(rules)
	}
	return b
}

// domains returns each variable's domain within the solver's range.
func (b *bounder) domains(vars []syntax.Variable) []csp.Domain {
	domains := make([]csp.Domain, len(vars))
	for i, x := range vars {
		if i > 0 && len(x.Domain) == 1 && slices.Equal(x.Domain, vars[i-1].Domain) && b.bounds[i] == b.bounds[i-1] {
			domains[i] = domains[i-1]
		} else {
			a := b.bounds[i]
			inferred := syntax.Range{Lo: int64(max(a.lo, -exact)), Hi: int64(min(a.hi, exact))}
			domains[i] = domainOf(x.Domain).Intersect(domainOf([]syntax.Range{inferred}))
		}
	}
	return domains
}

// capObjective bounds the bad side of an objective that rules only push that way, as in
// cost ≥ a + b. No optimum lies beyond the most that one of them can ask for.
func (b *bounder) capObjective(objective term, sign float64, rules []rule) {
	own := b.of(objective).times(interval{sign, sign}) // as if minimising
	if objective.isConstant() || own.hi <= csp.MaxValue {
		return
	}
	most := own.lo
	for i := range rules {
		r := &rules[i]
		place := slices.IndexFunc(r.terms, func(t term) bool { return t.id == objective.id })
		if place < 0 || r.isDomain() {
			continue
		}
		way := map[csp.Op]float64{csp.Le: 1, csp.Ge: -1}[r.op] // turns the rule into a ≤
		if r.form != linear || r.control != always || way*sign*float64(r.coefs[place]) >= 0 {
			return
		}
		rest := -way * float64(r.k)
		for j, t := range r.terms {
			if coef := way * float64(r.coefs[j]); j != place {
				rest += b.of(t).times(interval{coef, coef}).trusted().hi
				rest = interval{rest, rest}.trusted().hi
			}
		}
		most = max(most, math.Ceil(rest/math.Abs(float64(r.coefs[place]))))
	}
	if !math.IsInf(most, -1) {
		b.narrow(objective, interval{own.lo, most}.times(interval{sign, sign}))
	}
}

func (b *bounder) infer(rules []rule) {
	const passes = 32
	var wide []*rule
	for i := range rules {
		if r := &rules[i]; r.control == always && slices.ContainsFunc(r.terms, func(t term) bool { return !b.of(t).fits() }) {
			wide = append(wide, r)
		}
	}
	for range passes {
		b.changed = false
		for _, r := range wide {
			b.apply(r)
			if b.empty {
				return
			}
		}
		if !b.changed {
			return
		}
		slices.Reverse(wide) // definitions may run either way
	}
}

func (b *bounder) of(t term) interval {
	if t.isConstant() {
		return interval{float64(t.offset), float64(t.offset)}.trusted()
	}
	if t != (term{id: t.id}) {
		return unbounded // an index or a truth value, from which nothing is inferred
	}
	return b.bounds[t.id]
}

func (b *bounder) narrow(t term, to interval) {
	if t.isConstant() || t != (term{id: t.id}) {
		return
	}
	to = to.trusted()
	old := b.bounds[t.id]
	now := interval{max(old.lo, to.lo), min(old.hi, to.hi)}
	b.bounds[t.id], b.changed, b.empty = now, b.changed || now != old, b.empty || now.lo > now.hi
}

func (b *bounder) apply(r *rule) {
	switch {
	case r.form == member:
		b.narrow(r.terms[0], hullOf(r.set))
	case r.form == linear:
		if r.op == csp.Eq || r.op == csp.Le {
			b.atMost(r, 1)
		}
		if r.op == csp.Eq || r.op == csp.Ge {
			b.atMost(r, -1)
		}
	case r.result != nil:
		last := len(r.terms) - 1
		b.scratch = b.scratch[:0]
		for _, t := range r.terms[:last] {
			b.scratch = append(b.scratch, b.of(t))
		}
		b.narrow(r.terms[last], r.result(b.scratch))
	}
}

// atMost narrows by sign·sum ≤ sign·k. A term is bounded once all the others are bounded below.
func (b *bounder) atMost(r *rule, sign float64) {
	least := func(i int) float64 {
		coef := sign * float64(r.coefs[i])
		return b.of(r.terms[i]).times(interval{coef, coef}).lo
	}
	slack, size, endless := sign*float64(r.k), math.Abs(float64(r.k)), 0
	for i := range r.terms {
		if v := least(i); math.IsInf(v, -1) {
			endless++
		} else {
			slack, size = slack-v, size+math.Abs(v)
		}
	}
	if endless > 1 || size > exact {
		return
	}
	for i, t := range r.terms {
		room, coef := slack, sign*float64(r.coefs[i])
		if v := least(i); endless == 0 {
			room += v
		} else if !math.IsInf(v, -1) {
			continue
		}
		if coef > 0 {
			b.narrow(t, interval{unbounded.lo, math.Floor(room / coef)})
		} else if coef < 0 {
			b.narrow(t, interval{math.Ceil(room / coef), unbounded.hi})
		}
	}
}
