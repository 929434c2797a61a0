package store

import "slices"

// Level returns the number of decisions in force.
func (s *Store) Level() int { return len(s.levels) }

// Start returns the position of a level's first event, which is its decision.
func (s *Store) Start(level int) int {
	if level == 0 {
		return 0
	}
	return int(s.levels[level-1].events)
}

// Decision returns the literal that opened a level, counted from 1.
func (s *Store) Decision(level int) Lit { return s.Trail[s.Start(level)].Lit }

// Decide opens a level with l, which must be undecided, at a fixpoint.
func (s *Store) Decide(l Lit) {
	if len(s.levels) == 0 {
		s.Compact()
	}
	s.levels = append(s.levels, level{int32(len(s.Trail)), int32(len(s.saved)), int32(len(s.listed))})
	s.Set(l, Because(Decided, NoOwner, 0, 0))
}

// Undo takes back every level above the given one.
func (s *Store) Undo(level int) {
	if level >= len(s.levels) {
		return
	}
	to := s.levels[level]
	s.Work += int64(len(s.Trail)) - int64(to.events)
	for i := len(s.Trail) - 1; i >= int(to.events); i-- {
		e := &s.Trail[i]
		s.Lower[e.Side], s.latest[e.Side] = e.Old, e.Prev
		if set := s.links[e.Side>>1].set; set < 0 {
			s.sets[-set].removed -= int32(e.Side & 1)
		}
	}
	for i := len(s.saved) - 1; i >= int(to.cells); i-- {
		s.Cells[s.saved[i].cell] = s.saved[i].old
	}
	s.Trail, s.Head = s.Trail[:to.events], int(to.events)
	s.saved, s.listed, s.levels = s.saved[:to.cells], s.listed[:to.listed], s.levels[:level]
}

// Compact shortens the current level, all of whose events must have been
// propagated. Root events become facts. Deeper ones merge into one per side,
// explained by the decisions, so that bounds which creep towards each other
// over a wide domain take no more memory as they go.
func (s *Store) Compact() {
	if len(s.levels) == 0 {
		for _, e := range s.Trail {
			s.Facts[e.Side], s.latest[e.Side] = e.Min, -1
		}
		s.Trail, s.Head, s.saved, s.listed = s.Trail[:0], 0, s.saved[:0], s.listed[:0]
		return
	}
	top := s.levels[len(s.levels)-1]
	kept := s.Trail[:top.events+1]
	for _, e := range s.Trail[top.events+1:] {
		if e.Prev <= top.events {
			e.Min, e.Why = s.Lower[e.Side], Because(Path, NoOwner, 0, 0)
			s.latest[e.Side] = int32(len(kept))
			kept = append(kept, e)
		}
	}
	s.Trail, s.Head, s.listed = kept, len(kept), s.listed[:top.listed]

	seen, saved := make([]bool, len(s.Cells)), s.saved[:top.cells]
	for _, c := range s.saved[top.cells:] {
		if !seen[c.cell] {
			seen[c.cell], saved = true, append(saved, c)
		}
	}
	s.saved = saved
}

// Seal marks the state that [Store.Reset] returns to. No domain has changed yet.
func (s *Store) Seal() {
	s.sealedVars, s.sealedSets, s.initialCells = len(s.links), len(s.sets), slices.Clone(s.Cells)
}

// Reset returns to the declared domains and forgets the Booleans made since Seal.
func (s *Store) Reset() {
	s.Undo(0)
	s.Compact()
	for _, set := range s.sets[s.sealedSets:] {
		s.links[set.x>>1] = link{}
	}
	sides := 2 * s.sealedVars
	s.sets, s.links = s.sets[:s.sealedSets], s.links[:s.sealedVars]
	for i := range s.sets {
		set := &s.sets[i]
		set.removed = 0
		set.sparse = slices.DeleteFunc(set.sparse, func(v valueBool) bool { return int(v.is) >= sides })
	}
	s.declared, s.latest = s.declared[:sides], s.latest[:sides]
	s.Lower, s.Facts = append(s.Lower[:0], s.declared...), append(s.Facts[:0], s.declared...)
	copy(s.Cells, s.initialCells)
}

// Cause returns the position of the event that made l true, or -1 for a fact.
func (s *Store) Cause(l Lit) int {
	if s.Facts[l.Side] >= l.Min {
		return -1
	}
	at := s.latest[l.Side]
	for s.Trail[at].Old >= l.Min {
		at = s.Trail[at].Prev
	}
	return int(at)
}

// LowerBefore returns a side's bound just before the event at a position.
func (s *Store) LowerBefore(x Side, position int) int32 {
	bound := s.Lower[x]
	for at := s.latest[x]; int(at) >= position; at = s.Trail[at].Prev {
		bound = s.Trail[at].Old
	}
	return bound
}
