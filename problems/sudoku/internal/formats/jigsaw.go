package formats

// A jigsaw is often saved as two grids: its givens, and a map with a label for
// each cell's region. So a plain grid is held back until the next one is seen.

import (
	"cmp"
	"slices"
	"strings"

	"github.com/whittle/whittle/problems/internal/grid"
	"github.com/whittle/whittle/problems/internal/scan"
	"github.com/whittle/whittle/problems/sudoku/internal/rules"
)

// A pairing is what the reader knows of the grids that may make a jigsaw.
type pairing struct {
	puzzle    *rules.Puzzle // held back, and not yet validated
	start     int           // its line
	isPlain   bool          // it has only givens, and a map may follow
	regions   []scan.Row    // a map that is held back
	mapsFirst bool          // the file starts with a map
}

// isRegionMap reports whether a square grid's cells lie in patches of about a row's length.
// In a puzzle or a solution, only blanks stand beside their like.
func isRegionMap(cells []string) bool {
	size := scan.Root(len(cells))
	if size < rules.MinSize || size > rules.MaxSize || slices.Contains(cells, ".") || slices.Contains(cells, "") {
		return false
	}
	patch, joined := map[string]int{}, 0
	for cell, label := range cells {
		patch[label]++
		if patch[label] > 2*size {
			return false
		}
		if grid.Joined(size, cells, cell) {
			joined++
		}
	}
	return 4*joined >= 3*len(cells)
}

// isMapWord is isRegionMap for a grid in one word. Most puzzles are ruled out without being split.
func isMapWord(word string) bool {
	size := scan.Root(len(word))
	if size < rules.MinSize || strings.Contains(word, ".") || strings.Count(word, "0") > 2*size {
		return false
	}
	repeats := 0 // across and down; a patch of n cells has at least n-1
	for i := 1; i < len(word); i++ {
		if word[i] == word[i-1] || i >= size && word[i] == word[i-size] {
			repeats++
		}
	}
	return 3*repeats >= len(word) && isRegionMap(strings.Split(word, ""))
}

// letterMap reads a map whose rows, such as "AAABBBCCC", would pass for words.
func (rd *reader) letterMap(line scan.Line) bool {
	letters := func(text string) []string {
		if strings.ContainsFunc(text, func(r rune) bool { return !isLetter(r) && !scan.IsSeparator(r) }) {
			return nil
		}
		return strings.Split(strings.Join(scan.Words(text), ""), "")
	}
	first := scan.Row{Line: line, Cells: letters(line.Text)}
	if len(first.Cells) < rules.MinSize {
		return false
	}
	rows, undo := []scan.Row{first}, func() {}
	if isRegionMap(first.Cells) {
		rows = scan.Fold(first)
	} else if len(first.Cells) <= rules.MaxSize {
		rows, undo = rd.rowsFrom(first, letters)
	}
	if len(rows) != len(rows[0].Cells) || !isRegionMap(scan.CellsOf(rows)) {
		undo()
		return false
	}
	rows[0].Title = rd.Take()
	rd.regionMap(rows)
	return true
}

// hold keeps a puzzle back, since a rule may be named below it.
func (rd *reader) hold(p *rules.Puzzle, line int) {
	rd.Hold(line, rd.sendHeld)
	rd.puzzle, rd.start, rd.isPlain = p, line, false
}

// plain takes a puzzle that has only givens.
func (rd *reader) plain(p *rules.Puzzle, line int) {
	if rows := rd.regions; rd.mapsFirst && len(rows) == p.Size {
		p.Name = cmp.Or(rows[0].Title, p.Name)
		rd.puzzle, rd.regions = p, nil
		rd.addRegions(rows)
		return
	}
	rd.hold(p, line)
	rd.isPlain = true
}

// regionMap joins a map to the puzzle before it or, in a file that puts maps first, to the next.
func (rd *reader) regionMap(rows []scan.Row) {
	rd.mapsFirst = rd.mapsFirst || rd.puzzle == nil && !rd.Found()
	if !rd.mapsFirst && rd.puzzle != nil && rd.isPlain && rd.puzzle.Size == len(rows) {
		rd.addRegions(rows)
		return
	}
	rd.hold(nil, rows[0].Number)
	rd.regions = rows
}

// addRegions makes a jigsaw of the puzzle that is held. From then on, each puzzle waits for its map.
func (rd *reader) addRegions(rows []scan.Row) {
	p := rd.puzzle
	rd.isPlain, rd.Waits = false, true
	rd.Unhold()
	rd.Notef(rows[0].Number, "read the grid of labels as the regions of a jigsaw")
	regions, _, err := scan.Regions(rows)
	if err != nil {
		rd.puzzle = nil
		rd.Fail(p.Name, rd.start, err)
		return
	}
	p.Regions, p.BoxRows = regions, 0
	rd.hold(p, rd.start)
}

// release sends what was held. A map alone is read as the puzzle that it would be.
func (rd *reader) release() {
	p, rows := rd.puzzle, rd.regions
	rd.puzzle, rd.regions = nil, nil
	var err error
	if rows != nil {
		rd.Notef(rd.start, "the grid looks like a jigsaw's regions, but has no puzzle of its size beside it, so it is read as one")
		p, err = rd.givens(rows)
	}
	if err == nil {
		err = rd.applyRemarks(p)
	}
	rd.send(p.Name, rd.start, p, cmp.Or(err, p.Validate()))
}
