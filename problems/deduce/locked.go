package deduce

// Locked candidates: a candidate is false if marking it would leave some unit
// with no room for the marks it needs. This covers Sudoku's pointing and
// claiming, a Queens cell that attacks a whole region, and a Star Battle cell
// beside which a region's stars would have to touch.
//
// Only a candidate that clashes with every way to fill the unit can spoil it,
// so each way that is found clears some suspects. For units that
// need one mark, a pass costs about units × peers × members.

import (
	"slices"

	"github.com/bits-and-blooms/bitset"
)

// roomBudget bounds the arrangements tried in one unit that needs several
// marks. Past it the unit is taken to have room, which deduces nothing.
const roomBudget = 2000

// A packer fits marks into one unit without overfilling any other.
type packer struct {
	*state
	*citations
	places   []int // the unit's open candidates
	chosen   []int
	budget   int
	suspects []int
	listed   bitset.BitSet // the suspects
	// By unit: how many places it had when nothing could spoil it. That holds until it loses
	// one or, where a unit takes several marks, until any mark is placed.
	safeAt []int32
	unsafe []int32 // the other units
	wanted int32   // the sum of the tallies' left, when safeAt was last cleared
}

// reserve counts candidate c against its units (by 1), or gives it back (by -1).
func (s *state) reserve(c int, by int32) {
	for _, u := range s.unitsOf[c] {
		s.tallies[u].left -= by
	}
}

func (s *state) allowed(c int) bool {
	for _, u := range s.unitsOf[c] {
		if s.tallies[u].left == 0 {
			return false
		}
	}
	return true
}

// fits reports whether unit u can be filled from p.places without using the
// candidate taken. If so, p.chosen holds the marks.
func (p *packer) fits(u int32, taken int) bool {
	p.chosen, p.budget = p.chosen[:0], roomBudget
	return p.pack(p.places, int(p.tallies[u].left), taken)
}

func (p *packer) pack(places []int, need, taken int) bool {
	p.budget--
	if need == 0 || p.budget < 0 {
		return true
	}
	for i := 0; i+need <= len(places); i++ {
		c := places[i]
		if c == taken || !p.allowed(c) {
			continue
		}
		p.chosen = append(p.chosen, c)
		if need == 1 {
			return true
		}
		p.reserve(c, 1)
		ok := p.pack(places[i+1:], need-1, taken)
		p.reserve(c, -1)
		if ok {
			return true
		}
		p.chosen = p.chosen[:len(p.chosen)-1]
	}
	return false
}

// blockers returns the candidates that would leave unit u with no room.
func (p *packer) blockers(u int32) []int {
	p.places = p.appendOpen(p.places[:0], u)
	if !p.fits(u, none) || p.budget < 0 {
		return nil
	}
	var spoiling []int
	for suspects := p.neighbours(u); len(suspects) > 0; {
		c := suspects[0]
		p.reserve(c, 1)
		fits := p.fits(u, c)
		p.reserve(c, -1)
		suspects = suspects[1:]
		if !fits {
			spoiling = append(spoiling, c)
		} else if p.budget >= 0 {
			if slices.Contains(p.unitsOf[c], u) {
				p.chosen = append(p.chosen, c)
			}
			suspects = p.clashing(suspects)
		}
	}
	slices.Sort(spoiling)
	return spoiling
}

// neighbours lists the open candidates of the units that the marks chosen would fill.
func (p *packer) neighbours(u int32) []int {
	p.listed.ClearAll()
	p.suspects = p.suspects[:0]
	p.reserveChosen(1)
	for _, mark := range p.chosen {
		p.listed.Set(uint(mark))
	}
	for _, mark := range p.chosen {
		for _, shared := range p.unitsOf[mark] {
			if p.tallies[shared].left > 0 || shared == u && len(p.chosen) == 1 {
				continue
			}
			for _, c := range p.units[shared].Members {
				if p.status[c] == open && !p.listed.Test(uint(c)) {
					p.listed.Set(uint(c))
					p.suspects = append(p.suspects, c)
				}
			}
		}
	}
	p.reserveChosen(-1)
	return p.suspects
}

func (p *packer) reserveChosen(by int32) {
	for _, mark := range p.chosen {
		p.reserve(mark, by)
	}
}

// clashing keeps the candidates that the marks chosen leave no room for.
func (p *packer) clashing(candidates []int) []int {
	p.reserveChosen(1)
	candidates = slices.DeleteFunc(candidates, func(c int) bool { return p.allowed(c) || slices.Contains(p.chosen, c) })
	p.reserveChosen(-1)
	return candidates
}

// lockOut removes as many of unit u's blockers as an explanation can cite.
func (p *packer) lockOut(u int32) move {
	blockers := p.blockers(u)
	if blockers == nil {
		return move{}
	}
	m := move{technique: Locked, base: []int32{u}, cover: make([]int32, 0, len(blockers)*len(p.places))}
	cited, more := p.ofUnits(m.base), new(bitset.BitSet)
	for _, c := range blockers {
		cited.CopyFull(more)
		if cover := p.appendCrowding(m.cover, u, c, more); more.Count() <= maxCited {
			m.remove, m.cover, cited, more = append(m.remove, c), cover, more, cited
		}
	}
	return m
}

// appendCrowding cites and appends the units through which candidate c would leave unit u with no room.
func (p *packer) appendCrowding(units []int32, u int32, c int, cited *bitset.BitSet) []int32 {
	if p.tallies[u].left == 1 {
		for _, place := range p.places {
			units = append(units, p.link(p.state, c, place, cited))
		}
		return units
	}
	var tight []int32 // the units that cannot take c and all the places
	p.chosen = append(slices.DeleteFunc(append(p.chosen[:0], p.places...), func(place int) bool { return place == c }), c)
	p.reserveChosen(1)
	for _, mark := range p.chosen {
		for _, v := range p.unitsOf[mark] {
			if p.tallies[v].left < 0 && !slices.Contains(tight, v) {
				tight = append(tight, v)
			}
		}
	}
	p.reserveChosen(-1)
	if p.ofUnits(tight, []int32{u}).Count() > maxCited {
		tight = p.needed(tight, u, c)
	}
	cited.InPlaceUnion(p.ofUnits(tight))
	return append(units, tight...)
}

// needed lifts the limit of each of some units in turn, and returns those without which unit u has room beside c.
func (p *packer) needed(units []int32, u int32, c int) (kept []int32) {
	before := slices.Clone(p.tallies)
	defer copy(p.tallies, before)
	p.reserve(c, 1)
	for _, v := range units {
		if v == u {
			continue
		}
		p.tallies[v].left += int32(len(p.places))
		if p.fits(u, c) {
			p.tallies[v].left -= int32(len(p.places))
			kept = append(kept, v)
		}
	}
	return kept
}

// locked finds the unit with the fewest places that some candidate would spoil.
func (p *packer) locked() (move, bool) {
	if p.isPlural {
		var wanted int32
		for _, t := range p.tallies {
			wanted += t.left
		}
		if wanted != p.wanted {
			p.wanted = wanted
			clear(p.safeAt)
		}
	}
	p.unsafe = p.unsafe[:0]
	for u := range int32(len(p.tallies)) {
		if p.safeAt[u] != p.tallies[u].open && p.wants(u) && !p.isCell(u) {
			p.unsafe = append(p.unsafe, u)
		}
	}
	for places, left := int32(0), len(p.unsafe); left > 0; places++ {
		for _, u := range p.unsafe {
			if p.tallies[u].open != places {
				continue
			}
			if m := p.lockOut(u); m.remove != nil {
				return m, true
			}
			p.safeAt[u] = places
			left--
		}
	}
	return move{}, false
}
