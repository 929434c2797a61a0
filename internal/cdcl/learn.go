package cdcl

import (
	"slices"
	"sync/atomic"

	"github.com/whittle/whittle/internal/base/cancel"
	"github.com/whittle/whittle/internal/base/grow"
	"github.com/whittle/whittle/internal/kernel/clause"
	"github.com/whittle/whittle/internal/kernel/engine"
	"github.com/whittle/whittle/internal/kernel/store"
)

// Learning from a failure (Marques-Silva and Sakallah; for integers, Ohrimenko,
// Stuckey and Codish). The failure is a set of true literals that cannot all
// hold. The latest is replaced by its reason, again and again, until only one is
// left from the failing level: the first unique implication point. Literals that
// the others imply are then dropped (Sörensson and Biere), and the negation of
// the rest is the clause. The cost is that of the reasons read.
type learner struct {
	engine   *engine.Engine
	domains  *store.Domains
	clauses  *clause.Database
	activity activity

	members []member // by side; of two bounds on a side only the stronger matters
	sides   []store.Side
	root    int32 // what stands at this level is taken for granted
	level   int32
	pending int // members from the failing level

	verdicts []verdict // by position on the trail
	judged   []int32
	levels   uint64 // a bit for each member's level, modulo 64
	stack    []store.Lit
	lits     []store.Lit

	inspect func([]store.Lit) // tests check each clause through it
}

type member struct {
	min    int32
	cause  int32 // its event's position plus one; 0 if the side is not a member
	listed bool
}

type verdict uint8

const (
	unjudged verdict = iota
	implied
	needed
)

const maxImplicationDepth = 12

// use starts afresh on an engine.
func (l *learner) use(e *engine.Engine) {
	if e != l.engine {
		l.activity.followers = followers(e)
	}
	l.engine, l.domains, l.clauses = e, e.Domains, e.Clauses
	l.activity.reset()
}

// gather reads the failure and returns the deepest level that it involves.
func (l *learner) gather() int {
	l.stack = l.engine.ExplainConflict(l.stack[:0])
	l.noteUse(l.domains.Conflict.Why)
	level := int32(0)
	for _, lit := range l.stack {
		if at := l.domains.Cause(lit); at >= 0 {
			level = max(level, l.domains.Trail[at].Level)
		}
	}
	return int(level)
}

func (l *learner) noteUse(why store.Reason) {
	if why.Kind() == store.FromClause {
		l.clauses.Used(why.A)
	}
}

// analyse returns the clause for the gathered failure, the level at which it
// sets its first literal, and the number of levels that it spans. It returns no
// clause once stop is set, since the long reasons of many literals can take seconds.
func (l *learner) analyse(level, root int, stop *atomic.Bool) (lits []store.Lit, backTo, lbd int) {
	d := l.domains
	l.members = grow.To(l.members, len(d.Lower))
	l.verdicts = grow.To(l.verdicts, len(d.Trail))
	l.activity.cover(d)
	l.root, l.level, l.pending = int32(root), int32(level), 0
	l.include(l.stack)

	at := len(d.Trail) - 1
	for ; ; at-- {
		e := &d.Trail[at]
		m := &l.members[e.Side]
		if int(m.cause) != at+1 {
			continue
		}
		need := store.Lit{Side: e.Side, Min: m.min}
		m.cause = 0
		l.pending--
		if l.pending == 0 {
			l.lits = append(l.lits[:0], need.Not())
			break
		}
		if cancel.Stopped(stop) {
			l.clear()
			return nil, 0, 0
		}
		l.noteUse(e.Why)
		l.stack = l.engine.Explain(at, need, l.stack[:0])
		l.include(l.stack)
	}
	backTo, lbd = l.minimise()
	l.activity.decay()
	if l.inspect != nil {
		l.inspect(l.lits)
	}
	return l.lits, backTo, lbd
}

func (l *learner) include(lits []store.Lit) {
	d := l.domains
	d.Change(len(lits))
	for _, lit := range lits {
		m := &l.members[lit.Side]
		if m.cause != 0 && m.min >= lit.Min {
			continue
		}
		at := d.Cause(lit)
		if at < 0 || d.Trail[at].Level <= l.root {
			continue
		}
		if d.Trail[at].Level == l.level && (m.cause == 0 || d.Trail[m.cause-1].Level != l.level) {
			l.pending++
		}
		if !m.listed {
			l.sides = append(l.sides, lit.Side)
			l.activity.bump(lit)
		}
		*m = member{lit.Min, int32(at) + 1, true}
	}
}

// minimise adds to the clause the members that the others do not imply.
func (l *learner) minimise() (backTo, lbd int) {
	d := l.domains
	l.levels, l.stack = 0, l.stack[:0]
	for _, side := range l.sides {
		if cause := l.members[side].cause; cause != 0 {
			l.levels |= 1 << (d.Trail[cause-1].Level & 63)
		}
	}
	var spanned [64]int32
	levels := spanned[:0]
	for _, side := range l.sides {
		m := l.members[side]
		lit := store.Lit{Side: side, Min: m.min}
		if m.cause == 0 || l.follows(int(m.cause-1), lit, 0) {
			continue
		}
		l.lits = append(l.lits, lit.Not())
		level := d.Trail[m.cause-1].Level
		if int(level) > backTo {
			backTo = int(level)
			l.lits[1], l.lits[len(l.lits)-1] = lit.Not(), l.lits[1]
		}
		if len(levels) < cap(levels) && !slices.Contains(levels, level) {
			levels = append(levels, level)
		}
	}
	l.clear()
	return backTo, len(levels) + 1
}

func (l *learner) clear() {
	for _, side := range l.sides {
		l.members[side] = member{}
	}
	for _, at := range l.judged {
		l.verdicts[at] = unjudged
	}
	l.sides, l.judged = l.sides[:0], l.judged[:0]
}

// follows reports whether members that came earlier imply need, set at a position.
func (l *learner) follows(position int, need store.Lit, depth int) bool {
	d := l.domains
	if why := d.Trail[position].Why; why.Kind() == store.Decided || l.engine.Lengthy(why) || depth > maxImplicationDepth {
		return false
	}
	start := len(l.stack)
	l.stack = l.engine.Explain(position, need, l.stack)
	all := true
	for i, end := start, len(l.stack); i < end && all; i++ {
		lit := l.stack[i]
		if m := l.members[lit.Side]; m.cause != 0 && m.min >= lit.Min && int(m.cause) <= position {
			continue
		}
		at := d.Cause(lit)
		if at < 0 || d.Trail[at].Level <= l.root {
			continue
		}
		if e := &d.Trail[at]; l.verdicts[at] == unjudged {
			l.verdicts[at], l.judged = needed, append(l.judged, int32(at))
			if l.levels>>(e.Level&63)&1 == 1 && l.follows(at, e.Lit, depth+1) {
				l.verdicts[at] = implied
			}
		}
		all = l.verdicts[at] == implied
	}
	l.stack = l.stack[:start]
	return all
}
