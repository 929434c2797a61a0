package draw

import (
	"bytes"
	"cmp"
	"fmt"
	"html"
	"io"
	"math"
	"strconv"
	"strings"

	"github.com/rivo/uniseg"
)

// Every picture has the same frame, so that a sheet can lay them out.
const (
	frameWidth, frameHeight = 400, 450
	boardLeft, boardTop     = 20, 44
	boardWidth              = 360.0
)

// maxPictures is the most that one sheet holds.
const maxPictures = 1000

// ErrSheetFull reports more than maxPictures.
var ErrSheetFull = fmt.Errorf("a sheet or a booklet holds %d pictures, so the rest are left out", maxPictures)

// A Sheet collects what [Picture] returns into one SVG document.
type Sheet struct {
	pictures [][]byte
}

// Write takes whole pictures.
func (s *Sheet) Write(p []byte) (int, error) {
	for picture := range bytes.Lines(p) {
		if len(s.pictures) == maxPictures {
			return 0, ErrSheetFull
		}
		s.pictures = append(s.pictures, bytes.Clone(picture))
	}
	return len(p), nil
}

// Pictures returns the lines that were written.
func (s *Sheet) Pictures() [][]byte { return s.pictures }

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
		x, y+Baseline*size, size, anchor, attributes, html.EscapeString(Plain(text)))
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
	margin := Margin(s.Board)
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

// caption writes the text under a board, and returns the width that is left for the board.
// A variant's rules must all be there, so the board makes room for them.
func (c *canvas) caption(s Scene) float64 {
	const lineHeight, freeLines = 9.5, 4
	text := shorten(Plain(cmp.Or(s.Caption, VariantRules(s.Board), s.Board.Caption)), 1600)
	lines := wrap(text, 88)
	width, size := boardWidth-lineHeight*float64(max(0, len(lines)-freeLines)), 12.0
	if len(text) > 60 {
		size = 8.5
	}
	for i, line := range lines {
		c.text(frameWidth/2, boardTop+width+size+1+lineHeight*float64(i), size, "middle", `fill="#444"`, line)
	}
	return width
}

// wrap breaks a text into lines of up to a width, at a space if there is one.
func wrap(text string, width int) (lines []string) {
	line := ""
	for letters := uniseg.NewGraphemes(text); letters.Next(); {
		line += letters.Str()
		if uniseg.StringWidth(line) <= width {
			continue
		}
		cut := strings.LastIndex(line, " ")
		if cut <= 0 {
			cut = len(line) - len(letters.Str())
		}
		lines, line = append(lines, line[:cut]), strings.TrimLeft(line[cut:], " ")
	}
	return append(lines, line)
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

// grid paints a scene's figures.
func (c *canvas) grid(s Scene) {
	width := boardWidth / float64(s.Board.Size)
	for _, f := range Figures(s) {
		look := paint("fill", f.Fill)
		if f.Bold {
			look += ` font-weight="bold"`
		}
		if f.Stroke != "" {
			look += fmt.Sprintf(` %s stroke-width="%.3g" stroke-linecap="round" stroke-linejoin="round"`, paint("stroke", f.Stroke), f.Width)
		}
		if f.Dashed {
			look += fmt.Sprintf(` stroke-dasharray="%g %g"`, Dash, Gap)
		}
		if f.Path == "" {
			c.text(f.X*width, f.Y*width, f.Height*width, "middle", look, f.Text)
		} else {
			c.add(`<path transform="scale(%.6g)" d="%s" %s/>`, width, html.EscapeString(f.Path), look)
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
