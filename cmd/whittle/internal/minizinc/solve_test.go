package minizinc

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func solve(t *testing.T, source string, flags Flags) (out, log string) {
	var printed, logged strings.Builder
	require.NoError(t, Solve(t.Context(), "model.fzn", strings.NewReader(source), &printed, &logged, flags))
	return printed.String(), logged.String()
}

// Half-reification leaves Booleans free, so that each solution here stands for 2⁶⁰ of the file's.
func TestHiddenChoicesDoNotMultiplyTheWork(t *testing.T) {
	var source strings.Builder
	source.WriteString("var 1..4: x :: output_var; var 1..4: y :: output_var; constraint int_lt(x, y);")
	for i := range 60 {
		fmt.Fprintf(&source, "var bool: b%d; constraint int_lin_le_imp([1,-2], [x,y], -3, b%[1]d);", i)
	}
	out, _ := solve(t, source.String()+"solve :: int_search([x,y], input_order, indomain_min, complete) satisfy;", Flags{All: true})
	assert.Equal(t, 6, strings.Count(out, separator))
	assert.True(t, strings.HasSuffix(out, complete))
}

func TestRestartNone(t *testing.T) {
	var source strings.Builder
	for i := range 8 {
		fmt.Fprintf(&source, "var 1..7: p%d;", i)
		for j := range i {
			fmt.Fprintf(&source, "constraint int_lin_ne([2,-1,-1], [p%d,p%d,p%[2]d], 0);", i, j)
		}
	}
	out, _ := solve(t, source.String()+"solve :: restart_none satisfy;", Flags{Statistics: true})
	assert.Contains(t, out, unsatisfiable)
	assert.Regexp(t, `failures=\d{3,}\n.*restarts=0\n`, out)
}

func TestCutDomainsProveNothing(t *testing.T) {
	const tasks = "var int: start; var int: end :: output_var; constraint int_le(0, start); constraint int_lin_le([1,-1], [start,end], -5);"
	for source, doubt := range map[string]string{
		"var 0..1: a; var 0..1: b; var 0..3000000007: gain; constraint int_lin_eq([3000000000,7,-1], [a,b,gain], 0); solve maximize gain;":        "",
		"var 0..1: a; var int: loss; constraint int_lin_eq([3000000000,1], [a,loss], 0); solve minimize loss;":                                    "",
		"var 0..10000000000: x; var bool: p; var 0..1: b; constraint bool2int(p, b); constraint int_lt_reif(3000000000, x, p); solve maximize b;": "",
		"var 0..10000000000: x; var 0..9: r; constraint int_pow(x, 0, r); solve maximize x;":                                                      "x may be as large as 10000000000",
		"var -3000000000..0: x; var 0..9: r; constraint int_pow(x, 0, r); solve minimize x;":                                                      "x may be as small as -3000000000",
		"var {1,3000000000}: x :: output_var; solve satisfy;":                                                                                     "",
		"var int: x; var int: y; constraint int_lt(x, -3000000000); solve satisfy;":                                                               "x has no known lower bound (and 1 more",
		tasks + "solve maximize start;":              "start has no known upper bound",
		tasks + "solve minimize end;":                "",
		"var int: x; var 0..1: b; solve maximize b;": "",
	} {
		out, log := solve(t, source, Flags{All: strings.HasSuffix(source, "satisfy;")})
		assert.Equal(t, doubt == "", strings.Contains(out, complete), source)
		assert.NotContains(t, out, unsatisfiable, source)
		assert.Equal(t, doubt == "", log == "", source)
		assert.Contains(t, log, doubt, source)
	}
}
