package formats

import (
	"fmt"
	"slices"
	"strings"

	"github.com/whittle/whittle/problems/internal/scan"
	"github.com/whittle/whittle/problems/sudoku/internal/rules"
)

// record reads a line in which one word is a whole puzzle, and the others are its
// region map, notes or more columns of a table. It reports whether the line was that.
func (rd *reader) record(line scan.Line, text string) bool {
	if len(text) < rules.MinSize*rules.MinSize {
		return false
	}
	words := strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(":=&#", r) || scan.IsSeparator(r) })
	isTable := len(words) > 1 && strings.ContainsAny(strings.Trim(text, " \t,;"), "\t,;")
	isTable = isTable || len(words) > 1 && isSmallGrid(words[0]) && isSmallGrid(words[1])
	regions := ""
	if i := slices.IndexFunc(words, isMapWord); i >= 0 && len(words) > 1 {
		regions, isTable = words[i], true
		words = slices.Delete(words, i, i+1)
	}
	open, full := gridsAmong(words, isTable)
	grids := slices.Concat(open, full)
	if len(grids) == 0 {
		return false
	}
	defer rd.keepWords(line)
	switch {
	case len(open) > 1:
		rd.Fail(rd.Take(), line.Number, fmt.Errorf("%d columns have blanks, so any could be the puzzle; keep only one", len(open)))
	case regions != "":
		rd.mapped(scan.Spell(line, grids[0]), scan.Spell(line, regions))
	case !rd.classic(line, grids[0]):
		row := scan.Spell(line, grids[0])
		row.Title = rd.Take()
		rd.whole(row)
	}
	return true
}

// mapped reads a jigsaw whose givens and regions are each one word.
func (rd *reader) mapped(givens, regions scan.Row) {
	givens.Title = rd.Take()
	if len(givens.Cells) != len(regions.Cells) {
		rd.Fail(givens.Title, givens.Number, fmt.Errorf("the puzzle has %s, and its region map %d", scan.Count(len(givens.Cells), "cell"), len(regions.Cells)))
	} else if p, err := rd.givens(scan.Fold(givens)); err != nil {
		rd.Fail(p.Name, givens.Number, err)
	} else {
		rd.hold(p, givens.Number)
		rd.addRegions(scan.Fold(regions))
	}
}

// gridsAmong returns the words that are whole grids: those with blanks, and those without.
// Small grids look like numbers, and count only in a table.
func gridsAmong(words []string, isTable bool) (open, full []string) {
	for _, word := range words {
		switch isGrid := isLongGrid(word) || isTable && isSmallGrid(word); {
		case !isGrid:
		case !strings.ContainsFunc(word, isBlank):
			full = append(full, word)
		case !slices.Contains(open, word):
			open = append(open, word)
		}
	}
	if len(open) == 0 && len(full) > 0 { // a puzzle that was cut short must not pass its solution off as itself
		open = slices.DeleteFunc(words, func(word string) bool { return !isStump(word) })
	}
	if len(open) > 1 { // beside a long grid, a short one is an identifier
		if long := slices.DeleteFunc(slices.Clone(open), isSmallGrid); len(long) > 0 {
			open = long
		}
	}
	return open, full
}

// isStump reports whether a word looks like the start of a puzzle.
func isStump(word string) bool {
	return len(word) >= 15 && areCellMarks(word) && strings.ContainsFunc(word, isBlank)
}
