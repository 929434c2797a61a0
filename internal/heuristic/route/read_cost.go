package route

import (
	"math"
	"slices"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/model/snapshot"
	"github.com/whittle/whittle/internal/model/spec"
	"github.com/whittle/whittle/internal/model/structure"
)

// Reading the objective: the costs of legs, vehicles, delays and stops that are skipped.

// maxCost keeps every other leg far cheaper than a forbidden one, and all sums exact.
const maxCost = 1 << 38

func isSmall(coef int64, v int) bool { return math.Abs(float64(coef)*float64(v)) < maxCost }

// readLookup takes a result that is a function of a successor, or of a vehicle or a kind if it tells only whether the stop is skipped.
func (r *reader) readLookup(c csp.Constraint) bool {
	m, ok := structure.MappingOf(c, r.Domains)
	if !ok || r.owners[m.From.Index()].fleet == nil {
		return false
	}
	f, stop := r.owners[m.From.Index()].fleet, r.owners[m.From.Index()].stop
	var values []int
	if k, isNext := shift(f.Next[stop], m.From); isNext {
		values = f.table(m, k, r.Seen(f.Next[stop]))
	} else if !f.isCircuit && m.From == f.Vehicle[stop] {
		byVehicle := m.Table(f.size())
		if len(byVehicle) == f.size() && slices.Min(byVehicle[1:]) == slices.Max(byVehicle[1:]) {
			values = slices.Repeat(byVehicle[1:2], f.size())
			values[stop] = byVehicle[0]
		}
	}
	if values == nil || !r.claimOne(f, stop, m.To) {
		return false
	}
	f.lookups[stop] = append(f.lookups[stop], lookup{m.To, values})
	return true
}

// table returns a mapping's values by successor, when its argument is that plus k. It
// returns nil if it has none for one of the possible successors.
func (f *fleet) table(m structure.Mapping, k int, possible csp.Domain) []int {
	const farthest = maxCircuit * maxCircuit // into a matrix that is written row after row
	n, lo, hi := f.size(), max(possible.Min(), 0), min(possible.Max(), f.size()-1)
	if lo > hi || lo+k < 0 || k > farthest {
		return nil
	}
	all := m.Table(n + k)
	switch {
	case len(all) <= hi+k:
		return nil
	case k >= 0 && len(all) == n+k:
		return all[k:]
	}
	values := slices.Repeat(all[lo+k:][:1], n)
	copy(values[lo:], all[lo+k:])
	return values
}

func (r *reader) readFare(c csp.Constraint) bool {
	s, ok := spec.Of(c).(spec.Fare)
	if !ok {
		return false
	}
	v := c.Scope()
	f := r.owners[v[1].Index()].fleet
	if f == nil || f.kindOf == nil || len(s.Lengths) != f.size() || len(s.Rates) != len(f.kinds) || f.isDepot(s.Stop) ||
		v[0] != f.Next[s.Stop] || v[1] != f.First[s.Stop] || v[2] != f.kindOf[s.Stop] || !f.place(func(kind int) spec.Depots { return s.Depots[kind] }) {
		return false
	}
	row, least, most := s.Lengths[s.Stop], 0.0, 0.0
	shortest, longest := slices.Min(row), slices.Max(row)
	for i, k := range f.kinds {
		out := s.Lengths[k.From][s.Stop]
		least, most = min(least, float64(s.Rates[i])*float64(int64(shortest)+int64(min(out, 0)))), max(most, float64(s.Rates[i])*float64(int64(longest)+int64(max(out, 0))))
	}
	if max(most, -least) > csp.MaxValue || !r.claimOne(f, s.Stop, v[3]) {
		return false
	}
	costs := csp.Range(int(least), int(most))
	r.widen(v[3], r.Seen(v[3]).Intersect(costs).Size() < costs.Size(), costs.Min(), costs.Max())
	f.fares[s.Stop] = append(f.fares[s.Stop], fare{v[3], &s})
	return true
}

// readCost leaves the terms that the fleets do not know.
func (r *reader) readCost() {
	coefs := make([]int64, len(r.Domains)) // by variable
	r.constant = r.Cost.Constant
	for i, x := range r.Cost.Vars {
		negated, offset := x.View()
		r.constant += r.Cost.Coefs[i] * int64(offset)
		coefs[x.Index()] += r.Cost.Coefs[i] * (1 - 2*oneIf(negated))
	}
	t := terms{r, coefs}
	for _, f := range r.fleets {
		t.readFares(f)
		t.readLegs(f)
		t.readPrices(f)
	}
	r.Cost = snapshot.Cost{}
	for i, x := range r.Task.Model.Vars {
		if d := r.Domains[i]; d.Size() == 1 {
			r.constant += coefs[i] * int64(d.Min())
		} else if coefs[i] != 0 {
			r.Cost.Coefs, r.Cost.Vars = append(r.Cost.Coefs, coefs[i]), append(r.Cost.Vars, x)
		}
	}
	r.guide()
}

// terms are those of the objective that are still to be read.
type terms struct {
	*reader
	coefs []int64 // by variable
}

// of returns the coefficient of a view.
func (t terms) of(x csp.Var) int64 {
	if isConstant(x) {
		return 0
	}
	negated, _ := x.View()
	return t.coefs[x.Index()] * (1 - 2*oneIf(negated))
}

// take removes the term of a view, and returns its coefficient.
func (t terms) take(x csp.Var) float64 {
	coef := t.of(x)
	if coef != 0 {
		_, offset := x.View()
		t.constant, t.coefs[x.Index()] = t.constant-coef*int64(offset), 0
	}
	return float64(coef)
}

// readFares takes one fare at each stop, if they are at the same rates.
func (t terms) readFares(f *fleet) {
	var chosen []fare
	for _, stop := range f.stops {
		i := slices.IndexFunc(f.fares[stop], func(a fare) bool {
			fits := t.of(a.x) != 0 && isSmall(t.of(a.x), max(-t.Seen(a.x).Min(), t.Seen(a.x).Max()))
			return fits && (len(chosen) == 0 || slices.Equal(a.Rates, chosen[0].Rates))
		})
		if i >= 0 {
			chosen = append(chosen, f.fares[stop][i])
		}
	}
	if len(chosen) == 0 {
		return
	}
	f.measured = true
	for i, k := range f.kinds {
		k.rate = float64(chosen[0].Rates[i])
	}
	for _, a := range chosen {
		coef := t.take(a.x)
		for place, length := range a.Lengths[a.Stop] {
			f.from[a.Stop][place] = coef * float64(length)
		}
		for _, k := range f.kinds {
			f.from[k.From][a.Stop] = coef * float64(a.Lengths[k.From][a.Stop])
		}
	}
}

// readLegs takes the costs that are looked up by successor, and those of being first. They
// are the same for every kind, so with different rates, only those of skipping can be taken.
func (t terms) readLegs(f *fleet) {
	alike := !slices.ContainsFunc(f.kinds, func(k *kind) bool { return k.rate != 1 })
	var depots []int
	for place := range f.size() {
		if f.isDepot(place) {
			depots = append(depots, place)
		}
	}
	for stop, lookups := range f.lookups {
		for _, l := range lookups {
			if coef := t.of(l.x); coef == 0 || !isSmall(coef, slices.Min(l.values)) || !isSmall(coef, slices.Max(l.values)) {
				continue
			}
			switch served := l.values[oneIf(stop == 0)]; {
			case !l.varies(stop):
				t.constant += t.of(l.x) * int64(served)
				f.skipping[stop] += t.take(l.x) * float64(l.values[stop]-served)
			case alike:
				coef := t.take(l.x)
				for _, to := range f.stops {
					f.from[stop][to] += coef * float64(l.values[to])
				}
				for _, depot := range depots {
					f.from[stop][depot] += coef * float64(served)
				}
				f.skipping[stop], f.measured = f.skipping[stop]+coef*float64(l.values[stop]), true
			}
		}
	}
	for _, stop := range f.stops {
		if !f.isCircuit && alike && t.of(f.First[stop]) != 0 && isSmall(t.of(f.First[stop]), 1) {
			coef := t.take(f.First[stop])
			for _, depot := range depots {
				f.from[depot][stop] += coef
			}
			f.measured = true
		}
	}
}

// readPrices takes the costs of vehicles, and those that rise with a quantity.
func (t terms) readPrices(f *fleet) {
	for i, x := range f.usedOf {
		if isSmall(t.of(x), 1) {
			f.kinds[i].fixed = t.take(x)
		}
	}
	if !f.isCircuit && isSmall(t.of(f.Used), 1) {
		coef := t.take(f.Used)
		for _, k := range f.kinds {
			k.fixed += coef
		}
	}
	if table := f.timetable; table != nil && table.finish.x != (csp.Var{}) {
		table.finish.price, table.priced = t.take(table.finish.x), true
	}
	isPrice := func(x csp.Var) bool { return t.of(x) > 0 && isSmall(t.of(x), 1<<12) }
	for _, q := range f.quantities {
		for _, stop := range f.stops {
			for i, d := range q.delays[stop] {
				if isPrice(d.x) {
					q.delays[stop][i].price, q.priced = t.take(d.x), true
				}
			}
			lo := q.windows[stop].lo
			if x := q.vars[stop]; isPrice(x) {
				t.constant += t.of(x) * lo
				q.delays[stop], q.priced = append(q.delays[stop], delay{due: lo, price: t.take(x)}), true
			}
			for _, d := range q.delays[stop] {
				if !d.lapses {
					f.skipping[stop] += d.price * float64(max(lo-d.due, 0))
				}
			}
		}
		q.irregular = q.irregular || q.priced
	}
}

// guide has legs cost their time, or else what is looked up by them, if the objective says nothing
// of them. Short routes then break ties, and stops have neighbours.
func (r *reader) guide() {
	const outweighs = 8
	for _, f := range r.fleets {
		if f.measured {
			continue
		}
		timed := slices.IndexFunc(f.quantities, func(q *quantity) bool { return !q.IsLoad() })
		longest := 0.0
		for from, lengths := range f.from {
			var row []int
			if timed >= 0 {
				row = f.quantities[timed].Travel[from]
			} else if i := slices.IndexFunc(f.lookups[from], func(l lookup) bool { return l.varies(from) }); i >= 0 {
				row = f.lookups[from][i].values
			}
			for to, length := range row {
				lengths[to], longest = float64(length), max(longest, float64(length))
			}
		}
		switch {
		case len(r.fleets) > 1 || longest == 0:
		case len(r.Cost.Vars) > 0 || timed >= 0 && f.quantities[timed].priced:
			r.scale = outweighs
		default: // it counts vehicles or stops
			r.scale = outweighs * longest
		}
	}
	for _, f := range r.fleets {
		f.scale = r.scale
	}
}
