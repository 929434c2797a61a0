package propagatetest_test

import (
	"fmt"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/propagate"
	"github.com/whittle/whittle/propagate/propagatetest"
)

// atLeastDouble is y ≥ 2x.
type atLeastDouble struct{ x, y csp.Var }

func (c atLeastDouble) Scope() []csp.Var   { return []csp.Var{c.x, c.y} }
func (c atLeastDouble) Holds(v []int) bool { return v[1] >= 2*v[0] }

func (c atLeastDouble) NewPropagator(setup *propagate.Setup) propagate.Propagator {
	setup.Watch(propagate.OnBounds, c.x, c.y)
	return c
}

func (c atLeastDouble) Propagate(s *propagate.Store) bool {
	least, most := s.Min(c.x), s.Max(c.y)
	return s.SetMin(c.y, 2*least, s.Because(c.x.Ge(least))) &&
		s.SetMax(c.x, most/2, s.Because(c.y.Le(most))) // rounds the wrong way below zero
}

func ExampleCheck() {
	for _, lowest := range []int{0, -9} {
		err := propagatetest.Check(func(c *propagatetest.Case) csp.Constraint {
			return atLeastDouble{c.Var(lowest, 4), c.Var(lowest, 4)}
		}, propagatetest.Options{Strength: propagatetest.Bounds})
		fmt.Println("from", lowest, "it passes:", err == nil)
	}
	// Output:
	// from 0 it passes: true
	// from -9 it passes: false
}
