//go:build !js

package page

// The setter's editor.

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/problems/sudoku"
)

// A place is a row and a column, from 1 at the middle of the first cell.
type place [2]float64

// stroke taps one place, or drags through several.
func (p tab) stroke(pointer string, places ...place) {
	p.Helper()
	p.drag(pointer, evaluate[[]point](p, `(() => {
		scrollTo(0, 0);
		const grid = document.querySelector("#table .cells"), {x, y, width} = grid.getBoundingClientRect(), side = width / grid.querySelector("[role=row]").children.length;
		return %s.map(([row, column]) => ({X: Math.round(x + (column - 0.5) * side), Y: Math.round(y + (row - 0.5) * side)}));
	})()`, places)...)
}

func (p tab) takeTool(rule string) {
	p.Helper()
	p.settle()
	p.choose("#clue-kinds", rule)
}

func (p tab) startBlank(problem string) {
	p.choose("#play [name=problem]", problem)
	p.choose("#play [name=size]", "6")
	p.click("[value=blank]")
	p.await(`document.querySelector("#play-title").textContent === "My puzzle" && document.querySelector("#switches button")`)
}

// clues lists the Sudoku's cages and clues as the address has them, such as "thermometer [0 1] []".
func (p tab) clues() (clues []string) {
	p.settle()
	var board struct {
		Cages, Variant []struct {
			sudoku.Clue
			Sum int
		}
	}
	require.NoError(p, json.Unmarshal([]byte(evaluate[string](p, `new URLSearchParams(location.hash.split("?")[1]).get("board")`)), &board))
	for _, c := range board.Cages {
		clues = append(clues, fmt.Sprint("cage ", c.Cells, []int{c.Sum}))
	}
	for _, c := range board.Variant {
		clues = append(clues, fmt.Sprint(c.Rule, " ", c.Cells, c.Values))
	}
	return clues
}

func TestSetting(t *testing.T) {
	onOnePage(t, firstGameView,
		eachShapeIsDrawnUndoneAndKept,
		aClueIsRefusedChangedAndExported,
		cluesAreDrawnByKeys,
		aPillIsDrawnBackwardsAndRubbedOut,
		aSetterOutrunsTheSolver,
		queensGetsRulesAndSpareRegions,
		aTitleOfQueensIsDecoration,
		aFingerDrawsOnAPhone,
	)
}

func eachShapeIsDrawnUndoneAndKept(p tab) {
	p.startBlank("sudoku")
	var want []string
	for _, c := range []struct {
		rule         string
		strokes      [][]place
		typed, comes string
	}{
		{"cage", [][]place{{{5, 5}, {5, 6}, {6, 6}}}, "12", "[28 29 35] [12]"},
		{"thermometer", [][]place{{{1, 1}, {1, 3}, {1, 2}, {2, 3}}}, "", "[0 1 8] []"},
		{"greater-than", [][]place{{{4, 1.6}}}, "", "[19 18] []"},
		{"quadruple", [][]place{{{2.5, 4.5}}}, "15", "[9 10 15 16] [1 5]"},
		{"clone", [][]place{{{3, 1}, {3, 2}}, {{6, 3}}}, "", "[12 13 32 33] []"},
		{"odd", [][]place{{{1, 5}, {1, 6}}, {{1, 5}}}, "", "[5] []"},
		{"skyscraper", [][]place{{{7, 2}}}, "3", "[31 25 19 13 7 1] [3]"},
		{"little-killer", [][]place{{{0, 3}}, {{0, 3}}}, "7", "[1 6] [7]"},
	} {
		p.takeTool(c.rule)
		for _, places := range c.strokes {
			p.stroke("mouse", places...)
		}
		if c.typed != "" {
			p.press(c.typed)
		}
		want = append(want, c.rule+" "+c.comes)
	}
	require.Equal(p, want, p.clues())
	assert.Equal(p, []string{"12"}, p.texts("#table .corner"))

	p.click("[data-tool=eraser]")
	p.stroke("mouse", place{1, 2})
	assert.Equal(p, append(want[:1:1], want[2:]...), p.clues())
	p.reload()
	p.press("uu")
	assert.Equal(p, want[:len(want)-1], p.clues(), "a clue and its number are one move")
	assert.NotContains(p, p.texts("#table .figures text"), "7")
	assert.Equal(p, 1, p.count("#mode-edit:checked"))
}

func aClueIsRefusedChangedAndExported(p tab) {
	p.play("# Latin\n.Shape~4x4.~R4C4_2", "Latin")
	p.click("#modes label:last-child")
	p.takeTool("renban")
	p.stroke("mouse", place{1, 1}, place{1, 4}, place{2, 4})
	p.awaitText("#remark", "more cells than there are digits")
	assert.Empty(p, p.clues())

	p.takeTool("cage")
	p.stroke("mouse", place{1, 1}, place{1, 2})
	p.press("8")
	p.awaitText("#verdict", "No solution")
	p.press(kb.Escape)
	p.choose("#clue-list", "0")
	p.press("7")
	p.await(`document.querySelector(%s)?.textContent === "34"`, cellAt(0)+" .content")
	p.click("[data-rule=diagonal]")
	p.awaitText("#rules", "Both long diagonals")

	p.click("#export")
	p.choose("#export-format", "link")
	p.await(`document.querySelector("#export-text").value.startsWith("https://f-puzzles.com")`)
	var exported sudoku.Puzzle
	require.NoError(p, exported.UnmarshalJSON([]byte(p.value("#export-text"))))
	assert.Contains(p, exported.Clues, sudoku.Cage(7, 0, 1))
	assert.Len(p, exported.Units(), 3*4+2)
	assert.Equal(p, 2, exported.Givens[15])
}

func cluesAreDrawnByKeys(p tab) {
	p.play("# Keys\n.Shape~4x4.~R4C4_3", "Keys")
	p.click("#modes label:last-child")
	p.click(cellAt(0))
	p.takeTool("whisper")
	p.press(kb.Enter + kb.ArrowRight + kb.ArrowDown + kb.Enter)
	p.press(kb.ArrowDown, kb.Shift)
	p.press("1" + kb.Enter + kb.ArrowLeft)
	p.takeTool("sandwich")
	p.press(kb.Enter + kb.ArrowRight + kb.Enter + "5")
	assert.Equal(p, []string{"whisper [0 5 9] [1]", "sandwich [8 9 10 11] [5]"}, p.clues())
	p.press(kb.Escape + kb.Delete)
	assert.Equal(p, []string{"sandwich [8 9 10 11] [5]"}, p.clues())
}

func aPillIsDrawnBackwardsAndRubbedOut(p tab) {
	p.play("# Pill\n.Shape~4x4.~R1C2_1", "Pill")
	p.click("#modes label:last-child")
	p.takeTool("arrow")
	p.stroke("mouse", place{1, 3}, place{1, 2}, place{4, 2}, place{4, 4})
	p.press("2")
	pill := []string{"arrow [1 2 5 9 13 14 15] [2]"}
	assert.Equal(p, pill, p.clues())
	p.press(kb.Backspace)
	assert.Equal(p, []string{"arrow [2 1 5 9 13 14 15] [1]"}, p.clues())
	p.press("2")

	p.click("[data-tool=eraser]")
	p.stroke("mouse", place{1, 2})
	assert.Equal(p, pill, p.clues())
	assert.Empty(p, p.digit(1), "the given goes first")
	p.stroke("mouse", place{3, 1}, place{3, 3})
	assert.Empty(p, p.clues())
}

func aSetterOutrunsTheSolver(p tab) {
	p.play("# Slow\n.Shape~4x4.~R4C4_1", "Slow")
	slow := p.value("#games")
	p.click("#modes label:last-child")
	p.takeTool("thermometer")
	p.do(`const answered = new Promise((resolve) => (window.letAnswer = resolve)), {fetch} = window, {postMessage} = Worker.prototype;
		window.fetch = (...question) => answered.then(() => fetch(...question));
		Worker.prototype.postMessage = function (...question) { answered.then(() => postMessage.apply(this, question)); }`)
	p.stroke("mouse", place{1, 1}, place{1, 3})
	p.drag("mouse", p.middle("[data-tool=digits]"))
	p.stroke("mouse", place{1, 2})
	p.press("2")
	p.choose("#clue-kinds", "cage")
	p.stroke("mouse", place{3, 1}, place{3, 2})
	p.press("7")
	p.drag("mouse", p.middle("#modes label:first-child"))
	p.choose("#games", p.value("#games option:not(:checked)"))
	p.do(`letAnswer()`)
	p.awaitText("#play-title", "A first board")
	p.choose("#games", slow)
	p.awaitText("#play-title", "Slow")
	assert.Equal(p, []string{"cage [8 9] [7]", "thermometer [0 1 2] []"}, p.clues())
	assert.Equal(p, "2", p.digit(1))
}

func queensGetsRulesAndSpareRegions(p tab) {
	p.startBlank("queens")
	p.click("[data-rule=diagonals]")
	p.awaitText("#rules", "No two may share a diagonal")
	p.click(`[aria-label="Paint a new region"]`)
	p.stroke("mouse", place{1, 1}, place{1, 2})
	p.awaitText("#verdict", "7 regions for 6 rows")
	p.click("[data-rule=spare-regions]")
	p.awaitText("#verdict", "More than one")
	p.click(`[aria-label="Paint no region"]`)
	p.stroke("mouse", place{1, 1}, place{1, 2})
	p.awaitText("#rules", "in no region")
	assert.Contains(p, p.save(), `{"regions":["..AAAA","BBBBBB","CCCCCC","DDDDDD","EEEEEE","FFFFFF"],"stars":1,"rules":["diagonals","spare-regions"]}`)
}

func aTitleOfQueensIsDecoration(p tab) {
	p.paste(strings.Replace(fourQueens, "Four", "Torus 4", 1))
	p.awaitText("#play dialog[open] .status", "press “It is only decoration”")
	p.click("#play dialog .decoration")
	p.awaitText("#play-title", "Torus 4")
	p.awaitText("#verdict", "Exactly one solution")
}

func aFingerDrawsOnAPhone(p tab) {
	p.resize(360, 640)
	p.play("# Phone\n.Shape~4x4.~R4C4_4", "Phone")
	p.click("#modes label:last-child")
	p.takeTool("sum")
	p.stroke("touch", place{3, 2}, place{2, 2}, place{1, 2})
	p.awaitText("#remark", "Now type its sum")
	assert.True(p, p.inView("#table, #remark, .keypad"))
	p.click(".keypad :nth-child(6)")
	assert.Equal(p, []string{"sum [9 5 1] [6]"}, p.clues())
}

var errOwnRules = errors.Join(sudoku.Register(sudoku.Rule{
	Name: "product-dot", Shape: sudoku.Domino, Values: sudoku.OneValue, ValueName: "product",
	Sentence: func(sudoku.Site) string { return "a number between two cells is their product" },
	Constrain: func(s *sudoku.Statement) {
		s.Pair(s.Cells[0], s.Cells[1], func(x, y int) bool { return x*y == s.Values[0] })
	},
}), sudoku.Register(sudoku.Rule{
	Name: "not-first", Shape: sudoku.WholeGrid, Values: sudoku.OneValue,
	Sentence: func(s sudoku.Site) string { return fmt.Sprint("r1c1 is not ", s.Values[0]) },
	Constrain: func(s *sudoku.Statement) {
		s.Pair(0, 1, func(x, _ int) bool { return x != s.Values[0] })
	},
}))

// The site's solver is built apart from this test, and so lacks the rules.
func TestARegisteredRuleCanBeDrawn(t *testing.T) {
	require.NoError(t, errOwnRules)
	inEachBrowser(t, func(t setting) {
		p := openAt(t, serve(t, newHandler())+"/", "play")
		p.startBlank("sudoku")
		p.takeTool("product-dot")
		p.awaitText("#help", "A number between two cells is their product. Tap the side")
		p.stroke("mouse", place{1, 1.4})
		p.awaitText("#remark", "Now type its product")
		p.press("15")
		p.await(`document.querySelector(%s)?.textContent === "35"`, cellAt(1)+" .content")
		assert.Equal(t, []string{"15"}, p.texts("#table .figures text"))

		const numbered = "[data-rule=not-first]"
		p.choose(numbered, "1, 3")
		p.await(`document.querySelector(%s)?.textContent === "3"`, cellAt(1)+" .content")
		p.choose(numbered, "three")
		p.awaitText("#remark", "Only whole numbers")
		p.reload()
		p.await(`document.querySelector(%s)?.value === "1, 3"`, numbered)
		p.choose(numbered, "")
		assert.Equal(t, []string{"product-dot [0 1] [15]"}, p.clues())
	})
}
