// Package engine propagates any model on a trail, with reasons. Constraints are
// posted to a [Builder] as clauses, at-most-one groups, linear rows and
// propagators; the [Engine] that it builds brings them to a fixpoint.
package engine

import (
	"cmp"
	"errors"
	"sync/atomic"

	"github.com/whittle/whittle/internal/base/ring"
	"github.com/whittle/whittle/internal/kernel/clause"
	"github.com/whittle/whittle/internal/kernel/store"
	"github.com/whittle/whittle/internal/model/snapshot"
)

// The fixpoint. Each event on the trail first sets off its side's reactions and
// clauses, which are a few instructions each and need no queue. Only when the
// trail has nothing new does one woken row or propagator run, the cheap kinds
// first (Schulte and Stuckey). It ends when a domain empties or nothing is woken.

// A reaction is something to do when a side's bound rises.
type reaction struct {
	kind  reactionKind
	limit int16     // for compares: the row's
	id    int32     // the owner, group, row or propagator
	at    int32     // for implies and excludes: the bound that sets it off; for compares: the other side; for tells: the number
	lit   store.Lit // for implies: the consequence; for consumes: the coefficient
}

type reactionKind uint8

const (
	implies      reactionKind = iota // a clause of two literals
	excludes                         // the rest of an at-most-one group
	consumes                         // slack of a linear row
	arms                             // a linear row whose guard this is
	rereads                          // a short row, whose guard is the literal
	compares                         // the same, for x + y ≤ limit, without reading the row
	wakes                            // a propagator
	tells                            // the same, and says which of its variables has changed
	wakesIfFixed                     // a propagator, once the variable is fixed
	climbs                           // like implies, and the first rung of a ladder
)

// Limits on a running search, about 2 GB each, so that it ends with an error
// instead of exhausting memory.
const (
	maxEvents = 1 << 26
	maxSides  = 1 << 25
)

var errTooLarge = errors.New("the search needs more than 2^26 domain changes on one branch or 2^24 value literals")

// An atMostOne is a group of literals of which no two hold.
type atMostOne struct {
	lits  []store.Lit
	live  []store.Lit // those that may not be false at the root
	owner int32
}

type unit struct {
	lit   store.Lit
	owner int32
}

// An Engine is a compiled problem with its state.
type Engine struct {
	snapshot.Problem
	Domains *store.Domains
	Clauses *clause.Database
	// Partitions are sets of which exactly one literal holds, where the clauses imply that but their linear rows do not.
	Partitions [][]store.Lit

	units         []unit
	reactions     []reaction
	firstOfSide   []int32      // side i has reactions[firstOfSide[i]:firstOfSide[i+1]]
	lateReactions [][]reaction // by side
	compiledRows  int
	holeWatchers  [][]reaction // by variable of the model
	watchesHoles  bool
	groups        []atMostOne
	choices       []choice
	rows          []row
	propagators   []installed

	hasWide  bool
	creep    creepWatch
	lemmas   []lemma
	standbys []standby // by owner
	blamed   int64     // the failures of constraints
	onDuty   []*standby

	liveLits []store.Lit // behind the groups
	coefs    []int64     // scratch for explainRow
	rowQueue ring.Queue
	queues   [2]ring.Queue
	context  Context
	err      error
	observer func(snapshot.Inference)
}

// Err returns the fault, if any, that made propagation give up.
func (e *Engine) Err() error { return e.err }

// FalseReasons counts the reasons so far that held a literal which was not true.
func (e *Engine) FalseReasons() int { return e.context.FalseReasons }

// Restart returns to the declared domains and propagates the model there.
// Propagation gives up, as if it had failed, once stop is set.
func (e *Engine) Restart(stop *atomic.Bool) bool {
	e.context.stop, e.err = stop, nil
	e.clearQueues()
	e.dropLateRows()
	e.resetCreepWatch()
	e.resetStandbys()
	e.Domains.Reset()
	e.Clauses.Reset()
	for i := range e.groups {
		e.groups[i].live = e.groups[i].lits
	}
	for _, u := range e.units {
		if !e.Domains.Set(u.lit, store.Because(store.Given, u.owner, 0, 0)) {
			return false
		}
	}
	return e.Rerun()
}

// Obey has propagation give up once another flag is set.
func (e *Engine) Obey(stop *atomic.Bool) { e.context.stop = stop }

// Rerun is Propagate after waking everything, whatever it watches.
func (e *Engine) Rerun() bool {
	for id := range e.rows {
		e.wakeRow(int32(id))
	}
	for id := range e.propagators {
		e.wake(int32(id))
	}
	if !e.sweepRowsBack() {
		return e.abandon()
	}
	return e.Propagate()
}

// Simplify leaves what is decided at the root's fixpoint out of further propagation.
func (e *Engine) Simplify() {
	e.liveLits = e.liveLits[:0]
	for i := range e.groups {
		group, start := &e.groups[i], len(e.liveLits)
		for _, l := range group.lits {
			if !e.Domains.IsFalse(l) {
				e.liveLits = append(e.liveLits, l)
			}
		}
		group.live = e.liveLits[start:]
	}
	e.Clauses.Simplify()
}

// Propagate reaches the fixpoint. It reports false on a conflict.
func (e *Engine) Propagate() bool {
	d := e.Domains
	since, longLevel := d.Head, d.Start(d.Level())+e.levelRoom()
	lookAt := min(longLevel, since+e.creep.events)
	for ok := true; ok; {
		if !e.processEvents() {
			break
		}
		if len(d.Trail) > lookAt {
			if !e.curbCreep(since) || !e.processEvents() {
				break
			}
			if len(d.Trail) > longLevel {
				d.Compact()
				since, longLevel = len(d.Trail), len(d.Trail)+e.levelRoom()
			}
			lookAt = min(longLevel, len(d.Trail)+max(e.creep.events, len(d.Trail)-since))
		}
		if len(d.Trail) > maxEvents || len(d.Lower) > maxSides {
			e.err = errTooLarge
		}
		switch {
		case e.context.Stopping() || e.err != nil:
			return e.abandon()
		case !e.rowQueue.Empty():
			ok = e.propagateRow(e.rowQueue.Pop())
		case !e.queues[Cheap].Empty():
			ok = e.run(e.queues[Cheap].Pop())
		case !e.queues[Costly].Empty():
			ok = e.run(e.queues[Costly].Pop())
		case len(e.lemmas)+len(e.onDuty) == 0:
			return true
		default:
			ok = e.applyLemmas() && e.runStandbys()
			if ok && d.Head == len(d.Trail) {
				return true
			}
		}
	}
	e.blame(d.Conflict.Why.Owner())
	if e.hasWide {
		e.watchFailure()
	}
	return e.abandon()
}

// levelRoom returns the events after which a level is compacted. Creep is seen
// only in several laps of a cycle, which may pass every side.
func (e *Engine) levelRoom() int {
	laps := 2
	if e.hasWide {
		laps = 2 * creepingRises
	}
	return laps*len(e.Domains.Lower) + 1<<16
}

// abandon drops the work that a failure has made needless, and returns false.
func (e *Engine) abandon() bool {
	for d := e.Domains; e.observer != nil && d.Head < len(d.Trail); d.Head++ {
		e.report(d.Head)
	}
	e.clearQueues()
	return false
}

func (e *Engine) processEvents() bool {
	d := e.Domains
	for d.Head < len(d.Trail) {
		if e.observer != nil {
			e.report(d.Head)
		}
		event := &d.Trail[d.Head]
		side, old, now := event.Side, event.Old, event.Min
		d.Head++
		if e.watchesHoles && side.Negated() && event.Why.Kind() != store.Aligned { // else a bound moved too
			if x, _, ok := d.Meaning(side); ok {
				e.react(e.holeWatchers[x.Var().ModelIndex()], side, old, now) // which only wake
			}
		}
		if int(side)+1 < len(e.firstOfSide) {
			if from, to := e.firstOfSide[side], e.firstOfSide[side+1]; from < to && !e.react(e.reactions[from:to], side, old, now) {
				return false
			}
		}
		if int(side) < len(e.lateReactions) && !e.react(e.lateReactions[side], side, old, now) {
			return false
		}
		if e.Clauses.Watched(side) && !e.Clauses.Propagate(side, old, now) {
			return false
		}
	}
	return true
}

func (e *Engine) react(reactions []reaction, side store.Side, old, now int32) bool {
	d := e.Domains
	d.Read(len(reactions))
	for i := range reactions {
		switch r := &reactions[i]; r.kind {
		case implies:
			if r.at <= now && !d.IsTrue(r.lit) && !d.Set(r.lit, store.BecauseOf(store.Lit{Side: side, Min: r.at}, r.id)) {
				return false
			}
		case excludes:
			group := &e.groups[r.id]
			if old < r.at && r.at <= now && !d.ExcludeOthers(group.live, store.Lit{Side: side, Min: r.at}, group.owner) {
				return false
			}
		case consumes:
			e.consume(r.id, r.lit.Unpack()*(int64(now)-int64(old)))
		case rereads:
			if !d.IsFalse(r.lit) {
				e.reread(r.id)
			}
		case compares:
			if !d.IsFalse(r.lit) && isTight(d, side, store.Side(r.at), int64(r.limit), r.lit) {
				e.wakeRow(r.id)
			}
		case arms:
			e.consume(r.id, 0)
		case wakesIfFixed:
			if d.Fixed(side) {
				e.wake(r.id)
			}
		case wakes:
			e.wake(r.id)
		case tells:
			if !d.IsFalse(r.lit) {
				e.tell(r.id, r.at)
			}
		case climbs:
			return e.climb(reactions[i:], side, old, now)
		}
	}
	return true
}

func (e *Engine) wake(id int32) {
	if p := &e.propagators[id]; !p.queued && !e.Domains.IsFalse(p.guard) {
		p.queued = true
		e.queues[p.cost].Push(id)
	}
}

func (e *Engine) tell(id, number int32) {
	e.wake(id)
	if p := &e.propagators[id]; p.queued && (len(p.changed) == 0 || p.changed[len(p.changed)-1] != number) {
		p.changed = append(p.changed, number)
	}
}

func (e *Engine) run(id int32) bool {
	d, p := e.Domains, &e.propagators[id]
	changed := p.changed
	p.queued, p.changed = false, changed[:0] // nothing is told while it runs
	if !d.IsTrue(p.guard) && (!p.refutesGuard || d.IsFalse(p.guard)) {
		return true
	}
	s := &e.context
	d.Change(2)
	d.Read(len(changed))
	if !p.metered {
		d.Read(len(p.scope))
	}
	s.running, s.id, s.changed, s.failed = p, id, changed, false
	events, listed := len(d.Trail), d.Listed()
	if !p.Propagate(s) || s.failed {
		return s.Fail(Reason{}) // keeps the first conflict, if there was one
	}
	if len(d.Trail) == events {
		d.Unlist(listed)
	}
	return true
}

func (e *Engine) clearQueues() {
	for !e.rowQueue.Empty() {
		e.rows[e.rowQueue.Pop()].queued = false
	}
	for i := range e.queues {
		for q := &e.queues[i]; !q.Empty(); {
			p := &e.propagators[q.Pop()]
			p.queued, p.changed = false, p.changed[:0]
		}
	}
}

// Fail makes compiling or propagation give up with an error, unless it has one.
func (e *Engine) Fail(err error) { e.err = cmp.Or(e.err, err) }
