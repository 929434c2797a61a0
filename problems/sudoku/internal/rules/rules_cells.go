package rules

// The rules of single cells.

import (
	"slices"

	"github.com/whittle/whittle/problems/internal/grid"
)

var odd, even = parityRule("odd", 1, "circle"), parityRule("even", 0, "square")

func parityRule(name string, remainder int, mark string) Rule {
	return Rule{
		Name: name, Title: name + " cell", Shape: EachCell,
		Sentence:  says("a digit in a grey " + mark + " is " + name),
		Constrain: func(s *Statement) { s.only(s.Cells[0], func(digit int) bool { return digit%2 == remainder }) },
	}
}

var pencilMarks = Rule{
	Name: "pencil-marks", Shape: EachCell, Values: SomeDigits,
	Sentence: says("a cell with small digits at its foot holds one of them"),
	Constrain: func(s *Statement) {
		s.only(s.Cells[0], func(digit int) bool { return slices.Contains(s.Values, digit) })
	},
}

var maximum, minimum = fortressRule("maximum", "out", "greater", 1), fortressRule("minimum", "in", "smaller", -1)

func fortressRule(name, way, comparison string, sign int) Rule {
	return Rule{
		Name: name, Shape: EachCell,
		Sentence: says("a cell whose arrows point " + way + " is " + comparison + " than the cells beyond them"),
		Constrain: func(s *Statement) {
			for _, other := range BeyondWalls(s.Site) {
				s.Pair(s.Cells[0], other, func(x, y int) bool { return sign*x > sign*y })
			}
		},
	}
}

// BeyondWalls lists the cells beside a fortress's cell that are not part of the fortress.
func BeyondWalls(s Site) []int {
	beside := grid.Beside(nil, s.Size, s.Cells[0])
	for _, other := range s.cluesOf(s.Rule) {
		beside = slices.DeleteFunc(beside, func(cell int) bool { return slices.Contains(other.Cells, cell) })
	}
	return beside
}

var columnIndex = Rule{
	Name: "column-index", Shape: EachCell,
	Sentence:  says("a red cell tells which column of its row holds the number of its own column"),
	Constrain: func(s *Statement) { s.indexes(Ray(s.Size, s.Cells[0]/s.Size, 0, 0, 1)) },
}

var rowIndex = Rule{
	Name: "row-index", Shape: EachCell,
	Sentence:  says("a green cell tells which row of its column holds the number of its own row"),
	Constrain: func(s *Statement) { s.indexes(Ray(s.Size, 0, s.Cells[0]%s.Size, 1, 0)) },
}

var boxIndex = Rule{
	Name: "box-index", Shape: EachCell, NeedsRegions: true,
	Sentence:  says("a blue cell tells which place in its box holds the number of its own place"),
	Constrain: func(s *Statement) { s.indexes(s.puzzle.BasicUnits()[2*s.Size+s.puzzle.RegionOf()[s.Cells[0]]].Cells) },
}

// indexes demands that the clue's cell tells where its house has the number of the cell's own place.
func (s *Statement) indexes(house []int) {
	s.points(s.Cells[0], house, slices.Index(house, s.Cells[0])+1)
}

// points demands that a cell's digit is the place, from 1, at which a house has a digit.
func (s *Statement) points(cell int, house []int, digit int) {
	for i, target := range house {
		s.Pair(cell, target, func(place, held int) bool { return (place == i+1) == (held == digit) })
	}
}
