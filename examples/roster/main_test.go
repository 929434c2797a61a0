package main

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/search"
)

func TestRosterKeepsTheRules(t *testing.T) {
	w := newWard()
	result, err := search.Solve(t.Context(), w.Model, search.Options{})
	require.NoError(t, err)
	require.Equal(t, search.Optimal, result.Status)
	works := func(nurse, d int) shift { return w.works[nurse][d].In(result.Solution) }
	for d := range week {
		require.ElementsMatch(t, []shift{off, day, night}, []shift{works(0, d), works(1, d), works(2, d)})
		for n := range nurses {
			require.False(t, d > 0 && works(n, d-1) == night && works(n, d) == day)
		}
	}
	granted := 0
	for _, wish := range wishes {
		if works(wish.nurse, wish.day) == wish.shift {
			granted++
		}
	}
	// Only one nurse can have Sunday off, and B cannot work a day after a night.
	require.Equal(t, len(wishes)-2, granted)
	require.Len(t, result.Solution.BrokenWishes(), 2)
}

func TestConflictNamesFriday(t *testing.T) {
	conflict, err := newWard().bookLeave(t.Context())
	require.NoError(t, err)
	require.Equal(t, "[one nurse works the day shift on Fri one nurse works the night shift on Fri B is on leave on Fri C is on leave on Fri]", fmt.Sprint(conflict))
}
