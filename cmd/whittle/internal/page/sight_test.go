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

func TestWhatWatchShows(t *testing.T) {
	onOnePage(t, sixQueensView,
		theDefaultSearchsDeadEndsAreTrue,
		clickingWhatIsRuledOut,
		regionQueensNamesTheRule,
		aMapIsColouredInItsOwnNames,
		theWholeQueueIsInView,
		theLargestGraphIsLegible,
	)
}

func theDefaultSearchsDeadEndsAreTrue(p tab) {
	p.watchWith("auto", "default")
	assert.Contains(p, evaluate[[]string](p, `[...Array(40)].map(() => (document.querySelector("#forward").click(), document.querySelector(".why").textContent))`),
		"Column 6 has no place left: by the columns, given no queen at row 3, column 6; no queen at row 1, column 6; "+
			"no queen at row 2, column 6; no queen at row 5, column 6 and 2 more.")

	marked := evaluate[map[string]int](p, `(async () => {
	const {Line} = await import(new URL("api.js", location));
	const ask = async (path, body) => (await new Line().ask(path, body)).answer;
	const board = await ask("sample", {problem: "nqueens"});
	const {nodes} = new (await import(new URL("replay.js", location))).Replay(board, await ask("trace", {board, algorithm: "auto"}));
	return {ancestors: nodes.filter((node) => node.parent?.end).length, solutions: nodes.filter((node) => node.end?.kind === "found").length};
})()`)
	assert.Equal(p, map[string]int{"ancestors": 0, "solutions": 4}, marked)

	p.watchWith("brute", "Brute")
	p.awaitText(left+" .remark", "only the tree’s leaves count")
}

func clickingWhatIsRuledOut(p tab) {
	square := func(pane string, row, column int) {
		p.click(fmt.Sprintf(`%s .stage [data-cell="%d"]`, pane, 6*(row-1)+column-1))
		p.settle()
	}
	p.watchWith("backtrack", "Backtracking")
	square(left, 1, 2)
	square(right, 2, 3)
	p.awaitText(right+" .chooser", "ruled out at step")

	square(left, 2, 3)
	assert.Equal(p, "Dead end", p.texts(left + " .story h4")[0])
	p.awaitText("#watch-status", "AC-3 (MAC) rules out a queen at row 2, column 3")
	square(left, 2, 6)
	assert.Equal(p, []string{".Q....", ".....Q"}, p.picture(left + " .stage")[:2])

	p.choose("#watch [name=size]", "3")
	p.awaitText("#watch-title", "3-queens")
	p.watchWith("mac", "AC-3")
	square(left, 1, 2)
	p.awaitText("#watch-status", "rules out a queen at row 1, column 2")
	assert.Equal(p, 1, p.count("#undo-decision[hidden]"))
}

func theWholeQueueIsInView(p tab) {
	p.choose("#watch [name=problem]", "sudoku")
	p.awaitText("#watch-title", "Sudoku")
	for _, width := range []int{360, 390, 1024} {
		p.resize(width, 800)
		p.press(kb.ArrowRight)
		require.Greater(p, p.count(".queue li"), 9)
		assert.True(p, evaluate[bool](p, `[document.querySelector(".queue"), document.documentElement].every((e) => e.scrollWidth <= e.clientWidth)`), width)
		assert.True(p, evaluate[bool](p, `[document.querySelector(".queue")].every((e) => e.scrollHeight <= e.clientHeight)`), width)
	}
	p.resize(360, 740)
	p.press("s")
	assert.GreaterOrEqual(p, p.smallestText(".solution b"), 14.0)
}

func TestOnAPhone(t *testing.T) {
	everywhere(t, func(t setting) {
		p := openPage(t, "play")
		p.resize(360, 640)
		p.play(`{"name": "Killer", "grid": "`+easyDigits+`", "cages": [{"sum": 3, "cells": [[1,1],[1,2]]}]}`, "Killer")
		assert.GreaterOrEqual(t, p.smallestText("#table .corner"), 11.0)

		p.choose("#play [name=size]", "4")
		p.click("[value=blank]")
		p.awaitText("#play-title", "My puzzle")
		assert.True(t, p.inView("#table"), "a puzzle that has just been opened")

		p.play(fourQueens, "Four")
		p.settle()
		touch := func(cells ...int) {
			var path []point
			for _, cell := range cells {
				path = append(path, p.middle(cellAt(cell)))
			}
			p.drag("touch", path...)
		}
		touch(0)
		p.await(`document.querySelector("#table .cross")`)
		p.press(kb.ArrowRight + "q" + strings.Repeat(kb.ArrowRight, 6) + "q" + kb.ArrowRight + "q" + strings.Repeat(kb.ArrowRight, 6) + "q")
		p.awaitText("#advice", "Solved")
		p.await(`document.querySelector("#advice").getBoundingClientRect().bottom <= innerHeight + 1`)

		// Swipes come last: the page may glide on after one, from under the next click.
		touch(6, 5, 4)
		touch(3, 7, 11)
		assert.Equal(t, []string{"xQ..", "...Q", "Q...", "..Q."}, p.picture("#table"), "a tap marks, and a swipe does not")
	})
}

func regionQueensNamesTheRule(p tab) {
	p.paste(fourQueens)
	p.awaitText("#watch-title", "Four")
	p.press(kb.ArrowRight + kb.ArrowRight)
	p.awaitText(left+" .why", "by sharing a row")
}

func aMapIsColouredInItsOwnNames(p tab) {
	p.paste("# Three\nWA NT\nNT SA\nSA WA")
	p.awaitText("#watch-title", "Three")
	p.choose("[name=colors]", "4")
	p.await(`document.querySelector('[data-value="4"]')`)
	p.press(kb.ArrowRight + kb.ArrowRight)
	p.awaitText(left+" .why", "NT loses colour 1")
	p.press(kb.ArrowLeft)
	assert.Contains(p, p.texts(".queue li"), "NT→WA")
}

func theLargestGraphIsLegible(p tab) {
	const maxVertices, maxColors = 50, 16
	graph := "# Ring\n1 > 2\n" // which ends the search at once
	for v := range maxVertices {
		graph += fmt.Sprintf("v%d in 1..%d\nv%[1]d != v%[3]d\nv%[1]d != v%[4]d\n", v, maxColors, (v+1)%maxVertices, (v+7)%maxVertices)
	}
	p.paste(graph)
	p.awaitText("#watch-title", "Ring")
	p.click("#as-graph")
	require.Equal(p, 2*maxVertices, p.count(left+" .edge"))
	require.Equal(p, maxVertices*maxColors, p.count(left+" .graph i"))
	for _, width := range []int{360, 1280} {
		p.resize(width, 800)
		assert.GreaterOrEqual(p, p.smallestText(".graph :is(.corner, i)"), 11.0)
		assert.Zero(p, evaluate[int](p, `(() => {
		const cards = [...document.querySelectorAll(".pane:first-child .cell")].map((e) => e.getBoundingClientRect());
		return cards.filter((a) => cards.some((b) => a !== b && a.left < b.right + 8 && b.left < a.right + 8 && a.top < b.bottom + 8 && b.top < a.bottom + 8)).length
	})()`), "cards keep apart")
	}
}
