package search

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/csp"
)

// globalModels are seeded problems that each lean on one global constraint.
var globalModels = []struct {
	name  string
	build func(s *sketch)
}{
	{"job shop 10x10", func(s *sketch) {
		const n = 10
		end := s.m.IntVar("end", csp.Range(0, 5000))
		var starts, lengths [n][]csp.Var
		for range n {
			steps := append(s.m.IntVars("start", n, csp.Range(0, 5000)), end)
			for i, machine := range s.Perm(n) {
				length := 1 + s.IntN(99)
				s.m.Add(csp.LessEqual(steps[i].Plus(length), steps[i+1]))
				starts[machine], lengths[machine] = append(starts[machine], steps[i]), append(lengths[machine], s.m.Const(length))
			}
		}
		for machine := range n {
			s.m.Add(csp.NoOverlap(starts[machine], lengths[machine]))
		}
		s.m.Minimize(end)
	}},
	{"project of 30", func(s *sketch) {
		const n = 30
		starts, end := s.m.IntVars("start", n, csp.Range(0, 300)), s.m.IntVar("end", csp.Range(0, 300))
		lengths := s.numbers(n, 1, 10)
		for i, start := range starts {
			s.m.Add(csp.LessEqual(start.Plus(lengths[i]), end))
			for range min(2, n-1-i) {
				s.m.Add(csp.LessEqual(start.Plus(lengths[i]), starts[i+1+s.IntN(n-1-i)]))
			}
		}
		for range 4 {
			s.m.Add(csp.Cumulative(starts, s.constants(lengths), s.constants(s.numbers(n, 0, 10)), s.m.Const(18)))
		}
		s.m.Minimize(end)
	}},
	{"tour of 16", func(s *sketch) {
		const n = 16
		next, legs := s.m.IntVars("next", n, csp.Range(0, n-1)), s.m.IntVars("leg", n, csp.Range(0, 1000))
		for i := range next {
			s.m.Add(csp.Element(s.numbers(n, 1, 1000), next[i], legs[i]))
		}
		s.m.Add(csp.Circuit(next...))
		s.m.Minimize(s.m.Define("length", csp.Sum(legs...)))
	}},
	{"random tables", func(s *sketch) {
		s.vars = s.m.IntVars("x", 20, csp.Range(0, 7))
		for range 40 {
			s.Shuffle(len(s.vars), func(i, j int) { s.vars[i], s.vars[j] = s.vars[j], s.vars[i] })
			s.m.Add(csp.Table(s.vars[:4], slices.Collect(slices.Chunk(s.numbers(4*1500, 0, 7), 4))))
		}
	}},
	{"ruler of 9", func(s *sketch) {
		const n = 9
		marks := s.m.IntVars("mark", n, csp.Range(0, n*n))
		var gaps []csp.Var
		for j := 1; j < n; j++ {
			s.m.Add(csp.Less(marks[j-1], marks[j]))
			for i := range j {
				gaps = append(gaps, s.m.Define("gap", csp.Sum(marks[j], marks[i].Neg())))
				s.m.Add(gaps[len(gaps)-1].Ge(1))
			}
		}
		s.m.Add(marks[0].Eq(0), csp.AllDifferentBounds(gaps...))
		s.m.Minimize(marks[n-1])
	}},
}

func (s *sketch) constants(values []int) []csp.Var {
	vars := make([]csp.Var, len(values))
	for i, v := range values {
		vars[i] = s.m.Const(v)
	}
	return vars
}

func BenchmarkGlobals(b *testing.B) {
	for _, model := range globalModels {
		b.Run(model.name, func(b *testing.B) {
			s := &sketch{Rand: rand.New(rand.NewPCG(1, 4)), m: csp.NewModel()}
			model.build(s)
			solver, err := New(s.m, Options{})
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
	s := &sketch{Rand: rand.New(rand.NewPCG(1, 5)), m: csp.NewModel()}
	s.vars = s.m.IntVars("x", n, csp.Range(0, 9))
	kinds := s.everyKind()
	for i := range n {
		s.m.Add(kinds[i%(len(kinds)-1)](s.vars[min(i, n-6):][:6]))
	}
	b.ReportAllocs()
	for b.Loop() {
		_, err := New(s.m, Options{})
		require.NoError(b, err)
	}
}
