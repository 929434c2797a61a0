package grid

import "slices"

// Beside appends the cells that share a side with a cell.
func Beside(cells []int, size, cell int) []int {
	if cell >= size {
		cells = append(cells, cell-size)
	}
	if cell%size > 0 {
		cells = append(cells, cell-1)
	}
	if cell%size < size-1 {
		cells = append(cells, cell+1)
	}
	if cell < size*(size-1) {
		cells = append(cells, cell+size)
	}
	return cells
}

// Piece lists the cells that can be reached from start, along sides, without
// leaving its region.
func Piece(size int, regionOf []int, start int) []int {
	piece, seen := append(make([]int, 0, len(regionOf)), start), make([]bool, len(regionOf))
	seen[start] = true
	var sides [4]int
	for i := 0; i < len(piece); i++ {
		for _, next := range Beside(sides[:0], size, piece[i]) {
			if !seen[next] && regionOf[next] == regionOf[start] {
				seen[next], piece = true, append(piece, next)
			}
		}
	}
	return piece
}

// Renumber numbers the regions in the order in which a reader meets them.
func Renumber(regionOf []int) {
	number := map[int]int{}
	for cell, region := range regionOf {
		if region < 0 {
			continue // the cell is in none
		}
		if _, ok := number[region]; !ok {
			number[region] = len(number)
		}
		regionOf[cell] = number[region]
	}
}

// Joined reports whether a cell shares a side with one that has the same label.
func Joined[Label comparable](size int, labels []Label, cell int) bool {
	var sides [4]int
	return slices.ContainsFunc(Beside(sides[:0], size, cell), func(next int) bool { return labels[next] == labels[cell] })
}
