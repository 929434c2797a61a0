package hints

// This file gives package deduce each clue as a rule that a player can apply on its own.

import (
	"fmt"
	"iter"
	"slices"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/problems/deduce"
	"github.com/whittle/whittle/problems/internal/argument"
	"github.com/whittle/whittle/problems/sudoku/internal/rules"
)

// maxCombined is the most cells of a sum, other than a cage, whose peers a player takes for granted.
const maxCombined = 9

// rulesOf returns what the clues demand beyond their units, and the totals of single houses.
func rulesOf(p *rules.Puzzle, clues []*rules.StatedClue, sees *peers) []deduce.Rule {
	var found []deduce.Rule
	var cages []rules.Part
	for s, parts := range applied(clues) {
		found = append(found, clueRule(s, parts, sees, argument.MaxCited))
		if cage := parts[0]; cage.Cage {
			cage.Name = s.Label
			cages = append(cages, cage)
		}
	}
	// Small clues have the fewest combinations, so players try them first.
	slices.SortStableFunc(found, func(a, b deduce.Rule) int { return len(a.Cells) - len(b.Cells) })
	for _, house := range p.Houses(clues) {
		found = append(found, leftOverRules(house, cages, sees)...)
	}
	return slices.DeleteFunc(found, func(rule deduce.Rule) bool { return len(rule.Cites) > argument.MaxCited })
}

// furtherRules returns the clues without the help of their peers, and the totals of larger areas.
func furtherRules(p *rules.Puzzle, clues []*rules.StatedClue, sees *peers) []deduce.Rule {
	var found []deduce.Rule
	for s, parts := range applied(clues) {
		if len(clueRule(s, parts, sees, argument.MaxCited).Cites) > 1 {
			found = append(found, clueRule(s, parts, sees, 1))
		}
	}
	isClue := func(name string) bool {
		return slices.ContainsFunc(clues, func(s *rules.StatedClue) bool { return s.Label == name })
	}
	for _, total := range p.Totals(clues) {
		houses := slices.IndexFunc(total.From, isClue)
		if houses > 0 && len(total.Cells) > 0 && len(total.From) <= argument.MaxCited {
			found = append(found, totalRule(houses, total, sees))
		}
	}
	slices.SortStableFunc(found, func(a, b deduce.Rule) int { return len(a.Cites) - len(b.Cites) })
	return found
}

// applied yields the parts that a player applies together, other than units.
func applied(clues []*rules.StatedClue) iter.Seq2[*rules.StatedClue, []rules.Part] {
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

func clueRule(s *rules.StatedClue, parts []rules.Part, sees *peers, mostCited int) deduce.Rule {
	rule := ruleOver(parts, []string{s.Label}, sees, mostCited)
	rule.Name, rule.Kind = fmt.Sprintf("%s (%s)", s.Sentence, s.Label), s.Rule
	if cage := parts[0]; cage.Cage {
		rule.Name = fmt.Sprintf("%s adds up to %d", s.Label, cage.Total)
		if len(cage.Cells) > 1 {
			rule.Name += fmt.Sprintf(" with %d different digits", len(cage.Cells))
		}
	}
	return rule
}

// ruleOver joins parts into a rule. Its pairs and sums know which of their cells must differ, as a
// player takes for granted: there is no 5 beside an X. For that it cites more units, up to mostCited.
func ruleOver(parts []rules.Part, cited []string, sees *peers, mostCited int) deduce.Rule {
	rule := deduce.Rule{Cells: rules.ScopeOf(parts), Cites: slices.Clone(cited)}
	at := func(cell int) int { return slices.Index(rule.Cells, cell) }
	if slices.ContainsFunc(parts, isOpaque) {
		rule.Constraint = func(digits []csp.Var) csp.Constraint {
			var all []csp.Constraint
			for _, pt := range parts {
				all = append(all, pt.Over(func(cell int) csp.Var { return digits[at(cell)] }))
			}
			return csp.And(all...)
		}
		return rule
	}
	var demands []demand
	for _, pt := range parts {
		if pt.Weights == nil {
			a, b, test := pt.Cells[0], pt.Cells[len(pt.Cells)-1], testOf(pt, sees.size)
			holds := test
			if a != b && allowsTwins(test, sees.size) && sees.group(pt.Cells, &rule.Cites, mostCited)[1] == 0 {
				holds = func(x, y int) bool { return x != y && test(x, y) }
			}
			demands = append(demands, newPair(sees.size, at(a), at(b), holds))
			continue
		}
		cells, weights := terms(pt)
		limit := mostCited
		if len(cells) > maxCombined && pt.From == nil {
			limit = 0
		}
		apart := sees.group(cells, &rule.Cites, limit)
		for i, cell := range cells {
			cells[i] = at(cell)
		}
		demands = append(demands, newSum(sees.size, cells, weights, apart, pt.Total))
	}
	rule.Constraint = func(digits []csp.Var) csp.Constraint { return &conjunction{digits: digits, demands: demands} }
	return rule
}

// isOpaque reports whether only an engine can apply a part.
func isOpaque(pt rules.Part) bool { return pt.Weights == nil && len(pt.Cells) > 2 }

// testOf returns a part on one or two cells as a test of its first and last digit.
func testOf(pt rules.Part, size int) func(x, y int) bool {
	if pt.Pair != nil {
		return pt.Pair
	}
	m := csp.NewModel()
	digits := m.IntVars("digit", 2, csp.Range(1, size))
	m.Add(pt.Over(func(cell int) csp.Var { return digits[slices.Index(pt.Cells, cell)] }))
	isOneCell := pt.Cells[0] == pt.Cells[len(pt.Cells)-1]
	return func(x, y int) bool { return (x == y || !isOneCell) && m.Check(csp.NewSolution(m, []int{x, y})) == nil }
}

// terms returns a sum's cells once each, with their weights.
func terms(pt rules.Part) (cells, weights []int) {
	for i, cell := range pt.Cells {
		if !slices.Contains(cells, cell) {
			cells, weights = append(cells, cell), append(weights, 0)
		}
		weights[slices.Index(cells, cell)] += pt.Weights[i]
	}
	return cells, weights
}

func allowsTwins(holds func(x, y int) bool, size int) bool {
	for digit := 1; digit <= size; digit++ {
		if holds(digit, digit) {
			return true
		}
	}
	return false
}
