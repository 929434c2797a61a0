package model

// Telling the dashes of a list from minus signs. In "- A < B" either can be meant,
// so the other lines decide, and where they do not the line is refused.

import (
	"slices"
	"strconv"
)

// dashes is how the constraints of a text begin.
type dashes struct {
	constraints    int
	dashed, spaced int  // those that have a dash, and a space after it
	isOutline      bool // the text has headings
	isList         bool // a line has a dash that cannot be a minus sign
}

// newDashes looks at a text's statements, and the constraints and objective among them.
func newDashes(trees, rest []tree) (d dashes) {
	marked := 0
	for _, t := range trees {
		d.isOutline = d.isOutline || t.isUnderHeading
		if t.isListItem || t.dash.text != "" && len(t.headers) == 0 {
			marked++
		}
	}
	ordinals := 0
	for _, t := range rest {
		if t.objective() != "" || len(t.headers) > 0 {
			continue
		}
		d.constraints++
		if t.dash.text != "" {
			d.dashed++
		}
		if t.hasSpacedDash() {
			d.spaced++
		}
		if len(t.tokens) > 2 && t.tokens[0].text == strconv.Itoa(d.constraints) && t.tokens[1].mark == "-" && t.tokens[2].spaced {
			ordinals++
		}
	}
	if ordinals > 1 && ordinals == d.constraints {
		rest[0].tokens[0].fail(`these lines may be numbered, or have a minus sign: number them as in "1. A < B", or put brackets round a difference`)
	}
	d.isList = marked > d.dashed
	return d
}

// hasSpacedDash reports whether a statement starts as a list's item does. The sign − is not typed for that.
func (s statement) hasSpacedDash() bool {
	return s.dash.text != "" && s.dash.text != "−" && s.tokens[0].spaced
}

const unclearDash = "this dash may mark a list or be a minus sign: remove it, or write (-A) for a minus"

// addDashed adds a statement, with its dash as whatever that is.
func (rd *reader) addDashed(t tree, d dashes) {
	isAll := d.dashed == d.constraints
	switch {
	case t.dash.text == "" || t.label.text != "" || t.objective() != "":
	case len(t.headers) == 0 && (isAll && d.isList || t.hasSpacedDash() && (d.isList || d.spaced == d.constraints && (d.spaced > 1 || d.isOutline))):
		rd.revise(true)
	case rd.addNegated(t, d):
		return
	}
	rd.add(t)
}

// addNegated adds a statement with its dash as a minus sign, unless that makes no sense.
func (rd *reader) addNegated(t tree, d dashes) bool {
	negated, before, depth := t.statement, len(rd.lines), len(rd.bindings)
	negated.tokens = slices.Insert(slices.Clone(t.tokens), 0, t.dash)
	if attempt(func() {
		reread := parse(negated)
		reread.clauses = t.clauses
		rd.add(reread)
	}) != nil {
		rd.lines, rd.bindings = rd.lines[:before], rd.bindings[:depth]
		return false
	}
	if len(t.clauses) > 0 {
		if t.hasSpacedDash() {
			t.dash.fail(unclearDash)
		}
		return true
	}
	isAll := d.dashed == d.constraints
	isPointless := len(rd.lines) == before || rd.lines[before].isSettledByBounds()
	if t.hasSpacedDash() && (isAll || d.spaced > 1 || isPointless) || d.dashed > 1 && isAll && isPointless {
		t.dash.fail(unclearDash)
	}
	if t.hasSpacedDash() || isAll && d.dashed > 1 {
		rd.note(int(t.dash.line), "the dash is read as a minus sign")
	}
	return true
}

// isSettledByBounds reports whether a condition starts with a comparison that cannot fail, or cannot hold.
func (e *expr) isSettledByBounds() bool {
	if len(e.operands) == 0 {
		return true
	}
	switch first := e.operands[0]; e.operation {
	case isZero, notZero:
		return first.lo > 0 || first.hi < 0
	case atMostZero:
		return first.lo > 0 || first.hi <= 0
	case member:
		return first.hi < int64(e.set.Min()) || first.lo > int64(e.set.Max())
	case all, some, negation:
		return first.isSettledByBounds()
	}
	return false
}
