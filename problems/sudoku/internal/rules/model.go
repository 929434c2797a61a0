package rules

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/problems/internal/grid"
)

// Model states the rows, columns and regions and some clues, with the totals that they imply, but
// not the givens. It has a variable for each cell.
func (p *Puzzle) Model(clues []*StatedClue) (*csp.Model, []csp.Var) {
	m, cells := csp.NewModel(), make([]csp.Var, p.Size*p.Size)
	digits := csp.Range(1, p.Size)
	for cell := range cells {
		cells[cell] = m.IntVar(grid.VarName(p.Size, cell), digits)
	}
	add := func(name string, pt Part) {
		m.Add(csp.Named(cmp.Or(pt.Name, name), pt.Over(func(cell int) csp.Var { return cells[cell] })))
	}
	for _, unit := range p.BasicUnits() {
		add(unit.Name, Part{Cells: unit.Cells, constraint: func(digits []csp.Var) csp.Constraint { return csp.AllDifferent(digits...) }})
	}
	for _, s := range clues {
		for _, pt := range s.Parts {
			add(s.Label, pt)
		}
	}
	for _, total := range p.Totals(clues) {
		add("", total)
	}
	return m, cells
}

// CheckSolution tells how the solution in a valid puzzle's remarks fails to solve it, if there is one and it does.
func (p *Puzzle) CheckSolution() error {
	solution := p.Remarks.Solution
	if len(solution) == 0 {
		return nil
	}
	for cell, digit := range p.Givens {
		if digit != 0 && digit != solution[cell] {
			return fmt.Errorf("the file's solution has %d at %s, where %d is given", solution[cell], p.CellName(cell), digit)
		}
	}
	broken := func(name string) error { return fmt.Errorf("the file's solution breaks %s", name) }
	var seen [3 * MaxSize]uint64 // by basic unit; a collection may have a solution for every puzzle, so this needs no model
	for cell, region := range p.RegionOf() {
		for _, unit := range [...]int{cell / p.Size, p.Size + cell%p.Size, 2*p.Size + region} {
			if seen[unit]>>solution[cell]&1 != 0 {
				return broken(p.BasicUnits()[unit].Name)
			}
			seen[unit] |= 1 << solution[cell]
		}
	}
	clues, err := p.State()
	if clues == nil {
		return err
	}
	m, _ := p.Model(clues)
	err = m.Check(csp.NewSolution(m, solution))
	if violation, ok := errors.AsType[*csp.Violation](err); ok {
		return broken(csp.Describe(violation.Constraints[0]))
	}
	return err
}
