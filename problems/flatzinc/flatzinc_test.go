package flatzinc_test

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/problems/flatzinc"
	"github.com/whittle/whittle/search"
)

func read(t *testing.T, source string) *flatzinc.Problem {
	t.Helper()
	p, err := flatzinc.Read(strings.NewReader(source))
	require.NoError(t, err, source)
	return p
}

func solutions(t *testing.T, p *flatzinc.Problem) (printed []string) {
	t.Helper()
	s, err := search.New(p.Model, p.Options)
	require.NoError(t, err)
	for solution := range s.Solutions(t.Context()) {
		printed = append(printed, p.Format(solution))
	}
	require.NoError(t, s.Err())
	return printed
}

func TestCorners(t *testing.T) {
	for name, c := range map[string]struct{ source, last string }{
		"unbounded":  {"var int: x :: output_var; constraint int_lin_eq([3], [x], -21); solve satisfy;", "x = -7;\n"},
		"constants":  {"var 1..2: x; array [1..3] of var int: a :: output_array([0..2]) = [1, x, 5000000000]; constraint int_ne(a[1], x); solve satisfy;", "a = array1d(0..2, [1, 2, 5000000000]);\n"},
		"alias":      {"var 1..5: x; var 2..3: y :: output_var = x; solve maximize x;", "y = 3;\n"},
		"comments":   {"% a\nvar % b\n bool: p :: output_var = true; solve satisfy; % c", "p = true;\n"},
		"empty":      {"array [1..0] of var int: a :: output_array([1..0, 1..2]) = []; constraint int_lin_eq([], a, 0); solve satisfy;", "a = array2d(1..0, 1..2, []);\n"},
		"nothing":    {"solve minimize 7;", ""},
		"fixed sets": {"array [1..3] of var set of int: s :: output_array([1..3]) = [{}, 1..2, {1,2,4}]; solve satisfy;", "s = array1d(1..3, [{}, 1..2, {1,2,4}]);\n"},
		"far apart":  {"var 2000000000..2000000001: x; var int: y :: output_var; constraint int_lin_eq([1,-1], [x,y], 4000000000); solve maximize y;", "y = -1999999999;\n"},
	} {
		p := read(t, c.source)
		all := solutions(t, p)
		require.NotEmpty(t, all, name)
		assert.Equal(t, c.last, all[len(all)-1], name)
		assert.Empty(t, p.Clipped, name)
	}
	assert.Empty(t, solutions(t, read(t, "var 1..0: x :: output_var; solve minimize x;")))
	assert.Empty(t, solutions(t, read(t, "var 1..2: x = 3; solve satisfy;")))
}

func TestClipping(t *testing.T) {
	for source, want := range map[string][]string{
		"var int: x; constraint int_le(3000000000, x);":                                {"x"},
		"var 1..99999: x; var int: y; constraint int_pow(x, 2, y);":                    {"y"},
		"var 0..5000000000: x;":                                                        nil,
		"var 1..99999: x; var int: y; constraint int_times(x, x, y);":                  nil,
		"var 1..9999: x; var int: y; constraint int_times(x, x, y);":                   nil,
		"var int: x; constraint int_lin_eq([2], [x], 1);":                              nil,
		"var int: x; var bool: p; constraint set_in_reif(x, 1..2, p);":                 {"x"},
		"var int: i; var int: x; constraint array_int_element(i, [1,9], x);":           nil,
		"var int: x; var int: y; constraint int_abs(y, x); var 1..3: z = y;":           nil,
		"var 1..2: i; var int: x; constraint array_int_element(i, [1,0xFFFFFFFF], x);": nil,
	} {
		assert.Equal(t, want, read(t, source+"solve satisfy;").Clipped, source)
	}
}

func TestBadConstraints(t *testing.T) {
	for constraint, want := range map[string]string{
		"all_different_int([x])":                     "no such constraint",
		"float_eq(1.0, 2.0)":                         "floats are not supported",
		"int_eq(x)":                                  "takes 2 arguments, not 1",
		"int_eq_reif(x, x, x)":                       "argument 3 must be Boolean",
		"int_lin_le([x], [x], 1)":                    "argument 1 must be constant",
		"int_lin_le([1, 2], [x], 1)":                 "as long as the coefficients",
		"int_lin_le([0x4000000000000000], [x], 0)":   "within ±",
		"int_lin_le([0x2000000000000000,1],[x,y],0)": "out of range",
		"int_pow(5000000000, x, y)":                  "out of range",
		"whittle_table([x, y], [1, 2, 3])":           "whole rows",
		"whittle_regular([x], 1, 1, [7], 1, {1})":    "states or 0",
		"whittle_no_overlap([x, y], [1])":            "1 durations for 2 starts",
	} {
		_, err := flatzinc.Read(strings.NewReader("var 1..3: x; var 1..3: y;\nconstraint " + constraint + ";\nsolve satisfy;"))
		assert.ErrorContains(t, err, "line 2: ", constraint)
		assert.ErrorContains(t, err, want, constraint)
	}
}

func TestValueChoices(t *testing.T) {
	for choice, first := range map[string]int{
		"indomain": 1, "indomain_min": 1, "indomain_max": 12, "indomain_median": 3, "indomain_middle": 8,
		"indomain_split": 1, "indomain_reverse_split": 12, "indomain_interval": 1,
		"outdomain_min": 12, "outdomain_max": 1, "outdomain_median": 12,
		"indomain_random": 0, "indomain_split_random": 0, "outdomain_random": 0,
	} {
		for _, selection := range []string{"input_order", "max_regret"} {
			p := read(t, fmt.Sprintf("var {1,2,3,8,12}: x :: output_var; solve :: int_search([x, 4], %s, %s, complete) satisfy;", selection, choice))
			all := solutions(t, p)
			require.ElementsMatch(t, []string{"x = 1;\n", "x = 2;\n", "x = 3;\n", "x = 8;\n", "x = 12;\n"}, all, choice)
			assert.Empty(t, p.Warnings)
			if first != 0 {
				assert.Equal(t, fmt.Sprintf("x = %d;\n", first), all[0], choice)
			}
		}
	}
}

// The variable that is chosen first is the last to change, whichever brancher runs.
func TestVariableSelections(t *testing.T) {
	const model = `var 3..5: a :: output_var; var 3..4: b :: output_var; var 2..6: c :: output_var;
		var 1..3: d :: output_var; var {4,8,9}: e :: output_var; var 3..4: f :: output_var; var 0..1: g;
		constraint int_lin_le([1, 1], [f, g], 9);
		solve :: seq_search([int_search([a,b,c,d,e,f], %s, %s, complete), int_search([g], input_order, indomain, complete)]) satisfy;`
	for selection, line := range map[string]int{
		"input_order": 0, "first_fail": 1, "anti_first_fail": 2, "smallest": 3, "largest": 4, "max_regret": 4, "occurrence": 5, "most_constrained": 5,
	} {
		for _, choice := range []string{"indomain_min", "indomain_median"} {
			all := solutions(t, read(t, fmt.Sprintf(model, selection, choice)))
			require.Len(t, all, 1080)
			for _, solution := range all[:1080/5] {
				require.Equal(t, strings.Split(all[0], "\n")[line], strings.Split(solution, "\n")[line], "%s, %s", selection, choice)
			}
		}
	}
}

func TestWarmStartsRestartsAndWarnings(t *testing.T) {
	p := read(t, "var 1..9: x :: output_var; solve :: warm_start_array([warm_start([x], [6])]) :: mystery(1) satisfy;")
	assert.Equal(t, "x = 6;\n", solutions(t, p)[0])
	assert.Equal(t, []string{"line 1: ignored the annotation mystery"}, p.Warnings)
	for annotation, third := range map[string]int64{"constant(10)": 10, "linear(10)": 30, "luby(10)": 20, "geometric(1.5, 100)": 225} {
		assert.Equal(t, third, read(t, "solve :: restart_"+annotation+" satisfy;").Options.Restarts(2), annotation)
	}
}

// FuzzRead checks that whatever is read also compiles, and that its solutions print.
func FuzzRead(f *testing.F) {
	const head = "var 1..3: x :: output_var; var int: y; var bool: p; var {0,4}: z; array [1..3] of var int: a :: output_array([1..3]) = [x,y,z];\n"
	for _, tail := range []string{
		"constraint int_lin_eq_reif([1,-2,3], a, 4, p); constraint int_times(x,y,z); solve :: restart_geometric(1.5, 9) minimize y;",
		"constraint whittle_regular(a,0,1,[1,2,0,1],1,{1}); constraint whittle_table([x,y],[1,2]); constraint bool2int(p,y); solve satisfy;",
		"constraint whittle_inverse([x],1,[y],0); constraint whittle_cumulative(a,a,a,4); constraint whittle_circuit(a,0); solve :: warm_start([x],[2]) satisfy;",
		"constraint array_var_int_element(x,a,y); constraint array_int_element(y,[4,0],z); constraint whittle_cardinality(a,[1],[y]); solve maximize z;",
		"constraint int_eq_reif(x,2,p); constraint array_int_maximum(y,[x,z]); solve :: seq_search([int_search(a,max_regret,indomain_middle,complete)]) satisfy;",
	} {
		f.Add(head + tail)
	}
	f.Fuzz(func(t *testing.T, source string) {
		p, err := flatzinc.Read(strings.NewReader(source))
		if err != nil {
			require.Regexp(t, `^line \d+: `, err.Error())
			return
		}
		p.Options.NodeLimit = 100
		s, err := search.New(p.Model, p.Options)
		require.NoError(t, err)
		ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
		defer cancel()
		for solution := range s.Solutions(ctx) {
			require.NoError(t, p.Model.Check(solution))
			require.NotContains(t, p.Format(solution), "= -2147483648;")
		}
	})
}

// BenchmarkRead shows, in its MB/s, that time is linear in the size of the file.
func BenchmarkRead(b *testing.B) {
	for _, megabytes := range []int{5, 50} {
		b.Run(fmt.Sprint(megabytes, "MB"), func(b *testing.B) {
			source := chain(megabytes << 20)
			b.SetBytes(int64(len(source)))
			b.ReportAllocs()
			for b.Loop() {
				_, err := flatzinc.Read(strings.NewReader(source))
				require.NoError(b, err)
			}
		})
	}
}

func chain(size int) string {
	var vars, constraints strings.Builder
	vars.WriteString("var 0..99: x0;\nvar bool: p0;\n")
	for i := 1; vars.Len()+constraints.Len() < size; i++ {
		fmt.Fprintf(&vars, "var 0..99: x%d;\nvar bool: p%[1]d :: var_is_introduced;\n", i)
		fmt.Fprintf(&constraints, "constraint int_lin_le_reif([1,-1],[x%d,x%d],3,p%[1]d);\nconstraint bool_clause([p%[1]d,p%[2]d],[]);\n", i, i-1)
	}
	return vars.String() + constraints.String() + "solve satisfy;\n"
}

func TestRelaxAndReconstruct(t *testing.T) {
	p := read(t, "var 1..9: x :: output_var; var 1..9: y; solve :: relax_and_reconstruct([x, 3, y], 70, [6, 3, 2]) minimize x;")
	assert.Empty(t, p.Warnings)
	assert.Equal(t, []search.Neighbourhood{{Vars: p.Model.Vars(), Kept: 0.7}}, p.Options.Neighbourhoods)
	all := solutions(t, p)
	assert.Equal(t, []string{"x = 6;\n", "x = 1;\n"}, []string{all[0], all[len(all)-1]})
	assert.Len(t, read(t, "var 1..9: x; solve :: relax_and_reconstruct([x], 101) minimize x;").Warnings, 1)
}
