package cdcl

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/kernel/walk"
	"github.com/whittle/whittle/internal/kernel/walk/walktest"
	"github.com/whittle/whittle/internal/model/sketch"
)

func started(t *testing.T, m *csp.Model, assume ...csp.Literal) *Search {
	r := walktest.NewRun(t, m, walk.Options{}, assume...)
	model, err := Presolve(r)
	require.NoError(t, err)
	s, err := NewOn(r, model, r.Options)
	require.NoError(t, err)
	s.Start()
	return s
}

func latinSquare(n int) (*csp.Model, []csp.Var) {
	m := csp.NewModel()
	cells := m.IntVars("x", n*n, csp.Range(0, n-1))
	for row := range slices.Chunk(cells, n) {
		m.Add(csp.AllDifferent(row...))
	}
	for c := range n {
		column := make([]csp.Var, n)
		for r := range column {
			column[r] = cells[r*n+c]
		}
		m.Add(csp.AllDifferent(column...))
	}
	return m, cells
}

func TestBeliefsAddUpToOneInEveryChoice(t *testing.T) {
	m, x := latinSquare(5)
	s := started(t, m, x[0].Eq(0), x[6].Le(1), x[12].Ge(3), x[13].Ne(2))
	require.True(t, s.engine.Propagate())
	b := &s.brancher.beliefs
	b.startDive(s.engine, &s.pace)
	b.reopen(s.domains)
	for range 200 {
		b.balance()
	}
	require.Equal(t, 3*(5*5-1), b.count) // cells, and places in rows and in columns
	sums := make([]float64, b.count)
	for _, m := range b.open {
		sums[m.choice] += b.belief[m.lit]
	}
	require.InDeltaSlice(t, slices.Repeat([]float64{1}, b.count), sums, 1e-6)
}

func TestOnlyAModelThatIsMostlyChoicesHasAny(t *testing.T) {
	for sums, want := range []int{2 * 6, 0} {
		m := csp.NewModel()
		x := m.IntVars("x", 6, csp.Range(1, 6))
		m.Add(csp.AllDifferent(x...))
		for range sums {
			m.Add(csp.Sum(x[:4]...).Le(15))
		}
		require.Equal(t, want, findChoices(started(t, m).engine).count)
	}
	m := csp.NewModel()
	b := m.IntVars("b", 4, csp.Range(0, 1))
	m.Add(csp.Sum(b[:3]...).Eq(1), csp.Sum(b[1:]...).Eq(1))
	require.Equal(t, 2, findChoices(started(t, m).engine).count)
}

func solved(t *testing.T, s *Search) csp.Solution {
	s.PauseAt = 1 << 20
	require.Equal(t, walk.Solved, s.Next())
	solution := s.SolutionOf(s)
	require.NoError(t, s.Problem.Model.Check(solution))
	return solution
}

func TestDivesCompleteLatinSquaresWithFewerFailures(t *testing.T) {
	const n, holes = 30, 350
	m, cells := latinSquare(n)
	filler := started(t, m)
	filler.brancher.phases[0].valueOrder = walk.RandomValue
	square := solved(t, filler).Values(cells)
	var failures [2]int64
	for seed := range uint64(5) {
		m, cells := latinSquare(n)
		for _, cell := range sketch.New(seed).Perm(n * n)[holes:] {
			m.Add(cells[cell].Eq(square[cell]))
		}
		for i, dives := range []bool{false, true} {
			s := started(t, m)
			s.brancher.beliefs.prepared = !dives // and so without choices
			s.simplifyAt = 1                     // no recompiling, which would prepare again
			solved(t, s)
			failures[i] += s.Stats.Failures
		}
	}
	require.Less(t, 2*failures[1], failures[0])
}
