package problem

import (
	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/problems/model"
)

// A textStatement is in the language of package model.
type textStatement struct {
	problem *model.Problem
	vars    []csp.Var
}

func newTextPuzzle(p *model.Problem, source string) (Puzzle, error) {
	m, err := model.NewPlainModel(&model.Problem{Variables: p.Variables})
	if err != nil {
		return nil, &Error{p.Name, err}
	}
	return newModelPuzzle(textStatement{p, m.Vars()}, p.Name, source), nil
}

func (s textStatement) model(p Purpose) (*csp.Model, error) {
	newModel := model.NewModel
	if p.Textbook || p.Local {
		newModel = model.NewPlainModel
	}
	m, err := newModel(s.problem)
	if err != nil {
		return nil, err
	}
	return m.Model, nil
}

func (s textStatement) variables() []csp.Var { return s.vars }

func (s textStatement) label(variable, value int) string {
	return s.problem.Variables[variable].Label(value)
}

func (s textStatement) fields(a Answer) []modelField {
	fields := make([]modelField, len(a))
	for i, v := range s.problem.Variables {
		label := v.Label(a[i])
		fields[i] = modelField{name: v.Name, text: label, json: label}
		if v.IsNamed() {
			fields[i] = modelField{name: v.Name, text: quoteOdd(label), json: jsonString(label)}
		}
	}
	var grouped []modelField
	next := 0
	for _, array := range s.problem.Arrays {
		grouped = append(append(grouped, fields[next:array.First]...), arrayField(array, fields[array.First:][:array.Size()]))
		next = array.First + array.Size()
	}
	return append(grouped, fields[next:]...)
}

func (s textStatement) objective() (string, bool, bool) { return s.problem.Objective() }

func (s textStatement) score(a Answer) int64 { return s.problem.Score(a) }

func (s textStatement) within(bound int64) statement {
	return textStatement{s.problem.Within(bound), s.vars}
}

func (s textStatement) describe(b *Board) {
	b.Arrays, b.Parameters = s.problem.Arrays, s.problem.Parameters
}

func (s textStatement) appendReading(dst []byte) []byte {
	if s.problem.Edition > 1 {
		dst = appendList(appendTag(dst, "edition", false), s.problem.Edition)
	}
	return dst
}

func (s textStatement) appendSettings(dst []byte) []byte {
	for _, o := range s.problem.Overrides {
		dst = appendTag(appendTag(dst, o.Name, false), o.Value, false)
	}
	return dst
}
