package rules

import (
	"cmp"
	"fmt"
	"strconv"

	"github.com/whittle/whittle/problems"
	"github.com/whittle/whittle/problems/internal/grid"
)

// Box returns the height and width of a box. Both are 0 if there are no boxes:
// the puzzle has jigsaw regions, or its size cannot be divided so.
func (p *Puzzle) Box() (rows, cols int) {
	rows = p.BoxRows
	if rows == 0 {
		rows = SquarestDivisor(p.Size)
	}
	if len(p.Regions) > 0 || rows < 2 || rows >= p.Size || p.Size%rows != 0 {
		return 0, 0
	}
	return rows, p.Size / rows
}

// SquarestDivisor returns the largest divisor of size that is at most its square root.
func SquarestDivisor(size int) int {
	best := 1
	for d := 2; d <= size/d; d++ {
		if size%d == 0 {
			best = d
		}
	}
	return best
}

// BasicUnits lists the rows, the columns and the boxes or regions. It also serves a
// generator's draft, which may lack its regions.
func (p *Puzzle) BasicUnits() []problems.Unit {
	n := p.Size
	units := grid.Lines(n)
	rows, cols := p.Box()
	if rows == 0 {
		return append(units, grid.Regions(n, p.Regions, func(i int) string { return strconv.Itoa(i + 1) })...)
	}
	for i := range n {
		cells := grid.Block(n, i/rows*rows, i%rows*cols, rows, cols)
		units = append(units, problems.Unit{Name: fmt.Sprint("box ", i+1), Cells: cells})
	}
	return units
}

// Houses lists the groups that hold every digit once: the basic units, and then any of the clues.
func (p *Puzzle) Houses(clues []*StatedClue) []problems.Unit {
	return append(p.BasicUnits(), Groups(clues, func(_ *StatedClue, pt Part) bool { return pt.House })...)
}

// Groups lists the cells of the parts that are wanted, each with its name.
func Groups(clues []*StatedClue, wanted func(*StatedClue, Part) bool) []problems.Unit {
	var groups []problems.Unit
	for _, s := range clues {
		for _, pt := range s.Parts {
			if wanted(s, pt) {
				groups = append(groups, problems.Unit{Name: cmp.Or(pt.Name, s.Label), Cells: pt.Cells})
			}
		}
	}
	return groups
}

// RegionOf returns each cell's box or jigsaw region, for a puzzle that has either.
func (p *Puzzle) RegionOf() []int {
	if len(p.Regions) > 0 {
		return p.Regions
	}
	return p.blocks(p.Box())
}

// RowRegions returns the regions of a grid that has only rows and columns.
func (p *Puzzle) RowRegions() []int { return p.blocks(1, p.Size) }

// blocks numbers the rectangles of some rows and columns that tile the grid.
func (p *Puzzle) blocks(rows, cols int) []int {
	regions := make([]int, p.Size*p.Size)
	for cell := range regions {
		regions[cell] = cell/p.Size/rows*rows + cell%p.Size/cols
	}
	return regions
}

// Pieces groups cells by their labels: into those groups that have size cells, and the rest.
func Pieces[Label comparable](size int, labels []Label) (pieces, rest [][]int) {
	var order []Label
	cells := map[Label][]int{}
	for cell, label := range labels {
		if cells[label] == nil {
			order = append(order, label)
		}
		cells[label] = append(cells[label], cell)
	}
	for _, label := range order {
		if len(cells[label]) == size {
			pieces = append(pieces, cells[label])
		} else {
			rest = append(rest, cells[label])
		}
	}
	return pieces, rest
}

// AddPieces makes pieces the puzzle's regions, if that is asked and they cover the grid.
// Otherwise they are extra ones.
func (p *Puzzle) AddPieces(pieces [][]int, asRegions bool) {
	asRegions = asRegions && len(pieces) == p.Size
	if asRegions {
		p.Regions = make([]int, p.Size*p.Size)
	}
	for i, cells := range pieces {
		if !asRegions {
			p.Add(Clue{Rule: "extra-region", Cells: cells})
			continue
		}
		for _, cell := range cells {
			p.Regions[cell] = i
		}
	}
}
