package queens

import (
	"bufio"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"

	"github.com/whittle/whittle/problems"
	"github.com/whittle/whittle/problems/internal/grid"
	"github.com/whittle/whittle/problems/internal/scan"
)

// Read streams the boards in r. Each is valid and the caller's to keep.
// A bad one yields a [*problems.ReadError], and reading goes on.
//
// A board is rows with one label for each cell: a character, an emoji, or a
// word or number between separators. A following grid of "Q", "x" and "." is its
// game so far. A board may also be one line, with "/" or "|" between its rows,
// or JSON. docs/formats.md has the rules.
//
// The input may instead be a PNG or JPEG screenshot of one board. Its crowns and
// crosses become the game so far, and a note shows the board as it was read.
func Read(r io.Reader, opts problems.ReadOptions) iter.Seq2[*Board, error] {
	return func(yield func(*Board, error) bool) {
		if in := bufio.NewReader(r); isPicture(in) {
			yield(readPicture(in, opts))
		} else {
			readText(in, opts)(yield)
		}
	}
}

func readText(r io.Reader, opts problems.ReadOptions) iter.Seq2[*Board, error] {
	return scan.Read(r, opts, "Queens board", func(in *scan.Input, emit func(*Board)) {
		rd := &reader{emit: emit}
		rd.Stacker = scan.Stacker{
			Input: in, MaxSize: MaxSize,
			Grid: rd.grid, Broken: rd.broken, Paragraph: rd.paragraph, JSON: rd.json,
		}
		rd.ReadAll(rd.line)
		rd.release()
	})
}

type reader struct {
	scan.Stacker
	emit func(*Board)
	held *Board // until it is known whether a game follows
	lost bool   // the last board was bad
}

func (rd *reader) release() {
	if rd.held != nil {
		rd.emit(rd.held)
	}
	rd.held, rd.lost = nil, false
}

func (rd *reader) line(line scan.Line) {
	if scan.StartsWithDate(line.Text) {
		rd.Text(line.Text)
		return
	}
	switch rows := split(line); len(rows) {
	case 0:
	case 1:
		rd.Add(rows[0])
	default:
		rows[0].Title = rd.Take()
		rd.Square(rows)
	}
}

var (
	sizeHeader  = scan.Pattern(`^\d\d?( ?[x×, ] ?\d\d?)?$`)
	capitalised = scan.Pattern(`^\p{Lu}\p{Ll}{2,}\d*:?$`)
)

// split returns no rows for a frame, and several for a whole board.
func split(line scan.Line) []scan.Row {
	text := scan.Clean(line.Text)
	words := scan.Words(text)
	if isWhole(text, words) {
		return scan.SpellRows(line, words)
	}
	row := scan.Row{Line: line, Cells: words}
	if fields, delimiter := scan.Fields(text); fields != nil && (len(words) != 1 || len(scan.Symbols(words[0])) == 1) {
		row = scan.TableRow(line, fields, delimiter)
	} else if len(words) == 1 {
		row.Cells = scan.Symbols(words[0])
	}
	row.Filler = row.Filler || scan.IsMarkFiller(row.Cells)
	if len(row.Cells) == 0 || !row.Filler && scan.IsRule(text) {
		return nil
	}
	if len(words) > 1 { // labels that are words repeat, and prose seldom does
		row.Doubtful = slices.ContainsFunc(words, scan.HasWord) && len(slices.Compact(slices.Clone(words))) == len(words)
	} else if len(words) == 1 {
		row.Doubtful = capitalised().MatchString(words[0]) && len(slices.Compact(slices.Clone(row.Cells))) > len(row.Cells)*2/3
	}
	row.Doubtful = row.Doubtful || len(text) < 8 && sizeHeader().MatchString(strings.TrimSpace(text))
	return []scan.Row{row}
}

// isWhole reports whether the words of a line are rows rather than labels.
func isWhole(text string, words []string) bool {
	if len(words) < 2 || scan.IsRule(text) && !strings.Contains(text, ".") {
		return false
	}
	symbols := map[string]bool{}
	square, wide := 0, 0
	for _, word := range words {
		cells := scan.Symbols(word)
		for _, cell := range cells {
			symbols[cell] = true
		}
		if len(cells) == len(words) {
			square++
		}
		if len(cells) >= max(len(words)-1, 3) {
			wide++
		}
	}
	if text = strings.Trim(text, " \t,;\""); strings.ContainsAny(text, "/|") && !strings.ContainsAny(text, " \t") {
		return square == len(words) || wide > len(words)/2 && len(symbols) <= 2*len(words)
	}
	return len(words) >= 4 && square == len(words) && len(symbols) <= len(words)
}

// paragraph picks out boards on one line each with nothing between their rows.
func (rd *reader) paragraph(rows []scan.Row) []scan.Row {
	isRow := func(row scan.Row) bool {
		size := scan.Root(len(row.Cells))
		return size < 4 || len(slices.Compact(slices.Sorted(slices.Values(row.Cells)))) != size
	}
	if rd.Joining() || len(rows)%len(rows[0].Cells) == 0 || slices.ContainsFunc(rows, isRow) {
		return rd.withoutHeading(rows)
	}
	for _, row := range rows {
		rd.Square(scan.Fold(row))
	}
	return nil
}

// withoutHeading removes a heading that happens to be as wide as the board below it.
func (rd *reader) withoutHeading(rows []scan.Row) []scan.Row {
	top := rows[0]
	if len(rows) <= 4 || len(top.Cells) != len(rows)-1 {
		return rows
	}
	foreign := 0
	for _, label := range top.Cells {
		if !slices.ContainsFunc(rows[1:], func(r scan.Row) bool { return slices.Contains(r.Cells, label) }) {
			foreign++
		}
	}
	if _, _, err := scan.Regions(rows[1:]); err != nil || 2*foreign <= len(top.Cells) {
		return rows
	}
	rd.Notef(top.Number, "skipped %.40q, which is not a row of the board", top.Text)
	rows[1].Title = top.Title
	return rows[1:]
}

func (rd *reader) grid(rows []scan.Row) {
	first := rows[0]
	marks, notMarks := readMarks(rows)
	// Three marks can also label the regions of a tiny board.
	if notMarks == nil && rd.held != nil && rd.held.Size == len(rows) && (len(rows) > 3 || first.Title == "") {
		rd.held.Marks = marks
		rd.release()
		return
	}
	regions, labels, err := scan.Regions(rows)
	if err != nil && notMarks == nil {
		err = fmt.Errorf("a game of size %d must follow a board of that size", len(rows))
	} else if err != nil && isGame(rows) {
		err = notMarks
	}
	if err != nil {
		rd.broken(rows, err)
		return
	}
	rd.release()
	rd.held = &Board{Name: rd.Name(first.Title, first.Number), Size: len(rows), Regions: regions, Labels: labels}
}

// broken counts a board and its game as one instance, whichever of them is bad.
func (rd *reader) broken(rows []scan.Row, err error) {
	switch first := rows[0]; {
	case isGame(rows) && rd.lost:
		rd.Notef(first.Number, "skipped the game, since its board could not be read")
		rd.lost = false
	case isGame(rows) && rd.held != nil:
		rd.Fail(rd.held.Name, first.Number, err)
		rd.held = nil
	default:
		rd.release()
		rd.Fail(first.Title, first.Number, err)
		rd.lost = !isGame(rows)
	}
}

// isGame reports whether nearly all cells are marks.
func isGame(rows []scan.Row) bool {
	marks, cells := 0, 0
	for _, row := range rows {
		for _, cell := range row.Cells {
			if cells++; scan.Mark(cell) != 0 {
				marks++
			}
		}
	}
	return 10*marks >= 9*cells
}

const markSymbols = ".Qx" // by Mark

func readMarks(rows []scan.Row) ([]Mark, error) {
	var marks []Mark
	for r, row := range rows {
		for c, cell := range row.Cells {
			mark := strings.IndexByte(markSymbols, scan.Mark(cell))
			if mark < 0 {
				return nil, scan.At(row.Number, `%s of the game holds %.20q, not "Q", "x" or "."`, grid.SquareName(r, c), cell)
			}
			marks = append(marks, Mark(mark))
		}
	}
	return marks, nil
}

var schema = scan.Schema{
	Keys: map[string]string{
		"regions": "regions", "grid": "regions", "board": "regions", "puzzle": "regions", "colorregions": "regions",
		"marks": "marks", "stars": "stars", "size": "size",
	},
	Needs: []string{"regions"},
	IsGrid: func(v scan.JSON) bool {
		return v.IsMatrix(func(text string, _ int) bool { return isWhole(text, scan.Words(text)) })
	},
}
