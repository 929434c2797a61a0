package sudoku

import "github.com/whittle/whittle/problems/sudoku/internal/drawing"

// A Figure is one shape or text of a puzzle's picture. A cell is one unit wide, and the
// grid's top left corner is at 0, 0. Colours are as CSS writes them; "currentColor" is the ink and
// "white" the paper, which a dark theme may exchange.
type Figure struct {
	Rule string `json:"rule"` // whose clue it shows; a [Canvas] sets it

	Path   string  `json:"path,omitempty"`   // as SVG writes one; "" for a text
	Fill   string  `json:"fill,omitempty"`   // "" for none
	Stroke string  `json:"stroke,omitempty"` // likewise
	Width  float64 `json:"width,omitempty"`  // of the stroke, which has round ends
	Dashed bool    `json:"dashed,omitempty"`

	Text   string  `json:"text,omitempty"`
	X      float64 `json:"x,omitempty"` // the text's middle
	Y      float64 `json:"y,omitempty"`
	Height float64 `json:"height,omitempty"` // its font size

	Front  bool    `json:"front,omitempty"`  // it covers the grid's lines
	Margin float64 `json:"margin,omitempty"` // the room that it needs round the grid
}

// Figures draws the puzzle's cages, lines, dots and other clues, from the back to the front.
// The grid and its givens are left to the caller. It returns nil if [Puzzle.Validate] fails.
func (p *Puzzle) Figures() []Figure {
	if p.Validate() != nil {
		return nil
	}
	var figures []Figure
	for _, f := range drawing.Figures(p.data().Sites()...) {
		figures = append(figures, Figure(f))
	}
	return figures
}

// A Canvas takes the drawing of one clue. A cell's top left corner is at cell%Size, cell/Size.
type Canvas struct {
	Site
	picture *drawing.Canvas
}

// Line joins the middles of the cells.
func (c *Canvas) Line(colour string, width float64, cells ...int) {
	c.picture.Line(colour, width, cells...)
}

// Shade colours whole cells.
func (c *Canvas) Shade(colour string, cells ...int) { c.picture.Shade(colour, cells...) }

// Add draws any figure.
func (c *Canvas) Add(f Figure) { c.picture.Add(drawing.Figure(f)) }
