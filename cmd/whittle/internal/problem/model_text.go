package problem

import (
	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/model/inner"
	"github.com/whittle/whittle/problems/model"
)

// newTextPuzzle takes a problem in the language of package model.
func newTextPuzzle(p *model.Problem, source string) (Puzzle, error) {
	m, err := model.NewPlainModel(&model.Problem{Variables: p.Variables})
	if err != nil {
		return nil, &Error{p.Name, err}
	}
	puzzle := modelPuzzle{
		name: p.Name, source: source, vars: m.Vars(), arrays: p.Arrays, score: p.Score,
		build:  func(purpose Purpose, bound *int64) (*csp.Model, error) { return buildText(p, purpose, bound) },
		label:  func(variable, value int) string { return p.Variables[variable].Label(value) },
		fields: func(a Answer) []modelField { return textFields(p, a) },
	}
	puzzle.objective, puzzle.maximize, _ = p.Objective()
	for _, o := range p.Overrides {
		puzzle.settings = appendTag(appendTag(puzzle.settings, o.Name, false), o.Value, false)
	}
	if edition := inner.Edition(p); edition > 1 {
		puzzle.reading = appendList(appendTag(nil, "edition", false), edition)
	}
	return puzzle.withBoard(), nil
}

func buildText(p *model.Problem, purpose Purpose, bound *int64) (*csp.Model, error) {
	if bound != nil {
		p = p.Within(*bound)
	}
	newModel := model.NewModel
	if purpose.Textbook || purpose.Local {
		newModel = model.NewPlainModel
	}
	m, err := newModel(p)
	if err != nil {
		return nil, err
	}
	return m.Model, nil
}

func textFields(p *model.Problem, a Answer) []modelField {
	fields := make([]modelField, len(a))
	for i, v := range p.Variables {
		label := v.Label(a[i])
		fields[i] = modelField{name: v.Name, text: label, json: label}
		if v.IsNamed() {
			fields[i] = modelField{name: v.Name, text: quoteOdd(label), json: jsonString(label)}
		}
	}
	var grouped []modelField
	next := 0
	for _, array := range p.Arrays {
		grouped = append(append(grouped, fields[next:array.First]...), arrayField(array, fields[array.First:][:array.Size()]))
		next = array.First + array.Size()
	}
	return append(grouped, fields[next:]...)
}
