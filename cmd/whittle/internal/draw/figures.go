package draw

// A grid is drawn once, as figures. SVG and PDF each only paint them.

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/whittle/whittle/cmd/whittle/internal/problem"
	"github.com/whittle/whittle/problems/sudoku"
)

// A Figure is one shape or text on a grid whose cells are one unit wide.
type Figure struct {
	sudoku.Figure
	Bold bool `json:"bold,omitempty"`
}

// The lengths of a dashed stroke's dashes and gaps, in cells.
const (
	Dash = 0.05
	Gap  = 0.075
)

// Baseline is how far a text's foot is below its middle, as a share of its size.
const Baseline = 0.35

const answerColour = "#1a4fb4"

// The marks, from a cell's corner.
const (
	crownPath = "m.24 .66l-.07-.34 .19 .16 .14-.26 .14 .26 .19-.16-.07 .34zm0 .04h.52v.08h-.52z"
	starPath  = "m.5 .17l.08 .24h.26l-.21 .16 .08 .25-.21-.15-.21 .15 .08-.25-.21-.16h.26z"
	crossPath = "m.38 .38l.24 .24m0-.24l-.24 .24"
	framePath = "m.08 .08h.84v.84h-.84z"
)

// Margin returns the room, in cells, that a board's clues need round its grid.
func Margin(b *problem.Board) (margin float64) {
	for _, f := range b.Figures {
		margin = max(margin, f.Margin)
	}
	return margin
}

// Figures draws a scene on a grid, from the back to the front.
func Figures(s Scene) []Figure {
	g := grid{Board: s.Board}
	g.colourCells()
	g.clues(false)
	g.lines()
	g.clues(true)
	for i, cell := range s.Cells() {
		g.mark(i, cell)
		if s.Candidates != nil && !cell.Filled {
			g.candidates(i, s.Candidates[i])
		}
	}
	return g.drawn
}

type grid struct {
	*problem.Board
	drawn []Figure
}

func (g *grid) add(f sudoku.Figure) { g.drawn = append(g.drawn, Figure{Figure: f}) }

// from starts a path at a cell's top left corner.
func (g *grid) from(cell int, path string) string {
	return fmt.Sprintf("M%d %d%s", cell%g.Size, cell/g.Size, path)
}

// digit writes a digit whose middle is x, y from a cell's corner.
func (g *grid) digit(cell, digit int, x, y, height float64, colour string) sudoku.Figure {
	return sudoku.Figure{Text: strconv.Itoa(digit), X: float64(cell%g.Size) + x, Y: float64(cell/g.Size) + y, Height: height, Fill: colour}
}

// colourCells colours named regions, or a chessboard's dark squares.
func (g *grid) colourCells() {
	for cell := range g.Size * g.Size {
		switch {
		case g.Labels != nil && g.Labels[g.Regions[cell]] != problem.NoRegion:
			g.add(sudoku.Figure{Path: g.from(cell, "h1v1h-1z"), Fill: svgColour(g.Regions[cell])})
		case g.Regions == nil && (cell/g.Size+cell%g.Size)%2 == 1:
			g.add(sudoku.Figure{Path: g.from(cell, "h1v1h-1z"), Fill: "#e0e0e0"})
		}
	}
}

// clues draws those that are in front of the grid's lines, or else those behind.
func (g *grid) clues(front bool) {
	for _, f := range g.Figures {
		if f.Front == front {
			g.add(f)
		}
	}
}

// lines draws thin lines between cells, and thick ones between regions.
func (g *grid) lines() {
	n := g.Size
	var thin, thick strings.Builder
	for i := 1; i < n; i++ {
		fmt.Fprintf(&thin, "M%d 0V%dM0 %[1]dH%[2]d", i, n)
	}
	for cell, region := range g.Regions {
		if cell%n > 0 && g.Regions[cell-1] != region {
			thick.WriteString(g.from(cell, "v1"))
		}
		if cell >= n && g.Regions[cell-n] != region {
			thick.WriteString(g.from(cell, "h1"))
		}
	}
	fmt.Fprintf(&thick, "M0 0H%[1]dV%[1]dH0Z", n)
	// They are as wide on any grid, until its cells are small.
	if n > 1 {
		g.add(sudoku.Figure{Path: thin.String(), Stroke: "#777777", Width: min(float64(n)/600, 1.0/30)})
	}
	g.add(sudoku.Figure{Path: thick.String(), Stroke: "black", Width: min(float64(n)/140, 1.0/8)})
}

func (g *grid) mark(i int, cell Cell) {
	switch {
	case cell.Focus:
		g.add(sudoku.Figure{Path: g.from(i, framePath), Stroke: "#d11a2a", Width: 0.06})
	case cell.Because:
		g.add(sudoku.Figure{Path: g.from(i, framePath), Fill: "#ffd84d59", Stroke: "#b58900", Width: 0.025})
	}
	colour := answerColour
	if cell.Clue {
		colour = "black"
	}
	switch {
	case cell.Filled && g.Digits > 0:
		g.drawn = append(g.drawn, Figure{g.digit(i, cell.Value, 0.5, 0.5, 0.56, colour), cell.Clue})
	case cell.Filled && g.Stars > 1:
		g.add(sudoku.Figure{Path: g.from(i, starPath), Fill: colour})
	case cell.Filled:
		g.add(sudoku.Figure{Path: g.from(i, crownPath), Fill: colour})
	case cell.Crossed:
		g.add(sudoku.Figure{Path: g.from(i, crossPath), Stroke: "#444444", Width: 0.05})
	}
}

// candidates writes small digits in a cell, each in a place of its own.
func (g *grid) candidates(cell int, digits []int) {
	across := 2
	for across*across < g.Digits {
		across++
	}
	pitch := 0.72 / float64(across)
	for _, digit := range digits {
		column, row := float64((digit-1)%across)+0.5, float64((digit-1)/across)+0.5
		g.add(g.digit(cell, digit, 0.17+column*pitch, 0.19+row*pitch, pitch*min(1, 8/float64(g.Digits)+0.2), answerColour))
	}
}

// VariantRules states a variant's rules, what its file had that the picture lacks, and the setter's own words.
func VariantRules(b *problem.Board) string {
	sentences := slices.Clone(b.Sentences)
	if b.Unread != nil {
		sentences = append(sentences, "Not read: "+strings.Join(b.Unread, ", ")+".")
	}
	if words := strings.Fields(b.Remarks.Words); len(words) > 0 {
		sentences = slices.Concat(sentences, []string{"The setter writes:"}, words)
	}
	return strings.Join(sentences, " ")
}
