package alldiff_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/constraint"
	"github.com/whittle/whittle/internal/constraint/alldiff"
	"github.com/whittle/whittle/internal/constraint/constrainttest"
	"github.com/whittle/whittle/internal/kernel/engine"
	"github.com/whittle/whittle/internal/kernel/store"
	"github.com/whittle/whittle/internal/model/sketch"
	"github.com/whittle/whittle/internal/model/snapshot"
	"github.com/whittle/whittle/internal/model/spec"
	"github.com/whittle/whittle/internal/model/structure"
	"github.com/whittle/whittle/search"
)

// A spelling makes a term that is 1 if a lesson is in a slot. One that is
// half-reified may also be 1 otherwise if upper is set, and 0 if it is not.
type spelling func(m *csp.Model, lesson csp.Var, slot int, upper bool) csp.Term

var spellings = map[string]spelling{
	"literals": func(_ *csp.Model, x csp.Var, v int, _ bool) csp.Term { return x.Eq(v) },
	"misses": func(_ *csp.Model, x csp.Var, v int, _ bool) csp.Term {
		return csp.Expr{}.AddConstant(1).Add(-1, x.Neg().Ne(-v))
	},
	"equations": func(m *csp.Model, x csp.Var, v int, _ bool) csp.Term { return m.Reify("b", csp.Equal(m.Const(v), x)) },
	"sets":      func(m *csp.Model, x csp.Var, v int, _ bool) csp.Term { return m.Reify("b", csp.In(x, csp.Values(v))) },
	"copies": func(m *csp.Model, x csp.Var, v int, _ bool) csp.Term {
		copied := m.BoolVar("copy")
		m.Add(csp.Equal(copied, m.Reify("b", x.Eq(v))))
		return copied
	},
	"halves": func(m *csp.Model, x csp.Var, v int, upper bool) csp.Term {
		b := m.BoolVar("b")
		m.Add(map[bool]csp.Constraint{true: csp.Implies(b.False(), x.Ne(v)), false: csp.Implies(b.True(), x.Eq(v))}[upper])
		return b
	},
}

func bounded(sum csp.Expr, upper bool, by csp.Term) csp.Constraint {
	if upper {
		return sum.AtMost(by)
	}
	return sum.AtLeast(by)
}

const slots, rooms = 10, 3

// requireBlamed checks that few nodes refute a model, and find the names that start with "slot" to blame.
func requireBlamed(t *testing.T, m *csp.Model) {
	s, err := search.New(m, search.Options{NodeLimit: 50_000})
	require.NoError(t, err)
	result, err := s.Solve(t.Context())
	require.NoError(t, err)
	require.Equal(t, search.None, result.Status)
	conflict, err := s.Conflict(t.Context())
	require.NoError(t, err)
	require.Len(t, conflict, slots)
	for _, c := range conflict {
		require.Contains(t, csp.Describe(c), "slot")
	}
}

func TestCountingRefutesAndExplains(t *testing.T) {
	for name, spell := range spellings {
		for _, upper := range []bool{true, false} {
			for _, ragged := range []bool{false, true} {
				t.Run(fmt.Sprint(name, " upper=", upper, " ragged=", ragged), func(t *testing.T) {
					m := csp.NewModel()
					lessons := m.IntVars("x", slots*rooms+map[bool]int{true: 1, false: -1}[upper], csp.Range(0, slots-1))
					for v := range slots {
						counted := lessons
						if ragged && upper { // a visitor, who may go elsewhere
							counted = append(slices.Clip(lessons), m.IntVar("visitor", csp.Range(0, slots-1)))
						} else if ragged {
							counted = slices.Delete(slices.Clone(lessons), v, v+2)
						}
						var all, taught csp.Expr
						for i, x := range counted {
							all = all.Add(1, spell(m, x, v, upper))
							if i < 4 {
								taught = taught.Add(1, x.Eq(v))
							}
						}
						m.Add(csp.Named("a teacher", taught.Le(1)), csp.Named("a slot", bounded(all, upper, m.Const(rooms))))
					}
					requireBlamed(t, m)
				})
			}
		}
	}
	t.Run("Count", func(t *testing.T) {
		m := csp.NewModel()
		lessons := m.IntVars("x", slots*rooms+1, csp.Range(0, slots-1))
		for v := range slots {
			m.Add(csp.Named("too loose", csp.Count(lessons, v, m.IntVar("n", csp.Range(0, 2*rooms)))))
			m.Add(csp.Named("a slot", csp.Count(lessons, v, m.IntVar("n", csp.Range(0, rooms)))))
		}
		requireBlamed(t, m)
	})
	t.Run("Not", func(t *testing.T) {
		m := csp.NewModel()
		lessons := m.IntVars("x", slots*rooms+1, csp.Range(0, slots-1))
		for v := range slots {
			m.Add(csp.Named("a slot", csp.Not(csp.AtLeast(lessons, v, rooms+1))))
		}
		requireBlamed(t, m)
	})
	t.Run("Booleans", func(t *testing.T) {
		m, held := csp.NewModel(), make([]csp.Expr, slots)
		for range slots*rooms + 1 {
			in := m.BoolVars("in", slots)
			m.Add(csp.Sum(in...).Eq(1))
			for v := range held {
				held[v] = held[v].Plus(1, in[v])
			}
		}
		for _, sum := range held {
			m.Add(csp.Named("a slot", sum.Le(rooms)))
		}
		requireBlamed(t, m)
	})
}

// drawCounts returns a tight model of counts in all spellings. Its first variables determine the rest.
func drawCounts(seed uint64) (m *csp.Model, decisions int) {
	s := &sketch.Sketch{Rand: rand.New(rand.NewPCG(seed, 9)), Model: csp.NewModel()}
	m = s.Model
	domains := []csp.Domain{csp.Range(0, 2), csp.Range(0, 2), csp.Range(0, 2), csp.Range(1, 2), csp.Values(0, 2), csp.Range(-1, 2), csp.Values(0, 1, 3, 9000)}
	for range 5 {
		s.Vars = append(s.Vars, m.IntVar("x", domains[s.IntN(len(domains))]))
	}
	in, spare := m.BoolVars("in", 3), m.IntVar("spare", csp.Range(1, 3))
	decisions = len(m.Vars())
	m.Add(csp.Named("choice", []func(int64) csp.Constraint{csp.Sum(in...).Eq, csp.Sum(in...).Le}[s.IntN(2)](1)))
	upper := s.IntN(2) == 0
	for i := range 3 + s.IntN(3) {
		v, counted, by := i%3, s.Several(4+s.IntN(2)), m.Const(1+s.IntN(2))
		if s.IntN(4) == 0 {
			by = []csp.Var{spare, spare.Neg().Plus(3)}[s.IntN(2)]
		}
		weight := []int64{1, 1, 2}[s.IntN(3)]
		sum := csp.Expr{}.Plus(s.Int64N(2)*weight, in[v])
		for _, x := range counted {
			sum = sum.Add(weight, spellings[[]string{"literals", "misses"}[s.IntN(2)]](m, x, v, upper))
		}
		c := bounded(sum, upper != (s.IntN(6) == 0), csp.Expr{}.Plus(weight, by).AddConstant(s.Int64N(weight)))
		if s.IntN(5) == 0 {
			c = csp.Count(counted, v, by)
		}
		m.Add(csp.Named("count", []csp.Constraint{c, c, c, c, csp.Implies(s.Literal(), c), csp.Iff(c, s.Literal()), csp.Not(c)}[s.IntN(7)]))
	}
	return m, decisions
}

// assignments lists every way to set the decisions, with the conditions that follow.
func assignments(m *csp.Model, decisions int) (all []csp.Solution) {
	domains := make([]csp.Domain, decisions)
	for i, x := range m.Vars()[:decisions] {
		domains[i] = x.Domain()
	}
	definitions := slices.DeleteFunc(m.Constraints(), func(c csp.Constraint) bool { return spec.IsNamed(c) })
	vars := m.Vars()
	for decided := range sketch.Assignments(domains) {
		values := slices.Clone(decided)
		for _, x := range vars[decisions:] {
			values = append(values, x.Domain().Min())
		}
		for _, c := range definitions {
			if truth, x := c.Scope()[0], c.Scope()[1]; !c.Holds([]int{0, snapshot.Through(x, values[x.Index()])}) {
				values[truth.Index()] = 1
			}
		}
		all = append(all, csp.NewSolution(m, values))
	}
	return all
}

func TestJoinedCountsMatchEnumeration(t *testing.T) {
	alldiff.KeepCountsOn(t)
	shortages := 0
	for seed := range uint64(100) {
		m, decisions := drawCounts(seed)
		all, named := assignments(m, decisions), slices.DeleteFunc(m.Constraints(), func(c csp.Constraint) bool { return !spec.IsNamed(c) })
		broken := make([]uint, len(all)) // a bit for each named constraint
		var want [][]int
		for i, a := range all {
			for j, c := range named {
				if !a.Satisfies(c) {
					broken[i] |= 1 << j
				}
			}
			if broken[i] == 0 {
				want = append(want, a.Values(m.Vars()))
			}
		}
		constrainttest.RequireSolutions(t, m, want, seed)
		shortages += checkShortages(t, m, named, all, broken, seed)
	}
	require.Greater(t, shortages, 100)
}

// checkShortages dives at random with the named constraints under selectors. No assignment may
// meet a reason of the counting argument, and the constraints in it. It returns how many it checked.
func checkShortages(t *testing.T, m *csp.Model, named []csp.Constraint, all []csp.Solution, broken []uint, seed uint64) (checked int) {
	p, err := snapshot.Take(m)
	require.NoError(t, err)
	p.Constraints, p.Optional = slices.Concat(named, slices.DeleteFunc(p.Constraints, func(c csp.Constraint) bool { return spec.IsNamed(c) })), len(named)
	e, err := constraint.Compile(p, engine.Custom{}, new(atomic.Bool))
	require.NoError(t, err)
	d, random, selectors := e.Domains, rand.New(rand.NewPCG(seed, 2)), map[store.Lit]uint{}
	d.Explaining = true
	require.True(t, e.Restart(new(atomic.Bool)), "seed %d", seed)
	for range 300 {
		d.Undo(0)
		var choices []store.Lit
		for i := range named {
			selectors[constraint.Selector(&p, i)] = 1 << i
			choices = append(choices, constraint.Selector(&p, i))
		}
		for range 12 {
			choices = slices.Insert(choices, random.IntN(len(choices)+1), d.LitOf(p.Vars[random.IntN(9)].Le(random.IntN(3))))
			choices = append(choices, d.LitOf(p.Vars[random.IntN(9)].Ge(random.IntN(3))))
		}
		failed := slices.ContainsFunc(choices, func(l store.Lit) bool {
			if d.IsTrue(l) || d.IsFalse(l) {
				return false
			}
			d.Decide(l)
			return !e.Propagate()
		})
		if why := d.Conflict.Why; !failed || why.Owner() != store.NoOwner || why.Kind() != store.Listed {
			continue
		}
		checked++
		var selected uint
		var reason []csp.Constraint
		for _, l := range e.ExplainConflict(nil) {
			require.True(t, d.IsTrue(l), "seed %d", seed)
			selected |= selectors[l]
			if literal, ok := d.Literal(l, p.Vars); ok {
				reason = append(reason, literal)
			}
		}
		for i, a := range all {
			if broken[i]&selected == 0 && !slices.ContainsFunc(reason, func(c csp.Constraint) bool { return !a.Satisfies(c) }) {
				t.Fatalf("seed %d: %v meets the reason %v", seed, a, reason)
			}
		}
	}
	return checked
}

// differ spells x ≠ y in one of several ways.
func differ(way int, x, y csp.Var) csp.Constraint {
	return []csp.Constraint{
		csp.NotEqual(x, y), csp.NotEqual(y.Plus(1), x.Plus(1)), csp.Sum(x, y.Neg()).Ne(0), csp.Not(csp.Equal(x, y)),
		csp.Named("apart", csp.WeightedSum([]int{3, -3}, []csp.Var{x.Plus(2), y}).Ne(6)),
	}[way%5]
}

func TestPigeonsThatDifferByPairsAreRefuted(t *testing.T) {
	m := csp.NewModel()
	pigeons := m.IntVars("pigeon", 20, csp.Range(1, 18))
	for i, x := range pigeons {
		m.Add(differ(i, x, m.IntVar("bystander", csp.Range(1, 18))))
		for j, y := range pigeons[:i] {
			m.Add(differ(i+j, x, y))
		}
	}
	result, err := search.Solve(t.Context(), m, search.Options{NodeLimit: 50_000, Learning: search.LearningOn})
	require.NoError(t, err)
	require.Equal(t, search.None, result.Status)
}

func TestCliquesMatchEnumeration(t *testing.T) {
	alldiff.KeepCountsOn(t)
	cliques, solved := 0, 0
	for seed := range uint64(150) {
		r, m := rand.New(rand.NewPCG(seed, 1)), csp.NewModel()
		for range 7 {
			x, others := m.IntVar("x", csp.Values(r.Perm(7)[:3]...)), m.Vars()
			for _, y := range others[:len(others)-1] {
				switch r.IntN(25) {
				case 0:
					m.Add(csp.NotEqual(x, y.Plus(1)))
				case 1:
					m.Add(csp.Sum(x, y).Ne(0))
				default:
					m.Add(differ(r.IntN(5), x, y))
				}
			}
		}
		problem, err := snapshot.Take(m)
		require.NoError(t, err)
		want := sketch.Enumerate(m)
		for _, clique := range structure.Cliques(&problem, 6) {
			cliques++
			for _, values := range want {
				require.True(t, csp.NewSolution(m, values).Satisfies(csp.AllDifferent(clique...)), "seed %d", seed)
			}
		}
		solved += min(len(want), 1)
		constrainttest.RequireSolutions(t, m, want, seed)
	}
	require.Greater(t, min(cliques, solved), 40)
}
