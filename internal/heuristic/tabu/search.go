// Package tabu is tabu search over the order of the tasks on machines, and over
// the choice of machine (Nowicki and Smutnicki).
//
// The violation that it lessens is lateness: by how much the earliest times that an
// order allows pass the variables' upper bounds. An objective that is such a time is
// lowered through its bound. A move may not undo a recent one, unless it promises
// a record. Each costs about one pass over the tasks.
//
// It knows only no-overlaps and precedences. So package order takes its schedules
// as priorities, and places the tasks again under every constraint.
package tabu

import (
	"math/rand/v2"
	"slices"
	"sync/atomic"

	"github.com/whittle/whittle/csp"
	"github.com/whittle/whittle/internal/base/cancel"
	"github.com/whittle/whittle/internal/heuristic"
	"github.com/whittle/whittle/internal/kernel/store"
)

// A Search is an order of tasks on its way to a better one.
type Search struct {
	graph
	random *rand.Rand
	stop   *atomic.Bool
	goal   int32 // the node to make early, or nowhere

	moves     int64
	forbidden []int64 // by a hash of two slots: the move until which the first may not go before the second
	choice    choice
	stretch   [maxJump + 1]*slot

	record   int64 // the least lateness since the last restart
	recordAt int64 // move
	shakes   int   // random moves still to make
	tenure   int64 // a move stays forbidden for one to two times so many
	thrift   int64 // what added work weighs, in quarters of as much lateness
	least    int64 // the least lateness ever, which the best schedule has
	leastAt  int64 // work
	best     layout
	timely   layout // the last that was not late; empty once it is taken
}

// A layout is the times of the nodes and the options that they take.
type layout struct {
	times   []int64
	options []*slot
}

const (
	stallPatience = 20_000_000 // work
	hashBits      = 14
	shakes        = 10 // random moves after a restart
	patience      = 40 // moves without a record before a restart, for each task
)

// New returns nil if there is no such graph. It makes the objective as small as it can, if that is a time.
func New(t heuristic.Task, noOverlaps []csp.Constraint) *Search {
	var goal store.Side
	if terms := t.Terms.Terms; len(terms) == 1 {
		goal = terms[0].Side
	}
	s := &Search{random: t.Rand(), stop: t.Stop, tenure: 10, thrift: 1, forbidden: make([]int64, 1<<hashBits)}
	if !s.read(t.Root, noOverlaps) || !s.build(s.greedy, s.stopped) {
		return nil
	}
	for v := int32(1); int(v) < len(s.nodes); v++ {
		if s.nodes[v].variable == goal {
			s.goal, s.ends = v, append(s.ends, v)
		}
	}
	s.startOver()
	return s
}

func (s *Search) stopped() bool { return cancel.Stopped(s.stop) }

// hasGoal reports whether one schedule can be better than another.
func (s *Search) hasGoal() bool { return s.goal != nowhere }

// Beat has the search go on from a solution, unless its own best is as good.
func (s *Search) Beat(solution store.Bounds) {
	goal := &s.nodes[s.goal]
	if !s.hasGoal() || int64(solution[goal.variable]) > goal.deadline {
		return
	}
	goal.deadline = int64(solution[goal.variable]) - 1
	s.build(func(v int32) (int64, *slot) {
		n := &s.nodes[v]
		if int(n.variable) >= len(solution) { // one that compiling added
			return -far, nil
		}
		if len(n.options) == 0 {
			return int64(solution[n.variable]), nil
		}
		return int64(solution[n.variable]), n.options[max(0, slices.IndexFunc(n.options, func(t *slot) bool { return solution[t.runs.Side] >= t.runs.Min }))]
	}, func() bool { return false })
	s.startOver()
}

func (s *Search) startOver() { s.least, s.record, s.shakes = far, far, 0 }

// Explore goes on for about so much work, and reports false if no move is left.
func (s *Search) Explore(budget int64) bool {
	for end := s.Work() + budget; s.Work() < end && !s.stopped(); {
		latest := s.latest()
		lateness := s.heads[latest] - s.nodes[latest].deadline
		if lateness <= 0 {
			s.save(&s.timely)
			if !s.hasGoal() {
				return false
			}
			s.nodes[s.goal].deadline = s.heads[s.goal] - 1
			s.updateTails(len(s.order) - 1)
			s.startOver()
			continue
		}
		s.note(lateness)
		if s.moves-s.recordAt > patience*int64(s.slots) {
			s.restart()
		} else if !s.step(latest) {
			return false
		}
	}
	return true
}

// latest returns the node that is furthest past its deadline.
func (s *Search) latest() int32 {
	latest := s.ends[0]
	for _, v := range s.ends {
		if s.heads[v]-s.nodes[v].deadline > s.heads[latest]-s.nodes[latest].deadline {
			latest = v
		}
	}
	s.Step(len(s.ends))
	return latest
}

func (s *Search) note(lateness int64) {
	if lateness < s.record {
		s.record, s.recordAt = lateness, s.moves
	}
	if lateness < s.least {
		s.leastAt = s.Work()
	}
	if lateness < s.least || lateness == s.least && s.recordAt == s.moves {
		s.least = lateness
		s.save(&s.best)
	}
}

// restart goes back to the best schedule, shakes it, and draws new settings, since no one suits every model.
func (s *Search) restart() {
	s.build(func(v int32) (int64, *slot) { return s.best.times[v], s.best.options[v] }, func() bool { return false })
	s.shakes, s.recordAt = shakes, s.moves
	s.tenure, s.thrift = 5+s.random.Int64N(12), s.random.Int64N(4)
}

func (s *Search) save(l *layout) {
	l.times, l.options = append(l.times[:0], s.heads...), l.options[:0]
	for v := range s.nodes {
		var option *slot
		if n := &s.nodes[v]; len(n.options) > 0 {
			option = n.running[len(n.running)-1]
		}
		l.options = append(l.options, option)
	}
	s.Step(len(s.nodes))
}

func (s *Search) step(latest int32) bool {
	c := s.choose(latest)
	s.moves++
	if c.listed == 0 { // this path cannot be shortened, but another order might avoid it
		return s.moves-s.recordAt < 8
	}
	m := c.best
	if s.shakes > 0 || m.old == nil {
		m = c.spare
	}
	if s.shakes > 0 {
		s.shakes, s.record = s.shakes-1, far
	}
	until := s.moves + s.tenure + s.random.Int64N(s.tenure)
	if m.old != m.new {
		s.forbidden[hash(m.old, m.old)] = until
	} else {
		for _, other := range passed(m.old, m.place) {
			if m.place > m.old.place {
				s.forbidden[hash(m.old, other)] = until
			} else {
				s.forbidden[hash(other, m.old)] = until
			}
		}
	}
	if !s.replace(m.old, m.new, m.place) {
		s.shakes = max(s.shakes, 1)
	}
	return true
}

func hash(a, b *slot) uint64 {
	return (uint64(a.id)<<32 | uint64(b.id)) * 0x9e3779b97f4a7c15 >> (64 - hashBits)
}

// isForbidden reports whether a may not go before b or, if they are the same, be chosen.
func (s *Search) isForbidden(a, b *slot) bool { return s.forbidden[hash(a, b)] > s.moves }

// Take returns the newest schedule that is not late, once: the times of
// the model's variables that it knows, and the literals of the options that run.
func (s *Search) Take() (times map[int]int, options []store.Lit) {
	if len(s.timely.times) == 0 {
		return nil, nil
	}
	times = map[int]int{}
	for v := 1; v < len(s.timely.times); v++ {
		side := s.nodes[v].variable
		times[side.Var().ModelIndex()] = int(s.timely.times[v] * side.Sign())
		if option := s.timely.options[v]; option != nil {
			options = append(options, option.runs)
		}
	}
	s.Change(len(times))
	s.timely.times = s.timely.times[:0]
	return times, options
}

// State reports whether the lateness still falls.
func (s *Search) State() heuristic.State {
	return heuristic.StateAfter(s.Work(), s.leastAt, stallPatience)
}
