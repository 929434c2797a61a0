package queens

import (
	"cmp"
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
// JSON, or a puzz.link link to a Star Battle. docs/formats.md has the rules.
//
// The input may instead be a PNG, JPEG, WebP, GIF or BMP screenshot of one board.
// Its crowns and crosses become the game so far, and a note shows the board as it was read.
func Read(r io.Reader, opts problems.ReadOptions) iter.Seq2[*Board, error] {
	return ReadWithRules(r, opts)
}

// ReadWithRules is [Read] with more rules for every board. They may decide whether its regions are valid.
func ReadWithRules(r io.Reader, opts problems.ReadOptions, rules ...string) iter.Seq2[*Board, error] {
	return func(yield func(*Board, error) bool) {
		in := scan.Sniff(r)
		if !in.IsPicture() {
			readText(in, opts, rules)(yield)
			return
		}
		b, err := readPicture(in, opts)
		if err == nil {
			b.addRules(rules...)
			err = b.Validate()
		}
		if err != nil {
			b = nil
		}
		yield(b, err)
	}
}

func readText(r io.Reader, opts problems.ReadOptions, rules []string) iter.Seq2[*Board, error] {
	return scan.Read(r, opts, "Queens board", func(in *scan.Input, send scan.Send[Board]) {
		rd := &reader{send: send, rules: rules, stars: map[int]int{}}
		rd.Stacker = scan.Stacker{Input: in, Alphabet: alphabet, Grid: rd.grid, Paragraph: rd.paragraph, JSON: rd.json, RuleNamed: ruleOrStars}
		rd.ReadAll(func(line scan.Line) {
			if !rd.puzzLink(line) && !rd.starHeader(line) {
				rd.Line(line)
			}
		})
	})
}

var alphabet = &scan.Alphabet{MaxSize: MaxSize, IsRow: isRow}

var (
	sizeHeader  = scan.Pattern(`^\s*\d\d?( ?[x×, ] ?\d\d?)?\s*$`)
	capitalised = scan.Pattern(`^\p{Lu}\p{Ll}{2,}\d*:?$`)
)

// isRow goes by repeats: labels that stand side by side are often equal, and words and their letters seldom are.
func isRow(row scan.Row) bool {
	cells, runs, last := 0, 0, ""
	for _, cell := range row.Cells {
		if cell == "" {
			continue
		}
		if cell != last {
			runs++
		}
		cells, last = cells+1, cell
	}
	joined := strings.Join(row.Cells, "")
	switch {
	case len(joined) <= 5 && sizeHeader().MatchString(scan.Clean(row.Text)):
		return false
	case slices.ContainsFunc(row.Cells, scan.HasWord):
		return runs < cells || strings.HasPrefix(joined, "#")
	}
	isWord := runs > cells*2/3 && capitalised().MatchString(joined) && len(scan.Words(scan.Clean(row.Text))) == 1
	return !isWord
}

type reader struct {
	scan.Stacker
	send  scan.Send[Board]
	rules []string    // of every board
	open  *Board      // is held, and a game may follow
	lost  bool        // the last board was bad
	stars map[int]int // by the line of a board's first row, if a header gave them
}

// hold keeps a board back for the rules below it and, if it is open, for its game. Only then
// is it known how many regions it may have, so unless it has them already, it comes with its labels.
func (rd *reader) hold(b *Board, labels []scan.Row, title string, line int, isOpen bool) {
	b.Name = rd.Name(title, line)
	rd.Hold(line, func() {
		rd.open = nil
		b.addRules(rd.rules...)
		err := rd.applyRemarks(b)
		if err == nil && labels != nil {
			err = rd.readRegions(b, labels, !isOpen)
		}
		rd.send(title, line, b, cmp.Or(err, b.Validate()))
	})
	rd.Waits, rd.lost = isOpen, false
	if isOpen {
		rd.open = b
	}
}

// paragraph picks out boards on one line each with nothing between their rows.
func (rd *reader) paragraph(rows []scan.Row) []scan.Row {
	for i, row := range rows {
		rows[i].Doubtful = row.Doubtful || rd.isStray(row)
	}
	isRow := func(row scan.Row) bool { return !scan.LooksWhole(row.Cells) || !hasEveryLabel(scan.Fold(row)) }
	if rd.Joining() || len(rows)%len(rows[0].Cells) == 0 || slices.ContainsFunc(rows, isRow) {
		return rows
	}
	for _, row := range rows {
		rd.Square(scan.Fold(row))
	}
	return nil
}

func hasEveryLabel(rows []scan.Row) bool {
	_, _, err := scan.Regions(rows)
	return err == nil
}

// isStray reports whether a row is one character, other than the board of one cell as [Write] gives it, or its game.
func (rd *reader) isStray(row scan.Row) bool {
	if len(row.Cells) != 1 {
		return false
	}
	isBoard := row.Headed && row.Cells[0] == "A"
	isItsGame := rd.open != nil && rd.open.Size == 1 && scan.Mark(row.Cells[0]) != 0
	return !isBoard && !isItsGame
}

func (rd *reader) grid(rows []scan.Row, err error) {
	first := rows[0]
	stars := rd.stars[first.Number]
	delete(rd.stars, first.Number)
	if err != nil {
		rd.broken(rows, err)
		return
	}
	marks, notMarks := readMarks(rows)
	isTinyBoard := len(rows) <= 3 && first.Title != "" // three marks can also label its regions
	if b := rd.open; notMarks == nil && b != nil && b.Size == len(rows) && !isTinyBoard {
		b.Marks, rd.open, rd.Waits = marks, nil, false
		return
	}
	switch {
	case !isGame(rows) || hasEveryLabel(rows):
		rd.hold(&Board{Size: len(rows), Stars: stars}, rows, first.Title, first.Number, true)
	case notMarks == nil:
		rd.broken(rows, fmt.Errorf("a game of size %d must follow a board of that size", len(rows)))
	default:
		rd.broken(rows, notMarks)
	}
}

const noRegionLabel = "."

// readRegions takes a dot for a cell in no region, unless the dots may be one of the board's regions. In
// plain text, most other cells must then have their like beside them, or any Sudoku would pass for a board.
func (rd *reader) readRegions(b *Board, rows []scan.Row, isJSON bool) (err error) {
	var wrongCount error
	if !b.Has(SpareRegions) {
		b.Regions, b.Labels, wrongCount = scan.Regions(rows)
		if wrongCount == nil {
			return nil
		}
	}
	b.Regions, b.Labels, err = scan.Labels(rows, func(cell string) bool { return cell == noRegionLabel || cell == "" && isJSON })
	switch {
	case err != nil || b.Has(SpareRegions):
		return err
	case !slices.Contains(b.Regions, NoRegion) || len(b.Labels) > b.Size || !isJSON && !liesInPatches(b):
		return wrongCount
	case !isJSON:
		rd.Notef(rows[0].Number, "read %q as a cell in no region", noRegionLabel)
	}
	return nil
}

func liesInPatches(b *Board) bool {
	joined, alone := 0, 0
	for cell, region := range b.Regions {
		switch {
		case region == NoRegion:
		case grid.Joined(b.Size, b.Regions, cell):
			joined++
		default:
			alone++
		}
	}
	return joined > alone
}

// broken counts a board and its game as one instance, whichever of them is bad.
func (rd *reader) broken(rows []scan.Row, err error) {
	switch first := rows[0]; {
	case isGame(rows) && rd.lost:
		rd.Notef(first.Number, "skipped the game, since its board could not be read")
		rd.lost = false
	case isGame(rows) && rd.open != nil:
		rd.Unhold()
		rd.Fail(rd.open.Name, first.Number, err)
		rd.open = nil
	default:
		rd.Fail(first.Title, first.Number, err)
		rd.lost = !isGame(rows)
	}
}

// isGame reports whether nearly all cells are marks.
func isGame(rows []scan.Row) bool {
	marks, cells := 0, 0
	for _, row := range rows {
		marks += scan.CountFunc(row.Cells, func(cell string) bool { return scan.Mark(cell) != 0 })
		cells += len(row.Cells)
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
