package scan

import (
	"encoding/csv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"
	"golang.org/x/text/unicode/norm"
)

var (
	terminalColour = Pattern("\x1b\\[[0-9;]*m")
	colourCode     = Pattern(`^#([[:xdigit:]]{3}|[[:xdigit:]]{6}|[[:xdigit:]]{8})$`)
)

// Clean readies a line for splitting. It drops a trailing comment and terminal
// colours, undoes a word processor's ellipses and wide digits, turns upright
// frame lines into "|", and unwraps a row of a matrix in a program's source or output.
func Clean(text string) string {
	if strings.Contains(text, "\x1b") {
		text = terminalColour().ReplaceAllString(text, "")
	}
	text, _ = CutComment(strings.Map(plainRune, norm.NFKC.String(text)))
	if before, after, found := strings.Cut(text, "["); found {
		before = strings.TrimSpace(before)
		isAssigned := strings.HasSuffix(before, "=") || strings.HasSuffix(before, "(")
		isYAML := before == "-" || strings.HasSuffix(before, ":") && strings.HasPrefix(after, "[")
		if before == "" || isAssigned || isYAML {
			text = strings.TrimRight(strings.TrimLeft(after, "[ "), "]),; \t")
		}
	}
	return text
}

func plainRune(r rune) rune {
	switch {
	case r < utf8.RuneSelf:
		return r
	case strings.ContainsRune("│┃║┆┇┊┋╎╏¦", r):
		return '|'
	case unicode.Is(unicode.Variation_Selector, r) || r == '\u200b' || r == '\u20e3': // zero-width space, keycap
		return -1
	}
	return r
}

// CutComment splits a line at a "#" or "//" that follows a space.
func CutComment(text string) (code, comment string) {
	marks := []string{" //", " #", "\t#"}
	if isColourRow(text) {
		marks = []string{" //", " # "}
	}
	code = text
	for _, mark := range marks {
		code, _, _ = strings.Cut(code, mark)
	}
	return code, text[len(code):]
}

// isColourRow reports whether most words are codes such as #BBA3E2, which would pass for a comment.
func isColourRow(text string) bool {
	if strings.Count(text, "#") < 3 {
		return false
	}
	words := Words(text)
	return mostOf(words, colourCode().MatchString) && words[0] != "#"
}

// CountFunc counts the items that pass a test.
func CountFunc[T any](items []T, test func(T) bool) (n int) {
	for _, item := range items {
		if test(item) {
			n++
		}
	}
	return n
}

func mostOf[T any](items []T, test func(T) bool) bool { return 2*CountFunc(items, test) > len(items) }

func isBoxDrawing(r rune) bool { return r >= 0x2500 && r <= 0x257f }

// IsSeparator reports whether r stands between cells and is never one itself.
func IsSeparator(r rune) bool {
	if r >= '0' && r <= '9' || r >= 'A' && r <= 'Z' || r == '.' {
		return false
	}
	return unicode.IsSpace(r) || strings.ContainsRune(`,;|/"'[](){}“”‘’`, r) || isBoxDrawing(r)
}

// Words splits text at separators.
func Words(text string) []string { return strings.FieldsFunc(text, IsSeparator) }

// Symbols splits words into what a person sees as single characters.
func Symbols(words ...string) []string {
	symbols := make([]string, 0, len(strings.Join(words, "")))
	for _, word := range words {
		for state := -1; word != ""; {
			symbol := word[:1]
			if word[0] < utf8.RuneSelf && (len(word) == 1 || word[1] < utf8.RuneSelf) { // nothing joins two ASCII characters
				word, state = word[1:], -1
			} else {
				symbol, word, _, state = uniseg.FirstGraphemeClusterInString(word, state)
			}
			symbols = append(symbols, symbol)
		}
	}
	return symbols
}

func symbolCount(word string) int {
	if len(word) < 2 {
		return len(word)
	}
	return uniseg.GraphemeClusterCount(word)
}

// Spell returns the row whose cells are the symbols of the words.
func Spell(line Line, words ...string) Row { return Row{Line: line, Cells: Symbols(words...)} }

// Split returns the fields of a line of CSV, without the spaces and quotes round them.
func Split(text string, delimiter rune) []string {
	r := csv.NewReader(strings.NewReader(text))
	r.Comma, r.LazyQuotes, r.TrimLeadingSpace = delimiter, true, delimiter != '\t'
	fields, _ := r.Read() // with lazy quotes, only an empty line fails
	for i, field := range fields {
		fields[i] = strings.Trim(field, ` "'`)
	}
	return fields
}

// IsFrame reports whether a line is a level part of a frame.
func IsFrame(text string) bool {
	level := false
	for _, r := range text {
		switch {
		case isBoxDrawing(r) || strings.ContainsRune("-=+~—–", r):
			level = true
		case !strings.ContainsRune(" \t|*.:'_", r):
			return false
		}
	}
	return level
}

// HasWord reports whether text has three letters in a row, x apart, which marks cells.
func HasWord(text string) bool {
	run := 0
	for _, r := range text {
		if !unicode.IsLetter(r) {
			run = 0
		} else if r != 'x' && r != 'X' {
			run++
		}
		if run == 3 {
			return true
		}
	}
	return false
}

// IsNumber reports whether a word has only the digits 0 to 9.
func IsNumber(word string) bool { return strings.Trim(word, "0123456789") == "" }

// Folded returns a name's letters and digits, in lower case.
func Folded(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}
