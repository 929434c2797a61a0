package portfolio

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/csp"
)

func entryNamed(name string) int {
	return slices.IndexFunc(strategies, func(e entry) bool { return e.name == name })
}

// A delivery is a small problem of routes, which can judge a plan without a model.
type delivery struct {
	costs, travel    [][]int
	demands          []int
	windows          []csp.Domain
	optional         []int
	capacity, side   int
	perRoute, weight int64 // the costs of a vehicle and of the legs
}

const deliveryStops, sideKinds = 6, 10

func drawDelivery(seed uint64) delivery {
	r := rand.New(rand.NewPCG(seed, 3))
	row := func(lo, hi int) []int {
		values := make([]int, deliveryStops)
		for i := range values {
			values[i] = lo + r.IntN(hi-lo+1)
		}
		return values
	}
	d := delivery{demands: row(-r.IntN(4)/3*2, 5), capacity: 6 + r.IntN(9), side: int(seed % sideKinds), perRoute: r.Int64N(3) * 10, weight: r.Int64N(4)}
	for stop, ready := range row(0, 15) {
		d.costs, d.travel = append(d.costs, row(-2, 30)), append(d.travel, row(0, 6))
		d.windows = append(d.windows, csp.Union(csp.Range(ready, ready+2+r.IntN(20)), csp.Range(30, 28+r.IntN(4))))
		if stop > 0 && r.IntN(4) == 0 {
			d.optional = append(d.optional, stop)
		}
	}
	d.windows[0] = csp.Range(1, 34)
	return d
}

func (d delivery) model() *csp.Model {
	m := csp.NewModel()
	r := m.Routes("r", deliveryStops, d.optional...)
	load, time := r.Load("load", d.demands, d.capacity), r.Time("time", d.travel, d.windows)
	cost := csp.Expr{}.Add(d.weight, r.Cost(d.costs)).Plus(d.perRoute, r.Used)
	switch d.side {
	case 1:
		m.Add(csp.Equal(r.Vehicle[1], r.Vehicle[2]))
	case 2:
		m.Add(csp.NotEqual(r.Vehicle[1], r.Vehicle[2]), r.Next[3].Ne(4))
	case 3:
		m.Add(r.Used.Eq(3))
	case 4:
		m.Add(r.Next[1].Eq(2), load[2].Le(5), r.Vehicle[3].Ne(3))
	case 5:
		cost = cost.Add(2, time[1]).Add(-15, r.Next[2].Eq(3))
	case 6:
		fee := m.BoolVar("fee")
		m.Add(csp.Xor(fee.True(), csp.Equal(r.Vehicle[4], r.Vehicle[5])))
		cost = cost.Plus(12, fee)
	case 7:
		cost = csp.Sum(m.Define("total", cost))
	case 8:
		chosen := m.IntVar("chosen", csp.Range(0, 2))
		m.Add(csp.Func(func(v []int) bool { return v[0] == v[1]%3 }, chosen, r.Next[1]))
		cost = cost.Plus(7, chosen)
	case 9:
		cost = cost.Add(25, r.Vehicle[1].Eq(0)).Add(9, r.Vehicle[2].Ge(1)).Add(11, r.Vehicle[3].Ge(3))
	}
	m.MinimizeSum(cost)
	return m
}

// judge returns the cost of a plan, given as routes that each end with the depot.
func (d delivery) judge(plan []int) (cost int64, ok bool) {
	var next, vehicle, load, time [deliveryStops]int
	before, used := 0, 0
	time[0] = d.windows[0].Min()
	for _, stop := range plan {
		arrival := d.windows[stop].Intersect(csp.Range(time[before]+d.travel[before][stop], 99))
		cost, next[before] = cost+d.weight*int64(d.costs[before][stop]), stop
		if stop == 0 {
			used++
		} else {
			load[stop], time[stop], vehicle[stop] = load[before]+d.demands[stop], arrival.Min(), vehicle[before]
		}
		if before == 0 {
			vehicle[stop] = stop
		}
		before = stop
		if arrival.Size() == 0 || load[stop] < 0 || load[stop] > d.capacity {
			return 0, false
		}
	}
	for stop := 1; stop < deliveryStops; stop++ {
		if vehicle[stop] == 0 {
			if !slices.Contains(d.optional, stop) {
				return 0, false
			}
			next[stop], time[stop], cost = stop, d.windows[stop].Min(), cost+d.weight*int64(d.costs[stop][stop])
		}
	}
	count := map[bool]int{true: 1}
	extra := map[int]int{5: 2*time[1] - 15*count[next[2] == 3], 6: 12 * count[vehicle[4] != vehicle[5]], 8: 7 * (next[1] % 3),
		9: 25*count[vehicle[1] == 0] + 9*count[vehicle[2] >= 1] + 11*count[vehicle[3] >= 3]}
	broken := map[int]bool{1: vehicle[1] != vehicle[2], 2: vehicle[1] == vehicle[2] || next[3] == 4, 3: used != 3, 4: next[1] != 2 || load[2] > 5 || vehicle[3] == 3}
	return cost + d.perRoute*int64(used) + int64(extra[d.side]), !broken[d.side]
}

// cheapest tries every way to go on from a plan.
func (d delivery) cheapest(plan []int) int64 {
	best := int64(math.MaxInt64)
	if len(plan) > 0 && plan[len(plan)-1] != 0 {
		best = d.cheapest(append(plan, 0))
	} else if cost, ok := d.judge(plan); ok {
		best = cost
	}
	for stop := 1; stop < deliveryStops; stop++ {
		if !slices.Contains(plan, stop) {
			best = min(best, d.cheapest(append(plan, stop)))
		}
	}
	return best
}

func TestRoutesAgreeWithBruteForce(t *testing.T) {
	var feasible, found [sideKinds]int
	for seed := range uint64(10 * sideKinds) {
		d := drawDelivery(seed)
		m, best := d.model(), d.cheapest(nil)
		for k, budget := range []int64{10_000, 300, 1000, 300} {
			if reached, proved := runAlone(t, m, k, best, seed, budget); proved || k == 0 {
				require.Equal(t, best, reached, "seed %d, %s", seed, strategies[k].name)
			}
		}
		if reached, _ := runAlone(t, m, entryNamed("routes"), best, seed, 2000); best != math.MaxInt64 {
			feasible[d.side]++
			if reached == best {
				found[d.side]++
			}
		}
	}
	t.Log(feasible, found)
	for side := range sideKinds {
		require.GreaterOrEqual(t, found[side], max(feasible[side]*9/10, 3), "side constraint %d", side)
	}
}
