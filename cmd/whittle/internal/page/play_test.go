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

func TestFinishQueensByHints(t *testing.T) {
	everywhere(t, func(t setting) {
		p := openPage(t, "play")
		p.awaitText("#verdict", "Exactly one solution")
		for range 64 {
			p.press("h")
			p.await(`document.querySelector("#advice").textContent`)
			if p.texts("#advice")[0] == "Solved. Well done!" {
				break
			}
			assert.Positive(t, p.count(`#table :is([data-flags~=focus], s)`), "a hint points at the board")
			p.press("h")
			if p.count("#table .queen") == 8 {
				break
			}
		}
		p.awaitText("#advice", "Solved")

		labels := p.texts("#table .corner")
		columns, regions := map[int]bool{}, map[string]bool{}
		above := -2
		for row, text := range p.picture("#table") {
			require.Equal(t, 1, strings.Count(text, "Q"), text)
			column := strings.Index(text, "Q")
			assert.NotContains(t, []int{above - 1, above + 1}, column, "queens touch")
			columns[column], regions[labels[8*row+column]], above = true, true, column
		}
		assert.Len(t, columns, 8)
		assert.Len(t, regions, 8)
	})
}

func TestMarkUndoAndPaint(t *testing.T) {
	everywhere(t, func(t setting) {
		p := openPage(t, "play")
		p.paste("# Four\nBABB\nBBBB\nCCCC\nDDDD")
		p.awaitText("#play-title", "Four")
		p.awaitText("#verdict", "Exactly one solution")

		p.click(cellAt(0))
		p.click(cellAt(0))
		p.press(kb.ArrowRight + kb.ArrowDown + "x")
		assert.Equal(t, []string{"Q...", ".x..", "....", "...."}, p.picture("#table"))
		p.click("#mistakes")
		p.awaitText("#advice", "The hatched cell is wrong")
		assert.Equal(t, 1, p.count(cellAt(0)+"[data-flags~=wrong]"))
		p.press("uu")
		assert.Equal(t, "x...", p.picture("#table")[0])
		p.click("#redo")
		p.reload()
		p.awaitText("#play-title", "Four")
		assert.Equal(t, []string{"Q...", "....", "....", "...."}, p.picture("#table"), "the game outlasts a reload")

		p.click("#modes label:last-child")
		p.click(`[aria-label="Paint region A"]`)
		p.drag("mouse", p.middle(cellAt(2)), p.middle(cellAt(3)))
		assert.Equal(t, "BAAA", strings.Join(p.texts("#table .corner")[:4], ""))
		p.awaitText("#verdict", "More than one solution")
		p.press("b" + kb.ArrowRight + "b" + kb.ArrowLeft + kb.ArrowLeft + kb.ArrowLeft + "a" + kb.ArrowRight + "b")
		p.awaitText("#verdict", "No solution")
	})
}

func TestPlaySudoku(t *testing.T) {
	everywhere(t, func(t setting) {
		p := openPage(t, "play")
		p.paste("# Small\n12.4\n3412\n2143\n43.1")
		p.awaitText("#play-title", "Small")
		p.click(cellAt(2))
		p.press("p24")
		assert.Equal(t, []string{"2", "4"}, p.texts(cellAt(2)+" i"))
		p.press("m")
		p.awaitText("#advice", "The hatched cell is wrong")
		p.press("p3" + kb.ArrowRight + "1")
		assert.Equal(t, []string{"4"}, p.texts(cellAt(3)), "a given stays")
		p.click(cellAt(14))
		p.click("#palette button:nth-child(2)")
		p.awaitText("#advice", "Solved")

		p.choose("#play [name=size]", "6")
		p.click("[value=generate]")
		p.awaitText("#play-title", "Sudoku no.")
		p.awaitText("#verdict", "Exactly one solution")
		assert.Equal(t, 36, p.count("#table .cell"))
	})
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

func TestLoadScreenshot(t *testing.T) {
	everywhere(t, func(t setting) {
		rows := []string{"AABBB", "ACCBB", "ACDDB", "AEEDD", "EEEDD"}
		p := openPage(t, "play")
		p.choose("#play [name=problem]", "sudoku") // a picture is Queens whatever is chosen
		p.upload("shot.png", screenshot(t, rows))
		p.awaitText("#play-title", "shot.png")
		assert.Equal(t, strings.Join(rows, ""), strings.Join(p.texts("#table .corner"), ""))
	})
}

func TestDropAFileOfSeveralPuzzles(t *testing.T) {
	everywhere(t, func(t setting) {
		p := openPage(t, "play")
		p.do(`const dataTransfer = new DataTransfer();
		dataTransfer.items.add(new File([%s], "two.txt"));
		document.body.dispatchEvent(Object.assign(new Event("drop", {bubbles: true}), {dataTransfer}))`, "BABB/BBBB/CCCC/DDDD\nABBB/BBBB/CCCC/DDDD")
		p.awaitText("#play-title", "two.txt, line 1")
		p.choose("#play .heading select", "2. two.txt, line 2")
		p.awaitText("#verdict", "No solution")
	})
}

func TestBadPasteIsKeptWithItsCause(t *testing.T) {
	everywhere(t, func(t setting) {
		p := openPage(t, "play")
		p.paste("BABB\nBBB\nCCCC\nDDDD")
		p.awaitText("#play dialog[open] .status", "Line 2: row 2")
		assert.Equal(t, "BABB\nBBB\nCCCC\nDDDD", evaluate[string](p, `document.querySelector("#play textarea").value`))
		assert.Equal(t, 64, p.count("#table .cell"), "the game is as it was")
	})
}
