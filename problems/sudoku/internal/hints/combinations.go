package hints

// A sum's cells fall into groups whose digits differ. Each group lists its combinations, cell by
// cell, as a set of sets of digits: 512 bits on a 9×9 grid, where adding a digit to them all is a
// shift. The groups' totals are then matched as in the subset-sum problem (Trick, 2003), and
// the combinations that fit are followed back to the digits that they use.

import (
	"math"
	"math/bits"
	"slices"
)

const (
	maxGroupedSize = 16  // the largest grid whose sets of digits can all be listed
	wordDigits     = 6   // the sets of so many digits fill a word
	maxListed      = 100 // ways to fill all but the last cell of a sum that is tried in full
)

// lacking has, for each of the first digits, the sets in a word that do not have it.
var lacking = [wordDigits + 1]uint64{1: 0x5555555555555555, 0x3333333333333333, 0x0f0f0f0f0f0f0f0f, 0x00ff00ff00ff00ff, 0x0000ffff0000ffff, 0x00000000ffffffff}

// digitSums has the sum of each set of digits, in which bit 0 is the digit 1.
var digitSums = func() (sums [1 << (maxGroupedSize / 2)]struct{ low, high uint8 }) {
	for set := range sums {
		for bit := range bitsOf(uint64(set)) {
			sums[set].low += uint8(bit + 1)
			sums[set].high += uint8(bit + 1 + maxGroupedSize/2)
		}
	}
	return sums
}()

// A sum is a weighted total in which some cells differ.
type sum struct {
	cells, weights []int
	total          int
	apart          []int // by term: those with the same number differ
	groups         []group
	isCoarse       bool // some cells that differ are in different groups
	digits         []int
	used           []uint64
}

// A group is cells of one weight whose digits differ.
type group struct {
	cells        []int
	weight       int
	layers       []uint64 // for each number of cells, from none: the sets of digits that they can hold
	combinations []combination
	least, most  int
	spares       uint64 // what it can take of the sum's slack
	before       uint64 // what the groups before it can
}

type combination struct{ set, total int }

// newSum takes cells that are all distinct.
func newSum(size int, cells, weights, apart []int, total int) *sum {
	s := &sum{cells: cells, weights: weights, apart: apart, total: total, digits: make([]int, len(cells)), used: make([]uint64, len(cells))}
	groupOf := make([]int, len(cells))
	for i, cell := range cells {
		groupOf[i] = len(s.groups)
		for j := range i {
			if apart[j] == apart[i] && weights[j] == weights[i] && size <= maxGroupedSize {
				groupOf[i] = groupOf[j]
			} else if apart[j] == apart[i] {
				s.isCoarse = true
			}
		}
		if groupOf[i] == len(s.groups) {
			s.groups = append(s.groups, group{weight: weights[i]})
		}
		s.groups[groupOf[i]].cells = append(s.groups[groupOf[i]].cells, cell)
	}
	return s
}

func (s *sum) holds(digits []int) bool {
	left := s.total
	for i, cell := range s.cells {
		s.digits[i] = digits[cell]
		left -= s.weights[i] * digits[cell]
		if s.repeats(i) {
			return false
		}
	}
	return left == 0
}

func (s *sum) repeats(i int) bool {
	for j, digit := range s.digits[:i] {
		if digit == s.digits[i] && s.apart[j] == s.apart[i] {
			return true
		}
	}
	return false
}

func (s *sum) narrow(sets []uint64) bool {
	if !s.matchGroups(sets) {
		return false
	}
	if !s.isCoarse {
		return true
	}
	ways := 1
	for _, cell := range s.cells[:len(s.cells)-1] {
		ways = min(ways*bits.OnesCount64(sets[cell]), maxListed+1)
	}
	if ways > maxListed {
		return true
	}
	clear(s.used)
	s.list(sets, 0, s.total)
	for i, cell := range s.cells {
		sets[cell] = s.used[i]
	}
	return s.used[0] != 0
}

// list notes the digits of every way in which the terms from i on make up what is left.
func (s *sum) list(sets []uint64, i, left int) {
	for s.digits[i] = range bitsOf(sets[s.cells[i]]) {
		switch rest := left - s.weights[i]*s.digits[i]; {
		case i+1 < len(s.cells) && !s.repeats(i):
			s.list(sets, i+1, rest)
		case rest == 0 && !s.repeats(i):
			for j, digit := range s.digits {
				s.used[j] |= 1 << digit
			}
		}
	}
}

// matchGroups keeps the combinations that the other groups can complete. The slack is how far
// the total lies from the nearer of its bounds. If a word cannot hold it, only bounds are compared.
func (s *sum) matchGroups(sets []uint64) bool {
	above, below := s.total, -s.total
	for i := range s.groups {
		g := &s.groups[i]
		if !g.combine(sets) {
			return false
		}
		above, below = above-g.least, below+g.most
	}
	slack := min(above, below)
	if slack < 0 {
		return false
	}
	taken := func(g *group, c combination) int {
		if above <= below {
			return c.total - g.least
		}
		return g.most - c.total
	}
	reached := uint64(1)
	for i := range s.groups {
		g := &s.groups[i]
		g.spares, g.before, reached = 0, reached, 0
		for _, c := range g.combinations {
			g.spares |= 1 << taken(g, c)
		}
		for spare := range bitsOf(g.spares) {
			reached |= g.before << spare
		}
	}
	needed := uint64(1) << slack
	for i := len(s.groups) - 1; i >= 0; i-- {
		g := &s.groups[i]
		var fitting, neededBefore uint64
		for spare := range bitsOf(g.spares) {
			if rest := needed >> spare & g.before; rest != 0 {
				fitting, neededBefore = fitting|1<<spare, neededBefore|rest
			}
		}
		kept := g.combinations[:0]
		for _, c := range g.combinations {
			if fitting>>taken(g, c)&1 != 0 || slack >= 64 && c.total-g.least <= above && g.most-c.total <= below {
				kept = append(kept, c)
			}
		}
		if len(kept) == 0 {
			return false
		}
		g.keep(sets, kept)
		needed = neededBefore
	}
	return true
}

// combine lists the group's combinations, and reports whether it has any.
func (g *group) combine(sets []uint64) bool {
	g.combinations, g.least, g.most = g.combinations[:0], math.MaxInt, math.MinInt
	add := func(set, total int) {
		total *= g.weight
		g.combinations, g.least, g.most = append(g.combinations, combination{set, total}), min(g.least, total), max(g.most, total)
	}
	if len(g.cells) == 1 {
		for digit := range bitsOf(sets[g.cells[0]]) {
			add(digit, digit)
		}
		return true
	}
	var all uint64
	for _, cell := range g.cells {
		all |= sets[cell]
	}
	words := 1 << max(bits.Len64(all)-1-wordDigits, 0)
	g.layers = slices.Grow(g.layers[:0], words*(len(g.cells)+1))[:words*(len(g.cells)+1)]
	clear(g.layers)
	g.layers[0] = 1
	for i, cell := range g.cells {
		next := g.layers[(i+1)*words:]
		for w, word := range g.layers[i*words:][:words] {
			for digits := sets[cell]; word != 0 && digits != 0; digits &= digits - 1 {
				if digit := bits.TrailingZeros64(digits); digit <= wordDigits {
					next[w] |= word & lacking[digit] << (1 << (digit - 1))
				} else if step := 1 << (digit - 1 - wordDigits); w&step == 0 {
					next[w|step] |= word
				}
			}
		}
	}
	for w, word := range g.layers[len(g.cells)*words:] {
		for bit := range bitsOf(word) {
			set := w<<wordDigits | bit
			add(set, int(digitSums[uint8(set)].low)+int(digitSums[uint8(set>>8)].high))
		}
	}
	return len(g.combinations) > 0
}

// keep leaves the cells the digits that some of the combinations use.
func (g *group) keep(sets []uint64, kept []combination) {
	if len(g.cells) == 1 {
		sets[g.cells[0]] = 0
		for _, c := range kept {
			sets[g.cells[0]] |= 1 << c.set
		}
		return
	}
	words := len(g.layers) / (len(g.cells) + 1)
	last := g.layers[len(g.cells)*words:]
	clear(last)
	for _, c := range kept {
		last[c.set>>wordDigits] |= 1 << (c.set & 63)
	}
	for i, cell := range slices.Backward(g.cells) {
		layer, next := g.layers[i*words:][:words], g.layers[(i+1)*words:]
		var used uint64
		for w, word := range layer {
			layer[w] = 0
			for digits := sets[cell]; word != 0 && digits != 0; digits &= digits - 1 {
				var leading uint64 // the sets that this digit takes to one that is kept
				if digit := bits.TrailingZeros64(digits); digit <= wordDigits {
					leading = next[w] >> (1 << (digit - 1)) & lacking[digit] & word
				} else if step := 1 << (digit - 1 - wordDigits); w&step == 0 {
					leading = next[w|step] & word
				}
				if leading != 0 {
					layer[w], used = layer[w]|leading, used|digits&-digits
				}
			}
		}
		sets[cell] = used
	}
}
