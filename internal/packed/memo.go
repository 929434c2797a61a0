package packed

// A memo remembers what a narrower made of recent domains, which neighbouring nodes show it
// again and again. It serves domains that fit side by side in two words.
type memo struct {
	narrower
	slots    []slot
	memories [1 << memoBits]memory
}

const memoBits = 8

type slot struct {
	mask        uint64
	word, shift uint8
}

type memory struct {
	given, left [2]uint64
	needed      uint64
}

// remembering returns n itself if its domains are too wide.
func remembering(n narrower, widths []int) narrower {
	var slots []slot
	word, shift := 0, 0
	for _, width := range widths {
		if shift+width > 64 {
			word, shift = word+1, 0
		}
		slots, shift = append(slots, slot{1<<width - 1, uint8(word), uint8(shift)}), shift+width
	}
	if word > 1 {
		return n
	}
	return &memo{narrower: n, slots: slots}
}

func (m *memo) pack(domains []uint64) (words [2]uint64) {
	for i, p := range m.slots {
		words[p.word&1] |= domains[i] << (p.shift & 63)
	}
	return words
}

func (m *memo) narrow(domains []uint64) (needed uint64, reads int) {
	given := m.pack(domains)
	known := &m.memories[(given[0]*0x9e3779b97f4a7c15+given[1]*0xc2b2ae3d27d4eb4f)>>(64-memoBits)]
	if known.given != given {
		needed, reads = m.narrower.narrow(domains)
		*known = memory{given, m.pack(domains), needed}
		return needed, reads
	}
	for i, p := range m.slots {
		domains[i] = known.left[p.word&1] >> (p.shift & 63) & p.mask
	}
	return known.needed, 1
}
