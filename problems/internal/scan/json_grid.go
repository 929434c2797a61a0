package scan

import (
	"slices"
	"strings"
)

// Square reads a grid: a list of rows, each a list of cells or a string, or else one flat
// list or one string. split turns a line of a string into rows, and what names v in an error.
func (v JSON) Square(what string, maxSize int, split func(Line) []Row) ([]Row, error) {
	if len(v.raw) > 64*maxSize*maxSize {
		return nil, At(v.Line, "%s is past the size limit of %d", what, maxSize)
	}
	// A grid's digits may lack their quotes, but no 4×4 is as short as a size or a switch.
	if !v.Missing() && !v.IsNested() && !v.isString() && len(v.raw) < 4*4 {
		return nil, At(v.Line, "%s must be a list of rows or a string, not %s", what, v.Text())
	}
	items := []JSON{v}
	if v.IsList() && !v.isFlat() {
		items = v.Items(-1)
	}
	var rows []Row
	for _, item := range items {
		if cells, ok := item.unwrapped().cells(); ok {
			rows = append(rows, Row{Line: Line{Number: item.Line}, Cells: wholeNumbers(cells)})
			continue
		}
		for text := range strings.Lines(item.Text()) {
			rows = append(rows, split(Line{item.Line, strings.TrimRight(text, "\r\n")})...)
		}
	}
	if len(rows) == 0 || len(rows[0].Cells) == 0 {
		return nil, At(v.Line, "%s has no cells", what)
	}
	if len(rows) == 1 {
		rows = Fold(rows[0])
	}
	if cells := len(rows[0].Cells); len(rows) == 1 && cells > 1 {
		return nil, At(v.Line, "%s has %s, which is not a square number", what, Count(cells, "cell"))
	}
	return rows, checkSquare(rows, maxSize)
}

// cells returns the items of a list as text. It reports false for any other value.
func (v JSON) cells() (cells []string, ok bool) {
	for _, item := range v.Items(-1) {
		cells = append(cells, strings.TrimSpace(item.Text()))
	}
	return cells, v.IsList()
}

// isFlat reports whether a list's items are too short to be the rows of a grid.
func (v JSON) isFlat() bool {
	cells, _ := v.cells()
	isShort := func(cell string) bool {
		return symbolCount(cell) < len(cells)-1 && (Root(len(cells)) > 0 || symbolCount(cell) <= 2)
	}
	return mostOf(cells, isShort) && !slices.ContainsFunc(v.Items(1), JSON.IsNested)
}

// unwrapped returns the list in an object that has nothing else, such as {"colors": [0, 0, 1]}, and otherwise v.
func (v JSON) unwrapped() JSON {
	if v.IsObject() && len(v.Fields()) == 1 && v.Fields()[0].IsList() {
		return v.Fields()[0].JSON
	}
	return v
}

// isGrid tells a list that is one grid from a list of instances, by whether its first item is a whole one.
func (a *Alphabet) isGrid(v JSON) bool {
	items := v.Items(a.MaxSize + 1)
	if len(items) == 0 || items[0].IsObject() {
		return false
	}
	first := items[0]
	if !first.IsList() {
		t := a.tokenize(Line{}, Clean(first.Text()))
		isSmall := t.kind == rowLine && LooksWhole(t.rows[0].Cells) && len(t.rows[0].Cells) != len(items)
		return t.kind != wholeLine && !isSmall
	}
	cells, _ := first.cells()
	if slices.ContainsFunc(first.Items(1), JSON.IsNested) || len(cells) > a.MaxSize {
		return false
	}
	if a.hasLabels() && len(items) == len(cells) {
		var labels []string
		for _, item := range items {
			row, _ := item.cells()
			labels = append(labels, row...)
		}
		// A word of n letters may be a label or a row, but n boards do not share just n rows.
		if distinct(labels) <= len(cells)+1 {
			return true
		}
	}
	return !a.areRowStrings(cells)
}

// areRowStrings reports whether strings are the rows of a grid, rather than the cells of a row.
func (a *Alphabet) areRowStrings(texts []string) bool {
	size := len(texts)
	var cells []string
	isLong := func(text string) bool {
		rows := a.Rows(Line{Text: text})
		if len(rows) != 1 {
			return false
		}
		cells = append(cells, rows[0].Cells...)
		return len(rows[0].Cells) >= max(size-1, 2)
	}
	return size <= a.MaxSize+1 && mostOf(texts, isLong) && (!a.hasLabels() || distinct(cells) <= size+1)
}

// isFramedRow reports whether a list that stands on one line is only a row in brackets.
func (s *Stacker) isFramedRow(v JSON) bool {
	if !v.IsList() || len(v.raw) > maxRowBytes || slices.ContainsFunc(v.Items(-1), JSON.IsNested) {
		return false
	}
	cells, _ := v.cells()
	return len(cells) == 0 || s.isGrid(v) && (len(cells) == 1 || !s.areRowStrings(cells) || s.isRowOfOneLabel(cells))
}
