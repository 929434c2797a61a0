package page

import (
	"errors"
	"fmt"
	"slices"

	"github.com/whittle/whittle/cmd/whittle/internal/problem"
	"github.com/whittle/whittle/problems/coloring"
	"github.com/whittle/whittle/problems/nqueens"
	"github.com/whittle/whittle/problems/queens"
	"github.com/whittle/whittle/problems/sudoku"
)

// Beyond these, cells are too small to read.
const (
	maxSize     = 30
	maxVertices = 50
	maxColors   = 16
)

// A board is a puzzle as the page holds, edits and sends it.
type board struct {
	Problem string   `json:"problem"`
	Name    string   `json:"name"`
	Size    int      `json:"size"`   // rows, or vertices
	Values  int      `json:"values"` // digits or colours; 1 if cells hold queens
	Stars   int      `json:"stars,omitempty"`
	Givens  []int    `json:"givens,omitempty"` // each cell's digit or 0, in Sudoku
	Marks   []int    `json:"marks,omitempty"`  // each cell's value in the game so far, 0 or crossed
	Regions []int    `json:"regions,omitempty"`
	Labels  []string `json:"labels,omitempty"`
	Cages   []cage   `json:"cages,omitempty"`
	Rules   string   `json:"rules,omitempty"`
	Shaded  []int    `json:"shaded,omitempty"`
	Edges   [][2]int `json:"edges,omitempty"`
}

const crossed = -1

type cage struct {
	Sum   int   `json:"sum"`
	Cells []int `json:"cells"`
}

// A candidate is one value in one cell: cell*Values + value - 1.
type candidate int

func (b *board) candidate(f problem.Fact) candidate {
	return candidate(f.Cell*b.Values + max(f.Value, 1) - 1)
}

// fact is the inverse of candidate.
func (b *board) fact(c candidate) problem.Fact {
	if b.hasQueens() {
		return problem.Fact{Cell: int(c)}
	}
	return problem.Fact{Cell: int(c) / b.Values, Value: int(c)%b.Values + 1}
}

// facts is fact for candidates from the page, which may be off the board.
func (b *board) facts(candidates []candidate) ([]problem.Fact, error) {
	var facts []problem.Fact
	for _, c := range candidates {
		if c < 0 || int(c) >= b.cells()*b.Values {
			return nil, errors.New("a move is off the board")
		}
		facts = append(facts, b.fact(c))
	}
	return facts, nil
}

func (b *board) hasQueens() bool { return b.Problem == "nqueens" || b.Problem == "queens" }

func (b *board) cells() int {
	if b.Problem == "coloring" {
		return b.Size
	}
	return b.Size * b.Size
}

// boardOf describes p for the page. Only a graph needs the number of colours.
func boardOf(p problem.Puzzle, colors int) (*board, error) {
	picture := p.Board()
	b := &board{
		Problem: "nqueens", Name: p.Name(), Size: picture.Size, Values: 1,
		Stars: picture.Stars, Regions: picture.Regions, Labels: picture.Labels, Shaded: picture.Shaded,
	}
	switch {
	case picture.Vertices > 0:
		b.Problem, b.Size, b.Values = "coloring", picture.Vertices, colors
	case picture.Digits > 0:
		b.Problem, b.Values, b.Rules = "sudoku", picture.Digits, picture.Caption
	case picture.Regions != nil:
		b.Problem = "queens"
	}
	if err := b.checkSize(); err != nil {
		return nil, err
	}
	for _, e := range picture.Edges {
		b.Edges = append(b.Edges, [2]int{e.U, e.V})
	}
	for _, c := range picture.Cages {
		b.Cages = append(b.Cages, cage(c))
	}
	clues := make([]int, b.cells())
	for _, f := range picture.Clues {
		clues[f.Cell] = max(f.Value, 1)
		if f.Not {
			clues[f.Cell] = crossed
		}
	}
	if b.Problem == "sudoku" {
		b.Givens = clues
	} else if len(picture.Clues) > 0 {
		b.Marks = clues
	}
	return b, nil
}

func (b *board) checkSize() error {
	switch graph := b.Problem == "coloring"; {
	case graph && (b.Size < 1 || b.Size > maxVertices):
		return fmt.Errorf("the page draws graphs of 1 to %d vertices, not %d", maxVertices, b.Size)
	case graph && (b.Values < 1 || b.Values > maxColors):
		return fmt.Errorf("the page draws 1 to %d colours, not %d", maxColors, b.Values)
	case !graph && (b.Size < 1 || b.Size > maxSize):
		return fmt.Errorf("the page draws boards of size 1 to %d, not %d", maxSize, b.Size)
	}
	return nil
}

// puzzle checks a board that the page has sent, and returns it as a Puzzle. The
// marks on a board of queens become part of it, as they do in a file.
func (b *board) puzzle() (problem.Puzzle, error) {
	if err := b.checkSize(); err != nil {
		return nil, err
	}
	if b.hasQueens() && b.Values != 1 || b.Problem == "sudoku" && b.Values != b.Size {
		return nil, fmt.Errorf("a cell of this board cannot have %d values", b.Values)
	}
	isBad := func(mark int) bool { return mark < crossed || mark > b.Values }
	if len(b.Marks) != 0 && len(b.Marks) != b.cells() || slices.ContainsFunc(b.Marks, isBad) {
		return nil, errors.New("the marks do not fit the board")
	}
	switch b.Problem {
	case "nqueens":
		return problem.OfNQueens(b.nqueens())
	case "queens":
		return problem.OfQueens(b.queens())
	case "sudoku":
		p, err := b.sudoku()
		if err != nil {
			return nil, err
		}
		return problem.OfSudoku(p)
	case "coloring":
		g := &coloring.Graph{Name: b.Name, Vertices: b.Size}
		for _, e := range b.Edges {
			g.Edges = append(g.Edges, coloring.Edge{U: e[0], V: e[1]})
		}
		return problem.OfGraph(g, b.Values)
	}
	return nil, fmt.Errorf("unknown problem %q", b.Problem)
}

func (b *board) nqueens() *nqueens.Board {
	q := &nqueens.Board{Name: b.Name, Size: b.Size}
	for cell, mark := range b.Marks {
		square := nqueens.Square{Row: cell / b.Size, Col: cell % b.Size}
		if mark == crossed {
			q.Blocked = append(q.Blocked, square)
		} else if mark != 0 {
			q.Placed = append(q.Placed, square)
		}
	}
	return q
}

func (b *board) queens() *queens.Board {
	q := &queens.Board{Name: b.Name, Size: b.Size, Regions: b.Regions, Labels: b.Labels, Stars: b.Stars}
	for _, mark := range b.Marks {
		q.Marks = append(q.Marks, [...]queens.Mark{queens.Cross, queens.Empty, queens.Queen}[mark-crossed])
	}
	return q
}

func (b *board) sudoku() (*sudoku.Puzzle, error) {
	var rules sudoku.Rules
	err := rules.UnmarshalText([]byte(b.Rules))
	p := &sudoku.Puzzle{Name: b.Name, Size: b.Size, Givens: b.Givens, BoxRows: b.boxRows(), Rules: rules}
	if p.BoxRows == 0 {
		p.Regions = b.Regions
	}
	for _, c := range b.Cages {
		p.Cages = append(p.Cages, sudoku.Cage(c))
	}
	return p, err
}

// boxRows returns the height of the boxes that the regions are, or 0 for a jigsaw.
func (b *board) boxRows() int {
	boxes := make([]int, b.cells())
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
