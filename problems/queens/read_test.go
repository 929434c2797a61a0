package queens_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/problems/internal/readtest"
	"github.com/whittle/whittle/problems/queens"
)

var reader = readtest.Reader[queens.Board](queens.Read)

// show names regions in order of appearance, so that the labels do not matter.
func show(b *queens.Board) string {
	var text []byte
	letters := map[int]byte{}
	for _, region := range b.Regions {
		if letters[region] == 0 {
			letters[region] = byte('A' + len(letters))
		}
		text = append(text, letters[region])
	}
	for _, mark := range b.Marks {
		text = append(text, ".Qx"[mark])
	}
	return string(text) + strings.Repeat("*", b.Stars)
}

func readCases() []readtest.Case {
	const (
		rows  = "AABBB\nACCBB\nACDDB\nEEDDB\nEEEEE\n"
		board = "AABBBACCBBACDDBEEDDBEEEEE"
		game  = "Qx...\nxx...\n.....\n.....\n.....\n"
		marks = "Qx...xx.................."
	)
	relabel := func(gap string, labels ...string) string {
		var pairs []string
		for i, label := range labels {
			pairs = append(pairs, string(rune('A'+i)), label+gap)
		}
		return strings.ReplaceAll(strings.NewReplacer(pairs...).Replace(rows), gap+"\n", "\n")
	}
	var cases []readtest.Case
	add := func(name, text string, want ...string) {
		cases = append(cases, readtest.Case{Name: name, Text: text, Want: want})
	}
	for name, text := range map[string]string{
		"rows":         rows,
		"case matters": relabel("", "a", "A", "b", "B", "c"),
		"digits":       relabel("", "0", "1", "2", "3", "4"),
		"numbers":      relabel(" ", "8", "9", "10", "11", "12"),
		"commas":       relabel(", ", "1", "2", "3", "4", "5"),
		"tabs":         relabel("\t", "a", "b", "c", "d", "e"),
		"bars":         "+-+-+\n" + relabel("|", "a", "b", "c", "d", "e") + "+-+-+\n",
		"colour names": relabel(",", "red", "blue", "green", "pink", "grey"),
		"two words":    relabel(",", "Light Grey", "Dark Grey", "Soft Blue", "Lavender", "Peach Orange"),
		"quoted words": relabel(",", `"rgb(1, 2, 3)"`, `"rgb(1, 2, 4)"`, `"Soft Blue"`, "red", "tan"),
		"colour codes": strings.Replace(relabel(",", "#BBA3E2", "#FFC992", "#96BEFF", "#B3DFA0", "#DFDFDF"), "BBA3E2", "bba3e2", 1),
		"spaced codes": "# Monday\n" + relabel(" ", "#f00", "#0f0", "#00f", "#fff", "#000"),
		"barred codes": relabel("|", "#f00", "#0f0", "#00f", "#fff", "#000"),
		"YAML":         "- [" + strings.ReplaceAll(strings.TrimSpace(relabel(", ", "0", "1", "2", "3", "4")), "\n", "]\n- [") + "]",
		"under a key":  "regions: [[" + strings.ReplaceAll(strings.TrimSpace(relabel(",", "0", "1", "2", "3", "4")), "\n", "],[") + "]]",
		"flags":        relabel("", "🇩🇪", "🇩🇰", "🇪🇸", "🇸🇪", "🇫🇷"),
		"TypeScript": "import {\n  red,\n} from './colors';\n\nconst level = {\n  size: 5,\n  colorRegions: [\n'" +
			strings.ReplaceAll(strings.TrimSpace(rows), "\n", "',\n'") + "',\n],\n  regionColors: { A: red, 1: red },\n};\n\nexport default level;\n",
		"rows in objects": `{"gridSize":5,"colorGrid":[{"colors":[` + strings.ReplaceAll(strings.TrimSpace(relabel(",", "0", "1", "2", "3", "4")), "\n", `]},{"colors":[`) + `]}]}`,
		"emoji":           relabel("", "🟥", "⬜\ufe0f", "🟦", "❤\ufe0f\u200d🔥", "👍🏽"),
		"accents":         relabel("", "e", "e\u0301", "è", "ê", "ë"),
		"slashes":         strings.Join(strings.Fields(rows), "/"),
		"bars on line":    strings.Join(strings.Fields(rows), "|"),
		"spaced line":     strings.Join(strings.Fields(rows), " "),
		"double spaced":   strings.ReplaceAll(rows, "\n", "\r\n\r\n"),
		"dated":           "2024-05-06\n" + rows,
		"empty row":       relabel(",", "1", "2", "3", "4", "5") + ",,,,\n",
		"margin":          ",,,,,,\n," + strings.ReplaceAll(relabel(",", "1", "2", "3", "4", "5"), "\n", ",\n,") + ",,,,,\n",
		"JSON rows":       `["` + strings.Join(strings.Fields(rows), `","`) + `"]`,
		"JSON matrix":     `{"size":5,"regions":[[` + strings.ReplaceAll(strings.TrimSpace(relabel(",", "1", "2", "3", "4", "5")), "\n", "],[") + `]]}`,
	} {
		add(name, text, board)
	}
	for name, labels := range map[string][]string{
		"codes":                  {"#BBA3E2", "#FFC992", "#96BEFF", "#B3DFA0", "#DFDFDF"},
		"words as long as a row": {"brown", "black", "white", "cream", "green"},
		"names":                  {"Light Grey", "Dark Grey", "Soft Blue", "Lavender", "Peach Orange"},
	} {
		for _, quote := range []string{`"`, `'`} {
			quoted := make([]string, len(labels))
			for i, label := range labels {
				quoted[i] = quote + label + quote
			}
			lines := strings.Split(strings.TrimSpace(relabel(", ", quoted...)), "\n")
			lists := "[" + strings.Join(lines, "],\n[") + "]"
			for form, text := range map[string]string{
				"one line":      "[" + strings.ReplaceAll(lists, "\n", " ") + "]",
				"source":        "const board: string[][] = [ // mine\n" + lists + ",\n];",
				"a cell a line": "board = [\n" + strings.NewReplacer(", ", ",\n", "[", "[\n").Replace(lists) + "\n]",
				"rows alone":    lists,
				"under a key":   `{"regions": [` + lists + "]}",
				"in a list":     "[[" + lists + "]]",
				"flat":          "[" + strings.Join(lines, ", ") + "]",
				"no brackets":   strings.Join(lines, "\n"),
				"NumPy":         "np.array([" + lists + "])",
			} {
				add("matrix of "+name+", "+form+quote, text, board)
			}
		}
	}
	add("one colour on top", "green,green,green,green,green\n"+strings.Repeat("a,a,b,c,d\n", 4), "AAAAA"+strings.Repeat("BBCDE", 4))
	add("columns as regions", `["ABCD","ABCD","ABCD","ABCD"]`, "ABCDABCDABCDABCD")
	oneLine := strings.Join(strings.Fields(rows), "/")
	for _, text := range []string{oneLine + " hard", oneLine + " (from Ann, 2024)", "Monday: " + oneLine, board + " hard"} {
		add("remark: "+text, text, board)
	}
	add("coordinates", "  a b c d\n4 A A B B\n3 A A B B\n2 C C D D\n1 C C D D", "note f:1: skipped the coordinates", "AABBAABBCCDDCCDD")
	add("stars below", rows+"stars: 2\n\n"+rows, board+"**", board)
	add("stars in a generated title", "# hard 1 --stars 2\n"+rows+"\n# Next\n"+rows, board+"**", board)
	add("stars beside a board", oneLine+" # rules: two stars", board+"**")
	add("stars for a file", "Stars = 2\n\n# One\n"+rows+"# Two\n"+rows, board+"**", board+"**")
	add("stars that differ", "5 5 2\n"+rows+"stars: 3", `error f:7: "stars: 3" does not fit a board with 2 stars`)
	add("stars of a review", "# Ann gave it 3 stars\n"+rows, board)
	add("size on top", "5\n5\n"+rows, "note f:1: skipped 2 lines", board)
	add("titles", "Queens #12\n"+rows+"Monday's board, hard\n"+rows, "note f:1: skipped", board, "note f:7: skipped", board)
	add("title as wide as the board", "Level\n"+rows, "note f:1: skipped", board)
	add("title in capitals", "QUEENS\n"+rows, `note f:1: skipped "QUEENS"`, board)
	add("title in a sheet", "Boards of the week,,,,\n"+relabel(",", "1", "2", "3", "4", "5"), "note f:1: skipped", board)
	add("unbroken lines", board+"\n"+board, board, board)
	add("end to end", rows+rows+"AAAA\nBBBB\nCCCC\nDDDD\n", board, board, "AAAABBBBCCCCDDDD")
	add("one cell", "A", "A")
	add("one cell and its game", rows+"\n# Tiny\nA\n\nQ\n", board, "AQ")
	add("stray letter", "See you at the station.\n\nA\n", "note f:1: skipped", `note f:3: skipped "A"`, "error f:1: no Queens board found")
	add("a size alone", "8", `note f:1: skipped "8"`, "error f:1: no Queens board found")
	add("a letter alone", "J", `note f:1: skipped "J"`, "error f:1: no Queens board found")
	add("letter below a board", rows+"\nJ\n", board, `note f:7: skipped "J"`)
	add("stars on top", "5 5 2\n"+rows+"\n"+rows+"5,5,1\n\n"+rows, board+"**", board, board+"*")
	const link = "https://puzz.link/p?starbattle/4/4/2/"
	add("puzz.link", link+"000vvo", "AAAABBBBCCCCDDDD**")
	add("puzz.link with upright walls", link+"94g1s0", "AABBAABBCCDDCCDD**")
	add("puzz.link, cut", link+"000vv", "error f:1: the link is damaged")
	add("puzz.link with few walls", link+"000000", "error f:1: a board of size 4 needs 4 regions, but the link's walls make 1")
	add("game", rows+"\n"+game+"\n"+rows, board+marks, board)
	add("game with no gap", rows+strings.ToLower(game), board+marks)
	add("game from a spreadsheet", rows+"\nQ,X,,,\nX,X,,,\n,,,,\n,,,,\n,,,,\n", board+marks)
	add("JSON game", `{"regions":"`+board+`","stars":2,"marks":"`+marks+`"}`, board+marks+"**")
	add("list of boards", `[["AAAA","BBBB","CCCC","DDDD"],"AAAA/BBBB/CCCC/DDDA"]`, "AAAABBBBCCCCDDDD", "AAAABBBBCCCCDDDA")

	add("empty", "\n\n", "error f:1: no Queens board found")
	add("open bracket", "[\r\n", "error f:1: no Queens board found")
	add("short row", "AABBB\nACCB\nACDDB\nEEDDB\nEEEEE\n\n"+rows, "error f:2: row 2 has 4 cells, not 5", board)
	add("short row on a line", "AAAA/BBB/CCCC/DDDD", "error f:1: row 2 has 3 cells, not 4")
	add("extra row", rows+"EEEEE\n", "error f:1: the grid is not square: it has 6 rows of 5 cells")
	add("too few regions", "AAAA\nBBBB\nCCCC\nCCCC", `error f:1: a board of size 4 needs 4 regions, but this has 3: "A B C"`)
	add("too many regions", "AAAA\nBBBB\nCCCC\nDDDd", `error f:4: a board of size 4 needs 4 regions, but this has 5: "A B C D d"; "d" stands only at row 4, column 4`)
	add("empty cell", "A,A,A,A\nB,,B,B\nC,C,C,C\nD,D,D,D", "error f:2: row 2, column 2 has no label")
	add("too large", strings.Repeat(strings.Repeat("A", 101)+"\n", 101), "error f:1: a row of 101 cells is past the size limit of 100")
	add("game alone", game, "error f:1: a game of size 5 must follow a board")
	add("bad game", rows+"\n"+strings.Replace(game, "Q", "K", 1)+"\n"+rows, `error f:7: row 1, column 1 of the game holds "K"`, board)
	add("game of a bad board", rows[1:]+"\n"+game, "error f:1: row 1 has 4 cells", "note f:7: skipped the game")
	add("wrong size", `{"size":6,"regions":"`+board+`"}`, "error f:1: the size is given as 6")
	for _, value := range []string{"5", "1122", "1.25", "true"} {
		add("a grid of "+value, `{"grid": `+value+`}`, `error f:1: "regions" must be a list of rows or a string, not `+value)
	}
	add("negative stars", `{"stars":-1,"regions":"`+board+`"}`, "error f:1: -1 stars are outside the limits")
	return cases
}

func TestRead(t *testing.T) { reader.Check(t, show, readCases()) }

func FuzzRead(f *testing.F) { reader.Fuzz(f, queens.Write, readCases()) }

func TestLabelsAndNamesAreKept(t *testing.T) {
	b := reader.One(t, "# Monday\n10 10 2 2\n10 b 2 2\nB b b 2\nB B B B\n")
	require.Equal(t, "Monday", b.Name)
	require.Equal(t, []string{"2", "B", "b", "10"}, b.Labels)
	require.Equal(t, "region 10", b.Units()[11].Name)
}

// stripes returns the board whose regions are its rows.
func stripes(size int) *queens.Board {
	b := &queens.Board{Name: fmt.Sprint("stripes ", size), Size: size}
	for cell := range size * size {
		b.Regions = append(b.Regions, cell/size)
	}
	return b
}

func TestBoardsReadBack(t *testing.T) {
	for _, size := range []int{1, 2, 3, 4, 11, 27, 52, 53, queens.MaxSize} {
		b := stripes(size)
		require.Equal(t, b.Regions, reader.One(t, b.Line()).Regions)
		b.Marks = make([]queens.Mark, size*size)
		b.Marks[0], b.Marks[size-1] = queens.Cross, queens.Queen
		var text strings.Builder
		require.NoError(t, queens.Write(&text, b))
		back := reader.One(t, text.String())
		back.Labels = nil
		require.Equal(t, b, back)

		b.Stars = 2
		text.Reset()
		require.NoError(t, queens.Write(&text, b))
		require.Equal(t, 2, reader.One(t, text.String()).Stars)
		data, err := json.Marshal(b)
		require.NoError(t, err)
		require.NoError(t, json.Unmarshal(data, back))
		back.Labels = nil
		require.Equal(t, b, back)
	}
}
