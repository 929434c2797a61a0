// Package formats reads Sudoku as people and programs save it, and writes Whittle's own forms.
// A format with a signature has a reader in the table of formats.go; the rest is read as a matrix.
package formats

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"strings"

	"github.com/whittle/whittle/problems"
	"github.com/whittle/whittle/problems/internal/scan"
	"github.com/whittle/whittle/problems/sudoku/internal/rules"
)

// Read streams the valid puzzles in r, and an error for each bad one.
func Read(r io.Reader, opts problems.ReadOptions) iter.Seq2[*rules.Puzzle, error] {
	return scan.Read(r, opts, "Sudoku", func(in *scan.Input, emit func(*rules.Puzzle)) {
		rd := &reader{send: emit}
		rd.sendHeld = rd.release
		rd.Stacker = scan.Stacker{
			Input: in, MaxSize: rules.MaxSize,
			Grid: rd.grid, Broken: rd.broken, Paragraph: rd.paragraph, JSON: rd.json,
		}
		for line := range in.Lines() {
			rd.line(line)
			if !rd.paired && rd.CaughtUp() && rd.Idle() {
				rd.Release()
			}
		}
		rd.End()
	})
}

type reader struct {
	scan.Stacker
	pairing
	send      func(*rules.Puzzle)
	sendHeld  func() // release, bound once
	sectioned bool   // the file has had a "[Puzzle]"
}

// emit passes on a valid puzzle that needs no region map.
func (rd *reader) emit(p *rules.Puzzle) {
	rd.Release()
	rd.send(p)
}

func (rd *reader) line(line scan.Line) {
	if rd.classic(line, line.Text) {
		return
	}
	for _, read := range formats {
		if read(rd, line) {
			return
		}
	}
	if rd.Common(line) {
		return
	}
	text := scan.Clean(line.Text)
	if rd.killer(line, text) || rd.record(line, text) {
		return
	}
	switch row, kind := splitRow(line, text); {
	case kind == frame:
	case kind == prose:
		rd.Text(line.Text)
		if isMostlyCells(text) && !scan.StartsWithDate(text) {
			rd.Notef(line.Number, "skipped %.40q, which is neither a row nor a whole puzzle", line.Text)
		}
	case len(row.Cells) > rules.MaxSize && !row.Filler:
		row.Title = rd.Take()
		rd.whole(row)
	default:
		rd.Add(row)
	}
}

// classic reads 81 digits and dots, the form that large collections have,
// without splitting them into cells. It reports whether text was that.
func (rd *reader) classic(line scan.Line, text string) bool {
	const size = 9
	if len(text) != size*size || isMapWord(text) {
		return false
	}
	read := new(struct { // one allocation for both
		rules.Puzzle
		givens [size * size]int
	})
	for i := range read.givens {
		if digit := text[i] - '0'; digit <= size {
			read.givens[i] = int(digit)
		} else if text[i] != '.' {
			return false
		}
	}
	read.Name, read.Size, read.Givens = rd.Name(rd.Take(), line.Number), size, read.givens[:]
	rd.plain(&read.Puzzle, line.Number)
	return true
}

// whole reads a row that holds all of a puzzle's cells.
func (rd *reader) whole(row scan.Row) {
	rd.EndShort()
	if scan.Root(len(row.Cells)) == 0 {
		rd.Fail(row.Title, row.Number, errLineLength(len(row.Cells)))
		return
	}
	rd.Square(scan.Fold(row))
}

func errLineLength(cells int) error {
	return fmt.Errorf("the line has %s, but a puzzle on one line has a square number of them, such as 81", scan.Count(cells, "cell"))
}

func (rd *reader) grid(rows []scan.Row) {
	if isRegionMap(cellsOf(rows)) {
		rd.regionMap(rows)
	} else if p, err := rd.givens(rows); err != nil {
		rd.Fail(p.Name, rows[0].Number, err)
	} else {
		rd.plain(p, rows[0].Number)
	}
}

// givens names the puzzle even if it fails.
func (rd *reader) givens(rows []scan.Row) (*rules.Puzzle, error) {
	digits, err := rd.digits(rows)
	return &rules.Puzzle{Name: rd.Name(rows[0].Title, rows[0].Number), Size: len(rows), BoxRows: framedBoxRows(rows), Givens: digits}, err
}

func (rd *reader) broken(rows []scan.Row, err error) {
	if cells := len(rows[0].Cells); len(rows) == 1 && cells == 9 {
		err = errors.New("a row of 9 cells stands alone")
	} else if len(rows) == 1 && scan.Root(cells) == 0 {
		err = errLineLength(cells)
	}
	rd.Fail(rows[0].Title, rows[0].Number, err)
}

// framedBoxRows returns the height of the boxes if the frame draws other ones
// than usual, such as 3×2 at size 6, and otherwise 0.
func framedBoxRows(rows []scan.Row) int {
	size := len(rows)
	across := 0 // as many boxes lie side by side as each has rows
	for _, row := range rows {
		parts := strings.FieldsFunc(strings.TrimSpace(scan.Clean(row.Text)), func(r rune) bool { return r == '|' })
		if differs := across != 0 && len(parts) != across; differs || len(parts) < 2 {
			return 0
		}
		across = len(parts)
	}
	if across >= size || size%across != 0 || across == rules.SquarestDivisor(size) {
		return 0
	}
	return across
}
