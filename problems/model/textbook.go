package model

// Exercises as books set them out: a title, headings, labels and D(X) = {…}.
// Each is rewritten as a plain statement, or dropped if it says nothing.

import (
	"slices"
	"strings"

	"github.com/whittle/whittle/problems/internal/scan"
)

type section uint8

const (
	otherSection section = iota
	variablesSection
	domainsSection
)

var (
	variablesHeading = scan.Pattern(`(?i)^(the |decision )?(variables?|vars?|unknowns?)$`)
	domainsHeading   = scan.Pattern(`(?i)^(the |initial )?(domains?|values)$`)
	otherHeading     = scan.Pattern(`(?i)^((the |unary |binary )?constraints?|subject to|such that|objective|data|parameters)$`)
	objectiveLabel   = scan.Pattern(`(?i)^(min|max)(imi[sz]e)?$`)
	domainLabel      = scan.Pattern(`(?i)^(?:domains? (?:of|for) (.+)|(?:d|dom|domain)\((.+)\))$`)
	// A label with one of these words may change what its line means.
	tellingWord = scan.Pattern(`(?i)\b(if|when|unless|else|otherwise|either|or|for|forall|not|no|never|cannot|except|false|nogoods?|` +
		`forbid\w*|illegal|invalid|disallow\w*|exclu\w+|conflicts?|soft|prefer\w*|optional|m(in|ax)imi[sz]e)\b`)
)

// An exercise is a text whose statements are being made plain.
type exercise struct {
	*lexer
	uses       map[string]int  // of each name
	isList     map[string]bool // the name stands alone after an "in"
	section    section
	hasHeading bool
	listed     []token // the names under "Variables", with their commas
	isListed   map[string]bool
}

// makePlain rewrites the statements, and finds any title among them.
func (l *layout) makePlain() {
	x := exercise{lexer: &l.lexer, uses: map[string]int{}, isList: map[string]bool{}, isListed: map[string]bool{}}
	for _, s := range l.statements {
		tokens := slices.Concat(s.headers, s.tokens)
		for i, t := range tokens {
			l.tick()
			x.uses[t.text]++
			if i > 0 && tokens[i-1].isIn() && t.mark == nameMark {
				x.isList[t.text] = true
			}
		}
	}
	var plain []statement
	var objective token // a label such as "Minimize:", until its statement comes
	for i, s := range l.statements {
		l.tick()
		x.findHeading(&s)
		if i == 0 && l.title == "" && len(l.statements) > 1 && x.isTitle(s) {
			l.title = strings.Trim(s.label.text+": "+spell(s.tokens, asTyped), ": ")
			continue
		}
		if match := objectiveLabel().FindStringSubmatch(s.label.text); match != nil {
			objective, s.label = s.label.as(nameMark, match[1]+"imize"), token{}
		}
		x.hasHeading = x.hasHeading || isHeading(s.label.text)
		s.isUnderHeading = x.hasHeading
		x.rewrite(&s)
		if len(s.tokens) == 0 {
			continue
		}
		if objective.text != "" {
			if s.hasSpacedDash() && objective.line < s.dash.line {
				s.dash.fail(unclearDash)
			} else if objective.line < s.dash.line {
				s.tokens = slices.Insert(s.tokens, 0, s.dash)
			}
			s.tokens, s.dash, objective = slices.Insert(s.tokens, 0, objective), token{}, token{}
		}
		plain = append(plain, s)
	}
	if objective.text != "" {
		objective.fail("something must follow %v", objective)
	}
	l.statements = plain
}

// isWords reports whether a statement is only words, which no other has.
func (x *exercise) isWords(s statement) bool {
	own := map[string]int{}
	for _, t := range s.tokens {
		own[t.text]++
	}
	return len(s.headers) == 0 && !slices.ContainsFunc(s.tokens, func(t token) bool {
		return t.mark != numberMark && (t.mark != nameMark || t.isTruth() || x.uses[t.text] > own[t.text])
	})
}

func (x *exercise) isTitle(s statement) bool {
	isObjective := objectiveLabel().MatchString(s.label.text) || len(s.tokens) > 0 && s.tokens[0].objective() != ""
	return !isHeading(s.label.text) && !isObjective && x.isWords(s)
}

func isHeading(text string) bool {
	return variablesHeading().MatchString(text) || domainsHeading().MatchString(text) || otherHeading().MatchString(text)
}

// findHeading makes a label of a heading that has no colon: "Constraints", or the X and D of "X = {WA, NT}" and "D = {red, green}".
func (x *exercise) findHeading(s *statement) {
	if s.label.text == "" && len(s.tokens) <= 3 && x.isWords(*s) && isHeading(spell(s.tokens, asTyped)) {
		s.label, s.tokens = s.tokens[0].as(nameMark, spell(s.tokens, asTyped)), nil
	}
	if !namesList(s.tokens) || x.uses[s.tokens[0].text] > 1 {
		return
	}
	switch name := s.tokens[0]; {
	case name.text == "X" || name.text == "V" || variablesHeading().MatchString(name.text):
		if !slices.ContainsFunc(s.tokens, func(t token) bool { return t.mark == numberMark }) {
			s.label, s.tokens = name.as(nameMark, "variables"), s.tokens[2:]
		}
	case slices.Contains([]string{"D", "Di", "D_i"}, name.text) || domainsHeading().MatchString(name.text):
		s.label, s.tokens = name.as(nameMark, "domains"), s.tokens[2:]
	}
}

// namesList reports whether a statement is of the form "X = {1, 2}" or "X = 1..3", which is no comparison.
func namesList(tokens []token) bool {
	if len(tokens) < 5 || tokens[0].mark != nameMark || tokens[1].mark != "==" || !isValues(tokens[2:]) {
		return false
	}
	isRange := func(t token) bool { return t.mark == ".." || t.mark == "…" }
	return slices.ContainsFunc(tokens, isRange) || tokens[2].mark == "{" && slices.ContainsFunc(tokens, func(t token) bool { return t.mark == "," })
}

// isValues reports whether tokens are no more than names, numbers and ranges, perhaps in braces.
func isValues(tokens []token) bool {
	for i, t := range tokens {
		isBrace := t.opens() && i == 0 || t.mark == ")" && i == len(tokens)-1
		isSign := t.mark == "-" && (i == 0 || !tokens[i-1].endsOperand())
		if !isBrace && !isSign && !slices.Contains([]string{nameMark, numberMark, ",", "..", "…"}, t.mark) || t.objective() != "" {
			return false
		}
	}
	return len(tokens) > 0
}

func (x *exercise) rewrite(s *statement) {
	label := s.label
	switch {
	case variablesHeading().MatchString(label.text):
		x.section, label = variablesSection, token{}
	case domainsHeading().MatchString(label.text):
		x.section, label = domainsSection, token{}
	case otherHeading().MatchString(label.text) || len(s.tokens) == 0:
		x.section = otherSection
	}
	s.tokens = rewriteDomainCalls(s.tokens)
	declare := func(names, values []token) {
		s.tokens, s.label = slices.Concat(names, []token{values[0].as("∈", "in")}, values), token{}
	}
	switch values := s.tokens; {
	case len(s.headers) > 0:
	case namesList(values):
		x.rewriteNamedList(s)
	case x.section == domainsSection && len(values) > 2 && values[1].mark == "==" && values[2].mark == "{": // as in "A = {1, 2}, B = {3}"
		for i := range values[1:] {
			if values[i].mark == "==" && values[i+1].mark == "{" {
				values[i].mark = "∈"
			}
		}
	case isValues(values) && x.labelsVariables(label, values):
		names := label.text
		if match := domainLabel().FindStringSubmatch(names); match != nil {
			names = match[1] + match[2]
		}
		declare(x.appendTokens(nil, label.as("", ""), names), values)
	case isValues(values) && label.text == "" && x.section == variablesSection && !x.isListed[values[0].text]:
		x.list(s)
	case isValues(values) && label.text == "" && x.section == domainsSection && len(x.listed) > 0:
		declare(x.listed, values)
		x.listed = nil
	}
	if word := tellingWord().FindString(s.label.text); word != "" {
		s.label.fail(`%v is no mere label, since it says %q: state that in the constraint, or put the words in a comment after #`, s.label, word)
	}
}

// labelsVariables reports whether a label names the variables that take some values, as in "X, Y: 1..4".
func (x *exercise) labelsVariables(label token, values []token) bool {
	first, _, _ := strings.Cut(label.text, ",")
	hasNumbers := len(values) > 1 && slices.ContainsFunc(values, func(t token) bool { return t.mark == numberMark })
	return label.text != "" && !isHeading(label.text) &&
		(x.section == domainsSection || domainLabel().MatchString(label.text) || x.uses[first] > 0 && (x.isListed[first] || hasNumbers || values[0].mark == "{"))
}

// list takes the names under "Variables".
func (x *exercise) list(s *statement) {
	if last := len(s.tokens) - 1; s.tokens[0].opens() && s.tokens[last].mark == ")" && last > 1 {
		s.tokens = s.tokens[1:last]
	}
	if len(x.listed) > 0 {
		x.listed = append(x.listed, s.tokens[0].as(",", ","))
	}
	x.listed, s.listsVariables = append(x.listed, s.tokens...), true
	for _, t := range s.tokens {
		x.isListed[t.text] = true
	}
}

// rewriteNamedList makes "X = {1, 2}" a let or a declaration, by how the text uses the name.
func (x *exercise) rewriteNamedList(s *statement) {
	name := &s.tokens[0]
	subscript := strings.TrimPrefix(strings.TrimPrefix(name.text, "D"), "_")
	switch {
	case x.isList[name.text]:
		s.tokens = slices.Insert(s.tokens, 0, name.as(nameMark, "let"))
		return
	case x.uses[name.text] > 1:
	case subscript != name.text && x.uses[subscript] > 0:
		name.text = subscript
	default:
		name.fail(`write "%s in …" to declare a variable, or "let %[1]s = …" to name a list`, name.text)
	}
	s.tokens[1].mark = "∈"
}

// rewriteDomainCalls turns each "D(X) =" into "X in", and "D(X) = D(Y) =" into "X, Y in".
func rewriteDomainCalls(tokens []token) []token {
	startsCall := func(rest []token) bool {
		return len(rest) > 1 && (rest[0].isWord("d") || rest[0].isWord("dom") || rest[0].isWord("domain")) && rest[1].mark == "("
	}
	if !startsCall(tokens) {
		return tokens
	}
	var plain []token
	for len(tokens) > 0 {
		end := -1
		if startsCall(tokens) {
			end = slices.IndexFunc(tokens, func(t token) bool { return t.text == ")" })
		}
		if end < 0 || end+2 >= len(tokens) || !slices.Contains([]string{"==", "∈", ":", ","}, tokens[end+1].mark) {
			plain, tokens = append(plain, tokens[0]), tokens[1:]
			continue
		}
		link := tokens[end+1].as("∈", "in")
		if startsCall(tokens[end+2:]) {
			link = link.as(",", ",")
		}
		plain, tokens = append(append(plain, tokens[2:end]...), link), tokens[end+2:]
	}
	return plain
}
