package booklet

import (
	"bytes"
	"io"
	"math/cmplx"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/cmd/whittle/internal/draw"
	"github.com/whittle/whittle/cmd/whittle/internal/problem"
	"github.com/whittle/whittle/problems/sudoku"
)

// stops is a pen that notes where each stroke ends.
type stops []point

func (s *stops) MoveTo(x, y float64)                         { *s = append(*s, complex(x, y)) }
func (s *stops) LineTo(x, y float64)                         { s.MoveTo(x, y) }
func (s *stops) CurveBezierCubicTo(_, _, _, _, x, y float64) { s.MoveTo(x, y) }
func (s *stops) ClosePath()                                  {}

func TestPathsAreFollowedAsInSVG(t *testing.T) {
	const h = 0.70710678
	for path, want := range map[string][]point{
		"M1 2h1v-.5H0V3zl1 1":      {1 + 2i, 2 + 2i, 2 + 1.5i, 1.5i, 3i, 2 + 3i},
		"M1 1m.5 .5l-.25-.5 1 1":   {1 + 1i, 1.5 + 1.5i, 1.25 + 1i, 2.25 + 2i},
		"M-1 0a1 1 0 1 0 2 0":      {-1, -h + h*1i, 1i, h + h*1i, 1},
		"M-1 0A1 1 0 0 1 1 0L5 -6": {-1, -h - h*1i, -1i, h - h*1i, 1, 5 - 6i},
	} {
		var got stops
		require.NoError(t, trace(&got, path, func(p point) point { return p }))
		require.Len(t, got, len(want), path)
		for i := range want {
			assert.Less(t, cmplx.Abs(got[i]-want[i]), 1e-6, "%s: %v", path, got)
		}
	}
	assert.Error(t, trace(new(stops), "M0 0Q1 1 2 2", func(p point) point { return p }))
}

func TestEveryBuiltInRulePrints(t *testing.T) {
	// The error for an unknown rule lists them all.
	unknown := (&sudoku.Puzzle{Size: 4, Givens: make([]int, 16), Clues: []sudoku.Clue{{Rule: "?"}}}).Validate()
	_, names, _ := strings.Cut(unknown.Error(), "the rules are ")
	for rule := range strings.SplitSeq(names, ", ") {
		valid := 0
		for _, cells := range [][]int{nil, {0, 1}, {0, 1, 2, 3}, {0, 5, 10, 15}} {
			for _, values := range [][]int{nil, {2}, {3}} {
				p := sudoku.Puzzle{Size: 4, Givens: make([]int, 16), Clues: []sudoku.Clue{{Rule: rule, Cells: cells, Values: values}}}
				if p.Validate() != nil {
					continue
				}
				valid++
				picture, err := Picture(draw.Scene{Board: &problem.Board{Size: 4, Digits: 4, Figures: p.Figures(), Sentences: p.Sentences()}}, "easy")
				require.NoError(t, err)
				lacking, err := Print(io.Discard, [][]byte{picture}, A4)
				require.NoError(t, err, rule)
				assert.Empty(t, lacking, rule)
			}
		}
		assert.Positive(t, valid, rule)
	}
}

func TestNoGridIsCutOrOverlapsAnother(t *testing.T) {
	for _, paper := range []Paper{A4, Letter} {
		d, err := newDocument(paper)
		require.NoError(t, err)
		width, height := d.pdf.GetPageSize()
		p := pager{document: d, section: puzzlePages()}
		page, last := 0, point(0)
		for i := range 100 {
			z := puzzle{Title: strings.Repeat("long ", i%7*9), Rules: strings.Repeat("word ", []int{5, 9, 200, 20, 4000}[i%5]), Size: []int{4, 9, 9, 9, 16, 25, 100}[i%7]}
			b := p.fit(z)
			x, y := p.take(b.slot)
			assert.LessOrEqual(t, x+b.side, width-pageMargin+0.01)
			assert.LessOrEqual(t, y+p.titleHeight(len(b.title))+padding+b.side, height-pageMargin)
			if d.pdf.PageNo() == page {
				assert.True(t, x >= real(last) || y >= imag(last), "puzzle %d", i)
			}
			page, last = d.pdf.PageNo(), complex(x+b.side, y+b.side)
		}
		require.NoError(t, d.pdf.Output(new(bytes.Buffer)))
	}
}
