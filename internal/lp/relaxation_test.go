package lp

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/constraint"
	"github.com/whittle/whittle/internal/constraint/relax"
	"github.com/whittle/whittle/internal/kernel/engine"
	"github.com/whittle/whittle/internal/kernel/store"
	"github.com/whittle/whittle/internal/model/sketch"
	"github.com/whittle/whittle/internal/model/snapshot"
)

// compiled returns the relaxation of a model at its root, or nil if propagation refutes the model.
func compiled(t *testing.T, m *csp.Model) *Relaxation {
	problem, err := snapshot.Take(m)
	require.NoError(t, err)
	e, err := constraint.Compile(problem, engine.Custom{}, new(atomic.Bool))
	require.NoError(t, err)
	if !e.Restart(new(atomic.Bool)) {
		return nil
	}
	cost := problem.Costs[0]
	return New(e, engine.NewExpr(e.Domains, cost.Coefs, cost.Vars, cost.Constant), new(atomic.Bool))
}

// relaxed also adds all the cuts, and returns the bound that they prove. It is nil if they refute the model.
func relaxed(t *testing.T, m *csp.Model) (r *Relaxation, least int64) {
	r = compiled(t, m)
	if r == nil {
		return nil, 0
	}
	r.StartRounding()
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

// Clauses and conditions on bounds and values, of variables with all, some or none of their values' Booleans.
func TestNoRowOnLiteralsLosesASolution(t *testing.T) {
	rungs := 0
	for seed := range uint64(300) {
		s := &sketch.Sketch{Rand: rand.New(rand.NewPCG(seed, 4)), Model: csp.NewModel()}
		m := s.Model
		s.Vars = []csp.Var{m.IntVar("x", csp.Range(-2, 3)), m.IntVar("y", csp.Values(-1, 0, 2, 3, s.IntN(2)*70)), m.IntVar("z", csp.Values(-3, 1)), m.BoolVar("b")}
		s.Vars = append(s.Vars, m.IntVar("w", csp.Union(csp.Range(-1, 4), csp.Range(90, 89+s.IntN(3)))))
		for range 2 + s.IntN(3) {
			m.Add([]csp.Constraint{csp.Clause(s.Literal(), s.Literal(), s.Literal()), csp.Iff(s.Literal(), s.Literal()), csp.Implies(s.Literal(), s.Constraint(2))}[s.IntN(3)])
		}
		m.MinimizeSum(csp.WeightedSum(s.Numbers(len(s.Vars), -4, 4), s.Vars))
		if r := compiled(t, m); r != nil {
			rungs += r.Domains.Lower.Vars() - compiledVars(t, m)
			for _, values := range sketch.Enumerate(m) {
				r.requireValid(t, values, seed)
			}
		}
	}
	require.Greater(t, rungs, 200)
}

func compiledVars(t *testing.T, m *csp.Model) int {
	problem, err := snapshot.Take(m)
	require.NoError(t, err)
	e, err := constraint.Compile(problem, engine.Custom{}, new(atomic.Bool))
	require.NoError(t, err)
	return e.Domains.Lower.Vars()
}

// linearModel has a solution, and rows of coefficients up to some size over Booleans and wider variables.
func linearModel(seed uint64) (m *csp.Model, cost csp.Expr) {
	s := sketch.New(seed)
	m = csp.NewModel()
	var vars []csp.Var
	var planted []int
	for range 6 {
		lo, span := []int{0, 0, -2, 1_000_000}[s.IntN(4)], []int{1, 1, 2, 5}[s.IntN(4)]
		vars, planted = append(vars, m.IntVar("x", csp.Range(lo, lo+span))), append(planted, lo+s.IntN(span+1))
	}
	largest := []int{3, 9, 100, 100_000, 1 << 30}[s.IntN(5)]
	for range 2 + s.IntN(3) {
		sum := csp.WeightedSum(s.Numbers(len(vars), -largest, largest), vars)
		if at := csp.NewSolution(m, planted).Sum(sum); s.IntN(8) == 0 {
			m.Add(sum.Eq(at))
		} else {
			m.Add(sum.Le(at + s.Int64N(int64(largest))))
		}
	}
	cost = csp.WeightedSum(s.Numbers(len(vars), -9, 9), vars)
	m.MinimizeSum(cost)
	return m, cost
}

// Each kind of cut is forced on alone, and none is dropped. Under a ceiling, only the solutions within it must stay.
func TestNoKindOfCutLosesASolution(t *testing.T) {
	everyTightRow := func(cut func(*Relaxation, *relax.Inequality)) func(*Relaxation) {
		return func(r *Relaxation) {
			for i, row := range r.active {
				if r.simplex.Tight(i) {
					cut(r, row)
				}
			}
		}
	}
	for name, cut := range map[string]func(*Relaxation){
		"cover": everyTightRow((*Relaxation).cutCover), "rounding": everyTightRow((*Relaxation).cutRow), "Gomory": (*Relaxation).cutGomory,
		"cost": (*Relaxation).cutCost,
	} {
		cuts := 0
		for seed := range uint64(400) {
			m, cost := linearModel(seed)
			solutions, ceiling := sketch.Enumerate(m), int64(math.MaxInt64)
			costOf := func(values []int) int64 { return csp.NewSolution(m, values).Sum(cost) }
			slices.SortFunc(solutions, func(a, b []int) int { return cmp.Compare(costOf(a), costOf(b)) })
			if seed%2 == 0 {
				ceiling = costOf(solutions[min(3, len(solutions)-1)])
				solutions = slices.DeleteFunc(solutions, func(values []int) bool { return costOf(values) > ceiling })
			}
			r := compiled(t, m)
			for range 6 {
				least, ok := r.Propagate(ceiling, 1<<30)
				require.True(t, ok && r.Engine.Propagate(), "%s, seed %d", name, seed)
				require.LessOrEqual(t, least, costOf(solutions[0]), "%s, seed %d", name, seed)
				broken := r.broken(r.Known)
				if len(broken) == 0 && r.Solved() {
					broken = r.brokenCuts(func() { cut(r) })
					cuts += len(broken)
				}
				for _, row := range broken {
					r.activate(row)
				}
			}
			for _, values := range solutions {
				r.requireValid(t, values, seed)
			}
		}
		require.Greater(t, cuts, 30, name)
	}
}

// A cut that is made below the root must keep the solutions outside that node too.
func TestNoCutInTheTreeLosesASolution(t *testing.T) {
	cuts := 0
	for seed := range uint64(400) {
		s := &sketch.Sketch{Rand: rand.New(rand.NewPCG(seed, 9)), Model: csp.NewModel()}
		x := s.Model.BoolVars("x", 8)
		some := func(n int) []csp.Var { return x[s.IntN(len(x)-n+1):][:n] }
		for range 3 {
			s.Model.Add(csp.WeightedSum(s.Numbers(5, 2, 9), some(5)).Le(12), csp.Clause(x[s.IntN(8)].False(), x[s.IntN(8)].False()))
		}
		s.Model.MinimizeSum(csp.WeightedSum(s.Numbers(len(x), -9, -1), x))
		r := compiled(t, s.Model)
		d, known := r.Domains, len(r.Known)
		for _, decided := range store.ViewsOf(some(2)) {
			if d.Fixed(decided.Side) {
				continue
			}
			d.Decide([]store.Lit{d.AtLeast(decided, 1), d.AtMost(decided, 0)}[s.IntN(2)])
			require.True(t, r.Engine.Propagate())
			for more := true; more; more = r.Separate() {
				_, ok := r.Propagate(math.MaxInt64, 1<<30)
				require.True(t, ok)
			}
		}
		d.Undo(0)
		cuts += len(r.Known) - known
		for _, values := range sketch.Enumerate(s.Model) {
			r.requireValid(t, values, seed)
		}
	}
	require.Greater(t, cuts, 100)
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
		"rounding": {func(m *csp.Model) csp.Expr {
			x := m.IntVars("x", 3, csp.Range(0, 9))
			m.Add(csp.WeightedSum([]int{10, 10, 11}, x).Le(49))
			return csp.Expr{}.Add(-10, csp.Sum(x...))
		}, -40},
		"Gomory": {func(m *csp.Model) csp.Expr { // half of each of three pairs
			x := m.IntVars("x", 3, csp.Range(0, 3))
			for i := range x {
				m.Add(csp.Sum(x[i], x[(i+1)%3]).Le(3))
			}
			return csp.Expr{}.Add(-10, csp.Sum(x...))
		}, -40},
		"bounds": {func(m *csp.Model) csp.Expr {
			x := m.IntVars("x", 3, csp.Range(0, 1000))
			m.Add(csp.Clause(x[0].Ge(50), x[1].Ge(70), x[2].Ge(90)))
			return csp.Sum(x...)
		}, 50},
		"values behind a bound": {func(m *csp.Model) (cost csp.Expr) { // two halls for four concerts
			halls := m.IntVars("hall", 4, csp.Range(0, 2))
			m.Add(csp.AllDifferentExcept(0, halls...))
			for _, hall := range halls {
				cost = cost.Add(-1, hall.Ge(1))
			}
			return cost
		}, -2},
		"flow": {func(m *csp.Model) csp.Expr { // no more than two ones in a row
			x, steps := m.BoolVars("x", 9), []csp.Transition{{From: 0, Value: 1, To: 1}, {From: 1, Value: 1, To: 2}, {From: 0}, {From: 1}, {From: 2}}
			m.Add(csp.Regular(x, csp.Automaton{Accepting: []int{0, 1, 2}, Transitions: steps}))
			return csp.Expr{}.Add(-100, csp.Sum(x...))
		}, -600},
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
