package cdcl

import (
	"cmp"
	"math"
	"slices"

	"github.com/bits-and-blooms/bitset"

	"github.com/whittle/whittle/internal/kernel/store"
	"github.com/whittle/whittle/internal/kernel/walk"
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

func (s *Search) assume(lits []store.Lit) {
	if a := &s.assumed; !slices.Equal(lits, a.lits) {
		s.restart()
		a.lits, a.next = append(a.lits[:0], lits...), 0
	}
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

// MinimalCore returns, if the outcome is Exhausted, the places of some literals that
// cannot all hold but could if any one were dropped. It drops each of a core in turn,
// the last first; if the rest still fail, their own core replaces it (Marques-Silva
// and Lynce). That takes at most one solve for each literal of the first core.
func (s *Search) MinimalCore(lits []store.Lit) (places []int, outcome walk.Outcome) {
	place := map[store.Lit]int{}
	for i, l := range slices.Backward(lits) {
		place[l] = i
	}
	outcome = s.Solve(lits, math.MaxInt64)
	if outcome != walk.Exhausted {
		return nil, outcome
	}
	var needed []store.Lit
	doubtful := func() []store.Lit {
		core := slices.DeleteFunc(slices.Clone(s.Core()), func(l store.Lit) bool { return slices.Contains(needed, l) })
		slices.SortFunc(core, func(a, b store.Lit) int { return cmp.Compare(place[a], place[b]) })
		return core
	}
	for rest := doubtful(); len(rest) > 0; {
		last := rest[len(rest)-1]
		rest = rest[:len(rest)-1]
		switch s.Solve(slices.Concat(needed, rest), math.MaxInt64) {
		case walk.Paused:
			return nil, walk.Paused
		case walk.Solved:
			needed, places = append(needed, last), append(places, place[last])
		default:
			rest = doubtful()
		}
	}
	slices.Sort(places)
	return places, walk.Exhausted
}
