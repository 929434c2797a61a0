package api

import (
	"encoding/xml"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/problems/sudoku"
)

func TestEveryRuleIsDescribedForTheEditor(t *testing.T) {
	for _, o := range []order{{Problem: "sudoku", Size: 4}, {Problem: "sudoku", Size: 9}, {Problem: "sudoku", Size: 16}, {Problem: "queens", Size: 5}} {
		b, err := blank(t.Context(), o)
		require.NoError(t, err)
		r, err := revise(t.Context(), revision{Board: *b})
		require.NoError(t, err)
		require.GreaterOrEqual(t, len(r.Rules), 5)
		for _, rule := range r.Rules {
			assert.NotEmpty(t, rule.Shape, rule.Name)
			assert.Regexp(t, `^[A-Z].*\.$`, rule.Sentence, rule.Name)
			assert.Equal(t, rule.Values == "one", rule.ValueName != "", rule.Name)
		}
	}
}

func TestARevisionReplacesAllCluesOrSaysWhyNot(t *testing.T) {
	b := mustRead(t, "sudoku", ".Shape~4x4.AntiKing.Cage~3~R1C1~R1C2.Thermo~R2C1~R2C2")
	r, err := revise(t.Context(), revision{b, []sudoku.Clue{{Rule: "v", Cells: []int{4, 5}}, sudoku.Cage(7, 2, 3), {Rule: "diagonal"}}})
	require.NoError(t, err)
	assert.Equal(t, "diagonal", r.Board.Rules)
	assert.Equal(t, []cage{{7, []int{2, 3}}}, r.Board.Cages)
	require.Len(t, r.Clues, 3)
	assert.Equal(t, clue{sudoku.Clue{Rule: "v", Cells: []int{4, 5}}, "the V between r2c1 and r2c2"}, r.Clues[2])

	r, err = revise(t.Context(), revision{b, []sudoku.Clue{}})
	require.NoError(t, err)
	assert.Empty(t, r.Board.clues())

	for fault, c := range map[string]sudoku.Clue{
		"share a side": {Rule: "v", Cells: []int{0, 5}}, "outside the grid": {Rule: "clone", Cells: []int{0, -1}}, "unknown rule": {Rule: "magic"},
	} {
		r, err = revise(t.Context(), revision{b, []sudoku.Clue{c}})
		require.NoError(t, err)
		assert.Nil(t, r.Board)
		assert.Contains(t, r.Fault, fault)
	}
}

func TestPaintedRegions(t *testing.T) {
	for _, c := range []struct{ labels, rows, rules, want string }{
		{"ABCD.", "AAAABBBBCCCCDDDD", "", "AAAA/BBBB/CCCC/DDDD"},
		{"ABCDE", "AAAAEEEECCCCDDDD", "", "AAAA/EEEE/CCCC/DDDD"},
		{"ABCD.", "AAAA....CCCCDDD.", "", `["AAAA","....","CCCC","DDD."]`},
		{"ABCD.E", "AAAEBBB.CCCCDDDD", "spare-regions", `["AAAE","BBB.","CCCC","DDDD"]`},
		{"ABCD", "AAAAAAAACCCCDDDD", "spare-regions", `["AAAA","AAAA","CCCC","DDDD"]`},
		{"ABCD.", "AAAAAAAACCCCDDDD", "", "region B has no cells"},
		{"ABCDE", "AAAEBBBBCCCCDDDD", "", "5 regions for 4 rows"},
	} {
		b := board{Problem: "queens", Size: 4, Values: 1, Labels: strings.Split(c.labels, ""), Rules: c.rules}
		for _, label := range c.rows {
			b.Regions = append(b.Regions, strings.IndexRune(c.labels, label))
		}
		file, err := save(t.Context(), saving{b, "line"})
		if err != nil {
			file.Text = err.Error()
		}
		assert.Contains(t, file.Text, c.want)
	}
}

func TestATitleChangesNoSavedPuzzle(t *testing.T) {
	for _, c := range [][2]string{{"queens", "BABB/BBBB/CCCC/DDDD"}, {"sudoku", "12.4341221434..1"}, {"sudoku", ".Shape~4x4.Thermo~R1C1~R1C2"}} {
		b := mustRead(t, c[0], c[1])
		for _, b.Name = range []string{"Rules: anti-knight", "variant = Anti King", "Rule: none given", "Stars: 2", "stars: 1", "Torus 4", "Diagonal days"} {
			file, err := save(t.Context(), saving{Board: b})
			require.NoError(t, err)
			again := mustRead(t, c[0], file.Text)
			assert.Equal(t, b, again, file.Text)
		}
	}
}

func TestAnExportIsTheBarePuzzle(t *testing.T) {
	b := mustRead(t, "sudoku", "# A <b>\n.Shape~4x4.Cage~3~R1C1~R1C2.Thermo~R2C1~R2C2.~R4C4_2\n\n# moves: r1c1=1")
	require.NotEmpty(t, b.Marks)
	for _, format := range []string{"text", "line", "json", "link"} {
		file, err := save(t.Context(), saving{b, format})
		require.NoError(t, err)
		again := mustRead(t, "sudoku", file.Text)
		assert.Equal(t, b.clues(), again.clues(), format)
		assert.Equal(t, b.Givens, again.Givens, format)
		assert.Empty(t, again.Marks, format)
	}
	file, err := save(t.Context(), saving{b, "svg"})
	require.NoError(t, err)
	var picture struct {
		Title string `xml:"g>title"`
	}
	require.NoError(t, xml.Unmarshal([]byte(file.Text), &picture))
	assert.Equal(t, "A <b>", picture.Title)
}
