package rules

import (
	"slices"

	"github.com/whittle/whittle/problems/internal/grid"
)

// All lists the built-in rules in their table's order, and then users' own in alphabetical order.
func All() []*Rule {
	all := slices.Clone(builtIn)
	for _, name := range Names(func(r *Rule) bool { return !slices.Contains(builtIn, r) }) {
		all = append(all, Find(name))
	}
	return all
}

// Example looks for a small clue that a rule accepts on an empty grid. A rule's sentence needs one.
func Example(r *Rule, size int) (_ Site, found bool) {
	if r.Shape == AnyShape && r.Check == nil {
		return Site{}, false // nothing tells what clues its functions can take
	}
	p, row := Blank(size), Ray(size, 0, 0, 0, 1)
	for _, cells := range [][]int{nil, row[:2], row[:3], row[:1], grid.Block(size, 0, 0, 2, 2), row, Ray(size, 0, 0, 1, 1)} {
		for _, values := range [][]int{nil, {2}, {size}} {
			p.Clues = []Clue{{Rule: r.Name, Cells: cells, Values: values}}
			if (cells != nil || r.Shape == WholeGrid) && p.validateClues() == nil {
				return p.Sites()[0], true
			}
		}
	}
	return Site{}, false
}
