package engine

import (
	"cmp"
	"slices"

	"github.com/whittle/whittle/internal/kernel/store"
)

// Propagators on standby. Stronger reasoning seldom pays, but where it does the
// weaker kind fails exponentially often. So it watches nothing and costs nothing
// until its constraint has failed many times, and stands out for it. It then runs at the next few
// fixpoints. If it infers something it stays on for longer; if not, it waits for
// twice as many failures.
type standby struct {
	id, owner  int32
	propagator Standby
	prepared   bool
	first      int // the failures that wake it at first
	patience   int // and now
	failures   int
	since      int64 // the engine's count of failures when those began
	passed     int   // the times in a row that it had failed enough, but did not stand out
	turns      int   // the fixpoints that it is still to run at
}

const (
	trialTurns  = 2
	earnedTurns = 32
	standsOut   = 8 // with one in so many of the constraints' failures
	maxPassed   = 32
	maxWaits    = 1 << 7 // times the first
)

// A Standby is a propagator that can stand by.
type Standby interface {
	Propagator
	// Prepare is called before its first run in each search, and leaves nothing of an earlier one.
	Prepare()
}

// Standby adds a propagator that runs only after the constraint has
// failed so many times. It may refute the guard, and need not reach a fixpoint.
func (g Posting) Standby(p Standby, failures int) {
	g.standbys = append(g.standbys, standby{id: int32(len(g.propagators)), owner: g.Owner, propagator: p, first: failures})
	// It counts as queued, which keeps it out of the queues.
	g.propagators = append(g.propagators, installed{Propagator: p, scope: g.Constraint.Scope(), guard: g.Guard, refutesGuard: true, owner: g.Owner, queued: true})
}

// StandbyForAll adds a propagator of no constraint, which runs only after the search has failed so
// many times. It comes before all constraints, and since it has no scope, it may only fail, and must say why.
func (b *Builder) StandbyForAll(p Standby, failures int) {
	b.standbys = append(b.standbys, standby{id: int32(len(b.propagators)), owner: store.NoOwner, propagator: p, first: failures})
	b.propagators = append(b.propagators, installed{Propagator: p, guard: store.True, owner: store.NoOwner, queued: true})
}

func (e *Engine) resetStandbys() {
	e.onDuty, e.blamed = e.onDuty[:0], 0
	for i := range e.standbys {
		s := &e.standbys[i]
		*s = standby{id: s.id, owner: s.owner, propagator: s.propagator, first: s.first, patience: s.first}
	}
}

// blame counts a failure, which may be that of a constraint.
func (e *Engine) blame(owner int32) {
	e.alert(store.NoOwner)
	if owner != store.NoOwner {
		e.blamed++
		e.alert(owner)
	}
}

// alert counts a failure for an owner's standbys.
func (e *Engine) alert(owner int32) {
	i, _ := slices.BinarySearchFunc(e.standbys, owner, func(s standby, owner int32) int { return cmp.Compare(s.owner, owner) })
	for ; i < len(e.standbys) && e.standbys[i].owner == owner; i++ {
		s := &e.standbys[i]
		s.failures++
		if s.failures < s.patience || s.turns > 0 {
			continue
		}
		notable := e.blamed-s.since <= standsOut*int64(s.failures)
		s.failures, s.since, s.passed = 0, e.blamed, s.passed+1
		if !notable && s.passed <= maxPassed {
			continue
		}
		if !s.prepared {
			s.propagator.Prepare()
			s.prepared = true
		}
		s.passed, s.turns, s.patience = 0, trialTurns, min(2*s.patience, maxWaits*s.first)
		e.onDuty = append(e.onDuty, s)
	}
}

// runStandbys reports false on a conflict.
func (e *Engine) runStandbys() bool {
	ok := true
	e.onDuty = slices.DeleteFunc(e.onDuty, func(s *standby) bool {
		if !ok {
			return false
		}
		events := len(e.Domains.Trail)
		ok = e.run(s.id)
		e.propagators[s.id].queued = true
		s.turns--
		if !ok || len(e.Domains.Trail) > events {
			s.turns, s.patience = earnedTurns, max(s.patience/2, s.first)
		}
		return s.turns == 0
	})
	return ok
}
