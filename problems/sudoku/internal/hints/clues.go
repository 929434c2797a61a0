package hints

// This file gives package deduce each clue as a rule that a player can apply on its own.

import (
	"fmt"
	"iter"
	"slices"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/problems/deduce"
	"github.com/whittle/whittle/problems/sudoku/internal/rules"
)

// rulesOf returns what the clues demand beyond their units, and the totals of single houses.
func rulesOf(p *rules.Puzzle, clues []*rules.StatedClue, sees *peers) []deduce.Rule {
	var found []deduce.Rule
	var cages []rules.Part
	for s, parts := range demands(clues) {
		if parts[0].Cage {
			parts[0].Name = s.Label
			cages, found = append(cages, parts[0]), append(found, cageRule(s, parts[0]))
		} else {
			found = append(found, withPeers(clueRule(s, parts), parts, sees))
		}
	}
	// Small clues have the fewest combinations, so players try them first.
	slices.SortStableFunc(found, func(a, b deduce.Rule) int { return len(a.Cells) - len(b.Cells) })
	for _, house := range p.Houses(clues) {
		found = append(found, leftOverRules(p.Size, house, cages)...)
	}
	return slices.DeleteFunc(found, citesTooMuch)
}

// furtherRules returns the clues without the help of their peers, and the totals of larger areas.
func furtherRules(p *rules.Puzzle, clues []*rules.StatedClue, sees *peers) []deduce.Rule {
	var found []deduce.Rule
	for s, parts := range demands(clues) {
		if alone := clueRule(s, parts); !parts[0].Cage && len(withPeers(alone, parts, sees).Cites) > 1 {
			found = append(found, alone)
		}
	}
	isClue := func(name string) bool {
		return slices.ContainsFunc(clues, func(s *rules.StatedClue) bool { return s.Label == name })
	}
	for _, total := range p.Totals(clues) {
		houses := slices.IndexFunc(total.From, isClue)
		if houses > 0 && len(total.Cells) > 0 && len(total.From) <= deduce.MaxCited {
			found = append(found, withPeers(totalRule(p.Size, houses, total), []rules.Part{total}, sees))
		}
	}
	slices.SortStableFunc(found, func(a, b deduce.Rule) int { return len(a.Cites) - len(b.Cites) })
	return found
}

func citesTooMuch(rule deduce.Rule) bool { return len(rule.Cites) > deduce.MaxCited }

// demands yields the parts that a player applies together, other than units.
func demands(clues []*rules.StatedClue) iter.Seq2[*rules.StatedClue, []rules.Part] {
	return func(yield func(*rules.StatedClue, []rules.Part) bool) {
		for _, s := range clues {
			parts := slices.DeleteFunc(slices.Clone(s.Parts), func(pt rules.Part) bool { return pt.Differ })
			together := max(len(parts), 1)
			if len(s.Cells) == 0 {
				together = 1 // a rule of the whole grid is applied in one place at a time
			}
			for some := range slices.Chunk(parts, together) {
				if !yield(s, some) {
					return
				}
			}
		}
	}
}

func clueRule(s *rules.StatedClue, parts []rules.Part) deduce.Rule {
	rule := ruleOver(parts)
	rule.Name, rule.Kind, rule.Cites = fmt.Sprintf("%s (%s)", s.Sentence, s.Label), s.Rule, []string{s.Label}
	return rule
}

func ruleOver(parts []rules.Part) deduce.Rule {
	cells := rules.ScopeOf(parts)
	return deduce.Rule{Cells: cells, Constraint: func(digits []csp.Var) csp.Constraint {
		var all []csp.Constraint
		for _, pt := range parts {
			all = append(all, pt.Over(variables(cells, digits)))
		}
		return csp.And(all...)
	}}
}

func variables(cells []int, digits []csp.Var) func(cell int) csp.Var {
	return func(cell int) csp.Var { return digits[slices.Index(cells, cell)] }
}

// withPeers adds to a rule's pairs and short sums which of their cells must differ, as a player
// takes for granted: there is no 5 beside an X. It stops short of citing too many units for that.
func withPeers(rule deduce.Rule, parts []rules.Part, sees *peers) deduce.Rule {
	var sharper []func(variable func(cell int) csp.Var) csp.Constraint
	for _, pt := range parts {
		cited, constraint := sharpen(pt, sees, slices.Clone(rule.Cites))
		if constraint != nil && len(cited) <= deduce.MaxCited {
			rule.Cites, sharper = cited, append(sharper, constraint)
		}
	}
	alone := rule.Constraint
	rule.Constraint = func(digits []csp.Var) csp.Constraint {
		all := []csp.Constraint{alone(digits)}
		for _, constraint := range sharper {
			all = append(all, constraint(variables(rule.Cells, digits)))
		}
		return csp.And(all...)
	}
	return rule
}

// sharpen restates one part with its peers, and cites their units. The constraint is nil if they add nothing.
func sharpen(pt rules.Part, sees *peers, cited []string) ([]string, func(variable func(cell int) csp.Var) csp.Constraint) {
	switch cells := pt.Cells; {
	case pt.Pair != nil && sees.see(cells[0], cells[1]) && allowsTwins(pt, sees.size):
		return sees.cite(cited, cells), func(variable func(cell int) csp.Var) csp.Constraint {
			return csp.Func(func(v []int) bool { return v[0] != v[1] && pt.Pair(v[0], v[1]) }, variable(cells[0]), variable(cells[1]))
		}
	case pt.Weights != nil && len(cells) <= maxCombined && len(rules.Distinct(cells)) == len(cells):
		groups := groupsOf(pt, sees)
		for _, group := range groups {
			var apart []int
			for _, i := range group {
				apart = append(apart, cells[i])
			}
			cited = sees.cite(cited, apart)
		}
		return cited, func(variable func(cell int) csp.Var) csp.Constraint { return newCombinations(pt, groups, variable) }
	}
	return cited, nil
}

func allowsTwins(pt rules.Part, size int) bool {
	for digit := 1; digit <= size; digit++ {
		if pt.Pair(digit, digit) {
			return true
		}
	}
	return false
}
