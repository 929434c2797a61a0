package rules

// The rules of the whole grid.

import (
	"fmt"

	"github.com/whittle/whittle/problems/internal/grid"
)

var (
	fallingDiagonal = diagonalRule("falling", func(size int) []int { return Ray(size, 0, 0, 1, 1) })
	risingDiagonal  = diagonalRule("rising", func(size int) []int { return Ray(size, 0, size-1, 1, -1) })
)

var bothDiagonals = Rule{
	Name: "diagonal", Shape: WholeGrid,
	Sentence: says("both long diagonals hold every digit"),
	Constrain: func(s *Statement) {
		fallingDiagonal.Constrain(s)
		risingDiagonal.Constrain(s)
	},
}

func diagonalRule(way string, cells func(size int) []int) Rule {
	name := "the " + way + " diagonal"
	return Rule{
		Name: way + "-diagonal", Shape: WholeGrid,
		Sentence:  says(name + " holds every digit"),
		Constrain: func(s *Statement) { s.house(name, cells(s.Size)) },
	}
}

var windoku = Rule{
	Name: "windoku", Shape: WholeGrid,
	Sentence: says("each shaded window holds every digit"),
	Check: func(s Site) error {
		return demand(SquarestDivisor(s.Size) > 1, "windoku needs a size that can have boxes, such as 6 or 9, not %d", s.Size)
	},
	Constrain: func(s *Statement) {
		for i, cells := range Windows(s.Size) {
			s.house(fmt.Sprint("window ", i+1), cells)
		}
	},
}

// Windows lists the blocks, each like a usual box, that are set one cell in from the edge and one cell apart.
func Windows(size int) [][]int {
	var windows [][]int
	height := SquarestDivisor(size)
	width := size / height
	for row := 1; row+height < size; row += height + 1 {
		for col := 1; col+width < size; col += width + 1 {
			windows = append(windows, grid.Block(size, row, col, height, width))
		}
	}
	return windows
}

var disjointGroups = Rule{
	Name: "disjoint-groups", Shape: WholeGrid, NeedsRegions: true,
	Sentence: func(s Site) string {
		if len(s.puzzle.Regions) > 0 {
			return "cells in the same place in their regions, counted in reading order, differ"
		}
		return "cells in the same place in their boxes differ"
	},
	Constrain: func(s *Statement) {
		boxes := s.puzzle.BasicUnits()[2*s.Size:]
		for place := range s.Size {
			var cells []int
			for _, box := range boxes {
				cells = append(cells, box.Cells[place])
			}
			s.house(fmt.Sprint("disjoint group ", place+1), cells)
		}
	},
}

var (
	antiKnight = chessRule("anti-knight", "cells a knight's move apart differ", [][2]int{{1, -2}, {1, 2}, {2, -1}, {2, 1}})
	// The king's other moves stay in a row or a column.
	antiKing = chessRule("anti-king", "cells that touch at a corner differ", [][2]int{{1, -1}, {1, 1}})
)

func chessRule(name, sentence string, moves [][2]int) Rule {
	return Rule{
		Name: name, Shape: WholeGrid,
		Sentence: says(sentence),
		Constrain: func(s *Statement) {
			for _, pair := range movesApart(s.Size, moves...) {
				s.Differ(pair[:]...)
			}
		},
	}
}

// movesApart lists the pairs of cells that one of the moves joins. No move goes up.
func movesApart(size int, moves ...[2]int) [][2]int {
	var pairs [][2]int
	for _, move := range moves {
		for cell := range size * size {
			if row, col := cell/size+move[0], cell%size+move[1]; row < size && col >= 0 && col < size {
				pairs = append(pairs, [2]int{cell, row*size + col})
			}
		}
	}
	return pairs
}
