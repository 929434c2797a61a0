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

// A subsetSearch looks for size units of one crossing.
type subsetSearch struct {
	*state
	*crossing
	size   int
	n      int                          // how many base units are narrow enough to take part
	unit   [maxCrossing]int32           // those units
	spans  [maxCrossing]bitset.BitSet   // and the covering units that each still reaches
	unions [maxSubset + 1]bitset.BitSet // by depth: of the chosen units' spans
	chosen [maxSubset]int32
	found  move
}

// subset finds a subset of the fewest units that removes something.
func (s *subsetSearch) subset() (move, bool) {
	for s.size = 2; s.size <= maxSubset; s.size++ {
		for i := range s.crossings {
			s.load(&s.crossings[i])
			if s.extend(0, 0) {
				return s.found, true
			}
		}
	}
	return move{}, false
}

func (s *subsetSearch) load(x *crossing) {
	s.crossing, s.n = x, 0
	for _, u := range x.base {
		if !s.wants(u) {
			continue
		}
		span := s.spans[s.n].ClearAll()
		for _, c := range s.units[u].Members {
			if s.status[c] == open {
				span.Set(uint(x.slot[x.coverOf[c]]))
			}
		}
		if int(span.Count()) <= s.size {
			s.unit[s.n] = u
			s.n++
		}
	}
}

// extend adds units from position from onwards to the depth already chosen.
func (s *subsetSearch) extend(from, depth int) bool {
	span := &s.unions[depth]
	if depth >= 2 && max(depth, int(span.Count())) == s.size && s.confines(s.chosen[:depth], span) {
		return true
	}
	for i := from; i < s.n && depth < s.size; i++ {
		if int(span.UnionCardinality(&s.spans[i])) <= s.size {
			span.CopyFull(&s.unions[depth+1])
			s.unions[depth+1].InPlaceUnion(&s.spans[i])
			s.chosen[depth] = s.unit[i]
			if s.extend(i+1, depth+1) {
				return true
			}
		}
	}
	return false
}

// confines reports whether base uses up the units in span, and these have
// other candidates. It then records the move.
func (s *subsetSearch) confines(base []int32, span *bitset.BitSet) bool {
	var spare tally
	for slot := range span.EachSet() {
		t := s.tallies[s.cover[slot]]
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
	for slot := range span.EachSet() {
		v := s.cover[slot]
		m.cover = append(m.cover, v)
		m.remove = s.appendOpen(m.remove, v)
	}
	m.remove = slices.DeleteFunc(m.remove, func(c int) bool {
		return slices.ContainsFunc(s.unitsOf[c], func(u int32) bool { return slices.Contains(base, u) })
	})
	slices.Sort(m.cover)
	slices.Sort(m.remove)
	if s.digit(m.base[0]) != 0 && s.digit(m.cover[0]) != 0 {
		m.technique = Fish
	}
	s.found = m
	return true
}
