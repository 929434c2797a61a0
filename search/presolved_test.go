package search_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/model/sketch"
	"github.com/whittle/whittle/search"
)

// A farSketch draws models that presolving rewrites, with values and sums at the ends of their ranges.
type farSketch struct {
	*rand.Rand
	model *csp.Model
	vars  []csp.Var
}

func (s *farSketch) place() int {
	places := []int{0, 0, 0, -3, 1e9, -1e9, csp.MaxValue/2 - 3, -csp.MaxValue / 2, csp.MaxValue - 3, -csp.MaxValue}
	return places[s.IntN(len(places))]
}

// viewAt returns a view whose least value is about the one given, if there is one.
func (s *farSketch) viewAt(least int) csp.Var {
	x := s.vars[s.IntN(len(s.vars))]
	if s.IntN(3) == 0 {
		x = x.Neg()
	}
	shift := int64(least) - int64(x.Domain().Min())
	if max(shift, -shift) > csp.MaxValue || s.model.Owns(x.Plus(int(shift))) != nil {
		return x
	}
	return x.Plus(int(shift))
}

func (s *farSketch) view() csp.Var {
	if s.IntN(2) == 0 {
		return s.vars[s.IntN(len(s.vars))]
	}
	return s.viewAt(s.place())
}

func (s *farSketch) literal() csp.Literal {
	x := s.view()
	return []func(int) csp.Literal{x.Eq, x.Ne, x.Le, x.Ge}[s.IntN(4)](x.Domain().Min() + s.IntN(3))
}

// sum returns a sum, and a value near its least terms.
func (s *farSketch) sum() (e csp.Expr, near int64) {
	for range 1 + s.IntN(3) {
		x, coef := s.view(), []int64{1, 1, -1, -1, 2, -3, 1 << 25, -1 << 26, 1 << 27}[s.IntN(9)]
		if _, offset := x.View(); offset == 0 && max(x.Domain().Max(), -x.Domain().Min()) < 4 && s.IntN(4) == 0 {
			coef = 1 << 56
		}
		e, near = e.Plus(coef, x), near+coef*int64(x.Domain().Min()+s.IntN(2))
	}
	return e, near
}

func (s *farSketch) constraint() csp.Constraint {
	at := s.place()
	e, k := s.sum()
	switch s.IntN(12) {
	case 0, 1, 2:
		return csp.Equal(s.viewAt(at), s.viewAt(at))
	case 3, 4:
		return csp.Iff(s.vars[s.IntN(2)].True(), s.literal())
	case 5:
		return []csp.Constraint{e.Eq(k), e.Ne(k), e.Le(k), e.Ge(k)}[s.IntN(4)]
	case 6:
		return csp.Implies(s.literal(), s.constraint())
	case 7:
		return csp.Iff(s.literal(), s.constraint())
	case 8:
		return csp.Max([]csp.Var{s.viewAt(at), s.viewAt(at)}, s.viewAt(at))
	case 9:
		return csp.Times(s.viewAt(0), s.viewAt(at), s.viewAt(at))
	case 10:
		return csp.ElementVar([]csp.Var{s.viewAt(at), s.viewAt(at)}, s.viewAt(0), s.viewAt(at))
	}
	return csp.AllDifferent(s.viewAt(at), s.viewAt(at))
}

func newFarSketch(seed uint64) *farSketch {
	s := &farSketch{Rand: rand.New(rand.NewPCG(seed, 1)), model: csp.NewModel()}
	s.vars = s.model.BoolVars("b", 2)
	for i := range 4 {
		least := s.place()
		s.vars = append(s.vars, s.model.IntVar(fmt.Sprint("x", i), csp.Range(least, least+1+s.IntN(3))))
	}
	for i := range 1 + s.IntN(4) {
		s.model.Add(csp.Named(fmt.Sprint("c", i), s.constraint()))
	}
	return s
}

// viewBrancher halves the first of its views that is open.
type viewBrancher []csp.Var

func (views viewBrancher) Branch(n *search.Node) (csp.Literal, bool) {
	for _, x := range views {
		if values := slices.Collect(n.Values(x)); !n.Fixed(x) {
			middle := values[len(values)/2]
			return x.Ge(middle), n.Contains(x, middle) && n.Min(x) < middle && middle <= n.Max(x)
		}
	}
	return csp.Literal{}, false
}

func TestPresolvingAtTheEndsOfTheRange(t *testing.T) {
	for seed := range uint64(300) {
		s := newFarSketch(seed)
		first, _ := s.sum()
		second, _ := s.sum()
		s.model.MinimizeSum(first, second)
		require.NoError(t, s.model.Err())
		views := []csp.Var{s.view(), s.view(), s.view()}
		options := []search.Options{
			{Hint: []csp.Literal{s.literal(), s.literal()}},
			{Learning: search.LearningOn},
			{Learning: search.LearningOff, Brancher: viewBrancher(views)},
			{Phases: []search.Phase{{Vars: views, ValueOrder: search.UpperHalf}}},
			{Algorithm: search.Algorithm(2 + s.IntN(4))},
		}[seed%5]
		solver, err := search.New(s.model, options)
		require.NoError(t, err)
		costs := func(solution csp.Solution) []int64 { return []int64{solution.Sum(first), solution.Sum(second)} }
		for _, assume := range [][]csp.Literal{{s.literal(), s.literal()}, nil, {s.literal()}} {
			about := fmt.Sprint("seed ", seed, assume)
			want := sketch.Enumerate(s.model, assume...)
			count, err := solver.Count(t.Context(), 0, assume...)
			require.NoError(t, err, about)
			require.Len(t, want, int(count), about)
			result, err := solver.Solve(t.Context(), assume...)
			require.NoError(t, err, about)
			if len(want) == 0 {
				require.Equal(t, search.None, result.Status, about)
				core, err := solver.ConflictingAssumptions(t.Context(), assume...)
				require.NoError(t, err)
				require.Empty(t, sketch.Enumerate(s.model, core...), about)
				for i := range core {
					require.NotEmpty(t, sketch.Enumerate(s.model, slices.Delete(slices.Clone(core), i, i+1)...), about)
				}
				continue
			}
			require.Equal(t, search.Optimal, result.Status, about)
			require.Equal(t, result.Standing.Best, result.Standing.Bound, about)
			for _, values := range want {
				if slices.Compare(costs(csp.NewSolution(s.model, values)), costs(result.Solution)) < 0 {
					t.Fatal(about, "is not optimal")
				}
			}
		}
	}
}
