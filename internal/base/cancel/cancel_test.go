package cancel_test

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/search"
	"github.com/whittle/whittle/search/local"
)

// Pigeons that only pairs keep apart would take any of these searches hours.
// CI also runs this as WebAssembly, where nothing preempts a search.
func TestADeadlineEndsEverySearch(t *testing.T) {
	m := csp.NewModel()
	pigeons := m.IntVars("pigeon", 24, csp.Range(1, 23))
	for i, p := range pigeons {
		for _, other := range pigeons[:i] {
			m.Add(csp.Func(func(v []int) bool { return v[0] != v[1] }, p, other))
		}
	}
	soon := func() context.Context {
		ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
		t.Cleanup(cancel)
		return ctx
	}
	for _, options := range []search.Options{
		{}, {Learning: search.LearningOn}, {Workers: 2}, {Algorithm: search.Brute}, {Algorithm: search.Backtracking}, {Algorithm: search.MAC},
	} {
		s, err := search.New(m, options)
		require.NoError(t, err)
		_, err = s.Solve(soon())
		require.ErrorIs(t, err, context.DeadlineExceeded)
	}
	_, err := local.Solve(soon(), m, local.Options{StepLimit: -1})
	require.ErrorIs(t, err, context.DeadlineExceeded)
}
