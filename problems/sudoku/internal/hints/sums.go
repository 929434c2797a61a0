package hints

// This file gives package deduce what players know of sums: which
// digits can make up a sum, and that every row, column and box has the same
// total, the "rule of 45".

import (
	"fmt"
	"slices"
	"strings"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/problems"
	"github.com/whittle/whittle/problems/deduce"
	"github.com/whittle/whittle/problems/internal/grid"
	"github.com/whittle/whittle/problems/sudoku/internal/rules"
)

// maxLeftOver is the most cells that the rule of 45 is applied to.
const maxLeftOver = 4

func cageRule(s *rules.StatedClue, sum rules.Part) deduce.Rule {
	name := fmt.Sprintf("%s adds up to %d", s.Label, sum.Total)
	if len(sum.Cells) > 1 {
		name += fmt.Sprintf(" with %d different digits", len(sum.Cells))
	}
	rule := sumRule(name, sum.Cells, sum.Total)
	rule.Kind, rule.Cites = s.Rule, []string{s.Label}
	return rule
}

// leftOverRules compares a house's total with its cages. The cells that the
// cages inside it leave over are its "innies"; where cages cover it, those that
// stick out are its "outies".
func leftOverRules(size int, house problems.Unit, cages []rules.Part) []deduce.Rule {
	total := size * (size + 1) / 2
	var counted, outies []int
	within, covering := []string{house.Name}, []string{house.Name}
	innies, inner, outer := slices.Clone(house.Cells), 0, 0
	for _, cage := range cages {
		outside := slices.DeleteFunc(slices.Clone(cage.Cells), func(cell int) bool { return slices.Contains(house.Cells, cell) })
		overlaps := slices.ContainsFunc(cage.Cells, func(cell int) bool { return slices.Contains(counted, cell) })
		if overlaps || len(outside) == len(cage.Cells) {
			continue
		}
		counted, outies, outer = append(counted, cage.Cells...), append(outies, outside...), outer+cage.Total
		covering = append(covering, cage.Name)
		if len(outside) == 0 {
			within = append(within, cage.Name)
			innies, inner = slices.DeleteFunc(innies, func(cell int) bool { return slices.Contains(cage.Cells, cell) }), inner+cage.Total
		}
	}
	leaves := func(where string, sum int, cells []int, rest int) string {
		names := make([]string, len(cells))
		for i, cell := range cells {
			names[i] = grid.VarName(size, cell)
		}
		return fmt.Sprintf("%s adds up to %d and the cages %s it to %d, so %s = %d", house.Name, total, where, sum, strings.Join(names, " + "), rest)
	}
	var found []deduce.Rule
	if inner > 0 && len(innies) > 0 && len(innies) <= maxLeftOver {
		rule := sumRule(leaves("inside", inner, innies, total-inner), innies, total-inner)
		rule.Derived, rule.Cites = true, within
		found = append(found, rule)
	}
	if len(counted)-len(outies) == size && len(outies) > 0 && len(outies) <= maxLeftOver {
		found = append(found, deduce.Rule{
			Name: leaves("that cover", outer, outies, outer-total), Cells: outies, Derived: true, Cites: covering,
			Constraint: func(digits []csp.Var) csp.Constraint { return csp.Sum(digits...).Eq(int64(outer - total)) },
		})
	}
	return found
}

// totalRule states what is left of an area's total once the sums of some clues are taken from it.
func totalRule(size, houses int, total rules.Part) deduce.Rule {
	sign := 1
	if total.Total < 0 || slices.Max(total.Weights) < 0 {
		sign = -1
	}
	var added, taken []string
	for i, cell := range total.Cells {
		term, weight := grid.VarName(size, cell), sign*total.Weights[i]
		if times := max(weight, -weight); times > 1 {
			term = fmt.Sprintf("%d × %s", times, term)
		}
		if weight > 0 {
			added = append(added, term)
		} else {
			taken = append(taken, " − "+term)
		}
	}
	rule := ruleOver([]rules.Part{total})
	rule.Name = fmt.Sprintf("comparing the total of %s with that of %s gives %s%s = %d",
		strings.Join(total.From[:houses], " and "), strings.Join(total.From[houses:], " and "), strings.Join(added, " + "), strings.Join(taken, ""), sign*total.Total)
	rule.Derived, rule.Cites = true, total.From
	return rule
}

func sumRule(name string, cells []int, sum int) deduce.Rule {
	return deduce.Rule{Name: name, Cells: cells, Constraint: func(digits []csp.Var) csp.Constraint {
		return combinations{digits, slices.Repeat([]int{1}, len(digits)), make([]int, len(digits)), sum}
	}}
}
