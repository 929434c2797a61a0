package verb

import (
	"bytes"
	"encoding/csv"
	"slices"
	"strconv"
	"strings"

	"github.com/whittle/whittle/cmd/whittle/internal/draw"
	"github.com/whittle/whittle/cmd/whittle/internal/menu"
	"github.com/whittle/whittle/cmd/whittle/internal/problem"
	"github.com/whittle/whittle/problems/deduce"
)

var techniques = menu.Of(deduce.Single, deduce.Arithmetic, deduce.Locked, deduce.Subset, deduce.Fish, deduce.Contradiction, deduce.Trial,
	deduce.Total, deduce.Sums, deduce.Combination, deduce.Wing, deduce.Colouring, deduce.Chain, deduce.Bounds, deduce.Cases)

// columns returns the header of the verb's CSV.
func (j *Job) columns() []string {
	columns := []string{"name", "status", "complete"}
	switch j.Verb {
	case "solve":
		columns = append(columns, "objective", "solution")
	case "count":
		columns = append(columns, "count")
	case "check":
		columns = append(columns, "solution", "other", "conflict")
	case "rate":
		columns = slices.Concat(columns, []string{"grade"}, techniques.Names())
	case "compare":
		columns = slices.Concat([]string{"name"}, j.methodColumns, []string{"status", "complete", "count", "objective", "ratio"})
	}
	if j.Stats && j.countsWork() {
		columns = append(columns, "nodes", "checks", "failures")
	}
	if j.Stats {
		columns = append(columns, "seconds")
	}
	return append(columns, "error")
}

// printHeader starts the output, if it is CSV.
func (j *Job) printHeader() (err error) {
	if j.Format == "csv" {
		_, err = j.Stdout.Write(appendCSVRow(nil, j.columns()))
	}
	return err
}

// appendCSV writes a row for each of solve's answers, and one for any other outcome.
func (w *worker) appendCSV(dst []byte, answers []problem.Answer, last bool) []byte {
	o := &w.outcome
	for ; w.Verb == "solve" && len(answers) > 0 && (len(answers) > 1 || !last); answers = answers[1:] {
		earlier := outcome{name: o.name, puzzle: o.puzzle, status: o.status, goal: o.goal, objective: o.objective, answers: answers[:1]}
		dst = w.appendOutcomeRow(dst, &earlier, "complete", "nodes", "checks", "failures", "seconds")
	}
	if last {
		final := *o
		final.answers = answers
		dst = w.appendOutcomeRow(dst, &final)
	}
	return dst
}

// appendOutcomeRow leaves some columns blank.
func (j *Job) appendOutcomeRow(dst []byte, o *outcome, blank ...string) []byte {
	columns := j.columns()
	row := make([]string, len(columns))
	for i, column := range columns {
		if !slices.Contains(blank, column) {
			row[i] = o.field(column)
		}
	}
	return appendCSVRow(dst, row)
}

func (o *outcome) field(column string) string {
	switch column {
	case "name":
		return o.name
	case "status":
		return o.statusName()
	case "complete":
		return strconv.FormatBool(o.complete)
	}
	if o.method != nil && o.method.field(column) != "" {
		return o.method.field(column)
	}
	if o.invalid != nil {
		if column == "error" {
			return o.invalid.Error()
		}
		return ""
	}
	if answer := slices.Index([]string{"solution", "other"}, column); answer >= 0 && answer < len(o.answers) {
		return string(o.puzzle.AppendAnswer(nil, o.answers[answer], problem.Line))
	}
	switch column {
	case "count":
		return strconv.FormatInt(o.count, 10)
	case "conflict":
		return strings.Join(o.conflict, "; ")
	case "nodes":
		return strconv.FormatInt(o.work.Nodes, 10)
	case "checks":
		return strconv.FormatInt(o.work.Checks, 10)
	case "failures":
		return strconv.FormatInt(o.work.Failures, 10)
	case "seconds":
		return strconv.FormatFloat(o.work.Time.Seconds(), 'f', 6, 64)
	}
	switch technique, err := techniques.Pick(column); {
	case column == "objective" && o.goal != "":
		return strconv.FormatInt(o.objective, 10)
	case column == "ratio" && o.ratio > 0:
		return strconv.FormatFloat(o.ratio, 'g', 6, 64)
	case o.rating.Grade == 0:
	case column == "grade":
		return o.rating.Grade.String()
	case err == nil:
		return strconv.Itoa(o.rating.Counts[technique])
	}
	return ""
}

// appendCSVRow puts an apostrophe before what a spreadsheet would run as a formula.
func appendCSVRow(dst []byte, row []string) []byte {
	for i, field := range row {
		row[i] = draw.Plain(field)
		if strings.IndexAny(strings.TrimSpace(row[i]), "=+-@") == 0 {
			row[i] = "'" + row[i]
		}
	}
	buffer := bytes.NewBuffer(dst)
	_ = csv.NewWriter(buffer).WriteAll([][]string{row}) // a buffer takes everything
	return buffer.Bytes()
}
