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
	depots            int     // the first places
	distances, travel [][]int // the second is nil if nothing is timed
	costs             [][]int
	demands           [][]int
	stops             []fleetStop // by place
	pairs             [][2]int
	apart             [2]int // by a side rule; 0 if there is none
	prompt, promptBy  int    // a stop that a side rule has served by a time, or 0
	links             []link
	day               int
}

// A link is the side rule that one stop is served at least a gap after another, or exactly that.
type link struct {
	from, to, gap int
	exact         bool
}

type fleetStop struct {
	service   int
	window    csp.Domain // empty if it has none
	deadlines [][2]int   // each with its price
	skipPrice int        // negative if it must be served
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
		k := csp.VehicleKind{Count: max(r.IntN(2+stops/2), 1-i), Start: (i + 1) % f.depots, End: min(i, 1) * r.IntN(f.depots), FixedCost: sometimes(2, r.IntN(20)), DistanceCost: 2,
			Shift: csp.Range(sometimes(2, r.IntN(10)), f.day-sometimes(2, r.IntN(20))), MaxLength: sometimes(4, 15+r.IntN(15)), MaxDuration: sometimes(3, 15+r.IntN(20))}
		if r.IntN(4) == 0 {
			k.Shift = csp.Domain{}
		}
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
		f.distances, f.travel, f.costs = append(f.distances, row(9)), append(f.travel, row(6)), append(f.costs, row(9))
		ready := sometimes(2, r.IntN(30))
		s := fleetStop{service: r.IntN(3), window: csp.Range(ready, ready+5+r.IntN(50)), skipPrice: sometimes(3, r.IntN(40)+1) - 1}
		switch r.IntN(5) {
		case 0:
			s.window = csp.Union(csp.Range(ready, ready+3), csp.Range(ready+12, ready+25))
		case 1:
			for range 1 + r.IntN(2) {
				s.deadlines = append(s.deadlines, [2]int{max(ready-4+r.IntN(12), 0), 1 + r.IntN(3)})
			}
		}
		if place < f.depots {
			s = fleetStop{service: s.service, window: csp.Range(r.IntN(3)+sometimes(8, 18), f.day-r.IntN(9)-sometimes(8, 30))}
		}
		if s.deadlines == nil && r.IntN(4) == 0 {
			s.window = csp.Domain{}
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
	if r.IntN(2) == 0 {
		f.costs = nil
	}
	if r.IntN(4) == 0 {
		f.prompt, f.promptBy = f.depots+r.IntN(stops), r.IntN(30)
	}
	for range sometimes(3, r.IntN(stops)) {
		ends := two()
		f.links = append(f.links, link{ends[0], ends[1], r.IntN(20) - 10, r.IntN(3) == 0})
	}
	if r.IntN(6) == 0 {
		f.forgetTime()
	}
	return f
}

func (f *Fleet) forgetTime() {
	f.travel, f.links, f.prompt = nil, nil, 0
	for i, s := range f.stops {
		f.stops[i] = fleetStop{skipPrice: s.skipPrice}
	}
	for i := range f.kinds {
		f.kinds[i].Shift, f.kinds[i].MaxDuration = csp.Domain{}, 0
	}
}

// Model minimises the plan's total.
func (f *Fleet) Model() (*csp.Model, csp.Plan) {
	m := csp.NewModel()
	fleet := m.Fleet("fleet", f.distances, f.kinds...)
	if f.travel != nil {
		fleet.Travel(f.travel)
	}
	if f.costs != nil {
		fleet.Costs(f.costs)
	}
	for _, demands := range f.demands {
		fleet.Load("load", demands)
	}
	for i, s := range f.stops {
		if s.service > 0 {
			fleet.Service(i, s.service)
		}
		if s.window.Size() > 0 {
			fleet.Window(i, s.window)
		}
		for _, d := range s.deadlines {
			fleet.SoftWindow(i, s.window.Min(), d[0], d[1])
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
		m.Add(csp.NotEqual(plan.Vehicle[a], plan.Vehicle[b]))
	}
	if f.prompt != 0 {
		m.Add(plan.Times[f.prompt].Le(f.promptBy))
	}
	for _, l := range f.links {
		compare := csp.LessEqual
		if l.exact {
			compare = csp.Equal
		}
		m.Add(compare(plan.Times[l.from].Plus(l.gap), plan.Times[l.to]))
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
	times, ok := f.schedule(trips, served)
	if !ok {
		return impossible
	}
	for stop, s := range f.stops {
		for _, d := range s.deadlines {
			cost += int64(d[1] * max(times[stop]-d[0], 0))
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
	length, loads := sumLegs(f.distances, k, stops), make([]int, len(f.demands))
	for _, stop := range stops {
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
	if k.MaxLength > 0 && length > k.MaxLength || slices.Contains(stops, f.apart[0]) && slices.Contains(stops, f.apart[1]) {
		return impossible
	}
	if f.costs != nil {
		length = sumLegs(f.costs, k, stops)
	}
	return int64(k.FixedCost + k.DistanceCost*length)
}

func sumLegs(legs [][]int, k csp.VehicleKind, stops []int) (sum int) {
	before := k.Start
	for _, stop := range stops {
		sum, before = sum+legs[before][stop], stop
	}
	return sum + legs[before][k.End]
}

func isOpen(window csp.Domain, time int) bool { return window.Size() == 0 || window.Contains(time) }

// horizon is past any time that a small plan needs.
const horizon = 160

// schedule returns the earliest times, which are 0 at a stop that is skipped. It puts stops off until their links hold.
func (f *Fleet) schedule(trips []csp.Trip, served []bool) (times []int, ok bool) {
	times, departures := make([]int, len(f.stops)), make([]int, len(trips))
	for again := f.travel != nil; again; {
		again = false
		for i, t := range trips {
			for ; !f.drive(f.kinds[t.Kind], t.Stops, departures[i], times); departures[i]++ { // to set out later makes nothing earlier
				if departures[i] > horizon {
					return nil, false
				}
			}
		}
		putOff := func(stop, least int) { again, times[stop] = again || times[stop] < least, max(times[stop], least) }
		for _, l := range f.links {
			if !served[l.from] || !served[l.to] {
				continue
			}
			putOff(l.to, times[l.from]+l.gap)
			if l.exact {
				putOff(l.from, times[l.to]-l.gap)
			}
		}
	}
	return times, times[f.prompt] <= f.promptBy
}

// drive reports whether a trip can set out at a time and serve no stop before its given time. If so, it raises those.
func (f *Fleet) drive(k csp.VehicleKind, stops []int, departure int, times []int) bool {
	if !isOpen(k.Shift, departure) || !isOpen(f.stops[k.Start].window, departure) {
		return false
	}
	now, before, arrivals := departure, k.Start, make([]int, 0, 16)
	for at := range len(stops) + 1 {
		place := k.End
		if at < len(stops) {
			place = stops[at]
		}
		window := f.stops[place].window
		now, before = max(now+f.stops[before].service+f.travel[before][place], times[place]), place
		for ; !isOpen(window, now); now++ {
			if now > window.Max() {
				return false
			}
		}
		arrivals = append(arrivals, now)
	}
	if !isOpen(k.Shift, now) || k.MaxDuration > 0 && now-departure > k.MaxDuration || now > horizon {
		return false
	}
	for at, stop := range stops {
		times[stop] = arrivals[at]
	}
	return true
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
