package cdcl

import (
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
	modes    *modes // the search's
	activity activity

	members []member // by side; of two bounds on a side only the stronger matters
	sides   []store.Side
	root    int32 // what stands at this level is taken for granted
	level   int32
	pending int // members from the failing level

	verdicts []verdict // by position on the trail
	judged   []int32
	levels   uint64  // a bit for each member's level, modulo 64
	spanned  []int64 // by level: the last of the spans that had it
	spans    int64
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
func (l *learner) gather(root int) int {
	l.root = int32(root)
	l.stack, l.spanned = l.engine.ExplainConflict(l.stack[:0]), grow.To(l.spanned, l.domains.Level()+1)
	l.noteUse(l.domains.Conflict.Why)
	level := 0
	for _, lit := range l.stack {
		level = max(level, l.domains.LevelOf(lit))
	}
	return level
}

// noteUse tells the store of a clause whose literals are on the stack.
func (l *learner) noteUse(why store.Reason) {
	if why.Kind() != store.FromClause {
		return
	}
	lbd := l.clauses.LBD(why.A)
	if lbd == 0 {
		return
	}
	if l.modes.isLong() { // it does not pay in a short search
		lbd = l.span(l.stack, lbd)
	}
	l.clauses.Used(why.A, lbd)
}

// span counts the levels of true literals, up to a limit.
func (l *learner) span(lits []store.Lit, limit int) (levels int) {
	l.spans++
	for _, lit := range lits {
		if level := l.domains.LevelOf(lit); level > int(l.root) && l.isNewLevel(level) {
			levels++
			if levels == limit {
				break
			}
		}
	}
	return levels
}

// isNewLevel reports whether the current span meets a level for the first time.
func (l *learner) isNewLevel(level int) bool {
	last := l.spanned[level]
	l.spanned[level] = l.spans
	return last != l.spans
}

// decisionsBehind appends the decisions that true literals follow from. It uses up lits.
func (l *learner) decisionsBehind(lits, decisions []store.Lit) []store.Lit {
	d := l.domains
	l.verdicts = grow.To(l.verdicts, len(d.Trail))
	for ; len(lits) > 0; d.Change(1) {
		at := d.Cause(lits[len(lits)-1])
		lits = lits[:len(lits)-1]
		if at < 0 || d.Trail[at].Level == 0 || l.verdicts[at] != unjudged {
			continue
		}
		l.verdicts[at], l.judged = needed, append(l.judged, int32(at))
		if event := &d.Trail[at]; event.Why.Kind() == store.Decided {
			decisions = append(decisions, event.Lit)
		} else {
			lits = l.engine.Explain(at, event.Lit, lits)
		}
	}
	l.clear()
	return decisions
}

// analyse returns the clause for the gathered failure, the level at which it
// sets its first literal, and the number of levels that it spans. It returns no
// clause once stop is set, since the long reasons of many literals can take seconds.
func (l *learner) analyse(level int, stop *atomic.Bool) (lits []store.Lit, backTo, lbd int) {
	d := l.domains
	l.members = grow.To(l.members, len(d.Lower))
	l.verdicts = grow.To(l.verdicts, len(d.Trail))
	l.activity.cover(d)
	l.level, l.pending = int32(level), 0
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
		l.stack = l.engine.Explain(at, need, l.stack[:0])
		l.noteUse(e.Why)
		l.include(l.stack)
	}
	backTo, lbd = l.minimise()
	if l.modes.isLong() {
		l.bumpReasons()
	}
	l.clear()
	l.modes.learn(lbd)
	l.activity.adapt(d, l.modes, level)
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
	l.spans++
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
		if l.isNewLevel(int(level)) {
			lbd++
		}
	}
	return backTo, lbd + 1
}

// bumpReasons gives activity to what the new clause's literals followed from (Liang and others).
func (l *learner) bumpReasons() {
	const readPerLiteral = 20
	d, read := l.domains, 0
	for _, lit := range l.lits[1:] {
		at := d.Cause(lit.Not())
		if read > readPerLiteral*len(l.lits) || l.engine.Lengthy(d.Trail[at].Why) {
			continue
		}
		l.stack = l.engine.Explain(at, lit.Not(), l.stack[:0])
		read += len(l.stack)
		for _, cause := range l.stack {
			if m := &l.members[cause.Side]; !m.listed && d.Facts[cause.Side] < cause.Min {
				m.listed, l.sides = true, append(l.sides, cause.Side)
				l.activity.bump(cause)
			}
		}
	}
	d.Read(read)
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
