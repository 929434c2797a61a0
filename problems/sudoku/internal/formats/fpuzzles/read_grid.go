package fpuzzles

import (
	"fmt"
	"slices"
	"strings"

	"github.com/whittle/whittle/problems/internal/grid"
	"github.com/whittle/whittle/problems/internal/scan"
	"github.com/whittle/whittle/problems/sudoku/internal/rules"
)

// IsGrid reports whether a grid's cells are objects.
func IsGrid(rows scan.JSON) bool {
	for _, row := range rows.Items(1) {
		return slices.ContainsFunc(row.Items(1), scan.JSON.IsObject)
	}
	return false
}

func (f *reading) readGrid(v scan.JSON) error {
	rows := v.Items(rules.MaxSize + 1)
	n := len(rows)
	if err := grid.CheckSize(n, rules.MinSize, rules.MaxSize); err != nil {
		return err
	}
	f.Puzzle = &rules.Puzzle{Size: n, Givens: make([]int, n*n)}
	regions, values := rules.Blank(n).RegionOf(), make([]int, n*n)
	for r, row := range rows {
		cells := row.Items(n + 1)
		if len(cells) != n || slices.ContainsFunc(cells, func(cell scan.JSON) bool { return !cell.IsObject() }) {
			return scan.At(row.Line, "row %d must have an object for each of %d cells", r+1, n)
		}
		for c, cell := range cells {
			if err := f.readCell(r*n+c, cell, &regions[r*n+c], &values[r*n+c]); err != nil {
				return scan.At(cell.Line, "%s: %w", f.CellName(r*n+c), err)
			}
		}
	}
	switch {
	case slices.Equal(values, f.Givens):
	case f.IsFull(values): // as setters leave it for SudokuPad
		f.Remarks.Solution = values
	default:
		f.skip(`digits that are not marked "given"`)
	}
	if len(f.colours) > 0 {
		f.setExtra(coloursKey, f.colours)
	}
	return f.setRegions(regions)
}

const noRegion = -1

var playersKeys = strings.Fields("centerpencilmarks cornerpencilmarks candidates highlight highlightarray")

func (f *reading) readCell(cell int, v scan.JSON, region, value *int) (err error) {
	given := false
	for key, member := range v.Members() {
		switch {
		case key == "region" && member.Missing():
			*region = noRegion
		case key == "region":
			*region, err = member.Int("the region")
		case member.IsEmpty():
		case key == "value":
			*value, err = member.Int("the value")
		case key == "given":
			given = true
		case key == "c" || key == "carray":
			var c colours
			err = v.Decode(&c)
			f.colours[cell] = c
		case slices.Contains(playersKeys, key):
			f.skip("a player's marks")
		default:
			err = f.readCellClue(cell, key, member)
		}
		if err != nil {
			return err
		}
	}
	if given {
		f.Givens[cell] = *value
	}
	return nil
}

func (f *reading) readCellClue(cell int, key string, v scan.JSON) error {
	found := formsWhere(func(f form) bool { return f.inCell && strings.EqualFold(f.key, key) })
	if len(found) == 0 {
		return rules.Unsupported(key)
	}
	c := rules.Clue{Rule: found[0].rule, Cells: []int{cell}}
	if v.Decode(&c.Values) != nil {
		return fmt.Errorf("%s must be a list of digits", key)
	}
	f.Add(c)
	return nil
}

func (f *reading) setRegions(regions []int) error {
	pieces, rest := rules.Pieces(f.Size, regions)
	for _, cells := range rest {
		if region := regions[cells[0]]; region != noRegion {
			return fmt.Errorf("region %d has %d cells, not %d", region+1, len(cells), f.Size)
		}
	}
	pieces = slices.DeleteFunc(pieces, func(cells []int) bool { return regions[cells[0]] == noRegion })
	f.Regions = f.RowRegions()
	f.AddPieces(pieces, true)
	for height := 2; height < f.Size; height++ {
		boxed := rules.Puzzle{Size: f.Size, BoxRows: height}
		if f.Size%height == 0 && slices.Equal(f.Regions, boxed.RegionOf()) {
			f.Regions = nil
			if height != rules.SquarestDivisor(f.Size) {
				f.BoxRows = height
			}
		}
	}
	return nil
}
