package scan

// JSON, and the objects and lists of JavaScript, TypeScript and Python, differ only in
// quotes, comments and last commas. So each is turned into JSON, token by token, and decoded.

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
)

// A literal is a value that is being read.
type literal struct {
	took     []Line
	size     int
	depth    int
	comma    bool   // is kept back until the next token shows that it is not a last one
	rest     string // of the last line
	comments []Line
}

// feed returns the JSON for the value's next line.
func (l *literal) feed(line Line) (string, error) {
	l.took, l.size = append(l.took, line), l.size+len(line.Text)+1
	if l.size > maxBytes {
		return "", fmt.Errorf("the value is larger than the limit of %d MB; put one instance on each line", maxBytes>>20)
	}
	var out strings.Builder
	for text := strings.TrimSpace(line.Text); text != ""; text = strings.TrimLeft(text, " \t") {
		if text[0] == '#' || strings.HasPrefix(text, "//") {
			l.comments = append(l.comments, Line{line.Number, text})
			break
		}
		token := text[:tokenLength(text)]
		text = text[len(token):]
		closes := token == "]" || token == "}"
		if l.comma && !closes {
			out.WriteByte(',')
		}
		l.comma = token == ","
		switch {
		case token == "[" || token == "{":
			l.depth++
		case closes:
			l.depth--
		case l.comma:
			continue
		case token != ":":
			token = scalarAsJSON(token, strings.HasPrefix(strings.TrimLeft(text, " \t"), ":")) + " "
		}
		out.WriteString(token)
		if l.depth == 0 {
			l.rest = text
			break
		}
	}
	return out.String(), nil
}

// tokenLength measures the string, the bare word or the sign that text starts with.
func tokenLength(text string) int {
	if quote := text[0]; quote == '"' || quote == '\'' {
		for i := 1; i < len(text); i++ {
			switch text[i] {
			case '\\':
				i++
			case quote:
				return i + 1
			}
		}
		return len(text)
	}
	if end := strings.IndexAny(text, " \t[]{},:()"); end >= 0 {
		return max(end, 1)
	}
	return len(text)
}

var constants = map[string]string{"None": "null", "undefined": "null", "True": "true", "False": "false"}

func scalarAsJSON(token string, isKey bool) string {
	switch {
	case token[0] == '"', !isKey && json.Valid([]byte(token)):
		return token
	case !isKey && constants[token] != "":
		return constants[token]
	}
	quoted, _ := json.Marshal(strings.Trim(token, "'")) // a string always can be
	return string(quoted)
}

// literalStart returns where the value starts in a line that is one, or that gives one a name, or else -1.
func literalStart(text string) int {
	value := strings.TrimSpace(strings.TrimPrefix(text, "export default"))
	if _, assigned, found := strings.Cut(value, "="); found && strings.IndexAny(value, "[{") != 0 {
		value = strings.TrimSpace(assigned)
	}
	isObject := value == "{" || strings.HasPrefix(value, "{") && strings.ContainsAny(value, `":`) && !isQuotedRow(value) // not a row in braces, as C writes one
	if !isObject && !strings.HasPrefix(value, "[") {
		return -1
	}
	return len(text) - len(value)
}

// readLiteral reads the value that starts in a line, whose trimmed text is given. It
// reports false, having read nothing, if there is none or its lines are better read as rows.
func (s *Stacker) readLiteral(first Line, text string) bool {
	start := literalStart(text)
	isJSONObject := start == 0 && text[0] == '{'
	if start < 0 || first.Number <= s.plainTo && !isJSONObject {
		return false
	}
	var l literal
	var raw json.RawMessage
	s.Unread(Line{first.Number, text[start:]})
	err := json.NewDecoder(&Feed{In: s.Input, mend: l.feed}).Decode(&raw)
	if len(l.took) == 0 {
		return true // the caller has stopped
	}
	v, last := JSON{first.Number, raw}, l.took[len(l.took)-1].Number
	hasCellPerLine := len(l.took) > 2 && strings.TrimSpace(l.took[1].Text) == "["
	switch {
	case err != nil && (isJSONObject || hasCellPerLine):
		s.brokenLiteral(l.took, err)
		return true
	case err != nil, len(l.took) == 1 && s.isFramedRow(v):
		s.plainTo = last
		s.Unread(l.took[1:]...)
		return false
	}
	if rest := strings.TrimLeft(l.rest, ",; \t"); strings.IndexAny(rest, "[{") == 0 {
		s.Unread(Line{last, rest})
	} else {
		l.comments = append(l.comments, Line{last, rest})
	}
	title := s.Take()
	for _, comment := range l.comments {
		s.Beside(comment)
	}
	s.JSON(v, title)
	return true
}

// skipModuleLine passes over the imports and the export round a literal.
func (s *Stacker) skipModuleLine(text string) bool {
	if !strings.HasPrefix(text, "import ") && !strings.HasPrefix(text, "export default ") {
		return false
	}
	s.endParagraph()
	if strings.HasSuffix(text, "{") {
		for line := range s.Lines() {
			if strings.Contains(line.Text, "}") {
				break
			}
		}
	}
	return true
}

// brokenLiteral reports a value that does not parse, and goes on from the next
// line that starts another, or the next gap.
func (s *Stacker) brokenLiteral(took []Line, err error) {
	startsAnother := func(line Line) bool { return strings.IndexAny(line.Text, "{#") == 0 }
	// A value that was cut short swallows one or two more before it fails. Going
	// back further would read a deeply nested one again and again.
	const maxSwallowed = 8
	at, next := took[len(took)-1].Number, -1
	for i, starts := len(took)-1, 0; i > 0 && starts < maxSwallowed; i-- {
		if startsAnother(took[i]) {
			next, starts = i, starts+1
		}
	}
	if next >= 0 {
		at, err = took[0].Number, io.ErrUnexpectedEOF
	}
	if errors.Is(err, io.ErrUnexpectedEOF) {
		err = errors.New("a bracket is not closed")
	}
	s.Fail(s.Take(), took[0].Number, At(at, "bad JSON: %w", err))
	if next >= 0 {
		s.Unread(took[next:]...)
		return
	}
	if len(took) == 1 && strings.HasSuffix(strings.TrimRight(took[0].Text, ", \t"), "}") {
		return
	}
	for line := range s.Lines() {
		if startsAnother(line) || strings.TrimSpace(line.Text) == "" {
			s.Unread(line)
			return
		}
		if strings.IndexAny(line.Text, "}]") == 0 {
			return
		}
	}
}
