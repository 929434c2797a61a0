package model

// Arrays: what indexes them, and taking an entry or a slice.

import (
	"fmt"
	"slices"
	"strings"
)

// An axis is the indices of one dimension, which are numbers or names.
type axis struct {
	keys     []string
	position map[string]int64
	over     value
}

func (a *axis) String() string { return a.over.String() }

// axes evaluates the brackets of "x[1..n, Days]" where it is declared.
func (rd *reader) axes(t *term) (axes []*axis) {
	cells := int64(1)
	for _, index := range t.operands {
		over := rd.value(index)
		if !over.isList() || over.size() == 0 {
			index.start().fail("an array is declared over ranges such as 1..n or lists of names, and none may be empty")
		}
		cells *= min(over.size(), maxVariables+1)
		if cells > maxVariables {
			t.fail(tooMany, maxVariables)
		}
		a := &axis{position: map[string]int64{}, over: rd.learn(over, 0)}
		for i := range over.size() {
			rd.tick()
			key := a.over.item(i)
			if _, isRepeat := a.position[key.String()]; isRepeat || key.isList() {
				index.start().fail("%v cannot be an index here: each is one number or name, and comes once", key)
			}
			a.keys, a.position[key.String()] = append(a.keys, key.String()), i
		}
		axes = append(axes, a)
	}
	return axes
}

// A selection is an array's term, with its indices evaluated.
type selection struct {
	*term
	indices []value
}

// cellName writes an entry as "x[1,2]".
func cellName(array string, keys []string) string { return array + "[" + strings.Join(keys, ",") + "]" }

func (rd *reader) index(t *term) value {
	s := selection{term: t}
	for _, index := range t.operands {
		s.indices = append(s.indices, rd.value(index))
	}
	array, isData := rd.dataNamed(t.text)
	if !isData {
		return rd.loneCell(s, nil)
	}
	if slices.ContainsFunc(s.indices, rd.varies) && !rd.isKeyed(array, s) {
		return value{expr: rd.element(array, s), source: t}
	}
	return rd.slice(array, s, nil)
}

// varies reports whether an index depends on a variable.
func (rd *reader) varies(index value) bool {
	return index.form == single && !index.expr.isGround || index.form == symbol && rd.isVariable(index.name)
}

// isKeyed reports whether the variables among some indices stand for their own names, as in "size[A]" after "let size[Items]".
func (rd *reader) isKeyed(array value, s selection) bool {
	for _, index := range s.indices {
		if _, isKey := array.find(index); array.size() == 0 || rd.varies(index) && (index.form != symbol || !isKey) {
			return false
		}
		array = array.item(0)
	}
	return true
}

// find returns the position in a list that a settled index names.
func (v value) find(index value) (position int64, ok bool) {
	switch {
	case v.axis != nil:
		position, ok = v.axis.position[index.String()]
		return position, ok
	case index.form == single:
		return index.expr.constant - 1, index.expr.constant >= 1 && index.expr.constant <= v.size()
	}
	return 0, false
}

// slice takes the indices that follow those already taken. One that is a list takes each of its entries.
func (rd *reader) slice(array value, s selection, taken []value) value {
	if len(taken) == len(s.indices) {
		return array
	}
	return rd.eachKey(s.indices[len(taken)], s, func(key value) value {
		return rd.slice(rd.entry(array, s, append(taken, key)), s, append(taken, key))
	})
}

func (rd *reader) eachKey(index value, s selection, take func(key value) value) value {
	if !index.isList() {
		return take(rd.settle(index))
	}
	part := value{form: list, source: s.term}
	for _, key := range rd.appendLeaves(nil, index, s.token) {
		part.items = append(part.items, take(rd.settle(key)))
	}
	return part
}

// entry takes the last of the keys from a list.
func (rd *reader) entry(array value, s selection, keys []value) value {
	rd.tick()
	key := keys[len(keys)-1]
	position, ok := array.find(key)
	if ok {
		return array.item(position)
	}
	if key.form == symbol {
		rd.scalar(key, s.token) // it may not be declared at all
	}
	var texts []string
	for _, index := range slices.Concat(keys, s.indices[len(keys):]) {
		if rd.varies(index) && index.form == single {
			texts = append(texts, "…")
		} else {
			texts = append(texts, index.String())
		}
	}
	cause := fmt.Sprintf("that index runs over 1..%d", array.size())
	switch {
	case !array.isList():
		cause = "it has too many indices"
	case array.axis != nil:
		cause = fmt.Sprintf("that index runs over %v", array.axis)
	}
	if rd.varies(s.indices[len(keys)-1]) {
		cause += ", and the variable here may lie outside that"
	}
	s.fail("%s is out of range: %s", cellName(s.text, texts), cause)
	return value{}
}

// loneCell names a variable that is declared alone, as in "q[1], q[2] in 1..4".
func (rd *reader) loneCell(s selection, keys []string) value {
	if len(keys) == len(s.indices) {
		return value{form: symbol, name: cellName(s.text, keys), source: s.term}
	}
	if rd.varies(s.indices[len(keys)]) {
		s.fail(`%v is not declared as an array, as in "%s[1..n] in 1..9"`, s.token, s.text)
	}
	return rd.eachKey(s.indices[len(keys)], s, func(key value) value {
		rd.scalar(key, s.token)
		return rd.loneCell(s, append(keys, key.String()))
	})
}
