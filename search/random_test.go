package search

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/store"
)

// A sketch draws small models.
type sketch struct {
	*rand.Rand
	m    *csp.Model
	vars []csp.Var
}

func newSketch(seed uint64) *sketch {
	s := &sketch{Rand: rand.New(rand.NewPCG(seed, 1)), m: csp.NewModel()}
	for product := int64(1); product < 600; {
		d := csp.Range(0, 1)
		switch s.IntN(5) {
		case 0:
			d = csp.Range(-s.IntN(3), s.IntN(4))
		case 1:
			d = csp.Values(s.IntN(7)-3, s.IntN(7)-3, s.IntN(7)-3, s.IntN(2)*9000)
		case 2:
			d = csp.Range(0, 2)
		}
		product *= max(d.Size(), 2)
		s.vars = append(s.vars, s.m.IntVar(fmt.Sprint("x", len(s.vars)), d))
	}
	return s
}

func (s *sketch) view() csp.Var {
	x := s.vars[s.IntN(len(s.vars))]
	if s.IntN(6) == 0 {
		x = x.Neg()
	}
	return x.Plus([]int{-1, 0, 0, 0, 0, 0, 0, 1}[s.IntN(8)])
}

func (s *sketch) views(n int) []csp.Var {
	vars := make([]csp.Var, n)
	for i := range vars {
		vars[i] = s.view()
	}
	return vars
}

func (s *sketch) literal() csp.Literal {
	x := s.view()
	return []func(int) csp.Literal{x.Eq, x.Ne, x.Le, x.Ge}[s.IntN(4)](s.IntN(4) - 1)
}

func (s *sketch) test(arity int) csp.Constraint {
	salt := s.IntN(100)
	return csp.Func(func(values []int) bool {
		hash := salt
		for _, v := range values {
			hash = (hash*31 + v*v + 7*v) % 101
		}
		return hash%4 != 0
	}, s.views(arity)...)
}

// simple draws a constraint of the kinds that make conflicts between pairs of values.
func (s *sketch) simple() csp.Constraint {
	switch s.IntN(6) {
	case 0:
		return csp.AllDifferent(s.views(2 + s.IntN(2))...)
	case 1:
		return csp.NotEqual(s.view(), s.view())
	case 2, 3:
		booleans := slices.DeleteFunc(slices.Clone(s.vars), func(x csp.Var) bool {
			return x.Domain().Min() != 0 || x.Domain().Max() != 1 || s.IntN(3) == 0
		})
		sum := csp.Sum(booleans...)
		return []csp.Constraint{sum.Eq(1), sum.Le(1)}[s.IntN(2)]
	}
	return s.test(1 + s.IntN(2))
}

func (s *sketch) constraint(depth int) csp.Constraint {
	part := func() csp.Constraint { return s.constraint(depth + 1) }
	switch s.IntN(14 - 3*depth) {
	case 0:
		return s.literal()
	case 1, 2, 3:
		coefs := make([]int, s.IntN(5))
		for i := range coefs {
			coefs[i] = []int{1, 1, 1, -1, -1, 2, -3, 0}[s.IntN(8)]
		}
		e := csp.WeightedSum(coefs, s.views(len(coefs)))
		return []func(int64) csp.Constraint{e.Eq, e.Ne, e.Le, e.Ge}[s.IntN(4)](s.Int64N(4) - 1)
	case 4:
		return s.simple()
	case 5:
		return s.test(s.IntN(5))
	case 6:
		return csp.In(s.view(), csp.Values(s.IntN(5)-2, s.IntN(3), 1, 9000))
	case 7, 8:
		return csp.Clause(s.literal(), s.literal(), s.literal())
	case 9:
		return csp.Not(part())
	case 10:
		return csp.Iff(part(), part())
	case 11:
		return csp.Implies(part(), part())
	}
	return []func(...csp.Constraint) csp.Constraint{csp.Or, csp.Or, csp.And, csp.Xor}[s.IntN(4)](part(), part(), part())
}

// enumerate lists the solutions of m by testing every assignment.
func enumerate(m *csp.Model, assume ...csp.Literal) (solutions [][]int) {
	vars, constraints := m.Vars(), m.Constraints()
	for _, l := range assume {
		constraints = append(constraints, l)
	}
	values := make([]int, len(vars))
	candidate := csp.NewSolution(m, values)
	var extend func(i int)
	extend = func(i int) {
		if i < len(vars) {
			for values[i] = range vars[i].Domain().All() {
				extend(i + 1)
			}
		} else if !slices.ContainsFunc(constraints, func(c csp.Constraint) bool { return !candidate.Satisfies(c) }) {
			solutions = append(solutions, slices.Clone(values))
		}
	}
	extend(0)
	return solutions
}

func (s *sketch) options() Options {
	o := Options{Learning: Learning(s.IntN(3)), Seed: s.Uint64()}
	switch s.IntN(6) {
	case 0, 1:
		o.VarOrder, o.ValueOrder = VarOrder(s.IntN(8)), ValueOrder(s.IntN(7))
	case 2:
		o.Phases = []Phase{{s.views(3), VarOrder(s.IntN(8)), ValueOrder(s.IntN(7))}}
		o.FreeSearch = s.IntN(2) == 0
	case 3:
		o.Restarts, o.Hint = Luby(1), []csp.Literal{s.literal(), s.literal()}
	}
	if s.IntN(8) == 0 {
		o.Trace = func(Event) bool { return true }
	}
	return o
}

func sortedSolutions(t *testing.T, s *Solver, assume ...csp.Literal) (solutions [][]int) {
	for solution := range s.Solutions(t.Context(), assume...) {
		solutions = append(solutions, solution.Values(s.problem.Vars))
	}
	require.NoError(t, s.Err())
	require.True(t, s.Complete())
	slices.SortFunc(solutions, slices.Compare)
	return solutions
}

func TestRandomModelsMatchEnumeration(t *testing.T) {
	for seed := range uint64(1500) {
		s := newSketch(seed)
		for range 1 + s.IntN(6) {
			if seed%3 == 0 {
				s.m.Add(s.simple())
			} else {
				s.m.Add(s.constraint(0))
			}
		}
		assume := []csp.Literal{s.literal(), s.literal()}
		all, assumed := enumerate(s.m), enumerate(s.m, assume...)
		for _, options := range []Options{{}, s.options(), s.options()} {
			solver, err := New(s.m, options)
			require.NoError(t, err)
			require.Equal(t, assumed, sortedSolutions(t, solver, assume...), "seed %d: %v given %v", seed, s.m.Constraints(), assume)
			require.Equal(t, all, sortedSolutions(t, solver), "seed %d: %v", seed, s.m.Constraints())
		}

		objective := s.view()
		s.m.Maximize(objective)
		solver, err := New(s.m, s.options())
		require.NoError(t, err)
		result, err := solver.Solve(t.Context())
		require.NoError(t, err)
		if len(all) == 0 {
			require.Equal(t, None, result.Status, "seed %d", seed)
			continue
		}
		best := csp.NoValue
		for _, values := range all {
			best = max(best, csp.NewSolution(s.m, values).Value(objective))
		}
		require.Equal(t, Optimal, result.Status, "seed %d", seed)
		require.Equal(t, best, result.Solution.Value(objective), "seed %d", seed)
		require.NoError(t, s.m.Check(result.Solution))
	}
}

// A learnt clause may exclude solutions that have been reported, and no others.
func TestLearntClausesKeepEverySolutionNotYetReported(t *testing.T) {
	learnt := 0
	for seed := range uint64(300) {
		s := &sketch{Rand: rand.New(rand.NewPCG(seed, 2)), m: csp.NewModel()}
		s.vars = s.m.IntVars("x", 6, csp.Range(-1, 2))
		for range 6 {
			s.m.Add(csp.Or(s.constraint(1), s.constraint(1)), s.test(3))
		}
		waiting := enumerate(s.m)
		solver, err := New(s.m, Options{Learning: LearningOn, Restarts: Luby(2)})
		require.NoError(t, err)
		walker := solver.walker.(*trailed)
		walker.learner.inspect = func(lits []store.Lit) {
			var literals []csp.Literal
			for _, l := range lits {
				literal, named := walker.domains.Literal(l, s.vars)
				if !named {
					return
				}
				literals = append(literals, literal)
			}
			learnt++
			for _, values := range waiting {
				if !csp.NewSolution(s.m, values).Satisfies(csp.Clause(literals...)) {
					require.Failf(t, "a learnt clause cuts a solution", "seed %d: %v cuts %v", seed, literals, values)
				}
			}
		}
		for solution := range solver.Solutions(t.Context()) {
			at := slices.IndexFunc(waiting, func(v []int) bool { return slices.Equal(v, solution.Values(s.vars)) })
			require.GreaterOrEqual(t, at, 0, "seed %d", seed)
			waiting = slices.Delete(waiting, at, at+1)
		}
		require.Empty(t, waiting, "seed %d", seed)
	}
	require.Greater(t, learnt, 500)
}
