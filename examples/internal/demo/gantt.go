package demo

import (
	"fmt"
	"html"
	"strings"

	"github.com/whittle/whittle/csp"
)

// A Gantt chart has bars in named rows, from time 0 on.
type Gantt struct {
	Rows    []string
	Bars    []Bar
	Breaks  csp.Domain  // shaded across all rows
	Due     map[int]int // by row: a time to mark
	Caption string
}

// A Bar shows its label if there is room, and its title when pointed at. It is pale where it pauses.
type Bar struct {
	Row, Start, End, Colour int
	Label, Title            string
	Pauses                  csp.Domain
}

// SVG draws the chart.
func (g Gantt) SVG() string {
	const width, margin, rowHeight, letterWidth, ticks = 1000, 30, 24, 8, 4
	left, end, bottom := margin, 1, rowHeight*len(g.Rows)
	for _, name := range g.Rows {
		left = max(left, margin/2+letterWidth*len(name))
	}
	for _, bar := range g.Bars {
		end = max(end, bar.End)
	}
	x := func(time int) float64 { return float64(left) + width*float64(time)/float64(end) }
	var out strings.Builder
	fmt.Fprintf(&out, `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 -8 %d %d" font-family="sans-serif" font-size="12" text-anchor="middle" style="background:white">`+"\n",
		left+width+margin, bottom+margin+rowHeight)
	for first, last := range g.Breaks.Intersect(csp.Range(0, end-1)).Ranges() {
		fmt.Fprintf(&out, `<path d="M%.1f 0H%.1f V%d H%.1[1]fZ" fill="#e8e8e8"/>`+"\n", x(first), x(last+1), bottom)
	}
	for tick := range ticks + 1 {
		time := int(int64(end) * int64(tick) / ticks)
		fmt.Fprintf(&out, `<path d="M%.1f 0V%d" stroke="#ccc"/><text x="%.1[1]f" y="%[3]d">%d</text>`+"\n", x(time), bottom, bottom+14, time)
	}
	for row, name := range g.Rows {
		fmt.Fprintf(&out, `<text x="%d" y="%d" text-anchor="end">%s</text>`+"\n", left-letterWidth, row*rowHeight+15, html.EscapeString(name))
	}
	for _, bar := range g.Bars {
		from, to, y := x(bar.Start), x(bar.End), bar.Row*rowHeight
		fmt.Fprintf(&out, `<rect x="%.2f" y="%d" width="%.2f" height="%d" fill="%s" stroke="#333" stroke-width=".3"><title>%s, %d to %d</title></rect>`+"\n",
			from, y, to-from, rowHeight-3, Colour(bar.Colour), html.EscapeString(bar.Title), bar.Start, bar.End)
		for first, last := range bar.Pauses.Intersect(csp.Range(bar.Start, bar.End-1)).Ranges() {
			fmt.Fprintf(&out, `<path d="M%.1f %dH%.1f v%d H%.1[1]fZ" fill="white" opacity=".75"/>`+"\n", x(first), y, x(last+1), rowHeight-3)
		}
		if to-from >= float64(letterWidth*(len(bar.Label)+1)) {
			fmt.Fprintf(&out, `<text x="%.1f" y="%d">%s</text>`+"\n", (from+to)/2, y+15, html.EscapeString(bar.Label))
		}
	}
	for row := range g.Rows {
		if due, ok := g.Due[row]; ok && due <= end {
			fmt.Fprintf(&out, `<path d="M%.1f %dl-5 -9h10z"><title>due at %d</title></path>`+"\n", x(due), row*rowHeight+9, due)
		}
	}
	fmt.Fprintf(&out, `<text x="%d" y="%d" text-anchor="start">%s</text>`+"\n", left, bottom+margin+8, html.EscapeString(g.Caption))
	return out.String() + "</svg>\n"
}
