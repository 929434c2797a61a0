package engine

import (
	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/kernel/store"
	"github.com/whittle/whittle/internal/model/spec"
)

// lastTerm waits until one term of a sum is left, and looks at the value that
// would make the sum equal its constant. That is all there is to ≠, and it lets
// a guarded = see holes.
type lastTerm struct {
	Sum
	vars []csp.Var // each term's side
}

func (b *Builder) postLastTerm(s Sum, guard store.Lit) {
	p := &lastTerm{s, make([]csp.Var, len(s.Terms))}
	for i, t := range s.Terms {
		p.vars[i] = b.Vars[t.Side.Var().ModelIndex()]
		if t.Side.Negated() {
			p.vars[i] = p.vars[i].Neg()
		}
	}
	setup := b.Install(idleWhileOpen(p, 2, p.vars), p.vars, guard)
	setup.Watch(OnFixed, p.vars...)
	setup.refutesGuard()
}

func (p *lastTerm) Propagate(s *Context) bool {
	d, open, rest := s.Domains, -1, p.Constant
	for i, t := range p.Terms {
		switch {
		case d.Fixed(t.Side):
			rest -= t.Coef * int64(d.Lower[t.Side])
		case open >= 0:
			return true
		default:
			open = i
		}
	}
	if open < 0 {
		return p.Op.Holds(0, rest) || s.Refute(p.fixedExcept(s, open))
	}
	last, coef := store.View{Side: p.Terms[open].Side}, p.Terms[open].Coef
	value := rest / coef
	possible := rest%coef == 0 && d.Contains(last, value)
	switch {
	case p.Op == spec.Ne && possible && s.Guarded():
		return s.Remove(last, value, p.fixedExcept(s, open))
	case p.Op == spec.Eq && !possible:
		why := p.fixedExcept(s, open)
		if rest%coef == 0 {
			why = s.Also(why, d.Equals(last, value).Not())
		}
		return s.Refute(why)
	}
	return true
}

func (p *lastTerm) fixedExcept(s *Context, open int) Reason {
	if !s.Explaining() {
		return Reason{}
	}
	start := s.Domains.Listed()
	for i, t := range p.Terms {
		if w := (store.View{Side: t.Side}); i != open {
			s.CiteEquals(w, s.Domains.Min(w))
		}
	}
	return s.ReasonFrom(start)
}
