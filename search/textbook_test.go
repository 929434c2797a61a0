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
	"github.com/whittle/whittle/internal/model/sketch"
)

var textbookAlgorithms = []Algorithm{Brute, Backtracking, Backjumping, ForwardChecking, MAC}

func textbookQueens(n int) (*csp.Model, []csp.Var) {
	m := csp.NewModel()
	q := m.IntVars("q", n, csp.Range(1, n))
	for slope := -1; slope <= 1; slope++ {
		lines := make([]csp.Var, n)
		for row, x := range q {
			lines[row] = x.Plus(slope * row)
		}
		m.Add(csp.Named(fmt.Sprint("slope ", slope), csp.AllDifferent(lines...)))
	}
	return m, q
}

func countedStats(t *testing.T, m *csp.Model, options Options) Stats {
	s, err := New(m, options)
	require.NoError(t, err)
	_, err = s.Count(t.Context(), 0)
	require.NoError(t, err)
	return s.Stats()
}

func TestTextbookCountsOnQueens(t *testing.T) {
	for n, want := range map[int][8]int64{ // solutions; nodes and checks of backtrack, backjump and forward; MAC's nodes
		4: {2, 60, 84, 60, 84, 16, 76, 10},
		6: {4, 894, 2016, 812, 1828, 130, 964, 44},
		8: {92, 15720, 46752, 13762, 41128, 1724, 13024, 768},
		9: {352, 72378, 243009, 63621, 214510, 7031, 55326, 3137},
	} {
		m, _ := textbookQueens(n)
		got := []int64{want[0]}
		for _, algorithm := range textbookAlgorithms[1:] {
			stats := countedStats(t, m, Options{Algorithm: algorithm})
			require.Equal(t, want[0], stats.Solutions)
			got = append(got, stats.Nodes, stats.Checks)
		}
		require.Equal(t, want[:], got[:8], "n = %d", n)
	}
}

func TestBruteMakesPermutationsWhenItCan(t *testing.T) {
	m, _ := textbookQueens(8)
	stats := countedStats(t, m, Options{Algorithm: Brute})
	require.Equal(t, [2]int64{40320, 92}, [2]int64{stats.Nodes, stats.Solutions})

	m = csp.NewModel()
	m.Add(csp.AllDifferent(m.IntVars("x", 3, csp.Range(1, 4))...))
	stats = countedStats(t, m, Options{Algorithm: Brute})
	require.Equal(t, [2]int64{64, 24}, [2]int64{stats.Nodes, stats.Solutions})
}

func TestCluesAreAssignedFirstAndAreNoNodes(t *testing.T) {
	m, q := textbookQueens(4)
	for algorithm, want := range map[Algorithm]int64{Backtracking: 13, ForwardChecking: 4, MAC: 3} {
		s, err := New(m, Options{Algorithm: algorithm})
		require.NoError(t, err)
		result, err := s.Solve(t.Context(), q[3].Eq(3), q[1].Ne(1))
		require.NoError(t, err)
		require.Equal(t, []int{2, 4, 1, 3}, result.Solution.Values(q))
		require.Equal(t, want, s.Stats().Nodes)
	}
}

func TestForwardCheckingShrinksSixQueens(t *testing.T) {
	m, q := textbookQueens(6)
	var events []Event
	s, err := New(m, Options{Algorithm: ForwardChecking, NodeLimit: 2, Hint: []csp.Literal{q[0].Eq(3), q[1].Eq(1)}, Trace: func(e Event) bool {
		events = append(events, e)
		return true
	}})
	require.NoError(t, err)
	_, err = s.Solve(t.Context())
	require.ErrorIs(t, err, ErrNodeLimit)

	left := func(depth, row int) []int {
		return slices.DeleteFunc([]int{1, 2, 3, 4, 5, 6}, func(column int) bool {
			return slices.ContainsFunc(events, func(e Event) bool {
				return e.Kind == Removed && e.Depth <= depth && e.Literal == q[row-1].Ne(column)
			})
		})
	}
	require.Equal(t, [][]int{{1, 5, 6}, {2, 4, 6}, {1, 2, 4, 5}, {4, 6}}, [][]int{left(1, 2), left(1, 3), left(1, 4), left(2, 3)})
	require.Equal(t, []Arc{{From: q[1], To: q[0]}}, events[1].Arcs)
	require.Equal(t, "q[1] ≠ 2 by slope 1 as [q[0] = 3]", fmt.Sprint(events[2].Literal, " by ", events[2].Constraint, " as ", events[2].Because))
}

func TestTextbookNodesAreOrderedOnRandomBinaryModels(t *testing.T) {
	var totals [MAC + 1]int64
	for seed := range uint64(150) {
		random, m := rand.New(rand.NewPCG(seed, 3)), csp.NewModel()
		x := m.IntVars("x", 6, csp.Range(0, 2))
		for range 4 + random.IntN(10) {
			allowed, pair := random.Uint32()|random.Uint32(), random.Perm(len(x))
			m.Add(csp.Func(func(v []int) bool { return allowed>>(3*v[0]+v[1])&1 == 1 }, x[pair[0]], x[pair[1]]))
		}
		var nodes [MAC + 1]int64
		want := sketch.Enumerate(m)
		for algorithm := range MAC + 1 {
			s, err := New(m, Options{Algorithm: algorithm})
			require.NoError(t, err)
			require.Equal(t, want, sortedSolutions(t, s), "seed %d", seed)
			nodes[algorithm] = s.Stats().Nodes
			totals[algorithm] += s.Stats().Nodes
		}
		require.True(t, nodes[MAC] <= nodes[ForwardChecking] && max(nodes[ForwardChecking], nodes[Backjumping]) <= nodes[Backtracking], "seed %d: %v", seed, nodes)
	}
	require.IsDecreasing(t, totals[Brute:])
}

// audit checks that depths follow on, and that no removal or failure cuts a solution.
func audit(t *testing.T, m *csp.Model, solutions [][]int) func(Event) bool {
	depth := 0
	return func(e Event) bool {
		switch e.Kind {
		case Decided:
			depth++
		case Backtracked:
			require.Less(t, e.Depth, depth)
			depth = e.Depth
		case Removed, Failed:
			for _, values := range solutions {
				s := csp.NewSolution(m, values)
				if !slices.ContainsFunc(e.Because, func(l csp.Literal) bool { return !s.Satisfies(l) }) && (e.Kind == Failed || !s.Satisfies(e.Literal)) {
					require.Failf(t, "an event cuts a solution", "%v cuts %v", e, s)
				}
			}
		}
		if depth != e.Depth {
			require.Failf(t, "wrong depth", "%v at depth %d", e, depth)
		}
		return true
	}
}

func TestTextbookAlgorithmsMatchEnumeration(t *testing.T) {
	for seed := range uint64(100) {
		s := sketch.New(seed)
		for range 1 + s.IntN(5) {
			s.Model.Add([]csp.Constraint{s.Simple(), s.Constraint(0)}[s.IntN(2)])
		}
		given := s.View()
		assume, objective := []csp.Literal{s.Literal(), given.Eq(given.Domain().Max()), s.Literal()}[:2+s.IntN(2)], s.View()
		all, assumed := sketch.Enumerate(s.Model), sketch.Enumerate(s.Model, assume...)
		draw := func(algorithm Algorithm) Options {
			return Options{
				Algorithm: algorithm, VarOrder: VarOrder(s.IntN(8)), ValueOrder: ValueOrder(s.IntN(7)),
				AC3: s.IntN(2) == 0, Seed: seed, Hint: []csp.Literal{s.Literal(), s.Literal()}[:s.IntN(3)],
			}
		}
		for _, algorithm := range textbookAlgorithms {
			options := draw(algorithm)
			solver, err := New(s.Model, options)
			require.NoError(t, err)
			require.Equal(t, all, sortedSolutions(t, solver), "seed %d: %+v", seed, options)
			require.Equal(t, assumed, sortedSolutions(t, solver, assume...), "seed %d: %+v", seed, options)
			options.Trace = audit(t, s.Model, all[:min(len(all), 5)])
			require.Equal(t, int64(len(all)), countedStats(t, s.Model, options).Solutions)
		}

		s.Model.Maximize(objective)
		if seed%2 == 0 {
			assume, assumed = nil, all
		}
		best := csp.NoValue
		for _, values := range assumed {
			best = max(best, csp.NewSolution(s.Model, values).Value(objective))
		}
		for _, algorithm := range textbookAlgorithms {
			solver, err := New(s.Model, draw(algorithm))
			require.NoError(t, err)
			result, err := solver.Solve(t.Context(), assume...)
			require.NoError(t, err)
			require.Equal(t, len(assumed) > 0, result.Status == Optimal)
			require.Equal(t, best, result.Solution.Value(objective), "seed %d, algorithm %d", seed, algorithm)
		}
	}
}

func TestTextbookOrdersChooseAsTheySay(t *testing.T) {
	m := csp.NewModel()
	a, b, c := m.IntVar("a", csp.Range(1, 3)), m.IntVar("b", csp.Range(1, 4)), m.IntVar("c", csp.Range(2, 3))
	d := m.IntVar("d", csp.Range(0, 9))
	m.Add(csp.LessEqual(b, a.Plus(1)), csp.NotEqual(b, c), csp.NotEqual(b, d))
	for want, options := range map[csp.Literal]Options{
		a.Eq(1): {},
		a.Eq(3): {ValueOrder: LeastConstraining},
		c.Eq(2): {VarOrder: MRV},
		b.Eq(1): {VarOrder: Degree},
		b.Eq(4): {VarOrder: DomWDeg, ValueOrder: MaxValue},
		d.Eq(0): {VarOrder: SmallestMin},
		d.Eq(9): {VarOrder: LargestMax, ValueOrder: UpperHalf},
	} {
		var first Event
		options.Algorithm, options.Trace = ForwardChecking, func(e Event) bool {
			first = e
			return false
		}
		s, err := New(m, options)
		require.NoError(t, err)
		_, err = s.Solve(t.Context())
		require.ErrorIs(t, err, ErrStopped)
		require.Equal(t, want, first.Literal)
	}
}

func TestDegreeOnlyBreaksMRVsTies(t *testing.T) {
	m := csp.NewModel()
	small, large := m.IntVars("small", 3, csp.Range(1, 3)), m.IntVars("large", 4, csp.Range(1, 9))
	m.Add(csp.AllDifferent(large...), csp.NotEqual(small[1], small[0]), csp.NotEqual(small[1], small[2]))
	for _, algorithm := range []Algorithm{Backtracking, MAC, Auto} {
		var first Event
		s, err := New(m, Options{Algorithm: algorithm, VarOrder: MRVDegree, Trace: func(e Event) bool {
			first = e
			return e.Kind != Decided
		}})
		require.NoError(t, err)
		_, err = s.Solve(t.Context())
		require.ErrorIs(t, err, ErrStopped)
		require.Equal(t, small[1].Eq(1), first.Literal)
	}
}

func TestTextbookAlgorithmsStopInsidePropagation(t *testing.T) {
	m := csp.NewModel()
	x := m.IntVars("x", 2, csp.Range(0, 1e9))
	m.Add(csp.Less(x[0], x[1]), csp.Less(x[1], x[0]))
	for _, algorithm := range textbookAlgorithms {
		for _, options := range []Options{{}, {AC3: true}, {ValueOrder: LeastConstraining}, {ValueOrder: RandomValue}} {
			options.Algorithm = algorithm
			s, err := New(m, options)
			require.NoError(t, err)
			ctx, cancel := context.WithTimeout(t.Context(), 2*time.Millisecond)
			result, err := s.Solve(ctx)
			cancel()
			require.ErrorIs(t, err, context.DeadlineExceeded)
			require.Equal(t, Unknown, result.Status)
		}
		events := 0
		s, err := New(m, Options{Algorithm: algorithm, Trace: func(Event) bool { events++; return events < 5 && algorithm != MAC }})
		require.NoError(t, err)
		_, err = s.Solve(t.Context())
		require.ErrorIs(t, err, ErrStopped)
	}
}

func TestTextbookAlgorithmsRefuseAHugeNetwork(t *testing.T) {
	m, _ := textbookQueens(100_000)
	_, err := New(m, Options{Algorithm: Backtracking})
	require.ErrorContains(t, err, "slope -1: the textbook algorithms take at most")
}

func TestATraceSeesTheCountsSoFar(t *testing.T) {
	m, _ := textbookQueens(4)
	var s *Solver
	var decisions, checks int64
	s, err := New(m, Options{Algorithm: ForwardChecking, Trace: func(e Event) bool {
		if e.Kind == Decided {
			decisions++
		}
		require.Equal(t, decisions, s.Stats().Nodes)
		if e.Kind == Removed {
			require.Positive(t, s.Stats().Checks)
		}
		checks = s.Stats().Checks
		return true
	}})
	require.NoError(t, err)
	_, err = s.Count(t.Context(), 0)
	require.NoError(t, err)
	require.EqualValues(t, 76, checks)
}

func TestMACRevisesTheArcsThatItSaysItQueued(t *testing.T) {
	m, _ := textbookQueens(6)
	var queue []Arc
	countedStats(t, m, Options{Algorithm: MAC, Trace: func(e Event) bool {
		switch e.Kind {
		case Queued:
			queue = append(queue, e.Arcs...)
		case Revised:
			require.NotEmpty(t, queue)
			require.Equal(t, queue[0], e.Arcs[0])
			queue = queue[1:]
		case Failed:
			queue = nil
		}
		return true
	}})
}
