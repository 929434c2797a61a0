package queens

// A Star Battle player counts tiles. A 2×2 block holds at most one star, so an
// area that needs k stars and is covered by k+1 blocks has only one empty block.
// A Boolean for each tile lets the search reason, and learn, in those terms. The
// tiles add about as many variables as there are cells, and no solutions.

import (
	"fmt"
	"slices"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/problems/internal/grid"
)

// tiledStars is the number of stars from which tiles repay their cost.
const tiledStars = 3

// addTiles tiles each region, and each two rows or columns that lie side by side.
func (m *Model) addTiles(b *Board) {
	n := b.Size
	made := map[[4]int]csp.Var{}
	count := func(name string, area []int, stars int) {
		var tiles []csp.Var
		for _, cells := range tiling(n, area) {
			key := [4]int{-1, -1, -1, -1}
			copy(key[:], cells)
			if _, ok := made[key]; !ok {
				made[key] = m.anyOf(cells)
			}
			tiles = append(tiles, made[key])
		}
		m.Add(csp.Named(name, csp.Sum(tiles...).Eq(int64(stars))))
	}
	for i := range n - 1 {
		count(fmt.Sprintf("rows %d and %d", i+1, i+2), grid.Block(n, i, 0, 2, n), 2*b.Stars)
		count(fmt.Sprintf("columns %d and %d", i+1, i+2), grid.Block(n, 0, i, n, 2), 2*b.Stars)
	}
	for _, region := range grid.Regions(n, b.Regions, b.Label) {
		count(region.Name, region.Cells, b.Stars)
	}
}

// anyOf returns a Boolean for whether one of some cells, which all touch, holds a star.
func (m *Model) anyOf(cells []int) csp.Var {
	first, last := m.vars[cells[0]], m.vars[cells[len(cells)-1]]
	if len(cells) == 1 {
		return first
	}
	tile := m.BoolVar(fmt.Sprintf("the tile from %v to %v", first, last))
	m.Add(csp.Named(noTouching, m.sum(cells).Plus(-1, tile).Eq(0)))
	return tile
}

// tiling splits an area, listed in reading order, into parts that each fit in a
// 2×2 block. The first cell left takes the fuller of the two blocks below it.
func tiling(size int, area []int) [][]int {
	left := make([]bool, size*size)
	for _, cell := range area {
		left[cell] = true
	}
	within := func(top, first int) []int {
		block := grid.Block(size, top, first, min(2, size-top), min(2, size-first))
		return slices.DeleteFunc(block, func(cell int) bool { return !left[cell] })
	}
	var tiles [][]int
	for _, cell := range area {
		if !left[cell] {
			continue
		}
		row, col := cell/size, cell%size
		tile := within(row, col)
		if other := within(row, max(col-1, 0)); len(other) > len(tile) {
			tile = other
		}
		for _, covered := range tile {
			left[covered] = false
		}
		tiles = append(tiles, tile)
	}
	return tiles
}
