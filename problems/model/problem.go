// Package model reads a constraint problem that is typed as text:
//
//	# N-Queens
//	let n = 8
//	q[1..n] in 1..n
//	for i in 1..n, j in i+1..n: q[i] != q[j] and abs(q[i] - q[j]) != j - i
//
// [Parse] and [Read] give a [Problem]. [NewModel] states it with built-in
// constraints, for speed, and [NewPlainModel] with one constraint for each line,
// for textbook algorithms and traces. docs/language.md describes the language.
//
// A text passes through these files in turn:
//
//   - token, layout and textbook cut it into plain statements, and syntax parses each.
//   - let, value, loop and index evaluate its data, and declare makes its variables. foresee sizes each loop first.
//   - lines, check, call and list turn each pass of a constraint into an expr.
//   - model, builtin and direct state those as a [csp.Model].
package model

import (
	"slices"
	"strconv"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/model/inner"
)

// A Problem is a text that has been read and found sound. It never changes.
type Problem struct {
	// Name is the title at the top, or else the file's name, followed by any overrides.
	Name string
	// Variables are in the order of their declarations. So are the first
	// variables of a model of the problem, and the values in an answer.
	Variables []Variable
	// Arrays group some of the variables.
	Arrays []Array
	// Overrides are those in force, with the one value that a sweep has here.
	Overrides []Override

	reading
	labels    []string // of the named values
	lines     []line
	objective *line
	maximize  bool
}

type reading = inner.Reading

// An Array is variables that were declared together, as in "x[1..3, Days] in 0..1".
type Array struct {
	Name  string
	First int        // the position of its first variable; the rest follow, row by row
	Axes  [][]string // the indices of each dimension
}

// Size returns the number of the array's variables.
func (a Array) Size() int {
	size := 1
	for _, axis := range a.Axes {
		size *= len(axis)
	}
	return size
}

// A Variable takes numbers, or named values that count from 0 in the order in which the text first lists them.
type Variable struct {
	Name   string
	Domain csp.Domain
	labels *[]string // the problem's, if the values are named
	kind   kind
}

// Label returns a value as the text writes it.
func (v Variable) Label(value int) string {
	switch {
	case v.kind == truth && (value == 0 || value == 1):
		return strconv.FormatBool(value == 1)
	case v.kind == named && value >= 0 && value < len(*v.labels):
		return (*v.labels)[value]
	}
	return strconv.Itoa(value)
}

// IsNamed reports whether the values are names, rather than numbers or true and false.
func (v Variable) IsNamed() bool { return v.kind == named }

// A line is a constraint or the objective, and what traces and conflicts call it.
type line struct {
	*expr
	name string
}

// Objective returns the text of what is to be optimised, if anything is.
func (p *Problem) Objective() (text string, maximize, ok bool) {
	if p.objective == nil {
		return "", false, false
	}
	return p.objective.name, p.maximize, true
}

// Score returns the objective's value in an answer, or 0 if there is no objective.
func (p *Problem) Score(answer []int) int64 {
	if p.objective == nil || len(answer) != len(p.Variables) {
		return 0
	}
	score, _ := p.objective.value(func(variable int) int { return answer[variable] })
	return score
}

// Within returns the problem, without an objective, whose answers score at
// least as well as bound. A problem that has no objective comes back as it is.
func (p *Problem) Within(bound int64) *Problem {
	if p.objective == nil {
		return p
	}
	sign, relation := int64(1), " ≤ "
	if p.maximize {
		sign, relation = -1, " ≥ "
	}
	reachable := min(max(bound, p.objective.lo-1), p.objective.hi+1)
	slack := newSum([]int64{sign}, []*expr{p.objective.expr}, -sign*reachable)
	bounded := line{newCondition(atMostZero, slack), "the objective (" + p.objective.name + relation + strconv.FormatInt(bound, 10) + ")"}
	within := *p
	within.lines, within.objective = append(slices.Clip(p.lines), bounded), nil
	return &within
}
