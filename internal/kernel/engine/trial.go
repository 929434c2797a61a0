package engine

import (
	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/kernel/store"
)

// Propagation by trial, for a constraint that is only a test. With one variable
// open it tests each value (forward checking); with two it looks for a support
// of each value (arc consistency), trying the last one found first (Lecoutre and
// Hemery's residues). Past the budgets below it waits for smaller domains.
const (
	maxTrialValues = 1 << 12
	maxTrialPairs  = 1 << 14
)

type trial struct {
	holds    func([]int) bool
	scope    []store.View
	values   []int
	filters  bool // if not, it only tests complete assignments
	residues map[residueKey]int
}

type residueKey struct {
	side  store.Side
	value int
}

// Trial propagates a constraint through its test.
func (b *Builder) Trial(con csp.Constraint, guard store.Lit) { b.postTrial(con, guard, true) }

// Check only tests a constraint once its scope is fixed. Beside a guarded
// propagator, this is what refutes the guard.
func (b *Builder) Check(con csp.Constraint, guard store.Lit) { b.postTrial(con, guard, false) }

func (b *Builder) postTrial(con csp.Constraint, guard store.Lit, filters bool) {
	if guard == store.False {
		return
	}
	scope := con.Scope()
	t := &trial{holds: con.Holds, scope: store.ViewsOf(scope), values: make([]int, len(scope)), filters: filters}
	open := 1
	if filters {
		open = 3
	}
	setup := b.Install(idleWhileOpen(t, open, scope), scope, guard)
	setup.SetCost(Costly)
	setup.refutesGuard()
	for _, x := range scope {
		switch {
		case !filters:
			setup.Watch(OnFixed, x)
		case b.Domains.Size(store.ViewOf(x).Side) <= maxTrialValues/16:
			setup.Watch(OnDomain, x)
		default:
			setup.Watch(OnBounds, x)
		}
	}
}

func (t *trial) Propagate(s *Context) bool {
	d := s.Domains
	var x, y store.Side // the open variables
	for i, w := range t.scope {
		t.values[i] = int(d.Min(w))
		switch side := w.Side.Positive(); {
		case d.Fixed(side) || side == x || side == y:
		case y != 0 || !t.filters || !s.Guarded():
			return true
		case x == 0:
			x = side
		default:
			y = side
		}
	}
	switch {
	case x == 0:
		return t.holds(t.values) || s.Refute(Reason{})
	case y == 0 && d.Size(x) <= maxTrialValues:
		return t.revise(s, x, 0)
	case y != 0 && d.Size(x) <= maxTrialPairs/d.Size(y):
		return t.revise(s, x, y) && t.revise(s, y, x)
	}
	return true
}

// revise removes the values of x that no value of y supports. With one variable
// open, y is the constant.
func (t *trial) revise(s *Context, x, y store.Side) bool {
	ok := true
	s.Domains.Values(store.View{Side: x}, func(v int) bool {
		t.try(x, v)
		supported := t.supported(s, residueKey{x, v}, y)
		if s.Stopping() {
			return false
		}
		ok = supported || s.Remove(store.View{Side: x}, int64(v), Reason{})
		return ok
	})
	return ok
}

func (t *trial) supported(s *Context, key residueKey, y store.Side) bool {
	if y == 0 {
		return t.holds(t.values)
	}
	d, other := s.Domains, store.View{Side: y}
	if residue, ok := t.residues[key]; ok && d.Contains(other, int64(residue)) {
		t.try(y, residue)
		if t.holds(t.values) {
			return true
		}
	}
	found := false
	d.Values(other, func(v int) bool {
		t.try(y, v)
		found = t.holds(t.values)
		if found {
			if t.residues == nil || len(t.residues) > maxTrialPairs {
				t.residues = map[residueKey]int{}
			}
			t.residues[key] = v
		}
		return !found && !s.Stopping()
	})
	return found
}

// try gives a variable the value v wherever the scope has a view of it.
func (t *trial) try(x store.Side, v int) {
	for i, w := range t.scope {
		switch w.Side {
		case x:
			t.values[i] = int(w.Offset) + v
		case x.Neg():
			t.values[i] = int(w.Offset) - v
		}
	}
}
