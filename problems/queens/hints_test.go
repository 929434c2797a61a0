package queens_test

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/problems/deduce"
	"github.com/whittle/whittle/problems/internal/puzzletest"
	"github.com/whittle/whittle/problems/internal/readtest"
	"github.com/whittle/whittle/problems/queens"
)

func TestOnlyOneSolutionGetsHints(t *testing.T) {
	for board, want := range map[string]error{
		"AAAA/BBBB/CCCC/DDDD": deduce.ErrMultipleSolutions,
		"ABBB/BBBB/CCCC/DDDD": deduce.ErrNoSolution,
	} {
		var errs []error
		for _, err := range reader.One(t, board).Hints(t.Context()) {
			errs = append(errs, err)
		}
		assert.Equal(t, []error{want}, errs)
	}
}

func TestWrongMarksComeFirst(t *testing.T) {
	b := reader.One(t, "BABB\nBBBB\nCCCC\nDDDD\n\n.Q..\n...x\n....\n...Q\n")
	var texts []string
	for step, err := range b.Hints(t.Context()) {
		require.NoError(t, err)
		texts = append(texts, step.Text)
	}
	assert.Equal(t, []string{
		"The queen in row 4, column 4 is wrong: it is not part of the solution. Take it back.",
		"Row 2, column 4 was ruled out wrongly: the solution has a queen there.",
		"Region C has only one place left for a queen: row 3, column 1.",
		"Region D has only one place left for a queen: row 4, column 3.",
	}, texts)
}

func TestReadKnowsAPicture(t *testing.T) {
	const board, pitch = "BABB" + "BBBB" + "CCCC" + "DDDD", 30
	img := image.NewRGBA(image.Rect(0, 0, 4*pitch, 4*pitch))
	for y := range 4 * pitch {
		for x := range 4 * pitch {
			c := color.RGBA{100 + 40*(board[y/pitch*4+x/pitch]-'A'), 200, 200, 255}
			if crown := image.Rect(38, 8, 53, 23); x%pitch == 0 || y%pitch == 0 || image.Pt(x, y).In(crown) {
				c = color.RGBA{A: 255}
			}
			img.SetRGBA(x, y, c)
		}
	}
	var file bytes.Buffer
	require.NoError(t, png.Encode(&file, img))
	describe := func(b *queens.Board) string { return fmt.Sprint(b.Size, slices.Index(b.Marks, queens.Queen)) }
	reader.Check(t, describe, []readtest.Case{
		{Name: "whole", Text: file.String(), Want: []string{"note f:1: read the picture as ABAA/AAAA/CCCC/DDDD, with its crowns", "4 1"}},
		{Name: "cut short", Text: file.String()[:60], Want: []string{"error f:1: the picture is damaged"}},
	})
}

type wish = queens.GeneratorOptions

func TestGeneratedBoardsAreAsAsked(t *testing.T) {
	wishes := []wish{{Size: 5}, {Size: 11, Grade: deduce.Medium}, {Size: 8, Stars: 2}, {Size: 9, Stars: 2, Grade: deduce.Hard}}
	for grade := deduce.Easy; grade <= deduce.Expert; grade++ {
		wishes = append(wishes, wish{Size: 6, Grade: grade}, wish{Grade: grade})
	}
	for _, opts := range wishes {
		t.Run(fmt.Sprint(opts), func(t *testing.T) {
			g, err := queens.NewGenerator(opts)
			require.NoError(t, err)
			b, grade, err := g.Generate(t.Context(), 1)
			require.NoError(t, err)
			puzzletest.Connected(t, b.Size, b.Regions)
			assert.Len(t, ruledSolutions(b, nil), 1)
			rating, err := b.Rate(t.Context())
			require.NoError(t, err)
			_, counts := followHints(t, b)
			assert.Equal(t, deduce.Rating{Grade: grade, Counts: counts}, rating)
			assert.Contains(t, []deduce.Grade{deduce.AnyGrade, grade}, opts.Grade)

			other, _, err := g.Generate(t.Context(), 0)
			require.NoError(t, err)
			assert.NotEqual(t, b, other)
			again, _, err := g.Generate(t.Context(), 1)
			require.NoError(t, err)
			assert.Equal(t, b, again)
		})
	}
}

func TestImpossibleWishesAreRefused(t *testing.T) {
	for want, opts := range map[string]wish{
		"sizes 5 to 14, not 3":       {Size: 3},
		"sizes 5 to 14, not 15":      {Size: 15},
		"sizes 8 to 14, not 7":       {Size: 7, Stars: 2},
		"1 or 2 stars":               {Stars: 3},
		"no two-star board is easy":  {Stars: 2, Grade: deduce.Easy},
		"0 to 16 cells in no region": {Blanks: 17},
		"unknown grade":              {Grade: -1},
	} {
		_, err := queens.NewGenerator(opts)
		assert.ErrorContains(t, err, want)
	}

	g, err := queens.NewGenerator(wish{})
	require.NoError(t, err)
	stopped, stop := context.WithCancel(t.Context())
	stop()
	_, _, err = g.Generate(stopped, 0)
	assert.ErrorIs(t, err, context.Canceled)
}

func BenchmarkGenerate(b *testing.B) {
	for _, opts := range []wish{{Size: 9}, {Size: 11}, {Size: 14}, {Size: 10, Stars: 2}} {
		b.Run(fmt.Sprintf("%dx%[1]d/stars=%d", opts.Size, max(opts.Stars, 1)), func(b *testing.B) {
			g, err := queens.NewGenerator(opts)
			require.NoError(b, err)
			for i := 0; b.Loop(); i++ {
				_, _, err := g.Generate(b.Context(), i)
				require.NoError(b, err)
			}
		})
	}
}
