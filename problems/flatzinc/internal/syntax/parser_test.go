package syntax

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const sample = `% every form of the grammar
predicate own(array [int] of var 1..3: xs, set of {1,2}: s);
int: n = -0x1F; bool: yes = true; float: pi = 3.14e-2;
set of int: odd = {5,1,3,2};
array [1..2] of float: fs = [1e3, -2.5];
array [1..0] of int: none = [];
array [1..2] of set of int: sets = [{}, 0o10..010];
var 1..3: x :: output_var :: mzn_path("a \"b\"; % c");
var int: _y; var bool: p :: var_is_introduced = yes;
var {1,3}: z = x;
array [1..2] of var bool: old;
array [1..4] of var int: xs :: output_array([1..2, 0..1]) = [x, n, _y, z,];
constraint own(xs, odd) :: domain :: defines_var(x);
constraint bool_eq(old[2], p) :: "a name";
solve :: seq_search([int_search(xs, first_fail, indomain_min, complete)]) :: restart_geometric(1.5, 100) maximize _y;`

func TestParse(t *testing.T) {
	for _, source := range []string{sample, "\uFEFF" + strings.ReplaceAll(sample, "\n", "\r\n"), strings.ReplaceAll(sample, "\n", "\r")} {
		f, err := Parse(source)
		require.NoError(t, err)
		assert.Equal(t, []Variable{
			{"x", []Range{{1, 3}}, false, false}, {"_y", everything, false, false}, {"old[1]", boolean, true, false}, {"old[2]", boolean, true, false},
		}, f.Vars)
		require.Len(t, f.Constraints, 3)
		assert.Equal(t, []Range{{1, 1}, {3, 3}}, f.Sets[f.Constraints[0].Args[1].N], "an alias keeps its own domain")
		own := f.Constraints[1]
		assert.Equal(t, 13, own.Line)
		assert.Equal(t, DomainStrength, own.Strength)
		assert.Equal(t, []Expr{{Var, 0}, {Int, -31}, {Var, 1}, {Var, 0}}, f.Arrays[own.Args[0].N])
		assert.Equal(t, []Range{{1, 3}, {5, 5}}, f.Sets[own.Args[1].N])
		assert.Equal(t, []Expr{{Var, 3}, {Bool, 1}}, f.Constraints[2].Args)
		assert.Contains(t, f.Sets, []Range{{8, 10}})
		assert.Equal(t, []Range{{1, 2}, {0, 1}}, f.Outputs[1].Dims)
		assert.Equal(t, Maximize, f.Goal)
		assert.Equal(t, "restart_geometric", f.Search[1].Name)
	}
}

func TestErrorsGiveTheLine(t *testing.T) {
	for source, want := range map[string]string{
		"{\n  \"variables\": {}\n}":            "line 1: this is FlatZinc-JSON",
		"":                                     "line 1: expected a solve item",
		"var 1..2: x;\nvar 1..2: y;\n":         "line 2: expected a solve item",
		"var 1..2: x;\n\nvar bool: x;":         "line 3: x is declared twice",
		"\nconstraint int_eq(x, 1);":           "line 2: x is not declared",
		"\nvar 0.0..1.0: x;":                   "line 2: float variables are not supported",
		"var float: x;":                        "line 1: float variables are not supported",
		"var set of 1..3: s;":                  "line 1: set variables",
		"int: n = 99999999999999999999;":       "fits 64 bits",
		"array [1..2] of int: a = [1];":        "declared with 2 elements but given 1",
		"array [1..9999999999] of var int: a;": "without a list of elements",
		"var bool: p = 3;":                     "not of its declared type",
		"solve :: a(\"b) satisfy;":             "no closing quote",
		"solve satisfy;\nsolve satisfy;":       "line 2: expected nothing after",
		"include \"globals.mzn\";":             "minizinc -c",

		"array [1..1] of int: a = [1];\nint: b = a[2];":             "line 2: a has no element 2",
		"array [1..1] of var int: a :: output_array([1..2]) = [1];": "output_array needs",
		"\nsolve :: " + strings.Repeat("a([", 1e6):                  "line 2: brackets nest more than 200 deep",
	} {
		_, err := Parse(source)
		assert.ErrorContains(t, err, want, "%.60s", source)
	}
}

func TestEveryTruncationIsAnError(t *testing.T) {
	for n := range len(sample) {
		_, err := Parse(sample[:n])
		var fault *Error
		require.ErrorAs(t, err, &fault, "%q", sample[:n])
	}
}

func FuzzParse(f *testing.F) {
	f.Add(sample)
	f.Add("var 1..3: x; solve satisfy;")
	f.Fuzz(func(t *testing.T, source string) {
		file, err := Parse(source)
		if err != nil {
			var fault *Error
			require.ErrorAs(t, err, &fault)
			require.Positive(t, fault.Line)
			require.LessOrEqual(t, fault.Line, 1+strings.Count(source, "\n")+strings.Count(source, "\r"))
			return
		}
		tables := map[Kind]int{Var: len(file.Vars), Set: len(file.Sets), Array: len(file.Arrays), Call: len(file.Calls)}
		lists := append([][]Expr{{file.Objective}}, file.Arrays...)
		for _, c := range file.Constraints {
			lists = append(lists, c.Args)
		}
		for _, list := range lists {
			for _, e := range list {
				if n, ok := tables[e.Kind]; ok && (e.N < 0 || e.N >= int64(n)) {
					t.Fatalf("%v refers to nothing", e)
				}
			}
		}
	})
}
