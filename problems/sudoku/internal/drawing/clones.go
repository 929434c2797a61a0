package drawing

import (
	"slices"

	"github.com/whittle/whittle/problems/sudoku/internal/rules"
)

// joinClones makes one clue, to be drawn in one colour, of clones that have a shape in common.
// A clue has two shapes, so three that are alike take two clues.
func joinClones(sites []rules.Site) []rules.Site {
	var joined []rules.Site
	var groups [][][]int // each a list of shapes
	var clone rules.Site
	for _, s := range sites {
		if s.Rule != "clone" {
			joined = append(joined, s)
			continue
		}
		clone = s
		half := len(s.Cells) / 2
		own := [][]int{rules.Distinct(s.Cells[:half]), rules.Distinct(s.Cells[half:])}
		isOwn := func(shape []int) bool { return slices.Equal(shape, own[0]) || slices.Equal(shape, own[1]) }
		shapes := own
		groups = slices.DeleteFunc(groups, func(group [][]int) bool {
			shares := slices.ContainsFunc(group, isOwn)
			if shares {
				shapes = append(group, shapes...)
			}
			return shares
		})
		groups = append(groups, shapes)
	}
	for _, shapes := range groups {
		clone.Cells = rules.Distinct(slices.Concat(shapes...))
		joined = append(joined, clone)
	}
	return joined
}
