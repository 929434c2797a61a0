package sudoku

// This file draws a generated puzzle's jigsaw regions and killer cages.

import (
	"slices"

	"github.com/whittle/whittle/problems/deduce"
	"github.com/whittle/whittle/problems/internal/grid"
	"github.com/whittle/whittle/problems/internal/setter"
)

// loosenRegions turns the boxes into regions. It reshapes them freely where a
// random layout is likely to have a solution that is quick to find; otherwise
// they are only reshaped once they are filled.
func (d *draft) loosenRegions() {
	n := d.Size
	boxed := len(d.Regions) == 0
	if boxed {
		d.Regions = d.data().RegionOf()
	}
	if !boxed || n <= maxSearchedSize && len(d.opts.Rules) == 0 {
		d.tradeCells(func(int, int) bool { return true })
	}
}

// tradeCells lets neighbouring regions swap pairs of cells, at random, while both
// stay connected. Swapping cells of the same digit keeps a filled grid valid.
func (d *draft) tradeCells(may func(a, b int) bool) {
	n, regions := d.Size, d.Regions
	var sides [4]int
	touches := func(cell, region int) bool {
		return slices.ContainsFunc(grid.Beside(sides[:0], n, cell), func(next int) bool { return regions[next] == region })
	}
	var offers []int
	for range 20 * n * n {
		a := d.rng.IntN(n * n)
		beside := grid.Beside(sides[:0], n, a)
		mine, theirs := regions[a], regions[beside[d.rng.IntN(len(beside))]]
		if mine == theirs {
			continue
		}
		offers = offers[:0]
		for b, region := range regions {
			if region == theirs && may(a, b) && touches(b, mine) {
				offers = append(offers, b)
			}
		}
		if len(offers) == 0 {
			continue
		}
		b := offers[d.rng.IntN(len(offers))]
		regions[a], regions[b] = theirs, mine
		if len(grid.Piece(n, regions, a)) < n || len(grid.Piece(n, regions, b)) < n {
			regions[a], regions[b] = mine, theirs
		}
	}
}

// cageSizes has, for each grade, the sizes that a cage is drawn from.
var cageSizes = map[deduce.Grade][]int{
	deduce.AnyGrade: {2, 2, 3, 3, 4},
	deduce.Easy:     {2, 2, 2, 3},
	deduce.Medium:   {2, 2, 3, 3},
	deduce.Hard:     {2, 2, 3, 3, 4},
	deduce.Expert:   {2, 2, 3, 3, 4},
	deduce.Master:   {2, 3, 3, 4, 5},
	deduce.Extreme:  {3, 3, 4, 5, 5},
}

// drawCages covers the grid with connected cages in which no digit repeats.
func (d *draft) drawCages() {
	n := d.Size
	sizes := cageSizes[d.opts.Grade]
	var cages []Clue
	cageOf := slices.Repeat([]int{-1}, n*n)
	admits := func(cage *Clue, cell int) bool {
		return !slices.ContainsFunc(cage.Cells, func(c int) bool { return d.solution[c] == d.solution[cell] })
	}
	join := func(i, cell int) {
		cage := &cages[i]
		cageOf[cell], cage.Cells, cage.Values[0] = i, append(cage.Cells, cell), cage.Values[0]+d.solution[cell]
	}
	for _, start := range d.rng.Perm(n * n) {
		if cageOf[start] >= 0 {
			continue
		}
		frontier := setter.Shuffled(d.rng, grid.Beside(nil, n, start))
		if !slices.ContainsFunc(frontier, func(cell int) bool { return cageOf[cell] < 0 }) {
			// A cell that is hemmed in joins a small neighbour, or else stands alone.
			if k := slices.IndexFunc(frontier, func(cell int) bool {
				cage := &cages[cageOf[cell]]
				return len(cage.Cells) < slices.Max(sizes) && admits(cage, start)
			}); k >= 0 {
				join(cageOf[frontier[k]], start)
				continue
			}
		}
		i, size := len(cages), sizes[d.rng.IntN(len(sizes))]
		cages = append(cages, Cage(0))
		join(i, start)
		for len(frontier) > 0 && len(cages[i].Cells) < size {
			cell := frontier[0]
			frontier = frontier[1:]
			if cageOf[cell] < 0 && admits(&cages[i], cell) {
				join(i, cell)
				frontier = setter.Shuffled(d.rng, grid.Beside(frontier, n, cell))
			}
		}
	}
	for _, cage := range cages {
		slices.Sort(cage.Cells)
	}
	slices.SortFunc(cages, func(a, b Clue) int { return a.Cells[0] - b.Cells[0] })
	d.Clues = slices.Concat(cages, d.Clues)
}
