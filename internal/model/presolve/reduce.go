package presolve

import (
	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/model/spec"
)

// reduce gives a function a simpler form, where its arguments allow that.
func (p *presolver) reduce(r *rule) {
	switch s := spec.Of(r.origin).(type) {
	case spec.Times:
		x, y, product := r.terms[0], r.terms[1], r.terms[2]
		if y.isConstant() {
			x, y = y, x
		}
		if x.isConstant() && abs(x.offset) < maxWeight {
			r.become(rule{form: linear, op: spec.Eq, coefs: []int64{x.offset, -1}, terms: []term{y, product}})
		} else {
			p.reduceToLogic(r, allOf)
		}
	case spec.Max:
		p.reduceToLogic(r, anyOf)
	case spec.Min:
		p.reduceToLogic(r, allOf)
	case spec.Element:
		if !s.ByBounds {
			p.reduceElement(r, s.Values)
		}
	case spec.ElementVar:
		if l := spec.LookupOf(r.terms); isAmong(l.Index, len(l.Array)) {
			r.become(rule{form: linear, op: spec.Eq, coefs: []int64{1, -1}, terms: []term{l.Result, l.Array[l.Index.offset]}})
		}
	}
}

func isAmong(index term, n int) bool {
	return index.isConstant() && 0 <= index.offset && index.offset < int64(n)
}

// reduceToLogic makes a function whose terms are all Boolean a connective, with its result as the control.
func (p *presolver) reduceToLogic(r *rule, f form) {
	for _, t := range r.terms {
		if lo, hi := p.bounds(t); lo < 0 || hi > 1 {
			return
		}
	}
	last := len(r.terms) - 1
	*r = rule{form: f, terms: r.terms[:last], control: r.terms[last], origin: r.origin}
}

// reduceElement keeps the result to the array's values, so that the engine knows
// its gaps from the start. Once is enough.
func (p *presolver) reduceElement(r *rule, array []int) {
	l := spec.LookupOf(r.terms)
	if isAmong(l.Index, len(array)) {
		r.become(compare(l.Result, spec.Eq, min(max(int64(array[l.Index.offset]), csp.NoValue), -csp.NoValue)))
		return
	}
	if !r.reduced && !l.Result.isConstant() && !p.isRagged(l.Result) {
		offered := csp.Values(array...).Intersect(csp.Range(-csp.MaxValue, csp.MaxValue))
		p.narrow(l.Result.id, behind(l.Result, spansOf(offered.Ranges())))
	}
	r.reduced = true
}
