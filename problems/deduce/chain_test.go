package deduce

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// openSquare is a 9×9 grid whose rows and columns hold every digit. Cell 10 is r2c2.
func openSquare(t *testing.T, isStruck func(Candidate) bool) *Tutor {
	const n = 9
	p := Puzzle{Size: n, Units: make([]Unit, 3*n*n)}
	var struck []int
	for c := range n * n * n {
		cell, digit := c/n, c%n
		p.Candidates = append(p.Candidates, Candidate{cell, digit + 1})
		for u, unit := range map[int]Unit{
			cell:                     {},
			n*n + cell/n*n + digit:   {Family: "row", Name: fmt.Sprint("row ", cell/n+1)},
			2*n*n + cell%n*n + digit: {Family: "column", Name: fmt.Sprint("column ", cell%n+1)},
		} {
			unit.Need, unit.Members = 1, slices.Concat(p.Units[u].Members, []int{c})
			p.Units[u] = unit
		}
		if isStruck(p.Candidates[c]) {
			struck = append(struck, c)
		}
	}
	tutor, err := NewTutor(p)
	require.NoError(t, err)
	tutor.start(nil)
	tutor.board.apply(move{remove: struck})
	return tutor
}

func TestXYWing(t *testing.T) {
	pairs := map[int][]int{0: {1, 2}, 4: {1, 3}, 36: {2, 3}}
	tutor := openSquare(t, func(c Candidate) bool { return pairs[c.Cell] != nil && !slices.Contains(pairs[c.Cell], c.Value) })
	m, ok, err := tutor.advanced(t.Context(), Expert)
	require.True(t, ok, err)
	step := tutor.tell(t.Context(), m)
	assert.Contains(t, step.Text, "XY-wing: ")
	assert.Equal(t, []Candidate{{40, 3}}, step.Remove)
	assert.ElementsMatch(t, []string{"row 1", "column 1", "row 5", "column 5"}, step.Cites)
}

// A staircase of 1s, with two places in each row and column, starts and ends in column 1.
func TestColouring(t *testing.T) {
	tutor := openSquare(t, func(c Candidate) bool {
		row, column := c.Cell/9, c.Cell%9
		return c.Value == 1 && (row < 4 || column > 0 && column < 4) && !slices.Contains([]int{0, 1, 10, 11, 20, 21, 30, 27}, c.Cell)
	})
	tutor.chains.load()
	m, ok := tutor.chains.shortest(t.Context(), Colouring)
	require.True(t, ok)
	assert.ElementsMatch(t, []Candidate{{36, 1}, {45, 1}, {54, 1}, {63, 1}, {72, 1}}, tutor.tell(t.Context(), m).Remove)
}
