package hints

// This file gives package deduce each clue as a rule that a player can apply on its own.

import (
	"fmt"
	"slices"

	"github.com/bits-and-blooms/bitset"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/problems/deduce"
	"github.com/whittle/whittle/problems/sudoku/internal/rules"
)

// rulesOf returns what the clues demand beyond the units of d.
func rulesOf(p *rules.Puzzle, clues []*rules.StatedClue, d deduce.Puzzle) []deduce.Rule {
	if len(clues) == 0 {
		return nil
	}
	var found []deduce.Rule
	var cages []rules.Part
	sees := peers(d)
	for _, s := range clues {
		parts := slices.DeleteFunc(slices.Clone(s.Parts), func(pt rules.Part) bool { return pt.Differ })
		switch {
		case len(parts) == 0:
		case parts[0].Cage:
			cages = append(cages, parts[0])
			found = append(found, cageRule(s, parts[0]))
		case len(s.Cells) > 0:
			found = append(found, hintRule(s, parts, sees))
		default: // a rule of the whole grid is applied in one place at a time
			for i := range parts {
				found = append(found, hintRule(s, parts[i:i+1], sees))
			}
		}
	}
	// Small clues have the fewest combinations, so players try them first.
	slices.SortStableFunc(found, func(a, b deduce.Rule) int { return len(a.Cells) - len(b.Cells) })
	for _, house := range p.Houses(clues) {
		found = append(found, leftOverRules(p.Size, house, cages)...)
	}
	return found
}

func hintRule(s *rules.StatedClue, parts []rules.Part, sees []bitset.BitSet) deduce.Rule {
	cells := rules.ScopeOf(parts)
	return deduce.Rule{
		Name: fmt.Sprintf("%s (%s)", s.Sentence, s.Label), Kind: s.Rule, Cells: cells,
		Constraint: func(digits []csp.Var) csp.Constraint {
			variable := func(cell int) csp.Var { return digits[slices.Index(cells, cell)] }
			var all []csp.Constraint
			for _, pt := range parts {
				all = append(all, pt.Over(variable))
				if sharper := withPeers(pt, sees, variable); sharper != nil {
					all = append(all, sharper)
				}
			}
			return csp.And(all...)
		},
	}
}

// withPeers restates a pair or a short sum together with which of its cells must differ, as a
// player takes for granted: there is no 5 beside an X. For any other part it returns nil.
func withPeers(pt rules.Part, sees []bitset.BitSet, variable func(cell int) csp.Var) csp.Constraint {
	switch cells := pt.Cells; {
	case pt.Pair != nil && sees[cells[0]].Test(uint(cells[1])):
		differing := func(v []int) bool { return v[0] != v[1] && pt.Pair(v[0], v[1]) }
		return csp.Func(differing, variable(cells[0]), variable(cells[1]))
	case pt.Weights != nil && len(cells) <= maxCombined && len(rules.Distinct(cells)) == len(cells):
		return newCombinations(pt, sees, variable)
	}
	return nil
}
