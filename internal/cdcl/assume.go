package cdcl

import (
	"github.com/bits-and-blooms/bitset"

	"github.com/whittle/whittle/internal/kernel/engine"
	"github.com/whittle/whittle/internal/kernel/store"
)

// Assumptions as decisions (Eén and Sörensson). They are decided first, a level
// each, so whatever is learnt holds without them. When one turns out false, the
// decisions that its reasons lead back to are, with it, a core: they cannot all hold.
type assumed struct {
	lits    []store.Lit
	next    int   // those before it are true
	decided []int // by level: the one that opened it
	core    []store.Lit
}

func (a *assumed) undo(level int) {
	if level < len(a.decided) {
		a.next, a.decided = a.decided[level], a.decided[:level]
	}
}

// pending reports whether one is not true yet.
func (a *assumed) pending(d *store.Domains) bool {
	for a.next < len(a.lits) && d.IsTrue(a.lits[a.next]) {
		a.next++
	}
	return a.next < len(a.lits)
}

// decide opens a level with the pending one. If that is false, it finds the core and reports false.
func (a *assumed) decide(e *engine.Engine) bool {
	l := a.lits[a.next]
	if e.Domains.IsFalse(l) {
		a.findCore(e, l)
		return false
	}
	a.decided = append(a.decided, a.next)
	e.Domains.Decide(l)
	return true
}

func (a *assumed) findCore(e *engine.Engine, refuted store.Lit) {
	d := e.Domains
	a.core = append(a.core[:0], refuted)
	var seen bitset.BitSet
	for stack := []store.Lit{refuted.Not()}; len(stack) > 0; d.Change(1) {
		at := d.Cause(stack[len(stack)-1])
		stack = stack[:len(stack)-1]
		if at < 0 || d.Trail[at].Level == 0 || seen.Test(uint(at)) {
			continue
		}
		seen.Set(uint(at))
		if event := &d.Trail[at]; event.Why.Kind() == store.Decided {
			a.core = append(a.core, event.Lit)
		} else {
			stack = e.Explain(at, event.Lit, stack)
		}
	}
}

// Core returns assumptions of the last [Search.Solve] that cannot all hold. There
// are none if the search is exhausted without them.
func (s *Search) Core() []store.Lit { return s.assumed.core }
