package fpuzzles

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/whittle/whittle/problems/sudoku/internal/drawing"
	"github.com/whittle/whittle/problems/sudoku/internal/lzstring"
	"github.com/whittle/whittle/problems/sudoku/internal/rules"
)

// Link returns an f-puzzles link that holds the puzzle, and that [Read] reads back. If f-puzzles
// lacks one of the rules, the error names it.
func Link(p *rules.Puzzle) (string, error) {
	if err := p.Validate(); err != nil {
		return "", err
	}
	w := writing{Puzzle: p, entries: map[string][]entry{}, flags: map[string]bool{}}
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
}

type writing struct {
	*rules.Puzzle
	cells    []gridCell
	entries  map[string][]entry
	flags    map[string]bool
	negative []string
}

func (w *writing) document() ([]byte, error) {
	members := map[string]any{"size": w.Size, "grid": slices.Collect(slices.Chunk(w.cells, w.Size)), "ruleset": ruleset(w.Puzzle)}
	if w.Name != "" {
		members["title"] = w.Name
	}
	if w.negative != nil {
		members["negative"] = w.negative
	}
	for key, entries := range w.entries {
		members[key] = entries
	}
	for key := range w.flags {
		members[key] = true
	}
	return json.Marshal(members)
}

func ruleset(p *rules.Puzzle) string {
	return strings.Join(append([]string{"Normal Sudoku rules apply."}, p.Sentences()...), "\n")
}

func (w *writing) write(s rules.Site) error {
	var fm form
	if i := slices.IndexFunc(forms, func(f form) bool { return f.rule == s.Rule }); i >= 0 {
		fm = forms[i]
	}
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
		w.negative = append(w.negative, negated)
	case rules.Find(s.Rule).Shape == rules.WholeGrid:
		w.flags[fm.key] = true
	case fm.inCell:
		marks := &w.cells[s.Cells[0]].Marks
		if *marks != nil && !slices.Equal(*marks, s.Values) {
			return fmt.Errorf("f-puzzles cannot state two sets of %s", rules.Label(s))
		}
		*marks = s.Values
	default:
		write := fm.writeShape
		if fm.write != nil {
			write = fm.write
		}
		e := write(s)
		w.entries[fm.key] = append(w.entries[fm.key], e)
		if fm.addOn != "" {
			w.decorate(fm, s, e)
		}
	}
	return nil
}

// writeShape returns the entry that is usual for a rule's shape.
func (fm form) writeShape(s rules.Site) entry {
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

const black = "#000000"

// decorate shows a clue in the terms of plain f-puzzles, in the colour of its own drawing.
func (w *writing) decorate(fm form, s rules.Site, e entry) {
	figures := drawing.Figures(s)
	colour := cmp.Or(figures[0].Stroke, figures[0].Fill)[:len("#rrggbb")]
	add := func(key string, d entry) {
		d.FromConstraint = fm.addOn
		w.entries[key] = append(w.entries[key], d)
	}
	switch rules.Find(s.Rule).Shape {
	case rules.Path:
		add("line", entry{Lines: e.Lines, OutlineColour: colour, Width: 0.25})
		if e.Value != "" {
			add("text", entry{Cells: e.Lines[0][:min(2, len(s.Cells))], Value: e.Value, FontColour: black, Size: 0.3})
		}
	case rules.EachCell:
		add("cage", entry{Cells: e.Cells, OutlineColour: colour, FontColour: black})
	default:
		add("text", entry{Cells: []string{e.Cell}, Value: e.Value, FontColour: black, Size: 0.6})
	}
	if circled := fm.circled; circled != nil {
		for _, cell := range circled(e) {
			add("circle", entry{Cells: []string{cell}, BaseColour: "#ffffff00", OutlineColour: colour, FontColour: black, Width: 0.8, Height: 0.8})
		}
	}
}
