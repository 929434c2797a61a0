// Package grid is the geometry that square boards share.
package grid

import (
	"fmt"
	"strconv"

	"github.com/whittle/whittle/problems"
)

// SquareName names a square for people, who count from 1.
func SquareName(row, col int) string { return fmt.Sprintf("row %d, column %d", row+1, col+1) }

// CellName names a cell of a board of the given size, or returns "" if it has no such cell.
func CellName(size, cell int) string {
	if size < 1 || cell < 0 || cell/size >= size {
		return ""
	}
	return SquareName(cell/size, cell%size)
}

// VarName names a cell's variable, as in r1c3.
func VarName(size, cell int) string {
	return "r" + strconv.Itoa(cell/size+1) + "c" + strconv.Itoa(cell%size+1)
}

// Block lists the cells of a rectangle in reading order.
func Block(size, top, left, height, width int) []int {
	cells := make([]int, 0, height*width)
	for r := top; r < top+height; r++ {
		for c := left; c < left+width; c++ {
			cells = append(cells, r*size+c)
		}
	}
	return cells
}

// Lines returns the rows and then the columns.
func Lines(size int) []problems.Unit {
	units := make([]problems.Unit, 2*size, 3*size)
	for i := range size {
		units[i] = problems.Unit{Name: fmt.Sprint("row ", i+1), Cells: Block(size, i, 0, 1, size)}
		units[size+i] = problems.Unit{Name: fmt.Sprint("column ", i+1), Cells: Block(size, 0, i, size, 1)}
	}
	return units
}

// Regions returns one unit for each of the size regions, given each cell's region or -1.
func Regions(size int, regionOf []int, label func(region int) string) []problems.Unit {
	units := make([]problems.Unit, size)
	for i := range units {
		units[i].Name = "region " + label(i)
	}
	for cell, region := range regionOf {
		if region >= 0 {
			units[region].Cells = append(units[region].Cells, cell)
		}
	}
	return units
}

// RegionSizes counts the cells of each region, and fails unless every cell
// has a region in 0..size-1.
func RegionSizes(size int, regionOf []int) ([]int, error) {
	if len(regionOf) != size*size {
		return nil, fmt.Errorf("the regions cover %d cells, not %d", len(regionOf), size*size)
	}
	sizes := make([]int, size)
	for cell, region := range regionOf {
		if region < 0 || region >= size {
			return nil, fmt.Errorf("%s is in region %d, outside 0 to %d", CellName(size, cell), region, size-1)
		}
		sizes[region]++
	}
	return sizes, nil
}

// CheckSize fails unless size is within the limits.
func CheckSize(size, least, most int) error {
	if size < least || size > most {
		return fmt.Errorf("size %d is outside the limits, %d to %d", size, least, most)
	}
	return nil
}
