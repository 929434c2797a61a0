package sudoku

import (
	"io"
	"iter"

	"github.com/whittle/whittle/problems"
	"github.com/whittle/whittle/problems/internal/scan"
	"github.com/whittle/whittle/problems/sudoku/internal/formats"
	"github.com/whittle/whittle/problems/sudoku/internal/formats/fpuzzles"
	"github.com/whittle/whittle/problems/sudoku/internal/rules"
)

// Read streams the puzzles in r. Each is valid and the caller's to keep.
// A bad one yields a [*problems.ReadError], and reading goes on. A setter's puzzle may have
// parts that were not read: see [Puzzle.Settle].
//
// A puzzle may be one line or rows, with or without a frame; a column of a
// table; a grid from a spreadsheet; JSON; pencil marks; a jigsaw's givens and
// regions; or what one of several programs saves. docs/formats.md has the rules.
func Read(r io.Reader, opts problems.ReadOptions) iter.Seq2[*Puzzle, error] {
	return func(yield func(*Puzzle, error) bool) {
		formats.Read(r, opts)(func(p *rules.Puzzle, err error) bool { return yield((*Puzzle)(p), err) })
	}
}

// Write writes the plain form, which [Read] reads back: a "# name" line if
// there is a name, the rows, and a blank line. A variant has one line of JSON
// in place of the rows.
func Write(w io.Writer, p *Puzzle) error { return formats.Write(w, p.data()) }

// Rows draws the givens or an answer, with "." for a blank, and spaces between
// the numbers above 9×9. It returns nil unless each cell has a digit or a 0.
func (p *Puzzle) Rows(digits []int) []string { return formats.Rows(p.data(), digits) }

// Line returns the puzzle, less its name, as one line that [Read] reads back:
// the cells of a classic one, and JSON for a variant.
func (p *Puzzle) Line() string { return formats.Line(p.data()) }

// MarshalJSON returns the object that [Read] reads, in which rows, columns and regions count from 1.
func (p *Puzzle) MarshalJSON() ([]byte, error) { return formats.JSON(p.data()) }

// UnmarshalJSON reads one puzzle, as [Read] does.
func (p *Puzzle) UnmarshalJSON(data []byte) error { return scan.Unmarshal(data, p, Read) }

// Link returns an f-puzzles link that holds the puzzle, and that [Read] reads back. If f-puzzles
// lacks one of the rules, the error names it.
func (p *Puzzle) Link() (string, error) { return fpuzzles.Link(p.data()) }
