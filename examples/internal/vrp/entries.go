package vrp

import (
	"regexp"
	"slices"
	"strings"

	"github.com/whittle/whittle/examples/internal/demo"
)

// An entry of a VRPLIB file is a keyword, with a value or, for a section, with lines of data.
type entry struct {
	demo.Line // without the keyword
	key       string
	isSection bool
	data      []demo.Line
}

// These tell what is not understood from a title.
var (
	looksLikeKey = regexp.MustCompile(`^[\s"]*(\w+[\s"]*[:=]|[A-Z]+_)`)
	// A number follows a colon, capitals, a name with an underscore or a word for a limit.
	looksLikeRule = regexp.MustCompile(`([:=]|^[\s"]*([A-Z -]+|\w+_\w+)[\s",;]|(?i:\b(max|min|limit)\D*)[\s",;])[\s",;]*[\d.]+([\s",;]+\pL*)?[\s",;]*$`)
)

const unsupported = "%.40s is not supported; if it sets no rule, put # before it"

// entries splits a file at its keywords, for each of which keyOf must have a key.
func (r *reader) entries(lines []demo.Line, keyOf func(word string) string) map[string]*entry {
	found := map[string]*entry{}
	var last *entry
	for _, line := range lines {
		key := keyOf(keyword(line))
		switch {
		case found["EOF"] != nil:
			r.fail(line, "the file goes on after EOF")
		case last == nil && key == "" && !looksLikeKey.MatchString(line.Text) && !looksLikeRule.MatchString(line.Text): // a title
		case isData(line) && last != nil && last.isSection:
			last.data = append(last.data, line)
		case isData(line):
			r.fail(line, "these numbers are in no section")
		case key == "":
			r.fail(line, unsupported, line.Words[0])
		case found[key] != nil && key != "COMMENT":
			r.fail(line, "a second %s", key)
		default:
			last = &entry{Line: line, key: key, isSection: strings.HasSuffix(keyword(line), "_SECTION")}
			found[key], last.Words = last, line.Words[1:]
			if last.isSection && len(last.Words) > 0 {
				last.data = []demo.Line{last.Line}
			}
		}
		if r.err != nil {
			break
		}
	}
	return found
}

func (r *reader) value(e *entry, kind func(name string) field) float64 {
	return r.numbers(e.Line, kind(e.key))[0]
}

// choice returns the first word of a value, which some published files follow with a remark.
func (r *reader) choice(e *entry, options ...string) string {
	if len(e.Words) > 0 && slices.Contains(options, strings.ToUpper(e.Words[0])) {
		return strings.ToUpper(e.Words[0])
	}
	r.fail(e.Line, "the %s %.20q is not supported, only %s", e.key, strings.Join(e.Words, " "), strings.Join(options, ", "))
	return options[0]
}

// rows reads a section that has a line for each of n things, which begins with its number from 1.
func (r *reader) rows(e *entry, thing string, n int, take func(i int, line demo.Line)) {
	seen, last := make([]bool, n), e.Line
	for _, last = range e.data {
		switch i := int(r.number(last, last.Words[0], whole(thing))) - 1; {
		case i < 0 || i >= n:
			r.fail(last, "%s %d is not one of 1..%d", thing, i+1, n)
		case seen[i]:
			r.fail(last, "%s %d comes a second time", thing, i+1)
		default:
			seen[i] = true
			take(i, last)
		}
	}
	if missing := slices.Index(seen, false); missing >= 0 {
		r.fail(last, "%s lacks %s %d of %d", e.key, thing, missing+1, n)
	}
}
