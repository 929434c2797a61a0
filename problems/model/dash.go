package model

// Telling the dashes of a list from minus signs. In "- A < B" either can be meant,
// so the other lines decide, and where they do not the line is refused.

import (
	"slices"
	"strconv"

	"github.com/whittle/whittle/problems/internal/scan"
)

// dashes is how the constraints of a text begin, leaving out those in loops.
type dashes struct {
	constraints    int
	dashed, spaced int // those that have a dash, and a space after it
	isList         bool
}

const unclearDash = "this dash may mark a list or be a minus sign: remove it, or write (-A) for a minus"

// surveyDashes looks at a text's statements, and the constraints and objective among them.
func (rd *reader) surveyDashes(trees, rest []tree) (d dashes) {
	constraints := slices.DeleteFunc(slices.Clone(rest), func(t tree) bool { return t.objective() != "" || len(t.headers) > 0 })
	checkOrdinals(constraints)
	d.constraints = len(constraints)
	d.dashed = scan.CountFunc(constraints, func(t tree) bool { return t.dash.text != "" })
	d.spaced = scan.CountFunc(constraints, tree.hasSpacedDash)
	marked := scan.CountFunc(trees, func(t tree) bool { return t.isListItem || t.dash.text != "" && len(t.headers) == 0 })
	switch {
	case marked > d.dashed: // a line that is no constraint has one too
		d.isList = true
	case d.spaced == d.constraints && (d.spaced > 1 || d.spaced == 1 && constraints[0].isUnderHeading):
		d.isList = slices.ContainsFunc(constraints, rd.isOddWithMinus)
	}
	return d
}

// checkOrdinals refuses "1 - A < B", "2 - B < C" and so on.
func checkOrdinals(constraints []tree) {
	for i, t := range constraints {
		if len(t.tokens) < 3 || t.tokens[0].text != strconv.Itoa(i+1) || t.tokens[1].mark != "-" || !t.tokens[2].spaced {
			return
		}
	}
	if len(constraints) > 1 {
		constraints[0].tokens[0].fail(`these lines may be numbered, or have a minus sign: number them as in "1. A < B", or put brackets round a difference`)
	}
}

// hasSpacedDash reports whether a statement starts as a list's item does. The sign − is not typed for that.
func (s statement) hasSpacedDash() bool {
	return s.dash.text != "" && s.dash.text != "−" && s.tokens[0].spaced
}

// withMinus returns a statement with its dash as a minus sign.
func (rd *reader) withMinus(t tree) tree {
	t.tokens = slices.Insert(slices.Clone(t.tokens), 0, t.dash)
	negated := parse(t.statement, rd.watch)
	negated.clauses = t.clauses
	return negated
}

// readWithMinus returns the condition that a line outside any loop then is, or nil if it is a mistake.
func (rd *reader) readWithMinus(t tree) (e *expr) {
	if attempt(func() { e = rd.constraint(rd.withMinus(t)) }) != nil {
		rd.bindings = nil
	}
	return e
}

// isOddWithMinus reports whether nobody would mean a minus sign: the line is then a
// mistake, or idle, or it negates a whole side that is one variable with no negative value.
func (rd *reader) isOddWithMinus(t tree) bool {
	if first := t.terms[0]; first.shape == compared && first.operands[0].isName() {
		if x := rd.names[first.operands[0].text]; x != nil && x.lo >= 0 {
			return true
		}
	}
	e := rd.readWithMinus(t)
	return e == nil || e.isSettledByBounds()
}

// dashIsMinus settles what a constraint's dash is, or fails.
func (rd *reader) dashIsMinus(t tree, d dashes) bool {
	isAll := d.dashed == d.constraints
	switch {
	case t.dash.text == "" || t.label.text != "" || t.objective() != "":
		return false
	case len(t.headers) == 0 && d.isList && (isAll || t.hasSpacedDash()):
		rd.revise(true)
		return false
	case len(t.clauses) > 0 && t.hasSpacedDash():
		t.dash.fail(unclearDash)
	case len(t.clauses) > 0:
		return true
	}
	e := rd.readWithMinus(t)
	if e == nil {
		return false
	}
	mayBeItem := t.hasSpacedDash() || isAll && d.dashed > 1
	if mayBeItem && e.isSettledByBounds() || t.hasSpacedDash() && (isAll || d.spaced > 1) {
		t.dash.fail(unclearDash)
	}
	if mayBeItem {
		rd.note(int(t.dash.line), "the dash is read as a minus sign")
	}
	return true
}

// isSettledByBounds reports whether a condition starts with a comparison that cannot fail, or cannot hold.
func (e *expr) isSettledByBounds() bool {
	if e.isGround {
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
