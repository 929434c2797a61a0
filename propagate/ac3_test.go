package propagate_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/propagate"
)

func ExampleAC3() {
	m := csp.NewModel()
	x := m.IntVars("x", 3, csp.Range(1, 4))
	m.Add(csp.Less(x[0], x[1]), csp.Less(x[1], x[2]))

	n, err := propagate.AC3(context.Background(), m)
	fmt.Println(n.Domain(x[0]), n.Domain(x[1]), n.Domain(x[2]), err)
	last := n.Inferences[len(n.Inferences)-1]
	fmt.Println(last.Literal, "since", last.Constraint, "and", last.Because)
	// Output:
	// {1,2} {2,3} {3,4} <nil>
	// x[0] ≠ 3 since x[0] < x[1] and [x[1] ≥ 2 x[1] ≤ 3]
}

func TestAC3ReachesTheLargestArcConsistentDomains(t *testing.T) {
	const vars, values = 5, 4
	failures := 0
	for seed := range uint64(300) {
		random, m := rand.New(rand.NewPCG(seed, 0)), csp.NewModel()
		x := m.IntVars("x", vars, csp.Range(0, values-1))
		var forbidden [vars][vars][values][values]bool
		for range 6 {
			allowed, pair := random.Uint32(), random.Perm(vars)
			i, j := pair[0], pair[1]
			m.Add(csp.Func(func(v []int) bool { return allowed>>(values*v[0]+v[1])&1 == 1 }, x[i], x[j]))
			for bit := range values * values {
				if a, b := bit/values, bit%values; allowed>>bit&1 == 0 {
					forbidden[i][j][a][b], forbidden[j][i][b][a] = true, true
				}
			}
		}
		want := slices.Repeat([][]int{{0, 1, 2, 3}}, vars)
		for pair := range vars * values * vars * vars { // enough sweeps to remove every value, one a sweep
			if i, j := pair%vars, pair/vars%vars; i != j {
				want[i] = slices.DeleteFunc(slices.Clone(want[i]), func(a int) bool {
					return !slices.ContainsFunc(want[j], func(b int) bool { return !forbidden[i][j][a][b] })
				})
			}
		}
		n, err := propagate.AC3(t.Context(), m)
		require.NoError(t, err)
		require.Equal(t, len(want[0]) == 0, n.Failure != nil, "seed %d", seed)
		for i := range x {
			require.Equal(t, csp.Values(want[i]...).String(), n.Domain(x[i]).String(), "seed %d", seed)
		}
		if n.Failure != nil {
			failures++
		}
	}
	require.Greater(t, failures, 10)
}

func TestAC3IsNoSolver(t *testing.T) {
	m := csp.NewModel()
	corner := m.IntVars("corner", 3, csp.Range(1, 2))
	m.Add(csp.AllDifferent(corner...))
	n, err := propagate.AC3(t.Context(), m)
	require.NoError(t, err)
	require.Empty(t, n.Inferences)
	require.Nil(t, n.Failure)

	n, err = propagate.AC3(t.Context(), m, corner[0].Eq(1))
	require.NoError(t, err)
	require.Equal(t, "corner[2] ≠ 2 [corner[1] = 2]", fmt.Sprint(n.Failure.Literal, n.Failure.Because))
}

func TestAC3FiltersAWiderConstraintOnceOneVariableIsOpen(t *testing.T) {
	m := csp.NewModel()
	x := m.IntVars("x", 4, csp.Range(0, 9))
	m.Add(csp.Sum(x[:3]...).Eq(10), csp.Equal(x[0], x[1]), csp.Less(x[3], x[2]))
	n, err := propagate.AC3(t.Context(), m, x[0].Eq(4))
	require.NoError(t, err)
	require.Equal(t, "{2} {0,1}", fmt.Sprint(n.Domain(x[2]), n.Domain(x[3])))
}

func TestAC3StopsOnTime(t *testing.T) {
	m := csp.NewModel()
	x := m.IntVars("x", 2, csp.Range(0, 1e9))
	m.Add(csp.Less(x[0], x[1]), csp.Less(x[1], x[0]))
	ctx, cancel := context.WithTimeout(t.Context(), 5*time.Millisecond)
	defer cancel()
	_, err := propagate.AC3(ctx, m)
	require.ErrorIs(t, err, context.DeadlineExceeded)
}
