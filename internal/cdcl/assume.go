package cdcl

import (
	"slices"

	"github.com/bits-and-blooms/bitset"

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

// assume keeps the levels of the first assumptions, as far as they are the same as before.
func (s *Search) assume(lits []store.Lit) {
	a, shared := &s.assumed, 0
	for shared < min(len(lits), len(a.lits)) && lits[shared] == a.lits[shared] {
		shared++
	}
	if shared == len(lits) && shared == len(a.lits) {
		return
	}
	if kept, _ := slices.BinarySearch(a.decided, shared); kept > s.floor && s.consistent {
		s.undo(kept)
	} else {
		s.restart()
		shared = 0
	}
	a.lits, a.next = append(a.lits[:0], lits...), min(a.next, shared)
}

// nextAssumption returns the first that is not true yet.
func (s *Search) nextAssumption() (l store.Lit, pending bool) {
	for a := &s.assumed; a.next < len(a.lits); a.next++ {
		if !s.domains.IsTrue(a.lits[a.next]) {
			return a.lits[a.next], true
		}
	}
	return store.Lit{}, false
}

func (s *Search) decideAssumption(l store.Lit) {
	s.assumed.decided = append(s.assumed.decided, s.assumed.next)
	s.domains.Decide(l)
}

func (s *Search) findCore(refuted store.Lit) {
	d, a := s.domains, &s.assumed
	a.core = append(a.core[:0], refuted)
	var seen bitset.BitSet
	for stack := []store.Lit{refuted.Not()}; len(stack) > 0; d.Change(1) {
		at := d.Cause(stack[len(stack)-1])
		stack = stack[:len(stack)-1]
		if at < 0 || d.Trail[at].Level == 0 || seen.Test(uint(at)) {
			continue
		}
		seen.Set(uint(at))
		if e := &d.Trail[at]; e.Why.Kind() == store.Decided {
			a.core = append(a.core, e.Lit)
		} else {
			stack = s.engine.Explain(at, e.Lit, stack)
		}
	}
}

// Core returns assumptions of the last [Search.Solve] that cannot all hold. There
// are none if the search is exhausted without them.
func (s *Search) Core() []store.Lit { return s.assumed.core }

// AtRoot takes back every decision and reaches the fixpoint, so that rows, clauses
// and facts can be added. It reports false if nothing is left to search, or if stopped.
func (s *Search) AtRoot() bool {
	s.restart()
	s.consistent = s.consistent && !s.refuted && s.engine.Propagate() && s.imposeCeiling()
	return s.consistent
}

// Require makes l true at the current root, which the search is at.
func (s *Search) Require(l store.Lit) { s.consistent = s.consistent && s.domains.Set(l, given) }
