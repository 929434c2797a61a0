package queens

import (
	"fmt"
	"slices"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/problems/internal/grid"
)

// Implied constraints for boards with several stars: the counting arguments that
// players use, which a solver would otherwise rediscover one clause at a time.
// They follow from the rules, and the cells determine the variables that they
// add, so they change no count.
type implied struct {
	*Model
	size, stars int
	occupied    map[[4]int]csp.Var // by cells
}

// addImplied returns the tiles that it made, each of which holds at most one star.
func (m *Model) addImplied(b *Board) map[[4]int]csp.Var {
	n := b.Size
	im := implied{m, n, b.PerUnit(), make(map[[4]int]csp.Var, 3*n*n/2)}
	for line := range n - 1 {
		if im.stars > 2 { // with two, these cost more to state than they save
			im.addStrips(line)
		}
		im.addCut(fmt.Sprintf("the regions around rows 1 to %d", line+1), b.Regions, line+1, func(cell int) bool { return cell/n <= line })
		im.addCut(fmt.Sprintf("the regions around columns 1 to %d", line+1), b.Regions, line+1, func(cell int) bool { return cell%n <= line })
	}
	spareTiles := 3 * min(im.stars-1, 2) // with more, a tiling says little
	for _, region := range b.regions() {
		if tiles := im.tile(region.Cells); len(tiles) <= im.stars+spareTiles {
			im.addTiling("the blocks of "+region.Name, tiles, im.stars)
		}
	}
	return im.occupied
}

// addStrips tiles a row and the next, and likewise two columns.
func (im implied) addStrips(line int) {
	n := im.size
	var across, down [][]int
	for at := 0; at < n; at += 2 {
		across = append(across, grid.Block(n, line, at, 2, min(2, n-at)))
		down = append(down, grid.Block(n, at, line, min(2, n-at), 2))
	}
	im.addTiling(fmt.Sprintf("the blocks of rows %d and %d", line+1, line+2), across, 2*im.stars)
	im.addTiling(fmt.Sprintf("the blocks of columns %d and %d", line+1, line+2), down, 2*im.stars)
}

// addTiling says how many of the tiles, which hold at most one star each, hold one.
func (im implied) addTiling(name string, tiles [][]int, stars int) {
	vars := make([]csp.Var, len(tiles))
	for i, tile := range tiles {
		key := [4]int{-1, -1, -1, -1}
		copy(key[:], tile)
		x, known := im.occupied[key]
		if len(tile) == 1 {
			x = im.vars[tile[0]]
		} else if !known {
			x = im.BoolVar("the block at " + im.vars[tile[0]].String())
			terms := [5]csp.Var{x}
			for k, cell := range tile {
				terms[1+k] = im.vars[cell]
			}
			im.Add(csp.Named(noTouching, csp.WeightedSum([]int{-1, 1, 1, 1, 1}[:1+len(tile)], terms[:1+len(tile)]).Eq(0)))
			im.occupied[key] = x
		}
		vars[i] = x
	}
	im.Add(csp.Named(name, csp.Sum(vars...).Eq(int64(stars))))
}

// tile greedily splits cells, which are in reading order, into parts of 2×2 blocks.
func (im implied) tile(cells []int) (tiles [][]int) {
	n := im.size
	for left := slices.Clone(cells); len(left) > 0; {
		row, col := left[0]/n, left[0]%n
		var best []int
		for _, from := range []int{col - 1, col} {
			part := make([]int, 0, 4)
			for _, cell := range left {
				if cell/n <= row+1 && cell%n >= from && cell%n <= from+1 {
					part = append(part, cell)
				}
			}
			if len(part) >= len(best) {
				best = part
			}
		}
		tiles = append(tiles, best)
		left = slices.DeleteFunc(left, func(cell int) bool { return slices.Contains(best, cell) })
	}
	return tiles
}

// addCut compares some whole lines with the regions that lie mostly within them.
// Both hold a known number of stars, so the cells in only one of the two do too.
func (im implied) addCut(name string, regions []int, lines int, within func(cell int) bool) {
	lean := make([]int, im.size) // by region: its cells within, less those outside
	for cell, region := range regions {
		if lean[region]--; within(cell) {
			lean[region] += 2
		}
	}
	surplus := -lines
	for _, by := range lean {
		if by > 0 {
			surplus++
		}
	}
	coefs, vars := make([]int, 0, 64), make([]csp.Var, 0, 64) // on the stack as a rule
	for cell, region := range regions {
		if taken := lean[region] > 0; taken && !within(cell) {
			coefs, vars = append(coefs, 1), append(vars, im.vars[cell])
		} else if !taken && within(cell) {
			coefs, vars = append(coefs, -1), append(vars, im.vars[cell])
		}
	}
	if len(vars) <= 3*im.size {
		im.Add(csp.Named(name, csp.WeightedSum(coefs, vars).Eq(int64(surplus*im.stars))))
	}
}
