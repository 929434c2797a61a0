package drawing

// What is drawn in cells, between them and outside the grid.

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/whittle/whittle/problems/sudoku/internal/rules"
)

func spaced(numbers []int) string { return strings.Trim(fmt.Sprint(numbers), "[]") }

func shaded(colour string) func(*Canvas) { return func(c *Canvas) { c.Shade(colour, c.Cells...) } }

func parity(outline func(point, float64) string) func(*Canvas) {
	return func(c *Canvas) { c.Add(Figure{Path: outline(c.middle(c.Cells[0]), 0.36), Fill: "#90909070"}) }
}

func pencilMarks(c *Canvas) {
	// They keep to the cell's foot, out of the way of a digit or a player's own marks.
	text := spaced(rules.Distinct(c.Values))
	if c.Size <= 9 {
		text = strings.ReplaceAll(text, " ", "")
	}
	c.text(c.middle(c.Cells[0])+0.36i, rounded(min(0.22, 1.4/float64(len(text)))), ink, text)
}

func fortress(sign float64) func(*Canvas) {
	return func(c *Canvas) {
		c.Shade(grey+"a0", c.Cells...)
		for _, other := range rules.BeyondWalls(c.Site) {
			at := c.middle(c.Cells[0])
			out := c.middle(other) - at
			tip := at + scaled(out, 0.39+0.045*sign)
			c.Add(Figure{Path: chevron(tip, scaled(out, sign), 0.13), Stroke: ink, Width: 0.03, Front: true})
		}
	}
}

// dot draws a dot on the side that two cells share, with any value but the usual one.
func (c *Canvas) dot(fill, textColour string) {
	at, radius := c.middle(c.Cells...), 0.13
	value, numbered := rules.StatedValue(c.Site)
	if numbered {
		radius = 0.17
	}
	c.Add(Figure{Path: circle(at, radius), Fill: fill, Stroke: ink, Width: 0.025, Front: true})
	if numbered {
		c.text(at, 0.27, textColour, strconv.Itoa(value))
	}
}

func xv(c *Canvas) {
	at := c.middle(c.Cells...)
	c.Add(Figure{Path: circle(at, 0.15), Fill: paper, Front: true})
	c.text(at, 0.32, ink, strings.ToUpper(c.Rule))
}

func greaterThan(c *Canvas) {
	at, way := c.middle(c.Cells...), towards(c.middle(c.Cells[0]), c.middle(c.Cells[1]))
	c.Add(Figure{Path: chevron(at+scaled(way, 0.08), way, 0.22), Stroke: ink, Width: 0.04, Front: true})
}

// cage draws a dashed outline just inside the cells, and any sum in its first corner.
func (c *Canvas) cage(colour string) {
	const inset = 0.1
	inside := func(at point) bool {
		return real(at) > 0 && real(at) < float64(c.Size) && imag(at) > 0 && slices.Contains(c.Cells, int(imag(at))*c.Size+int(real(at)))
	}
	var outline strings.Builder
	for _, at := range c.middles(c.Cells) {
		for _, out := range []point{1, -1, 1i, -1i} {
			// An end of this side stops short at an outer corner, meets the next cell's
			// side, or runs on to an inner corner.
			end := func(along point) point {
				reach := 0.5
				if !inside(at + along) {
					reach -= inset
				} else if inside(at + along + out) {
					reach += inset
				}
				return at + scaled(out, 0.5-inset) + scaled(along, reach)
			}
			if !inside(at + out) {
				outline.WriteString(through(end(out*1i), end(out*-1i)))
			}
		}
	}
	c.Add(Figure{Path: outline.String(), Stroke: colour, Width: 0.018, Dashed: true})
	if c.Values[0] > 0 {
		label := strconv.Itoa(c.Values[0])
		corner, width := c.middle(slices.Min(c.Cells))-0.45*(1+1i), 0.03+0.135*float64(len(label))
		c.Add(Figure{Path: fmt.Sprintf("M%sh%.3fv.24h-%.3[2]fz", coordinates(corner), width), Fill: paper, Front: true})
		c.text(corner+complex(width/2, 0.12), 0.24, colour, label)
	}
}

func quadruple(c *Canvas) {
	at := c.middle(c.Cells...)
	c.Add(Figure{Path: circle(at, 0.28), Fill: paper, Stroke: ink, Width: 0.025, Front: true})
	rows := slices.Collect(slices.Chunk(c.Values, 2))
	for i, row := range rows {
		down := 0.2*float64(i) - 0.1*float64(len(rows)-1)
		c.text(at+complex(0, down), 0.21, ink, spaced(row))
	}
}

func clone(c *Canvas) {
	for _, at := range c.middles(c.Cells) {
		c.Add(Figure{Path: square(at, 0.44), Fill: c.tint() + "50", Stroke: c.tint(), Width: 0.04})
	}
}

// margin returns the point outside the grid from which the clue looks along its cells.
func (c *Canvas) margin() (at, step point) {
	down, over := rules.Heading(c.Size, c.Cells)
	step = complex(float64(over), float64(down))
	return c.middle(c.Cells[0]) - step, step
}

// numberOutside draws a number beside the grid, in a frame if one is given.
// One whose place is taken moves outwards.
func numberOutside(frame func(at point) string) func(*Canvas) {
	return func(c *Canvas) {
		at, step := c.margin()
		for slices.ContainsFunc(c.layers[2], func(f Figure) bool { return f.Text != "" && complex(f.X, f.Y) == at }) {
			at -= 0.75 * step
		}
		if frame != nil {
			c.Add(Figure{Path: frame(at), Stroke: slate, Width: 0.03, Front: true})
		}
		c.text(at, 0.42, ink, strconv.Itoa(c.Values[0]))
	}
}

func littleKiller(c *Canvas) {
	c.pointer(c.margin())
	numberOutside(nil)(c)
}

// pointer draws a small arrow from a number outside the grid towards its cells.
func (c *Canvas) pointer(at, step point) {
	tip := at + scaled(step, 0.42)
	shaft := through(at+scaled(step, 0.24), tip) + chevron(tip, towards(at, tip), 0.13)
	c.Add(Figure{Path: shaft, Stroke: ink, Width: 0.03, Front: true})
}
