package booklet

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"codeberg.org/go-pdf/fpdf"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/text/unicode/norm"

	"github.com/whittle/whittle/cmd/whittle/internal/draw"
)

// A document paints text and figures. Its first error comes back when it is written.
type document struct {
	pdf     *fpdf.Fpdf
	font    *sfnt.Font
	lacking []rune
}

const fontFamily = "Go"

func newDocument(paper Paper) (*document, error) {
	pdf := fpdf.New("portrait", "pt", string(paper), "")
	pdf.SetCreator("Whittle", false)
	pdf.SetCellMargin(0)
	pdf.SetLineCapStyle("round")
	pdf.SetLineJoinStyle("round")
	pdf.AddUTF8FontFromBytes(fontFamily, "", goregular.TTF)
	pdf.AddUTF8FontFromBytes(fontFamily, "B", gobold.TTF)
	if pdf.Err() {
		return nil, pdf.Error()
	}
	font, err := sfnt.Parse(goregular.TTF)
	return &document{pdf: pdf, font: font}, err
}

// printable replaces the characters that the font lacks, and keeps a list of them.
func (d *document) printable(text string) string {
	var scratch sfnt.Buffer
	return strings.Map(func(r rune) rune {
		if glyph, err := d.font.GlyphIndex(&scratch, r); err == nil && glyph != 0 {
			return r
		}
		if i, listed := slices.BinarySearch(d.lacking, r); !listed {
			d.lacking = slices.Insert(d.lacking, i, r)
		}
		return unicode.ReplacementChar
	}, norm.NFC.String(draw.Plain(strings.TrimSpace(text))))
}

func (d *document) useFont(size float64, bold bool) {
	style := ""
	if bold {
		style = "B"
	}
	d.pdf.SetFont(fontFamily, style, size)
}

func (d *document) width(text string, size float64, bold bool) float64 {
	d.useFont(size, bold)
	return d.pdf.GetStringWidth(text)
}

func (d *document) wrap(text string, width, size float64, bold bool) []string {
	d.useFont(size, bold)
	return d.pdf.SplitText(text, width)
}

// text writes a line in black, from the left end of its baseline.
func (d *document) text(x, y, size float64, bold bool, text string) {
	d.useFont(size, bold)
	d.useColour("black", d.pdf.SetTextColor)
	d.pdf.Text(x, y, text)
}

// paint draws a grid's figures from its top left corner.
func (d *document) paint(figures []draw.Figure, corner point, cell float64) {
	onPage := func(p point) point { return corner + p*complex(cell, 0) }
	for _, f := range figures {
		if f.Path == "" {
			at, size := onPage(complex(f.X, f.Y)), f.Height*cell
			d.useColour(f.Fill, d.pdf.SetTextColor)
			d.pdf.Text(real(at)-d.width(f.Text, size, f.Bold)/2, imag(at)+draw.Baseline*size, f.Text)
			continue
		}
		// The library has one opacity for both, so a fill and a stroke are painted in turn.
		if f.Fill != "" {
			d.useColour(f.Fill, d.pdf.SetFillColor)
			d.pdf.SetError(trace(d.pdf, f.Path, onPage))
			d.pdf.DrawPath("F")
		}
		if f.Stroke != "" {
			var dashes []float64
			if f.Dashed {
				dashes = []float64{draw.Dash * cell, draw.Gap * cell}
			}
			d.useColour(f.Stroke, d.pdf.SetDrawColor)
			d.pdf.SetLineWidth(f.Width * cell)
			d.pdf.SetDashPattern(dashes, 0)
			d.pdf.SetError(trace(d.pdf, f.Path, onPage))
			d.pdf.DrawPath("D")
		}
	}
}

// useColour sets the opacity of a figure's colour, and hands on the rest.
func (d *document) useColour(colour string, set func(r, g, b int)) {
	switch colour {
	case "black", "currentColor":
		colour = "#000000"
	case "white":
		colour = "#ffffff"
	}
	digits := strings.TrimPrefix(colour, "#")
	if len(digits) == len("rrggbb") {
		digits += "ff"
	}
	rgba, err := strconv.ParseUint(digits, 16, 32)
	if err != nil || len(digits) != len("rrggbbaa") {
		d.pdf.SetError(fmt.Errorf("cannot print the colour %q", colour))
	}
	set(int(rgba>>24), int(rgba>>16&0xff), int(rgba>>8&0xff))
	d.pdf.SetAlpha(float64(rgba&0xff)/0xff, "Normal")
}
