//go:build !js

package page

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func cellAt(cell int) string { return fmt.Sprintf(`#table [data-cell="%d"]`, cell) }

func TestPlaying(t *testing.T) {
	onOnePage(t, firstGameView,
		finishQueensByHints,
		markUndoAndPaint,
		playSudoku,
		loadScreenshot,
		dropAFileOfSeveralPuzzles,
		badPasteIsKeptWithItsCause,
	)
}

func finishQueensByHints(p tab) {
	const size = 5
	p.play("# Five\nAABCC/AABCC/ACBCD/ECBCD/ECCCD", "Five")
	for range size * size {
		p.press("h")
		p.await(`document.querySelector("#advice").textContent`)
		if p.texts("#advice")[0] == "Solved. Well done!" {
			break
		}
		assert.Positive(p, p.count(`#table :is([data-flags~=focus], s)`), "a hint points at the board")
		p.press("h")
		if p.count("#table .queen") == size {
			break
		}
	}
	p.awaitText("#advice", "Solved")

	labels := p.texts("#table .corner")
	columns, regions := map[int]bool{}, map[string]bool{}
	above := -2
	for row, text := range p.picture("#table") {
		require.Equal(p, 1, strings.Count(text, "Q"), text)
		column := strings.Index(text, "Q")
		assert.NotContains(p, []int{above - 1, above + 1}, column, "queens touch")
		columns[column], regions[labels[size*row+column]], above = true, true, column
	}
	assert.Len(p, columns, size)
	assert.Len(p, regions, size)
}

func markUndoAndPaint(p tab) {
	p.play(fourQueens, "Four")
	p.awaitText("#verdict", "Exactly one solution")

	p.click(cellAt(0))
	p.click(cellAt(0))
	p.press(kb.ArrowRight + kb.ArrowDown + "x")
	assert.Equal(p, []string{"Q...", ".x..", "....", "...."}, p.picture("#table"))
	p.click("#mistakes")
	p.awaitText("#advice", "The hatched cell is wrong")
	assert.Equal(p, 1, p.count(cellAt(0)+"[data-flags~=wrong]"))
	p.press("uu")
	assert.Equal(p, "x...", p.picture("#table")[0])
	p.click("#redo")
	p.reload()
	p.awaitText("#play-title", "Four")
	assert.Equal(p, []string{"Q...", "....", "....", "...."}, p.picture("#table"), "the game outlasts a reload")

	p.click("#modes label:last-child")
	p.click(`[aria-label="Paint region A"]`)
	p.drag("mouse", p.middle(cellAt(2)), p.middle(cellAt(3)))
	assert.Equal(p, "BAAA", strings.Join(p.texts("#table .corner")[:4], ""))
	p.awaitText("#verdict", "More than one solution")
	p.press("b" + kb.ArrowRight + "b" + kb.ArrowLeft + kb.ArrowLeft + kb.ArrowLeft + "a" + kb.ArrowRight + "b")
	p.awaitText("#verdict", "No solution")
}

func playSudoku(p tab) {
	p.play("# Small\n12.4\n3412\n2143\n43.1", "Small")
	p.click(cellAt(2))
	p.press("p24")
	assert.Equal(p, []string{"2", "4"}, p.texts(cellAt(2)+" i"))
	p.press("m")
	p.awaitText("#advice", "The hatched cell is wrong")
	p.press("p3" + kb.ArrowRight + "1")
	assert.Equal(p, []string{"4"}, p.texts(cellAt(3)), "a given stays")
	p.click(cellAt(14))
	p.click("#palette button:nth-child(2)")
	p.awaitText("#advice", "Solved")

	p.choose("#play [name=size]", "6")
	p.click("[value=generate]")
	p.awaitText("#play-title", "Sudoku no.")
	p.awaitText("#verdict", "Exactly one solution")
	assert.Equal(p, 36, p.count("#table .cell"))
}

// screenshot draws a board as a game would: coloured cells with dark lines between.
func screenshot(t testing.TB, rows []string) []byte {
	const side, margin = 60, 40
	palette := []color.RGBA{{187, 163, 226, 255}, {255, 201, 146, 255}, {150, 190, 255, 255}, {179, 223, 160, 255}, {255, 123, 96, 255}}
	width := len(rows)*side + 2*margin
	picture := image.NewRGBA(image.Rect(0, 0, width, width))
	fill := func(r image.Rectangle, c color.Color) {
		draw.Draw(picture, r, image.NewUniform(c), image.Point{}, draw.Src)
	}
	fill(picture.Rect, color.White)
	fill(picture.Rect.Inset(margin-2), color.Black)
	for y, row := range rows {
		for x, label := range row {
			fill(image.Rect(0, 0, side, side).Add(image.Pt(margin+x*side, margin+y*side)).Inset(1), palette[label-'A'])
		}
	}
	var file bytes.Buffer
	require.NoError(t, png.Encode(&file, picture))
	return file.Bytes()
}

func loadScreenshot(p tab) {
	rows := []string{"AABBB", "ACCBB", "ACDDB", "AEEDD", "EEEDD"}
	p.choose("#play [name=problem]", "sudoku") // a picture is Queens whatever is chosen
	p.upload("shot.png", screenshot(p, rows))
	p.awaitText("#play-title", "shot.png")
	assert.Equal(p, strings.Join(rows, ""), strings.Join(p.texts("#table .corner"), ""))
}

func dropAFileOfSeveralPuzzles(p tab) {
	p.do(`const dataTransfer = new DataTransfer();
	dataTransfer.items.add(new File([%s], "two.txt"));
	document.body.dispatchEvent(Object.assign(new Event("drop", {bubbles: true}), {dataTransfer}))`, "BABB/BBBB/CCCC/DDDD\nABBB/BBBB/CCCC/DDDD")
	p.awaitText("#play-title", "two.txt, line 1")
	p.choose("#play .heading select", "2. two.txt, line 2")
	p.awaitText("#verdict", "No solution")
}

func badPasteIsKeptWithItsCause(p tab) {
	p.paste("BABB\nBBB\nCCCC\nDDDD")
	p.awaitText("#play dialog[open] .status", "Line 2: row 2")
	assert.Equal(p, "BABB\nBBB\nCCCC\nDDDD", evaluate[string](p, `document.querySelector("#play textarea").value`))
	assert.Equal(p, 64, p.count("#table .cell"), "the game is as it was")
}
