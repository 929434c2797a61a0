package api

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/problems/deduce"
)

func TestAHintShowsItsCasesAndTheirCells(t *testing.T) {
	g := game{Board: mustRead(t, "sudoku", "9....15...5.2....64.1.8......7..8......36..........42..8....2.5..3......51...3.9.")}
	g.Board.Marks = make([]int, g.Board.cells())
	for {
		a, err := hint(t.Context(), g)
		require.NoError(t, err)
		require.False(t, a.Solved)
		if a.Technique == deduce.Cases {
			assert.Contains(t, a.Text, "Case 2: ")
			require.NotEmpty(t, a.Because)
			for _, cell := range a.Because {
				assert.NotEmpty(t, a.Pencil[cell])
			}
			return
		}
		for _, c := range a.Place {
			g.Board.Marks[g.Board.fact(c).Cell] = g.Board.fact(c).Value
		}
		g.Struck = append(g.Struck, a.Remove...)
	}
}
