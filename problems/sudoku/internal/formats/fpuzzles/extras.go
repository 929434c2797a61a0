package fpuzzles

// What a file holds that states no known rule. It is kept, so that a link can be written whole.

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/whittle/whittle/problems/internal/scan"
	"github.com/whittle/whittle/problems/sudoku/internal/formats/keys"
	"github.com/whittle/whittle/problems/sudoku/internal/rules"
)

// cosmeticKeys are the extras that are no rules. Any other may be one.
var cosmeticKeys = []string{"author", coloursKey, "fogofwar", "foglight", "triggereffect", "negative"}

// drawingNouns names the loose drawings by their keys.
var drawingNouns = map[string]string{"line": "line", "circle": "circle", "rectangle": "rectangle", "text": "label", "cage": "cage"}

// coloursKey is the extra that has the colours of cells, by their numbers.
const coloursKey = "colours"

type colours struct {
	One  json.RawMessage `json:"c,omitempty"`
	Many json.RawMessage `json:"cArray,omitempty"`
}

// Unread names the remarks that may be rules.
func Unread(r rules.Remarks) (unread []string) {
	if r.Words != "" {
		unread = append(unread, "the rules in words")
	}
	if len(r.Extras) == 0 {
		return unread
	}
	for _, key := range slices.Sorted(maps.Keys(r.Extras)) {
		if slices.Contains(cosmeticKeys, key) {
			continue
		}
		noun := "blank " + key + " clue"
		if drawingNouns[key] != "" {
			noun = "drawn " + drawingNouns[key]
		}
		unread = append(unread, scan.Count(max(1, len(itemsOf(r.Extras[key]))), noun))
	}
	return unread
}

func itemsOf(extra json.RawMessage) (items []json.RawMessage) {
	_ = json.Unmarshal(extra, &items) // what is no list has none
	return items
}

func raw(v scan.JSON) (text json.RawMessage) {
	_ = v.Decode(&text) // v is well-formed
	return text
}

func (f *reading) keep(key string, item scan.JSON) { f.kept[key] = append(f.kept[key], raw(item)) }

func (f *reading) setExtra(key string, value any) {
	if f.Remarks.Extras == nil {
		f.Remarks.Extras = map[string]json.RawMessage{}
	}
	f.Remarks.Extras[key], _ = json.Marshal(value) // it was read from JSON
}

func (f *reading) readDrawings(key string, v scan.JSON) error {
	if !v.IsList() {
		f.keep(key, v)
	}
	for _, item := range v.Items(-1) {
		var e entry
		_ = item.Decode(&e) // a field of another type does not hide the rest
		if key == "cage" {
			if isRemark, err := f.readCageRemark(e); err != nil {
				return err
			} else if isRemark {
				continue
			}
		}
		if e.FromConstraint != "" || e.IsNewConstraint || e.IsLockout {
			f.marked = append(f.marked, e)
		} else {
			f.keep(key, item)
		}
	}
	return nil
}

var (
	// digitalRoot is a rule that some setters write into a decorative cage.
	digitalRoot = scan.Pattern(`^DR\d`)
	// cageMetadata is how SudokuPad is told a title, rules or a solution.
	cageMetadata = scan.Pattern(`(?s)^([a-z]+): (.+)`)
	// metadataKeys are those that say nothing, or that are read.
	metadataKeys = scan.Pattern(`^(title|author|rules|solution|source|msg.*|fog.*|bgimage.*|customstyle|anti.*|norowcol)$`)
)

// readCageRemark reads a cage that stands for fog or for metadata, and reports whether it was one.
func (f *reading) readCageRemark(e entry) (bool, error) {
	value := string(e.Value)
	if key := map[string]string{"FOGLIGHT": "foglight", "FOW": "fogofwar"}[strings.ToUpper(value)]; key != "" {
		for _, cell := range e.Cells {
			f.keep(key, jsonString(cell))
		}
		return true, nil
	}
	if digitalRoot().MatchString(value) {
		return true, rules.Unsupported("digital root cage")
	}
	parts := cageMetadata().FindStringSubmatch(value)
	if parts == nil || !metadataKeys().MatchString(parts[1]) {
		return false, nil
	}
	return true, f.readMetadata(parts[1], jsonString(parts[2]))
}

func jsonString(text string) scan.JSON {
	quoted, _ := json.Marshal(text)
	v, _ := scan.ParseJSON(0, string(quoted))
	return v
}

// A cluedPlace is a square, or a step of a line, on which a rule has an entry.
type cluedPlace struct{ rule, place string }

// places lists an entry's squares, and the steps of its lines in both directions.
func (e entry) places() []string {
	places := slices.Concat(append(slices.Clone(e.Lines), e.Cells)...)
	if e.Cell != "" {
		places = append(places, e.Cell)
	}
	for _, line := range e.Lines {
		for i := 1; i < len(line); i++ {
			places = append(places, line[i-1]+line[i], line[i]+line[i-1])
		}
	}
	for i, place := range places {
		places[i] = strings.ToUpper(place)
	}
	return places
}

// checkMarked refuses a drawing that says it shows a rule, unless a clue of that rule lies under it.
func (f *reading) checkMarked() error {
	for _, e := range f.marked {
		name, places := scan.Folded(e.FromConstraint), e.places()
		// Older scripts give no name, and the present one then guesses "Entropic".
		isNamed := name != "" && name != "entropic"
		named := formsWhere(func(fm form) bool {
			if !isNamed {
				return fm.addOn != ""
			}
			return slices.Contains([]string{fm.key, scan.Folded(fm.addOn), scan.Folded(fm.rule)}, name)
		})
		isClued := func(fm form) bool {
			return !slices.ContainsFunc(places, func(place string) bool { return !f.clued[cluedPlace{fm.rule, place}] })
		}
		switch {
		case len(named) == 0:
			return rules.Unsupported(e.FromConstraint)
		case !slices.ContainsFunc(named, isClued):
			return fmt.Errorf("the drawing at %.40s stands for a rule (%.40s) whose clue is not in the file: without it, this would be another puzzle",
				places[0], cmp.Or(e.FromConstraint, "of an add-on script"))
		}
	}
	return nil
}

// DropUnderstood takes from a valid puzzle's remarks the words and drawings that [Link] would write for its clues.
func DropUnderstood(p *rules.Puzzle) {
	if Unread(p.Remarks) == nil {
		return
	}
	dropDecorations(p)
	known := knownSentences(p)
	if !keys.SaysMore(p.Remarks.Words, known) {
		p.Remarks.Words = ""
	}
	// A link has its own sentences below the setter's.
	lines := strings.Split(p.Remarks.Words, "\n")
	for len(lines) > 0 && keys.IsAmong(lines[len(lines)-1], known) {
		lines = lines[:len(lines)-1]
	}
	p.Remarks.Words = strings.Join(lines, "\n")
}

func dropDecorations(p *rules.Puzzle) {
	own := map[string]bool{}
	text := func(s shape) string { return fmt.Sprintf("%+v", s) }
	for _, s := range p.Sites() {
		for _, shape := range formOf(s.Rule).decoration(s) {
			own[text(shape)] = true
		}
	}
	extras := p.Remarks.Extras
	for key := range drawingNouns {
		loose := slices.DeleteFunc(itemsOf(extras[key]), func(item json.RawMessage) bool {
			s := shape{key: key}
			return json.Unmarshal(item, &s.entry) == nil && own[text(s)]
		})
		delete(extras, key)
		if len(loose) > 0 {
			extras[key], _ = json.Marshal(loose)
		}
	}
	if len(extras) == 0 {
		p.Remarks.Extras = nil
	}
}

// knownSentences states the puzzle's clues, and the rules of the whole grid that are written as those clues.
func knownSentences(p *rules.Puzzle) []string {
	lacks := func(c rules.Clue) bool {
		return !slices.ContainsFunc(p.Clues, func(other rules.Clue) bool { return rules.Same(c, other) })
	}
	implied := p.Clone()
	for _, fm := range forms {
		c := rules.Clue{Rule: fm.rule}
		switch {
		case fm.restate != nil:
			if clues := fm.restate(p.Site(c)); clues != nil && !slices.ContainsFunc(clues, lacks) {
				implied.Add(c)
			}
		case fm.rule == "negative-white-dot" && p.Has("non-consecutive"):
			implied.Add(c)
		}
	}
	return implied.Sentences()
}
