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
		return false // a frame
	}
	if length := marks + letters + others; length < 100 { // too short to need letters
		nearlyAllMarks := 10*marks >= 9*length
		return nearlyAllMarks && !scan.IsFrame(strings.ReplaceAll(word, ".", "0"))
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

// digitCells is Sudoku's part in the tokenizer.
var digitCells = &scan.Alphabet{MaxSize: rules.MaxSize, IsCell: isCell, IsRow: isRow, Boxed: true}

// isCell reports whether a word is a number or a blank, of at most two characters.
func isCell(word string) bool {
	return utf8.RuneCountInString(word) <= 2 && (scan.IsNumber(word) || isBlankCell(word))
}

func isRow(row scan.Row) bool {
	hasText := slices.ContainsFunc(row.Cells, func(cell string) bool { return !areCellMarks(cell) })
	return len(row.Cells) >= rules.MinSize && (!hasText || isLetterRow(row.Cells))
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
