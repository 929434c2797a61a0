package drawing

import (
	"math/cmplx"
	"slices"
	"strconv"

	"github.com/whittle/whittle/problems/sudoku/internal/rules"
)

// colouredLine draws a plain line.
func colouredLine(colour string) func(*Canvas) {
	return func(c *Canvas) {
		c.Line(colour, 0.2, c.Cells...)
		if value, ok := rules.StatedValue(c.Site); ok {
			c.text(c.middle(c.Cells[:min(2, len(c.Cells))]...), 0.26, ink, strconv.Itoa(value))
		}
	}
}

// circledLine draws a line that has a circle at each end.
func circledLine(colour string) func(*Canvas) {
	return func(c *Canvas) {
		c.Add(Figure{Path: through(c.trimmed(0.4, 0.4)...), Stroke: colour, Width: 0.1})
		for _, end := range []int{c.Cells[0], c.Cells[len(c.Cells)-1]} {
			c.Add(Figure{Path: circle(c.middle(end), 0.4), Stroke: colour, Width: 0.05})
		}
	}
}

// trimmed returns the middles of the clue's two or more cells, with the ends drawn in.
func (c *Canvas) trimmed(start, end float64) []point {
	points := c.middles(c.Cells)
	last := len(points) - 1
	points[0] += scaled(towards(points[0], points[1]), start)
	points[last] += scaled(towards(points[last], points[last-1]), end)
	return points
}

func thermometer(colour string) func(*Canvas) {
	return func(c *Canvas) {
		c.Line(colour, 0.26, c.Cells...)
		c.Add(Figure{Path: circle(c.middle(c.Cells[0]), 0.38), Fill: colour})
	}
}

func arrow(c *Canvas) {
	pill := c.Cells[:c.Values[0]]
	points := c.middles(append([]int{rules.ArrowStart(c.Site)}, c.Cells[len(pill):]...))
	last := len(points) - 1
	way := towards(points[last-1], points[last])
	points[0] += scaled(towards(points[0], points[1]), 0.4)
	points[last] += scaled(way, 0.15)
	c.Add(Figure{Path: through(points...) + chevron(points[last], way, 0.25), Stroke: ink, Width: 0.03})
	from, to := c.middle(pill[0]), c.middle(pill[len(pill)-1])
	if slices.ContainsFunc(c.middles(pill), func(at point) bool { return imag((at-from)*cmplx.Conj(to-from)) != 0 }) {
		// The outline of a bent pill is what shows of one wide line under another.
		c.Line(ink, 0.83, pill...)
		c.Line(paper, 0.77, pill...)
		return
	}
	outline := circle(from, 0.4)
	if len(pill) > 1 {
		across := towards(from, to) * 0.4i
		bend := "A.4 .4 0 0 0 "
		outline = through(from+across, to+across) + bend + coordinates(to-across) + "L" + coordinates(from-across) + bend + coordinates(from+across)
	}
	c.Add(Figure{Path: outline, Stroke: ink, Width: 0.03})
}

func lockoutLine(c *Canvas) {
	const blue = "#7f9fe0"
	c.Add(Figure{Path: through(c.trimmed(0.38, 0.38)...), Stroke: blue, Width: 0.1})
	for _, end := range []int{c.Cells[0], c.Cells[len(c.Cells)-1]} {
		c.Add(Figure{Path: diamond(c.middle(end), 0.45), Stroke: blue, Width: 0.05})
	}
}

func zipper(c *Canvas) {
	const lilac = "#c5b8f5"
	c.Line(lilac, 0.16, c.Cells...)
	c.Add(Figure{Path: circle(c.middle(c.Cells[(len(c.Cells)-1)/2], c.Cells[len(c.Cells)/2]), 0.2), Fill: lilac})
}

// diagonals draws the long diagonals from corner to corner.
func diagonals(falling, rising bool) func(*Canvas) {
	return func(c *Canvas) {
		n := float64(c.Size)
		line := func(from, to point) { c.Add(Figure{Path: through(from, to), Stroke: "#5aa9e6", Width: 0.04}) }
		if falling {
			line(0, complex(n, n))
		}
		if rising {
			line(complex(n, 0), complex(0, n))
		}
	}
}
