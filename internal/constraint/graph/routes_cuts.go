package graph

import (
	"slices"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/constraint/relax"
	"github.com/whittle/whittle/internal/kernel/engine"
	"github.com/whittle/whittle/internal/kernel/store"
	"github.com/whittle/whittle/internal/model/snapshot"
	"github.com/whittle/whittle/internal/model/spec"
)

// Rounded capacity cuts (Laporte and Nobert): as many routes leave a set of stops as its
// demand fills vehicles, and at least one. Sets grow from each stop by the stop that the
// solution ties to them most (Augerat and others), which costs O(n²) for each.

// A fleet is routes, with their loads that never fall.
type fleet struct {
	spec.Fleet[store.View]
	loads []load
	rows  *relax.Rows
}

type load struct {
	demands []int
	room    int64 // in the largest vehicle
}

func (routesKind) Relax(rows *relax.Rows, scope []csp.Var) {
	f := &fleet{Fleet: spec.FleetOf(store.ViewsOf(scope)), rows: rows}
	for c, a := range snapshot.Stated[spec.Along](rows.Engine.Constraints) {
		q := spec.QuantityOf(store.ViewsOf(c.Scope()))
		var room int64
		for _, limits := range a.Limits {
			room = max(room, int64(limits.End)-int64(limits.Start))
		}
		if a.IsLoad() && !a.Falls() && room > 0 && slices.Equal(f.Next, q.Next) && slices.Equal(f.First, q.First) && f.hasKinds(q.Kind, len(a.Limits)) {
			f.loads = append(f.loads, load{a.Demands, room})
		}
	}
	rows.Separate(f.cutCapacities)
}

// hasKinds reports whether each stop that cannot be skipped has one of so many kinds of vehicle.
func (f *fleet) hasKinds(kinds []store.View, count int) bool {
	d := f.rows.Domains
	for stop := 1; stop < len(kinds); stop++ {
		if !d.Contains(f.Next[stop], int64(stop)) && (d.Min(kinds[stop]) < 0 || d.Max(kinds[stop]) >= int64(count)) {
			return false
		}
	}
	return true
}

// needed returns how many routes it takes to carry so much of each load.
func (f *fleet) needed(demands []int64) int64 {
	routes := int64(1)
	for i, load := range f.loads {
		routes = max(routes, engine.CeilQuotient(demands[i], load.room))
	}
	return routes
}

func (f *fleet) cutCapacities(shareOf relax.Solution) {
	ties, ok := f.ties(shareOf)
	if !ok {
		return
	}
	covered := make([]bool, len(f.Next))
	for seed := 1; seed < len(f.Next) && !f.rows.Closed(); seed++ {
		if covered[seed] || f.rows.Domains.Contains(f.Next[seed], int64(seed)) {
			continue
		}
		set, needed := f.growSet(ties, seed)
		for _, stop := range set[:(len(set)+1)/2] {
			covered[stop] = true
		}
		if len(set) > 0 {
			f.cutSet(set, needed)
		}
	}
}

// A tie is the flow on a leg between two stops that cannot be skipped, as either of them sees it.
type tie struct {
	other int
	flow  float64
}

// ties reports false unless each leg has a literal.
func (f *fleet) ties(shareOf relax.Solution) (ties [][]tie, ok bool) {
	d := f.rows.Domains
	ties = make([][]tie, len(f.Next))
	for from := 1; from < len(f.Next); from++ {
		for to := range d.Left(f.Next[from]) {
			_, flow, known := shareOf(f.Next[from], to)
			if !known {
				return nil, false
			}
			if flow > relax.Noise && to != 0 && !d.Contains(f.Next[to], to) && !d.Contains(f.Next[from], int64(from)) {
				ties[from], ties[to] = append(ties[from], tie{int(to), flow}), append(ties[to], tie{from, flow})
			}
		}
		d.Read(len(f.Next))
	}
	return ties, true
}

// growSet returns the set that too few routes leave by the widest margin, if there is one.
func (f *fleet) growSet(ties [][]tie, seed int) (best []int, bestNeeded int64) {
	const member = -1
	pull, demands, frontier := make([]float64, len(f.Next)), make([]int64, len(f.loads)), []int{seed}
	var set []int
	for inside, widest := 0.0, 0.1; len(frontier) > 0; {
		at := 0
		for i, stop := range frontier {
			if pull[stop] > pull[frontier[at]] {
				at = i
			}
		}
		stop := frontier[at]
		set, frontier, inside = append(set, stop), slices.Delete(frontier, at, at+1), inside+pull[stop]
		pull[stop] = member
		for _, t := range ties[stop] {
			if pull[t.other] == 0 {
				frontier = append(frontier, t.other)
			}
			if pull[t.other] != member {
				pull[t.other] += t.flow
			}
		}
		for i, load := range f.loads {
			demands[i] += int64(load.demands[stop])
		}
		if margin := inside - float64(len(set)) + float64(f.needed(demands)); margin > widest {
			best, bestNeeded, widest = set, f.needed(demands), margin
		}
		f.rows.Domains.Change(1)
		f.rows.Domains.Step(len(frontier))
	}
	return best, bestNeeded
}

// cutSet counts the legs within a set or those that leave it, whichever are fewer.
func (f *fleet) cutSet(set []int, needed int64) {
	has, within := make([]bool, len(f.Next)), 2*len(set) <= len(f.Next)
	for _, stop := range set {
		has[stop] = true
	}
	w, coef := f.rows.Draft().Constant(needed), int64(-1)
	if within {
		w, coef = w.Constant(-int64(len(set))), 1
	}
	for _, from := range set {
		for to := range f.rows.Domains.Left(f.Next[from]) {
			if has[to] == within {
				is, _ := f.rows.Domains.Existing(f.Next[from], to)
				w.Literal(coef, is)
			}
		}
	}
	f.rows.Add(w)
	f.rows.Domains.Read(len(set) * len(f.Next))
}
