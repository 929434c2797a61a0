package draw

import (
	"cmp"
	"html"
	"strconv"

	"github.com/whittle/whittle/problems/sudoku"
)

// marginOf returns the room, in cells, that figures need round the grid.
func marginOf(figures []sudoku.Figure) (margin float64) {
	for _, f := range figures {
		margin = max(margin, f.Margin)
	}
	return margin
}

// figures draws those that are in front of the grid's lines, or else those behind.
func (c *canvas) figures(figures []sudoku.Figure, width float64, front bool) {
	for _, f := range figures {
		fill := paint("fill", f.Fill)
		switch {
		case f.Front != front:
		case f.Path == "":
			c.text(f.X*width, f.Y*width, f.Height*width, "middle", fill, f.Text)
		default:
			dashes := ""
			if f.Dashed {
				dashes = ` stroke-dasharray="0.05 0.075"`
			}
			c.add(`<path transform="scale(%.4f)" d="%s" %s %s stroke-width="%g" stroke-linecap="round" stroke-linejoin="round"%s/>`,
				width, html.EscapeString(f.Path), fill, paint("stroke", f.Stroke), f.Width, dashes)
		}
	}
}

// paint returns the attributes for a colour. SVG 1.1, which printers follow, has no #rrggbbaa.
func paint(property, colour string) string {
	opacity := ""
	if len(colour) == len("#rrggbbaa") && colour[0] == '#' {
		alpha, _ := strconv.ParseUint(colour[7:], 16, 8)
		colour, opacity = colour[:7], " "+property+`-opacity="`+strconv.FormatFloat(float64(alpha)/255, 'f', 2, 64)+`"`
	}
	return property + `="` + html.EscapeString(cmp.Or(colour, "none")) + `"` + opacity
}

// candidates writes small digits in a cell, each in a place of its own.
func (c *canvas) candidates(digits []int, most int, x, y, width float64) {
	across := 2
	for across*across < most {
		across++
	}
	pitch := 0.72 * width / float64(across)
	for _, digit := range digits {
		column, row := float64((digit-1)%across)+0.5, float64((digit-1)/across)+0.5
		c.text(x+0.17*width+column*pitch, y+0.19*width+row*pitch, pitch*min(1, 8/float64(most)+0.2), "middle", `fill="#1a4fb4"`, strconv.Itoa(digit))
	}
}
