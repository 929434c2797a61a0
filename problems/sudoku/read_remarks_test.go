package sudoku_test

import (
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/problems"
	"github.com/whittle/whittle/problems/internal/readtest"
	"github.com/whittle/whittle/problems/sudoku"
)

// rulesOf gives the rules of each puzzle in text, or "error".
func rulesOf(text string) (all []string) {
	for p, err := range sudoku.Read(strings.NewReader(text), problems.ReadOptions{}) {
		if err != nil {
			all = append(all, "error")
			continue
		}
		var names []string
		for _, clue := range p.Clues {
			names = append(names, clue.Rule)
		}
		all = append(all, strings.Join(names, "+"))
	}
	return all
}

func TestARuleNearAGridIsApplied(t *testing.T) {
	for _, grid := range []string{
		four, other, strings.TrimSpace(lay(four, ".", "")), strings.TrimSpace(lay(other, "", ",")), matrix(other),
		`{"grid":"` + other + `"}`, "2x2:1n4", "https://puzz.link/p?sudoku/4/4/1t4", jigsaw + "\n" + regions,
	} {
		for _, rule := range []string{"rules: anti-knight", "# Rule: Anti-Knight Sudoku", "// variant = antiknight", "RULES: ANTI KNIGHT"} {
			for _, text := range []string{grid + "\n" + rule, grid + "\n\n" + rule + "\n", rule + "\n" + grid, rule + "\r\n\r\n" + grid} {
				require.Equal(t, []string{"anti-knight"}, rulesOf(text), text)
			}
		}
		require.Equal(t, []string{"anti-knight"}, rulesOf(grid+" # rules: anti-knight"), grid)
	}
}

func TestATitleThatNamesARuleAddsNone(t *testing.T) {
	for _, text := range []string{
		"# Anti-knight 3\n" + four, "ANTI KNIGHT\n" + other, other + "\nAntiknight", four + " anti-knight", "anti-knight," + four,
		"7," + other + ",2.5,Anti Knight", "Anti-knight: " + other,
	} {
		p := reader.One(t, text)
		require.Empty(t, p.Clues, text)
		require.NotEmpty(t, p.Unread(), text)
		require.Empty(t, reader.One(t, "rules: anti-knight\n\n"+text).Unread(), text)
		for _, opts := range []problems.ReadOptions{{Decoration: true}, {Settled: []string{"AntiKnight"}}} {
			for p, err := range sudoku.Read(strings.NewReader(text), opts) {
				require.NoError(t, err)
				require.Empty(t, p.Clues, text)
				require.Empty(t, p.Unread(), text)
			}
		}
	}
}

func TestARuleGoesToItsOwnPuzzles(t *testing.T) {
	for layout, want := range map[string][]string{
		"P|rules: diagonal||P":                   {"diagonal", ""},
		"P||rules: diagonal|P":                   {"", "diagonal"},
		"P|# rules: diagonal|P|# Other|P":        {"", "diagonal", ""},
		"Classic|P|rules: diagonal|P":            {"", "diagonal"},
		"P # rule: diagonal|P|P # rule: windoku": {"diagonal", "", "windoku"},
		"rules: diagonal, windoku|P|P":           {"diagonal+windoku", "diagonal+windoku"},
		"variant: Sudoku X||# One|P|# Two|P":     {"diagonal", "diagonal"},
		"P|rules: diagonal|P|P":                  {"error", "error", ""},
		"# Skyscraper|P|# Naked quadruple|P":     {"", ""},
		"id,puzzle,rules|1,P,classic":            {""},
	} {
		for _, grid := range []string{four, other} {
			require.Equal(t, want, rulesOf(strings.NewReplacer("P", grid, "|", "\n").Replace(layout)), layout)
		}
	}
}

func TestARuleThatIsNotUnderstoodStaysWithItsPuzzle(t *testing.T) {
	for _, words := range []string{"rules: digits on the lines rise", "Killer 5", "variant: X", "Cells a knight's move apart differ", "no diagonal here"} {
		for _, text := range []string{four + "\n" + words, "# " + words + "\n" + other, other + " # " + words} {
			p := reader.One(t, text)
			require.Empty(t, p.Clues, text)
			require.Equal(t, words, p.Remarks.Words, text)
		}
	}
	require.Empty(t, reader.One(t, "# Hard, diagonal symmetry\n"+other).Remarks.Words)
}

func TestARuleThatComesAfterTheAnswerIsAnError(t *testing.T) {
	var errs []error
	for _, err := range sudoku.Read(io.MultiReader(strings.NewReader(other+"\n"), strings.NewReader("rules: diagonal\n")), problems.ReadOptions{}) {
		errs = append(errs, err)
	}
	require.Len(t, errs, 2)
	require.ErrorContains(t, errs[1], "came after its puzzle was answered")
}

func TestRemarksBesideASmallPuzzle(t *testing.T) {
	const six = "1..4.6" + "......" + ".2...." + "....3." + "......" + "6.4..1"
	var cases []readtest.Case
	for _, grid := range []string{four, six} {
		for _, form := range []string{"P hard", "P ok", "P 2.5", "P 3", "P (easy)", "P - a bad idea", "easy P", "No. 1: P", "1. P"} {
			line := strings.ReplaceAll(form, "P", grid)
			cases = append(cases, readtest.Case{Name: line, Text: line + "\n" + line, Want: []string{grid, grid}})
		}
	}
	reader.Check(t, (*sudoku.Puzzle).Line, append(cases,
		readtest.Case{Name: "solution", Text: four + " 1234341223414123", Want: []string{four}},
		readtest.Case{Name: "rows", Text: eachLine(lay(other, ".", ""), "%s bad"), Want: []string{other}},
	))
}

// As a name it would be written above that puzzle, and become its rule.
func TestARuleDoesNotNameTheNextPuzzle(t *testing.T) {
	for _, rule := range []string{"rules: diagonal", "# rules: diagonal"} {
		require.Equal(t, "input:4", reader.All(t, four+"\n"+rule+"\n\n"+other)[1].Name)
	}
}
