package model

// Gathering lines into statements: the marks and labels before them, lines that
// go on, and the lines that are indented under a loop.

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/whittle/whittle/problems/internal/scan"
)

// A statement is a declaration, a let, a constraint or the objective. A heading has only its label.
type statement struct {
	dash    token   // that starts the line, which may be a list's or a minus sign
	label   token   // the words before a colon
	headers []token // of the loops around it, each with its colon
	tokens  []token

	listsVariables bool // it gives their order, but not their values
	isUnderHeading bool
	isListItem     bool // it had a dash that cannot be a minus sign
}

var (
	// A line that rules the page, or has a bullet alone, says nothing.
	ornamentPattern = scan.Pattern(`^[-–—=_*•\s]+$`)
	dashPattern     = scan.Pattern(`^[-–−]`)
	bulletPattern   = scan.Pattern(`^[*•◦▪‣●·—‐‑①-⑳]\s*|^(?i:s\.t\.:?|subject to|such that)\s+`)
	// The first group of each is the ordinal, as in "1.", "b)", "(iv)" or "[C2]".
	ordinalPattern   = scan.Pattern(`^((?:\d+(?:\.\d+)*|\pL\d*|[ivx]+|[IVX]+)(?:\.?\)\s*|\.\s+))[^\s#]`)
	bracketedPattern = scan.Pattern(`^([(\[](?:\d+|\pL\d*|[ivx]+)[)\]]\s*)(\pL+|[\p{Nd}_(¬"]|![^=])|^(\(\d+\)\s+)(?:\||-\S)`)
	labelPattern     = scan.Pattern(`^(\pL[\pL\p{Nd}\pM_'’₀-₉ .,()]*|\d+\s*):(?:[^=]|$)`)
	hashedPattern    = scan.Pattern(`^#\d+(\s*[:.)]|\s)`)
	loopPattern      = scan.Pattern(`^(?i:for|forall)[\s(].*(\b(?i:in)\b|∈|=)`)
)

// A layout is a text as it is being cut into statements.
type layout struct {
	lexer
	title      string
	statements []statement
	revised    bool // see [reader.revise]

	hashed      []hashedLine
	hasOrdinals bool
	hasProlog   bool
	likeProlog  token // the first line that starts as a Prolog operator does, and so is a comment

	next         statement
	indent       int // of the line on which next began
	brackets     int // that next has open
	blocks       []block
	headerTokens int // in all the statements, each of which has its own copy
}

// A hashedLine starts as "#1:" does, and so is a comment unless the rest could be a constraint.
type hashedLine struct {
	start token
	rest  string
}

// A block is a loop whose header ends its line. It takes the next statement, and
// then all that are indented more than it is.
type block struct {
	header  []token
	indent  int
	hasBody bool
}

func (l *layout) read(in *scan.Input) {
	size := 0
	for line := range in.Lines() {
		l.tick()
		size += len(line.Text) + 1
		if size > maxBytes {
			token{line: int32(line.Number), column: 1}.fail("the text is longer than the limit of %d MB", maxBytes>>20)
		}
		l.lines = append(l.lines, line)
	}
	for _, line := range l.lines {
		l.tick()
		start := token{line: int32(line.Number), column: 1, spaced: true}
		switch text := strings.TrimSpace(line.Text); {
		case !strings.HasPrefix(text, "#"):
		case hashedPattern().MatchString(text):
			l.hashed = append(l.hashed, hashedLine{start, strings.TrimSpace(text[len(hashedPattern().FindString(text)):])})
		case prologInfix().MatchString(text) && l.likeProlog.line == 0:
			l.likeProlog = start
		}
		if len(l.next.tokens) > 0 {
			l.extend(start, line.Text)
		} else {
			l.begin(start, line.Text)
		}
	}
	if len(l.next.tokens) > 0 {
		l.finish()
	}
	if l.hasOrdinals { // so those that have # too were put aside
		l.hashed = nil
	}
	l.revised = l.revised || l.hasProlog
	if l.hasProlog && l.likeProlog.line > 0 {
		l.likeProlog.fail("this may be a comment or Prolog's operator: %s", adviceOnLongLines)
	}
	if last := len(l.blocks) - 1; last >= 0 && !l.blocks[last].hasBody {
		l.blocks[last].header[0].fail("the loop has no constraint after its colon")
	}
}

// begin takes the first line of a statement.
func (l *layout) begin(at token, text string) {
	skip := func(prefix string) {
		rest := strings.TrimLeftFunc(text[len(prefix):], unicode.IsSpace)
		at.column += int32(utf8.RuneCountInString(text[:len(text)-len(rest)]))
		at.spaced, text = len(rest) < len(text)-len(prefix), rest
	}
	skip("")
	l.indent, l.next = int(at.column), statement{}
	switch {
	case ornamentPattern().MatchString(text):
		l.revised = l.revised || dashPattern().MatchString(text)
		return
	case strings.HasPrefix(text, "//"), strings.HasPrefix(text, "%"), strings.HasPrefix(text, "#") && !prologSlash().MatchString(text):
		if l.title == "" && len(l.statements) == 0 { // anywhere else, the first two may be division
			l.title = strings.Trim(text, "#/%; \t")
		}
		return
	case strings.HasPrefix(text, "-- "):
		at.fail("two dashes are unclear: a comment starts with #")
	case dashPattern().MatchString(text) && !strings.HasPrefix(text, "->"):
		l.next.dash = at.as("-", dashPattern().FindString(text))
		skip(l.next.dash.text)
	}
	if bullet := bulletPattern().FindString(text); bullet != "" && !strings.HasPrefix(text[len(bullet):], ":") {
		skip(bullet)
	}
	if ordinal := ordinalOf(text); ordinal != "" {
		skip(ordinal)
		l.revised, l.hasOrdinals = true, true
	}
	if match := labelPattern().FindStringSubmatch(text); match != nil && !loopPattern().MatchString(match[1]) {
		l.next.label = at.as(nameMark, strings.TrimSpace(match[1]))
		skip(match[1] + ":")
	}
	l.extend(at, text)
}

// ordinalOf returns the number or letter, if any, that a line has in a list.
func ordinalOf(text string) string {
	if match := ordinalPattern().FindStringSubmatch(text); match != nil {
		return match[1]
	}
	match := bracketedPattern().FindStringSubmatch(text)
	if match == nil {
		return ""
	}
	word := strings.ToLower(match[2])
	isOperand := infixWords[word] != "" && (word != "not" || strings.HasPrefix(text[len(match[0]):], " in"))
	if isOperand { // as in "(P) or Q"
		return ""
	}
	return match[1] + match[3]
}

// extend adds a line to the statement, which goes on while a bracket is open, or if it ends in a comma or an operator.
func (l *layout) extend(at token, text string) {
	before := len(l.next.tokens)
	l.next.tokens = l.appendTokens(l.next.tokens, at, text)
	tokens := l.next.tokens
	for _, t := range tokens[before:] {
		l.brackets += t.nesting()
		l.hasProlog = l.hasProlog || t.isProlog()
	}
	if len(tokens) == 0 {
		if l.next.label.text != "" {
			l.statements = append(l.statements, l.next)
		}
		return
	}
	if last := tokens[len(tokens)-1]; l.brackets <= 0 && (last.endsOperand() || last.mark == "|" || last.mark == ":") {
		l.finish()
	}
}

// nesting is 1 for a token that opens a bracket, and -1 for one that closes it.
func (t token) nesting() int {
	switch {
	case t.opens():
		return 1
	case t.mark == ")":
		return -1
	}
	return 0
}

func (l *layout) finish() {
	s := l.next
	l.next, l.brackets = statement{}, 0
	for last := len(l.blocks) - 1; last >= 0 && l.blocks[last].hasBody && l.indent <= l.blocks[last].indent; last-- {
		l.blocks = l.blocks[:last]
	}
	for i, b := range l.blocks {
		s.headers, l.blocks[i].hasBody = append(s.headers, b.header...), true
	}
	inherited := len(s.headers)
	for len(s.tokens) > 0 && (s.tokens[0].isWord("for") || s.tokens[0].isWord("forall")) {
		colon := slices.IndexFunc(s.tokens, func(t token) bool { return t.mark == ":" })
		if colon < 0 {
			break
		}
		s.headers, s.tokens = append(s.headers, s.tokens[:colon+1]...), s.tokens[colon+1:]
		s.isListItem, s.dash = s.isListItem || s.dash.text != "", token{}
	}
	l.headerTokens += len(s.headers)
	if l.headerTokens > maxNodes {
		s.headers[0].fail(tooLarge, maxNodes)
	}
	if len(s.tokens) == 0 {
		l.blocks = append(l.blocks, block{header: s.headers[inherited:], indent: l.indent})
		return
	}
	l.statements = append(l.statements, s)
}
