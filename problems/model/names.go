package model

import (
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/whittle/whittle/csp"
)

// The names that a text has, of variables and of values.

// noteNamesake warns of a new name that may be a slip for an old one. Single letters seldom are.
func (rd *reader) noteNamesake(t token) {
	key := strings.ToLower(t.text)
	if other := rd.folded[key]; other != "" && utf8.RuneCountInString(key) > 1 {
		rd.note(int(t.line), "%v is a new name, and not the same as %q", t, other)
	}
	rd.folded[key] = t.text
}

// introduce makes a named value of a name that is new.
func (rd *reader) introduce(v value) {
	if v.form == symbol && rd.names[v.name] == nil {
		rd.noteNamesake(v.source.as(nameMark, v.name))
		rd.intern(v.name)
	}
}

// intern returns the named value, which is new unless the text has listed it.
func (rd *reader) intern(label string) *expr {
	if known := rd.names[label]; known != nil && known.operation != variable {
		return known
	}
	key := label
	if rd.names[label] != nil { // a letter of a word may be a variable's name too
		key = "\n" + label
	}
	if rd.names[key] == nil {
		rd.names[key] = newConstant(int64(len(rd.labels)), named)
		rd.labels = append(rd.labels, label)
	}
	return rd.names[key]
}

func (rd *reader) isVariable(name string) bool {
	known := rd.names[name]
	return known != nil && known.operation == variable
}

func (rd *reader) isKnown(name token) bool {
	_, isData := rd.dataNamed(name.text)
	return isData || rd.names[name.text] != nil || name.isTruth()
}

// named returns the variable or the value that has a name.
func (rd *reader) named(name string, at token) *expr {
	if known := rd.names[name]; known != nil {
		return known
	}
	at.text = name
	if rest := strings.TrimLeftFunc(name, unicode.IsDigit); rest != name && rd.isKnown(at.as(nameMark, rest)) {
		at.fail("%v is not declared: a product is written %s*%s", at, strings.TrimSuffix(name, rest), rest)
	}
	array, _, _ := strings.Cut(name, "[")
	others := slices.DeleteFunc(slices.AppendSeq(slices.Collect(maps.Keys(rd.data)), maps.Keys(rd.names)), func(other string) bool {
		return other == array || !strings.EqualFold(other, name) && !strings.EqualFold(other, array)
	})
	if len(others) > 0 {
		at.fail("%v is not declared, but %q is", at, slices.Min(others))
	}
	at.fail("%v "+notDeclared, at)
	return nil
}

// noteOrder lets a list's names be compared, if it has them in the order in which the text first does.
func (rd *reader) noteOrder(codes []int) {
	if len(codes) == 0 || !slices.IsSorted(codes) {
		return
	}
	order := csp.Values(codes...)
	for code := range order.All() {
		rd.orders[code] = append(rd.orders[code], order)
	}
}

// isOrdered reports whether one list has, in their order, all the names that a and b may be.
func (rd *reader) isOrdered(a, b *expr) bool {
	values := csp.Union(a.values(), b.values())
	return slices.ContainsFunc(rd.orders[values.Max()], func(order csp.Domain) bool { return order.Intersect(values).Size() == values.Size() })
}

// checkTaken refuses to compare a variable with a name that only data has, since that is a slip.
func (rd *reader) checkTaken(x *expr, values []value) {
	for _, v := range values {
		if e := rd.names[v.name]; !x.isGround && e != nil && e.isConstant() && !rd.isTaken[int(e.constant)] && !x.values().Contains(int(e.constant)) {
			v.source.fail("%q is not declared as a variable, or as a value of one", v.name)
		}
	}
}
