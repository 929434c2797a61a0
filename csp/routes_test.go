package csp_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/search"
)

// OEIS A000262 counts the ways to divide n things into lists. With optional stops, add those counts over all subsets.
func TestEachPlanOfRoutesIsOneSolution(t *testing.T) {
	for stops, want := range map[int][2]int{1: {1, 1}, 2: {1, 2}, 4: {13, 26}, 5: {73, 148}} {
		for i, optional := range [][]int{nil, []int{1, 2, 3, 4}[:stops-1]} {
			m := csp.NewModel()
			r := m.Routes("r", stops, optional...)
			r.Cost(slices.Repeat([][]int{[]int{3, 1, 4, 1, 5}[:stops]}, stops))
			s, err := search.New(m, search.Options{})
			require.NoError(t, err)
			count := 0
			for solution := range s.Solutions(t.Context()) {
				require.NoError(t, m.Check(solution))
				require.Len(t, solution.Routes(r), solution.Value(r.Used))
				count++
			}
			assert.Equal(t, want[i], count, "%d stops, %d optional", stops, len(optional))
		}
	}
}

func TestCheckNamesAnOverloadedRoute(t *testing.T) {
	m := csp.NewModel()
	r := m.Routes("r", 3)
	load := r.Load("load", []int{0, 2, 2}, 4)
	result, err := search.Solve(t.Context(), m, search.Options{})
	require.NoError(t, err)
	values := result.Solution.Values(m.Vars())
	values[load[2].Index()] = 3
	require.EqualError(t, m.Check(csp.NewSolution(m, values)), "violates load")
}

func TestMistakesInRoutes(t *testing.T) {
	square, open := [][]int{{0, 1}, {1, 0}}, csp.Range(0, 9)
	for want, build := range map[string]func(m *csp.Model, r csp.Routes){
		"0 stops, but there must be 1 to 4096":   func(m *csp.Model, _ csp.Routes) { m.Routes("s", 0) },
		"the optional stop 0 is not one of 1..2": func(m *csp.Model, _ csp.Routes) { m.Routes("s", 3, 0) },
		"costs of routes r: 1 rows for 2 stops":  func(m *csp.Model, r csp.Routes) { m.MinimizeSum(r.Cost(square[:1])) },
		"row 1: 1 values for 2 stops":            func(m *csp.Model, r csp.Routes) { m.MinimizeSum(r.Cost([][]int{{0, 1}, {1}})) },
		"0 rows for 0 stops":                     func(m *csp.Model, _ csp.Routes) { m.MinimizeSum(csp.Routes{}.Cost(nil)) },
		"l along routes r: 3 demands for 2":      func(_ *csp.Model, r csp.Routes) { r.Load("l", []int{0, 1, 2}, 5) },
		"the capacity -1":                        func(_ *csp.Model, r csp.Routes) { r.Load("l", []int{0, 1}, -1) },
		"values must lie within":                 func(_ *csp.Model, r csp.Routes) { r.Load("l", []int{0, csp.NoValue}, 5) },
		"1 windows for 2 stops":                  func(_ *csp.Model, r csp.Routes) { r.Time("t", square, []csp.Domain{open}) },
		"the window of stop 0 is empty":          func(_ *csp.Model, r csp.Routes) { r.Time("t", square, []csp.Domain{{}, open}) },
		"the window of stop 1 is empty":          func(_ *csp.Model, r csp.Routes) { r.Time("t", square, []csp.Domain{open, {}}) },
	} {
		m := csp.NewModel()
		build(m, m.Routes("r", 2))
		assert.ErrorContains(t, m.Err(), want)
	}
}

func TestAModelWithTooManyStopsCanBeFinished(t *testing.T) {
	const stops = 5000
	m := csp.NewModel()
	r := m.Routes("r", stops, stops-1)
	load := r.Load("load", make([]int, stops), 9)
	m.Add(csp.Equal(r.Vehicle[1], r.Vehicle[stops-1]), r.Next[2].Eq(3), load[stops-1].Le(4), r.Used.Le(5))
	m.MinimizeSum(r.Cost(slices.Repeat([][]int{make([]int, stops)}, stops)))
	require.ErrorContains(t, m.Err(), "routes r: 5000 stops, but there must be 1 to 4096")
}
