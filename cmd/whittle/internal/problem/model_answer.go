package problem

// Printing a model's answer.

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"
	"unicode"

	"github.com/whittle/whittle/problems/model"
)

// A modelField is one name in a solution, and its value as text on one line and as JSON.
type modelField struct {
	name, text, json string
	rows             func() string // if set, gives the field as lines of text
}

func (p modelPuzzle) AppendAnswer(dst []byte, a Answer, form Form) []byte {
	var parts []string
	for _, f := range p.fields(a) {
		switch {
		case form == JSON:
			parts = append(parts, jsonString(f.name)+":"+f.json)
		case form == Line:
			parts = append(parts, quoteOdd(f.name)+"="+f.text)
		case f.rows != nil:
			dst = append(dst, f.rows()...)
		default:
			dst = append(dst, quoteOdd(f.name)+" = "+f.text+"\n"...)
		}
	}
	if form == JSON {
		return append(dst, "{"+strings.Join(parts, ",")+"}"...)
	}
	return append(dst, strings.Join(parts, " ")...)
}

// quoteOdd quotes a name that has spaces or signs, and so escapes what a terminal would obey.
func quoteOdd(name string) string {
	isOdd := func(r rune) bool {
		return !unicode.In(r, unicode.L, unicode.M, unicode.N) && !strings.ContainsRune("_'[],", r)
	}
	if _, notNumber := strconv.Atoi(name); notNumber != nil && strings.ContainsFunc(name, isOdd) {
		return strconv.Quote(name)
	}
	return name
}

func jsonString(text string) string {
	encoded, _ := json.Marshal(text) // a string always encodes
	return string(encoded)
}

// arrayField makes one field of an array's own. In JSON, a dimension that does not count from 1 is an object.
func arrayField(a model.Array, cells []modelField) modelField {
	f := nestFields(a.Axes, cells)
	f.name, f.rows = a.Name, func() string { return sayArray(quoteOdd(a.Name), nil, a.Axes, cells) }
	return f
}

func nestFields(axes [][]string, cells []modelField) modelField {
	if len(axes) == 0 {
		return cells[0]
	}
	var texts, jsons []string
	isList := countsFromOne(axes[0])
	for i, part := range slices.Collect(slices.Chunk(cells, len(cells)/len(axes[0]))) {
		f := nestFields(axes[1:], part)
		if !isList {
			f.json = jsonString(axes[0][i]) + ":" + f.json
		}
		texts, jsons = append(texts, f.text), append(jsons, f.json)
	}
	f := modelField{text: "[" + strings.Join(texts, ",") + "]", json: "{" + strings.Join(jsons, ",") + "}"}
	if isList {
		f.json = "[" + strings.Join(jsons, ",") + "]"
	}
	return f
}

func countsFromOne(axis []string) bool {
	for i, index := range axis {
		if index != strconv.Itoa(i+1) {
			return false
		}
	}
	return true
}

// sayArray writes a row or a grid, with its indices unless they count from 1. An
// array of more dimensions is a grid for each value of the leading indices.
func sayArray(name string, leading []string, axes [][]string, cells []modelField) string {
	var text strings.Builder
	if len(axes) > 2 {
		for i, part := range slices.Collect(slices.Chunk(cells, len(cells)/len(axes[0]))) {
			text.WriteString(sayArray(name, append(leading, quoteOdd(axes[0][i])), axes[1:], part))
		}
		return text.String()
	}
	if len(leading) > 0 {
		name += "[" + strings.Join(leading, ",") + "]"
	}
	columns, hasMargin := axes[len(axes)-1], len(axes) == 2 && !countsFromOne(axes[0])
	var table [][]string
	for i, part := range slices.Collect(slices.Chunk(cells, len(columns))) {
		var row []string
		if hasMargin {
			row = append(row, quoteOdd(axes[0][i])+":")
		}
		for _, cell := range part {
			row = append(row, cell.text)
		}
		table = append(table, row)
	}
	switch {
	case !countsFromOne(columns):
		header := make([]string, len(table[0])-len(columns))
		for _, index := range columns {
			header = append(header, quoteOdd(index))
		}
		table = slices.Insert(table, 0, header)
	case len(axes) == 1:
		return name + " = " + strings.Join(table[0], " ") + "\n"
	}
	return name + " =\n" + align(table)
}

// align indents a table, and sets each column flush right.
func align(table [][]string) string {
	var text strings.Builder
	columns := tabwriter.NewWriter(&text, 0, 0, 1, ' ', tabwriter.AlignRight)
	for _, row := range table {
		fmt.Fprintf(columns, "\t%s\t\n", strings.Join(row, "\t"))
	}
	_ = columns.Flush() // a builder takes everything
	return text.String()
}
