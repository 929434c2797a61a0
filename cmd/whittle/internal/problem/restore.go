package problem

import (
	"slices"

	"github.com/whittle/whittle/problems/coloring"
	"github.com/whittle/whittle/problems/nqueens"
	"github.com/whittle/whittle/problems/queens"
	"github.com/whittle/whittle/problems/sudoku"
)

// Each problem's Kind.Restore, the inverse of Puzzle.Board.

func restoreNQueens(name string, b *Board, _ Settings) (Puzzle, error) {
	q := &nqueens.Board{Name: name, Size: b.Size, Rules: b.Rules}
	for _, f := range b.Clues {
		square := nqueens.Square{Row: f.Cell / b.Size, Col: f.Cell % b.Size}
		if f.Not {
			q.Blocked = append(q.Blocked, square)
		} else {
			q.Placed = append(q.Placed, square)
		}
	}
	return nqueensPuzzle{board: q}, q.Validate()
}

func restoreQueens(name string, b *Board, _ Settings) (Puzzle, error) {
	q := &queens.Board{Name: name, Size: b.Size, Regions: b.Regions, Labels: b.Labels, Stars: b.Stars, Rules: b.Rules}
	// One of as many labels as rows may as well be a region: the last queens must stand in it.
	if last := len(b.Labels) - 1; last >= 0 && b.Labels[last] == NoRegion && (len(b.Labels) != b.Size || q.Has(queens.SpareRegions)) {
		q.Regions, q.Labels = slices.Clone(b.Regions), b.Labels[:last]
		replace(q.Regions, last, queens.NoRegion)
	}
	if len(b.Clues) > 0 {
		q = marked(q, b.Clues)
	}
	return queensPuzzle{q}, q.Validate()
}

func restoreSudoku(name string, b *Board, _ Settings) (Puzzle, error) {
	p := &sudoku.Puzzle{Name: name, Size: b.Size, Givens: make([]int, b.Size*b.Size), BoxRows: b.boxRows(), Clues: b.Variant, Remarks: b.Remarks}
	if p.BoxRows == 0 {
		p.Regions = b.Regions
	}
	for _, f := range b.Clues {
		p.Givens[f.Cell] = f.Value
	}
	return sudokuPuzzle{p}, p.Validate()
}

// boxRows returns the height of the boxes that the regions are, or 0 for a jigsaw.
func (b *Board) boxRows() int {
	boxes := make([]int, b.Size*b.Size)
	for rows := 2; rows < b.Size; rows++ {
		if b.Size%rows != 0 {
			continue
		}
		for cell := range boxes {
			boxes[cell] = cell/b.Size/rows*rows + cell%b.Size/(b.Size/rows)
		}
		if slices.Equal(boxes, b.Regions) {
			return rows
		}
	}
	return 0
}

func restoreGraph(name string, b *Board, s Settings) (Puzzle, error) {
	g := &coloring.Graph{Name: name, Vertices: b.Vertices, Edges: b.Edges, Labels: b.Names}
	return coloringPuzzle{graph: g, colors: s.Colors}, g.Validate()
}
