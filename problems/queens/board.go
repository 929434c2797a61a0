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
	"github.com/whittle/whittle/problems/internal/chess"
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
	// Size is the number of rows and of columns.
	Size int
	// Regions has each cell's region, counted from 0, or [NoRegion]. A region need not be connected.
	// There are Size of them; fewer if cells have none, and any number under [SpareRegions].
	Regions []int
	// Labels, if not empty, has what each region is called. See [Board.Label].
	Labels []string
	// Stars is the number of queens in each row, column and region. 0 means 1.
	Stars int
	// Marks, if not empty, has each cell's mark in the game so far.
	Marks []Mark
	// Rules names the variants that hold, such as [AntiKnight].
	Rules []string
}

// NoRegion marks a cell that counts only for its row and its column.
const NoRegion = -1

func (b *Board) regionCount() int {
	count := 0
	for _, region := range b.Regions {
		count = max(count, region+1)
	}
	return count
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

// mark returns what players call a queen on this board.
func (b *Board) mark() string {
	if b.PerUnit() > 1 {
		return "star"
	}
	return "queen"
}

const defaultLabels = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"

// Label returns what a region is called. Without Labels that is A to Z and
// then a to z, or on a board too large for those its number from 1.
// It is empty if there is no such region.
func (b *Board) Label(region int) string {
	if labels := b.labels(); region >= 0 && region < len(labels) {
		return labels[region]
	}
	return ""
}

func (b *Board) labels() []string {
	if len(b.Labels) > 0 {
		return b.Labels
	}
	labels := make([]string, min(max(b.regionCount(), b.Size), len(b.Regions)))
	for region := range labels {
		if len(labels) <= len(defaultLabels) {
			labels[region] = defaultLabels[region : region+1]
		} else {
			labels[region] = strconv.Itoa(region + 1)
		}
	}
	return labels
}

// CellName returns a name such as "row 1, column 3".
func (b *Board) CellName(cell int) string { return grid.CellName(b.Size, cell) }

// Units lists the groups that need [Board.PerUnit] queens each: the rows, the
// columns and then the regions, which under [SpareRegions] may hold fewer.
func (b *Board) Units() []problems.Unit {
	if b.Validate() != nil {
		return nil
	}
	return append(grid.Lines(b.Size), b.regions()...)
}

func (b *Board) regions() []problems.Unit {
	labels := b.labels()
	return grid.Regions(b.regionCount(), b.Regions, func(region int) string { return labels[region] })
}

// blanks returns the cells in no region, and the queens that the regions leave for them, if that is known.
func (b *Board) blanks() (cells []int, queens int, ok bool) {
	for cell, region := range b.Regions {
		if region == NoRegion {
			cells = append(cells, cell)
		}
	}
	return cells, (b.Size - b.regionCount()) * b.PerUnit(), cells != nil && !b.Has(SpareRegions)
}

// RuledOut returns the empty cells in which one more queen, beside those in Marks, would break a rule.
func (b *Board) RuledOut() (cells []int) {
	if b.Validate() != nil || len(b.Marks) == 0 {
		return nil
	}
	p, err := b.asUnits()
	if err != nil {
		return nil
	}
	for _, unit := range p.Units {
		placed := slices.DeleteFunc(slices.Clone(unit.Members), func(cell int) bool { return b.Marks[cell] != Queen })
		if len(placed) >= max(unit.Need, 1) {
			cells = append(cells, unit.Members...)
		}
	}
	slices.Sort(cells)
	return slices.DeleteFunc(slices.Compact(cells), func(cell int) bool { return b.Marks[cell] != Empty })
}

// Clone returns a copy that shares no memory with b.
func (b *Board) Clone() *Board {
	c := *b
	c.Regions, c.Labels, c.Marks = slices.Clone(b.Regions), slices.Clone(b.Labels), slices.Clone(b.Marks)
	c.Rules = slices.Clone(b.Rules)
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
	if i := slices.IndexFunc(b.Rules, func(name string) bool { return ruleNamed(name) == "" }); i >= 0 {
		return chess.Unknown(b.Rules[i], RuleNames())
	}
	if err := b.validateRegions(); err != nil {
		return err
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

func (b *Board) validateRegions() error {
	if cells := b.Size * b.Size; len(b.Regions) != cells {
		return fmt.Errorf("the regions cover %d cells, not %d", len(b.Regions), cells)
	}
	most := b.Size
	if b.Has(SpareRegions) {
		most = len(b.Regions)
	}
	sizes := make([]int, most)
	for cell, region := range b.Regions {
		if region < NoRegion || region >= most {
			return fmt.Errorf("%s is in region %d, outside 0 to %d", b.CellName(cell), region, most-1)
		}
		if region != NoRegion {
			sizes[region]++
		}
	}
	count := b.Size
	if b.Has(SpareRegions) || slices.Contains(b.Regions, NoRegion) {
		count = max(b.regionCount(), min(len(b.Labels), most))
	}
	if len(b.Labels) > 0 && len(b.Labels) != count {
		return fmt.Errorf("there are %d labels for %d regions", len(b.Labels), count)
	}
	for i, label := range b.Labels {
		if label == "" || slices.Contains(b.Labels[:i], label) {
			return fmt.Errorf("the label %.40q is empty or names two regions", label)
		}
	}
	if region := slices.Index(sizes[:count], 0); region >= 0 {
		return fmt.Errorf("region %s has no cells", b.Label(region))
	}
	return nil
}
