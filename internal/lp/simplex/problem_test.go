package simplex

import (
	"math"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/internal/base/cancel"
)

func solved(t *testing.T, p *program) *program {
	status, multipliers := p.Solve(ample)
	require.Equal(t, Optimal, status)
	p.requireOptimum(t, p.Cost(), 1e-6*(1+math.Abs(p.Cost())), multipliers)
	return p
}

func TestSolvingGoesOnAfterABudgetOrAStop(t *testing.T) {
	want := solved(t, sparseProgram(1, 400)).Cost()
	p, readings, pauses := sparseProgram(1, 400), 0, 0
	cancel.Observer = func() {
		readings++
		p.stop.Store(readings%700 == 0)
	}
	defer func() { cancel.Observer = nil }()
	for status, multipliers := p.Solve(0); status != Optimal; status, multipliers = p.Solve(1000) {
		require.Equal(t, Unfinished, status)
		require.LessOrEqual(t, p.proved(t, 1, multipliers), want+1e-3)
		pauses++
	}
	require.Greater(t, pauses, 10)
	require.InEpsilon(t, want, p.Cost(), 1e-6)
}

func TestAStoppedProblemDoesNotPivot(t *testing.T) {
	p := sparseProgram(1, 400)
	p.stop.Store(true)
	status, _ := p.Solve(ample)
	require.Equal(t, Unfinished, status)
	for i := range p.rows {
		require.False(t, p.Tight(i))
	}
}

func TestASingularBasisIsRepaired(t *testing.T) {
	p := newProgram(0)
	p.addColumn(-1, 0, 9)
	p.addColumn(-3, 0, 9)
	p.addRow(constraint{entries: []Entry{{0, 1}, {1, 2}}, limit: 8})
	p.addRow(constraint{entries: []Entry{{0, 2}, {1, 4}}, limit: 12})
	for i, v := range p.columns {
		p.basis[i].place, p.basis[i], v.place = nonbasic, v, int32(i)
	}
	require.InDelta(t, -9, solved(t, p).Cost(), 1e-9)
}

func TestIsolateLeavesOneBasicColumn(t *testing.T) {
	p, isolated := solved(t, sparseProgram(2, 100)), 0
	for j, v := range p.columns {
		sums := make([]float64, len(p.columns))
		for _, m := range p.Isolate(j) {
			require.True(t, p.Tight(int(m.At)))
			for _, e := range p.constraints[m.At].entries {
				sums[e.At] += m.Value * e.Value
			}
		}
		if v.isBasic() {
			sums[j]--
			isolated++
		}
		for k, other := range p.columns {
			require.True(t, !other.isBasic() || math.Abs(sums[k]) < 1e-7)
		}
	}
	require.Greater(t, isolated, 20)
}

// With no cost, every pivot is a tie. A perturbation that follows the columns' order would cancel out along these rows.
func TestTiesDoNotStall(t *testing.T) {
	const teams, players = 12, 60
	p := newProgram(3)
	sizes, loads := make([]constraint, teams), make([]constraint, teams)
	total := 0.0
	for player := range players {
		once, rating := constraint{limit: 1, equation: true}, p.between(1, 50)
		for team := range teams {
			p.addColumn(0, 0, 1)
			at := int32(player*teams + team)
			once.entries = append(once.entries, Entry{at, 1})
			sizes[team].entries, loads[team].entries = append(sizes[team].entries, Entry{at, 1}), append(loads[team].entries, Entry{at, rating})
		}
		p.addRow(once)
		total += rating
	}
	for team := range teams {
		p.addRow(constraint{sizes[team].entries, players / teams, true})
		p.addRow(constraint{loads[team].entries, total / teams, false})
	}
	solved(t, p)
	require.Less(t, p.meter.Work(), int64(200_000))
}

func BenchmarkSolve(b *testing.B) {
	work := int64(0)
	for b.Loop() {
		p := sparseProgram(1, 5000)
		p.Solve(ample)
		work += p.meter.Work()
	}
	b.ReportMetric(float64(b.Elapsed())/float64(work), "ns/work")
}
