package model

// What follows "in": values, ranges, and the rows of a table.

import (
	"slices"

	"github.com/whittle/whittle/csp"
)

// unwrap takes the braces off a list.
func unwrap(terms []*term) []*term {
	if len(terms) == 1 && terms[0].shape == brackets && len(terms[0].operands) > 0 {
		return terms[0].operands
	}
	return terms
}

// eachIn makes the condition that each subject is, or after "not in" is not, among the values.
func (rd *reader) eachIn(subjects []*term, in token, values []*term) *expr {
	var parts []*expr
	for _, subject := range rd.entries(subjects) {
		isTyped := subject.source.shape == brackets && slices.Contains(subjects, subject.source)
		if isTyped && subject.size() > 1 || subject.isList() && rd.hasRows(values) {
			parts = append(parts, rd.table(subject, values, in))
			continue
		}
		set, k, entries := rd.set(values, rd.literal)
		for _, x := range rd.appendLeaves(nil, subject, in) {
			e := newCondition(member, rd.scalar(x, in))
			if set.Size() > 0 && (k == named) != (e.operands[0].kind == named) {
				values[0].start().fail(mixedKinds)
			}
			rd.checkTaken(e.operands[0], entries)
			e.set, e.nodes = set, e.nodes+len(entries)
			parts = append(parts, e)
		}
	}
	for i, part := range parts {
		if in.mark == "∉" {
			parts[i] = newCondition(negation, part)
		}
	}
	return joined(all, parts)
}

// domain returns the values that variables are declared with. Its names may be new.
func (rd *reader) domain(typed []*term) (csp.Domain, kind) {
	var codes []int
	domain, k, _ := rd.set(typed, func(v value) *expr {
		rd.introduce(v)
		e := rd.literal(v)
		if e.kind == named {
			codes, rd.isTaken[int(e.constant)] = append(codes, int(e.constant)), true
		}
		return e
	})
	if domain.Size() == 0 {
		typed[0].start().fail("a list holds a variable's values, and this one is empty")
	}
	rd.noteOrder(codes)
	return domain, k
}

// set returns the values of a list, which may have ranges and data, and its entries.
func (rd *reader) set(typed []*term, literal func(value) *expr) (_ csp.Domain, k kind, entries []value) {
	terms := unwrap(typed)
	checkCommas(terms)
	for _, t := range terms {
		isSigned := t.shape == signed && t.operands[0].isNumber()
		if t.shape > powerOf && t.shape != ranged && !isSigned && !rd.usesData(t) {
			t.start().fail(listHolds) // or 1-4 would pass for -3
		}
	}
	for _, entry := range rd.entries(terms) {
		if entry.form == list {
			rd.step(entry.size(), terms[0].start())
			entries = append(entries, entry.items...)
		} else {
			entries = append(entries, entry)
		}
	}
	runs := make([]csp.Domain, len(entries))
	for i, v := range entries {
		own := number
		switch {
		case v.form != span:
			e := literal(v)
			runs[i], own = e.values(), e.kind
		case !fits(v.lo) || !fits(v.hi):
			v.source.fail(tooWide, csp.MaxValue)
		default:
			runs[i] = csp.Range(int(v.lo), int(v.hi))
		}
		if i == 0 {
			k = own
		} else if (own == named) != (k == named) {
			v.source.start().fail(mixedKinds)
		}
		k = min(k, own)
	}
	isPair := len(typed) == 1 && len(terms) == 2 && len(entries) == 2 && k == number && entries[0].form == single && entries[1].form == single
	if isPair && typed[0].mark != "{" && int64(runs[0].Min())+1 < int64(runs[1].Min()) {
		typed[0].fail(rangeOrPair, runs[0].Min(), runs[1].Min())
	}
	return csp.Union(runs...), k, entries
}

const (
	listHolds   = "a list holds numbers, ranges such as 1..4, or names, in quotes if they have signs"
	rangeOrPair = "this may be a range or two values: write %d..%d or {%[1]d, %[2]d}"
	tooWide     = "values must lie within ±%d"
)

// usesData reports whether arithmetic in a list is plainly meant: it has data, and is not of the form 1-n.
func (rd *reader) usesData(t *term) bool {
	if t.mark == "-" && t.shape == added && t.operands[0].isNumber() {
		return false
	}
	_, isData := rd.dataNamed(t.asIndexing().text)
	return isData && t.mark == nameMark || slices.ContainsFunc(t.operands, rd.usesData)
}

// checkCommas refuses two entries of a list that look like one number, as in 2,000 or 0..2,500.
func checkCommas(terms []*term) {
	for i := 1; i < len(terms); i++ {
		before, group := terms[i-1], terms[i].start()
		endsRange := before.shape == ranged
		for len(before.operands) > 0 {
			before = before.operands[len(before.operands)-1]
		}
		touch := before.line == group.line && int(group.column-before.column) == len(before.text)+1
		if touch && before.isNumber() && group.mark == numberMark &&
			len(before.text) <= 3 && before.text[0] != '0' && len(group.text) == 3 && (endsRange || group.text[0] == '0') {
			group.fail("write a number without commas, or put a space between the values of a list")
		}
	}
}

// literal checks one value of a list.
func (rd *reader) literal(v value) *expr {
	at := v.source.start()
	if v.isList() {
		at.fail(listHolds)
	}
	e := rd.scalar(v, at)
	if !e.isGround {
		at.fail("%v is a variable, so it cannot be listed as a value", at)
	}
	e = newConstant(rd.constant(e, at), e.kind)
	if !fits(e.constant) {
		at.fail(tooWide, csp.MaxValue)
	}
	return e
}

// hasRows reports whether what follows "in" is a table.
func (rd *reader) hasRows(values []*term) bool {
	first := rd.entries(values[:1])[0]
	return first.form == list && (len(values) > 1 || first.size() > 0 && first.item(0).form == list)
}

func (rd *reader) table(subject value, terms []*term, in token) *expr {
	var columns []*expr
	for _, column := range rd.appendLeaves(nil, subject, in) {
		columns = append(columns, rd.scalar(column, in))
	}
	rows := rd.entries(terms)
	if len(rows) == 1 && rows[0].form == list && (rows[0].size() == 0 || rows[0].items[0].isList()) {
		rows = rows[0].items
	}
	rd.step(int64(len(rows))*int64(len(columns)), in)
	e := newCondition(listed, columns...)
	for _, row := range rows {
		if !row.isList() || row.size() != int64(len(columns)) {
			row.source.start().fail("each row of this table is %d values in brackets", len(columns))
		}
		values := make([]int, len(columns))
		for i, column := range columns {
			item := row.item(int64(i))
			entry := rd.literal(item)
			if (entry.kind == named) != (column.kind == named) {
				item.source.start().fail(mixedKinds)
			}
			rd.checkTaken(column, []value{item})
			values[i] = int(entry.constant)
		}
		e.rows = append(e.rows, values)
	}
	e.nodes += len(rows) * len(columns)
	return e
}
