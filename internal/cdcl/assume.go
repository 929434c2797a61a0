package cdcl

import (
	"slices"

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

// keepAssumed begins a new question. It takes back every decision but those on the first so many assumptions.
func (s *Search) keepAssumed(n int) {
	s.pace.beginShort()
	level, _ := slices.BinarySearch(s.assumed.decided, n)
	s.restartFrom(level)
	s.assumed.next = min(s.assumed.next, n)
}

func commonPrefix[T comparable](a, b []T) (n int) {
	for n < min(len(a), len(b)) && a[n] == b[n] {
		n++
	}
	return n
}

// pending reports whether one is not true yet.
func (a *assumed) pending(d *store.Domains) bool {
	for a.next < len(a.lits) && d.IsTrue(a.lits[a.next]) {
		a.next++
	}
	return a.next < len(a.lits)
}

// decide opens a level with the pending one. If that is false, it finds the core and reports false.
func (a *assumed) decide(d *store.Domains, learner *learner) bool {
	l := a.lits[a.next]
	if d.IsFalse(l) {
		a.core = learner.decisionsBehind([]store.Lit{l.Not()}, append(a.core[:0], l))
		return false
	}
	a.decided = append(a.decided, a.next)
	d.Decide(l)
	return true
}

// Core returns assumptions of the last [Search.Solve] that cannot all hold. There
// are none if the search is exhausted without them.
func (s *Search) Core() []store.Lit { return s.assumed.core }
