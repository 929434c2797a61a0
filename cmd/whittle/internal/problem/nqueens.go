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

func (p nqueensPuzzle) Model(purpose Purpose) (*Model, error) {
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
	if err != nil {
		return nil, err
	}
	return &Model{
		CSP: m.Model, Words: p.words(),
		Answer: func(s csp.Solution) Answer {
			columns := make(Answer, size)
			for _, square := range m.Answer(s) {
				columns[square.Row] = square.Col + 1
			}
			return columns
		},
		Locate: func(x csp.Var, value int) (Fact, bool) {
			s, ok := m.Locate(x, value)
			return Fact{Cell: s.Row*size + s.Col}, ok
		},
		holds: func(cell, _ int) csp.Literal { return m.Literal(nqueens.Square{Row: cell / size, Col: cell % size}) },
		clues: func(Puzzle) []csp.Literal { return m.Assumptions(p.board) },
	}, nil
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

func (p nqueensPuzzle) AppendAnswer(dst []byte, a Answer, form Form) []byte {
	if len(a) > maxDrawnQueens {
		return form.appendInts(dst, a)
	}
	return form.appendQueens(dst, len(a), p.cells(a))
}

func (p nqueensPuzzle) ParsePlace(text string) (Fact, error) { return parseQueen(text, p.board.Size) }

func (p nqueensPuzzle) words() Words {
	return Words{
		Noun: "column",
		Var: func(x csp.Var) string {
			if x.Index() >= p.board.Size {
				return x.String()
			}
			return "row " + strconv.Itoa(x.Index()+1)
		},
		Value: func(f Fact) string { return strconv.Itoa(f.Cell%p.board.Size + 1) },
		Fact:  func(f Fact) string { return sayQueen(p.board.Size, f) },
	}
}
