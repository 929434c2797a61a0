package fpuzzles

// Plain f-puzzles and SudokuPad do not draw the rules that scripts add, so those are also written as shapes.

import (
	"cmp"

	"github.com/whittle/whittle/problems/sudoku/internal/drawing"
	"github.com/whittle/whittle/problems/sudoku/internal/rules"
)

// A shape is a drawing, and the key that it is listed under.
type shape struct {
	key string
	entry
}

const black, transparent = "#000000", "#ffffff00"

// decoration shows a clue in the terms of plain f-puzzles, in the colour of its own drawing.
//
// The script for new constraints deletes the shapes that are marked with one of its rules, and draws
// the clue itself. It knows no lockout lines or pencil marks, and whispers of only two differences,
// so those shapes are not marked.
func (fm form) decoration(s rules.Site) []shape {
	if fm.inCell {
		return []shape{{"text", entry{Cells: cellNames(s, s.Cells), Value: looseText(drawing.Figures(s)[0].Text), FontColour: black, Size: 0.3}}}
	}
	if fm.addOn == "" {
		return nil
	}
	e, first := fm.entry(s), drawing.Figures(s)[0]
	colour := cmp.Or(first.Stroke, first.Fill)[:len("#rrggbb")]
	var shapes []shape
	marked := fm.key != "lockout"
	switch rules.Find(s.Rule).Shape {
	case rules.Path:
		shapes = append(shapes, shape{"line", entry{Lines: e.Lines, OutlineColour: colour, Width: 0.25}})
		if e.Value != "" {
			marked = false
			shapes = append(shapes, shape{"text", entry{Cells: e.Lines[0][:min(2, len(s.Cells))], Value: e.Value, FontColour: black, Size: 0.3}})
		}
	case rules.EachCell:
		shapes = append(shapes, shape{"cage", entry{Cells: e.Cells, OutlineColour: colour, FontColour: black}})
	default:
		shapes = append(shapes, shape{"text", entry{Cells: []string{e.Cell}, Value: e.Value, FontColour: black, Size: 0.6}})
	}
	if fm.ornament != nil {
		shapes = append(shapes, fm.ornament(e, colour)...)
	}
	if marked {
		for i := range shapes {
			shapes[i].FromConstraint = fm.addOn
		}
	}
	return shapes
}

func outline(key, cell, colour string, width, angle float64) shape {
	return shape{key, entry{Cells: []string{cell}, BaseColour: transparent, OutlineColour: colour, FontColour: black, Width: width, Height: width, Angle: angle}}
}

func bulb(e entry, colour string) []shape { return circledEnds(e, colour)[:1] }

func circledEnds(e entry, colour string) []shape {
	line := e.Lines[0]
	return []shape{outline("circle", line[0], colour, 0.8, 0), outline("circle", line[len(line)-1], colour, 0.8, 0)}
}

func diamondEnds(e entry, colour string) []shape {
	line := e.Lines[0]
	return []shape{outline("rectangle", line[0], colour, 0.6, 45), outline("rectangle", line[len(line)-1], colour, 0.6, 45)}
}

// framed puts a character round a number outside the grid, as the script does.
func framed(frame looseText) func(entry, string) []shape {
	return func(e entry, _ string) []shape {
		return []shape{{"text", entry{Cells: []string{e.Cell}, Value: frame, FontColour: black, Size: 1.2}}}
	}
}
