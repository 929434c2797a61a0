package sudoku

// This file gives package deduce what players know of killer cages: which
// digits can make up a sum, and that every row, column and box has the same
// total, the "rule of 45".

import (
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/problems"
	"github.com/whittle/whittle/problems/deduce"
	"github.com/whittle/whittle/problems/internal/grid"
	"github.com/whittle/whittle/propagate"
)

// maxLeftOver is the most cells that the rule of 45 is applied to.
const maxLeftOver = 4

func (p *Puzzle) cageName(cage Cage) string {
	return "the cage at " + grid.VarName(p.Size, slices.Min(cage.Cells))
}

func (p *Puzzle) cageRules() []deduce.Rule {
	var rules []deduce.Rule
	for _, cage := range p.Cages {
		if cage.Sum > 0 {
			name := fmt.Sprintf("%s adds up to %d", p.cageName(cage), cage.Sum)
			if len(cage.Cells) > 1 {
				name += fmt.Sprintf(" with %d different digits", len(cage.Cells))
			}
			rules = append(rules, sumRule(name, cage.Cells, cage.Sum))
		}
	}
	if rules == nil {
		return nil
	}
	// Small cages have the fewest combinations, so players try them first.
	slices.SortStableFunc(rules, func(a, b deduce.Rule) int { return len(a.Cells) - len(b.Cells) })
	for _, house := range p.Units() {
		rules = append(rules, p.leftOverRules(house)...)
	}
	return rules
}

// leftOverRules compares a house's total with its cages. The cells that the
// cages inside it leave over are its "innies"; where cages cover it, those that
// stick out are its "outies".
func (p *Puzzle) leftOverRules(house problems.Unit) []deduce.Rule {
	total := p.Size * (p.Size + 1) / 2
	var counted, outies []int
	innies, inner, outer := slices.Clone(house.Cells), 0, 0
	for _, cage := range p.Cages {
		outside := slices.DeleteFunc(slices.Clone(cage.Cells), func(cell int) bool { return slices.Contains(house.Cells, cell) })
		overlaps := slices.ContainsFunc(cage.Cells, func(cell int) bool { return slices.Contains(counted, cell) })
		if cage.Sum == 0 || overlaps || len(outside) == len(cage.Cells) {
			continue
		}
		counted, outies, outer = append(counted, cage.Cells...), append(outies, outside...), outer+cage.Sum
		if len(outside) == 0 {
			innies, inner = slices.DeleteFunc(innies, func(cell int) bool { return slices.Contains(cage.Cells, cell) }), inner+cage.Sum
		}
	}
	leaves := func(cages string, sum int, cells []int, rest int) string {
		names := make([]string, len(cells))
		for i, cell := range cells {
			names[i] = grid.VarName(p.Size, cell)
		}
		return fmt.Sprintf("%s adds up to %d and the cages %s it to %d, so %s = %d", house.Name, total, cages, sum, strings.Join(names, " + "), rest)
	}
	var rules []deduce.Rule
	if inner > 0 && len(innies) > 0 && len(innies) <= maxLeftOver {
		rule := sumRule(leaves("inside", inner, innies, total-inner), innies, total-inner)
		rule.Derived = true
		rules = append(rules, rule)
	}
	if len(counted)-len(outies) == p.Size && len(outies) > 0 && len(outies) <= maxLeftOver {
		rules = append(rules, deduce.Rule{
			Name: leaves("that cover", outer, outies, outer-total), Cells: outies, Derived: true,
			Constraint: func(digits []csp.Var) csp.Constraint { return csp.Sum(digits...).Eq(int64(outer - total)) },
		})
	}
	return rules
}

func sumRule(name string, cells []int, sum int) deduce.Rule {
	return deduce.Rule{Name: name, Cells: cells, Constraint: func(digits []csp.Var) csp.Constraint { return distinctSum{digits, sum} }}
}

// distinctSum is the constraint that different digits add up to a sum. Stated as
// one, it keeps only the digits that are part of some combination.
type distinctSum struct {
	digits []csp.Var
	sum    int
}

// maxCombinations bounds the sets of digits tried. It is above the 2⁹ of a 9×9
// grid; past it, nothing is removed.
const maxCombinations = 5000

func (c distinctSum) Scope() []csp.Var { return c.digits }

func (c distinctSum) Holds(values []int) bool {
	left := c.sum
	for i, v := range values {
		if left -= v; slices.Contains(values[:i], v) {
			return false
		}
	}
	return left == 0
}

func (c distinctSum) NewPropagator(*propagate.Setup) propagate.Propagator { return c }

func (c distinctSum) Propagate(s *propagate.Store) bool {
	domains, supported := make([]uint64, len(c.digits)), make([]uint64, len(c.digits))
	for i, x := range c.digits {
		for digit := range s.Values(x) {
			domains[i] |= 1 << digit
		}
	}
	known := map[uint64]bool{} // whether the cells after those that hold a set of digits can make up the sum
	gaveUp := false
	var completes func(i int, used uint64, left int) bool
	completes = func(i int, used uint64, left int) bool {
		if left <= 0 {
			return false
		}
		if i == len(c.digits)-1 {
			last := domains[i] &^ used & (1 << left)
			supported[i] |= last
			return last != 0
		}
		ok, seen := known[used]
		if gaveUp = gaveUp || len(known) > maxCombinations; seen || gaveUp {
			return ok
		}
		for rest := domains[i] &^ used; rest != 0; rest &= rest - 1 {
			if bit := rest & -rest; completes(i+1, used|bit, left-bits.TrailingZeros64(bit)) {
				ok, supported[i] = true, supported[i]|bit
			}
		}
		known[used] = ok
		return ok
	}
	if completes(0, 0, c.sum); gaveUp {
		return true
	}
	for i, x := range c.digits {
		for digit := range s.Values(x) {
			if supported[i]>>digit&1 == 0 && !s.Remove(x, digit, propagate.Reason{}) {
				return false
			}
		}
	}
	return true
}
