package fpuzzles

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/whittle/whittle/problems/internal/scan"
	"github.com/whittle/whittle/problems/sudoku/internal/formats/keys"
	"github.com/whittle/whittle/problems/sudoku/internal/rules"
)

// knownFields are those of a clue that are read, and those that only say how it looks.
var knownFields = strings.Fields("cell cells clonecells lines direction value values " +
	"outlinec basec fontc width height size angle fromconstraint isnewconstraint style color colour")

// readEntry reads a clue. One that lacks its number is only a drawing.
func (f *reading) readEntry(found []form, item scan.JSON) error {
	var e entry
	if !item.IsObject() || item.Decode(&e) != nil {
		return errors.New("it is not as f-puzzles writes one")
	}
	fm, r := found[0], rules.Find(found[0].rule)
	if fm.rule == "cage" {
		if isRemark, err := f.readCageRemark(e); isRemark {
			return err
		}
	}
	if err := f.checkFields(fm, item); err != nil {
		return err
	}
	for _, place := range e.places() {
		f.clued[cluedPlace{fm.rule, place}] = true
	}
	if e.Value == "" && (fm.value != "" || r.Values == rules.OneValue && r.Usual == nil) || len(e.Values) == 0 && r.Values == rules.SomeDigits {
		f.keep(fm.key, item)
		return nil
	}
	if fm.value != "" {
		i := slices.IndexFunc(found, func(fm form) bool { return strings.EqualFold(fm.value, string(e.Value)) })
		if i < 0 {
			return rules.Unsupported(string(e.Value))
		}
		fm, e.Value = found[i], ""
	}
	read := fm.read
	if read == nil {
		read = func(p *rules.Puzzle, e entry) ([]rules.Clue, error) { return readShape(p, r, e) }
	}
	clues, err := read(f.Puzzle, e)
	if len(clues) == 0 {
		f.keep(fm.key, item)
	}
	for _, c := range clues {
		f.Add(rules.Clue{Rule: fm.rule, Cells: c.Cells, Values: c.Values})
	}
	return err
}

// checkFields judges the fields of an entry that are not read. A switch may change the rule
// whichever way it is set, as "unique": false would a cage. A number or a word is kept as rules in words.
func (f *reading) checkFields(fm form, item scan.JSON) error {
	for key, v := range item.Members() {
		switch {
		case key == "value" && fm.read != nil && !v.IsEmpty():
			return errors.New("it takes no value")
		case slices.Contains(knownFields, key) || key == "unique" && fm.rule == "cage" && v.Text() == "true":
		case v.Text() == "false" || keys.MayBeRule(key, v):
			return fmt.Errorf("its field %.40q is not known, and may change the rule", key)
		case !v.IsEmpty() && scan.MayBeProse(key):
			keys.AddWords(f.Puzzle, fmt.Sprintf("%s, %s: %s", fm.key, key, v.Text()))
		}
	}
	return nil
}

// readShape reads the entry that is usual for a rule's shape.
func readShape(p *rules.Puzzle, r *rules.Rule, e entry) ([]rules.Clue, error) {
	values := e.Values
	if e.Value != "" {
		value, err := strconv.Atoi(string(e.Value))
		if err != nil {
			return nil, fmt.Errorf("its value %.40q is not a number", e.Value)
		}
		values = []int{value}
	}
	lists := e.Lines
	switch {
	case r.Shape == rules.RowOrColumn || r.Shape == rules.Slant:
		cells, err := lookIn(p, e, r.Shape)
		return []rules.Clue{{Cells: cells, Values: values}}, err
	case r.Shape == rules.EachCell && e.Cell != "":
		lists = [][]string{{e.Cell}}
	case r.Shape != rules.Path || lists == nil:
		lists = [][]string{e.Cells}
	}
	var clues []rules.Clue
	for _, names := range lists {
		cells, err := parseCells(p, names)
		if err != nil {
			return nil, err
		}
		clues = append(clues, rules.Clue{Cells: cells, Values: values})
	}
	return clues, nil
}

// lookIn returns the cells that an entry outside the grid speaks of.
func lookIn(p *rules.Puzzle, e entry, k rules.Shape) ([]int, error) {
	row, col, err := ParseSquare(e.Cell)
	if err != nil {
		return nil, err
	}
	inwards := map[int]int{-1: 1, p.Size: -1}
	step := [2]int{inwards[row], inwards[col]}
	outside := step != [2]int{}
	if k == rules.Slant {
		step = directions[strings.ToUpper(strings.TrimSpace(e.Direction))]
		if step == [2]int{} {
			return nil, fmt.Errorf("its direction %.40q is not UL, UR, DL or DR", e.Direction)
		}
	}
	cells := rules.Ray(p.Size, row+step[0], col+step[1], step[0], step[1])
	if !outside || cells == nil {
		return nil, fmt.Errorf("from %s it does not look into the grid", e.Cell)
	}
	return cells, nil
}
