package packed

import (
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/kernel/walk"
	"github.com/whittle/whittle/internal/kernel/walk/walktest"
	"github.com/whittle/whittle/internal/model/sketch"
)

// counted draws counts of Booleans that may be negated, shifted, fixed or named twice, beside choices and now and then a filter.
func counted(seed uint64) *sketch.Sketch {
	s := &sketch.Sketch{Rand: sketch.New(seed).Rand, Model: csp.NewModel()}
	s.Vars = append(s.Model.BoolVars("b", 8), s.Model.IntVar("shifted", csp.Range(-3, -2)), s.Model.Const(1))
	for range 1 + s.IntN(4) {
		coefs, vars, total := make([]int, 3+s.IntN(6)), []csp.Var(nil), s.Int64N(3)-1
		for i := range coefs {
			x := s.Vars[s.IntN(len(s.Vars))]
			x = []csp.Var{x, x, x.Neg(), x.Plus(2)}[s.IntN(4)]
			coefs[i], vars = 1-2*s.IntN(2), append(vars, x)
			total += int64(coefs[i] * (x.Domain().Min() + s.IntN(int(x.Domain().Size()))))
		}
		e := csp.WeightedSum(coefs, vars)
		s.Model.Add([]func(int64) csp.Constraint{e.Eq, e.Le, e.Ge}[s.IntN(3)](total))
	}
	for range s.IntN(3) {
		e := csp.Sum(s.Vars[s.IntN(6):][:3]...)
		s.Model.Add([]csp.Constraint{e.Eq(1), e.Le(1)}[s.IntN(2)])
	}
	if seed%4 == 0 {
		x := s.Model.IntVars("x", 2, csp.Range(0, 2))
		for range 12 { // so that the model is not mostly Booleans
			s.Model.Add(csp.Sum(x[0], x[0], x[1], s.Vars[s.IntN(8)]).Le(5 + s.Int64N(3)))
		}
	}
	return s
}

func TestQuotasMatchEnumerationThroughRestartsAndQueries(t *testing.T) {
	const seeds = 400
	met := map[string]int{}
	for seed := range uint64(seeds) {
		s := counted(seed)
		p, found := solve(t, s.Model, walk.Options{VarOrder: walk.VarOrder(s.IntN(2))})
		if p == nil || p.cover.Quotas.Len() == 0 {
			continue
		}
		require.True(t, slices.EqualFunc(sketch.Enumerate(s.Model), found, slices.Equal), "seed %d", seed)
		met["with filters"] += min(len(p.sieve.filters), 1)
		met["refuted"] += 1 - min(len(found), 1)

		given := s.Vars[s.IntN(8)].Eq(s.IntN(2))
		p.Begin(walk.Query{Assume: []csp.Literal{given}}, p.Stop)
		p.PauseAt, found = math.MaxInt64, nil
		for p.Start(); p.Next() == walk.Solved; {
			found = append(found, p.ValuesOf(p))
			if len(p.frames) > 0 && len(p.restarts.paths) < 10 {
				p.startOver()
			}
		}
		slices.SortFunc(found, slices.Compare)
		require.True(t, slices.EqualFunc(sketch.Enumerate(s.Model, given), found, slices.Equal), "seed %d given %v", seed, given)
		met["restarted"] += min(len(p.restarts.paths), 1)
	}
	require.Len(t, met, 3)
	for kind, count := range met {
		require.Greater(t, count, seeds/20, kind)
	}
}

func TestMatricesWithSoManyOnesInEachLineMatchPublishedCounts(t *testing.T) {
	for _, c := range []struct{ size, ones, count int }{{5, 2, 2040}, {5, 3, 2040}, {6, 2, 67_950}} { // OEIS A001499
		m := csp.NewModel()
		cells := m.BoolVars("b", c.size*c.size)
		for i := range c.size {
			var column []csp.Var
			for row := range slices.Chunk(cells, c.size) {
				column = append(column, row[i])
			}
			m.Add(csp.Sum(cells[i*c.size:][:c.size]...).Eq(int64(c.ones)), csp.Sum(column...).Eq(int64(c.ones)))
		}
		_, found := solve(t, m, walk.Options{})
		require.Equal(t, c.count, len(found))
		require.Equal(t, c.count, len(slices.CompactFunc(found, slices.Equal)))
	}
}

func TestAChoiceTooWideForALaneTakesItsLastAtomAtOnce(t *testing.T) {
	m := csp.NewModel()
	b := m.BoolVars("b", maxWidth+7)
	m.Add(csp.Sum(b...).Eq(1))
	_, found := solve(t, m, walk.Options{})
	require.Len(t, found, len(b))

	var none []csp.Literal
	for _, x := range b {
		none = append(none, x.False())
	}
	for left := range 2 {
		p, found := solve(t, m, walk.Options{}, none[left:]...)
		require.Len(t, found, left)
		require.Zero(t, p.Stats.Nodes)
	}
}

func TestLargeOrWeightedSumsOfBooleansAreLeftToLearning(t *testing.T) {
	for _, c := range []struct {
		vars, weight int
		fits         bool
	}{{maxCounted, 1, true}, {maxCounted + 1, 1, false}, {6, 2, false}} {
		m := csp.NewModel()
		b := m.BoolVars("b", c.vars)
		m.Add(csp.Sum(b[:5]...).Plus(int64(c.weight), b[5]).Eq(3))
		r := walktest.NewRun(t, m, walk.Options{})
		require.Equal(t, c.fits, Fits(*r.Problem, r.Options), c)
	}
}

// Turns are shared by work, so a node among many quotas must not pass for a cheap one.
func TestWorkGrowsWithTheQuotasOfAnAtom(t *testing.T) {
	workOf := func(copies int) int64 {
		m := csp.NewModel()
		b := m.BoolVars("b", 12)
		for range copies {
			m.Add(csp.Sum(b...).Eq(4))
		}
		p, found := solve(t, m, walk.Options{})
		require.Len(t, found, 495)
		return p.Work()
	}
	require.Greater(t, workOf(500), 4*workOf(1))
}
