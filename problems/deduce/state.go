package deduce

import (
	"slices"
)

type status uint8

const (
	open status = iota
	placed
	removed
)

// A tally is where a unit stands.
type tally struct {
	left int32 // marks that it still needs, or may still take
	open int32 // candidates that are neither placed nor removed
}

// A state is a board with its pencil marks.
type state struct {
	*layout
	status  []status // by candidate
	tallies []tally  // by unit
	unknown int      // open candidates

	cause   []int32 // by candidate: the unit that settled it, or none
	pending []int32 // units that have come to have a single
	broken  int32   // a unit that can no longer be filled, or none
}

const none = -1

// newState returns a board that must be set or copied to before it is used.
func newState(l *layout) *state {
	n := len(l.candidates)
	return &state{layout: l, status: make([]status, n), cause: make([]int32, n), tallies: make([]tally, len(l.units))}
}

// setTo makes s the board that has just the clues, and reports false if they plainly clash.
// Counting what is left afterwards is quicker than placing them one by one.
func (s *state) setTo(clues []int) bool {
	clear(s.status)
	s.unknown, s.broken, s.pending = 0, none, s.pending[:0]
	for u := range s.tallies {
		s.tallies[u] = tally{left: int32(s.units[u].Need)}
		s.strikeIfFull(int32(u))
	}
	for _, c := range clues {
		if s.status[c] != open {
			continue
		}
		s.status[c] = placed
		for _, u := range s.unitsOf[c] {
			s.tallies[u].left--
			s.strikeIfFull(u)
		}
	}
	for c, st := range s.status {
		if st == open {
			s.unknown++
			for _, u := range s.unitsOf[c] {
				s.tallies[u].open++
			}
		}
	}
	for u := range int32(len(s.tallies)) {
		if t := s.tallies[u]; t.open < t.left && s.isExact(u) {
			return false
		} else if s.hasSingle(u) {
			s.pending = append(s.pending, u)
		}
	}
	return !slices.ContainsFunc(clues, func(c int) bool { return s.status[c] != placed })
}

// strikeIfFull leaves the tallies to be counted later.
func (s *state) strikeIfFull(u int32) {
	if s.tallies[u].left > 0 {
		return
	}
	for _, c := range s.units[u].Members {
		if s.status[c] == open {
			s.status[c], s.cause[c] = removed, u
		}
	}
}

// copyFrom makes s the same board as t. Causes are not copied.
func (s *state) copyFrom(t *state) {
	copy(s.status, t.status)
	copy(s.tallies, t.tallies)
	s.unknown, s.broken, s.pending = t.unknown, t.broken, s.pending[:0]
}

// place marks the open candidate c and clears every unit that it fills.
func (s *state) place(c int, cause int32) {
	s.status[c], s.cause[c] = placed, cause
	s.unknown--
	for _, u := range s.unitsOf[c] {
		s.tallies[u].left--
		s.tallies[u].open--
	}
	for _, u := range s.unitsOf[c] {
		if t := s.tallies[u]; t.left > 0 || t.open == 0 {
			continue
		}
		for _, other := range s.units[u].Members {
			if s.status[other] == open {
				s.remove(other, u)
			}
		}
	}
}

// remove strikes out the open candidate c.
func (s *state) remove(c int, cause int32) {
	s.status[c], s.cause[c] = removed, cause
	s.unknown--
	for _, u := range s.unitsOf[c] {
		t := &s.tallies[u]
		t.open--
		if t.open > t.left || t.left == 0 || !s.isExact(u) {
			continue
		}
		if t.open == t.left {
			s.pending = append(s.pending, u)
		} else if s.broken == none {
			s.broken = u
		}
	}
}

// wants reports whether unit u must still be given a mark.
func (s *state) wants(u int32) bool { return s.tallies[u].left > 0 && s.isExact(u) }

func (s *state) hasSingle(u int32) bool {
	return s.tallies[u].open == s.tallies[u].left && s.wants(u)
}

// appendOpen appends the open candidates of unit u.
func (s *state) appendOpen(list []int, u int32) []int {
	for _, c := range s.units[u].Members {
		if s.status[c] == open {
			list = append(list, c)
		}
	}
	return list
}

// fillSingles plays the pending singles, and those that follow from them,
// breadth first. It stops at a broken unit, or once it has filled limit units.
func (s *state) fillSingles(limit int) (filled int) {
	for next := 0; next < len(s.pending) && filled < limit && s.broken == none; next++ {
		u := s.pending[next]
		if !s.hasSingle(u) {
			continue
		}
		filled++
		for _, c := range s.units[u].Members {
			if s.status[c] == open {
				s.place(c, u)
			}
		}
	}
	s.pending = s.pending[:0]
	return filled
}

// A move is a step before it is put into words.
type move struct {
	technique     Technique
	place, remove []int
	base, cover   []int32     // the units that the argument is about
	rule          *ruleEngine // or the rule
	chain         []int       // the candidates of a chain, or those of which a combination needs one
	proof         *proof
	rules         []*ruleEngine // that the proof uses, once it is told
}

func (s *state) apply(m move) {
	for _, c := range m.remove {
		if s.status[c] == open {
			s.remove(c, none)
		}
	}
	for _, c := range m.place {
		if s.status[c] == open {
			s.place(c, none)
		}
	}
}

// single finds the first unit with no more places than it needs marks.
func (s *state) single() (move, bool) {
	for u := range int32(len(s.tallies)) {
		if s.hasSingle(u) {
			return move{technique: Single, place: s.appendOpen(nil, u), base: []int32{u}}, true
		}
	}
	return move{}, false
}
