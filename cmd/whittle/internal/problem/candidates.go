package problem

import (
	"context"
	"slices"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/search"
)

// A Choice is a variable, and what its values that occur in some solution put on the board.
type Choice struct {
	Var   csp.Var
	Facts []Fact
}

// Candidates returns a choice for each of the model's variables that is on the board, and how
// many solutions those show there to be. If it is cut short, they are the values found so far.
func Candidates(ctx context.Context, m *Model, solver *search.Solver, assume []csp.Literal) ([]Choice, search.Status, error) {
	auxiliaries := m.CSP.Auxiliaries()
	vars := slices.DeleteFunc(slices.Clone(m.CSP.Vars()), func(x csp.Var) bool {
		_, onBoard := m.Locate(x, x.Domain().Min())
		_, auxiliary := auxiliaries[x]
		return !onBoard || auxiliary
	})
	if len(vars) == 0 { // no domain could tell whether there is a solution
		result, err := solver.Check(ctx, assume...)
		return nil, result.Status, err
	}
	domains, err := solver.Candidates(ctx, vars, assume...)
	choices, most := make([]Choice, len(vars)), int64(0)
	for i, x := range vars {
		choices[i].Var, most = x, max(most, domains[i].Size())
		for value := range domains[i].All() {
			if f, ok := m.Locate(x, value); ok && !f.Not {
				choices[i].Facts = append(choices[i].Facts, f)
			}
		}
	}
	switch {
	case most > 1:
		return choices, search.Multiple, err
	case err != nil:
		return choices, search.Unknown, err
	case most == 1:
		return choices, search.Unique, nil
	}
	return choices, search.None, nil
}

// ByCell returns the values of each cell of a grid.
func ByCell(choices []Choice, cells int) [][]int {
	values := make([][]int, cells)
	for cell := range values {
		values[cell] = []int{}
	}
	for _, choice := range choices {
		for _, f := range choice.Facts {
			if f.Cell < cells {
				values[f.Cell] = append(values[f.Cell], f.Value)
			}
		}
	}
	return values
}
