package propagate_test

import (
	"slices"
	"testing"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/kernel/store"
	"github.com/whittle/whittle/internal/model/sketch"
	"github.com/whittle/whittle/internal/model/spec"
)

// byStop puts the depot's variable before the others.
func byStop(c gen, vars []csp.Var) []csp.Var { return append([]csp.Var{c.Model.Const(0)}, vars...) }

// checkBothForms is checkAll, and again with no memory to spend.
func checkBothForms(t *testing.T, kinds []kind) {
	t.Run("strong", func(t *testing.T) { checkAll(t, kinds) })
	defer func(usual store.Bytes) { store.Budget = usual }(store.Budget)
	store.Budget = 0
	t.Run("light", func(t *testing.T) { checkAll(t, kinds) })
}

func TestBinPacking(t *testing.T) {
	checkBothForms(t, []kind{
		{"any", sound, 16, func(c gen) csp.Constraint {
			items, bins := c.Rand.IntN(4), c.Rand.IntN(4)
			return csp.BinPacking(c.Vars(items, -c.Rand.IntN(2), bins), ints(c, items, 0, 3), c.Vars(bins, 0, 7-bins))
		}},
		{"with capacities", sound, 4, func(c gen) csp.Constraint {
			return csp.BinPacking(c.Vars(4, 0, 2), ints(c, 4, 1, 2), c.Model.IntVars("load", 3, csp.Range(0, 3)))
		}},
		{"far out", sound, 20, func(c gen) csp.Constraint {
			return csp.BinPacking(append(c.Vars(2, 0, 1), far(c)), []int{top - 1, 1, top}, fars(c, 2))
		}},
	})
}

func TestCircuitsWithoutLiteralsForLegs(t *testing.T) {
	defer func(usual store.Bytes) { store.Budget = usual }(store.Budget)
	store.Budget = 0
	checkAll(t, []kind{
		{"circuit", sound, 8, func(c gen) csp.Constraint { return csp.Circuit(c.Vars(4, 0, 4)...) }},
		{"subcircuit", sound, 8, func(c gen) csp.Constraint { return csp.Subcircuit(c.Vars(4, -1, 3)...) }},
	})
}

func TestRoutes(t *testing.T) {
	kinds := func(c gen, n int) []csp.Var { // one is open, so that brute force stays quick
		return byStop(c, append(slices.Repeat([]csp.Var{c.Model.Const(c.Rand.IntN(2))}, n-1), c.Var(-1, 1)))
	}
	matrix := func(c gen, least, most int) [][]int { return slices.Collect(slices.Chunk(ints(c, 16, least, most), 4)) }
	depots := []spec.Depots{{}, {From: 3, To: 1}}
	quantity := func(c gen, a spec.Along, n, most int) csp.Constraint {
		return sketch.Built(a, slices.Concat(byStop(c, c.Vars(n, 0, n)), byStop(c, c.Vars(n, 0, 1)), kinds(c, n), byStop(c, c.Vars(n, 0, most)))...)
	}
	checkBothForms(t, []kind{
		{"routes", sound, 20, func(c gen) csp.Constraint {
			n := c.Rand.IntN(3)
			return sketch.Built(spec.Routes{}, slices.Concat(byStop(c, c.Vars(n, -1, n)), byStop(c, c.Vars(n, 0, 2)), byStop(c, c.Vars(n, 0, n+1)), c.Vars(1, 0, n))...)
		}},
		{"routes near a plan", sound, 6, func(c gen) csp.Constraint { return nearPlan(c, 4) }},
		{"load", sound, 6, func(c gen) csp.Constraint {
			return quantity(c, spec.Along{Demands: ints(c, 4, -1, 2), Limits: []spec.Limits{{End: 2}, {End: 1}}}, 3, 2)
		}},
		{"time", sound, 14, func(c gen) csp.Constraint {
			n := 2 + c.Rand.IntN(4)/3
			limits := []spec.Limits{{Start: c.Rand.IntN(3) - 1, End: 4}, {Depots: depots[1], End: 3}}
			return quantity(c, spec.Along{Travel: matrix(c, 0, 2), Waits: c.Rand.IntN(4) > 0, Limits: limits}, n, 8-2*n)
		}},
		{"kinds", sound, 8, func(c gen) csp.Constraint {
			return sketch.Built(spec.Kinds{Count: 2}, slices.Concat(byStop(c, c.Vars(2, 0, 2)), byStop(c, c.Vars(2, 0, 1)), byStop(c, c.Vars(2, -1, 2)), c.Vars(3, 0, 2))...)
		}},
		{"duration", sound, 12, func(c gen) csp.Constraint {
			duration := spec.Duration{Travel: matrix(c, 0, 2), Depots: depots, Longest: ints(c, 2, 0, 4)}
			return sketch.Built(duration, slices.Concat(byStop(c, c.Vars(2, 0, 1)), byStop(c, c.Vars(2, 0, 2)), kinds(c, 2), byStop(c, c.Vars(2, 0, 4)))...)
		}},
		{"a fare", sound, 30, func(c gen) csp.Constraint {
			fare := spec.Fare{Stop: 2, Lengths: matrix(c, -1, 3), Depots: depots, Rates: ints(c, 2, 0, 2)}
			return sketch.Built(fare, c.Var(-1, 4), c.Var(0, 1), c.Var(-1, 2), c.Var(-3, 8))
		}},
		{"the cost of a leg", sound, 40, func(c gen) csp.Constraint {
			next := c.Var(-1, 6)
			if c.Rand.IntN(2) == 0 { // which spells it out
				c.Model.Add(next.Ne(c.Rand.IntN(6)))
			}
			return sketch.Built(spec.Element{Values: ints(c, 6, -4, 4), ByBounds: true}, next, c.Var(-3, 3))
		}},
	})
}

// nearPlan returns routes whose variables have their values in a random plan, and some others.
func nearPlan(c gen, n int) csp.Constraint {
	next, first, vehicle, last := make([]int, n+1), make([]int, n+1), make([]int, n+1), 0
	for _, i := range c.Rand.Perm(n) {
		switch stop := i + 1; {
		case c.Rand.IntN(6) == 0:
			next[stop] = stop
		case last == 0 || c.Rand.IntN(3) == 0:
			first[stop], vehicle[stop], last = 1, stop, stop
		default:
			next[last], vehicle[stop], last = stop, vehicle[last], stop
		}
	}
	near := func(values []int, others, most int) (vars []csp.Var) {
		for _, v := range values[1:] {
			vars = append(vars, c.Model.IntVar("x", csp.Values(append(ints(c, others, 0, most), v)...)))
		}
		return byStop(c, vars)
	}
	return sketch.Built(spec.Routes{}, slices.Concat(near(next, 3, n), near(first, 2, 1), near(vehicle, 1, n), c.Vars(1, 1, 2))...)
}
