package packed

import (
	"math/bits"
	"slices"
)

// A block is the unit of a state: four words, so that loops over it unroll.
type block [4]uint64

// A layout places the lanes of a cover in words.
type layout struct {
	Start     []block // every atom possible
	Lows      []block // the lowest bit of each lane
	Sentinels []block
	AtomAt    []int32  // by bit
	Spans     []uint64 // by a sentinel's bit: its lane's other bits
	Sentinel  []int32  // by lane: its sentinel's bit

	masks  []block // by row: what stays possible when an atom is chosen
	maskAt []int32 // by bit: where its row starts in masks
	rowOf  []int32 // by atom; -1 if it is not laid out
	spots  []int32 // the bits of row r are spots[bounds[r]:bounds[r+1]]
	bounds []int32
	placed setList // by lane: the atoms laid out
	own    []ownLane
	picked []int32
	others []block

	rest, marks []block // the kernels' scratch
}

// An ownLane is a variable's.
type ownLane struct {
	span           uint64
	base, variable int32
}

// Blocks returns the length of a state of c.
func (c *cover) Blocks() int {
	var p packer
	for i := range c.Lanes.Len() {
		p.place(len(c.Lanes.At(i)))
	}
	return p.blocks()
}

// packer puts lanes in words, in order.
type packer struct{ next int32 }

func (p *packer) place(width int) (low int32) {
	if int(p.next&63)+width > maxWidth {
		p.next = p.next&^63 + 64
	}
	low, p.next = p.next, p.next+int32(width)+1
	return low
}

func (p *packer) blocks() int { return (int(p.next) + 255) / 256 }

func word(state []block, bit int32) *uint64 { return &state[bit>>8][bit>>6&3] }

// wordAt returns the word of a state that holds a bit.
func wordAt(state []block, bit int32) uint64 { return *word(state, bit) }

func filled[T any](s []T, n int, v T) []T {
	s = slices.Grow(s[:0], n)[:n]
	for i := range s {
		s[i] = v
	}
	return s
}

// Arrange lays out the atoms of c for which open is true, reusing l's memory.
// A lane with no such atom is left out.
func (l *layout) Arrange(c *cover, open []bool) {
	l.placed = setList{l.placed.atoms[:0], l.placed.ends[:0]}
	l.rowOf, l.bounds = filled(l.rowOf, len(c.Atoms), -1), append(l.bounds[:0], 0, 0)
	l.Sentinel = l.Sentinel[:0]
	var p packer
	for i := range c.Lanes.Len() {
		atoms := l.among(c.Lanes.At(i), open)
		l.placed.Add(atoms...)
		for _, a := range atoms {
			if l.rowOf[a] < 0 {
				l.rowOf[a], l.bounds = int32(len(l.bounds)-2), append(l.bounds, 0)
			}
			l.bounds[l.rowOf[a]+2]++
		}
		sentinel := int32(-1)
		if len(atoms) > 0 {
			sentinel = p.place(len(atoms)) + int32(len(atoms))
		}
		l.Sentinel = append(l.Sentinel, sentinel)
	}
	l.placeBits(p.blocks())
	l.makeMasks(c, open)
	l.own = l.own[:0]
	for x, lane := range c.LaneOf {
		if lane >= 0 && l.Sentinel[lane] >= 0 {
			l.own = append(l.own, ownLane{l.Spans[l.Sentinel[lane]], l.Sentinel[lane] &^ 63, int32(x)})
		}
	}
}

func (l *layout) among(atoms []int32, open []bool) []int32 {
	kept, n := slices.Grow(l.picked[:0], len(atoms))[:len(atoms)], 0
	for _, a := range atoms {
		kept[n] = a
		if open[a] {
			n++
		}
	}
	l.picked = kept
	return kept[:n]
}

func (l *layout) placeBits(blocks int) {
	for r := 2; r < len(l.bounds); r++ {
		l.bounds[r] += l.bounds[r-1]
	}
	l.Start, l.Lows, l.Sentinels = filled(l.Start, blocks, block{}), filled(l.Lows, blocks, block{}), filled(l.Sentinels, blocks, block{})
	l.rest, l.marks = filled(l.rest, blocks, block{}), filled(l.marks, blocks, block{})
	size := 256 * blocks
	l.AtomAt, l.maskAt, l.Spans = slices.Grow(l.AtomAt[:0], size)[:size], slices.Grow(l.maskAt[:0], size)[:size], slices.Grow(l.Spans[:0], size)[:size]
	l.spots = filled(l.spots, len(l.placed.atoms), 0)
	l.masks = filled(l.masks, (len(l.bounds)-2)*blocks, full)
	for lane, sentinel := range l.Sentinel {
		if sentinel < 0 {
			continue
		}
		atoms := l.placed.At(lane)
		low, top := sentinel-int32(len(atoms)), uint64(1)<<(sentinel&63)
		span := top - 1<<(low&63)
		l.Spans[sentinel] = span
		*word(l.Start, low) |= top | span
		*word(l.Lows, low) |= 1 << (low & 63)
		*word(l.Sentinels, low) |= top
		for i, a := range atoms {
			bit, row := low+int32(i), l.rowOf[a]
			l.AtomAt[bit], l.maskAt[bit], l.spots[l.bounds[row+1]] = a, row*int32(blocks), bit
			l.bounds[row+1]++
			*word(l.row(row), low) &^= top
		}
	}
}

func (l *layout) makeMasks(c *cover, open []bool) {
	l.others = filled(l.others, len(l.Start), full)
	for i := range l.placed.Len() {
		l.exclude(l.placed.At(i))
	}
	for i := range c.Groups.Len() {
		l.exclude(l.among(c.Groups.At(i), open))
	}
	for r := range int32(len(l.bounds) - 2) { // an atom does not remove itself
		for _, bit := range l.spots[l.bounds[r]:l.bounds[r+1]] {
			*word(l.row(r), bit) |= 1 << (bit & 63)
		}
	}
}

var full = block{^uint64(0), ^uint64(0), ^uint64(0), ^uint64(0)}

// exclude has each of the atoms remove the others, and perhaps itself.
func (l *layout) exclude(atoms []int32) {
	if len(atoms) == 2 {
		l.Remove(l.row(l.rowOf[atoms[0]]), atoms[1])
		l.Remove(l.row(l.rowOf[atoms[1]]), atoms[0])
	}
	if len(atoms) <= 2 {
		return
	}
	for _, a := range atoms {
		l.Remove(l.others, a)
	}
	for _, a := range atoms {
		keep(l.row(l.rowOf[a]), l.others)
	}
	for i := range l.others {
		l.others[i] = full
	}
}

func (l *layout) bitsOf(atom int32) []int32 {
	row := l.rowOf[atom]
	if row < 0 {
		return nil
	}
	return l.spots[l.bounds[row]:l.bounds[row+1]]
}

func (l *layout) row(r int32) []block { return l.masks[int(r)*len(l.Start):][:len(l.Start)] }

// Mask returns what stays possible when the atom at a bit is chosen.
func (l *layout) Mask(bit int32) []block { return l.masks[l.maskAt[bit]:][:len(l.Start)] }

// SentinelOf returns the sentinel of the lane that holds a bit.
func (l *layout) SentinelOf(bit int32) int32 {
	return bit + int32(bits.TrailingZeros64(wordAt(l.Sentinels, bit)>>(bit&63)))
}

// firstAtom returns the bit of the first atom that is left in a lane.
func (l *layout) firstAtom(state []block, sentinel int32) int32 {
	return sentinel&^63 + int32(bits.TrailingZeros64(wordAt(state, sentinel)&l.Spans[sentinel]))
}

// Bit returns one of an atom's bits, if it is possible in the state, or else -1.
func (l *layout) Bit(state []block, atom int32) int32 {
	if row := l.rowOf[atom]; row >= 0 {
		if bit := l.spots[l.bounds[row]]; wordAt(state, bit)>>(bit&63)&1 == 1 {
			return bit
		}
	}
	return -1
}

// conflict reports whether choosing one atom removes another.
func (l *layout) conflict(chosen, other int32) bool { return l.Bit(l.row(l.rowOf[chosen]), other) < 0 }

// Choose masks out all that conflicts with an atom, which must be laid out.
func (l *layout) Choose(state []block, atom int32) { keep(state, l.row(l.rowOf[atom])) }

// Remove makes an atom impossible.
func (l *layout) Remove(state []block, atom int32) {
	for _, bit := range l.bitsOf(atom) {
		*word(state, bit) &^= 1 << (bit & 63)
	}
}

// RemoveAll removes the atoms at some bits of the word that starts at base.
func (l *layout) RemoveAll(state []block, base int32, atoms uint64) {
	for ; atoms != 0; atoms &= atoms - 1 {
		l.Remove(state, l.AtomAt[int(base)+bits.TrailingZeros64(atoms)])
	}
}

// Open marks the atoms that are possible in the lanes still without a choice.
func (l *layout) Open(state []block, open []bool) {
	clear(open)
	for base := int32(0); int(base) < 256*len(state); base += 64 {
		w := wordAt(state, base)
		for sentinels := w & wordAt(l.Sentinels, base); sentinels != 0; sentinels &= sentinels - 1 {
			for left := w & l.Spans[int(base)+bits.TrailingZeros64(sentinels)]; left != 0; left &= left - 1 {
				open[l.AtomAt[int(base)+bits.TrailingZeros64(left)]] = true
			}
		}
	}
}

// Read writes the value of each variable that the state decides and l lays out.
func (l *layout) Read(c *cover, state []block, values []int) {
	for _, lane := range l.own {
		atom := l.AtomAt[int(lane.base)+bits.TrailingZeros64(wordAt(state, lane.base)&lane.span)]
		values[lane.variable] = int(c.Atoms[atom].Value)
	}
	for _, fallback := range c.Defaults {
		x := c.Atoms[fallback].Var
		if other := c.other(fallback); l.Bit(state, other) >= 0 {
			values[x] = int(c.Atoms[other].Value)
		} else if l.rowOf[other] >= 0 {
			values[x] = int(c.Atoms[fallback].Value)
		}
	}
}
