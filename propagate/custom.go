package propagate

// A user's propagator runs behind two guards. The store refuses a variable
// outside its scope, since reasons and wake-ups would miss it and solutions
// could be lost. And the constraint's test catches what the propagator lets by.

import (
	"errors"
	"fmt"
	"slices"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/store"
)

// custom is a user's propagator, with what it may touch.
type custom struct {
	inner      Propagator
	engine     *engine
	constraint csp.Constraint
	scope      []int // the variables' indices, ascending
	firstInt   store.Cell
	endInt     store.Cell
}

func (c *compiler) postPropagating(con Propagating, guard store.Lit) {
	scope := con.Scope()
	p := &custom{engine: c.engine, constraint: con, scope: make([]int, len(scope))}
	for i, x := range scope {
		p.scope[i] = x.Index()
	}
	slices.Sort(p.scope)
	c.install(scope, guard, func(setup *Setup) Propagator {
		setup.custom, p.firstInt = p, store.Cell(len(c.domains.Cells))
		if p.inner = con.NewPropagator(setup); p.inner == nil {
			c.fail(errors.New("its propagator is nil"))
		}
		p.endInt = store.Cell(len(c.domains.Cells))
		return p
	})
	c.postCheck(con, guard)
}

func (p *custom) Propagate(s *Store) bool {
	s.custom = p
	defer func() { s.custom = nil }()
	return p.inner.Propagate(s) && p.engine.err == nil
}

func (p *custom) covers(x csp.Var) bool {
	_, found := slices.BinarySearch(p.scope, x.Index())
	return found && p.engine.Owns(x) == nil
}

// admits reports whether the propagator may use x, and ends the search if not.
func (p *custom) admits(x csp.Var) bool {
	return p.covers(x) || p.refuse(fmt.Sprintf("%v, which is not in its scope", x))
}

func (p *custom) admitsInt(i Int) bool {
	return p.firstInt <= i.cell && i.cell < p.endInt || p.refuse("an Int that its Setup did not make")
}

func (p *custom) refuse(what string) bool {
	if p.engine.err == nil {
		p.engine.err = fmt.Errorf("constraint %s: its propagator uses %s", csp.Describe(p.constraint), what)
	}
	return false
}
