package lp

import (
	"math"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/constraint"
	"github.com/whittle/whittle/internal/kernel/engine"
	"github.com/whittle/whittle/internal/kernel/store"
	"github.com/whittle/whittle/internal/model/sketch"
	"github.com/whittle/whittle/internal/model/snapshot"
)

// relaxed returns the relaxation of a model at its root with all its cuts, and the bound that it proves.
// It is nil if propagation or the relaxation refutes the model.
func relaxed(t *testing.T, m *csp.Model) (r *Relaxation, least int64) {
	problem, err := snapshot.Take(m)
	require.NoError(t, err)
	e, err := constraint.Compile(problem, engine.Custom{}, new(atomic.Bool))
	require.NoError(t, err)
	if !e.Restart(new(atomic.Bool)) {
		return nil, 0
	}
	cost := problem.Costs[0]
	r = New(e, engine.NewExpr(e.Domains, cost.Coefs, cost.Vars, cost.Constant), new(atomic.Bool))
	for more := true; more; more = r.Separate() {
		var ok bool
		least, ok = r.Propagate(math.MaxInt64, 1<<30)
		if !ok {
			return nil, 0
		}
	}
	return r, least
}

// requireValid checks every row against a solution, with the engine's own variables as propagation sets them.
func (r *Relaxation) requireValid(t *testing.T, solution []int, seed uint64) {
	d := r.Domains
	defer d.Undo(0)
	for i, x := range store.ViewsOf(r.Engine.Vars) {
		for _, l := range []store.Lit{d.AtLeast(x, int64(solution[i])), d.AtMost(x, int64(solution[i]))} {
			require.False(t, d.IsFalse(l), "seed %d", seed)
			if !d.IsTrue(l) {
				d.Decide(l)
				require.True(t, r.Engine.Propagate(), "seed %d", seed)
			}
		}
	}
	for _, row := range r.Known {
		sum := engine.Expr{Terms: row.Terms}.Least(d.Lower)
		require.True(t, sum == row.Limit || sum < row.Limit && !row.Equation, "seed %d: %v breaks %+v", seed, solution, *row)
	}
}

func TestNoRowOrCutLosesASolution(t *testing.T) {
	rows := 0
	for seed := range uint64(900) {
		s := sketch.New(seed)
		for len(s.Vars) < 6 {
			s.Vars = append(s.Vars, s.Model.IntVar("y", csp.Range(0, 1)))
		}
		kinds := s.EveryKind()
		s.Model.Add(kinds[int(seed)%len(kinds)](s.Several(6)), s.Constraint(1))
		cost := csp.WeightedSum(s.Numbers(len(s.Vars), -4, 4), s.Vars)
		s.Model.MinimizeSum(cost)
		solutions := sketch.Enumerate(s.Model)
		r, least := relaxed(t, s.Model)
		if r == nil {
			require.Empty(t, solutions, "seed %d", seed)
			continue
		}
		rows += len(r.Known)
		for _, values := range solutions {
			require.LessOrEqual(t, least, csp.NewSolution(s.Model, values).Sum(cost), "seed %d", seed)
			r.requireValid(t, values, seed)
		}
	}
	require.Greater(t, rows, 1000)
}

func TestCutsCloseGapsThatTheRowsLeave(t *testing.T) {
	for name, c := range map[string]struct {
		build func(m *csp.Model) csp.Expr
		best  int64
	}{
		"clique": {func(m *csp.Model) csp.Expr {
			x := m.BoolVars("x", 6)
			for j := range x {
				for i := range j {
					m.Add(csp.Clause(x[i].False(), x[j].False()))
				}
			}
			return csp.Expr{}.Add(-1, csp.Sum(x...))
		}, -1},
		"cover": {func(m *csp.Model) csp.Expr {
			x := m.BoolVars("x", 5)
			m.Add(csp.WeightedSum([]int{10, 10, 10, 10, 11}, x).Le(29))
			return csp.Expr{}.Add(-10, csp.Sum(x...))
		}, -20},
		"subtour": {func(m *csp.Model) (cost csp.Expr) { // two triangles, free within and dear between
			next := m.IntVars("next", 6, csp.Range(0, 5))
			m.Add(csp.Circuit(next...))
			for from, x := range next {
				leg := m.IntVar("leg", csp.Range(0, 7))
				m.Add(csp.Element([][]int{{0, 0, 0, 7, 7, 7}, {7, 7, 7, 0, 0, 0}}[from/3], x, leg))
				cost = cost.Plus(1, leg)
			}
			return cost
		}, 14},
	} {
		m := csp.NewModel()
		m.MinimizeSum(c.build(m))
		_, least := relaxed(t, m)
		require.Equal(t, c.best, least, name)
	}
}
