package sudoku_test

import (
	"context"
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/internal/base/need"
	"github.com/whittle/whittle/problems/deduce"
	"github.com/whittle/whittle/problems/internal/puzzletest"
	"github.com/whittle/whittle/problems/sudoku"
)

type wish = sudoku.GeneratorOptions

func generated(t testing.TB, opts wish, i int) (*sudoku.Puzzle, deduce.Grade) {
	g, err := sudoku.NewGenerator(opts)
	require.NoError(t, err)
	p, grade, err := g.Generate(t.Context(), i)
	require.NoError(t, err)
	return p, grade
}

// countByBruteForce tries each digit in each blank.
func countByBruteForce(digits []int, n int, valid func([]int) bool) (count int) {
	blank := slices.Index(digits, 0)
	if blank < 0 {
		return 1
	}
	for digits[blank] = n; digits[blank] > 0; digits[blank]-- {
		if valid(digits) {
			count += countByBruteForce(digits, n, valid)
		}
	}
	return count
}

func TestGeneratedPuzzlesAreAsAsked(t *testing.T) {
	for _, opts := range []wish{
		{Size: 4}, {Size: 6, Grade: deduce.Medium}, {Size: 12, Grade: deduce.Expert},
		{Grade: deduce.Easy}, {Grade: deduce.Medium}, {Grade: deduce.Hard}, {Grade: deduce.Expert},
		{Rules: []string{"diagonal", "windoku"}}, {Rules: []string{"anti-king"}}, {Size: 6, Rules: []string{"anti-knight"}},
		{Size: 5, Jigsaw: true}, {Size: 6, Jigsaw: true, Rules: []string{"diagonal"}}, {Jigsaw: true},
		{Size: 4, Killer: true}, {Size: 6, Killer: true, Jigsaw: true}, {Killer: true, Grade: deduce.Medium},
		{Size: 6, Killer: true, Grade: deduce.Master},
	} {
		t.Run(fmt.Sprint(opts), func(t *testing.T) {
			p, grade := generated(t, opts, 0)
			assert.Subset(t, p.Clues, named(opts.Rules...))
			assert.Equal(t, opts.Jigsaw, len(p.Regions) > 0)
			puzzletest.Connected(t, p.Size, p.Regions)
			if opts.Killer {
				cageOf := slices.Repeat([]int{-1}, len(p.Givens))
				for i, cage := range cluesOf(p, "cage") {
					for _, cell := range cage.Cells {
						cageOf[cell] = i
					}
				}
				assert.NotContains(t, cageOf, -1)
				puzzletest.Connected(t, p.Size, cageOf)
			}
			if p.Size <= 6 {
				assert.Equal(t, 1, countByBruteForce(slices.Clone(p.Givens), p.Size, keepsRules(p)))
			}

			counts := followHints(t, p)
			rating, err := p.Rate(t.Context())
			require.NoError(t, err)
			assert.Equal(t, grade, rating.Grade)
			assert.Equal(t, counts, rating.Counts)
			assert.Contains(t, []deduce.Grade{deduce.AnyGrade, grade}, opts.Grade)

			var text strings.Builder
			require.NoError(t, sudoku.Write(&text, p))
			back := reader.One(t, text.String())
			back.Name = p.Name
			assert.Equal(t, p, back)
		})
	}
}

func TestGivensKeepTheSymmetry(t *testing.T) {
	for name, image := range map[string]func(r, c int) int{
		"rotate180": func(r, c int) int { return (8-r)*9 + 8 - c },
		"Rotate-90": func(r, c int) int { return c*9 + 8 - r },
		"mirror":    func(r, c int) int { return r*9 + 8 - c },
		"flip":      func(r, c int) int { return (8-r)*9 + c },
		"transpose": func(r, c int) int { return c*9 + r },
	} {
		var opts wish
		require.NoError(t, opts.Symmetry.UnmarshalText([]byte(name)))
		p, _ := generated(t, opts, 0)
		for cell, digit := range p.Givens {
			require.Equal(t, digit == 0, p.Givens[image(cell/9, cell%9)] == 0, name)
		}
	}
}

func TestAPuzzleDependsOnlyOnSeedAndNumber(t *testing.T) {
	for _, opts := range []wish{{Seed: 3}, {Size: 6, Killer: true, Jigsaw: true}} {
		g, err := sudoku.NewGenerator(opts)
		require.NoError(t, err)
		var seen []*sudoku.Puzzle
		for _, i := range []int{4, 0, 9, 1} {
			p, _, err := g.Generate(t.Context(), i)
			require.NoError(t, err)
			alone, _ := generated(t, opts, i)
			assert.Equal(t, alone, p)
			assert.NotContains(t, seen, p)
			seen = append(seen, p)
		}
		opts.Seed++
		other, _ := generated(t, opts, 0)
		assert.NotContains(t, seen, other)
	}
}

func TestImpossibleWishesAreRefused(t *testing.T) {
	for want, opts := range map[string]wish{
		"no 4×4 Sudoku is expert": {Size: 4, Grade: deduce.Expert},
		"sizes 4 to 25, not -1":   {Size: -1},
		"sizes 4 to 25, not 36":   {Size: 36},
		"up to size 16":           {Size: 25, Killer: true},
		"needs jigsaw":            {Size: 7},
		"windoku needs":           {Size: 7, Jigsaw: true, Rules: []string{"windoku"}},
		"unknown grade":           {Grade: 9},
		"unknown symmetry":        {Symmetry: 9},
		"keeps the rules":         {Size: 4, Rules: []string{"anti-king"}},
		"gave up":                 {Size: 4, Rules: []string{"anti-king"}, Jigsaw: true},
	} {
		g, err := sudoku.NewGenerator(opts)
		if err == nil {
			_, _, err = g.Generate(t.Context(), 0)
		}
		assert.ErrorContains(t, err, want)
	}

	g, err := sudoku.NewGenerator(wish{})
	require.NoError(t, err)
	stopped, stop := context.WithCancel(t.Context())
	stop()
	_, _, err = g.Generate(stopped, 0)
	assert.ErrorIs(t, err, context.Canceled)
}

func TestQQWingAgreesOnUniqueness(t *testing.T) {
	need.Program(t, "qqwing")
	g, err := sudoku.NewGenerator(wish{Seed: 1})
	require.NoError(t, err)
	var lines strings.Builder
	const count = 1000
	for i := range count {
		p, _, err := g.Generate(t.Context(), i)
		require.NoError(t, err)
		fmt.Fprintln(&lines, p.Line())
	}
	qqwing := exec.CommandContext(t.Context(), "qqwing", "--solve", "--count-solutions", "--nosolution")
	qqwing.Stdin = strings.NewReader(lines.String())
	out, err := qqwing.Output()
	require.NoError(t, err)
	assert.Equal(t, count, strings.Count(string(out), "is unique"))
}

func BenchmarkGenerate(b *testing.B) {
	for name, opts := range map[string]wish{
		"9x9": {}, "easy": {Grade: deduce.Easy}, "hard": {Grade: deduce.Hard}, "expert": {Grade: deduce.Expert},
		"jigsaw": {Jigsaw: true}, "killer": {Killer: true}, "16x16": {Size: 16},
	} {
		b.Run(name, func(b *testing.B) {
			g, err := sudoku.NewGenerator(opts)
			require.NoError(b, err)
			for i := 0; b.Loop(); i++ {
				_, _, err := g.Generate(b.Context(), i)
				require.NoError(b, err)
			}
		})
	}
	b.Run("qqwing", func(b *testing.B) {
		require.NoError(b, exec.CommandContext(b.Context(), need.Program(b, "qqwing"), "--generate", fmt.Sprint(b.N)).Run())
	})
}
