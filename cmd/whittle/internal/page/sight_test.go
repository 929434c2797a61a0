//go:build !js

package page

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// What the page shows is true, explained, and large enough to see.

func (p tab) watchWith(algorithm, title string) {
	p.choose("#speed", "1000")
	p.choose("[name=left]", algorithm)
	p.awaitText(left+" h3", title)
}

func (p tab) inView(selector string) bool {
	require.Positive(p, p.count(selector), selector)
	return evaluate[bool](p, `[...document.querySelectorAll(%s)].map((e) => e.getBoundingClientRect())
		.every((r) => r.top >= 0 && r.left >= 0 && r.bottom <= innerHeight && r.right <= innerWidth)`, selector)
}

func TestTheDefaultSearchsDeadEndsAreTrue(t *testing.T) {
	everywhere(t, func(t setting) {
		p := openPage(t, "watch")
		p.watchWith("auto", "default")
		assert.Contains(t, evaluate[[]string](p, `[...Array(40)].map(() => (document.querySelector("#forward").click(), document.querySelector(".why").textContent))`),
			"Column 6 has no place left: by the columns, given no queen at row 3, column 6; no queen at row 1, column 6; "+
				"no queen at row 2, column 6; no queen at row 5, column 6 and 2 more.")

		marked := evaluate[map[string]int](p, `(async () => {
		const {Line} = await import(new URL("api.js", location));
		const ask = async (path, body) => (await new Line().ask(path, body)).answer;
		const board = await ask("sample", {problem: "nqueens"});
		const {nodes} = new (await import(new URL("replay.js", location))).Replay(board, await ask("trace", {board, algorithm: "auto"}));
		return {ancestors: nodes.filter((node) => node.parent?.end).length, solutions: nodes.filter((node) => node.end?.kind === "found").length};
	})()`)
		assert.Equal(t, map[string]int{"ancestors": 0, "solutions": 4}, marked)

		p.watchWith("brute", "Brute")
		p.awaitText(left+" .remark", "only the tree’s leaves count")
	})
}

func TestClickingWhatIsRuledOut(t *testing.T) {
	everywhere(t, func(t setting) {
		p := openPage(t, "watch")
		square := func(pane string, row, column int) {
			p.click(fmt.Sprintf(`%s .stage [data-cell="%d"]`, pane, 6*(row-1)+column-1))
			p.settle()
		}
		p.watchWith("backtrack", "Backtracking")
		square(left, 1, 2)
		square(right, 2, 3)
		p.awaitText(right+" .chooser", "ruled out at step")

		square(left, 2, 3)
		assert.Equal(t, "Dead end", p.texts(left + " .story h4")[0])
		p.awaitText("#watch-status", "AC-3 (MAC) rules out a queen at row 2, column 3")
		square(left, 2, 6)
		assert.Equal(t, []string{".Q....", ".....Q"}, p.picture(left + " .stage")[:2])

		p.choose("#watch [name=size]", "3")
		p.awaitText("#watch-title", "3-queens")
		p.watchWith("mac", "AC-3")
		square(left, 1, 2)
		p.awaitText("#watch-status", "rules out a queen at row 1, column 2")
		assert.Equal(t, 1, p.count("#undo-decision[hidden]"))
	})
}

func TestTheWholeQueueIsInView(t *testing.T) {
	everywhere(t, func(t setting) {
		p := openPage(t, "watch")
		p.choose("#watch [name=problem]", "sudoku")
		p.awaitText("#watch-title", "Sudoku")
		for _, width := range []int{360, 390, 1024} {
			p.resize(width, 800)
			p.press(kb.ArrowRight)
			require.Greater(t, p.count(".queue li"), 9)
			assert.True(t, evaluate[bool](p, `[document.querySelector(".queue"), document.documentElement].every((e) => e.scrollWidth <= e.clientWidth)`), width)
			assert.True(t, evaluate[bool](p, `[document.querySelector(".queue")].every((e) => e.scrollHeight <= e.clientHeight)`), width)
		}
		p.resize(360, 740)
		p.press("s")
		assert.GreaterOrEqual(t, p.smallestText(".solution b"), 14.0)
	})
}

func TestOnAPhone(t *testing.T) {
	everywhere(t, func(t setting) {
		p := playing(t, fourQueens, "Four")
		p.resize(360, 640)
		touch := func(cells ...int) {
			var path []point
			for _, cell := range cells {
				path = append(path, p.middle(cellAt(cell)))
			}
			p.drag("touch", path...)
		}
		touch(0)
		p.await(`document.querySelector("#table .cross")`)
		touch(6, 5, 4)
		touch(7, 11, 15)
		assert.Equal(t, []string{"x...", "....", "....", "...."}, p.picture("#table"), "a tap marks, and a swipe does not")

		p.press(kb.ArrowRight + "q" + strings.Repeat(kb.ArrowRight, 6) + "q" + kb.ArrowRight + "q" + strings.Repeat(kb.ArrowRight, 6) + "q")
		p.awaitText("#advice", "Solved")
		p.await(`document.querySelector("#advice").getBoundingClientRect().bottom <= innerHeight + 1`)

		p.paste(`{"name": "Killer", "grid": "` + inkala + `", "cages": [{"sum": 11, "cells": [[1,2],[1,3]]}]}`)
		p.awaitText("#play-title", "Killer")
		assert.GreaterOrEqual(t, p.smallestText("#table .corner"), 11.0)

		p.click("[value=blank]")
		p.awaitText("#play-title", "My puzzle")
		assert.True(t, p.inView("#table"), "a puzzle that has just been opened")
	})
}

func TestALongSearchComesWithAdviceThatWorks(t *testing.T) {
	everywhere(t, func(t setting) {
		p := openPage(t, "watch")
		p.watchWith("auto", "default")
		p.paste(inkala)
		p.awaitText(right+" .remark", "choose Whittle’s default")
		p.press("s")
		assert.Equal(t, "Solution", p.texts(left + " .story h4")[0])
	})
}

func TestRegionQueensNamesTheRule(t *testing.T) {
	everywhere(t, func(t setting) {
		p := openPage(t, "watch")
		p.paste(fourQueens)
		p.awaitText("#watch-title", "Four")
		p.press(kb.ArrowRight + kb.ArrowRight)
		p.awaitText(left+" .why", "by sharing a row")
	})
}

func TestAMapIsColouredInItsOwnNames(t *testing.T) {
	everywhere(t, func(t setting) {
		p := openPage(t, "watch")
		p.paste("# Three\nWA NT\nNT SA\nSA WA")
		p.awaitText("#watch-title", "Three")
		p.choose("[name=colors]", "4")
		p.await(`document.querySelector('[data-value="4"]')`)
		p.press(kb.ArrowRight + kb.ArrowRight)
		p.awaitText(left+" .why", "NT loses colour 1")
		p.press(kb.ArrowLeft)
		assert.Contains(t, p.texts(".queue li"), "NT→WA")
	})
}

func TestTheLargestGraphIsLegible(t *testing.T) {
	everywhere(t, func(t setting) {
		p := openPage(t, "watch")
		const maxVertices, maxColors = 50, 16
		graph := "# Ring\n1 > 2\n" // which ends the search at once
		for v := range maxVertices {
			graph += fmt.Sprintf("v%d in 1..%d\nv%[1]d != v%[3]d\nv%[1]d != v%[4]d\n", v, maxColors, (v+1)%maxVertices, (v+7)%maxVertices)
		}
		p.paste(graph)
		p.awaitText("#watch-title", "Ring")
		p.click("#as-graph")
		require.Equal(t, 2*maxVertices, p.count(left+" .edge"))
		require.Equal(t, maxVertices*maxColors, p.count(left+" .graph i"))
		for _, width := range []int{360, 1280} {
			p.resize(width, 800)
			assert.GreaterOrEqual(t, p.smallestText(".graph :is(.corner, i)"), 11.0)
			assert.Zero(t, evaluate[int](p, `(() => {
			const cards = [...document.querySelectorAll(".pane:first-child .cell")].map((e) => e.getBoundingClientRect());
			return cards.filter((a) => cards.some((b) => a !== b && a.left < b.right + 8 && b.left < a.right + 8 && a.top < b.bottom + 8 && b.top < a.bottom + 8)).length
		})()`), "cards keep apart")
		}
	})
}
