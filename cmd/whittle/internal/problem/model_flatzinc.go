package problem

import (
	"encoding/json"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/problems"
	"github.com/whittle/whittle/problems/flatzinc"
)

// isFlatZinc looks at the first item of a file.
func isFlatZinc(head []byte) bool {
	return regexp.MustCompile(`^\x{FEFF}?(\s|%.*)*(predicate \w+\(|array ?\[|var [^\n]*:|(int|bool|float|set of int) ?:|constraint \w+\(|solve\b.*;)`).Match(head)
}

// readFlatZinc finds in source all that has been read from r.
func readFlatZinc(r io.Reader, opts problems.ReadOptions, source fmt.Stringer) (Puzzle, error) {
	file, err := flatzinc.Read(r)
	if err == nil && len(file.Clipped) > 0 {
		err = fmt.Errorf(`%s may lie beyond ±%d, so nothing could be proved: give it bounds, or use "whittle fzn"`, file.Clipped[0], csp.MaxValue)
	}
	if err != nil {
		return nil, &Error{opts.File, err}
	}
	p := modelPuzzle{
		name: opts.File, source: source.String(), isFlat: true, vars: file.Model.Vars(), objective: file.Objective,
		build:  func(_ Purpose, bound *int64) (*csp.Model, error) { return buildFlat(source.String(), bound) },
		label:  func(_, value int) string { return strconv.Itoa(value) },
		fields: func(a Answer) []modelField { return flatFields(file, a) },
		score:  func(a Answer) int64 { return file.Score(csp.NewSolution(file.Model, a)) },
	}
	_, p.maximize = file.Model.Objectives()
	if len(file.Model.Auxiliaries()) > 0 { // their values were once counted
		p.reading = appendTag(nil, "auxiliaries", false)
	}
	return p.withBoard(), nil
}

// buildFlat reads the file anew, so that its model may be changed.
func buildFlat(source string, bound *int64) (*csp.Model, error) {
	file, err := flatzinc.Read(strings.NewReader(source))
	if err != nil {
		return nil, err
	}
	m := file.Model
	if sums, maximize := m.Objectives(); bound != nil {
		asGood := sums[0].Le(*bound)
		if maximize {
			asGood = sums[0].Ge(*bound)
		}
		m.Add(asGood)
		m.Satisfy()
	}
	return m, nil
}

// flatFields takes apart the lines "name = value;" that MiniZinc would be sent. A file
// that marks nothing for output has all its variables printed.
func flatFields(file *flatzinc.Problem, a Answer) (fields []modelField) {
	for line := range strings.Lines(file.Format(csp.NewSolution(file.Model, a))) {
		name, value, _ := strings.Cut(strings.TrimSuffix(line, ";\n"), " = ")
		if ranges, list, isArray := strings.Cut(value, "["); isArray {
			value = nest(strings.TrimSuffix(list, "])"), strings.Split(ranges, ", "))
		}
		f := modelField{name: name, text: value, json: value}
		if !json.Valid([]byte(value)) { // it has a set
			f.json = jsonString(value)
		}
		fields = append(fields, f)
	}
	if fields == nil {
		for i, x := range file.Model.Vars() {
			fields = append(fields, modelField{name: x.String(), text: strconv.Itoa(a[i]), json: strconv.Itoa(a[i])})
		}
	}
	return fields
}

// nest writes an array's entries as rows within rows. Its index ranges end with an empty one.
func nest(list string, ranges []string) string {
	entries := strings.Split(list, ", ")
	for _, r := range slices.Backward(ranges[1 : len(ranges)-1]) {
		first, last, _ := strings.Cut(r, "..")
		lo, _ := strconv.Atoi(first)
		hi, _ := strconv.Atoi(last)
		var rows []string
		for row := range slices.Chunk(entries, max(1, hi-lo+1)) {
			rows = append(rows, "["+strings.Join(row, ",")+"]")
		}
		entries = rows
	}
	return "[" + strings.Join(entries, ",") + "]"
}
