package flatzinc_test

import (
	"bytes"
	"context"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/base/need"
	"github.com/whittle/whittle/internal/model/sketch"
	"github.com/whittle/whittle/internal/model/spec"
	"github.com/whittle/whittle/problems/flatzinc"
	"github.com/whittle/whittle/search"
)

var rounds = flag.Int("rounds", 6, "random models of each kind to write")

func written(t *testing.T, m *csp.Model) string {
	var text bytes.Buffer
	require.NoError(t, flatzinc.Write(&text, m))
	return text.String()
}

// A judge returns what a solver prints of each solution of a file, or of the best.
type judge func(t *testing.T, text string) []string

func readBack(t *testing.T, text string) (printed []string) {
	p, err := flatzinc.Read(strings.NewReader(text))
	require.NoError(t, err, text)
	require.Empty(t, p.Clipped, text)
	s, err := search.New(p.Model, search.Options{})
	require.NoError(t, err)
	if p.Objective != "" {
		result, err := s.Solve(t.Context())
		require.NoError(t, err)
		if result.Status == search.None {
			return nil
		}
		return []string{p.Format(result.Solution)}
	}
	for solution := range s.Solutions(t.Context()) {
		printed = append(printed, p.Format(solution))
	}
	require.NoError(t, s.Err())
	return printed
}

func gecode(t *testing.T, text string) []string {
	file := filepath.Join(t.TempDir(), "model.fzn")
	require.NoError(t, os.WriteFile(file, []byte(text), 0o600))
	args := []string{file}
	if strings.HasSuffix(text, "solve satisfy;\n") {
		args = []string{"-a", file}
	}
	out, err := exec.CommandContext(t.Context(), need.Program(t, "fzn-gecode"), args...).CombinedOutput()
	require.NoError(t, err, "%s\n%s", out, text)
	printed := strings.Split(string(out), "----------\n")
	require.Contains(t, []string{"==========\n", "=====UNSATISFIABLE=====\n"}, printed[len(printed)-1], text)
	return printed[:len(printed)-1]
}

func underEachJudge(t *testing.T, test func(t *testing.T, solve judge)) {
	t.Run("read back", func(t *testing.T) { test(t, readBack) })
	t.Run("Gecode", func(t *testing.T) { test(t, gecode) })
}

var printedX = regexp.MustCompile(`(?m)^x = array1d\(0\.\.\d+, \[(.*)\]\);$`)

// valuesOfX returns the array x of each solution, in order.
func valuesOfX(t *testing.T, printed []string) (solutions [][]int) {
	for _, text := range printed {
		var values []int
		for field := range strings.SplitSeq(printedX.FindStringSubmatch(text)[1], ", ") {
			v, err := strconv.Atoi(field)
			require.NoError(t, err)
			values = append(values, v)
		}
		solutions = append(solutions, values)
	}
	slices.SortFunc(solutions, slices.Compare)
	return solutions
}

// enumerated returns the first n values of each solution, by brute force.
func enumerated(m *csp.Model, n int) [][]int {
	solutions := sketch.Enumerate(m)
	for i := range solutions {
		solutions[i] = solutions[i][:n]
	}
	return solutions
}

func sketchOf(seed uint64, domains ...csp.Domain) *sketch.Sketch {
	s := &sketch.Sketch{Rand: rand.New(rand.NewPCG(seed, 4)), Model: csp.NewModel()}
	for i, d := range domains {
		s.Vars = append(s.Vars, s.Model.IntVar(fmt.Sprintf("x[%d]", i), d))
	}
	return s
}

func sixVariables(seed uint64) *sketch.Sketch {
	odd := []csp.Domain{csp.Range(0, 3), csp.Range(-2, 1), csp.Values(-1, 1, 3), csp.Values(2)}[seed%4]
	return sketchOf(seed, csp.Range(0, 3), csp.Range(0, 3), csp.Range(0, 2), csp.Range(0, 2), csp.Range(0, 1), odd)
}

// inEachWay returns a constraint plain, implied or reified.
func inEachWay(way int, when csp.Literal, c csp.Constraint) csp.Constraint {
	return []csp.Constraint{c, csp.Implies(when, c), csp.Iff(when, c)}[way%3]
}

func TestEveryKindIsWrittenWithItsSolutions(t *testing.T) {
	underEachJudge(t, func(t *testing.T, solve judge) {
		for kind := range sixVariables(0).EveryKind() {
			for round := range *rounds {
				seed := uint64(1001*kind + round)
				s := sixVariables(seed)
				s.Model.Add(inEachWay(round, s.Literal(), s.EveryKind()[kind](s.Several(6))))
				text := written(t, s.Model)
				require.Equal(t, enumerated(s.Model, 6), valuesOfX(t, solve(t, text)), "seed %d: %v\n%s", seed, s.Model.Constraints(), text)
			}
		}
	})
}

func TestFormulasAndObjectivesAreWritten(t *testing.T) {
	underEachJudge(t, func(t *testing.T, solve judge) {
		for seed := range uint64(*rounds * 8) {
			s := sixVariables(seed)
			s.Model.Add(s.Constraint(0), s.Constraint(0))
			all := enumerated(s.Model, 6)
			require.Equal(t, all, valuesOfX(t, solve(t, written(t, s.Model))), "seed %d", seed)

			sums := make([]csp.Expr, 1+s.IntN(3))
			for i := range sums {
				n := s.IntN(3)
				sums[i] = csp.WeightedSum(s.Numbers(n, -2, 2), s.Views(n)).AddConstant(s.Int64N(3) - 1)
			}
			rank := func(a, b []int) int {
				x, y := csp.NewSolution(s.Model, a), csp.NewSolution(s.Model, b)
				return slices.CompareFunc(sums, sums, func(e, _ csp.Expr) int { return int(x.Sum(e) - y.Sum(e)) })
			}
			aim, best := s.Model.MinimizeSum, slices.MinFunc[[][]int]
			if seed%2 == 0 {
				aim, best = s.Model.MaximizeSum, slices.MaxFunc[[][]int]
			}
			aim(sums...)
			got := valuesOfX(t, solve(t, written(t, s.Model)))
			require.Len(t, got, min(len(all), 1), "seed %d", seed)
			if len(all) > 0 {
				require.Contains(t, all, got[0], "seed %d", seed)
				require.Zero(t, rank(best(all, rank), got[0]), "seed %d", seed)
			}
		}
	})
}

type odd struct{ vars []csp.Var }

func (o odd) Scope() []csp.Var      { return o.vars }
func (odd) Holds(values []int) bool { return (values[0]+values[1])%2 != 0 }

// These are what random models seldom or never draw.
func TestCornersAreWritten(t *testing.T) {
	type vars = []csp.Var
	stops := csp.Range(0, 3)
	underEachJudge(t, func(t *testing.T, solve judge) {
		for name, corner := range map[string]struct {
			domains []csp.Domain
			build   func(m *csp.Model, x vars) csp.Constraint
		}{
			"powers": {[]csp.Domain{csp.Range(-4, 4), csp.Values(-3, -2, 0, 1, 2, 3, 5, 6, 40, 41), csp.Range(-33, 33)},
				func(_ *csp.Model, x vars) csp.Constraint { return csp.Power(x[0], x[1], x[2]) }},
			"negative quotients": {[]csp.Domain{csp.Range(-5, 5), csp.Range(-3, 3), csp.Range(-5, 5), csp.Range(-2, 2)},
				func(_ *csp.Model, x vars) csp.Constraint {
					return csp.And(csp.Div(x[0], x[1], x[2]), csp.Mod(x[0], x[1], x[3]))
				}},
			"large products": {[]csp.Domain{csp.Values(-100_000, -3, 0, 2, 100_000), csp.Values(-2, 0, 3, 100_000), csp.Values(-6, 0, 6, 200_000, 300_000)},
				func(_ *csp.Model, x vars) csp.Constraint { return csp.Times(x[0], x[1], x[2]) }},
			"long runs": {[]csp.Domain{csp.Union(csp.Range(0, 99), csp.Range(1000, 1099))},
				func(_ *csp.Model, x vars) csp.Constraint {
					return csp.In(x[0], csp.Union(csp.Range(-5000, 70), csp.Range(1010, 9000)))
				}},
			"an alphabet with gaps": {[]csp.Domain{csp.Range(-1, 5), csp.Range(-1, 5)}, func(_ *csp.Model, x vars) csp.Constraint {
				steps := []csp.Transition{{From: -7, Value: 0, To: 9}, {From: 9, Value: 4, To: -7}, {From: -7, Value: 2, To: -7}}
				return csp.Regular(x, csp.Automaton{Start: -7, Accepting: []int{-7, 3}, Transitions: steps})
			}},
			"values out of range": {[]csp.Domain{stops, stops}, func(_ *csp.Model, x vars) csp.Constraint {
				return csp.And(csp.Element([]int{csp.NoValue, 1, csp.MaxValue}, x[0], x[1]), x[0].Ne(csp.NoValue), csp.Table(x, [][]int{{1, 1}, {csp.NoValue, 0}}))
			}},
			"empty lists": {[]csp.Domain{stops}, func(_ *csp.Model, x vars) csp.Constraint {
				return csp.And(csp.Circuit(), csp.Inverse(nil, nil), csp.Regular(nil, csp.Automaton{Accepting: []int{0}}), csp.Count(nil, 1, x[0]),
					csp.Not(csp.Element(nil, x[0], x[0])), csp.Not(csp.BinPacking(x, []int{1}, nil)), csp.Cumulative(nil, nil, nil, x[0]))
			}},
			"an empty domain": {[]csp.Domain{stops, {}}, func(_ *csp.Model, x vars) csp.Constraint { return csp.Times(x[0], x[1], x[0]) }},
			"one's own":       {[]csp.Domain{stops, stops}, func(_ *csp.Model, x vars) csp.Constraint { return odd{x} }},
			"a subcircuit":    {slices.Repeat([]csp.Domain{stops}, 4), func(_ *csp.Model, x vars) csp.Constraint { return csp.Subcircuit(x...) }},
			"a circuit":       {slices.Repeat([]csp.Domain{stops}, 4), func(_ *csp.Model, x vars) csp.Constraint { return csp.Circuit(x...) }},
			"routes": {[]csp.Domain{stops, stops, stops, csp.Range(0, 1), csp.Range(0, 1), csp.Range(0, 1), csp.Range(0, 2), csp.Values(0, 2)},
				func(m *csp.Model, x vars) csp.Constraint {
					zero := m.Const(0)
					return sketch.Built(spec.Routes{}, zero, x[0], x[1], x[2], zero, x[3], x[4], zero, zero, x[6], x[7], x[7], x[5].Plus(1))
				}},
			"loads": {[]csp.Domain{stops, csp.Range(0, 2), csp.Range(0, 1), stops, stops}, func(m *csp.Model, x vars) csp.Constraint {
				return sketch.Built(spec.Along{Demands: []int{0, 2, 1}, Limits: []spec.Limits{{End: 2}, {End: 1}}}, x[0], x[0], x[1], x[0], x[2], m.Const(0), x[0], x[1], x[2], x[0], x[3], x[4])
			}},
		} {
			for _, holds := range []bool{true, false} {
				s := sketchOf(0, corner.domains...)
				c := corner.build(s.Model, s.Vars)
				if !holds {
					c = csp.Not(c)
				}
				s.Model.Add(c)
				require.Equal(t, enumerated(s.Model, len(s.Vars)), valuesOfX(t, solve(t, written(t, s.Model))), "%s, %v", name, holds)
			}
		}
	})
}

// Gecode has no room for these.
func TestLargeValuesReadBack(t *testing.T) {
	far := csp.Values(-csp.MaxValue, -46341, -1, 0, 2, 46340, csp.MaxValue)
	for kind, build := range []func(x, y, z csp.Var) csp.Constraint{csp.Times, csp.Div, csp.Mod, csp.Power,
		func(x, y, z csp.Var) csp.Constraint { return csp.ElementVar([]csp.Var{x, y.Neg()}, z, y) },
		func(x, y, z csp.Var) csp.Constraint {
			return csp.WeightedSum([]int{1 << 20, 1 << 20, 1}, []csp.Var{x, y, z}).Ge(1)
		},
	} {
		for way := range 3 {
			s := sketchOf(0, far, far, far)
			s.Model.Add(inEachWay(way, s.Vars[0].Ge(0), build(s.Vars[0], s.Vars[1], s.Vars[2])))
			t.Run(fmt.Sprint(kind, way), func(t *testing.T) {
				require.Equal(t, enumerated(s.Model, 3), valuesOfX(t, readBack(t, written(t, s.Model))))
			})
		}
	}
}

func TestAuxiliaryVariablesAddNoSolutionsToTheFile(t *testing.T) {
	m := csp.NewModel()
	m.OptionalTask("task", csp.Range(2, 6), csp.Range(2, 2))
	m.MarkAuxiliary(m.IntVar("spare", csp.Range(0, 9)))
	s, err := search.New(m, search.Options{})
	require.NoError(t, err)
	require.Len(t, slices.Collect(s.Solutions(t.Context())), 4)
	underEachJudge(t, func(t *testing.T, solve judge) { require.Len(t, solve(t, written(t, m)), 4) })
}

func TestNamesStayText(t *testing.T) {
	m := csp.NewModel()
	for _, name := range []string{"plain", "plain", "plain_1", "solve", "v_1", "9 lives", "", "größe", "_", "a\nconstraint bool_eq(true,false);", "b\r\xff%\"", "q[1]", "q[3]"} {
		x := m.IntVar(name, csp.Range(0, 1))
		m.Add(csp.Named(name, csp.Not(x.Eq(0))))
	}
	for _, name := range []string{"grid[1,0]", "grid[1,1]", "grid[2,0]", "grid[2,1]"} {
		m.IntVar(name, csp.Values(7))
	}
	text := written(t, m)
	require.Contains(t, text, "var 0..1: gr_e :: output_var; % größe\n")
	require.Contains(t, text, "\n% 9 lives\n")
	underEachJudge(t, func(t *testing.T, solve judge) {
		printed := solve(t, text)
		require.Len(t, printed, 1)
		require.Equal(t, 13, strings.Count(printed[0], " = 1;\n"))
		require.Contains(t, printed[0], "plain = 1;\n")
		require.Contains(t, printed[0], "grid = array2d(1..2, 0..1, [7, 7, 7, 7]);\n")
	})
}

func TestWhatCannotBeWrittenIsNamed(t *testing.T) {
	m := csp.NewModel()
	x := m.IntVars("x", 4, csp.Range(0, csp.MaxValue))
	m.MinimizeSum(csp.Sum(x[0]), csp.Sum(x[1]), csp.Sum(x[2]))
	var text bytes.Buffer
	require.ErrorContains(t, flatzinc.Write(&text, m), "one objective")
	m.Add(csp.Named("the tariff", csp.Func(func([]int) bool { return true }, x...)))
	require.ErrorContains(t, flatzinc.Write(&text, m), "constraint the tariff: a Go function")
	require.Error(t, flatzinc.Write(&text, nil))
	require.Empty(t, text.String())
}

func TestAFormulaThatDoublesIsWrittenOnce(t *testing.T) {
	m := csp.NewModel()
	x := m.BoolVars("x", 2)
	var either, both csp.Constraint = x[0].True(), x[1].True()
	for range 400 {
		either, both = csp.Or(either, csp.And(either, x[1].True())), csp.And(both, csp.Named("again", both))
	}
	m.Add(either, both)
	require.Equal(t, [][]int{{1, 1}}, valuesOfX(t, readBack(t, written(t, m))))
}

func TestAFleetKeepsItsOptimum(t *testing.T) {
	distances := [][]int{{0, 4, 6, 5, 3}, {4, 0, 2, 7, 6}, {6, 2, 0, 3, 8}, {5, 7, 3, 0, 2}, {3, 6, 8, 2, 0}}
	m := csp.NewModel()
	r := m.Routes("trip", len(distances))
	r.Load("load", []int{0, 2, 2, 2, 2}, 4)
	r.Time("time", distances, slices.Repeat([]csp.Domain{csp.Range(0, 15)}, len(distances)))
	m.MinimizeSum(r.Cost(distances))
	underEachJudge(t, func(t *testing.T, solve judge) {
		require.Contains(t, solve(t, written(t, m))[0], "objective = 22;\n") // 0-1-2-0 and 0-3-4-0, the best of three pairings
	})
}

func TestRandomFleetsKeepTheirOptima(t *testing.T) {
	underEachJudge(t, func(t *testing.T, solve judge) {
		for seed := range uint64(12) {
			fleet := sketch.DrawFleet(rand.New(rand.NewPCG(seed, 9)), 3)
			m, _ := fleet.Model()
			solutions := solve(t, written(t, m))
			if best := fleet.Cheapest(); best == math.MaxInt64 {
				require.Empty(t, solutions, seed)
			} else {
				require.Contains(t, solutions[len(solutions)-1], fmt.Sprintf("objective = %d;\n", best), seed)
			}
		}
	})
}

func TestWritingEndsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	m, tried := csp.NewModel(), 0
	m.Add(csp.Func(func([]int) bool {
		cancel()
		tried++
		time.Sleep(time.Millisecond) // the context's end reaches the writer from another goroutine
		return true
	}, m.IntVars("x", 4, csp.Range(0, 9))...))
	var file strings.Builder
	require.ErrorIs(t, flatzinc.WriteContext(ctx, &file, m), context.Canceled)
	require.Less(t, tried, 10_000)
	require.Empty(t, file.String())
}
