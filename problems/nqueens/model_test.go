package nqueens_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/problems/internal/readtest"
	"github.com/whittle/whittle/problems/internal/solvetest"
	"github.com/whittle/whittle/problems/nqueens"
)

type modeller func(*nqueens.Board) (*nqueens.Model, error)

var (
	plain    modeller = nqueens.NewModel
	distinct modeller = nqueens.NewDistinctModel
)

func (build modeller) answers(t testing.TB, b *nqueens.Board, limit int) [][]nqueens.Square {
	m, err := build(b)
	require.NoError(t, err)
	var answers [][]nqueens.Square
	for _, s := range solvetest.New(t, m.Model).Solutions(m.Assumptions(b), limit) {
		answers = append(answers, m.Answer(s))
	}
	return answers
}

func (build modeller) count(t testing.TB, b *nqueens.Board) int {
	m, err := build(b)
	require.NoError(t, err)
	return solvetest.New(t, m.Model).Count(m.Assumptions(b))
}

func TestSmallBoards(t *testing.T) {
	for size, want := range map[int][]string{1: {"Q"}, 2: nil, 3: nil, 4: {".Q..,...Q,Q...,..Q.", "..Q.,Q...,...Q,.Q.."}} {
		b := &nqueens.Board{Size: size}
		var got []string
		for _, answer := range plain.answers(t, b, 10) {
			got = append(got, strings.Join(b.Rows(answer), ","))
		}
		require.ElementsMatch(t, want, got)
	}
}

func TestKnownCounts(t *testing.T) {
	check := func(build modeller, counts ...int) {
		for i, want := range counts {
			if i < 10 || !testing.Short() {
				require.Equal(t, want, build.count(t, &nqueens.Board{Size: i + 1}), "size %d", i+1)
			}
		}
	}
	check(plain, 1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200, 73712) // OEIS A000170
	check(distinct, 1, 0, 0, 1, 2, 1, 6, 12, 46, 92, 341, 1787)           // OEIS A002562
}

// lastFits reports whether the last queen keeps to the rules, given the earlier ones.
func lastFits(b *nqueens.Board, queens []nqueens.Square) bool {
	last := queens[len(queens)-1]
	return last.Col >= 0 && last.Col < b.Size && !slices.Contains(b.Blocked, last) &&
		!slices.ContainsFunc(b.Placed, func(s nqueens.Square) bool { return s.Row == last.Row && s != last }) &&
		!slices.ContainsFunc(queens[:len(queens)-1], func(s nqueens.Square) bool {
			down, over := last.Row-s.Row, last.Col-s.Col
			return down == 0 || over == 0 || down == over || down == -over
		})
}

func bruteForce(b *nqueens.Board, queens []nqueens.Square) (all [][]nqueens.Square) {
	if len(queens) == b.Size {
		return [][]nqueens.Square{queens}
	}
	for col := range b.Size {
		if next := append(slices.Clip(queens), nqueens.Square{Row: len(queens), Col: col}); lastFits(b, next) {
			all = append(all, bruteForce(b, next)...)
		}
	}
	return all
}

// shapes names each answer by the least of its eight images.
func shapes(b *nqueens.Board, answers [][]nqueens.Square) (names []string) {
	for _, answer := range answers {
		var images []string
		queens := slices.Clone(answer)
		for turn := range 8 {
			images = append(images, fmt.Sprint(b.Rows(queens)))
			for i, s := range queens {
				if queens[i] = (nqueens.Square{Row: s.Col, Col: s.Row}); turn%2 == 0 {
					queens[i] = nqueens.Square{Row: s.Row, Col: b.Size - 1 - s.Col}
				}
			}
		}
		names = append(names, slices.Min(images))
	}
	slices.Sort(names)
	return names
}

func TestMarkedBoardsMatchBruteForce(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	merged := 0
	for round := range 200 {
		b := &nqueens.Board{Size: 4 + round%5}
		squares := func(count int) (list []nqueens.Square) {
			for range count {
				list = append(list, nqueens.Square{Row: random.IntN(b.Size), Col: random.IntN(b.Size)})
			}
			return list
		}
		b.Placed, b.Blocked = squares(random.IntN(5)/2), squares(random.IntN(8))
		all := bruteForce(b, nil)
		require.ElementsMatch(t, all, plain.answers(t, b, 100), show(b))
		want := slices.Compact(shapes(b, all))
		require.Equal(t, want, shapes(b, distinct.answers(t, b, 100)), show(b))
		merged += len(all) - len(want)
	}
	require.Greater(t, merged, 100)
}

func TestFullyBlockedRow(t *testing.T) {
	require.Zero(t, plain.count(t, reader.One(t, "....\nxxxx\n....\n....")))
}

func TestLocate(t *testing.T) {
	m, err := nqueens.NewModel(&nqueens.Board{Size: 6})
	require.NoError(t, err)
	want := nqueens.Square{Row: 2, Col: 4}
	l := m.Literal(want)
	require.Equal(t, "q[2] = 5", l.String())
	got, ok := m.Locate(l.Var().Plus(-2), 3)
	require.True(t, ok)
	require.Equal(t, want, got)
	_, ok = m.Locate(l.Var(), 7)
	require.False(t, ok)
}

func corpus(t testing.TB) []*nqueens.Board {
	return reader.All(t, readtest.Data(t, "nqueens/blocked.txt"))
}

func TestPublishedBlockedBoards(t *testing.T) {
	boards, want := corpus(t), strings.Fields(readtest.Data(t, "nqueens/blocked.answers"))
	require.Len(t, boards, len(want))
	for i, b := range boards {
		if b.Size > 30 { // BenchmarkBlocked checks the rest
			continue
		}
		requireVerdict(t, b, want[i])
	}
}

func requireVerdict(t testing.TB, b *nqueens.Board, want string) {
	answers := plain.answers(t, b, 1)
	require.Equal(t, want, []string{"none", "solved"}[len(answers)], b.Name)
	for _, answer := range answers {
		for row := range b.Size {
			require.True(t, lastFits(b, answer[:row+1]), b.Name)
		}
	}
}

func BenchmarkBlocked(b *testing.B) {
	boards, want := corpus(b), strings.Fields(readtest.Data(b, "nqueens/blocked.answers"))
	for b.Loop() {
		for i, board := range boards {
			requireVerdict(b, board, want[i])
		}
	}
}

func BenchmarkCount13(b *testing.B) {
	for b.Loop() {
		require.Equal(b, 73712, plain.count(b, &nqueens.Board{Size: 13}))
	}
}

func BenchmarkModelOfAMillion(b *testing.B) {
	b.ReportAllocs()
	for b.Loop() {
		_, err := nqueens.NewModel(&nqueens.Board{Size: 1_000_000})
		require.NoError(b, err)
	}
}
