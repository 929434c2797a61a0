package hints

// This file gives package deduce what players know of sums: which
// digits can make up a sum, and that every row, column and box has the same
// total, the "rule of 45".

import (
	"fmt"
	"slices"
	"strings"

	"github.com/whittle/whittle/problems"
	"github.com/whittle/whittle/problems/deduce"
	"github.com/whittle/whittle/problems/internal/argument"
	"github.com/whittle/whittle/problems/internal/grid"
	"github.com/whittle/whittle/problems/sudoku/internal/rules"
)

// maxLeftOver is the most cells that the rule of 45 is applied to.
const maxLeftOver = 4

// leftOverRules compares a house's total with its cages. The cells that the
// cages inside it leave over are its "innies"; where cages cover it, those that
// stick out are its "outies".
func leftOverRules(house problems.Unit, cages []rules.Part, sees *peers) []deduce.Rule {
	size := sees.size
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
	var found []deduce.Rule
	leave := func(cells []int, rest int, where string, sum int, cited []string) {
		if len(cells) == 0 || len(cells) > maxLeftOver {
			return
		}
		part := rules.Part{Cells: cells, Weights: slices.Repeat([]int{1}, len(cells)), Total: rest}
		rule := ruleOver([]rules.Part{part}, cited, sees, 0)
		rule.Name = fmt.Sprintf("%s adds up to %d and the cages %s it to %d, so %s", house.Name, total, where, sum, equation(size, part))
		rule.Derived = true
		found = append(found, rule)
	}
	if inner > 0 {
		leave(innies, total-inner, "inside", inner, within)
	}
	if len(counted)-len(outies) == size {
		leave(outies, outer-total, "that cover", outer, covering)
	}
	return found
}

// totalRule states what is left of an area's total once the sums of some clues are taken from it.
func totalRule(houses int, total rules.Part, sees *peers) deduce.Rule {
	rule := ruleOver([]rules.Part{total}, total.From, sees, argument.MaxCited)
	rule.Derived = true
	rule.Name = comparison(sees.size, total.From[:houses], total.From[houses:], total)
	return rule
}

// comparison says how a sum comes from the totals of some clues and houses, less those of others.
func comparison(size int, added, taken []string, total rules.Part) string {
	if len(taken) == 0 {
		return fmt.Sprintf("the total of %s gives %s", strings.Join(added, " and "), equation(size, total))
	}
	return fmt.Sprintf("comparing the total of %s with that of %s gives %s", strings.Join(added, " and "), strings.Join(taken, " and "), equation(size, total))
}

// equation is "r1c1 + 2 × r1c2 − r2c1 = 5".
func equation(size int, total rules.Part) string {
	sign := 1
	if slices.Max(total.Weights) < 0 || total.Total < 0 && slices.Min(total.Weights) < 0 {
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
	return fmt.Sprintf("%s%s = %d", strings.Join(added, " + "), strings.Join(taken, ""), sign*total.Total)
}
