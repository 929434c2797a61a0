package main

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/search"
)

func TestThePlanKeepsTheRulesDayByDay(t *testing.T) {
	s, err := newSite()
	require.NoError(t, err)
	result, err := search.Solve(t.Context(), s.Model, search.Options{})
	require.NoError(t, err)
	require.Equal(t, search.Optimal, result.Status)
	var busy, lifts [horizon]int
	ends, cost := map[string]int{}, 0
	for i, j := range jobs {
		day := result.Solution.Value(s.tasks[i].Start)
		require.False(t, slices.ContainsFunc(j.after, func(earlier string) bool { return ends[earlier] > day }), j.name)
		for left := j.days; left > 0; day++ {
			if j.workers == 0 || day%7 < 5 {
				left--
			}
			busy[day] += j.workers
			if j.crane {
				lifts[day]++
			}
		}
		ends[j.name], cost = day, cost+j.price*max(day-j.due, 0)
	}
	require.LessOrEqual(t, slices.Max(busy[:]), workers)
	require.Equal(t, 1, slices.Max(lifts[:]))
	require.Zero(t, slices.Max(lifts[21:28]))
	require.EqualValues(t, cost, result.Standing.Best)
}

func TestAMisspeltJobIsNamed(t *testing.T) {
	listed := jobs
	t.Cleanup(func() { jobs = listed })
	jobs = append(slices.Clone(jobs), job{name: "moving in", days: 1, after: []string{"paint"}})
	_, err := newSite()
	require.ErrorContains(t, err, `"paint"`)
}
