package packed

import (
	"fmt"
	"math/bits"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/kernel/walk"
	"github.com/whittle/whittle/internal/kernel/walk/walktest"
	"github.com/whittle/whittle/internal/model/sketch"
)

// solve returns the sorted solutions, or a nil search if the model does not fit.
func solve(t *testing.T, m *csp.Model, options walk.Options, assume ...csp.Literal) (p *Search, solutions [][]int) {
	r := walktest.NewRun(t, m, options, assume...)
	if !Fits(*r.Problem, r.Options) {
		return nil, nil
	}
	p = New(r)
	if p == nil {
		return nil, nil
	}
	return p, walkSorted(t, p)
}

func walkSorted(t *testing.T, p *Search) (solutions [][]int) {
	for solution := range walktest.Walk(t, p.Run, p) {
		solutions = append(solutions, solution.Values(p.Problem.Vars))
	}
	slices.SortFunc(solutions, slices.Compare)
	return solutions
}

// alike draws variables of one width, some of which differ.
func alike(seed uint64) *sketch.Sketch {
	s := &sketch.Sketch{Rand: sketch.New(seed).Rand, Model: csp.NewModel()}
	shape := [][2]int{{6, 3}, {6, 4}, {5, 5}, {4, 8}, {3, 17}}[s.IntN(5)]
	low := s.IntN(3) - 1
	s.Vars = s.Model.IntVars("x", shape[0], csp.Range(low, low+shape[1]-1))
	for range s.IntN(3) {
		s.Model.Add(csp.AllDifferent(s.Several(2 + s.IntN(min(shape[0], shape[1])-1))...))
	}
	return s
}

func drawSum(s *sketch.Sketch) csp.Constraint {
	return drawSumOf(s, [][]int{{1}, {-2}, {1, -1}, {1, 1, -1, 3, -10, 0}}[s.IntN(4)])
}

// drawSumOf draws a sum with some of the coefficients, whose constant is near one that it can make.
func drawSumOf(s *sketch.Sketch, choices []int) csp.Constraint {
	vars := s.Several(3 + s.IntN(len(s.Vars)-2))
	coefs, total := make([]int, len(vars)), s.Int64N(3)-1
	for i, x := range vars {
		coefs[i] = choices[s.IntN(len(choices))]
		total += int64(coefs[i]) * int64(x.Domain().Min()+s.IntN(int(x.Domain().Size())))
	}
	e := csp.WeightedSum(coefs, vars)
	return []func(int64) csp.Constraint{e.Eq, e.Eq, e.Eq, e.Eq, e.Le, e.Ge, e.Ne}[s.IntN(7)](total)
}

func TestFiltersMatchEnumeration(t *testing.T) {
	const seeds = 800
	filtered := 0
	for seed := range uint64(seeds) {
		s := alike(seed)
		if seed%3 == 0 {
			s = sketch.New(seed)
		}
		for range 1 + s.IntN(3) {
			switch kinds := s.EveryKind(); s.IntN(4) {
			case 0:
				s.Model.Add(kinds[s.IntN(len(kinds))](s.Views(6)))
			case 1:
				s.Model.Add(csp.Less(s.View(), s.View()), s.Constraint(1))
			default:
				s.Model.Add(drawSum(s))
			}
		}
		options := walk.Options{VarOrder: walk.VarOrder(s.IntN(2))}
		assume := []csp.Literal{s.Literal()}[:s.IntN(2)]
		if p, found := solve(t, s.Model, options, assume...); p != nil && p.Filtering() {
			filtered++
			require.Equal(t, sketch.Enumerate(s.Model, assume...), found, "seed %d: %v given %v", seed, s.Model.Constraints(), assume)
		}
	}
	require.Greater(t, filtered, seeds/2)
}

// extreme draws a model at the limits of a word, of values or of coefficients.
func extreme(seed uint64) *sketch.Sketch {
	s := &sketch.Sketch{Rand: sketch.New(seed).Rand, Model: csp.NewModel()}
	shapes := [][]int{{63, 63, 3}, {32, 32, 5}, {33, 32, 1, 3}, {31, 31, 2, 2}, {6, 6, 6, 6, 6}, {4, 4, 4, 4, 4, 4}}
	low := []int{0, -40, 1 << 24}[s.IntN(3)]
	for _, width := range shapes[s.IntN(len(shapes))] {
		s.Vars = append(s.Vars, s.Model.IntVar(fmt.Sprint("x", len(s.Vars)), csp.Range(low, low+width-1)))
	}
	for range s.IntN(3) {
		allDifferent := []func(...csp.Var) csp.Constraint{csp.AllDifferent, csp.AllDifferentDomain}[s.IntN(2)]
		s.Model.Add(allDifferent(s.Several(2 + s.IntN(2))...))
	}
	for range 1 + s.IntN(2) {
		s.Model.Add(drawSumOf(s, [][]int{{1}, {1, -1}, {1, -1, 64}, {1, -1, 1 << 30, -1 << 30}}[s.IntN(4)]))
	}
	return s
}

// One search serves many queries, some of which are abandoned at their first solution.
func TestFiltersKeepNothingBetweenQueries(t *testing.T) {
	const seeds = 120
	answered := 0
	for seed := range uint64(seeds) {
		s := extreme(seed)
		if seed%2 == 0 {
			s = alike(seed)
			s.Model.Add(s.Test(3), s.Test(4), drawSum(s))
		}
		p, all := solve(t, s.Model, walk.Options{})
		if p == nil {
			continue
		}
		require.Equal(t, sketch.Enumerate(s.Model), all, "seed %d", seed)
		for range 4 {
			x := s.View()
			given := []func(int) csp.Literal{x.Eq, x.Ne, x.Le, x.Ge}[s.IntN(4)](x.Domain().Min() + s.IntN(int(x.Domain().Size())))
			p.Begin(walk.Query{Assume: []csp.Literal{given}, Yield: p.Yield}, p.Stop)
			want := slices.DeleteFunc(slices.Clone(all), func(values []int) bool { return !csp.NewSolution(s.Model, values).Satisfies(given) })
			require.True(t, slices.EqualFunc(want, walkSorted(t, p), slices.Equal), "seed %d given %v", seed, given)
			answered += min(len(want), 1)
			p.Start()
			p.Next()
		}
	}
	require.Greater(t, answered, seeds)
}

// A cage has too many tuples to try, so its combinations narrow it and what differs from it.
func TestCagesMatchEnumeration(t *testing.T) {
	const seeds = 150
	combined := 0
	for seed := range uint64(seeds) {
		s := &sketch.Sketch{Rand: sketch.New(seed).Rand, Model: csp.NewModel()}
		x := s.Model.IntVars("x", 5, csp.Range(1, 6+s.IntN(2)))
		cage := x[:3+s.IntN(3)]
		weight, total := []int{1, -1, 2, -3}[s.IntN(4)], 3*len(cage)+s.IntN(len(cage)+2)
		s.Model.Add(csp.AllDifferent(cage...), csp.AllDifferent(x[s.IntN(2):]...))
		s.Model.Add(csp.WeightedSum(slices.Repeat([]int{weight}, len(cage)), cage).Eq(int64(weight * total)))
		for range s.IntN(12) {
			s.Model.Add(x[s.IntN(len(x))].Ne(1 + s.IntN(6)))
		}
		p, found := solve(t, s.Model, walk.Options{})
		require.Equal(t, sketch.Enumerate(s.Model), found, "seed %d", seed)
		if slices.ContainsFunc(p.sieve.filters, func(f filter) bool { return f.isSum() && f.narrower.(*sum).combinations != nil }) {
			combined++
		}
	}
	require.Greater(t, combined, seeds/2)
}

func TestATableMayBeTooWideForAMemo(t *testing.T) {
	m := csp.NewModel()
	x := m.IntVars("x", 3, csp.Range(0, 44))
	m.Add(csp.Table(x, slices.Collect(slices.Chunk(sketch.New(1).Numbers(3*500, 0, 44), 3))))
	m.Add(csp.Less(x[0], x[1]))
	_, found := solve(t, m, walk.Options{})
	require.Equal(t, sketch.Enumerate(m), found)
}

// A test that was cut short must not pass for one that failed.
func TestAStopWhileTabulatingLeavesNoSearch(t *testing.T) {
	for _, arity := range []int{2, 3} {
		var r *walk.Run
		m := csp.NewModel()
		m.Add(csp.Func(func([]int) bool { r.Stop.Store(true); return true }, m.IntVars("x", arity, csp.Range(1, 4))...))
		r = walktest.NewRun(t, m, walk.Options{})
		require.True(t, Fits(*r.Problem, r.Options))
		require.Nil(t, New(r))
	}
}

// Every narrower must keep the places that a solution uses and need only what all of them use,
// whatever the domains, and all but a sum's must keep no others.
func TestNarrowersKeepWhatIsSupported(t *testing.T) {
	for seed := range uint64(400) {
		s := alike(seed)
		vars := s.Vars[:3+s.IntN(len(s.Vars)-2)]
		exact := seed%4 != 0 && len(s.Model.Constraints()) == 0
		switch seed % 4 {
		case 0:
			s.Model.Add(drawSum(s))
		case 1:
			s.Model.Add(csp.AllDifferentDomain(vars...))
		case 2:
			s.Model.Add(csp.Table(vars, slices.Collect(slices.Chunk(s.Numbers(60*len(vars), 0, 3), len(vars)))))
		case 3:
			s.Model.Add(csp.Less(vars[0], vars[1].Plus(s.IntN(2)-1)))
		}
		p, _ := solve(t, s.Model, walk.Options{})
		if p == nil {
			continue
		}
		p.startFiltering()
		solutions, low := sketch.Enumerate(s.Model), s.Vars[0].Domain().Min()
		for _, f := range p.sieve.filters {
			for range 10 {
				given := make([]uint64, len(s.Vars))
				for x := range given {
					field := p.sieve.fields[x]
					given[x] = s.Uint64()&field.mask&-uint64(min(s.IntN(4), 1)) | 1<<s.IntN(int(field.width))
				}
				var domains []uint64
				for _, field := range f.fields {
					domains = append(domains, given[field.variable])
				}
				supported, always := supports(solutions, low, f, domains)
				needed, _ := f.narrow(domains)
				if supported[0] == 0 {
					require.True(t, !exact || domains[0] == 0, "seed %d", seed)
					continue
				}
				require.Zero(t, needed&^always, "seed %d", seed)
				for i, domain := range domains {
					require.Zero(t, supported[i]&^domain, "seed %d", seed)
					require.True(t, !exact || bits.OnesCount64(domain) == bits.OnesCount64(supported[i]), "seed %d", seed)
				}
			}
		}
	}
}

// supports returns the places that the solutions within a filter's domains use: by variable, and every time.
func supports(solutions [][]int, low int, f filter, domains []uint64) (supported []uint64, always uint64) {
	supported, always = make([]uint64, len(domains)), ^uint64(0)
	for _, solution := range solutions {
		place := func(i int) uint64 { return 1 << (solution[f.fields[i].variable] - low) }
		within, used := true, uint64(0)
		for i, domain := range domains {
			within, used = within && domain&place(i) != 0, used|place(i)
		}
		if within {
			always &= used
			for i := range domains {
				supported[i] |= place(i)
			}
		}
	}
	return supported, always
}

func TestAStrongAllDifferentSeesAHallSetAtTheRoot(t *testing.T) {
	for _, allDifferent := range []func(...csp.Var) csp.Constraint{csp.AllDifferentDomain, csp.AllDifferentBounds} {
		m := csp.NewModel()
		m.Add(allDifferent(append(m.IntVars("x", 19, csp.Range(1, 18)), m.IntVar("y", csp.Range(1, 30)))...))
		p, solutions := solve(t, m, walk.Options{})
		require.Empty(t, solutions)
		require.Zero(t, p.Stats.Nodes)
	}
}

func TestALongSumKnowsWhichTermsDiffer(t *testing.T) {
	m := csp.NewModel()
	x := m.IntVars("x", 12, csp.Range(1, 9))
	m.Add(csp.AllDifferent(x[:6]...), csp.AllDifferent(x[6:]...), csp.Sum(x...).Le(2*21-1))
	p, solutions := solve(t, m, walk.Options{})
	require.Empty(t, solutions)
	require.Zero(t, p.Stats.Nodes)
}

func TestASumMayHaveMoreTermsThanAWordHasBits(t *testing.T) {
	m := csp.NewModel()
	m.Add(csp.Sum(m.IntVars("x", 70, csp.Range(1, 3))...).Eq(72))
	_, solutions := solve(t, m, walk.Options{})
	require.Len(t, solutions, 70+70*69/2)
}

// Langford's pairings take enough failures for the filters of tight pairs to start, and to restart.
func TestTightPairsAreFilteredOnceASearchIsLong(t *testing.T) {
	for n, pairings := range map[int]int{4: 2, 8: 300, 10: 0} { // twice OEIS A014552
		m := csp.NewModel()
		x := m.IntVars("x", 2*n, csp.Range(1, 2*n))
		m.Add(csp.AllDifferent(x...))
		for i := range n {
			m.Add(csp.Equal(x[2*i].Plus(i+2), x[2*i+1]))
		}
		p, solutions := solve(t, m, walk.Options{})
		require.Len(t, solutions, pairings)
		require.Equal(t, n == 10, p.Filtering())
	}
}

func TestACliqueOfLinksIsOneFilter(t *testing.T) {
	m := csp.NewModel()
	x := m.IntVars("x", 4, csp.Range(1, 9))
	m.Add(csp.AllDifferent(x[:3]...), csp.AllDifferent(x...), csp.Sum(x...).Le(30), x[0].Eq(1))
	near := func(v []int) bool { return max(v[0]-v[1], v[1]-v[0]) < 3 }
	m.Add(csp.Func(near, x[0], x[1]), csp.Func(near, x[0], x[2]), csp.Func(near, x[1], x[2]))
	p, solutions := solve(t, m, walk.Options{})
	require.Equal(t, sketch.Enumerate(m), solutions)
	require.Len(t, p.sieve.filters, 2)
	require.Zero(t, p.Stats.Failures)
}

// Three runs of six cells each must all hold 4, 5 and 6. Two rows cannot give them three of each.
func TestACliqueOfLinksCounts(t *testing.T) {
	m := csp.NewModel()
	cells := m.IntVars("x", 18, csp.Range(1, 9))
	m.Add(csp.AllDifferent(cells[:9]...), csp.AllDifferent(cells[9:]...))
	inRun := func(v []int) bool { return v[0] != v[1] && max(v[0]-v[1], v[1]-v[0]) < 6 }
	for first := 0; first < 9; first += 3 {
		run := slices.Concat(cells[first:first+3], cells[9+first:12+first])
		for j := range run {
			for i := range j {
				m.Add(csp.Func(inRun, run[i], run[j]))
			}
		}
	}
	p, solutions := solve(t, m, walk.Options{})
	require.Empty(t, solutions)
	require.Len(t, p.sieve.filters, 3)
	require.Less(t, p.Stats.Failures, int64(20_000))
}
