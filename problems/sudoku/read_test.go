package sudoku_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/whittle/whittle/problems"
	"github.com/whittle/whittle/problems/internal/readtest"
	"github.com/whittle/whittle/problems/sudoku"
)

var reader = readtest.Reader[sudoku.Puzzle](sudoku.Read)

const (
	// nine has an empty first row, an empty fifth row and an empty last column.
	nine     = ".........4.6.8.12..8.1.3.5.2.4.6.8..........." + "8..2.4.6..4.6.8.1.6.8..2.4...2.4.6.."
	other    = "1.3.5.7.9.5.7.9.2.7.9.2.4.6.3.5.7.9.5.7.9.2.4.9.2.4.6.3.5.7.9.2.7.9.2.4.9.2.4.6.8"
	complete = "123456789456789123789123456234567891567891234891234567345678912678912345912345678"
	four     = "1..4.4.....1.2.3"
)

// lay writes a one-line puzzle as rows, with blank for "." and gap between cells.
func lay(line, blank, gap string) string {
	size := 4
	for size*size < len(line) {
		size++
	}
	var text string
	for row := range slices.Chunk(strings.Split(line, ""), size) {
		text += strings.ReplaceAll(strings.Join(row, gap), ".", blank) + "\n"
	}
	return text
}

// framed puts bar between the boxes of nine and rule between its bands.
func framed(blank, bar, rule string) string {
	text := rule + "\n"
	for i, row := range strings.Fields(lay(nine, blank, "")) {
		cells := strings.Split(row, "")
		for box := range slices.Chunk(cells, 3) {
			text += bar + " " + strings.Join(box, " ") + " "
		}
		text += bar + "\n"
		if i%3 == 2 {
			text += rule + "\n"
		}
	}
	return text
}

func eachLine(text, format string) string {
	var out string
	for line := range strings.Lines(text) {
		out += fmt.Sprintf(format, strings.TrimSuffix(line, "\n")) + "\n"
	}
	return out
}

func matrix(line string) string {
	return "[\n" + strings.TrimSuffix(eachLine(lay(line, "0", ", "), "  [%s],"), ",\n") + "\n]"
}

func editLine(text string, number int, replacement string) string {
	lines := strings.SplitAfter(text, "\n")
	lines[number-1] = replacement
	return strings.Join(lines, "")
}

// large returns a puzzle whose digits are the given symbols, and the line it should read as.
func large(box int, symbols, blank string) (text, want string) {
	size := box * box
	var cells []string
	for cell := range size * size {
		digit := (cell/size*box + cell/size/box + cell%size) % size
		if cell%3 == 0 {
			text, cells = text+blank, append(cells, ".")
		} else {
			text, cells = text+symbols[digit:digit+1], append(cells, strconv.Itoa(digit+1))
		}
	}
	return text, strings.Join(cells, " ")
}

func readCases() []readtest.Case {
	rows := lay(nine, ".", "")
	zeros := strings.ReplaceAll(nine, ".", "0")
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(rows)
	hex, sixteen := large(4, "0123456789ABCDEF", ".")
	toG, _ := large(4, "123456789ABCDEFG", "0")
	letters, _ := large(4, "abcdefghijklmnop", ".")
	toY, twentyFive := large(5, "ABCDEFGHIJKLMNOPQRSTUVWXY", "-")
	var numbers, numberTable string
	for row := range slices.Chunk(strings.Fields(sixteen), 16) {
		numbers += strings.Join(row, "  ") + "\n"
		numberTable += strings.ReplaceAll(strings.Join(row, ","), ".", "") + "\n"
	}
	var numbered string
	for i, row := range slices.Collect(strings.Lines(lay(nine, ".", " "))) {
		numbered += string(rune('A'+i)) + " | " + row
	}
	const empty4 = `"grid":[[0,0,0,0],[0,0,0,0],[0,0,0,0],[0,0,0,0]]`

	var cases []readtest.Case
	add := func(name, text string, want ...string) {
		cases = append(cases, readtest.Case{Name: name, Text: text, Want: want})
	}
	for name, text := range map[string]string{
		"line":                  nine,
		"line of zeros":         zeros,
		"line of dashes":        strings.ReplaceAll(nine, ".", "-"),
		"line with a note":      nine + " rated 7.2 by Ann, 2024",
		"line after an id":      "0000183b305c " + zeros + "  1.2",
		"line with commas":      strings.Join(strings.Split(zeros, ""), ","),
		"line of rows":          strings.Join(strings.Fields(rows), "/"),
		"word processor":        strings.ReplaceAll(nine, "...", "…"),
		"rows":                  rows,
		"CR":                    strings.ReplaceAll(rows, "\n", "\r"),
		"CR LF and BOM":         "\ufeff" + strings.ReplaceAll(rows, "\n", "\r\n"),
		"UTF-16":                utf16,
		"double spaced":         strings.ReplaceAll(rows, "\n", "\n\n"),
		"comment inside":        editLine(rows, 5, "# half way\n.........\n"),
		"notes after rows":      eachLine(rows, "%s  checked twice"),
		"dashes":                lay(nine, "-", " "),
		"underscores":           lay(nine, "_", ""),
		"crosses":               lay(nine, "x", ""),
		"dots":                  lay(nine, "·", "\u00a0"),
		"frame":                 framed("_", "|", "+-------+-------+-------+"),
		"frame and dashes":      framed("-", "|", strings.Repeat("-", 25)),
		"frame with dots":       framed(".", "|", ".-------.-------.-------."),
		"box drawing":           framed(".", "║", "╠═══════╬═══════╬═══════╣"),
		"short rule":            "---------\n" + rows + "---------\n",
		"spreadsheet":           lay(nine, "", "\t"),
		"semicolons":            "Sunday;;;;;;;;\n" + lay(nine, "", ";"),
		"quoted":                eachLine(lay(nine, "", `","`), `"%s"`),
		"trailing separator":    eachLine(lay(nine, "0", ","), "%s,"),
		"commas but the last":   strings.TrimSuffix(eachLine(lay(nine, "0", ","), "%s,"), ",\n"),
		"wide margin":           eachLine(lay(nine, "0", ";"), "%s;;;;;;;;;;;;"),
		"margin all round":      "Sunday,,,,,,,,,,\n,,,,,,,,,,\n" + eachLine(lay(nine, "0", ","), ",%s,") + ",,,,,,,,,,\n",
		"JSON with last commas": "{\n\"name\": \"a\\\",]\",\n\"grid\": [\n" + eachLine(lay(nine, "0", ","), " [%s, ],") + " ],\n}",
		"markdown":              editLine(eachLine(lay(nine, " ", " | "), "| %s |"), 1, strings.Repeat("|   ", 9)+"|\n"+strings.Repeat("|---", 9)+"|\n"),
		"fence":                 "```text\n" + rows + "```\n",
		"titles":                "Puzzle 12 of 365\n2024-05-06\n" + rows + "Good luck!\n",
		"table":                 "id,solution,puzzle,rating\n17," + complete + "," + zeros + ",2.5\n",
		"matrix":                matrix(nine),
		"matrix on one line":    strings.ReplaceAll(matrix(nine), "\n", ""),
		"flat list":             "[" + strings.Join(strings.Split(zeros, ""), ",") + "]",
		"source code":           "board = [\n" + eachLine(lay(nine, "0", ","), "  [%s],") + "]\n",
		"braces":                eachLine(lay(nine, "0", ","), "{%s},"),
		"bracketed rows":        eachLine(lay(nine, "0", ","), "[%s]"),
		"JSON with nulls":       `{"Puzzle": ` + strings.ReplaceAll(matrix(nine), "0", "null") + `, "solution": "` + complete + `"}`,
		"JSON string":           `{"data": {"puzzles": [{"grid": "` + nine + `"}]}}`,
		"JSON rows":             `["` + strings.Join(strings.Fields(rows), `","`) + `"]`,
	} {
		add(name, text, nine)
	}
	for name, text := range map[string]string{
		"two lines":          nine + "\n" + other,
		"end to end":         rows + lay(other, ".", ""),
		"two sheets":         lay(nine, "", ",") + ",,,,,,,,\n" + lay(other, "", ","),
		"two with a margin":  eachLine(lay(nine, "0", ",")+",,,,,,,,\n"+lay(other, "0", ","), "%s,"),
		"list of strings":    `["` + nine + `", "` + other + `"]`,
		"list of matrices":   "[" + matrix(nine) + "," + matrix(other) + "]",
		"objects on a line":  `{"grid":"` + nine + `"} {"grid":"` + other + `"}`,
		"list with a comma":  "[\n" + `{"grid":"` + nine + `"},` + "\n" + `{"grid":"` + other + `"},` + "\n]",
		"XML":                `<?xml version="1.0" encoding="ISO-8859-1"?><opensudoku><!-- <game data="1"/> --><game data="` + zeros + `"/><game data='` + other + `'/></opensudoku>`,
		"line and then rows": nine + "\n" + lay(other, ".", ""),
	} {
		add(name, text, nine, other)
	}
	sheet := slices.Collect(strings.Lines(lay(nine, "", ",")))
	add("gaps between bands", strings.Join(slices.Concat(sheet[:3], sheet[:1], sheet[3:6], sheet[:1], sheet[6:]), ""), nine)
	add("gap under a title", "sep=,\nSunday,,,,,,,,\n"+sheet[0]+strings.Join(sheet, ""), "note f:3: skipped 1 empty row", nine)
	add("a cell on each line", "[\n"+strings.Join(strings.Split(zeros, ""), ",\n")+"\n]", nine)
	add("blanks inside a margin", eachLine(",,,\n"+lay(four, "", ",")+",,,\n", ",%s,"), "note f:2: read a 4×4 grid", four)
	add("blanks beside a wide margin", eachLine(lay(four, "", ","), "%s,,,,,,,,,,,,"), "note f:1: read a 4×4 grid", four)
	const ring = "......" + ".1..6." + "..2..." + "...3.." + ".5..4." + "......"
	add("an empty ring is no margin", lay(ring, "", ","), ring)
	add("full grid", complete, complete)
	add("4×4 line", four, four)
	add("4×4 rows", "1.|.4\n.4|..\n--+--\n..|.1\n.2|.3", "1..4.4.....1.2.3")
	add("4×4 table", "name,puzzle\nfirst,"+four, four)
	add("4×4 list", strings.Repeat(four+"\n", 20), slices.Repeat([]string{four}, 20)...)
	add("4×4 with gaps", four+"\n\n"+four, four, four)
	add("sixteen 4×4", strings.Repeat(four+"\n", 16), append([]string{"note f:1: read 16 lines as 16 small puzzles"}, slices.Repeat([]string{four}, 16)...)...)
	add("4×4 list with a slip", four+"\n7"+four[1:]+"\n"+four, four, `error f:2: row 1, column 1 holds "7"`, four)
	add("tall boxes", strings.Repeat("..|..|..\n", 6), `{"grid":[`+strings.Repeat("[0,0,0,0,0,0],", 5)+`[0,0,0,0,0,0]],"box":[3,2]}`)
	add("hex", lay(hex, ".", ""), sixteen)
	add("hex line", strings.ToLower(hex), sixteen)
	add("1 to G", lay(toG, ".", " "), sixteen)
	add("letters", lay(letters, ".", ""), sixteen)
	add("letters to Y", lay(toY, ".", ""), twentyFive)
	add("numbers", numbers, sixteen)
	add("numbers in a table", numberTable, sixteen)
	add("numbers on a line", sixteen, sixteen)
	add("hex without 0", strings.Repeat(".", 255)+"A", "note f:1: the grid has neither 0 nor G", strings.Repeat(". ", 255)+"11")
	add("0 and G", "G"+hex[1:], "error f:1: the grid has both 0 and G")
	add("coordinates", "    1 2 3 4 5 6 7 8 9\n"+numbered, "note f:1: skipped the coordinates", nine)
	add("headings", "c1,c2,c3,c4,c5,c6,c7,c8,c9\n"+lay(nine, "0", ","), "note f:1: skipped", nine)
	add("labelled rows", eachLine(rows, "Row 1: %s"), nine)
	add("link", "https://example.org/play?s="+zeros+"&x=1#top", nine)
	add("ruled title", "Page "+strings.Repeat(".", 16)+" 3\n"+rows, "note f:1: skipped", nine)
	add("year on top", "2024\n\n"+rows, `note f:1: skipped "2024"`, nine)
	add("count on top", "1000\n"+nine, `note f:1: skipped "1000"`, nine)
	add("spaces for blanks", lay(other, " ", ""), "note f:1: read spaces as blanks", other)
	add("size on top", "9\n"+rows, `note f:1: skipped "9"`, nine)
	add("moves below", rows+"\nI001\nE450023\n", nine, "note f:11: skipped 2 lines")
	add("trimmed paste", "1\t\t\t4\n\t4\n\t\t\t1\n\t2\t\t3\n", "note f:2: the row is 2 cells short", four)
	add("killer", "2x2:d:k:769:769:2:3:"+strings.Repeat("4:", 11)+"1029:",
		`{`+empty4+`,"cages":[{"sum":3,"cells":[[1,1],[1,2]]},{"sum":4,"cells":[[4,4]]}],"rules":["diagonal"]}`)
	variant := `{` + empty4 + `,"regions":[[1,1,1,2],[1,2,2,2],[3,3,3,4],[3,4,4,4]],"cages":[{"cells":[[1,1],[2,2]]}],"rules":["windoku","anti-king"]}`
	add("variant", variant, variant)
	add("unknown key", `{"grid":"`+nine+`","thermos":[]}`, `note f:1: skipped the unknown key "thermos"`, nine)

	add("empty", "", "error f:1: no Sudoku found")
	add("PNG", "\x89PNG\r\n\x1a\n\x00\x00\n"+nine, "error f:1: this is a picture")
	add("JPEG", "\xff\xd8\xff\xe0\x00\x10JFIF\n123", "error f:1: this is a picture")
	add("workbook", "PK\x03\x04\x14\x00\n123", "error f:1: this is a workbook")
	add("gzip", "\x1f\x8b\b\x00\n123", "error f:1: this is compressed")
	add("only prose", "Dear Ann,\nhere it is\n", "error f:1: no Sudoku found")
	add("short line", nine[:80]+"\n"+other, "error f:1: the line has 80 cells", other)
	add("very short line", other[:30]+"\n"+other, "error f:1: the line has 30 cells", other)
	add("long line", nine+"1", "error f:1: the line has 82 cells")
	add("stray in a line", "@"+nine[1:]+"\n"+other, `error f:1: row 1, column 1 holds "@"`, other)
	add("short row", editLine(rows, 3, "1234....\n")+"\n"+other, "error f:3: row 3 has 8 cells, not 9", other)
	for row := 1; row <= 4; row++ {
		add(fmt.Sprint("4×4 with short row ", row), editLine(lay(four, ".", ""), row, "..2\n"), fmt.Sprintf("error f:%d: row %[1]d has 3 cells, not 4", row))
	}
	add("stray in a row", editLine(rows, 3, "1234..z..\n"), `error f:3: row 3, column 7 holds "z"`)
	add("missing row", editLine(rows, 3, "")+"\n"+rows, "error f:1: the grid is not square: it has 8 rows of 9 cells", nine)
	add("extra row", rows+"12.......\n", "error f:1: the grid is not square: it has 10 rows")
	add("short row end to end", editLine(rows, 3, "1234....\n")+rows, "error f:3: row 3 has 8 cells", nine)
	add("bad puzzle beside its solution", zeros[1:]+","+complete, "error f:1: the line has 80 cells")
	add("stump beside its solution", zeros[:30]+","+complete, "error f:1: the line has 30 cells")
	add("cells after a word", "first,"+four[:15]+"z\n"+nine, `error f:1: row 4, column 4 holds "z"`, nine)
	add("word in a sheet", editLine(lay(other, "", ","), 1, "NaN,,3,,5,,7,,9\n"), `error f:1: row 1, column 1 holds "NaN"`)
	for _, slip := range []string{"n/a", "#DIV/0!", "about 9"} {
		add("sheet with "+slip, editLine(lay(other, "", ","), 3, "7,"+slip+",9,,2,,4,,6\n"), fmt.Sprintf("error f:3: row 3, column 2 holds %q", slip))
	}
	add("bad JSON list", "[\n [\n  1,\n  2 3\n ]\n]\n"+nine, "error f:4: bad JSON", nine)
	add("two columns with blanks", nine+","+other, "error f:1: 2 columns have blanks")
	add("digit too large", "5..4\n....\n....\n....", `error f:1: row 1, column 1 holds "5"`)
	add("prime size", strings.Repeat(".....\n", 5), "error f:1: a grid of size 5 has no boxes")
	add("too large", strings.Repeat(".", 2500), "error f:1: a row of 50 cells is past the size limit of 49")
	add("endless line", strings.Repeat(".", 1<<20)+"\n"+nine, "error f:1: the line is longer than the limit", nine)
	add("cut JSON", `{"grid": [[1,2,`+"\n"+`{"grid":"`+nine+`"}`, "error f:1: bad JSON: a bracket is not closed", nine)
	add("bad JSON", "{\n\"grid\": [\n[1,2 3,4],\n[1,2,3,4]\n]\n}\n"+nine, "error f:3: bad JSON", nine)
	add("JSON short row", "[[1,0,0,0],\n[0,0,0],\n[0,0,0,0],\n[0,0,0,0]]", "error f:2: row 2 has 3 cells, not 4")
	add("JSON without a grid", `{"cages":[]}`, `error f:1: the JSON has no "grid"`)
	add("two grids", `{"grid":"`+nine+`","puzzle":"`+other+`"}`, `error f:1: "puzzle" gives the grid a second time`)
	add("deep JSON", strings.Repeat("[", 50)+strings.Repeat("]", 50), "error f:1: the JSON is nested more than 8 deep")
	add("unknown rule", `{`+empty4+`,"rules":["chess"]}`, `error f:1: unknown rule "chess"`)
	add("cage from 0", `{`+empty4+`,"cages":[{"sum":3,"cells":[[0,0],[0,1]]}]}`, "error f:1: cage 1 has the cell [0, 0]")
	add("cage with another key", `{`+empty4+`,"cages":[{"total":3,"cells":[[1,1]]}]}`, `error f:1: cage 1 must have only`)
	add("uneven regions", `{`+empty4+`,"regions":["AAAA","ABBB","CCCC","DDDD"]}`, "error f:1: region 1 has 5 cells, not 4")
	add("short killer", "3x3::k:769:769:", "error f:1: the killer line has 2 cells, not 81")
	add("bad game", "<opensudoku>\n<game data=''/>\n<game data='"+zeros+"'/>\n<game", "error f:2: the line has 0 cells", nine, "error f:4: bad XML")
	return cases
}

func TestRead(t *testing.T) { reader.Check(t, (*sudoku.Puzzle).Line, readCases()) }

func FuzzRead(f *testing.F) { reader.Fuzz(f, sudoku.Write, readCases()) }

func TestNames(t *testing.T) {
	rows := lay(nine, ".", "")
	reader.Check(t, func(p *sudoku.Puzzle) string { return p.Name }, []readtest.Case{
		{Name: "position", Text: "\n" + nine + "\n" + rows, Want: []string{"f:2", "f:3"}},
		{Name: "title", Text: "# No. 7\n\n" + nine + "\n" + nine, Want: []string{"No. 7", "f:4"}},
		{Name: "prose", Text: "Grid 01\n" + rows + "Grid 02\n" + rows, Want: []string{"Grid 01", "Grid 02"}},
		{Name: "above a frame", Text: "# Framed\n" + framed(".", "|", "---------"), Want: []string{"Framed"}},
		{Name: "headers", Text: "#Aann\n#Leasy\n" + rows, Want: []string{"f:3"}},
		{Name: "table", Text: "puzzle,solution\n" + nine + "," + complete, Want: []string{"f:2"}},
		{Name: "JSON", Text: `{"name":"Mine","grid":"` + nine + `"}`, Want: []string{"Mine"}},
	})
}

func TestFailingInputIsReported(t *testing.T) {
	broken := errors.New("disk on fire")
	var errs []error
	for _, err := range sudoku.Read(io.MultiReader(strings.NewReader(nine+"\n"), iotest.ErrReader(broken)), problems.ReadOptions{}) {
		errs = append(errs, err)
	}
	require.Len(t, errs, 2)
	require.NoError(t, errs[0])
	require.ErrorIs(t, errs[1], broken)
}

func TestLongFilesStream(t *testing.T) {
	for _, puzzle := range []string{nine + "\n", four + "\n", lay(nine, ".", ""), `{"grid":"` + four + `"}` + "\n"} {
		input := strings.NewReader(strings.Repeat(puzzle, 100_000))
		for _, err := range sudoku.Read(input, problems.ReadOptions{}) {
			require.NoError(t, err)
			break
		}
		require.Greater(t, input.Len(), int(input.Size()/2))
	}
	require.Len(t, reader.All(t, strings.Repeat(lay(four, ".", ""), 5001)), 5001)
}

func TestEverySizeReadsBack(t *testing.T) {
	for size := sudoku.MinSize; size <= sudoku.MaxSize; size++ {
		for _, step := range []int{0, 1, 7} {
			p := &sudoku.Puzzle{Name: "a <b>", Size: size, Givens: make([]int, size*size)}
			for cell := range p.Givens {
				p.Givens[cell] = cell * step % (size + 1)
			}
			if rows, _ := p.Box(); rows == 0 {
				for cell := range p.Givens {
					p.Regions = append(p.Regions, cell/size)
				}
			}
			var text strings.Builder
			require.NoError(t, sudoku.Write(&text, p))
			require.Equal(t, p, reader.One(t, text.String()))
			require.Equal(t, p, reader.One(t, "# a <b>\n"+p.Line()))
			if step == 1 && size < 20 {
				data, err := json.Marshal(p)
				require.NoError(t, err)
				var back sudoku.Puzzle
				require.NoError(t, json.Unmarshal(data, &back))
				require.Equal(t, p, &back)
			}
		}
	}
}

func TestSavedFiles(t *testing.T) {
	for _, record := range strings.Split(strings.TrimSpace(readtest.Data(t, "sudoku/saved.tsv")), "\n")[1:] {
		fields := strings.Split(record, "\t")
		t.Run(fields[0], func(t *testing.T) {
			puzzles := reader.All(t, readtest.Data(t, "sudoku/saved/"+fields[0]))
			require.Equal(t, fields[1], strconv.Itoa(len(puzzles)))
			if puzzles[0].Size == 16 {
				require.Equal(t, []int{0, 0, 0, 0, 0, 12, 0, 0, 0, 0, 13, 10, 0, 0, 7, 0}, puzzles[0].Givens[:16])
			} else {
				require.Equal(t, fields[2], puzzles[0].Line())
			}
		})
	}
}

func BenchmarkRead(b *testing.B) {
	for name, puzzle := range map[string]string{
		"line": other + "\n", "table": other + "," + complete + "\n", "noted": other + " # hard\n", "rows": lay(other, ".", "") + "\n",
	} {
		b.Run(name, func(b *testing.B) {
			input := strings.NewReader(strings.Repeat(puzzle, b.N))
			b.ReportAllocs()
			b.ResetTimer()
			for _, err := range sudoku.Read(input, problems.ReadOptions{}) {
				if err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
