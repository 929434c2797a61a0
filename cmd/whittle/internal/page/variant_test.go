//go:build !js

package page

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
)

func TestVariants(t *testing.T) {
	onOnePage(t, firstGameView,
		aVariantIsDrawnJudgedAndKept,
		aShortLinkIsExplained,
		unreadRulesThatCannotMatter,
		aQueensVariantKeepsItsRules,
	)
}

func aVariantIsDrawnJudgedAndKept(p tab) {
	p.play("# Mercury\n.Shape~4x4.Thermo~R1C1~R1C2~R1C3.Skyscraper~C1~~2", "Mercury")
	p.awaitText("#verdict", "More than one solution")
	p.reload()
	assert.Equal(p, []string{"2"}, p.texts("#table .figures text"))
	assert.Equal(p, 3, p.count("#table .figures path"), "the stem, the bulb and the number's frame")
	assert.Contains(p, p.texts("#rules")[0], "Digits rise along a grey thermometer from its bulb.")

	p.click("#modes label:last-child")
	p.await(`document.querySelector("#table .cell i")`)
	assert.Equal(p, "12 23 34", strings.Join([]string{p.pencilMarks(0), p.pencilMarks(1), p.pencilMarks(2)}, " "))
	p.click(cellAt(0))
	p.press("2")
	p.await(`document.querySelector(%s)?.textContent === "4"`, cellAt(2)+" i")
	p.press("3")
	p.awaitText("#verdict", "No solution: 3 at row 1, column 1 clashes with the thermometer from r1c1 to r1c3.")
	assert.Zero(p, p.count("#table .cell i"))
}

func aShortLinkIsExplained(p tab) {
	p.paste("https://sudokupad.app/abc123")
	p.awaitText("#play dialog .status", "a short link needs the network")
}

// withWords is a Sudoku as f-puzzles has it, with rules in words. Its givens are a line of digits.
func withWords(title, givens, words, more string) string {
	var rows []string
	for row := range slices.Chunk([]byte(givens), 4) {
		var cells []string
		for _, digit := range row {
			cells = append(cells, strings.Replace(fmt.Sprintf(`{"value": %c, "given": true}`, digit), `"value": ., "given": true`, "", 1))
		}
		rows = append(rows, "["+strings.Join(cells, ",")+"]")
	}
	return fmt.Sprintf(`{"size": 4, "title": %q, "ruleset": %q, "grid": [%s]%s}`, title, words, strings.Join(rows, ","), more)
}

func TestUnreadRulesStayWithTheirGame(t *testing.T) {
	everywhere(t, func(t setting) {
		const words = "Odd digits never touch. " + markup
		p := playing(t, withWords("Worded", "12..............", words, ""), "Worded")
		worded := p.value("#games")
		p.awaitText("#verdict", "No verdict")
		p.press("h")
		p.awaitText("#advice", "No verdict")
		p.click("#modes label:last-child")
		p.settle()
		assert.Zero(t, p.count("#table i"), "nor any candidates")

		p.paste(fourDigits)
		p.awaitText("#verdict", "More than one")
		assert.Equal(t, 1, p.count("#play-setter[hidden]"))
		p.choose("#games", worded)
		p.reload()
		assertStaysText(p, "#play-setter:not([hidden]) blockquote")
		p.awaitText("#play-setter .status", "Not read: the rules in words")
		p.awaitText("#verdict", "No verdict")
		saved, link := p.save(), p.view()

		p.click("#play-setter button")
		p.reload()
		p.awaitText("#verdict", "More than one")
		p.awaitText("#play-setter .status", "Taken as decoration")
		p.press("u")
		p.awaitText("#verdict", "No verdict")

		other := openPage(t, link)
		other.awaitText("#verdict", "No verdict")
		other.click(`[href="#watch"]`)
		other.awaitText("#watch-title", "6-queens")
		other.paste(saved)
		other.awaitText("#watch-status", "No verdict")
		other.click("#watch-setter button")
		other.awaitText("#watch-title", "Worded")
	})
}

func unreadRulesThatCannotMatter(p tab) {
	const givens, words = "12.4341221434..1", "Odd digits never touch."
	p.play(withWords("Bare", givens, words, ""), "Bare")
	p.awaitText("#verdict", "No verdict")
	p.press("h")
	p.awaitText("#hint", "Make this move")

	p.paste(withWords("Solved", givens, words, `, "solution": [1,2,3,4,3,4,1,2,2,1,4,3,4,3,2,1]`))
	p.awaitText("#verdict", "Exactly one solution")
	p.awaitText("#play-setter:not([hidden]) .status", "Not read")
	p.click("#modes label:last-child")
	p.click(cellAt(0))
	p.press(kb.Delete)
	p.awaitText("#verdict", "No verdict")
}

func aQueensVariantKeepsItsRules(p tab) {
	p.play("# Spare\nrules: touching\nAA..\n.B..\n..CC\n..CD", "Spare")
	p.reload()
	p.awaitText("#verdict", "Exactly one solution")
	assert.NotContains(p, p.texts("#rules")[0], "No two may touch")
	assert.Equal(p, 7, p.count("#table .tinted"))
	assert.Contains(p, p.texts("#rules")[0], "Cells with no colour are in no region")
	p.click("#modes label:last-child")
	assert.Equal(p, []string{"New", "None"}, p.texts("#palette button:not(.tinted)"))

	p.play("# Dot\nB.BB\nBBBB\nCCCC\nDDDD", "Dot")
	assert.Equal(p, []string{"."}, p.texts(cellAt(1)+".tinted .corner"), "a fourth region, which hints name")
}
