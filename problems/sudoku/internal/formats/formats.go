package formats

import (
	"strings"

	"github.com/whittle/whittle/problems/internal/scan"
	"github.com/whittle/whittle/problems/sudoku/internal/rules"
)

// A format is a program's way to save puzzles, known by the signature of its first line.
// It reports false, having read nothing, for a line without that signature.
// It may take further lines from the reader, and hands each puzzle to [reader.deliver].
type format func(rd *reader, line scan.Line) bool

// formats are tried in order, before a line is taken for a comment, JSON or cells.
var formats = []format{
	(*reader).link,
	(*reader).iss,
	(*reader).xml,
	(*reader).sadman,
	(*reader).hodoku,
	oneLine(sumoCue),
	oneLine(puzzLink),
	oneLine(tatham),
	(*reader).letterMap,
	(*reader).pencilMarks,
	oneLine(sukaku),
}

// oneLine makes a format of a parser, which returns neither a puzzle nor an error for a line without its signature.
func oneLine(parse func(text string) (*rules.Puzzle, error)) format {
	return func(rd *reader, line scan.Line) bool {
		p, err := parse(line.Text)
		if p == nil && err == nil {
			return false
		}
		rd.deliver(line, p, err)
		return true
	}
}

// deliver passes on the puzzle that starts at a line, or the reason why it cannot be read.
// A "# title" above the puzzle comes before any name that it has of its own.
func (rd *reader) deliver(line scan.Line, p *rules.Puzzle, err error) {
	title := rd.Take()
	if err == nil {
		err = p.Validate()
	}
	if err != nil {
		rd.Fail(title, line.Number, err)
		return
	}
	if title != "" || p.Name == "" {
		p.Name = rd.Name(title, line.Number)
	}
	rd.keepWords(line)
	rd.hold(p, line.Number)
}

// notePlayed tells of the digits in a saved game that are not givens.
func (rd *reader) notePlayed(line scan.Line, digits int) {
	if digits > 0 {
		rd.Notef(line.Number, "left out %s placed in play; only the givens are read", scan.Count(digits, "digit"))
	}
}

// rowsFrom looks ahead for a grid of a form that its first row does not prove.
// It takes rows from first on, past frames and blank lines, until they are square or split
// gives a line another width. If they are not of that form, undo hands back all but first.
func (rd *reader) rowsFrom(first scan.Row, split func(text string) []string) (rows []scan.Row, undo func()) {
	const maxGap = 3
	var took []scan.Line
	rows = []scan.Row{first}
	for gap := 0; len(rows) < len(first.Cells) && gap <= maxGap; {
		line, ok := rd.Next()
		if !ok {
			break
		}
		cells := split(line.Text)
		isRow := len(cells) == len(first.Cells)
		if !isRow && strings.TrimSpace(line.Text) != "" && !scan.IsFrame(line.Text) {
			rd.Unread(line)
			break
		}
		took, gap = append(took, line), gap+1
		if isRow {
			rows, gap = append(rows, scan.Row{Line: line, Cells: cells}), 0
		}
	}
	return rows, func() { rd.Unread(took...) }
}
