package model

// Parsing a statement, by recursive descent. No word is reserved: a keyword is
// one only where a name could not stand.

import (
	"slices"
	"strings"
)

// A term is a piece of syntax: a token, and the terms that it applies to. A run of
// operators that bind alike is one term, whose token is the first of them.
type term struct {
	token
	shape
	operands  []*term
	operators []token
	clauses   []clause
}

type shape uint8

const (
	atom          shape = iota // a name, a number, or the dots of "1, …, 9"
	brackets                   // of any kind, round a list
	bars                       // |x|
	call                       // the token names the function
	indexing                   // the token names the array
	comprehension              // the operand, for each pass through the clauses
	powerOf
	signed
	multiplied
	added
	ranged
	compared
	denied
	conjoined
	disjoined
	implied
	equivalent
)

// A clause is one level of a loop: "i in 1..n where i != 3".
type clause struct {
	names  []token
	splits bool // the names are in brackets, and take the parts of each entry
	over   *term
	filter *term // may be nil
}

// A tree is a parsed statement.
type tree struct {
	statement
	clauses []clause
	let     *term // the name that it defines, if any
	terms   []*term
}

// infixes lists the operators of each shape that has two or more operands.
var infixes = [...][]string{
	multiplied: {"*", "/", "%"}, added: {"+", "-"}, ranged: {"..", "…"},
	compared:  {"==", "!=", "<", "<=", ">", ">=", "∈", "∉"},
	conjoined: {"&&"}, disjoined: {"||", "|"}, implied: {"->"}, equivalent: {"<->"},
}

type parser struct {
	statement
	*watch
	at       int
	open     []token // the brackets and bars
	prefixes int     // the signs and denials that wait for an operand
}

func parse(s statement, w *watch) tree {
	t := tree{statement: s}
	for p := (parser{statement: statement{tokens: s.headers}, watch: w}); p.at < len(p.tokens); {
		t.clauses = append(t.clauses, p.loop()...)
		if !p.accept(":") {
			p.unexpected()
		}
	}
	p := parser{statement: s, watch: w}
	switch first := s.tokens[0]; {
	case s.isLet():
		p.at++
		t.let = p.operand()
		if !p.accept("==") {
			first.fail(`data is named as in "let n = 8"`)
		}
	case first.objective() != "", first.isWord("if") && slices.ContainsFunc(s.tokens, func(t token) bool { return t.mark == "->" }):
		p.at++
	}
	t.terms = p.list()
	if p.startsLoop() && t.let == nil && s.objective() == "" {
		t.tokens, t.clauses = t.tokens[:p.at], append(t.clauses, p.loop()...)
	}
	if p.at < len(p.tokens) || len(t.terms) == 0 {
		p.unexpected()
	}
	return t
}

// parseLine parses a text that is not among the statements.
func parseLine(text string, at token, w *watch) tree {
	tokens := (&lexer{watch: w}).appendTokens(nil, at, text)
	if len(tokens) == 0 {
		at.fail("there is no value")
	}
	return parse(statement{tokens: tokens}, w)
}

func (s statement) isLet() bool {
	return len(s.tokens) > 1 && s.tokens[0].isWord("let") && s.tokens[1].mark == nameMark
}

func (s statement) objective() string { return s.tokens[0].objective() }

// peek returns the next token, or at the end one with no mark.
func (p *parser) peek() token {
	if p.at < len(p.tokens) {
		return p.tokens[p.at]
	}
	return token{}
}

func (p *parser) take() token {
	p.tick()
	p.at++
	return p.tokens[p.at-1]
}

func (p *parser) accept(mark string) bool {
	if p.peek().mark != mark {
		return false
	}
	p.at++
	return true
}

// list parses terms that commas part. A comma may end it.
func (p *parser) list() (terms []*term) {
	for p.at < len(p.tokens) && p.peek().mark != ")" {
		terms = append(terms, p.term(equivalent))
		if !p.accept(",") {
			break
		}
	}
	return terms
}

// term parses what binds at least as tightly as a shape.
func (p *parser) term(s shape) *term {
	switch next := p.peek().mark; {
	case s == powerOf:
		return p.power()
	case s == denied && next == "!", s == signed && (next == "-" || next == "+"):
		t := &term{token: p.take(), shape: s}
		p.prefixes++
		if p.prefixes > maxDepth {
			t.fail(tooDeep, maxDepth)
		}
		t.operands = []*term{p.term(s)}
		p.prefixes--
		return t
	}
	first := p.term(s - 1)
	if !p.continues(s) {
		return first
	}
	t := &term{token: p.peek(), shape: s, operands: []*term{first}}
	for p.continues(s) {
		t.operators = append(t.operators, p.take())
		t.operands = append(t.operands, p.term(s-1))
	}
	if len(t.operators) > 1 && (s == implied || s == equivalent || s == ranged) {
		t.operators[1].fail("a second %v needs brackets, to say which comes first", t.token)
	}
	return t
}

func (p *parser) continues(s shape) bool {
	next := p.peek().mark
	closesBars := next == "|" && len(p.open) > 0 && p.open[len(p.open)-1].mark == "|"
	return slices.Contains(infixes[s], next) && !closesBars
}

func (p *parser) power() *term {
	base := p.operand()
	var t *term
	switch p.peek().mark {
	case "²":
		t = &term{token: p.take(), shape: powerOf}
		t.operands = []*term{base, {token: t.as(numberMark, "2")}}
	case "^":
		t = &term{token: p.take(), shape: powerOf}
		t.operands = []*term{base, p.operand()}
	default:
		return base
	}
	if next := p.peek(); next.mark == "^" || next.mark == "²" {
		next.fail("a power takes one exponent")
	}
	return t
}

func (p *parser) operand() *term {
	switch next := p.peek(); {
	case next.opens():
		return &term{token: next, shape: brackets, operands: p.bracketed()}
	case next.mark == "|":
		return &term{token: next, shape: bars, operands: p.bracketed()}
	case next.mark == numberMark, (next.mark == "…" || next.mark == "..") && p.at > 0 && p.tokens[p.at-1].mark == ",":
		return &term{token: p.take()}
	case next.mark != nameMark:
		p.unexpected()
	}
	t := &term{token: p.take()}
	if p.peek().mark == "(" {
		t.shape, t.operands = call, p.bracketed()
	}
	for t.shape != call && p.peek().mark == "[" {
		if t.shape == atom {
			t = t.asIndexing()
		}
		open, indices := p.peek(), p.bracketed()
		if len(indices) == 0 {
			open.fail("an index is missing")
		}
		t.operands = append(t.operands, indices...)
	}
	return t
}

// asIndexing takes apart a name such as q[1,2], which is one token since it may be declared alone.
func (t *term) asIndexing() *term {
	indexed := &term{token: t.token, shape: indexing}
	if array, indices, ok := strings.Cut(t.text, "["); ok && t.quote == 0 {
		indexed.text = array
		for index := range strings.SplitSeq(strings.TrimSuffix(indices, "]"), ",") {
			indexed.operands = append(indexed.operands, &term{token: t.as(numberMark, index)})
		}
	}
	return indexed
}

// bracketed parses a list in brackets or bars. If a loop follows its one term, that becomes a comprehension.
func (p *parser) bracketed() []*term {
	open := p.take()
	p.open = append(p.open, open)
	if len(p.open) > maxNesting {
		open.fail("brackets may nest %d deep, and no deeper", maxNesting)
	}
	terms := p.list()
	if len(terms) == 1 && p.startsLoop() {
		terms = []*term{{token: terms[0].start(), shape: comprehension, operands: terms, clauses: p.loop()}}
	}
	if !slices.Contains([]string{"()", "[]", "{}", "||"}, open.text+p.peek().text) || p.peek().mark == nameMark {
		p.unexpected()
	}
	p.at, p.open = p.at+1, p.open[:len(p.open)-1]
	return terms
}

func (p *parser) startsLoop() bool { return p.peek().isWord("for") || p.peek().isWord("forall") }

// loop parses "for i, j in 1..n where i < j, (a, b) in pairs".
func (p *parser) loop() (clauses []clause) {
	for p.startsLoop() || len(clauses) > 0 && p.peek().mark == "," {
		keyword := p.take()
		isFiller := p.peek().isWord("all") || p.peek().isWord("each")
		if isFiller && p.at+1 < len(p.tokens) && (p.tokens[p.at+1].mark == nameMark || p.tokens[p.at+1].opens()) {
			p.at++
		}
		c := clause{splits: p.accept("(")}
		for p.peek().mark == nameMark && (len(c.names) == 0 || p.tokens[p.at-1].mark == ",") {
			c.names = append(c.names, p.take())
			p.accept(",")
		}
		if len(c.names) == 0 || c.splits && !p.accept(")") || !p.accept("∈") && !p.accept("==") {
			keyword.fail(adviceOnLoops)
		}
		c.over = p.term(ranged)
		for !c.splits && len(c.names) > 1 { // each name runs over the whole list
			clauses, c.names = append(clauses, clause{names: c.names[:1], over: c.over}), c.names[1:]
		}
		if p.peek().mark == "," && p.at+1 < len(p.tokens) && p.tokens[p.at+1].isWord("where") {
			p.at++
		}
		if p.peek().isWord("where") || p.peek().isWord("if") {
			p.at++
			c.filter = p.term(equivalent)
		}
		clauses = append(clauses, c)
		if len(clauses) > maxNesting {
			keyword.fail("loops may nest %d deep, and no deeper", maxNesting)
		}
	}
	return clauses
}

func (t *term) isName() bool { return t.shape == atom && t.mark == nameMark }

func (t *term) isNumber() bool { return t.shape == atom && t.mark == numberMark }

func (t *term) isDots() bool { return t.shape == atom && (t.mark == "…" || t.mark == "..") }

// isMembership reports whether t is "A in B" or "A not in B".
func (t *term) isMembership() bool { return t.isIn() && len(t.operators) == 1 }

// start returns the term's first token.
func (t *term) start() token {
	for len(t.operators) > 0 || t.shape == powerOf {
		t = t.operands[0]
	}
	return t.token
}
