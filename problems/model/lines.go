package model

import (
	"fmt"
	"strings"

	"github.com/whittle/whittle/csp"
)

// Adding the constraints and the objective.

// add takes the objective, or a constraint for each pass of a statement's loops.
func (rd *reader) add(t tree) {
	if t.objective() != "" {
		rd.setObjective(t)
		return
	}
	passes := rd.passes
	rd.loop(t.clauses, t.terms, true, func() { rd.addLine(t, rd.constraint(t)) })
	if len(t.clauses) > 0 && rd.passes == passes {
		rd.note(int(t.tokens[0].line), "the loop makes no pass, so this line says nothing")
	}
}

// checkHashed refuses a line such as "#1: A < B", which may be numbered or a comment.
func (rd *reader) checkHashed(lines []hashedLine) {
	for _, line := range lines {
		mistake := attempt(func() {
			if t := parseLine(line.rest, line.start, rd.watch); t.objective() == "" {
				rd.constraint(t)
			} else {
				rd.number(t.terms[0])
			}
		})
		if mistake == nil || loopPattern().MatchString(line.rest) && strings.Contains(line.rest, ":") {
			line.start.fail("this may be a comment or a numbered line: put a space after the # for a comment, or else remove the #")
		}
		rd.bindings = nil
	}
}

func (rd *reader) constraint(t tree) *expr {
	if subjects, in, values := splitAtIn(t.terms); in.mark != "" {
		return rd.eachIn(subjects, in, values)
	}
	return rd.join(all, t.terms)
}

func (rd *reader) addLine(t tree, e *expr) {
	if rd.folds() && e.isGround && e.holds(nil) {
		return
	}
	rd.lines = append(rd.lines, line{e, fmt.Sprintf("line %d (%s)", t.tokens[0].line, spell(t.tokens, rd.boundText))})
	rd.spend(e.nodes, t.tokens[0])
}

func (rd *reader) setObjective(t tree) {
	keyword, goal, text := t.tokens[0], t.terms[0], t.tokens[1:]
	switch {
	case rd.objective != nil:
		keyword.fail("a model has one objective, and this is a second")
	case len(t.clauses) > 0:
		keyword.fail("a model has one objective, so it cannot be in a loop: use sum(… for i in 1..n)")
	case len(t.terms) > 1:
		t.terms[1].start().fail("an objective is one number, not a list")
	case goal.mark == "==" && len(goal.operands) == 2 && goal.operands[0].isName() && !rd.isKnown(goal.operands[0].token):
		goal, text = goal.operands[1], text[2:] // as in "maximize z = 3*A + B"
	case goal.mark == "==" && goal.operands[1].shape >= multiplied:
		goal.fail("an objective is a number: put this equation on a line of its own, or in brackets to count it as 1 or 0")
	}
	e := rd.number(goal)
	hasValue := newCondition(atMostZero, newSum([]int64{1}, []*expr{e}, -e.hi))
	if !hasValue.isNarrow() {
		keyword.fail("only sums in an objective may lie beyond ±%d, and here a product or a function may", csp.MaxValue)
	}
	rd.objective, rd.maximize = &line{e, spell(text, asTyped)}, t.objective() == "max"
	if e.contains(mayDivideByZero) {
		rd.addLine(t, hasValue)
	} else {
		rd.spend(e.nodes, keyword)
	}
}
