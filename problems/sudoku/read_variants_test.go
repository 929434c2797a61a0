package sudoku_test

import (
	"fmt"
	"io"
	"net/url"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/problems"
	"github.com/whittle/whittle/problems/internal/readtest"
	"github.com/whittle/whittle/problems/sudoku"
	"github.com/whittle/whittle/problems/sudoku/internal/lzstring"
)

// showVariant lists all that a puzzle has beyond an empty classic grid.
func showVariant(p *sudoku.Puzzle) string {
	var words []string
	for cell, digit := range p.Givens {
		if digit != 0 {
			words = append(words, fmt.Sprint(cell, "=", digit))
		}
	}
	for _, field := range []string{fmt.Sprint(p.BoxRows), fmt.Sprint(p.Regions)} {
		if strings.Trim(field, "[]0") != "" {
			words = append(words, field)
		}
	}
	for _, c := range p.Clues {
		words = append(words, strings.ReplaceAll(fmt.Sprint(c.Rule, c.Cells, c.Values), " []", ""))
	}
	if p.Remarks.Solution != nil {
		words = append(words, "solved")
	}
	return strings.Join(append(words, p.Unread()...), " ")
}

// fpuzzles returns a 4×4 puzzle with its first cell, and more members.
func fpuzzles(first, more string) string {
	return `{"size":4,"grid":[[` + first + `,{},{},{}],[{},{},{},{}],[{},{},{},{}],[{},{},{},{}]]` + more + `}`
}

func variantCases() (cases []readtest.Case) {
	add := func(name, text string, want ...string) {
		cases = append(cases, readtest.Case{Name: name, Text: text, Want: want})
	}
	const four, rows = ".Shape~4x4", "[0 0 0 0 1 1 1 1 2 2 2 2 3 3 3 3]"
	add("iss", four+".Thermo~r1c1~R1C2.~R2C1_3~R2C2_1_2.AntiKnight.Cage~5~R4C1~R4C2", "4=3 thermometer[0 1] pencil-marks[5] [1 2] anti-knight[] cage[12 13] [5]")
	add("iss list", "# a\n.AntiKing.Windoku\n.~R1C1_1~R1C2_2\n.~R1C1_3~R1C2_4\n", "anti-king[] windoku[]", "0=1 1=2", "0=3 1=4")
	add("iss item a line", four+"\n.X~R1C1~R1C2\n.~R1C1_1\n\n.AntiKing", "note f:1: read 3 lines", "0=1 x[0 1]", "anti-king[]")
	add("iss letters", ".Shape~16x16.~RaCg_16", "159=16")
	add("iss dots", four+".GreaterThan~R2C2~R1C2~R2C1~R4C4", "greater-than[5 1] greater-than[5 4]")
	add("iss outside", four+".XSum~R2~~5.Sandwich~0~C1.LittleKiller~4~R4C3", "x-sum[7 6 5 4] [5] sandwich[0 4 8 12] [0] little-killer[14 11] [4]")
	add("iss pill", four+".PillArrow~2~R1C2~R1C1~R2C1", "arrow[0 1 4] [2]")
	add("iss whisper", four+".Whisper~R1C1~R1C2", "whisper[0 1] [5]")
	add("iss no boxes", four+".NoBoxes", rows)
	add("iss jigsaw", four+".NoBoxes.Jigsaw~0001011122232333", "[0 0 0 1 0 1 1 1 2 2 2 3 2 3 3 3]")
	add("iss jigsaw and boxes", four+".Jigsaw~0001011111111111", "extra-region[0 1 2 4]")
	add("iss two givens", four+".~R1C1_1~R1C1_2", "0=1 pencil-marks[0] [2]")
	add("iss link", "https://sigh.github.io/Interactive-Sudoku-Solver/?q="+url.QueryEscape(four+".V~R1C1~R1C2"), "v[0 1]")
	add("iss unknown rule", ".Thermo~R1C1~R1C2.GlobalMod", `error f:1: unknown rule "GlobalMod"`)
	add("iss unknown direction", ".Diagonal~2", "error f:1: Diagonal~2: its first argument is not known")
	add("iss digits from 0", ".Shape~9x9~0-8", `error f:1: the shape "9x9~0-8" is not`)
	add("iss off the grid", four+".Arrow~R1C1~R5C1", `error f:1: Arrow~R1C1~R5C1: "R5C1" is neither`)
	add("iss coefficients", ".Sum~0_=_1_-1~R1C1~R2C5", "error f:1: Sum~0_=_1_-1")
	add("iss stretches with no boxes", four+".NoBoxes.RegionSumLine~R1C1~R2C1", "error f:1: the region sum line at r1c1: it needs boxes")

	const thermo, dot = "thermometer[0 1 2]", "white-dot[6 10] [1]"
	for name, text := range map[string]string{
		"between items":     four + ".Thermo~R1C1~R1C2~R1C3\n.WhiteDot~R2C3~R3C3",
		"the shape last":    ".Thermo~R1C1~R1C2~R1C3\r\n  .WhiteDot~R2C3~R3C3" + four,
		"before a tilde":    four + ".Thermo~R1C1~R1C2\n~R1C3.WhiteDot~R2C3~R3C3",
		"in the last cell":  four + ".Thermo~R1C1~R1C2~R1C3.WhiteDot~R2C3~R3\nC3",
		"in a name":         four + ".Thermo~R1C1~R1C2~R1C3.White\nDot~R2C3~R3C3",
		"and indented, too": four + ".Thermo~R1C1~\n\tR1C2~R1C3.WhiteDot~R2C3~R3C3",
	} {
		add("iss wrapped "+name, text, "note f:1: read 2 lines", thermo+" "+dot)
	}
	add("iss wrapped in a last name", four+".Anti\nKing", "note f:1: read 2 lines", "anti-king[]")
	add("iss wrapped or not", ".Thermo~R1C1~R1C2.X~R5C5~R5C6\n.V~R9C1~R9C2", "error f:1: these lines may be one puzzle")
	add("iss list with a wrapped line", four+".AntiKing\n"+four+".Thermo~R1C1~R1C2\n~R1C3", "anti-king[]", "error f:2: these lines may be one puzzle")
	for _, title := range []string{"B", "v2.Final"} {
		add("iss under the title "+title, ".AntiKing.~R1C1_1\n"+title+"\n.Windoku.~R2C2_1", "0=1 anti-king[]", "10=1 windoku[]")
	}
	add("iss under a number", ".AntiKing.~R1C1_1\n2.\n.Windoku.~R2C2_1", "0=1 anti-king[]", `note f:2: skipped "2."`, "10=1 windoku[]")
	add("iss list of two sizes", four+".AntiKing\n.V~R9C1~R9C2", "anti-king[]", "v[72 73]")
	add("iss wrapped with unknown rules", ".Snake~R1C1.AntiKing\n.Ladder~R1C1\n.V~R9C1~R9C2", "error f:1: these lines may be one puzzle")
	add("iss above a title", four+".AntiKing\nMonday\n"+four+".Windoku", "anti-king[]", "windoku[]")
	add("iss spaces", ".AntiKing "+four+"\t.Thermo ~ R1C1 ~ R1C2 ~ R1C3", "anti-king[] "+thermo)
	add("iss hard spaces", ". AntiKing\u00a0.Windoku", "anti-king[] windoku[]")
	add("iss link with spaces", "https://sigh.github.io/Interactive-Sudoku-Solver/?q="+url.QueryEscape(" .AntiKing\n.Windoku"), "anti-king[] windoku[]")
	add("iss disjoint sets go by boxes", four+".NoBoxes.DisjointSets",
		rows+" extra-region[0 2 8 10] extra-region[1 3 9 11] extra-region[4 6 12 14] extra-region[5 7 13 15]")

	arrow := fpuzzles(`{"value":3,"given":true}`, `,"title":"t","arrow":[{"cells":["R1C1"],"lines":[["R1C1","R2C2"],["R1C1","R1C2","R1C3"]]}]`)
	const arrows = "0=3 arrow[0 5] [1] arrow[0 1 2] [1]"
	packed := lzstring.Pack(arrow)
	add("fpuzzles", arrow, arrows)
	add("fpuzzles in a list", "[\n"+arrow+"]", arrows)
	for _, link := range []string{
		"https://www.f-puzzles.com/?load=" + packed, "f-puzzles.com/?load=" + strings.ReplaceAll(packed, "+", " "), packed,
		"https://sudokupad.app/fpuzzles" + url.QueryEscape(packed) + "?setting-nogrid=1", `Monday,"https://sudokupad.app/fpuz` + packed + `"`,
		"https://app.crackingthecryptic.com/sudoku/?puzzleid=fpuzzles" + packed, "[Monday](https://f-puzzles.com/?load=" + packed + ")",
	} {
		add(link[:20], link, arrows)
	}
	add("two links", `["https://f-puzzles.com/?load=`+packed+`", "https://sudokupad.app/fpuz`+packed+`"]`, arrows, arrows)
	add("link cut short", "https://f-puzzles.com/?load="+packed[:60], "error f:1: the link is cut short")
	add("short links", "https://sudokupad.app/abc123\nhttps://f-puzzles.com/?id=abc123", "error f:1: a short link needs the network", "error f:2: a short link")
	add("link as a heading", "https://sudokupad.app/abc123\n1...\n....\n....\n....", "0=1")
	add("drawn link", "https://sudokupad.app/scl"+packed, "error f:1: this link is in SudokuPad's own format")
	add("fpuzzles outside", fpuzzles("{}", `,"skyscraper":[{"cell":"R5C2","value":2}],"littlekillersum":[{"cell":"R0C0","direction":"DR","value":"9"}]`),
		"skyscraper[13 9 5 1] [2] little-killer[0 5 10 15] [9]")
	add("fpuzzles non-consecutive", fpuzzles("{}", `,"nonconsecutive":true,"antiking":false`), "non-consecutive[]")
	add("fpuzzles but for dots", fpuzzles("{}", `,"nonconsecutive":true,"ratio":[{"cells":["R1C1","R1C2"]}]`), "black-dot[0 1] [2] negative-white-dot[]")
	add("fpuzzles cell in no region", fpuzzles(`{"region":null}`, ""), "error f:1: region 1 has 3 cells, not 4")
	add("fpuzzles decoration", fpuzzles(`{"value":2,"c":"#FF0000"}`, `,"text":[{"cells":["R1C1"],"value":"!"}],"sandwichsum":[{"cell":"R0C1"}]`),
		`note f:1: not taken as rules: digits that are not marked "given"`, "note f:1: not read", "1 blank sandwichsum clue 1 drawn label")
	add("fpuzzles drawing of a lost rule", fpuzzles("{}", `,"line":[{"lines":[["R1C1","R1C2"]],"fromConstraint":"Snake"}]`), `error f:1: unknown rule "Snake"`)
	const line = `{"lines":[["R1C1","R1C2"]]`
	for _, more := range []string{
		`"thermometer":[` + line + `}],"line":[` + line + `,"fromConstraint":"Renban"}]`,
		`"renban":[{"lines":[["R1C1","R2C1","R1C2"]]}],"line":[` + line + `,"fromConstraint":"Renban"}]`,
		`"thermometer":[` + line + `}],"line":[` + line + `,"isNewConstraint":true}]`,
		`"text":[{"cells":["R0C1"],"value":"5","fromConstraint":"X Sum"}]`,
	} {
		add("fpuzzles drawing without its clue", fpuzzles("{}", ","+more), "error f:1: the drawing at R")
	}
	for _, more := range []string{
		`"ruleset":"Normal rules apply, but corners are odd."`, `"ruleset":"Sudoku rules"`, `"ruleset":"⚪ = ➕"`, `"Ruleset":["Corners are odd."]`,
		`"metadata":{"rules":"Corners are odd."}`, `"metaData":{"Rules":["Corners","are odd"]}`, `"meta":{"ruleset":"r1c1 is odd"}`,
		`"cage":[{"value":"rules: Corners are odd."}]`, `"description":"Corners are odd."`, `"corners":"are uneven"`,
		`"rules":"Corners are odd."`, `"metadata":{"en":{"rules":"Corners are odd."}}`, `"clues":[{"snake":["R1C1"]}]`,
		`"ruleset":"Digits rise along a grey thermometer from its bulb."`,
	} {
		add("fpuzzles words "+more, fpuzzles("{}", ","+more), "note f:1: not read", "the rules in words")
	}
	for _, more := range []string{
		`"ruleset":"Normal Sudoku rules apply."`, `"ruleset":"- standard 4x4 sudoku rules\n"`, `"ruleset":""`, `"metadata":{"title":"t","v":2,"msgcorrect":"Yes!"}`,
		`"fogofwar":["R1C1"]`, `"negative":["foglight"]`, `"cage":[{"cells":["R1C1"],"value":"FOW"}]`, `"killercage":[{"cells":["R1C1","R3C3"],"value":"FOGLIGHT"}]`,
		`"cage":[{"cells":["R1C1"],"value":"title: t"}]`, `"solution":[0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0]`,
	} {
		add("fpuzzles no rule in "+more, fpuzzles(`{"c":"#FF0000","cArray":["#FF0000"]}`, ","+more), "")
	}
	for _, more := range []string{
		`"solution":"1234341221434321"`, `"solution":[[1,2,3,4],[3,4,1,2],[2,1,4,3],[4,3,2,1]]`,
		`"metadata":{"solution":"1234341221434321"}`, `"cage":[{"value":"solution: 1234341221434321"}]`,
	} {
		add("fpuzzles "+more, fpuzzles("{}", ","+more), "solved")
		add("fpuzzles against a given "+more, fpuzzles(`{"value":2,"given":true}`, ","+more), "note f:1: the file's solution has 1 at row 1, column 1", "0=2 solved")
		add("fpuzzles against a clue "+more, fpuzzles("{}", `,"antiking":true,`+more), "note f:1: the file's solution breaks the anti-king rule", "anti-king[] solved")
	}
	add("a solution against a box", fpuzzles("{}", `,"solution":"1234234134124123"`), "note f:1: the file's solution breaks box 1", "solved")
	add("fpuzzles whispers by name", fpuzzles("{}", `,"germanwhispers":[`+line+`}],"dutchwhispers":[`+line+`}],"line":[`+line+`,"fromConstraint":"Dutch Whispers"}]`),
		"whisper[0 1] [2] whisper[0 1] [1]")
	add("fpuzzles lockout", fpuzzles("{}", `,"lockout":[`+line+`}],"rectangle":[{"cells":["R1C2"],"isLLConstraint":true}]`), "lockout-line[0 1] [2]")
	add("fpuzzles cage that differs", fpuzzles("{}", `,"killercage":[{"cells":["R1C1","R2C3"],"unique":true}]`), "cage[0 6] [0]")
	add("fpuzzles no rows or columns", fpuzzles("{}", `,"metadata":{"norowcol":true}`), `error f:1: unknown rule "norowcol"`)
	add("fpuzzles unknown rule", fpuzzles("{}", `,"chinesewhispers":[{"lines":[["R1C1","R1C2"]]}]`), `error f:1: unknown rule "chinesewhispers"`)
	add("fpuzzles unknown negative", fpuzzles("{}", `,"negative":["odd"]`), `error f:1: unknown rule "negative odd"`)
	add("fpuzzles cage of no number", fpuzzles("{}", `,"killercage":[{"cells":["R1C1"],"value":"<3"}]`), `error f:1: killercage 1: its value "<3" is not a number`)
	add("fpuzzles cage that repeats", fpuzzles("{}", `,"killercage":[{"cells":["R1C1","R2C3"],"unique":false}]`), `error f:1: killercage 1: its field "unique" is not known`)
	add("fpuzzles arrow with a value", fpuzzles("{}", `,"arrow":[{"cells":["R1C1"],"lines":[["R1C1","R2C2"]],"value":"x2"}]`), "error f:1: arrow 1: it takes no value")
	add("fpuzzles other fields", fpuzzles("{}", `,"odd":[{"cell":"R1C1","baseC":"#FF0000","id":"a"}]`), "odd[0]")
	for _, field := range []string{`"difference":3`, `"type":"dutch"`} {
		add("fpuzzles whisper with "+field, fpuzzles("{}", `,"whispers":[`+line+","+field+"}]"), "note f:1: not read", "whisper[0 1] [2] the rules in words")
	}
	add("fpuzzles odd switch among remarks", fpuzzles("{}", `,"metadata":{"antiknight":1}`), "error f:1: antiknight must be true or false")
	add("fpuzzles rule among remarks", fpuzzles("{}", `,"metadata":{"antiknight":true}`), "anti-knight[]")

	const own = `{"grid":"................",`
	add("clues", own+`"rules":["Non consecutive",{"rule":"X_sum","cells":["r1c4",[2,4]],"value":6},{"rule":"cage","cells":["r1c1"]}]}`,
		"non-consecutive[] x-sum[3 7 11 15] [6] cage[0] [0]")
	add("a clue's unknown key", own+`"rules":[{"rule":"whisper","cells":["r1c1"],"gap":3}]}`, "error f:1: a clue must have only the keys")
	for _, member := range []string{`"snakes":[[[1,1],[1,2]]]`, `"antiknight":true`, `"variant":"toroidal"`, `"lines":"r1c1-r1c4"`, `"clues":[{"rule":"v"}]`} {
		add(member, own+member+"}", "error f:1: unknown key")
	}
	for _, member := range []string{`"antiKnight":true`, `"variant":"windoku"`, `"rules":["diagonal"]`, `"rules":[{"rule":"odd","cells":["r1c1"]}]`} {
		add("wrapper with "+member, "{"+member+`,"puzzle":`+own+`"id":1}}`, "error f:1: the key")
		add("remarks with "+member, own+`"meta":{`+member+"}}", "error f:1: the key")
	}
	for _, member := range []string{`"ruleset":"r1c1 is odd"`, `"metadata":{"rules":"Corners are odd."}`, `"instructions":"Corners are odd."`, `"rules":["Corners are odd."]`} {
		add("words in "+member, own+member+"}", "note f:1: not read", "the rules in words")
		add("decoration in "+member, own+member+`,"decoration":true}`, "")
	}
	for _, member := range []string{`"type":"killer"`, `"variant":"Jigsaw"`, `"kind":"X-Sudoku"`, `"hyper":"yes"`} {
		add("a rule named in "+member, own+member+"}", "note f:1: skipped", "note f:1: not read", "the rules in words")
	}
	add("a rule named in a comment", own+`"comment":"Anti-knight rules apply."}`, "note f:1: not read", "the rules in words")
	add("a rule that is there", own+`"comment":"A killer","source":"thermo.txt","cages":[{"cells":["r1c1"]}]}`, "cage[0] [0]")
	add("no rule", own+`"rules":"Classic"}`, "")
	add("an unknown rule among names", own+`"rules":"diagonal, windoku, snake"}`, `error f:1: unknown rule "snake"`)
	add("wrapper with words", `{"rules":"Corners are odd.","puzzle":`+own+`"id":1}}`, "error f:1: the key")
	add("wrapper with no rule", `{"success":true,"diagonal":false,"variant":"classic","data":`+own+`"meta":{"symmetry":"diagonal"}}}`, "")
	add("remarks that look like rules", own+`"isUnique":true,"is_minimal":true,"symmetry":"diagonal","created_at":{"seconds":1}}`, "")
	add("a flag for a rule", own+`"isDiagonal":true}`, `error f:1: unknown key "isdiagonal"`)
	add("remarks", own+`"tags":["easy"],"clues":0,"made":"today"}`, `note f:1: skipped the unknown key "made"`, "")
	return cases
}

func TestReadVariants(t *testing.T) {
	huge := "https://f-puzzles.com/?load=" + lzstring.Pack("{"+strings.Repeat(" ", 4<<20))
	reader.Check(t, showVariant, append(variantCases(), readtest.Case{Name: "huge link", Text: huge, Want: []string{"error f:1: the link unpacks to more than the limit"}}))
}

func FuzzReadVariants(f *testing.F) { reader.Fuzz(f, sudoku.Write, variantCases()) }

// A program that writes a line down a pipe may wait for the answer before it writes another.
func TestNotationIsNotHeldWhileTheInputWaits(t *testing.T) {
	rest := strings.NewReader(".AntiKing.Windoku\n")
	for p, err := range sudoku.Read(io.MultiReader(strings.NewReader(".V~R1C1~R1C2.~R2C1_1\n"), rest), problems.ReadOptions{}) {
		require.NoError(t, err)
		require.Equal(t, "9=1 v[0 1]", showVariant(p))
		require.Equal(t, rest.Size(), int64(rest.Len()))
		break
	}
}

func TestTheEndOfABufferIsNoPause(t *testing.T) {
	const first, second = ".Shape~4x4.AntiKing\n", ".V~R1C1~R1C2\n"
	for _, end := range []int{4 << 10, 8 << 10, 64 << 10} {
		for _, above := range []string{"\n", "# a title\n"} {
			gap := end - len(first)
			text := strings.Repeat("\n", gap%len(above)) + strings.Repeat(above, gap/len(above)) + first + second
			require.Equal(t, "anti-king[] v[0 1]", showVariant(reader.One(t, text)))
		}
	}
}

func TestPublishedNeighboursAreAList(t *testing.T) {
	lines := strings.Fields(readtest.Data(t, "sudoku/variants/usual.iss"))
	for i := 1; i < len(lines); i++ {
		require.Len(t, reader.All(t, lines[i-1]+"\n"+lines[i]), 2, "line %d", i)
	}
}

func TestARuleBelowAPuzzleIsNoPuzzle(t *testing.T) {
	var text strings.Builder
	for cell, digit := range saved {
		if digit != '.' {
			fmt.Fprintf(&text, ".~R%dC%d_%c", cell/9+1, cell%9+1, digit)
		}
	}
	reader.Check(t, showVariant, []readtest.Case{{Name: "anti-knight", Text: text.String() + "\n.AntiKnight", Want: []string{"error f:1: these lines may be one puzzle"}}})
}

func TestANameAddsNoRule(t *testing.T) {
	variant := blank(4)
	variant.Clues = []sudoku.Clue{{Rule: "odd", Cells: []int{0}}}
	for _, name := range []string{"Diagonal 3", "Black Kropki X", "Knight Moves", "windoku.txt:1"} {
		for _, p := range []*sudoku.Puzzle{blank(4), variant} {
			var text strings.Builder
			p.Name = name
			require.NoError(t, sudoku.Write(&text, p))
			require.Equal(t, []*sudoku.Puzzle{p, p}, reader.All(t, text.String()+text.String()))
		}
	}
	// As the release wrote them.
	require.Equal(t, "odd[0]", showVariant(reader.One(t, "# Diagonal 3\n"+`{"grid":"................","rules":[{"rule":"odd","cells":[[1,1]]}]}`)))
	require.Equal(t, "0=1", showVariant(reader.One(t, "# my killer.txt:12\n1...\n....\n....\n....")))
	require.Equal(t, "odd[0] diagonal[]", showVariant(reader.One(t, "# rules: diagonal\n"+variant.Line())))
}
