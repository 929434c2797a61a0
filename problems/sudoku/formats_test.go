package sudoku_test

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/problems"
	"github.com/whittle/whittle/problems/internal/readtest"
	"github.com/whittle/whittle/problems/sudoku"
)

const (
	saved   = ".....6..8761...3....85........4.3...2.....9..41.....5...7..51...4.1...96..2......"
	jigsaw  = "..7...84.6....2.7...........6......3.......27.........29............3.....8.9...5"
	regions = "111222233111222233111423333544444366554447666555877796588877796588879796588999996"
)

// showLayout gives the givens, and then whatever else the formats can say.
func showLayout(p *sudoku.Puzzle) string {
	text := ""
	for _, digit := range p.Givens {
		text += string(".123456789ABCDEFG"[digit])
	}
	if len(p.Regions) > 0 {
		text += " "
		for _, region := range p.Regions {
			text += fmt.Sprint(region + 1)
		}
	}
	if p.BoxRows != 0 {
		text += fmt.Sprint(" box ", p.BoxRows)
	}
	if len(cluesOf(p, "diagonal")) > 0 {
		text += " diagonal"
	}
	if cages := showCages(p); cages != "[]" {
		text += " " + cages
	}
	for _, clue := range cluesOf(p, "pencil-marks") {
		text += fmt.Sprint(" ", clue.Cells[0], clue.Values)
	}
	return text
}

func showCages(p *sudoku.Puzzle) string {
	var cages []string
	for _, cage := range cluesOf(p, "cage") {
		cages = append(cages, fmt.Sprintf("{%d %v}", cage.Values[0], cage.Cells))
	}
	return fmt.Sprint(cages)
}

func formatCases() []readtest.Case {
	var cases []readtest.Case
	add := func(name, text string, want ...string) {
		cases = append(cases, readtest.Case{Name: name, Text: text, Want: want})
	}
	blanks := func(n int) string { return strings.Repeat(".", n) }
	rows := lay(saved, ".", "")

	add("NumPy", "["+strings.TrimSpace(eachLine(strings.ReplaceAll(lay(saved, "0", " "), " ", ". "), " [%s.]"))+"]", saved)
	add("NumPy's savetxt", eachLine(strings.ReplaceAll(lay(saved, "0", " "), " ", ".000e+00 "), "%s.000e+00"), saved)
	add("row in one cell", eachLine(lay(other, "", ","), `"%s"`), other)
	add("JavaScript", "export const game: Game = {\n  puzzle: '"+saved+"', // easy\n  solution: '"+complete+"',\n};", "note f:1: the file's solution has 9", saved)
	add("JavaScript with calls", "const game = {\n  made: now(),\n  grid: [\n"+eachLine(lay(saved, "0", ","), "[%s],")+"]}", saved)

	state := lay("3"+saved[1:], ".", "")
	add("SadMan", "[Puzzle]\n"+rows+"[State]\n"+state+"[PencilMarks]\n"+strings.Repeat("12,,3,45,,,6,7,89\n", 9)+"\n"+other,
		saved, "note f:11: skipped the section [State], of 9 rows", "note f:21: skipped the section [PencilMarks]", other)
	add("SadMan, double spaced", strings.ReplaceAll("[puzzle]\n"+rows+"[STATE]\n"+state, "\n", "\n\n"), saved, "note f:21: skipped")
	add("a state alone", "[State]\n"+rows, saved)

	export := func(version, notes string) string {
		data := "version: " + version + "&#10;3|" + notes + "|1|"
		for _, digit := range saved[1:] {
			if digit == '.' {
				data += "0|" + notes + "|1|"
			} else {
				data += string(digit) + "|" + notes + "|0|"
			}
		}
		return `<opensudoku version="2"><folder name="Mine"><game data="` + data + `" note=""/></folder></opensudoku>`
	}
	for version, notes := range map[string]string{"1": "1,2,", "2": "3|", "3": "511"} {
		add("OpenSudoku "+version, export(version, notes), "note f:1: left out 1 digit", saved)
	}
	add("OpenSudoku, cut", strings.Replace(export("3", "0"), "3|0|1|", "", 1), "error f:1: the game's data must have")

	add("HoDoKu", ":0100-1:3:+9+5"+saved[2:]+":312 313:325::2", "note f:1: left out 2 digits", saved)
	add("HoDoKu, cut", ":0000:x:"+saved[1:]+":::", "error f:1: the line has 80 cells")

	const solo = "3x3:e6b8_7_6_1c3d8_5h4a3c2e9b4_1e5c7b5_1c4a1c9_6b2f"
	add("Solo", solo, saved)
	add("Solo link", "https://example.org/puzzles/js/solo.html#"+strings.Replace(solo, ":", "%3A", 1), saved)
	add("Solo X", "2x2x:1n4", "1"+blanks(14)+"4 diagonal")
	add("Solo with tall boxes", "3x2:zi6", blanks(35)+"6 box 3")
	add("Solo jigsaw", "4j:3e2b2e1,ba__ab__aaa_c", "3.....2..2.....1 1112331243324442")
	add("Solo killer", "2x2k:p,b_______bba_aaa,8b6_7_4_5d10d", blanks(16)+" [{8 [0 1 2]} {6 [3 7]} {7 [4 8 12]} {4 [5 9]} {5 [6 10]} {10 [11 13 14 15]}]")
	add("Solo, cut", solo[:40], "error f:1: the game ID is damaged")
	add("Solo seed", "3x3db#529619113385357", "error f:1: this is a random seed")
	add("a size in a title", "9x9:easy\n"+rows+"9x9:"+other, saved, other)

	const link = "https://puzz.link/p?sudoku/9/9/k6h8761i3j85n4g3i2k9h41k5i7h51i4g1i96h2l"
	add("puzz.link", link, saved)
	add("puzz.link with two places", "http://pzv.jp/p.html?sudoku_edit/16/16/-10f."+strings.Repeat("z", 12)+"s", "GF"+blanks(254))
	add("puzz.link as a title", "# "+link+"\n"+rows, saved)
	add("puzz.link, cut", link[:len(link)-1], "error f:1: the grid has 75 cells, not 81")
	add("puzz.link variant", "https://puzz.link/p?sudoku/v:/4/4/v", `error f:1: the link has "v:"`)
	add("puzz.link of another kind", "https://puzz.link/p?nurikabe/4/4/v", `error f:1: the link is to a puzzle of the kind "nurikabe"`)

	const marks, marked = "1 2 | 3 4\n3 4 | 12 *12\n----+----\n2 1 | 4 3\n4 #13 | 1234 1\n", "123434..21434..1 6 [1 2] 7 [1 2] 13 [1 3]"
	add("pencil marks", marks, marked)
	add("pencil marks in bands", "----\n"+strings.Replace(marks, "----+----", "", 1), marked)
	add("pencil marks below a solution", "1 2 3 4\n3 4 1 2\n2 1 4 3\n4 3 2 1\n\n"+marks, "1234341221434321", marked)
	add("pencil marks, cut", "12 12 3 4\n3 4 12 12\n", "error f:3: the pencil marks break off after 2 rows of 4")
	add("a slip is no pencil mark", "1 2 3 4\n3 4 12 2\n2 1 4 3\n4 3 2 1\n", `error f:2: row 2, column 3 holds "12"`)
	add("Sukaku", "1.3.....9....5...."+strings.Repeat("123456789", 79), ".5"+blanks(79)+" 0 [1 3 9]")

	sumo := "SumoCueV1"
	for cell := range jigsaw {
		sumo += fmt.Sprintf("=%sJ%d", strings.Replace(jigsaw[cell:cell+1], ".", "0", 1), regions[cell]-'1')
	}
	const both = jigsaw + " " + regions
	add("SumoCue", sumo, both)
	add("SumoCue killer", "SumoCueV1D=4=12+1+1"+strings.Repeat("=0", 76)+"+79", "4"+blanks(80)+" diagonal [{12 [1 2 3]}]")
	add("SumoCue, cut", sumo[:len(sumo)-4], "error f:1: the SumoCue line has 80 cells")

	relabel := func(first rune) string { return strings.Map(func(r rune) rune { return r - '1' + first }, regions) }
	for name, labels := range map[string]string{"1": regions, "0": relabel('0'), "A": relabel('A'), "a": relabel('a')} {
		for form, c := range map[string]struct {
			text string
			line int
		}{
			"on its line":    {jigsaw + " " + labels, 1},
			"first in a row": {"7," + labels + "," + jigsaw + "," + complete, 1},
			"on a line":      {jigsaw + "\n" + labels, 2},
			"in rows":        {lay(jigsaw, ".", "") + "\nRegions:\n" + lay(labels, "", ""), 12},
			"end to end":     {lay(jigsaw, "0", " ") + lay(labels, "", " "), 10},
			"in a sheet":     {lay(jigsaw, "0", ",") + "\n" + lay(labels, "", ","), 11},
			"first":          {lay(labels, "", "") + "\n" + lay(jigsaw, ".", ""), 1},
		} {
			add("map from "+name+" "+form, c.text, fmt.Sprintf("note f:%d: read the grid of labels", c.line), both)
		}
	}
	add("jigsaw among others", other+"\n"+jigsaw+"\n"+regions+"\n"+saved, other, "note f:3: read the grid", both, saved)
	const five, fiveMap = "1...................5....", "1112211222333334445544555"
	add("jigsaw of a prime size", lay(five, ".", "")+"\n"+lay(fiveMap, "", ""), "note f:7: read the grid", five+" "+fiveMap)
	add("small jigsaw", four+" 1112122233343444", "note f:1: read the grid", four+" 1112122233343444")
	add("small jigsaw on two lines", four+"\nAAABABBBCCCDCDDD", "note f:2: read the grid", four+" 1112122233343444")
	add("mistyped map", jigsaw+"\n2"+regions[1:], "note f:2: read the grid", "error f:1: region 1 has 8 cells")
	add("map of a bad puzzle", "@"+jigsaw[1:]+"\n"+regions+"\n"+saved, "error f:1: row 1, column 1", "note f:2: the grid looks like", regions, saved)
	add("map alone", regions, "note f:1: the grid looks like a jigsaw's regions", regions)
	add("wrong solution is no map", saved+",21"+complete[2:], saved)
	return cases
}

func TestFormats(t *testing.T) { reader.Check(t, showLayout, formatCases()) }

func FuzzFormats(f *testing.F) { reader.Fuzz(f, sudoku.Write, formatCases()) }

// A program that writes a puzzle down a pipe may wait for the answer before it writes another.
func TestAPuzzleIsNotHeldWhileTheInputWaits(t *testing.T) {
	for _, text := range []string{saved + "\n", saved + "\r\n", lay(saved, ".", "") + "\n"} {
		rest := strings.NewReader(other)
		for p, err := range sudoku.Read(io.MultiReader(strings.NewReader(text), rest), problems.ReadOptions{}) {
			require.NoError(t, err)
			require.Equal(t, saved, p.Line())
			require.Equal(t, len(other), rest.Len())
			break
		}
	}
}

func TestEveryJigsawOfALongFileKeepsItsMap(t *testing.T) {
	all := reader.All(t, strings.Repeat(jigsaw+"\n"+regions+"\n", 5000))
	require.Len(t, all, 5000)
	require.False(t, slices.ContainsFunc(all, func(p *sudoku.Puzzle) bool { return len(p.Regions) == 0 }))
}
