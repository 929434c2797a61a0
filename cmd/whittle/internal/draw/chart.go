package draw

import (
	"io"
	"math"
	"slices"
	"strconv"
)

// A Chart sets counts on a logarithmic scale: a line for each series across the
// categories or, for a single category, a bar for each series.
type Chart struct {
	Title      string
	Categories []string
	Series     []Series
}

// A Series has at most one point in each category, in order.
type Series struct {
	Name   string
	Points []Point
}

// A Point is one count.
type Point struct {
	Category int
	Count    int64
	Stopped  bool // the work was cut short, so the true count is higher
}

const (
	chartWidth, chartHeight = 860, 480
	legendRow               = 22
	plotLeft, plotRight     = 70.0, 630.0
	plotTop, plotBottom     = 56.0, 420.0
)

// Colours that stay apart for colour-blind readers (Okabe and Ito).
var seriesColours = []string{"#000000", "#d55e00", "#e69f00", "#009e73", "#0072b2", "#cc79a7", "#56b4e9", "#999999"}

// Once the colours are used up, they come again in other strokes.
var seriesDashes = []string{"none", "8 3", "2 3", "8 3 2 3", "14 3"}

// Print writes the chart as an SVG document.
func (ch Chart) Print(w io.Writer) error {
	decades, stopped := 1.0, false
	for _, s := range ch.Series {
		for _, p := range s.Points {
			decades, stopped = max(decades, math.Ceil(log(p.Count))), stopped || p.Stopped
		}
	}
	height := func(exponent float64) float64 { return plotBottom - (plotBottom-plotTop)*exponent/decades }

	var c canvas
	c.open(chartWidth, max(chartHeight, int(plotTop)+legendRow*len(ch.Series)), 1)
	c.text(plotLeft, 24, 16, "start", `font-weight="bold"`, shorten(ch.Title, 80))
	for exponent := 0.0; exponent <= decades; exponent++ {
		y := height(exponent)
		c.add(`<path d="M%g %.1fH%g" stroke="#ddd"/>`, plotLeft, y, plotRight)
		c.add(`<text x="%g" y="%.1f" font-size="12" text-anchor="end">10<tspan dy="-5" font-size="9">%g</tspan></text>`+"\n", plotLeft-8, y+4, exponent)
	}
	for i, s := range ch.Series {
		colour, dashes := seriesColours[i%len(seriesColours)], seriesDashes[i/len(seriesColours)%len(seriesDashes)]
		if len(ch.Categories) == 1 {
			c.bar(s, slot(i, len(ch.Series)), min(44, 0.8*(plotRight-plotLeft)/float64(len(ch.Series))), colour, height)
		} else {
			c.line(s, ch.Series[i+1:], len(ch.Categories), colour, dashes, height)
		}
		y := plotTop + legendRow*float64(i)
		c.add(`<path d="M%g %gh24" stroke="%s" stroke-width="4" stroke-dasharray="%s"/>`, plotRight+8, y, colour, dashes)
		c.text(plotRight+38, y, 13, "start", "", s.Name)
		c.add("\n")
	}
	for i, every := 0, (len(ch.Categories)+9)/10; i < len(ch.Categories); i += every {
		room := 90 * every / len(ch.Categories)
		c.text(slot(i, len(ch.Categories)), plotBottom+18, 11, "middle", "", shorten(ch.Categories[i], max(room, 10)))
	}
	if stopped {
		c.text(plotLeft, plotBottom+44, 12, "start", `fill="#444"`, "Hollow marks were stopped early: the true count is higher.")
	}
	c.add("</svg>\n")
	_, err := c.WriteTo(w)
	return err
}

// log puts a count of 0 on the axis, with 1.
func log(count int64) float64 { return math.Log10(float64(max(count, 1))) }

// slot returns the middle of the i-th of n equal parts of the plot's width.
func slot(i, n int) float64 { return plotLeft + (plotRight-plotLeft)*(float64(i)+0.5)/float64(n) }

func (p Point) fill(colour string) string {
	if p.Stopped {
		return "white"
	}
	return colour
}

func (c *canvas) bar(s Series, x, width float64, colour string, height func(float64) float64) {
	for _, p := range s.Points {
		top := height(log(p.Count))
		c.add(`<rect x="%.1f" y="%.1f" width="%.1f" height="%.1f" fill="%s" stroke="%s" stroke-width="2"/>`,
			x-width/2, top, width, plotBottom-top, p.fill(colour), colour)
		c.text(x, top-10, 11, "middle", "", strconv.FormatInt(p.Count, 10))
	}
}

// line draws a series. Where later ones will cover it, it is wider, so that it shows round them.
func (c *canvas) line(s Series, later []Series, categories int, colour, dashes string, height func(float64) float64) {
	const near, rim, widest = 2.0, 2.0, 16.0
	y := func(p Point) float64 { return height(log(p.Count)) }
	passes := func(other Series, p Point) bool {
		i, found := slices.BinarySearchFunc(other.Points, p.Category, func(q Point, category int) int { return q.Category - category })
		return found && math.Abs(y(other.Points[i])-y(p)) < near
	}
	room := func(from, to Point) (room float64) {
		for _, other := range later {
			if passes(other, from) && passes(other, to) {
				room += rim * (1 - room/widest)
			}
		}
		return room
	}
	through := func(points []Point, width float64) {
		c.add(`<polyline fill="none" stroke="%s" stroke-width="%.3g" stroke-dasharray="%s" points="`, colour, width, dashes)
		for _, p := range points {
			c.add("%.1f,%.1f ", slot(p.Category, categories), y(p))
		}
		c.add(`"/>`)
	}
	through(s.Points, 2)
	for i := 1; i < len(s.Points); i++ {
		if extra := room(s.Points[i-1], s.Points[i]); extra > 0 {
			through(s.Points[i-1:i+1], 2+2*extra)
		}
	}
	for _, p := range s.Points {
		c.add(`<circle cx="%.1f" cy="%.1f" r="%.3g" fill="%s" stroke="%s" stroke-width="1.5"><title>%d</title></circle>`,
			slot(p.Category, categories), y(p), 4+room(p, p), p.fill(colour), colour, p.Count)
	}
}
