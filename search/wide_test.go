package search

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/csp"
)

const billion = 1_000_000_000

// requireStatus solves m with each setting for learning, in few nodes. The deadline only turns a hang into a failure.
func requireStatus(t *testing.T, m *csp.Model, want Status, about string) {
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	for _, learning := range []Learning{LearningAuto, LearningOn, LearningOff} {
		s, err := New(m, Options{Learning: learning, NodeLimit: 100_000})
		require.NoError(t, err)
		result, err := s.Solve(ctx)
		require.NoError(t, err, "%s, learning %d", about, learning)
		require.Equal(t, want, result.Status, "%s, learning %d", about, learning)
		if want != None {
			require.NoError(t, m.Check(result.Solution))
		}
	}
}

func TestWideCyclesAreRefuted(t *testing.T) {
	type (
		vars = []csp.Var
		all  = []csp.Constraint
	)
	ring := func(v vars, strict int) (ring all) {
		for i, x := range v {
			ring = append(ring, csp.LessEqual(x.Plus(max(strict-i, 0)), v[(i+1)%len(v)]))
		}
		return ring
	}
	below := func(v vars, top csp.Var) (each all) {
		for _, x := range v {
			each = append(each, csp.Less(x, top))
		}
		return each
	}
	for name, build := range map[string]func(m *csp.Model, x, y, z csp.Var) all{
		"three":     func(_ *csp.Model, x, y, z csp.Var) all { return ring(vars{x, y, z}, 3) },
		"long":      func(m *csp.Model, _, _, _ csp.Var) all { return ring(m.IntVars("v", 5000, csp.Range(0, billion)), 1) },
		"equations": func(_ *csp.Model, x, y, z csp.Var) all { return all{csp.Equal(x, y), csp.Equal(y, z), csp.Less(z, x)} },
		"either way": func(_ *csp.Model, x, y, z csp.Var) all {
			return all{csp.Less(x, y), csp.Less(y, z), csp.Or(csp.Less(z, x), csp.Less(z, y))}
		},
		"sum": func(_ *csp.Model, x, y, z csp.Var) all {
			return all{csp.Sum(x, y).Plus(-1, z).Le(0), csp.Less(z, x)}
		},
		"opposite sums": func(m *csp.Model, x, y, z csp.Var) all {
			e := csp.Sum(x, y).Plus(-1, z).Plus(-1, m.IntVar("w", csp.Range(0, billion)))
			return all{e.Le(-1), e.Ge(1)}
		},
		"mean": func(_ *csp.Model, x, y, z csp.Var) all {
			return append(below(vars{x, y}, z), csp.Sum(x, y).Plus(-2, z).Ge(0))
		},
		"parity": func(_ *csp.Model, x, y, z csp.Var) all {
			return all{csp.Sum(x).Plus(-2, y).Eq(0), csp.Sum(x).Plus(-2, z).Eq(1)}
		},
		"nearly level": func(_ *csp.Model, x, y, _ csp.Var) all {
			return all{csp.Expr{}.Plus(100_000_000, x).Plus(-99_999_999, y).Le(-1), csp.LessEqual(y, x)}
		},
		"max below": func(_ *csp.Model, x, y, z csp.Var) all { return all{csp.Max(vars{x, y}, z), csp.Less(z, x)} },
		"max above": func(_ *csp.Model, x, y, z csp.Var) all { return append(below(vars{x, y}, z), csp.Max(vars{x, y}, z)) },
		"min": func(_ *csp.Model, x, y, z csp.Var) all {
			return all{csp.Min(vars{x, y}, z), csp.Less(z, x), csp.Less(z, y)}
		},
		"long max": func(m *csp.Model, _, _, z csp.Var) all {
			v := m.IntVars("v", 500, csp.Range(0, billion))
			return append(below(v, z), csp.Max(v, z))
		},
		"lattice of maxima": func(m *csp.Model, x, y, z csp.Var) (lattice all) {
			a, b := x, y
			for range 40 {
				next := m.IntVars("v", 2, csp.Range(0, billion))
				lattice = append(lattice, csp.Max(vars{a, b}, next[0]), csp.Max(vars{a.Plus(-1), b}, next[1]))
				a, b = next[0], next[1]
			}
			return append(append(lattice, csp.Max(vars{a, b}, z)), below(vars{x, y}, z)...)
		},
		"element": func(m *csp.Model, x, y, z csp.Var) all {
			return append(below(vars{x, y}, z), csp.ElementVar(vars{x, y}, m.BoolVar("i"), z))
		},
		"element either way": func(m *csp.Model, x, y, z csp.Var) all {
			return all{csp.Less(x, z), csp.Less(z, y), csp.ElementVar(vars{x, y}, m.BoolVar("i"), z)}
		},
		"abs": func(_ *csp.Model, x, y, _ csp.Var) all { return all{csp.Abs(x, y), csp.Less(y, x)} },
		"product": func(m *csp.Model, x, y, _ csp.Var) all {
			return all{csp.Times(x, m.IntVar("k", csp.Range(1, 3)), y), csp.Less(y, x), x.Ge(0)}
		},
		"quotient": func(m *csp.Model, x, y, _ csp.Var) all {
			return all{csp.Div(x, m.Const(3), y), csp.Sum(x).Plus(-3, y).Ge(3)}
		},
		"remainders": func(m *csp.Model, x, _, _ csp.Var) all {
			return all{csp.Mod(x, m.Const(6), m.Const(1)), csp.Mod(x, m.Const(4), m.Const(2))}
		},
		"dictionary": func(_ *csp.Model, x, y, _ csp.Var) all { return all{csp.LexLess(vars{x}, vars{y}), csp.Less(y, x)} },
		"tasks": func(m *csp.Model, x, y, _ csp.Var) all {
			return all{csp.NoOverlap(vars{x, y}, vars{m.Const(3), m.Const(3)}), csp.Less(x, y.Plus(2)), csp.Less(y, x.Plus(2))}
		},
		"resource": func(m *csp.Model, x, y, z csp.Var) (crowd all) {
			for _, pair := range [][2]csp.Var{{x, y}, {y, z}, {z, x}} {
				crowd = append(crowd, csp.Less(pair[0], pair[1].Plus(2)), csp.Less(pair[1], pair[0].Plus(2)))
			}
			return append(crowd, csp.Cumulative(vars{x, y, z}, slices.Repeat(vars{m.Const(3)}, 3), slices.Repeat(vars{m.Const(1)}, 3), m.Const(2)))
		},
		"unequal": func(_ *csp.Model, x, y, z csp.Var) all { return append(ring(vars{x, y, z}, 0), csp.NotEqual(x, y)) },
		"unequal sum": func(_ *csp.Model, x, y, z csp.Var) all {
			e := csp.Sum(x, y).Plus(-1, z)
			return all{e.Le(5), e.Ge(5), e.Ne(5)}
		},
		"power below": func(m *csp.Model, x, y, _ csp.Var) all {
			return all{csp.Power(x, m.IntVar("e", csp.Range(1, 3)), y), csp.Less(y, x)}
		},
		"power above": func(m *csp.Model, x, y, _ csp.Var) all {
			return all{csp.Power(x, m.BoolVar("e"), y), csp.Less(x, y), x.Ge(1)}
		},
		"power": func(m *csp.Model, x, _, _ csp.Var) all {
			return all{csp.Power(m.IntVar("base", csp.Range(-2, 2)), x, m.Const(7))}
		},
	} {
		t.Run(name, func(t *testing.T) {
			m := csp.NewModel()
			v := m.IntVars("x", 3, csp.Range(0, billion))
			m.Add(build(m, v[0], v[1], v[2])...)
			requireStatus(t, m, None, name)
		})
	}
}

func TestCreepStopsAtASolution(t *testing.T) {
	m := csp.NewModel()
	v := m.IntVars("x", 3, csp.Range(0, billion))
	lag, exponent := m.IntVar("lag", csp.Range(0, billion)), m.IntVar("exponent", csp.Range(0, billion))
	m.Add(csp.Max([]csp.Var{v[0], v[1], m.Const(777)}, v[2]), csp.Less(v[0], v[2]), csp.Less(v[1], v[2]))
	w := m.IntVars("y", 2, csp.Range(0, billion))
	m.Add(csp.Sum(w[0], lag).Plus(-1, w[1]).Ge(0), csp.LessEqual(w[0].Plus(5_000_000), w[1]))
	m.Add(csp.Power(m.Const(-2), exponent, m.Const(-8)))
	requireStatus(t, m, Solved, "")
}

// An edge says that to ≥ from + weight.
type edge struct{ from, to, weight int }

// hasSchedule tries each choice of one edge set from every list, and looks for a positive cycle by Bellman and Ford.
func hasSchedule(n int, choices [][][]edge, chosen []edge) bool {
	if len(choices) > 0 {
		return slices.ContainsFunc(choices[0], func(edges []edge) bool { return hasSchedule(n, choices[1:], slices.Concat(chosen, edges)) })
	}
	earliest, moved := make([]int, n), false
	for range n + 1 {
		moved = false
		for _, e := range chosen {
			if earliest[e.to] < earliest[e.from]+e.weight {
				earliest[e.to], moved = earliest[e.from]+e.weight, true
			}
		}
	}
	return !moved
}

func TestRandomWideModelsMatchShortestPaths(t *testing.T) {
	const n = 5
	outcomes := map[Status]int{}
	for seed := range uint64(1000) {
		r, m := rand.New(rand.NewPCG(seed, 4)), csp.NewModel()
		v := m.IntVars("x", n, csp.Range(-billion*r.IntN(2), billion))
		var choices [][][]edge
		for range 4 + r.IntN(6) {
			p, k := r.Perm(n), r.IntN(7)-2
			a, b, c := p[0], p[1], p[2]
			ab, bc := csp.LessEqual(v[a].Plus(k), v[b]), csp.Less(v[b], v[c])
			switch r.IntN(7) {
			case 0:
				on := m.BoolVar("on")
				m.Add(csp.Implies(on.True(), ab), csp.Implies(on.False(), bc))
				choices = append(choices, [][]edge{{{a, b, k}}, {{b, c, 1}}})
			case 1:
				m.Add(csp.Or(ab, bc))
				choices = append(choices, [][]edge{{{a, b, k}}, {{b, c, 1}}})
			case 2:
				m.Add(csp.Max([]csp.Var{v[a].Plus(k), v[b]}, v[c]))
				choices = append(choices, [][]edge{{{a, c, k}, {b, c, 0}}}, [][]edge{{{c, a, -k}}, {{c, b, 0}}})
			case 3:
				m.Add(csp.ElementVar([]csp.Var{v[a].Plus(k), v[b]}, m.BoolVar("index"), v[c]))
				choices = append(choices, [][]edge{{{a, c, k}, {c, a, -k}}, {{b, c, 0}, {c, b, 0}}})
			default:
				m.Add(ab)
				choices = append(choices, [][]edge{{{a, b, k}}})
			}
		}
		want := None
		if hasSchedule(n, choices, nil) {
			want = Solved
		}
		outcomes[want]++
		t.Run(fmt.Sprint(seed), func(t *testing.T) { requireStatus(t, m, want, fmt.Sprint(m.Constraints())) })
	}
	require.Greater(t, min(outcomes[None], outcomes[Solved]), 100)
}

// Once a search has crept it looks for open conditions, which must not cost a pass over the model at each decision.
func BenchmarkDecisionsAfterCreep(b *testing.B) {
	m := csp.NewModel()
	x := m.IntVars("x", 3, csp.Range(0, billion))
	m.Add(csp.Mod(x[0], m.Const(1009), x[1]), csp.Func(func(values []int) bool { return values[0] > 300 }, x[0], x[2]))
	v := m.IntVars("v", 40_000, csp.Range(0, billion))
	for i, next := range v[1:] {
		m.Add(csp.Sum(v[i], next).Le(billion + 5))
	}
	s, err := New(m, Options{NodeLimit: 10_000})
	require.NoError(b, err)
	for b.Loop() {
		_, err := s.Solve(b.Context())
		require.ErrorIs(b, err, ErrNodeLimit)
	}
}
