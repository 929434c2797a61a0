package draw

import (
	"math"
	"unicode/utf8"

	"github.com/whittle/whittle/cmd/whittle/internal/draw/lattice"
)

// Graphs as SVG.

// graph sets the vertices round a circle.
func (c *canvas) graph(s Scene) {
	if s.Board.Domains != nil {
		c.constraintGraph(s)
		return
	}
	n := float64(s.Board.Vertices)
	radius := min(14, 0.45*math.Pi*(boardWidth-28)/n)
	at := func(vertex int) (x, y float64) {
		sin, cos := math.Sincos(2 * math.Pi * float64(vertex) / n)
		return boardWidth/2 + (boardWidth/2-radius)*sin, boardWidth/2 - (boardWidth/2-radius)*cos
	}
	c.edges(s.Board.Links(), at, radius/14)
	for vertex, cell := range s.Cells() {
		x, y := at(vertex)
		fill := "white"
		if cell.Filled {
			fill = svgColour(cell.Value - 1)
		}
		c.add(`<circle cx="%.1f" cy="%.1f" r="%.2f" fill="%s" stroke="black" stroke-width="%.2f"/>`, x, y, radius, fill, radius/14)
		c.fitted(x, y, radius*0.9, radius*1.8, "", s.Board.VertexName(vertex))
	}
}

// fitted writes a centred line, small enough for the width.
func (c *canvas) fitted(x, y, size, width float64, attributes, text string) {
	text = shorten(text, 24)
	c.text(x, y, min(size, width/0.6/float64(max(1, utf8.RuneCountInString(text)))), "middle", attributes, text)
}

// constraintGraph draws each variable as a card with its value, and each hub as a label.
func (c *canvas) constraintGraph(s Scene) {
	b, links := s.Board, s.Board.Links()
	spots := lattice.Arrange(b.Vertices+len(b.Hubs), links)
	var far lattice.Spot
	for _, spot := range spots {
		far = lattice.Spot{max(far[0], spot[0]), max(far[1], spot[1])}
	}
	pitch := boardWidth / max(3, far[0]+1, far[1]+1)
	at := func(i int) (x, y float64) {
		return boardWidth/2 + (spots[i][0]-far[0]/2)*pitch, boardWidth/2 + (spots[i][1]-far[1]/2)*pitch
	}
	c.edges(links, at, 1)
	box := func(i int, width, height float64, look string) (x, y float64) {
		x, y = at(i)
		c.add(`<rect x="%.1f" y="%.1f" width="%.1f" height="%.1f" rx="%.1f" %s/>`, x-width/2, y-height/2, width, height, pitch/15, look)
		return x, y
	}
	for i, hub := range b.Hubs {
		x, y := box(b.Vertices+i, 0.5*pitch, 0.22*pitch, `fill="#e2e2e2"`)
		c.fitted(x, y, 0.14*pitch, 0.46*pitch, "", hub.Brief())
	}
	for i, cell := range s.Cells() {
		look := `fill="white" stroke="black"`
		if cell.Focus {
			look = `fill="white" stroke="#d11a2a" stroke-width="2.5"`
		}
		x, y := box(i, 0.7*pitch, 0.5*pitch, look)
		c.fitted(x, y-0.11*pitch, 0.18*pitch, 0.64*pitch, `font-weight="bold"`, b.Names[i])
		if cell.Filled {
			c.fitted(x, y+0.11*pitch, 0.18*pitch, 0.64*pitch, `fill="#1a4fb4"`, b.Label(i, cell.Value))
		}
	}
}

func (c *canvas) edges(links [][2]int, at func(int) (x, y float64), width float64) {
	c.add(`<path fill="none" stroke="#888" stroke-width="%.2f" d="`, width)
	for _, ends := range links {
		x1, y1 := at(ends[0])
		x2, y2 := at(ends[1])
		c.add("M%.1f %.1fL%.1f %.1f", x1, y1, x2, y2)
	}
	c.add(`"/>`)
}
