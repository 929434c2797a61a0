package fpuzzles

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/whittle/whittle/problems/internal/scan"
	"github.com/whittle/whittle/problems/sudoku/internal/formats/keys"
	"github.com/whittle/whittle/problems/sudoku/internal/rules"
)

// A reading is a puzzle as it is read, and what has been passed over.
type reading struct {
	*rules.Puzzle
	skipped []string
	flags   []string
	colours map[int]colours
	kept    map[string][]json.RawMessage // the lists among the extras
	clued   map[cluedPlace]bool
	marked  []entry // drawings that say they show a rule
}

func newReading(p *rules.Puzzle) *reading {
	return &reading{Puzzle: p, colours: map[int]colours{}, kept: map[string][]json.RawMessage{}, clued: map[cluedPlace]bool{}}
}

// Read reads a puzzle, which may not be valid.
func Read(o scan.Object, note func(line int, format string, args ...any)) (*rules.Puzzle, error) {
	f := newReading(nil)
	if err := f.readGrid(o.Values["grid"]); err != nil {
		return nil, err
	}
	if err := f.readKeys(o.Others); err != nil {
		return nil, err
	}
	if f.skipped != nil {
		note(o.Line, "not taken as rules: %s", strings.Join(f.skipped, ", "))
	}
	return f.Puzzle, nil
}

// ReadExtras reads the object in which Whittle's own JSON keeps a puzzle's extras.
func ReadExtras(p *rules.Puzzle, v scan.JSON) error {
	return newReading(p).readKeys(v.Fields())
}

func (f *reading) readKeys(members []scan.Member) error {
	for _, member := range members {
		if err := f.readKey(member.Key, member.JSON); err != nil {
			return scan.At(member.Line, "%w", err)
		}
	}
	for _, key := range f.flags { // last, since a flag's meaning may depend on the clues
		if err := f.readFlag(key); err != nil {
			return err
		}
	}
	for key, items := range f.kept {
		f.setExtra(key, items)
	}
	return f.checkMarked()
}

func (f *reading) skip(what string) {
	const most = 20
	if len(f.skipped) < most && !slices.Contains(f.skipped, what) {
		f.skipped = append(f.skipped, what)
	}
}

// settings are the keys that only say how programs behave.
var settings = strings.Fields("highlightconflicts disabledlogic truecandidatesoptions successmessage")

func (f *reading) readKey(key string, v scan.JSON) error {
	found := formsWhere(func(f form) bool { return f.key == key && !f.inCell })
	switch {
	case v.IsEmpty() || slices.Contains(settings, key):
	case key == "negative" && v.IsList():
		for _, item := range v.Items(-1) {
			if strings.EqualFold(item.Text(), "foglight") { // all is fog
				f.keep(key, item)
			} else {
				f.flags = append(f.flags, "negative "+strings.ToLower(item.Text()))
			}
		}
	case key == "negative":
		return errors.New("negative must be a list")
	case slices.Contains(cosmeticKeys, key) && !v.IsList():
		f.setExtra(key, raw(v))
	case slices.Contains(cosmeticKeys, key) || drawingNouns[key] != "":
		return f.readDrawings(key, v)
	case scan.IsDescriptive(key) && v.IsObject():
		for key, member := range v.Members() {
			if err := f.readMetadata(key, member); err != nil {
				return err
			}
		}
	case scan.IsDescriptive(key):
		return f.readMetadata(key, v)
	case len(found) == 0:
		return f.readUnknown(key, v)
	case rules.Find(found[0].rule).Shape == rules.WholeGrid:
		f.flags = append(f.flags, key)
		if v.Text() != "true" {
			return fmt.Errorf("%s must be true or false", key)
		}
	case !v.IsList():
		return fmt.Errorf("%s must be a list", key)
	default:
		for i, item := range v.Items(rules.MaxClues + 1) {
			if err := f.readEntry(found, item); err != nil {
				return fmt.Errorf("%s %d: %w", key, i+1, err)
			}
		}
	}
	return nil
}

// readUnknown refuses a key that looks like a rule, and takes any other for words.
func (f *reading) readUnknown(key string, v scan.JSON) error {
	switch {
	case (key == "ruleset" || !v.IsNested() && v.Text() != "true") && keys.ReadRemark(f.Puzzle, key, v):
	case keys.MayBeRule(key, v):
		return rules.Unsupported(key)
	case key != "ruleset":
		keys.AddWords(f.Puzzle, key+": "+v.Text())
	}
	return nil
}

// readMetadata reads what SudokuPad keeps beside a puzzle. Most of it is for the player's screen.
func (f *reading) readMetadata(key string, v scan.JSON) error {
	isRule := rules.Find(key) != nil || strings.HasPrefix(key, "anti") || slices.ContainsFunc(forms, func(f form) bool { return f.key == key })
	switch {
	case v.IsEmpty() || keys.ReadRemark(f.Puzzle, key, v):
	case key == "title":
		f.Name = v.Text()
	case key == "author":
		f.setExtra(key, raw(v))
	case scan.IsProse(key):
		keys.AddWords(f.Puzzle, v.Text())
	case key == "norowcol": // rows and columns may repeat digits
		return rules.Unsupported(key)
	case isRule && (v.IsList() || len(key) > 1): // "v" may be a version
		return f.readKey(key, v)
	case keys.SpeaksOfRules(v):
		keys.AddWords(f.Puzzle, key+": "+v.Text())
	}
	return nil
}

func (f *reading) readFlag(key string) error {
	for _, fm := range forms {
		if c := (rules.Clue{Rule: fm.rule}); fm.key == key && fm.applies(f.Puzzle, f.Site(c)) {
			if !f.Has(fm.rule) {
				f.Add(c)
			}
			return nil
		}
	}
	return rules.Unsupported(key)
}
