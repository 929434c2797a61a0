package packed

import (
	"math/bits"
	"slices"

	"github.com/whittle/whittle/internal/base/grow"
	"github.com/whittle/whittle/internal/base/work"
)

// A narrower removes what its constraint rules out from the domains of its variables, which have
// a bit for each place in a lane. It is given none that is empty, and empties the first if no tuple
// is left. Its answer depends on nothing but the domains, and a second call would add nothing.
// Bit k of needed may be set if every tuple left has some variable at place k.
type narrower interface {
	narrow(domains []uint64) (needed uint64, reads int)
}

// A filter is a narrower and its variables.
type filter struct {
	narrower
	fields  []field
	peers   []uint64 // the fields' rows of the sieve's, word by word
	repeats bool     // a variable is read twice, so one call may not finish the job
}

func (f *filter) isSum() bool {
	_, ok := f.narrower.(*sum)
	return ok
}

// A field is where a variable's own lane lies.
type field struct {
	mask         uint64
	variable     int32
	word         uint16
	shift, width uint8
}

func (f *field) in(words []uint64) uint64 { return words[f.word] >> (f.shift & 63) & f.mask }

func (f *field) sentinel() int32 { return int32(f.word)<<6 + int32(f.shift+f.width) }

// A sieve runs filters on the states of a whole layout. They keep no state of their own, so a node
// is still a copy of its parent. The shortest filter that is pending runs first, and lanes
// before any, since one choice does the work of many removals.
type sieve struct {
	cover      *cover
	layout     *layout
	meter      *work.Meter
	filters    []filter
	fields     []field  // by variable; zero for one with no lane
	variableAt []int32  // by a field's sentinel
	owned      []uint64 // by word: the bits of the fields
	peers      bitRows  // by variable: those as wide that never take the same place
	watches    bitRows  // by variable: the filters that read it

	words    []uint64 // the state's words that have fields, as the filters know them
	pending  []uint64 // a bit for each filter
	domains  []uint64
	narrowed bool // by a filter, since the lanes last ran
	decided  bool // and down to one atom, or none
}

// bitRows is a matrix of bits.
type bitRows struct {
	words []uint64
	width int // of a row, in words
}

func newBitRows(rows, columns int) bitRows {
	width := (columns + 63) / 64
	return bitRows{make([]uint64, rows*width), width}
}

func (m *bitRows) row(r int32) []uint64 { return m.words[int(r)*m.width:][:m.width] }
func (m *bitRows) has(r, c int32) bool  { return m.row(r)[c>>6]>>(c&63)&1 == 1 }
func (m *bitRows) set(r, c int32)       { m.row(r)[c>>6] |= 1 << (c & 63) }

// newSieve returns a sieve with no filters yet.
func newSieve(c *cover, l *layout, meter *work.Meter) *sieve {
	n := len(c.LaneOf)
	s := &sieve{cover: c, layout: l, meter: meter, fields: make([]field, n), peers: newBitRows(n, n)}
	for x, lane := range c.LaneOf {
		if lane < 0 {
			continue
		}
		width := c.First[x+1] - c.First[x]
		low := l.Sentinel[lane] - width
		f := field{mask: 1<<width - 1, variable: int32(x), word: uint16(low >> 6), shift: uint8(low & 63), width: uint8(width)}
		s.fields[x], s.owned = f, grow.To(s.owned, int(f.word)+1)
		s.owned[f.word] |= f.mask << f.shift
		s.variableAt = grow.To(s.variableAt, int(f.sentinel())+1)
		s.variableAt[f.sentinel()] = f.variable
		for _, g := range s.fields[:x] {
			if g.width == f.width && s.conflictByPlace(f.variable, g.variable) {
				s.peers.set(f.variable, g.variable)
				s.peers.set(g.variable, f.variable)
			}
		}
	}
	s.words = make([]uint64, len(s.owned))
	return s
}

func (s *sieve) conflictByPlace(x, y int32) bool {
	for place := range int32(s.fields[x].width) {
		if !s.layout.conflict(s.cover.First[x]+place, s.cover.First[y]+place) {
			return false
		}
	}
	return true
}

func (s *sieve) differ(x, y int32) bool { return s.peers.has(x, y) }

func (s *sieve) add(vars []int32, n narrower) {
	f := filter{narrower: n}
	for _, x := range vars {
		f.fields = append(f.fields, s.fields[x])
	}
	for w := range s.peers.width {
		for _, x := range vars {
			f.peers = append(f.peers, s.peers.row(x)[w])
		}
	}
	s.filters, s.domains = append(s.filters, f), grow.To(s.domains, len(vars))
}

// watch follows the last add.
func (s *sieve) watch() {
	slices.SortStableFunc(s.filters, func(f, g filter) int { return len(f.fields) - len(g.fields) })
	s.watches = newBitRows(len(s.fields), len(s.filters))
	s.pending = make([]uint64, s.watches.width)
	for i := range s.filters {
		f := &s.filters[i]
		for _, field := range f.fields {
			f.repeats = f.repeats || s.watches.has(field.variable, int32(i))
			s.watches.set(field.variable, int32(i))
		}
	}
}

// settle narrows a state on which [fixpoint] has run, until neither filters nor lanes have more
// to say. They had not in its parent, which is nil for a root. After a failure it
// returns what is to blame: a filter, or the sentinel of a lane that was emptied.
func (s *sieve) settle(state, parent []block) (failed *filter, emptied int32) {
	clear(s.pending)
	if parent == nil {
		parent = state
		for i := range s.filters {
			s.pending[i>>6] |= 1 << (i & 63)
		}
	}
	s.see(parent)
	return s.resettle(state)
}

func (s *sieve) see(state []block) {
	for i := range s.words {
		s.words[i] = state[i>>2][i&3]
	}
}

// resettle is settle for the state that was settled last, and has lost atoms since.
func (s *sieve) resettle(state []block) (failed *filter, emptied int32) {
	for {
		s.notice(state)
		last, ok := s.drain(state)
		if !ok {
			return last, noLane
		}
		if !s.narrowed {
			return nil, noLane
		}
		s.meter.Change(len(state))
		switch emptied := fixpoint(s.layout, state, state, state); {
		case emptied == noLane:
		case last.isSum(): // its variables say more about the failure than the lane does
			return last, noLane
		default:
			return nil, emptied
		}
	}
}

// notice wakes the filters of the variables that have lost atoms.
func (s *sieve) notice(state []block) {
	for i, known := range s.words {
		now, owned := state[i>>2][i&3], s.owned[i]
		s.words[i] = now
		// Adding a full field to what it has lost carries into its sentinel.
		for changed := (known&^now&owned + owned) &^ owned; changed != 0; changed &= changed - 1 {
			s.wake(s.variableAt[i<<6|bits.TrailingZeros64(changed)])
		}
	}
}

func (s *sieve) wake(x int32) {
	for i, filters := range s.watches.row(x) {
		s.pending[i] |= filters
	}
}

// drain runs pending filters until a variable is decided or one fails, and returns the last that ran.
func (s *sieve) drain(state []block) (last *filter, ok bool) {
	s.decided, s.narrowed = false, false
	for i := 0; i < len(s.pending) && !s.decided; i++ {
		if s.pending[i] == 0 {
			continue
		}
		bit := s.pending[i] & -s.pending[i]
		last = &s.filters[i<<6|bits.TrailingZeros64(bit)]
		s.pending[i] &^= bit
		if !s.run(state, last) {
			return last, false
		}
		if !last.repeats {
			s.pending[i] &^= bit
		}
		i = -1
	}
	return last, true
}

func (s *sieve) run(state []block, f *filter) bool {
	words, domains := s.words, s.domains[:len(f.fields)]
	for i := range domains {
		domains[i] = f.fields[i].in(words)
	}
	needed, reads := f.narrow(domains)
	s.meter.Read(reads + len(domains))
	if domains[0] == 0 {
		return false
	}
	for i, domain := range domains {
		if domain&(domain-1) == 0 {
			needed &^= domain
		}
		if gone := f.fields[i].in(words) &^ domain; gone != 0 {
			s.remove(state, &f.fields[i], gone)
		}
	}
	for ; needed != 0; needed &= needed - 1 {
		if !s.reserve(state, f, domains, bits.TrailingZeros64(needed)) {
			return false
		}
	}
	return true
}

// reserve removes a place that a filter needs from the peers of all its variables that could take it.
func (s *sieve) reserve(state []block, f *filter, domains []uint64, place int) bool {
	bit := uint64(1) << (place & 63)
	for w := range s.peers.width {
		fields := s.fields[w<<6:]
		for left := s.holding(fields, commonPeers(f.peers[w*len(domains):], domains, bit), bit); left != 0; left &= left - 1 {
			peer := &fields[bits.TrailingZeros64(left)]
			if peer.in(s.words) == bit {
				return false
			}
			s.remove(state, peer, bit)
		}
	}
	return true
}

// commonPeers returns the peers of every variable that has a place. Inlined, its loop and the next would run out of registers.
//
//go:noinline
func commonPeers(peers, domains []uint64, place uint64) uint64 {
	common, peers := ^uint64(0), peers[:len(domains)]
	for i, domain := range domains {
		common &= peers[i] | ^ifAny(domain&place)
	}
	return common
}

// holding returns those of some fields that have a place.
//
//go:noinline
func (s *sieve) holding(fields []field, among, place uint64) (holders uint64) {
	for words := s.words; among != 0; among &= among - 1 {
		holders |= among & -among & ifAny(fields[bits.TrailingZeros64(among)].in(words)&place)
	}
	return holders
}

func (s *sieve) remove(state []block, f *field, gone uint64) {
	s.words[f.word] &^= gone << (f.shift & 63)
	for first := s.cover.First[f.variable]; gone != 0; gone &= gone - 1 {
		s.layout.Remove(state, first+int32(bits.TrailingZeros64(gone)))
	}
	left := f.in(s.words)
	s.decided, s.narrowed = s.decided || left&(left-1) == 0, true
	s.wake(f.variable)
}
