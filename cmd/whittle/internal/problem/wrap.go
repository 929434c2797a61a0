package problem

import (
	"github.com/whittle/whittle/problems/coloring"
	"github.com/whittle/whittle/problems/nqueens"
	"github.com/whittle/whittle/problems/queens"
	"github.com/whittle/whittle/problems/sudoku"
)

// OfNQueens returns a board that came from no file as a Puzzle, if it is valid.
func OfNQueens(b *nqueens.Board) (Puzzle, error) { return nqueensPuzzle{board: b}, b.Validate() }

// OfQueens is [OfNQueens] for a board with regions.
func OfQueens(b *queens.Board) (Puzzle, error) { return queensPuzzle{board: b}, b.Validate() }

// OfSudoku is [OfNQueens] for a Sudoku.
func OfSudoku(p *sudoku.Puzzle) (Puzzle, error) { return sudokuPuzzle{grid: p}, p.Validate() }

// OfGraph is [OfNQueens] for a graph and a number of colours.
func OfGraph(g *coloring.Graph, colors int) (Puzzle, error) {
	return coloringPuzzle{graph: g, colors: colors}, g.Validate()
}
