package presolve

import (
	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/model/snapshot"
	"github.com/whittle/whittle/internal/model/spec"
)

// Reading constraints as rules.

// maxWeight bounds the coefficients, in all, of a sum that stays exact whatever views replace its variables.
const maxWeight = 1 << 27

// read returns the rule for a conjunct of the model.
func (p *presolver) read(c csp.Constraint) rule {
	r, ok := p.readReified(c)
	switch _, isFunction := spec.Of(c).(spec.Functional); {
	case ok:
	case isFunction:
		r = rule{form: global, control: always, terms: termsOf(c.Scope())}
	default:
		r = rule{form: whole, control: always}
	}
	r.origin = c
	return r
}

func termsOf(vars []csp.Var) []term {
	terms := make([]term, len(vars))
	for i, x := range vars {
		terms[i] = termOf(x)
	}
	return terms
}

func (p *presolver) readReified(c csp.Constraint) (r rule, ok bool) {
	control, half := always, false
	if s, isLogic := spec.Of(c).(spec.Logic); isLogic {
		switch s.Connective {
		case spec.Not:
			control, c = always.not(), s.Parts[0].(csp.Constraint)
		case spec.Implies, spec.Iff:
			condition, consequence := s.Parts[0], s.Parts[1]
			half = s.Connective == spec.Implies
			control, ok = p.readBoolean(condition)
			if !ok && !half {
				control, ok = p.readBoolean(consequence)
				consequence = condition
			}
			if !ok {
				return r, false
			}
			c = consequence.(csp.Constraint)
		}
	}
	r, ok = p.readRelation(c)
	r.control, r.half = control, half
	return r, ok
}

func (p *presolver) readRelation(c csp.Constraint) (rule, bool) {
	switch s := spec.Of(c).(type) {
	case csp.Literal:
		return compare(termOf(s.Var()), spec.Op(s.Op()), int64(s.Value())), true
	case spec.In:
		return rule{form: member, terms: termsOf(c.Scope()), set: spansOf(s.Set.Ranges())}, true
	case spec.Linear:
		return rule{form: linear, terms: termsOf(c.Scope()), coefs: s.Coefs, op: s.Op, k: s.Constant}, !isHeavy(s.Coefs)
	case spec.Logic:
		if s.Connective > spec.Xor {
			break
		}
		r := rule{form: [...]form{spec.Or: anyOf, spec.And: allOf, spec.Xor: odd}[s.Connective], terms: make([]term, len(s.Parts))}
		for i, part := range s.Parts {
			t, ok := p.readBoolean(part)
			if !ok {
				return r, false
			}
			r.terms[i] = t
		}
		return r, true
	}
	return rule{}, false
}

// readBoolean reads a literal on a variable of at most two neighbouring values.
func (p *presolver) readBoolean(part spec.Spec) (term, bool) {
	l, ok := spec.Of(part).(csp.Literal)
	if !ok {
		return term{}, false
	}
	x := l.Var()
	d := p.domains[x.Index()]
	holds := func(v int) bool { return spec.Op(l.Op()).Holds(int64(snapshot.Through(x, v)), int64(l.Value())) }
	isHigh := term{id: int32(x.Index()), offset: -int64(d.Min())}
	switch {
	case int64(d.Max())-int64(d.Min()) > 1:
		return term{}, false
	case holds(d.Min()) == holds(d.Max()):
		return truthOf(holds(d.Min())), true
	case holds(d.Max()):
		return isHigh, true
	}
	return isHigh.not(), true
}

func isHeavy(coefs []int64) bool {
	var weight int64
	for _, coef := range coefs {
		weight += abs(coef)
	}
	return weight > maxWeight
}

// pin marks the variables that no view may replace: those that a user's own
// constraint names, those that a search of routes sets one by one, and those whose views or sums could then leave the range.
func (p *presolver) pin(c csp.Constraint, seen map[*spec.Spec]bool) {
	all := false
	switch s := spec.Of(c).(type) {
	case csp.Literal:
		return
	case spec.Logic:
		if len(s.Parts) > 0 && !seen[&s.Parts[0]] {
			if s.Depth > 2 { // it may be shared, and is dear to read again
				seen[&s.Parts[0]] = true
			}
			for _, part := range s.Parts {
				p.pin(part.(csp.Constraint), seen)
			}
		}
		return
	case spec.Linear:
		all = isHeavy(s.Coefs)
	case csp.Constraint, spec.Routes, spec.Kinds, spec.Along, spec.Fare:
		all = true
	}
	for _, x := range c.Scope() {
		p.pinView(x, all)
	}
}

func (p *presolver) pinView(x csp.Var, anyway bool) {
	t := termOf(x)
	if lo, hi := p.bounds(t); anyway || t.offset != 0 && max(-lo, hi) > maxViewed {
		p.pinned.Set(uint(t.id))
	}
}
