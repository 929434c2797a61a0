//go:build !js

package page

import (
	"bytes"
	"fmt"
	"net/url"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/cmd/whittle/internal/page/api"
	"github.com/whittle/whittle/cmd/whittle/internal/problem"
	"github.com/whittle/whittle/search"
)

const (
	left  = ".pane:first-child"
	right = ".pane:last-child"
)

var (
	sixFree  = []string{"oooooo", "oooooo", "oooooo", "oooooo", "oooooo", "oooooo"}
	sixFirst = []string{".Q....", "...Q..", ".....Q", "Q.....", "..Q...", "....Q."}
	sixLast  = []string{"....Q.", "..Q...", "Q.....", ".....Q", "...Q..", ".Q...."}
)

func TestWatchingSixQueens(t *testing.T) {
	onOnePage(t, sixQueensView,
		stepThroughSixQueens,
		decideByClicking,
	)
}

func stepThroughSixQueens(p tab) {
	assert.Equal(p, []string{"Forward checking", "AC-3 (MAC)"}, p.texts(".pane h3"))
	assert.Equal(p, sixFree, p.picture(left+" .stage"))

	p.click("#forward")
	assert.Equal(p, append([]string{"Q....."}, sixFree[1:]...), p.picture(left+" .stage"))
	assert.Equal(p, "AC-3 queue · 30 arcs", p.texts(right + " h4:has(+ .queue)")[0])
	p.press(kb.ArrowRight)
	assert.Equal(p, []string{"Q.....", "xooooo", "oooooo"}, p.picture(left + " .stage")[:3])
	assert.Contains(p, p.texts(left + " .why")[0], "ow 2")
	p.press(strings.Repeat(kb.ArrowRight, 9))
	assert.Equal(p, []string{"Q.....", "..oooo", ".o.ooo", ".oo.oo", ".ooo.o", ".oooox"}, p.picture(left+" .stage"))
	p.press(strings.Repeat(kb.ArrowLeft, 11))
	assert.Equal(p, sixFree, p.picture(left+" .stage"))

	p.click("#next-solution")
	assert.Equal(p, sixFirst, p.picture(left+" .stage"))
	assert.Equal(p, sixFirst, p.picture(right+" .stage"))
	p.press("dd")
	assert.NotEqual(p, sixFirst, p.picture(left+" .stage"))
	assert.Equal(p, sixFirst, p.picture(left+" .solution"), "the last solution stays in view")

	p.choose("#speed", "1000")
	p.click("#run")
	p.await(`document.querySelectorAll("[data-kind=end]").length === 2`)
	assert.Equal(p, []string{"130", "44"}, p.texts("[data-count=nodes]"))
	assert.Equal(p, "964", p.texts("[data-count=checks]")[0])
	assert.Equal(p, []string{"4", "4"}, p.texts("[data-count=solutions]"))
	assert.Equal(p, sixLast, p.picture(right+" .solution"))
	assert.Equal(p, 1, p.count(left+` .tree[aria-label*="130 nodes"]`))
}

func decideByClicking(p tab) {
	p.choose("#speed", "1000")
	settle := func(status string) {
		p.awaitText("#watch-status", status)
		p.await(`!document.querySelector(".running")`)
	}
	p.click(left + ` .stage [data-cell="14"]`)
	settle("your decision")
	assert.Equal(p, []string{".o.o.o", "o...oo", "..Q...", "o...oo", ".o.o.o", "oo.oox"}, p.picture(left+" .stage"))
	assert.Equal(p, "..Q...", p.picture(right + " .stage")[2])

	p.press(kb.Tab, kb.Shift)
	p.press(kb.Tab + kb.ArrowUp + kb.ArrowUp + kb.ArrowLeft + kb.Enter)
	settle("your 2 decisions")
	assert.Equal(p, ".Q....", p.picture(left + " .stage")[0])
	p.click("#undo-decision")
	settle("your decision")
	assert.Equal(p, ".o.o.o", p.picture(left + " .stage")[0])
}

const markup = `</title></script><img src=x onerror="document.title='run'"><b id="planted">&amp; {{.}} <!--`

func assertStaysText(p tab, selector string) {
	p.awaitText(selector, markup)
	assert.Zero(p, p.count("img, #planted"))
}

func TestMarkupInATitleStaysText(t *testing.T) {
	everywhere(t, func(t setting) {
		p := openPage(t, "play")
		board := "# " + markup + "\nBABB\nBBBB\nCCCC\nDDDD\n\n"
		p.paste(board + board + "# " + markup + "\nAB\nA\n")
		assertStaysText(p, "#play-title")
		assertStaysText(p, "#play .heading option")
		p.click("#watch-this")
		assertStaysText(p, "#watch-title")
	})
}

// exportSixQueens writes a search as a file, and returns its address.
func exportSixQueens(t testing.TB) string {
	kind, err := problem.Lookup("nqueens")
	require.NoError(t, err)
	puzzle, err := kind.Restore(markup, &problem.Board{Size: 6}, problem.Settings{})
	require.NoError(t, err)
	m, err := puzzle.Model(problem.Purpose{Textbook: true})
	require.NoError(t, err)
	r, err := api.NewRecorder(puzzle, m, nil, search.MAC)
	require.NoError(t, err)
	solver, err := search.New(m.CSP, search.Options{Algorithm: search.MAC, Trace: func(e search.Event) bool {
		r.Add(e, search.Stats{})
		return true
	}})
	require.NoError(t, err)
	_, err = solver.Count(t.Context(), 0)
	require.NoError(t, err)
	r.End(fmt.Sprintf("over in %d steps", r.Len()), false, solver.Stats())
	var file bytes.Buffer
	require.NoError(t, WriteHTML(&file, r))
	assert.NotRegexp(t, `(src|href)="[^d]`, file.String(), "it needs no other file")

	path := "/" + strings.TrimPrefix(filepath.ToSlash(writeTemp(t, "trace.html", file.Bytes())), "/")
	return (&url.URL{Scheme: "file", Path: path}).String()
}

func TestExportedFile(t *testing.T) {
	inEachBrowser(t, func(t setting) {
		p := newTab(t)
		p.visit(exportSixQueens(t))
		p.await(`document.querySelector(".cell")`)
		assert.Equal(t, sixFree, p.picture(".stage"))
		p.click("#next-solution")
		assert.Equal(t, sixFirst, p.picture(".stage"))
		assertStaysText(p, "#watch-title")
		assertStaysText(p, "title")
		p.click("#finish")
		steps := strings.TrimSuffix(strings.TrimPrefix(p.texts(".why")[0], "Over in "), ".")
		assert.Equal(t, "after "+steps, strings.ReplaceAll(p.texts(".scrub output")[0], ",", ""))
	})
}
