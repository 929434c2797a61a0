package skyline_test

import (
	"math"
	"math/rand/v2"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/constraint"
	"github.com/whittle/whittle/internal/heuristic"
	"github.com/whittle/whittle/internal/heuristic/skyline"
	"github.com/whittle/whittle/internal/kernel/engine"
	"github.com/whittle/whittle/internal/kernel/store"
	"github.com/whittle/whittle/internal/model/snapshot"
)

// The strip lies along either axis. Some corners are views or have narrow bounds, and some rectangles are empty.
func TestEachPackingFitsAndIsLowerThanTheLast(t *testing.T) {
	improvements := 0
	for seed := range uint64(40) {
		r, m := rand.New(rand.NewPCG(seed, 1)), csp.NewModel()
		var all csp.Rectangles
		var tops []csp.Var
		for range 1 + r.IntN(12) {
			width, height := r.IntN(6), 1+r.IntN(6)
			across, up := m.IntVar("across", csp.Range(-3, 9-width-r.IntN(4))), m.IntVar("down", csp.Range(-200, -r.IntN(3))).Neg().Plus(-7)
			if width > 0 {
				tops = append(tops, up.Plus(height))
			}
			all = append(all, []csp.Rectangle{
				{X: across, Y: up, Width: m.Const(width), Height: m.Const(height)},
				{X: up, Y: across, Width: m.Const(height), Height: m.Const(width)},
			}[seed%2])
		}
		m.Add(all.NoOverlap())
		problem, err := snapshot.Take(m)
		require.NoError(t, err)
		stop := new(atomic.Bool)
		e, err := constraint.Compile(problem, engine.Custom{}, stop)
		require.NoError(t, err)

		s, last := skyline.New(e.Domains, m.Constraints(), r, stop), math.MaxInt
		for state := heuristic.Gaining; state != heuristic.Finished; {
			var packing []store.Lit
			packing, state = s.Run(heuristic.Target{}, 1)
			if len(packing) == 0 {
				continue
			}
			var values []int
			for _, x := range m.Vars() {
				values = append(values, x.Domain().Min())
			}
			for _, l := range packing {
				if !l.Side.Negated() {
					values[l.Side.Var().ModelIndex()] = int(l.Min)
				}
			}
			solution, top := csp.NewSolution(m, values), math.MinInt
			require.NoError(t, m.Check(solution), "seed %d", seed)
			for _, x := range tops {
				top = max(top, solution.Value(x))
			}
			require.Less(t, top, last, "seed %d", seed)
			if last != math.MaxInt {
				improvements++
			}
			last = top
		}
		require.True(t, last != math.MaxInt || len(tops) == 0, "seed %d", seed)
	}
	require.Greater(t, improvements, 20)
}
