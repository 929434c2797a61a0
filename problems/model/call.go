package model

// The functions.

import (
	"cmp"
	"slices"
	"strings"

	"github.com/whittle/whittle/problems/internal/scan"
)

var synonyms = map[string]string{
	"alldiff": "alldifferent", "distinct": "alldifferent", "alldistinct": "alldifferent",
	"forall": "all", "exists": "any", "prod": "product", "len": "length",
}

func functionOf(t *term) string {
	name := strings.ReplaceAll(strings.ToLower(t.text), "_", "")
	return cmp.Or(synonyms[name], name)
}

func (rd *reader) call(t *term) *expr {
	function := functionOf(t)
	if len(t.operands) == 0 {
		t.fail("%v has nothing in its brackets", t.token)
	}
	switch function {
	case "alldifferent":
		values := rd.leaves(t.operands)
		if len(values) == 0 {
			return newCondition(all)
		}
		return newCondition(distinct, rd.alike(values, t.placeOf(values))...)
	case "all":
		return joined(all, rd.arguments(t, asCondition))
	case "any":
		return joined(some, rd.arguments(t, asCondition))
	case "count":
		return total(rd.counted(t))
	case "sum":
		return total(rd.arguments(t, asNumber))
	case "product":
		e := newConstant(1, number)
		for _, factor := range rd.arguments(t, asNumber) {
			e = rd.checked(newProduct(e, factor), t.token)
		}
		return e
	case "abs", "min", "max":
		return numeric(t, rd.arguments(t, asNumber))
	case "letter":
		return rd.letter(t)
	case "length":
		return rd.length(t)
	}
	if _, isData := rd.dataNamed(t.text); isData {
		t.fail("%v is not a function: an index stands in square brackets", t.token)
	}
	t.fail("%v is not a function: there are abs, min, max, sum, product, count, all, any, alldifferent, letter and length", t.token)
	return nil
}

// placeOf tells where to point for each of a call's values: to itself, unless it came from a let.
func (t *term) placeOf(values []value) func(i int) token {
	return func(i int) token {
		if at := values[i].source.start(); at.line == t.line {
			return at
		}
		return t.operands[0].start()
	}
}

// arguments takes apart a call's lists, and checks each value.
func (rd *reader) arguments(t *term, check func(*expr, token) *expr) []*expr {
	values := rd.leaves(t.operands)
	at, exprs := t.placeOf(values), make([]*expr, len(values))
	for i, v := range values {
		exprs[i] = check(rd.scalar(v, at(i)), at(i))
	}
	return exprs
}

func total(operands []*expr) *expr {
	return newSum(slices.Repeat([]int64{1}, len(operands)), operands, 0)
}

func numeric(t *term, operands []*expr) *expr {
	switch function := functionOf(t); {
	case len(operands) == 0:
		t.fail("%v has an empty list", t.token)
	case function == "min":
		return newExtreme(least, operands)
	case function == "max":
		return newExtreme(greatest, operands)
	case len(operands) > 1:
		t.fail("abs takes one number")
	}
	return newAbsolute(operands[0])
}

// counted returns the conditions of count(A = 1, B = 1), or of count(LIST, VALUE).
func (rd *reader) counted(t *term) []*expr {
	var conditions []*expr
	if len(t.operands) == 2 && rd.value(t.operands[0]).isList() && !t.operands[1].isCondition() && !rd.value(t.operands[1]).isList() {
		values := rd.leaves(t.operands)
		operands := rd.alike(values, t.placeOf(values))
		for _, x := range operands[:len(operands)-1] {
			conditions = append(conditions, newCondition(isZero, rd.checked(newDifference(x, operands[len(operands)-1], 0), t.token)))
		}
	} else {
		conditions = rd.arguments(t, func(e *expr, at token) *expr {
			asCondition(e, at)
			return e
		})
	}
	for i, e := range conditions {
		conditions[i] = rd.checked(e, t.token)
	}
	return conditions
}

// letter makes letter(WORD, N), for crosswords.
func (rd *reader) letter(t *term) *expr {
	if len(t.operands) != 2 || rd.expr(t.operands[0]).kind != named {
		t.fail("letter takes a variable whose values are words, and a position such as 1")
	}
	position := rd.whole(t.operands[1])
	return rd.byName(rd.expr(t.operands[0]), t, func(word string) *expr {
		symbols := scan.Symbols(word)
		if position < 1 || position > int64(len(symbols)) {
			t.operands[1].start().fail("%q has no letter %d", word, position)
		}
		letter := rd.intern(symbols[position-1])
		rd.isTaken[int(letter.constant)] = true
		return letter
	})
}

// length counts a list's entries, or a word's letters.
func (rd *reader) length(t *term) *expr {
	v := rd.listOf(t.operands, t)
	if len(t.operands) == 1 && t.operands[0].shape != comprehension {
		v = rd.value(t.operands[0])
	}
	if v.isList() {
		return newConstant(v.size(), number)
	}
	word := rd.scalar(v, t.token)
	if word.kind != named {
		t.fail("length takes a list or a word")
	}
	return rd.byName(word, t, func(word string) *expr { return newConstant(int64(len(scan.Symbols(word))), number) })
}

// byName makes a function of a named value, from its result for each name that there may be.
func (rd *reader) byName(word *expr, t *term, result func(name string) *expr) *expr {
	if word.isConstant() {
		return result(rd.labels[word.constant])
	}
	rd.step(word.hi-word.lo+1, t.token)
	var results []*expr
	for code := range word.set.All() {
		entry := result(rd.labels[code])
		for int64(len(results)) <= int64(code)-word.lo {
			results = append(results, entry)
		}
	}
	return newElement(newSum([]int64{1}, []*expr{word}, -word.lo), results)
}
