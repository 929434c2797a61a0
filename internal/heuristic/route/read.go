package route

import (
	"math"
	"slices"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/heuristic/anneal"
	"github.com/whittle/whittle/internal/heuristic/evaluator"
	"github.com/whittle/whittle/internal/model/snapshot"
	"github.com/whittle/whittle/internal/model/spec"
	"github.com/whittle/whittle/internal/model/structure"
)

// A reader divides a problem between the fleets and the other constraints.
type reader struct {
	*router
	*anneal.Unread
}

// maxLegCost keeps every other leg far cheaper than a forbidden one.
const maxLegCost = 1 << 40

// newRouter returns a search of a problem that has no empty domain, with a first plan. It
// returns nil if there are no routes, if there is too much to search, or if it is stopped.
func newRouter(search *anneal.Search) anneal.Moves {
	u, ok := search.Divide(search.Task.Model.Domains)
	if !ok {
		return nil
	}
	s := &router{Search: search, owners: make([]owner, len(u.Domains)), scale: 1}
	r := reader{s, u}
	for _, read := range []func(csp.Constraint) bool{r.readRoutes, r.readQuantity, r.readLegCost} {
		r.Take(read)
	}
	if len(s.fleets) == 0 {
		return nil
	}
	u.Cost = r.readCost(u.Cost)
	for _, f := range s.fleets {
		if !r.finish(f) {
			return nil
		}
	}
	if !s.Evaluate(u, evaluator.List{Drives: func(x int) bool { return s.owners[x].fleet != nil }}) {
		return nil
	}
	if !s.Evaluator.IsEmpty() {
		s.others = s.Evaluator
		r.readOthers()
	}
	s.best = make([][]int, len(s.fleets))
	s.construct()
	return s
}

// claim gives variables to their stops. It reports false, and claims none, unless each is a variable of its own.
func (r *reader) claim(f *fleet, vars []csp.Var, stopOf func(i int) int) bool {
	seen := map[csp.Var]bool{}
	for _, x := range vars {
		if negated, offset := x.View(); negated || offset != 0 || seen[x] || r.owners[x.Index()].fleet != nil {
			return false
		}
		seen[x] = true
	}
	for i, x := range vars {
		r.owners[x.Index()] = owner{f, stopOf(i)}
	}
	return true
}

func (r *reader) readRoutes(c csp.Constraint) bool {
	if _, ok := spec.Of(c).(spec.Routes); !ok {
		return false
	}
	f := &fleet{vars: spec.FleetOf(c.Scope())}
	n, v := f.size(), f.vars
	if n < 2 || !r.claim(f, slices.Concat(v.Next[1:], v.First[1:], v.Vehicle[1:], []csp.Var{v.Used}), func(i int) int { return 1 + i%(n-1) }) {
		return false
	}
	r.owners[v.Used.Index()].stop = 0
	f.legCosts, f.opening, f.absence, f.routeOf = make([][]legCost, n), make([]int64, n), make([]int64, n), make([]*route, n)
	f.neighbours, f.partners, f.watched = make([][]int, n), make([][]int, n), make([]watch, n)
	f.from = slices.Collect(slices.Chunk(make([]int64, n*n), n))
	r.fleets = append(r.fleets, f)
	r.Read(n * n)
	return true
}

func (r *reader) readQuantity(c csp.Constraint) bool {
	a, ok := spec.Of(c).(spec.Along)
	if !ok {
		return false
	}
	v := spec.QuantityOf(c.Scope())
	for _, f := range r.fleets {
		if slices.Equal(v.Next, f.vars.Next) && slices.Equal(v.First, f.vars.First) && r.claim(f, v.At[1:], func(i int) int { return i + 1 }) {
			q := newQuantity(a, v.At, r.Domains)
			f.quantities = append(f.quantities, q)
			if q.isCapacity() {
				f.capacities = append(f.capacities, q)
			} else {
				f.gauges = append(f.gauges, q)
			}
			return true
		}
	}
	return false
}

// readLegCost takes a result that is a function of a successor, or of a vehicle if it tells only whether the stop is skipped.
func (r *reader) readLegCost(c csp.Constraint) bool {
	m, ok := structure.MappingOf(c, r.Domains)
	if !ok {
		return false
	}
	x, result := m.From, m.To
	f, stop := r.owners[x.Index()].fleet, r.owners[x.Index()].stop
	if f == nil || x != f.vars.Next[stop] && x != f.vars.Vehicle[stop] {
		return false
	}
	values := m.Table(f.size())
	if len(values) != f.size() {
		return false
	}
	if x == f.vars.Vehicle[stop] {
		skipped, visited := values[0], values[1:]
		if slices.Min(visited) != slices.Max(visited) {
			return false
		}
		values = slices.Repeat(visited[:1], f.size())
		values[stop] = skipped
	}
	if !r.claim(f, []csp.Var{result}, func(int) int { return stop }) {
		return false
	}
	f.legCosts[stop] = append(f.legCosts[stop], legCost{result, values})
	return true
}

// readCost returns the terms that are not costs of legs or of routes.
func (r *reader) readCost(cost snapshot.Cost) (rest snapshot.Cost) {
	r.constant = cost.Constant
	for i, x := range cost.Vars {
		coef := cost.Coefs[i]
		negated, offset := x.View()
		r.constant += coef * int64(offset)
		x = x.Plus(-offset)
		if negated {
			x, coef = x.Neg(), -coef
		}
		if d := r.Domain(x); d.Size() == 1 {
			r.constant += coef * int64(d.Min())
		} else if !r.readTerm(coef, x) {
			rest.Coefs, rest.Vars = append(rest.Coefs, coef), append(rest.Vars, x)
		}
	}
	return rest
}

func (r *reader) readTerm(coef int64, x csp.Var) bool {
	f, stop := r.owners[x.Index()].fleet, r.owners[x.Index()].stop
	small := func(v int) bool { return math.Abs(float64(coef)*float64(v)) < maxLegCost }
	switch {
	case f == nil || !small(1):
		return false
	case x == f.vars.Used:
		for first := 1; first < f.size(); first++ {
			f.opening[first] += coef
		}
		return true
	case x == f.vars.First[stop]:
		f.opening[stop] += coef
		return true
	}
	for _, leg := range f.legCosts[stop] {
		if leg.x == x && small(slices.Min(leg.values)) && small(slices.Max(leg.values)) {
			for to, v := range leg.values {
				f.from[stop][to] += coef * int64(v)
			}
			f.measured = true
			return true
		}
	}
	return false
}

// finish completes the legs' costs, and has the fleet or the other constraints keep to the domains.
// It reports false if it is stopped.
func (r *reader) finish(f *fleet) bool {
	n := f.size()
	copy(f.from[0], f.opening)
	r.guide(f)
	f.fewest, f.most = r.Domain(f.vars.Used).Min(), r.Domain(f.vars.Used).Max()
	r.restrict(f.vars.Used, anneal.HasGaps(r.Domain(f.vars.Used)), 0, n)
	for stop := 1; stop < n; stop++ {
		if r.Stopped() {
			return false
		}
		next, first, vehicle := f.vars.Next[stop], r.Domain(f.vars.First[stop]), f.vars.Vehicle[stop]
		for to := range n {
			allowed := r.Domain(next).Contains(to) && (to != stop || r.Domain(vehicle).Contains(0))
			for _, leg := range f.legCosts[stop] {
				allowed = allowed && r.Domain(leg.x).Contains(leg.values[to])
			}
			if !allowed {
				f.from[stop][to] = forbidden
			}
		}
		if !first.Contains(1) {
			f.from[0][stop] = forbidden
		}
		r.restrict(f.vars.First[stop], !first.Contains(0), 0, 1)
		r.restrict(vehicle, r.Domain(vehicle).Intersect(csp.Range(1, n-1)).Size() < int64(n-1), 0, n-1)
		r.restrict(next, false, 0, n-1)
		for _, q := range f.quantities {
			x := q.vars[stop]
			r.restrict(x, !q.Waits() && anneal.HasGaps(r.Domain(x)), r.Domain(x).Min(), r.Domain(x).Max())
		}
	}
	for stop, row := range f.from {
		f.skipping = append(f.skipping, row[stop])
	}
	f.into = f.from
	if !isSymmetric(f.from) {
		f.into = transposed(f.from)
	}
	return true
}

// guide has legs cost their time, if the objective says nothing of them. Short routes then
// break ties, and stops have neighbours.
func (r *reader) guide(f *fleet) {
	timed := slices.IndexFunc(f.quantities, func(q *quantity) bool { return q.Waits() })
	if f.measured || timed < 0 {
		return
	}
	const outweighs = 8
	longest := int64(1)
	for from, row := range f.quantities[timed].Travel {
		for to, time := range row {
			if to != from {
				f.from[from][to], longest = int64(time), max(longest, int64(time))
			}
		}
	}
	for stop, cost := range f.opening {
		f.from[0][stop] += outweighs * longest * min(max(cost, -1), 1)
	}
	if len(r.fleets) == 1 {
		r.scale = outweighs
	}
}

// restrict lets a variable take any of lo..hi. If wanted, another constraint states its domain instead.
func (r *reader) restrict(x csp.Var, wanted bool, lo, hi int) {
	if wanted {
		r.Constraints = append(r.Constraints, csp.In(x, r.Domain(x)))
	}
	r.Domains[x.Index()] = csp.Range(lo, hi)
}

func isSymmetric(rows [][]int64) bool {
	for i, row := range rows {
		for j, v := range row[:i] {
			if v != rows[j][i] {
				return false
			}
		}
	}
	return true
}

func transposed(rows [][]int64) [][]int64 {
	columns := slices.Collect(slices.Chunk(make([]int64, len(rows)*len(rows)), len(rows)))
	for i, row := range rows {
		for j, v := range row {
			columns[j][i] = v
		}
	}
	return columns
}

func (r *reader) readOthers() {
	for _, x := range r.others.Driven() {
		f, stop := r.owners[x.Index()].fleet, r.owners[x.Index()].stop
		if x == f.vars.Vehicle[stop] {
			f.watched[stop] = max(f.watched[stop], itsVehicle)
		} else {
			f.watched[stop] = itsPlace
		}
	}
	for tied := range r.others.Ties {
		for _, x := range tied {
			for _, y := range tied {
				if a, b := r.owners[x], r.owners[y]; a.fleet == b.fleet && a.stop != b.stop && b.stop != 0 && !slices.Contains(a.fleet.partners[a.stop], b.stop) {
					a.fleet.partners[a.stop] = append(a.fleet.partners[a.stop], b.stop)
				}
			}
		}
	}
}
