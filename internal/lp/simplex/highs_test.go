package simplex

import (
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/internal/base/need"
)

// String writes the program in CPLEX's LP format.
func (p *program) String() string {
	var b strings.Builder
	b.WriteString("minimize\n")
	for j, cost := range p.costs {
		fmt.Fprintf(&b, " %+g x%d\n", cost, j)
	}
	b.WriteString("subject to\n")
	for _, c := range p.constraints {
		for _, e := range c.entries {
			fmt.Fprintf(&b, " %+g x%d", e.Value, e.At)
		}
		if len(c.entries) > 0 {
			fmt.Fprintf(&b, " %s %g\n", map[bool]string{true: "=", false: "<="}[c.equation], c.limit)
		}
	}
	b.WriteString("bounds\n")
	for j := range p.costs {
		fmt.Fprintf(&b, " %g <= x%d <= %g\n", p.lo[j], j, p.hi[j])
	}
	return b.String() + "end\n"
}

func (p *program) askHiGHS(t *testing.T, highs string) (cost float64, feasible bool) {
	folder := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(folder, "program.lp"), []byte(p.String()), 0o600))
	command := exec.Command(highs, "--solution_file", "solution", "program.lp")
	command.Dir = folder
	log, _ := command.CombinedOutput() // the solution says how it ended
	solution, err := os.ReadFile(filepath.Join(folder, "solution"))
	require.NoError(t, err, "%s", log)
	if strings.HasPrefix(string(solution), "Model status\nInfeasible") {
		return 0, false
	}
	require.True(t, strings.HasPrefix(string(solution), "Model status\nOptimal"), "%s", log)
	_, rest, _ := strings.Cut(string(solution), "\nObjective ")
	_, err = fmt.Sscan(rest, &cost)
	require.NoError(t, err)
	return cost, true
}

// Each program is solved afresh, and then again after each of some ever larger sets of its columns are fixed.
func TestVerdictsAreThoseOfHiGHS(t *testing.T) {
	highs, verdicts := need.Program(t, "highs"), map[Status]int{}
	for seed, rows := range []int{30, 100, 100, 300, 300, 1000, 5000} {
		p := sparseProgram(uint64(seed), rows)
		for fixed := 1; fixed < 200; fixed *= 5 {
			status, multipliers := p.Solve(ample)
			verdicts[status]++
			cost, feasible := p.askHiGHS(t, highs)
			require.Equal(t, feasible, status == Optimal, "seed %d", seed)
			if !feasible {
				require.Positive(t, p.proved(t, 0, multipliers), "seed %d", seed)
				break
			}
			p.requireOptimum(t, cost, 1e-6*(1+math.Abs(cost)), multipliers)
			for range fixed {
				j := p.IntN(len(p.costs))
				p.hi[j] = p.between(int(p.lo[j]), int(p.hi[j]))
				p.lo[j] = p.hi[j]
				p.SetBounds(j, p.lo[j], p.hi[j])
			}
		}
	}
	require.Greater(t, verdicts[Optimal], 10)
	require.Positive(t, verdicts[Infeasible])
}
