package api

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/whittle/whittle/cmd/whittle/internal/problem"
	"github.com/whittle/whittle/problems/coloring"
	"github.com/whittle/whittle/problems/sudoku"
)

// Beyond this, cells are too small to read.
const maxSize = 30

// A board is a puzzle as the page holds, edits and sends it.
type board struct {
	Problem string         `json:"problem"`
	Name    string         `json:"name"`
	Size    int            `json:"size"`   // rows, or vertices
	Values  int            `json:"values"` // digits or colours; 1 if cells hold queens
	Stars   int            `json:"stars,omitempty"`
	Givens  []int          `json:"givens,omitempty"` // each cell's digit or 0, in Sudoku
	Marks   []int          `json:"marks,omitempty"`  // each cell's value in the game so far, 0 or crossed
	Regions []int          `json:"regions,omitempty"`
	Labels  []string       `json:"labels,omitempty"`
	Cages   []cage         `json:"cages,omitempty"`
	Rules   string         `json:"rules,omitempty"`
	Variant []sudoku.Clue  `json:"variant,omitempty"`
	Remarks sudoku.Remarks `json:"remarks,omitzero"`
	Shaded  []int          `json:"shaded,omitempty"`
	Notes   [][]int        `json:"notes,omitempty"` // each cell's pencil marks, in a game that is saved or opened

	Rubbed [][]int `json:"rubbed,omitempty"` // likewise, those that its moves have rubbed out

	// The rest follows from the above, and is only sent to the page.
	Units     [][]int         `json:"units,omitempty"`     // cells that cannot hold the same digit
	Figures   []sudoku.Figure `json:"figures,omitempty"`   // of the variant's clues
	Sentences []string        `json:"sentences,omitempty"` // its rules, if it is a variant
	Unread    []string        `json:"unread,omitempty"`    // the remarks that may be rules

	graph
}

const crossed = -1

type cage struct {
	Sum   int   `json:"sum"`
	Cells []int `json:"cells"`
}

// A candidate is one value in one cell: cell*Values + value - 1.
type candidate int

func (b *board) candidate(f problem.Fact) candidate {
	if b.values != nil {
		f.Value = slices.Index(b.values[f.Cell], f.Value) + 1
	}
	return candidate(f.Cell*b.Values + max(f.Value, 1) - 1)
}

// fact is the inverse of candidate.
func (b *board) fact(c candidate) problem.Fact {
	if b.hasQueens() {
		return problem.Fact{Cell: int(c)}
	}
	f := problem.Fact{Cell: int(c) / b.Values, Value: int(c)%b.Values + 1}
	if b.values != nil {
		f.Value = b.values[f.Cell][f.Value-1]
	}
	return f
}

// facts is fact for candidates from the page, which may be off the board.
func (b *board) facts(candidates []candidate) ([]problem.Fact, error) {
	var facts []problem.Fact
	for _, c := range candidates {
		if c < 0 || int(c) >= b.cells()*b.Values || b.values != nil && int(c)%b.Values >= len(b.values[int(c)/b.Values]) {
			return nil, errors.New("a move is off the board")
		}
		facts = append(facts, b.fact(c))
	}
	return facts, nil
}

// kind returns the board's problem, or the zero Kind if there is none such.
func (b *board) kind() *problem.Kind {
	if kind, err := problem.Lookup(b.Problem); err == nil {
		return kind
	}
	return &problem.Kind{}
}

func (b *board) hasQueens() bool { return !b.kind().Graphs && !b.kind().Digits }

func (b *board) cells() int {
	if b.kind().Graphs {
		return b.Size
	}
	return b.Size * b.Size
}

// boardOf describes p for the page. Only a graph needs the number of colours.
func boardOf(p problem.Puzzle, colors int) (*board, error) {
	picture := p.Board()
	b := &board{
		Problem: picture.Problem, Name: problem.Title(p), Size: picture.Size, Values: 1,
		Stars: picture.Stars, Regions: picture.Regions, Labels: picture.Labels, Shaded: picture.Shaded,
		Remarks: picture.Remarks, Unread: picture.Unread, Sentences: picture.Sentences,
	}
	if picture.Size == 0 {
		return b, b.setGraph(picture, colors)
	}
	if picture.Digits > 0 {
		b.Values = picture.Digits
		b.setClues(picture.Variant)
	} else {
		b.Rules = strings.Join(picture.Rules, ",")
	}
	if err := b.checkSize(); err != nil {
		return nil, err
	}
	if tutored, ok := p.(problem.Tutored); ok && picture.Digits > 0 {
		b.Units = unitsOf(tutored)
	}
	// The page draws cages and the rules in Rules itself, to suit a small screen.
	b.Figures = slices.DeleteFunc(picture.Figures, func(f sudoku.Figure) bool {
		return !slices.ContainsFunc(b.Variant, func(c sudoku.Clue) bool { return c.Rule == f.Rule })
	})
	clues := make([]int, b.cells())
	for _, f := range picture.Clues {
		clues[f.Cell] = max(f.Value, 1)
		if f.Not {
			clues[f.Cell] = crossed
		}
	}
	if b.kind().Digits {
		b.Givens = clues
	} else if len(picture.Clues) > 0 {
		b.Marks = clues
	}
	return b, nil
}

func (b *board) checkSize() error {
	switch isGraph := b.kind().Graphs; {
	case len(b.Text) > maxGraphBytes:
		return tooLargeError(maxGraphBytes)
	case b.Problem == "model": // its text gives its size, which setDomains checks
	case isGraph && (b.Size < 1 || b.Size > maxVertices):
		return fmt.Errorf("the page draws graphs of 1 to %d vertices, not %d", maxVertices, b.Size)
	case isGraph && (b.Values < 1 || b.Values > maxColors):
		return fmt.Errorf("the page draws 1 to %d colours, not %d", maxColors, b.Values)
	case !isGraph && (b.Size < 1 || b.Size > maxSize):
		return fmt.Errorf("the page draws boards of size 1 to %d, not %d", maxSize, b.Size)
	}
	return nil
}

// puzzle checks a board that the page has sent, and returns it as a Puzzle. The
// marks on a board of queens become part of it, as they do in a file.
func (b *board) puzzle(ctx context.Context) (problem.Puzzle, error) {
	kind, err := problem.Lookup(b.Problem)
	if err := cmp.Or(b.checkSize(), err); err != nil {
		return nil, err
	}
	if b.hasQueens() && b.Values != 1 || b.kind().Digits && b.Values != b.Size {
		return nil, fmt.Errorf("a cell of this board cannot have %d values", b.Values)
	}
	isBad := func(mark int) bool { return mark < crossed || mark > b.Values }
	if len(b.Marks) != 0 && len(b.Marks) != b.cells() || slices.ContainsFunc(b.Marks, isBad) {
		return nil, errors.New("the marks do not fit the board")
	}
	picture := &problem.Board{Size: b.Size, Vertices: b.Size, Stars: b.Stars, Regions: b.Regions, Labels: b.Labels, Remarks: b.Remarks}
	picture.Names, picture.Source = b.Names, b.Text
	clues := b.Marks
	if kind.Digits {
		clues = b.Givens
	}
	if kind.Digits && len(clues) != b.cells() {
		return nil, errors.New("the givens do not fit the board")
	}
	for cell, clue := range clues {
		if clue != 0 && kind.Digits {
			picture.Clues = append(picture.Clues, problem.Fact{Cell: cell, Value: clue})
		} else if clue != 0 {
			picture.Clues = append(picture.Clues, problem.Fact{Cell: cell, Not: clue == crossed})
		}
	}
	for _, e := range b.Edges {
		picture.Edges = append(picture.Edges, coloring.Edge{U: e[0], V: e[1]})
	}
	picture.Rules, picture.Variant = problem.SplitRules(b.Rules), b.clues()
	if b.hasQueens() {
		picture.Regions, picture.Labels, err = b.paintedRegions()
		if err != nil {
			return nil, err
		}
	}
	return kind.Restore(b.Name, picture, problem.Settings{Colors: b.Values, Context: ctx})
}

// unitsOf lists the cells that cannot hold the same digit.
func unitsOf(p problem.Tutored) (units [][]int) {
	for _, unit := range p.Units() {
		units = append(units, unit.Cells)
	}
	return units
}

// hasPeer reports whether any cell in a unit with this one, itself included, passes a test.
func hasPeer(units [][]int, cell int, test func(peer int) bool) bool {
	return slices.ContainsFunc(units, func(unit []int) bool { return slices.Contains(unit, cell) && slices.ContainsFunc(unit, test) })
}
