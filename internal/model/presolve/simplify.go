package presolve

// Simplifying each rule by what is known of its variables.

import (
	"slices"

	"github.com/whittle/whittle/internal/model/spec"
)

// decide replaces a rule whose truth is that of a Boolean term.
func (p *presolver) decide(r *rule, truth term) {
	switch {
	case r.half && truth == always:
		r.form = dropped
	case r.half && !truth.isConstant():
		*r = rule{form: anyOf, terms: []term{r.control.not(), truth}, control: always, origin: r.origin}
	case p.unify(r.control, truth):
		r.form = dropped
	}
}

func truthOf(holds bool) term {
	if holds {
		return always
	}
	return always.not()
}

func (p *presolver) simplify(r *rule) {
	if r.form == dropped {
		return
	}
	r.control = p.resolve(r.control)
	if r.control.isConstant() {
		if r.half && r.control != always {
			r.form = dropped
			return
		}
		r.half = false
	}
	for i, t := range r.terms {
		r.terms[i] = p.resolve(t)
	}
	if r.form == global {
		p.reduce(r)
	}
	switch r.form {
	case linear:
		p.simplifyLinear(r)
	case member:
		p.simplifyMember(r, r.terms[0], r.set)
	case anyOf, allOf:
		p.simplifyJunction(r)
	case odd:
		p.simplifyOdd(r)
	}
}

func (p *presolver) simplifyJunction(r *rule) {
	decisive := truthOf(r.form == anyOf)
	if slices.Contains(r.terms, decisive) {
		p.decide(r, decisive)
		return
	}
	r.terms = slices.DeleteFunc(r.terms, term.isConstant)
	switch {
	case len(r.terms) == 0:
		p.decide(r, decisive.not())
	case len(r.terms) == 1:
		p.decide(r, r.terms[0])
	case r.control == decisive.not():
		for _, t := range r.terms {
			p.unify(t, r.control)
		}
		r.form = dropped
	case r.form == allOf && r.control.isConstant():
		r.form, r.terms, r.control = anyOf, nots(r.terms), always
	}
}

func (p *presolver) simplifyOdd(r *rule) {
	flipped := false
	r.terms = slices.DeleteFunc(r.terms, func(t term) bool {
		flipped = flipped != (t == always)
		return t.isConstant()
	})
	if len(r.terms) == 0 {
		p.decide(r, truthOf(flipped))
		return
	}
	if flipped {
		r.terms[0] = r.terms[0].not()
	}
	switch {
	case len(r.terms) == 1:
		p.decide(r, r.terms[0])
	case len(r.terms) == 2 && r.control == always && p.unify(r.terms[0].not(), r.terms[1]),
		len(r.terms) == 2 && r.control == always.not() && p.unify(r.terms[0], r.terms[1]):
		r.form = dropped
	}
}

func (p *presolver) simplifyMember(r *rule, x term, set []span) {
	if x.isConstant() {
		p.decide(r, truthOf(slices.ContainsFunc(set, func(s span) bool { return s.lo <= x.offset && x.offset <= s.hi })))
		return
	}
	if lo, hi := p.bounds(x); len(set) == 1 && set[0].lo <= lo && hi <= set[0].hi {
		p.decide(r, always)
		return
	}
	if p.isRagged(x) {
		return
	}
	domain := p.domains[x.id]
	switch kept := domain.Intersect(behind(x, set)); {
	case kept.Size() == 0 || kept.Size() == domain.Size():
		p.decide(r, truthOf(kept.Size() > 0))
	case r.control == always:
		p.narrow(x.id, kept)
		r.form = dropped
	case domain.Min()+1 == domain.Max():
		isHigh := term{id: x.id, offset: -int64(domain.Min())}
		if kept.Min() == domain.Min() {
			isHigh = isHigh.not()
		}
		p.decide(r, isHigh)
	}
}

func (p *presolver) simplifyLinear(r *rule) {
	foldConstants(r)
	if r.control == always.not() {
		r.control = always
		r.op, r.k = r.op.Negate(r.k)
	}
	switch {
	case len(r.terms) == 0:
		r.terms, r.coefs = append(r.terms, constant(0)), justOne
		p.simplifyMember(r, r.terms[0], solutionsOf(r.op, r.k))
	case len(r.terms) == 1:
		if r.coefs[0] != 1 {
			r.become(divideOut(r))
		}
		p.simplifyMember(r, r.terms[0], solutionsOf(r.op, r.k))
	case len(r.terms) == 2 && r.op == spec.Eq && r.control == always && abs(r.coefs[0]) == 1 && abs(r.coefs[1]) == 1:
		x, y := term{negated: r.coefs[0] < 0}.of(r.terms[0]), term{negated: r.coefs[1] < 0}.of(r.terms[1])
		if p.unify(x, y.neg().plus(r.k)) {
			r.form = dropped
		}
	}
}

// divideOut turns coef·x op k into a comparison of x itself.
func divideOut(r *rule) rule {
	x, coef := term{negated: r.coefs[0] < 0}.of(r.terms[0]), abs(r.coefs[0])
	quotient, remainder := r.k/coef, r.k%coef
	switch {
	case remainder != 0 && (r.op == spec.Eq || r.op == spec.Ne):
		return compare(constant(0), r.op, 1)
	case remainder < 0 && r.op == spec.Le:
		quotient--
	case remainder > 0 && r.op == spec.Ge:
		quotient++
	}
	return compare(x, r.op, quotient)
}

// solutionsOf returns the x for which x op k.
func solutionsOf(op spec.Op, k int64) []span {
	all := span{-far, far}
	switch op {
	case spec.Eq:
		return []span{{k, k}}
	case spec.Ne:
		return []span{{all.lo, k - 1}, {k + 1, all.hi}}
	case spec.Le:
		return []span{{all.lo, k}}
	default:
		return []span{{k, all.hi}}
	}
}

func abs(v int64) int64 { return max(v, -v) }

// foldConstants moves fixed terms into k. The model has seen to it that this is exact.
func foldConstants(r *rule) {
	if !slices.ContainsFunc(r.terms, term.isConstant) && !slices.Contains(r.coefs, 0) {
		return
	}
	terms, coefs := r.terms[:0], make([]int64, 0, len(r.coefs))
	for i, t := range r.terms {
		if coef := r.coefs[i]; t.isConstant() {
			r.k -= coef * t.offset
		} else if coef != 0 {
			terms, coefs = append(terms, t), append(coefs, coef)
		}
	}
	r.terms, r.coefs = terms, coefs
}
