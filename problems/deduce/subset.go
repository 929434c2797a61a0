package deduce

// Subsets: if the candidates of k units of one family all lie in k units of
// another, and the first need as many marks as the second can take, then the
// second have no marks to spare for their other candidates. Cells against the
// digits of a row give naked subsets, the reverse gives hidden ones, rows
// against columns for one digit give fish, and regions against rows give the
// counting arguments of Queens and Star Battle. It is Philip Hall's marriage
// condition, met with equality.
//
// Each pair of families falls into independent crossings. One of n units costs at
// worst C(n, k) unions of small sets.

import (
	"math/bits"
	"slices"

	"github.com/bits-and-blooms/bitset"
)

// maxSubset is the most units in a subset. Larger ones are seldom needed, as
// each has a complement that says the same.
const maxSubset = 5

// maxCrossing is the most units of one family in a crossing. Larger ones cost too much to search.
const maxCrossing = 64

// A crossing is a set of units, and the units of another family that hold
// all their candidates.
type crossing struct {
	base, cover []int32
	coverOf     []int32 // by candidate: its unit in the covering family
	slot        []uint8 // by unit: its position in cover
}

// findCrossings pairs every family with every other. familyUnit gives, for each
// family, the unit that holds each candidate.
func (l *layout) findCrossings(families [][]int32, familyUnit [][]int32) {
	for a, bases := range families {
		for b, coverOf := range familyUnit {
			if a != b {
				l.cross(bases, familyUnit[a], coverOf)
			}
		}
	}
}

// cross adds the connected parts of the graph in which each candidate joins
// its base unit to its covering unit.
func (l *layout) cross(bases, baseOf, coverOf []int32) {
	var unseen, reached bitset.BitSet
	for _, u := range bases {
		uncovered := func(c int) bool { return coverOf[c] == none }
		unseen.SetTo(uint(u), l.isExact(u) && !slices.ContainsFunc(l.units[u].Members, uncovered))
	}
	slot := make([]uint8, len(l.units))
	for _, start := range bases {
		if !unseen.Test(uint(start)) {
			continue
		}
		unseen.Clear(uint(start))
		x := crossing{base: []int32{start}, coverOf: coverOf, slot: slot}
		for i := 0; i < len(x.base); i++ {
			for _, c := range l.units[x.base[i]].Members {
				v := coverOf[c]
				if reached.Test(uint(v)) {
					continue
				}
				reached.Set(uint(v))
				slot[v] = uint8(len(x.cover))
				x.cover = append(x.cover, v)
				for _, d := range l.units[v].Members {
					if u := baseOf[d]; u != none && unseen.Test(uint(u)) {
						unseen.Clear(uint(u))
						x.base = append(x.base, u)
					}
				}
			}
		}
		if len(x.base) >= 2 && len(x.base) <= maxCrossing && len(x.cover) <= maxCrossing {
			slices.Sort(x.base)
			l.crossings = append(l.crossings, x)
		}
	}
}

// A subsetSearch looks for size units of one crossing. A set of covering units is a word, by slot.
type subsetSearch struct {
	*state
	*crossing
	*citations
	seen      []crossingState // by crossing
	mostCited uint
	size      int
	narrow    []span // the base units that can take part
	chosen    [maxSubset]int32
	found     move
}

// A span is the covering units that a base unit still reaches.
type span struct {
	unit  int32
	slots uint64
}

// A crossingState spares the search of a crossing that has not changed.
type crossingState struct {
	progress int32 // its open candidates and needed marks, which only fall
	searched int   // the size up to which it has no subset
	spans    []span
}

// forget must be called when candidates come back.
func (s *subsetSearch) forget() {
	for i := range s.seen {
		s.seen[i].progress = none
	}
}

// tooLarge finds a subset that cites too much for an explanation, such as five regions in five
// rows. That makes it a trial, but one that is easier to follow than cases are.
func (s *subsetSearch) tooLarge() (move, bool) {
	s.forget()
	m, ok := s.subset(2 * maxSubset)
	m.technique = Trial
	return m, ok
}

// subset finds a subset of the fewest units that removes something.
func (s *subsetSearch) subset(mostCited uint) (move, bool) {
	s.mostCited = mostCited
	if s.seen == nil {
		s.seen = make([]crossingState, len(s.crossings))
	}
	for s.size = 2; s.size <= maxSubset; s.size++ {
		for i := range s.crossings {
			seen := &s.seen[i]
			s.crossing = &s.crossings[i]
			if s.size == 2 {
				s.refresh(seen)
			}
			if seen.searched >= s.size {
				continue
			}
			s.narrow = s.narrow[:0]
			for _, sp := range seen.spans {
				if bits.OnesCount64(sp.slots) <= s.size {
					s.narrow = append(s.narrow, sp)
				}
			}
			if s.extend(0, 0, 0) {
				return s.found, true
			}
			seen.searched = s.size
		}
	}
	return move{}, false
}

func (s *subsetSearch) refresh(seen *crossingState) {
	var progress int32
	for _, u := range s.base {
		progress += s.tallies[u].open
	}
	for _, u := range s.cover {
		progress += s.tallies[u].left
	}
	if progress == seen.progress {
		return
	}
	*seen = crossingState{progress: progress, spans: seen.spans[:0]}
	for _, u := range s.base {
		if !s.wants(u) {
			continue
		}
		sp := span{unit: u}
		for _, c := range s.units[u].Members {
			if s.status[c] == open {
				sp.slots |= 1 << s.slot[s.coverOf[c]]
			}
		}
		seen.spans = append(seen.spans, sp)
	}
}

// extend adds units from position from onwards to the depth already chosen, which reach slots.
func (s *subsetSearch) extend(from, depth int, slots uint64) bool {
	if depth >= 2 && max(depth, bits.OnesCount64(slots)) == s.size && s.confines(s.chosen[:depth], slots) {
		return true
	}
	for i := from; i < len(s.narrow) && depth < s.size; i++ {
		if union := slots | s.narrow[i].slots; bits.OnesCount64(union) <= s.size {
			s.chosen[depth] = s.narrow[i].unit
			if s.extend(i+1, depth+1, union) {
				return true
			}
		}
	}
	return false
}

// confines reports whether base uses up the units in slots, and these have
// other candidates. It then records the move.
func (s *subsetSearch) confines(base []int32, slots uint64) bool {
	var spare tally
	for rest := slots; rest != 0; rest &= rest - 1 {
		t := s.tallies[s.cover[bits.TrailingZeros64(rest)]]
		spare.left += t.left
		spare.open += t.open
	}
	for _, u := range base {
		spare.left -= s.tallies[u].left
		spare.open -= s.tallies[u].open
	}
	if spare.left != 0 || spare.open == 0 {
		return false
	}
	m := move{technique: Subset, base: slices.Clone(base)}
	for rest := slots; rest != 0; rest &= rest - 1 {
		v := s.cover[bits.TrailingZeros64(rest)]
		m.cover = append(m.cover, v)
		m.remove = s.appendOpen(m.remove, v)
	}
	if s.ofUnits(m.base, m.cover).Count() > s.mostCited {
		return false
	}
	m.remove = slices.DeleteFunc(m.remove, func(c int) bool {
		return slices.ContainsFunc(s.unitsOf[c], func(u int32) bool { return slices.Contains(base, u) })
	})
	slices.Sort(m.cover)
	slices.Sort(m.remove)
	if s.isFish(m) {
		m.technique = Fish
	}
	s.found = m
	return true
}

func (l *layout) isFish(m move) bool { return l.digit(m.base[0]) != 0 && l.digit(m.cover[0]) != 0 }
