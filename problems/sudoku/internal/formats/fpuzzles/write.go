package fpuzzles

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/whittle/whittle/problems/internal/scan"
	"github.com/whittle/whittle/problems/sudoku/internal/lzstring"
	"github.com/whittle/whittle/problems/sudoku/internal/rules"
)

// Link returns a link that holds the puzzle and its remarks, or an error that names a rule which f-puzzles lacks.
func Link(p *rules.Puzzle) (string, error) {
	if err := p.Validate(); err != nil {
		return "", err
	}
	w := writing{Puzzle: p, members: map[string]any{}}
	regions, usual := p.RegionOf(), rules.Blank(p.Size).RegionOf()
	for cell, digit := range p.Givens {
		var c gridCell
		if digit != 0 {
			c.Value, c.Given = digit, true
		}
		if regions[cell] != usual[cell] {
			c.Region = &regions[cell]
		}
		w.cells = append(w.cells, c)
	}
	for _, s := range p.Sites() {
		if err := w.write(s); err != nil {
			return "", err
		}
	}
	text, err := w.document()
	return "https://f-puzzles.com/?load=" + lzstring.Pack(string(text)), err
}

type gridCell struct {
	Value  int   `json:"value,omitempty"`
	Given  bool  `json:"given,omitempty"`
	Region *int  `json:"region,omitempty"`
	Marks  []int `json:"givenPencilMarks,omitempty"`
	colours
}

type writing struct {
	*rules.Puzzle
	cells   []gridCell
	members map[string]any
}

func (w *writing) list(key string, item any) {
	items, _ := w.members[key].([]any)
	w.members[key] = append(items, item)
}

func (w *writing) document() ([]byte, error) {
	for key, extra := range w.Remarks.Extras {
		if err := w.writeExtra(key, extra); err != nil {
			return nil, fmt.Errorf("the extra %.40q is not as f-puzzles writes it", key)
		}
	}
	w.members["size"], w.members["grid"] = w.Size, slices.Collect(slices.Chunk(w.cells, w.Size))
	w.members["ruleset"] = strings.Join(append([]string{cmp.Or(w.Remarks.Words, "Normal Sudoku rules apply.")}, w.Sentences()...), "\n")
	if w.Name != "" && !scan.IsPlace(w.Name) { // a link is for sharing, and a path is not
		w.members["title"] = w.Name
	}
	if len(w.Remarks.Solution) > 0 {
		w.members["solution"] = w.Remarks.Solution
	}
	return json.Marshal(w.members)
}

func (w *writing) writeExtra(key string, extra json.RawMessage) error {
	var items []json.RawMessage
	switch {
	case key == coloursKey:
		var byCell map[int]colours
		err := json.Unmarshal(extra, &byCell)
		for cell := range w.cells {
			w.cells[cell].colours = byCell[cell]
		}
		return err
	case json.Unmarshal(extra, &items) != nil:
		w.members[key] = extra
	}
	for _, item := range items {
		w.list(key, item)
	}
	return nil
}

func (w *writing) write(s rules.Site) error {
	fm := formOf(s.Rule)
	negated, isNegative := strings.CutPrefix(fm.key, "negative ")
	switch {
	case fm.restate != nil:
		for _, c := range fm.restate(s) {
			if err := w.write(w.Site(c)); err != nil {
				return err
			}
		}
	case fm.key == "" || !fm.applies(w.Puzzle, s):
		return fmt.Errorf("f-puzzles cannot state %s", rules.Label(s))
	case isNegative:
		w.list("negative", negated)
	case rules.Find(s.Rule).Shape == rules.WholeGrid:
		w.members[fm.key] = true
	case fm.inCell:
		marks := &w.cells[s.Cells[0]].Marks
		if *marks != nil && !slices.Equal(*marks, s.Values) {
			return fmt.Errorf("f-puzzles cannot state two sets of %s", rules.Label(s))
		}
		*marks = s.Values
	default:
		w.list(fm.key, fm.entry(s))
	}
	for _, shape := range fm.decoration(s) {
		w.list(shape.key, shape.entry)
	}
	return nil
}

// entry writes a clue in the form's own way, or else as is usual for its rule's shape.
func (fm form) entry(s rules.Site) entry {
	if fm.write != nil {
		return fm.write(s)
	}
	e, names := entry{Value: looseText(fm.value)}, cellNames(s, s.Cells)
	if value, ok := rules.StatedValue(s); ok {
		e.Value = looseText(strconv.Itoa(value))
	} else if rules.Find(s.Rule).Values == rules.SomeDigits {
		e.Values = s.Values
	}
	switch rules.Find(s.Rule).Shape {
	case rules.EachCell:
		e.Cell = names[0]
	case rules.Path:
		e.Lines = [][]string{names}
	case rules.RowOrColumn, rules.Slant:
		down, over := rules.Heading(s.Size, s.Cells)
		e.Cell = squareName(s.Cells[0]/s.Size-down, s.Cells[0]%s.Size-over)
		for name, step := range directions {
			if step == [2]int{down, over} {
				e.Direction, e.Cells = name, names
			}
		}
	default:
		e.Cells = names
	}
	return e
}
