package sudoku

import (
	"slices"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/problems/internal/view"
	"github.com/whittle/whittle/problems/sudoku/internal/rules"
)

// A Model states a puzzle's layout: one variable for each cell, whose value is
// its digit, and named constraints for each unit and clue, with the
// sums that those imply. It leaves out the givens; solve it under
// [Model.Assumptions].
type Model struct {
	*csp.Model
	layout *rules.Puzzle
	cells  []csp.Var
	clues  []*rules.StatedClue
}

// NewModel returns the model of p's layout, or the error from [Puzzle.Validate]. If p has
// [Puzzle.Unread] parts the model might be another puzzle's, so the error is an [*UnreadError]:
// call [Puzzle.Settle] first.
func NewModel(p *Puzzle) (*Model, error) {
	clues, err := p.state()
	if err != nil {
		return nil, err
	}
	m := newModel(p.data().Clone(), clues)
	return m, m.Err()
}

// state states the clues of a puzzle that is valid and was read whole.
func (p *Puzzle) state() ([]*rules.StatedClue, error) {
	if err := p.Validate(); err != nil {
		return nil, err
	}
	if unread := p.Unread(); unread != nil {
		return nil, &UnreadError{Unread: unread}
	}
	return p.data().Clone().State() // of a copy, since a model keeps them
}

func newModel(layout *rules.Puzzle, clues []*rules.StatedClue) *Model {
	m := &Model{layout: layout, clues: clues}
	m.Model, m.cells = layout.Model(clues)
	return m
}

// Var returns the variable whose value is a cell's digit, for constraints of your own. For
// a cell outside the grid it returns the zero Var, which models and solvers refuse.
func (m *Model) Var(cell int) csp.Var {
	if cell < 0 || cell >= len(m.cells) {
		return csp.Var{}
	}
	return m.cells[cell]
}

// Fits reports whether p has the layout that m states, so that m and any solver
// made from it serve p too. For a classic puzzle it compares a few integers.
// No model fits a puzzle that has [Puzzle.Unread] parts.
func (m *Model) Fits(p *Puzzle) bool {
	l := m.layout
	if p == nil || l == nil || p.Size != l.Size || len(p.Givens) != len(m.cells) || !slices.Equal(p.Regions, l.Regions) || p.Unread() != nil {
		return false
	}
	if p.BoxRows != l.BoxRows {
		mine, _ := l.Box()
		if theirs, _ := p.Box(); theirs != mine {
			return false
		}
	}
	return slices.EqualFunc(p.Clues, l.Clues, rules.Same)
}

// Assumptions returns one literal for each given of p, in reading order.
// If m does not fit p, it returns the zero Literal, which solvers refuse.
func (m *Model) Assumptions(p *Puzzle) []csp.Literal {
	if !m.Fits(p) {
		return view.Misfit()
	}
	cells, count := make([]uint16, 0, 256), 0 // on the stack as a rule
	cells = slices.Grow(cells, len(p.Givens))[:len(p.Givens)]
	for cell, digit := range p.Givens {
		cells[count] = uint16(cell) // so that there is no branch, which would be a toss-up
		if digit != 0 {
			count++
		}
	}
	givens := make([]csp.Literal, count)
	for i, cell := range cells[:count] {
		givens[i] = m.cells[cell].Eq(p.Givens[cell])
	}
	return givens
}

// Literal says that a cell holds a digit. For a cell outside the grid it
// returns the zero Literal, which models and solvers refuse.
func (m *Model) Literal(cell, digit int) csp.Literal {
	return view.Eq(m.cells, cell, digit)
}

// Locate is the inverse of [Model.Literal]: it tells which cell holds which
// digit when x has the value. x may be a view. If it is no cell's variable, ok is false.
func (m *Model) Locate(x csp.Var, value int) (cell, digit int, ok bool) {
	return view.Locate(m.cells, x, value)
}

// Answer returns each cell's digit in a solution of m, and nil for any other.
func (m *Model) Answer(s csp.Solution) []int { return view.Values(m.cells, s) }
