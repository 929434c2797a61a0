package scan

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/whittle/whittle/problems"
)

// A JSON is a well-formed JSON value and the line on which it starts.
// The zero JSON is a value that is missing.
type JSON struct {
	Line int
	raw  []byte
}

// maxDepth limits how deep in a JSON value an instance is looked for.
const maxDepth = 8

// readJSON reads the value that starts at a line. It reports false, having
// read nothing, for brackets that only frame a row or are not JSON.
func (s *Stacker) readJSON(first Line, opener byte) bool {
	if opener == '[' && first.Number <= s.plainTo || opener == '{' && !opensObject(first.Text) {
		return false
	}
	var took []Line
	size := 0
	errTooLarge := fmt.Errorf("the value is larger than the limit of %d MB; put one instance on each line", MaxBytes>>20)
	s.Unread(first)
	decoder := json.NewDecoder(&Feed{In: s.Input, Mend: s.withoutLastCommas(), Took: func(line Line) error {
		took = append(took, line)
		if size += len(line.Text) + 1; size > MaxBytes {
			return errTooLarge
		}
		return nil
	}})
	var raw json.RawMessage
	err := decoder.Decode(&raw)
	if len(took) == 0 {
		return true // the caller has stopped
	}
	last, v := took[len(took)-1], JSON{first.Number, raw}
	cellPerLine := len(took) > 2 && strings.TrimSpace(took[1].Text) == "["
	switch {
	case opener == '[' && (err != nil && !cellPerLine || err == nil && v.isOneRow() && len(took) == 1):
		s.plainTo = last.Number
		s.Unread(took[1:]...)
		return false
	case err != nil:
		s.brokenJSON(took, err)
		return true
	}
	end := int(decoder.InputOffset()) - (size - len(last.Text) - 1)
	if rest := strings.TrimLeft(last.Text[end:], ",; \t"); rest != "" {
		s.Unread(Line{last.Number, rest})
	}
	s.JSON(v, s.Take())
	return true
}

// opensObject tells an object from a row in braces, as C writes one.
func opensObject(text string) bool {
	return strings.TrimSpace(text) == "{" || strings.ContainsAny(text, `":`)
}

// isOneRow reports whether v is a list of single cells.
func (v JSON) isOneRow() bool {
	for _, item := range v.Members() {
		if item.IsList() || item.IsObject() || item.raw[0] == '"' && len(Symbols(item.Text())) > 2 {
			return false
		}
	}
	return true
}

// brokenJSON reports a value that does not parse, and goes on from the next
// line that starts another, or the next gap.
func (s *Stacker) brokenJSON(took []Line, err error) {
	startsAnother := func(line Line) bool { return strings.HasPrefix(line.Text, "{") || strings.HasPrefix(line.Text, "#") }
	// A value that was cut short swallows one or two more before it fails. Going
	// back further would read a deeply nested one again and again.
	const maxSwallowed = 8
	next := 0
	for i, starts := len(took)-1, 0; i > 0 && starts < maxSwallowed; i-- {
		if startsAnother(took[i]) {
			next, starts = i, starts+1
		}
	}
	at := took[len(took)-1].Number
	if next > 0 {
		at, err = took[0].Number, io.ErrUnexpectedEOF
	}
	if errors.Is(err, io.ErrUnexpectedEOF) {
		err = errors.New("a bracket is not closed")
	}
	s.Fail(s.Take(), took[0].Number, At(at, "bad JSON: %w", err))
	if next > 0 {
		s.Unread(took[next:]...)
		return
	}
	if len(took) == 1 && strings.HasSuffix(strings.TrimRight(took[0].Text, ", \t"), "}") {
		return
	}
	for line := range s.Lines() {
		if startsAnother(line) || strings.TrimSpace(line.Text) == "" {
			s.Unread(line)
			return
		}
		if strings.HasPrefix(line.Text, "}") || strings.HasPrefix(line.Text, "]") {
			return
		}
	}
}

// IsList reports whether v is an array.
func (v JSON) IsList() bool { return len(v.raw) > 0 && v.raw[0] == '[' }

// IsObject reports whether v is an object.
func (v JSON) IsObject() bool { return len(v.raw) > 0 && v.raw[0] == '{' }

// Missing reports whether v is absent or null.
func (v JSON) Missing() bool { return len(v.raw) == 0 || v.raw[0] == 'n' }

// Text returns a string's contents, nothing for null, and any other value as written.
func (v JSON) Text() string {
	var text string
	if v.Missing() || v.raw[0] == '"' && json.Unmarshal(v.raw, &text) == nil {
		return text
	}
	return string(v.raw)
}

// Int returns a whole number, which may be in quotes. what names it in the error.
func (v JSON) Int(what string) (int, error) {
	n, err := strconv.ParseInt(strings.TrimSuffix(v.Text(), ".0"), 10, 32)
	if err != nil {
		return 0, At(v.Line, "%s must be a whole number of at most nine digits, not %.40q", what, v.Text())
	}
	return int(n), nil
}

// Pair returns a list of two whole numbers.
func (v JSON) Pair(what string) (a, b int, err error) {
	items := v.Items(3)
	if len(items) != 2 {
		return 0, 0, At(v.Line, "%s must be a pair such as [1, 2], not %.40q", what, v.Text())
	}
	if a, err = items[0].Int(what); err == nil {
		b, err = items[1].Int(what)
	}
	return a, b, err
}

// Members yields an object's values with their keys in lower case, or an array's with no keys.
func (v JSON) Members() iter.Seq2[string, JSON] {
	return func(yield func(string, JSON) bool) {
		if !v.IsList() && !v.IsObject() {
			return
		}
		decoder := json.NewDecoder(bytes.NewReader(v.raw))
		_, err := decoder.Token()
		for line, counted := v.Line, 0; err == nil && decoder.More(); {
			var key json.Token
			if v.IsObject() {
				key, _ = decoder.Token() // an error shows in the next call too
			}
			var raw json.RawMessage
			if decoder.Decode(&raw) != nil {
				return
			}
			start := int(decoder.InputOffset()) - len(raw)
			line, counted = line+bytes.Count(v.raw[counted:start], []byte("\n")), start
			name, _ := key.(string)
			if !yield(strings.ToLower(name), JSON{line, raw}) {
				return
			}
		}
	}
}

// Items returns an array's first values, up to a limit.
func (v JSON) Items(limit int) []JSON {
	var items []JSON
	if v.IsList() {
		for _, item := range v.Members() {
			if items = append(items, item); len(items) == limit {
				break
			}
		}
	}
	return items
}

// Rows reads a grid: a list of rows, each a list of cells or a string, or else
// one flat list or one string. split turns a string into rows.
func (v JSON) Rows(what string, maxSize int, split func(Line) []Row) ([]Row, error) {
	if len(v.raw) > 64*maxSize*maxSize {
		return nil, At(v.Line, "%s is past the size limit of %d", what, maxSize)
	}
	var rows []Row
	items := []JSON{v}
	if v.IsList() && (!v.isOneRow() || len(v.Items(3)) == 2) { // a 2×2 grid has rows as short as cells
		items = v.Items(-1)
	}
	for _, item := range items {
		if !item.IsList() {
			for text := range strings.Lines(item.Text()) {
				rows = append(rows, split(Line{item.Line, strings.TrimRight(text, "\r\n")})...)
			}
			continue
		}
		row := Row{Line: Line{Number: item.Line}}
		for _, cell := range item.Members() {
			row.Cells = append(row.Cells, strings.TrimSpace(cell.Text()))
		}
		rows = append(rows, row)
	}
	if len(rows) == 0 || len(rows[0].Cells) == 0 {
		return nil, At(v.Line, "%s has no cells", what)
	}
	if cells := rows[0].Cells; len(rows) == 1 && Root(len(cells)) > 0 {
		return Fold(rows[0]), nil
	}
	return rows, nil
}

// Root returns the square root of n, or 0 if that is not whole.
func Root(n int) int {
	for root := 1; root <= n/root; root++ {
		if root*root == n {
			return root
		}
	}
	return 0
}

// Fold cuts a row that holds a whole square grid into its rows.
func Fold(whole Row) []Row {
	var rows []Row
	for cells := range slices.Chunk(whole.Cells, Root(len(whole.Cells))) {
		rows = append(rows, Row{Line: whole.Line, Cells: cells, Title: whole.Title})
	}
	return rows
}

// A Schema says how a format's instances look in JSON.
type Schema struct {
	// Keys maps each key that is understood, in lower case, to its main spelling.
	Keys map[string]string
	// Needs lists the main spellings of which an instance has at least one.
	// A bare grid counts as the first.
	Needs []string
	// IsGrid tells a bare grid from a list of instances.
	IsGrid func(JSON) bool
}

// An Object is an instance's values by the main spelling of their keys.
type Object struct {
	Line   int
	Title  string
	Values map[string]JSON
}

// harmless keys say nothing of the rules, so they are passed over without a note.
var harmless = strings.Fields("id author date source url comment difficulty grade level rating seed clues " +
	"techniques solution solutions status complete stats")

// Walk finds the instances in v, which may be one or hold many, and passes each to read.
func (in *Input) Walk(v JSON, title string, schema Schema, read func(Object) error) {
	in.walk(v, title, schema, read, 0)
}

func (in *Input) walk(v JSON, title string, schema Schema, read func(Object) error, depth int) {
	object := Object{v.Line, title, map[string]JSON{}}
	var err error
	switch {
	case in.stopped:
	case depth > maxDepth:
		err = fmt.Errorf("the JSON is nested more than %d deep", maxDepth)
	case v.IsObject() && schema.describes(v):
		if err = in.gather(v, schema, &object); err == nil {
			err = read(object)
		}
	case !v.IsObject() && (!v.IsList() || schema.IsGrid(v)):
		object.Values[schema.Needs[0]] = v
		err = read(object)
	default:
		found := false
		for key, member := range v.Members() {
			if v.IsList() || (member.IsList() || member.IsObject()) && !slices.Contains(harmless, key) {
				in.walk(member, title, schema, read, depth+1)
				title, found = "", true
			} else if len(member.raw) > 16 && !slices.Contains(harmless, key) {
				in.Notef(member.Line, "skipped the key %.40q", key)
			}
		}
		if !found {
			err = fmt.Errorf("the JSON has no %q", schema.Needs[0])
		}
	}
	if err != nil {
		in.Fail(object.Title, v.Line, err)
	}
}

// describes reports whether an object is an instance rather than a wrapper around some.
func (schema Schema) describes(v JSON) bool {
	for key, member := range v.Members() {
		if slices.Contains(schema.Needs, schema.Keys[key]) && !member.IsObject() {
			return true
		}
	}
	return false
}

func (in *Input) gather(v JSON, schema Schema, object *Object) error {
	for key, member := range v.Members() {
		switch main, known := schema.Keys[key]; {
		case member.Missing():
		case key == "name" || key == "title":
			object.Title = member.Text()
		case known && !object.Values[main].Missing():
			return At(member.Line, "%q gives the %s a second time", key, main)
		case known:
			object.Values[main] = member
		case !slices.Contains(harmless, key):
			in.Notef(member.Line, "skipped the unknown key %.40q", key)
		}
	}
	return nil
}

// IsMatrix reports whether v is a list whose first item is a cell, or a list that starts with one.
// A string counts as a cell or a row unless isWhole says that it is an instance.
func (v JSON) IsMatrix(isWhole func(text string, items int) bool) bool {
	items := v.Items(64)
	switch {
	case len(items) == 0 || items[0].IsObject():
		return false
	case items[0].IsList():
		cells := items[0].Items(2)
		if len(cells) == 0 || cells[0].IsList() || cells[0].IsObject() {
			return len(cells) == 0
		}
		// A list of strings, each as long as the list, is a grid of its own.
		count := len(items[0].Items(-1))
		return count < 4 || slices.ContainsFunc(items[0].Items(count), func(c JSON) bool { return len(Symbols(c.Text())) < count })
	}
	return !isWhole(items[0].Text(), len(items))
}

// CheckSize fails if v states a size, and not the one that was read.
func (v JSON) CheckSize(size int) error {
	if v.Missing() {
		return nil
	}
	stated, err := v.Int("the size")
	if err == nil && stated != size {
		err = At(v.Line, "the size is given as %d, but the grid has %s", stated, Count(size, "row"))
	}
	return err
}

// Unmarshal stores in target the one instance that read finds in data.
func Unmarshal[T any](data []byte, target *T, read func(io.Reader, problems.ReadOptions) iter.Seq2[*T, error]) error {
	if string(data) == "null" {
		return nil
	}
	var only *T
	for instance, err := range read(bytes.NewReader(data), problems.ReadOptions{}) {
		if err != nil {
			return err
		}
		if only != nil {
			return errors.New("the JSON holds more than one instance")
		}
		only = instance
	}
	*target = *only
	return nil
}
