package propagate_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/propagate"
)

func TestALongChainTakesFewInferences(t *testing.T) {
	const n = 2000
	for _, reversed := range []bool{false, true} {
		for _, spare := range []int{n, -1} {
			m := csp.NewModel()
			x := m.IntVars("x", n, csp.Range(1, n+spare))
			var links []csp.Constraint
			for i := 1; i < n; i++ {
				links = append(links, csp.Less(x[i-1], x[i]))
			}
			if reversed {
				slices.Reverse(links)
			}
			m.Add(links...)
			engine, err := propagate.NewEngine(m)
			require.NoError(t, err)
			for range 2 {
				narrowed, err := engine.Narrow(t.Context())
				require.NoError(t, err)
				require.Less(t, len(narrowed.Inferences), 4*n)
				require.Equal(t, spare < 0, narrowed.Failure != nil)
				require.Equal(t, csp.Range(8, 8+spare), narrowed.Domain(x[7]))
			}
		}
	}
}
