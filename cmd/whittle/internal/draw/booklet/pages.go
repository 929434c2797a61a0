package booklet

import (
	"encoding/json"
	"fmt"
	"io"
	"strconv"

	"github.com/whittle/whittle/cmd/whittle/internal/draw"
)

// A Paper is a size of page.
type Paper string

// The papers, as the PDF library names them.
const (
	A4     Paper = "a4"
	Letter Paper = "letter"
)

// Lengths are in points.
const (
	pageMargin = 44.0
	gutter     = 20.0 // between puzzles
	padding    = 5.0  // above and below a grid
	rulesSize  = 8.5
	lineHeight = 10.5
)

// A slot is a share of a page.
type slot struct{ across, down int }

// A section gives each grid the first of its slots that leaves the cells wide enough, or else the last.
type section struct {
	heading   string
	slots     []slot
	minCell   float64
	titleSize float64
}

func puzzlePages() section {
	return section{heading: "Puzzles", slots: []slot{{2, 2}, {1, 2}, {1, 1}}, minCell: 20, titleSize: 11}
}

func solutionPages() section {
	return section{heading: "Solutions", slots: []slot{{3, 4}, {2, 2}, {1, 1}}, minCell: 11, titleSize: rulesSize}
}

// Print writes a booklet of what [Picture] returned, unless that is nothing. It returns the
// characters that the font lacks, each of which is shown as a question mark in a diamond.
func Print(w io.Writer, pictures [][]byte, paper Paper) (lacking []rune, err error) {
	if len(pictures) == 0 {
		return nil, nil
	}
	d, err := newDocument(paper)
	if err != nil {
		return nil, err
	}
	front := pager{document: d, section: puzzlePages()}
	back := pager{document: d, section: solutionPages()}
	if len(pictures) == 1 {
		front.slots = []slot{{1, 1}}
	}
	puzzles := make([]puzzle, len(pictures))
	for i, picture := range pictures {
		p := &puzzles[i]
		if err := json.Unmarshal(picture, p); err != nil {
			return nil, err
		}
		p.Title, p.Rules = d.printable(fmt.Sprintf("%d. %s", i+1, p.Title)), d.printable(p.Rules)
		front.place(*p, p.Unsolved)
	}
	for _, p := range puzzles {
		if p.Solved != nil {
			p.Grade, p.Rules = "", ""
			back.place(p, p.Solved)
		}
	}
	return d.lacking, d.pdf.Output(w)
}

// A pager fills the pages of a section, row by row.
type pager struct {
	*document
	section
	row    slot    // of the row in hand; zero before the first
	taken  int     // of its slots
	top    float64 // of that row
	bottom float64 // and where the next would start
}

// size returns a slot's width and height.
func (p *pager) size(s slot) (width, height float64) {
	width, height = p.pdf.GetPageSize()
	return (width-2*pageMargin+gutter)/float64(s.across) - gutter, (height-2*pageMargin+gutter)/float64(s.down) - gutter
}

// A block is a puzzle, fitted to a slot.
type block struct {
	slot
	title, rules []string // in lines
	side         float64  // of the grid and its margin
}

func (p *pager) fit(z puzzle) (b block) {
	const maxTitleLines = 2
	for _, s := range p.slots {
		width, height := p.size(s)
		titleWidth := width
		if z.Grade != "" {
			titleWidth -= p.width(z.Grade, rulesSize, false) + 2*padding
		}
		b = block{slot: s, title: p.wrap(z.Title, titleWidth, p.titleSize, true), rules: p.wrap(z.Rules, width, rulesSize, false)}
		if len(b.title) > maxTitleLines { // a file's name ends in what tells it from the others
			b.title = []string{b.title[0], "…" + b.title[len(b.title)-1]}
		}
		b.side = min(width, height-p.titleHeight(len(b.title))-2*padding-lineHeight*float64(len(b.rules)))
		if b.side >= p.minCell*z.span() {
			return b
		}
	}
	// Rules that would crowd the grid off a whole page run on to the next.
	width, _ := p.size(b.slot)
	b.side = min(width, max(b.side, p.minCell*z.span()))
	return b
}

func (p *pager) titleHeight(lines int) float64 { return 1.2 * p.titleSize * float64(lines) }

// span returns the width of the grid and its margin, in cells.
func (z puzzle) span() float64 { return float64(z.Size) + 2*z.Margin }

// place sets a puzzle in the next slot.
func (p *pager) place(z puzzle, figures []draw.Figure) {
	b := p.fit(z)
	width, _ := p.size(b.slot)
	x, y := p.take(b.slot)
	p.text(x+width-p.width(z.Grade, rulesSize, false), y+p.titleSize, rulesSize, false, z.Grade)
	for i, line := range b.title {
		p.text(x, y+p.titleHeight(i)+p.titleSize, p.titleSize, true, line)
	}
	y += p.titleHeight(len(b.title)) + padding
	cell := b.side / z.span()
	p.paint(figures, complex(x+(width-b.side)/2+z.Margin*cell, y+z.Margin*cell), cell)
	y += b.side + padding
	for _, line := range b.rules {
		if p.isOffPage(y + lineHeight) {
			p.turnPage()
			y = pageMargin
		}
		y += lineHeight
		p.text(x, y, rulesSize, false, line)
	}
	p.bottom = max(p.bottom, y+gutter)
}

// take returns the corner of the next slot of a size.
func (p *pager) take(s slot) (x, y float64) {
	width, height := p.size(s)
	if s != p.row || p.taken == s.across {
		if p.row == (slot{}) || p.isOffPage(p.bottom+height) {
			p.turnPage()
		}
		p.row, p.taken, p.top = s, 0, p.bottom
		p.bottom += height + gutter
	}
	p.taken++
	return pageMargin + float64(p.taken-1)*(width+gutter), p.top
}

func (p *pager) isOffPage(y float64) bool {
	const rounding = 0.01
	_, height := p.pdf.GetPageSize()
	return y > height-pageMargin+rounding
}

func (p *pager) turnPage() {
	p.pdf.AddPage()
	p.bottom = pageMargin
	width, height := p.pdf.GetPageSize()
	footer := p.heading + " · " + strconv.Itoa(p.pdf.PageNo())
	p.text((width-p.width(footer, rulesSize, false))/2, height-pageMargin/2, rulesSize, false, footer)
}
