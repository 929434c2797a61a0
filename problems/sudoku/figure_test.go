package sudoku_test

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/problems/deduce"
	"github.com/whittle/whittle/problems/sudoku"
)

func TestShapesThatAreAlikeHaveOneColour(t *testing.T) {
	for _, c := range []struct {
		clones [][]int
		want   []int // cells of each colour
	}{
		{[][]int{{0, 1, 12, 13}, {0, 1, 24, 25}}, []int{6}},
		{[][]int{{0, 1, 12, 13}, {25, 24, 13, 12}, {40, 80}}, []int{2, 6}},
		{[][]int{{0, 12}, {24, 28}, {28, 12}}, []int{4}},
		{[][]int{{0, 1, 12, 13}, {1, 2, 24, 25}}, []int{4, 4}},
	} {
		p := sudoku.Puzzle{Size: 9, Givens: make([]int, 81)}
		for _, cells := range c.clones {
			p.Clues = append(p.Clues, sudoku.Clue{Rule: "clone", Cells: cells})
		}
		byColour := map[string]int{}
		for _, f := range p.Figures() {
			byColour[f.Stroke]++
		}
		assert.Equal(t, c.want, slices.Sorted(maps.Values(byColour)), c.clones)
	}
}

func TestABentPillPassesThroughEachOfItsCells(t *testing.T) {
	p := &sudoku.Puzzle{Size: 4, Givens: make([]int, 16), Clues: []sudoku.Clue{{Rule: "arrow", Cells: []int{0, 1, 5, 9}, Values: []int{3}}}}
	assert.Equal(t, "M0.5 0.5L1.5 0.5L1.5 1.5", p.Figures()[0].Path)
}

func TestABlackDotsRatioIsStated(t *testing.T) {
	p := &sudoku.Puzzle{Size: 4, Givens: make([]int, 16), Clues: []sudoku.Clue{{Rule: "black-dot", Cells: []int{0, 1}, Values: []int{3}}}}
	assert.True(t, slices.ContainsFunc(p.Figures(), func(f sudoku.Figure) bool { return f.Text == "3" }))
	p.Givens[0] = 2
	clash, err := p.Clash(t.Context(), deduce.Play{})
	require.NoError(t, err)
	assert.Equal(t, []string{"the black dot numbered 3 between r1c1 and r1c2"}, clash.Clues)

	const negative = "Cells that share a side with no dot are not in a black dot's ratio"
	p.Clues = append(p.Clues, sudoku.Clue{Rule: "negative-black-dot"})
	assert.Contains(t, p.Sentences(), negative+" (1:3).")

	// Links have the sentence with the ratio or without.
	for words, understood := range map[string]bool{negative + ".": true, negative + " (1:3).": true, negative + " (1:4).": false} {
		quoted, err := json.Marshal(words)
		require.NoError(t, err)
		grid := strings.Repeat(",[{},{},{},{}]", 4)[1:]
		read := reader.One(t, `{"size":4,"grid":[`+grid+`],"negative":["ratio"],"ratio":[{"cells":["R1C1","R1C2"],"value":"3"}],"ruleset":`+string(quoted)+`}`)
		assert.Equal(t, understood, read.Unread() == nil, words)
	}
}
