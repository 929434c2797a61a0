package nqueens

// Counting up to symmetry by lexicographic leaders (Crawford, Ginsberg, Luks and
// Roy): of the solutions that turn into each other, keep the one that comes
// first in dictionary order. Testing one solution costs O(n) for each of the
// seven other rotations and reflections.

import (
	"slices"

	"github.com/whittle/whittle/csp"
)

// NewDistinctModel returns a model with exactly one solution for each set of
// b's solutions that are rotations or reflections of each other. That holds
// with placed queens and blocked squares too, whether or not they lie
// symmetrically, provided that the model is solved under b's own
// [Model.Assumptions] and no others.
func NewDistinctModel(b *Board) (*Model, error) {
	m, err := NewModel(b)
	if err != nil {
		return nil, err
	}
	const name = "symmetry"
	m.distinct, m.placed = true, slices.Clone(b.Placed)
	m.Add(csp.Named(name, csp.Func(func(columns []int) bool { return m.leads(columns, m.placed) }, m.rows...)))
	if len(b.Placed) > 0 || len(b.Blocked) > 0 {
		return m, nil
	}
	// On an empty board every image is a solution, so no queen on an edge of a
	// leader is nearer to a corner than the top one is to the left corner.
	n := b.Size
	top, bottom := m.rows[0], m.rows[n-1]
	m.Add(csp.Named(name, top.Le((n+1)/2)))
	if n > 1 {
		m.Add(csp.Named(name, csp.LessEqual(top, bottom)), csp.Named(name, csp.LessEqual(top, bottom.Neg().Plus(n+1))))
	}
	for row := 1; row < n; row++ {
		nearer := top.Le(min(row+1, n-row))
		m.Add(csp.Named(name, csp.Clause(m.rows[row].Ne(1), nearer)), csp.Named(name, csp.Clause(m.rows[row].Ne(n), nearer)))
	}
	return m, nil
}

// leads reports whether no image of the queens both comes before them and
// suits the board. It accepts queens that share a column, since the all-different rejects them.
func (m *Model) leads(columns []int, placed []Square) bool {
	n := len(columns)
	scratch := make([]int, 2*n)
	transposed, image := scratch[:n], scratch[n:]
	for row, column := range columns {
		if column < 1 || column > n || transposed[column-1] != 0 {
			return true
		}
		transposed[column-1] = row + 1
	}
	for _, start := range [][]int{columns, transposed} {
		copy(image, start)
		for step := range 4 { // flipping top to bottom and left to right in turn visits four images
			if step%2 == 0 {
				slices.Reverse(image)
			} else {
				for row, column := range image {
					image[row] = n + 1 - column
				}
			}
			if slices.Compare(image, columns) < 0 && m.suits(image, placed) {
				return false
			}
		}
	}
	return true
}

// suits reports whether the queens include the placed ones and avoid the blocked squares.
func (m *Model) suits(columns []int, placed []Square) bool {
	for row, column := range columns {
		if !m.rows[row].Domain().Contains(column) {
			return false
		}
	}
	return !slices.ContainsFunc(placed, func(s Square) bool { return columns[s.Row] != s.Col+1 })
}
