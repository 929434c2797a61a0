//go:build !js

package page

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/cmd/whittle/internal/problem"
	"github.com/whittle/whittle/problems/deduce"
)

// The page keeps the user's games, and its controls agree with its board.

const (
	fourQueens = "# Four\nBABB\nBBBB\nCCCC\nDDDD"
	fourDigits = "# Small\n1...\n..1.\n.1.3\n4..."
	easyDigits = ".23456789456789123789123456234567891567891234891234567345678912678912345912345678"
)

func playing(t setting, puzzle, title string) tab {
	p := openPage(t, "play")
	p.play(puzzle, title)
	return p
}

func (p tab) play(puzzle, title string) {
	p.Helper()
	p.paste(puzzle)
	p.awaitText("#play-title", title)
}

func (p tab) digit(cell int) string { return strings.Join(p.texts(cellAt(cell)+" b"), "") }

func (p tab) pencilMarks(cell int) string { return strings.Join(p.texts(cellAt(cell)+" i"), "") }

// save returns the file that the Save button offers.
func (p tab) save() string {
	p.settle()
	p.do(`window.saved = null;
		HTMLAnchorElement.prototype.click = () => {};
		const create = URL.createObjectURL;
		URL.createObjectURL = (blob) => (blob.text().then((text) => (window.saved = text)), create(blob))`)
	p.click("#save")
	p.await(`window.saved`)
	return evaluate[string](p, `saved`)
}

func TestKeysWorkAfterAClickInWatch(t *testing.T) {
	everywhere(t, func(t setting) {
		p := openPage(t, "watch")
		step := func() int { return evaluate[int](p, `document.querySelector(".scrub input").valueAsNumber`) }
		for _, control := range []string{".scrub input", "#next-decision", "#every-arc", "[name=size]", "[name=left]", left + ` [data-cell="8"]`} {
			p.click(control)
			if control == "[name=left]" {
				p.press(kb.Escape) // which closes the list
			}
			p.await(`!document.querySelector(".viewer[aria-busy]")`)
			p.press(kb.Home + kb.ArrowRight)
			assert.Equal(t, 1, step(), control)
			assert.Equal(t, p.value(left+" .scrub input"), p.value(right+" .scrub input"), "both panes move")
			p.press(" ")
			assert.Equal(t, 1, p.count(".running"), control)
			p.press(" " + kb.Home)
			assert.Equal(t, "forward", p.value("[name=left]"), control)
		}
		assert.Equal(t, "The search starts with your decision.", p.texts("#watch-status")[0], "the space bar has placed no queen")
	})
}

func TestPlaysControls(t *testing.T) {
	onOnePage(t, firstGameView,
		keysAndPastingWorkAfterAClickInPlay,
		undoOutlastsAnotherPuzzleAndAReload,
		thePageTellsPastedPuzzlesApart,
		aBoardThatLostItsStarsGetsThemBack,
		aDigitRubsOutPencilMarksAndUndoKeepsThePencil,
		editingStaysWithItsGame,
	)
}

func keysAndPastingWorkAfterAClickInPlay(p tab) {
	p.play(fourDigits, "Small")
	p.click(cellAt(1))
	p.click("#pencil")
	p.press("23")
	assert.Equal(p, "23", p.pencilMarks(1))
	p.click("#pencil")
	p.click("#hint")
	p.press(kb.ArrowRight + "4")
	assert.Equal(p, "4", p.digit(2))

	p.click("#modes label:last-child")
	p.click("#modes label:first-child")
	p.paste(fourQueens)
	p.awaitText("#play-title", "Four")
}

func undoOutlastsAnotherPuzzleAndAReload(p tab) {
	p.play(fourQueens, "Four")
	p.click(cellAt(1))
	p.press("q" + kb.ArrowDown + "x")
	p.paste(fourDigits)
	p.awaitText("#play-title", "Small")
	p.reload()
	p.press("u")
	assert.Equal(p, []string{".Q..", ".x..", "....", "...."}, p.picture("#table"))
	p.reload()
	p.press("uu")
	assert.Equal(p, []string{".x..", "....", "....", "...."}, p.picture("#table"))
}

func TestTwoTabsKeepTheirOwnGames(t *testing.T) {
	everywhere(t, func(t setting) {
		first := playing(t, fourQueens, "Four")
		first.click(cellAt(0))
		second := openAt(t, first.url, "play")
		second.click(cellAt(1))
		first.await(`document.querySelectorAll("#table .cross").length === 2`)

		second.paste(fourDigits)
		second.awaitText("#play-title", "Small")
		second.press("3")
		first.reload()
		assert.Equal(t, "xx..", first.picture("#table")[0])
		first.choose("#games", second.value("#games"))
		assert.Equal(t, "3", first.digit(1))

		first.do(`window.setItem = Storage.prototype.setItem; Storage.prototype.setItem = () => { throw new DOMException("full", "QuotaExceededError"); }`)
		first.do(`document.querySelector("#restart").click()`)
		first.awaitText("#play-status", "cannot keep this game")
		first.do(`Storage.prototype.setItem = setItem`)
		games := first.count("#games option")
		second.press("2")
		first.await(`document.querySelectorAll("#games option").length === %s`, games+1)
		assert.Equal(t, "2", first.digit(1), "the other tab's move, with this tab's unstored one as another game")
	})
}

// The text is a game in the form that the first release stored. Never bring it up to date.
func TestAGameOfTheFirstReleaseOpens(t *testing.T) {
	everywhere(t, func(t setting) {
		p := openPage(t, "watch")
		p.do(`localStorage.setItem("whittle.game", %s)`, `{"board":{"marks":[0,0,0,0,0,0,0,0,2,0,0,0,0,0,0,0],`+
			`"problem":"sudoku","name":"Small","size":4,"values":4,"givens":[1,0,0,0,0,0,1,0,0,1,0,3,4,0,0,0],`+
			`"regions":[0,0,1,1,0,0,1,1,2,2,3,3,2,2,3,3]},"notes":[[],[2,4],[],[],[],[],[],[],[],[],[],[],[],[],[],[]]}`)
		p.click(`[href="#play"]`)
		p.awaitText("#verdict", "solution")
		p.reload()
		p.awaitText("#verdict", "solution")
		assert.Equal(t, []string{"1", "2", "24"}, []string{p.digit(0), p.digit(8), p.pencilMarks(1)})
		p.settle()
		p.click(cellAt(3))
		p.press("2")
		assert.Equal(t, "4", p.pencilMarks(1))
	})
}

func TestASavedSudokuKeepsItsMoves(t *testing.T) {
	everywhere(t, func(t setting) {
		p := playing(t, fourDigits, "Small")
		p.click(cellAt(1))
		p.press("4" + kb.ArrowRight + "p23")

		other := playing(t, p.save(), "Small")
		assert.Equal(t, []string{"4", "23"}, []string{other.digit(1), other.pencilMarks(2)})
		assert.Equal(t, 5, other.count("[data-flags~=given]"))
		assert.Zero(t, other.count(".remarks li"))
	})
}

func thePageTellsPastedPuzzlesApart(p tab) {
	p.choose("#play [name=stars]", "2")
	p.upload("shot.png", screenshot(p, []string{"BABB", "BBBB", "CCCC", "DDDD"}))
	p.awaitText("#play-title", "shot.png")
	p.awaitText("#verdict", "Exactly one solution")

	p.paste(easyDigits)
	p.awaitText("#play-title", "Pasted 9×9 Sudoku no. ")
	assert.Equal(p, "2", p.digit(1))
	assert.Equal(p, "sudoku", p.value("#play [name=problem]"))
	first := p.texts("#play-title")
	p.paste(".." + easyDigits[2:])
	p.await(`document.querySelectorAll("[data-flags~=given]").length === 79`)
	assert.NotEqual(p, first, p.texts("#play-title"))
}

func aBoardThatLostItsStarsGetsThemBack(p tab) {
	kind, err := problem.Lookup("queens")
	require.NoError(p, err)
	next, err := kind.NewGenerator(problem.Recipe{Size: 8}, problem.Settings{Stars: 2})
	require.NoError(p, err)
	puzzle, _, err := next(p.Context(), 0, func(deduce.Grade) string { return "Stars" })
	require.NoError(p, err)
	var text strings.Builder
	require.NoError(p, puzzle.Write(&text))
	require.Contains(p, text.String(), " --stars 2")

	p.play(text.String(), "Stars")
	assert.Equal(p, []string{"Stars"}, p.texts("#play-title"))
	p.paste(strings.Replace(text.String(), " --stars 2", "", 1))
	p.awaitText("#use-stars:not([hidden])", "2 stars")
	p.click("#use-stars")
	p.awaitText("#verdict", "Exactly one solution")
}

func TestARefusalLeavesTheControlsWithTheBoard(t *testing.T) {
	everywhere(t, func(t setting) {
		p := openPage(t, "watch")
		p.choose("#watch [name=size]", "40")
		p.awaitText("#watch-status", "sizes from 1 to 30")
		assert.Equal(t, "6", p.value("#watch [name=size]"))
		p.choose("[name=left]", "backtrack")
		p.awaitText(left+" h3", "Backtracking")

		p.click(`[href="#play"]`)
		p.awaitText("#verdict", "Exactly one solution")
		p.click("#modes label:last-child")
		p.choose("#play [name=stars]", "2")
		p.choose("#play [name=size]", "5")
		p.click("[value=generate]")
		p.awaitText("#play-status[data-tone=bad]", "Two-star boards")
		assert.Equal(t, 1, p.count("#mode-edit:checked"), "a click would paint")
	})
}

func TestAnOutageChangesNothingAndItsNoticeGoes(t *testing.T) {
	inEachBrowser(t, func(t setting) {
		host := new(changing)
		host.become(newHandler())
		p := openAt(t, serve(t, host)+"/", "watch")
		host.become(unreachable)
		p.choose("[name=left]", "brute")
		p.awaitText("#outage:not([hidden])", "does not answer")
		p.await(`document.querySelector("[name=left]").value === "forward"`)
		assert.Equal(t, sixFree, p.picture(left+" .stage"))

		p.click(`[href="#play"]`)
		host.become(newHandler())
		p.awaitText("#verdict", "Exactly one solution")
		p.await(`document.querySelector("#outage").hidden`)
	})
}

func aDigitRubsOutPencilMarksAndUndoKeepsThePencil(p tab) {
	p.play(fourDigits, "Small")
	p.press("p")
	for _, cell := range []int{3, 4, 13, 15} {
		p.click(cellAt(cell))
		p.press("23")
	}
	p.click(cellAt(1))
	p.press("p2p")
	all := func() []string {
		return []string{p.pencilMarks(3), p.pencilMarks(4), p.pencilMarks(13), p.pencilMarks(15)}
	}
	assert.Equal(p, []string{"3", "3", "3", "23"}, all(), "the row, the box and the column lose it")
	p.click("#undo")
	assert.Equal(p, []string{"23", "23", "23", "23"}, all())
	assert.Equal(p, 1, p.count("#pencil[aria-pressed=true]"))
	p.press("p")
}

func editingStaysWithItsGame(p tab) {
	p.play(fourDigits, "Small")
	small := p.value("#games")
	p.click("[value=blank]")
	p.await(`document.querySelector("#mode-edit:checked") && document.querySelector("#table i")`)
	p.choose("#games", small)
	p.settle()
	assert.Equal(p, 1, p.count("#mode-play:checked"))
	assert.Zero(p, p.count("#table i"), "the candidates would give the solution away")
}
