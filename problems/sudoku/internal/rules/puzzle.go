// Package rules says what a Sudoku is: its grid, its clues, and what each kind of clue
// demands of the digits. It knows nothing of files, pictures or search.
//
// A [Rule] turns a [Clue] into parts, each a constraint on some cells. Models, hints and
// clashes are all made from those parts.
package rules

import (
	"errors"
	"fmt"
	"slices"

	"github.com/whittle/whittle/problems/internal/grid"
)

// The limits on a puzzle's size.
const (
	MinSize = 4
	MaxSize = 49
)

// A Puzzle is the data of a sudoku.Puzzle, where its fields are described. Pointers convert between the two.
type Puzzle struct {
	Name    string
	Size    int
	Givens  []int
	BoxRows int
	Regions []int
	Clues   []Clue
}

// Blank returns an empty grid with the usual boxes or, at a size that has none, only rows and columns.
func Blank(size int) *Puzzle {
	p := &Puzzle{Size: size, Givens: make([]int, size*size)}
	if rows, _ := p.Box(); rows == 0 {
		p.Regions = p.RowRegions()
	}
	return p
}

// CellName returns a name such as "row 1, column 3".
func (p *Puzzle) CellName(cell int) string { return grid.CellName(p.Size, cell) }

// Clone returns a copy that shares no memory with p.
func (p *Puzzle) Clone() *Puzzle {
	q := *p
	q.Givens, q.Regions = slices.Clone(p.Givens), slices.Clone(p.Regions)
	q.Clues = slices.Clone(p.Clues)
	for i, c := range q.Clues {
		q.Clues[i].Cells, q.Clues[i].Values = slices.Clone(c.Cells), slices.Clone(c.Values)
	}
	return &q
}

// Validate reports the first way in which p is malformed.
func (p *Puzzle) Validate() error {
	if p == nil {
		return errors.New("the puzzle is nil")
	}
	if err := grid.CheckSize(p.Size, MinSize, MaxSize); err != nil {
		return err
	}
	if len(p.Givens) != p.Size*p.Size {
		return fmt.Errorf("the grid has %d cells, not %d", len(p.Givens), p.Size*p.Size)
	}
	for cell, digit := range p.Givens {
		if digit < 0 || digit > p.Size {
			return fmt.Errorf("%s holds %d, but the digits are 1 to %d", p.CellName(cell), digit, p.Size)
		}
	}
	if err := p.validateRegions(); err != nil {
		return err
	}
	return p.validateClues()
}

func (p *Puzzle) validateRegions() error {
	if len(p.Regions) == 0 {
		switch rows, _ := p.Box(); {
		case rows > 0:
			return nil
		case p.BoxRows != 0:
			return fmt.Errorf("a grid of size %d cannot have boxes %d high", p.Size, p.BoxRows)
		}
		return fmt.Errorf("a grid of size %d has no boxes, so it needs jigsaw regions", p.Size)
	}
	sizes, err := grid.RegionSizes(p.Size, p.Regions)
	if err != nil {
		return err
	}
	for region, cells := range sizes {
		if cells != p.Size {
			return fmt.Errorf("region %d has %d cells, not %d", region+1, cells, p.Size)
		}
	}
	return nil
}
