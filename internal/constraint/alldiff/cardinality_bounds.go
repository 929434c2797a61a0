package alldiff

import (
	"slices"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/kernel/engine"
	"github.com/whittle/whittle/internal/kernel/store"
	"github.com/whittle/whittle/internal/model/spec"
)

// Counting in little memory, on bounds, in O(n + m) a call. A count is at least
// the variables fixed to its value, and at most those plus the open ones that no
// other count needs. The bounds of an open variable skip the values whose counts
// cannot grow.
type countBounds struct {
	vars, counts []store.View
	position     map[int64]int // of a value's count
	// By count, as a call began. A variable may be in the scope twice, so later bounds would not fit together.
	fixed, lacking []int64
	full           []bool
	open           []store.View
}

func postCountBounds(g engine.Posting, vars []store.View, values []int, counts []store.View) {
	p, scope := &countBounds{vars: vars, position: map[int64]int{}}, g.Constraint.Scope()[len(vars):]
	var first []csp.Var
	for i, v := range values {
		if at, repeated := p.position[int64(v)]; repeated {
			g.Linear(engine.NewSum(g.Domains, []csp.Var{first[at], scope[i]}, spec.Linear{Coefs: []int64{1, -1}}), g.Guard)
			continue
		}
		p.position[int64(v)], p.counts, first = len(p.counts), append(p.counts, counts[i]), append(first, scope[i])
	}
	p.fixed, p.lacking, p.full = make([]int64, len(first)), make([]int64, len(first)), make([]bool, len(first))
	g.Add(p, engine.OnBounds, engine.Costly)
}

func (p *countBounds) Propagate(s *engine.Context) bool {
	d, scope := s.Domains, engine.Reason{}
	spare := p.read(d)
	if spare < 0 {
		return s.Fail(scope)
	}
	for at, count := range p.counts {
		if !s.Set(d.AtLeast(count, p.fixed[at]), scope) || !s.Set(d.AtMost(count, p.fixed[at]+p.lacking[at]+spare), scope) {
			return false
		}
	}
	// skip moves w's least value past those that are full. The sign turns it into a value of the variable.
	skip := func(w store.View, sign int64) bool {
		for v := d.Min(w); v <= d.Max(w); v++ {
			if at, listed := p.position[sign*v]; !listed || !p.full[at] {
				return s.Set(d.AtLeast(w, v), scope)
			}
		}
		return s.Fail(scope)
	}
	return !slices.ContainsFunc(p.open, func(x store.View) bool { return !s.Stopping() && (!skip(x, 1) || !skip(x.Neg(), -1)) })
}

// read counts the variables, and returns how many open ones no count needs.
func (p *countBounds) read(d *store.Domains) (spare int64) {
	clear(p.fixed)
	p.open = p.open[:0]
	for _, x := range p.vars {
		if !d.Fixed(x.Side) {
			if inFocus(d, x, int(spare)) {
				p.open = append(p.open, x)
			}
			spare++
		} else if at, listed := p.position[d.Min(x)]; listed {
			p.fixed[at]++
		}
	}
	for at, count := range p.counts {
		p.lacking[at] = max(d.Min(count)-p.fixed[at], 0)
		spare -= p.lacking[at]
	}
	for at, count := range p.counts {
		p.full[at] = p.fixed[at] >= d.Max(count) || spare == 0 && p.lacking[at] == 0
	}
	return spare
}
