package engine

import (
	"github.com/whittle/whittle/internal/kernel/store"
)

// Linear inequalities by slack (Harvey and Schimpf). The slack of terms ≤ k is k
// less the least that the terms can add up to, and no term may rise by more. It
// is kept current in constant time per event, and the row is read only when the
// slack has fallen below the widest term. Reasons are worked out on demand, and
// weakened by whatever slack they did not need.

// A row is guard ⇒ terms ≤ limit.
type row struct {
	terms  []Term
	limit  int64
	guard  store.Lit
	slack  store.Cell // the next cell holds a bound on the widest term's span
	owner  int32
	queued bool
}

const wholeRow = -1

func (t Term) span(d *store.Domains) int64 {
	return t.Coef * (-int64(d.Lower[t.Side.Neg()]) - int64(d.Lower[t.Side]))
}

// longRow is the length from which a row keeps its widest term first, and in a third
// cell a bound on the span of the others. A total then follows its sum in constant time.
const longRow = 8

func (e *Engine) newRow(terms []Term, limit int64, guard store.Lit, owner int32) (id int32) {
	d, slack, first := e.Domains, limit, 0
	for i, t := range terms {
		slack -= t.Coef * int64(d.Lower[t.Side])
		if t.span(d) > terms[first].span(d) {
			first = i
		}
	}
	r := row{terms: terms, limit: limit, guard: guard, owner: owner}
	if !r.isShort() {
		r.slack = d.NewCell(slack)
		d.NewCell(terms[first].span(d))
	}
	e.rows = append(e.rows, r)
	if len(terms) >= longRow {
		d.NewCell(terms[first].span(d))
		terms[0], terms[first] = terms[first], terms[0]
	}
	return int32(len(e.rows) - 1)
}

func (b *Builder) postRow(s Sum, guard store.Lit) {
	id := b.newRow(s.Terms, s.Constant, guard, b.Owner)
	b.listen(id, b.react)
}

// listen gives a row its reactions.
func (e *Engine) listen(id int32, react func(store.Side, reaction)) {
	r := &e.rows[id]
	onGuard := reaction{kind: arms, id: id}
	if r.isShort() {
		onGuard = reaction{kind: rereads, id: id, lit: r.guard}
	}
	hasFixedLimit := e.firstOfSide == nil // it is no late row
	isPair := len(r.terms) == 2 && r.terms[0].Coef == 1 && r.terms[1].Coef == 1 && r.limit == int64(int16(r.limit))
	for i, t := range r.terms {
		switch {
		case isPair && hasFixedLimit:
			react(t.Side, reaction{kind: compares, limit: int16(r.limit), id: id, at: int32(r.terms[1-i].Side), lit: r.guard})
		case r.isShort():
			react(t.Side, onGuard)
		default:
			react(t.Side, reaction{kind: consumes, id: id, lit: store.Pack(t.Coef)})
		}
	}
	if r.guard != store.True {
		react(r.guard.Side, onGuard)
	}
}

// A short row keeps no slack: adding it up again is quicker than saving and restoring it.
func (r *row) isShort() bool { return len(r.terms) <= 3 }

func (r *row) slackIn(d *store.Domains) int64 {
	slack := r.limit
	for _, t := range r.terms {
		slack -= t.Coef * int64(d.Lower[t.Side])
	}
	return slack
}

func (r *row) slackNow(d *store.Domains) int64 {
	if r.isShort() {
		return r.slackIn(d)
	}
	return d.Cells[r.slack]
}

func (e *Engine) reread(id int32) {
	d, r := e.Domains, &e.rows[id]
	if r.queued {
		return
	}
	slack := r.slackIn(d)
	due := slack < 0
	if !due && d.IsTrue(r.guard) {
		for _, t := range r.terms {
			due = due || t.span(d) > slack
		}
	}
	if due {
		e.wakeRow(id)
	}
}

// isTight reports whether guard ⇒ x + y ≤ limit has anything to remove.
func isTight(d *store.Domains, x, y store.Side, limit int64, guard store.Lit) bool {
	leastX, leastY := int64(d.Lower[x]), int64(d.Lower[y])
	if !d.IsTrue(guard) {
		return leastX+leastY > limit
	}
	return leastX+int64(d.Lower.Upper(y)) > limit || leastY+int64(d.Lower.Upper(x)) > limit
}

func (e *Engine) consume(id int32, amount int64) {
	d, r := e.Domains, &e.rows[id]
	if d.IsFalse(r.guard) {
		return // it stays false for as long as this change stands
	}
	slack := d.Cells[r.slack] - amount
	d.SetCell(r.slack, slack)
	if slack < 0 || slack < d.Cells[r.slack+1] && d.IsTrue(r.guard) {
		e.wakeRow(id)
	}
}

func (e *Engine) wakeRow(id int32) {
	if r := &e.rows[id]; !r.queued {
		r.queued = true
		e.rowQueue.Push(id)
	}
}

// sweepRowsBack runs the rows, which are all queued, from last to first. The queue
// then runs them the other way, so bounds cross a chain of precedences in two
// passes instead of one for each link (Yen).
func (e *Engine) sweepRowsBack() bool {
	const fewRows = 256
	if len(e.rows) <= fewRows {
		return true
	}
	for id := len(e.rows) - 1; id >= 0 && !e.context.Stopping(); id-- {
		ok := e.processEvents() && e.propagateRow(int32(id))
		e.rows[id].queued = true
		if !ok {
			return false
		}
	}
	return true
}

func (e *Engine) propagateRow(id int32) bool {
	d, r := e.Domains, &e.rows[id]
	r.queued = false
	slack := r.slackNow(d)
	if slack < 0 {
		return d.Set(r.guard.Not(), store.Because(store.FromRow, r.owner, id, wholeRow))
	}
	if !d.IsTrue(r.guard) {
		return true
	}
	terms, long := r.terms, len(r.terms) >= longRow
	var first, others int64 // the widest spans
	if long && d.Cells[r.slack+2] <= slack {
		terms, others = terms[:1], d.Cells[r.slack+2]
	}
	d.Change(1)
	d.Step(len(terms))
	for i, t := range terms {
		span := t.span(d)
		if span > slack {
			rise := slack
			if t.Coef != 1 {
				rise /= t.Coef
			}
			span = rise * t.Coef
			atMost := store.Lit{Side: t.Side.Neg(), Min: int32(-int64(d.Lower[t.Side]) - rise)}
			d.Set(atMost, store.Because(store.FromRow, r.owner, id, int32(i))) // the least value stays
		}
		if i == 0 {
			first = span
		} else {
			others = max(others, span)
		}
	}
	if long && others < d.Cells[r.slack+2] {
		d.SetCell(r.slack+2, others)
	}
	if widest := max(first, others); !r.isShort() && widest < d.Cells[r.slack+1] {
		d.SetCell(r.slack+1, widest)
	}
	return true
}

// explainRow gives the bounds under which the row would overflow if need were false.
func (e *Engine) explainRow(r *row, pruned, position int, need store.Lit, out []store.Lit) []store.Lit {
	d, start := e.Domains, len(out)
	d.Read(len(r.terms))
	showFacts := e.observer != nil // a person wants to see them too
	spare, coefs := -r.limit-1, e.coefs[:0]
	for i, t := range r.terms {
		bound, fact := d.Lower[t.Side], d.Facts[t.Side]
		if i == pruned {
			spare += t.Coef * int64(need.Not().Min)
			continue
		}
		if bound > fact {
			bound = d.LowerBefore(t.Side, position)
		}
		spare += t.Coef * int64(bound)
		if bound > fact || showFacts {
			out, coefs = append(out, store.Lit{Side: t.Side, Min: bound}), append(coefs, t.Coef)
		}
	}
	e.coefs = coefs
	if spare > 0 && !showFacts {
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
