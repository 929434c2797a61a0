package presolve

import (
	"slices"
	"sync/atomic"

	"github.com/bits-and-blooms/bitset"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/base/cancel"
	"github.com/whittle/whittle/internal/model/snapshot"
	"github.com/whittle/whittle/internal/model/spec"
)

// A writer turns simplified rules back into constraints.
type writer struct {
	*Model
	presolver *presolver
	rewritten map[*spec.Spec]csp.Constraint // logic that may be shared
	revived   bitset.BitSet                 // Booleans that have a meaning, and are needed as variables too
}

func (m *Model) write(p *presolver, rules []rule, kept []csp.Var, stop *atomic.Bool) {
	m.Domains, m.views, m.meanings = p.domains, p.parent, make([]csp.Literal, len(m.Vars))
	for x, t := range m.views {
		m.views[x] = p.root(t)
	}
	w, meanings := &writer{Model: m, presolver: p, rewritten: map[*spec.Spec]csp.Constraint{}}, 0
	for i := range rules {
		if w.findMeaning(&rules[i]) {
			meanings++
		}
	}
	if p.aliases+meanings == 0 {
		m.views, m.meanings = nil, nil
		return
	}
	m.Constraints = make([]csp.Constraint, 0, len(rules))
	for i := range rules {
		if r := &rules[i]; r.form != dropped && !cancel.Stopped(stop) {
			c := w.reified(r) // which may add constraints itself
			m.Constraints = append(m.Constraints, c)
		}
	}
	for _, x := range kept {
		w.variable(termOf(x))
	}
	m.Costs = slices.Clone(m.Costs)
	for i, c := range m.Costs {
		m.Costs[i].Vars = w.variables(termsOf(c.Vars))
	}
	for x, d := range m.Domains {
		if w.revived.Test(uint(x)) {
			m.meanings[x] = csp.Literal{}
		} else if int(m.views[x].id) != x || m.meanings[x] != (csp.Literal{}) {
			m.Domains[x] = csp.Range(d.Min(), d.Min())
		}
	}
}

// findMeaning lets a control stand for the comparison of a variable with a constant.
// That variable has more than two values, so it never has a meaning itself.
func (w *writer) findMeaning(r *rule) bool {
	if r.form != linear || r.half || len(r.terms) != 1 || r.coefs[0] != 1 {
		return false
	}
	p := w.presolver
	control, x := p.resolve(r.control), p.resolve(r.terms[0])
	if lo, hi := p.bounds(x); hi-lo <= 1 || control.isConstant() || p.isPinned(control) || w.meanings[control.id] != (csp.Literal{}) {
		return false
	}
	l := w.comparison(x, r.op, r.k)
	if control.negated {
		l = l.Not()
	}
	r.form, w.meanings[control.id] = dropped, l
	return true
}

// variable returns the view for a term that is no constant.
func (w *writer) variable(t term) csp.Var {
	t = t.of(w.views[t.id])
	x := w.Vars[t.id]
	if meaning := w.meanings[t.id]; meaning != (csp.Literal{}) && !w.revived.Test(uint(t.id)) {
		w.revived.Set(uint(t.id))
		w.Constraints = append(w.Constraints, csp.Iff(x.Eq(w.Domains[t.id].Max()), meaning))
	}
	if t.negated {
		x = x.Neg()
	}
	return x.Plus(int(t.offset))
}

func (w *writer) variables(terms []term) []csp.Var {
	vars := make([]csp.Var, len(terms))
	for i, t := range terms {
		vars[i] = w.variable(t)
	}
	return vars
}

// isTrue returns the constraint that a Boolean term is true.
func (w *writer) isTrue(t term) csp.Constraint {
	switch {
	case t == always:
		return csp.And()
	case t.isConstant():
		return csp.Or()
	}
	return w.comparison(t.of(w.views[t.id]), spec.Eq, 1)
}

func (w *writer) reified(r *rule) csp.Constraint {
	switch c := w.constraint(r); {
	case r.control == always:
		return c
	case r.half:
		return csp.Implies(w.isTrue(r.control), c)
	default:
		return csp.Iff(w.isTrue(r.control), c)
	}
}

func (w *writer) constraint(r *rule) csp.Constraint {
	switch r.form {
	case linear:
		if t := r.terms[0]; len(r.terms) == 1 && r.coefs[0] == 1 {
			return w.comparison(t.of(w.views[t.id]), r.op, r.k)
		}
		return &snapshot.Rebuilt{Vars: w.variables(r.terms), Test: spec.Linear{Coefs: r.coefs, Op: r.op, Constant: r.k}, Origin: r.origin}
	case member:
		return csp.In(w.variable(r.terms[0]), domainOf(r.set))
	case anyOf, allOf, odd:
		parts := make([]csp.Constraint, len(r.terms))
		for i, t := range r.terms {
			parts[i] = w.isTrue(t)
		}
		return connect([...]spec.Connective{anyOf: spec.Or, allOf: spec.And, odd: spec.Xor}[r.form], parts)
	}
	return w.rewrite(r.origin)
}

// rewrite returns c with its variables replaced.
func (w *writer) rewrite(c csp.Constraint) csp.Constraint {
	switch s := spec.Of(c).(type) {
	case csp.Literal:
		return w.Literal(s)
	case spec.Logic:
		if len(s.Parts) == 0 {
			return c
		}
		if w.rewritten[&s.Parts[0]] == nil {
			parts := make([]csp.Constraint, len(s.Parts))
			for i, part := range s.Parts {
				parts[i] = w.rewrite(part.(csp.Constraint))
			}
			w.rewritten[&s.Parts[0]] = connect(s.Connective, parts)
		}
		return w.rewritten[&s.Parts[0]]
	default:
		if scope := w.variables(termsOf(c.Scope())); !slices.Equal(scope, c.Scope()) {
			return &snapshot.Rebuilt{Vars: scope, Test: s, Origin: c}
		}
		return c
	}
}

func connect(connective spec.Connective, parts []csp.Constraint) csp.Constraint {
	switch connective {
	case spec.Or:
		return csp.Or(parts...)
	case spec.And:
		return csp.And(parts...)
	case spec.Xor:
		return csp.Xor(parts...)
	case spec.Not:
		return csp.Not(parts[0])
	case spec.Implies:
		return csp.Implies(parts[0], parts[1])
	}
	return csp.Iff(parts[0], parts[1])
}
