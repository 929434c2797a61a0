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
	return scan.Read(r, opts, "Sudoku", func(in *scan.Input, send scan.Send[rules.Puzzle]) {
		rd := &reader{send: send}
		rd.sendHeld = rd.release
		rd.Stacker = scan.Stacker{Input: in, Alphabet: digitCells, Grid: rd.grid, Paragraph: rd.paragraph, JSON: rd.json, RuleNamed: ruleNamed}
		rd.ReadAll(rd.line)
	})
}

type reader struct {
	scan.Stacker
	pairing
	send      scan.Send[rules.Puzzle]
	sendHeld  func()        // release, bound once
	complete  *rules.Puzzle // the last whose JSON states its rules, so that its title is only a name
	sectioned bool          // the file has had a "[Puzzle]"
}

func (rd *reader) line(line scan.Line) {
	if rd.classic(line, line.Text) {
		return
	}
	if cells, comment := scan.CutComment(line.Text); rd.classic(line, cells) {
		rd.Beside(scan.Line{Number: line.Number, Text: comment})
		return
	}
	for _, read := range formats {
		if read(rd, line) {
			return
		}
	}
	if rd.Common(line) || oneLine(killer)(rd, line) {
		return
	}
	if text := scan.Clean(line.Text); !rd.record(line, text) {
		rd.Cells(line, text)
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
	highest := uint(0)
	for i := range read.givens { // with no branch, which would be a toss-up
		digit := uint(text[i]) - '0'
		if text[i] == '.' {
			digit = 0
		}
		read.givens[i], highest = int(digit), max(highest, digit)
	}
	if highest > size {
		return false
	}
	read.Name, read.Size, read.Givens = rd.Name(rd.Take(), line.Number), size, read.givens[:]
	rd.plain(&read.Puzzle, line.Number)
	return true
}

// whole reads a row that holds all of a puzzle's cells.
func (rd *reader) whole(row scan.Row) {
	rd.EndShort()
	rd.Square(scan.Fold(row))
}

func (rd *reader) grid(rows []scan.Row, err error) {
	first := rows[0]
	switch cells := len(first.Cells); {
	case err == nil && isRegionMap(scan.CellsOf(rows)):
		rd.regionMap(rows)
		return
	case err == nil || len(rows) > 1:
	case cells == 9:
		err = errors.New("a row of 9 cells stands alone")
	case scan.Root(cells) == 0:
		err = fmt.Errorf("the line has %s, but a puzzle on one line has a square number of them, such as 81", scan.Count(cells, "cell"))
	}
	var p *rules.Puzzle
	if err == nil {
		p, err = rd.givens(rows)
	}
	if err != nil {
		rd.Fail(first.Title, first.Number, err)
		return
	}
	rd.plain(p, first.Number)
}

// givens names the puzzle even if it fails.
func (rd *reader) givens(rows []scan.Row) (*rules.Puzzle, error) {
	digits, err := rd.digits(rows)
	return &rules.Puzzle{Name: rd.Name(rows[0].Title, rows[0].Number), Size: len(rows), BoxRows: framedBoxRows(rows), Givens: digits}, err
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
