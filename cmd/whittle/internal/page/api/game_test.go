package api

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/cmd/whittle/internal/problem"
)

func mustRead(t *testing.T, kind, text string) board {
	t.Helper()
	c, err := readFile(t.Context(), kind, upload{name: "test", content: []byte(text)})
	require.NoError(t, err)
	return *c.Boards[0]
}

func TestVerdicts(t *testing.T) {
	for _, c := range []struct {
		kind, text, status string
		cells              []int
	}{
		{"queens", "AAAA/BBBB/CCCC/DDDD", "multiple", []int{1, 2, 4, 7, 8, 11, 13, 14}},
		{"queens", "BABB\nBBBB\nCCCC\nDDDD\n\nQ...\n....\n....\n....", "unique", nil},
		{"queens", "ABBB/BBBB/CCCC/DDDD", "none", nil},
		{"sudoku", "11.........2....", "none", []int{0, 1}},
	} {
		v, err := judge(t.Context(), game{Board: mustRead(t, c.kind, c.text)})
		require.NoError(t, err)
		assert.Equal(t, c.status, v.Status, c.text)
		assert.ElementsMatch(t, c.cells, v.Cells, c.text)
	}
}

func TestReviewWithTwoSolutions(t *testing.T) {
	for _, c := range []struct {
		marks  string
		wrong  []int
		solved bool
	}{
		{".Q..\n....\n....\n....", nil, false},
		{".Q..\nQ...\n....\n....", []int{1, 4}, false},
		{".xx.\n....\n....\n....", []int{1, 2}, false},
		{".Q..\n...Q\nQ...\n..Q.", nil, true},
		{"..Q.\nQ...\n...Q\n.Q..", nil, true},
	} {
		a, err := review(t.Context(), game{Board: mustRead(t, "queens", "AAAA\nBBBB\nCCCC\nDDDD\n\n"+c.marks)})
		require.NoError(t, err)
		assert.ElementsMatch(t, c.wrong, a.Wrong, c.marks)
		assert.Equal(t, c.solved, a.Solved, c.marks)
	}
}

func TestAHintShowsWhatTheQueensRuleOut(t *testing.T) {
	a, err := hint(t.Context(), game{Board: mustRead(t, "queens", "BABB\nBBBB\nCCCC\nDDDD\n\nxQ..\n....\n....\n....")})
	require.NoError(t, err)
	assert.Equal(t, []int{2, 3, 4, 5, 6, 9, 13}, a.RuledOut)
}

// Each rule is stated here as the steps from one queen to a cell that she rules out.
func TestAHintsCrossesFollowTheBoardsRules(t *testing.T) {
	const size = 8
	touches := func(down, across int) bool { return max(down, across) == 1 }
	for rule, attacks := range map[string]func(down, across int) bool{
		"touching":    func(int, int) bool { return false },
		"diagonals":   func(down, across int) bool { return down == across },
		"anti-knight": func(down, across int) bool { return touches(down, across) || down*across == 2 },
		"torus":       func(down, across int) bool { return touches(min(down, size-down), min(across, size-across)) },
	} {
		b := mustRead(t, "queens", "rules: "+rule+"\n"+strings.Repeat("AB.CDEFG\n", size-2)+"ABHCDEFG\nAB.CDEFA")
		p, err := b.tutored(t.Context())
		require.NoError(t, err)
		for queen := range size * size {
			var want []int
			for cell := range size * size {
				down, across := max(cell/size-queen/size, queen/size-cell/size), max(cell%size-queen%size, queen%size-cell%size)
				sharesRegion := b.Regions[cell] == b.Regions[queen] && b.Labels[b.Regions[cell]] != problem.NoRegion
				if cell != queen && (down == 0 || across == 0 || sharesRegion || attacks(down, across)) {
					want = append(want, cell)
				}
			}
			require.Equal(t, want, p.(problem.Crossed).RuledOut([]problem.Fact{{Cell: queen}}), "%s, with a queen in cell %d", rule, queen)
		}
	}
}

func TestSavedFilesReadBack(t *testing.T) {
	for _, c := range []struct{ kind, text string }{
		{"queens", "# A game\nBABB\nBBBB\nCCCC\nDDDD\n\nxQxx\n....\n....\n...."},
		{"queens", `{"name": "Stars", "stars": 2, "regions": ["AAAAAAAA","BBBBBBBB","CCCCCCCC","DDDDDDDD","EEEEEEEE","FFFFFFFF","GGGGGGGG","HHHHHHHH"]}`},
		{"sudoku", `{"name": "Tall boxes", "box": [3,2], "grid": "1` + strings.Repeat(".", 35) + `", "rules": ["diagonal", "anti-king"]}`},
		{"sudoku", `{"name": "Jigsaw", "grid": "1...............", "regions": [[1,1,1,2],[1,2,2,2],[3,3,3,4],[3,4,4,4]], "cages": [{"sum": 5, "cells": [[1,1],[1,2]]}]}`},
	} {
		b := mustRead(t, c.kind, c.text)
		file, err := save(t.Context(), saving{Board: b})
		require.NoError(t, err)
		assert.Equal(t, b, mustRead(t, c.kind, file.Text))
		assert.Equal(t, strings.Contains(c.text, "Jigsaw"), strings.Contains(file.Text, "regions"), "boxes stay boxes")
	}
}

func TestOneBadPuzzleCostsNoOther(t *testing.T) {
	c, err := readFile(t.Context(), "nqueens", upload{name: "sizes", content: []byte("4\n\n31\n\n" + strings.Repeat("5\n\n", maxPuzzles))})
	require.NoError(t, err)
	assert.Len(t, c.Boards, maxPuzzles-1)
	require.Len(t, c.Notes, 2)
	assert.Contains(t, c.Notes[0], "not 31")
	assert.Contains(t, c.Notes[1], "first 500")
}

// The page keeps a removal as pencil marks, so those must hold the removed digit and
// the right one, or hints would repeat for ever or lead to a mistake.
func TestHintsFinishASudokuThroughPencilMarks(t *testing.T) {
	b, err := sample(t.Context(), order{Problem: "sudoku"})
	require.NoError(t, err)
	b.Marks = make([]int, b.cells())
	g, pencilled := game{Board: *b}, map[int][]int{}
	for range 200 {
		a, err := hint(t.Context(), g)
		require.NoError(t, err)
		if a.Solved {
			break
		}
		for _, c := range a.Place {
			b.Marks[b.fact(c).Cell] = b.fact(c).Value
		}
		for _, c := range a.Remove {
			f := b.fact(c)
			require.Contains(t, a.Pencil[f.Cell], f.Value)
			pencilled[f.Cell] = a.Pencil[f.Cell]
			g.Struck = append(g.Struck, c)
		}
	}
	assert.NotEmpty(t, pencilled)
	for cell, digits := range pencilled {
		assert.True(t, slices.Contains(digits, b.Marks[cell]))
	}
	a, err := review(t.Context(), g)
	require.NoError(t, err)
	assert.True(t, a.Solved)
}

func TestTheProblemIsToldFromTheText(t *testing.T) {
	for text, want := range map[string]string{
		"1..4\n.4..\n...1\n.2..":                     "sudoku", // with as many symbols as rows
		"1234\n3412\n2143\n4321":                     "sudoku",
		"11..\n.4..\n3..1\n.2..":                     "sudoku",
		"2122\n2222\n3333\n4444":                     "queens",
		"1011\n1111\n2222\n3333":                     "queens",
		"BABB\nBBBB\nCCCC\nDDDD":                     "queens",
		".Q..\n....\nx...\n....":                     "nqueens",
		"A, B in 1..3\nA < B":                        "model",
		"var 1..3: x :: output_var;\nsolve satisfy;": "model",
		"0 1\n0 2\n0 3\n1 2\n2 3\n3 4\n0 4":          "coloring",
		"WA NT\nNT SA\nSA WA":                        "coloring",
		"7":                                          "nqueens",
		"p edge 3 2\ne 1 2\ne 2 3":                   "coloring",
		`{"size": 8, "placed": [[1, 1]]}`:            "nqueens",

		"A, B in 1..3\nA < C":                "refused: pasted:2: column 5",
		"x in 1 to 3\nx = y":                 "refused: pasted:2: column 5",
		"1..4\n.4.\n...1\n.2..\n":            "refused: pasted:2: row 2 has 3 cells",
		"# Four\nBABB\nBBB\nCCCC\nDDDD\n":    "refused: pasted:3: row 2 has 3 cells",
		"p edge 3 2\ne 1 2\ne 2 9":           "refused: pasted:3:",
		`{"size": 9, "cages": [{"sum": 3}]}`: `refused: pasted:1: the JSON has no "grid"`,
		`{"size": 9, "givens": "123"}`:       "refused: ",
		`{"size": 6, "regions": ["AAB"]}`:    "refused: ",
		`{"grid": [[1,2`:                     "refused: pasted:1: bad JSON",
	} {
		for _, first := range problem.Kinds {
			kinds := append([]string{first.Name}, strings.Split(problem.Names(nil), ", ")...)
			c, err := readAny(t.Context(), kinds, upload{name: pasted, content: []byte(text)})
			got := fmt.Sprint("refused: ", err)
			if err == nil {
				got = c.Boards[0].Problem
			}
			assert.Regexp(t, "^"+want, got, "%s first: %s", first.Name, text)
		}
	}
}

func TestAModelFromWindowsComesAsText(t *testing.T) {
	for _, file := range []string{"\ufeffx in 1,2", "\xff\xfex\x00 \x00i\x00n\x00 \x001\x00,\x002\x00"} {
		assert.Equal(t, "x in 1,2", mustRead(t, "model", file).Text)
	}
}

func TestEverySampleIsListedAndCanBeSearched(t *testing.T) {
	list, err := modelSamples(t.Context(), struct{}{})
	require.NoError(t, err)
	require.GreaterOrEqual(t, len(list), 9)
	for _, item := range list {
		b, err := sample(t.Context(), order{Problem: "model", Variant: item.Variant})
		require.NoError(t, err)
		assert.Equal(t, item.Title, b.Name)
		r, err := traceBoard(t.Context(), traceRequest{Board: *b, Algorithm: "mac", Variable: "mrv+degree", Value: "lcv"})
		require.NoError(t, err)
		assert.Positive(t, r.found, item.Title)
	}
}

// Of the two solutions at size 4, one has a queen at r1c2. In no region, that cell leaves the first row's region empty.
func TestQueensKeepTheirRulesAndGaps(t *testing.T) {
	for text, status := range map[string]string{
		"AAAAAA/BBBBBB/CCCCCC/DDDDDD/EEEEEE/FFFFFF":                          "multiple",
		"AAAAAA/BBBBBB/CCCCCC/DDDDDD/EEEEEE/FFFFFF\nrules: diagonals, torus": "none",
		"AAAA\nBBBB\nCCCC\nDDDD":                                             "multiple",
		"A.AA\nBBBB\nCCCC\nDDDD":                                             "unique",
		"AAA.\nBBBA\nCCCC\nDDDE\nrules: spare-regions":                       "unique",
		`{"regions":["AAAAAAAA","BBBBBBBB","CCCCCCCC","DDDDDDDD","EEEEEEEE","FFFFFFFF","GGGGGGGG","HHHHHHHH"],"stars":2,"rules":"torus"}`: "none",
	} {
		b := mustRead(t, "queens", text)
		file, err := save(t.Context(), saving{Board: b})
		require.NoError(t, err)
		for _, b := range []board{b, mustRead(t, "queens", file.Text)} {
			v, err := judge(t.Context(), game{Board: b})
			require.NoError(t, err)
			assert.Equal(t, status, v.Status, text)
		}
	}
}
