package search_test

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/kernel/store"
	"github.com/whittle/whittle/internal/model/sketch"
	"github.com/whittle/whittle/search"
)

func TestFleetsAgreeWithBruteForce(t *testing.T) {
	defer func(usual store.Bytes) { store.Budget = usual }(store.Budget)
	budgets, solved := []store.Bytes{store.Budget, store.Budget, 0}, 0
	const cases = 400
	for seed := range uint64(cases) {
		r := rand.New(rand.NewPCG(seed, 8))
		f := sketch.DrawFleet(r, 1+r.IntN(5))
		m, plan := f.Model()
		store.Budget = budgets[r.IntN(3)]
		result, err := search.Solve(t.Context(), m, search.Options{Seed: seed})
		require.NoError(t, err, seed)
		best := f.Cheapest()
		if best == math.MaxInt64 {
			require.Equal(t, search.None, result.Status, seed)
			continue
		}
		solved++
		require.Equal(t, []int64{best, best}, []int64{result.Standing.Best, result.Standing.Bound}, seed)
		require.Equal(t, best, f.Price(result.Solution.Trips(plan)), seed)
	}
	require.Greater(t, solved, cases/2)
}

func uniform(n, v int) [][]int { return slices.Repeat([][]int{slices.Repeat([]int{v}, n)}, n) }

func TestConflictBlamesTheRulesOfRoutes(t *testing.T) {
	van := func(k csp.VehicleKind) csp.VehicleKind {
		k.Name, k.Count = "van", cmp.Or(k.Count, 2)
		return k
	}
	for _, c := range []struct {
		kind  csp.VehicleKind
		rules func(*csp.Fleet)
		want  []string
	}{
		{csp.VehicleKind{Capacity: []int{5}}, func(f *csp.Fleet) { f.Load("crates", []int{0, 6, 1}) }, []string{"crates"}},
		{csp.VehicleKind{Capacity: []int{5}, Count: 1}, func(f *csp.Fleet) { f.Load("crates", []int{0, 3, 3}) }, []string{"number of van", "crates"}},
		{csp.VehicleKind{}, func(f *csp.Fleet) { f.Name(2, "the mill"); f.Window(2, csp.Range(0, 9)) }, []string{"f.time", "window of the mill"}},
		{csp.VehicleKind{Shift: csp.Range(0, 50)}, func(f *csp.Fleet) { f.Window(1, csp.Range(70, 80)) }, []string{"f.time", "window of stop 1"}},
		{csp.VehicleKind{Serves: []int{1}}, func(*csp.Fleet) {}, []string{"vehicles that may serve stop 2"}},
		{csp.VehicleKind{MaxLength: 29}, func(f *csp.Fleet) { f.Pair(2, 1) }, []string{"greatest lengths of f", "from stop 2 to stop 1"}},
		{csp.VehicleKind{MaxDuration: 29}, func(f *csp.Fleet) { f.Service(1, 10) }, []string{"f.time", "greatest durations of f"}},
	} {
		m := csp.NewModel()
		f := m.Fleet("f", uniform(3, 10), van(c.kind))
		c.rules(f)
		f.Plan()
		require.Equal(t, c.want, blamed(t, m))
	}

	m := csp.NewModel()
	m.Routes("r", 3).Load("crates", []int{0, 6, 1}, 5)
	require.Equal(t, []string{"crates"}, blamed(t, m))
	m = csp.NewModel()
	m.Routes("r", 3).Time("served", uniform(3, 10), []csp.Domain{csp.Range(0, 99), csp.Range(0, 50), csp.Range(0, 9)})
	require.Equal(t, []string{"served", "window of served[2]"}, blamed(t, m))
}

// Past 320 stops legs have no literals, and no search would end.
func TestAStopThatCannotBeServedIsFoundInALargeFleet(t *testing.T) {
	const n = 400
	distances := make([][]int, n)
	for i := range distances { // the places lie on a line
		for j := range n {
			distances[i] = append(distances[i], max(i-j, j-i))
		}
	}
	for name, rule := range map[string]func(f *csp.Fleet, demands []int){
		"too heavy":       func(_ *csp.Fleet, demands []int) { demands[7], demands[8] = 10, -1 },
		"too far to go":   func(f *csp.Fleet, _ []int) { f.Window(300, csp.Range(0, 299)) },
		"too far to come": func(f *csp.Fleet, _ []int) { f.Window(300, csp.Range(701, 900)) },
	} {
		m, demands := csp.NewModel(), make([]int, n)
		f := m.Fleet("f", distances, csp.VehicleKind{Count: n, Capacity: []int{9}, Shift: csp.Range(0, 1000)})
		rule(f, demands)
		f.Load("crates", demands)
		f.Plan()
		result, err := search.Solve(t.Context(), m, search.Options{NodeLimit: 100})
		require.NoError(t, err, name)
		require.Equal(t, search.None, result.Status, name)
	}
}

func blamed(t *testing.T, m *csp.Model) (names []string) {
	solver, err := search.New(m, search.Options{})
	require.NoError(t, err)
	conflict, err := solver.Conflict(t.Context())
	require.NoError(t, err)
	for _, c := range conflict {
		names = append(names, csp.Describe(c))
	}
	return names
}
