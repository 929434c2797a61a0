package sketch

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/whittle/whittle/csp"
)

// A Fleet is a random use of every call of [csp.Fleet], which can judge a plan without a model.
type Fleet struct {
	kinds             []csp.VehicleKind
	depots            int // the first places
	distances, travel [][]int
	demands           [][]int
	stops             []fleetStop // by place
	pairs             [][2]int
	apart             [2]int // by a side rule; 0 if there is none
	day               int
}

type fleetStop struct {
	service, due, latePrice int
	window                  csp.Domain
	skipPrice               int // negative if it must be served
}

// DrawFleet returns one with so many stops, besides its depots.
func DrawFleet(r *rand.Rand, stops int) *Fleet {
	f := &Fleet{depots: 1 + r.IntN(3), day: 60}
	n := f.depots + stops
	sometimes := func(odds, value int) int { return value * (1 - min(r.IntN(odds), 1)) }
	row := func(most int) []int {
		values := make([]int, n)
		for i := range values {
			values[i] = r.IntN(most + 1)
		}
		return values
	}
	for range r.IntN(3) {
		f.demands = append(f.demands, row(4))
	}
	rated := r.IntN(2) == 0
	for i := range max(1+r.IntN(3), f.depots-1) {
		k := csp.VehicleKind{Count: max(r.IntN(2+stops/2), 1-i), Start: (i + 1) % f.depots, End: r.IntN(f.depots), FixedCost: sometimes(2, r.IntN(20)), DistanceCost: 2,
			Shift: csp.Range(sometimes(2, r.IntN(10)), f.day-sometimes(2, r.IntN(20))), MaxLength: sometimes(4, 15+r.IntN(15)), MaxDuration: sometimes(3, 15+r.IntN(20))}
		if rated {
			k.DistanceCost = max(r.IntN(4), 1-i)
		}
		for range f.demands {
			k.Capacity = append(k.Capacity, 3+r.IntN(9))
		}
		if r.IntN(4) == 0 {
			k.Serves = r.Perm(n)[:n*3/4]
		}
		f.kinds = append(f.kinds, k)
	}
	for place := range n {
		f.distances, f.travel = append(f.distances, row(9)), append(f.travel, row(6))
		ready := sometimes(2, r.IntN(30))
		s := fleetStop{service: r.IntN(3), window: csp.Range(ready, ready+5+r.IntN(50)), skipPrice: sometimes(3, r.IntN(40)+1) - 1}
		switch r.IntN(5) {
		case 0:
			s.window = csp.Union(csp.Range(ready, ready+3), csp.Range(ready+12, ready+25))
		case 1:
			s.due, s.latePrice = ready+r.IntN(5), 1+r.IntN(3)
		}
		if place < f.depots {
			s = fleetStop{service: s.service, window: csp.Range(r.IntN(3), f.day-r.IntN(9))}
		}
		f.stops = append(f.stops, s)
	}
	two := func() [2]int { order := r.Perm(stops); return [2]int{f.depots + order[0], f.depots + order[1]} }
	for range sometimes(2, r.IntN(1+stops/2)) {
		pair := two()
		f.pairs = append(f.pairs, pair)
		if len(f.demands) > 0 {
			f.demands[0][pair[1]] = -max(f.demands[0][pair[0]], 0)
		}
	}
	if stops > 1 && r.IntN(4) == 0 {
		f.apart = two()
	}
	return f
}

// Model minimises the plan's total.
func (f *Fleet) Model() (*csp.Model, csp.Plan) {
	m := csp.NewModel()
	fleet := m.Fleet("fleet", f.distances, f.kinds...)
	fleet.Travel(f.travel)
	for _, demands := range f.demands {
		fleet.Load("load", demands)
	}
	for i, s := range f.stops {
		fleet.Service(i, s.service)
		fleet.Window(i, s.window)
		if s.latePrice > 0 {
			fleet.SoftWindow(i, s.window.Min(), s.due, s.latePrice)
		}
		if i >= f.depots && s.skipPrice >= 0 {
			fleet.Optional(i, s.skipPrice)
		}
	}
	for _, pair := range f.pairs {
		fleet.Pair(pair[0], pair[1])
	}
	plan := fleet.Plan()
	if a, b := f.apart[0], f.apart[1]; a != 0 {
		m.Add(plan.IfServed(csp.NotEqual(plan.Vehicle[a], plan.Vehicle[b])))
	}
	m.MinimizeSum(plan.Total)
	return m, plan
}

const impossible = math.MaxInt64

// Price returns the cost of a plan at its best times, or [math.MaxInt64] if it breaks a rule.
func (f *Fleet) Price(trips []csp.Trip) (cost int64) {
	used, served := make([]int, len(f.kinds)), make([]bool, len(f.stops))
	for _, t := range trips {
		used[t.Kind]++
		price := f.priceTrip(f.kinds[t.Kind], t.Stops)
		if price == impossible || used[t.Kind] > f.kinds[t.Kind].Count {
			return impossible
		}
		cost += price
		for _, stop := range t.Stops {
			served[stop] = true
		}
	}
	for stop := f.depots; stop < len(f.stops); stop++ {
		if !served[stop] && f.stops[stop].skipPrice < 0 {
			return impossible
		} else if !served[stop] {
			cost += int64(f.stops[stop].skipPrice)
		}
	}
	return cost
}

func (f *Fleet) priceTrip(k csp.VehicleKind, stops []int) int64 {
	for _, pair := range f.pairs {
		if a, b := slices.Index(stops, pair[0]), slices.Index(stops, pair[1]); (a < 0) != (b < 0) || a > b {
			return impossible
		}
	}
	length, before, loads := 0, k.Start, make([]int, len(f.demands))
	for _, stop := range stops {
		length, before = length+f.distances[before][stop], stop
		for i := range loads {
			loads[i] += f.demands[i][stop]
			if loads[i] < 0 || loads[i] > k.Capacity[i] {
				return impossible
			}
		}
		if k.Serves != nil && !slices.Contains(k.Serves, stop) {
			return impossible
		}
	}
	length += f.distances[before][k.End]
	if k.MaxLength > 0 && length > k.MaxLength || slices.Contains(stops, f.apart[0]) && slices.Contains(stops, f.apart[1]) {
		return impossible
	}
	for departure := max(k.Shift.Min(), f.stops[k.Start].window.Min()); departure <= f.day; departure++ {
		if lateness, ok := f.drive(k, stops, departure); ok { // to set out later makes nothing earlier
			return int64(k.FixedCost + k.DistanceCost*length + lateness)
		}
	}
	return impossible
}

func (f *Fleet) drive(k csp.VehicleKind, stops []int, departure int) (lateness int, ok bool) {
	now, before := departure, k.Start
	for _, stop := range stops {
		s := f.stops[stop]
		now += f.stops[before].service + f.travel[before][stop]
		for ; !s.window.Contains(now); now++ {
			if now > f.day {
				return 0, false
			}
		}
		lateness, before = lateness+s.latePrice*max(now-s.due, 0), stop
	}
	now += f.stops[before].service + f.travel[before][k.End]
	return lateness, now <= min(k.Shift.Max(), f.stops[k.End].window.Max()) && (k.MaxDuration == 0 || now-departure <= k.MaxDuration)
}

// Cheapest returns the least price of any plan. It puts each stop in turn everywhere that it can go.
func (f *Fleet) Cheapest() int64 { return f.cheapest(nil, f.depots) }

func (f *Fleet) cheapest(trips []csp.Trip, stop int) int64 {
	if stop == len(f.stops) {
		return f.Price(trips)
	}
	best := int64(impossible)
	if f.stops[stop].skipPrice >= 0 {
		best = f.cheapest(trips, stop+1)
	}
	for i, t := range trips {
		for at := range len(t.Stops) + 1 {
			trips[i].Stops = slices.Insert(slices.Clone(t.Stops), at, stop)
			best = min(best, f.cheapest(trips, stop+1))
		}
		trips[i] = t
	}
	for kind := range f.kinds {
		best = min(best, f.cheapest(append(slices.Clip(trips), csp.Trip{Kind: kind, Stops: []int{stop}}), stop+1))
	}
	return best
}
