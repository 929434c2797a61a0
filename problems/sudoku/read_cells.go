package sudoku

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/whittle/whittle/problems/internal/grid"
	"github.com/whittle/whittle/problems/internal/scan"
)

func isDigit(r rune) bool  { return r >= '0' && r <= '9' }
func isLetter(r rune) bool { return r >= 'A' && r <= 'Z' || r >= 'a' && r <= 'z' }

func isBlank(r rune) bool {
	return r == '.' || r == '0' || !isDigit(r) && strings.ContainsRune("_-*xX?·•∙⋅□■◻⬜○–—", r)
}

func isCellMark(r rune) bool { return isDigit(r) || isBlank(r) }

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
	if len(word) <= MaxSize {
		return false
	}
	marks, letters, others := tally(word)
	if letters == 0 && strings.Trim(word, "-_*+–—") == "" {
		return false // a rule
	}
	if length := marks + letters + others; length < 100 {
		return 10*marks >= 9*length && !scan.IsRule(strings.ReplaceAll(word, ".", "0"))
	}
	return 10*others < marks+letters && (marks > letters/8 || scan.Root(len(word)) > 0)
}

// isSmallGrid reports whether a word is a whole 4×4 or 6×6 puzzle.
func isSmallGrid(word string) bool {
	size := rune(scan.Root(len(word)))
	return (size == 4 || size == 6) && !strings.ContainsFunc(word, func(r rune) bool { return !isBlank(r) && (r < '1' || r > '0'+size) })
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
		if marks, letters, others := tally(words[note]); marks <= letters+others || len(words[note]) < 9 {
			if row = wordRow(line, words[:note]); len(row.Cells) < MinSize {
				return row, prose
			}
			joined = strings.Join(row.Cells, "")
			row.Doubtful = len(row.Cells) < 9
		}
	}
	marks, letters, others := tally(joined)
	if marks == 0 && len(words) < MinSize {
		return row, prose
	}
	row.Doubtful = row.Doubtful || letters+others > 0 || len(row.Cells) < MinSize
	return row, cells
}

// tableRow splits a row that has one cell in each field, and perhaps empty ones.
func tableRow(line scan.Line, text string) (scan.Row, bool) {
	fields, delimiter := scan.Fields(text)
	if fields == nil && strings.Contains(text, "\t") && strings.Trim(text, "\t0123456789") == "" {
		fields, delimiter = strings.Split(text, "\t"), "\t" // its empty end was trimmed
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
		doubtful = doubtful || strings.ContainsFunc(field, func(r rune) bool { return !isCellMark(r) })
	}
	if wide > 1 || wide == 1 && len(scan.Words(text)) < 3 { // one is a slip, unless it is a title
		return scan.Row{}, false
	}
	row := scan.TableRow(line, fields, delimiter)
	row.Doubtful = doubtful && !isLetterRow(fields)
	// Bars between pairs of characters are the sides of boxes.
	return row, fields != nil && (narrow > 0 || delimiter != "|") && (delimiter != "|" || !strings.Contains(text, "--"))
}

// slipRow splits a table's row that has text in one inner cell, such as "n/a",
// so that the error can name the cell. Text at either end is a title or a note.
func slipRow(line scan.Line, text string) (scan.Row, bool) {
	isText := func(field string) bool { return len(field) > 2 || strings.ContainsFunc(field, isLetter) }
	for _, delimiter := range []string{"\t", ";", ","} {
		if n := strings.Count(text, delimiter) + 1; n < MinSize || n > MaxSize {
			continue
		}
		fields := strings.Split(text, delimiter)
		for i, field := range fields {
			fields[i] = strings.Trim(field, ` "`)
		}
		i := slices.IndexFunc(fields, isText)
		if i > 0 && i < len(fields)-1 && strings.ContainsFunc(fields[i], isLetter) && !slices.ContainsFunc(fields[i+1:], isText) &&
			strings.Join(fields, "") != fields[i] && !strings.ContainsAny(fields[i][:1], "0123456789") {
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
		if width > 2 && (len(words) < 9 || width > 3 || strings.Trim(word, "0123456789") != "") ||
			width == 2 && !isBlankCell(word) && strings.Trim(word, "0123456789") != "" {
			return scan.Spell(line, words...)
		}
		single = single || width == 1
	}
	if single || len(words) > 9 && !slices.ContainsFunc(words, func(w string) bool { return len(w) > 2 }) {
		return scan.Row{Line: line, Cells: words}
	}
	return scan.Spell(line, words...)
}

// isLetterRow reports whether cells could be a row, or all, of a grid large
// enough to need letters. Unlike prose, they keep to one case and to the first
// letters of the alphabet, and seldom repeat in a row.
func isLetterRow(cells []string) bool {
	size := len(cells)
	if size > MaxSize {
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
	return size > 9 && upper != lower && (repeats <= 1 || len(cells) > MaxSize)
}

func letterIndex(r rune) int { return int(unicode.ToUpper(r) - 'A') }

// An alphabet says what a grid's single characters stand for.
type alphabet struct {
	zero    int // the value of 0, which is also added to the other digits; 0 makes it a blank
	a       int // the value of A, or 0 if letters are not digits
	xIsUsed bool
}

// alphabetOf chooses among 1–9, 1–9 then A–Z, 0–9 then A–Z, and A–Z.
func (rd *reader) alphabetOf(rows []scan.Row) (alphabet, error) {
	size := len(rows)
	if size <= 9 {
		return alphabet{}, nil
	}
	zeros, digits, blanks, lastLetter := 0, 0, 0, -1
	for _, row := range rows {
		for _, cell := range row.Cells {
			switch {
			case cell == "0":
				zeros++
			case isBlankCell(cell):
				blanks++
			case len(cell) > 1:
				if _, err := strconv.Atoi(cell); err == nil {
					return alphabet{}, nil
				}
			case isDigit(rune(cell[0])):
				digits++
			case isLetter(rune(cell[0])):
				lastLetter = max(lastLetter, letterIndex(rune(cell[0])))
			}
		}
	}
	fromZero, fromOne := alphabet{zero: 1, a: 11, xIsUsed: size >= 34}, alphabet{a: 10, xIsUsed: size >= 33}
	needsOne := lastLetter+fromZero.a > size
	line := rows[0].Number
	switch {
	case lastLetter < 0 && (zeros == 0 || blanks == 0):
		return alphabet{}, nil
	case digits == 0 && lastLetter >= 0 && (needsOne || size != 16):
		if !needsOne {
			rd.Notef(line, "read A as 1, since the grid has no digits")
		}
		return alphabet{a: 1, xIsUsed: size >= 24}, nil
	case zeros > 0 && blanks > 0 && needsOne:
		return alphabet{}, scan.At(line, "the grid has both 0 and %c beside its blanks, which is one digit too many", 'A'+lastLetter)
	case zeros > 0 && blanks > 0 && lastLetter < 0:
		rd.Notef(line, "read 0 as the first digit, since other marks are the blanks")
		return fromZero, nil
	case needsOne || zeros > size && blanks == 0:
		return fromOne, nil
	case zeros > 0 && blanks == 0 && zeros < size:
		rd.Notef(line, "read 0 as a blank and A as 10")
		return fromOne, nil
	case zeros > 0:
		return fromZero, nil
	case size == 16:
		rd.Notef(line, "the grid has neither 0 nor G; read 0 to F as 1 to 16")
		return fromZero, nil
	}
	return fromOne, nil
}

// value returns the digit that a cell stands for, or 0 for a blank.
func (a alphabet) value(cell string) (int, bool) {
	if len(cell) == 1 {
		switch r := rune(cell[0]); {
		case isDigit(r):
			return int(r-'0') + a.zero, true
		case isLetter(r) && a.a > 0 && (a.xIsUsed || !isBlank(r)):
			return letterIndex(r) + a.a, true
		}
	}
	if isBlankCell(cell) {
		return 0, true
	}
	n, err := strconv.ParseUint(strings.TrimSuffix(cell, ".0"), 10, 16)
	return int(n), err == nil
}

// digits returns the givens of a square grid.
func (rd *reader) digits(rows []scan.Row) ([]int, error) {
	size := len(rows)
	if err := grid.CheckSize(size, MinSize, MaxSize); err != nil {
		return nil, err
	}
	alphabet, err := rd.alphabetOf(rows)
	if err != nil {
		return nil, err
	}
	givens := make([]int, 0, size*size)
	for r, row := range rows {
		for c, cell := range row.Cells {
			digit, ok := alphabet.value(cell)
			if !ok || digit > size {
				return nil, scan.At(row.Number, "%s holds %.20q, which is neither a blank nor a digit from 1 to %d", grid.SquareName(r, c), cell, size)
			}
			givens = append(givens, digit)
		}
	}
	return givens, nil
}
