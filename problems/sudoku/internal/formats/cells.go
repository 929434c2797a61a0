package formats

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/whittle/whittle/problems/internal/scan"
	"github.com/whittle/whittle/problems/sudoku/internal/rules"
)

func isDigit(r rune) bool  { return r >= '0' && r <= '9' }
func isLetter(r rune) bool { return r >= 'A' && r <= 'Z' || r >= 'a' && r <= 'z' }

func isBlank(r rune) bool {
	return r == '.' || r == '0' || !isDigit(r) && strings.ContainsRune("_-*xX?·•∙⋅□■◻⬜○–—", r)
}

func isCellMark(r rune) bool { return isDigit(r) || isBlank(r) }

func areCellMarks(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return !isCellMark(r) })
}

func isNumber(word string) bool { return strings.Trim(word, "0123456789") == "" }

// isBlankCell allows for doubled marks, as in a grid of two-digit numbers.
func isBlankCell(cell string) bool {
	return cell == "-1" || !strings.ContainsFunc(cell, func(r rune) bool { return !isBlank(r) })
}

// tally counts a text's digits and blank marks, its other Latin letters, and the rest.
func tally(text string) (marks, letters, others int) {
	for _, r := range text {
		switch {
		case isCellMark(r):
			marks++
		case isLetter(r):
			letters++
		default:
			others++
		}
	}
	return marks, letters, others
}

// isLongGrid reports whether a word is too long for a row and is, or was meant
// to be, a whole puzzle.
func isLongGrid(word string) bool {
	if len(word) <= rules.MaxSize {
		return false
	}
	marks, letters, others := tally(word)
	if strings.Trim(word, "-_*+–—") == "" {
		return false // a rule
	}
	if length := marks + letters + others; length < 100 { // too short to need letters
		nearlyAllMarks := 10*marks >= 9*length
		return nearlyAllMarks && !scan.IsRule(strings.ReplaceAll(word, ".", "0"))
	}
	fewStrays := 10*others < marks+letters
	unlikeProse := marks > letters/8 || scan.Root(len(word)) > 0
	return fewStrays && unlikeProse
}

// isSmallGrid reports whether a word is a whole 4×4 or 6×6 puzzle.
func isSmallGrid(word string) bool {
	size := rune(scan.Root(len(word)))
	isStray := func(r rune) bool { return !isBlank(r) && (r < '1' || r > '0'+size) }
	return (size == 4 || size == 6) && !strings.ContainsFunc(word, isStray)
}

// isMostlyCells reports whether text, which could not be read as cells, has many.
func isMostlyCells(text string) bool {
	marks, letters, others := tally(strings.Join(scan.Words(text), ""))
	return marks >= 12 && marks > letters+others
}

type lineKind int

const (
	cells lineKind = iota
	frame
	prose
)

// splitRow tells a row from a frame or prose, and splits it. text is the line after [scan.Clean].
func splitRow(line scan.Line, text string) (scan.Row, lineKind) {
	if row, ok := tableRow(line, text); ok {
		return row, cells
	}
	if scan.StartsWithDate(text) {
		return scan.Row{}, prose
	}
	if row, ok := slipRow(line, text); ok {
		return row, cells
	}
	if label, rest, found := strings.Cut(text, ":"); found && scan.HasWord(label) && !strings.Contains(rest, ":") {
		if row, kind := splitRow(line, rest); kind == cells && !row.Doubtful && len(row.Cells) >= 9 {
			return row, cells // as in "Row 1: 53..7...."
		}
	}
	words := strings.FieldsFunc(text, func(r rune) bool { return r == '!' || r == ':' || scan.IsSeparator(r) })
	row := wordRow(line, words)
	joined := strings.Join(row.Cells, "")
	switch mark, _ := utf8.DecodeRuneInString(joined); {
	case joined == "":
		return row, frame
	case strings.ContainsRune("-_*–—", mark) && strings.Trim(joined, string(mark)) == "":
		row.Filler = true
		return row, cells
	case scan.IsRule(text):
		return row, frame
	case isLetterRow(row.Cells):
		return row, cells
	}
	if note := slices.IndexFunc(words, scan.HasWord); note >= 0 {
		// A word among the cells is a mistake, and a word after them is a note.
		marks, letters, others := tally(words[note])
		if isMistypedRow := marks > letters+others && len(words[note]) >= 9; !isMistypedRow {
			row = wordRow(line, words[:note])
			if len(row.Cells) < rules.MinSize {
				return row, prose
			}
			joined = strings.Join(row.Cells, "")
			row.Doubtful = len(row.Cells) < 9
		}
	}
	marks, letters, others := tally(joined)
	if marks == 0 && len(words) < rules.MinSize {
		return row, prose
	}
	row.Doubtful = row.Doubtful || letters+others > 0 || len(row.Cells) < rules.MinSize
	return row, cells
}

// tableRow splits a row that has one cell in each field, and perhaps empty ones.
func tableRow(line scan.Line, text string) (scan.Row, bool) {
	fields, delimiter := scan.Fields(text, scan.IsWord)
	if fields == nil && strings.Contains(text, "\t") && strings.Trim(text, "\t0123456789") == "" {
		fields, delimiter = scan.Split(text, '\t'), '\t' // its empty end was trimmed
	}
	narrow, wide, doubtful := 0, 0, false
	for i, field := range fields {
		if len(field) > 2 {
			field = strings.TrimSuffix(field, ".0")
		}
		fields[i] = field
		if width := utf8.RuneCountInString(field); width < 2 {
			narrow++
		} else if width > 2 {
			wide++
		}
		doubtful = doubtful || !areCellMarks(field)
	}
	isTitle := wide == 1 && len(scan.Words(text)) < 3
	if fields == nil || wide > 1 || isTitle { // one wide field is a slip
		return scan.Row{}, false
	}
	row := scan.TableRow(line, fields, delimiter)
	row.Doubtful = doubtful && !isLetterRow(fields)
	// Bars between pairs of characters are the sides of boxes.
	isFrame := delimiter == '|' && (narrow == 0 || strings.Contains(text, "--"))
	return row, !isFrame
}

// slipRow splits a table's row that has text in one inner cell, such as "n/a",
// so that the error can name the cell. Text at either end is a title or a note.
func slipRow(line scan.Line, text string) (scan.Row, bool) {
	isText := func(field string) bool { return len(field) > 2 || strings.ContainsFunc(field, isLetter) }
	for _, delimiter := range "\t;," {
		if n := strings.Count(text, string(delimiter)) + 1; n < rules.MinSize || n > rules.MaxSize {
			continue
		}
		fields := scan.Split(text, delimiter)
		i := slices.IndexFunc(fields, isText)
		if isInner := i > 0 && i < len(fields)-1; !isInner || slices.ContainsFunc(fields[i+1:], isText) {
			continue
		}
		isWord := strings.ContainsFunc(fields[i], isLetter) && !isDigit(rune(fields[i][0]))
		if hasCells := strings.Join(fields, "") != fields[i]; isWord && hasCells {
			return scan.Row{Line: line, Cells: fields, Doubtful: true}, true
		}
	}
	return scan.Row{}, false
}

// wordRow makes each word a cell if they look like spaced numbers, and otherwise each character.
func wordRow(line scan.Line, words []string) scan.Row {
	single := false
	for _, word := range words {
		width := utf8.RuneCountInString(word)
		isPair := width == 2 && (isNumber(word) || isBlankCell(word))
		isSlip := width == 3 && isNumber(word) && len(words) >= 9
		if width > 1 && !isPair && !isSlip {
			return scan.Spell(line, words...)
		}
		single = single || width == 1
	}
	manyPairs := len(words) > 9 && !slices.ContainsFunc(words, func(w string) bool { return len(w) > 2 })
	if single || manyPairs {
		return scan.Row{Line: line, Cells: words}
	}
	return scan.Spell(line, words...)
}

// isLetterRow reports whether cells could be a row, or all, of a grid large
// enough to need letters. Unlike prose, they keep to one case and to the first
// letters of the alphabet, and seldom repeat in a row.
func isLetterRow(cells []string) bool {
	size := len(cells)
	if size > rules.MaxSize {
		size = scan.Root(size)
	}
	var upper, lower bool
	var seen [26]bool
	repeats := 0
	for _, cell := range cells {
		r, width := utf8.DecodeRuneInString(cell)
		switch {
		case cell == "" || width == len(cell) && isCellMark(r):
			continue
		case len(cell) > 1 || !isLetter(r) || letterIndex(r) >= size:
			return false
		case seen[letterIndex(r)]:
			repeats++
		}
		seen[letterIndex(r)] = true
		upper, lower = upper || unicode.IsUpper(r), lower || unicode.IsLower(r)
	}
	oneCase, isWholeGrid := upper != lower, len(cells) > rules.MaxSize
	return size > 9 && oneCase && (repeats <= 1 || isWholeGrid)
}

func letterIndex(r rune) int { return int(unicode.ToUpper(r) - 'A') }
