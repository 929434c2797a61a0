package sudoku

// The killer solver's "rule of 45". The digits of k units that do not overlap
// have a known total, and so do the cages that cover them, so the few cells that
// stick in or out have one too. These sums follow from the others, but no
// propagator could find them. Each costs one pass over the cells.

import (
	"fmt"
	"slices"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/problems"
)

// addTotals states the rule for each unit, and each run of rows or of columns.
func (m *Model) addTotals(units []problems.Unit) {
	n := m.layout.Size
	cages := disjointSums(m.layout)
	if len(cages) == 0 {
		return
	}
	for _, unit := range units {
		m.addTotal(unit.Name, unit.Cells, cages)
	}
	for i, kind := range []string{"rows", "columns"} {
		lines := units[i*n:][:n]
		for first := range n {
			cells := slices.Clone(lines[first].Cells)
			for last := first + 1; last < n; last++ {
				cells = append(cells, lines[last].Cells...)
				m.addTotal(fmt.Sprintf("%s %d to %d", kind, first+1, last+1), cells, cages)
			}
		}
	}
}

// disjointSums returns the cages that have a sum within reach and overlap no earlier one.
func disjointSums(p *Puzzle) []Cage {
	var cages []Cage
	taken := make([]bool, len(p.Givens))
	for _, cage := range p.Cages {
		if cage.Sum > 0 && cage.Sum <= len(taken) && !slices.ContainsFunc(cage.Cells, func(cell int) bool { return taken[cell] }) {
			cages = append(cages, cage)
			for _, cell := range cage.Cells {
				taken[cell] = true
			}
		}
	}
	return cages
}

// addTotal subtracts from the area's total each cage that lies mostly inside it.
// It leaves out a sum too long to narrow anything.
func (m *Model) addTotal(name string, area []int, cages []Cage) {
	n := m.layout.Size
	total := len(area) * (n + 1) / 2
	weight := make([]int, len(m.cells))
	for _, cell := range area {
		weight[cell] = 1
	}
	for _, cage := range cages {
		inside := 0
		for _, cell := range cage.Cells {
			inside += weight[cell]
		}
		if 2*inside > len(cage.Cells) {
			total -= cage.Sum
			for _, cell := range cage.Cells {
				weight[cell]--
			}
		}
	}
	var weights []int
	var vars []csp.Var
	for cell, w := range weight {
		if w != 0 {
			weights, vars = append(weights, w), append(vars, m.cells[cell])
		}
	}
	if len(vars) < n && (len(vars) > 0 || total != 0) {
		m.Add(csp.Named("the total of "+name, csp.WeightedSum(weights, vars).Eq(int64(total))))
	}
}
