package search_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/problems"
	"github.com/whittle/whittle/problems/nqueens"
	"github.com/whittle/whittle/problems/queens"
	"github.com/whittle/whittle/problems/sudoku"
	"github.com/whittle/whittle/search"
	"github.com/whittle/whittle/search/local"
)

// underEveryAlgorithm gives test a solver for each complete algorithm, with and without AC-3 first.
func underEveryAlgorithm(t *testing.T, m *csp.Model, options search.Options, test func(*testing.T, *search.Solver)) {
	for algorithm := options.Algorithm; algorithm <= search.MAC; algorithm++ {
		for _, options.AC3 = range []bool{false, true} {
			options.Algorithm = algorithm
			s, err := search.New(m, options)
			require.NoError(t, err)
			t.Run(fmt.Sprintf("algorithm %d, AC3 %v", algorithm, options.AC3), func(t *testing.T) { test(t, s) })
		}
	}
}

// Small models that solvers are known to get wrong, with all their solutions.
var pitfalls = []struct {
	name  string
	build func(m *csp.Model)
	want  string
}{
	{"negative terms", func(m *csp.Model) { m.Add(csp.Sum(m.IntVars("x", 2, csp.Values(-2, 0, 2))...).Eq(0)) }, "[[-2 2] [0 0] [2 -2]]"},
	{"a variable twice in a table", func(m *csp.Model) {
		x := m.IntVars("x", 2, csp.Range(1, 2))
		m.Add(csp.Table([]csp.Var{x[0], x[0], x[1]}, [][]int{{1, 2, 1}, {2, 2, 2}}))
	}, "[[2 2]]"},
	{"a variable twice in mod", func(m *csp.Model) {
		x := m.IntVars("x", 2, csp.Range(-5, 5))
		m.Add(csp.Mod(x[0], x[1], x[1]))
	}, "[]"},
	{"a sum beyond 32 bits", func(m *csp.Model) {
		m.Add(csp.WeightedSum([]int64{1 << 30, -1}, m.IntVars("x", 2, csp.Range(1, 2))).Ge(1 << 31))
	}, "[]"},
	{"views at the ends of the range", func(m *csp.Model) {
		x := m.IntVars("x", 2, csp.Values(0, csp.MaxValue))
		m.Add(csp.AllDifferent(x[0].Plus(-csp.MaxValue), x[1].Neg().Plus(csp.MaxValue)), x[0].Neg().Le(-1))
	}, "[[2147483647 0]]"},
	{"negative division", func(m *csp.Model) {
		a, b, r := m.IntVar("a", csp.Values(-7, 7)), m.IntVar("b", csp.Values(-2, 0, 2)), m.IntVars("r", 2, csp.Range(-4, 4))
		m.Add(csp.Div(a, b, r[0]), csp.Mod(a, b, r[1]))
	}, "[[-7 -2 3 -1] [-7 2 -3 -1] [7 -2 -3 1] [7 2 3 1]]"},
	{"reification", func(m *csp.Model) { m.Reify("p", csp.Sum().Plus(2, m.BoolVar("a")).Ne(1)) }, "[[0 1] [1 1]]"},
	{"an empty domain", func(m *csp.Model) { m.IntVar("x", csp.Domain{}) }, "[]"},
	{"no variables", func(*csp.Model) {}, "[[]]"},
	{"a false constraint on no variables", func(m *csp.Model) { m.Add(csp.Or()) }, "[]"},
	{"a constant objective", func(m *csp.Model) { m.Minimize(m.Const(7)) }, "[[7]]"},
	{"refuted at the root", func(m *csp.Model) { m.Add(csp.Less(m.IntVar("x", csp.Range(2, 3)), m.IntVar("y", csp.Range(1, 2)))) }, "[]"},
	{"each solution once", func(m *csp.Model) {
		m.Add(csp.Implies(m.BoolVar("p").True(), csp.Sum(m.BoolVars("x", 2)...).Eq(1)))
	}, "[[0 0 0] [0 0 1] [0 1 0] [0 1 1] [1 0 1] [1 1 0]]"},
	{"a variable in no constraint", func(m *csp.Model) {
		m.Add(m.IntVar("x", csp.Range(1, 2)).Eq(1))
		m.IntVar("y", csp.Range(1, 3))
	}, "[[1 1] [1 2] [1 3]]"},
	{"a multiple", func(m *csp.Model) { m.Add(csp.WeightedSum([]int{2, -1}, m.IntVars("x", 2, csp.Range(1, 4))).Eq(0)) }, "[[1 2] [2 4]]"},
	{"a triangle with two colours", func(m *csp.Model) { m.Add(csp.AllDifferent(m.BoolVars("x", 3)...)) }, "[]"},
}

func TestPitfallsUnderEveryAlgorithm(t *testing.T) {
	for _, pitfall := range pitfalls {
		t.Run(pitfall.name, func(t *testing.T) {
			m := csp.NewModel()
			pitfall.build(m)
			underEveryAlgorithm(t, m, search.Options{}, func(t *testing.T, s *search.Solver) {
				for range 2 { // a second call must not differ
					var got [][]int
					for solution := range s.Solutions(t.Context()) {
						got = append(got, solution.Values(m.Vars()))
					}
					slices.SortFunc(got, slices.Compare)
					require.Equal(t, pitfall.want, fmt.Sprint(got))
					require.True(t, s.Complete())
				}
			})
			for algorithm := range local.ThresholdAccepting + 1 {
				result, err := local.Solve(t.Context(), m, local.Options{Algorithm: algorithm, StepLimit: 2000})
				if pitfall.want == "[]" {
					require.ErrorIs(t, err, local.ErrGaveUp)
				} else {
					require.NoError(t, err)
					require.Contains(t, pitfall.want, fmt.Sprint(result.Solution.Values(m.Vars())))
				}
			}
		})
	}
}

func TestOneNodeGivesUnknownUnderEveryAlgorithm(t *testing.T) {
	m, err := nqueens.NewModel(&nqueens.Board{Size: 8})
	require.NoError(t, err)
	underEveryAlgorithm(t, m.Model, search.Options{NodeLimit: 1}, func(t *testing.T, s *search.Solver) {
		result, err := s.Solve(t.Context())
		require.ErrorIs(t, err, search.ErrNodeLimit)
		require.Equal(t, search.Unknown, result.Status)
		require.EqualValues(t, 1, s.Stats().Nodes)
	})
}

func TestRegionCountsUnderEveryAlgorithm(t *testing.T) {
	for rows, want := range map[string]int64{"AAAA BBBB CCCC DDDD": 2, "BABB BBBB CCCC DDDD": 1, "ABBB BBBB CCCC DDDD": 0, "AAAA BBBB CCCC DDDA": 2} {
		board := onlyPuzzle(t, queens.Read(strings.NewReader(strings.ReplaceAll(rows, " ", "\n")), problems.ReadOptions{}))
		m, err := queens.NewRegionModel(board)
		require.NoError(t, err)
		underEveryAlgorithm(t, m.Model, search.Options{}, func(t *testing.T, s *search.Solver) {
			count, err := s.Count(t.Context(), 0)
			require.NoError(t, err)
			require.Equal(t, want, count, rows)
		})
	}
}

func TestClashingGivensUnderEveryPruningAlgorithm(t *testing.T) {
	for line, want := range map[string]string{
		"11..............": "[r1c1 = 1 r1c2 = 1]",
		"123....4........": "[r1c1 = 1 r1c2 = 2 r2c4 = 4]", // row 1's 4 must then be in the box that has one
	} {
		puzzle := onlyPuzzle(t, sudoku.Read(strings.NewReader(line), problems.ReadOptions{}))
		m, err := sudoku.NewModel(puzzle)
		require.NoError(t, err)
		underEveryAlgorithm(t, m.Model, search.Options{Algorithm: search.Backtracking}, func(t *testing.T, s *search.Solver) {
			clues, err := s.ConflictingAssumptions(t.Context(), m.Assumptions(puzzle)...)
			require.NoError(t, err)
			require.Equal(t, want, fmt.Sprint(clues))
		})
	}
}

func onlyPuzzle[P any](t *testing.T, puzzles func(func(P, error) bool)) (puzzle P) {
	for p, err := range puzzles {
		require.NoError(t, err)
		puzzle = p
	}
	require.NotNil(t, puzzle)
	return puzzle
}
