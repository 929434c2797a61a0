package sudoku_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/problems/deduce"
	"github.com/whittle/whittle/problems/internal/puzzletest"
	"github.com/whittle/whittle/problems/internal/readtest"
	"github.com/whittle/whittle/problems/sudoku"
)

// keepsRules judges a partly filled grid by the rules themselves.
func keepsRules(p *sudoku.Puzzle) func(digits []int) bool {
	groups := cluesOf(p, "cage")
	for _, unit := range append(p.Units(), p.Pairs()...) {
		groups = append(groups, sudoku.Cage(0, unit.Cells...))
	}
	return func(digits []int) bool {
		for _, group := range groups {
			seen, sum, full := uint64(0), 0, true
			for _, cell := range group.Cells {
				digit := digits[cell]
				if digit != 0 && seen>>digit&1 != 0 {
					return false
				}
				seen, sum, full = seen|1<<digit, sum+digit, full && digit != 0
			}
			if group.Values[0] > 0 && (sum > group.Values[0] || full && sum < group.Values[0]) {
				return false
			}
		}
		return true
	}
}

// followHints checks that the hints lead to a solution and never remove part of it.
func followHints(t *testing.T, p *sudoku.Puzzle) map[deduce.Technique]int {
	placed, counts := puzzletest.Follow(t, p.Hints(t.Context(), deduce.Play{}))
	solution := slices.Clone(p.Givens)
	for _, c := range placed {
		require.Zero(t, solution[c.Cell], p.Name)
		solution[c.Cell] = c.Value
	}
	require.NotContains(t, solution, 0, p.Name)
	require.True(t, keepsRules(p)(solution), p.Name)
	return counts
}

func TestHintsOnTheCorpus(t *testing.T) {
	for file, stride := range map[string]int{"17-clue": 100, "top1465": 140, "hardest": 2000, "killer": 0} {
		t.Run(file, func(t *testing.T) {
			for _, p := range puzzletest.Sample(reader.All(t, readtest.Data(t, "sudoku/"+file+".txt")), stride) {
				counts := followHints(t, p)
				rating, err := p.Rate(t.Context())
				require.NoError(t, err)
				if counts[deduce.Cases]+counts[deduce.Trial] > 0 {
					assert.Equal(t, deduce.Extreme, rating.Grade, p.Name)
				} else {
					assert.Equal(t, counts, rating.Counts, p.Name)
				}
			}
		})
	}
}

// One puzzle needs the bounds of a long arrow, and the other an argument that only the last effort finds.
func TestHardPuzzlesNeedNoTrial(t *testing.T) {
	for file, index := range map[string]int{"variants/usual.iss": 29, "top1465.txt": 243} {
		p := reader.All(t, readtest.Data(t, "sudoku/"+file))[index]
		_, counts := puzzletest.Follow(t, p.Hints(t.Context(), deduce.Play{}))
		assert.NotZero(t, counts[deduce.Bounds]+counts[deduce.Cases], file)
		assert.Zero(t, counts[deduce.Trial], file)
	}
}

func TestSinglesSolveThePublishedNumber(t *testing.T) {
	easy := 0
	for _, p := range reader.All(t, readtest.Data(t, "sudoku/17-clue.txt")) {
		rating, err := p.Rate(t.Context())
		require.NoError(t, err)
		if rating.Grade == deduce.Easy {
			easy++
		}
	}
	assert.Equal(t, 4367, easy)
}

func TestMistakesComeFirst(t *testing.T) {
	p := reader.One(t, "12.."+"...."+"...."+"...4")
	_, err := p.Rate(t.Context())
	require.ErrorIs(t, err, deduce.ErrMultipleSolutions)

	p = reader.One(t, "123."+"3..2"+"2..3"+".321")
	play := deduce.Play{
		Placed:  []deduce.Candidate{{Cell: 3, Value: 4}, {Cell: 5, Value: 1}},
		Removed: []deduce.Candidate{{Cell: 12, Value: 4}, {Cell: 9, Value: 4}},
	}
	var texts []string
	for step, err := range p.Hints(t.Context(), play) {
		require.NoError(t, err)
		texts = append(texts, step.Text)
	}
	require.Len(t, texts, 6)
	assert.Equal(t, []string{
		"The 1 in row 2, column 2 is wrong: it clashes with 1 in r1c1 (box 1). Take it back.",
		"Row 4, column 1 was ruled out wrongly: the solution has 4 there.",
		"Box 1 has only one place left for 4: row 2, column 2.",
	}, texts[:3])

	p.Givens[5] = 1
	_, err = p.Rate(t.Context())
	require.ErrorIs(t, err, deduce.ErrNoSolution)
	assert.ErrorContains(t, err, "exactly one without 1 in r2c2")
}

func BenchmarkRate(b *testing.B) {
	for _, file := range []string{"17-clue", "top1465", "hardest"} {
		b.Run(file, func(b *testing.B) {
			puzzles := reader.All(b, readtest.Data(b, "sudoku/"+file+".txt"))
			for i := 0; b.Loop(); i++ {
				_, err := puzzles[i%len(puzzles)].Rate(b.Context())
				require.NoError(b, err)
			}
		})
	}
}

func TestCageHints(t *testing.T) {
	p := &sudoku.Puzzle{Size: 4, Givens: make([]int, 16), Clues: []sudoku.Clue{
		sudoku.Cage(4, 0, 4), sudoku.Cage(5, 1, 2), sudoku.Cage(6, 3, 7), sudoku.Cage(5, 5, 6),
		sudoku.Cage(3, 8, 9), sudoku.Cage(8, 10, 11, 15), sudoku.Cage(9, 12, 13, 14),
	}}
	p.Givens[15], p.Givens[1], p.Givens[12] = 1, 2, 4
	var texts []string
	for step, err := range p.Hints(t.Context(), deduce.Play{}) {
		require.NoError(t, err)
		texts = append(texts, step.Text)
	}
	assert.Contains(t, texts, "The cage at r1c2 adds up to 5 with 2 different digits; r1c2 is 2. Remove 1 and 4 from r1c3.")
}
