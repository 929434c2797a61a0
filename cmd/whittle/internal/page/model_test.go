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

func watchModel(t setting) tab {
	p := openPage(t, "watch?problem=model")
	p.awaitText("#watch-title", "Australia")
	return p
}

// search replaces the text in the box, as typing would, and has it searched.
func (p tab) search(text string) {
	p.do(`Object.assign(document.querySelector("#model-text"), {value: %s}).dispatchEvent(new Event("input"))`, text)
	p.click("#model-run")
}

func TestModels(t *testing.T) {
	onOnePage(t, australiaView,
		watchAModel,
		aTypedModelIsCheckedAndKept,
		markupInAModelStaysText,
		theEditorShowsAMistakeAndANewerText,
		eachPaneHasItsOwnOrders,
		longNamesStayApart,
		arraysAreRowsAndGrids,
		aModelsPanesFitALaptop,
	)
}

func watchAModel(p tab) {
	assert.Contains(p, p.value("#model-text"), "WA != NT")
	assert.Equal(p, 9, p.count(left+" .edge"))
	p.press(kb.ArrowRight + kb.ArrowRight)
	assert.Equal(p, "NT loses red: by line 3 (WA != NT), given WA = red.", p.texts(left + " .why")[0])
	assert.Equal(p, []string{"red"}, p.texts(left+` [data-cell="1"] s`))
	assert.Equal(p, 1, p.count(left+" .edge.lit"))

	p.click(left + ` [data-cell="5"] [data-value="3"]`)
	p.awaitText("#watch-status", "your 2 decisions")
	assert.Equal(p, []string{"blue"}, p.texts(left+` [data-cell="5"] b`))

	for _, c := range []struct{ sample, title, solutions string }{
		{"cryptarithm", "TWO", "7"}, {"crossword", "crossword", "2"}, {"schedule", "Dinner", "2"},
	} {
		p.settle()
		p.choose("#model-sample", c.sample)
		p.awaitText("#watch-title", c.title)
		p.click("#finish")
		assert.Equal(p, []string{c.solutions, c.solutions}, p.texts("[data-count=solutions]"))
		assert.Contains(p, p.value("#model-text"), c.title)
	}
	p.awaitText(".remark", "The best solutions have serve = 6")
}

func aTypedModelIsCheckedAndKept(p tab) {
	const mistaken = "x, y in 1..3\nx < z"
	p.search(mistaken)
	p.awaitText("#model-status", `Line 2, column 5: "z" is not declared`)
	assert.Equal(p, len(mistaken)-1, evaluate[int](p, `document.querySelector("#model-text").selectionStart`))
	p.choose("[name=left]", "mac")
	p.awaitText(left+" h3", "AC-3")
	assert.Equal(p, mistaken, p.value("#model-text"))

	p.press(kb.Delete + "y")
	p.click("#model-run")
	p.awaitText("#watch-title", "My model")
	p.press(kb.ArrowRight + kb.ArrowRight)
	p.awaitText(left+" .why", "x loses 3")

	p.reload()
	p.choose("#model-sample", "")
	p.awaitText("#watch-title", "Australia")
	p.search("# Another\nx in 1..3")
	p.awaitText("#watch-title", "Another")
	assert.Equal(p, []string{"Another", "x, y in 1..3"}, p.texts("#model-drafts option"), "typing over a sample loses no earlier model")
	p.choose("#model-sample", p.value("#model-drafts option:last-child"))
	p.awaitText("#watch-title", "My model")
	assert.Equal(p, "x, y in 1..3\nx < y", p.value("#model-text"))

	p.search("var 1..3: x :: output_var;\nconstraint nonsense(x);\nsolve satisfy;")
	p.awaitText(".mistaken", "nonsense")
	p.search("x in 1..51")
	p.awaitText("#model-status", "up to 50 values for a variable, and x has 51")
}

func markupInAModelStaysText(p tab) {
	name := strings.ReplaceAll(markup, "'", "")
	p.search(fmt.Sprintf("'%s', y, z in '%[1]s!', b, c\nalldifferent('%[1]s', y, z)", name))
	p.awaitText(".graph .corner", name[:15])
	p.press("s")
	p.awaitText(".solution", name+" = "+name+"!")
	assert.Zero(p, p.count("img, #planted"))
}

func theEditorShowsAMistakeAndANewerText(p tab) {
	long := "# " + strings.Repeat("a remark that wraps ", 12) + "\n"
	p.search("'é' in 1..3\n" + strings.Repeat(long, 40) + "'é' < oops + 1\n" + strings.Repeat(long, 20))
	p.awaitText("#model-status", "Line 42, column 7")
	assert.Equal(p, []string{"oops"}, p.texts(".numbered > :nth-child(42) mark"))
	assert.True(p, p.inView("mark"))
	assert.True(p, evaluate[bool](p, `[document.querySelector("#model-text")].every((e) => e.scrollHeight === e.clientHeight)`), "the numbers keep pace with the text")

	p.press(strings.Repeat(kb.Delete, len("oops")) + "2")
	assert.Zero(p, p.count("mark"))
	p.awaitText(".outdated #model-status", "newer than the search")
	p.press(kb.Enter, kb.Control)
	p.awaitText(".graph", "é")
	assert.Equal(p, []string{""}, p.texts("#watch:not(.outdated) #model-status"))
}

func eachPaneHasItsOwnOrders(p tab) {
	p.search("# Orders\nfree, a, hub, b in 1..3\nhub < a\nhub != b")
	p.awaitText("#watch-title", "Orders")
	p.choose("[name=right]", "forward")
	p.choose("[name=right-variable]", "mrv+degree")
	p.choose("[name=right-value]", "max")
	p.settle()
	p.press("d")
	assert.Equal(p, []string{"Try free = 1.", "Try hub = 3."}, p.texts(".why"))

	p.search("# Values\nx, y in 1..3\ny < x")
	p.choose("[name=right-value]", "lcv")
	p.awaitText("#watch-title", "Values")
	p.settle()
	p.press("d")
	assert.Equal(p, []string{"Try x = 1.", "Try x = 3."}, p.texts(".why"))
}

func longNamesStayApart(p tab) {
	const lecture, room = "introduction_to_constraint_programming_", "WWW_main_building_second_floor_"
	p.search(fmt.Sprintf("%sa_group, %[1]sb_group in %s1, %[2]s2", lecture, room))
	p.awaitText("#watch-title", "My model")
	for _, selector := range []string{" .corner", ` [data-cell="0"] i`} {
		labels := p.texts(left + selector)
		require.Len(p, labels, 2)
		assert.NotEqual(p, labels[0], labels[1])
		assert.True(p, evaluate[bool](p, `[...document.querySelectorAll(%s)].every((e) => e.scrollWidth <= e.clientWidth)`, left+selector), "nothing is clipped")
	}
}

func arraysAreRowsAndGrids(p tab) {
	p.search("# Arrays\nq[1..3] in 1..3\nk in 5..6\nx[{a, b}, 1..2] in 1..4\nalldifferent(q)\nalldifferent(x)\nx[b, 1] = 1")
	p.awaitText("#watch-title", "Arrays")
	card := func(name string) point { return p.middle(fmt.Sprintf(`%s .cell[title=%q]`, left, name)) }
	assert.Equal(p, card("q[1]").Y, card("q[3]").Y)
	assert.Less(p, card("q[1]").X, card("q[3]").X)
	assert.Equal(p, point{card("x[a,2]").X, card("x[b,1]").Y}, card("x[b,2]"))
	assert.NotEqual(p, card("x[a,1]").Y, card("x[b,1]").Y)

	p.click(left + ` [title="q[2]"] [data-value="3"]`)
	p.awaitText("#watch-status", "your decision")
	p.press("s")
	assert.Equal(p, []string{"123", "q132", "x12", "a23", "b14"}, p.texts(left+" .solution tr"))
	assert.Equal(p, []string{"k = 5"}, p.texts(left+" .solution li"))
}

func aModelsPanesFitALaptop(p tab) {
	p.resize(1280, 800)
	for _, sample := range []struct{ variant, title string }{{"queens", "N-Queens"}, {"zebra", "zebra"}, {"", "Australia"}} {
		p.settle()
		p.choose("#model-sample", sample.variant)
		p.awaitText("#watch-title", sample.title)
		p.click("#finish")
		assert.True(p, p.inView(".editor, .pane, .transport, .cell"), sample.title)
		assert.True(p, evaluate[bool](p, `[...document.querySelectorAll("html, .graph")].every((e) => e.scrollHeight <= e.clientHeight)`), sample.title)
	}
}
