package nqueens

import (
	"fmt"
	"slices"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/problems/internal/view"
)

// A Model has one variable for each row, q[0] to q[n-1], whose value is its
// queen's column counted from 1. Blocked squares are left out of the domains.
// It leaves out the placed queens; solve it under [Model.Assumptions].
type Model struct {
	*csp.Model
	rows []csp.Var
}

// NewModel returns the classic model: three all-different constraints, on the
// columns and on the two directions of diagonal. It fails only if
// [Board.Validate] does.
func NewModel(b *Board) (*Model, error) {
	if err := b.Validate(); err != nil {
		return nil, err
	}
	m := &Model{Model: csp.NewModel()}
	m.addRows(b)
	rising, falling := make([]csp.Var, b.Size), make([]csp.Var, b.Size)
	for row, q := range m.rows {
		rising[row], falling[row] = q.Plus(row), q.Plus(-row)
	}
	m.Add(
		csp.Named("the columns", csp.AllDifferent(m.rows...)),
		csp.Named("the rising diagonals", csp.AllDifferent(rising...)),
		csp.Named("the falling diagonals", csp.AllDifferent(falling...)),
	)
	return m, nil
}

func (m *Model) addRows(b *Board) {
	if len(b.Blocked) == 0 {
		m.rows = m.IntVars("q", b.Size, csp.Range(1, b.Size))
		return
	}
	blocked := make([][]int, b.Size)
	for _, s := range b.Blocked {
		blocked[s.Row] = append(blocked[s.Row], s.Col+1)
	}
	m.rows = make([]csp.Var, b.Size)
	for row, columns := range blocked {
		m.rows[row] = m.IntVar(fmt.Sprintf("q[%d]", row), rangeWithout(b.Size, columns))
	}
}

// rangeWithout returns 1..n less the holes, which it sorts.
func rangeWithout(n int, holes []int) csp.Domain {
	slices.Sort(holes)
	var runs []csp.Domain
	next := 1
	for _, hole := range append(holes, n+1) {
		if next < hole {
			runs = append(runs, csp.Range(next, hole-1))
		}
		next = hole + 1
	}
	return csp.Union(runs...)
}

// Assumptions returns one literal for each placed queen of b, in b's order.
// b must have the size and the blocked squares that the model was made from.
func (m *Model) Assumptions(b *Board) []csp.Literal {
	placed := make([]csp.Literal, len(b.Placed))
	for i, s := range b.Placed {
		placed[i] = m.Literal(s)
	}
	return placed
}

// Literal says that a square holds a queen. For a square off the board it
// returns the zero Literal, which models and solvers refuse.
func (m *Model) Literal(s Square) csp.Literal {
	if !s.within(len(m.rows)) {
		return csp.Literal{}
	}
	return m.rows[s.Row].Eq(s.Col + 1)
}

// Locate is the inverse of [Model.Literal]: it tells which square holds a queen
// when x has the value. x may be a view. If that is no square, ok is false.
func (m *Model) Locate(x csp.Var, value int) (s Square, ok bool) {
	row, column, ok := view.Locate(m.rows, x, value)
	if s = (Square{row, column - 1}); !ok || !s.within(len(m.rows)) {
		return Square{}, false
	}
	return s, true
}

// Answer returns the squares that hold a queen in a solution, from the top row down.
func (m *Model) Answer(s csp.Solution) []Square {
	queens := make([]Square, len(m.rows))
	for row, q := range m.rows {
		queens[row] = Square{row, s.Value(q) - 1}
	}
	return queens
}

// Rows draws an answer as rows of "Q" and ".". That takes Size² bytes, so it
// returns nil for a board larger than [MaxDrawnSize].
func (b *Board) Rows(answer []Square) []string {
	return (&Board{Size: b.Size, Placed: answer}).draw()
}

func (b *Board) draw() []string {
	if b.Size > MaxDrawnSize {
		return nil
	}
	cells := slices.Repeat([]byte{'.'}, b.Size*b.Size)
	mark := func(squares []Square, symbol byte) {
		for _, s := range squares {
			if s.within(b.Size) {
				cells[s.Row*b.Size+s.Col] = symbol
			}
		}
	}
	mark(b.Blocked, 'x')
	mark(b.Placed, 'Q')
	rows := make([]string, b.Size)
	for i := range rows {
		rows[i] = string(cells[i*b.Size:][:b.Size])
	}
	return rows
}
