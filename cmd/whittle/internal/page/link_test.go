//go:build !js

package page

import (
	"net/url"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

// view returns the part of the address that a link to another host would share.
func (p tab) view() string {
	_, view, _ := strings.Cut(p.address(), "#")
	return view
}

func (p tab) methods() []string {
	return evaluate[[]string](p, `[...document.querySelectorAll(".pane select")].map((e) => e.value)`)
}

func TestALinkHoldsTheModelAndEachPanesMethod(t *testing.T) {
	everywhere(t, func(t setting) {
		const model = "# 50% & more? #1 ≠ a+b\nx, y in 1..3\nx + y = 4"
		teacher := watchModel(t)
		teacher.search(model)
		teacher.awaitText("#watch-title", "50%")
		teacher.choose("[name=left]", "backtrack")
		teacher.choose("[name=left-variable]", "mrv+degree")
		teacher.choose("[name=right-value]", "lcv")
		teacher.settle()
		teacher.click(left + ` [data-cell="1"] [data-value="2"]`)
		teacher.awaitText("#watch-status", "your decision")

		student := openPage(t, teacher.view())
		student.awaitText("#watch-status", "your decision")
		assert.Equal(t, model, student.value("#model-text"))
		assert.Equal(t, []string{"backtrack", "mrv+degree", "min", "mac", "input", "lcv"}, student.methods())
		assert.Equal(t, []string{"2"}, student.texts(left+` [data-cell="1"] b`))
		assert.Empty(t, student.storedModels(), "a link's model is not the student's until it is changed")
	})
}

func TestALinkLosesNoModelAndStaysText(t *testing.T) {
	everywhere(t, func(t setting) {
		p := watchModel(t)
		p.search("mine in 1..3")
		p.awaitText(".graph", "mine")
		p.click("#model-text")
		p.press("\nmine >")
		p.reload()
		assert.Equal(t, "mine in 1..3\nmine >", p.value("#model-text"), "a reload keeps what is newer than the search")
		p.awaitText("#model-status", "newer than the search")

		p.follow("watch?problem=model&text=" + url.QueryEscape("# "+markup+"\nx in 1..2"))
		assertStaysText(p, "#watch-title")
		p.follow("watch?problem=nqueens&size=4&left=" + url.QueryEscape(`<img/src=x>`))
		p.awaitText("#watch-status", `"<img/src=x>"`)
		p.follow("watch?left=backjump,mrv+degree&problem=model&text=" + url.QueryEscape("x in 1..2\nx < "+markup))
		p.await(`document.querySelector(".mistaken")`)
		assert.Zero(t, p.count("img, #planted"))
		assert.Equal(t, []string{"mine in 1..3\nmine >"}, p.storedModels())

		p.search("mended in 1..2")
		p.awaitText(".graph", "mended")
		assert.Equal(t, []string{"backjump", "mrv+degree", "min"}, p.methods()[:3])
	})
}

func TestAReloadRestoresEachKindOfSearch(t *testing.T) {
	everywhere(t, func(t setting) {
		p := openPage(t, "watch?problem=nqueens&size=4")
		assert.Equal(t, "watch?problem=nqueens&size=4&left=forward,input,min&right=mac,input,min", p.view())
		for _, puzzle := range []string{"# Placed\n.Q..\n....\nx...\n....", "# Three\nWA NT\nNT SA", "# Mercury\n.Shape~4x4.Thermo~R1C1~R1C2~R1C3~R1C4"} {
			p.paste(puzzle)
			p.awaitText("#watch-title", puzzle[2:7])
			shown := evaluate[string](p, `document.querySelector(".stage").innerHTML`)
			p.reload()
			assert.Equal(t, shown, evaluate[string](p, `document.querySelector(".stage").innerHTML`))
			p.awaitText("#watch-title", puzzle[2:7])
		}
	})
}

func TestALinkToAPuzzleLosesNoGame(t *testing.T) {
	everywhere(t, func(t setting) {
		p := playing(t, fourQueens, "Four")
		p.click(cellAt(0))
		four := p.view()
		p.follow("play?problem=sudoku&text=" + easyDigits)
		p.await(`document.querySelectorAll("#table .cell").length === 81`)
		p.follow(four)
		p.awaitText("#play-title", "Four")
		assert.Equal(t, "x...", p.picture("#table")[0])

		cut := openAt(t, p.url, four[:len(four)/2])
		cut.awaitText("#play-status", "damaged")
		assert.Equal(t, 3, cut.count("#games option"))

		friend := openPage(t, four)
		assert.Equal(t, "....", friend.picture("#table")[0], "the link has the puzzle, and not the moves")
		assert.Equal(t, "BABB", strings.Join(friend.texts("#table .corner")[:4], ""))
	})
}
