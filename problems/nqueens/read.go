package nqueens

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/whittle/whittle/problems"
	"github.com/whittle/whittle/problems/internal/chess"
	"github.com/whittle/whittle/problems/internal/scan"
)

// Read streams the boards in r. Each is valid and the caller's to keep.
// A bad one yields a [*problems.ReadError], and reading goes on.
//
// A board is rows of "." (free), "Q" (placed) and "x" (blocked), those rows on
// one line, a size alone, or JSON. docs/formats.md has the rules.
func Read(r io.Reader, opts problems.ReadOptions) iter.Seq2[*Board, error] {
	return scan.Read(r, opts, "N-Queens board", func(in *scan.Input, send scan.Send[Board]) {
		rd := &reader{send: send}
		rd.Stacker = scan.Stacker{Input: in, Alphabet: alphabet, Grid: rd.grid, Paragraph: rd.sizes, JSON: rd.json, RuleNamed: chess.Named}
		rd.ReadAll(rd.Line)
	})
}

type reader struct {
	scan.Stacker
	send scan.Send[Board]
}

var alphabet = &scan.Alphabet{MaxSize: MaxDrawnSize, IsCell: isMark, IsRow: isRow}

func isMark(cell string) bool { return mark(cell) != 0 }

// isRow allows for a few slips, so that the error can name them.
func isRow(row scan.Row) bool {
	marks := scan.CountFunc(row.Cells, isMark)
	return len(row.Cells)-marks < min(marks, 3) && (len(row.Cells) >= 4 || !isNumber(row))
}

// mark is [scan.Mark] that also reads a matrix of 0 and 1.
func mark(cell string) byte {
	switch cell {
	case "0":
		return '.'
	case "1":
		return 'Q'
	}
	return scan.Mark(cell)
}

var number = scan.Pattern(`^(-?[1-9]\d*|0)$`)

func isNumber(row scan.Row) bool {
	return number().MatchString(strings.Join(scan.Words(row.Text), " "))
}

// sizes reads a paragraph of nothing but numbers as empty boards. A stray mark is not a board.
func (rd *reader) sizes(rows []scan.Row) []scan.Row {
	if slices.ContainsFunc(rows, func(r scan.Row) bool { return !isNumber(r) }) {
		for i, row := range rows {
			rows[i].Doubtful = row.Doubtful || len(row.Cells) == 1 && !row.Headed
		}
		return rows
	}
	rd.EndShort()
	for _, row := range rows {
		text := scan.Words(row.Text)[0]
		size, err := strconv.Atoi(text)
		if err != nil {
			err = fmt.Errorf("size %.40s is outside the limits, %d to %d", text, MinSize, MaxSize)
		}
		rd.finish(row.Title, row.Number, &Board{Size: size}, err)
	}
	return nil
}

func (rd *reader) finish(title string, line int, b *Board, err error) {
	if err == nil {
		err = b.Validate()
	}
	if err != nil {
		rd.Fail(title, line, err)
		return
	}
	b.Name = rd.Name(title, line)
	rd.Hold(line, func() { rd.send(title, line, b, cmp.Or(rd.applyRemarks(b), b.Validate())) })
}

// applyRemarks follows the text near a board where it states a rule, and refuses the board where it may.
func (rd *reader) applyRemarks(b *Board) error {
	stated, unread, err := rd.Remarks(b.lacks, nil)
	for _, r := range stated {
		b.Rules = append(b.Rules, r.Rules...)
	}
	return cmp.Or(err, rd.Refuse(unread, b.lacks))
}

// lacks reports whether a remark asks for a rule that the board has not got. Prose about touching and diagonals tells the usual rules.
func (b *Board) lacks(r scan.Remark, rule string) bool {
	return rule != Diagonals && !b.Has(rule) && (r.Keyed || rule != chess.Touching)
}

func (rd *reader) grid(rows []scan.Row, err error) {
	b, slip := readSquares(rows)
	rd.finish(rows[0].Title, rows[0].Number, b, cmp.Or(err, slip))
}

func readSquares(rows []scan.Row) (*Board, error) {
	b := &Board{Size: len(rows)}
	for r, row := range rows {
		for c, cell := range row.Cells {
			switch mark(cell) {
			case 'Q':
				b.Placed = append(b.Placed, Square{r, c})
			case 'x':
				b.Blocked = append(b.Blocked, Square{r, c})
			case 0:
				return nil, scan.At(row.Number, `%v holds %.20q, not ".", "Q" or "x"`, Square{r, c}, cell)
			}
		}
	}
	return b, nil
}

var schema = scan.Schema{
	Keys: map[string]string{
		"board": "board", "grid": "board", "rows": "board",
		"size": "size", "n": "size", "placed": "placed", "queens": "placed", "blocked": "blocked",
		"rules": "rules", "rule": "rules", "variant": "rules", "variants": "rules",
	},
	Needs: []string{"board", "size"},
}

func (rd *reader) json(v scan.JSON, title string) {
	rd.Walk(v, title, schema, func(o scan.Object) error {
		b, err := readObject(o.Values)
		rd.finish(o.Title, o.Line, b, err)
		return nil
	})
}

func readObject(values map[string]scan.JSON) (*Board, error) {
	b, err := readFrame(values["board"], values["size"])
	if err != nil {
		return nil, err
	}
	b.Rules, err = values["rules"].RuleNames()
	b.Rules = slices.DeleteFunc(b.Rules, scan.MeansNoRule)
	return b, cmp.Or(err, appendSquares(&b.Placed, values["placed"]), appendSquares(&b.Blocked, values["blocked"]))
}

// readFrame reads a board from its rows or, without them, its size.
func readFrame(board, size scan.JSON) (*Board, error) {
	if board.Missing() {
		if size.Missing() {
			return nil, errors.New(`the JSON has no "size"`)
		}
		n, err := size.Int("the size")
		return &Board{Size: n}, err
	}
	rows, err := board.Square("the board", MaxDrawnSize, alphabet.Rows)
	if err := cmp.Or(err, size.CheckSize(len(rows))); err != nil {
		return nil, err
	}
	return readSquares(rows)
}

func appendSquares(squares *[]Square, v scan.JSON) error {
	if !v.Missing() && !v.IsList() {
		return scan.At(v.Line, "squares must be a list such as [[1, 2]], not %.40q", v.Text())
	}
	for _, item := range v.Members() {
		row, col, err := item.Pair("a square")
		if err != nil {
			return err
		}
		*squares = append(*squares, Square{row - 1, col - 1})
	}
	return nil
}
