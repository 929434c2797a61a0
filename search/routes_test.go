package search_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/kernel/store"
	"github.com/whittle/whittle/search"
)

// An oddTrip has few stops, and values that are 0, negative or near the limits.
type oddTrip struct {
	costs, travel     [][]int
	demands, optional []int
	windows           []csp.Domain
	capacity          int
}

func drawOddTrip(r *rand.Rand) (o oddTrip) {
	const top = csp.MaxValue
	stops, palettes := 1+r.IntN(6), [][]int{{0}, {0, 0, 1}, {0, 1, 2, 3, 9}, {-3, -1, 0, 1, 2, 5}, {0, 1, top / 3, top / 2, top}, {-top, -1, 0, 1, top}}
	palette := func() []int { return palettes[r.IntN(len(palettes))] }
	row := func(from []int) (values []int) {
		for range stops {
			values = append(values, from[r.IntN(len(from))])
		}
		return values
	}
	costs, times, loads := palette(), palette(), palette()
	o.demands, o.capacity = row(loads), loads[len(loads)-1]
	for stop, ready := range row(times) {
		o.costs, o.travel = append(o.costs, row(costs)), append(o.travel, row(times))
		windows := []csp.Domain{csp.Range(-top, top), csp.Range(ready, top), csp.Values(ready, 12, 20), csp.Range(0, 20)}
		o.windows = append(o.windows, windows[r.IntN(len(windows))])
		if stop > 0 && r.IntN(2) == 0 {
			o.optional = append(o.optional, stop)
		}
	}
	return o
}

// cheapest goes on from a stop in every way, with at most so many more routes.
func (o oddTrip) cheapest(visited []int, routes int, load, time int64) int64 {
	at, best := visited[len(visited)-1], int64(math.MaxInt64)
	if at == 0 {
		load, time, best, routes = 0, int64(o.windows[0].Min()), o.skipping(visited), routes-1
	}
	for to, window := range o.windows {
		served, carried := time+int64(o.travel[at][to]), load
		if to == at || routes < 0 || to != 0 && slices.Contains(visited, to) || served > int64(window.Max()) {
			continue
		}
		if to != 0 {
			carried += int64(o.demands[to])
		}
		if carried < 0 || carried > int64(o.capacity) {
			continue
		}
		served = int64(window.Intersect(csp.Range(int(max(served, -csp.MaxValue)), csp.MaxValue)).Min())
		if rest := o.cheapest(append(visited, to), routes, carried, served); rest != math.MaxInt64 {
			best = min(best, rest+int64(o.costs[at][to]))
		}
	}
	return best
}

func (o oddTrip) skipping(visited []int) (cost int64) {
	for stop := range o.costs {
		switch {
		case slices.Contains(visited, stop):
		case slices.Contains(o.optional, stop):
			cost += int64(o.costs[stop][stop])
		default:
			return math.MaxInt64
		}
	}
	return cost
}

func TestOddRoutesAgreeWithBruteForce(t *testing.T) {
	defer func(usual store.Bytes) { store.Budget = usual }(store.Budget)
	budgets, solved := []store.Bytes{store.Budget, 0}, 0
	const cases = 300
	for seed := range uint64(cases) {
		r := rand.New(rand.NewPCG(seed, 7))
		o, m := drawOddTrip(r), csp.NewModel()
		routes := m.Routes("r", len(o.costs), o.optional...)
		routes.Load("load", o.demands, o.capacity)
		routes.Time("time", o.travel, o.windows)
		m.MinimizeSum(routes.Cost(o.costs))
		store.Budget = budgets[r.IntN(2)]
		solver, err := search.New(m, search.Options{Workers: 1 + r.IntN(2), Seed: seed})
		require.NoError(t, err, seed)
		for _, most := range []int{1, 5, 2} {
			result, err := solver.Solve(t.Context(), routes.Used.Le(most))
			require.NoError(t, err, seed)
			if best := o.cheapest([]int{0}, most, 0, 0); best == math.MaxInt64 {
				require.Equal(t, search.None, result.Status, seed)
			} else {
				solved++
				require.Equal(t, []int64{best, best}, []int64{result.Standing.Best, result.Standing.Bound}, seed)
			}
		}
	}
	require.Greater(t, solved, cases)
}

// Bounds alone would go round such a cycle a billion times.
func TestAPrecedenceAgainstARouteIsRefutedInWideWindows(t *testing.T) {
	const wide = 2_000_000_000
	for _, quantity := range []func(csp.Routes) []csp.Var{
		func(r csp.Routes) []csp.Var {
			return r.Time("time", slices.Repeat([][]int{{1, 1, 1, 1}}, 4), slices.Repeat([]csp.Domain{csp.Range(0, wide)}, 4))
		},
		func(r csp.Routes) []csp.Var { return r.Load("load", []int{0, 0, 1, 1}, wide) },
	} {
		m := csp.NewModel()
		r := m.Routes("r", 4)
		at := quantity(r)
		m.Add(csp.Less(at[1], at[2]))
		solver, err := search.New(m, search.Options{})
		require.NoError(t, err)
		result, err := solver.Solve(t.Context(), r.Next[2].Eq(3), r.Next[3].Eq(1))
		require.NoError(t, err)
		require.Equal(t, search.None, result.Status)
		result, err = solver.Solve(t.Context(), r.Next[1].Eq(3), r.Next[3].Eq(2))
		require.NoError(t, err)
		require.Equal(t, [][]int{{1, 3, 2}}, result.Solution.Routes(r))
	}
}

// The windows rule out fetching at 1 for 2, and 3 and 4 are cheaper skipped. So the one plan that is best has no route.
func TestSideConstraintsCanExcuseSkippedStops(t *testing.T) {
	m := csp.NewModel()
	r := m.Routes("r", 5, 1, 2, 3, 4)
	costs := [][]int{{0, 9, 9, 9, 9}, {9, 1, 9, 9, 9}, {9, 9, 1, 9, 9}, {9, 9, 9, 1, 9}, {9, 9, 9, 9, 1}}
	day := csp.Range(0, 99)
	time := r.Time("time", costs, []csp.Domain{day, csp.Range(50, 60), csp.Range(10, 20), day, day})
	m.Add(csp.Equal(r.Vehicle[1], r.Vehicle[2]), csp.Or(r.Next[1].Eq(1), csp.Less(time[1], time[2])))
	m.Add(csp.Or(r.Next[3].Eq(3), csp.NotEqual(r.Vehicle[3], r.Vehicle[4])))
	m.MinimizeSum(r.Cost(costs))
	result, err := search.Solve(t.Context(), m, search.Options{})
	require.NoError(t, err)
	require.Equal(t, search.Optimal, result.Status)
	require.EqualValues(t, 4, result.Standing.Best)
	require.Empty(t, result.Solution.Routes(r))
}
