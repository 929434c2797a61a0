package problem

import (
	"fmt"
	"io"
	"iter"
	"strconv"
	"strings"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/problems"
	"github.com/whittle/whittle/problems/nqueens"
)

const (
	// A larger answer is each row's column, not a drawing.
	maxDrawnQueens = 100
	// Complete search takes memory that grows with the square of the size.
	maxSearchedQueens = 2000
	maxLocalQueens    = 2_000_000
)

var nqueensKind = Kind{
	Name:       "nqueens",
	Aliases:    []string{"n-queens"},
	Summary:    "n queens, no two in a row, column or diagonal",
	Flags:      []string{"distinct", "rules", "decoration"},
	CheckRules: func(names []string) error { return (&nqueens.Board{Size: 1, Rules: names}).Validate() },
	Read: func(r io.Reader, opts problems.ReadOptions, s Settings) iter.Seq2[Puzzle, error] {
		return adapt(nqueens.Read(r, s.settle(opts)), func(b *nqueens.Board) (Puzzle, error) {
			b.Rules = append(b.Rules, s.Rules...)
			return nqueensPuzzle{b, s.Distinct}, nil
		})
	},
	Restore: restoreNQueens,
	Typed: func(argument string) bool {
		return strings.HasPrefix(argument, "{") || len(argument) >= 4 && strings.Trim(argument, ".Qqx,/| \n") == ""
	},
	Sized: func(size int, s Settings) (Puzzle, error) {
		b := &nqueens.Board{Name: strconv.Itoa(size) + "-queens", Size: size, Rules: s.Rules}
		if err := b.Validate(); err != nil {
			return nil, err
		}
		return nqueensPuzzle{b, s.Distinct}, nil
	},
}

// An nqueensPuzzle's answer is each row's column, from 1.
type nqueensPuzzle struct {
	board    *nqueens.Board
	distinct bool
}

func (p nqueensPuzzle) Name() string { return p.board.Name }

func (p nqueensPuzzle) Model(purpose Purpose) (Model, error) {
	size := p.board.Size
	switch {
	case size > maxLocalQueens:
		return nil, fmt.Errorf("size %d is too large: the limit is %d for complete search, and %d with --algorithm min-conflicts",
			size, maxSearchedQueens, maxLocalQueens)
	case size > maxSearchedQueens && !purpose.Local:
		return nil, fmt.Errorf("size %d is above the limit of %d for complete search: solve with --algorithm min-conflicts to find one solution",
			size, maxSearchedQueens)
	}
	newModel := nqueens.NewModel
	if p.distinct && !purpose.Any {
		newModel = nqueens.NewDistinctModel
	}
	m, err := newModel(p.board)
	return nqueensModel{m, size}, err
}

func (p nqueensPuzzle) Board() *Board {
	b := &Board{Problem: "nqueens", Size: p.board.Size, Stars: 1, Rules: p.board.Rules}
	if len(b.Rules) > 0 {
		b.Sentences = p.board.Sentences()
	}
	for _, s := range p.board.Blocked {
		b.Clues = append(b.Clues, Fact{Cell: s.Row*b.Size + s.Col, Not: true})
	}
	for _, s := range p.board.Placed {
		b.Clues = append(b.Clues, Fact{Cell: s.Row*b.Size + s.Col})
	}
	return b
}

func (p nqueensPuzzle) cells(a Answer) []int {
	cells := make([]int, len(a))
	for row, column := range a {
		cells[row] = row*len(a) + column - 1
	}
	return cells
}

func (p nqueensPuzzle) Facts(a Answer) []Fact { return queenFacts(p.cells(a)) }

func (p nqueensPuzzle) AppendText(dst []byte, a Answer) []byte {
	if len(a) > maxDrawnQueens {
		return append(p.AppendLine(dst, a), '\n')
	}
	return textRows.appendQueens(dst, len(a), p.cells(a))
}

func (p nqueensPuzzle) AppendLine(dst []byte, a Answer) []byte {
	if len(a) > maxDrawnQueens {
		return appendInts(dst, a, ' ')
	}
	return lineRows.appendQueens(dst, len(a), p.cells(a))
}

func (p nqueensPuzzle) AppendJSON(dst []byte, a Answer) []byte {
	if len(a) > maxDrawnQueens {
		return appendJSONInts(dst, a)
	}
	return jsonRows.appendQueens(dst, len(a), p.cells(a))
}

func (p nqueensPuzzle) ParsePlace(text string) (Fact, error) { return parseQueen(text, p.board.Size) }

type nqueensModel struct {
	model *nqueens.Model
	size  int
}

func (m nqueensModel) CSP() *csp.Model { return m.model.Model }

func (m nqueensModel) Fits(Puzzle) bool { return false }

func (m nqueensModel) Assumptions(p Puzzle) []csp.Literal {
	return m.model.Assumptions(p.(nqueensPuzzle).board)
}

func (m nqueensModel) Answer(s csp.Solution) Answer {
	columns := make(Answer, m.size)
	for _, square := range m.model.Answer(s) {
		columns[square.Row] = square.Col + 1
	}
	return columns
}

func (m nqueensModel) Literal(f Fact) csp.Literal {
	return deny(m.model.Literal(nqueens.Square{Row: f.Cell / m.size, Col: f.Cell % m.size}), f)
}

func (m nqueensModel) Locate(x csp.Var, value int) (Fact, bool) {
	s, ok := m.model.Locate(x, value)
	return Fact{Cell: s.Row*m.size + s.Col}, ok
}

func (m nqueensModel) Words() Words {
	return Words{
		Noun: "column",
		Var: func(x csp.Var) string {
			if x.Index() >= m.size {
				return x.String()
			}
			return "row " + strconv.Itoa(x.Index()+1)
		},
		Value: func(f Fact) string { return strconv.Itoa(f.Cell%m.size + 1) },
		Fact:  func(f Fact) string { return sayQueen(m.size, f) },
	}
}
