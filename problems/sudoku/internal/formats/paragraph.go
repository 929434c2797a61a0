package formats

import (
	"slices"

	"github.com/whittle/whittle/problems/internal/scan"
	"github.com/whittle/whittle/problems/sudoku/internal/rules"
)

// paragraph picks out 4×4 and 6×6 puzzles on one line each, which look like rows
// of a 16×16 or a 36×36, and mends what only a whole grid shows.
func (rd *reader) paragraph(rows []scan.Row) []scan.Row {
	width := scan.Width(rows)
	isNextBand := rd.Joining() && len(rows) > 1 && len(rows) < width
	if mayBeSmall := width == 16 || width == 36; !mayBeSmall || isNextBand || !areSmallPuzzles(rows, width) {
		return rd.byAlignment(rows)
	}
	if len(rows) == width {
		rd.Notef(rows[0].Number, "read %d lines as %[1]d small puzzles; for one %[1]d×%[1]d grid, put spaces between the cells", width)
	}
	for _, row := range rows {
		rd.whole(row)
	}
	return nil
}

// areSmallPuzzles goes by the majority of rows, so that one mistyped digit
// costs only its own puzzle.
func areSmallPuzzles(rows []scan.Row, width int) bool {
	size := scan.Root(width)
	gridShaped := len(rows)%width == 0 || len(rows) == size
	if spaced := len(scan.Words(rows[0].Text)) >= width; spaced && gridShaped {
		return false
	}
	if slices.ContainsFunc(rows, func(row scan.Row) bool { return isRegionMap(row.Cells) }) && !gridShaped {
		return true
	}
	votes := 0
	for _, row := range rows {
		givens, large := 0, 0
		for _, cell := range row.Cells {
			if isBlankCell(cell) {
				continue
			}
			givens++
			if len(cell) > 1 || cell[0] < '1' || int(cell[0]-'0') > size {
				large++
			}
		}
		if large > 1 || large == 1 && len(rows) > 1 {
			votes--
		} else if givens > 0 {
			votes++
		}
	}
	return votes > 0 || votes == 0 && !gridShaped
}

// byAlignment reads a grid whose blanks are spaces, if its digits stand in
// exactly as many columns of text as it has rows.
func (rd *reader) byAlignment(rows []scan.Row) []scan.Row {
	size := len(rows)
	if size < rules.MinSize || size > 9 || scan.Width(rows) >= size {
		return rows
	}
	var columns []int
	for _, row := range rows {
		for column, r := range []rune(row.Text) {
			if r >= '1' && r <= '9' {
				columns = append(columns, column)
			} else if r == '\t' || r == ',' || r == ';' || !scan.IsSeparator(r) {
				return rows
			}
		}
	}
	slices.Sort(columns)
	columns = slices.Compact(columns)
	if len(columns) != size {
		return rows
	}
	rd.Notef(rows[0].Number, "read spaces as blanks, going by how the digits line up")
	for i, row := range rows {
		text, cells := []rune(row.Text), make([]string, size)
		for c, column := range columns {
			if column < len(text) && isDigit(text[column]) {
				cells[c] = string(text[column])
			}
		}
		rows[i].Cells, rows[i].Doubtful = cells, false
	}
	return rows
}
