package propagate_test

import (
	"context"
	"fmt"
	"log"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/propagate"
)

func ExampleEngine() {
	m := csp.NewModel()
	load, unload := m.IntVar("load", csp.Range(0, 9)), m.IntVar("unload", csp.Range(0, 9))
	m.Add(csp.Named("loading takes 4", csp.LessEqual(load.Plus(4), unload)))

	engine, err := propagate.NewEngine(m)
	if err != nil {
		log.Fatal(err)
	}
	narrowed, err := engine.Narrow(context.Background(), load.Ge(2))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(narrowed.Domain(load), narrowed.Domain(unload))
	last := narrowed.Inferences[len(narrowed.Inferences)-1]
	fmt.Println(last.Literal, "because", last.Constraint, "and", last.Because)
	// Output:
	// {2..5} {6..9}
	// unload ≥ 6 because loading takes 4 and [load ≥ 2]
}

// multiple is the constraint that x is a multiple of step.
type multiple struct {
	x    csp.Var
	step int
}

func (c multiple) Scope() []csp.Var   { return []csp.Var{c.x} }
func (c multiple) Holds(v []int) bool { return v[0]%c.step == 0 }

func (c multiple) NewPropagator(setup *propagate.Setup) propagate.Propagator {
	setup.Watch(propagate.OnBounds, c.x)
	return c
}

// Propagate rounds the bounds inwards. It is written for an x that is not negative.
func (c multiple) Propagate(s *propagate.Store) bool {
	lo, hi := s.Min(c.x), s.Max(c.x)
	return s.SetMin(c.x, (lo+c.step-1)/c.step*c.step, s.Because(c.x.Ge(lo))) &&
		s.SetMax(c.x, hi/c.step*c.step, s.Because(c.x.Le(hi)))
}

func ExamplePropagating() {
	m := csp.NewModel()
	minutes := m.IntVar("minutes", csp.Range(7, 1_000_000))
	m.Add(multiple{minutes, 15})

	engine, err := propagate.NewEngine(m)
	if err != nil {
		log.Fatal(err)
	}
	narrowed, err := engine.Narrow(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(narrowed.Domain(minutes))
	// Output: {15..999990}
}
