package rules

// The rules of groups of cells.

import (
	"fmt"
	"slices"

	"github.com/whittle/whittle/problems/internal/grid"
)

var cage = Rule{
	Name: "cage", Shape: Group, Values: OneValue, ValueName: "sum", Usual: func(int) int { return 0 },
	Sentence: says("the digits in a cage differ, and add up to any number in its corner"),
	Check:    fitsDigits,
	Constrain: func(s *Statement) {
		place := "the cage at " + grid.CellName(s.Size, slices.Min(s.Cells))
		if len(s.Cells) > 1 {
			s.differ(s.Cells).Name = place
		}
		if total := s.Values[0]; total > 0 {
			sum := s.weigh(s.Cells, ones(len(s.Cells), 1), total)
			sum.Name, sum.Cage = fmt.Sprintf("the sum of %d in %s", total, place), true
		}
	},
}

var sum = Rule{
	Name: "sum", Shape: Group, Values: OneValue, ValueName: "sum",
	Sentence:  says("the digits in a blue cage may repeat, and add up to the number in its corner"),
	Constrain: func(s *Statement) { s.Sum(s.Cells, s.Values[0]) },
}

var extraRegion = Rule{
	Name: "extra-region", Shape: Group,
	Sentence: says("no digit repeats in a region of one colour"),
	Constrain: func(s *Statement) {
		if len(s.Cells) == s.Size {
			s.house(Label(s.Site), s.Cells)
		} else {
			s.Differ(s.Cells...)
		}
	},
}

var quadruple = Rule{
	Name: "quadruple", Shape: Corner, Values: SomeDigits,
	Sentence: says("the digits in a circle on a corner all appear in the cells around it"),
	Check:    func(s Site) error { return demand(len(s.Values) <= 4, "it has more than four digits") },
	Constrain: func(s *Statement) {
		// The state has a bit for each of the clue's digits that has been seen.
		reads(s, s.Cells, 0, func(seen, digit int) (int, bool) {
			for i, wanted := range s.Values {
				if wanted == digit && seen&(1<<i) == 0 {
					return seen | 1<<i, true
				}
			}
			return seen, true
		}, func(seen int) bool { return seen == 1<<len(s.Values)-1 })
	},
}

var clone = Rule{
	Name: "clone", Shape: Twins,
	Sentence: says("two shapes with squares of one colour hold the same digits in the same places"),
	Constrain: func(s *Statement) {
		half := len(s.Cells) / 2
		for i, cell := range s.Cells[:half] {
			s.same(cell, s.Cells[half+i])
		}
	},
}
