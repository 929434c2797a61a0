package scan

// What stands round a grid and is none of it: a spreadsheet's empty rows and columns,
// lines of a frame, and coordinates. Empty cells and dashes may also be the grid's own
// blanks, so they are cut only where the rest shows the grid's size.

import (
	"slices"
	"strconv"
	"strings"
)

// withoutMargin returns the rows of a paragraph that belong to its grids, cut to their width.
func (s *Stacker) withoutMargin(rows []Row) []Row {
	if len(solid(rows)) == 0 {
		if len(rows) >= minSize && len(rows) == Width(rows) {
			return rows
		}
		return nil
	}
	s.padTabbed(rows)
	titles := 0
	if rows[0].Doubtful && !slices.Contains(rows[0].Cells, "") {
		titles = 1
	}
	if block := s.markedBlock(rows[titles:]); block != nil {
		return s.withoutCoordinates(slices.Concat(rows[:titles], block))
	}
	return s.withoutCoordinates(withoutEmptySide(s.withoutFillers(rows)))
}

func isFiller(row Row) bool { return row.filler }

// solid returns the rows that are not fillers.
func solid(rows []Row) []Row {
	if !slices.ContainsFunc(rows, isFiller) {
		return rows
	}
	return slices.DeleteFunc(slices.Clone(rows), isFiller)
}

func cellSet(rows []Row) map[string]bool {
	set := map[string]bool{}
	for _, cell := range CellsOf(rows) {
		set[cell] = true
	}
	return set
}

// bounds returns the smallest block with every cell that is not empty, and the length of the longest row.
func bounds(rows []Row) (top, bottom, left, right, widest int) {
	top, left = len(rows), maxRowBytes
	for r, row := range rows {
		widest = max(widest, len(row.Cells))
		for c, cell := range row.Cells {
			if cell != "" {
				top, bottom, left, right = min(top, r), r+1, min(left, c), max(right, c+1)
			}
		}
	}
	return top, bottom, left, right, widest
}

// columns returns the rows cut to some columns, or nil if one is too short.
func columns(rows []Row, left, right int) []Row {
	rows = slices.Clone(rows)
	for i, row := range rows {
		if len(row.Cells) < right {
			return nil
		}
		rows[i].Cells = row.Cells[left:right]
	}
	return rows
}

// padTabbed restores the empty cells that an editor trims from the ends of a
// pasted grid's rows, if the longest row shows that the grid is square.
func (s *Stacker) padTabbed(rows []Row) {
	hasGap := func(row Row) bool { return row.tabbed && slices.Contains(row.Cells, "") }
	if _, _, _, _, widest := bounds(rows); widest != len(rows) || !slices.ContainsFunc(rows, hasGap) {
		return
	}
	for i, row := range rows {
		if missing := len(rows) - len(row.Cells); missing > 0 && row.tabbed {
			s.Notef(row.Number, "the row is %s short; its end is read as empty", Count(missing, "cell"))
			rows[i].Cells = slices.Concat(row.Cells, make([]string, missing))
		}
	}
}

// markedBlock returns the block that holds all the marks, if that leaves out
// a column and is plainly the grid, and otherwise nil.
func (s *Stacker) markedBlock(rows []Row) []Row {
	top, bottom, left, right, widest := bounds(rows)
	size := right - left
	if size < minSize || size == widest {
		return nil
	}
	block := columns(rows[top:bottom], left, right)
	filled := slices.DeleteFunc(slices.Clone(block), func(row Row) bool { return strings.Join(row.Cells, "") == "" })
	marks := cellSet(filled)
	hasGaps, hasBlanks := marks[""], marks["0"] || marks["."]
	for _, blank := range []string{"", "0", "."} {
		delete(marks, blank)
	}
	// A puzzle with one solution shows all its digits or labels, or all but one.
	showsSize := len(marks) == size || len(marks) == size-1
	// With gaps, another size is more likely a grid that has an empty edge, and so is a square with a wide empty ring.
	isUsual, hasWideRing := Root(size) > 0 || size == 6 || size == 12, len(rows) == Width(rows) && len(rows) > size+2
	switch {
	case block == nil:
	case !hasGaps && (hasBlanks || showsSize) && len(filled)%size == 0, !hasGaps && hasBlanks && size%len(filled) == 0:
		return filled
	case showsSize && isUsual && len(block) == size && !hasWideRing:
		s.Notef(block[0].Number, "read a %d×%[1]d grid, and the empty cells round it as a margin", size)
		return block
	}
	return nil
}

// withoutFillers keeps a filler only if it is as wide as the other rows, uses
// their mark for a blank, and is not plainly a gap between grids or bands.
func (s *Stacker) withoutFillers(rows []Row) []Row {
	others := solid(rows)
	if len(others) == len(rows) {
		return rows
	}
	width, marks := Width(others), cellSet(others)
	rows = slices.DeleteFunc(rows, func(row Row) bool { return row.filler && (len(row.Cells) != width || !marks[row.Cells[0]]) })
	switch extra := len(rows) - width; {
	case extra <= 0:
		return rows
	case len(others) == width:
		return others
	case rows[0].filler && rows[len(rows)-1].filler: // there is no telling where the grid starts
		return rows
	case len(solid(rows[:extra])) == 0:
		s.Notef(rows[0].Number, "skipped %s above the grid", Count(extra, "empty row"))
		return rows[extra:]
	}
	for period := width; period > 1; period-- {
		var kept, gaps []Row
		for band := range slices.Chunk(rows, period+1) {
			end := min(period, len(band))
			kept, gaps = append(kept, band[:end]...), append(gaps, band[end:]...)
		}
		if width%period == 0 && len(kept)%width == 0 && len(solid(gaps)) == 0 {
			return kept
		}
	}
	return rows
}

// withoutEmptySide drops empty columns, if there is only one way to leave a square so.
func withoutEmptySide(rows []Row) []Row {
	_, _, left, right, width := bounds(rows)
	size := len(rows)
	extra := width - size
	isBand := 2*extra >= size // of a larger grid, more likely
	eitherSide := right-left < size && left > 0 && right < width
	if extra <= 0 || size < minSize || len(sameWidth(rows)) < size || right-left > size || eitherSide || isBand {
		return rows
	}
	return columns(rows, min(left, extra), min(left, extra)+size)
}

// withoutCoordinates drops rows of headings and a first column that counts, if a square is left only without them.
func (s *Stacker) withoutCoordinates(rows []Row) []Row {
	if len(rows) <= minSize {
		return rows
	}
	body := rows
	if top := rows[0]; s.isHeading(top, rows[1:]) {
		body = rows[1:]
	}
	if last := body[len(body)-1]; last.Doubtful && areCoordinates(last.Cells) {
		body = body[:len(body)-1]
	}
	var side []string
	for _, row := range body {
		side = append(side, row.Cells[0])
	}
	if size := len(body); len(body[0].Cells) == size+1 && len(sameWidth(body)) == size && areCoordinates(side) {
		body = columns(body, 1, size+1)
		for i := range body {
			body[i].Doubtful = !s.IsRow(body[i])
		}
	} else if size == len(rows) || len(rows[0].Cells) != size || checkSquare(body, s.MaxSize) != nil {
		return rows
	}
	s.Notef(rows[0].Number, "skipped the coordinates or the heading beside the grid")
	body[0].Title = rows[0].Title
	return body
}

// isHeading reports whether a row is unlike those below it.
func (s *Stacker) isHeading(top Row, body []Row) bool {
	counts := areCoordinates(top.Cells) || top.Cells[0] == "" && areCoordinates(top.Cells[1:])
	switch hasSide := len(body[0].Cells) == len(body)+1; {
	case top.Doubtful, counts && (hasSide || !s.hasLabels()): // labels may count by chance
		return true
	case !s.hasLabels() || len(top.Cells) != len(body):
		return false
	}
	labels := cellSet(body)
	return mostOf(top.Cells, func(label string) bool { return !labels[label] })
}

// areCoordinates reports whether cells count up from 0, 1 or A, or down to 1 as on a chessboard.
func areCoordinates(cells []string) bool {
	follow := func(name func(i int) string) bool {
		for i, cell := range cells {
			if !strings.EqualFold(cell, name(i)) {
				return false
			}
		}
		return true
	}
	return follow(strconv.Itoa) || follow(func(i int) string { return strconv.Itoa(i + 1) }) ||
		follow(func(i int) string { return strconv.Itoa(len(cells) - i) }) || follow(func(i int) string { return string(rune('A' + i)) })
}
