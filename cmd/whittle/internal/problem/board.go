package problem

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/problems/coloring"
	"github.com/whittle/whittle/problems/model"
	"github.com/whittle/whittle/problems/sudoku"
)

// A Board is what a picture of a puzzle needs: a square grid, or a graph.
type Board struct {
	Problem string   // the name of its [Kind]
	Size    int      // rows and columns; 0 for a graph
	Digits  int      // a cell holds one of 1 to Digits; 0 if it holds a queen or nothing
	Stars   int      // queens in each row; 0 if cells hold digits
	Regions []int    // each cell's box or region, from 0; nil for a chessboard
	Labels  []string // if set, the regions have these names, and colours
	// Variant has a Sudoku's cages, lines and rules. Figures draw them, and Sentences state them.
	Variant   []sudoku.Clue
	Figures   []sudoku.Figure
	Sentences []string
	// Remarks has the rest of a Sudoku's file. Unread follows from it: see [Settle].
	Remarks sudoku.Remarks
	Unread  []string
	Rules   []string // the variants of a board of queens; its Sentences then state all its rules
	Shaded  []int    // the cells of extra units, such as diagonals
	Caption string   // rules that the picture does not show
	Clues   []Fact   // givens, placed queens, crosses and blocked squares

	Vertices int
	Edges    []coloring.Edge
	Names    []string // of the vertices, if they have any

	// A model's vertices are its variables.
	Domains []csp.Domain
	Label   func(vertex, value int) string
	Hubs    []Hub
	Source  string
	Arrays  []model.Array
}

// NoRegion is the last of the Labels if cells are in no region. They are drawn with no colour.
const NoRegion = "."

// A Hub stands for the constraints on some three or more variables.
type Hub struct {
	Rules []string
	Cells []int
}

// Brief names a hub by its first rule: "line 4".
func (h Hub) Brief() string {
	brief, _, _ := strings.Cut(h.Rules[0], "(")
	return fmt.Sprintf("%.12s", strings.TrimPrefix(strings.TrimSpace(brief), "the "))
}

// VertexName returns a vertex's own name, or its number from 1.
func (b *Board) VertexName(vertex int) string {
	if len(b.Names) > 0 {
		return b.Names[vertex]
	}
	return strconv.Itoa(vertex + 1)
}

// Links returns the ends of each edge, and of each spoke of a hub. Hubs are numbered after the vertices.
func (b *Board) Links() (links [][2]int) {
	for _, e := range b.Edges {
		links = append(links, [2]int{e.U, e.V})
	}
	for i, hub := range b.Hubs {
		for _, cell := range hub.Cells {
			links = append(links, [2]int{b.Vertices + i, cell})
		}
	}
	return links
}
