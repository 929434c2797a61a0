package scan

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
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

// IsList reports whether v is an array.
func (v JSON) IsList() bool { return len(v.raw) > 0 && v.raw[0] == '[' }

// IsObject reports whether v is an object.
func (v JSON) IsObject() bool { return len(v.raw) > 0 && v.raw[0] == '{' }

// IsNested reports whether v is either.
func (v JSON) IsNested() bool { return v.IsList() || v.IsObject() }

func (v JSON) isString() bool { return len(v.raw) > 0 && v.raw[0] == '"' }

// Missing reports whether v is absent or null.
func (v JSON) Missing() bool { return len(v.raw) == 0 || v.raw[0] == 'n' }

// IsEmpty reports whether v is missing, false, 0, or a string, list or object with nothing in it.
func (v JSON) IsEmpty() bool {
	for range v.Members() {
		return false
	}
	return v.IsNested() || slices.Contains([]string{"", "false", "0"}, v.Text())
}

// Decode stores v in target, as [json.Unmarshal] does.
func (v JSON) Decode(target any) error { return json.Unmarshal(v.raw, target) }

// ParseJSON returns the value that text is, as if it stood all on one line.
func ParseJSON(line int, text string) (v JSON, ok bool) {
	var compact bytes.Buffer
	if json.Compact(&compact, []byte(text)) != nil {
		return JSON{}, false
	}
	return JSON{line, compact.Bytes()}, true
}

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
	a, errA := items[0].Int(what)
	b, errB := items[1].Int(what)
	return a, b, cmp.Or(errA, errB)
}

// Members yields an object's values with their keys in lower case, or an array's with no keys.
func (v JSON) Members() iter.Seq2[string, JSON] {
	return func(yield func(string, JSON) bool) {
		if !v.IsNested() {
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
func (v JSON) Items(limit int) (items []JSON) {
	if !v.IsList() {
		return nil
	}
	for _, item := range v.Members() {
		items = append(items, item)
		if len(items) == limit {
			break
		}
	}
	return items
}

// OneOrMany is [JSON.Items] for a list whose brackets may be left off a single value.
func (v JSON) OneOrMany(limit int) []JSON {
	if v.IsList() {
		return v.Items(limit)
	}
	return []JSON{v}
}

// Fields returns all the members.
func (v JSON) Fields() (members []Member) {
	for key, member := range v.Members() {
		members = append(members, Member{key, member})
	}
	return members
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

// RuleNames reads a list of names, or a string of them with commas between.
func (v JSON) RuleNames() (names []string, err error) {
	for _, item := range v.OneOrMany(-1) {
		if item.IsNested() {
			return nil, At(item.Line, "the rules must be names, not %.40q", item.Text())
		}
		for name := range strings.SplitSeq(item.Text(), ",") {
			name = strings.TrimSpace(name)
			if name != "" {
				names = append(names, name)
			}
		}
	}
	return names, nil
}
