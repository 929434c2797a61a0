// Package drawing turns a Sudoku's clues into figures: paths and texts that any picture can show.
package drawing

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/whittle/whittle/problems/sudoku/internal/rules"
)

// A Figure is a sudoku.Figure, where its fields are described. The two convert.
type Figure struct {
	Rule               string
	Path, Fill, Stroke string
	Width              float64
	Dashed             bool
	Text               string
	X, Y, Height       float64
	Front              bool
	Margin             float64
}

// Figures draws clues, from the back to the front.
func Figures(sites ...rules.Site) []Figure {
	var layers [3][]Figure
	count := map[string]int{}
	for _, s := range joinClones(sites) {
		drawingOf(s.Rule)(&Canvas{Site: s, layers: &layers, ordinal: count[s.Rule]})
		count[s.Rule]++
	}
	// Thin lines show on filled shapes and thick lines, but not under them.
	breadth := func(f Figure) float64 {
		if f.Fill != "" {
			return 1
		}
		return f.Width
	}
	slices.SortStableFunc(layers[1], func(a, b Figure) int { return cmp.Compare(breadth(b), breadth(a)) })
	return slices.Concat(layers[:]...)
}

// A Canvas takes the drawing of one clue. A cell's top left corner is at cell%Size, cell/Size.
type Canvas struct {
	rules.Site
	ordinal int          // among the clues of its rule
	layers  *[3][]Figure // shading, then lines, then what is in front
}

// The colours that rules share.
const (
	ink   = "currentColor"
	paper = "white"
	slate = "#8a8a8a"
	black = "#000000"
	snow  = "#ffffff"
	grey  = "#cfcfcf"
)

// tint returns a colour that tells a clue from the others of its rule.
func (c *Canvas) tint() string {
	tints := [...]string{"#8fb8f0", "#f0b070", "#90d090", "#e8a0c8", "#e0d860", "#80d0d0", "#b8a0e8", "#f09088", "#b0b0b0"}
	if c.ordinal < len(tints) {
		return tints[c.ordinal]
	}
	// Steps of the golden angle keep hues apart however many there are.
	phase := func(shift float64) int { return int(150 + 100*math.Cos(float64(c.ordinal)*2.39996+shift)) }
	return fmt.Sprintf("#%02x%02x%02x", phase(0), phase(2.094), phase(4.189))
}

// Add draws any figure.
func (c *Canvas) Add(f Figure) {
	f.Rule = c.Rule
	layer := 1
	if f.Front {
		layer = 2
	}
	c.layers[layer] = append(c.layers[layer], f)
}

// Shade colours whole cells.
func (c *Canvas) Shade(colour string, cells ...int) {
	var d strings.Builder
	for _, cell := range cells {
		fmt.Fprintf(&d, "M%d %dh1v1h-1z", cell%c.Size, cell/c.Size)
	}
	if len(cells) > 0 {
		c.layers[0] = append(c.layers[0], Figure{Rule: c.Rule, Path: d.String(), Fill: colour})
	}
}

// Line joins the middles of the cells.
func (c *Canvas) Line(colour string, width float64, cells ...int) {
	if len(cells) > 0 {
		c.Add(Figure{Path: through(c.middles(cells)...), Stroke: colour, Width: width})
	}
}

// middle returns the point amid some cells.
func (c *Canvas) middle(cells ...int) point {
	var sum point
	for _, cell := range cells {
		sum += complex(float64(cell%c.Size)+0.5, float64(cell/c.Size)+0.5)
	}
	return scaled(sum, 1/float64(len(cells)))
}

func (c *Canvas) middles(cells []int) []point {
	points := make([]point, len(cells))
	for i, cell := range cells {
		points[i] = c.middle(cell)
	}
	return points
}

func (c *Canvas) text(at point, height float64, colour, text string) {
	x, y := real(at), imag(at)
	margin := 0.0
	if beyond := max(-x, -y, x-float64(c.Size), y-float64(c.Size)); beyond > 0 {
		margin = beyond + 0.5
	}
	c.Add(Figure{Text: text, X: rounded(x), Y: rounded(y), Height: height, Fill: colour, Front: true, Margin: margin})
}
