package scan

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

var colourCode = Pattern("\x1b\\[[0-9;]*m")

// Clean readies a line for splitting. It drops a trailing comment and terminal
// colours, undoes a word processor's ellipses and wide digits, turns upright
// frame lines into "|", and unwraps a row of a matrix in a program's source.
func Clean(text string) string {
	if strings.Contains(text, "\x1b") {
		text = colourCode().ReplaceAllString(text, "")
	}
	text = strings.Map(func(r rune) rune {
		switch {
		case r < utf8.RuneSelf:
			return r
		case strings.ContainsRune("│┃║┆┇┊┋╎╏¦", r):
			return '|'
		case unicode.Is(unicode.Variation_Selector, r) || r == '\u200b' || r == '\u20e3': // zero-width space, keycap
			return -1
		}
		return r
	}, norm.NFKC.String(text))
	for _, comment := range []string{" #", "\t#", " //"} {
		text, _, _ = strings.Cut(text, comment)
	}
	if before, after, found := strings.Cut(text, "["); found {
		if before = strings.TrimSpace(before); before == "" || strings.HasSuffix(before, "=") || strings.HasSuffix(before, "(") {
			text = strings.TrimRight(strings.TrimLeft(after, "[ "), "]),; \t")
		}
	}
	return text
}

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

// Symbols splits a word into what a person sees as single characters.
func Symbols(word string) []string {
	const joiner = '\u200d'
	symbols := make([]string, 0, len(word))
	start, previous := 0, rune(0)
	for i, r := range word {
		skinTone := r >= 0x1f3fb && r <= 0x1f3ff
		extends := r >= utf8.RuneSelf && (r == joiner || previous == joiner || skinTone || unicode.IsMark(r))
		if i > 0 && !extends {
			symbols, start = append(symbols, word[start:i]), i
		}
		previous = r
	}
	if word == "" {
		return nil
	}
	return append(symbols, word[start:])
}

// Fields splits a row of a spreadsheet or a ruled table, keeping its empty
// cells. It returns nil unless one kind of delimiter makes at least four fields,
// none with more than one word.
func Fields(text string) (fields []string, delimiter string) {
	for _, delimiter := range []string{"\t", ";", ",", "|"} {
		if strings.Count(text, delimiter) < 3 {
			continue
		}
		row := text
		if delimiter == "|" {
			row = strings.ReplaceAll(strings.TrimSpace(row), "||", "|")
			row = strings.TrimSuffix(strings.TrimPrefix(row, "|"), "|")
		}
		fields = strings.Split(row, delimiter)
		for i, field := range fields {
			fields[i] = strings.Trim(field, ` "'`)
		}
		if len(fields) >= 4 && !slices.ContainsFunc(fields, func(f string) bool { return strings.ContainsFunc(f, IsSeparator) }) {
			return fields, delimiter
		}
	}
	return nil, ""
}

// IsRule reports whether a line is a level part of a frame.
func IsRule(text string) bool {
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

var date = Pattern(`^\W*(\d{4}[-/]\d\d?[-/]\d\d?|\d\d?[-/]\d\d?[-/]\d{4}|[0-3]\d\.[01]\d\.(19|20)\d\d)($|[\s,;T])`)

// StartsWithDate reports whether a line starts like a dated title.
func StartsWithDate(text string) bool {
	return strings.ContainsAny(text, "-/.") && date().MatchString(text)
}

// HasWord reports whether text has three letters in a row, x apart, which marks cells.
func HasWord(text string) bool {
	run := 0
	for _, r := range text {
		if !unicode.IsLetter(r) {
			run = 0
		} else if r != 'x' && r != 'X' {
			if run++; run == 3 {
				return true
			}
		}
	}
	return false
}

// Spell returns the row whose cells are the symbols of the words.
func Spell(line Line, words ...string) Row {
	row := Row{Line: line}
	for _, word := range words {
		row.Cells = append(row.Cells, Symbols(word)...)
	}
	return row
}

// SpellRows returns a row for each word, for a whole board on one line.
func SpellRows(line Line, words []string) []Row {
	rows := make([]Row, len(words))
	for i, word := range words {
		rows[i] = Spell(line, word)
	}
	return rows
}
