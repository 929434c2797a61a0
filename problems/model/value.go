package model

// Values: what data, an array or a part of a list stands for.

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

type form uint8

const (
	single form = iota // a number or a condition, which may have variables
	symbol             // a name, which may turn out to be a variable's or a value's
	span               // the numbers from lo to hi
	list
)

// A value is data, or variables, or lists of them. An array of two dimensions is a list of rows.
type value struct {
	form
	expr   *expr
	name   string
	lo, hi int64
	items  []value
	axis   *axis // what indexes the items, unless they count from 1
	source *term // where it was typed
}

func (v value) isList() bool { return v.form >= span }

func (v value) size() int64 {
	if v.form == span {
		return max(0, v.hi-v.lo+1)
	}
	return int64(len(v.items))
}

// item returns one of a list's, counting from 0.
func (v value) item(i int64) value {
	if v.form == span {
		return value{expr: newConstant(v.lo+i, number), source: v.source}
	}
	return v.items[i]
}

// String writes data as it might be typed, but shortens a long list.
func (v value) String() string {
	switch {
	case v.form == symbol:
		return v.name
	case v.form == span:
		return fmt.Sprintf("%d..%d", v.lo, v.hi)
	case v.form == single && v.expr.kind == truth:
		return strconv.FormatBool(v.expr.constant != 0)
	case v.form == single:
		return strconv.FormatInt(v.expr.constant, 10)
	}
	const shown = 8
	var items []string
	for _, item := range v.items[:min(shown, len(v.items))] {
		items = append(items, item.String())
	}
	if len(v.items) > shown {
		items = append(items, "…")
	}
	return "(" + strings.Join(items, ", ") + ")"
}

// value evaluates a term that may stand for a list.
func (rd *reader) value(t *term) value {
	rd.step(1, t.token)
	switch {
	case t.isName() && !t.isTruth():
		return rd.lookUp(t)
	case t.shape == indexing:
		return rd.index(t)
	case t.shape == ranged:
		return rd.span(t.operands[0], t.operands[1], t)
	case t.shape != brackets:
		return value{expr: rd.expr(t), source: t}
	case t.mark == "(" && len(t.operands) == 1 && t.operands[0].shape != comprehension:
		return rd.value(t.operands[0])
	}
	return rd.listOf(t.operands, t)
}

func (rd *reader) lookUp(t *term) value {
	if v, ok := rd.dataNamed(t.text); ok {
		return v
	}
	if array, _, ok := strings.Cut(t.text, "["); ok && t.quote == 0 {
		if _, isData := rd.dataNamed(array); isData {
			return rd.index(t.asIndexing())
		}
	}
	return value{form: symbol, name: t.text, source: t}
}

func (rd *reader) dataNamed(name string) (value, bool) {
	for _, b := range rd.bindings {
		if b.name == name {
			return b.value, true
		}
	}
	v, ok := rd.data[name]
	return v, ok
}

func (rd *reader) span(from, to, t *term) value {
	for _, end := range []*term{from, to} {
		if end.isName() && rd.value(end).form == symbol {
			if known := rd.names[end.text]; known == nil || known.kind == named {
				end.fail(`a range runs between numbers, and %v is none: a number gets a name as in "let n = 8"`, end.token)
			}
		}
	}
	v := value{form: span, lo: rd.whole(from), hi: rd.whole(to), source: t}
	if v.lo > v.hi && from.isNumber() && to.isNumber() {
		t.fail("the range is empty: put the lesser number first")
	}
	return v
}

// listOf makes one list of the entries, with the numbers of any ranges among them.
func (rd *reader) listOf(terms []*term, t *term) value {
	entries := rd.entries(terms)
	if len(terms) == 1 && terms[0].shape == ranged {
		return entries[0]
	}
	v := value{form: list, source: t}
	hasRanges := slices.ContainsFunc(terms, func(t *term) bool { return t.shape == ranged || t.isDots() })
	for _, entry := range entries {
		if entry.form == span && hasRanges {
			v.items = rd.appendLeaves(v.items, entry, t.token)
		} else {
			v.items = append(v.items, entry)
		}
	}
	return v
}

// entries evaluates the terms of a list. A comprehension gives many, and so may dots.
func (rd *reader) entries(terms []*term) (entries []value) {
	for i, t := range terms {
		switch {
		case t.shape == comprehension:
			rd.loop(t.clauses, t.operands, false, func() {
				entries = append(entries, rd.value(t.operands[0]))
				if len(entries) > maxEntries {
					t.fail(tooLong, maxEntries)
				}
			})
		case t.isDots():
			entries = append(entries, rd.between(terms[:i], t, terms[i+1:])...)
		default:
			entries = append(entries, rd.value(t))
		}
	}
	return entries
}

// appendLeaves appends all that a value holds, at any depth.
func (rd *reader) appendLeaves(leaves []value, v value, at token) []value {
	rd.tick()
	if !v.isList() {
		return append(leaves, v)
	}
	rd.step(v.size(), at)
	if v.size() > int64(maxEntries-len(leaves)) {
		at.fail(tooLong, maxEntries)
	}
	for i := range v.size() {
		leaves = rd.appendLeaves(leaves, v.item(i), at)
	}
	return leaves
}

// leaves evaluates terms, and takes all their lists apart.
func (rd *reader) leaves(terms []*term) (leaves []value) {
	for _, entry := range rd.entries(terms) {
		leaves = rd.appendLeaves(leaves, entry, terms[0].start())
	}
	return leaves
}

// scalar returns the expression for a value that is used at a token.
func (rd *reader) scalar(v value, at token) *expr {
	rd.tick()
	switch v.form {
	case single:
		return v.expr
	case symbol:
		return rd.named(v.name, v.source.token)
	}
	at.fail(`%v is a list, and one value should stand here: index it, or take a pair apart with "for (a, b) in …"`, at)
	return nil
}

// constant evaluates a term that must be known before the search.
func (rd *reader) constant(e *expr, at token) int64 {
	if !e.isGround {
		at.fail("this must be known before the search, so it can use data but no variable")
	}
	n, defined := e.value(nil)
	if !defined {
		at.fail("this divides by zero")
	}
	return n
}

func (rd *reader) whole(t *term) int64 { return rd.constant(rd.number(t), t.start()) }

// settle works out a value that must be data.
func (rd *reader) settle(v value) value {
	switch {
	case v.form == single && v.expr.kind == named && v.expr.isGround:
		return value{form: symbol, name: rd.labels[v.expr.constant], source: v.source}
	case v.form == single && !v.expr.isConstant():
		v.expr = newConstant(rd.constant(v.expr, v.source.start()), v.expr.kind)
	}
	return v
}
