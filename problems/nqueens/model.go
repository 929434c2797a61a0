package nqueens

import (
	"fmt"
	"slices"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/problems/internal/chess"
	"github.com/whittle/whittle/problems/internal/view"
)

// A Model has one variable for each row, q[0] to q[n-1], whose value is its
// queen's column counted from 1. Blocked squares are left out of the domains.
// It leaves out the placed queens; solve it under [Model.Assumptions].
type Model struct {
	*csp.Model
	rows    []csp.Var
	blocked []Square
	rules   []string
	// A distinct model holds only for the placed queens that it was made from.
	distinct bool
	placed   []Square
}

// NewModel returns the classic model: three all-different constraints, on the
// columns and on the two directions of diagonal. It fails only if
// [Board.Validate] does.
func NewModel(b *Board) (*Model, error) {
	if err := b.Validate(); err != nil {
		return nil, err
	}
	m := &Model{Model: csp.NewModel(), blocked: slices.Clone(b.Blocked), rules: slices.Clone(b.Rules)}
	m.addRows(b)
	rising, falling := make([]csp.Var, b.Size), make([]csp.Var, b.Size)
	for row, q := range m.rows {
		rising[row], falling[row] = q.Plus(row), q.Plus(-row)
	}
	switch {
	case b.Has(Torus) && b.Size > maxUnrolled:
		rising, falling = m.wrapped("rising", 1), m.wrapped("falling", -1)
	case b.Has(Torus): // diagonals that lie a board's width apart are one, so a queen takes both
		for row := range m.rows {
			rising, falling = append(rising, rising[row].Plus(b.Size)), append(falling, falling[row].Plus(b.Size))
		}
	}
	m.Add(
		csp.Named("the columns", csp.AllDifferent(m.rows...)),
		csp.Named("the rising diagonals", csp.AllDifferent(rising...)),
		csp.Named("the falling diagonals", csp.AllDifferent(falling...)),
	)
	if b.Has(AntiKnight) {
		m.addKnights(b.Has(Torus))
	}
	return m, nil
}

// maxUnrolled is the largest torus that has only the rows' variables, as counting and the textbook
// algorithms need. On a larger one, search finds a solution sooner if it sees that every diagonal is taken.
const maxUnrolled = 32

// wrapped returns each queen's diagonal on a torus, known by the column in which it meets the top row.
func (m *Model) wrapped(name string, slope int) []csp.Var {
	n := len(m.rows)
	diagonals := m.IntVars(name, n, csp.Range(1, n))
	for row, q := range m.rows {
		wraps := m.BoolVar(fmt.Sprintf("%s[%d] wraps", name, row))
		m.Add(csp.Named("the torus", csp.Sum(diagonals[row]).Plus(-1, q).Plus(int64(slope*n), wraps).Eq(int64(slope*row))))
	}
	return diagonals
}

func (m *Model) addKnights(wraps bool) {
	n := len(m.rows)
	for row, q := range m.rows {
		for _, move := range chess.KnightMoves {
			below, overs := row+move[0], []int{move[1]}
			if wraps {
				over := (move[1] + 2*n) % n
				below, overs = below%n, []int{over, over - n}
			}
			for _, over := range overs {
				if below < n && below != row {
					m.Add(csp.Named("the anti-knight rule", csp.NotEqual(m.rows[below], q.Plus(over))))
				}
			}
		}
	}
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

// Fits reports whether b has the size, the rules and the list of blocked squares that m
// states, so that m and any solver made from it serve b too. A model from
// [NewDistinctModel] also needs the same list of placed queens.
func (m *Model) Fits(b *Board) bool {
	return b != nil && b.Size == len(m.rows) && slices.Equal(b.Blocked, m.blocked) && slices.Equal(b.Rules, m.rules) &&
		(!m.distinct || slices.Equal(b.Placed, m.placed))
}

// Assumptions returns one literal for each placed queen of b, in b's order.
// If m does not fit b, it returns the zero Literal, which solvers refuse.
func (m *Model) Assumptions(b *Board) []csp.Literal {
	if !m.Fits(b) {
		return view.Misfit()
	}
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

// Answer returns the squares that hold a queen in a solution of m, from the top
// row down, and nil for any other.
func (m *Model) Answer(s csp.Solution) []Square {
	columns := view.Values(m.rows, s)
	if columns == nil {
		return nil
	}
	queens := make([]Square, len(columns))
	for row, column := range columns {
		queens[row] = Square{row, column - 1}
	}
	return queens
}
