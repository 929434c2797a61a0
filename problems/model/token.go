package model

// Cutting a line into tokens, with one spelling for each operator.

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/whittle/whittle/problems/internal/scan"
)

// A token is a name, a number or a mark, and where it was typed.
type token struct {
	mark         string // an operator or bracket in its one spelling, or nameMark or numberMark
	text         string // as typed, less any quotes
	line, column int32
	quote        rune // that opened it, if any
	spaced       bool // from the token before
}

const nameMark, numberMark = "name", "number"

// String quotes the token for a message.
func (t token) String() string { return fmt.Sprintf("%.40q", t.text) }

// as returns another token in the same place.
func (t token) as(mark, text string) token {
	t.mark, t.text, t.quote = mark, text, 0
	return t
}

func (t token) opens() bool { return t.mark == "(" || t.mark == "[" || t.mark == "{" }

func (t token) endsOperand() bool {
	return t.mark == nameMark || t.mark == numberMark || t.mark == ")" || t.mark == "²"
}

func (t token) isWord(word string) bool {
	return t.mark == nameMark && t.quote == 0 && strings.EqualFold(t.text, word)
}

func (t token) isTruth() bool { return t.isWord("true") || t.isWord("false") }

func (t token) isIn() bool { return t.mark == "∈" || t.mark == "∉" }

// objective returns "min" or "max" if the token starts an objective.
func (t token) objective() string {
	for _, word := range []string{"minimize", "minimise", "maximize", "maximise"} {
		if t.isWord(word) {
			return word[:3]
		}
	}
	return ""
}

// spellings has each mark first, and then the other ways to type it. A longer way
// comes before any that it starts with.
var spellings = [][]string{
	{"<->", "<==>", "<=>", "↔", "⇔"}, {"->", "==>", "=>", "→", "⇒"},
	{"!=", "/=", "<>", "≠", `\=`, `=\=`, "=/="}, {"<=", "=<", "≤", "⩽", "≦"}, {">=", "≥", "⩾", "≧"}, {"==", "=:=", "="}, {"<"}, {">"},
	{"&&", `/\`, "∧", "&"}, {"||", `\/`, "∨"}, {"!", "¬", `\`}, {"∈"}, {"∉"},
	{"…", "...", "⋯"}, {".."}, {"^", "**"}, {"²"}, {"+"}, {"-", "−", "–"}, {"*", "×", "·"}, {"/", "÷"}, {"%"},
	{","}, {":"}, {"("}, {"["}, {"{"}, {")", "]", "}"}, {"|"},
}

// infixWords are operators only after an operand, so OR and IN may still name states.
var infixWords = map[string]string{
	"and": "&&", "or": "||", "not": "!", "implies": "->", "then": "->", "iff": "<->", "mod": "%", "in": "∈", "to": "..",
}

var (
	wordPattern  = scan.Pattern(`^[\pL\p{Nd}_][\pL\p{Nd}\pM_'₀-₉]*(\[\d+(,\d+)*\])?`)
	quotePattern = scan.Pattern(`^(?:"([^"]+)"|'([^']+)'|“([^”]+)”|‘([^’]+)’)`)
	closingQuote = map[rune]rune{'"': '"', '\'': '\'', '“': '”', '‘': '’'}

	// Prolog's operators start as a comment does. Ornaments such as "#====" and "#<- here" are comments.
	prologInfix  = scan.Pattern(`^#(<==?>|==?>|<==?|=<|>=|[!/=]?=|<>?|>)\s*([-+]?[\pL\p{Nd}_(\[{"'|]|#\\|$)`)
	prologSlash  = scan.Pattern(`^#(\\[=/]?|/\\)([^\\/]|$)`)
	wordsPattern = scan.Pattern(`^#[^\pL\p{Nd}]*(?:([\pL\p{Nd}]+) +(\pL+)|(\pL+)[\s.!?]*$)`)
	endOfTheLine = scan.Pattern(`^(\.|[; \t]+)\s*(#.*)?$`)
)

// A lexer cuts up the lines of one text.
type lexer struct {
	*watch
	lines  []scan.Line
	isUsed map[string]bool // the words outside comments, once they are needed
}

// appendTokens adds a line's tokens to those of a statement. The text starts at the place of start.
func (l *lexer) appendTokens(tokens []token, start token, text string) []token {
	first := len(tokens)
	for t := start; text != ""; {
		l.tick()
		r, width := utf8.DecodeRuneInString(text)
		followsOperand := len(tokens) > first && (tokens[len(tokens)-1].endsOperand() || tokens[len(tokens)-1].mark == "|")
		isProlog := r == '#' && (followsOperand && prologInfix().MatchString(text) || prologSlash().MatchString(text)) && !l.isRemark(tokens, text)
		switch {
		case r == '#' && !isProlog, (r == ';' || r == '.' && followsOperand) && endOfTheLine().MatchString(text):
			return tokens
		case unicode.IsSpace(r):
		case isProlog:
			width = t.readProlog(text, followsOperand)
			tokens = append(tokens, t)
		default:
			width = t.read(text)
			tokens = appendInContext(tokens, t)
		}
		t = token{line: t.line, column: t.column + int32(utf8.RuneCountInString(text[:width])), spaced: unicode.IsSpace(r)}
		text = text[width:]
	}
	return tokens
}

// read fills in the token that text starts with, and returns its length.
func (t *token) read(text string) int {
	if word := wordPattern().FindString(text); word != "" {
		if prefix, _, _ := strings.Cut(word, "["); infixWords[strings.ToLower(prefix)] != "" { // as in "x in[1,2]"
			word = prefix
		}
		t.mark, t.text = nameMark, word
		if strings.Trim(word, "0123456789") == "" {
			t.mark = numberMark
		}
		return len(word)
	}
	for _, ways := range spellings {
		for _, way := range ways {
			if strings.HasPrefix(text, way) {
				t.mark, t.text = ways[0], way
				return len(way)
			}
		}
	}
	r, _ := utf8.DecodeRuneInString(text)
	match := quotePattern().FindStringSubmatch(text)
	switch {
	case match != nil:
		t.mark, t.text, t.quote = nameMark, strings.Join(match[1:], ""), r
	case closingQuote[r] != 0:
		t.fail("the quotes are empty or never closed")
	case r == '.':
		t.fail(`only whole numbers are allowed; a range is written 1..4, and a line's number has a space after it, as in "1. A < B"`)
	case r == ';':
		t.fail(`unexpected ";": put commas in a list, and each constraint on a line of its own`)
	default:
		t.fail("unexpected %q: a name with such a character needs quotes", r)
	}
	return len(match[0])
}

// isRemark reports whether what starts as a Prolog operator is words after a whole line, as in "A < B #=> so A is first".
func (l *lexer) isRemark(before []token, text string) bool {
	words := wordsPattern().FindStringSubmatch(text)
	if words == nil || slices.ContainsFunc(before, token.isProlog) {
		return false
	}
	isWhole := slices.ContainsFunc(before, func(t token) bool { return slices.Contains(infixes[compared], t.mark) || t.objective() != "" })
	if lone := words[3]; lone != "" {
		return isWhole && !l.uses(lone) && !(token{mark: nameMark, text: lone}).isTruth()
	}
	return isWhole && infixWords[strings.ToLower(words[1])] == "" && infixWords[strings.ToLower(words[2])] == ""
}

// uses reports whether some line has a word before its first #.
func (l *lexer) uses(word string) bool {
	if l.isUsed == nil {
		l.isUsed = map[string]bool{}
		for _, line := range l.lines {
			code, _, _ := strings.Cut(line.Text, "#")
			for used := range strings.FieldsFuncSeq(code, func(r rune) bool { return !unicode.IsLetter(r) }) {
				l.isUsed[used] = true
			}
		}
	}
	return l.isUsed[word]
}

// readProlog is read for an operator that starts with #.
func (t *token) readProlog(text string, followsOperand bool) int {
	width := 1 + t.read(text[1:])
	t.text = text[:width]
	if t.text == "#<=" || t.mark == "!" && followsOperand {
		t.fail(`Prolog's %v can be read in two ways: write "<=", "!=" or "->"`, *t)
	}
	return width
}

func (t token) isProlog() bool { return t.quote == 0 && strings.HasPrefix(t.text, "#") }

// appendInContext settles what a word means from the tokens before it.
func appendInContext(tokens []token, t token) []token {
	if len(tokens) == 0 {
		return append(tokens, t)
	}
	last := &tokens[len(tokens)-1]
	startsOperand := t.mark == nameMark || t.mark == numberMark || t.opens() || t.mark == "|" || t.mark == "-"
	if startsOperand && last.isWord("not") {
		last.mark = "!"
	}
	if t.isWord("in") && last.mark == "!" && len(tokens) > 1 && tokens[len(tokens)-2].endsOperand() {
		last.mark, last.text = "∉", last.text+" "+t.text
		return tokens
	}
	if len(tokens) == 2 && t.mark == "==" && tokens[0].isWord("let") && infixWords[strings.ToLower(last.text)] != "" { // as in "let to = 4"
		last.mark = nameMark
	}
	closesBars := last.mark == "|" && len(tokens) > 1 && tokens[len(tokens)-2].endsOperand()
	isObjective := len(tokens) == 1 && last.objective() != ""
	if mark := infixWords[strings.ToLower(t.text)]; mark != "" && t.quote == 0 && (last.endsOperand() || closesBars) && !isObjective {
		t.mark = mark
	}
	return append(tokens, t)
}

// spell returns tokens as they were typed, on one line and kept short. It writes
// what replace returns, if anything, in the place of a name.
func spell(tokens []token, replace func(name string) string) string {
	const limit = 100
	var text strings.Builder
	for i, t := range tokens {
		if i > 0 && t.spaced {
			text.WriteByte(' ')
		}
		switch replacement := replace(t.text); {
		case t.mark == nameMark && strings.HasPrefix(replacement, "(") && isEnclosed(tokens, i):
			text.WriteString(replacement[1 : len(replacement)-1])
		case t.mark == nameMark && replacement != "":
			text.WriteString(replacement)
		case t.quote != 0:
			text.WriteString(string(t.quote) + t.text + string(closingQuote[t.quote]))
		default:
			text.WriteString(t.text)
		}
		if text.Len() > utf8.UTFMax*limit {
			break
		}
	}
	if utf8.RuneCountInString(text.String()) > limit {
		return fmt.Sprintf("%.*s…", limit-1, text.String())
	}
	return text.String()
}

// isEnclosed reports whether a token stands alone in round brackets, so that a list needs none of its own.
func isEnclosed(tokens []token, i int) bool {
	return i > 0 && i+1 < len(tokens) && tokens[i-1].text == "(" && tokens[i+1].text == ")"
}

func asTyped(string) string { return "" }
