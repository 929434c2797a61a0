package rules

// The rules of two cells that share a side, and those of the sides that have no mark.

import (
	"fmt"
	"slices"
	"strings"
)

var whiteDot = Rule{
	Name: "white-dot", Shape: Domino, Values: OneValue, ValueName: "difference", Usual: func(int) int { return 1 },
	Sentence: func(s Site) string {
		if s.Values[0] == 1 {
			return "the digits beside a white dot are consecutive"
		}
		return "the digits beside a numbered white dot differ by its number"
	},
	Constrain: func(s *Statement) { s.neighbours(func(x, y int) bool { return gap(x, y) == s.Values[0] }) },
}

var blackDot = Rule{
	Name: "black-dot", Shape: Domino, Values: OneValue, ValueName: "ratio", Usual: func(int) int { return 2 },
	Sentence: func(s Site) string {
		if s.Values[0] == 2 {
			return "one digit beside a black dot is twice the other"
		}
		return "one digit beside a numbered black dot is that many times the other"
	},
	Constrain: func(s *Statement) { s.neighbours(func(x, y int) bool { return inRatio(x, y, s.Values[0]) }) },
}

var nonConsecutive = Rule{
	Name: "non-consecutive", Shape: WholeGrid,
	Sentence:  says("cells that share a side are not consecutive"),
	Constrain: func(s *Statement) { s.unmarked(notConsecutive) },
}

func notConsecutive(x, y int) bool { return gap(x, y) != 1 }

// Either dot excuses its cells from both negative rules: 1 and 2 may have a dot of either colour.
var negativeWhiteDot = Rule{
	Name: "negative-white-dot", Shape: WholeGrid,
	Sentence:  says("cells that share a side with no dot are not consecutive"),
	Constrain: func(s *Statement) { s.unmarked(notConsecutive, "white-dot", "black-dot") },
}

var negativeBlackDot = Rule{
	Name: "negative-black-dot", Shape: WholeGrid,
	Sentence: func(s Site) string {
		var ratios []string
		for _, ratio := range s.dotRatios() {
			ratios = append(ratios, fmt.Sprint("1:", ratio))
		}
		return "cells that share a side with no dot are not in a black dot's ratio (" + strings.Join(ratios, " or ") + ")"
	},
	Constrain: func(s *Statement) {
		ratios := s.dotRatios()
		s.unmarked(func(x, y int) bool {
			return !slices.ContainsFunc(ratios, func(ratio int) bool { return inRatio(x, y, ratio) })
		}, "white-dot", "black-dot")
	},
}

// dotRatios lists the ratios of the puzzle's black dots, or with none the usual one.
func (s Site) dotRatios() (ratios []int) {
	for _, dot := range s.cluesOf("black-dot") {
		ratios = append(ratios, dot.Values[0])
	}
	if ratios == nil {
		return []int{2}
	}
	return Distinct(ratios)
}

func inRatio(x, y, ratio int) bool { return x == ratio*y || y == ratio*x }

var xMark, vMark = xvRule("X", 10), xvRule("V", 5)

func xvRule(letter string, total int) Rule {
	return Rule{
		Name: strings.ToLower(letter), Title: letter, Shape: Domino,
		Sentence:  says(fmt.Sprintf("the digits beside each %s add up to %d", letter, total)),
		Constrain: func(s *Statement) { s.neighbours(func(x, y int) bool { return x+y == total }) },
	}
}

var negativeXV = Rule{
	Name: "negative-xv", Shape: WholeGrid,
	Sentence:  says("cells that share a side with no X or V add up to neither 10 nor 5"),
	Constrain: func(s *Statement) { s.unmarked(func(x, y int) bool { return x+y != 10 && x+y != 5 }, "x", "v") },
}

var greaterThan = Rule{
	Name: "greater-than", Title: "sign", Shape: Domino,
	Sentence:  says("a sign between two cells points to the smaller digit"),
	Constrain: func(s *Statement) { s.less(s.Cells[1], s.Cells[0]) },
}

// unmarked demands the test of every two cells that share a side with no clue of the rules on it.
func (s *Statement) unmarked(holds func(x, y int) bool, rules ...string) {
	marked := map[[2]int]bool{}
	for _, mark := range s.cluesOf(rules...) {
		marked[[2]int{slices.Min(mark.Cells), slices.Max(mark.Cells)}] = true
	}
	for _, pair := range movesApart(s.Size, [2]int{0, 1}, [2]int{1, 0}) {
		if !marked[pair] {
			s.Pair(pair[0], pair[1], holds)
		}
	}
}
