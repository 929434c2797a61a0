// Package queens reads, writes and models the Queens puzzle on coloured
// regions: one queen in each row, column and region, and no two touching, even
// at a corner. Queens may share a long diagonal. With two or more in each, the
// puzzle is Star Battle.
//
// [Read] streams the boards of a file, and [NewModel] states one as a
// constraint model.
//
// A cell is the number row*Size + column, counted from 0.
package queens

import (
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/whittle/whittle/problems"
	"github.com/whittle/whittle/problems/internal/grid"
)

// The limits on a board's size.
const (
	MinSize = 1
	MaxSize = 100
)

// A Board is a puzzle and the game played on it so far. Only Size and Regions are needed.
type Board struct {
	Name string
	// Size is the number of rows, of columns and of regions.
	Size int
	// Regions has each cell's region, from 0 to Size-1. A region need not be connected.
	Regions []int
	// Labels, if not empty, has what each region is called. See [Board.Label].
	Labels []string
	// Stars is the number of queens in each row, column and region. 0 means 1.
	Stars int
	// Marks, if not empty, has each cell's mark in the game so far.
	Marks []Mark
}

// A Mark is what a player has put in a cell.
type Mark uint8

// The marks, written ".", "Q" and "x".
const (
	Empty Mark = iota
	Queen
	Cross // no queen goes here
)

// PerUnit returns the number of queens in each row, column and region.
func (b *Board) PerUnit() int { return max(b.Stars, 1) }

const defaultLabels = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"

// Label returns what a region is called. Without Labels that is A to Z and
// then a to z, or on a board too large for those its number from 1.
// It is empty if there is no such region.
func (b *Board) Label(region int) string {
	switch {
	case region < 0 || region >= b.Size:
		return ""
	case region < len(b.Labels):
		return b.Labels[region]
	case b.Size <= len(defaultLabels):
		return defaultLabels[region : region+1]
	}
	return strconv.Itoa(region + 1)
}

// CellName returns a name such as "row 1, column 3".
func (b *Board) CellName(cell int) string { return grid.CellName(b.Size, cell) }

// Units lists the groups that need [Board.PerUnit] queens each: the rows, the
// columns and then the regions.
func (b *Board) Units() []problems.Unit {
	if b.Validate() != nil {
		return nil
	}
	return append(grid.Lines(b.Size), grid.Regions(b.Size, b.Regions, b.Label)...)
}

// Clone returns a copy that shares no memory with b.
func (b *Board) Clone() *Board {
	c := *b
	c.Regions, c.Labels, c.Marks = slices.Clone(b.Regions), slices.Clone(b.Labels), slices.Clone(b.Marks)
	return &c
}

// Validate reports the first way in which b is malformed. Marks that break the
// rules are not malformed: that is a game with no solution. For a malformed
// board, methods that have no error to return give nothing.
func (b *Board) Validate() error {
	if b == nil {
		return errors.New("the board is nil")
	}
	if err := grid.CheckSize(b.Size, MinSize, MaxSize); err != nil {
		return err
	}
	if b.Stars < 0 || b.Stars > MaxSize {
		return fmt.Errorf("%d stars are outside the limits, 1 to %d", b.Stars, MaxSize)
	}
	if len(b.Labels) > 0 && len(b.Labels) != b.Size {
		return fmt.Errorf("there are %d labels for %d regions", len(b.Labels), b.Size)
	}
	for i, label := range b.Labels {
		if label == "" || slices.Contains(b.Labels[:i], label) {
			return fmt.Errorf("the label %.40q is empty or names two regions", label)
		}
	}
	sizes, err := grid.RegionSizes(b.Size, b.Regions)
	if err != nil {
		return err
	}
	if region := slices.Index(sizes, 0); region >= 0 {
		return fmt.Errorf("region %s has no cells", b.Label(region))
	}
	if len(b.Marks) > 0 && len(b.Marks) != len(b.Regions) {
		return fmt.Errorf("the game so far has %d cells, not %d", len(b.Marks), len(b.Regions))
	}
	for cell, mark := range b.Marks {
		if mark > Cross {
			return fmt.Errorf("%s has an unknown mark", b.CellName(cell))
		}
	}
	return nil
}
