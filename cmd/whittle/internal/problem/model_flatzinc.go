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

// A flatStatement is a FlatZinc file. Each model is read anew, so that it may be changed.
type flatStatement struct {
	file   *flatzinc.Problem
	vars   []csp.Var
	source string
	bound  *int64 // on the objective
}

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
	return newModelPuzzle(flatStatement{file: file, vars: file.Model.Vars(), source: source.String()}, opts.File, source.String()), nil
}

func (s flatStatement) model(Purpose) (*csp.Model, error) {
	file, err := flatzinc.Read(strings.NewReader(s.source))
	if err != nil {
		return nil, err
	}
	m := file.Model
	if sums, maximize := m.Objectives(); s.bound != nil {
		asGood := sums[0].Le(*s.bound)
		if maximize {
			asGood = sums[0].Ge(*s.bound)
		}
		m.Add(asGood)
		m.Satisfy()
	}
	return m, nil
}

func (s flatStatement) variables() []csp.Var { return s.vars }

func (s flatStatement) label(_, value int) string { return strconv.Itoa(value) }

func (s flatStatement) solution(a Answer) csp.Solution { return csp.NewSolution(s.file.Model, a) }

// fields takes apart the lines "name = value;" that MiniZinc would be sent. A file
// that marks nothing for output has all its variables printed.
func (s flatStatement) fields(a Answer) (fields []modelField) {
	for line := range strings.Lines(s.file.Format(s.solution(a))) {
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
		for i, x := range s.vars {
			fields = append(fields, modelField{name: x.String(), text: s.label(i, a[i]), json: s.label(i, a[i])})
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

func (s flatStatement) objective() (string, bool, bool) {
	_, maximize := s.file.Model.Objectives()
	return s.file.Objective, maximize, s.file.Objective != "" && s.bound == nil
}

func (s flatStatement) score(a Answer) int64 { return s.file.Score(s.solution(a)) }

func (s flatStatement) within(bound int64) statement {
	s.bound = &bound
	return s
}

func (flatStatement) describe(*Board) {}

func (flatStatement) appendSettings(dst []byte) []byte { return dst }

// appendReading sets apart a file with auxiliary variables, whose values were once counted.
func (s flatStatement) appendReading(dst []byte) []byte {
	if len(s.file.Model.Auxiliaries()) > 0 {
		return appendTag(dst, "auxiliaries", false)
	}
	return dst
}
