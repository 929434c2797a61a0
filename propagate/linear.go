package propagate

import (
	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/spec"
	"github.com/whittle/whittle/internal/store"
)

// Linear inequalities by slack (Harvey and Schimpf). The slack of terms ≤ k is k
// less the least that the terms can add up to, and no term may rise by more. It
// is kept current in constant time per event, and the row is read only when the
// slack has fallen below the widest term. Reasons are worked out on demand, and
// weakened by whatever slack they did not need.

// A row is guard ⇒ terms ≤ limit.
type row struct {
	terms  []term
	limit  int64
	guard  store.Lit
	slack  store.Cell // the next cell holds a bound on the widest term's span
	owner  int32
	queued bool
}

const wholeRow = -1

func (t term) span(d *store.Store) int64 {
	return t.coef * (-int64(d.Lower[t.side^1]) - int64(d.Lower[t.side]))
}

// A coefficient rides in the eight bytes that other reactions use for a literal.
func packCoef(coef int64) store.Lit {
	return store.Lit{Side: store.Side(coef >> 32), Min: int32(coef)}
}

func unpackCoef(l store.Lit) int64 { return int64(l.Side)<<32 | int64(uint32(l.Min)) }

func (c *compiler) postRow(s sum, slack, widest int64, guard store.Lit) {
	id := int32(len(c.rows))
	c.rows = append(c.rows, row{terms: s.terms, limit: s.constant, guard: guard, slack: c.domains.NewCell(slack), owner: c.owner})
	c.domains.NewCell(widest)
	for _, t := range s.terms {
		c.react(t.side, reaction{kind: consumes, id: id, lit: packCoef(t.coef)})
	}
	if guard != store.True {
		c.react(guard.Side, reaction{kind: arms, id: id})
	}
}

func (e *engine) consume(id int32, amount int64) {
	d, r := e.domains, &e.rows[id]
	if d.IsFalse(r.guard) {
		return // it stays false for as long as this change stands
	}
	slack := d.Cells[r.slack] - amount
	d.SetCell(r.slack, slack)
	if slack < 0 || slack < d.Cells[r.slack+1] && d.IsTrue(r.guard) {
		e.wakeRow(id)
	}
}

func (e *engine) wakeRow(id int32) {
	if r := &e.rows[id]; !r.queued {
		r.queued = true
		e.rowQueue.push(id)
	}
}

// sweepRowsBack runs the rows, which are all queued, from last to first. The queue
// then runs them the other way, so bounds cross a chain of precedences in two
// passes instead of one for each link (Yen).
func (e *engine) sweepRowsBack() bool {
	const fewRows = 256
	if len(e.rows) <= fewRows {
		return true
	}
	for id := len(e.rows) - 1; id >= 0 && !e.view.Stopping(); id-- {
		ok := e.processEvents() && e.propagateRow(int32(id))
		if e.rows[id].queued = true; !ok {
			return false
		}
	}
	return true
}

func (e *engine) propagateRow(id int32) bool {
	d, r := e.domains, &e.rows[id]
	r.queued = false
	slack := d.Cells[r.slack]
	if slack < 0 {
		return d.Set(r.guard.Not(), store.Because(store.FromRow, r.owner, id, wholeRow))
	}
	if !d.IsTrue(r.guard) {
		return true
	}
	var widest int64
	for i, t := range r.terms {
		span := t.span(d)
		if span > slack {
			rise := slack
			if t.coef != 1 {
				rise /= t.coef
			}
			span = rise * t.coef
			atMost := store.Lit{Side: t.side ^ 1, Min: int32(-int64(d.Lower[t.side]) - rise)}
			d.Set(atMost, store.Because(store.FromRow, r.owner, id, int32(i))) // the least value stays
		}
		widest = max(widest, span)
	}
	if widest < d.Cells[r.slack+1] {
		d.SetCell(r.slack+1, widest)
	}
	return true
}

// explainRow gives the bounds under which the row would overflow if need were false.
func (e *engine) explainRow(r *row, pruned, position int, need store.Lit, out []store.Lit) []store.Lit {
	d, start := e.domains, len(out)
	showFacts := e.observer != nil // a person wants to see them too
	spare, coefs := -r.limit-1, e.coefs[:0]
	for i, t := range r.terms {
		bound, fact := d.Lower[t.side], d.Facts[t.side]
		if i == pruned {
			spare += t.coef * int64(need.Not().Min)
			continue
		}
		if bound > fact {
			bound = d.LowerBefore(t.side, position)
		}
		if spare += t.coef * int64(bound); bound > fact || showFacts {
			out, coefs = append(out, store.Lit{Side: t.side, Min: bound}), append(coefs, t.coef)
		}
	}
	if e.coefs = coefs; spare > 0 && !showFacts {
		bounds := out[start:]
		out = out[:start]
		for i, l := range bounds {
			if rise := int64(l.Min) - int64(d.Facts[l.Side]); rise*coefs[i] <= spare {
				spare -= rise * coefs[i]
				continue
			}
			if spare >= coefs[i] {
				l.Min = int32(int64(l.Min) - spare/coefs[i])
				spare %= coefs[i]
			}
			out = append(out, l)
		}
	}
	if pruned != wholeRow {
		out = append(out, r.guard)
	}
	return out
}

// lastTerm waits until one term of a sum is left, and looks at the value that
// would make the sum equal its constant. That is all there is to ≠, and it lets
// a guarded = see holes.
type lastTerm struct {
	sum
	vars []csp.Var // each term's side
}

func (c *compiler) postLastTerm(s sum, guard store.Lit) {
	p := &lastTerm{s, make([]csp.Var, len(s.terms))}
	for i, t := range s.terms {
		if p.vars[i] = c.Vars[t.side>>1-1]; t.side&1 == 1 {
			p.vars[i] = p.vars[i].Neg()
		}
	}
	c.install(p.vars, guard, func(setup *Setup) Propagator {
		setup.Watch(OnFixed, p.vars...)
		return p
	}).refutesGuard = true
}

func (p *lastTerm) Propagate(s *Store) bool {
	d, open, rest := s.domains, -1, p.constant
	for i, t := range p.terms {
		switch {
		case d.Fixed(t.side):
			rest -= t.coef * int64(d.Lower[t.side])
		case open >= 0:
			return true
		default:
			open = i
		}
	}
	if open < 0 {
		return p.op.Holds(0, rest) || s.refute(p.fixedExcept(s, open))
	}
	last, coef := store.View{Side: p.terms[open].side}, p.terms[open].coef
	value := rest / coef
	possible := rest%coef == 0 && d.Contains(last, value)
	switch {
	case p.op == spec.Ne && possible && s.guarded():
		return s.remove(last, value, p.fixedExcept(s, open))
	case p.op == spec.Eq && !possible:
		why := p.fixedExcept(s, open)
		if rest%coef == 0 {
			why = s.also(why, d.Equals(last, value).Not())
		}
		return s.refute(why)
	}
	return true
}

func (p *lastTerm) fixedExcept(s *Store, open int) Reason {
	if !s.Explaining() {
		return Reason{}
	}
	start := s.domains.Listed()
	for i, t := range p.terms {
		if w := (store.View{Side: t.side}); i != open {
			s.listEquals(w, s.domains.Min(w))
		}
	}
	return s.reasonFrom(start)
}
