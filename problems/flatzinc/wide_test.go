package flatzinc_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/problems/flatzinc"
	"github.com/whittle/whittle/search"
)

// A program is a file of three small variables and large ones that follow from them, with each one's value in every solution.
type program struct {
	*rand.Rand
	declarations, constraints []string
	rows                      [][]int64
}

func newProgram(seed uint64) *program {
	p := &program{Rand: rand.New(rand.NewPCG(seed, 3))}
	for i := range 3 {
		p.declarations = append(p.declarations, fmt.Sprintf("var 1..3: v%d :: output_var;", i))
	}
	for i := range int64(27) {
		p.rows = append(p.rows, []int64{1 + i%3, 1 + i/3%3, 1 + i/9})
	}
	for range 4 {
		p.define()
	}
	return p
}

func (p *program) large() int64 { return p.Int64N(12e9) - 4e9 }

func (p *program) define() {
	n := len(p.declarations)
	small, x, y, a, b := p.IntN(3), p.IntN(n), max(p.IntN(n), p.IntN(n)), p.large(), p.large()
	forms := []struct {
		text  string
		value func(v []int64) int64
	}{
		{fmt.Sprintf("int_lin_eq([%d,2,-1],[v%d,v%d,@],%d)", a, small, y, b), func(v []int64) int64 { return a*v[small] + 2*v[y] - b }},
		{fmt.Sprintf("int_lin_eq([2,%d],[@,v%d],0)", 2*a, small), func(v []int64) int64 { return -a * v[small] }},
		{fmt.Sprintf("array_int_element(v%d,[%d,7,%d],@)", small, a, b), func(v []int64) int64 { return []int64{a, 7, b}[v[small]-1] }},
		{fmt.Sprintf("int_plus(v%d,v%d,@)", x, y), func(v []int64) int64 { return v[x] + v[y] }},
		{fmt.Sprintf("int_max(v%d,v%d,@)", x, y), func(v []int64) int64 { return max(v[x], v[y]) }},
		{fmt.Sprintf("array_int_minimum(@,[v%d,%d])", y, a), func(v []int64) int64 { return min(v[y], a) }},
		{fmt.Sprintf("int_div(v%d,-7,@)", y), func(v []int64) int64 { return v[y] / -7 }},
		{fmt.Sprintf("int_mod(v%d,v%d,@)", y, small), func(v []int64) int64 { return v[y] % v[small] }},
		{fmt.Sprintf("int_abs(v%d,@)", y), func(v []int64) int64 { return max(v[y], -v[y]) }},
		{fmt.Sprintf("int_times(v%d,v%d,@)", small, y), func(v []int64) int64 { return v[small] * v[y] }},
		{fmt.Sprintf("array_var_int_element(v%d,[v%d,%d,v%d],@)", small, x, a, y), func(v []int64) int64 { return []int64{v[x], a, v[y]}[v[small]-1] }},
	}
	form := forms[p.IntN(min(len(forms), 4*(n-2)))]
	p.declarations = append(p.declarations, fmt.Sprintf("var %s: v%d :: output_var;", []string{"int", "-9000000000000..9000000000000"}[p.IntN(2)], n))
	p.constraints = append(p.constraints, "constraint "+strings.ReplaceAll(form.text, "@", fmt.Sprint("v", n))+";")
	for i, row := range p.rows {
		p.rows[i] = append(row, form.value(row))
	}
	if limit := p.rows[p.IntN(len(p.rows))][n]; p.IntN(3) == 0 {
		p.constraints = append(p.constraints, fmt.Sprintf([]string{"constraint int_le(v%d,%d);", "constraint int_gt_reif(v%d,%d,false);"}[p.IntN(2)], n, limit))
		p.rows = slices.DeleteFunc(p.rows, func(row []int64) bool { return row[n] > limit })
	}
}

func (p *program) read(t *testing.T, ending string) *flatzinc.Problem {
	p.Shuffle(len(p.constraints), func(i, j int) { p.constraints[i], p.constraints[j] = p.constraints[j], p.constraints[i] })
	source := strings.Join(slices.Concat(p.declarations, p.constraints, []string{ending}), "\n")
	problem, err := flatzinc.Read(strings.NewReader(source))
	require.NoError(t, err, source)
	require.Empty(t, problem.Clipped, source)
	return problem
}

func TestValuesBeyond32BitsAreExact(t *testing.T) {
	for seed := range uint64(150) {
		p := newProgram(seed)
		var want, got []string
		var lasts []int64
		for _, row := range p.rows {
			text := ""
			for i, v := range row {
				text += fmt.Sprintf("v%d = %d;\n", i, v)
			}
			want, lasts = append(want, text), append(lasts, row[6])
		}
		problem := p.read(t, "solve satisfy;")
		s, err := search.New(problem.Model, problem.Options)
		require.NoError(t, err)
		for solution := range s.Solutions(t.Context()) {
			got = append(got, problem.Format(solution))
		}
		require.ElementsMatch(t, want, got, "seed %d", seed)

		for ending, best := range map[string]int64{
			"solve minimize v6;": slices.Min(lasts),
			"solve :: int_search([v6,v0], first_fail, indomain_max, complete) maximize v6;":   slices.Max(lasts),
			"var int: cost; constraint int_lin_le([1,-1],[v6,cost],-5); solve minimize cost;": slices.Min(lasts) + 5,
			"var int: gain; constraint int_ge(v6,gain); solve maximize gain;":                 slices.Max(lasts),
		} {
			problem := p.read(t, ending)
			result, err := search.Solve(t.Context(), problem.Model, problem.Options)
			require.NoError(t, err)
			require.Equal(t, search.Optimal, result.Status, "seed %d", seed)
			require.Equal(t, best, problem.Score(result.Solution), "seed %d: %s", seed, ending)
			require.Equal(t, best, result.Standing.Best)
		}
	}
}

func TestIntroducedVariablesDoNotMultiplyACount(t *testing.T) {
	const own = "var 1..4: x :: output_var; var 1..4: y; constraint int_lt(x, y);"
	for rest, hidden := range map[string]int{
		"var bool: b :: var_is_introduced; constraint int_lin_le_imp([1,-2], [x,y], -3, b);":                                                1,
		"var 0..9: z :: var_is_introduced; var 0..9: w :: var_is_introduced; constraint int_plus(z, w, y);":                                 2,
		"array [1..2] of var bool: free :: var_is_introduced;":                                                                              2,
		"var 0..9000000000: z :: var_is_introduced; constraint int_le(x, z);":                                                               2,
		"var bool: b :: var_is_introduced; var 0..9: z :: var_is_introduced; constraint int_eq_reif(z, 2, b); constraint int_max(x, y, z);": 0,
	} {
		problem, err := flatzinc.Read(strings.NewReader(own + rest + "solve satisfy;"))
		require.NoError(t, err)
		for range problem.Model.Auxiliaries() {
			hidden--
		}
		require.Zero(t, hidden, "only those that do not follow from the user's are auxiliary: %s", rest)
		s, err := search.New(problem.Model, problem.Options)
		require.NoError(t, err)
		count, err := s.Count(t.Context(), 0)
		require.NoError(t, err)
		require.EqualValues(t, 6, count, rest)
	}
}
