package rules

// The rules of lines that add digits up.

import (
	"fmt"
	"slices"
)

const maxPill = 4

// An arrow's value is the number of cells in its circle or pill. They come first, from the
// highest decimal place down, and the shaft follows.
var arrow = Rule{
	Name: "arrow", Shape: Path, Values: OneValue, ValueName: "cells in the circle", Usual: func(int) int { return 1 },
	Sentence: func(s Site) string {
		if s.Values[0] > 1 {
			return "the digits along an arrow add up to the number in its pill, read rightwards or downwards"
		}
		return "the digits along an arrow add up to the digit in its circle"
	},
	Check: func(s Site) error {
		pill := s.Values[0]
		if pill < 1 || pill > maxPill || pill >= len(s.Cells) {
			return fmt.Errorf("it needs a circle or pill of 1 to %d cells, and then a shaft", maxPill)
		}
		// A picture or a link cannot show any other order.
		return demand(slices.Equal(s.Cells[:pill], Distinct(s.Cells[:pill])), "its pill must be listed as it is read, rightwards or downwards")
	},
	Constrain: func(s *Statement) {
		weights := ones(len(s.Cells), 1)
		for i, place := s.Values[0]-1, 1; i >= 0; i, place = i-1, place*10 {
			weights[i] = -place
			if i > 0 && s.Size > 9 {
				s.only(s.Cells[i], func(digit int) bool { return digit <= 9 })
			}
		}
		s.weigh(s.Cells, weights, 0)
	},
}

// ArrowStart returns the cell of the pill that is nearest to the shaft.
func ArrowStart(s Site) int {
	next := s.Cells[s.Values[0]]
	distance := func(cell int) int { return gap(cell/s.Size, next/s.Size) + gap(cell%s.Size, next%s.Size) }
	return slices.MinFunc(s.Cells[:s.Values[0]], func(a, b int) int { return distance(a) - distance(b) })
}

var doubleArrow = Rule{
	Name: "double-arrow", Shape: Path,
	Sentence: says("the digits on a red line add up to the same as those in the circles at its ends"),
	Check:    func(s Site) error { return demand(len(s.Cells) > 2, "it needs a cell between its ends") },
	Constrain: func(s *Statement) {
		last := len(s.Cells) - 1
		s.balance(s.Cells[1:last], []int{s.Cells[0], s.Cells[last]})
	},
}

var zipper = Rule{
	Name: "zipper", Shape: Path,
	Sentence: says("on a lilac line, each two digits equally far from the middle have the same sum, which is any middle digit"),
	Constrain: func(s *Statement) {
		var pairs [][]int
		for first, last := 0, len(s.Cells)-1; first <= last; first, last = first+1, last-1 {
			if first == last {
				pairs = append(pairs, []int{s.Cells[first]})
			} else {
				pairs = append(pairs, []int{s.Cells[first], s.Cells[last]})
			}
		}
		s.equalSums(pairs)
	},
}

var regionSumLine = Rule{
	Name: "region-sum-line", Shape: Path,
	Sentence:     says("box borders cut a blue line into stretches that all have the same sum"),
	NeedsRegions: true,
	Constrain: func(s *Statement) {
		region := s.puzzle.RegionOf()
		var stretches [][]int
		for i, cell := range s.Cells {
			if i == 0 || region[cell] != region[s.Cells[i-1]] {
				stretches = append(stretches, nil)
			}
			last := len(stretches) - 1
			stretches[last] = append(stretches[last], cell)
		}
		s.equalSums(stretches)
	},
}

// equalSums demands the same sum of every list of cells. A lone cell holds that sum, so it is
// enough to compare the others with it. With none, comparing every two narrows the most.
func (s *Statement) equalSums(lists [][]int) {
	const maxCompared = 10 // so that a long line makes no more than ten sums for each list
	lists = slices.SortedStableFunc(slices.Values(lists), func(a, b []int) int { return len(a) - len(b) })
	for i, shorter := range lists {
		for _, longer := range lists[i+1:] {
			s.balance(longer, shorter)
		}
		if len(shorter) == 1 || i+1 == maxCompared {
			break
		}
	}
}
