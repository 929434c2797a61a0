package verb

import (
	"bytes"
	"encoding/json"
	"strconv"
	"unicode/utf8"

	"github.com/whittle/whittle/cmd/whittle/internal/problem"
)

// appendJSON writes an outcome's line by hand: reflection would take longer than
// an easy puzzle does. The answers of a long list go out as they come.
func (w *worker) appendJSON(dst []byte, last bool) []byte {
	o := &w.outcome
	listsAnswers := w.Verb == "solve" || w.Verb == "check"
	if w.printed == 0 {
		dst = appendJSONHead(dst, o)
		if listsAnswers {
			dst = append(dst, `,"solutions":[`...)
		}
	}
	for i := 0; listsAnswers && i < len(o.answers); i++ {
		if i > 0 || w.printed > 0 {
			dst = append(dst, ',')
		}
		dst = o.puzzle.AppendAnswer(dst, o.answers[i], problem.JSON)
	}
	if !last {
		return dst
	}
	if listsAnswers {
		dst = append(dst, ']')
	}
	for _, column := range w.methodColumns {
		if name := o.field(column); name != "" {
			dst = appendField(dst, column, name)
		}
	}
	if w.Verb == "count" && o.invalid == nil || o.method != nil {
		dst = strconv.AppendInt(append(dst, `,"count":`...), o.count, 10)
	}
	if o.ratio > 0 {
		dst = appendField(dst, "ratio", json.Number(o.field("ratio")))
	}
	if o.rating.Grade != 0 {
		dst = appendField(appendField(dst, "grade", o.rating.Grade.String()), "techniques", o.rating.Counts)
	}
	if o.rating.Rules != nil {
		dst = appendField(dst, "rules", o.rating.Rules)
	}
	if o.hasCandidates() {
		dst = o.candidates.appendJSON(dst)
	}
	if len(o.conflict) > 0 {
		dst = appendField(dst, "conflict", o.conflict)
	}
	if o.notMinimal {
		dst = appendField(dst, "minimal", false)
	}
	if len(o.clashing) > 0 {
		dst = appendField(dst, "clues", jsonFacts(o.puzzle.Board(), o.clashing))
	}
	return w.appendJSONTail(dst, o)
}

// appendJSONHead opens an object with the fields that every verb starts with.
func appendJSONHead(dst []byte, o *outcome) []byte {
	dst = appendJSONString(append(dst, `{"name":`...), o.name)
	return appendJSONString(append(dst, `,"status":`...), o.statusName())
}

// appendJSONTail ends the object, and its line, with the fields that every verb ends with.
func (j *Job) appendJSONTail(dst []byte, o *outcome) []byte {
	if o.goal != "" {
		dst = appendField(dst, "objective", o.objective)
	}
	dst = strconv.AppendBool(append(appendNotes(dst, o), `,"complete":`...), o.complete)
	if o.stopped != "" {
		dst = appendField(dst, "stopped", o.stopped)
	}
	switch {
	case o.invalid != nil:
		dst = appendField(dst, "error", o.invalid.Error())
	case j.Stats:
		dst = append(dst, `,"stats":{`...)
		if j.countsWork() {
			dst = strconv.AppendInt(append(dst, `"nodes":`...), o.work.Nodes, 10)
			dst = strconv.AppendInt(append(dst, `,"checks":`...), o.work.Checks, 10)
			dst = append(strconv.AppendInt(append(dst, `,"failures":`...), o.work.Failures, 10), ',')
		}
		dst = append(strconv.AppendFloat(append(dst, `"seconds":`...), o.work.Time.Seconds(), 'f', 9, 64), '}')
	}
	return append(dst, "}\n"...)
}

func appendNotes(dst []byte, o *outcome) []byte {
	if len(o.notes) == 0 {
		return dst
	}
	return appendField(dst, "notes", o.notes)
}

func appendJSONString(dst []byte, s string) []byte {
	for i := range len(s) {
		if c := s[i]; c < ' ' || c == '"' || c == '\\' || c >= utf8.RuneSelf {
			return appendValue(dst, s)
		}
	}
	return append(append(append(dst, '"'), s...), '"')
}

// appendField adds a member to an object that has one already.
func appendField[T any](dst []byte, name string, value T) []byte {
	return appendValue(append(append(append(dst, `,"`...), name...), `":`...), value)
}

// appendValue takes only the command's own types, which always encode.
func appendValue[T any](dst []byte, value T) []byte {
	buffer := bytes.NewBuffer(dst)
	encoder := json.NewEncoder(buffer)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		panic(err)
	}
	return buffer.Bytes()[:buffer.Len()-1]
}

// A jsonFact counts from 1.
type jsonFact struct {
	Row      int    `json:"row,omitempty"`
	Column   int    `json:"column,omitempty"`
	Vertex   int    `json:"vertex,omitempty"`
	Value    int    `json:"value,omitempty"`
	Variable string `json:"variable,omitempty"`
	Is       string `json:"is,omitempty"`
	Not      bool   `json:"not,omitempty"`
}

func jsonFacts(b *problem.Board, facts []problem.Fact) []jsonFact {
	list := make([]jsonFact, len(facts))
	for i, f := range facts {
		list[i] = (jsonFact{Value: f.Value, Not: f.Not})
		switch {
		case b.Domains != nil:
			list[i] = jsonFact{Variable: b.Names[f.Cell], Is: b.Label(f.Cell, f.Value), Not: f.Not}
		case b.Size == 0:
			list[i].Vertex = f.Cell + 1
		default:
			list[i].Row, list[i].Column = f.Cell/b.Size+1, f.Cell%b.Size+1
		}
	}
	return list
}
