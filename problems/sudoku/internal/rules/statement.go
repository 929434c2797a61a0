package rules

import (
	"fmt"
	"slices"

	"github.com/whittle/whittle/csp"
)

// A Statement collects what one clue demands. Models and hints are both made from it, so a
// demand speaks only of cells, and adds no variable.
type Statement struct {
	Site
	parts []Part
	err   error
}

// A Part is one demand.
type Part struct {
	Cells      []int
	constraint func(digits []csp.Var) csp.Constraint
	Name       string // in a model, if not the clue's label

	// What hints and implied constraints can use:
	Differ  bool                // it says just that the digits differ
	House   bool                // and it is one of the groups that hold every digit
	Pair    func(x, y int) bool // it is this test of two cells
	Weights []int               // it is a sum with these weights
	Total   int
	Cage    bool     // and the clue's digits differ too
	From    []string // for a total: the units, and then the clues, that it follows from
}

// Over states the demand of some variables.
func (pt Part) Over(variable func(cell int) csp.Var) csp.Constraint {
	digits := make([]csp.Var, len(pt.Cells))
	for i, cell := range pt.Cells {
		digits[i] = variable(cell)
	}
	return pt.constraint(digits)
}

// ScopeOf lists the cells that the parts speak of, each once.
func ScopeOf(parts []Part) []int {
	var cells []int
	for _, pt := range parts {
		cells = append(cells, pt.Cells...)
	}
	return Distinct(cells)
}

// A StatedClue is a clue with what it demands.
type StatedClue struct {
	Clue
	Label    string // such as "the arrow from r1c1 to r3c3"
	Sentence string // a clause that states its rule
	Parts    []Part
}

// State states each clue of a valid puzzle. Only a user's rule can give an error.
func (p *Puzzle) State() ([]*StatedClue, error) {
	var all []*StatedClue
	namesakes := map[string]int{}
	for _, site := range p.Sites() {
		s := &Statement{Site: site}
		s.rule.Constrain(s)
		if s.err != nil {
			return nil, s.err
		}
		label := Label(site)
		namesakes[label]++
		if count := namesakes[label]; count > 1 {
			label += fmt.Sprint(" #", count)
		}
		all = append(all, &StatedClue{site.Clue, label, s.rule.Sentence(site), s.parts})
	}
	return all, nil
}

// add returns the part that it has added, until the next call.
func (s *Statement) add(pt Part) *Part {
	if len(pt.Cells) == 0 || pt.constraint == nil || slices.Min(pt.Cells) < 0 || slices.Max(pt.Cells) >= s.Size*s.Size {
		s.err = fmt.Errorf("%s makes a demand with no constraint, no cells or a cell outside the grid", Label(s.Site))
	}
	pt.Cells = slices.Clone(pt.Cells)
	s.parts = append(s.parts, pt)
	return &s.parts[len(s.parts)-1]
}

// Require demands any constraint. The function may be called more than once, each time with
// a variable for the digit in each of the cells.
func (s *Statement) Require(cells []int, constraint func(digits []csp.Var) csp.Constraint) {
	s.add(Part{Cells: cells, constraint: constraint})
}

// Differ demands that no digit is in two of the cells.
func (s *Statement) Differ(cells ...int) { s.differ(cells) }

func (s *Statement) differ(cells []int) *Part {
	return s.add(Part{Cells: cells, Differ: true, constraint: func(digits []csp.Var) csp.Constraint {
		if len(digits) == 2 && len(s.Cells) == 0 {
			return csp.NotEqual(digits[0], digits[1])
		}
		return csp.AllDifferent(digits...)
	}})
}

// house demands every digit once.
func (s *Statement) house(name string, cells []int) {
	pt := s.differ(cells)
	pt.Name, pt.House = name, true
}

// Pair demands that the digits x in cell a and y in cell b pass a test.
func (s *Statement) Pair(a, b int, holds func(x, y int) bool) {
	if a == b {
		s.only(a, func(x int) bool { return holds(x, x) })
		return
	}
	s.add(Part{Cells: []int{a, b}, Pair: holds, constraint: func(digits []csp.Var) csp.Constraint {
		return csp.Func(func(values []int) bool { return holds(values[0], values[1]) }, digits...)
	}})
}

// neighbours demands the test of each cell of the clue and the next.
func (s *Statement) neighbours(holds func(x, y int) bool) {
	for i, cell := range s.Cells[1:] {
		s.Pair(s.Cells[i], cell, holds)
	}
}

// allPairs demands the test of every two of the cells.
func (s *Statement) allPairs(cells []int, holds func(x, y int) bool) {
	for i, a := range cells {
		for _, b := range cells[i+1:] {
			s.Pair(a, b, holds)
		}
	}
}

// only demands that a cell's digit passes a test.
func (s *Statement) only(cell int, allowed func(digit int) bool) {
	var values []int
	for digit := 1; digit <= s.Size; digit++ {
		if allowed(digit) {
			values = append(values, digit)
		}
	}
	s.Require([]int{cell}, func(digits []csp.Var) csp.Constraint { return csp.In(digits[0], csp.Values(values...)) })
}

// Sum demands that the digits in the cells add up to total. They may repeat.
func (s *Statement) Sum(cells []int, total int) { s.weigh(cells, ones(len(cells), 1), total) }

// balance demands that two lists of cells have the same sum.
func (s *Statement) balance(left, right []int) {
	s.weigh(slices.Concat(left, right), slices.Concat(ones(len(left), 1), ones(len(right), -1)), 0)
}

func ones(count, sign int) []int { return slices.Repeat([]int{sign}, count) }

func (s *Statement) weigh(cells, weights []int, total int) *Part {
	return s.add(weightedSum(cells, weights, total))
}

func weightedSum(cells, weights []int, total int) Part {
	return Part{Cells: cells, Weights: weights, Total: total, constraint: func(digits []csp.Var) csp.Constraint {
		return csp.WeightedSum(weights, digits).Eq(int64(total))
	}}
}

// less demands a smaller digit in cell a than in cell b.
func (s *Statement) less(a, b int) {
	s.Require([]int{a, b}, func(digits []csp.Var) csp.Constraint { return csp.Less(digits[0], digits[1]) })
}

// same demands the same digit in two cells.
func (s *Statement) same(a, b int) {
	s.Require([]int{a, b}, func(digits []csp.Var) csp.Constraint { return csp.Equal(digits[0], digits[1]) })
}
