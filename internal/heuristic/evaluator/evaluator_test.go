package evaluator

import (
	"math"
	"math/rand/v2"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/constraint/alldiff"
	"github.com/whittle/whittle/internal/model/sketch"
	"github.com/whittle/whittle/internal/model/snapshot"
)

func start(t *testing.T, m *csp.Model, seed uint64) *Evaluator {
	p, err := snapshot.Take(m)
	require.NoError(t, err)
	s := New(&p, List{}, rand.New(rand.NewPCG(seed, 2)), new(atomic.Bool))
	require.NotNil(t, s)
	return s
}

// draw returns a model with every kind of constraint, and every way of defining a variable.
func draw(seed uint64) (*csp.Model, csp.Expr) {
	s := &sketch.Sketch{Rand: rand.New(rand.NewPCG(seed, 3)), Model: csp.NewModel()}
	m := s.Model
	s.Vars = slices.Concat(m.IntVars("x", 3, csp.Range(0, 3)), m.BoolVars("b", 2), m.IntVars("y", 1, csp.Values(-1, 0, 2, 3)))
	kinds := s.EveryKind()
	for range 1 + s.IntN(3) {
		v, global := s.Several(3), kinds[s.IntN(len(kinds))](s.Several(6))
		m.Add([]csp.Constraint{
			global, global, global, csp.Iff(s.Literal(), global), s.Constraint(0),
			csp.Sum(v[0], v[1], v[2].Neg()).Eq(s.Int64N(4)),
			csp.Implies(s.Literal(), csp.LessEqual(v[0].Plus(s.IntN(3)), v[1])),
			csp.WeightedSum(s.Numbers(3, -3, 3), v).Le(s.Int64N(5)),
		}[s.IntN(8)])
	}
	cost := csp.WeightedSum(s.Numbers(4, -3, 3), s.Several(4))
	m.MinimizeSum(cost)
	return m, cost
}

func (s *Evaluator) current(m *csp.Model) csp.Solution {
	values := make([]int, len(s.variables))
	for x := range values {
		values[x] = int(s.of(&s.variables[x]))
	}
	return csp.NewSolution(m, values)
}

func (s *Evaluator) requireFresh(t *testing.T, seed uint64) {
	var violated []int32
	for i := range s.nodes {
		n, exact := &s.nodes[i], s.values[i]
		switch clashes, isGroup := n.counter.(*alldiff.Clashes); {
		case n.kind == function, n.kind == counter && !isGroup:
			exact = n.compute()
		case n.kind != input:
			exact = 0
			for j := range n.args {
				if !isGroup {
					exact += s.of(&n.args[j])
				}
				for k := range j {
					exact += indicator(isGroup && s.of(&n.args[j]) == s.of(&n.args[k]) && s.of(&n.args[j]) != int64(clashes.Exempt))
				}
			}
		}
		violation := max(exact-s.values[i], s.values[i]-exact) * indicator(n.kind != slack)
		if exact == undefined {
			violation = 1
		}
		if s.values[i] != n.nearest(exact) || n.violation != violation {
			t.Fatalf("seed %d: node %d has %d and violation %d, but works out as %d", seed, i, s.values[i], n.violation, exact)
		}
		if violation > 0 {
			violated = append(violated, int32(i))
		}
	}
	require.Equal(t, violated, slices.Sorted(slices.Values(s.violated)), "seed %d", seed)
}

func TestViolationsAreAsIfFreshAndZeroJustForSolutions(t *testing.T) {
	solved := map[bool]int{}
	for seed := range uint64(1200) {
		m, cost := draw(seed)
		s := start(t, m, seed)
		for step := 0; step < 40 && s.Searched() > 0; step++ {
			if step == 20 {
				s.Load(func(x int) int { return m.Vars()[x].Domain().Max() })
				s.Keep()
				s.WeighCost()
			}
			s.Try(0.5, 1)
			s.requireFresh(t, seed)
			now := s.current(m)
			require.Equal(t, m.Check(now) == nil, len(s.violated) == 0, "seed %d", seed)
			require.Equal(t, now.Sum(cost), s.of(&s.cost), "seed %d", seed)
			solved[len(s.violated) == 0]++
		}
	}
	require.Greater(t, min(solved[true], solved[false]), 5000)
}

// A list drives two variables, and keeps or reverts after several changes, with moves of the others between.
func TestDrivenStatesAreAsIfFreshAndRevertWhole(t *testing.T) {
	reverted := 0
	for seed := range uint64(500) {
		m, cost := draw(seed)
		p, err := snapshot.Take(m)
		require.NoError(t, err)
		r := rand.New(rand.NewPCG(seed, 2))
		s := New(&p, List{Drives: func(x int) bool { return x < 2 }}, r, new(atomic.Bool))
		kept := s.current(m)
		for range 20 {
			for range 1 + r.IntN(3) {
				s.Set(p.Vars[r.IntN(2)], r.Int64N(4))
				s.Vary()
			}
			violations, reported := s.Score(nil)
			s.requireFresh(t, seed)
			now := s.current(m)
			require.Equal(t, m.Check(now) == nil, violations == 0, "seed %d", seed)
			require.Equal(t, now.Sum(cost), reported, "seed %d", seed)
			if r.IntN(2) == 0 {
				s.Keep()
				kept = now
				continue
			}
			s.Revert()
			s.requireFresh(t, seed)
			require.Equal(t, kept.String(), s.current(m).String(), "seed %d", seed)
			reverted += int(indicator(now.String() != kept.String()))
		}
	}
	require.Greater(t, reverted, 1000)
}

func (s *Evaluator) hasCycle() bool {
	for i, n := range s.nodes {
		if slices.ContainsFunc(n.args, func(arg expr) bool { return int(arg.node) > i }) {
			return true
		}
	}
	return false
}

func TestFollowingLosesNoOptimum(t *testing.T) {
	roles := map[nodeKind]int{}
	for seed := range uint64(1000) {
		m, cost := draw(seed)
		s, best, reached := start(t, m, seed), int64(math.MaxInt64), int64(math.MaxInt64)
		for _, values := range sketch.Enumerate(m) {
			best = min(best, csp.NewSolution(m, values).Sum(cost))
			s.Load(func(x int) int { return values[x] })
			if cost := s.Keep(); s.Violated() == 0 {
				reached = min(reached, cost)
			}
		}
		require.LessOrEqual(t, best, reached, "seed %d", seed)
		require.True(t, best == reached || s.hasCycle(), "seed %d", seed)
		for _, x := range s.variables {
			roles[s.nodes[x.node].kind]++
		}
	}
	for _, k := range []nodeKind{input, sum, slack, function} {
		require.Positive(t, roles[k], "kind %d", k)
	}
}

func TestShapesKeepTheirConstraints(t *testing.T) {
	noTwoOnes := csp.Automaton{Accepting: []int{0}, Transitions: []csp.Transition{{Value: 0}, {Value: 2}, {Value: 1, To: 1}, {From: 1, Value: 0}}}
	for name, constrain := range map[string]func([]csp.Var) csp.Constraint{
		"group": func(v []csp.Var) csp.Constraint { return csp.AllDifferent(v...) },
		"word":  func(v []csp.Var) csp.Constraint { return csp.Regular(v, noTwoOnes) },
	} {
		m := csp.NewModel()
		m.Add(constrain(m.IntVars("x", 9, csp.Range(0, 8))), constrain(m.IntVars("y", 9, csp.Range(0, 8))))
		s, seen := start(t, m, 1), map[string]bool{}
		for range 3000 {
			if x := s.anyInput(); s.shift(x, s.otherValue(x)) && s.settle(math.Inf(1)) {
				s.accept()
			} else {
				s.undo()
			}
			require.NoError(t, m.Check(s.current(m)), name)
			seen[s.current(m).String()] = true
		}
		require.Greater(t, len(seen), 200, name)
	}
}
