package propagate

import (
	"errors"
	"sync/atomic"

	"github.com/whittle/whittle/internal/bridge"
	"github.com/whittle/whittle/internal/clause"
	"github.com/whittle/whittle/internal/store"
)

// The fixpoint. Each event on the trail first sets off its side's reactions and
// clauses, which are a few instructions each and need no queue. Only when the
// trail has nothing new does one woken row or propagator run, the cheap kinds
// first (Schulte and Stuckey). It ends when a domain empties or nothing is woken.

// A reaction is something to do when a side's bound rises.
type reaction struct {
	kind reactionKind
	id   int32     // the owner, group, row or propagator
	at   int32     // for implies and excludes: the bound that sets it off
	lit  store.Lit // for implies: the consequence; for consumes: the coefficient
}

type reactionKind uint8

const (
	implies      reactionKind = iota // a clause of two literals
	excludes                         // the rest of an at-most-one group
	consumes                         // slack of a linear row
	arms                             // a linear row whose guard this is
	wakes                            // a propagator
	wakesIfFixed                     // a propagator, once the variable is fixed
	climbs                           // like implies, and the first rung of a ladder
)

const (
	cheapQueue = iota
	costlyQueue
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

// engine is a compiled problem with its state.
type engine struct {
	bridge.Problem
	domains *store.Store
	clauses *clause.Store

	units        []unit
	reactions    []reaction
	firstOfSide  []int32   // side i has reactions[firstOfSide[i]:firstOfSide[i+1]]
	holeWatchers [][]int32 // by variable of the model
	watchesHoles bool
	groups       []atMostOne
	rows         []row
	propagators  []installed

	liveLits []store.Lit // behind the groups
	coefs    []int64     // scratch for explainRow
	rowQueue queue
	queues   [2]queue
	view     Store
	err      error
	observer func(bridge.Inference)
}

func (e *engine) Domains() *store.Store  { return e.domains }
func (e *engine) Clauses() *clause.Store { return e.clauses }
func (e *engine) Err() error             { return e.err }
func (e *engine) FalseReasons() int      { return e.view.falseReasons }

func (e *engine) Restart(stop *atomic.Bool) bool {
	e.view.stop, e.err = stop, nil
	e.clearQueues()
	e.domains.Reset()
	e.clauses.Reset()
	for i := range e.groups {
		e.groups[i].live = e.groups[i].lits
	}
	for _, u := range e.units {
		if !e.domains.Set(u.lit, store.Because(store.Given, u.owner, 0, 0)) {
			return false
		}
	}
	return e.Rerun()
}

func (e *engine) Rerun() bool {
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

func (e *engine) Simplify() {
	e.liveLits = e.liveLits[:0]
	for i := range e.groups {
		group, start := &e.groups[i], len(e.liveLits)
		for _, l := range group.lits {
			if !e.domains.IsFalse(l) {
				e.liveLits = append(e.liveLits, l)
			}
		}
		group.live = e.liveLits[start:]
	}
	e.clauses.Simplify()
}

func (e *engine) Propagate() bool {
	d := e.domains
	longLevel := d.Start(d.Level()) + 2*len(d.Lower) + 1<<16
	for ok := true; ok; {
		if !e.processEvents() {
			break
		}
		if len(d.Trail) > longLevel {
			d.Compact()
			longLevel = len(d.Trail) + 2*len(d.Lower) + 1<<16
		}
		if len(d.Trail) > maxEvents || len(d.Lower) > maxSides {
			e.err = errTooLarge
		}
		switch {
		case e.view.Stopping() || e.err != nil:
			ok = false
		case !e.rowQueue.empty():
			ok = e.propagateRow(e.rowQueue.pop())
		case !e.queues[cheapQueue].empty():
			ok = e.run(e.queues[cheapQueue].pop())
		case !e.queues[costlyQueue].empty():
			ok = e.run(e.queues[costlyQueue].pop())
		default:
			return true
		}
	}
	return e.abandon()
}

// abandon drops the work that a failure has made needless, and returns false.
func (e *engine) abandon() bool {
	for d := e.domains; e.observer != nil && d.Head < len(d.Trail); d.Head++ {
		e.report(d.Head)
	}
	e.clearQueues()
	return false
}

func (e *engine) processEvents() bool {
	d := e.domains
	for d.Head < len(d.Trail) {
		if e.observer != nil {
			e.report(d.Head)
		}
		event := &d.Trail[d.Head]
		side, old, now := event.Side, event.Old, event.Min
		d.Head++
		if e.watchesHoles && side&1 == 1 && event.Why.Kind() != store.Aligned { // else a bound moved too
			if x, _, ok := d.Meaning(side); ok {
				for _, id := range e.holeWatchers[x>>1-1] {
					e.wake(id)
				}
			}
		}
		if int(side)+1 < len(e.firstOfSide) {
			if from, to := e.firstOfSide[side], e.firstOfSide[side+1]; from < to && !e.react(e.reactions[from:to], side, old, now) {
				return false
			}
		}
		if e.clauses.Watched(side) && !e.clauses.Propagate(side, old, now) {
			return false
		}
	}
	return true
}

func (e *engine) react(reactions []reaction, side store.Side, old, now int32) bool {
	d := e.domains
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
			e.consume(r.id, unpackCoef(r.lit)*(int64(now)-int64(old)))
		case arms:
			e.consume(r.id, 0)
		case wakesIfFixed:
			if d.Fixed(side) {
				e.wake(r.id)
			}
		case wakes:
			e.wake(r.id)
		case climbs:
			return e.climb(reactions[i:], side, old, now)
		}
	}
	return true
}

func (e *engine) wake(id int32) {
	if p := &e.propagators[id]; !p.queued && !e.domains.IsFalse(p.guard) {
		p.queued = true
		e.queues[p.queue].push(id)
	}
}

func (e *engine) run(id int32) bool {
	d, p := e.domains, &e.propagators[id]
	p.queued = false
	if !d.IsTrue(p.guard) && (!p.refutesGuard || d.IsFalse(p.guard)) {
		return true
	}
	s := &e.view
	s.running, s.id, s.failed = p, id, false
	events, listed := len(d.Trail), d.Listed()
	if !p.Propagate(s) || s.failed {
		return s.Fail(Reason{}) // keeps the first conflict, if there was one
	}
	if len(d.Trail) == events {
		d.Unlist(listed)
	}
	return true
}

func (e *engine) clearQueues() {
	for !e.rowQueue.empty() {
		e.rows[e.rowQueue.pop()].queued = false
	}
	for i := range e.queues {
		for q := &e.queues[i]; !q.empty(); {
			e.propagators[q.pop()].queued = false
		}
	}
}

// A queue is a ring with room for each id once.
type queue struct {
	ring       []int32
	head, tail uint32
}

func newQueue(ids int) queue {
	size := 1
	for size < ids {
		size *= 2
	}
	return queue{ring: make([]int32, size)}
}

func (q *queue) empty() bool { return q.head == q.tail }

func (q *queue) push(id int32) {
	q.ring[q.tail&uint32(len(q.ring)-1)] = id
	q.tail++
}

func (q *queue) pop() int32 {
	q.head++
	return q.ring[(q.head-1)&uint32(len(q.ring)-1)]
}
