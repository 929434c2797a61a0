package csp_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/search"
)

func ones(n int) [][]int { return slices.Repeat([][]int{slices.Repeat([]int{1}, n)}, n) }

// Two stops make one route in 2 orders on either kind, or two routes on van and van, van and lorry, or lorry and van.
// If stop 3 is optional, 2 alone goes on either kind too.
func TestEachPlanOfAFleetIsOneSolution(t *testing.T) {
	for optional, want := range map[bool]int{false: 7, true: 9} {
		m := csp.NewModel()
		f := m.Fleet("f", ones(4), csp.VehicleKind{Count: 2, Capacity: []int{5}, DistanceCost: 1, MaxLength: 9}, csp.VehicleKind{Count: 1, Start: 1, Capacity: []int{9}, DistanceCost: 2})
		f.Load("load", []int{0, 0, 1, 1})
		if optional {
			f.Optional(3, 1)
		}
		f.Plan()
		s, err := search.New(m, search.Options{})
		require.NoError(t, err)
		assert.Len(t, slices.Collect(s.Solutions(t.Context())), want)
	}
}

func TestARuleOnASkippedStopDoesNotBind(t *testing.T) {
	for _, price := range []int{0, 99} {
		m := csp.NewModel()
		f := m.Fleet("f", ones(3), csp.VehicleKind{Count: 2, Shift: csp.Range(0, 50)})
		f.Optional(2, price)
		plan := f.Plan()
		never := plan.IfServed(csp.Named("too late", csp.LessEqual(plan.Times[1].Plus(60), plan.Times[2])))
		assert.Equal(t, "too late", csp.Describe(never))
		m.Add(never)
		m.MinimizeSum(plan.Total)
		result, err := search.Solve(t.Context(), m, search.Options{})
		require.NoError(t, err)
		assert.Equal(t, []csp.Trip{{Stops: []int{1}}}, result.Solution.Trips(plan))
		assert.EqualValues(t, 2+price, result.Standing.Best)
	}
}

func TestAPlanHasTheCallsOfRoutes(t *testing.T) {
	m := csp.NewModel()
	f := m.Fleet("f", ones(4), csp.VehicleKind{Count: 1}, csp.VehicleKind{Count: 1, Start: 1, End: 1})
	f.Optional(3, 0)
	plan := f.Plan()
	tolls := [][]int{{0, 0, 9, 50}, {0, 0, 2, 50}, {9, 3, 0, 50}, {50, 50, 50, 7}}
	at := plan.Time("t", tolls, []csp.Domain{csp.Range(0, 99), csp.Range(10, 15), csp.Range(0, 99), csp.Range(0, 99)})
	m.MinimizeSum(plan.Cost(tolls))
	result, err := search.Solve(t.Context(), m, search.Options{})
	require.NoError(t, err)
	assert.Equal(t, []csp.Trip{{Kind: 1, Stops: []int{2}}}, result.Solution.Trips(plan))
	assert.EqualValues(t, 2+3+7, result.Standing.Best)
	assert.Equal(t, 12, result.Solution.Value(at[2]))
}

func TestMistakesInFleets(t *testing.T) {
	van := csp.VehicleKind{Name: "van", Count: 1}
	kinds := func(distances [][]int, kinds ...csp.VehicleKind) func(*csp.Model, *csp.Fleet) {
		return func(m *csp.Model, _ *csp.Fleet) { m.MinimizeSum(m.Fleet("g", distances, kinds...).Plan().Total) }
	}
	for want, build := range map[string]func(*csp.Model, *csp.Fleet){
		"0 places, but there must be 1 to 4096":     kinds(nil, van),
		"there are no vehicles":                     kinds(ones(2), csp.VehicleKind{}),
		"distances: there must be 2 rows of 2":      kinds([][]int{{0, 1}, {1}}, van),
		"distances: -1 is not within":               kinds([][]int{{0, -1}, {1, 0}}, van),
		"kind 0: place 2 is not one of 0..1":        kinds(ones(2), csp.VehicleKind{Count: 1, End: 2}),
		"kind 1: -5 is not within":                  kinds(ones(2), van, csp.VehicleKind{FixedCost: -5}),
		"a shift has no gaps":                       kinds(ones(2), csp.VehicleKind{Count: 1, Shift: csp.Values(0, 9)}),
		"with 1000 places there may be at most 262": kinds(ones(1000), slices.Repeat([]csp.VehicleKind{van}, 263)...),
		"the legs at stop 1 may cost 4294967294":    kinds(ones(2), van, csp.VehicleKind{DistanceCost: csp.MaxValue}),
		"van has 0 capacities for 1 loads":          func(_ *csp.Model, f *csp.Fleet) { f.Load("l", []int{0, 1, 1}) },
		"Service: place 3 is not one of 0..2":       func(_ *csp.Model, f *csp.Fleet) { f.Service(3, 1) },
		"Optional: place 0 is a depot":              func(_ *csp.Model, f *csp.Fleet) { f.Optional(0, 1) },
		"stop 1 is paired with itself":              func(_ *csp.Model, f *csp.Fleet) { f.Pair(1, 1) },
		"Travel: there must be 3 rows":              func(_ *csp.Model, f *csp.Fleet) { f.Travel(ones(2)) },
		"the window of stop 1 is empty":             func(_ *csp.Model, f *csp.Fleet) { f.Window(1, csp.Range(0, 5)); f.SoftWindow(1, 6, 9, 1) },
		"a depot's window has no gaps":              func(_ *csp.Model, f *csp.Fleet) { f.Window(0, csp.Values(0, 9)) },
		"Window comes after Plan":                   func(_ *csp.Model, f *csp.Fleet) { f.Plan(); f.Window(1, csp.Range(0, 5)) },
	} {
		m := csp.NewModel()
		f := m.Fleet("f", ones(3), van)
		build(m, f)
		plan := f.Plan() // which can be gone on with
		m.Add(plan.IfServed(csp.Less(plan.Times[1], plan.Times[2])), plan.Kind[1].Eq(0), plan.UsedOf[0].Le(1))
		assert.ErrorContains(t, m.Err(), want)
	}
}
