package search

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/model/sketch"
)

// Calls of every kind, cut short in every way, between changes to the model.
func TestAnIncrementalSolverEqualsBruteForceWhateverCameBefore(t *testing.T) {
	var learnt int64
	for seed := range uint64(80) {
		s := &sketch.Sketch{Rand: rand.New(rand.NewPCG(seed, 3)), Model: csp.NewModel()}
		m := s.Model
		s.Vars = m.IntVars("x", 5, csp.Range(-1, 2))
		for range 4 {
			m.Add(csp.Or(s.Constraint(1), s.Constraint(1), s.Literal()), s.Test(3), s.Test(4))
		}
		solver := solverFor(t, m, Options{Incremental: seed%5 > 0, Restarts: []func(int) int64{nil, Luby(1)}[seed%2]})
		var assume []csp.Literal
		solutions := sketch.Enumerate(m)
		for range 16 {
			assume = assume[:s.IntN(len(assume)+1)]
			for range s.IntN(3) {
				assume = append(assume, s.Literal())
			}
			all := slices.DeleteFunc(slices.Clone(solutions), func(values []int) bool {
				return !csp.NewSolution(m, values).Satisfies(csp.And(asConstraints(assume)...))
			})
			switch s.IntN(8) {
			case 0:
				m.Add([]csp.Constraint{s.Test(3), s.Constraint(0), csp.Equal(s.View(), s.View())}[s.IntN(3)])
				solutions = sketch.Enumerate(m)
			case 1:
				if len(s.Vars) < 7 {
					s.Vars = append(s.Vars, m.BoolVar("late"))
					solutions = sketch.Enumerate(m)
				}
				m.Minimize(s.View())
				if s.IntN(2) == 0 {
					m.Satisfy()
				}
			case 2, 3:
				count, err := solver.Count(t.Context(), 0, assume...)
				require.NoError(t, err)
				require.EqualValues(t, len(all), count, "seed %d", seed)
			case 4:
				ctx, cancel := context.WithCancel(t.Context())
				for range solver.Solutions(ctx, assume...) {
					if s.IntN(3) == 0 {
						cancel()
					}
				}
				cancel()
			case 5:
				candidates, err := solver.Candidates(t.Context(), s.Vars, assume...)
				require.NoError(t, err)
				for i, got := range candidates {
					var want []int
					for _, values := range all {
						want = append(want, values[i])
					}
					require.Equal(t, csp.Values(want...).String(), got.String(), "seed %d", seed)
				}
			default:
				result, err := solver.Check(t.Context(), assume...)
				require.NoError(t, err)
				require.Equal(t, []Status{None, Unique, Multiple}[min(len(all), 2)], result.Status, "seed %d", seed)
				if len(all) > 0 {
					require.Contains(t, all, result.Solution.Values(s.Vars), "seed %d", seed)
				}
			}
			learnt += solver.Stats().Learnt
		}
	}
	require.Greater(t, learnt, int64(500))
}

// Optimising, which keeps nothing, alternates with calls that do, on globals and with hidden variables.
func TestAnIncrementalSolverKeepsNoBoundOnAnObjective(t *testing.T) {
	for seed := range uint64(60) {
		s := &sketch.Sketch{Rand: rand.New(rand.NewPCG(seed, 9)), Model: csp.NewModel()}
		m := s.Model
		s.Vars = m.IntVars("x", 6, csp.Range(0, 2))
		m.MarkAuxiliary(s.Vars[5])
		kinds := s.EveryKind()
		solver := solverFor(t, m, Options{Incremental: true})
		for range 4 {
			m.Add(csp.Or(kinds[s.IntN(len(kinds))](s.Several(6)), s.Literal()), s.Test(3))
			cost, assume := csp.WeightedSum(s.Numbers(5, -3, 3), s.Vars[:5]), s.Literal()
			least, shown := int64(math.MaxInt64), map[[5]int]bool{}
			for _, values := range sketch.Enumerate(m) {
				if solution := csp.NewSolution(m, values); solution.Satisfies(assume) {
					least, shown[[5]int(values)] = min(least, solution.Sum(cost)), true
				}
			}
			m.MinimizeSum(cost)
			for _, keepsObjective := range []bool{true, false} {
				result, err := solver.Solve(t.Context(), assume)
				require.NoError(t, err)
				require.Equal(t, len(shown) == 0, result.Status == None, "seed %d", seed)
				if keepsObjective && len(shown) > 0 {
					require.Equal(t, least, result.Solution.Sum(cost), "seed %d", seed)
				}
				count, err := solver.Count(t.Context(), 0, assume)
				require.NoError(t, err)
				require.EqualValues(t, len(shown), count, "seed %d", seed)
				m.Satisfy()
			}
		}
	}
}

// pigeons returns a model in which seven pigeons share six holes while crowded is 1.
func pigeons() (m *csp.Model, crowded csp.Var) {
	m = csp.NewModel()
	crowded, x := m.BoolVar("crowded"), m.IntVars("x", 7, csp.Range(0, 6))
	for i := range x {
		m.Add(csp.Clause(crowded.Eq(0), x[i].Ne(6)))
		for _, y := range x[:i] {
			for hole := range 7 {
				m.Add(csp.Clause(x[i].Ne(hole), y.Ne(hole)))
			}
		}
	}
	return m, crowded
}

func TestAnIncrementalSolverProvesNothingTwice(t *testing.T) {
	m, crowded := pigeons()
	s := solverFor(t, m, Options{Incremental: true})
	refute := func(assume ...csp.Literal) int64 {
		result, err := s.Solve(t.Context(), assume...)
		require.NoError(t, err)
		require.Equal(t, None, result.Status)
		return s.Stats().Failures
	}
	require.Greater(t, refute(crowded.Eq(1)), int64(100))
	count, err := s.Count(t.Context(), 0)
	require.NoError(t, err)
	require.EqualValues(t, 5040, count)
	require.Zero(t, refute(crowded.Eq(1)))

	late := m.IntVar("late", csp.Range(0, 9))
	m.Add(csp.Implies(late.Ge(5), crowded.Eq(1)))
	require.Zero(t, refute(late.Eq(7)))
}

func TestAnIncrementalSolverGoesOnAfterItsNodeLimitAndRepeats(t *testing.T) {
	history := func() (work []int64) {
		m, crowded := pigeons()
		s := solverFor(t, m, Options{Incremental: true, NodeLimit: 100})
		for range 200 {
			m.Add(m.BoolVar("late").Eq(1))
			result, err := s.Solve(t.Context(), crowded.Eq(1))
			work = append(work, s.Stats().Failures)
			if result.Status == None {
				return work
			}
			require.ErrorIs(t, err, ErrNodeLimit)
		}
		return nil
	}
	first := history()
	require.Greater(t, len(first), 2)
	require.Equal(t, first, history())
}

func TestIncrementalRefusesOptionsThatCannotLearn(t *testing.T) {
	for _, o := range []Options{{Algorithm: MAC}, {Learning: LearningOff}, {Trace: func(Event) bool { return true }}} {
		o.Incremental = true
		_, err := New(csp.NewModel(), o)
		require.ErrorContains(t, err, "incremental")
	}
}

// configurator returns a product with so many options of two to eight values: rules that one choice
// needs or excludes another, tables of what fits together, and a limit on the price. One product keeps to them all.
func configurator(n int) (*csp.Model, []csp.Var) {
	r, m := rand.New(rand.NewPCG(1, 1)), csp.NewModel()
	var options, prices []csp.Var
	var planted []int
	for i := range n {
		list := r.Perm(2 + r.IntN(7))
		options, prices = append(options, m.IntVar(fmt.Sprint("option", i), csp.Range(0, len(list)-1))), append(prices, m.IntVar("price", csp.Range(0, 7)))
		m.Add(csp.Element(list, options[i], prices[i]))
		planted = append(planted, slices.Index(list, r.IntN(2)))
	}
	draw := func(i int) int { return r.IntN(options[i].Domain().Max() + 1) }
	for range 3 * n {
		a, b := r.IntN(n), r.IntN(n)
		if u, v := draw(a), draw(b); r.IntN(3) == 0 && (u != planted[a] || v == planted[b]) {
			m.Add(csp.Implies(options[a].Eq(u), options[b].Eq(v)))
		} else if u != planted[a] || v != planted[b] {
			m.Add(csp.Clause(options[a].Ne(u), options[b].Ne(v)))
		}
	}
	for a := 0; a+2 < n; a += 3 {
		rows := [][]int{planted[a : a+3]}
		for range 40 {
			rows = append(rows, []int{draw(a), draw(a + 1), draw(a + 2)})
		}
		m.Add(csp.Table(options[a:a+3], rows))
	}
	m.Add(csp.Sum(prices...).Le(int64(2 * n)))
	return m, options
}

func BenchmarkCandidates(b *testing.B) {
	m, options := configurator(600)
	var s *Solver
	var left []csp.Domain
	b.Run("first", func(b *testing.B) {
		for b.Loop() {
			var err error
			s = solverFor(b, m, Options{})
			left, err = s.Candidates(b.Context(), options)
			require.NoError(b, err)
		}
	})
	b.Run("next choice", func(b *testing.B) {
		for i := 0; b.Loop(); i = (i + 7) % len(options) {
			_, err := s.Candidates(b.Context(), options, options[i].Eq(left[i].Max()))
			require.NoError(b, err)
		}
	})
}

func TestCandidatesOfAProductAreThoseThatChecksFind(t *testing.T) {
	m, options := configurator(90)
	kept, fresh := solverFor(t, m, Options{}), solverFor(t, m, Options{Learning: LearningOff})
	var choices []csp.Literal
	for _, x := range options[:3] {
		got, err := kept.Candidates(t.Context(), options[:30], choices...)
		require.NoError(t, err)
		require.NotNil(t, kept.kept.Search)
		for i, y := range options[:30] {
			for v := range y.Domain().All() {
				result, err := fresh.Solve(t.Context(), append(choices, y.Eq(v))...)
				require.NoError(t, err)
				require.Equal(t, result.Status == Solved, got[i].Contains(v))
			}
		}
		choices = append(choices, x.Eq(got[len(choices)].Max()))
	}
}
