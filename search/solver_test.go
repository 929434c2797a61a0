package search

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/model/sketch"
)

func TestAStoppedOptimisationKeepsItsBestAndDoesNotCallItOptimal(t *testing.T) {
	m := csp.NewModel()
	marks := m.IntVars("mark", 13, csp.Range(0, 300))
	var gaps []csp.Var
	for j := 1; j < len(marks); j++ {
		m.Add(csp.Less(marks[j-1], marks[j]))
		for i := range j {
			gaps = append(gaps, m.Define("gap", csp.Sum(marks[j], marks[i].Neg())))
		}
	}
	m.Add(csp.AllDifferent(gaps...))
	m.Minimize(marks[12])
	s := solverFor(t, m, Options{NodeLimit: 2000})
	result, err := s.Solve(t.Context())
	require.ErrorIs(t, err, ErrNodeLimit)
	require.Equal(t, Solved, result.Status)
	require.NoError(t, m.Check(result.Solution))
	require.False(t, s.Complete())
}

func TestAMillionFreeBooleansHaveASolution(t *testing.T) {
	m := csp.NewModel()
	m.BoolVars("b", 1_000_000)
	result, err := solverFor(t, m, Options{}).Solve(t.Context())
	require.NoError(t, err)
	require.NoError(t, m.Check(result.Solution))
}

func TestAWideObjectiveIsCrossedInFewSteps(t *testing.T) {
	for _, learning := range []Learning{LearningAuto, LearningOff} {
		m := csp.NewModel()
		x, y := m.IntVar("x", csp.Range(0, 1e9)), m.IntVar("y", csp.Range(0, 1e9))
		m.Add(csp.WeightedSum([]int{2, 3}, []csp.Var{x, y}).Le(2e9 + 3))
		total := m.Define("total", csp.Sum(x, y))
		m.Maximize(total)
		result, err := solverFor(t, m, Options{Learning: learning, NodeLimit: 10_000}).Solve(t.Context())
		require.NoError(t, err)
		require.Equal(t, int(1e9+1), result.Solution.Value(total))
	}
}

func TestASecondCallRepeatsTheFirst(t *testing.T) {
	m, q := sketch.Queens(8)
	for _, learning := range []Learning{LearningAuto, LearningOn} {
		s := solverFor(t, m, Options{Learning: learning})
		listing := func() (lines []string) {
			for solution := range s.Solutions(t.Context()) {
				lines = append(lines, fmt.Sprint(solution, s.Stats().Nodes))
			}
			return lines
		}
		first := listing()
		require.Len(t, first, 92)
		corner, err := s.Count(t.Context(), 0, q[0].Eq(1))
		require.NoError(t, err)
		require.EqualValues(t, 4, corner)
		require.Equal(t, first, listing())
	}
}

func TestCountingAllocatesNothingPerNode(t *testing.T) {
	m, _ := sketch.Queens(9)
	for _, options := range []Options{{}, {VarOrder: DomWDeg, Learning: LearningOff}} {
		s := solverFor(t, m, options)
		allocations := testing.AllocsPerRun(2, func() { _, _ = s.Count(context.Background(), 0) })
		require.EqualValues(t, 352, s.Stats().Solutions)
		require.Less(t, allocations, 5.0)
	}
}

func TestConflictsAreMinimal(t *testing.T) {
	conflicts := 0
	for seed := range uint64(60) {
		s := sketch.New(seed)
		var named []csp.Constraint
		for i := range 8 {
			named = append(named, csp.Named(fmt.Sprint("rule ", i), s.Constraint(0)))
		}
		assignments := sketch.Enumerate(s.Model)
		solvable := func(constraints []csp.Constraint) bool {
			all := csp.And(constraints...)
			return slices.ContainsFunc(assignments, func(v []int) bool { return csp.NewSolution(s.Model, v).Satisfies(all) })
		}
		s.Model.Add(named...)
		conflict, err := solverFor(t, s.Model, Options{}).Conflict(t.Context())
		if solvable(named) {
			require.ErrorIs(t, err, ErrSolvable)
			continue
		}
		require.NoError(t, err)
		require.False(t, solvable(conflict), "seed %d", seed)
		for i := range conflict {
			require.True(t, solvable(slices.Delete(slices.Clone(conflict), i, i+1)), "seed %d", seed)
		}
		conflicts += min(len(conflict)-1, 1)
	}
	require.Greater(t, conflicts, 5)
}

type brancherFunc func(*Node) (csp.Literal, bool)

func (f brancherFunc) Branch(n *Node) (csp.Literal, bool) { return f(n) }

func TestABranchersLiteralIsFollowedOrRefused(t *testing.T) {
	m, q := sketch.Queens(6)
	_, foreign := sketch.Queens(6)
	result, err := solverFor(t, m, Options{Brancher: brancherFunc(func(n *Node) (csp.Literal, bool) {
		return q[0].Eq(n.Max(q[0])), !n.Fixed(q[0])
	})}).Solve(t.Context())
	require.NoError(t, err)
	require.Equal(t, []int{5, 3, 1, 6, 4, 2}, result.Solution.Values(q))

	for literal, complaint := range map[csp.Literal]string{q[0].Ge(1): "already decided", foreign[0].Eq(1): "another model"} {
		result, err := solverFor(t, m, Options{Brancher: brancherFunc(func(*Node) (csp.Literal, bool) { return literal, true })}).Solve(t.Context())
		assert.ErrorContains(t, err, complaint)
		assert.Equal(t, Unknown, result.Status)
	}
}

func TestAHintIsTheFirstSolution(t *testing.T) {
	m, q := sketch.Queens(6)
	result, err := solverFor(t, m, Options{Hint: []csp.Literal{q[0].Eq(4), q[1].Eq(1)}}).Solve(t.Context())
	require.NoError(t, err)
	require.Equal(t, []int{4, 1, 5, 2, 6, 3}, result.Solution.Values(q))
}

func TestACancelledCallProvesNothing(t *testing.T) {
	m, _ := sketch.Queens(8)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, learning := range []Learning{LearningAuto, LearningOn} {
		s := solverFor(t, m, Options{Learning: learning})
		result, err := s.Check(ctx)
		require.ErrorIs(t, err, context.Canceled)
		require.Equal(t, Unknown, result.Status)
		count, err := s.Count(t.Context(), 0)
		require.NoError(t, err)
		require.EqualValues(t, 92, count)
	}
}

func TestTheReadmeShowsTheExample(t *testing.T) {
	readme, err := os.ReadFile("../README.md")
	require.NoError(t, err)
	example, err := os.ReadFile("example_test.go")
	require.NoError(t, err)
	_, code, found := strings.Cut(string(readme), "```go")
	require.True(t, found)
	code, _, _ = strings.Cut(code, "```")
	require.Contains(t, strings.Join(strings.Fields(string(example)), " "), strings.Join(strings.Fields(code), " "))
}

func BenchmarkFirstQueens(b *testing.B) {
	for _, n := range []int{200, 500, 995, 996, 997, 998, 999, 1000, 1001, 1002, 1003, 1004, 1005} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			for b.Loop() {
				m, _ := sketch.Queens(n)
				result, err := solverFor(b, m, Options{}).Solve(b.Context())
				require.NoError(b, err)
				require.NoError(b, m.Check(result.Solution))
			}
		})
	}
}

func TestCompilingEndsWithItsContext(t *testing.T) {
	m, _ := sketch.Queens(100)
	ctx, cancel := context.WithCancel(t.Context())
	s, err := NewContext(ctx, m, Options{})
	require.NoError(t, err)
	cancel()
	result, err := s.Solve(t.Context())
	require.NoError(t, err)
	require.Equal(t, Solved, result.Status)
	_, err = NewContext(ctx, m, Options{Workers: 2})
	require.ErrorIs(t, err, context.Canceled)
}

func TestAConflictNamesAnEmptyDomain(t *testing.T) {
	m := csp.NewModel()
	m.Add(csp.Named("rule", m.IntVar("room", csp.Range(3, 2)).Ne(1)))
	_, err := solverFor(t, m, Options{}).Conflict(t.Context())
	require.ErrorContains(t, err, "variable room has an empty domain")
}

func TestConflictingAssumptionsAreMinimal(t *testing.T) {
	conflicts := 0
	for seed := range uint64(200) {
		s := sketch.New(seed)
		s.Model.Add(s.Constraint(0), s.Simple())
		assume := []csp.Literal{s.Literal(), s.Literal(), s.Literal(), s.Literal(), s.Literal()}
		conflict, err := solverFor(t, s.Model, Options{}).ConflictingAssumptions(t.Context(), assume...)
		if sketch.Enumerate(s.Model, assume...) != nil {
			require.ErrorIs(t, err, ErrSolvable)
			continue
		}
		require.NoError(t, err)
		require.Empty(t, sketch.Enumerate(s.Model, conflict...), "seed %d", seed)
		for i := range conflict {
			require.NotEmpty(t, sketch.Enumerate(s.Model, slices.Delete(slices.Clone(conflict), i, i+1)...), "seed %d", seed)
		}
		conflicts += max(len(conflict)-1, 0)
	}
	require.Greater(t, conflicts, 5)
}

func TestConflictLeavesTheSolverAsItIs(t *testing.T) {
	m := csp.NewModel()
	x := m.IntVar("x", csp.Range(1, 5))
	m.Add(csp.Named("small", x.Le(3)))
	s := solverFor(t, m, Options{})
	for range s.Solutions(t.Context()) {
		conflict, err := s.Conflict(t.Context(), x.Ge(4))
		require.NoError(t, err)
		require.Len(t, conflict, 1)
	}
	_, err := s.Conflict(t.Context())
	require.ErrorIs(t, err, ErrSolvable)
	require.NoError(t, s.Err())
	require.True(t, s.Complete())
	require.EqualValues(t, 3, s.Stats().Solutions)
}
