package formats

import (
	"slices"
	"strings"

	"github.com/whittle/whittle/problems/internal/scan"
	"github.com/whittle/whittle/problems/sudoku/internal/rules"
)

// pencilMarks reads a grid that lists the candidates of every cell, as solvers print
// it and forums quote it. A cell with one candidate is a given.
func (rd *reader) pencilMarks(line scan.Line) bool {
	first := scan.Row{Line: line, Cells: candidateLists(line.Text)}
	size := len(first.Cells)
	if size == 0 || !hasChoice(first) && rd.Continues(size) {
		return false
	}
	rows, undo := rd.rowsFrom(first, candidateLists)
	if scan.CountFunc(rows, hasChoice) < 2 { // a solution, or rows with a slip
		undo()
		return false
	}
	if len(rows) < size {
		rd.deliver(line, nil, scan.At(rows[len(rows)-1].Number+1, "the pencil marks break off after %s of %d: each cell needs its candidates, in rising order", scan.Count(len(rows), "row"), size))
		return true
	}
	rd.deliver(line, withCandidates(size, scan.CellsOf(rows)), nil)
	return true
}

func hasChoice(row scan.Row) bool {
	return slices.ContainsFunc(row.Cells, func(cell string) bool { return len(cell) > 1 })
}

// candidateLists splits a row of pencil marks, without the signs that point cells out.
// It returns nil for any other line.
func candidateLists(text string) []string {
	const digits = "123456789"
	if len(text) > 400 || strings.ContainsAny(text, "0.") || strings.IndexAny(strings.TrimSpace(text), "[{#/%") == 0 {
		return nil
	}
	lists := strings.FieldsFunc(text, func(r rune) bool { return r == ':' || scan.IsSeparator(r) })
	if len(lists) < rules.MinSize || len(lists) > len(digits) {
		return nil
	}
	for i, list := range lists {
		lists[i] = strings.Trim(list, "*#@^u")
		rising := slices.IsSorted([]byte(lists[i])) && len(slices.Compact([]byte(lists[i]))) == len(lists[i])
		if lists[i] == "" || strings.Trim(lists[i], digits[:len(lists)]) != "" || !rising {
			return nil
		}
	}
	return lists
}

// sukaku reads 729 characters: for each cell, each digit in its place or a blank for it.
func sukaku(text string) (*rules.Puzzle, error) {
	const size = 9
	if len(text) < size*size*size {
		return nil, nil
	}
	text = strings.TrimSpace(scan.Clean(text))
	if len(text) != size*size*size {
		return nil, nil
	}
	lists := make([]string, size*size)
	for i, r := range text {
		if r == rune('1'+i%size) {
			lists[i/size] += string(r)
		} else if !isBlank(r) {
			return nil, nil
		}
	}
	if slices.Contains(lists, "") { // a 27×27 puzzle has as many cells
		return nil, nil
	}
	return withCandidates(size, lists), nil
}

// withCandidates keeps the marks as clues: they may be all that makes the solution unique.
func withCandidates(size int, lists []string) *rules.Puzzle {
	p := &rules.Puzzle{Size: size, Givens: make([]int, size*size)}
	for cell, list := range lists {
		var digits []int
		for _, r := range list {
			digits = append(digits, int(r-'0'))
		}
		if len(digits) == 1 {
			p.Givens[cell] = digits[0]
		} else if len(digits) < size {
			p.Clues = append(p.Clues, rules.Clue{Rule: "pencil-marks", Cells: []int{cell}, Values: digits})
		}
	}
	return p
}
