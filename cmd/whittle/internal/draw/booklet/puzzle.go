// Package booklet sets puzzles on the pages of a PDF, with their rules and grades, and their solutions at the back.
package booklet

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/whittle/whittle/cmd/whittle/internal/draw"
	"github.com/whittle/whittle/cmd/whittle/internal/problem"
	"github.com/whittle/whittle/problems/queens"
)

// A puzzle is all that a booklet shows of one.
type puzzle struct {
	Title, Grade, Rules string
	Size                int
	Margin              float64 // round the grid, in cells
	Unsolved, Solved    []draw.Figure
}

// Picture draws a puzzle as one line, for [Print]. The scene's facts are its solution, if it has one to show.
// The grade may be any few words, such as "no solution".
func Picture(s draw.Scene, grade string) ([]byte, error) {
	b := s.Board
	p := puzzle{
		Title: strings.TrimSuffix(s.Title, ", "+grade), Grade: grade, Rules: rules(b),
		Size: b.Size, Margin: draw.Margin(b), Unsolved: draw.Figures(draw.Scene{Board: b}),
	}
	if len(s.Facts) > 0 {
		p.Solved = draw.Figures(s)
	}
	line, err := json.Marshal(p)
	return append(line, '\n'), err
}

// rules states even the usual ones, since a booklet may hold puzzles of any kind.
func rules(b *problem.Board) string {
	switch {
	case b.Digits > 0:
		return fmt.Sprintf("Put 1 to %d once in each row, column and outlined region. %s", b.Digits, draw.VariantRules(b))
	case b.Sentences == nil:
		return strings.Join((&queens.Board{Stars: b.Stars}).Sentences(), " ")
	}
	return draw.VariantRules(b)
}
