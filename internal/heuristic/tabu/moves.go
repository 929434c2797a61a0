package tabu

import "slices"

// The moves. Only a change on a critical path can shorten it. A task of a block, which
// is a stretch of that path on one machine, goes to an end of the block, or an end goes
// inside (Zhang, Li, Guan and Rao); or a task goes to another of its machines
// (Mastrolilli and Gambardella). Each move's lateness is estimated from the heads and
// tails around it (Balas and Vazacopoulos).
type move struct {
	old, new *slot
	place    int // among the others on the new one's machine
}

// A choice is the best move so far, and a random one in case all are forbidden.
type choice struct {
	best, spare  move
	score        int64
	ties, listed int
}

// maxJump limits how many tasks a move passes on its machine, which its estimate costs.
const maxJump = 24

// maxInside limits how many tasks of a block try the places inside it, at each move.
const maxInside = 24

// choose walks back along a random critical path.
func (s *Search) choose(latest int32) choice {
	s.choice = choice{score: far}
	var last *slot // of the block in hand
	atEnd := true
	for v := latest; v != nowhere; {
		n := &s.nodes[v]
		if len(n.options) > 0 {
			s.tryOptions(n)
		}
		i := s.criticalLink(v)
		if last != nil && (i < 0 || i >= len(n.running) || n.running[i].machine != last.machine) {
			first := n.running[slices.IndexFunc(n.running, func(t *slot) bool { return t.machine == last.machine })]
			s.tryBlock(first, last, i < 0, atEnd)
			last = nil
		}
		if i < 0 {
			break
		}
		if last == nil && i < len(n.running) {
			last, atEnd = n.running[i], s.tails[v] == -n.deadline || s.leadsOnlyTo(v, latest)
		}
		v = n.before[i].node
	}
	return s.choice
}

func (s *Search) leadsOnlyTo(v, latest int32) bool {
	return slices.ContainsFunc(s.nodes[v].after, func(l link) bool { return l.node == latest })
}

// criticalLink draws one of the links that hold a node back, or returns -1 if only its release does.
func (s *Search) criticalLink(v int32) int {
	chosen, count := -1, 0
	for i, l := range s.nodes[v].before {
		if s.heads[l.node]+l.lag == s.heads[v] {
			count++
			if count == 1 || s.random.IntN(count) == 0 {
				chosen = i
			}
		}
	}
	s.Step(len(s.nodes[v].before))
	return chosen
}

// tryBlock leaves out the moves at the path's own ends that cannot shorten it.
func (s *Search) tryBlock(first, last *slot, atStart, atEnd bool) {
	m, from, to := first.machine, first.place, last.place
	atStart, atEnd = atStart && m.Setups == nil, atEnd && m.Setups == nil
	for i := from + 1; i <= to; i++ {
		if t := m.sequence[i]; !atStart || s.ready(t)+t.from < s.heads[first.node]+first.from {
			s.tryShift(t, from)
			if i > from+1 {
				s.tryShift(first, i)
			}
		}
	}
	for i := from; i < to; i++ {
		if t := m.sequence[i]; !atEnd || s.rest(t)-t.to < s.tails[last.node]-last.to {
			s.tryShift(t, to)
			if i < to-1 {
				s.tryShift(last, i)
			}
		}
	}
	if m.Setups != nil {
		s.tryInside(m.sequence[from : to+1])
	}
}

// tryInside moves some tasks to each place near them. Without set-ups, no such move could shorten a block.
func (s *Search) tryInside(block []*slot) {
	for range min(len(block)-2, maxInside) {
		i := 1 + s.random.IntN(len(block)-2)
		for _, other := range block[max(i-maxJump, 1):min(i+maxJump+1, len(block)-1)] {
			if other != block[i] {
				s.tryShift(block[i], other.place)
			}
		}
	}
}

// passed returns the tasks that t passes on its way to a place.
func passed(t *slot, place int) []*slot {
	if place > t.place {
		return t.machine.sequence[t.place+1 : place+1]
	}
	return t.machine.sequence[place:t.place]
}

func (s *Search) tryShift(t *slot, place int) {
	m, others, later := t.machine, passed(t, place), place > t.place
	if len(others) > maxJump || later && s.mayPrecede(t, m.sequence[place]) || !later && s.mayFollow(t, m.sequence[place]) {
		return
	}
	stretch := s.stretch[:0]
	if later {
		stretch = append(append(stretch, others...), t)
	} else {
		stretch = append(append(stretch, t), others...)
	}
	forbidden := slices.ContainsFunc(others, func(other *slot) bool {
		return later && s.isForbidden(other, t) || !later && s.isForbidden(t, other)
	})
	s.consider(move{t, t, place}, s.estimate(m.at(min(place, t.place)-1), stretch, m.at(max(place, t.place)+1)), 0, forbidden)
}

// estimate returns the greatest lateness through a stretch of tasks between two others.
func (s *Search) estimate(before *slot, stretch []*slot, after *slot) int64 {
	var heads [maxJump + 1]int64
	var head, tail int64
	if before != nil {
		head = s.heads[before.node]
	}
	for i, t := range stretch {
		heads[i] = s.ready(t)
		if before != nil {
			heads[i] = max(heads[i], head+lag(before, t))
		}
		before, head = t, heads[i]
	}
	if after != nil {
		tail = s.tails[after.node]
	}
	lateness := int64(-far)
	for i, t := range slices.Backward(stretch) {
		own := s.rest(t)
		if after != nil {
			own = max(own, tail+lag(t, after))
		}
		after, tail, lateness = t, own, max(lateness, heads[i]+own)
	}
	s.Read(len(stretch))
	return lateness
}

func (s *Search) tryOptions(n *node) {
	old := n.running[len(n.running)-1]
	ready, rest := s.ready(old), s.rest(old)
	for _, t := range n.options {
		m, longer := t.machine, t.to-t.from-n.length
		if m == old.machine {
			continue
		}
		best, least := -1, int64(far)
		for place := 0; place <= len(m.sequence); place++ {
			before, after, head, tail := m.at(place-1), m.at(place), ready, rest+longer
			if before != nil {
				if s.mayPrecede(old, before) {
					break
				}
				head = max(head, s.heads[before.node]+lag(before, t))
			}
			if after != nil {
				tail = max(tail, s.tails[after.node]+lag(t, after))
			}
			s.Read(1)
			if head+tail < least && (after == nil || !s.mayFollow(old, after)) {
				best, least = place, head+tail
			}
			if tail == rest+longer && best >= 0 && m.Setups == nil {
				break
			}
		}
		if best >= 0 {
			s.consider(move{old, t, best}, least, longer, s.isForbidden(t, t))
		}
	}
}

// consider weighs a move by its lateness, and by the work that it adds.
func (s *Search) consider(m move, lateness, work int64, forbidden bool) {
	c := &s.choice
	c.listed++
	if s.random.IntN(c.listed) == 0 {
		c.spare = m
	}
	score := 4*lateness + s.thrift*work
	if forbidden && lateness >= s.record || score > c.score {
		return
	}
	if score < c.score {
		c.score, c.ties = score, 0
	}
	c.ties++
	if s.random.IntN(c.ties) == 0 {
		c.best = m
	}
}
