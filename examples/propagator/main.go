// Propagator adds a constraint of one's own: two transmitters' channels must be
// some distance apart. Scope and Holds are enough to make it work; the propagator
// makes it remove values early, and say why.
package main

import (
	"context"
	"fmt"
	"log"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/propagate"
	"github.com/whittle/whittle/search"
)

// apart requires |x - y| ≥ gap.
type apart struct {
	x, y csp.Var
	gap  int
}

func (a apart) Scope() []csp.Var   { return []csp.Var{a.x, a.y} }
func (a apart) Holds(v []int) bool { return max(v[0]-v[1], v[1]-v[0]) >= a.gap }
func (a apart) String() string     { return fmt.Sprintf("|%v - %v| ≥ %d", a.x, a.y, a.gap) }

// NewPropagator returns the constraint itself, which has no state to keep.
func (a apart) NewPropagator(setup *propagate.Setup) propagate.Propagator {
	setup.Watch(propagate.OnBounds, a.x, a.y)
	return a
}

func (a apart) Propagate(s *propagate.Store) bool {
	return a.keepAway(s, a.x, a.y) && a.keepAway(s, a.y, a.x)
}

// keepAway removes the values of x that are too near both bounds of other.
func (a apart) keepAway(s *propagate.Store, x, other csp.Var) bool {
	lo, hi := s.Min(other), s.Max(other)
	why := s.Because(other.Ge(lo), other.Le(hi))
	for v := hi - a.gap + 1; v < lo+a.gap; v++ {
		if !s.Remove(x, v, why) {
			return false
		}
	}
	return true
}

func main() {
	ctx, m := context.Background(), csp.NewModel()
	hill, town, port := m.IntVar("hill", csp.Range(4, 5)), m.IntVar("town", csp.Range(1, 9)), m.IntVar("port", csp.Range(1, 9))
	m.Add(apart{hill, town, 3}, apart{hill, port, 2}, apart{town, port, 4})

	engine, err := propagate.NewEngine(m)
	if err != nil {
		log.Fatal(err)
	}
	narrowed, err := engine.Narrow(ctx)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("before any search: town", narrowed.Domain(town), "port", narrowed.Domain(port))

	m.Minimize(m.Define("total", csp.Sum(hill, town, port)))
	result, err := search.Solve(ctx, m, search.Options{}, town.Le(5))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Status, result.Solution)
}
