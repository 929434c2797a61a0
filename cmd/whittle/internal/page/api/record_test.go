package api

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/cmd/whittle/internal/problem"
	"github.com/whittle/whittle/search"
)

// change applies one list of a step, as the page does. Each entry must be a real
// change, or stepping back would not undo it.
func change(t *testing.T, set map[candidate]bool, list []candidate, to bool) {
	for _, c := range list {
		if set[c] == to {
			require.Failf(t, "no change", "candidate %d is %v already", c, to)
		}
		set[c] = true
		if !to {
			delete(set, c)
		}
	}
}

func TestRecordingsReplay(t *testing.T) {
	for _, c := range []struct {
		kind, text string
		solutions  int64
	}{
		{"nqueens", "5", 10},
		{"nqueens", "3", 0},
		{"nqueens", "x....\n.....\n..Q..\n.....\n.....", 2},
		{"nqueens", "QQ..\n....\n....\n....", 0},
		{"queens", "AAAA/BBBB/CCCC/DDDA", 2},
		{"queens", "AAAA\nBBBB\nCCCC\nDDDD\n\n.x..\n....\n....\n....", 1},
		{"sudoku", "1234341221.3.3..", 1},
		{"model", "A in -1, 0, 7\nB, C in 0..1\nX in p, q\nA < B + C\nX = p -> A = 0", 10},
		{"model", "A, B in 1..3\nA != B\nmaximize A + B", 2},
		{"coloring", "p edge 3 2\ne 1 2\ne 2 3", 12},
	} {
		for algorithm := range algorithms {
			t.Run(c.kind+"/"+algorithm, func(t *testing.T) {
				r, err := traceBoard(t.Context(), traceRequest{Board: mustRead(t, c.kind, c.text), Algorithm: algorithm})
				require.NoError(t, err)
				possible, placed := map[candidate]bool{}, map[candidate]bool{}
				for _, s := range r.Steps {
					change(t, possible, s.Remove, false)
					change(t, possible, s.Restore, true)
					change(t, placed, s.Lift, false)
					change(t, placed, s.Place, true)
					require.LessOrEqual(t, s.Head, s.Tail)
					if s.Kind == "found" {
						assert.Len(t, placed, len(s.Solution))
						assert.False(t, slices.ContainsFunc(s.Solution, func(c candidate) bool { return !placed[c] }), "the board shows the solution")
					}
				}
				assert.Equal(t, c.solutions, r.Steps[len(r.Steps)-1].Solutions)
			})
		}
	}
}

func TestTheQueueShownIsTheOneRevised(t *testing.T) {
	r, err := traceBoard(t.Context(), traceRequest{Board: mustRead(t, "nqueens", "6"), Algorithm: "mac"})
	require.NoError(t, err)
	require.NotEmpty(t, r.Arcs)
	for _, s := range r.Steps {
		switch s.Kind {
		case "revised":
			assert.Equal(t, [2]int{s.Focus[0] / 6, s.Because[0] / 6}, r.Arcs[s.Head-1])
		case "decided":
			assert.Equal(t, s.Head, s.Tail, "AC-3 has finished")
		}
	}
}

func TestALongRecordingSaysThatItIsCut(t *testing.T) {
	r, err := traceBoard(t.Context(), traceRequest{Board: mustRead(t, "nqueens", "12"), Algorithm: "brute"})
	require.NoError(t, err)
	assert.True(t, r.Cut)
	assert.Len(t, r.Steps, maxSteps+2, "with the start and the end")
	assert.Contains(t, r.Steps[maxSteps+1].Text, "limit of 60000 steps")
}

// In a browser, so long a recording would race the page's time limit.
func TestALongSearchComesWithAdviceThatWorks(t *testing.T) {
	inkala := mustRead(t, "sudoku", "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..")
	r, err := traceBoard(t.Context(), traceRequest{Board: inkala, Algorithm: "mac", Variable: "mrv"})
	require.NoError(t, err)
	assert.Contains(t, r.Remark, "choose Whittle’s default")
	r, err = traceBoard(t.Context(), traceRequest{Board: inkala, Algorithm: "auto", Variable: "mrv"})
	require.NoError(t, err)
	assert.EqualValues(t, 1, r.found)
}

func TestStepsDoNotRepeatALongName(t *testing.T) {
	r, err := traceBoard(t.Context(), traceRequest{Board: mustRead(t, "model", strings.Repeat("x", 10_000)+" in 1..2"), Algorithm: "forward"})
	require.NoError(t, err)
	assert.Equal(t, "Try "+strings.Repeat("x", maxStepText-4)+"…", r.Steps[1].Text)
}

func TestEveryAlgorithmStartsWithTheUsersDecisions(t *testing.T) {
	for algorithm := range algorithms {
		r, err := traceBoard(t.Context(), traceRequest{Board: mustRead(t, "nqueens", "7"), Algorithm: algorithm, Place: []candidate{24, 1}})
		require.NoError(t, err)
		assert.Equal(t, new(candidate(1)), r.Steps[r.Resume].Choice, algorithm)
		assert.Equal(t, 2, r.Steps[r.Resume].Depth, algorithm)
	}
}

// The command takes a move as given, and does not count it.
func TestTheUsersDecisionsAreNotNodes(t *testing.T) {
	b := mustRead(t, "nqueens", "6")
	p, err := b.puzzle(t.Context())
	require.NoError(t, err)
	m, err := p.Model(problem.Purpose{Textbook: true})
	require.NoError(t, err)
	for _, name := range []string{"backtrack", "forward", "mac"} {
		solver, err := search.New(m.CSP, search.Options{Algorithm: algorithms[name]})
		require.NoError(t, err)
		_, err = solver.Count(t.Context(), 1, m.Literal(problem.Fact{Cell: 1}), m.Literal(problem.Fact{Cell: 9}))
		require.NoError(t, err)
		r, err := traceBoard(t.Context(), traceRequest{Board: b, Algorithm: name, Place: []candidate{1, 9}})
		require.NoError(t, err)
		found := slices.IndexFunc(r.Steps, func(s step) bool { return s.Kind == "found" })
		assert.Equal(t, solver.Stats().Nodes, r.Steps[found].Nodes, name)
	}
}

func TestAWideArcPointsAtItsConstraint(t *testing.T) {
	r, err := traceBoard(t.Context(), traceRequest{Board: mustRead(t, "model", "free, a, b, c in 1..3\na + b = c"), Algorithm: "mac"})
	require.NoError(t, err)
	revised := r.Steps[slices.IndexFunc(r.Steps, func(s step) bool { return s.Kind == "revised" })]
	arc := r.Arcs[revised.Head-1]
	assert.Equal(t, []string{"a", "line 2"}, []string{r.Ends[arc[0]], r.Ends[arc[1]]})
	assert.Equal(t, [][]int{{1}, {2, 3}}, [][]int{revised.Focus, revised.Because})

	r, err = traceBoard(t.Context(), traceRequest{Board: mustRead(t, "model", "a, b, c, d in 1..40\na + b + c + d = 4"), Algorithm: "mac"})
	require.NoError(t, err)
	deferred := r.Steps[slices.IndexFunc(r.Steps, func(s step) bool { return s.Kind == "deferred" })]
	assert.Equal(t, []int{0, 1, 2, 3}, deferred.Because)
}

func BenchmarkRecord(b *testing.B) {
	const question = `{"board": {"problem": "nqueens", "size": 10, "values": 1}, "algorithm": "forward"}`
	for b.Loop() {
		_, err := ask(b.Context(), "trace", question)
		require.NoError(b, err)
	}
}
