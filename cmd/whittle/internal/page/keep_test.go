//go:build !js

package page

// Nothing that the user has typed or played is lost.

import (
	_ "embed"
	"encoding/json"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
)

func (p tab) storedModels() []string {
	return evaluate[[]string](p, `Object.keys(localStorage).filter((key) => key.startsWith("whittle.model.")).sort().map((key) => localStorage[key])`)
}

func (p tab) selectAllText() {
	p.do(`const box = document.querySelector("#model-text"); box.focus(); box.select()`)
}

func TestNoModelIsLost(t *testing.T) {
	onOnePage(t, australiaView,
		aSecondModelLeavesTheFirstInTheList,
		aRefusedModelKeepsItsText,
		anOpenedModelJoinsTheListOnce,
		withoutStorageWorkLastsAsLongAsTheTab,
	)
}

func aSecondModelLeavesTheFirstInTheList(p tab) {
	const a, b, c, d, e = "a in 1..3", "b in 1..4", "c in 1..5", "d in 1..6\nd > 1\nd < 5", "e in 1..7\ne > 2\ne < 6"
	p.selectAllText()
	p.press(a)
	p.click("#model-run")
	p.awaitText("#watch-title", "My model")
	p.selectAllText()
	p.press(b) // over it, and never searched
	p.press(strings.Repeat(kb.Backspace, len(b)) + c)
	p.selectAllText()
	p.press(kb.Delete + d)
	p.click("#model-run")
	p.settle()
	for _, edit := range [][2]string{{"d in 1..6", "e in 1..7"}, {"d > 1", "e > 2"}, {"d < 5", "e < 6"}} { // line by line
		p.do(`const box = document.querySelector("#model-text"), at = box.value.indexOf(%s); box.focus(); box.setSelectionRange(at, at + %s)`, edit[0], len(edit[0]))
		p.press(edit[1])
	}
	assert.Equal(p, []string{a, b, c, d, e}, p.storedModels())

	p.click("#model-run")
	p.settle()
	p.click("#model-text")
	p.press(kb.Backspace + "77" + kb.Backspace)
	assert.Equal(p, []string{a, b, c, d, strings.TrimSuffix(e, "6") + "7"}, p.storedModels(), "an edit makes no new entry")

	p.search("a in 1..3\na > 1")
	p.settle()
	assert.Equal(p, []string{"a in 1..3 (2)", "e in 1..7", "d in 1..6", c, b, a}, p.texts("#model-drafts option"))
	p.do(`window.confirm = () => true`)
	p.click("#model-forget")
	assert.Len(p, p.storedModels(), 5)
}

func anOpenedModelJoinsTheListOnce(p tab) {
	for range 2 {
		p.paste("# Opened\r\nx, y in 1..3\r\nx < y")
		p.awaitText("#watch-title", "Opened")
		p.choose("#model-sample", "crossword")
		p.awaitText("#watch-title", "crossword")
	}
	assert.Equal(p, []string{"Opened"}, p.texts("#model-drafts option"))
}

// A model that an earlier release read may be refused now.
func aRefusedModelKeepsItsText(p tab) {
	const older, typed = "# Older\r\nx in 1..3\r\nx < nothing", "# Large\nx in 1..51"
	p.do(`localStorage.setItem("whittle.model.0", %s)`, older)
	p.search(typed)
	p.awaitText("#model-status", "up to 50 values")
	p.choose("#model-sample", "whittle.model.0")
	p.awaitText("#model-status", "Line 3")
	p.reload()
	assert.Equal(p, strings.ReplaceAll(older, "\r", ""), p.value("#model-text"))
	p.choose("#model-sample", "crossword")
	p.awaitText("#watch-title", "crossword")
	assert.Equal(p, []string{"Large", "Older"}, p.texts("#model-drafts option"))
	assert.Equal(p, []string{older, typed}, p.storedModels())
}

func TestNoGameIsLost(t *testing.T) {
	onOnePage(t, firstGameView,
		returningToAPuzzleShowsItsGame,
		aFilesRemarksStayWithItsGames,
		erasingADigitRestoresThePencilMarks,
	)
}

func erasingADigitRestoresThePencilMarks(p tab) {
	p.play(fourDigits, "Small")
	p.click(cellAt(3))
	p.press("p24p" + kb.ArrowLeft + kb.ArrowLeft + "4")
	assert.Equal(p, "2", p.pencilMarks(3))
	p.press("2")
	assert.Equal(p, "4", p.pencilMarks(3), "a digit typed over another")
	p.press(kb.ArrowRight + "2" + kb.ArrowLeft + kb.Delete)
	assert.Equal(p, "4", p.pencilMarks(3), "another 2 still rules it out")

	p.reload()
	saved := p.save()
	p.click(cellAt(2))
	p.press(kb.Delete + "m")
	assert.Equal(p, "24", p.pencilMarks(3))
	p.awaitText("#advice", "No mistakes")
	p.press("u")
	assert.Equal(p, "4", p.pencilMarks(3))

	p.paste(strings.Replace(saved, "Small", "Saved", 1))
	p.awaitText("#play-title", "Saved")
	p.click(cellAt(2))
	p.press("p3")
	assert.Equal(p, "24", p.pencilMarks(3), "a pencil mark in the digit's place, in a game from a file")
}

func returningToAPuzzleShowsItsGame(p tab) {
	const file = "BABB/BBBB/CCCC/DDDD\nABBB/BBBB/CCCC/DDDD"
	p.upload("two.txt", []byte(file))
	p.awaitText("#play-title", "line 1")
	p.click(cellAt(0))
	p.choose("#play .heading select", "2. two.txt, line 2")
	assert.Equal(p, "....", p.picture("#table")[0])
	p.click(cellAt(3))
	p.choose("#play .heading select", "1. two.txt, line 1")
	assert.Equal(p, "x...", p.picture("#table")[0])

	p.reload()
	p.upload("renamed.txt", []byte(file))
	p.awaitText("#play .heading select", "renamed")
	p.choose("#play .heading select", "2. renamed.txt, line 2")
	assert.Equal(p, "...x", p.picture("#table")[0])
	assert.Equal(p, 3, p.count("#games option"), "with the sample")
}

func withoutStorageWorkLastsAsLongAsTheTab(p tab) {
	p.do(`Storage.prototype.setItem = () => { throw new DOMException("full", "QuotaExceededError"); }`)
	p.search("x in 1..3")
	p.awaitText("#model-status", "cannot keep this text")
	p.settle()
	p.choose("#model-sample", "")
	p.awaitText("#watch-title", "Australia")
	p.choose("#model-sample", p.value("#model-drafts option"))
	assert.Equal(p, "x in 1..3", p.value("#model-text"))
	assert.False(p, evaluate[bool](p, `dispatchEvent(new Event("beforeunload", {cancelable: true}))`), "it asks before it closes")
	p.do(`window.confirm = () => true`)
	p.click("#model-forget")
}

// The texts are what release 88f0fc4 stored. Never bring them up to date.
func TestGamesAndModelsOfTheSecondReleaseOpen(t *testing.T) {
	everywhere(t, func(t setting) {
		p := openPage(t, "watch")
		p.do(`for (const [key, text] of Object.entries(%s)) localStorage.setItem(key, text)`, json.RawMessage(storedBySecondRelease))
		p.choose("#watch [name=problem]", "model")
		p.awaitText("#model-drafts", "Mine")
		p.choose("#model-sample", p.value("#model-drafts option"))
		p.awaitText("#watch-title", "Mine")
		assert.Equal(t, "# Mine\nx, y in 1..3\nx < y", p.value("#model-text"))

		p.click(`[href="#play"]`)
		p.awaitText("#play-title", "Mercury")
		p.awaitText("#verdict", "Exactly one solution")
		assert.Equal(t, []string{"2", "4", "5"}, []string{p.digit(1), p.pencilMarks(3), p.texts("#table .corner")[0]})
		assert.Positive(t, p.count("#table .figures path"))
		p.press("u")
		assert.Equal(t, []string{"", "24"}, []string{p.digit(1), p.pencilMarks(3)})
		p.press("uuu")
		p.awaitText("#play-title", "A first board")
		assert.Equal(t, "x.......", p.picture("#table")[0])
	})
}

//go:embed testdata/stored-88f0fc4.json
var storedBySecondRelease []byte

func aFilesRemarksStayWithItsGames(p tab) {
	p.play(fourQueens+"\n\n# Short\nAB\nA\n\n# Other\nABBB/BBBB/CCCC/DDDD", "Four")
	four, remarks := p.value("#games"), p.texts("#play .remarks:not([hidden]) li")
	assert.Contains(p, strings.Join(remarks, " "), "Line 9: ")
	p.press("u")
	p.awaitText("#play-title", "A first board")
	assert.Equal(p, 1, p.count("#play .remarks[hidden]"))
	assert.Empty(p, p.value("#play .heading select"), "so that any of the file's puzzles can be chosen")
	p.choose("#games", four)
	p.reload()
	assert.Equal(p, remarks, p.texts("#play .remarks:not([hidden]) li"))
}
