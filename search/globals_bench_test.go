package search

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/model/sketch"
)

// globalModels are seeded problems that each lean on one global constraint.
var globalModels = []struct {
	name  string
	build func(s *sketch.Sketch)
}{
	{"job shop 10x10", func(s *sketch.Sketch) {
		const n = 10
		end := s.Model.IntVar("end", csp.Range(0, 5000))
		var starts, lengths [n][]csp.Var
		for range n {
			steps := append(s.Model.IntVars("start", n, csp.Range(0, 5000)), end)
			for i, machine := range s.Perm(n) {
				length := 1 + s.IntN(99)
				s.Model.Add(csp.LessEqual(steps[i].Plus(length), steps[i+1]))
				starts[machine], lengths[machine] = append(starts[machine], steps[i]), append(lengths[machine], s.Model.Const(length))
			}
		}
		for machine := range n {
			s.Model.Add(csp.NoOverlap(starts[machine], lengths[machine]))
		}
		s.Model.Minimize(end)
	}},
	{"project of 30", func(s *sketch.Sketch) {
		const n = 30
		starts, end := s.Model.IntVars("start", n, csp.Range(0, 300)), s.Model.IntVar("end", csp.Range(0, 300))
		lengths := s.Numbers(n, 1, 10)
		for i, start := range starts {
			s.Model.Add(csp.LessEqual(start.Plus(lengths[i]), end))
			for range min(2, n-1-i) {
				s.Model.Add(csp.LessEqual(start.Plus(lengths[i]), starts[i+1+s.IntN(n-1-i)]))
			}
		}
		for range 4 {
			s.Model.Add(csp.Cumulative(starts, constants(s, lengths), constants(s, s.Numbers(n, 0, 10)), s.Model.Const(18)))
		}
		s.Model.Minimize(end)
	}},
	{"tour of 16", func(s *sketch.Sketch) {
		const n = 16
		next, legs := s.Model.IntVars("next", n, csp.Range(0, n-1)), s.Model.IntVars("leg", n, csp.Range(0, 1000))
		for i := range next {
			s.Model.Add(csp.Element(s.Numbers(n, 1, 1000), next[i], legs[i]))
		}
		s.Model.Add(csp.Circuit(next...))
		s.Model.Minimize(s.Model.Define("length", csp.Sum(legs...)))
	}},
	{"random tables", func(s *sketch.Sketch) {
		s.Vars = s.Model.IntVars("x", 20, csp.Range(0, 7))
		for range 40 {
			s.Shuffle(len(s.Vars), func(i, j int) { s.Vars[i], s.Vars[j] = s.Vars[j], s.Vars[i] })
			s.Model.Add(csp.Table(s.Vars[:4], slices.Collect(slices.Chunk(s.Numbers(4*1500, 0, 7), 4))))
		}
	}},
	{"ruler of 9", func(s *sketch.Sketch) {
		const n = 9
		marks := s.Model.IntVars("mark", n, csp.Range(0, n*n))
		var gaps []csp.Var
		for j := 1; j < n; j++ {
			s.Model.Add(csp.Less(marks[j-1], marks[j]))
			for i := range j {
				gaps = append(gaps, s.Model.Define("gap", csp.Sum(marks[j], marks[i].Neg())))
				s.Model.Add(gaps[len(gaps)-1].Ge(1))
			}
		}
		s.Model.Add(marks[0].Eq(0), csp.AllDifferentBounds(gaps...))
		s.Model.Minimize(marks[n-1])
	}},
}

func constants(s *sketch.Sketch, values []int) []csp.Var {
	vars := make([]csp.Var, len(values))
	for i, v := range values {
		vars[i] = s.Model.Const(v)
	}
	return vars
}

func BenchmarkGlobals(b *testing.B) {
	for _, model := range globalModels {
		b.Run(model.name, func(b *testing.B) {
			s := &sketch.Sketch{Rand: rand.New(rand.NewPCG(1, 4)), Model: csp.NewModel()}
			model.build(s)
			solver, err := New(s.Model, Options{})
			require.NoError(b, err)
			b.ReportAllocs()
			for b.Loop() {
				_, err := solver.Solve(b.Context())
				require.NoError(b, err)
			}
			b.ReportMetric(float64(solver.Stats().Failures), "failures")
		})
	}
}

// BenchmarkCompileMixed compiles 100,000 variables under 100,000 global constraints of every kind.
func BenchmarkCompileMixed(b *testing.B) {
	const n = 100_000
	s := &sketch.Sketch{Rand: rand.New(rand.NewPCG(1, 5)), Model: csp.NewModel()}
	s.Vars = s.Model.IntVars("x", n, csp.Range(0, 9))
	kinds := s.EveryKind()
	for i := range n {
		s.Model.Add(kinds[i%(len(kinds)-1)](s.Vars[min(i, n-6):][:6]))
	}
	b.ReportAllocs()
	for b.Loop() {
		_, err := New(s.Model, Options{})
		require.NoError(b, err)
	}
}
