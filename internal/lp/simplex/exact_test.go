package simplex

import (
	"math/big"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

// A tableau is the textbook's, in fractions. Each line has a number for each variable, and then its right side.
type tableau [][]*big.Rat

// tableauOf measures each column from its cheaper bound, and makes a row of the other. Line 0 is the cost.
func (p *program) tableauOf() tableau {
	rows := []constraint{{}}
	for j, cost := range p.costs {
		rows[0].entries = append(rows[0].entries, Entry{int32(j), cost})
		if cost >= 0 {
			rows = append(rows, constraint{entries: []Entry{{int32(j), 1}}, limit: p.hi[j]})
		} else {
			rows = append(rows, constraint{entries: []Entry{{int32(j), -1}}, limit: -p.lo[j]})
		}
	}
	for _, c := range p.constraints {
		rows = append(rows, c)
		if c.equation {
			opposite := constraint{limit: -c.limit}
			for _, e := range c.entries {
				opposite.entries = append(opposite.entries, Entry{e.At, -e.Value})
			}
			rows = append(rows, opposite)
		}
	}
	var lines tableau
	for i, c := range rows {
		numbers := make([]float64, len(p.costs)+len(rows))
		numbers[len(p.costs)+i] = 1
		for _, e := range c.entries {
			if p.costs[e.At] >= 0 {
				numbers[e.At], c.limit = e.Value, c.limit-e.Value*p.lo[e.At]
			} else {
				numbers[e.At], c.limit = -e.Value, c.limit-e.Value*p.hi[e.At]
			}
		}
		var line []*big.Rat
		for _, x := range append(numbers, c.limit) {
			line = append(line, exact(x))
		}
		lines = append(lines, line)
	}
	return lines
}

// optimum runs the plain dual simplex.
func (lines tableau) optimum() (cost float64, feasible bool) {
	for last := len(lines[0]) - 1; ; {
		i := slices.IndexFunc(lines[1:], func(line []*big.Rat) bool { return line[last].Sign() < 0 })
		if i < 0 {
			cost, _ = lines[0][last].Float64()
			return -cost, true
		}
		leaving, entering, best := lines[i+1], -1, new(big.Rat)
		for j, x := range leaving[:last] {
			if x.Sign() >= 0 {
				continue
			}
			if ratio := new(big.Rat).Quo(lines[0][j], x); entering < 0 || ratio.Cmp(best) > 0 {
				entering, best = j, ratio
			}
		}
		if entering < 0 {
			return 0, false
		}
		lines.pivot(i+1, entering)
	}
}

func (lines tableau) pivot(row, column int) {
	inverse := new(big.Rat).Inv(lines[row][column])
	for _, x := range lines[row] {
		x.Mul(x, inverse)
	}
	for i, line := range lines {
		times := new(big.Rat).Neg(line[column])
		for j, x := range lines[row] {
			if i != row && times.Sign() != 0 && x.Sign() != 0 {
				addProduct(line[j], times, x)
			}
		}
	}
}

// change does any one thing that may be done between two solves.
func (p *program) change() {
	switch j := p.IntN(len(p.costs)); p.IntN(10) {
	case 0, 1, 2:
		p.addRow(constraint{p.entries(len(p.costs), 0, len(p.costs), 4), p.between(-3, 9), p.IntN(8) == 0})
	case 3:
		for _, i := range slices.Backward(p.DropSlack()) {
			p.constraints = slices.Delete(p.constraints, i, i+1)
		}
	case 4:
		p.addColumn(p.between(-5, 5), -3, 5)
	default:
		p.lo[j] = p.between(-3, 0)
		p.hi[j] = p.lo[j] + p.between(0, 5)
		p.SetBounds(j, p.lo[j], p.hi[j])
	}
}

func TestVerdictsAreThoseOfExactArithmetic(t *testing.T) {
	verdicts := map[Status]int{}
	for seed := range uint64(120) {
		p := newProgram(seed)
		for range 2 + p.IntN(6) {
			p.addColumn(p.between(-5, 5), -3, 5)
		}
		for range 40 {
			for range 1 + p.IntN(2) {
				p.change()
			}
			status, multipliers := p.Solve(ample)
			verdicts[status]++
			cost, feasible := p.tableauOf().optimum()
			require.Equal(t, feasible, status == Optimal, "seed %d", seed)
			if feasible {
				p.requireOptimum(t, cost, 1e-6, multipliers)
			} else {
				require.Positive(t, p.proved(t, 0, multipliers), "seed %d", seed)
			}
		}
	}
	require.Greater(t, min(verdicts[Optimal], verdicts[Infeasible]), 500)
	require.Zero(t, verdicts[Unfinished])
}
