// Package nqueens reads, writes and models the N-Queens problem: n queens on an
// n×n board, no two in the same row, column or diagonal. Some queens may be
// placed already, and some squares blocked.
//
// A [Board] takes memory only for those squares, so its size may run to
// millions. [NewModel] states it as a constraint model.
package nqueens

import (
	"errors"
	"fmt"
	"slices"

	"github.com/whittle/whittle/problems/internal/chess"
	"github.com/whittle/whittle/problems/internal/grid"
)

// The limits on a board's size.
const (
	MinSize = 1
	MaxSize = 10_000_000
	// MaxDrawnSize is the largest board that is read or written square by square.
	MaxDrawnSize = 2000
)

// A Board is an instance of the problem. Only Size is needed.
type Board struct {
	Name    string
	Size    int
	Placed  []Square // these hold a queen
	Blocked []Square // these may not
	// Rules names the variants that hold. [Diagonals] always does.
	Rules []string
}

// The rules, for [Board.Rules].
const (
	Diagonals  = chess.Diagonals
	AntiKnight = chess.AntiKnight // no two queens are a knight's move apart
	Torus      = chess.Torus      // diagonals and knight's moves wrap round the edges
)

// ruleNames lists the rules.
func ruleNames() []string { return []string{Diagonals, AntiKnight, Torus} }

// Has reports whether the board has a rule.
func (b *Board) Has(rule string) bool {
	return slices.ContainsFunc(b.Rules, func(name string) bool { return chess.Named(name) == rule })
}

// Sentences states all the board's rules for players.
func (b *Board) Sentences() []string {
	sentences := []string{"Put one queen in each row and column, and no two on a diagonal."}
	if b.Has(AntiKnight) {
		sentences = append(sentences, chess.Sentence(chess.KnightSentence))
	}
	if b.Has(Torus) {
		sentences = append(sentences, chess.Sentence(chess.TorusSentence))
	}
	return sentences
}

// A Square is a place on the board, counted from 0.
type Square struct{ Row, Col int }

// String returns a name such as "row 1, column 3", counted from 1.
func (s Square) String() string { return grid.SquareName(s.Row, s.Col) }

func (s Square) within(size int) bool { return min(s.Row, s.Col) >= 0 && max(s.Row, s.Col) < size }

// Validate reports the first way in which b is malformed. Queens that attack
// each other are not malformed: that is a board with no solution.
func (b *Board) Validate() error {
	if b == nil {
		return errors.New("the board is nil")
	}
	if err := grid.CheckSize(b.Size, MinSize, MaxSize); err != nil {
		return err
	}
	for _, name := range b.Rules {
		if !slices.Contains(ruleNames(), chess.Named(name)) {
			return chess.Unknown(name, ruleNames())
		}
	}
	for _, squares := range [][]Square{b.Placed, b.Blocked} {
		for _, s := range squares {
			if !s.within(b.Size) {
				return fmt.Errorf("%v is off a board of size %d", s, b.Size)
			}
		}
	}
	return nil
}
