// Package rules says what a Sudoku is: its grid, its clues, and what each kind of clue
// demands of the digits. It knows nothing of files, pictures or search.
//
// A [Rule] turns a [Clue] into parts, each a constraint on some cells. Models, hints and
// clashes are all made from those parts.
package rules

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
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
	Remarks Remarks
}

// MaxWords limits the bytes of the setter's rules.
const MaxWords = 100_000

// Remarks are a sudoku.Remarks, as a [Clue] is a sudoku.Clue.
type Remarks = struct {
	Words      string                     `json:"words,omitempty"`
	Extras     map[string]json.RawMessage `json:"extras,omitempty"`
	Solution   []int                      `json:"solution,omitempty"`
	Decoration bool                       `json:"decoration,omitempty"`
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
	q.Clues, q.Remarks.Solution, q.Remarks.Extras = slices.Clone(p.Clues), slices.Clone(p.Remarks.Solution), maps.Clone(p.Remarks.Extras)
	for key, value := range q.Remarks.Extras {
		q.Remarks.Extras[key] = slices.Clone(value)
	}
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
	if solution := p.Remarks.Solution; len(solution) > 0 && !p.IsFull(solution) {
		return fmt.Errorf("the solution must have a digit from 1 to %d for each of %d cells", p.Size, len(p.Givens))
	}
	if len(p.Remarks.Words) > MaxWords {
		return fmt.Errorf("the rules in words are longer than the limit of %d bytes", MaxWords)
	}
	for key, value := range p.Remarks.Extras {
		if !json.Valid(value) {
			return fmt.Errorf("the extra %.40q is not JSON", key)
		}
	}
	return p.validateClues()
}

// IsFull reports whether there is a digit for each cell.
func (p *Puzzle) IsFull(digits []int) bool {
	return len(digits) == p.Size*p.Size && slices.Min(digits) >= 1 && slices.Max(digits) <= p.Size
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
