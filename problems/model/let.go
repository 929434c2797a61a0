package model

// Data: the lets, in the order of the text.

import (
	"slices"
	"strings"
)

func (rd *reader) defineAll(trees []tree) {
	lets := slices.DeleteFunc(slices.Clone(trees), func(t tree) bool { return t.let == nil })
	rd.sweep.checkNames(lets)
	for _, t := range lets {
		if mistake := attempt(func() { rd.define(t) }); mistake != nil {
			mistake.Cause = strings.Replace(mistake.Cause, notDeclared, "has no let above this one, and a let can compute with no variable", 1)
			panic(mistake)
		}
	}
}

func (rd *reader) define(t tree) {
	name := t.let.token
	switch _, isData := rd.data[name.text]; {
	case len(t.clauses) > 0:
		name.fail("a let cannot be in a loop: make a list, as in let squares = [i^2 for i in 1..n]")
	case t.let.shape == call || t.let.isTruth() || t.let.isName() && t.let.asIndexing().text != name.text:
		name.fail(`data is named as in "let n = 8" or "let size = [5, 4, 6]"`)
	case isData:
		name.fail("%v has a let already", name)
	case rd.names[name.text] != nil:
		name.fail("%v is used by an earlier let: move this one above it", name)
	}
	for _, part := range t.terms[1:] {
		if part.isCondition() {
			t.failIfJoined(part.start())
			part.start().fail("each let needs a line of its own")
		}
	}
	v := rd.overridden(name, rd.given(t.terms))
	if t.let.shape == indexing {
		v = withAxes(v, rd.axes(t.let), name)
	}
	rd.data[name.text] = v
}

// given evaluates what follows a let's equals sign.
func (rd *reader) given(terms []*term) value {
	checkAllCommas(terms)
	refuseFractions(terms)
	if len(terms) == 1 {
		return rd.learn(rd.value(terms[0]), 0)
	}
	return rd.learn(rd.listOf(terms, terms[0]), 0)
}

func checkAllCommas(terms []*term) {
	checkCommas(terms)
	for _, t := range terms {
		if t.shape == brackets {
			checkAllCommas(t.operands)
		}
	}
}

// learn settles data, and makes named values of its new names, until a declaration makes them variables.
func (rd *reader) learn(v value, depth int) value {
	rd.spend(1, v.source.start())
	if depth > maxNesting {
		v.source.start().fail("lists may nest %d deep, and no deeper", maxNesting)
	}
	v = rd.settle(v)
	rd.introduce(v)
	v.items = slices.Clone(v.items)
	var codes []int
	for i, item := range v.items {
		v.items[i] = rd.learn(item, depth+1)
		if e := rd.names[v.items[i].name]; e != nil && e.isConstant() {
			codes = append(codes, int(e.constant))
		}
	}
	rd.noteOrder(codes)
	return v
}

// withAxes has data indexed as in "let size[Items] = [5, 4, 6]".
func withAxes(v value, axes []*axis, name token) value {
	if len(axes) == 0 {
		return v
	}
	if !v.isList() || v.size() != int64(len(axes[0].keys)) {
		v.source.start().fail("%v needs a list of %d here, one for each of %v", name, len(axes[0].keys), axes[0])
	}
	indexed := value{form: list, axis: axes[0], source: v.source}
	for i := range v.size() {
		indexed.items = append(indexed.items, withAxes(v.item(i), axes[1:], name))
	}
	return indexed
}
