package sketch

import (
	"iter"
	"slices"

	"github.com/whittle/whittle/csp"
)

// Assignments yields each way to take a value from every domain, in dictionary order. It reuses the slice.
func Assignments(domains []csp.Domain) iter.Seq[[]int] {
	return func(yield func([]int) bool) {
		values := make([]int, len(domains))
		var extend func(i int) bool
		extend = func(i int) bool {
			if i == len(values) {
				return yield(values)
			}
			for values[i] = range domains[i].All() {
				if !extend(i + 1) {
					return false
				}
			}
			return true
		}
		extend(0)
	}
}

// Enumerate lists the solutions of m by testing every assignment.
func Enumerate(m *csp.Model, assume ...csp.Literal) (solutions [][]int) {
	constraints := m.Constraints()
	for _, l := range assume {
		constraints = append(constraints, l)
	}
	var domains []csp.Domain
	for _, x := range m.Vars() {
		domains = append(domains, x.Domain())
	}
	for values := range Assignments(domains) {
		candidate := csp.NewSolution(m, values)
		if !slices.ContainsFunc(constraints, func(c csp.Constraint) bool { return !candidate.Satisfies(c) }) {
			solutions = append(solutions, slices.Clone(values))
		}
	}
	return solutions
}

// Queens returns the model of n queens.
func Queens(n int) (*csp.Model, []csp.Var) {
	m := csp.NewModel()
	q := m.IntVars("q", n, csp.Range(1, n))
	up, down := make([]csp.Var, n), make([]csp.Var, n)
	for i, x := range q {
		up[i], down[i] = x.Plus(i), x.Plus(-i)
	}
	m.Add(csp.AllDifferent(q...), csp.AllDifferent(up...), csp.AllDifferent(down...))
	return m, q
}

// Trap has so many solutions on one side of a door. On the other, n pigeons
// that stay below n have one hole too few, which takes many failures to see.
func Trap(n, widest, ways, exit int) (m *csp.Model, way csp.Var, below []csp.Literal) {
	m = csp.NewModel()
	door, way := m.BoolVar("door"), m.IntVar("way", csp.Range(0, 50))
	pigeons := m.IntVars("pigeon", n, csp.Range(0, widest))
	m.Add(way.Le(ways - 1))
	for i, p := range pigeons {
		m.Add(csp.Implies(door.Eq(exit), p.Eq(i)), csp.Implies(door.Ne(exit), p.Ne(n-1)))
		for _, other := range pigeons[:i] {
			m.Add(csp.NotEqual(p, other))
		}
		below = append(below, p.Le(n-1))
	}
	return m, way, below
}
