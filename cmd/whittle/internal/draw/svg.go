package draw

import (
	"bytes"
	"cmp"
	"fmt"
	"html"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"charm.land/lipgloss/v2"

	"github.com/whittle/whittle/cmd/whittle/internal/problem"
)

// Every picture has the same frame, so that a sheet can lay them out.
const (
	frameWidth, frameHeight = 400, 450
	boardLeft, boardTop     = 20, 44
	boardWidth              = 360.0
)

// MaxPictures is the most that one sheet holds.
const MaxPictures = 1000

// ErrSheetFull reports more than [MaxPictures].
var ErrSheetFull = fmt.Errorf("an SVG sheet holds %d pictures, so the rest are left out", MaxPictures)

// A Sheet collects what [Picture] returns into one SVG document.
type Sheet struct {
	pictures [][]byte
}

// Write takes whole pictures.
func (s *Sheet) Write(p []byte) (int, error) {
	for picture := range bytes.Lines(p) {
		if len(s.pictures) == MaxPictures {
			return 0, ErrSheetFull
		}
		s.pictures = append(s.pictures, bytes.Clone(picture))
	}
	return len(p), nil
}

// Print writes the document, unless it is empty. Up to six pictures fit an A4
// or letter page.
func (s *Sheet) Print(w io.Writer) error {
	if len(s.pictures) == 0 {
		return nil
	}
	columns := min(len(s.pictures), 2)
	rows := (len(s.pictures) + columns - 1) / columns
	var c canvas
	c.open(columns*frameWidth, rows*frameHeight, 0.7)
	for i, picture := range s.pictures {
		c.add(`<g transform="translate(%d %d)">%s</g>`+"\n", i%columns*frameWidth, i/columns*frameHeight, bytes.TrimSpace(picture))
	}
	c.add("</svg>\n")
	_, err := c.WriteTo(w)
	return err
}

type canvas struct{ bytes.Buffer }

func (c *canvas) add(format string, args ...any) { fmt.Fprintf(c, format, args...) }

func (c *canvas) open(width, height int, scale float64) {
	c.add(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %d %d" width="%.0f" height="%.0f" font-family="Helvetica, Arial, sans-serif">`+"\n",
		width, height, float64(width)*scale, float64(height)*scale)
	c.add(`<rect width="100%%" height="100%%" fill="white"/>` + "\n")
}

// text writes a line whose middle is at height y.
func (c *canvas) text(x, y, size float64, anchor, attributes, text string) {
	c.add(`<text x="%.1f" y="%.1f" font-size="%.1f" text-anchor="%s" %s>%s</text>`,
		x, y+0.35*size, size, anchor, attributes, html.EscapeString(Plain(text)))
}

// shorten keeps both ends of a long text, since a name often ends in a line number.
func shorten(text string, limit int) string {
	runes := []rune(text)
	if len(runes) <= limit {
		return text
	}
	return string(runes[:limit/2-1]) + "…" + string(runes[len(runes)-limit/2:])
}

// Picture draws a scene as one line of SVG, for a [Sheet].
func Picture(s Scene) []byte {
	var c canvas
	c.add("<title>%s</title>", html.EscapeString(Plain(s.Title)))
	c.text(frameWidth/2, 24, 14, "middle", `font-weight="bold"`, shorten(s.Title, 48))
	width := c.caption(s)
	margin := marginOf(s.Board.Figures)
	margin *= width / max(1, float64(s.Board.Size)+2*margin)
	scale := (width - 2*margin) / boardWidth
	c.add(`<g transform="translate(%.4g %.4g) scale(%.4g)">`, (frameWidth-width)/2+margin, boardTop+margin, scale)
	if s.Board.Size == 0 {
		c.graph(s)
	} else {
		c.grid(s)
	}
	c.add("</g>\n")
	return c.Bytes()
}

// rulesText states a variant's rules, what its file had that the picture lacks, and the setter's own words.
func rulesText(b *problem.Board) string {
	sentences := slices.Clone(b.Sentences)
	if b.Unread != nil {
		sentences = append(sentences, "Not read: "+strings.Join(b.Unread, ", ")+".")
	}
	if words := strings.Fields(b.Remarks.Words); len(words) > 0 {
		sentences = slices.Concat(sentences, []string{"The setter writes:"}, words)
	}
	return strings.Join(sentences, " ")
}

// caption writes the text under a board, and returns the width that is left for the board.
// A variant's rules must all be there, so the board makes room for them.
func (c *canvas) caption(s Scene) float64 {
	const lineHeight, freeLines = 9.5, 4
	text := shorten(Plain(cmp.Or(s.Caption, rulesText(s.Board), s.Board.Caption)), 1600)
	lines := strings.Split(lipgloss.Wrap(text, 88, ""), "\n")
	width, size := boardWidth-lineHeight*float64(max(0, len(lines)-freeLines)), 12.0
	if len(text) > 60 {
		size = 8.5
	}
	for i, line := range lines {
		c.text(frameWidth/2, boardTop+width+size+1+lineHeight*float64(i), size, "middle", `fill="#444"`, line)
	}
	return width
}

var svgColours = []string{
	"#d0bcf0", "#ffc992", "#a8c8ff", "#b9e0a5", "#e2e2e2", "#ff9f8e", "#eef29a",
	"#cbc2ac", "#f3b6d4", "#a3dfdc", "#ffe9c2", "#8fcfa6", "#d5ecff", "#c9a3bd",
}

func svgColour(i int) string {
	if i < len(svgColours) {
		return svgColours[i]
	}
	// Steps of the golden angle keep hues apart however many there are.
	phase := func(shift float64) int { return int(205 + 45*math.Cos(float64(i)*2.39996+shift)) }
	return fmt.Sprintf("#%02x%02x%02x", phase(0), phase(2.094), phase(4.189))
}

// The marks, in a cell of width 100.
const (
	crownPath = "M24 66 17 32 36 48 50 22 64 48 83 32 76 66ZM24 70H76V78H24Z"
	starPath  = "M50 17 58 41 84 41 63 57 71 82 50 67 29 82 37 57 16 41 42 41Z"
	crossPath = "M38 38 62 62M62 38 38 62"
)

func (c *canvas) grid(s Scene) {
	b, cells := s.Board, s.cells()
	width := boardWidth / float64(b.Size)
	corner := func(i int) (x, y float64) { return float64(i%b.Size) * width, float64(i/b.Size) * width }
	for i := range cells {
		fill := ""
		switch {
		case b.Labels != nil && b.Labels[b.Regions[i]] == problem.NoRegion:
			continue
		case b.Labels != nil:
			fill = svgColour(b.Regions[i])
		case b.Regions == nil && (i/b.Size+i%b.Size)%2 == 1:
			fill = "#e0e0e0"
		default:
			continue
		}
		x, y := corner(i)
		c.add(`<rect x="%.2f" y="%.2f" width="%.2f" height="%.2f" fill="%s"/>`, x, y, width, width, fill)
	}
	c.figures(b.Figures, width, false)
	c.rules(b.Size, b.Regions, width)
	c.figures(b.Figures, width, true)
	for i, cell := range cells {
		x, y := corner(i)
		c.mark(s, cell, x, y, width)
		if s.Candidates != nil && !cell.filled {
			c.candidates(s.Candidates[i], b.Digits, x, y, width)
		}
	}
}

// rules draws thin lines between cells, and thick ones between regions.
func (c *canvas) rules(size int, regions []int, width float64) {
	var thin, thick strings.Builder
	for i := 1; i < size; i++ {
		fmt.Fprintf(&thin, "M%.2f 0V%gM0 %.2[1]fH%[2]g", float64(i)*width, boardWidth)
	}
	for i, region := range regions {
		x, y := float64(i%size)*width, float64(i/size)*width
		if i%size > 0 && regions[i-1] != region {
			fmt.Fprintf(&thick, "M%.2f %.2fv%.2f", x, y, width)
		}
		if i >= size && regions[i-size] != region {
			fmt.Fprintf(&thick, "M%.2f %.2fh%.2f", x, y, width)
		}
	}
	c.add(`<path d="%s" fill="none" stroke="#777" stroke-width="%.2f"/>`, &thin, min(0.6, width/30))
	c.add(`<path d="%sM0 0H%[2]gV%[2]gH0Z" fill="none" stroke="black" stroke-width="%.2f" stroke-linecap="square"/>`,
		&thick, boardWidth, min(2.2, width/8))
}

func (c *canvas) mark(s Scene, cell cell, x, y, width float64) {
	shape := func(path, attributes string) {
		c.add(`<path transform="translate(%.2f %.2f) scale(%.4f)" d="%s" %s/>`, x, y, width/100, path, attributes)
	}
	switch {
	case cell.focus:
		shape("M8 8H92V92H8Z", `fill="none" stroke="#d11a2a" stroke-width="6"`)
	case cell.because:
		shape("M8 8H92V92H8Z", `fill="#ffd84d" fill-opacity="0.35" stroke="#b58900" stroke-width="2.5"`)
	}
	look := `fill="#1a4fb4"`
	if cell.clue {
		look = `fill="black" font-weight="bold"`
	}
	switch {
	case cell.filled && s.Board.Digits > 0:
		c.text(x+width/2, y+width/2, width*0.56, "middle", look, strconv.Itoa(cell.value))
	case cell.filled && s.Board.Stars > 1:
		shape(starPath, look)
	case cell.filled:
		shape(crownPath, look)
	case cell.crossed:
		shape(crossPath, `stroke="#444" stroke-width="5"`)
	}
}
