// Package draw turns boards and figures into SVG.
// Titles and labels come from users' files, and always stay text.
package draw

import (
	"strconv"
	"strings"
	"unicode"

	"github.com/whittle/whittle/cmd/whittle/internal/problem"
)

// MaxSize is the largest grid that is drawn, MaxVertices the largest graph, and
// MaxArranged the most variables and hubs in a model's graph.
const (
	MaxSize     = 100
	MaxVertices = 1000
	MaxArranged = 100
)

// A Scene is a board and what is shown on it.
type Scene struct {
	Title      string
	Caption    string // under a picture, in place of the board's own
	Board      *problem.Board
	Facts      []problem.Fact // added to the board's clues
	Focus      []int          // cells to look at
	Because    []int          // cells that explain those
	Candidates [][]int        // by cell: small digits, for one that is empty
}

// Fits reports whether a board is small enough to draw.
func Fits(b *problem.Board) bool {
	return b.Size <= MaxSize && b.Vertices <= MaxVertices && len(b.Domains)+len(b.Hubs) <= MaxArranged
}

// A Cell is what a scene shows in one place.
type Cell struct {
	Value                       int
	Filled, Crossed             bool
	Clue, Focus, Because, Shade bool
}

// Cells returns the state of each cell or vertex.
func (s Scene) Cells() []Cell {
	cells := make([]Cell, s.Board.Size*s.Board.Size+s.Board.Vertices)
	for i, facts := range [][]problem.Fact{s.Facts, s.Board.Clues} {
		for _, f := range facts {
			switch c := &cells[f.Cell]; {
			case !f.Not:
				c.Value, c.Filled, c.Clue = f.Value, true, i == 1
			case s.Board.Digits == 0: // one digit less does not cross a cell out
				c.Crossed = true
			}
		}
	}
	for _, i := range s.Focus {
		cells[i].Focus = true
	}
	for _, i := range s.Because {
		cells[i].Because = true
	}
	for _, i := range s.Board.Shaded {
		cells[i].Shade = true
	}
	return cells
}

// Plain replaces what a terminal would obey, or XML forbids, rather than show.
func Plain(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r >= ' ' && r <= '~':
			return r
		case unicode.IsSpace(r):
			return ' '
		case unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) || r == 0xFFFE || r == 0xFFFF:
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

// Plural returns a phrase such as "1 node" or "8 nodes".
func Plural(n int64, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.FormatInt(n, 10) + " " + noun
}
