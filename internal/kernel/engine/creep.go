package engine

import (
	"math"
	"slices"

	"github.com/whittle/whittle/internal/kernel/store"
)

// Creep. Around a cycle such as x < y < x, bounds rise a step at a time until a
// domain is empty, which takes as long as it is wide. So a propagation that runs
// long, and has raised one side several times, is studied in two ways: the laws
// around the cycle are added up to a lemma (lemma.go), and the latest steps are
// extrapolated (extrapolate.go).
//
// A search creeps too, when it refutes a wide variable's values one by one. So
// some of those failures are also added up to lemmas. And since a cycle that hangs
// on an open condition does not show, the search is told to decide those first.
//
// A study that finds nothing doubles the wait for the next, so a model without
// cycles pays for a logarithmic number, and one without wide variables for none.
type creepWatch struct {
	events          int  // that a propagation may make before it is looked at
	failures        int  // after decisions on wide variables, since the last study
	patience        int  // the failures that bring on the next
	marginal        int  // those of the failures that ruled out only a tiny part of a vast domain
	conditionsFirst int  // the failures for which conditions are still to come first
	cursor          int  // the condition that was last open
	decided         bool // no condition was open, and nothing has failed since
}

// A creepTuning says when to suspect creep. Tests lower it to reach domains that brute force can cover.
type creepTuning struct {
	wide, vastNotEqual int64 // values
	events, failures   int
}

var tuning = creepTuning{wide: 1 << 12, vastNotEqual: 1 << 16, events: 64, failures: 32}

const (
	never         = math.MaxInt32 / 4
	creepingRises = 4
	vast          = 16 // times wide
	termsPerEvent = 16 // a study's budget
)

func (e *Engine) resetCreepWatch() {
	e.lemmas, e.creep = nil, creepWatch{events: never, patience: never}
	if e.hasWide {
		e.creep = creepWatch{events: tuning.events, patience: tuning.failures}
	}
}

// isWide reports whether a variable has many values between its bounds at the root.
func (e *Engine) isWide(x store.Side) bool {
	return widthIn(e.Domains.Facts, x) >= tuning.wide
}

func widthIn(b store.Bounds, x store.Side) int64 { return int64(b.Upper(x)) - int64(b[x]) }

// curbCreep looks at the events since a position. It reports false on a conflict.
func (e *Engine) curbCreep(since int) bool {
	d, before := e.Domains, len(e.Domains.Trail)
	if !e.applyLemmas() {
		return false
	}
	x, found := e.creeping(since)
	if !found {
		return true
	}
	budget := termsPerEvent * (before - since)
	before = len(d.Trail)
	ok := e.newStudy(budget).sumCycle(x) && e.newStudy(budget).extrapolate(x, since)
	if ok && len(d.Trail) == before {
		e.creep.events = min(2*e.creep.events, never)
	} else {
		e.creep.events = max(e.creep.events/2, tuning.events)
	}
	return ok
}

// creeping returns a wide side that has kept rising since a position, from among the latest events.
func (e *Engine) creeping(since int) (store.Side, bool) {
	const sample = 64
	trail := e.Domains.Trail
	for _, event := range slices.Backward(trail[max(since, len(trail)-sample):]) {
		rises := 1
		for at := event.Prev; int(at) >= since && rises < creepingRises; at = trail[at].Prev {
			rises++
		}
		if rises == creepingRises && e.isWide(event.Side) {
			return event.Side, true
		}
	}
	return 0, false
}

// watchFailure now and then draws lemmas from the rows that overflowed after a decision on a wide variable.
func (e *Engine) watchFailure() {
	d, w := e.Domains, &e.creep
	w.conditionsFirst, w.decided = max(w.conditionsFirst-1, 0), false
	if d.Level() == 0 {
		return
	}
	x := d.Decision(d.Level()).Side
	if !e.isWide(x) {
		return
	}
	if widthIn(d.Lower, x) < tuning.wide && widthIn(d.Facts, x) >= vast*tuning.wide {
		w.marginal++
	}
	w.failures++
	if w.failures < w.patience {
		return
	}
	s, drawn := e.newStudy(termsPerEvent*w.patience), false
	for _, event := range slices.Backward(append(slices.Clip(d.Trail[d.Start(d.Level()):]), d.Conflict)) {
		if why := event.Why; why.Kind() == store.FromRow && why.B == wholeRow && s.budget > 0 {
			drawn = s.sumOverflow(&e.rows[why.A]) || drawn
		}
	}
	if 4*w.marginal > w.failures {
		w.conditionsFirst = w.patience
	}
	w.failures, w.marginal = 0, 0
	if !drawn || len(e.lemmas) == maxLemmas {
		w.patience = min(2*w.patience, never)
	}
}

// Condition returns a decision that may bring a cycle to light, while the search seems to creep.
func (e *Engine) Condition() (store.Lit, bool) {
	if e.creep.conditionsFirst == 0 || e.creep.decided {
		return store.Lit{}, false
	}
	for range len(e.rows) + len(e.propagators) {
		e.creep.cursor %= len(e.rows) + len(e.propagators)
		if l, ok := e.conditionOf(e.creep.cursor); ok {
			return l, true
		}
		e.creep.cursor++
	}
	e.creep.decided = true
	return store.Lit{}, false
}

// conditionOf returns an open guard of a row or, counting on, a guard or a narrow variable of a linearisable propagator.
func (e *Engine) conditionOf(i int) (store.Lit, bool) {
	d := e.Domains
	open := func(l store.Lit) bool { return !d.IsTrue(l) && !d.IsFalse(l) }
	if i < len(e.rows) {
		r := &e.rows[i]
		return r.guard, open(r.guard) && slices.ContainsFunc(r.terms, func(t Term) bool { return e.isWide(t.Side) })
	}
	p := &e.propagators[i-len(e.rows)]
	if _, linearisable := p.Propagator.(Linearisable); !linearisable || !d.IsTrue(p.guard) {
		return p.guard, linearisable && open(p.guard)
	}
	for _, x := range p.scope {
		if w := store.ViewOf(x); !d.Fixed(w.Side) && !e.isWide(w.Side) {
			return d.AtMost(w, d.Min(w)), true
		}
	}
	return store.Lit{}, false
}
