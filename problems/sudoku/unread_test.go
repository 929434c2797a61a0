package sudoku_test

import (
	"encoding/json"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/problems"
	"github.com/whittle/whittle/problems/deduce"
	"github.com/whittle/whittle/problems/internal/readtest"
	"github.com/whittle/whittle/problems/sudoku"
	"github.com/whittle/whittle/problems/sudoku/internal/lzstring"
	"github.com/whittle/whittle/search"
)

// The words stand for a clue that is left out. Whatever is answered must hold for the puzzle that has it.
func TestNoAnswerIsForAnotherPuzzle(t *testing.T) {
	rng, grids := rand.New(rand.NewPCG(9, 10)), bruteForce(blank(4), nil)
	answered := map[sudoku.Question]int{}
	for range 1000 {
		meant, source := mixedPuzzle(rng, 1), grids[rng.IntN(len(grids))]
		for _, cell := range rng.Perm(16)[:3+rng.IntN(6)] {
			meant.Givens[cell] = source[cell]
		}
		p, solutions := &sudoku.Puzzle{Size: 4, Givens: meant.Givens}, keeping(meant, grids)
		p.Remarks.Words = "There is one more rule."
		if len(solutions) > 0 && rng.IntN(2) == 0 {
			p.Remarks.Solution = solutions[0]
		}
		isUnique := len(keeping(p, grids)) == 1
		for q, want := range map[sudoku.Question]bool{sudoku.OneSolution: isUnique, sudoku.AllSolutions: isUnique && p.Remarks.Solution != nil} {
			settled, err := p.Settle(t.Context(), q)
			if !want {
				require.ErrorAs(t, err, new(*sudoku.UnreadError))
				continue
			}
			require.NoError(t, err)
			answered[q]++
			if q == sudoku.AllSolutions || solutions != nil {
				requireSolutions(t, solutions, settled)
			}
		}
		_, err := p.Rate(t.Context())
		require.Equal(t, isUnique, err == nil)
	}
	assert.Greater(t, answered[sudoku.AllSolutions], 10)
	assert.Greater(t, answered[sudoku.OneSolution], 2*answered[sudoku.AllSolutions])
}

func TestAPuzzleWithUnreadPartsHasNoModel(t *testing.T) {
	p := reader.One(t, fpuzzles("{}", `,"circle":[{"cells":["R1C1"]}]`))
	_, errModel := sudoku.NewModel(p)
	_, errClash := p.Clash(t.Context(), deduce.Play{})
	_, errRate := p.Rate(t.Context())
	_, errLayout := sudoku.NewGenerator(sudoku.GeneratorOptions{Layout: p})
	for _, err := range []error{errModel, errClash, errRate, errLayout} {
		assert.ErrorContains(t, err, "1 drawn circle")
	}
	classic, err := sudoku.NewModel(blank(4))
	require.NoError(t, err)
	_, err = search.Solve(t.Context(), classic.Model, search.Options{}, classic.Assumptions(p)...)
	assert.Error(t, err)
	p.Remarks.Decoration = true
	assert.True(t, classic.Fits(p))
}

func TestWordsThatBendTheRulesAreNoticed(t *testing.T) {
	p := reader.One(t, "1234341221434...")
	p.Remarks = sudoku.Remarks{Words: "One given is wrong.", Solution: bruteForce(blank(4), nil)[100]}
	_, err := p.Settle(t.Context(), sudoku.OneSolution)
	assert.ErrorContains(t, err, "the file's solution has")
}

func unpacked(t *testing.T, p *sudoku.Puzzle) (members map[string]any) {
	link, err := p.Link()
	require.NoError(t, err)
	_, packed, _ := strings.Cut(link, "=")
	text, err := lzstring.Unpack(packed, 1<<20)
	require.NoError(t, err)
	require.NoError(t, json.Unmarshal([]byte(text), &members))
	return members
}

func TestRemarksSurviveEveryForm(t *testing.T) {
	const words = "The <b>grey</b> cell is odd.\n\nSo is the circle."
	p := reader.One(t, fpuzzles(`{"c":"#A8A8A8"}`, `,"title":"t","author":"a","ruleset":"The <b>grey</b> cell is odd.\n\nSo is the circle.","foglight":["R1C1"],
		"circle":[{"cells":["R2C2"],"baseC":"#FFFFFF"}],"xv":[{"cells":["R1C1","R1C2"]}],"solution":"1234341221434321",
		"renban":[{"lines":[["R1C1","R1C2"]]}],"line":[{"lines":[["R3C1","R3C2"]]}]`))
	require.Equal(t, words, p.Remarks.Words)
	require.Equal(t, []string{"the rules in words", "1 drawn circle", "1 drawn line", "1 blank xv clue"}, p.Unread())
	link, err := p.Link()
	require.NoError(t, err)
	var text strings.Builder
	require.NoError(t, sudoku.Write(&text, p))
	for _, form := range []string{link, text.String(), p.Line()} {
		back := reader.One(t, form)
		back.Name = p.Name
		assert.Equal(t, p, back)
	}
	members := unpacked(t, p)
	assert.Equal(t, words+"\n"+p.Sentences()[0], members["ruleset"])
	assert.Equal(t, []any{"R1C1"}, members["foglight"])
	assert.Equal(t, map[string]any{"c": "#A8A8A8"}, members["grid"].([]any)[0].([]any)[0])
	assert.Len(t, members["line"], 2)
}

func TestALinkHasNoPathForItsTitle(t *testing.T) {
	p := blank(4)
	for name, want := range map[string]any{"/home/me/draft.json:1": nil, "Psalm 23:4": "Psalm 23:4"} {
		p.Name = name
		assert.Equal(t, want, unpacked(t, p)["title"])
	}
}

// The script for new constraints deletes marked shapes, and has no way to show these clues.
func TestLinksDrawWhatTheScriptCannot(t *testing.T) {
	for notation, want := range map[string]string{
		".Whisper~3~R1C1~R1C2~R1C3":    `"value":"3"`,
		".Whisper~4~R1C1~R1C2~R1C3":    `"lines":[["R1C1","R1C2","R1C3"]]`,
		".Shape~6x6.Whisper~R1C1~R2C2": `"lines":[["R1C1","R2C2"]]`,
		".~R1C1_2_4":                   `"value":"24"`,
		".Shape~12x12.~R1C1_2_11":      `"value":"2 11"`,
		".Lockout~4~R1C1~R1C2~R1C3":    `"angle":45`,
	} {
		members := unpacked(t, reader.One(t, notation))
		shapes, _ := json.Marshal([]any{members["line"], members["text"], members["rectangle"]})
		assert.Contains(t, string(shapes), want)
		assert.NotContains(t, string(shapes), "fromConstraint")
	}
	labels, _ := json.Marshal(unpacked(t, reader.One(t, ".Skyscraper~R1~3~"))["text"])
	assert.Contains(t, string(labels), "▯")
}

func TestPublishedLinksKeepTheirWordsAndSolve(t *testing.T) {
	for _, p := range reader.All(t, readtest.Data(t, "sudoku/variants/f-puzzles.txt")) {
		link, err := p.Link()
		require.NoError(t, err)
		back := reader.One(t, link)
		assert.Equal(t, p.Remarks.Words, back.Remarks.Words)
		assert.Equal(t, p.Unread(), back.Unread())
		_, err = p.Settle(t.Context(), sudoku.OneSolution)
		assert.NoError(t, err, p.Name)
	}
}

// However a published puzzle is wrapped, it is read whole or refused.
func TestWrappedNotationIsNeverSeveralPuzzles(t *testing.T) {
	lines := strings.Fields(readtest.Data(t, "sudoku/variants/usual.iss"))
	whole := 0
	defer func() { assert.Greater(t, whole, 3*len(lines), "too many of the four wrappings are refused") }()
	for i, line := range lines {
		want := reader.One(t, line)
		for _, width := range []int{60, len(line) / 2} {
			var anywhere, atItems []string
			for piece := range slices.Chunk([]byte(line), width) {
				anywhere = append(anywhere, string(piece))
			}
			for _, item := range strings.Split(line, ".")[1:] {
				if last := len(atItems) - 1; last >= 0 && len(atItems[last])+len(item) < width {
					atItems[last] += "." + item
				} else {
					atItems = append(atItems, "."+item)
				}
			}
			for _, wrapped := range [][]string{anywhere, atItems} {
				for p, err := range sudoku.Read(strings.NewReader(strings.Join(wrapped, "\n")), problems.ReadOptions{}) {
					if err != nil {
						assert.ErrorContains(t, err, "wrapped")
					} else {
						whole++
						require.Equal(t, want.Line(), p.Line(), "line %d at width %d", i+1, width)
					}
				}
			}
		}
	}
}
