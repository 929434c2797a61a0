package portfolio

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/cdcl"
	"github.com/whittle/whittle/internal/kernel/store"
	"github.com/whittle/whittle/internal/kernel/walk"
	"github.com/whittle/whittle/internal/kernel/walk/walktest"
	"github.com/whittle/whittle/internal/model/sketch"
)

// drawCostly draws a model with an objective. Some have coefficients near 2⁴⁰ that
// differ only in their last digits, which floating point cannot tell apart.
func drawCostly(seed uint64) (*csp.Model, csp.Expr) {
	s := &sketch.Sketch{Rand: rand.New(rand.NewPCG(seed, 7)), Model: csp.NewModel()}
	m := s.Model
	s.Vars = slices.Concat(m.IntVars("x", 3+s.IntN(2), csp.Range(0, 3)), m.BoolVars("b", 3), m.IntVars("y", 1, csp.Range(-2, 2)))
	base := []int64{0, 0, 1000, 1 << 40}[s.IntN(4)]
	sum := func(n int) (e csp.Expr, middle int64) {
		for _, x := range s.Several(n) {
			coef := (base + s.Int64N(9)) * []int64{1, 1, 1, -1}[s.IntN(4)]
			e, middle = e.Plus(coef, x), middle+coef*int64(x.Domain().Min()+s.IntN(2))
		}
		return e, middle
	}
	kinds := s.EveryKind()
	for range 2 + s.IntN(4) {
		e, k := sum(2 + s.IntN(5))
		m.Add([]csp.Constraint{
			e.Le(k + s.Int64N(5)), e.Ge(k), e.Ge(k - s.Int64N(3)), e.Eq(k), csp.Implies(s.Literal(), e.Le(k)),
			s.Constraint(1), csp.Circuit(s.Vars[:3]...), kinds[s.IntN(len(kinds))](s.Several(6)),
		}[s.IntN(8)])
	}
	cost, _ := sum(6)
	cost = cost.Add(s.Int64N(5), s.Literal()).AddConstant(s.Int64N(100))
	return m, cost
}

func TestEachStrategyAloneAgreesWithBruteForce(t *testing.T) {
	found, proofs := make([]int, len(strategies)), make([]int, len(strategies))
	for seed := range uint64(400) {
		m, cost := drawCostly(seed)
		best := int64(math.MaxInt64)
		for _, values := range sketch.Enumerate(m) {
			best = min(best, csp.NewSolution(m, values).Sum(cost))
		}
		if coefs, _, _ := cost.Terms(); seed%2 == 0 && max(coefs[0], -coefs[0]) < 1<<20 {
			m.Minimize(m.Define("cost", cost))
		} else {
			m.MinimizeSum(cost)
		}
		for k := range strategies {
			reached, proved := runAlone(t, m, k, best, seed, 300)
			if proved {
				require.Equal(t, best, reached, "seed %d, %s", seed, strategies[k].name)
				proofs[k]++
			}
			if reached == best && best != math.MaxInt64 {
				found[k]++
			}
		}
	}
	for _, name := range []string{"neighbourhoods", "relaxation", "cores", "violations"} { // the rest have nothing to move here
		k := entryNamed(name)
		t.Log(strategies[k].name, found[k], proofs[k])
		require.Greater(t, found[k], found[0]*8/10, strategies[k].name)
	}
	require.Greater(t, found[0], 150)
	require.Equal(t, 400, proofs[0])
}

// A small model is over within the first turn, so here the turns are tiny, and each trades facts and clauses.
func TestStrategiesThatShareAgreeWithBruteForceUnderAnAssumption(t *testing.T) {
	provers := map[string]int{}
	for seed := range uint64(200) {
		m, cost := drawCostly(seed)
		x, best := m.Vars()[seed%7], int64(math.MaxInt64)
		for _, values := range sketch.Enumerate(m) {
			if solution := csp.NewSolution(m, values); solution.Value(x) != 1 {
				best = min(best, solution.Sum(cost))
			}
		}
		m.MinimizeSum(cost)
		p := startTurns(t, m, seed, x.Ne(1))
		for turn, now := int(seed), p.pool.look(); now.proved < now.cost; turn++ {
			p.current, p.left = turn%len(strategies), 10+int64(turn)/500 // they grow, since each restarts
			if s, proves := p.started[p.current].(interface{ exchangeSoon() }); proves {
				s.exchangeSoon()
			}
			p.work(now)
			now = checkPool(t, p, best, strategies[turn%len(strategies)].name)
		}
		provers[p.pool.look().prover]++
	}
	require.Greater(t, min(provers["search"], provers["relaxation"], provers["cores"]), 10, provers)
}

func (p *prover) exchangeSoon() { p.exchanged = 0 }

// startTurns returns a portfolio whose strategies the caller runs.
func startTurns(t *testing.T, m *csp.Model, seed uint64, assume ...csp.Literal) *turns {
	r := walktest.NewRun(t, m, walk.Options{Seed: seed})
	r.Begin(walk.Query{Optimise: true, Assume: assume}, r.Stop)
	w, err := newGeneral(r)
	require.NoError(t, err)
	w.Start()
	r.PauseAt = math.MaxInt64
	return w.(*turns)
}

// checkPool tests the incumbent, and that the bound has not passed the optimum.
func checkPool(t *testing.T, p *turns, best int64, after string) standing {
	require.NoError(t, p.Err)
	require.Zero(t, p.refused, "seed %d, %s", p.Options.Seed, after)
	now := p.pool.look()
	require.LessOrEqual(t, min(now.proved, now.cost), best, "seed %d, %s", p.Options.Seed, after)
	require.GreaterOrEqual(t, now.cost, best, "seed %d, %s", p.Options.Seed, after)
	if now.incumbent != nil {
		p.reported = now.incumbent
		require.NoError(t, p.Problem.Model.Check(p.SolutionOf(p)), "seed %d, %s", p.Options.Seed, after)
		require.Equal(t, now.cost, p.Cost.Of(p.ValuesOf(p)))
	}
	return now
}

// runAlone gives one strategy some turns, and checks the pool after each.
func runAlone(t *testing.T, m *csp.Model, kind int, best int64, seed uint64, budget int64) (reached int64, proved bool) {
	p := startTurns(t, m, seed)
	s, err := strategies[kind].start(p)
	require.NoError(t, err)
	for range 30 {
		if s == nil {
			break
		}
		useful := s.run(budget)
		if now := checkPool(t, p, best, strategies[kind].name); now.proved >= now.cost {
			return now.cost, true
		}
		if !useful {
			break
		}
	}
	return p.pool.look().cost, false
}

func TestDominanceReachesTheProvers(t *testing.T) {
	m := csp.NewModel()
	x, useless := m.BoolVars("x", 3), m.IntVar("useless", csp.Range(0, 9))
	m.Add(csp.WeightedSum([]int{5, 3, 4}, x).Plus(1, useless).Le(9))
	m.MaximizeSum(csp.WeightedSum([]int{6, 7, 9}, x))
	p := startTurns(t, m, 0)
	s, err := strategies[entryNamed("cores")].start(p)
	require.NoError(t, err)
	c := s.(*cores)
	c.catchUp()
	d := c.Engine().Domains
	require.True(t, d.Holds(useless.Eq(0)))
	d.Decide(d.LitOf(x[1].False()))
	require.True(t, c.Engine().Propagate() && d.Holds(x[0].False()))
}

func TestAFullPoolKeepsItsRulesAndItsLatestClauses(t *testing.T) {
	m := csp.NewModel()
	x := m.BoolVars("x", 5)
	m.MinimizeSum(csp.Sum(x...))
	p := startTurns(t, m, 0)
	d, other := p.main.Engine().Domains, new(cdcl.Search)
	share := func(x csp.Var, from *cdcl.Search) { p.pool.share([]store.Lit{d.LitOf(x.True())}, 1, from) }
	share(x[0], other)
	next := p.pool.exchange(p.main, 0)
	share(x[1], nil)
	share(x[2], other)
	for range maxSharedClauses {
		share(x[3], other)
	}
	share(x[4], other)
	require.Less(t, len(p.pool.clauses), maxSharedClauses)
	p.pool.exchange(p.main, next)
	for i, imported := range []bool{true, true, false, true, true} {
		require.Equal(t, imported, d.Holds(x[i].True()), i)
	}
}

// Two workers take tiny turns by hand. Nothing that they share may lose the optimum, until one has it.
func TestWorkersShareOnlyClausesThatKeepABestSolution(t *testing.T) {
	wide := 0
	for seed := range uint64(40) {
		s := &sketch.Sketch{Rand: rand.New(rand.NewPCG(seed, 8)), Model: csp.NewModel()}
		m, best := s.Model, int64(math.MaxInt64)
		x := m.BoolVars("x", 12)
		for range 2 {
			m.Add(csp.WeightedSum(s.Numbers(len(x), -5, 5), x).Eq(s.Int64N(3)))
		}
		cost, assumed := csp.WeightedSum(s.Numbers(len(x), -9, 9), x), x[0].True()
		m.MinimizeSum(cost)
		for _, values := range sketch.Enumerate(m) {
			if solution := csp.NewSolution(m, values); solution.Satisfies(assumed) {
				best = min(best, solution.Sum(cost))
			}
		}
		shared, workers := newPool(), [...]*turns{startTurns(t, m, seed, assumed), startTurns(t, m, seed+1, assumed)}
		for place, w := range workers {
			w.join(membership{shared, place})
			w.Start()
			require.Equal(t, place == 1, w.main.ByActivity)
		}
		for turn, now := 0, shared.look(); now.proved < now.cost; turn++ {
			w := workers[turn%2]
			w.current, w.left = 0, 50+int64(turn)
			if s, proves := w.started[0].(*prover); proves {
				s.exchangeSoon()
			}
			w.work(now)
			now = checkPool(t, w, best, "search")
		}
		require.Equal(t, best, shared.look().cost, "seed %d", seed)
		for _, c := range shared.clauses {
			wide += min(max(c.lbd-2, 0), 1)
		}
	}
	require.Greater(t, wide, 100)
}
