package snapshot

import (
	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/model/spec"
)

// A Cost is an objective as a sum to minimise.
type Cost struct {
	Coefs    []int64
	Vars     []csp.Var
	Constant int64
}

func costsOf(m *csp.Model) []Cost {
	sums, maximize := m.Objectives()
	costs := make([]Cost, len(sums))
	for i, e := range sums {
		if maximize {
			e = csp.Expr{}.Add(-1, e)
		}
		c := &costs[i]
		c.Coefs, c.Vars, c.Constant = e.Terms()
	}
	return costs
}

// Of returns the cost of a solution, given by variable.
func (c *Cost) Of(values []int) int64 {
	total := c.Constant
	for i, x := range c.Vars {
		total += c.Coefs[i] * int64(Through(x, values[x.Index()]))
	}
	return total
}

// Range returns the least and the greatest cost that the bounds of the domains allow.
func (c *Cost) Range(domains []csp.Domain) (lo, hi int64) {
	lo, hi = c.Constant, c.Constant
	for i, x := range c.Vars {
		d := domains[x.Index()]
		a, b := c.Coefs[i]*int64(Through(x, d.Min())), c.Coefs[i]*int64(Through(x, d.Max()))
		lo, hi = lo+min(a, b), hi+max(a, b)
	}
	return lo, hi
}

// Variable returns the view that the cost is, if it is one.
func (c *Cost) Variable() (csp.Var, bool) {
	switch {
	case len(c.Vars) != 1 || c.Constant != 0 || max(c.Coefs[0], -c.Coefs[0]) != 1:
		return csp.Var{}, false
	case c.Coefs[0] < 0:
		return c.Vars[0].Neg(), true
	}
	return c.Vars[0], true
}

// AtMost returns the constraint that the cost does not exceed a bound within its range.
func (c *Cost) AtMost(bound int64) csp.Constraint {
	return &Rebuilt{c.Vars, spec.Linear{Coefs: c.Coefs, Op: spec.Le, Constant: bound - c.Constant}, csp.Named("the objective", csp.And())}
}
