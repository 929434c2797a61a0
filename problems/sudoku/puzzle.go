// Package sudoku reads, writes and models Sudoku from 4×4 to 49×49, with
// rectangular boxes, jigsaw regions and the [Clue] values of killers and
// other variants in any combination. [Register] adds a rule
// of your own.
//
// [Read] streams the puzzles of a file. [NewModel] states a puzzle's layout as
// a constraint model, and the givens become assumptions, so one compiled
// solver serves a whole batch.
//
// A cell is the number row*Size + column, counted from 0.
package sudoku

import (
	"github.com/whittle/whittle/problems"
	"github.com/whittle/whittle/problems/sudoku/internal/rules"
)

// The limits on a puzzle's size.
const (
	MinSize = rules.MinSize
	MaxSize = rules.MaxSize
)

// A Puzzle is a layout and its givens. Size and Givens are enough for a classic one.
type Puzzle struct {
	Name string
	// Size is the number of rows, of columns and of digits.
	Size int
	// Givens has each cell's digit, from 1 to Size, or 0 for a blank.
	Givens []int
	// BoxRows is the height of a box. With 0 the boxes are as square as can
	// be, and no taller than wide: 2×3 at size 6, 3×4 at size 12.
	BoxRows int
	// Regions, if not empty, has each cell's jigsaw region, from 0 to Size-1.
	// They replace the boxes.
	Regions []int
	// Clues has the cages, lines, dots and rules of the whole grid.
	Clues []Clue
	// Remarks has what else its file held. Some of that may be rules: see [Puzzle.Settle].
	Remarks Remarks
}

func (p *Puzzle) data() *rules.Puzzle { return (*rules.Puzzle)(p) }

// Box returns the height and width of a box. Both are 0 if there are no boxes:
// the puzzle has jigsaw regions, or its size cannot be divided so.
func (p *Puzzle) Box() (rows, cols int) { return p.data().Box() }

// CellName returns a name such as "row 1, column 3".
func (p *Puzzle) CellName(cell int) string { return p.data().CellName(cell) }

// Clone returns a copy that shares no memory with p.
func (p *Puzzle) Clone() *Puzzle { return (*Puzzle)(p.data().Clone()) }

// Validate reports the first way in which p is malformed. Givens that clash are
// not malformed: that is a puzzle with no solution. For a malformed puzzle,
// methods that have no error to return give nothing.
func (p *Puzzle) Validate() error { return p.data().Validate() }

// Units lists the groups that hold every digit once: the rows, the columns,
// the boxes or regions, and then any diagonals, windows and extra regions.
func (p *Puzzle) Units() []problems.Unit {
	if p.Validate() != nil {
		return nil
	}
	clues, _ := p.data().State() // NewModel reports a faulty rule
	return p.data().Houses(clues)
}

// Pairs lists the two-cell groups that a rule of the whole grid keeps different,
// as anti-knight and anti-king do, each named for its rule. Cells that touch along
// a side are left out, since they share a row or a column.
func (p *Puzzle) Pairs() []problems.Unit {
	if p.Validate() != nil {
		return nil
	}
	clues, _ := p.data().State()
	return rules.Groups(clues, func(s *rules.StatedClue, pt rules.Part) bool {
		return pt.Differ && len(pt.Cells) == 2 && len(s.Cells) == 0
	})
}

// Sentences states the puzzle's rules for players, beyond those of every Sudoku, each once.
// It returns nil if [Puzzle.Validate] fails.
func (p *Puzzle) Sentences() []string { return p.data().Sentences() }
