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

func TestAC3ReachesTheClosureUnderWiderConstraints(t *testing.T) {
	const vars, values = 6, 3
	type relation struct {
		scope   []int
		allowed [][]int
	}
	failures, narrowed := 0, 0
	for seed := range uint64(400) {
		random, m := rand.New(rand.NewPCG(seed, 1)), csp.NewModel()
		x := m.IntVars("x", vars, csp.Range(0, values-1))
		var relations []relation
		for _, arity := range []int{1, 2, 3, 3, 3, 4}[seed%3:] {
			r, scope := relation{scope: random.Perm(vars)[:arity]}, []csp.Var{}
			for _, i := range r.scope {
				scope = append(scope, x[i])
			}
			for range 1 + arity + random.IntN(arity*arity*2) {
				r.allowed = append(r.allowed, []int{random.IntN(values), random.IntN(values), random.IntN(values), random.IntN(values)}[:arity])
			}
			m.Add(csp.Table(scope, r.allowed))
			relations = append(relations, r)
		}
		// closure drops the rows that have a lost value, and the values that no row has, until nothing is left to drop.
		closure := func(domains []csp.Domain) (solvable bool) {
			for range vars * values {
				for _, r := range relations {
					columns := make([][]int, len(r.scope))
					for _, row := range r.allowed {
						isLive := true
						for i, v := range row {
							isLive = isLive && domains[r.scope[i]].Contains(v)
						}
						for i := 0; isLive && i < len(row); i++ {
							columns[i] = append(columns[i], row[i])
						}
					}
					for i, y := range r.scope {
						domains[y] = csp.Values(columns[i]...)
					}
				}
			}
			return !slices.ContainsFunc(domains, func(d csp.Domain) bool { return d.Size() == 0 })
		}
		want := slices.Repeat([]csp.Domain{csp.Range(0, values-1)}, vars)
		solvable := closure(want)
		n, err := propagate.AC3(t.Context(), m)
		require.NoError(t, err)
		require.Equal(t, solvable, n.Failure == nil, "seed %d", seed)
		if !solvable {
			failures++
			continue
		}
		narrowed += min(1, len(n.Inferences))
		for i := range x {
			require.Equal(t, want[i].String(), n.Domain(x[i]).String(), "seed %d", seed)
		}

		network, err := propagate.NewNetwork(t.Context(), m)
		require.NoError(t, err)
		require.True(t, network.AC3() && network.Assign(x[0], want[0].Max()))
		want[0] = csp.Values(want[0].Max())
		solvable = closure(want)
		require.Equal(t, solvable, network.Maintain(x[0]), "seed %d", seed)
		for i := 0; solvable && i < vars; i++ {
			require.Equal(t, want[i].String(), network.Domain(x[i]).String(), "seed %d, after an assignment", seed)
		}
	}
	require.Greater(t, failures, 10)
	require.Greater(t, narrowed, 100)
}

func TestArcsWithTooManyTuplesWait(t *testing.T) {
	m := csp.NewModel()
	x := m.IntVars("x", 3, csp.Range(0, 199))
	m.Add(csp.Sum(x...).Eq(1))
	n, err := propagate.AC3(t.Context(), m)
	require.NoError(t, err)
	require.Empty(t, n.Inferences)

	m.Add(csp.Less(x[0], m.IntVar("y", csp.Range(0, 1))))
	n, err = propagate.AC3(t.Context(), m)
	require.NoError(t, err)
	require.Equal(t, "{0} {0,1}", fmt.Sprint(n.Domain(x[0]), n.Domain(x[2])), "they join in once a domain shrinks")
}

func TestTheVariableThatEndsTheWaitIsRevisedToo(t *testing.T) {
	m := csp.NewModel()
	x := m.IntVars("x", 3, csp.Range(0, 99))
	m.Add(csp.Sum(x...).Eq(1), csp.Less(x[0], m.IntVar("y", csp.Range(0, 5))))
	n, err := propagate.AC3(t.Context(), m)
	require.NoError(t, err)
	require.Equal(t, "{0,1} {0,1} {0,1}", fmt.Sprint(n.Domain(x[0]), n.Domain(x[1]), n.Domain(x[2])))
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
