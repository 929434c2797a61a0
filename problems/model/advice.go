package model

// What to tell someone whose line cannot be parsed.

import "strings"

const (
	adviceOnObjectives = `an objective starts with "minimize" or "maximize"`
	adviceOnLongLines  = "to go on from the line before, put it at the end of that"
	adviceOnDifferent  = "write alldifferent(A, B, C)"
	adviceOnLoops      = `a loop is written "for i in 1..n, j in 1..n where i < j: …"`
)

// falseStarts has advice for the words that people expect to start a line.
var falseStarts = map[string]string{
	"min": adviceOnObjectives, "max": adviceOnObjectives, "all": adviceOnDifferent, "alldifferent": adviceOnDifferent,
	"and": adviceOnLongLines, "or": adviceOnLongLines, "then": adviceOnLongLines, "=": adviceOnLongLines,
	`#\/`: adviceOnLongLines, `#/\`: adviceOnLongLines, "for": adviceOnLoops, "forall": adviceOnLoops,
	"if": `write "if A = 1 then B = 2"`,
}

// slips has the operator that is meant by two marks.
var slips = map[string]string{"=!": "!=", "!=": "!=", "><": "!=", "<>": "!=", "<=": "<=", "=<": "<=", ">=": ">=", "=>": ">=", "==": "="}

// unexpected fails at the next token.
func (p *parser) unexpected() {
	t, first := p.peek(), p.tokens[0]
	var before token
	if p.at > 0 {
		before = p.tokens[p.at-1]
	}
	comma, isJoined := p.commaThatJoins(t)
	switch advice := falseStarts[strings.ToLower(first.text)]; {
	case t.mark == "" && len(p.open) > 0:
		p.open[len(p.open)-1].fail("%v is never closed", p.open[len(p.open)-1])
	case t.mark == "":
		before.fail("something must follow %v", before)
	case advice != "" && p.at <= 1:
		first.fail("%v cannot start a line like this: %s", first, advice)
	case t.mark == ")" && (before.endsOperand() || len(p.open) == 0):
		t.fail("%v closes no bracket of its kind", t)
	case len(p.open) > 0 && p.open[len(p.open)-1].line < t.line && !p.closesAll():
		p.open[len(p.open)-1].fail("%v is never closed", p.open[len(p.open)-1])
	case isJoined && p.at > 1 && p.tokens[p.at-2] == comma:
		comma.fail(trailingComma)
	case p.at > 1 && p.tokens[p.at-2].mark == "," && before.isWord("in"):
		p.tokens[p.at-2].fail(`a name is missing after this comma, or the comma is one too many`)
	case p.at > 0 && slips[before.text+t.text] != "" && (!t.spaced || t.mark != "!"):
		before.fail(`%q is no operator: write %q`, spell([]token{before, t}, asTyped), slips[before.text+t.text])
	case t.mark == "!" && p.at+1 < len(p.tokens) && p.tokens[p.at+1].text == "=":
		t.fail(`"! =" is no operator: write "!="`)
	case t.mark == "!" && !before.endsOperand():
		t.fail("%v needs brackets here, round itself and what it denies", t)
	case t.mark == ":":
		t.fail(`unexpected ":": it follows a label or a loop, and variables are declared as in "A, B in 1..4"`)
	case t.mark == "…" && !before.endsOperand():
		t.fail("dots stand in a list, as in 1, …, 9; a long sum is written sum(x[i] for i in 1..n)")
	case before.mark == "/" && t.mark == "/":
		before.fail(`"//" starts a comment only at the start of a line: use # for a comment, and / to divide`)
	case p.at > 1 && p.tokens[p.at-2].text == "%" && t.mark == nameMark:
		p.tokens[p.at-2].fail(`"%%" starts a comment only at the start of a line: use #`)
	case before.endsOperand():
		t.fail("an operator or a comma is missing before %v", t)
	}
	t.fail("a name or a number is missing before %v", t)
}

// closesAll reports whether the statement closes as many brackets as it opens.
func (p *parser) closesAll() bool {
	open := 0
	for _, t := range p.tokens {
		open += t.nesting()
	}
	return open <= 0
}
