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

// Stops 2 and 3 are optional, and served at 60 or later. Stop 1 is served by 9.
func TestASideRuleLapsesAtASkippedStop(t *testing.T) {
	type rule func(*csp.Model, csp.Plan) csp.Constraint
	early := func(p csp.Plan, stop int) csp.Constraint { return csp.Less(p.Times[stop], p.Times[1]) }
	for name, c := range map[string]struct {
		rule
		price, served int // for skipping; none are served if there is no plan
	}{
		"earlier": {func(_ *csp.Model, p csp.Plan) csp.Constraint { return early(p, 2) }, 99, 2},
		"by 5":    {func(_ *csp.Model, p csp.Plan) csp.Constraint { return p.Times[2].Le(5) }, 99, 2},
		"apart":   {func(_ *csp.Model, p csp.Plan) csp.Constraint { return csp.NotEqual(p.Vehicle[2], p.Vehicle[3]) }, 0, 1},
		"along":   {func(_ *csp.Model, p csp.Plan) csp.Constraint { return csp.Equal(p.Vehicle[1], p.Vehicle[2]) }, 0, 1},
		"kind":    {func(_ *csp.Model, p csp.Plan) csp.Constraint { return p.Kind[2].Eq(0) }, 0, 1},
		"each part": {func(_ *csp.Model, p csp.Plan) csp.Constraint {
			return csp.Named("both", csp.And(early(p, 2), early(p, 3)))
		}, 99, 1},
		"wrapped": {func(m *csp.Model, p csp.Plan) csp.Constraint {
			return p.IfServed(csp.Less(p.Times[2], m.IntVar("own", csp.Range(0, 5))))
		}, 99, 2},
		"wish": {func(m *csp.Model, p csp.Plan) csp.Constraint { m.Wish("early", 999, early(p, 2)); return csp.And() }, 99, 2},
		"wished at most": {func(m *csp.Model, p csp.Plan) csp.Constraint {
			m.WishAtMost("early", 999, p.Times[2], 5)
			return csp.And()
		}, 99, 2},
		"wished at least": {func(m *csp.Model, p csp.Plan) csp.Constraint {
			m.WishAtLeast("apart", 999, csp.Sum(p.Times[2]).Plus(-1, p.Times[3]), 50)
			return csp.And()
		}, 99, 2},

		"some vehicle": {func(_ *csp.Model, p csp.Plan) csp.Constraint { return csp.NotEqual(p.Vehicle[0], p.Vehicle[2]) }, 0, 2},
		"kind by sum":  {func(m *csp.Model, p csp.Plan) csp.Constraint { return csp.Less(m.Const(-1), p.Kind[2]) }, 0, 2},
		"successor":    {func(_ *csp.Model, p csp.Plan) csp.Constraint { return p.Next[2].Eq(3) }, 0, 3},
		"some kind":    {func(_ *csp.Model, p csp.Plan) csp.Constraint { return p.Kind[2].Ne(-1) }, 0, 2},
		"one of two":   {func(_ *csp.Model, p csp.Plan) csp.Constraint { return csp.Or(p.Vehicle[2].Ne(0), p.Vehicle[3].Ge(1)) }, 0, 2},
		"defining":     {func(m *csp.Model, p csp.Plan) csp.Constraint { return m.Reify("b", p.Kind[2].Eq(0)).True() }, 0, 2},
		"wide":         {func(_ *csp.Model, p csp.Plan) csp.Constraint { return csp.Sum(p.Times[1:]...).Le(100) }, 0, 0},
	} {
		m := csp.NewModel()
		f := m.Fleet("f", ones(4), csp.VehicleKind{Count: 2})
		f.Window(1, csp.Range(0, 9))
		for _, stop := range []int{2, 3} {
			f.Optional(stop, c.price)
			f.Window(stop, csp.Range(60, 99))
		}
		plan := f.Plan()
		m.Add(csp.Named(name, c.rule(m, plan)))
		assert.Equal(t, name, csp.Describe(m.Constraints()[len(m.Constraints())-1]))
		m.MinimizeSum(plan.Total)
		result, err := search.Solve(t.Context(), m, search.Options{})
		require.NoError(t, err)
		assert.Len(t, slices.Concat(result.Solution.Routes(plan.Routes)...), c.served, name)
	}
}

func TestAWishOnASkippedStopIsNotBroken(t *testing.T) {
	for price, want := range map[int]int64{10: 10, 999: 2 + 3*55} {
		m := csp.NewModel()
		f := m.Fleet("f", ones(2), csp.VehicleKind{Count: 1})
		f.Optional(1, price)
		f.Window(1, csp.Range(60, 99))
		plan := f.Plan()
		m.WishAtMost("early", 3, plan.Times[1], 5)
		m.MinimizeSum(plan.Total)
		result, err := search.Solve(t.Context(), m, search.Options{})
		require.NoError(t, err)
		assert.Equal(t, want, result.Standing.Best)
		assert.Len(t, result.Solution.BrokenWishes(), len(result.Solution.Trips(plan)))
	}
}

func TestABudgetBindsHoweverFewTheStops(t *testing.T) {
	m := csp.NewModel()
	f := m.Fleet("f", ones(3), csp.VehicleKind{Count: 1})
	f.Optional(2, 0)
	m.Add(f.Plan().Cost(ones(3)).Le(1))
	result, err := search.Solve(t.Context(), m, search.Options{})
	require.NoError(t, err)
	assert.Equal(t, search.None, result.Status)
}

func TestADepotThatIsAlwaysOpenLeavesRoomForSumsOfTimes(t *testing.T) {
	m := csp.NewModel()
	at := m.Routes("r", 3).Time("at", ones(3), []csp.Domain{csp.Range(-csp.MaxValue, csp.MaxValue), csp.Range(10, 99), csp.Range(20, 99)})
	m.Add(csp.LessEqual(at[1].Plus(30), at[2]))
	m.Minimize(m.Define("total", csp.Sum(at[1:]...)))
	result, err := search.Solve(t.Context(), m, search.Options{})
	require.NoError(t, err)
	assert.EqualValues(t, 10+40, result.Standing.Best)
}

func TestAPlanHasEachLoadOnLeavingAStop(t *testing.T) {
	m := csp.NewModel()
	f := m.Fleet("f", ones(4), csp.VehicleKind{Count: 1, Capacity: []int{9, 9}})
	f.Load("weight", []int{0, 2, 3, 4})
	f.Load("riders", []int{0, -1, 0, 1})
	plan := f.Plan()
	m.Add(plan.Loads[0][2].Eq(7))
	result, err := search.Solve(t.Context(), m, search.Options{})
	require.NoError(t, err)
	assert.Equal(t, []csp.Trip{{Stops: []int{3, 2, 1}}}, result.Solution.Trips(plan))
	assert.Equal(t, [][]int{{0, 9, 7, 4}, {0, 0, 1, 1}}, [][]int{result.Solution.Values(plan.Loads[0]), result.Solution.Values(plan.Loads[1])})
}

func TestTimesMayBeSecondsSince1970(t *testing.T) {
	const noon = 1_800_000_000
	m := csp.NewModel()
	f := m.Fleet("f", ones(3), csp.VehicleKind{Count: 1})
	f.Window(1, csp.Range(noon, noon+9))
	f.SoftWindow(2, noon, noon, 5)
	plan := f.Plan()
	m.Add(csp.Less(plan.Times[2].Plus(3600), plan.Times[1].Plus(3600)))
	m.MinimizeSum(plan.Total)
	result, err := search.Solve(t.Context(), m, search.Options{})
	require.NoError(t, err)
	assert.Equal(t, []csp.Trip{{Stops: []int{2, 1}}}, result.Solution.Trips(plan))
	assert.EqualValues(t, 3, result.Standing.Best)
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
		"no kind starts or ends at place 0":         kinds(ones(3), csp.VehicleKind{Count: 1, Start: 2, End: 2}),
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
