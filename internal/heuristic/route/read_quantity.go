package route

import (
	"slices"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/heuristic/anneal"
	"github.com/whittle/whittle/internal/model/snapshot"
	"github.com/whittle/whittle/internal/model/spec"
)

// Reading loads and times, with the durations, delays and pairs that are stated on them.

func (r *reader) readQuantity(c csp.Constraint) bool {
	a, ok := spec.Of(c).(spec.Along)
	if !ok {
		return false
	}
	v := spec.QuantityOf(c.Scope())
	f := r.fleetOf(v.Next)
	switch {
	case f == nil || !slices.Equal(v.First, f.First):
		return false
	case !slices.ContainsFunc(v.Kind, func(x csp.Var) bool { return !is(x, 0) }):
		a.Limits = slices.Repeat(a.Limits[:1], len(f.kinds))
	case !slices.Equal(v.Kind, f.kindOf) || len(a.Limits) != len(f.kinds):
		return false
	}
	for place, demand := range a.Demands {
		if demand != 0 && f.isDepot(place) {
			return false
		}
	}
	if !a.IsLoad() && !f.place(func(kind int) spec.Depots { return a.Limits[kind].Depots }) || !r.claim(f, f.stops, [][]csp.Var{v.At}) {
		return false
	}
	n := f.size()
	q := &quantity{Along: a, vars: v.At, windows: make([]window, n), delays: make([][]delay, n), at: make([]int64, n), longest: slices.Repeat([]int64{never}, len(f.kinds))}
	for _, stop := range f.stops {
		d := r.Seen(v.At[stop])
		q.windows[stop] = window{int64(d.Min()), int64(d.Max())}
		if anneal.HasGaps(d) {
			q.irregular, q.gaps = true, append(q.gaps, make([]csp.Domain, n-len(q.gaps))...)
			q.gaps[stop] = d
		}
	}
	f.quantities = append(f.quantities, q)
	return true
}

func (r *reader) readDuration(c csp.Constraint) bool {
	d, ok := spec.Of(c).(spec.Duration)
	if !ok {
		return false
	}
	v := spec.TimingOf(c.Scope())
	f := r.fleetOf(v.Next)
	if f == nil || !slices.Equal(v.Vehicle, f.Vehicle) || !slices.Equal(v.Kind, f.kindOf) || len(d.Longest) != len(f.kinds) {
		return false
	}
	for _, q := range f.quantities {
		if q.Waits && slices.Equal(v.At, q.vars) && slices.EqualFunc(d.Travel, q.Travel, slices.Equal) && f.place(func(kind int) spec.Depots { return d.Depots[kind] }) {
			for kind, longest := range d.Longest {
				q.longest[kind] = min(q.longest[kind], int64(longest))
			}
			return true
		}
	}
	return false
}

// A mark is a quantity at a stop, plus a number.
type mark struct {
	*quantity
	owner
	plus int64
}

// markOf reports false for any other view.
func (r *reader) markOf(x csp.Var) (m mark, ok bool) {
	o := r.owners[x.Index()]
	if o.fleet == nil || o.stop == 0 {
		return m, false
	}
	for _, q := range o.fleet.quantities {
		if plus, ok := shift(q.vars[o.stop], x); ok {
			return mark{q, o, int64(plus)}, true
		}
	}
	return m, false
}

// shift returns k if y is the view x + k.
func shift(x, y csp.Var) (k int, ok bool) {
	xNegated, xOffset := x.View()
	yNegated, yOffset := y.View()
	return yOffset - xOffset, x.Index() == y.Index() && xNegated == yNegated
}

// difference reads a constraint as x + gap ≤ y or, if it is an equation, x + gap = y.
func difference(c spec.Spec, scope []csp.Var) (x, y csp.Var, gap int64, isEquation, ok bool) {
	l, ok := spec.Of(c).(spec.Linear)
	if !ok || len(l.Coefs) != 2 || l.Op == spec.Ne || l.Coefs[0]*l.Coefs[0] != 1 || l.Coefs[1]*l.Coefs[1] != 1 {
		return x, y, 0, false, false
	}
	x, y, gap = scope[0], scope[1], -l.Constant
	if l.Coefs[0] < 0 {
		x = x.Neg()
	}
	if l.Coefs[1] > 0 {
		y = y.Neg()
	}
	if l.Op == spec.Ge {
		x, y, gap = y, x, -gap
	}
	if negated, _ := x.View(); negated {
		x, y = y.Neg(), x.Neg()
	}
	return x, y, gap, l.Op == spec.Eq, true
}

// readDelay takes a variable that is max(0, quantity - due), or one that need only be at least that and has no other use.
func (r *reader) readDelay(c csp.Constraint) bool {
	scope := c.Scope()
	at, late, gap, isEquation, ok := difference(c, scope)
	ok = ok && !isEquation && r.uses[late.Index()] == 1 && r.isCost(late)
	if _, isMax := spec.Of(c).(spec.Max); isMax && len(scope) == 3 {
		zero := slices.IndexFunc(scope[:2], func(x csp.Var) bool { return is(x, 0) })
		at, late, ok = scope[1-max(zero, 0)], scope[2], zero >= 0
	}
	if !ok {
		return false
	}
	m, ok := r.markOf(at)
	if !ok {
		return false
	}
	due, d := -m.plus-gap, r.Seen(late)
	lo := m.windows[m.stop].lo
	if int64(d.Min()) > max(lo-due, 0) || d.Max() < 0 || anneal.HasGaps(d) || lo > due+int64(d.Max()) || !r.claimOne(m.fleet, m.stop, late) {
		return false
	}
	m.windows[m.stop].hi = min(m.windows[m.stop].hi, due+int64(d.Max()))
	m.delays[m.stop] = append(m.delays[m.stop], delay{x: late, due: due})
	return true
}

// readLapse takes the product of a delay and of whether its stop is served.
func (r *reader) readLapse(c csp.Constraint) bool {
	if _, ok := spec.Of(c).(spec.Times); !ok {
		return false
	}
	v := c.Scope()
	late, served, product := v[0], v[1], v[2]
	f, stop, values := r.owners[late.Index()].fleet, r.owners[late.Index()].stop, csp.Union(r.Seen(late), csp.Values(0))
	if f == nil || !f.tellsServed(stop, served) || r.Seen(product).Intersect(values).Size() < values.Size() {
		return false
	}
	for _, q := range f.quantities {
		if i := slices.IndexFunc(q.delays[stop], func(d delay) bool { return d.x == late }); i >= 0 && r.claimOne(f, stop, product) {
			q.delays[stop] = append(q.delays[stop], delay{x: product, due: q.delays[stop][i].due, lapses: true})
			return true
		}
	}
	return false
}

// tellsServed reports whether a view is 1 while a stop is served, and else 0.
func (f *fleet) tellsServed(stop int, x csp.Var) bool {
	return slices.ContainsFunc(f.lookups[stop], func(l lookup) bool {
		isWrong := func(next int) bool {
			return int64(snapshot.Through(x, behind(l.x, l.values[next]))) != oneIf(next != stop)
		}
		return l.x.Index() == x.Index() && !isWrong(0) && !slices.ContainsFunc(f.stops, isWrong)
	})
}

// isCost reports whether the objective wants a view low.
func (r *reader) isCost(x csp.Var) bool {
	i := slices.IndexFunc(r.Cost.Vars, func(y csp.Var) bool { return y.Index() == x.Index() })
	negated, _ := x.View()
	return i >= 0 && r.Cost.Coefs[i] < 0 == negated
}

// readPairs takes two stops that share a vehicle, if a quantity that never falls also puts them in order.
func (r *reader) readPairs() {
	type couple struct {
		fleet *fleet
		a, b  int
	}
	sharing := func(c csp.Constraint) (couple, bool) {
		x, y, gap, isEquation, ok := difference(c, c.Scope())
		if !ok || !isEquation || gap != 0 {
			return couple{}, false
		}
		a, b := r.owners[x.Index()], r.owners[y.Index()]
		f := a.fleet
		return couple{f, min(a.stop, b.stop), max(a.stop, b.stop)}, f != nil && !f.isCircuit && a.stop != b.stop && x == f.Vehicle[a.stop] && y == f.Vehicle[b.stop]
	}
	shared, rises := map[couple]bool{}, map[*quantity]bool{}
	for _, c := range r.Constraints {
		if two, ok := sharing(c); ok {
			shared[two] = true
		}
	}
	for _, f := range r.fleets {
		for _, q := range f.quantities {
			rises[q] = len(shared) > 0 && !q.Falls()
		}
	}
	r.Take(func(c csp.Constraint) bool {
		p, ok := r.precedence(c)
		a, b, f := p.first.stop, p.second.stop, p.first.fleet
		if !ok || p.isEquation || p.gap < 0 || !rises[p.first.quantity] || !shared[couple{f, min(a, b), max(a, b)}] || f.pickup[a]+f.delivery[a]+f.pickup[b]+f.delivery[b] != 0 {
			return false
		}
		f.delivery[a], f.pickup[b] = b, a
		q := p.first.quantity
		holdsIfSkipped := len(p.excuses) > 0 || !r.maySkip(p.first) || q.windows[a].lo+p.gap <= q.windows[b].lo
		return holdsIfSkipped && !slices.ContainsFunc(f.stops, func(before int) bool { return before != b && q.Step(before, b) < p.gap })
	})
	r.Take(func(c csp.Constraint) bool {
		two, ok := sharing(c)
		return ok && (two.fleet.delivery[two.a] == two.b || two.fleet.pickup[two.a] == two.b)
	})
}

func (r *reader) maySkip(m mark) bool { return r.Seen(m.fleet.Next[m.stop]).Contains(m.stop) }

func (m mark) skipped() csp.Literal { return m.fleet.Next[m.stop].Eq(m.stop) }

// A precedence is first + gap ≤ second in one quantity, or that as an equation.
type precedence struct {
	first, second mark
	gap           int64
	isEquation    bool
	excuses       []csp.Literal // each says that one of the two is skipped
}

func (r *reader) precedence(c csp.Constraint) (p precedence, ok bool) {
	if logic, isLogic := spec.Of(c).(spec.Logic); isLogic && (logic.Connective == spec.Or || logic.Connective == spec.Implies) {
		for _, part := range logic.Parts[:max(len(logic.Parts)-1, 0)] {
			l, isLiteral := spec.Of(part).(csp.Literal)
			if !isLiteral {
				return p, false
			}
			if logic.Connective == spec.Implies {
				l = l.Not()
			}
			p.excuses, c = append(p.excuses, l), logic.Parts[len(logic.Parts)-1].(csp.Constraint)
		}
	}
	x, y, gap, isEquation, ok := difference(c, c.Scope())
	if !ok {
		return p, false
	}
	a, isFirst := r.markOf(x)
	b, isSecond := r.markOf(y)
	isOther := func(l csp.Literal) bool { return l != a.skipped() && l != b.skipped() }
	p.first, p.second, p.gap, p.isEquation = a, b, gap+a.plus-b.plus, isEquation
	return p, isFirst && isSecond && a.quantity == b.quantity && a.stop != b.stop && !slices.ContainsFunc(p.excuses, isOther)
}

// sortQuantities chooses how each is kept.
func (f *fleet) sortQuantities() {
	f.clock = -1
	if f.timetable != nil {
		f.timetable.irregular = false // since it does all that following a route would
	}
	for _, q := range f.quantities {
		total, isCapacity := f.total(q)
		switch {
		case !isCapacity:
			if f.clock < 0 && q.Waits && !q.Falls() {
				f.clock = len(f.gauges)
			}
			f.gauges = append(f.gauges, q)
			if q.irregular {
				f.irregular = append(f.irregular, q)
			}
		case slices.ContainsFunc(q.Limits, func(l spec.Limits) bool { return int64(l.End) < total }):
			f.capacities = append(f.capacities, q)
			for i, k := range f.kinds {
				k.room = append(k.room, int64(q.Limits[i].End))
			}
		}
	}
}

// total returns the sum of a load's demands, and reports whether only a route's total matters.
func (f *fleet) total(q *quantity) (total int64, isCapacity bool) {
	if !q.IsLoad() || q.Waits || q.irregular || slices.ContainsFunc(q.Limits, func(l spec.Limits) bool { return l.Start != 0 }) {
		return 0, false
	}
	largest := slices.MaxFunc(q.Limits, func(a, b spec.Limits) int { return a.End - b.End }).End
	for _, stop := range f.stops {
		demand, w := int64(q.Demands[stop]), q.windows[stop]
		if demand < 0 || w.lo > demand || w.hi < int64(largest) {
			return 0, false
		}
		total += demand
	}
	return total, true
}
