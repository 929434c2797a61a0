package keys

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/whittle/whittle/problems/internal/scan"
	"github.com/whittle/whittle/problems/sudoku/internal/rules"
)

// ReadRemark takes a member of JSON if it holds rules in words or the solution, and reports whether it did.
func ReadRemark(p *rules.Puzzle, key string, v scan.JSON) bool {
	switch {
	case key == "solution":
		if digits := digitsOf(v, p.Size); p.IsFull(digits) { // setters also store blank and partial ones
			p.Remarks.Solution = digits
		}
	case holdsWords(key, v):
		AddWords(p, wordsOf(v))
	default:
		return false
	}
	return true
}

// AddWords adds a paragraph to the setter's rules, unless they are past their limit already.
func AddWords(p *rules.Puzzle, words string) {
	if p.Remarks.Words != strings.TrimSpace(words) && len(p.Remarks.Words) <= rules.MaxWords {
		p.Remarks.Words = strings.TrimSpace(p.Remarks.Words + "\n\n" + words)
	}
}

func holdsWords(key string, v scan.JSON) bool {
	word := scan.Folded(key)
	isAboutRules := strings.Contains(word, "rule") || word == "instructions" || slices.Contains(ruleKeys, word)
	text := v.Text()
	isProse := !v.IsEmpty() && text != "true" && strings.Trim(text, "0123456789.-") != ""
	return isAboutRules && isProse && !isPlainKind(text)
}

func wordsOf(v scan.JSON) string {
	if !v.IsList() {
		return v.Text()
	}
	var lines []string
	for _, item := range v.Items(-1) {
		lines = append(lines, item.Text())
	}
	return strings.Join(lines, "\n")
}

// digitsOf reads a grid that is a list, rows or text, with one character for each cell or else numbers.
func digitsOf(v scan.JSON, size int) []int {
	cells := strings.FieldsFunc(v.Text(), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	if len(cells) == size*size {
		return numbers(cells, 10)
	}
	return numbers(strings.Split(strings.Join(cells, ""), ""), 36)
}

func numbers(cells []string, base int) []int {
	digits := make([]int, len(cells))
	for i, cell := range cells {
		digit, _ := strconv.ParseInt(cell, base, 8) // anything else is no digit of the grid
		digits[i] = int(digit)
	}
	return digits
}

// usualRules matches, once it is [scan.Folded], the sentence that opens most setters' rules.
var usualRules = scan.Pattern(`^(normal|standard|classic|regular|usual|default)(\d+x?\d+)?sudoku(rules)?(apply|applies)?$`)

// IsAmong reports whether a sentence is one of those known, with or without what that spells out in brackets.
func IsAmong(sentence string, known []string) bool {
	folded := scan.Folded(sentence)
	return slices.ContainsFunc(known, func(s string) bool {
		brief, _, _ := strings.Cut(s, " (")
		return scan.Folded(s) == folded || scan.Folded(brief) == folded
	})
}

// SaysMore reports whether words have a sentence that is neither one of those known nor that the usual rules apply.
func SaysMore(words string, known []string) bool {
	for sentence := range strings.FieldsFuncSeq(words, func(r rune) bool { return r == '.' || r == '\n' }) {
		isKnown := usualRules().MatchString(scan.Folded(sentence)) || IsAmong(sentence, known)
		if !isKnown && strings.Trim(sentence, " \t\r-*•") != "" {
			return true
		}
	}
	return false
}

// CheckWrapper refuses an object that wraps puzzles if it has a rule, even in words.
func CheckWrapper(v scan.JSON) error {
	for key, member := range v.Members() {
		if holdsWords(key, member) && SaysMore(wordsOf(member), nil) {
			return errStrayRule(key, member)
		}
	}
	return CheckNoStrayRule(v)
}
