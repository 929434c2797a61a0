package packed

import (
	"math/bits"
	"slices"
)

// maxMatched is the most values, and so variables, that a matching can tell apart.
const maxMatched = 64

// A matching removes each value of an all-different that no matching of variables to
// values uses (Régin). Given one matching, a variable can take another's value if that one
// can move on, in steps, to a free value or to the value that the first has left. The
// values are bits, so closing those steps costs a word for each pair of variables (Warshall).
type matching struct {
	values  [][]uint8 // by variable, then atom: the value's bit
	options []uint64  // by variable: its values
	leadsTo []uint64  // by variable: the values that it can move to, or make others move to
	mate    []uint8   // by variable
	owner   [maxMatched]uint8
	taken   uint64
	tried   uint64
}

// addMatching reports false if there are too many values.
func (b *filterBuilder) addMatching(r reading) bool {
	all := slices.Compact(slices.Sorted(slices.Values(slices.Concat(r.values...))))
	if len(all) > maxMatched {
		return false
	}
	n := len(r.vars)
	m := &matching{values: make([][]uint8, n), options: make([]uint64, n), leadsTo: make([]uint64, n), mate: make([]uint8, n)}
	for x, values := range r.values {
		for _, v := range values {
			bit, _ := slices.BinarySearch(all, v)
			m.values[x] = append(m.values[x], uint8(bit))
		}
	}
	b.add(r.vars, m)
	return true
}

func (m *matching) narrow(domains []uint64) (needed uint64, reads int) {
	reads, m.taken = len(domains)*len(domains)/2, 0
	for x, domain := range domains {
		m.options[x] = 0
		for ; domain != 0; domain &= domain - 1 {
			m.options[x] |= 1 << m.values[x][bits.TrailingZeros64(domain)]
		}
		m.tried = 0
		if !m.augment(x) {
			domains[0] = 0
			return 0, reads
		}
	}
	copy(m.leadsTo, m.options)
	for via, value := range m.mate {
		onward := m.leadsTo[via]
		for x, reach := range m.leadsTo {
			m.leadsTo[x] = reach | onward&-(reach>>value&1)
		}
	}
	for x, domain := range domains {
		vacant := ^m.taken | 1<<m.mate[x]
		for ; domain != 0; domain &= domain - 1 {
			value := m.values[x][bits.TrailingZeros64(domain)]
			if vacant>>value&1 == 0 && m.leadsTo[m.owner[value]]&vacant == 0 {
				domains[x] &^= domain & -domain
			}
		}
	}
	return 0, reads
}

// augment finds x a value, moving other variables if it must.
func (m *matching) augment(x int) bool {
	choices := m.options[x] &^ m.taken
	if choices == 0 {
		choices = m.options[x] &^ m.tried
		m.tried |= choices
	}
	for ; choices != 0; choices &= choices - 1 {
		value := bits.TrailingZeros64(choices)
		if m.taken>>value&1 == 0 || m.augment(int(m.owner[value])) {
			m.taken |= 1 << value
			m.mate[x], m.owner[value] = uint8(value), uint8(x)
			return true
		}
	}
	return false
}
